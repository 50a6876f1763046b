"""How long new puzzles take: beside Simon Tatham's generators, and for each shipped kind.

`tatham` times a `hard` puzzle at his size beside his hardest, in the same run. `classics` makes
each classic at its default size and each level. `library` makes each other kind that has a rule
file and a board, at its default size and with no level asked for. Each of those puzzles is read
back by `audit`, and the run fails unless it is unique and has its level.
"""

import argparse
import json
import statistics
import subprocess
import sys

from measure import QUANDARY, Json, ask
from peers import tatham

LEVELS = ["easy", "medium", "hard"]
CLASSICS = [
    "akari", "battleships", "binairo", "calcudoku", "fillomino", "futoshiki", "galaxies", "hashi",
    "heyawake", "hitori", "jigsaw-sudoku", "kakuro", "killer-sudoku", "kuromasu", "lits", "masyu",
    "nonogram", "numberlink", "nurikabe", "shikaku", "skyscrapers", "slant", "slitherlink",
    "star-battle", "sudoku", "tapa", "tents", "yajilin",
]  # fmt: skip


def generate(kind: str, seeds: range, options: Json) -> list[Json]:
    request = {"verb": "generate", "kind": kind}
    replies = ask([{**request, "options": {**options, "seed": seed}} for seed in seeds])
    for seed, reply in zip(seeds, replies, strict=True):
        if reply["status"] != "generated":
            sys.exit(f"{kind} {options} seed {seed} gave no puzzle: {reply}")
    return replies


def milliseconds(replies: list[Json]) -> list[float]:
    return [reply["stats"]["ms"] for reply in replies]


def compare_with_tatham(seeds: range) -> None:
    print("             size  his ms  our ms   ratio")
    ratios = []
    for kind, (_, side, levels) in tatham.GAMES.items():
        _, seconds = tatham.generate(kind, len(levels) - 1, len(seeds), seeds.start)
        his = 1000 * seconds / len(seeds)
        replies = generate(kind, seeds, {"size": side, "difficulty": "hard"})
        ours = statistics.mean(milliseconds(replies))
        ratios.append(ours / his)
        print(f"{kind:12} {side:4} {his:7.1f} {ours:7.1f} {ours / his:7.1f}", flush=True)
    print(f"geometric mean of the ratios: {statistics.geometric_mean(ratios):.1f}")


def kinds_on_boards() -> list[str]:
    command = [str(QUANDARY), "kinds", "--json"]
    lines = subprocess.run(command, capture_output=True, check=True).stdout.splitlines()
    kinds = [json.loads(line) for line in lines]
    return [
        kind["name"]
        for kind in kinds
        if "\ngenerate " in (kind["source"] or "") and kind["family"] == "constraint"
    ]


def time_level(kind: str, level: str | None, seeds: range) -> list[float]:
    replies = generate(kind, seeds, {"difficulty": level} if level else {})
    audits = ask([{"verb": "audit", "kind": kind, "puzzle": it["puzzle"]} for it in replies])
    for made, audit in zip(replies, audits, strict=True):
        if (audit["status"], audit.get("difficulty")) != ("unique", level or made["difficulty"]):
            sys.exit(f"this {kind} reads back otherwise:\n{made['puzzle']}\n{audit}")
    return milliseconds(replies)


def time_classics(kinds: list[str], seeds: range) -> None:
    print(f"{'ms':14}" + "".join(f"{level + ' mean':>13} {'most':>5}" for level in LEVELS))
    every: list[float] = []
    for kind in kinds or CLASSICS:
        times = [time_level(kind, level, seeds) for level in LEVELS]
        cells = "".join(f"{statistics.mean(it):13.0f} {max(it):5.0f}" for it in times)
        print(f"{kind:14}{cells}", flush=True)
        every += [time for it in times for time in it]
    print_summary(every)


def time_library(kinds: list[str], seeds: range) -> None:
    print(f"{'ms':22}{'mean':>6} {'most':>6}")
    every: list[float] = []
    for kind in kinds or [it for it in kinds_on_boards() if it not in CLASSICS]:
        times = time_level(kind, None, seeds)
        print(f"{kind:22}{statistics.mean(times):6.0f} {max(times):6.0f}", flush=True)
        every += times
    print_summary(every)


def print_summary(times: list[float]) -> None:
    print(f"{len(times)} puzzles: median {statistics.median(times):.0f} ms, most {max(times):.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=["generating"])
    parser.add_argument("part", choices=["tatham", "classics", "library"], nargs="?")
    parser.add_argument("kinds", nargs="*", help="for `classics` or `library`, just these")
    parser.add_argument("--count", type=int, default=20, help="puzzles of each kind and level")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.count)
    if arguments.part in (None, "tatham"):
        compare_with_tatham(seeds)
    if arguments.part in (None, "classics"):
        time_classics(arguments.kinds, seeds)
    if arguments.part in (None, "library"):
        time_library(arguments.kinds, seeds)


if __name__ == "__main__":
    main()
