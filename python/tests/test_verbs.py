import doctest
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import quandary

ENDLESS = ("." * 30 + "\n") * 30
LATIN = """find d[Cell]: 1..width
grid d
rule "{line} differs" for kind in [rows, columns], line in kind: distinct(d[c] for c in line)
"""


def test_the_package_under_test_is_an_installed_one():
    assert "site-packages" in quandary.__file__


def test_the_docstrings_are_true():
    modules = [quandary, quandary._verbs, quandary._scoring]
    results = [doctest.testmod(module) for module in modules]
    assert all(it.attempted and not it.failed for it in results)


@pytest.mark.parametrize("kind", quandary.kinds().values(), ids=quandary.kinds())
def test_every_verb_on_every_kind_gives_a_result_that_pickles(kind):
    options = {"snakes": 2} if "snakes" in kind.options["solve"] else {}
    solution = quandary.solve(kind, kind.example, **options)
    assert quandary.check(kind.name, kind.example, solution.answer, **options)
    assert quandary.play(kind, kind.example, solution.answer, **options).status == "won"
    for verb in kind.options.keys() - {"check"}:
        puzzle = [] if verb == "generate" else [kind.example]
        seed = {"seed": 1} if verb == "generate" else {}
        result = getattr(quandary, verb)(kind, *puzzle, **options, **seed)
        assert pickle.loads(pickle.dumps(result)) == result
    assert pickle.loads(pickle.dumps(kind)) == kind


def test_rules_and_puzzles_come_as_text_or_paths(tmp_path):
    (tmp_path / "latin.rules").write_text(LATIN)
    (tmp_path / "board.txt").write_bytes(b"\xef\xbb\xbf1.\r\n..\r\n")
    for kind in quandary.rules(LATIN), tmp_path / "latin.rules", str(tmp_path / "latin.rules"):
        assert quandary.solve(kind, tmp_path / "board.txt").answer == "12\n21"


def test_results_are_native():
    assert quandary.solve("hanoi", str([list(range(1, 20_001)), [], []])).cost == 2**20_000 - 1
    assert not quandary.solve("numbers", "1 1 1 1")
    assert quandary.explain("yin-yang", "11\n1.").steps[0].facts[0].places == ["(1,1)"]
    assert quandary.draw("numbers", "1 2", format="png").data.startswith(b"\x89PNG")
    assert quandary.draw("numbers", "1 2")._repr_mimebundle_()["image/svg+xml"].startswith("<svg")


def test_errors_have_places_and_pickle():
    with pytest.raises(ValueError, match="puzzle, line 2, column 2") as caught:
        quandary.solve("yin-yang", "1.\n.x")
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.line, copy.column, str(copy)) == (2, 2, str(caught.value))
    with pytest.raises(quandary.InputError, match="did you mean `time_limit`"):
        quandary.solve("hanoi", "[[1],[],[]]", timelimit=1)
    with pytest.raises(quandary.InputError) as caught:
        quandary.rules('find x: 1..2\nrule "a": y\nrule "b": z')
    assert [it.line for it in (caught.value, *caught.value.more)] == [2, 3]
    with pytest.raises(quandary.LimitError) as caught:
        quandary.count("yin-yang", ENDLESS, time_limit=0.05)
    assert pickle.loads(pickle.dumps(caught.value)).reason == "time_limit"


@pytest.mark.parametrize(
    "work",
    [
        lambda: quandary.count("yin-yang", ENDLESS, time_limit=0),
        lambda: quandary.dataset("yin-yang", 10**9, size=20, threads=2),
    ],
)
def test_another_thread_runs_during_work_and_can_interrupt_it(work):
    # A shell starts a background job with SIGINT ignored, and then Python sets no handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert quandary.count("yin-yang", "..\n..") == 12


def test_the_command_comes_with_the_package():
    command = [Path(sys.executable).with_name("quandary"), "solve", "numbers", "--text"]
    assert subprocess.check_output([*command, "4 6"], text=True) in ("4*6\n", "6*4\n")
    assert subprocess.run([*command, "1 1"]).returncode == 1


def test_a_trusted_lemma_is_named():
    kind = quandary.rules('find x: 1..3\nrule "x is big": x >= 2\nlemma "x is two": x = 2')
    assert quandary.count(kind) == 2
    assert quandary.solve(kind, trust_lemmas=True).assumes == ["x is two"]
    with pytest.warns(UserWarning, match="x is two"):
        assert quandary.count(kind, trust_lemmas=True) == 1


def test_a_solution_shows_how_english_clues_were_read():
    solved = quandary.solve("logic-grid", "pet: cat, dog\nname: Ann, Bo\n1. Ann keeps no cats.")
    assert solved.readings == [quandary.Reading("1", "Ann keeps no cats.", "Ann is not cat")]


def test_suggested_clues_are_reasons():
    audit = quandary.audit("logic-grid", "pet: cat, dog\nname: Ann, Bo")
    assert isinstance(audit.suggested[0], quandary.Reason)
