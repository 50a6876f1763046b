"""Times Quandary beside other solvers, on one core, and checks that their verdicts agree."""

import argparse
import json
import os
import re
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path

import measure
from measure import ROOT, Case, Json, Run
from peers import PEERS

EXAMPLE_OPTIONS: dict[str, Json] = {"paganitzu-placement": {"snakes": 2}}
SMALL_PUZZLE = ["solve", "yin-yang", "examples/yin-yang/6x6.txt"]
ROW = "{:<34} {:<14} {:>11} {:>5}  {:<14} {:>11} {:>5} {:>8}"


def examples() -> list[Case]:
    cases = []
    for path in sorted(ROOT.glob("examples/*/*")):
        kind, puzzle = path.parent.name, path.read_text()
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
            plain = entry.get("clean", request.get("puzzle", ""))
            cases.append(Case(str(entry.get("id", number)), request, plain))
    return cases


def cells(run: Run) -> tuple[str, str]:
    """A run's time and memory."""
    time = f"{'' if run.verdict else '>'}{run.seconds * 1000:,.2f}"
    return time, f"{run.megabytes:.0f}" if run.megabytes else "-"


def ratio(ours: Run, theirs: Run) -> float:
    return theirs.seconds / max(ours.seconds, 1e-6)


def compare(cases: list[Case]) -> bool:
    """Prints a row for each case and peer, then the totals. Returns whether all verdicts agree."""
    groups: dict[str, list[tuple[Run, Run]]] = defaultdict(list)
    agree = True
    print(ROW.format("case", "verdict", "Quandary ms", "MB", "peer", "peer ms", "MB", "ratio"))
    for case in cases:
        ours = measure.quandary(case)
        start = [case.name, (ours.verdict or "gave up")[:14], *cells(ours)]
        peers = [peer for peer in PEERS.get(case.request["kind"], []) if peer.group(case)]
        if not peers:
            print(ROW.format(*start, "-", "", "", "").rstrip(), flush=True)
        for peer in peers:
            theirs = measure.best_of_three(partial(peer.run, case))
            row = ROW.format(*start, peer.name, *cells(theirs), f"{ratio(ours, theirs):,.1f}")
            if ours.verdict and theirs.verdict and ours.verdict != theirs.verdict:
                row, agree = f"{row}  DISAGREES: {theirs.verdict}", False
            if ours.verdict:
                groups[f"{peer.group(case)}, against {peer.name}"].append((ours, theirs))
            print(row, flush=True)
    print()
    for name, pairs in groups.items():
        our_total, their_total = (sum(pair[side].seconds for pair in pairs) for side in (0, 1))
        print(
            f"{name}: {len(pairs)} in {our_total * 1000:,.1f} ms against {their_total * 1000:,.0f} "
            f"ms; ratio {their_total / our_total:,.1f} in all, "
            f"{min(ratio(*pair) for pair in pairs):,.1f} at least"
        )
    return agree


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="CASES.jsonl",
        help='a request a line, or {"id": ..., "request": ...}; default: the examples',
    )
    parser.add_argument("--match", default="", help="only cases whose id has this pattern")
    args = parser.parse_args()
    cases = [case for path in args.files for case in read_cases(path)] if args.files else examples()
    cases = [case for case in cases if re.search(args.match, case.name)]
    if not cases:
        parser.error("there is no such case")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    agree = compare(cases)
    print(f"a small puzzle as a whole process: {measure.whole_process(SMALL_PUZZLE) * 1000:.1f} ms")
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
