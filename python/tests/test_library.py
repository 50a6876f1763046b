"""The wheel carries the library of rule files, and needs nothing from the repository."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

import quandary


@pytest.fixture(autouse=True)
def another_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_kind_of_the_library_is_generated_and_drawn():
    made = quandary.generate("masyu", size="5x5", seed=1)
    assert len(made.puzzle.splitlines()) == 5
    assert quandary.count("masyu", made.puzzle) == 1
    assert quandary.check("masyu", made.puzzle, made.answer)

    blank = str(quandary.draw("masyu", made.puzzle, format="text"))
    assert blank.count("●") == made.puzzle.count("b")
    assert blank.count("○") == made.puzzle.count("w")
    assert "─" not in blank
    assert "─" in str(quandary.draw("masyu", made.puzzle, format="text", solved=True))

    quandary.draw("masyu", made.puzzle, format="png").save("masyu.png")
    assert Path("masyu.png").read_bytes().startswith(b"\x89PNG")


def run(words):
    subprocess.check_call([sys.executable, "-m", "quandary", *words.split()])


def test_the_command_generates_and_draws_it_too():
    run("generate masyu --size 5x5 --seed 1 -o masyu.txt")
    assert quandary.solve("masyu", Path("masyu.txt")).unique

    run("draw masyu masyu.txt -o blank.svg")
    run("draw masyu masyu.txt --solved -o solved.svg")
    blank = ElementTree.parse("blank.svg").getroot()
    solved = ElementTree.parse("solved.svg").getroot()
    assert blank.tag == "{http://www.w3.org/2000/svg}svg"
    assert 0 < len(blank) < len(solved)
