"""Yin-Yang by clingo."""

from measure import Case, Run

from .clingo_grids import solve


def group(case: Case) -> str | None:
    rows = case.plain.split()
    is_plain = bool(rows) and set("".join(rows)) <= set(".01") and len(set(map(len, rows))) == 1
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
    return solve("yin_yang", facts)
