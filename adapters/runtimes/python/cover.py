"""What there is to cover: the game's functions, and the keys that it names."""
from __future__ import annotations

import dis
from functools import lru_cache
from types import CodeType
from typing import Iterator

from .devices import KEY_CODES
from .engine import Engine
from .source import Source, text_of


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


def list_game(source: Source, engine: Engine) -> Iterator[str]:
    named: set[str] = set()
    for file in sorted({str(module.__file__) for module in source.modules().values()}):
        named.update(engine.keys_named_in(text_of(file).decode("latin-1")))
        for code in functions_in(compile(text_of(file), file, "exec", dont_inherit=True)):
            lines = " ".join(map(str, sorted(lines_of(code))))
            yield (f"function {source.site_of(file, code.co_firstlineno)}\t"
                   f"{getattr(code, 'co_qualname', code.co_name)}\t{lines}")
    yield from ("key " + code for code in KEY_CODES if code in named)
