"""How promptly Quandary stops: every verb on every kind, at its time limit and at Ctrl-C.

It fails if a run is later than is promised, or ends in anything but a reply.
"""

import argparse
import json
import os
import random
import select
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import outsized
from measure import QUANDARY, Json

PROMISED_SECONDS = 0.2
GIVE_UP_SECONDS = 30
INTERRUPTED = 130
EXITS = (0, 1, 2, 3, INTERRUPTED)

# The sides of the boards. Each verb gets a larger one if it is done with a smaller too soon.
SIDES = (36, 100, 300)
HUGE_SIDE = 1000

VERB_FLAGS = {"check": ["--answer-text=no solution"], "draw": ["--solved", "--format=png"]}

TIME_LIMIT = "the time limit"
CTRL_C = "Ctrl-C"


@dataclass(frozen=True)
class Lateness:
    cpu: float
    wall: float


@dataclass(frozen=True)
class Stop:
    case: str
    cause: str
    late: Lateness


def cpu_seconds(process: int) -> float:
    threads = Path(f"/proc/{process}/task").glob("*/schedstat")
    try:
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9
    except OSError:
        # A thread has just ended.
        return cpu_seconds(process)


def ends_within(process: int, seconds: float) -> bool:
    handle = os.pidfd_open(process)
    ended, _, _ = select.select([handle], [], [], seconds)
    os.close(handle)
    return bool(ended)


def lateness(words: list[str], cause: str, seconds: float) -> Lateness | None:
    """What a run takes after it should stop, until it has exited. None if it is done before."""
    limit = seconds if cause == TIME_LIMIT else 0
    command = [str(QUANDARY), *words, f"--time-limit={limit}"]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    is_done = ends_within(child.pid, seconds)
    cpu_before = cpu_seconds(child.pid)
    due = time.perf_counter()
    if cause == CTRL_C:
        os.kill(child.pid, signal.SIGINT)
    is_deaf = not ends_within(child.pid, GIVE_UP_SECONDS)
    if is_deaf:
        os.kill(child.pid, signal.SIGKILL)
    _, status, usage = os.wait4(child.pid, 0)
    wall = time.perf_counter() - due
    child.returncode = os.waitstatus_to_exitcode(status)
    # On a busy machine, Ctrl-C may come before the program has begun to listen for it.
    is_clean = child.returncode in (*EXITS, -signal.SIGINT)
    assert is_clean or is_deaf, f"{words} ended with {child.returncode}"
    return None if is_done else Lateness(usage.ru_utime + usage.ru_stime - cpu_before, wall)


class Cases:
    """The commands for one kind. Each of its puzzles is written when it is first needed."""

    def __init__(self, kind: Json, folder: Path) -> None:
        self.kind = kind
        self.folder = folder
        self.flags: dict[int, list[str]] = {}

    def words(self, verb: str, side: int) -> list[str]:
        name = self.kind["name"]
        if verb == "generate":
            return [verb, name, "--seed=1", "--difficulty=hard", *self.size_flags(side)]
        path = self.folder / str(side)
        if side not in self.flags:
            puzzle = outsized.puzzle(self.kind, side)
            path.write_text(puzzle.text)
            self.flags[side] = puzzle.flags
        return [verb, name, str(path), *self.flags[side], *VERB_FLAGS.get(verb, [])]

    def size_flags(self, side: int) -> list[str]:
        return [] if side == SIDES[0] else [f"--size={side // 10}"]

    def stop(self, verb: str, sides: tuple[int, ...], cause: str, seconds: float) -> Stop | None:
        """With the first of the boards that outlasts `seconds`."""
        for side in sides:
            if late := lateness(self.words(verb, side), cause, seconds):
                case = f"{verb} {self.kind['name']} of side {side}, at {seconds} s"
                return Stop(case, cause, late)
        return None


def stops(cases: Cases, dice: random.Random, longest: float) -> Iterator[Stop | None]:
    """Each verb by each cause, and then one verb on a huge board, which is given longer."""

    def moment(latest: float) -> float:
        return round(dice.uniform(latest / 4, latest), 3)

    for verb in cases.kind["verbs"]:
        for cause in (TIME_LIMIT, CTRL_C):
            yield cases.stop(verb, SIDES[dice.randrange(2) :], cause, moment(longest))
    verb = dice.choice([it for it in cases.kind["verbs"] if it != "generate"])
    yield cases.stop(verb, (HUGE_SIDE,), dice.choice([TIME_LIMIT, CTRL_C]), moment(4 * longest))


def describe(stop: Stop) -> str:
    late = f"{stop.late.cpu:.2f} s of CPU and {stop.late.wall:.2f} s in all"
    return f"{late} after {stop.cause}: {stop.case}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run limits", description=__doc__)
    parser.add_argument("kinds", nargs="*", help="all, if none is named")
    parser.add_argument("--longest", type=float, default=0.06, help="the latest stop, in seconds")
    parser.add_argument("--seed", default="1", help="picks the moments and the boards")
    asked = parser.parse_args(sys.argv[2:])

    listed = subprocess.check_output([QUANDARY, "kinds", "--json"]).splitlines()
    kinds = [it for it in map(json.loads, listed) if not asked.kinds or it["name"] in asked.kinds]
    measured: list[Stop] = []
    done_before = 0
    for kind in kinds:
        dice = random.Random(asked.seed + kind["name"])
        with tempfile.TemporaryDirectory() as folder:
            for stop in stops(Cases(kind, Path(folder)), dice, asked.longest):
                if stop is None:
                    done_before += 1
                    continue
                measured.append(stop)
                if stop.late.cpu > PROMISED_SECONDS:
                    print(describe(stop), flush=True)

    late = sum(stop.late.cpu > PROMISED_SECONDS for stop in measured)
    print(f"{len(measured):,} stops, of which {late} were late; {done_before} runs needed none")
    print("Most CPU:", describe(max(measured, key=lambda stop: stop.late.cpu)))
    print("Longest:", describe(max(measured, key=lambda stop: stop.late.wall)))
    sys.exit(1 if late else 0)


if __name__ == "__main__":
    main()
