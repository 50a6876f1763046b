"""The reward files, loaded and called as verl 0.9.1 and OpenRLHF 0.11.2 do it."""

import importlib.util
import sys
from types import SimpleNamespace

import pytest

import quandary


def from_file(name):
    """A trainer runs the file under a name of its own, outside any package."""
    path = importlib.util.find_spec(f"quandary.trainers.{name}").origin
    spec = importlib.util.spec_from_file_location("custom", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture(autouse=True)
def lists_for_tensors(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(tensor=list))


@pytest.fixture(scope="module")
def row():
    return quandary.dataset("sudoku", 1, size=4, symmetry="half-turn", chat=True)[0]


@pytest.fixture(scope="module")
def near(row):
    """The answer, with one open cell wrong."""
    cells = list("".join(row["answer"].split()))
    at = "".join(row["puzzle"].split()).index(".")
    cells[at] = "2" if cells[at] == "1" else "1"
    return "\n".join("".join(cells[start : start + 4]) for start in range(0, 16, 4))


def templated(row):
    return f"<|im_start|>user\n{row['prompt'][0]['content']}<|im_end|>\n<|im_start|>assistant\n"


def test_verl_gets_a_score_and_an_accuracy(row, near):
    def call(text, **reward_kwargs):
        return from_file("verl").compute_score(
            data_source=row["data_source"],
            solution_str=f"<answer>{text}</answer>",
            ground_truth=row["reward_model"]["ground_truth"],
            extra_info=row["extra_info"],
            reward_router_address=None,
            **reward_kwargs,
        )

    assert call(row["answer"]) == {"score": 1, "acc": 1}
    assert call(near) == {"score": 0, "acc": 0}
    partly = call(near, partial=True)
    assert 0 < partly["score"] < 0.5 and partly["acc"] == 0


def test_openrlhf_gets_a_reward_for_each_query(row, near):
    prompt = templated(row)
    responses = [f"<answer>{row['answer']}</answer>", row["answer"], near, ""]
    batch = [f"{prompt}{it}<|im_end|>" for it in responses], [prompt] * 4, [row["label"]] * 4
    assert from_file("openrlhf").reward_func(*batch) == {
        "rewards": [1, 1, 0, 0],
        "scores": [1, 1, 0, 0],
        "extra_logs": {"accuracy": [1, 1, 0, 0]},
    }
    partly = from_file("openrlhf_partial").reward_func(*batch)
    assert 0 < partly["rewards"][2] < 0.5
    assert partly["extra_logs"] == {"accuracy": [1, 1, 0, 0]}


@pytest.mark.parametrize("cut", [0, 5])
def test_openrlhf_scores_the_response_and_never_the_prompt(row, cut):
    prompt = f"An example: <answer>{row['answer']}</answer>\n{templated(row)}"
    queries = [prompt[cut:] + response for response in ("I give up", row["answer"])]
    result = from_file("openrlhf").reward_func(queries, [prompt] * 2, [row["label"]] * 2)
    assert result["rewards"] == [0, 1]


@pytest.mark.parametrize("label", ["", "42", "{}", None])
def test_a_label_from_elsewhere_is_an_error_and_no_reward_of_0(label):
    with pytest.raises(ValueError, match="chat=True"):
        from_file("verl").compute_score("gsm8k", "42", label)
