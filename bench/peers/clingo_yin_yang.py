"""Yin-Yang by clingo: grounding, solving and the search for a second solution, in this process."""

import time
from pathlib import Path

import clingo

from measure import Case, Run

MODEL = Path(__file__).with_name("yin_yang.lp")
LIMIT_SECONDS = 60


def group(case: Case) -> str | None:
    rows = case.plain.split()
    is_plain = set("".join(rows)) <= set(".01") and len(set(map(len, rows))) == 1
    side = min(len(rows), len(rows[0])) if is_plain else 0
    if case.request["verb"] != "solve" or side < 2 or case.options.get("all"):
        return None
    return "yin-yang, 14x14 and up" if side >= 14 else "yin-yang, smaller"


def run(case: Case) -> Run:
    rows = case.plain.split()
    facts = f"dim({len(rows)},{len(rows[0])})." + "".join(
        f"given({r},{c},{'black' if symbol == '1' else 'white'})."
        for r, row in enumerate(rows)
        for c, symbol in enumerate(row)
        if symbol != "."
    )
    models: list[None] = []
    start = time.process_time()
    control = clingo.Control(["2"])
    control.load(str(MODEL))
    control.add("base", [], facts)
    control.ground([("base", [])])
    with control.solve(on_model=lambda _: models.append(None), async_=True) as search:
        finished = search.wait(LIMIT_SECONDS)
        seconds = time.process_time() - start
        search.cancel()
    return Run(["unsolvable", "unique", "several"][len(models)] if finished else None, seconds)
