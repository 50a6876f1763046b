"""New logic grids from reasoning-gym, whose generator also drops clues until none is spare."""

import time

import reasoning_gym

from measure import Case, Run


def group(case: Case) -> str | None:
    is_plain = case.request["verb"] == "generate" and set(case.options) == {"size", "seed"}
    return "new minimal logic grids" if is_plain else None


def run(case: Case) -> Run:
    people, categories = map(int, case.options["size"].split("x"))
    start = time.process_time()
    # It does not count the houses as a category.
    puzzles = reasoning_gym.create_dataset(
        "zebra_puzzles",
        size=1,
        seed=case.options["seed"],
        num_people=people,
        num_characteristics=categories - 1,
    )
    return Run("generated" if puzzles[0]["question"] else None, time.process_time() - start)
