"""Puzzles of every kind that are too large or too hard to be done in a moment."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, field

import measure
from measure import Json

MARGINS = ("top", "bottom", "left", "right")

dice = random.Random(1)


@dataclass(frozen=True)
class Puzzle:
    text: str
    flags: list[str] = field(default_factory=list)


def lines(rows: list[list[str]]) -> str:
    return "\n".join(" ".join(row) for row in rows)


def grid(side: int, symbols: str, first: str = "") -> str:
    cells = first + "".join(dice.choices(symbols, k=side * side - len(first)))
    return "\n".join(cells[at : at + side] for at in range(0, len(cells), side))


def logic_grid(side: int) -> Puzzle:
    size = min(side // 3, 100)
    names = [[f"c{c}i{i}" for i in range(size)] for c in range(size)]
    categories = [f"c{c}: {', '.join(items)}" for c, items in enumerate(names)]
    pairs = (dice.sample(names, 2) for _ in range(size * 4))
    clues = [
        f"{n}. {dice.choice(a)} is next to {dice.choice(b)}" for n, (a, b) in enumerate(pairs, 1)
    ]
    return Puzzle("\n".join(categories + clues))


def hand(side: int) -> Puzzle:
    digits = 1 if side < 100 else side - 1
    dealt = [10**digits + 3 * n for n in range(min(side // 3, 256))]
    return Puzzle(" ".join(map(str, dealt)) + " = 10000000001")


def sokoban(side: int) -> Puzzle:
    width = side // 4 * 4
    rows = ["@".ljust(width), *[" $ ." * (width // 4), " " * width] * (side // 2 - 2)]
    return Puzzle("\n".join(f"#{row}#" for row in rows))


def river(_side: int) -> Puzzle:
    rules = "".join(f"never t{n} with t{n + 1} unless t0\n" for n in range(1, 62, 2))
    return Puzzle(f"left: {', '.join(f't{n}' for n in range(63))}\nseats: 4\n{rules}")


def sliding(side: int) -> Puzzle:
    width = side // 6
    tiles = [str(tile) for tile in (*range(width**2 - 4, 0, -1), *range(width**2 - 3, width**2), 0)]
    return Puzzle(lines([tiles[at : at + width] for at in range(0, width**2, width)]))


def blocks(_side: int) -> Puzzle:
    return Puzzle(f"n: 32\nwanted: {' '.join(str(n + 2) for n in range(31))} 0")


def one_block(side: int) -> Puzzle:
    return Puzzle("\n".join(["AA".ljust(side, "."), *["." * side] * (side - 1)]))


def jigsaw(side: int) -> Puzzle:
    return Puzzle("regions:\n" + lines([[str(row + 1)] * side for row in range(side)]))


def pipeline(side: int) -> Puzzle:
    rows = [["."] * side for _ in range(side)]
    rows[0][0] = "╶"
    rows[-1][-1] = "╴"
    return Puzzle(lines(rows))


def with_givens(*givens: str) -> Puzzle:
    return Puzzle("", [f"--set={given}" for given in givens])


# The kinds whose examples cannot be repeated. Each takes the side of a board of that size.
MAKERS: dict[str, Callable[[int], Puzzle]] = {
    "blocks": blocks,
    "bridge": lambda _: Puzzle(""),
    "hanoi": lambda side: Puzzle(str([list(range(1, side * 100)), [], []])),
    "hanoi-four-pegs": lambda _: Puzzle("disks: 20"),
    "jigsaw-sudoku": jigsaw,
    "jugs": lambda _: with_givens("holds=97,99", "target=50"),
    "klotski": one_block,
    "lights-out": lambda side: Puzzle(grid(side, "1")),
    "logic-grid": logic_grid,
    "missionaries": lambda _: with_givens("n=999", "seats=99"),
    "numbers": hand,
    "paganitzu": lambda side: Puzzle(grid(side, " " * 30 + "OOOK%", "AE")[:-1] + "%"),
    "paganitzu-placement": lambda side: Puzzle(grid(side, "   %", "%")[:-1] + "%", ["--snakes=20"]),
    "peg-solitaire": lambda side: Puzzle(grid(side, "o", "_")),
    "pipeline": pipeline,
    "queens": lambda side: with_givens(f"n={min(side, 200)}"),
    "river": river,
    "rush-hour": one_block,
    "sliding": sliding,
    "sokoban": sokoban,
    "tenner-grid": lambda side: Puzzle(lines([["."] * 10] * (side * side // 10))),
    "yin-yang": lambda side: Puzzle(grid(side, ".")),
}


def repeated_part(label: str, rows: list[list[str]], times: int) -> str:
    if label in MARGINS:
        gap = " / " if "/" in rows[0] else " "
        return gap.join([" ".join(rows[0])] * times)
    if label not in ("grid", "regions", "corners"):
        return lines(rows)
    rows = [row if len(row) > 1 else list(row[0]) for row in rows]
    # Two copies share the corners between them.
    shared = 1 if label == "corners" else 0
    height = len(rows) - shared
    width = len(rows[0]) - shared

    def token(row: int, column: int) -> str:
        written = rows[row % height][column % width]
        if label != "regions" or not written.isalnum():
            return written
        return f"{written}r{row // height}c{column // width}"

    columns = range(width * times + shared)
    return "\n" + lines([[token(r, c) for c in columns] for r in range(height * times + shared)])


def repeated(example: str, side: int) -> Puzzle:
    """Copies of a pencil puzzle, side by side and row under row."""
    parts = measure.parts_of(example)
    boards = [parts[label] for label in ("grid", "regions", "corners") if label in parts]
    rows = [row for label in MARGINS for row in parts.get(label, [])]
    sides = [*map(len, boards), *map(len, rows), *(len(board[0]) for board in boards)]
    times = side // max(sides)
    written = (f"{label}: {repeated_part(label, it, times)}" for label, it in parts.items())
    return Puzzle(re.sub(r"^grid: \n(?!.*:)", "", "\n".join(written), flags=re.DOTALL))


def puzzle(kind: Json, side: int) -> Puzzle:
    """One of about `side` by `side` cells."""
    if kind["name"] in MAKERS:
        return MAKERS[kind["name"]](side)
    return repeated(kind["example"]["puzzle"], side)
