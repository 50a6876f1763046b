"""Pencil puzzles by the CP-SAT models of `puzzlekit`: building, solving and a second search."""

import re
import time
from collections.abc import Callable
from typing import Any

from ortools.sat.python import cp_model
from puzzlekit.solvers import get_solver_class

from measure import Case, Json, Run, parts_of

LIMIT_SECONDS = 15

Parts = dict[str, list[list[str]]]

ARROWS = {"↑": "n", "↓": "s", "←": "w", "→": "e"}
SHIPS = {"^": "n", "v": "s", "<": "w", ">": "e", "+": "m", "~": "x"}


def size_of(parts: Parts) -> tuple[int, int]:
    if rows := parts.get("grid") or parts.get("regions"):
        return len(rows), len(rows[0])
    across = parts.get("top") or parts["bottom"]
    down = parts.get("left") or parts["right"]
    return len(down[0]), len(across[0])


def grid(parts: Parts, symbols: dict[str, str] | None = None) -> Json:
    """The size and the cells, with puzzlekit's symbols for ours."""
    height, width = size_of(parts)
    table = str.maketrans({".": "-"} | (symbols or {}))
    rows = parts.get("grid", [["."] * width] * height)
    cells = [[cell.translate(table) for cell in row] for row in rows]
    return {"num_rows": height, "num_cols": width, "grid": cells}


def with_regions(parts: Parts) -> Json:
    return grid(parts) | {"region_grid": parts["regions"]}


def margin(parts: Parts, name: str) -> list[str]:
    height, width = size_of(parts)
    blank = ["."] * (width if name in ("top", "bottom") else height)
    return [clue.replace(".", "-") for clue in parts.get(name, [blank])[0]]


def nonogram(parts: Parts) -> Json:
    columns, rows = (
        [clue.split() for clue in " ".join(parts[name][0]).split("/")] for name in ("top", "left")
    )
    return {"num_rows": len(rows), "num_cols": len(columns), "rows": rows, "cols": columns}


def kakuro(parts: Parts) -> Json:
    whole = {".": "0", "#": "-", "\\": "-"}
    cells = [[whole.get(it, it.replace("\\", ",")) for it in row] for row in parts["grid"]]
    return grid(parts) | {"grid": cells}


def tents(parts: Parts) -> Json:
    return grid(parts, {"T": "x"}) | {"cols": margin(parts, "top"), "rows": margin(parts, "left")}


def battleships(parts: Parts) -> Json:
    lengths = [int(length) for length in parts["ships"][0]]
    fleet = [str(lengths.count(length)) for length in range(1, max(lengths) + 1)]
    margins = {"cols_top": margin(parts, "top"), "rows_left": margin(parts, "left")}
    return grid(parts, SHIPS) | margins | {"num_ships": fleet}


def skyscrapers(parts: Parts) -> Json:
    names = ("cols_top", "cols_bottom", "rows_left", "rows_right")
    margins = {name: margin(parts, name.split("_")[1]) for name in names}
    return grid(parts) | margins | {"val": size_of(parts)[0], "diagonal": False}


def star_battle(parts: Parts) -> Json:
    return with_regions(parts) | {"num_stars": int(parts.get("stars", [["1"]])[0][0])}


# kind: (puzzlekit's name for it, its arguments, how the names of the answer's variables start)
MODELS: dict[str, tuple[str, Callable[[Parts], Json], str]] = {
    "akari": ("akari", lambda parts: grid(parts, {"#": "x"}), "x"),
    "battleships": ("battleship", battleships, "cell_"),
    "calcudoku": ("ken_ken", with_regions, "x"),
    "heyawake": ("heyawake", with_regions, "x"),
    "jigsaw-sudoku": ("jigsaw_sudoku", with_regions, "x"),
    "kakuro": ("kakuro", kakuro, "x"),
    "killer-sudoku": ("killer_sudoku", with_regions, "x"),
    "kuromasu": ("kuromasu", grid, "x"),
    "lits": ("lits", with_regions, "x"),
    "masyu": ("masyu", grid, "edge_"),
    "nonogram": ("nonogram", nonogram, "cell_"),
    "nurikabe": ("nurikabe", grid, "black_"),
    "shikaku": ("shikaku", grid, "x"),
    "skyscrapers": ("skyscraper", skyscrapers, "x"),
    "slitherlink": ("slitherlink", grid, "edge_"),
    "star-battle": ("starbattle", star_battle, "x"),
    "tents": ("tent", tents, "x"),
    "yajilin": ("yajilin", lambda parts: grid(parts, ARROWS), "arc_"),
}


def group(case: Case) -> str | None:
    """It takes a puzzle whose cells have spaces between them, and that has no title or address."""
    parts = parts_of(case.plain)
    rows = parts.get("grid", []) + parts.get("regions", [])
    is_plain = bool(parts) and all(len(row) == len(rows[0]) > 1 for row in rows)
    needs_regions = MODELS[case.request["kind"]][1] in (with_regions, star_battle)
    if case.request["verb"] != "solve" or case.options or re.search(r"\?|http", case.plain):
        return None
    # Its Tents needs a number for every line.
    if case.request["kind"] == "tents" and "-" in margin(parts, "top") + margin(parts, "left"):
        return None
    return case.request["kind"] if is_plain and needs_regions == ("regions" in parts) else None


def rule_out(puzzle: Any, prefix: str) -> None:
    """Demands another value for some variable of the answer."""
    model = puzzle.model
    changes = []
    for index, declared in enumerate(model.proto.variables):
        if declared.name.startswith(prefix):
            variable = model.get_int_var_from_proto_index(index)
            changes.append(model.new_bool_var(""))
            model.add(variable != puzzle.solver.value(variable)).only_enforce_if(changes[-1])
    assert changes, f"no variable's name starts with {prefix}"
    model.add_bool_or(changes)


def run(case: Case) -> Run:
    name, arguments, prefix = MODELS[case.request["kind"]]
    puzzle = get_solver_class(name)(**arguments(parts_of(case.plain)))
    start = time.process_time()
    puzzle._add_constr()
    puzzle.solver.parameters.num_workers = 1
    # Some models have several assignments for one answer.
    answers: set[str] = set()
    status = cp_model.FEASIBLE
    while len(answers) < 2 and status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        left = LIMIT_SECONDS - (time.process_time() - start)
        puzzle.solver.parameters.max_time_in_seconds = max(left, 0)
        status = puzzle.solver.solve(puzzle.model)
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            answers.add(str(puzzle.get_solution().matrix))
            rule_out(puzzle, prefix)
    is_settled = len(answers) == 2 or status == cp_model.INFEASIBLE
    verdict = ["unsolvable", "unique", "several"][len(answers)] if is_settled else None
    return Run(verdict, time.process_time() - start)
