import random
import shutil
from pathlib import Path

import datasets
import pytest

import quandary
from quandary import Part

MIX = [
    Part("logic-grid", size="3x3", weight=2),
    "numbers",
    Part("sokoban", size=6, minimize="moves"),
]


@pytest.fixture(scope="module")
def items():
    return quandary.dataset(MIX, 120, seed=3, unsolvable=0.2, test=0.25)


def test_items_have_their_declared_fields_and_their_answers_score(items):
    assert all(item.keys() == quandary.Item.__annotations__.keys() for item in items)
    assert {item["proved"] for item in items} == {"unique", "optimal", "solvable", "unsolvable"}
    assert len({item["id"] for item in items}) == 120
    assert all(quandary.score(item, f"<answer>{item['answer']}</answer>") for item in items)


@pytest.mark.parametrize("format", ["parquet", "jsonl"])
@pytest.mark.parametrize("steps", [True, False])
def test_hugging_face_loads_the_same_rows(items, tmp_path, format, steps):
    settings = {"seed": 3, "unsolvable": 0.2, "test": 0.25, "steps": steps}
    quandary.write_dataset(tmp_path / "set", MIX, 120, format=format, shard_size=50, **settings)
    loaded = datasets.load_dataset(str(tmp_path / "set"), cache_dir=str(tmp_path / "cache"))
    wanted = [item if steps else {**item, "steps": []} for item in items]
    for split in "train", "test":
        assert loaded[split].to_list() == [item for item in wanted if item["split"] == split]


@pytest.mark.parametrize("name", ["set.parquet", "set.jsonl", "parquet", "jsonl"])
def test_chat_form_wraps_the_prompt_and_loads_back(items, tmp_path, name):
    settings = {"seed": 3, "unsolvable": 0.2, "test": 0.25, "chat": True}
    chats = quandary.dataset(MIX, 20, **settings)
    for chat, item in zip(chats, items[:20], strict=True):
        assert chat.keys() == quandary.ChatItem.__annotations__.keys()
        assert chat["prompt"] == [{"role": "user", "content": item["prompt"]}]
        assert all(chat[field] == item[field] for field in item.keys() - {"prompt"})
        assert quandary.score(chat, chat["answer"])
    format = name.removeprefix("set.")
    quandary.write_dataset(tmp_path / name, MIX, 20, format=format, shard_size=8, **settings)
    files = [str(path) for path in tmp_path.rglob(f"*.{format}")]
    loader = "json" if format == "jsonl" else format
    loaded = datasets.load_dataset(loader, data_files=files, cache_dir=str(tmp_path / "cache"))
    assert sorted(loaded["train"], key=lambda row: row["index"]) == chats


def test_stored_data_sets_keep_their_puzzles_and_splits():
    """If these change, so must the generator's version."""
    first_ids = {
        "yin-yang": "1b5514fd5bd4b2d0",
        "logic-grid": "06f207ba0d1dcb67",
        "paganitzu": "25d2daa8b9a1b9aa",
        "numbers": "c80abc3ee5567a8f",
        "lights-out": "32f9d7b3a234eab5",
        "hanoi": "ca42ea67c747d1f9",
        "river": "cc05b15566c7bf6e",
        "sokoban": "1dcec18674ba7b63",
        "binairo": "65f744c11935ada1",
        "sliding": "5c7da21003836ca8",
    }
    made = {kind: quandary.dataset(kind, 1, steps=False)[0] for kind in first_ids}
    assert {kind: item["id"] for kind, item in made.items()} == first_ids
    assert {item["generator"] for item in made.values()} == {2}


@pytest.mark.parametrize("format", ["parquet", "jsonl"])
def test_a_set_of_generator_1_grows_and_loads_as_one(tmp_path, format):
    folder = tmp_path / "set"
    shutil.copytree(Path(__file__).parents[2] / "tests/cli/stored" / format, folder)
    mix = [Part("hanoi", size=4), Part("lights-out", size="4x4")]
    settings = {"unsolvable": 0.4, "test": 0.4, "steps": False}
    report = quandary.write_dataset(folder, mix, 12, format=format, shard_size=3, **settings)
    loaded = datasets.load_dataset(str(folder), cache_dir=str(tmp_path / "cache"))
    rows = sorted([*loaded["train"], *loaded["test"]], key=lambda row: row["index"])
    fresh = quandary.dataset(mix, 12, **settings)
    assert report.resumed == 5
    assert rows == [{**item, "generator": 1} for item in fresh[:5]] + fresh[5:]


def test_running_out_warns():
    with pytest.warns(quandary.RanOutWarning, match="after 4 of 10"):
        assert len(quandary.dataset("hanoi", 10, size=2)) == 4


def test_no_text_raises_or_wins_by_trickery(items):
    dice = random.Random(0)
    tricks = [
        None,
        b"24",
        "",
        "\ud800",
        "\0",
        "(" * 100_000,
        "9" * 100_000,
        "9**9**9",
        "24",
        "exit()",
    ]
    for item in items[:30]:
        noise = "".join(dice.choices(item["puzzle"] + "<>/`", k=200))
        for text in [
            *tricks,
            noise,
            item["prompt"],
            f"<answer>{item['answer']}</answer><answer>?</answer>",
        ]:
            assert quandary.score(item, text).value == 0, (item["puzzle"], text)
    assert quandary.score(items[0], " " * (17 << 20)).verdict == "malformed"


def test_the_reward_is_called_as_the_grpo_trainer_calls_it(items):
    rows = [items[0], items[1], dict.fromkeys(items[0])]
    columns = {name: [row[name] for row in rows] for name in rows[0] if name != "prompt"}
    texts = [items[0]["answer"], "I cannot say", "for another task"]
    chats = [[{"role": "assistant", "content": text}] for text in texts]
    for completions in texts, chats:
        rewards = quandary.reward(
            prompts=[row["prompt"] for row in rows],
            completions=completions,
            completion_ids=[[1], [2], [3]],
            trainer_state=None,
            log_metric=print,
            **columns,
        )
        assert rewards == [1.0, 0.0, None]
