"""Solves puzzles, proves answers unique, cheapest or impossible, and makes verified data sets.

>>> import quandary
>>> quandary.solve("hanoi", "[[1,2,3],[],[]]").cost
7
>>> item = quandary.dataset("numbers", count=1)[0]
>>> quandary.score(item, item["answer"]).value
1.0

Every call releases the interpreter's lock and obeys Ctrl-C, and every result pickles.
"""

from ._datasets import (
    AssumingItem,
    ChatItem,
    Item,
    Part,
    RanOutWarning,
    Report,
    dataset,
    write_dataset,
)
from ._errors import InputError, LimitError, QuandaryError
from ._kinds import Kind, kinds, rules
from ._native import VERSION as __version__
from ._results import (
    Audit,
    Control,
    Explanation,
    Generated,
    Picture,
    Reading,
    Reason,
    Solution,
    Step,
    Turn,
    Verdict,
)
from ._scoring import Score, partial_reward, reward, score
from ._verbs import audit, check, count, draw, explain, export, generate, play, solve

__all__ = [
    "AssumingItem",
    "Audit",
    "ChatItem",
    "Control",
    "Explanation",
    "Generated",
    "InputError",
    "Item",
    "Kind",
    "LimitError",
    "Part",
    "Picture",
    "QuandaryError",
    "RanOutWarning",
    "Reading",
    "Reason",
    "Report",
    "Score",
    "Solution",
    "Step",
    "Turn",
    "Verdict",
    "__version__",
    "audit",
    "check",
    "count",
    "dataset",
    "draw",
    "explain",
    "export",
    "generate",
    "kinds",
    "partial_reward",
    "play",
    "reward",
    "rules",
    "score",
    "solve",
    "write_dataset",
]
