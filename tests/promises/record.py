"""Records what a release does, as samples that every later version must match.

To add a release, put cases for what is new in it in cases.py, and then:

    mkdir /tmp/release && git archive COMMIT | tar -x -C /tmp/release
    python3 -m venv /tmp/venv && /tmp/venv/bin/pip install /tmp/release
    /tmp/venv/bin/python tests/promises/record.py /tmp/release /tmp/venv/bin/quandary \\
        tests/promises/samples/COMMIT

The tests find the new folder themselves. Name the commit in .ci/check-semver too. Never edit a
sample, or record it with a later version.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import cases
import observe
import patterns

import quandary

Json = dict[str, Any]

# A flag as help lists it: its short form, its long form and the name of its value.
FLAG = re.compile(r"^  (?:(-\w), |    )(--[\w-]+)(?: <(\S+)>)?", re.MULTILINE)
VALUES = {"NAME=VALUE": "n=1", "ADDRESS": "127.0.0.1", "1..N": "1..2"}


class Release:
    """A release's program, which runs in the current folder."""

    def __init__(self, program: Path) -> None:
        self.program = program
        self.kinds = self.json_lines(["kinds", "--json"])

    def run(self, words: list[str], text: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.program, *words], input=text, capture_output=True, text=True)

    def json_lines(self, words: list[str], text: str = "") -> list[Json]:
        return [json.loads(line) for line in self.run(words, text).stdout.splitlines()]

    def reply(self, request: Any) -> Json:
        return self.json_lines(["batch"], json.dumps(request))[0]


def flag_lines(release: Release, command: list[str]) -> Iterator[str]:
    """Command lines that have, between them, every flag of a command and of those below it."""
    text = release.run([*command, "--help"]).stdout
    long, short = [], []
    for short_form, long_form, value_name in FLAG.findall(text):
        if long_form in ("--help", "--version"):
            continue
        value = [VALUES.get(value_name, "1")] if value_name else []
        if long_form == "--format":
            value = ["jsonl" if command == ["dataset"] else "svg"]
        long += [long_form, *value]
        if short_form:
            short += [short_form, *value]
    yield " ".join([*command, *long, "--help"])
    if short:
        yield " ".join([*command, *short, "-h"])

    listing = text.partition("Commands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  (\w+)", listing, re.MULTILINE):
        if name != "help":
            yield from flag_lines(release, [*command, name])


def flags(release: Release) -> list[str]:
    lines = list(flag_lines(release, []))
    for kind in release.kinds:
        for verb in kind["verbs"]:
            # The short flags are the same for every kind.
            lines.append(next(flag_lines(release, [verb, kind["name"]])))
    for line in lines:
        assert release.run(line.split()).returncode == 0, line
    return lines


def of_option(option: Json) -> Json:
    pattern = {**option, "help": "<string>"}
    if "choices" in option:
        pattern["choices"] = {"<some>": [{"name": it["name"]} for it in option["choices"]]}
    return pattern


def of_kind(kind: Json, seen: set[str]) -> Json:
    """A kind's description. To keep the sample small, it leaves out the options in `seen`."""
    options = {}
    for verb, specs in kind["options"].items():
        fresh = [spec for spec in specs if json.dumps(spec) not in seen]
        seen.update(map(json.dumps, fresh))
        options[verb] = {"<some>": [of_option(spec) for spec in fresh]}
    return {
        **patterns.shape({name: kind[name] for name in kind if name != "own_options"}),
        **{name: kind[name] for name in ("name", "family", "needs_puzzle")},
        "verbs": {"<some>": kind["verbs"]},
        "own_options": {"<some>": [{"name": it["name"]} for it in kind["own_options"]]},
        "options": options,
    }


def requests_about(release: Release, kind: Json, tried: set[str]) -> Iterator[Json]:
    """Each verb on a kind's example, and each choice that is not yet in `tried`."""
    example = kind["example"]

    def request(verb: str, options: Json | None = None, **fields: str) -> Json:
        options = {**example["options"], **(options or {})}
        if verb == "generate":
            options["seed"] = 1
            if kind["name"] in cases.SIZES:
                options["size"] = cases.SIZES[kind["name"]]
        else:
            fields = {"puzzle": example["puzzle"], **fields}
        return {"verb": verb, "kind": kind["name"], **fields, "options": options}

    answer = release.reply(request("solve"))["answer"]
    for verb in kind["verbs"]:
        if verb == "check":
            for text in answer, "no solution", "?!":
                yield request(verb, answer=text)
            continue
        yield request(verb)
        for option in kind["options"][verb]:
            for choice in option.get("choices", []):
                name = f"{option['name']}={choice['name']}"
                chosen = request(verb, {option["name"]: choice["name"]})
                if name not in tried and release.reply(chosen)["status"] != "error":
                    tried.add(name)
                    yield chosen

    # Actions and work may be worded anew, but the old words must still be read.
    first_move = request("play", action=release.reply(request("play"))["actions"][0])
    yield first_move
    yield request("play", work=release.reply(first_move)["work"])
    yield request("play", work=answer)
    if "generate" in kind["verbs"]:
        made = release.reply(request("generate"))
        yield request("solve", puzzle=made["puzzle"])
        yield request("check", puzzle=made["puzzle"], answer=made["answer"])


def requests(release: Release) -> Iterator[Json]:
    tried: set[str] = set()
    for kind in release.kinds:
        for request in requests_about(release, kind, tried):
            reply = release.reply(request)
            # A later version may do what this one refuses.
            if reply["status"] != "error":
                yield {"request": request, "reply": patterns.of_reply(reply)}
    for request in cases.REQUESTS:
        yield {"request": request, "reply": patterns.of_reply(release.reply(request))}


def of_output(text: str, *, is_exact: bool) -> Any:
    if text.startswith('{"'):
        return [patterns.of_reply(json.loads(line)) for line in text.splitlines()]
    return text if is_exact else "<string>"


def command(release: Release, words: list[str], *, is_exact: bool = False) -> Json:
    before = set(Path().rglob("*"))
    done = release.run(words)
    files = {}
    for path in sorted(set(Path().rglob("*")) - before):
        # What is in a data set's hidden folder is the business of tests/cli/stored.rs.
        if path.is_file() and ".progress" not in path.parts:
            files[str(path)] = of_output(path.read_text(errors="replace"), is_exact=is_exact)
    out = of_output(done.stdout, is_exact=is_exact)
    return {"words": words, "outcome": {"exit": done.returncode, "out": out, "files": files}}


def commands(release: Release) -> Iterator[Json]:
    for line in cases.EXACT_COMMANDS:
        yield command(release, shlex.split(line), is_exact=True)
    for line in cases.COMMANDS:
        yield command(release, shlex.split(line))
    seen: set[str] = set()
    for kind in release.kinds:
        outcome = {"exit": 0, "out": [of_kind(kind, seen)], "files": {}}
        yield {"words": ["kinds", kind["name"], "--json"], "outcome": outcome}


def rule_files(release: Release) -> Iterator[Json]:
    """The shipped and the example rule files, each used as a file of the user's own."""
    puzzles = dict(cases.RULE_FILES)
    for kind in release.kinds:
        if kind["source"]:
            puzzle = ["--text", kind["example"]["puzzle"]] if kind["needs_puzzle"] else []
            puzzles[f"shipped/{kind['name']}.rules"] = puzzle
    for path, puzzle in puzzles.items():
        arguments = [path, *puzzle, "--json"]
        solving = command(release, ["solve", *arguments])
        if path in cases.REDRAWN:
            solving["outcome"]["out"][0]["answer"] = "<string>"
        yield solving
        yield command(release, ["count", *arguments])
        for solved in release.json_lines(["solve", *arguments]):
            if "answer" in solved:
                for answer in solved["answer"], solved["answer"][::-1]:
                    yield command(release, ["check", *arguments, "--answer-text", answer])


def of_content(path: str, content: Any) -> Any:
    if path == "/api/schema":
        return patterns.of_schema(content)
    if isinstance(content, str):
        return "<string>"
    if isinstance(content, dict):
        return patterns.of_reply(content) if "status" in content else of_kind(content, set())
    # A kind's source may be null or text.
    every = patterns.shape(*({name: it[name] for name in it if name != "source"} for it in content))
    return {"<every>": every, "<some>": [{"name": it["name"]} for it in content]}


def routes() -> Iterator[Json]:
    with observe.server() as address:
        for method, path, body in cases.ROUTES:
            response = observe.fetch(address, method, path, body)
            response["content"] = of_content(path, response["content"])
            yield {"method": method, "path": path, "body": body, "response": response}


def names() -> Iterator[Json]:
    for name in quandary.__all__:
        face = observe.face(name)
        for growing in face.keys() & {"keys", "bases"}:
            face[growing] = {"<some>": face[growing]}
        yield {"name": name, "face": face}


def calls() -> Iterator[Json]:
    for expression in cases.CALLS:
        result = observe.call(expression)
        if isinstance(result, dict) and "bytes" not in result:
            pattern = patterns.of_reply(result)
            if "class" in result:
                pattern["class"] = result["class"]
            result = pattern
        yield {"expression": expression, "result": result}


def input_files(source: Path, release: Release) -> dict[str, str]:
    """The release's rule files, and those of its examples that a case names."""
    named = Path(cases.__file__).read_text()
    files = {f"shipped/{it['name']}.rules": it["source"] for it in release.kinds if it["source"]}
    for path in sorted(source.glob("examples/*/*")):
        name = str(path.relative_to(source))
        if name in named or f"{Path(name).parent} " in named:
            files[name] = path.read_text()
    return files


def write(path: Path, samples: Iterable[Json]) -> None:
    lines = [json.dumps(it, ensure_ascii=False, separators=(",", ":")) + "\n" for it in samples]
    path.write_text("".join(lines))


def main() -> None:
    parser = argparse.ArgumentParser(description="Run this with the release's Python package.")
    parser.add_argument("source", type=Path, help="the release's tree")
    parser.add_argument("program", type=Path, help="the release's program")
    parser.add_argument("samples", type=Path, help="the folder to write")
    arguments = parser.parse_args()
    release = Release(arguments.program.resolve())
    files = input_files(arguments.source, release)
    samples = arguments.samples.resolve()
    samples.mkdir(parents=True, exist_ok=True)

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text)
        write(samples / "files.jsonl", ({"name": it, "text": files[it]} for it in files))
        (samples / "flags.txt").write_text("\n".join(flags(release)) + "\n")
        write(samples / "requests.jsonl", requests(release))
        write(samples / "commands.jsonl", commands(release))
        write(samples / "rule-files.jsonl", rule_files(release))
        write(samples / "routes.jsonl", routes())
        write(samples / "python-names.jsonl", names())
        write(samples / "python-calls.jsonl", calls())


if __name__ == "__main__":
    main()
