#!/usr/bin/env python3
"""How soon `diff --on-save` answers after an edit to one line, beside the time of a whole check.

usage: on_save.py RETICK [GAME OLD NEW]
It works on a copy of the game's folder, and saves the main file with NEW for OLD, and back again.
"""
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

SAVES = 4
DRIFTER = """class Drifter{n}:
    def __init__(self):
        self.x, self.y, self.speed = 0.0, {n} * 6, 20 + {n}

    def update(self, dt):
        self.x = (self.x + self.speed * dt) % 800
        screen.fill("grey", (self.x, self.y, 4, 4))


drifters.append(Drifter{n}())

"""


def write_arena(folder: Path) -> Path:
    """arena.py, with as many more kinds of thing as make it 700 lines long."""
    text = Path(__file__).with_name("arena.py").read_text()
    kinds = "".join(DRIFTER.format(n=n) for n in range(60))
    text = text.replace("while not", f"drifters = []\n{kinds}while not")
    text = text.replace("        for ball", "        for drifter in drifters:\n"
                        "            drifter.update(dt)\n        for ball")
    game = folder / "arena.py"
    game.write_text(text)
    return game


def wait_for(lines: Iterator[str], words: str) -> float:
    """Returns the seconds until a line has those words."""
    start = time.monotonic()
    if not any(words in line for line in lines):
        sys.exit(f"retick ended before it said '{words}'")
    return time.monotonic() - start


def save(path: Path, text: bytes) -> None:
    draft = path.with_name(".draft")
    draft.write_bytes(text)
    os.replace(draft, path)


def measure(retick: str, game: Path, texts: list[bytes]) -> None:
    with subprocess.Popen([retick, "diff", game, "--on-save"], text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT) as process:
        try:
            lines = iter(process.stdout or ())
            whole = wait_for(lines, "Waiting for")
            answers = []
            for turn in range(SAVES):
                save(game, texts[turn % 2])
                answers.append(wait_for(lines, "first look"))
            again = answers[-1] + wait_for(lines, "Waiting for")
        finally:
            process.terminate()
    first = statistics.median(answers)
    print(f"--on-save of {game.name}: the first answer after {first:.2f} s, which is "
          f"{first / whole:.3f} x a whole check ({whole:.1f} s); the verdict after {again:.1f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[2:]:
            source, old, new = Path(sys.argv[2]), sys.argv[3], sys.argv[4]
            game = shutil.copytree(source.parent, Path(scratch, "game")) / source.name
        else:
            game, old, new = write_arena(Path(scratch)), "hero += 2", "hero += 3"
        text = game.read_bytes()
        if old.encode() not in text:
            sys.exit(f"{game.name} does not have '{old}'")
        measure(sys.argv[1], game, [text.replace(old.encode(), new.encode(), 1), text])


if __name__ == "__main__":
    main()
