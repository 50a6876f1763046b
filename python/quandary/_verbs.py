"""The verbs. Keyword arguments are options, which `kinds()[name].options[verb]` lists.

Every verb takes `time_limit` in seconds and `memory_limit` in MiB. It raises `InputError` for bad
input, and `LimitError` if it meets a limit before it has a result.
"""

import json
import warnings
from typing import Any, Literal

from . import _native
from ._errors import InputError, LimitError, call
from ._kinds import KindLike, Text, fields_of, read
from ._results import (
    Audit,
    Explanation,
    Generated,
    Picture,
    Solution,
    Turn,
    Verdict,
    picture,
    typed,
    whole,
)

Format = Literal["svg", "png", "pdf", "text", "ansi"]


def _run(
    verb: str, kind: KindLike, options: dict[str, Any], **texts: Text | None
) -> dict[str, Any]:
    given = {name: read(text) for name, text in texts.items() if text is not None}
    request = {"verb": verb, **fields_of(kind), **given, "options": options}
    reply: dict[str, Any] = call(_native.run, json.dumps(request))
    if reply["status"] == "error":
        raise InputError(reply["error"])
    if reply["status"] == "unknown":
        raise LimitError(reply["summary"], reply["reason"])
    return reply


def solve(kind: KindLike, puzzle: Text | None = None, **options: Any) -> Solution:
    """Finds a solution and proves it unique or cheapest, or proves that there is none.

    With `all=True` it lists them, up to `limit`.

    >>> solve("jugs", set={"holds": [4, 9], "target": 6}).optimal
    True
    """
    return typed(Solution, _run("solve", kind, options, puzzle=puzzle))


def count(kind: KindLike, puzzle: Text | None = None, **options: Any) -> int:
    """The number of solutions; for a puzzle of moves, of the cheapest ones.

    >>> count("queens", set={"n": 6})
    4
    """
    reply = _run("count", kind, options, puzzle=puzzle)
    if "assumes" in reply:
        warnings.warn(f"the count assumes: {'; '.join(reply['assumes'])}", stacklevel=2)
    return whole(reply["count"])


def check(kind: KindLike, puzzle: Text | None, answer: Text, **options: Any) -> Verdict:
    """Judges an answer. For moves, `best=True` also finds the least cost.

    >>> check("numbers", "3 3 8 8", "8*3+8-3").summary
    'the expression comes to 29, not 24'
    """
    return typed(Verdict, _run("check", kind, options, puzzle=puzzle, answer=answer))


def audit(kind: KindLike, puzzle: Text | None = None, **options: Any) -> Audit:
    """Finds a puzzle's spare clues, where its solutions differ, or which clues clash."""
    return typed(Audit, _run("audit", kind, options, puzzle=puzzle))


def explain(
    kind: KindLike, puzzle: Text | None = None, *, work: Text | None = None, **options: Any
) -> Explanation:
    """Gives the steps to the answer; for `work` in progress, one hint or the first mistake.

    With `format="html"` or `"pdf"`, its `picture` is a walk-through with a picture for each step.

    >>> explain("hanoi", "[[1,2],[],[]]", format="pdf").picture.data[:4]
    b'%PDF'
    """
    reply = _run("explain", kind, options, puzzle=puzzle, work=work)
    if "picture" in reply:
        reply["picture"] = picture(reply["picture"], options["format"].lower())
    return typed(Explanation, reply)


def generate(kind: KindLike, **options: Any) -> Generated:
    """Makes a puzzle. Its options include `seed`, `size`, `difficulty` and `unsolvable`.

    A puzzle of clues also takes `min_score`, `max_score` and `technique`. One on a board takes
    `symmetry`, and the text of a `start`, a `pattern` or a `picture` to finish.
    """
    return typed(Generated, _run("generate", kind, options))


def draw(
    kind: KindLike,
    puzzle: Text | None = None,
    answer: Text | None = None,
    *,
    format: Format = "svg",
    **options: Any,
) -> Picture:
    """Draws a puzzle, an answer with its faults marked or, with `solved=True`, the solution."""
    reply = _run("draw", kind, {**options, "format": format}, puzzle=puzzle, answer=answer)
    return picture(reply["picture"], format.lower())


def play(
    kind: KindLike,
    puzzle: Text | None = None,
    work: Text = "",
    action: str = "",
    *,
    format: Format = "svg",
    **options: Any,
) -> Turn:
    """Takes an action on work in progress, and lists those that can follow.

    >>> play("hanoi", "[[1,2],[],[]]", action="12").actions
    ['13', '21', '23']
    """
    reply = _run(
        "play", kind, {**options, "format": format}, puzzle=puzzle, work=work, action=action
    )
    return typed(Turn, {**reply, "picture": picture(reply["picture"], format.lower())})


def export(kind: KindLike, puzzle: Text | None = None, **options: Any) -> str:
    """The puzzle for another tool: `to` is "dimacs", "asp", "pddl" or "url"."""
    return str(_run("export", kind, options, puzzle=puzzle)["text"])
