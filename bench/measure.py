"""What the benchmark runs, and how a run is measured."""

import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
QUANDARY = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "release" / "quandary"

Json = dict[str, Any]


@dataclass(frozen=True)
class Case:
    name: str
    request: Json
    plain: str
    """The puzzle in its plainest form, for the peer."""

    @property
    def options(self) -> Json:
        return dict(self.request.get("options", {}))


@dataclass(frozen=True)
class Run:
    verdict: str | None
    """In words that every solver shares; None if it gave up."""
    seconds: float
    megabytes: float | None = None


def parts_of(puzzle: str) -> dict[str, list[list[str]]]:
    """The rows of words under each label of a pencil puzzle. Those under none are its `grid`."""
    parts: dict[str, list[list[str]]] = {}
    label = "grid"
    for line in puzzle.splitlines():
        if labelled := re.match(r"([a-z]+):(.*)", line):
            label = labelled[1]
            line = labelled[2]
        if line.split():
            parts.setdefault(label, []).append(line.split())
    return parts


def ask(requests: list[Json]) -> list[Json]:
    """Quandary's replies, from one thread."""
    # With pipes, this process would take turns with it on one core.
    with tempfile.TemporaryFile() as lines, tempfile.TemporaryFile() as replies:
        lines.writelines(json.dumps(request).encode() + b"\n" for request in requests)
        lines.seek(0)
        subprocess.run([QUANDARY, "batch", "--jobs", "1"], stdin=lines, stdout=replies, check=True)
        replies.seek(0)
        return [json.loads(line) for line in replies]


def best_of_three(run: Callable[[], Run]) -> Run:
    """A run of over two seconds is not repeated."""
    runs = [run()]
    if runs[0].seconds < 2:
        runs += [run(), run()]
    return min(runs, key=lambda one: one.seconds)


def run_child(command: list[str], folder: str, stdin: str = "") -> tuple[str, float, float]:
    """A program's output, CPU seconds and peak megabytes, those of its own children included."""
    Path(folder, "stdin").write_text(stdin)
    with Path(folder, "stdin").open() as source:
        child = subprocess.Popen(
            command, cwd=folder, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )
    assert child.stdout
    output = child.stdout.read().decode(errors="replace")
    _, child.returncode, usage = os.wait4(child.pid, 0)
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def verdict(reply: Json) -> str | None:
    if "reason" in reply:
        return None
    if reply["status"] == "counted":
        return f"count {reply['count']}"
    if reply["status"] != "solved":
        return str(reply["status"])
    if "cost" in reply:
        return f"cost {reply['cost']}"
    if "unique" not in reply:
        return "solved"
    return "unique" if reply["unique"] else "several"


def peak_megabytes(process: int) -> float:
    """0 once the process has ended."""
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(peak[1]) / 1024 if peak else 0.0


def in_own_process(case: Case) -> Run:
    command = [str(QUANDARY), "batch", "--jobs", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdin and child.stdout
        child.stdin.write(json.dumps(case.request).encode() + b"\n")
        child.stdin.flush()
        reply = json.loads(child.stdout.readline())
        return Run(verdict(reply), reply["stats"]["ms"] / 1000, peak_megabytes(child.pid))


def quandary(case: Case) -> Run:
    """A case alone. Its time includes parsing its rule file, and writing that out for its size."""
    return best_of_three(lambda: in_own_process(case))


def in_a_batch(cases: list[Case]) -> list[float]:
    """The seconds of each case, at its best in three fresh processes that each run them all."""
    batches = [ask([case.request for case in cases]) for _ in range(3)]
    return [
        min(it["stats"]["ms"] for it in replies) / 1000 for replies in zip(*batches, strict=True)
    ]


def whole_process(arguments: list[str]) -> float:
    """The median seconds from starting Quandary to its exit."""

    def once() -> float:
        start = time.perf_counter()
        subprocess.run([QUANDARY, *arguments], cwd=ROOT, capture_output=True, check=True)
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(51))
