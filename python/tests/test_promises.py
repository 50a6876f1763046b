"""The package and its server do what each release did. tests/promises/record.py has the method."""

import json
import sys
from pathlib import Path

import pytest

PROMISES = Path(__file__).parents[2] / "tests" / "promises"
sys.path.append(str(PROMISES))

import observe  # noqa: E402
from patterns import matches  # noqa: E402


@pytest.fixture(params=sorted((PROMISES / "samples").iterdir()), ids=lambda path: path.name)
def release(request):
    return request.param


def samples(release, name):
    lines = (release / name).read_text(encoding="utf-8").splitlines()
    assert lines
    return [json.loads(line) for line in lines]


def test_names_and_signatures_are_kept(release):
    for sample in samples(release, "python-names.jsonl"):
        assert matches(sample["face"], observe.face(sample["name"])), sample


def test_calls_give_what_they_gave(release, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for file in samples(release, "files.jsonl"):
        Path(file["name"]).parent.mkdir(parents=True, exist_ok=True)
        Path(file["name"]).write_text(file["text"], encoding="utf-8")
    for sample in samples(release, "python-calls.jsonl"):
        result = observe.call(sample["expression"])
        assert matches(sample["result"], result), f"{sample}\n{result}"


def test_routes_answer_as_they_did(release):
    with observe.server() as address:
        for sample in samples(release, "routes.jsonl"):
            response = observe.fetch(address, sample["method"], sample["path"], sample["body"])
            assert matches(sample["response"], response), sample


def test_a_value_may_gain_but_may_not_lose_or_change():
    steps = {"<every>": {"text": "<string>"}, "<some>": [{"on": True}]}
    pattern = {"cost": 1, "moves": "<integer>", "open": ["a"], "steps": steps}
    kept = {"cost": 1, "moves": 3, "open": ["a"], "steps": [{"text": "a", "on": True}], "new": 1}
    assert matches(pattern, kept)
    for name, changed in [
        ("cost", 2),
        ("cost", True),
        ("moves", 3.0),
        ("open", ["b"]),
        ("open", ["a", "b"]),
        ("steps", {}),
        ("steps", [{"text": "a"}]),
        ("steps", [{"on": True}]),
    ]:
        assert not matches(pattern, {**kept, name: changed}), (name, changed)
