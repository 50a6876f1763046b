"""ZebraLogic puzzles by clingo. Turning their English into facts is not timed."""

import re

from measure import Case, Run

from .clingo_grids import solve

HOUSES = ["first", "second", "third", "fourth", "fifth", "sixth"]
FORMS = [
    (r"(.*) is not in the (\w+) house", "not_in({},{})"),
    (r"(.*) is in the (\w+) house", "in({},{})"),
    (r"(.*) is directly left of (.*)", "just_left({},{})"),
    (r"(.*) is somewhere to the left of (.*)", "left({},{})"),
    (r"(.*) is somewhere to the right of (.*)", "left({1},{0})"),
    (r"(.*) and (.*) are next to each other", "apart({},{},1)"),
    (r"there is one house between (.*) and (.*)", "apart({},{},2)"),
    (r"there are two houses between (.*) and (.*)", "apart({},{},3)"),
    (r"(.*?)(?<!who)(?<!color)(?<!child)(?<!name)(?<!birthday) is (.*)", "apart({},{},0)"),
]


def facts(puzzle: str) -> str | None:
    """None if some phrase does not spell out exactly one item."""
    head, _, tail = puzzle.lower().partition("## clues:")
    categories = [re.findall(r"`(.*?)`", line) for line in head.splitlines() if "`" in line]
    items = {
        f"({c},{i})": name for c, names in enumerate(categories) for i, name in enumerate(names)
    }

    def term(phrase: str) -> str | None:
        if phrase in HOUSES:
            return str(HOUSES.index(phrase) + 1)
        found = {key: name for key, name in items.items() if re.search(rf"\b{name}", phrase)}
        longest = [key for key in found if sum(found[key] in it for it in found.values()) == 1]
        return longest[0] if len(longest) == 1 else None

    lines = [f"item({key})." for key in items]
    for clue in re.findall(r"^\d+\. (.*)\.$", tail, re.MULTILINE):
        match, form = next((m, f) for p, f in FORMS if (m := re.fullmatch(p, clue)))
        terms = [term(phrase) for phrase in match.groups()]
        if None in terms:
            return None
        lines.append(form.format(*terms) + ".")
    return f"house(1..{len(categories[0])})." + "".join(lines)


def group(case: Case) -> str | None:
    is_zebra = case.request["verb"] == "solve" and "## Clues:" in case.plain
    return "ZebraLogic" if is_zebra and facts(case.plain) else None


def run(case: Case) -> Run:
    return solve("zebra", facts(case.plain) or "")
