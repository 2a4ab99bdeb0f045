"""Sends the game's fields that changed. Until a container gains, loses or swaps something other
than a field, a frame needs no round of naming."""
from __future__ import annotations

import gc
from itertools import starmap
from typing import Any

from .nodes import PLAIN, Node, Reader
from .patterns import Patterns
from .link import Link
from .roots import Root
from .shapes import Shapes
from .changes import RESHAPED, Changes
from .spelling import DESCRIPTIONS
from .naming import Naming

ABSENT = object()
MOST_SWAPPED_AMONG = 64  # In a larger container, finding each costs more than reading all.


class Walk:
    def __init__(self, shapes: Shapes, patterns: Patterns, link: Link) -> None:
        self.shapes = shapes
        self.link = link
        self.reader = Reader(shapes, patterns, link)
        self.naming = Naming(shapes, patterns, link, self.read)
        self.changes = Changes()
        self.roots: list[Root] = []
        self.held: list[Any] = []
        self.holders: dict[str | None, Node] = {}  # Of each path.

    def send_changes(self, roots: list[Root], held: list[Any]) -> None:
        collects = gc.isenabled()
        gc.disable()  # A walk makes no cycles, yet would set off collections of the whole heap.
        DESCRIPTIONS.start_walk()
        if not self.send_in_place() or roots != self.roots or (
                [*map(id, held)] != [*map(id, self.held)]):
            self.roots, self.held = roots, held
            self.send_after_naming()
        if collects:
            gc.enable()

    def send_in_place(self) -> bool:
        """Returns False if a change calls for a round of naming."""
        paths, floats, swaps, holds = [], [], [], True
        for node, index, value in self.changes.find():
            if index != RESHAPED:
                path, old = node.paths[index], node.values[index]
                if path is None:
                    node.values[index] = value
                    continue
                if type(value) is float and type(old) in PLAIN:
                    node.values[index] = value
                    paths.append(path)
                    floats.append(value)
                    continue
                if not (self.shapes[type(value)].readers or self.shapes[type(old)].readers):
                    node.values[index] = value
                    self.send_change(path, value, old)
                    continue
                if len(node.inside) <= MOST_SWAPPED_AMONG and not node.serials and (
                        self.may_swap(path, value, old)):
                    node.values[index] = value
                    node.inside[[name for name, _ in node.inside].index(path)] = path, value
                    swaps.append((path, value))
                    continue
            node.is_current = holds = node.batch.is_in_order = False
        self.link.send_numbers(paths, floats)
        return holds and all(starmap(self.swap, swaps))

    def may_swap(self, path: str, value: Any, old: Any) -> bool:
        """Games make some objects anew in every frame. One that takes the place of another of its
        kind needs no naming, unless either has a second name."""
        node, shape = self.naming.nodes.get(path), self.shapes[type(value)]
        return bool(type(value) is type(old) and node and node.object is old
                    and not (shape.is_code or shape.groups or id(old) in self.naming.shared))

    def swap(self, path: str, value: Any) -> bool:
        """Returns False if it calls for a round of naming after all."""
        node, seen = self.naming.nodes[path], self.naming.seen
        if id(value) in seen:
            return False
        before = node.inside
        seen.discard(node.identity)
        self.read(node, value)
        if node.identity:
            seen.add(node.identity)
        return len(before) == len(node.inside) and all(
            name == old_name and (new is old or self.may_swap(name, new, old)
                                  and self.swap(name, new))
            for (name, new), (old_name, old) in zip(node.inside, before))

    def send_after_naming(self) -> None:
        outbox, was_closed = self.link.outbox, self.naming.closed
        start = len(outbox)
        for node in self.naming.explore(self.roots, self.held):
            self.changes.remove(node)
            self.forget(node, node.by_path())
        # An ignored subtree must show, or its pattern would seem to match nothing.
        outbox[start:start] = [f"unset {path}" for path in sorted(was_closed - self.naming.closed)]
        outbox += [f'set {path}\t"ignored"' for path in sorted(self.naming.closed - was_closed)]

    def read(self, node: Node, owner: Any) -> None:
        before, is_new = node.by_path(), owner is not node.object
        self.reader.read(node, owner)
        self.changes.place(node)
        now = node.by_path()
        if is_new and isinstance(owner, Root):
            for name, value in owner.borrowed():
                before.setdefault(f"{owner.name}.{name}".lstrip("."), value)
        self.holders.update(dict.fromkeys(now, node))
        for path, value in now.items():
            old = before.pop(path, ABSENT)
            if value is not old:
                self.send_change(path, value, old)
        self.forget(node, before)

    def forget(self, node: Node, values: dict[str | None, Any]) -> None:
        for path, old in values.items():
            if self.holders.get(path) is node:
                del self.holders[path]
                self.send_change(path, ABSENT, old)

    def send_change(self, path: str | None, value: Any, old: Any) -> None:
        spell = self.shapes[type(value)].spell
        if not spell:
            if self.shapes[type(old)].spell:
                self.link.outbox.append(f"unset {path}")
        elif type(value) is not type(old) or value != old:
            self.link.outbox.append(f"set {path}\t{spell(value)}")
