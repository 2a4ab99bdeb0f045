#!/usr/bin/env python3
"""Checks that the code here keeps to the order in docs/reference/architecture.md."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import adapter_order

# A folder, with all below it, may include itself and the folders of earlier rows.
ORDER = [
    ["sim"],
    ["replay/include", "replay/os", "replay/text"],
    ["replay/pacing", "replay/input", "replay/clip"],
    ["replay/run"],
    ["replay/scenario", "replay/game"],
    ["replay/compare"],
    ["replay/autoplay", "replay/diagnose"],
    ["replay/golden", "replay/film", "replay/plot"],
    ["replay/alike"],
    ["replay/check"],
    ["replay/hunt", "replay/mend"],
    ["replay/report"],
    ["replay/library", "cli"],
]
ROW = {folder: row for row, folders in enumerate(ORDER) for folder in folders}
PUBLIC = ["sim/include", "replay/include"]
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)')

# These see the headers of the code that plays runs, for its types, and may not call it.
PLAY_NOTHING = ["replay/compare", "replay/report"]
PLAYS = re.compile(r"\brtk_(play\w*|tapes?_record\w*|(batch|jobs|hunt)_run|hunt_replay|look"
                   r"|check_\w+|plot_(diff|verification|worst)|plots_gather"
                   r"|chart_gather|clip_play)\(")


def folder_of(path: Path) -> str | None:
    return next((folder for folder in ROW if path.is_relative_to(folder)), None)


def judge_include(folder: str, quoted: bool, name: str) -> str | None:
    header = next((path for base in [".", *PUBLIC] if (path := Path(base, name)).is_file()), None)
    if header is None or ".." in header.parts:
        return f"name {name} from the top of the project" if quoted else None
    other = folder_of(header)
    if other != folder and (other is None or ROW[other] >= ROW[folder]):
        return f"{folder}/ may not include {name}, which is not in an earlier row of folders"
    return None


def problems_in(path: Path) -> Iterator[str]:
    folder = folder_of(path)
    if folder is None:
        yield f"{path}:1: its folder has no place in the order"
        return
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        include = INCLUDE.match(line)
        if include and (problem := judge_include(folder, include[1] == '"', include[2])):
            yield f"{path}:{number}: {problem}"
        if folder in PLAY_NOTHING and (call := PLAYS.search(line)):
            yield f"{path}:{number}: {folder}/ may not start a run, as {call[0]}) does"


def main() -> int:
    paths = sorted(path for top in ("sim", "replay", "cli") for path in Path(top).rglob("*.[ch]"))
    problems = [problem for path in paths for problem in problems_in(path)]
    problems += adapter_order.problems()
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
