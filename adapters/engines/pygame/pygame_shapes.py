"""How each type of value is read: as a field, as a container, or not at all."""
from __future__ import annotations

import enum
import sys
import weakref
from collections import Counter, deque
from types import FunctionType, GeneratorType, MemberDescriptorType, SimpleNamespace
from typing import Any, Callable, Collection, Iterator, Optional, Sized, Tuple

import pygame

from pygame_source import Source
from pygame_spelling import COMPONENTS, DESCRIPTIONS, describe, spelling

# A container's keys (None: 0, 1, 2...) and values. Both are live: iterating them again later gives
# what the container holds then.
Part = Tuple[Optional[Collection[Any]], Collection[Any]]
Reader = Callable[[Any], Part]

GROUP_INTERNALS = ("spritedict", "lostsprites", "_spritelayers", "_spritelist")
SPRITE_PROPERTIES = ("_Sprite__rect", "_Sprite__image")  # Where pygame-ce keeps them.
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
        except AttributeError:
            return slot  # Unset, and so no field.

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
    for base, names in COMPONENTS.items():
        if issubclass(kind, base):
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
    if issubclass(kind, pygame.sprite.AbstractGroup):
        return lambda group: (None, Reread(group.sprites))
    if (kind.__module__, kind.__name__) in (("numpy", "ndarray"), ("array", "array")):
        return lambda items: (None, Reread(lambda: flat(items)))
    return None


def flat(items: Any) -> list[Any]:
    return list((items.ravel() if hasattr(items, "ravel") else items)[:MOST_IN_ARRAY].tolist())


class Shape:
    def __init__(self, kind: type, source: Source) -> None:
        self.spell = spelling(kind)
        self.is_sprite = issubclass(kind, pygame.sprite.Sprite)
        self.is_code = issubclass(kind, (type, FunctionType, GeneratorType))
        # Equal tuples may or may not be one object, and games share and replace vectors freely, so
        # these are named at every place that holds them.
        self.is_value = issubclass(kind, (tuple, frozenset)) or kind in COMPONENTS
        self.has_attributes = False
        self.readers: list[Reader] = []
        if self.spell or issubclass(kind, enum.EnumMeta):
            return
        if self.is_code:
            readers = {FunctionType: read_closure, GeneratorType: read_generator}
            self.readers = [readers.get(kind, read_attributes)]
            return
        if content := content_reader(kind):
            self.readers.append(content)
        if issubclass(kind, pygame.sprite.AbstractGroup):
            self.readers.append(lambda group: (("length",), Reread(lambda: (len(group),))))
        own = [base for base in kind.__mro__ if source.owns(sys.modules.get(base.__module__))]
        if (own and kind.__dictoffset__) or self.is_sprite or kind is SimpleNamespace:
            self.has_attributes = True
            self.readers.append(read_attributes)
        slots = {name: slot for base in own for name, slot in vars(base).items()
                 if isinstance(slot, MemberDescriptorType)}
        if slots:
            self.readers.append(slot_reader(slots))


class Shapes(dict):  # type: ignore[type-arg]
    """The Shape of each type, and the names of sprites: `Enemy#3` is the third Enemy made."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.made: Counter[str] = Counter()
        self.sprites: weakref.WeakValueDictionary[str, Any] = weakref.WeakValueDictionary()
        self.sprite_names: dict[int, str] = {}
        start = pygame.sprite.Sprite.__init__

        def start_and_name(sprite: Any, *groups: Any) -> None:
            self.sprite_name(sprite)
            start(sprite, *groups)

        setattr(pygame.sprite.Sprite, "__init__", start_and_name)

    def __missing__(self, kind: type) -> Shape:
        self[kind] = shape = Shape(kind, self.source)
        return shape

    def sprite_name(self, sprite: Any) -> str:
        name = self.sprite_names.get(id(sprite))
        if name is None:
            kind = type(sprite).__name__
            self.made[kind] += 1
            name = self.sprite_names[id(sprite)] = f"{kind}#{self.made[kind]}"
            self.sprites[name] = sprite
            weakref.finalize(sprite, self.sprite_names.pop, id(sprite))
        return name

    def holds_state(self, code: Any) -> bool:
        """Whether a class, function or generator is the game's, and may have variables."""
        if isinstance(code, type):
            return self.source.owns(sys.modules.get(code.__module__))
        if isinstance(code, FunctionType):
            return bool(code.__closure__ and self.source.owns_file(code.__code__.co_filename))
        return self.source.owns_file(code.gi_code.co_filename)

    def step(self, key: Any, place: int) -> str | None:
        """The end of the path to what `key` holds, or None for Python's and pygame's own keys."""
        if isinstance(key, str) and key.isidentifier():
            if key in SPRITE_PROPERTIES:
                return "." + key.rpartition("_")[2]
            internal = key.startswith(("__", "_Sprite__", "_abc_")) or key in GROUP_INTERNALS
            return None if internal else "." + key
        if isinstance(key, pygame.sprite.Sprite):
            return f"[{self.sprite_name(key)}]"
        if self[type(key)].spell or isinstance(key, (tuple, type)):
            return f"[{describe(key)}]"
        return f"[#{place}]"
