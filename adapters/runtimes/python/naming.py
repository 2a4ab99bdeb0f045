"""Names the game's containers: goes breadth first through its objects, and reads those that are
new or have changed."""
from __future__ import annotations

from itertools import count
from typing import Any, Callable

from .nodes import COLLECTIONS, Node
from .patterns import Patterns
from .link import Link
from .roots import Root
from .shapes import SERIALS, Shapes

DEEPEST, MOST_VALUES = 64, 400_000
SMALL = 64  # Past that many values, containers up to this size are entered, for as many again.


class Naming:
    def __init__(self, shapes: Shapes, patterns: Patterns, link: Link,
                 read: Callable[[Node, Any], None]) -> None:
        self.shapes, self.patterns, self.link, self.read = shapes, patterns, link, read
        self.nodes: dict[str, Node] = {}  # By path, with a mark where two have the same.
        self.round = self.count = 0  # Of rounds, and of this one's values.
        self.seen: set[int] = set()
        self.found: list[tuple[str, Any]] = []  # What is to be entered at the next depth,
        self.again: list[tuple[str, Any]] = []  # and what was not, as it has a name already.
        self.shared: set[int] = set()  # The ids of those, and of each `self`.
        self.closed: set[str] = set()

    def explore(self, roots: list[Root], held: list[Any]) -> list[Node]:
        """Makes a round, and returns the nodes that are gone."""
        self.round += 1
        self.count, self.again, self.closed = 0, [], set()
        self.seen = {id(root.variables) for root in roots}
        self.found = []
        for root in roots:
            self.meet("\0" + root.name, root.name, root)
        # The object whose method is running is `self`, unless it has a name that lasts longer.
        self.found = [item for item in self.found if not item[0].endswith(".self")]
        self.descend()
        unnamed = 0
        receivers = [root.variables["self"] for root in roots if "self" in root.variables]
        for receiver in receivers:
            if id(receiver) not in self.seen:
                unnamed += 1
                self.found = [(f"self#{unnamed}" if unnamed > 1 else "self", receiver)]
                self.descend()
        for value in held:
            if id(value) not in self.seen and self.shapes[type(value)].readers:
                self.found = [(SERIALS.name(value), value)]
                self.descend()
        self.shared = {*map(id, receivers + held), *(id(value) for _, value in self.again)}
        gone = [key for key, node in self.nodes.items() if node.round != self.round]
        return list(map(self.nodes.pop, gone))

    def descend(self) -> None:
        for depth in count():
            if not self.found:
                return
            # It stops between two depths, so that what is left out does not shift with each frame.
            if depth == DEEPEST or self.count > 2 * MOST_VALUES:
                self.link.note(f"values over {depth} objects deep are not watched; "
                               "to go deeper, `ignore` large constant tables")
                self.found = []
                return
            self.enter_level()

    def enter_level(self) -> None:
        """Most objects are where they were, so that case is written out here."""
        level, self.found = self.found, []
        found, nodes, seen, this_round = self.found, self.nodes, self.seen, self.round
        for path, value in level:
            node = nodes.get(path)
            if not (node and node.object is value and node.is_current and node.round != this_round
                    and node.identity not in seen and self.count <= MOST_VALUES
                    and not node.is_sprite):
                self.enter(path, value)
                continue
            node.round = this_round
            self.count += len(node.values)
            if node.identity:
                seen.add(node.identity)
            found += node.inside

    def enter(self, path: str, value: Any) -> None:
        shapes, patterns = self.shapes, self.patterns
        shape = shapes[type(value)]
        if id(value) in self.seen:
            self.again.append((path, value))
            return
        if shape.is_code and not shapes.holds_state(value):
            return
        if not shape.is_value:
            self.seen.add(id(value))
        if patterns.subtrees and patterns.closed(path):
            self.closed.add(path)
            return
        if self.count > MOST_VALUES and isinstance(value, COLLECTIONS) and len(value) > SMALL:
            self.link.note(f"past {MOST_VALUES} values, collections of over {SMALL} are not "
                           "watched; `ignore` large constant tables")
            return
        # Outside groups a this_round would mislead: games make a score's digits anew in each frame.
        if shape.groups and getattr(value, shape.groups, None):
            path = SERIALS.name(value)
        self.meet(path, path, value)

    def meet(self, key: str, path: str, value: Any) -> None:
        while (node := self.nodes.get(key)) and node.round == self.round:
            key += "\0"
        if not node:
            node = self.nodes[key] = Node(path)
        if not (node.is_current and node.object is value):
            self.read(node, value)
        node.round = self.round
        self.count += len(node.values)
        self.found += node.inside
