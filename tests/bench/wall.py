#!/usr/bin/env python3
"""What the wall adds to the CPU time of a default diff: the game's, retick's and the supervisor's.
usage: tests/bench/wall.py RETICK [ROUNDS [ENGINE...]]"""
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GAMES = ROOT / "scenarios/games"


def cpu_seconds(command: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, capture_output=True, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 1:
        sys.exit(f"{command} found no fault:\n{done.stdout}{done.stderr}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(label: str, command: list[str], rounds: int) -> None:
    """The two take turns to go first, and each round is a ratio of its own, as the load drifts."""
    walled: list[float] = []
    bare: list[float] = []
    for turn in range(rounds):
        for times in (walled, bare) if turn % 2 else (bare, walled):
            times.append(cpu_seconds(command + ["--no-wall"] * (times is bare)))
    costs = [100 * (a / b - 1) for a, b in zip(walled, bare)]
    print(f"the wall, {label:7} {statistics.median(costs):+5.1f}% of a diff of "
          f"{statistics.median(bare):.2f} s (rounds: {min(costs):+.1f}% to {max(costs):+.1f}%)",
          flush=True)


def main() -> None:
    retick, rounds = sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 9
    with tempfile.TemporaryDirectory() as scratch:
        sdl = subprocess.check_output(["pkg-config", "--cflags", "--libs", "sdl2"], text=True)
        ball = Path(scratch, "ball")
        subprocess.run(["gcc", "-g", GAMES / "native/wrong.c", "-o", ball, *sdl.split()],
                       check=True)
        games = {"pygame": ROOT / "tests/bench/arena.py", "love": GAMES / "love/wrong", "c": ball,
                 "browser": GAMES / "browser/wrong.html"}
        for engine in sys.argv[3:] or games:
            measure(engine, [retick, "diff", str(games[engine])], rounds)


main()
