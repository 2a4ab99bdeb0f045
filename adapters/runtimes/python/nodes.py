"""What the walk knows of one container: its values with their paths, and live views of them."""
from __future__ import annotations

from collections import deque
from operator import itemgetter
from typing import Any, Collection, Optional, Sequence

from .patterns import Patterns
from .link import Link
from .roots import Root
from .shapes import MOST_IN_ARRAY, Part, Shapes

PLAIN = frozenset((float, int, bool, str, type(None)))
COLLECTIONS = (list, deque, dict, set)
Names = Sequence[Optional[str]]  # None for a value that is left out.


class Node:
    __slots__ = ("path", "object", "identity", "is_current", "round", "parts", "layouts", "names",
                 "paths", "values", "size", "inside", "attributes", "is_sprite", "serials", "used",
                 "batch")

    def __init__(self, path: str) -> None:
        self.path = path
        self.object: Any = None
        self.identity = 0  # The object's id, unless it is named at every place that holds it.
        self.is_current = False  # It has been read since more than a field of it changed.
        self.round = 0  # The last round of naming to meet it.
        self.parts: list[Part] = []
        self.layouts: list[Any] = []  # Of each part: its keys or else its length,
        self.names: list[Names] = []  # and the paths that those give.
        self.paths: list[str | None] = []
        self.values: list[Any] = []
        self.size: int | None = None
        self.inside: list[tuple[str, Any]] = []  # The containers among its values.
        self.attributes: Any = None
        self.is_sprite = False
        self.serials: dict[int, int] = {}  # See Reader.number_items.
        self.used = 0
        self.batch: Any = None  # Where its changes are looked for.

    def key_of(self, path: str) -> Any:
        index = self.paths.index(path)
        for layout in self.layouts:
            keys = range(layout) if isinstance(layout, int) else layout
            if index < len(keys):
                return keys[index]
            index -= len(keys)

    def by_path(self) -> dict[str | None, Any]:
        values: dict[str | None, Any] = {}
        if self.size is not None:
            values[self.path + ".length"] = self.size
        values.update(zip(self.paths, self.values))
        values.pop(None, None)
        return values


class Reader:
    def __init__(self, shapes: Shapes, patterns: Patterns, link: Link) -> None:
        self.shapes, self.patterns, self.link = shapes, patterns, link

    def read(self, node: Node, owner: Any) -> None:
        shape = self.shapes[type(owner)]
        hidden: Collection[str] = shape.hidden
        if isinstance(owner, Root):
            node.parts, hidden = [(owner.variables, owner.variables.values())], owner.hidden
        else:
            node.parts = [read(owner) for read in shape.readers]
        known = dict(zip(node.layouts, node.names)) if owner is node.object or not hidden else {}
        old_values = node.values
        node.object, node.is_current = owner, True
        node.identity = 0 if shape.is_value else id(owner)
        node.attributes = vars(owner) if shape.has_attributes else None
        node.is_sprite = bool(shape.groups)
        node.size = len(owner) if self.link.study and isinstance(owner, COLLECTIONS) else None
        node.layouts, node.names, node.paths, node.values, node.inside = [], [], [], [], []
        for keys, view in node.parts:
            values = list(view)
            if len(values) == MOST_IN_ARRAY:
                self.link.note(f"only the first {MOST_IN_ARRAY} values of {node.path} are watched")
            layout = len(values) if keys is None else tuple(keys)
            paths = known.get(layout) or self.name(node.path, keys, len(values), hidden)
            node.layouts.append(layout)
            node.names.append(paths)
            is_plain = PLAIN.issuperset(map(type, values))
            if self.link.study and isinstance(view, (list, deque)):
                paths = self.number_items(node, list(paths), [] if is_plain else values, old_values)
            node.paths += paths
            node.values += values
            if not is_plain:
                inside = [(path, value) for path, value in zip(paths, values)
                          if path and self.shapes[type(value)].readers]
                node.inside += inside if keys is None else sorted(inside, key=itemgetter(0))

    def number_items(self, node: Node, paths: list[str | None], items: list[Any],
                     old_items: list[Any]) -> Names:
        """Names each object by the index under which it came, so that it can be followed as those
        before it go. One that replaces another of its kind takes that one's name."""
        known, node.serials = node.serials, {}
        present = set(map(id, items))
        if len(items) == len(old_items):
            for item, old in zip(items, old_items):
                if type(item) is type(old) and id(old) not in present and id(old) in known:
                    known.setdefault(id(item), known.pop(id(old)))
        if present.isdisjoint(known):
            node.used = 0
        for index, item in enumerate(items):
            shape = self.shapes[type(item)]
            if paths[index] and shape.readers and not shape.is_value:
                serial = node.serials[id(item)] = known.get(id(item), max(index, node.used))
                node.used = max(node.used, serial + 1)
                paths[index] = f"{node.path}[{serial}]"
        return paths

    def name(self, path: str, keys: Collection[Any] | None, length: int,
             hidden: Collection[str]) -> Names:
        steps: Names = [f"[{place}]" for place in range(length)] if keys is None else [
            None if hidden and key in hidden else self.shapes.step(key, place)
            for place, key in enumerate(keys)]
        paths = [step and (path + step).lstrip(".") for step in steps]
        if self.patterns.watch_all:
            return paths
        wanted = self.patterns.wanted
        return [path if path and (wanted(path) or path.endswith(".self")) else None
                for path in paths]
