"""Which code is the game's own, and what its text says."""
from __future__ import annotations

import ast
import os
import sys
from functools import lru_cache
from itertools import islice
from types import FrameType, ModuleType
from typing import Iterator

ADAPTER = os.path.normpath(os.path.join(__file__, "../../..")) + os.sep
BLOCKS = ("body", "handlers", "cases", "orelse", "finalbody")  # Where statements lie.
SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda,
          ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Source:
    def __init__(self, game: str) -> None:
        self.folder = os.path.dirname(game) + os.sep
        self.homes = (self.folder, os.path.join(os.getcwd(), ""))
        self.foreign = [os.path.dirname(os.__file__) + os.sep, ADAPTER]
        self.owns_file = lru_cache(maxsize=None)(self.is_own_file)
        self.name_of = lru_cache(maxsize=None)(lambda file: os.path.relpath(file, self.folder))

    def site_of(self, file: str, line: int) -> str:
        return f"{self.name_of(file)}:{line}"

    def own_frames(self, frame: FrameType | None) -> Iterator[FrameType]:
        """Innermost first."""
        while frame:
            if self.owns_file(frame.f_code.co_filename):
                yield frame
            frame = frame.f_back

    def site(self) -> str:
        """The game's line that led here."""
        for frame in self.own_frames(sys._getframe(2)):
            return self.site_of(frame.f_code.co_filename, frame.f_lineno)
        return ":0"

    def caller_of(self, frame: FrameType) -> str:
        for caller in self.own_frames(frame.f_back):
            return self.site_of(caller.f_code.co_filename, caller.f_lineno)
        return ""

    def call(self) -> str:
        """The game's line that led here, and after a tab the one that led to that, if any."""
        frames = islice(self.own_frames(sys._getframe(2)), 2)
        return "\t".join(self.site_of(frame.f_code.co_filename, frame.f_lineno) for frame in frames)

    def is_own_file(self, file: str) -> bool:
        if not file.lower().endswith((".py", ".pyw")):
            return False
        file = os.path.abspath(file)
        # The game may be installed among the libraries, or have them in a folder of its own.
        home = next((home for home in self.homes if file.startswith(home)), "")
        return "-packages" + os.sep not in file[len(home):] and not any(
            file.startswith(folder) and not home.startswith(folder) for folder in self.foreign)

    def owns(self, module: object) -> bool:
        return isinstance(module, ModuleType) and self.owns_file(vars(module).get("__file__") or "")

    def modules(self) -> dict[str, ModuleType]:
        return {name: module for name, module in list(sys.modules.items()) if self.owns(module)}

    def mentions(self, words: tuple[bytes, ...]) -> bool:
        texts = (text_of(str(module.__file__)) for module in self.modules().values())
        return any(word in text for text in texts for word in words)


@lru_cache(maxsize=None)
def text_of(file: str) -> bytes:
    try:
        with open(file, "rb") as source:
            return source.read()
    except OSError:  # Imported from an archive.
        return b""


@lru_cache(maxsize=None)
def tree_of(file: str) -> ast.Module:
    return ast.parse(text_of(file))


@lru_cache(maxsize=None)
def statements_of(file: str) -> list[ast.AST]:
    """In the order of ast.walk, which would spend most of its time in expressions."""
    found: list[ast.AST] = [tree_of(file)]
    for node in found:
        for block in BLOCKS:
            found += getattr(node, block, ())
    return found


def nodes_in(scope: ast.AST) -> Iterator[ast.AST]:
    for node in ast.iter_child_nodes(scope):
        yield node
        if not isinstance(node, SCOPES):
            yield from nodes_in(node)


@lru_cache(maxsize=None)
def loop_variables(file: str, function: str | None) -> frozenset[str]:
    """Names that only `for` assigns. What is left in them is no state, and would give the last
    enemy in a list the name `enemy`."""
    everything = statements_of(file)
    scopes: list[ast.AST] = [tree_of(file)] if function is None else [
        node for node in everything
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)) and node.name == function]
    nodes = [node for scope in scopes for node in nodes_in(scope)]
    loops = [node for node in nodes if isinstance(node, ast.For)]
    targets = {name for loop in loops for name in ast.walk(loop.target)}
    stores = [node for node in nodes
              if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]
    shared = {name for node in everything if isinstance(node, (ast.Global, ast.Nonlocal))
              for name in node.names}
    return frozenset({node.id for node in stores if node in targets}
                     - {node.id for node in stores if node not in targets} - shared)


@lru_cache(maxsize=None)
def star_imports(file: str, package: str) -> list[str]:
    """The modules that `file` takes `*` from."""
    names = []
    for node in statements_of(file):
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            base = package.rsplit(".", node.level - 1)[0] if node.level else ""
            names.append(".".join(filter(None, (base, node.module))))
    return names
