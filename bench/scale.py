"""How Quandary scales: with cores, with the length of a batch, and with a puzzle's size."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

import measure
from measure import QUANDARY, ROOT, Case, Json

BOARD = (ROOT / "examples/yin-yang/6x6.txt").read_text()
SOLVE = {"verb": "solve", "kind": "yin-yang", "puzzle": BOARD}
CHECK = SOLVE | {"verb": "check", "answer": "111111\n101001\n100011\n101000\n101110\n111000"}


def batch(request: Json, lines: int, jobs: int) -> tuple[float, float]:
    """The requests a second, and the peak megabytes."""
    with tempfile.TemporaryFile() as requests:
        requests.writelines(json.dumps(request).encode() + b"\n" for _ in range(lines))
        requests.seek(0)
        start, peak = time.perf_counter(), 0.0
        command = [str(QUANDARY), "batch", "--jobs", str(jobs)]
        child = subprocess.Popen(command, stdin=requests, stdout=subprocess.DEVNULL)
        while child.poll() is None:
            peak = max(peak, measure.peak_megabytes(child.pid))
            time.sleep(0.01)
    return lines / (time.perf_counter() - start), peak


def growth(verb: str) -> float:
    """How many times longer a verb takes on a maze of ten times the cells."""

    def seconds(rows: int) -> float:
        maze = "\n".join(["A" + " " * 99, *["%  O  K   " * 10] * (rows - 2), "E"])
        request: Json = {"verb": verb, "kind": "paganitzu", "puzzle": maze}
        if verb == "check":
            request["answer"] = " ".join(f"({row},2)" for row in range(rows))
        return measure.quandary(Case(verb, request, maze)).seconds

    return seconds(900) / seconds(90)


def bytes_per_state() -> float:
    """The memory of a search that is cut short, over the states that it expanded and so stored."""
    maze = Path(ROOT, "examples/course/12-citadel.map").read_text()
    options = {"heuristic": "none", "time_limit": 10}
    request = {"verb": "solve", "kind": "paganitzu", "puzzle": maze, "options": options}
    command = [str(QUANDARY), "batch", "--jobs", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin and child.stdout
        peaks = []
        for line in (SOLVE, request):
            child.stdin.write(json.dumps(line).encode() + b"\n")
            child.stdin.flush()
            reply = json.loads(child.stdout.readline())
            peaks.append(measure.peak_megabytes(child.pid))
    return (peaks[1] - peaks[0]) * 2**20 / float(reply["stats"]["expansions"])


def main() -> None:
    one, two = (max(batch(SOLVE, 20_000, jobs)[0] for _ in range(3)) for jobs in (1, 2))
    print(f"small solves a second: {one:,.0f} on one core, {two:,.0f} on two; {two / one:.2f}")
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    for lines in (100_000, 1_000_000):
        rate, megabytes = batch(CHECK, lines, 1)
        print(f"{lines:,} checks: {rate:,.0f} a second, {megabytes:.0f} MB")
    for verb in ("check", "draw"):
        print(f"read and {verb} ten times the cells: {growth(verb):.1f} times as long")
    print(f"a stored state: at most {bytes_per_state():.0f} bytes")


if __name__ == "__main__":
    main()
