"""Sends the game's fields that changed.

Until a container gains, loses or swaps something other than a field, a frame needs no survey: all
values are gathered and compared with the last frame's in loops that run inside the interpreter.
"""
from __future__ import annotations

from itertools import chain, compress, count, repeat
from operator import is_, is_not, not_
from typing import Any

from pygame_patterns import Patterns
from pygame_protocol import Link
from pygame_roots import Root
from pygame_shapes import Shapes
from pygame_survey import Survey

ABSENT = object()


class Walk:
    def __init__(self, shapes: Shapes, patterns: Patterns, link: Link) -> None:
        self.shapes = shapes
        self.link = link
        self.survey = Survey(shapes, patterns, link, [], None)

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
        last = self.survey
        survey = self.survey = Survey(self.shapes, last.patterns, self.link, roots, last)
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
