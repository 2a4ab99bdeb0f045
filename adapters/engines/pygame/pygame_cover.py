"""What there is to cover: the game's functions, and the keys that it names."""
from __future__ import annotations

import dis
import re
import string
from functools import lru_cache
from types import CodeType
from typing import Iterator

from pygame_keyboard import RENAMED, key_name
from pygame_source import Source, text_of

CODES = [*(f"Key{letter}" for letter in string.ascii_uppercase),
         *(f"{kind}{digit}" for kind in ("Digit", "Numpad") for digit in string.digits),
         *(f"Arrow{way}" for way in ("Up", "Down", "Left", "Right")), *RENAMED,
         "Space", "Escape", "Tab", "Backspace", "Comma", "Period", "Minus", "Slash"]


@lru_cache(maxsize=None)
def lines_of(code: CodeType) -> frozenset[int]:
    """A function's first line runs where it is defined, and not in a call."""
    lines = frozenset(line for _, line in dis.findlinestarts(code) if line)
    return lines if code.co_name[0] == "<" else lines - {code.co_firstlineno} or lines


def functions_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from functions_in(constant)


def list_game(source: Source) -> Iterator[str]:
    named = set()
    for file in sorted({str(module.__file__) for module in source.modules().values()}):
        named.update(re.findall(r"\bK_(\w+)", text_of(file).decode("latin-1")))
        for code in functions_in(compile(text_of(file), file, "exec", dont_inherit=True)):
            lines = " ".join(map(str, sorted(lines_of(code))))
            yield (f"function {source.site_of(file, code.co_firstlineno)}\t"
                   f"{getattr(code, 'co_qualname', code.co_name)}\t{lines}")
    for key in CODES:
        if key_name(key) in named or key_name(key).replace("KP", "KP_") in named:
            yield "key " + key
