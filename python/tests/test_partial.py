"""Partial credit rewards being near the solution, and nothing that needs no thought."""

import pickle

import pytest

import quandary

GRID = {
    "kind": "logic-grid",
    "puzzle": "name: a, b, c, d\npet: w, x, y, z\n1. a is w\n2. b is x\n3. c is y",
}
RIGHT = "a, w\nb, x\nc, y\nd, z"
NEAR = "a, w\nb, x\nc, z\nd, y"
SUDOKU = {"kind": "sudoku", "puzzle": "12..\n..1.\n2..3\n.3.."}

KINDS = quandary.kinds()
OF_VALUES = [
    name
    for name, kind in KINDS.items()
    if "audit" in kind.options and name != "paganitzu-placement"
]


def value(item, answer):
    return quandary.score(item, f"<answer>\n{answer}\n</answer>", partial=True).value


def test_it_is_half_the_agreement_beyond_chance_and_only_when_asked_for():
    # Two of the four pets are right, and a shuffle gets one.
    assert value(GRID, NEAR) == pytest.approx(0.5 * (2 - 1) / (4 - 1))
    assert value(GRID, "a, w\nb, y\nc, z\nd, x") == 0
    assert value(GRID, RIGHT) == 1
    assert quandary.score(GRID, NEAR).value == 0
    assert quandary.score(GRID, NEAR, partial=True).verdict == "wrong"


def test_each_mistake_costs():
    answers = ["1234\n3412\n2143\n4321", "1234\n3412\n2143\n4322", "1234\n3412\n2143\n1322"]
    right, near, further = (value(SUDOKU, answer) for answer in answers)
    assert right == 1 and 0.5 > near > further > 0


@pytest.mark.parametrize(
    ("item", "answer"),
    [
        (GRID, "a, w\nb, x"),
        (GRID, "a, w\nb, x\nc, y or z\nd, y or z"),
        (GRID, "a, w\nb, x\nc, y\nc, z"),
        (GRID, f"{RIGHT}\n{NEAR}"),
        (GRID, "\n".join(f"{name}, {pet}" for name in "abcd" for pet in "wxyz")),
        (GRID, f"{NEAR}\nno solution"),
        (GRID, f"{NEAR}</answer><answer>?"),
        (SUDOKU, "1234\n3412\n2143\n432."),
        (SUDOKU, "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 1/2 1/2"),
        (SUDOKU, "2234\n3412\n2143\n4321"),
        *[(SUDOKU, SUDOKU["puzzle"].replace(".", digit)) for digit in "1234"],
        ({**GRID, "puzzle": GRID["puzzle"] + "\n4. d is not z"}, RIGHT),
        ({**GRID, "puzzle": GRID["puzzle"].replace("c is y", "c is not w")}, "a,w\nb,y\nc,x\nd,z"),
        ({"kind": "hanoi", "puzzle": "[[1,2],[],[]]"}, "12 13"),
    ],
)
def test_these_earn_nothing(item, answer):
    assert value(item, answer) == 0


@pytest.mark.parametrize("name", OF_VALUES)
def test_no_kind_pays_for_a_copy_of_its_puzzle_or_for_giving_up(name):
    item = {"kind": name, "puzzle": KINDS[name].example}
    assert [value(item, text) for text in (item["puzzle"], "", "no solution")] == [0, 0, 0]


def test_shading_all_but_the_clues_earns_nothing_and_a_slip_earns_much():
    item = {"kind": "nurikabe", "puzzle": KINDS["nurikabe"].example}
    assert value(item, item["puzzle"].replace(".", "#")) == 0
    slip = quandary.solve("nurikabe", item["puzzle"]).answer.replace("#", ".", 1)
    assert 0.4 < value(item, slip) < 0.5


def test_a_loop_earns_for_the_lines_that_it_shares():
    item = {"kind": "simple-loop", "puzzle": ". . .\n. . .\n. . #\n"}
    assert value(item, "┌─┐\n│┌┘\n└┘#") == 1
    assert 0 < value(item, "┌┐.\n││.\n└┘#") < 0.5


def test_a_rule_file_of_ones_own_has_it():
    rules = 'find x[1..4]: 1..4\nrule "x[{i}] is {i}" for i in 1..4: x[i] = i'
    item = {"kind": "rules", "rules": rules, "puzzle": ""}
    assert value(item, "x[1] = 1, x[2] = 2, x[3] = 4, x[4] = 3") == pytest.approx(1 / 6)
    assert value(item, "x[1] = 1, x[2] = 2, x[3] = 4, x[3] = 3, x[4] = 4") == 0


def test_trl_gets_a_function_with_a_name_of_its_own_that_pickles():
    reward = pickle.loads(pickle.dumps(quandary.partial_reward))
    columns = {name: [text] * 2 for name, text in GRID.items()}
    assert reward.__name__ == "partial_reward"
    assert reward([RIGHT, NEAR], **columns) == pytest.approx([1, 1 / 6])
    assert quandary.reward([RIGHT, NEAR], **columns) == [1, 0]
