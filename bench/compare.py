"""Times Quandary beside other solvers, on one core, and checks that their verdicts agree."""

import argparse
import csv
import json
import os
import re
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import measure
from measure import ROOT, Case, Json, Run
from peers import PEERS, Peer, tatham

EXAMPLE_OPTIONS: dict[str, Json] = {"paganitzu-placement": {"snakes": 2}}
SMALL_PUZZLE = ["solve", "yin-yang", "examples/yin-yang/6x6.txt"]
ROW = "{:<34} {:<14} {:>10} {:>5} {:>10}  {:<14} {:>10} {:>5} {:>8}"
LONGEST_IN_A_BATCH = 1
"""A case that takes more seconds than this gains nothing from a batch, and is left out of it."""


def examples() -> list[Case]:
    cases = []
    for path in sorted(ROOT.glob("examples/*/*")):
        kind = path.parent.name
        puzzle = path.read_text()
        if kind not in ("answers", "collections", "course", "rules"):
            options = EXAMPLE_OPTIONS.get(kind, {})
            request = {"verb": "solve", "kind": kind, "puzzle": puzzle, "options": options}
            cases.append(Case(f"{kind}/{path.stem}", request, puzzle))
    return cases + read_cases(ROOT / "bench" / "cases.jsonl")


def read_cases(path: Path) -> list[Case]:
    cases = []
    for number, line in enumerate(path.read_text().split("\n"), 1):
        entry = json.loads(line.strip() or "{}")
        request = entry.get("request", entry)
        if "verb" in request:
            if request["kind"].endswith(".rules"):
                rules = (path.parent / request["kind"]).read_text()
                request = {**request, "kind": "rules", "rules": rules}
            plain = entry.get("clean", request.get("puzzle", ""))
            cases.append(Case(str(entry.get("id", number)), request, plain))
    return cases


def tathams_sudokus(count: int) -> list[Case]:
    """So many fresh 9×9 Sudokus of each of Simon Tatham's six levels."""
    cases = []
    for level in [*tatham.GAMES["sudoku"][2], "3x3du"]:
        for number, puzzle in enumerate(tatham.generate_at("sudoku", level, count)[0]):
            request = {"verb": "solve", "kind": "sudoku", "puzzle": puzzle}
            cases.append(Case(f"sudoku/{level}-{number}", request, puzzle))
    return cases


def recorded_peer(path: Path) -> Peer:
    """Times from a file with the columns `case` and `ms`. An empty time was past the limit."""
    with path.open() as file:
        times = {row["case"]: row["ms"] for row in csv.DictReader(file)}
    return Peer(
        path.stem,
        lambda case: case.request["kind"] if times.get(case.name) else None,
        lambda case: Run("", float(times[case.name]) / 1000),
    )


def cells(run: Run) -> tuple[str, str]:
    """A run's time and memory."""
    time = f"{'>' if run.verdict is None else ''}{run.seconds * 1000:,.2f}"
    return time, f"{run.megabytes:.0f}" if run.megabytes else "-"


@dataclass(frozen=True)
class Match:
    """The seconds that one case took."""

    alone: float
    in_batch: float
    peer: float


def summarise(groups: dict[tuple[str, str], list[Match]]) -> None:
    """A line for each peer and group, and then each peer's mean over its groups."""
    means: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for (peer, name), matches in sorted(groups.items()):
        ours = sum(it.in_batch for it in matches)
        theirs = sum(it.peer for it in matches)
        ratios = [it.peer / it.in_batch for it in matches]
        mean = geometric_mean(ratios)
        mean_alone = geometric_mean(it.peer / it.alone for it in matches)
        means[peer].append((mean, mean_alone))
        print(
            f"{name}, against {peer}: {len(matches)} in {ours * 1000:,.1f} ms against "
            f"{theirs * 1000:,.0f} ms; ratio {theirs / ours:,.1f} in all, {min(ratios):,.1f} at "
            f"least, {mean:,.1f} as a geometric mean; {mean_alone:,.1f} if each is alone"
        )
    for peer, both in means.items():
        if len(both) > 1:
            mean, mean_alone = map(geometric_mean, zip(*both, strict=True))
            print(
                f"{peer}, over {len(both)} groups: {mean:,.1f}; {mean_alone:,.1f} if each is alone"
            )


def compare(cases: list[Case], peers_of: Callable[[str], list[Peer]]) -> bool:
    """Prints a row for each case and peer, then the totals. Returns whether all verdicts agree."""
    groups: dict[tuple[str, str], list[Match]] = defaultdict(list)
    agree = True
    alone = [measure.quandary(case) for case in cases]
    quick = [at for at, run in enumerate(alone) if run.seconds < LONGEST_IN_A_BATCH]
    in_batch = dict(zip(quick, measure.in_a_batch([cases[at] for at in quick]), strict=True))
    print(ROW.format("case", "verdict", "alone, ms", "MB", "in batch", "peer", "ms", "MB", "ratio"))
    for at, (case, ours) in enumerate(zip(cases, alone, strict=True)):
        seconds = max(in_batch.get(at, ours.seconds), 1e-6)
        start = [
            case.name,
            (ours.verdict or "gave up")[:14],
            *cells(ours),
            f"{seconds * 1000:,.2f}",
        ]
        peers = [(it, name) for it in peers_of(case.request["kind"]) if (name := it.group(case))]
        if not peers:
            print(ROW.format(*start, "-", "", "", "").rstrip(), flush=True)
        for peer, name in peers:
            theirs = measure.best_of_three(partial(peer.run, case))
            row = ROW.format(*start, peer.name, *cells(theirs), f"{theirs.seconds / seconds:,.1f}")
            if ours.verdict and theirs.verdict and ours.verdict != theirs.verdict:
                row = f"{row}  DISAGREES: {theirs.verdict}"
                agree = False
            if ours.verdict:
                groups[peer.name, name].append(Match(ours.seconds, seconds, theirs.seconds))
            print(row, flush=True)
    print()
    summarise(groups)
    return agree


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="CASES.jsonl",
        help='a request a line, or {"id": ..., "request": ...}; its kind may be a .rules file '
        "beside it; default: the examples",
    )
    parser.add_argument("--match", default="", help="only cases whose id has this pattern")
    parser.add_argument("--peer", default="", help="only peers whose name has this pattern")
    parser.add_argument(
        "--sudokus", type=int, metavar="N", help="N Sudokus of each of Simon Tatham's levels"
    )
    parser.add_argument(
        "--recorded", type=Path, metavar="TIMES.csv", help="another solver's times, as `case,ms`"
    )
    args = parser.parse_args()
    cases = [case for path in args.files for case in read_cases(path)]
    if args.sudokus:
        cases += tathams_sudokus(args.sudokus)
    elif not args.files:
        cases = examples()
    recorded = [recorded_peer(args.recorded)] if args.recorded else []

    def peers_of(kind: str) -> list[Peer]:
        return [it for it in PEERS.get(kind, []) + recorded if re.search(args.peer, it.name)]

    cases = [case for case in cases if re.search(args.match, case.name)]
    if not cases:
        parser.error("there is no such case")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    agree = compare(cases, peers_of)
    print(f"a small puzzle as a whole process: {measure.whole_process(SMALL_PUZZLE) * 1000:.1f} ms")
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
