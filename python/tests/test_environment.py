"""`play`, as an agent's environment for puzzles of values."""

import pytest

import quandary

GRID = "name: ann, bo, cy\npet: cat, dog, eel\n1. ann is dog\n2. bo is not cat"
SUDOKU = "12..\n..1.\n2..3\n.3.."


def after(kind, puzzle, actions):
    """Takes each action, which must be among those on offer."""
    turn = quandary.play(kind, puzzle, format="text")
    for action in actions:
        assert turn.status == "playing" and action in turn.actions
        turn = quandary.play(kind, puzzle, turn.work, action, format="text")
    return turn


def test_offered_actions_win_a_logic_grid():
    turn = after("logic-grid", GRID, ["cat is not bo", "dog is ann", "cat is cy", "eel is bo"])
    assert (turn.status, turn.actions) == ("won", [])
    assert quandary.score({"kind": "logic-grid", "puzzle": GRID}, turn.answer)


@pytest.mark.parametrize("kind", ["sudoku", "nurikabe", "masyu"])
def test_offered_actions_win_a_pencil_puzzle(kind):
    puzzle = quandary.generate(kind, size=4 if kind == "sudoku" else 5, seed=1).puzzle
    steps = quandary.explain(kind, puzzle).steps
    statements = (line for step in steps for line in (step.action or "").splitlines())
    turn = quandary.play(kind, puzzle, format="text")
    while turn.status == "playing":
        action = next(statements)
        assert action in turn.actions
        turn = quandary.play(kind, puzzle, turn.work, action, format="text")
    assert quandary.score({"kind": kind, "puzzle": puzzle}, turn.answer)


def test_the_work_is_the_whole_state_and_the_picture_shows_it():
    start = after("sudoku", SUDOKU, [])
    turn = after("sudoku", SUDOKU, ["r1c3 is 3"])
    assert turn.picture.data.startswith("1 2 3 .")
    assert quandary.play("sudoku", SUDOKU, turn.work, format="text") == turn
    assert after("sudoku", SUDOKU, ["r1c3 is 3", "erase r1c3 is 3"]) == start


@pytest.mark.parametrize(
    ("kind", "puzzle", "action", "why"),
    [
        ("sudoku", SUDOKU, "r1c1 is 2", "does not allow"),
        ("sudoku", SUDOKU, "r9c9 is 1", "no statement about this puzzle"),
        ("logic-grid", GRID, "fox is ann", "fox"),
    ],
)
def test_an_illegal_action_is_an_error_that_says_why(kind, puzzle, action, why):
    with pytest.raises(quandary.InputError, match=why):
        quandary.play(kind, puzzle, action=action)


def test_a_full_but_wrong_grid_has_reasons_and_can_be_mended():
    ticks = ["dog is ann", "cat is bo", "eel is cy"]
    turn = after("logic-grid", GRID, ticks)
    assert turn.status == "playing" and turn.answer is None
    assert "clue 2 is broken" in turn.reasons[0].text
    assert quandary.play("logic-grid", GRID, turn.work, "cat is cy\neel is bo").status == "won"


def test_a_full_but_wrong_pencil_board_has_reasons():
    turn = quandary.play("sudoku", SUDOKU, "1234\n3412\n2143\n432.", "r4c4 is 2")
    assert turn.status == "playing" and turn.reasons
    assert quandary.play("sudoku", SUDOKU, turn.work, "r4c4 is 1").status == "won"
