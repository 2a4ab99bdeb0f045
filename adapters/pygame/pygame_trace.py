"""Follows the game's code as it runs: for calls of its tick, and for lines that write a field."""
from __future__ import annotations

import ast
import os
import re
import sys
from types import FrameType, FunctionType, ModuleType
from typing import Any, Callable

from pygame_protocol import Link
from pygame_roots import running_functions
from pygame_shapes import Shapes
from pygame_source import Source

STEP = re.compile(r'\[((?:"(?:\\.|[^"\\])*"|[^\]])*)\]|([^.\[]+)')
PATIENCE = 120  # Frames without a tick, after which its name is doubted.


def keys_of(path: str) -> list[Any]:
    def key(index: str, name: str) -> Any:
        try:
            return name or ast.literal_eval(index)
        except (ValueError, SyntaxError):
            return index

    return [key(*step) for step in STEP.findall(path)]


class Tracer:
    def __init__(self, link: Link, source: Source, shapes: Shapes,
                 send_fields: Callable[[], None]) -> None:
        self.link = link
        self.source = source
        self.shapes = shapes
        self.send_fields = send_fields
        self.tick = "".join(link.setting("tick")[-1:])
        self.tick_owner, _, self.tick_function = self.tick.rpartition(".")
        self.frames_without_tick: int | None = 0 if self.tick else None
        self.traced = {path: keys_of(path) for path in link.setting("trace")}
        self.values: dict[str, Any] = {}
        self.line = ("", 0)
        self.sent: set[str] = set()
        if self.tick:
            sys.settrace(self.on_call)

    def pause(self) -> None:
        if self.tick or self.traced:
            sys.settrace(None)
        if self.frames_without_tick is not None:
            self.frames_without_tick += 1
            if self.frames_without_tick == PATIENCE:
                self.link.note(f"the tick function {self.tick} has not been called; "
                               "name it as `function` or `Class.method`")

    def resume(self) -> None:
        if self.traced:
            self.sent.clear()
            self.values = {path: self.look_up(keys) for path, keys in self.traced.items()}
            frame: FrameType | None = sys._getframe()
            innermost = True
            while frame:
                if self.source.owns_file(frame.f_code.co_filename):
                    frame.f_trace = frame.f_trace or self.on_event
                    if innermost:
                        self.line, innermost = (frame.f_code.co_filename, frame.f_lineno), False
                frame = frame.f_back
        if self.tick or self.traced:
            sys.settrace(self.on_call)

    def is_tick(self, frame: FrameType) -> bool:
        if frame.f_code.co_name != self.tick_function:
            return False
        owner = frame.f_locals.get("self")
        names = ["", frame.f_globals["__name__"], *(kind.__name__ for kind in type(owner).__mro__),
                 os.path.splitext(os.path.basename(frame.f_code.co_filename))[0]]
        return self.tick_owner in names or (
            owner is not None and self.find(keys_of(self.tick_owner)) is owner)

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if not self.source.owns_file(frame.f_code.co_filename):
            return None
        if self.is_tick(frame):
            return self.on_tick_event
        return self.on_event if self.traced else None

    def on_tick_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.on_event(frame, event, argument)
        if event == "return":
            self.frames_without_tick = None
            self.send_fields()
            self.link.outbox.append("tick")
        return self.on_tick_event

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        """Whatever changed since the last event, the line that was running then wrote it."""
        for path, keys in self.traced.items():
            value = self.look_up(keys)
            if value != self.values.setdefault(path, value):
                self.values[path] = value
                file, number = self.line
                line = f"where {path}\t{os.path.relpath(file, self.source.folder)}:{number}"
                if value is not None and line not in self.sent:
                    self.sent.add(line)
                    self.link.outbox.append(line)
        running = frame.f_back if event == "return" and frame.f_back else frame
        if self.source.owns_file(running.f_code.co_filename):
            self.line = (running.f_code.co_filename, running.f_lineno)
        return self.on_event

    def look_up(self, keys: list[Any]) -> Any:
        value = self.find(keys)
        return value if self.shapes[type(value)].spell and value == value else None

    def find(self, keys: list[Any]) -> Any:
        value = self.shapes.sprites.get(keys[0], vars(sys.modules["__main__"]).get(keys[0]))
        if keys[0] == "self":
            value = next((frame.f_locals["self"] for frame in running_functions(self.source)
                          if "self" in frame.f_code.co_varnames[:1]), None)
        elif isinstance(value, (FunctionType, ModuleType, type(None))) and len(keys) > 1:
            running = [frame for frame in running_functions(self.source)
                       if frame.f_code.co_name == keys[0]]
            value = running[0].f_locals if running else value or sys.modules.get(keys[0])
        for key in keys[1:]:
            try:
                value = (value.get(key) if hasattr(value, "keys") and hasattr(value, "get") else
                         getattr(value, key) if isinstance(key, str) else value[key])
            except (AttributeError, LookupError, TypeError):
                return None
        return value
