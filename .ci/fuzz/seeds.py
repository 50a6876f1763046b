"""Writes each reader's first inputs, from the examples: seeds.py PROGRAM FOLDER."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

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
OTHERS = [
    ("logic-grids", f"logic-grid\0{ENGLISH}\0Ann is not the first to bake"),
    ("logic-grids", f"logic-grid\0{ZEBRA}\0Ann is not cat"),
    ("links", "yin-yang\0https://puzz.link/p?yinyang/6/6/002210340i20\0"),
    ("links", "yin-yang\0pzprv3\nyinyang\n2\n2\n1 .\n. 2\n\0(0,1) is black"),
    ("expressions", "numbers\01 2 8 = 24\0[*,[+,1,2],8]"),
    ("expressions", "numbers\02 -3 = ?\0$\\frac{2}{-3} \\times 1$ = 5"),
    ("moves", "sokoban\0; a\n5#|#@$.#|5#\01. 2r"),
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


def seeds(program: str) -> Iterator[tuple[str, str]]:
    yield from OTHERS
    for line in subprocess.check_output([program, "kinds", "--json"]).splitlines():
        kind = json.loads(line)
        name = kind["name"]
        puzzle = kind["example"]["puzzle"]
        request = {"verb": "solve", "kind": name, **kind["example"]}
        reply = subprocess.check_output([program, "batch"], input=json.dumps(request), text=True)
        answer = json.loads(reply)["answer"]
        for text in answer, f"Answer:\n<answer>\n```\n{answer}\n```\n</answer>":
            yield READERS.get(name, "grids"), f"{name}\0{puzzle}\0{text}"
        for verb, options in kind["options"].items():
            usual = {option["name"]: option.get("default") for option in options}
            filled = {"verb": verb, "answer": answer, "options": usual | request["options"]}
            yield "requests", json.dumps(request | filled)
        if kind["source"]:
            yield "rules", f"{kind['source']}\0{puzzle}\0{answer}"
    for path in Path("examples/rules").glob("*.rules"):
        board = path.with_suffix(".txt")
        yield "rules", f"{path.read_text()}\0{board.read_text() if board.exists() else ''}"


for number, (reader, text) in enumerate(seeds(sys.argv[1])):
    Path(sys.argv[2], reader).mkdir(parents=True, exist_ok=True)
    Path(sys.argv[2], reader, f"seed-{number}").write_text(text)
