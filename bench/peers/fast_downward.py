"""Paganitzu by Fast Downward: A* with iPDB, the best of three optimal set-ups tried."""

import importlib.util
import re
import sys
import tempfile
from pathlib import Path

from measure import Case, Run, run_child

DOMAIN = Path(__file__).with_name("paganitzu.pddl")
LIMIT_SECONDS = 120
IPDB = "astar(ipdb(max_time=10))"

Cell = tuple[int, int]


def group(case: Case) -> str | None:
    """The domain knows one exit, and does not test whether Al starts under fire."""
    maze = case.plain
    is_plain = set(maze) <= set("%ASOKE \n") and maze.count("A") == maze.count("E") == 1
    is_shot = re.search("A[ E]*S|S[ E]*A", maze)
    return "paganitzu" if case.request["verb"] == "solve" and is_plain and not is_shot else None


def problem(maze: str, diagonal: bool) -> str:
    rows = [row.rstrip() for row in maze.strip("\n").splitlines()]
    width = max(map(len, rows))
    grid = {(r, c): x for r, row in enumerate(rows) for c, x in enumerate(row.ljust(width))}
    floor = {cell: x for cell, x in grid.items() if x not in "%S"}
    name = {cell: "c{}_{}".format(*cell) for cell in floor}
    around = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]

    def shields(source: Cell, to: Cell, pushed: Cell | None, side: int) -> list[str]:
        between = []
        cell = (to[0], to[1] + side)
        while cell in floor:
            between.append(cell)
            cell = (cell[0], cell[1] + side)
        if grid.get(cell) != "S" or pushed in between:
            return ["none"]
        return [name[b] for b in between if b != source and floor[b] != "E"]

    def moves(fact: str, source: Cell, to: Cell, pushed: Cell | None = None) -> list[str]:
        path = " ".join(name[cell] for cell in (source, to, pushed) if cell)
        lefts, rights = (shields(source, to, pushed, side) for side in (-1, 1))
        return [f"({fact} {path} {left} {right})" for left in lefts for right in rights]

    init, goal = ["(= (total-cost) 0)"], []
    for (r, c), x in floor.items():
        init.append("({} {})".format({"O": "stone", "K": "key"}.get(x, "clear"), name[r, c]))
        if x == "A":
            init.append(f"(at {name[r, c]})")
        if x in "KE":
            goal.append(f"({'taken' if x == 'K' else 'at'} {name[r, c]})")
        for i, j in around:
            to, far = (r + i, c + j), (r + 2 * i, c + 2 * j)
            if x != "E" and to in floor and (diagonal or not (i and j)):
                init += moves("step", (r, c), to)
                if far in floor and "E" not in (floor[to], floor[far]):
                    init += moves("line", (r, c), to, far)
    return (
        f"(define (problem p) (:domain paganitzu) (:objects none {' '.join(name.values())} - cell)"
        f"(:init {' '.join(init)}) (:goal (and {' '.join(goal)})) (:metric minimize (total-cost)))"
    )


def plan(domain: str, task: str, search: str, limit: int) -> tuple[Run, float]:
    """A run, and how many of its seconds went into translating the PDDL."""
    package = importlib.util.find_spec("up_fast_downward")
    assert package and package.origin, "bench/run installs it"
    driver = Path(package.origin).parent / "downward" / "fast-downward.py"
    command = [sys.executable, str(driver), "--overall-time-limit", f"{limit}s"]
    command += ["domain.pddl", "problem.pddl", "--search", search]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "domain.pddl").write_text(domain)
        Path(folder, "problem.pddl").write_text(task)
        output, seconds, megabytes = run_child(command, folder)
    searching = re.search(r"Total time: ([\d.]+)s", output)
    translated = re.search(r"Done! \[([\d.]+)s CPU", output)
    before = (
        seconds - float(searching[1]) if searching else float(translated[1] if translated else 0)
    )
    if cost := re.search(r"Plan cost: (\d+)", output):
        return Run(f"cost {cost[1]}", seconds, megabytes), before
    # The driver's codes from 10 to 12 mean no plan, and those from 20 to 24 a limit.
    code = re.findall(r"exit code: (-?\d+)", output)[-1:]
    if code and int(code[0]) in (10, 11, 12):
        return Run("unsolvable", seconds, megabytes), before
    if seconds > limit - 5 or (code and 20 <= int(code[0]) <= 24):
        return Run(None, seconds, megabytes), before
    raise RuntimeError(f"Fast Downward failed:\n{output[-2000:]}")


def run(case: Case) -> Run:
    task = problem(case.plain, bool(case.options.get("diagonal")))
    return plan(DOMAIN.read_text(), task, IPDB, LIMIT_SECONDS)[0]
