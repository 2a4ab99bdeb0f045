"""Reads and writes one field by its path, without a walk."""
from __future__ import annotations

import ctypes
import sys
from collections import deque
from functools import reduce
from keyword import iskeyword
from types import FrameType, FunctionType, GeneratorType
from typing import Any, Callable, Sequence

from .engine_types import TYPES

SIZE = object()  # The key of a collection's size.
GONE = (AttributeError, LookupError, TypeError, ValueError)


def cell_of(function: Any, name: str) -> Any:
    return function.__closure__[function.__code__.co_freevars.index(name)]


def frame_of(running: Any) -> Any:
    return getattr(running, "gi_frame", running)


def is_size(owner: Any, key: Any) -> bool:
    return key is SIZE or key == "length" and isinstance(owner, tuple(TYPES.groups))


def get(owner: Any, key: Any) -> Any:
    if is_size(owner, key):
        return len(owner)
    if isinstance(owner, dict):
        return dict.get(owner, key)
    if isinstance(key, int):
        return getattr(owner, "flat", owner)[key]
    if isinstance(owner, FunctionType):
        return cell_of(owner, key).cell_contents
    if isinstance(owner, (FrameType, GeneratorType)):
        return frame_of(owner).f_locals[key]
    return getattr(owner, key)


def shrink(collection: Any, size: int) -> None:
    for item in list(collection)[max(size, 0):][::-1]:
        if isinstance(collection, (list, deque)):
            collection.pop()
        elif isinstance(collection, dict):
            del collection[item]
        else:
            collection.remove(item)


def put(owner: Any, key: Any, value: Any) -> Any:
    """Returns the owner, which is a new one if the old cannot be changed."""
    if is_size(owner, key):
        shrink(owner, value)
    elif isinstance(owner, tuple):
        return (getattr(owner, "_replace")(**{key: value}) if isinstance(key, str)
                else owner[:key] + (value,) + owner[key + 1:])
    elif isinstance(owner, dict) or isinstance(key, int):
        getattr(owner, "flat", owner)[key] = value
    elif isinstance(owner, FunctionType):
        cell_of(owner, key).cell_contents = value
    elif isinstance(owner, (FrameType, GeneratorType)):
        frame = frame_of(owner)
        frame.f_locals[key] = value
        if sys.version_info < (3, 13):
            ctypes.pythonapi.PyFrame_LocalsToFast(ctypes.py_object(frame), ctypes.c_int(0))
    else:
        setattr(owner, key, value)
    return owner


class Place:
    """The keys that lead to a field from an object that lasts. What lies between may be replaced,
    as a vector is by `position = position + step`."""

    def __init__(self, anchor: Any, keys: Sequence[Any]) -> None:
        self.anchor = anchor
        self.keys = keys
        self.is_size = keys[-1] is SIZE or keys[-1] == "length"
        self.other_names: Callable[[], list[Place]] = list  # The same field, by other ways.

    def after(self, keys: Sequence[Any]) -> Any:
        try:
            return reduce(get, keys, self.anchor)
        except GONE:
            return None

    def read(self) -> Any:
        return self.after(self.keys)

    def owner(self) -> Any:
        return self.after(self.keys[:-1])

    def expression(self, name: Callable[[Any], str]) -> str:
        """Source that reads the field. `name` gives a variable that holds a value."""
        owner, text = self.anchor, name(self.anchor)
        for key in self.keys:
            if type(owner) in (dict, list, tuple) and key is not SIZE:
                text += f"[{name(key)}]"
            elif isinstance(key, str) and key.isidentifier() and not (
                    iskeyword(key) or isinstance(owner, dict)) and hasattr(owner, key):
                text += "." + key
            else:
                text = f"get({text}, {name(key)})"
            owner = get(owner, key)
        return text

    def nudge(self, value: Any) -> None:
        """Keeps the type that is there, unless that would lose a fraction which the place takes."""
        old = self.read()
        try:
            like_old = type(old)(value)
            try:
                is_exact = like_old == value or self.keys[-1] is SIZE or isinstance(old, bool)
                self.write(like_old if is_exact else value)
            except (TypeError, ValueError):
                self.write(like_old)
        except (*GONE, OverflowError):
            pass  # It is gone, or cannot hold that.

    def write(self, value: Any) -> None:
        owners = [self.anchor]
        for key in self.keys[:-1]:
            owners.append(get(owners[-1], key))
        for owner, key in zip(owners[::-1], self.keys[::-1]):
            if (value := put(owner, key, value)) is owner:
                return


NOWHERE = Place(None, [""])  # Of a path that the walk does not know.


class Places:
    """A trace reads its fields after every line, so they are compiled into one expression."""

    def __init__(self, places: list[Place]) -> None:
        self.all = places
        self.fetch = self.compile()

    def compile(self) -> Callable[[], list[Any]]:
        names: dict[str, Any] = {"get": get}

        def name(value: Any) -> str:
            names[f"v{id(value)}"] = value
            return f"v{id(value)}"

        texts = ["None" if place is NOWHERE else name(place) + ".read()" if place.read() is None
                 else place.expression(name) for place in self.all]
        fetch: Callable[[], list[Any]] = eval(f"lambda: [{', '.join(texts)}]", names)
        return fetch

    def read(self) -> list[Any]:
        try:
            return self.fetch()
        except GONE:
            self.fetch = self.compile()
            return [place.read() for place in self.all]
