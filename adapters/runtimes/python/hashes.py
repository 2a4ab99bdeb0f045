"""A set of objects goes by their addresses, which change with each process and each edit. A game
may draw in that order, so for a golden's picture an object's hash is its place among its kind."""
from __future__ import annotations

import weakref
from typing import Any

from .patching import set_in_type


def steady_hashes() -> None:
    """It reaches the classes that are made from now on, and have no hash of their own."""
    counts: dict[str, int] = {}
    known: dict[int, tuple[int, Any]] = {}  # By id: the hash, and what keeps that id true.

    def hash_of(thing: object) -> int:
        key = id(thing)
        if key not in known:
            kind = type(thing).__qualname__
            counts[kind] = counts.get(kind, 0) + 1
            try:
                known[key] = counts[kind], weakref.ref(thing, lambda _: known.pop(key, None))
            except TypeError:
                known[key] = counts[kind], thing
        return known[key][0]

    set_in_type(object, "__hash__", hash_of)
