"""What the verbs give. A field is None if it does not apply, or was not proved.

With option `trust_lemmas`, `assumes` has the words of the lemmas that a result rests on.
"""

import base64
import os
from dataclasses import dataclass, field, fields
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, TypeVar

Difficulty = Literal["easy", "medium", "hard"]
Result = TypeVar("Result")


@dataclass(frozen=True)
class Reason:
    """A sentence, and the cells, clues, items or moves that it is about."""

    text: str
    places: list[str]


@dataclass(frozen=True)
class Reading:
    """A clue in English, and what it was taken to say, in the plain forms."""

    clue: str
    text: str
    plain: str


@dataclass(frozen=True)
class Step:
    """A step of an explanation: what it establishes, what it needs, and how `play` makes it."""

    text: str
    facts: list[Reason]
    because: list[Reason]
    action: str | None = None
    technique: str | None = None


@dataclass(frozen=True)
class Control:
    """How a player takes an action on a picture: by picking places, or by a key."""

    action: str
    places: list[str]
    label: str | None = None
    key: str | None = None
    on: bool = False


@dataclass(frozen=True)
class Picture:
    """It shows in a notebook. `data` is bytes for PNG and PDF, and otherwise text."""

    format: str
    data: str | bytes = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_bytes(self.data.encode() if isinstance(self.data, str) else self.data)

    def __str__(self) -> str:
        return self.data if isinstance(self.data, str) else repr(self)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str | bytes]:
        media = {
            "svg": "image/svg+xml",
            "png": "image/png",
            "pdf": "application/pdf",
            "html": "text/html",
        }
        return {media.get(self.format, "text/plain"): self.data}


@dataclass(frozen=True)
class Solution:
    """True if there is a solution. `reason` names a limit that cut a proof short."""

    status: Literal["solved", "unsolvable"]
    answer: str | None = None
    unique: bool | None = None
    other: str | None = field(default=None, repr=False)
    cost: int | None = None
    moves: int | None = field(default=None, repr=False)
    optimal: bool | None = None
    nearest: int | None = field(default=None, repr=False)
    answers: list[str] | None = field(default=None, repr=False)
    complete: bool | None = field(default=None, repr=False)
    answer_omitted: bool = field(default=False, repr=False)
    reason: str | None = field(default=None, repr=False)
    summary: str = ""
    stats: dict[str, float] = field(default_factory=dict, repr=False, compare=False)
    assumes: list[str] = field(default_factory=list, repr=False)
    readings: list[Reading] = field(default_factory=list, repr=False)

    def __bool__(self) -> bool:
        return self.status == "solved"


@dataclass(frozen=True)
class Verdict:
    """True if the answer is correct."""

    status: Literal["correct", "wrong", "malformed"]
    reasons: list[Reason]
    cost: int | None = None
    best_cost: int | None = None
    optimal: bool | None = None
    summary: str = ""
    assumes: list[str] = field(default_factory=list, repr=False)

    def __bool__(self) -> bool:
        return self.status == "correct"


@dataclass(frozen=True)
class Audit:
    """True if there is just one solution. `reasons` has the lemmas that do not follow.

    Where there are several solutions, `suggested` has clues that would leave one.
    """

    status: Literal["unique", "ambiguous", "unsolvable"]
    redundant: list[str] | None = None
    open: list[str] | None = None
    conflict: list[str] | None = None
    difficulty: Difficulty | None = None
    reasons: list[Reason] | None = field(default=None, repr=False)
    summary: str = ""
    assumes: list[str] = field(default_factory=list, repr=False)
    score: float | None = field(default=None, repr=False)
    suggested: list[Reason] | None = field(default=None, repr=False)
    readings: list[Reading] = field(default_factory=list, repr=False)

    def __bool__(self) -> bool:
        return self.status == "unique"


@dataclass(frozen=True)
class Explanation:
    """The steps to the answer; for work in progress, one hint or the first `mistake`."""

    status: Literal["solved", "ambiguous", "unsolvable"]
    steps: list[Step] = field(repr=False)
    difficulty: Difficulty | None = None
    score: float | None = field(default=None, repr=False)
    mistake: bool = False
    summary: str = ""
    assumes: list[str] = field(default_factory=list, repr=False)
    techniques: list[str] | None = field(default=None, repr=False)
    picture: Picture | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return "\n".join(f"{number}. {step.text}" for number, step in enumerate(self.steps, 1))


@dataclass(frozen=True)
class Generated:
    """A new puzzle. Its `seed` gives it again, within one version of the `generator`."""

    puzzle: str
    answer: str
    seed: int
    generator: int
    difficulty: Difficulty | None = None
    unique: bool | None = None
    cost: int | None = None
    optimal: bool | None = None
    summary: str = ""
    assumes: list[str] = field(default_factory=list, repr=False)
    score: float | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Turn:
    """A position in play, which shows in a notebook. With option `edit`, `puzzle` is new."""

    status: Literal["playing", "won"]
    actions: list[str] = field(repr=False)
    controls: list[Control] = field(repr=False)
    picture: Picture = field(repr=False)
    work: str = ""
    answer: str | None = None
    cost: int | None = None
    puzzle: str | None = field(default=None, repr=False)
    reasons: list[Reason] | None = field(default=None, repr=False)
    summary: str = ""

    def _repr_mimebundle_(self, **_: object) -> dict[str, str | bytes]:
        return self.picture._repr_mimebundle_()


def whole(number: int | str) -> int:
    """A large number comes as text, and `int` alone refuses one of over 4,300 digits."""
    return int(Decimal(number))


def picture(drawn: str, format: str) -> Picture:
    return Picture(format, base64.b64decode(drawn) if format in ("png", "pdf") else drawn)


_LISTS: dict[str, type] = {
    "reasons": Reason,
    "facts": Reason,
    "because": Reason,
    "suggested": Reason,
    "readings": Reading,
    "steps": Step,
    "controls": Control,
}


def typed(result: type[Result], reply: dict[str, Any]) -> Result:
    """The fields of a reply that a class has."""

    def convert(name: str) -> Any:
        if name in _LISTS:
            return [typed(_LISTS[name], entry) for entry in reply[name]]
        is_whole = name in ("cost", "best_cost", "moves", "nearest")
        return whole(reply[name]) if is_whole else reply[name]

    names = (it.name for it in fields(result))  # type: ignore[arg-type]
    return result(**{name: convert(name) for name in names if name in reply})
