"""Finds what has changed in the containers that the walk knows. They are kept in batches, and a
batch is compared with the last frame in a few loops that run inside the interpreter."""
from __future__ import annotations

from itertools import chain, compress, count, starmap
from operator import attrgetter, is_not, ne
from struct import Struct
from typing import Any, Iterable, Tuple

from .engine_types import TYPES
from .nodes import Node

NODES_A_BATCH = 64
RESHAPED = -1  # In place of an index: the node's keys or its length have changed.
Change = Tuple[Node, int, Any]  # The index of a value in a node, and the new one.


def flat(lists: Iterable[Iterable[Any]]) -> list[Any]:
    return list(chain.from_iterable(lists))


def is_reshaped(node: Node) -> bool:
    layouts = [len(view) if keys is None else tuple(keys) for keys, view in node.parts]
    return layouts != node.layouts or (
        node.attributes is not None and vars(node.object) is not node.attributes)


class Batch:
    def __init__(self, kind: Any) -> None:
        self.kind = kind
        self.nodes: dict[Node, None] = {}
        self.is_in_order = False  # Its lists agree with its nodes.

    def changes(self) -> list[Change]:
        raise NotImplementedError


class Containers(Batch):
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


class Vectors(Batch):
    """Vectors, rectangles or colours, which make new numbers each time that they are read."""

    def __init__(self, kind: Any) -> None:
        super().__init__(kind)
        self.by_bits = kind in TYPES.near_equal
        self.mark = Struct("d" * len(TYPES.vectors[kind])).pack if self.by_bits else kind

    def marks_of(self, values: Iterable[Any]) -> list[Any]:
        return list(starmap(self.mark, values))

    def changes(self) -> list[Change]:
        if not self.is_in_order:
            self.objects = [node.object for node in self.nodes]
            self.marks = self.marks_of(node.values for node in self.nodes)
            self.is_in_order = True
        before = self.marks
        marks = self.marks_of(self.objects) if self.by_bits else self.objects
        if marks == before:
            return []
        moved = list(compress(self.nodes, map(ne, marks, before)))
        self.marks = marks if self.by_bits else list(map(self.kind, marks))
        return [(node, index, value) for node in moved
                for index, (value, old) in enumerate(zip(node.object, node.values))
                if value != old or not value]  # Zero has two signs.


class Changes:
    def __init__(self) -> None:
        self.all: list[Batch] = []
        self.newest: dict[Any, Batch] = {}  # Of each kind.

    def place(self, node: Node) -> None:
        """Call it whenever a node has been read."""
        kind = type(node.object) if type(node.object) in TYPES.vectors else None
        if node.batch and node.batch.kind is kind:
            node.batch.is_in_order = False
            return
        self.remove(node)
        if type(node.object) is tuple:
            return
        batch = self.newest.get(kind)
        if not batch or not 0 < len(batch.nodes) < NODES_A_BATCH:
            batch = self.newest[kind] = (Vectors if kind else Containers)(kind)
            self.all.append(batch)
        node.batch, batch.nodes[node], batch.is_in_order = batch, None, False

    def remove(self, node: Node) -> None:
        batch, node.batch = node.batch, None
        if batch:
            del batch.nodes[node]
            batch.is_in_order = False
            if not batch.nodes:
                self.all.remove(batch)

    def find(self) -> list[Change]:
        """The caller must put each in its node, or have that read again."""
        return flat(batch.changes() for batch in self.all)
