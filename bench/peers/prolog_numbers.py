"""Five numbers by generate-and-test in SWI-Prolog, timed inside the program."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from measure import Case, Run

PROGRAM = Path(__file__).with_name("numbers.pl")


def group(case: Case) -> str | None:
    is_hand = re.fullmatch(r"(\d+ ){5}= \d+", case.plain.strip())
    is_plain = case.options in ({}, {"variant": "classic"}, {"variant": "course"})
    return "five numbers" if is_hand and is_plain and case.request["verb"] != "check" else None


def run(case: Case) -> Run:
    if not shutil.which("swipl"):
        sys.exit("this needs SWI-Prolog, which is Debian's package swi-prolog-nox")
    *numbers, _, target = case.plain.split()
    verb = case.request["verb"]
    variant = case.options.get("variant", "classic")
    goal = f"timed({verb}, {variant}, [{','.join(numbers)}], {target})"
    command = ["swipl", "-O", "-g", goal, "-t", "halt", str(PROGRAM)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    seconds, verdict = output.strip().split(" ", 1)
    return Run(verdict, float(seconds))
