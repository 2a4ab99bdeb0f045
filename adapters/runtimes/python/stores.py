"""Which of the game's lines may change a field, as far as their text tells. A trace looks at its
fields only after those."""
from __future__ import annotations

import ast
import dis
import sys
from collections import deque
from itertools import product
from types import CodeType
from typing import Any, Iterable, Iterator

from .engine_types import TYPES
from .places import Place
from .source import Source, text_of, tree_of

ANYTHING = "*"
# Functions of Python's that change nothing that is watched.
HARMLESS = frozenset("""abs all any bool enumerate float int isinstance len max min range round str
    sum tuple zip sin cos tan atan2 sqrt hypot floor ceil radians degrees copy get items keys
    values""".split())
BUILT_IN_METHODS = frozenset(name for kind in (list, dict, set, deque) for name in dir(kind))
SWIZZLES = ["".join(axes) for length in (1, 2, 3) for axes in product("xyz", repeat=length)]


def stored_by(node: ast.AST, harmless: frozenset[str]) -> str | None:
    if isinstance(node, ast.Call):
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        return None if name in harmless else ANYTHING
    if isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)):
        name = getattr(node, "attr", None) or getattr(node, "id", ANYTHING)
        return None if isinstance(node.ctx, ast.Load) else name
    is_unknown = isinstance(node, (ast.AugAssign, ast.withitem, ast.alias, ast.Await))
    return ANYTHING if is_unknown else None


def stores_in(node: ast.AST, span: range, harmless: frozenset[str]) -> Iterator[tuple[range, str]]:
    """Python may put a store down to any line of its statement, or of a block's heading."""
    if isinstance(node, ast.stmt):
        body = getattr(node, "body", None)
        last = max(body[0].lineno - 1, node.lineno) if body else node.end_lineno or node.lineno
        span = range(node.lineno, last + 1)
    if name := stored_by(node, harmless):
        yield span, name
    for child in ast.iter_child_nodes(node):
        yield from stores_in(child, span, harmless)


def functions_of(scope: Any) -> Iterator[str]:
    for node in scope.body:
        if isinstance(node, ast.ClassDef):
            yield from functions_of(node)
        elif isinstance(node, ast.FunctionDef):
            yield node.name


def names_of(places: Iterable[Place]) -> set[Any]:
    """Those under which a store may change one of the places."""
    names: set[Any] = {ANYTHING, "__dict__"}
    for place in places:
        keys = [key for key in place.keys if isinstance(key, str)]
        names.update(keys, (key.rpartition("__")[2] for key in keys),
                     (key[key.find("__"):] for key in keys if "__" in key))
        # A store to one property of an engine's object may change another.
        for depth in range(len(place.keys)):
            for base in type(place.after(place.keys[:depth])).__mro__:
                if base in TYPES.vectors or base in TYPES.properties:
                    names.update(dir(base), SWIZZLES)
    return names


class Stores:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.harmless = HARMLESS | TYPES.harmless
        self.files: dict[str, dict[int, set[str]]] = {}
        self.modules_read = 0

    def read_modules(self) -> None:
        """Call it before a fork, or each copy would have to."""
        if self.modules_read == len(sys.modules):
            return
        self.modules_read = len(sys.modules)
        files = {str(module.__file__) for module in self.source.modules().values()}
        # A call of the game's own function changes nothing itself: that one's lines do.
        own = {name for file in files for name in functions_of(tree_of(file))}
        self.harmless |= own - BUILT_IN_METHODS - TYPES.methods
        for file in files:
            self.by_line(file)

    def by_line(self, file: str) -> dict[int, set[str]]:
        if file not in self.files:
            lines = self.files[file] = {}
            for span, name in stores_in(tree_of(file), range(0), self.harmless):
                for line in span:
                    lines.setdefault(line, set()).add(name)
        return self.files[file]

    def lines_that_store(self, code: CodeType, names: set[Any]) -> frozenset[int]:
        lines = frozenset(line for _, line in dis.findlinestarts(code) if line)
        if not text_of(code.co_filename):
            return lines
        stores = self.by_line(code.co_filename)
        return frozenset(line for line in lines if not names.isdisjoint(stores.get(line, ())))
