"""Fuzzes the JSON readers that are not in C, where libFuzzer cannot follow. It has no feedback."""
import json
import pathlib
import random
import sys
import tempfile
import time

SOURCE = pathlib.Path(__file__).resolve().parents[2]
VALUES = [None, True, 0, -1, 2, 1.5, 1e300, float("nan"), "", "a", "../../a", "/", "%00", "\0",
          "a\tb\nc", "é\ud800", "*/", '";${x}[\\', "__proto__", [], [[]], [None], {}, {"a": 1}]
PIECES = [b",", b";", b'"', b"\\", b"[", b"]", b"{", b"}", b"g", b"/", b"\xff", b"\xef\xbb\xbf",
          b"\r\n", b"[" * 2000]


def change_value(dice, value):
    if not isinstance(value, (list, dict)) or not value or dice.random() < 0.1:
        return dice.choice(VALUES)
    value = value.copy()
    key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if dice.random() < 0.2:
        del value[key]
    else:
        value[key] = change_value(dice, value[key])
    return value


def mutate(dice, seed):
    value = json.loads(seed)
    for _ in range(dice.randrange(4)):
        value = change_value(dice, value)
    data = json.dumps(value).encode()
    for _ in range(dice.choice([0, 0, 1, 3])):
        at, start = dice.randrange(len(data) + 1), dice.randrange(len(data) + 1)
        piece = dice.choice([dice.choice(PIECES), dice.randbytes(1), data[start:start + 9], b""])
        data = data[:at] + piece + data[at + dice.randrange(3):]
    return data


def fuzz(is_read, seeds, quick_runs):
    """`is_read(bytes, folder)` asserts what must hold. The argument is seconds, or `quick`."""
    is_quick = sys.argv[1] == "quick"
    dice = random.Random(1 if is_quick else None)
    seeds = [path.read_bytes() for path in sorted(seeds)]
    end = time.monotonic() + (0 if is_quick else float(sys.argv[1]))
    runs = read = 0
    with tempfile.TemporaryDirectory() as folder:
        while runs < quick_runs or time.monotonic() < end:
            data = mutate(dice, dice.choice(seeds))
            try:
                read += is_read(data, pathlib.Path(folder))
            except Exception:
                print(f"the input was {data!r}", file=sys.stderr)
                raise
            runs += 1
    assert 0 < read < runs, "it must see inputs read, and inputs refused"
    print(f"{sys.argv[0]}: {runs} runs, of which {read} were read")
