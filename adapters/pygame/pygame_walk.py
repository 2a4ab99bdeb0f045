"""Finds the game's fields, and sends those that changed.

A survey goes breadth first through the game's objects, and keeps a live view of each container.
Until a container gains, loses or swaps something other than a field, a frame needs no survey: all
values are gathered and compared with the last frame's in loops that run inside the interpreter.
"""
from __future__ import annotations

from itertools import chain, compress, count, repeat
from operator import is_, is_not, not_
from typing import Any, Collection, Optional, Sequence

from pygame_patterns import Patterns
from pygame_protocol import Link
from pygame_roots import Root
from pygame_shapes import MOST_VALUES, Shapes

DEEPEST = 16
PLAIN = frozenset((float, int, bool, str, type(None)))
ABSENT = object()
Paths = Sequence[Optional[str]]  # None for a value that is left out.


class Survey:
    """The containers that the roots lead to, and each of their values with its path."""

    def __init__(self, walk: Walk, roots: list[Root]) -> None:
        self.walk = walk
        self.roots = roots
        self.paths: list[str | None] = []
        self.values: list[Any] = []
        self.value_views: list[Collection[Any]] = []
        self.key_views: list[Collection[Any]] = []
        self.owners: list[Any] = []
        self.closed: list[str] = []
        self.seen = {id(root.variables) for root in roots}
        self.shared: set[int] = set()  # Objects met more than once.
        self.places: dict[str, tuple[int, int, int]] = {}  # Of each object, in the lists above.
        self.named: dict[tuple[str, Any], Paths] = {}
        self.found: list[tuple[str, Any]] = []
        self.explore()
        # A float may take the place of any plain value that is watched, with no more ado.
        self.takes = [float if path and type(value) in PLAIN else None
                      for path, value in zip(self.paths, self.values)]
        self.lengths = list(map(len, self.value_views))
        self.keys = list(chain.from_iterable(self.key_views))
        self.attributes = list(map(vars, self.owners))

    def explore(self) -> None:
        for root in self.roots:
            self.add(root.name, root.variables, root.variables.values(), root.hidden)
        # The object whose method is running is `self`, unless it has a name that lasts longer.
        receivers = [root.variables["self"] for root in self.roots if "self" in root.variables]
        self.found = [item for item in self.found if not item[0].endswith(".self")]
        self.descend()
        unnamed = 0
        for receiver in receivers:
            if id(receiver) in self.seen:
                self.shared.add(id(receiver))
            else:
                unnamed += 1
                self.found = [(f"self#{unnamed}" if unnamed > 1 else "self", receiver)]
                self.descend()

    def descend(self) -> None:
        most = len(self.values) + MOST_VALUES
        for depth in count():
            if not self.found:
                return
            # It stops between two depths, so that what is left out does not shift with each frame.
            if depth == DEEPEST or len(self.values) > most:
                self.walk.link.note(f"values over {depth} objects deep are not watched; "
                                    "to go deeper, `ignore` large constant tables")
                return
            level, self.found = self.found, []
            for path, value in level:
                self.enter(path, value)

    def enter(self, path: str, value: Any) -> None:
        shapes, patterns = self.walk.shapes, self.walk.patterns
        shape = shapes[type(value)]
        if shape.is_code and not shapes.holds_state(value):
            return
        if not shape.is_value:
            if id(value) in self.seen:
                self.shared.add(id(value))
                return
            self.seen.add(id(value))
        if patterns.subtrees and patterns.closed(path):
            self.closed.append(path)
            return
        # Outside groups a serial would mislead: games make a score's digits anew in each frame.
        if shape.is_sprite and vars(value).get("_Sprite__g"):
            path = shapes.sprite_name(value)
        elif len(shape.readers) == 1 and not (shape.is_code or shape.is_sprite):
            self.places[path] = (len(self.value_views), len(self.key_views), len(self.owners))
        if shape.has_attributes:
            self.owners.append(value)
        for read in shape.readers:
            self.add(path, *read(value))

    def add(self, path: str, keys: Collection[Any] | None, view: Collection[Any],
            hidden: Collection[str] = ()) -> None:
        values = list(view)
        layout = (path, len(values) if keys is None else tuple(keys))
        paths = self.walk.named.get(layout) or self.name(path, keys, len(values), hidden)
        self.named[layout] = paths
        self.paths += paths
        self.values += values
        self.value_views.append(view)
        if keys is not None and type(keys) is not tuple:
            self.key_views.append(keys)
        if not PLAIN.issuperset(map(type, values)):
            shapes = self.walk.shapes
            inside = [(path, value) for path, value in zip(paths, values)
                      if path and shapes[type(value)].readers]
            if keys is not None:
                inside.sort(key=lambda item: item[0])
            self.found += inside

    def name(self, path: str, keys: Collection[Any] | None, length: int,
             hidden: Collection[str]) -> Paths:
        steps: Paths = [f"[{place}]" for place in range(length)] if keys is None else [
            None if hidden and key in hidden else self.walk.shapes.step(key, place)
            for place, key in enumerate(keys)]
        paths = (step and (path + step).lstrip(".") for step in steps)
        wanted = self.walk.patterns.wanted
        return [path if path and (wanted(path) or path.endswith(".self")) else None
                for path in paths]

    def by_path(self) -> dict[str | None, Any]:
        values = dict(zip(self.paths, self.values))
        # An ignored subtree must show, or its pattern would seem to match nothing.
        values.update(dict.fromkeys(self.closed, "ignored"))
        return values

    def swap(self, path: str, place: int, value: Any) -> bool:
        """Takes a new object in place of one like it, as games make some anew in every frame."""
        old = self.values[place]
        if (path not in self.places or type(value) is not type(old) or id(value) in self.seen
                or id(old) in self.shared):
            return False
        shape = self.walk.shapes[type(value)]
        values_at, keys_at, owner_at = self.places[path]
        keys, self.value_views[values_at] = shape.readers[0](value)
        if keys is not None and type(keys) is not tuple:
            self.key_views[keys_at] = keys
        if shape.has_attributes:
            self.owners[owner_at], self.attributes[owner_at] = value, vars(value)
        if not shape.is_value:
            self.seen ^= {id(old), id(value)}
        self.values[place] = value
        return True

    def still_holds(self, roots: list[Root]) -> bool:
        return (roots == self.roots
                and list(map(len, self.value_views)) == self.lengths
                and list(chain.from_iterable(self.key_views)) == self.keys
                and not any(map(is_not, map(vars, self.owners), self.attributes)))


class Walk:
    def __init__(self, shapes: Shapes, patterns: Patterns, link: Link) -> None:
        self.shapes = shapes
        self.patterns = patterns
        self.link = link
        self.named: dict[tuple[str, Any], Paths] = {}
        self.survey = Survey(self, [])

    def send_changes(self, roots: list[Root]) -> None:
        if not (self.survey.still_holds(roots) and self.send_in_place()):
            self.send_after_survey(roots)

    def send_in_place(self) -> bool:
        """Returns False, having sent nothing, if the change calls for a new survey."""
        paths, before = self.survey.paths, self.survey.values
        values = list(chain.from_iterable(self.survey.value_views))
        places = list(compress(count(), map(is_not, values, before)))
        changed = list(map(values.__getitem__, places))
        floats = list(map(is_, map(type, changed), map(self.survey.takes.__getitem__, places)))
        lines, swapped = [], False
        for place in compress(places, map(not_, floats)):
            path, value, old = paths[place], values[place], before[place]
            if path is None:
                continue
            if type(value) is int is type(old):
                if value != old:
                    lines.append(f"set {path}\t{value}")
            elif self.shapes[type(value)].readers or self.shapes[type(old)].readers:
                if not (swapped := self.survey.swap(path, place, value)):
                    return False
            elif line := self.change(path, value, old):
                lines.append(line)
        if swapped:
            return self.survey.still_holds(self.survey.roots) and self.send_in_place()
        self.survey.values = values
        self.link.outbox += lines
        self.link.send_numbers(list(map(paths.__getitem__, compress(places, floats))),
                               list(compress(changed, floats)))
        return True

    def send_after_survey(self, roots: list[Root]) -> None:
        last, survey = self.survey, Survey(self, roots)
        self.survey, self.named = survey, survey.named
        before, now = last.by_path(), survey.by_path()
        lines = self.link.outbox
        for path in sorted(filter(None, before.keys() - now.keys())):
            if line := self.change(path, ABSENT, before[path]):
                lines.append(line)
        for root in roots:
            if root.lenders and root not in last.roots:
                for name, value in root.borrowed():
                    before.setdefault(f"{root.name}.{name}".lstrip("."), value)
        olds = list(map(before.get, now, repeat(ABSENT)))
        for (key, value), old in compress(zip(now.items(), olds), map(is_not, now.values(), olds)):
            if key and (line := self.change(key, value, old)):
                lines.append(line)

    def change(self, path: str, value: Any, old: Any) -> str | None:
        spell = self.shapes[type(value)].spell
        if spell:
            same = type(value) is type(old) and value == old
            return None if same else f"set {path}\t{spell(value)}"
        return f"unset {path}" if self.shapes[type(old)].spell else None
