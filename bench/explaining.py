"""How fast hints and explanations come, and how well `score` agrees with other ratings.

The puzzles are fresh ones from Simon Tatham's generators, each of which is graded by a solver
written for its one kind. The run fails if a Sudoku up to his Advanced level is not explained
wholly by named techniques, or if the scores do not follow his levels.
"""

import argparse
import csv
import re
import statistics
import sys
from pathlib import Path

from measure import Json, ask
from peers import tatham

LEAST_CORRELATION = 0.8
ADVANCED = 3
PAIR = re.compile(r"\(\d+, ?\d+\)")


def explain(kind: str, puzzles: list[str]) -> list[Json]:
    return ask([{"verb": "explain", "kind": kind, "puzzle": puzzle} for puzzle in puzzles])


def ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - 1) / 2 for value in values]


def spearman(first: list[float], second: list[float]) -> float:
    return statistics.correlation(ranks(first), ranks(second))


def hint_requests(kind: str, puzzle: str, explained: Json) -> list[Json]:
    """A hint at the start, one half way, and one before the step with the longest text."""
    steps = explained["steps"]
    longest = max(range(len(steps)), key=lambda at: len(steps[at]["text"]))
    works = [
        "\n".join(step.get("action", "") for step in steps[:made])
        for made in (0, len(steps) // 2, longest)
    ]
    return [{"verb": "explain", "kind": kind, "puzzle": puzzle, "work": work} for work in works]


def times(replies: list[Json]) -> str:
    each = [reply["stats"]["ms"] for reply in replies]
    return f"{statistics.median(each):5.0f} {max(each):5.0f}"


def is_named_throughout(explained: Json) -> bool:
    return not any(
        "supposition" in step["technique"]
        or step["technique"] == "search"
        or PAIR.search(step["text"])
        for step in explained["steps"]
    )


def compare(kind: str, count: int, seed: int) -> tuple[float, bool]:
    """Prints a kind's line. Gives its correlation, and whether its steps are as they must be."""
    puzzles: list[str] = []
    levels: list[float] = []
    seconds = 0.0
    for level in range(len(tatham.GAMES[kind][2])):
        made, taken = tatham.generate(kind, level, count, seed)
        puzzles += made
        levels += [level] * len(made)
        seconds += taken
    explained = explain(kind, puzzles)
    pairs = zip(puzzles, explained, strict=True)
    hints = ask([request for pair in pairs for request in hint_requests(kind, *pair)])
    correlation = spearman(levels, [reply["score"] for reply in explained])
    his = 1000 * seconds / len(puzzles)
    print(f"{kind:12} {correlation:11.2f}   {times(hints)}   {times(explained)}   {his:8.0f}")
    graded = zip(levels, explained, strict=True)
    named = (is_named_throughout(reply) for level, reply in graded if level <= ADVANCED)
    return correlation, kind != "sudoku" or all(named)


def compare_with_people(path: Path) -> None:
    with path.open(newline="") as file:
        rows = list(csv.DictReader(file))
    scores = [reply["score"] for reply in explain("sudoku", [row["puzzle"] for row in rows])]
    correlation = spearman([float(row["time"]) for row in rows], scores)
    print(f"correlation with people's times on {len(rows)} Sudokus: {correlation:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=["explaining"])
    parser.add_argument("--count", type=int, default=40, help="puzzles of each kind and level")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--times", type=Path, help="a CSV file of Sudokus: `puzzle` and `time`")
    arguments = parser.parse_args()
    print("             correlation      hint ms  explain ms   his ms to")
    print("             with levels  median  most median  most   make one")
    results = [compare(kind, arguments.count, arguments.seed) for kind in tatham.GAMES]
    mean = statistics.mean(correlation for correlation, _ in results)
    print(f"mean correlation with Tatham's levels: {mean:.3f}")
    if arguments.times:
        compare_with_people(arguments.times)
    if not all(is_named for _, is_named in results):
        sys.exit("a Sudoku of at most the Advanced level has a step with no named technique")
    if mean < LEAST_CORRELATION:
        sys.exit(f"the mean correlation is below {LEAST_CORRELATION}")


if __name__ == "__main__":
    main()
