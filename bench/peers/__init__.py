"""The solvers that users would otherwise pick, each in the strongest set-up that we know."""

from collections.abc import Callable
from dataclasses import dataclass

from measure import Case, Run

from . import (
    clingo_grids,
    clingo_yin_yang,
    clingo_zebra,
    countdown,
    cp_sat,
    exported,
    fast_downward,
    gym,
    prolog_numbers,
)


@dataclass(frozen=True)
class Peer:
    name: str
    group: Callable[[Case], str | None]
    """The line of the summary that a case counts towards; None if the peer cannot take it."""
    run: Callable[[Case], Run]


PEERS = {
    "yin-yang": [Peer("clingo", clingo_yin_yang.group, clingo_yin_yang.run)],
    "logic-grid": [
        Peer("reasoning-gym", gym.group, gym.run),
        Peer("clingo", clingo_zebra.group, clingo_zebra.run),
    ],
    "paganitzu": [Peer("Fast Downward", fast_downward.group, fast_downward.run)],
    "numbers": [
        Peer("SWI-Prolog", prolog_numbers.group, prolog_numbers.run),
        Peer("plain C++", countdown.group, countdown.run),
    ],
    **{
        kind: [Peer("clingo", clingo_grids.group, clingo_grids.runner(kind.replace("-", "_")))]
        for kind in ("sudoku", "hitori", "star-battle")
    },
}
MOVE_FILES = (
    "rules sliding blocks hanoi-four-pegs peg-solitaire rush-hour klotski jugs bridge missionaries"
)
for kind in MOVE_FILES.split():
    PEERS[kind] = [
        Peer("FD, export", exported.group, exported.run),
        Peer("FD, its search", exported.group, exported.search_alone),
    ]
for kind in cp_sat.MODELS:
    PEERS.setdefault(kind, []).append(Peer("CP-SAT", cp_sat.group, cp_sat.run))
