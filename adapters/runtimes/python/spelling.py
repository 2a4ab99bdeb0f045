"""Values as text: for the protocol, and to put keys and the members of sets in order."""
from __future__ import annotations

import enum
import json
import numbers
import os
from array import array
from functools import lru_cache
from itertools import chain
from operator import is_
from typing import Any, Callable

from .engine_types import TYPES

HOME = os.path.expanduser("~")
LONGEST_TEXT = 1000


def quoted(text: str) -> str:
    return json.dumps(text.replace(HOME, "~")[:LONGEST_TEXT].encode("utf-8", "replace").decode())


@lru_cache(maxsize=None)
def spelling(kind: type) -> Callable[[Any], str] | None:
    """How the protocol writes a value of this type, if it is a field."""
    if issubclass(kind, type(None)):
        return lambda value: "null"
    if kind.__name__ in ("bool", "bool_"):  # NumPy has its own.
        return lambda value: "true" if value else "false"
    if issubclass(kind, enum.Enum):
        return lambda value: quoted(str(value._name_))
    if issubclass(kind, str):
        return quoted
    if issubclass(kind, numbers.Integral):
        return lambda value: str(int(value))
    if issubclass(kind, numbers.Real) or kind.__name__ == "Decimal":
        return lambda value: float(value).hex()
    return None


def describe(value: Any, deep: bool = True) -> str:
    """Text that tells keys, or a set's members, apart, with no address in it."""
    kind: Any = type(value)
    spell = spelling(kind)
    if spell:
        return spell(value)
    if isinstance(value, (tuple, *TYPES.vectors)):
        return "(" + ",".join(describe(item, deep) for item in value) + ")"
    if isinstance(value, type):
        return value.__name__
    inside = getattr(value, "__dict__", {}) if deep else {}
    return type(value).__name__ + "".join(describe(item, False) for item in inside.values())


class Descriptions:
    """Those of the members of sets, which are sorted by them in every walk."""

    def __init__(self) -> None:
        self.latest: dict[int, tuple[Any, ...]] = {}
        self.earlier = self.latest

    def start_walk(self) -> None:
        self.latest, self.earlier = {}, self.latest

    def of(self, member: Any) -> str:
        known = self.latest.get(id(member))
        if not known:
            known = self.earlier.get(id(member))
            if not (known and self.still_holds(*known)):
                known = self.make(member)
            self.latest[id(member)] = known
        return str(known[0])

    @staticmethod
    def make(member: Any) -> tuple[Any, ...]:
        values = [member, *getattr(member, "__dict__", {}).values()]
        inner = values + [item for value in values if isinstance(value, tuple) for item in value]
        geometry = [value for value in inner if isinstance(value, tuple(TYPES.vectors))]
        is_nested = any(isinstance(item, tuple) for item in inner[len(values):])
        bits = None if is_nested else array("d", chain(*geometry)).tobytes()
        return describe(member), member, values[1:], geometry, bits

    @staticmethod
    def still_holds(_: str, member: Any, values: list[Any], geometry: list[Any], bits: Any) -> bool:
        now = getattr(member, "__dict__", {}).values()
        return (len(now) == len(values) and all(map(is_, now, values))
                and bool(array("d", chain(*geometry)).tobytes() == bits))


DESCRIPTIONS = Descriptions()
