"""Countdown's 900 targets by a plain dynamic programme over subsets, in C++."""

import functools
import re
import subprocess
from pathlib import Path

from measure import ROOT, Case, Run, run_child

SOURCE = Path(__file__).with_name("countdown.cpp")
BUILD = ROOT / "bench" / ".build"
REPEATS = 20
"""A hand is given this often, so that the start of the process counts for little."""


def group(case: Case) -> str | None:
    is_hand = re.fullmatch(r"([1-9]\d{0,2} ){6}= 100\.\.999", case.plain.strip())
    is_countdown = case.request["verb"] == "count" and case.options == {"variant": "countdown"}
    return "Countdown hands" if is_hand and is_countdown else None


@functools.cache
def program() -> str:
    BUILD.mkdir(exist_ok=True)
    subprocess.run(["c++", "-O3", "-o", BUILD / "countdown", SOURCE], check=True)
    return str(BUILD / "countdown")


def run(case: Case) -> Run:
    hand = case.plain.partition("=")[0]
    output, seconds, _ = run_child([program()], str(BUILD), f"{hand}\n" * REPEATS)
    return Run(f"count {output.split()[0]}", seconds / REPEATS)
