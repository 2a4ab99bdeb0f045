"""Finds what has changed in the containers that the walk knows. They are kept on shelves, and a
shelf is compared with the last frame in a few loops that run inside the interpreter."""
from __future__ import annotations

from itertools import chain, compress, count, starmap
from operator import attrgetter, is_not, ne
from struct import Struct
from typing import Any, Iterable, Tuple

import pygame

from pygame_nodes import Node
from pygame_spelling import COMPONENTS

NODES_A_SHELF = 64
# Vectors are equal when they are only near, so their bits are compared.
PACKERS = {pygame.Vector2: Struct("2d").pack, pygame.Vector3: Struct("3d").pack}
RESHAPED = -1  # In place of an index: the node's keys or its length have changed.
Change = Tuple[Node, int, Any]  # The index of a value in a node, and the new one.


def flat(lists: Iterable[Iterable[Any]]) -> list[Any]:
    return list(chain.from_iterable(lists))


def is_reshaped(node: Node) -> bool:
    layouts = [len(view) if keys is None else tuple(keys) for keys, view in node.parts]
    return layouts != node.layouts or (
        node.attributes is not None and vars(node.object) is not node.attributes)


class Shelf:
    def __init__(self, kind: Any) -> None:
        self.kind = kind
        self.nodes: dict[Node, None] = {}
        self.is_in_order = False  # Its lists agree with its nodes.

    def changes(self) -> list[Change]:
        raise NotImplementedError


class Containers(Shelf):
    def put_in_order(self, nodes: list[Node]) -> None:
        parts = flat(map(attrgetter("parts"), nodes))
        self.views = [view for _, view in parts]
        self.key_views = [keys for keys, _ in parts if keys is not None and type(keys) is not tuple]
        self.owners = [node.object for node in nodes if node.attributes is not None]
        self.values = flat(map(attrgetter("values"), nodes))
        self.holders = [node for node in nodes for _ in node.values]
        self.indexes = flat(range(len(node.values)) for node in nodes)
        self.lengths, self.keys = list(map(len, self.views)), flat(self.key_views)
        self.attributes = list(map(vars, self.owners))

    def has_its_shape(self) -> bool:
        return (list(map(len, self.views)) == self.lengths and flat(self.key_views) == self.keys
                and not any(map(is_not, map(vars, self.owners), self.attributes)))

    def changes(self) -> list[Change]:
        reshaped: dict[Node, None] = {}
        if not (self.is_in_order and self.has_its_shape()):
            reshaped = dict.fromkeys(filter(is_reshaped, self.nodes))
            self.put_in_order([node for node in self.nodes if node not in reshaped])
            self.is_in_order = not reshaped
        before, values = self.values, flat(self.views)
        self.values = values
        return [(node, RESHAPED, None) for node in reshaped] + [
            (self.holders[at], self.indexes[at], values[at])
            for at in compress(count(), map(is_not, values, before))]


class Geometry(Shelf):
    """Vectors, rectangles or colours, which make new numbers each time that they are read."""

    def marks_of(self, values: Iterable[Any]) -> list[Any]:
        pack = PACKERS.get(self.kind)
        return list(starmap(pack or self.kind, values))

    def changes(self) -> list[Change]:
        if not self.is_in_order:
            self.objects = [node.object for node in self.nodes]
            self.marks = self.marks_of(node.values for node in self.nodes)
            self.is_in_order = True
        before = self.marks
        marks = self.marks_of(self.objects) if self.kind in PACKERS else self.objects
        if marks == before:
            return []
        moved = list(compress(self.nodes, map(ne, marks, before)))
        self.marks = marks if self.kind in PACKERS else list(map(self.kind, marks))
        return [(node, index, value) for node in moved
                for index, (value, old) in enumerate(zip(node.object, node.values))
                if value != old or not value]  # Zero has two signs.


class Shelves:
    def __init__(self) -> None:
        self.all: list[Shelf] = []
        self.newest: dict[Any, Shelf] = {}  # Of each kind.

    def place(self, node: Node) -> None:
        """Call it whenever a node has been read."""
        kind = type(node.object) if type(node.object) in COMPONENTS else None
        if node.shelf and node.shelf.kind is kind:
            node.shelf.is_in_order = False
            return
        self.remove(node)
        if type(node.object) is tuple:
            return
        shelf = self.newest.get(kind)
        if not shelf or not 0 < len(shelf.nodes) < NODES_A_SHELF:
            shelf = self.newest[kind] = (Geometry if kind else Containers)(kind)
            self.all.append(shelf)
        node.shelf, shelf.nodes[node], shelf.is_in_order = shelf, None, False

    def remove(self, node: Node) -> None:
        shelf, node.shelf = node.shelf, None
        if shelf:
            del shelf.nodes[node]
            shelf.is_in_order = False
            if not shelf.nodes:
                self.all.remove(shelf)

    def changes(self) -> list[Change]:
        """The caller must put each in its node, or have that read again."""
        return flat(shelf.changes() for shelf in self.all)
