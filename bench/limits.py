"""How promptly Quandary stops: every verb on a huge or endless puzzle of every kind."""

import json
import random
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import measure
from measure import QUANDARY, Json

SECONDS, MEBIBYTES = 0.5, 100
dice = random.Random(1)


def grid(side: int, symbols: str, first: str = "", gap: str = "") -> str:
    cells = list(first) + dice.choices(symbols, k=side * side - len(first))
    return "\n".join(gap.join(cells[at : at + side]) for at in range(0, len(cells), side))


def numbers(side: int, cells: list[int]) -> str:
    return "\n".join(" ".join(map(str, cells[at : at + side])) for at in range(0, side**2, side))


def logic_grid(size: int) -> str:
    names = [[f"c{c}i{i}" for i in range(size)] for c in range(size)]
    lines = [f"c{c}: {', '.join(items)}" for c, items in enumerate(names)]
    pairs = (dice.sample(names, 2) for _ in range(size * 4))
    clues = [
        f"{n}. {dice.choice(a)} is next to {dice.choice(b)}" for n, (a, b) in enumerate(pairs, 1)
    ]
    return "\n".join(lines + clues)


def sokoban(side: int) -> str:
    rows = [" " * side, *[" $ ." * (side // 4), " " * side] * (side // 2)]
    return "\n".join(f"#{row}#" for row in ["@" + " " * (side - 1), *rows])


def river(count: int) -> str:
    rules = "".join(f"never t{n} with t{n + 1} unless t0\n" for n in range(1, count - 1, 2))
    return f"left: {', '.join(f't{n}' for n in range(count))}\nseats: 4\n{rules}"


def puzzles() -> list[tuple[str, str, Json]]:
    """Two of most kinds: one that is hard, and one as large as is allowed."""
    sizes = (60, 1000)
    return [
        *[("yin-yang", grid(side, "."), {}) for side in sizes],
        *[("logic-grid", logic_grid(size), {}) for size in (20, 100)],
        *[("paganitzu", grid(side, " " * 30 + "OOOK%", "AE")[:-1] + "%", {}) for side in sizes],
        *[("paganitzu-placement", grid(side, "   %")[:-1] + "%", {"snakes": 40}) for side in sizes],
        ("numbers", " ".join(map(str, range(3, 40, 3))) + " = 10000000001", {}),
        ("numbers", " ".join(str(10**999 + n) for n in range(256)) + " = 7", {}),
        *[("lights-out", grid(side, "1"), {}) for side in (39, 1000)],
        ("hanoi", str([list(range(1, 100_001)), [], []]), {}),
        ("river", river(63), {}),
        *[("sokoban", sokoban(side), {}) for side in (24, 900)],
        *[("sudoku", numbers(side, [0] * side**2), {}) for side in (49, 144)],
        *[("hitori", numbers(n, dice.choices(range(1, n), k=n * n)), {}) for n in (40, 300)],
        *[("binairo", grid(side, "."), {}) for side in (40, 300)],
        ("star-battle", numbers(60, [1 + n // 60 for n in range(3600)]), {"set": {"stars": 14}}),
        ("queens", "", {"set": {"n": 200}}),
        ("jugs", "", {"set": {"holds": "997,1000", "target": 501}}),
        ("missionaries", "", {"set": {"n": 50, "seats": 10}}),
        *[("sliding", numbers(n, dice.sample(range(n * n), n * n)), {}) for n in (4, 100)],
        ("sliding", numbers(5, [*range(21, 0, -1), 22, 23, 24, 0]), {}),
        ("blocks", f"n: 32\nwanted: {' '.join(str((n + 2) % 33) for n in range(31))} 0", {}),
        ("hanoi-four-pegs", "disks: 20", {}),
        *[("peg-solitaire", grid(side, "o", "_"), {}) for side in (12, 200)],
        ("rush-hour", "\n".join(["AA" + "." * 38] + ["." * 40] * 39), {}),
        ("klotski", "\n".join(["AA" + "." * 18] + ["." * 20] * 19), {}),
    ]


def command(folder: str, verb: str, kind: str, options: Json, *more: str) -> list[str]:
    settings = [f"--set={name}={value}" for name, value in options.get("set", {}).items()]
    flags = [f"--{name}={value}" for name, value in options.items() if name != "set"]
    texts = {"generate": [], "check": [f"{folder}/puzzle", "--answer-text", "no solution"]}
    inputs = texts.get(verb, [f"{folder}/puzzle"])
    return [str(QUANDARY), verb, kind, *inputs, *settings, *flags, *more]


def run(words: list[str], interrupts: bool) -> tuple[float, float]:
    """The seconds that it took beyond the limit or Ctrl-C, and its peak megabytes."""
    start, peak = time.perf_counter(), 0.0
    child = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while child.poll() is None:
        peak = max(peak, measure.peak_megabytes(child.pid))
        if interrupts and time.perf_counter() - start > SECONDS:
            child.send_signal(signal.SIGINT)
            interrupts = False
        time.sleep(0.002)
    assert child.returncode in (0, 1, 2, 3, 130), f"{words} ended with {child.returncode}"
    return time.perf_counter() - start - SECONDS, peak


def main() -> None:
    lines = subprocess.check_output([QUANDARY, "kinds", "--json"]).splitlines()
    verbs = {kind["name"]: kind["verbs"] for kind in map(json.loads, lines)}
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for kind, puzzle, options in (it for it in puzzles() if it[0] in (sys.argv[2:] or verbs)):
            Path(folder, "puzzle").write_text(puzzle)
            for verb in verbs[kind]:
                words = command(folder, verb, kind, options)
                late = run([*words, f"--time-limit={SECONDS}"], False)[0]
                deaf = run(words, True)[0]
                peak = run([*words, f"--memory-limit={MEBIBYTES}", "--time-limit=2"], False)[1]
                rows.append((late, deaf, peak))
                if max(late, deaf) > 0.2 or peak > 1.5 * MEBIBYTES:
                    figures = f"{late:.2f} s late, {deaf:.2f} s after Ctrl-C, {peak:.0f} MiB"
                    print(f"{verb} {kind} of {len(puzzle):,} bytes: {figures}", flush=True)
    late, deaf, peak = map(max, zip(*rows, strict=True))
    print(f"{len(rows)} cases, at worst: {late:.2f} s past the limit, {deaf:.2f} s past Ctrl-C,")
    print(f"{peak:.0f} MiB with a limit of {MEBIBYTES}")


if __name__ == "__main__":
    main()
