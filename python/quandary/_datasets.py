"""Data sets of prompts with proved answers."""

import json
import os
import warnings
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, overload

from . import _native
from ._errors import call
from ._kinds import KindLike, fields_of

if TYPE_CHECKING:
    from distributed import Client


class _Rated(TypedDict, total=False):
    difficulty_score: float


class _Row(_Rated):
    id: str
    index: int
    split: Literal["train", "test"]
    kind: str
    puzzle: str
    options: str
    rules: str
    difficulty: Literal["easy", "medium", "hard", "none"]
    proved: Literal["unique", "optimal", "solvable", "unsolvable"]
    cost: int
    answer: str
    steps: list[str]
    seed: int
    generator: int


class Item(_Row):
    """A row of a data set. `id` is shared by puzzles that differ only in symmetry or names.

    Every new item has `difficulty_score`. A stored one from generator 1 may not.
    """

    prompt: str


class _Message(TypedDict):
    role: str
    content: str


class _RewardModel(TypedDict):
    style: Literal["rule"]
    ground_truth: str


class _ExtraInfo(TypedDict):
    index: int


class ChatItem(_Row):
    """A row in chat form. `label` is for OpenRLHF, and the three fields before it for verl."""

    prompt: list[_Message]
    data_source: str
    reward_model: _RewardModel
    extra_info: _ExtraInfo
    label: str


class AssumingItem(Item):
    """A row of a data set in which some part has option `trust_lemmas`."""

    assumes: list[str]


class Part:
    """A kind in a mix, with its weight and its own options for `generate`."""

    def __init__(self, kind: KindLike, *, weight: float = 1, **options: Any) -> None:
        self.kind, self.weight, self.options = kind, weight, options


Mix: TypeAlias = KindLike | Part | Sequence[KindLike | Part]


@dataclass(frozen=True)
class Report:
    """`resumed` of the `items` were there already, and `dropped` candidates were repeats."""

    items: int
    resumed: int
    dropped: int
    ran_out: bool
    summary: str


class RanOutWarning(UserWarning):
    """New candidates gave only repeats, so there are fewer items than were asked for."""


def _recipe(kinds: Mix, options: dict[str, Any], **settings: Any) -> str:
    listed = kinds if isinstance(kinds, Sequence) and not isinstance(kinds, str) else [kinds]
    parts = [
        {**fields_of(part.kind), "weight": part.weight, "options": options | part.options}
        for part in (it if isinstance(it, Part) else Part(it) for it in listed)
    ]
    return json.dumps({"parts": parts, **settings})


def _warn_if_short(made: int, count: int) -> None:
    if made < count:
        warnings.warn(
            f"the puzzles ran out after {made:,} of {count:,} items", RanOutWarning, stacklevel=3
        )


def _threads(threads: int | None) -> int:
    return threads or os.cpu_count() or 1


@overload
def dataset(
    kinds: Mix,
    count: int,
    *,
    seed: int = 0,
    unsolvable: float = 0,
    test: float = 0,
    steps: bool = True,
    chat: Literal[False] = False,
    threads: int | None = None,
    **options: Any,
) -> list[Item]: ...


@overload
def dataset(
    kinds: Mix,
    count: int,
    *,
    seed: int = 0,
    unsolvable: float = 0,
    test: float = 0,
    steps: bool = True,
    chat: Literal[True],
    threads: int | None = None,
    **options: Any,
) -> list[ChatItem]: ...


@overload
def dataset(
    kinds: Mix,
    count: int,
    *,
    seed: int = 0,
    unsolvable: float = 0,
    test: float = 0,
    steps: bool = True,
    chat: bool,
    threads: int | None = None,
    **options: Any,
) -> list[Item] | list[ChatItem]: ...


def dataset(
    kinds: Mix,
    count: int,
    *,
    seed: int = 0,
    unsolvable: float = 0,
    test: float = 0,
    steps: bool = True,
    chat: bool = False,
    threads: int | None = None,
    **options: Any,
) -> list[Item] | list[ChatItem]:
    """Makes `count` items, no two of which are the same puzzle even under symmetry or renaming.

    `kinds` is a kind or a list, in which a `Part` has a weight and options of its own. `unsolvable`
    is the share that is proved to have no solution, and `test` the share in the test split. Other
    keywords, such as `size` and `difficulty`, are options for every kind. The items do not depend
    on `threads`, which is by default the number of cores.

    With `chat`, each prompt is a conversation, and rows have what verl and OpenRLHF read.
    """
    recipe = _recipe(
        kinds, options, seed=seed, unsolvable=unsolvable, test=test, steps=steps, chat=chat
    )
    items: list[Item] | list[ChatItem] = call(_native.items, recipe, count, _threads(threads))
    _warn_if_short(len(items), count)
    return items


def write_dataset(
    path: str | os.PathLike[str],
    kinds: Mix,
    count: int,
    *,
    seed: int = 0,
    unsolvable: float = 0,
    test: float = 0,
    steps: bool = True,
    chat: bool = False,
    format: Literal["parquet", "jsonl"] = "parquet",
    shard_size: int = 10_000,
    threads: int | None = None,
    scheduler: "str | Client | None" = None,
    **options: Any,
) -> Report:
    """Writes the items of `dataset` to a `.jsonl` or `.parquet` file, or to a folder of shards.

    A shard is written whole or not at all, and the same call resumes a run that was stopped. Given
    a Dask `scheduler`, as an address or a client, its workers make the candidates and this process
    writes the very same files.
    """
    recipe = _recipe(
        kinds, options, seed=seed, unsolvable=unsolvable, test=test, steps=steps, chat=chat
    )
    destination = json.dumps({"path": os.fspath(path), "format": format, "shard_size": shard_size})
    with ExitStack() as stack:
        fetch = None
        if scheduler is not None:
            from ._cluster import supply

            fetch = stack.enter_context(supply(scheduler, recipe, count))
        report = Report(**call(_native.store, recipe, count, destination, _threads(threads), fetch))
    _warn_if_short(report.items, count)
    return report
