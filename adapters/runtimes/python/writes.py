"""Tells which line changed a followed field."""
from __future__ import annotations

from itertools import compress, count
from operator import is_not
from types import CodeType
from typing import Any, Callable

from .places import Place, Places
from .link import Link
from .stores import Stores, names_of

Wording = Callable[[int, Any, Any, str, str], str]  # Of a field's number, both values, both sites.


class Writes:
    """A field's object may have other names. A change under one of those is a draft, which counts
    once the field's own name is given that object: the line that does so only copies it."""

    def __init__(self, link: Link, stores: Stores, places: list[Place], wording: Wording) -> None:
        self.link = link
        self.wording = wording
        others = [(number, other) for number, place in enumerate(places)
                  for other in place.other_names()]
        self.fields = [*range(len(places)), *(number for number, _ in others)]  # Of each place.
        self.places = Places([*places, *(other for _, other in others)])
        self.values: list[Any] = []
        self.drafts: dict[int, dict[int, list[tuple[int, str]]]] = {}  # By field, then by place.
        self.stores, self.names = stores, names_of(self.places.all)
        self.lines: dict[int, tuple[frozenset[int], CodeType]] = {}  # By id: a hash takes long.

    def lines_that_may_write(self, code: CodeType) -> frozenset[int]:
        if id(code) not in self.lines:
            self.lines[id(code)] = self.stores.lines_that_store(code, self.names), code
        return self.lines[id(code)][0]

    def start_frame(self) -> None:
        self.values, self.drafts = self.places.read(), {}

    def look(self, sites: Callable[[bool], list[str]]) -> None:
        """Whatever changed since the last look, the line that was running then wrote it."""
        before, values = self.values, self.places.read()
        try:
            if values == before:
                return
        except ValueError:  # A field has become an array, which has no single truth.
            values = [None if hasattr(value, "__len__") else value for value in values]
        self.values = values
        for at in compress(count(), map(is_not, before, values)):
            old, new, field = before[at], values[at], self.fields[at]
            if old == new or (old != old and new != new):
                continue
            line = self.wording(field, old, new, *sites(self.places.all[at].is_size))
            if at == field:
                self.settle(field, line)
            elif new != values[field] and (old == values[field]
                                           or at in self.drafts.get(field, ())):
                self.drafts.setdefault(field, {}).setdefault(at, []).append(
                    (len(self.link.outbox), line))
                self.link.outbox.append("")

    def settle(self, field: int, line: str) -> None:
        places = self.places.all
        for at, drafts in self.drafts.pop(field, {}).items():
            if places[at].owner() is places[field].owner() is not None:
                for position, draft in drafts:
                    self.link.outbox[position] = draft
                return
        self.link.outbox.append(line)
