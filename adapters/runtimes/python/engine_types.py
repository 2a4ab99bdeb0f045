"""What the walk and the trace know of an engine's own types. The engine fills it in."""
from __future__ import annotations

from typing import Any, Callable, Collection, TypeVar

Fact = TypeVar("Fact")


class EngineTypes:
    def __init__(self) -> None:
        # The names of their components, which come as new numbers each time that they are read.
        self.vectors: dict[type, tuple[str, ...]] = {}
        self.near_equal: set[type] = set()  # Vectors that are equal when they are only near.
        self.properties: dict[type, tuple[str, ...]] = {}  # Those that are the game's state.
        self.groups: dict[type, Callable[[Any], Collection[Any]]] = {}  # What lists the members.
        self.sprites: dict[type, str] = {}  # The attribute that holds a sprite's groups.
        self.renamed: dict[str, str | None] = {}  # Attributes; None for one that is no state.
        self.private_prefixes: tuple[str, ...] = ()  # Of more such.
        self.harmless: set[str] = set()  # Functions that change nothing that is watched,
        self.methods: set[str] = set()  # and methods that may, though the game has their names too.


def fact_of(kind: type, facts: dict[type, Fact]) -> Fact | None:
    return next((facts[base] for base in kind.__mro__ if base in facts), None)


TYPES = EngineTypes()
