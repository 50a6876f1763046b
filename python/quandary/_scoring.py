"""Exact scores for a model's text."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from . import _native
from ._errors import call

_TASK = ("kind", "puzzle", "options", "rules", "proved", "cost")

_Completion: TypeAlias = str | Sequence[Mapping[str, Any]]


@dataclass(frozen=True)
class Score:
    """`value` is 1 if the answer is correct, and 0 if it is wrong or malformed.

    A plan that wins but is not the cheapest is "suboptimal", and is worth half the least cost over
    its own. The verdict is "unknown", and the value 0, if checking met a limit. With partial
    credit, a wrong answer may be worth up to 0.5.
    """

    value: float
    verdict: Literal["correct", "suboptimal", "wrong", "malformed", "unknown"]
    reason: str

    def __float__(self) -> float:
        return self.value

    def __bool__(self) -> bool:
        return self.verdict == "correct"


def score(item: Mapping[str, Any], text: str | None, *, partial: bool = False) -> Score:
    """Checks the last answer in a model's text. No text raises, and none is ever run as code.

    The item needs only `kind` and `puzzle`. With `partial`, a wrong answer to a puzzle of values
    is worth up to 0.5, by how much more of it is right than chance would make so.

    >>> score({"kind": "hanoi", "puzzle": "[[1],[],[]]"}, "<answer>12 23</answer>").verdict
    'suboptimal'
    """
    if not isinstance(text, str):
        return Score(0.0, "malformed", "there is no text")
    task = {name: item[name] for name in _TASK if item.get(name) is not None}
    if not isinstance(task.get("options", ""), str):
        task["options"] = json.dumps(task["options"])
    # A data frame's whole numbers are not Python's own.
    return Score(**call(_native.score, json.dumps(task, default=int), text, partial))


def _last_words(completion: _Completion | None) -> str | None:
    if completion is None or isinstance(completion, str):
        return completion
    said = [message.get("content") for message in completion if message.get("role") == "assistant"]
    if said and isinstance(said[-1], list):
        return "".join(part.get("text") or "" for part in said[-1])
    return said[-1] if said else None


def reward(completions: Sequence[_Completion], **columns: Any) -> list[float | None]:
    """A reward function for TRL's `GRPOTrainer`, which passes a data set's columns as keywords.

    A completion is text or a conversation. A row that has no `kind` belongs to some other task, and
    gets None.
    """
    return _rewards(completions, columns, partial=False)


def partial_reward(completions: Sequence[_Completion], **columns: Any) -> list[float | None]:
    """As `reward`, with the partial credit of `score`."""
    return _rewards(completions, columns, partial=True)


def _rewards(
    completions: Sequence[_Completion], columns: Mapping[str, Any], *, partial: bool
) -> list[float | None]:
    given = [name for name in _TASK if name in columns]
    if not {"kind", "puzzle"} <= set(given):
        raise TypeError("reward needs the data set's columns `kind` and `puzzle`")
    items = [
        dict(zip(given, row, strict=True))
        for row in zip(*(columns[name] for name in given), strict=True)
    ]
    return [
        score(item, _last_words(completion), partial=partial).value if item["kind"] else None
        for item, completion in zip(items, completions, strict=True)
    ]
