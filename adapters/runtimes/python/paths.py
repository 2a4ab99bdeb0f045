"""Finds the way to a field from its path. Use it before the game has gone on from the last walk."""
from __future__ import annotations

from functools import partial
from typing import Any

from .engine_types import TYPES
from .places import NOWHERE, SIZE, Place
from .roots import Root
from .walk import Walk

MOST_NAMES = 4  # Of a traced field, besides its own.


class Paths:
    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.places: dict[str, Place] = {}
        self.names: dict[int, list[str]] = {}  # The paths of objects that may have several, by id.

    def place(self, path: str) -> Place:
        if path not in self.places:
            if path not in self.walk.holders:
                return NOWHERE
            place = self.places[path] = self.through(path, [])
            place.other_names = partial(self.other_names, place)
        return self.places[path]

    def through(self, path: str, keys: list[Any]) -> Place:
        """The place that `keys` lead to from the value at `path`."""
        node = self.walk.holders[path]
        keys = [node.key_of(path) if path in node.paths else SIZE, *keys]
        if isinstance(node.object, Root):
            return Place(node.object.frame or node.object.variables, keys)
        # The path of a sprite, or of an object in a list or a set, does not tell the way to it.
        holder = self.walk.holders.get(node.path)
        if not holder or id(node.object) in holder.serials or isinstance(
                holder.object, (set, frozenset, *TYPES.groups)):
            return Place(node.object, keys)
        return self.through(node.path, keys)

    def other_names(self, place: Place) -> list[Place]:
        """By the other holders of the field's object, and of the object that holds that one."""
        if not self.names:
            naming = self.walk.naming
            values = [(node.path, node.object) for node in naming.nodes.values()
                      if not node.identity]
            for path, value in naming.again + values:
                self.names.setdefault(id(value), []).append(path)
        found = []
        for depth in range(len(place.keys) - 1, 0, -1)[:0 if place.is_size else 2]:
            for path in self.names.get(id(place.after(place.keys[:depth])), [])[:MOST_NAMES + 1]:
                if path in self.walk.holders:
                    found.append(self.through(path, list(place.keys[depth:])))
        return [other for other in found
                if other.anchor is not place.anchor or other.keys != place.keys][:MOST_NAMES]
