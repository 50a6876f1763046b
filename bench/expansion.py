"""How the time and the memory to write out a kind's rules grow with ten times the cells.

The boards are tiled from a generated puzzle. A last rule that never holds ends the work once all is
written out, so no search is measured.
"""

import os
import sys

import measure
from measure import Case, Run, parts_of

KINDS = [
    *("akari", "fillomino", "hashi", "heyawake", "hitori", "kakuro", "kuromasu"),
    *("lits", "masyu", "nurikabe", "shikaku", "slitherlink", "tapa", "yajilin"),
]
SMALL = (4, 4)
LARGE = (12, 13)


def tiled(puzzle: str, down: int, across: int) -> str:
    """Each copy has regions of its own."""
    parts = parts_of(puzzle)
    if any(len(rows[0]) == 1 for rows in parts.values()):
        parts = {label: [list(row[0]) for row in rows] for label, rows in parts.items()}
    lines = []
    for label, rows in parts.items():
        lines += [f"{label}:"] if list(parts) != ["grid"] else []
        for band in range(down):
            for row in rows:
                copies = [(band * across + at, cell) for at in range(across) for cell in row]
                own = [
                    f"{copy}0{cell:0>3}" if label == "regions" else cell for copy, cell in copies
                ]
                lines.append(" ".join(own))
    return "\n".join(lines)


def expand(kind: str, puzzle: str) -> Run:
    rules = f'extends {kind}\nrule "it ends here": false\n'
    request = {"verb": "solve", "kind": "rules", "rules": rules, "puzzle": puzzle}
    return measure.quandary(Case(kind, request, puzzle))


def growth(one: float, small: float, large: float) -> float:
    """The factor for ten times the cells. One copy stands for the start of the process."""
    for_each_copy = [
        (figure - one) / (down * across - 1)
        for figure, (down, across) in ((small, SMALL), (large, LARGE))
    ]
    return 10 * for_each_copy[1] / for_each_copy[0]


def main() -> None:
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for kind in sys.argv[2:] or KINDS:
        made = measure.ask([{"verb": "generate", "kind": kind, "options": {"seed": 1}}])[0]
        least, small, large = (
            expand(kind, tiled(made["puzzle"], *it)) for it in ((1, 1), SMALL, LARGE)
        )
        assert small.verdict == large.verdict == "unsolvable", kind
        assert least.megabytes and small.megabytes and large.megabytes
        time = growth(least.seconds, small.seconds, large.seconds)
        memory = growth(least.megabytes, small.megabytes, large.megabytes)
        print(
            f"{kind:<12} {large.seconds * 1000:6,.0f} ms, {time:4.1f} times as long; "
            f"{large.megabytes:5,.0f} MB, {memory:4.1f} times as much",
            flush=True,
        )


if __name__ == "__main__":
    main()
