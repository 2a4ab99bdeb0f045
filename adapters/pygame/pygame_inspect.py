"""The numbers that the game's functions are given, and those that its lines put in variables."""
from __future__ import annotations

import dis
import numbers
from functools import lru_cache
from inspect import getattr_static
from types import CodeType, FrameType, MemberDescriptorType
from typing import Any, Callable, Iterable, Iterator, Tuple

import pygame

from pygame_protocol import Link
from pygame_source import Source

MOST_LINES = 20_000  # In a frame.
VECTORS = (pygame.Vector2, pygame.Vector3, pygame.Rect, getattr(pygame, "FRect", pygame.Rect))
Named = Tuple[str, Any]


def is_number(value: Any) -> bool:
    return type(value) in (float, int) or (
        isinstance(value, numbers.Real) and not isinstance(value, bool))


def component(value: Any, axis: str) -> Any:
    """Runs none of the game's code."""
    if isinstance(value, VECTORS):
        return getattr(value, axis, None)
    if isinstance(value, dict):
        return dict.get(value, axis)
    found = getattr_static(value, axis, None)
    return getattr(value, axis, None) if isinstance(found, MemberDescriptorType) else found


def numbers_in(name: str, value: Any) -> list[Named]:
    """The number itself, or the components of a vector or a pair."""
    if is_number(value):
        return [(name, value)]
    if value is None or name == "self" or isinstance(value, (str, bool, type)):
        return []
    if isinstance(value, (tuple, list)) or (type(value).__name__ == "ndarray" and value.ndim == 1):
        parts = list(value) if len(value) in (2, 3) else [None]
    else:
        parts = [component(value, axis) for axis in "xyz"]
    if not all(map(is_number, parts[:2])):
        return []
    return [(f"{name}.{axis}", part) for axis, part in zip("xyz", parts) if is_number(part)]


@lru_cache(maxsize=None)
def variables_by_line(code: CodeType, file: str) -> dict[int, list[str]]:
    """Those that each line may change: a vector is changed by a line that only loads it."""
    starts, line = dict(dis.findlinestarts(code)), 0
    names: dict[int, dict[str, None]] = {}
    for step in dis.get_instructions(code):
        line = starts.get(step.offset) or line
        if step.opname == "STORE_GLOBAL" or step.opname.split("_")[1:2] in (
                ["FAST"], ["NAME"], ["DEREF"]):
            some = step.argval if isinstance(step.argval, tuple) else [step.argval]
            names.setdefault(line, {}).update(dict.fromkeys(some))
    return {line: list(some) for line, some in names.items()}


def numbers_at(frame: FrameType, line: int) -> Iterator[Named]:
    code, variables = frame.f_code, frame.f_locals
    own = code.co_varnames + code.co_cellvars + code.co_freevars
    for name in variables_by_line(code, code.co_filename).get(line, ()):
        is_local = name in variables or name in own
        yield from numbers_in(name, (variables if is_local else frame.f_globals).get(name))


class Inspector:
    def __init__(self, link: Link, source: Source, spell: Callable[[Any], str]) -> None:
        self.link = link
        self.source = source
        self.spell = spell
        self.room = 0
        # The line that each call is at, and its numbers as that line began.
        self.running: dict[FrameType, tuple[int, dict[str, Any]]] = {}

    def start_frame(self, frames: list[FrameType]) -> None:
        self.room, self.running = MOST_LINES, {}
        for frame in frames:
            self.begin_line(frame)

    def begin_line(self, frame: FrameType) -> None:
        self.running[frame] = frame.f_lineno, dict(numbers_at(frame, frame.f_lineno))

    def on_event(self, frame: FrameType, event: str) -> None:
        code = frame.f_code
        if event == "call" and frame.f_lineno <= code.co_firstlineno:  # Not a generator going on.
            for name in code.co_varnames[:code.co_argcount + code.co_kwonlyargcount]:
                self.send("given", frame, code.co_firstlineno,
                          numbers_in(name, frame.f_locals.get(name)))
            return
        if frame in self.running:
            line, before = self.running.pop(frame)
            self.send("held", frame, line, [(name, value) for name, value in numbers_at(frame, line)
                                            if before.get(name) != value])
        if event != "return":
            self.begin_line(frame)

    def send(self, word: str, frame: FrameType, line: int, named: Iterable[Named]) -> None:
        for name, value in named:
            if self.room:
                self.room -= 1
                site = self.source.site_of(frame.f_code.co_filename, line)
                self.link.outbox.append(f"{word} {site}\t{self.source.caller_of(frame)}\t{name}\t"
                                        + self.spell(value))
