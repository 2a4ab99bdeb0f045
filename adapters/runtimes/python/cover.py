"""Which of the game's lines run, and what there is to cover: its functions and its keys."""
from __future__ import annotations

import ast
import builtins
import dis
from importlib.machinery import SourceFileLoader
from types import CodeType
from typing import Any, Iterator

from .devices import KEY_CODES
from .engine import Engine
from .link import Link
from .source import BLOCKS, Source, text_of

RAN = "<ran>"  # A built-in that no source can name. It holds a Ran, or None while nothing is asked.


class Ran(dict):  # type: ignore[type-arg]
    """The probes that have run. Each looks itself up here, so only its first time costs a call."""

    def __init__(self, coverage: Coverage) -> None:
        self.coverage = coverage
        self.sites: set[str] = set()

    def __missing__(self, probe: int) -> None:
        self[probe] = None
        file, lines = self.coverage.probes[probe]
        for site in (self.coverage.source.site_of(file, line) for line in lines):
            if site not in self.sites:
                self.sites.add(site)
                self.coverage.link.outbox.append("ran " + site)


def must_come_first(statement: ast.stmt) -> bool:
    is_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_docstring or getattr(statement, "module", "") == "__future__"


def heading_of(statement: Any) -> range:
    """Its lines, but for those of its blocks."""
    first = min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
    if body := getattr(statement, "body", None):
        return range(first, max(heading_of(body[0]).start, first + 1))
    return range(first, getattr(statement, "subject", statement).end_lineno + 1)


def probe_before(statement: ast.stmt, number: int) -> ast.stmt:
    """`if RAN is not None: RAN[number]`, on the statement's line."""
    at: Any = dict(lineno=statement.lineno, col_offset=0, end_lineno=statement.lineno,
                   end_col_offset=0)
    ran = ast.Name(RAN, ast.Load(), **at)
    look_up = ast.Subscript(ran, ast.Constant(number, **at), ast.Load(), **at)
    return ast.If(ast.Compare(ran, [ast.IsNot()], [ast.Constant(None, **at)], **at),
                  [ast.Expr(look_up, **at)], [], **at)


class Coverage:
    """In a study, the game is compiled with a probe before each statement. A trace hook would
    make it several times slower."""

    def __init__(self, link: Link, source: Source) -> None:
        self.link = link
        self.source = source
        self.probes: list[tuple[str, list[int]]] = []  # The file and the lines of each.
        if not link.study:
            return
        self.turn(bool(link.setting("cover")))
        get_code = SourceFileLoader.get_code
        setattr(SourceFileLoader, "get_code", lambda loader, name: (
            self.compile(loader.path) if source.owns_file(loader.path) else get_code(loader, name)))

    def turn(self, on: bool) -> None:
        vars(builtins)[RAN] = Ran(self) if on else None

    def compile(self, file: str) -> CodeType:
        with open(file, "rb") as source:
            text = source.read()
        program: Any = text
        if self.link.study and b"numba" not in text:  # Numba would refuse to compile a probe.
            program = compile(text, file, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
            self.add_probes(program, file)
        code: CodeType = compile(program, file, "exec", dont_inherit=True)
        return code

    def add_probes(self, node: Any, file: str) -> None:
        """Lines that can have no probe, as `except` and `case`, count with the next one's."""
        clause = node if isinstance(node, ast.ExceptHandler) else getattr(node, "pattern", None)
        lines = [clause.lineno] if clause else []
        for block in (getattr(node, name, []) for name in BLOCKS):
            probed = []
            for child in block:
                if isinstance(child, ast.stmt):
                    lines += heading_of(child)
                    if not must_come_first(child):
                        probed.append(probe_before(child, len(self.probes)))
                        self.probes.append((file, lines))
                        lines = []
                self.add_probes(child, file)
                probed.append(child)
            block[:] = probed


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
