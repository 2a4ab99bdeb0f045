"""How each type of value is read: as a field, as a container, or not at all."""
from __future__ import annotations

import enum
import sys
import weakref
from collections import Counter, deque
from functools import partial
from types import FunctionType, GeneratorType, MemberDescriptorType, SimpleNamespace
from typing import Any, Callable, Collection, Iterator, Optional, Sized, Tuple

from .engine_types import TYPES, fact_of
from .source import Source
from .spelling import DESCRIPTIONS, describe, spelling

# A container's keys (None: 0, 1, 2...) and values. Both are live: iterating them again later gives
# what the container holds then.
Part = Tuple[Optional[Collection[Any]], Collection[Any]]
Reader = Callable[[Any], Part]

MOST_IN_ARRAY = 50_000


class Reread:
    """Makes a live view of what must be fetched afresh each time."""

    def __init__(self, read: Callable[[], Collection[Any]], like: Sized | None = None) -> None:
        self.read = read
        self.like = like  # Has the same length.

    def __iter__(self) -> Iterator[Any]:
        return iter(self.read())

    def __len__(self) -> int:
        return len(self.read() if self.like is None else self.like)

    def __contains__(self, item: object) -> bool:
        return item in self.read()


def read_attributes(owner: Any) -> Part:
    attributes = vars(owner)
    return attributes, attributes.values()


def slot_reader(slots: dict[str, Any]) -> Reader:
    def value(slot: Any, owner: Any) -> Any:
        try:
            return slot.__get__(owner)
        except Exception:  # Unset, or refused by a subclass, and so no field.
            return slot

    return lambda owner: (slots, Reread(lambda: [value(slot, owner) for slot in slots.values()]))


def read_closure(function: Any) -> Part:
    def value(cell: Any) -> Any:
        try:
            return cell.cell_contents
        except ValueError:
            return cell  # Unset, and so no field.

    return function.__code__.co_freevars, Reread(lambda: list(map(value, function.__closure__)))


def read_generator(generator: Any) -> Part:
    def variables() -> Any:
        return generator.gi_frame.f_locals if generator.gi_frame else {}

    return Reread(variables), Reread(lambda: list(variables().values()))


def content_reader(kind: type) -> Reader | None:
    """Reads a plain container, even one of the game's own kind, without running the game's code."""
    if names := fact_of(kind, TYPES.vectors):
        return lambda value: (names, value)
    if issubclass(kind, dict):
        return lambda table: (dict.keys(table), dict.values(table))
    if issubclass(kind, (set, frozenset)):
        return lambda members: (None, Reread(lambda: sorted(members, key=DESCRIPTIONS.of),
                                             members if kind is set else None))
    for sequence in (list, tuple, deque, bytearray):
        if kind is sequence:
            return lambda items: (None, items)
        if issubclass(kind, sequence):
            each, fields = getattr(sequence, "__iter__"), getattr(kind, "_fields", None)
            return lambda items: (fields, Reread(lambda: list(each(items))))
    if fact_of(kind, TYPES.groups):
        members_of: Any = fact_of(kind, TYPES.groups)
        return lambda group: (None, Reread(partial(members_of, group)))
    if (kind.__module__, kind.__name__) in (("numpy", "ndarray"), ("array", "array")):
        return lambda items: (None, Reread(lambda: flat(items)))
    return None


def flat(items: Any) -> list[Any]:
    return list((items.ravel() if hasattr(items, "ravel") else items)[:MOST_IN_ARRAY].tolist())


def private_names(kinds: list[type]) -> Iterator[str]:
    """Those that the classes have, or that their own code uses."""
    for key, member in (item for kind in kinds for item in vars(kind).items()):
        code = getattr(getattr(member, "fset", member), "__code__", None)
        yield from (name for name in (key, *getattr(code, "co_names", ())) if name.startswith("_"))


class Shape:
    def __init__(self, kind: type, source: Source) -> None:
        self.spell = spelling(kind)
        self.groups = fact_of(kind, TYPES.sprites)  # Where a sprite keeps them.
        self.is_code = issubclass(kind, (type, FunctionType, GeneratorType))
        # Equal tuples may or may not be one object, and games share and replace vectors freely, so
        # these are named at every place that holds them.
        self.is_value = issubclass(kind, (tuple, frozenset)) or kind in TYPES.vectors
        self.has_attributes = False
        self.hidden: Collection[str] = ()
        self.readers: list[Reader] = []
        if self.spell or issubclass(kind, enum.EnumMeta):
            return
        if self.is_code:
            readers = {FunctionType: read_closure, GeneratorType: read_generator}
            self.readers = [readers.get(kind, read_attributes)]
            return
        if content := content_reader(kind):
            self.readers.append(content)
        if fact_of(kind, TYPES.groups):
            self.readers.append(lambda group: (("length",), Reread(lambda: (len(group),))))
        own = [base for base in kind.__mro__ if source.owns(sys.modules.get(base.__module__))]
        properties = fact_of(kind, TYPES.properties)
        if kind.__dictoffset__ and (own or properties or self.groups or kind is SimpleNamespace):
            self.has_attributes = True
            self.readers.append(read_attributes)
        slots = {name: slot for base in own for name, slot in vars(base).items()
                 if isinstance(slot, MemberDescriptorType)}
        engines = [base for base in kind.__mro__ if base not in own]
        for name in properties or ():
            slots.update((name, vars(base)[name]) for base in engines[::-1] if name in vars(base))
        if properties and self.has_attributes:
            self.hidden = set(private_names(engines)).difference(properties)
        if slots:
            self.readers.append(slot_reader(slots))


class Serials:
    """Names for objects that no path would name for long: `Enemy#3` is the third Enemy."""

    def __init__(self) -> None:
        self.made: Counter[str] = Counter()
        self.names: dict[int, str] = {}

    def name(self, value: Any) -> str:
        if id(value) not in self.names:
            kind = value.__name__ if isinstance(value, FunctionType) else type(value).__name__
            self.made[kind] += 1
            self.names[id(value)] = f"{kind}#{self.made[kind]}"
            if type(value).__weakrefoffset__:
                weakref.finalize(value, self.names.pop, id(value))
        return self.names[id(value)]


SERIALS = Serials()


class Shapes(dict):  # type: ignore[type-arg]
    """The Shape of each type."""

    def __init__(self, source: Source) -> None:
        self.source = source

    def __missing__(self, kind: type) -> Shape:
        self[kind] = shape = Shape(kind, self.source)
        return shape

    def holds_state(self, code: Any) -> bool:
        """Whether a class, function or generator is the game's, and may have variables."""
        if isinstance(code, type):
            return self.source.owns(sys.modules.get(code.__module__))
        if isinstance(code, FunctionType):
            return bool(code.__closure__ and self.source.owns_file(code.__code__.co_filename))
        return self.source.owns_file(code.gi_code.co_filename)

    def step(self, key: Any, place: int) -> str | None:
        """The end of the path to what `key` holds, or None for Python's and the engine's keys."""
        if isinstance(key, str) and key.isidentifier():
            is_private = key.startswith(("__", "_abc_", *TYPES.private_prefixes))
            name = TYPES.renamed.get(key, None if is_private else key)
            return name and "." + name
        if self[type(key)].groups:
            return f"[{SERIALS.name(key)}]"
        if self[type(key)].spell or isinstance(key, (tuple, type)):
            return f"[{describe(key)}]"
        return f"[#{place}]"
