"""Writes each reader's first inputs and its dictionary: seeds.py PROGRAM FOLDER."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# A reader's name, and one input for it.
Seed = tuple[str, str]

READERS = {
    "logic-grid": "logic-grids",
    "numbers": "expressions",
    **dict.fromkeys(["hanoi", "river", "sokoban", "jugs", "bridge", "missionaries"], "moves"),
    **dict.fromkeys(["blocks", "hanoi-four-pegs", "rush-hour", "klotski"], "moves"),
}
ZEBRA = """There are 2 houses, numbered 1 to 2 from left to right.
 - Each person has a unique name: `Ann`, `Bo`
 - The people keep unique animals: `cat`, `dog`

## Clues:
1. Ann is somewhere to the left of the cat lover.
2. The dog owner is not in the second house.
"""
ENGLISH = """Three friends bake at different times.
time: 9am, 9:30am, noon
name: Ann, Bo, Cy
price: $1,000, $1,500, $2,000
1. Ann, who isn't the last to bake, pays $500 more than Bo's neighbour.
2. If Cy bakes half an hour after Bo, then neither Ann nor Cy pays the most.
3. Of Bo and the one who bakes at noon, one is Cy and the other pays $1,000.
"""
SLC = """<?xml version="1.0" encoding="utf-8"?>
<SokobanLevels>
  <Title>Yards &amp; lofts</Title>
  <!-- Two levels -->
  <LevelCollection Copyright="Ann">
    <Level Id="1" Width="5" Height="3"><L>#####</L><L>#@$.#</L><L>#####</L></Level>
    <Level Id="2"><L> 5#</L><L><![CDATA[##.$@#]]></L><L>&#35;#####</L><L/></Level>
  </LevelCollection>
</SokobanLevels>
"""
PART_LABEL = re.compile(r"^(grid|regions|edges|corners|top|bottom|left|right):", re.MULTILINE)
# Words for every dictionary: wide and invisible characters, and numbers at the ends of their types.
AWKWARD = ["é", "İ", "’", "½", "\u00a0", "\ufeff", "\r\n", "255", "4294967295", str(2**63 - 1)]
OTHERS = [
    ("slc", f"sokoban\0{SLC}\0R\0{1}"),
    ("slc", f"sokoban\0{SLC}\0L\0{2}"),
    ("slc", "sokoban\0<Level><L>#####</L>\n<L>#@$.#</L>\n<L>#####</L></Level>\0R"),
    ("english", f"logic-grid\0{ENGLISH}\0Ann is not the first to bake"),
    ("logic-grids", f"logic-grid\0{ZEBRA}\0Ann is not cat"),
    ("links", "yin-yang\0https://puzz.link/p?yinyang/6/6/002210340i20\0"),
    ("links", "yin-yang\0pzprv3\nyinyang\n2\n2\n1 .\n. 2\n\0(0,1) is black"),
    ("expressions", "numbers\x001 2 8 = 24\0[*,[+,1,2],8]"),
    ("expressions", "numbers\x002 -3 = ?\0$\\frac{2}{-3} \\times 1$ = 5"),
    ("moves", "sokoban\0; a\n5#|#@$.#|5#\x001. 2r"),
    ("moves", "hanoi\0[[1],[],[]]\0Move disk 1 from peg 1 to peg 3"),
    ("goals", "solve(['+','*','-','/'], [2,3,4], N, Tree)."),
    ("goals", "tree(['+'], [1,2,3], [Op,_,R])"),
    ("goals", "eval([/,[-,1,8],2], V)"),
    ("goals", "solve([[mudder,alien,spampede,spam],[]], M)"),
    ("goals", "validmove([[spam],[mudder,alien,spampede]], M, Next)"),
    ("goals", "lightsOut([1,0,1,0,0,0], [2,X,5,4])"),
    ("goals", "valid([[1],[2],[]], M, [A,B,C])"),
    ("goals", "hanoi([[1,2],[],[]], Moves)"),
]


def reply_to(program: str, request: dict[str, Any]) -> Any:
    line = json.dumps(request).encode()
    done = subprocess.run([program, "batch"], input=line, stdout=subprocess.PIPE, check=False)
    return json.loads(done.stdout)


def of_kind(program: str, kind: dict[str, Any]) -> Iterator[Seed]:
    name = kind["name"]
    puzzle = kind["example"]["puzzle"]
    request = {"verb": "solve", "kind": name, **kind["example"]}
    answer = reply_to(program, request)["answer"]
    reader = "parts" if PART_LABEL.search(puzzle) else READERS.get(name, "grids")
    yield reader, f"{name}\0{puzzle}\0{answer}"
    yield reader, f"{name}\0{puzzle}\0Answer:\n<answer>\n```\n{answer}\n```\n</answer>"
    yield reader, f"{name}\0{puzzle}\n\n{puzzle}\0{answer}\0{2}"
    yield "recognise", puzzle
    for verb, options in kind["options"].items():
        usual = {option["name"]: option.get("default") for option in options}
        filled = {"verb": verb, "answer": answer, "options": usual | request["options"]}
        yield "requests", json.dumps(request | filled)
    if kind["source"]:
        yield "rules", f"{kind['source']}\0{puzzle}\0{answer}"
    if kind["link_names"]:
        export = request | {"verb": "export", "options": {"to": "url"}}
        if address := reply_to(program, export).get("text"):
            yield "links", f"{name}\0{address}\0{answer}"
            yield "recognise", address


def english_clues() -> Iterator[Seed]:
    """Each clue that the tests try, alone below its categories."""
    cases = Path("src/kinds/logic_grid/english/cases.txt").read_text()
    for block in cases.split("\n\n"):
        lines = [line for line in block.splitlines() if not line.startswith("#")]
        clues = [line for line in lines if " => " in line or " !! " in line]
        categories = "\n".join(line for line in lines if line not in clues)
        for clue in clues:
            sentence = re.split(" => | !! ", clue)[0]
            yield "english", f"logic-grid\0{categories}\n1. {sentence}\0"


def of_files() -> Iterator[Seed]:
    for path in Path("examples/rules").glob("*.rules"):
        board = path.with_suffix(".txt")
        yield "rules", f"{path.read_text()}\0{board.read_text() if board.exists() else ''}"
    for path in Path("examples/logic-grid").glob("*.txt"):
        yield "english", f"logic-grid\0{path.read_text()}\0"
    for path in Path("examples/book").glob("*.toml"):
        yield "recipes", path.read_text()
    for folder in "examples/themes", "src/kinds/logic_grid/theme/shipped":
        for path in Path(folder).glob("*.toml"):
            yield "themes", path.read_text()


def seeds(program: str) -> Iterator[Seed]:
    yield from OTHERS
    yield from english_clues()
    yield from of_files()
    for line in subprocess.check_output([program, "kinds", "--json"]).splitlines():
        yield from of_kind(program, json.loads(line))


def dictionary(texts: list[str]) -> str:
    """Whole words in libFuzzer's format, since changes of single bytes seldom make one."""
    words = {f" {word} " for text in texts for word in re.findall("[A-Za-z_']{2,20}", text)}
    entries = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in [*words, *AWKWARD])
    return "".join(f'"{entry}"\n' for entry in sorted(entries))


def main(program: str, folder: str) -> None:
    inputs = defaultdict(list)
    for reader, text in seeds(program):
        inputs[reader].append(text)
    for reader, texts in inputs.items():
        Path(folder, reader).mkdir(parents=True, exist_ok=True)
        Path(folder, f"{reader}.dict").write_text(dictionary(texts))
        for number, text in enumerate(texts):
            Path(folder, reader, f"seed-{number}").write_text(text)


main(*sys.argv[1:])
