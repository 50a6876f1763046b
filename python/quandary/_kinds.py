"""Kinds of puzzle: built in, or stated by a rule file."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._errors import call

Text: TypeAlias = str | os.PathLike[str]
"""The text itself, or the path of a file that holds it. A string is never taken for a path."""


@dataclass(frozen=True)
class Kind:
    """A kind of puzzle. `options` gives, for each verb that it offers, each option's help."""

    name: str
    rules: str
    puzzle_format: str = field(repr=False)
    answer_format: str = field(repr=False)
    example: str = field(repr=False)
    options: dict[str, dict[str, str]] = field(repr=False, hash=False)
    source: str | None = field(repr=False)


KindLike: TypeAlias = Kind | Text
"""A kind, its name, or the path of a `.rules` file."""


def read(text: Text) -> str:
    return text if isinstance(text, str) else Path(text).read_text(encoding="utf-8")


def _kind(described: dict[str, Any]) -> Kind:
    words = {
        name: described[name]
        for name in ("name", "rules", "puzzle_format", "answer_format", "source")
    }
    options = {
        verb: {option["name"]: option["help"] for option in options}
        for verb, options in described["options"].items()
    }
    return Kind(**words, example=described["example"]["puzzle"], options=options)


def kinds() -> dict[str, Kind]:
    """The built-in kinds, by name."""
    return {described["name"]: _kind(described) for described in call(_native.kinds)}


def rules(source: Text) -> Kind:
    """The kind that a rule file states, given its text or its path."""
    return _kind(call(_native.compile, read(source)))


def fields_of(kind: KindLike) -> dict[str, str | None]:
    """What names the kind in a request."""
    if isinstance(kind, Kind):
        return {"kind": kind.name, "rules": kind.source if kind.name == "rules" else None}
    if isinstance(kind, str) and not kind.lower().endswith(".rules"):
        return {"kind": kind, "rules": None}
    return {"kind": "rules", "rules": read(Path(kind))}
