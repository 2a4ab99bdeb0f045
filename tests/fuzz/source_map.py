#!/usr/bin/env python3
"""A source map is refused with a cause, or is read. With either, its script is still served."""
import base64
import json
import subprocess
import sys

from mutate import SOURCE, fuzz

sys.path.insert(0, str(SOURCE / "adapters/engines/browser"))
from source_maps import read_map  # noqa: E402

SCRIPT = "let a = 0;\nfunction b(c) { a += c; this.d = a; }\nb.call({}, 1);\n"
rewriter = subprocess.Popen(["node", SOURCE / "tests/fuzz/source_map.js"], text=True,
                            stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def is_read(data, folder):
    (folder / "game.js.map").write_bytes(data)
    address = ["game.js.map", "data:;base64," + base64.b64encode(data).decode()][len(data) % 2]
    text = f"{SCRIPT}//# sourceMappingURL={address}\n"
    try:
        found = read_map(text, str(folder / "game.js"), str(folder))
    except ValueError as error:
        assert str(error)
        return False
    file = {"url": "game.js", "file": "game.js", "text": SCRIPT, "map": found}
    print(json.dumps(file), file=rewriter.stdin, flush=True)
    return json.loads(rewriter.stdout.readline())


fuzz(is_read, SOURCE.glob("tests/fuzz/seeds/source_map/*"), quick_runs=3000)
