"""A rule file of moves by Fast Downward, on Quandary's export: A* with LM-cut or with iPDB."""

import math
from dataclasses import replace

from measure import Case, Run, ask

from . import fast_downward

LIMIT_SECONDS = 30
SEARCHES = ["astar(lmcut())", fast_downward.IPDB]

Timed = tuple[Run, float]
"""A run, and how many of its seconds came before the search."""

last_runs: dict[str, list[Timed]] = {}


def export(case: Case) -> list[str]:
    """The domain and the problem; nothing for a puzzle that is not of moves."""
    requests = [
        {**case.request, "verb": "export", "options": {**case.options, "to": "pddl", "part": part}}
        for part in ("domain", "problem")
    ]
    return [reply["text"] for reply in ask(requests) if "text" in reply]


def group(case: Case) -> str | None:
    """Neither heuristic can handle conditional effects."""
    parts = export(case) if case.request["verb"] == "solve" else []
    if not parts or ":conditional-effects" in parts[0]:
        return None
    return case.name.split("/")[0].rstrip("-0123456789")


def best(runs: list[Run]) -> Run:
    return min(runs, key=lambda run: (run.verdict is None, run.seconds))


def run(case: Case) -> Run:
    """The better of the two. The second is stopped once it has clearly lost."""
    domain, problem = export(case)
    runs: list[Timed] = []
    for search in SEARCHES:
        limits = [math.ceil(done.seconds) + 2 for done, _ in runs if done.verdict]
        runs.append(fast_downward.plan(domain, problem, search, min([LIMIT_SECONDS, *limits])))
    last_runs[case.name] = runs
    return best([whole for whole, _ in runs])


def search_alone(case: Case) -> Run:
    """The same runs, without the time to start Python and to translate the PDDL."""
    if case.name not in last_runs:
        run(case)
    return best([replace(it, seconds=it.seconds - before) for it, before in last_runs[case.name]])
