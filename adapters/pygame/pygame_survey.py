"""Finds the game's fields: goes breadth first through its objects, and keeps a live view of each
container."""
from __future__ import annotations

from bisect import bisect
from collections import deque
from functools import partial
from itertools import chain, compress, count, islice, repeat
from operator import is_, is_not
from typing import Any, Collection, Optional, Sequence

from pygame_patterns import Patterns
from pygame_places import SIZE, Place
from pygame_protocol import Link
from pygame_roots import Root
from pygame_shapes import MOST_IN_ARRAY, Shapes

DEEPEST, MOST_VALUES = 64, 400_000
SMALL = 64  # Past that many values, containers up to this size are entered, for as many again.
MOST_NAMES = 4  # Of a traced field, besides its own.
PLAIN = frozenset((float, int, bool, str, type(None)))
Paths = Sequence[Optional[str]]  # None for a value that is left out.


class Survey:
    """The containers that the roots lead to, and each of their values with its path."""

    def __init__(self, shapes: Shapes, patterns: Patterns, link: Link, roots: list[Root],
                 last: Survey | None) -> None:
        self.shapes, self.patterns, self.link = shapes, patterns, link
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
        self.starts: list[int] = []  # Of each container, in `paths`;
        self.containers: list[tuple[Root | str, Any]] = []  # and its root or path, and its keys.
        self.anchors: dict[str, Any] = {}  # The objects whose paths do not tell the way to them.
        self.sizes: dict[str, int] = {}
        self.serials: dict[str, tuple[int, dict[int, int]]] = {}  # By list: see number_items.
        self.last = last
        self.explore()
        self.last = None
        # A float may take the place of any plain value that is watched, with no more ado.
        self.takes = [float if path and type(value) in PLAIN else None
                      for path, value in zip(self.paths, self.values)]
        self.lengths = list(map(len, self.value_views))
        self.keys = list(chain.from_iterable(self.key_views))
        self.attributes = list(map(vars, self.owners))

    def explore(self) -> None:
        for root in self.roots:
            self.add(root, root.variables, root.variables.values(), root.hidden)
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
                self.anchors.update(self.found)
                self.descend()

    def descend(self) -> None:
        deepest, most = DEEPEST, 2 * MOST_VALUES
        if self.link.as_first_release:
            deepest, most = 16, len(self.values) + 50_000
        for depth in count():
            if not self.found:
                return
            # It stops between two depths, so that what is left out does not shift with each frame.
            if depth == deepest or len(self.values) > most:
                self.link.note(f"values over {depth} objects deep are not watched; "
                               "to go deeper, `ignore` large constant tables")
                return
            level, self.found = self.found, []
            for path, value in level:
                self.enter(path, value)

    def enter(self, path: str, value: Any) -> None:
        shapes, patterns = self.shapes, self.patterns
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
        is_collection = isinstance(value, (list, deque, dict, set))
        if len(self.values) > MOST_VALUES and is_collection and len(value) > SMALL:
            self.link.note(f"past {MOST_VALUES} values, collections of over {SMALL} are not "
                           "watched; `ignore` large constant tables")
            return
        if is_collection and self.link.study:
            self.sizes[path + ".length"] = len(value)
        # Outside groups a serial would mislead: games make a score's digits anew in each frame.
        if shape.is_sprite and vars(value).get("_Sprite__g"):
            path = shapes.sprite_name(value)
            self.anchors[path] = value
        elif len(shape.readers) == 1 and not (shape.is_code or shape.is_sprite):
            self.places[path] = (len(self.value_views), len(self.key_views), len(self.owners))
        if shape.has_attributes:
            self.owners.append(value)
        for read in shape.readers:
            self.add(path, *read(value))

    def add(self, owner: Root | str, keys: Collection[Any] | None, view: Collection[Any],
            hidden: Collection[str] = ()) -> None:
        path = owner if isinstance(owner, str) else owner.name
        values = list(view)
        plain = PLAIN.issuperset(map(type, values))
        if len(values) == MOST_IN_ARRAY:
            self.link.note(f"only the first {MOST_IN_ARRAY} values of {path} are watched")
        layout = (path, len(values) if keys is None else tuple(keys))
        paths = ((self.last and self.last.named.get(layout))
                 or self.name(path, keys, len(values), hidden))
        self.named[layout] = paths
        if self.link.study and isinstance(view, (list, deque)) and not plain:
            paths = self.number_items(path, list(paths), values)
        self.starts.append(len(self.paths))
        self.containers.append((owner, keys))
        self.paths += paths
        self.values += values
        self.value_views.append(view)
        if keys is not None and type(keys) is not tuple:
            self.key_views.append(keys)
        if not plain:
            shapes = self.shapes
            inside = [(path, value) for path, value in zip(paths, values)
                      if path and shapes[type(value)].readers]
            if keys is not None:
                inside.sort(key=lambda item: item[0])
            self.found += inside

    def number_items(self, path: str, paths: list[str | None], items: list[Any]) -> Paths:
        """Names each object by the index under which it came, so that it can be followed as those
        before it go. The last survey still holds the objects that it knew, and so their ids."""
        used, known = self.last.serials.get(path, (0, {})) if self.last else (0, {})
        serials = {}
        if known.keys().isdisjoint(map(id, items)):
            used = 0
        for index, item in enumerate(items):
            shape = self.shapes[type(item)]
            if paths[index] and shape.readers and not shape.is_value:
                serial = serials[id(item)] = known.get(id(item), max(index, used))
                used = max(used, serial + 1)
                name = paths[index] = f"{path}[{serial}]"
                self.anchors[name] = item
        self.serials[path] = used, serials
        return paths

    def locate(self, path: str) -> Place | None:
        """Call it before the game has gone on."""
        if path in self.sizes and path not in self.paths:
            return self.way_to(path[:-len(".length")], [SIZE])
        if path not in self.paths:
            return None
        place = self.way_from(self.paths.index(path), [])
        if place:
            place.other_names = partial(self.other_names, place)
        return place

    def way_to(self, path: str, keys: list[Any]) -> Place | None:
        """The place that `keys` lead to from the object at `path`."""
        if path in self.anchors:
            return Place(self.anchors[path], keys)
        return self.way_from(self.paths.index(path), keys) if path in self.paths else None

    def way_from(self, position: int, keys: list[Any]) -> Place | None:
        container = bisect(self.starts, position) - 1
        (owner, names), index = self.containers[container], position - self.starts[container]
        keys = [index if names is None else next(islice(names, index, None), None), *keys]
        if isinstance(owner, Root):
            return Place(owner.frame or owner.variables, keys)
        return self.way_to(owner, keys)

    def other_names(self, place: Place) -> list[Place]:
        """By the other holders of the field's object, and of the object that holds that one."""
        found = []
        for depth in range(len(place.keys) - 1, 0, -1)[:2]:
            held = place.after(place.keys[:depth])
            if id(held) not in self.shared and not self.shapes[type(held)].is_value:
                continue
            for position in compress(count(), map(is_, self.values, repeat(held))):
                other = self.paths[position] and self.way_from(position, list(place.keys[depth:]))
                if other and not (other.anchor is place.anchor and other.keys == place.keys):
                    found.append(other)
                if len(found) == MOST_NAMES:
                    return found
        return found

    def name(self, path: str, keys: Collection[Any] | None, length: int,
             hidden: Collection[str]) -> Paths:
        steps: Paths = [f"[{place}]" for place in range(length)] if keys is None else [
            None if hidden and key in hidden else self.shapes.step(key, place)
            for place, key in enumerate(keys)]
        paths = (step and (path + step).lstrip(".") for step in steps)
        wanted = self.patterns.wanted
        return [path if path and (wanted(path) or path.endswith(".self")) else None
                for path in paths]

    def by_path(self) -> dict[str | None, Any]:
        values: dict[str | None, Any] = dict(chain(self.sizes.items(),
                                                   zip(self.paths, self.values)))
        # An ignored subtree must show, or its pattern would seem to match nothing.
        values.update(dict.fromkeys(self.closed, "ignored"))
        return values

    def swap(self, path: str, place: int, value: Any) -> bool:
        """Takes a new object in place of one like it, as games make some anew in every frame."""
        old = self.values[place]
        if (path not in self.places or type(value) is not type(old) or id(value) in self.seen
                or id(old) in self.shared):
            return False
        shape = self.shapes[type(value)]
        values_at, keys_at, owner_at = self.places[path]
        keys, self.value_views[values_at] = shape.readers[0](value)
        if keys is not None and type(keys) is not tuple:
            self.key_views[keys_at] = keys
        if shape.has_attributes:
            self.owners[owner_at], self.attributes[owner_at] = value, vars(value)
        if not shape.is_value:
            self.seen ^= {id(old), id(value)}
        if path in self.anchors:
            self.anchors[path] = value
        self.values[place] = value
        return True

    def still_holds(self, roots: list[Root]) -> bool:
        return (roots == self.roots
                and list(map(len, self.value_views)) == self.lengths
                and list(chain.from_iterable(self.key_views)) == self.keys
                and not any(map(is_not, map(vars, self.owners), self.attributes)))
