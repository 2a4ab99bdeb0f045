"""Which code is the game's own, and what its text says."""
from __future__ import annotations

import ast
import os
import sys
from functools import lru_cache
from types import ModuleType
from typing import Iterator

SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda,
          ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Source:
    def __init__(self, game: str) -> None:
        self.folder = os.path.dirname(game) + os.sep
        self.foreign = (os.path.dirname(os.__file__) + os.sep, os.path.dirname(__file__) + os.sep)
        self.owns_file = lru_cache(maxsize=None)(self.is_own_file)

    def is_own_file(self, file: str) -> bool:
        if not file.endswith((".py", ".pyw")):
            return False
        file = os.path.abspath(file)
        if file.startswith(self.folder):
            file = file[len(self.folder):]
        return not file.startswith(self.foreign) and "-packages" + os.sep not in file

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


def nodes_in(scope: ast.AST) -> Iterator[ast.AST]:
    for node in ast.iter_child_nodes(scope):
        yield node
        if not isinstance(node, SCOPES):
            yield from nodes_in(node)


@lru_cache(maxsize=None)
def loop_variables(file: str, function: str | None) -> frozenset[str]:
    """Names that only `for` assigns. What is left in them is no state, and would give the last
    enemy in a list the name `enemy`."""
    everything = list(ast.walk(tree_of(file)))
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
    for node in ast.walk(tree_of(file)):
        if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            base = package.rsplit(".", node.level - 1)[0] if node.level else ""
            names.append(".".join(filter(None, (base, node.module))))
    return names
