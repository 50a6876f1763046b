"""Grid puzzles by clingo: grounding, solving and the search for a second solution."""

import time
from collections.abc import Callable
from pathlib import Path

import clingo

from measure import Case, Run

LIMIT_SECONDS = 60


def solve(model: str, facts: str) -> Run:
    """Runs the model of that name in this process."""
    models: list[None] = []
    start = time.process_time()
    control = clingo.Control(["2"])
    control.load(str(Path(__file__).with_name(f"{model}.lp")))
    control.add("base", [], facts)
    control.ground([("base", [])])
    with control.solve(on_model=lambda _: models.append(None), async_=True) as search:
        finished = search.wait(LIMIT_SECONDS)
        seconds = time.process_time() - start
        search.cancel()
    return Run(["unsolvable", "unique", "several"][len(models)] if finished else None, seconds)


def group(case: Case) -> str | None:
    is_plain = all(cell.isdigit() or cell in "-." for cell in case.plain.split())
    return str(case.request["kind"]) if case.request["verb"] == "solve" and is_plain else None


def runner(model: str) -> Callable[[Case], Run]:
    """Each model takes `dim(Height,Width)`, and `at(Row,Column,Number)` for each number."""

    def run(case: Case) -> Run:
        rows = [row.split() if " " in row else list(row) for row in case.plain.strip().splitlines()]
        stars = case.options.get("set", {}).get("stars", 1)
        facts = f"dim({len(rows)},{len(rows[0])}). stars({stars})." + "".join(
            f"at({r},{c},{cell})."
            for r, row in enumerate(rows)
            for c, cell in enumerate(row)
            if cell.isdigit() and int(cell)
        )
        return solve(model, facts)

    return run
