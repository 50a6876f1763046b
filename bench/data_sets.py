"""Makes and scores data sets from Python on one core, beside reasoning-gym at like sizes."""

import json
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import reasoning_gym

import quandary

SOKOBAN = {"min_w": 8, "max_w": 8, "min_h": 8, "max_h": 8, "min_boxes": 2, "max_boxes": 4}

# Our kind, its options and how many; theirs likewise. They do not count the houses as a category.
WORK: list[tuple[str, dict[str, Any], int, str, dict[str, Any], int]] = [
    (
        "logic-grid",
        {"size": "4x5"},
        500,
        "zebra_puzzles",
        {"num_people": 4, "num_characteristics": 4},
        20,
    ),
    ("numbers", {}, 300, "puzzle24", {"max_value": 10}, 100),
    ("sokoban", {"size": 8}, 2000, "sokoban", SOKOBAN, 100),
]


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def gym_items(name: str, count: int, settings: dict[str, Any]) -> list[object]:
    return list(reasoning_gym.create_dataset(name, size=count, seed=1, **settings))


def score_all(items: list[quandary.Item]) -> None:
    for item in items:
        assert quandary.score(item, f"I worked it out.\n<answer>\n{item['answer']}\n</answer>")


def main() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for kind, options, count, name, settings, their_count in WORK:
        theirs = seconds(partial(gym_items, name, their_count, settings)) / their_count
        print(f"{kind}: reasoning-gym makes {1 / theirs:,.1f} a second")
        for steps in (False, True):
            make = partial(quandary.dataset, kind, count, steps=steps, threads=1, **options)
            ours = min(seconds(make) for _ in range(3)) / count
            print(f"  {steps=}: {1 / ours:,.0f} a second; ratio {theirs / ours:,.1f}")
        items = make()
        scoring = min(seconds(partial(score_all, items)) for _ in range(3)) / count
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "items.parquet")
            quandary.write_dataset(path, kind, count, **options)
            size = path.stat().st_size / count
        print(f"  {1 / scoring:,.0f} answers scored a second")
        print(f"  bytes: {size:,.0f} in Parquet, {len(json.dumps(items)) / count:,.0f} in JSON")


if __name__ == "__main__":
    main()
