"""The numbers that the game's functions are given, and those that its lines put in variables."""
from __future__ import annotations

import dis
import numbers
from functools import lru_cache
from itertools import repeat
from types import CodeType, FrameType, MemberDescriptorType, ModuleType
from typing import Any, Callable, Iterable, Iterator, Tuple

from .engine_types import TYPES
from .link import Link
from .source import Source

MOST_LINES = 20_000  # In a frame.
Named = Tuple[str, Any]


@lru_cache(maxsize=None)
def is_number(kind: Any) -> bool:
    return kind is not bool and issubclass(kind, numbers.Real)


@lru_cache(maxsize=None)
def components_of(kind: Any) -> Callable[[Any], Any] | None:
    """What reads the x, y and z of a value of this type, and runs none of the game's code."""
    if issubclass(kind, (tuple, list)) or kind.__name__ == "ndarray":
        return lambda items: items if getattr(items, "ndim", 1) == 1 and len(items) <= 3 else ()
    if issubclass(kind, dict):
        return lambda table: map(dict.get, repeat(table), "xyz")
    if issubclass(kind, tuple(TYPES.vectors)) or isinstance(
            getattr(kind, "x", None), MemberDescriptorType):
        return lambda vector: [getattr(vector, axis, None) for axis in "xyz"]
    if kind.__dictoffset__ and not issubclass(kind, (type, ModuleType)):
        return lambda owner: map(vars(owner).get, "xyz")
    return None


def numbers_in(name: str, value: Any) -> list[Named]:
    """The number itself, or the components of a vector or a pair."""
    kind: Any = type(value)
    if is_number(kind):
        return [(name, value)]
    read = components_of(kind) if name != "self" else None
    parts: list[Any] = []
    for part in read(value) if read else ():
        kind = type(part)
        if not is_number(kind):
            break
        parts.append(part)
    return [(f"{name}.{axis}", part) for axis, part in zip("xyz", parts)] if parts[1:] else []


def variables_by_line(code: CodeType) -> dict[int, list[str]]:
    """Those that each line may change: a vector is changed by a line that only loads it, if that
    also stores or calls."""
    starts, line = dict(dis.findlinestarts(code)), 0
    names: dict[int, dict[str, None]] = {}
    acting = set()
    for step in dis.get_instructions(code):
        line = starts.get(step.offset) or line
        words = step.opname.split("_")
        if "STORE" in words or "CALL" in words:
            acting.add(line)
        if words == ["STORE", "GLOBAL"] or words[1:2] in (["FAST"], ["NAME"], ["DEREF"]):
            some = step.argval if isinstance(step.argval, tuple) else [step.argval]
            names.setdefault(line, {}).update(dict.fromkeys(some))
    return {line: [name for name in some if name != "self"]
            for line, some in names.items() if line in acting}


def numbers_at(frame: FrameType, names: list[str]) -> Iterator[Named]:
    code, variables = frame.f_code, frame.f_locals
    for name in names:
        if name in variables:
            yield from numbers_in(name, variables[name])
        elif name not in code.co_varnames + code.co_cellvars + code.co_freevars:
            yield from numbers_in(name, frame.f_globals.get(name))


class Inspector:
    def __init__(self, link: Link, source: Source, spell: Callable[[Any], str]) -> None:
        self.link = link
        self.source = source
        self.spell = spell
        self.room = 0
        self.variables: dict[int, tuple[dict[int, list[str]], CodeType]] = {}  # By the code's id.
        # The line that each call is at, its variables, and their numbers as that line began.
        self.running: dict[FrameType, tuple[int, list[str], dict[str, Any]]] = {}

    def start_frame(self, frames: list[FrameType]) -> None:
        self.room, self.running = MOST_LINES, {}
        for frame in frames:
            self.begin_line(frame)

    def begin_line(self, frame: FrameType) -> None:
        code, line = frame.f_code, frame.f_lineno
        if id(code) not in self.variables:
            self.variables[id(code)] = variables_by_line(code), code
        if names := self.variables[id(code)][0].get(line):
            self.running[frame] = line, names, dict(numbers_at(frame, names))

    def on_event(self, frame: FrameType, event: str) -> None:
        code = frame.f_code
        if event == "call" and frame.f_lineno <= code.co_firstlineno:  # Not a generator going on.
            for name in code.co_varnames[:code.co_argcount + code.co_kwonlyargcount]:
                self.send("given", frame, code.co_firstlineno,
                          numbers_in(name, frame.f_locals.get(name)))
            return
        if frame in self.running:
            line, names, before = self.running.pop(frame)
            self.send("held", frame, line, [named for named in numbers_at(frame, names)
                                            if before.get(named[0]) != named[1]])
        if event != "return":
            self.begin_line(frame)

    def send(self, word: str, frame: FrameType, line: int, named: Iterable[Named]) -> None:
        for name, value in named:
            if self.room:
                self.room -= 1
                site = self.source.site_of(frame.f_code.co_filename, line)
                self.link.outbox.append(f"{word} {site}\t{self.source.caller_of(frame)}\t{name}\t"
                                        + self.spell(value))
