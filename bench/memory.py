"""Whether the memory limit holds: every verb on rule files that outgrow it, under a system cap.

Files of `hungry/` may be named, without their ending. It fails if a run ends in anything but a
reply, or has more than one and a half times the limit.
"""

import json
import os
import resource
import subprocess
import sys
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import measure
from measure import QUANDARY, Json

HUNGRY = sorted(Path(__file__).with_name("hungry").glob("*.rules"))
LIMIT, MOST = 200, 300
SYSTEM_CAP = 10**9
SECONDS = int(os.environ.get("SECONDS_EACH", "30"))
AT_ONCE = 8

VERBS = {
    "solve": [],
    "solve --all": [],
    "count": [],
    "check": ["--answer-text", "no solution"],
    "explain": [],
    "audit": [],
    "generate": [],
    "play": [],
    "draw --solved --format png": [],
    "export --to dimacs": [],
}


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (SYSTEM_CAP, SYSTEM_CAP))


def outcome(reply: Json) -> str:
    reason = reply.get("reason")
    return str(reason if isinstance(reason, str) else reply.get("status", "described"))


def run(verb: str, file: Path) -> tuple[str, float]:
    """How a run ends, and its peak megabytes."""
    name, *flags = verb.split()
    limits = [f"--memory-limit={LIMIT}", f"--time-limit={SECONDS}", "--json"]
    command = [str(QUANDARY), name, str(file), *flags, *VERBS[verb], *limits]
    child = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        preexec_fn=cap,
    )
    assert child.stdout
    # A child's peak starts from its parent's size, so no long reply is kept here.
    start = child.stdout.read(1 << 20)
    while child.stdout.read(1 << 20):
        pass
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1, 2, 3):
        return "DIED", usage.ru_maxrss / 1024
    is_whole = start.endswith(b"\n")
    return outcome(json.loads(start)) if is_whole else "other", usage.ru_maxrss / 1024


def post(address: str, body: str) -> str:
    try:
        with urllib.request.urlopen(address, body.encode()) as response:
            return outcome(json.load(response))
    except urllib.error.HTTPError as refusal:
        return "busy" if refusal.code == 503 else f"status {refusal.code}"


def serve(files: list[Path]) -> float:
    """The server's peak megabytes. Each file is sent many times at once, to both routes."""
    limits = [f"--memory-limit={LIMIT}", f"--time-limit={SECONDS}"]
    command = [str(QUANDARY), "serve", "--port=0", *limits]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, preexec_fn=cap) as server:
        try:
            assert server.stdout
            api = f"http://{server.stdout.readline().split('/')[2]}/api"
            for file in files:
                rules = file.read_text()
                request = json.dumps({"verb": "count", "kind": "rules", "rules": rules})
                for route, body in [(api, request), (f"{api}/kinds", rules)]:
                    with ThreadPoolExecutor(AT_ONCE) as pool:
                        list(pool.map(post, [route] * AT_ONCE, [body] * AT_ONCE))
            quick = json.dumps({"verb": "count", "kind": "yin-yang", "puzzle": "."})
            assert post(api, quick) == "counted"
            return measure.peak_megabytes(server.pid)
        finally:
            server.terminate()


def main() -> None:
    files = [file for file in HUNGRY if file.stem in sys.argv[2:] or not sys.argv[2:]]
    worst = 0.0
    has_died = False
    for file in files:
        runs = {verb: run(verb, file) for verb in VERBS}
        verb = max(runs, key=lambda verb: runs[verb][1])
        endings = sorted({ending for ending, _ in runs.values()})
        peak = runs[verb][1]
        print(f"{file.stem:14} {peak:4.0f} MiB in {verb:26} {', '.join(endings)}", flush=True)
        worst = max(worst, peak)
        has_died |= "DIED" in endings
    print(f"at worst {worst:.0f} MiB with a limit of {LIMIT}", flush=True)
    print(f"serve, with {AT_ONCE} at once: {serve(files):.0f} MiB")
    sys.exit(has_died or worst > MOST)


if __name__ == "__main__":
    main()
