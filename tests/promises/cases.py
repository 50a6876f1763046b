"""What record.py asks of a release, beyond what it derives from the release's own lists."""

from typing import Any

PAIR = 'find x: 1..9\nfind y: 1..9\nrule "they make twelve": x * y = 12'
MAZE = "examples/paganitzu/porch.map"
BOARD = "examples/yin-yang/6x6.txt"
ENDLESS = ("." * 30 + "\n") * 30

# Small puzzles are quick to make without optimisation.
SIZES = {
    "yin-yang": "4",
    "logic-grid": "3x3",
    "sudoku": "4",
    "binairo": "4",
    "queens": "6",
    "sliding": "2x3",
    "lights-out": "3x3",
}

# Each example rule file, with the arguments that give it a puzzle.
RULE_FILES = {
    "examples/rules/knight.rules": ["--set", "n=3"],
    "examples/rules/latin.rules": ["examples/rules/latin.txt"],
    "examples/rules/light-up.rules": ["examples/rules/light-up.txt"],
    "examples/rules/pegs.rules": ["examples/rules/pegs.txt"],
    "examples/rules/slip.rules": [],
}

# Release 276fe7e printed this file's walls as `.`, where they now show as `#`. Its own answer must
# still be judged correct.
REDRAWN = {"examples/rules/light-up.rules"}

# Other programs read what these print and write, so it must stay the same to the letter.
EXACT_COMMANDS = [
    f"solve yin-yang {BOARD} -o board.answer",
    "solve hanoi examples/hanoi",
    "solve hanoi examples/hanoi -o plans",
    "solve numbers --text '1 1 1 1'",
    "solve yin-yang --text ..1.x.",
    "solve yin-yang missing.txt",
    "solve no-such-kind --text 1",
    "solve hanoi --no-such-flag",
    "count queens --set n=6",
    "count missionaries --set n=2 --set seats=2",
    f"count yin-yang --text '{ENDLESS}' --time-limit 0.01",
    f"export yin-yang {BOARD} --to url",
    f"course encode {BOARD} dom.lp",
    "course query 'hanoi([[1,2],[],[]], Moves)' --limit 3",
    "course query 'lightsOut([1,0,1,0,0,0], [2,0,5,4])'",
    "course query 'eval([+,1,2], 4)'",
    "course query 'tree([+], [1,2,3], Tree)'",
    "course query 'valid([[1,2],[],[]], Move, Next)'",
    "course query 'validmove([[mudder,alien,spampede,spam],[]], Move, Next)'",
    "score examples/answers/outputs.jsonl --csv",
    f"check paganitzu {MAZE} examples/answers/porch-long.txt --best --csv",
    "solve paganitzu --text 'A K E'",
]

# Of these, the exit status, the files' names and the JSON are promised. They run after those above.
COMMANDS = [
    "--version",
    "help solve",
    "kinds",
    "kinds sudoku --source",
    "man -o man",
    *(f"completions {shell}" for shell in ("bash", "elvish", "fish", "powershell", "zsh")),
    "solve hanoi examples/hanoi --json",
    f"check yin-yang {BOARD} board.answer",
    f"check yin-yang {BOARD} --answer-text 'no solution'",
    f"check paganitzu {MAZE} examples/answers/porch-best.txt examples/answers/porch-shot.txt --csv",
    f"check paganitzu {MAZE} examples/answers/porch-long.txt --best --json",
    f"check paganitzu {MAZE} examples/answers/porch-long.txt --require-optimal --json",
    "audit yin-yang --text '..\n..'",
    "explain hanoi examples/hanoi/four.txt --work-text 12 --json",
    "play hanoi examples/hanoi/four.txt --work-text 12 --action 13 --json",
    *(f"draw yin-yang {BOARD} --answer board.answer -o board.{it}" for it in ("svg", "png", "pdf")),
    "generate hanoi --seed 1 --count 2 -o made.jsonl",
    "generate hanoi --seed 1 --count 2 -o made",
    "generate hanoi --seed 1 --count 2 -o made.pdf",
    "dataset hanoi:size=3,weight=2 queens:set.n=6 --count 2 --seed 1",
    "dataset hanoi --size 3 --difficulty easy --count 2 --format parquet -o shards",
    "score examples/answers/outputs.jsonl --field output -o scores.jsonl",
    "course place examples/paganitzu-placement/hall.map 2 --seed 1 --playable",
    *(f"course astar {MAZE} {it}" for it in ("shield", "key-tour", "farthest-key", "none")),
    f"course compare {MAZE} -o report.csv",
    "course kb",
]


def _request(verb: str, kind: str, puzzle: str, **fields: Any) -> dict[str, Any]:
    return {"verb": verb, "kind": kind, "puzzle": puzzle, **fields}


# The verdicts, the fields and the errors that the kinds' examples do not reach.
REQUESTS: list[Any] = [
    _request("solve", "yin-yang", "..\n..", id={"any": ["value"]}),
    _request("solve", "yin-yang", "1.\n..", options={"all": True, "limit": 2}),
    _request("solve", "yin-yang", "11\n11"),
    _request("solve", "numbers", "1 1 = 5", options={"variant": "countdown"}),
    _request("solve", "hanoi", str([list(range(1, 61)), [], []])),
    _request("audit", "yin-yang", "11\n11"),
    _request("audit", "yin-yang", "11\n.0"),
    _request("explain", "yin-yang", "11\n1.", work="11\n11"),
    _request("check", "yin-yang", "11\n1.", answer="11\n11"),
    _request("check", "numbers", "3 3 8 8", answer="8*3+8-3"),
    _request("check", "hanoi", "[[1],[],[]]", answer="12 23", options={"best": True}),
    _request("draw", "yin-yang", "11\n1.", answer="11\n11"),
    _request("count", "yin-yang", ENDLESS, options={"time_limit": 0.01}),
    _request("count", "rules", "", rules=PAIR),
    _request("count", "rules", "", rules='find x: 1..2\nrule "a": y\nrule "b": z'),
    _request("solve", "yin-yang", "1.\n.x"),
    _request("solve", "no-such-kind", "1"),
    _request("juggle", "hanoi", "[[1],[],[]]"),
    _request("solve", "hanoi", "[[1],[],[]]", options={"no_such_option": 1}),
    _request("play", "hanoi", "[[1],[],[]]", action="99"),
    {"verb": "solve"},
    "not a request",
]

ROUTES = [
    ("GET", "/", None),
    ("GET", "/no-such-page", None),
    ("GET", "/api/schema", None),
    ("GET", "/api/kinds", None),
    ("GET", "/api/examples", None),
    ("POST", "/api/kinds", PAIR),
    ("POST", "/api/kinds", "find x"),
    ("POST", "/api", '{"id": 1, "verb": "solve", "kind": "hanoi", "puzzle": "[[1],[],[]]"}'),
    ("POST", "/api", '{"verb": "solve", "kind": "yin-yang", "puzzle": "x"}'),
    ("POST", "/api", "{"),
]

# An expression that gives a result object or a dict promises verdicts and types. Any other value
# must stay as it is.
CALLS = [
    f"solve('yin-yang', Path({BOARD!r}))",
    "solve('hanoi', '[[1,2,3],[],[]]', time_limit=30, memory_limit=100)",
    "solve('yin-yang', '1.\\n..', all=True, limit=2)",
    "solve('jugs', set={'holds': [4, 9], 'target': 6})",
    "solve('examples/rules/latin.rules', Path('examples/rules/latin.txt'))",
    "solve('hanoi', str([list(range(1, 61)), [], []])).cost",
    "solve('yin-yang', '1.\\n.x')",
    f"count(rules({PAIR!r}))",
    "count('yin-yang', ('.' * 30 + '\\n') * 30, time_limit=0.01)",
    "check('hanoi', '[[1],[],[]]', '12 23', best=True)",
    "check('yin-yang', '11\\n1.', '11\\n11')",
    "audit('yin-yang', '11\\n1.')",
    "audit('yin-yang', '11\\n.0')",
    "explain('yin-yang', '11\\n1.', work='11\\n11')",
    "explain('numbers', '4 6')",
    "generate('yin-yang', size='4x4', difficulty='easy', seed=1)",
    "draw('hanoi', '[[1],[],[]]', '13')",
    "draw('hanoi', '[[1],[],[]]', format='png').data[:4]",
    "list(draw('hanoi', '[[1],[],[]]')._repr_mimebundle_())",
    "draw('hanoi', '[[1],[],[]]').save('a.svg') or Path('a.svg').read_text()[:4]",
    "play('hanoi', '[[1,2],[],[]]', '12', '13', format='text')",
    "export('yin-yang', '11\\n1.', to='url')",
    "[bool(solve('numbers', hand)) for hand in ('4 6', '1 1')]",
    "[bool(check('numbers', '4 6', answer)) for answer in ('4*6', '4+6')]",
    "[bool(audit('yin-yang', board)) for board in ('11\\n1.', '..\\n..')]",
    "kinds()['hanoi']",
    "rules(Path('examples/rules/latin.rules'))",
    "dataset([Part('hanoi', weight=2, size=3)], 2, seed=1, test=0.5, threads=1)[0]",
    "write_dataset('set', 'hanoi', 3, steps=False, format='jsonl', shard_size=2)",
    "score({'kind': 'hanoi', 'puzzle': '[[1],[],[]]'}, '<answer>12 23</answer>')",
    "float(score({'kind': 'hanoi', 'puzzle': '[[1],[],[]]'}, '13'))",
    "reward(['13', [{'role': 'assistant', 'content': '21'}], ''], "
    "kind=['hanoi', 'hanoi', None], puzzle=['[[1],[],[]]'] * 3)",
]
