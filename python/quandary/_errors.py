"""The two ways in which a call ends without a result."""

import json
from collections.abc import Callable
from typing import Any, ParamSpec

from . import _native

Arguments = ParamSpec("Arguments")


class QuandaryError(Exception):
    """The base of Quandary's exceptions."""


class InputError(QuandaryError, ValueError):
    """Something is wrong with a puzzle, a rule file, an option or a destination.

    `source` names which. `line` and `column` count from 1, and `more` holds any further errors.
    """

    def __init__(self, error: dict[str, Any]) -> None:
        super().__init__(error)
        self.message: str = error["message"]
        self.source: str = error["source"]
        self.line: int | None = error.get("line")
        self.column: int | None = error.get("column")
        self.hint: str | None = error.get("hint")
        self.more: list[InputError] = [InputError(other) for other in error.get("more", [])]

    def __str__(self) -> str:
        place = f"{self.source}, line {self.line}, column {self.column}: " if self.line else ""
        return place + self.message + (f" ({self.hint})" if self.hint else "")


class LimitError(QuandaryError):
    """A limit was met before there was a result, so nothing is known. `reason` names the limit."""

    def __init__(self, summary: str, reason: str) -> None:
        super().__init__(summary, reason)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[0])


def call(
    function: Callable[Arguments, str], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Any:
    """Calls the native half, and reads its JSON."""
    try:
        return json.loads(function(*args, **kwargs))
    except _native.Refusal as refusal:
        raise InputError(json.loads(refusal.args[0])) from None
