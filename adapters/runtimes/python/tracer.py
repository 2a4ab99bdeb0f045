"""Follows the game's code as it runs: for calls of its tick, and for lines that write a field."""
from __future__ import annotations

import os
import sys
from types import CodeType, FrameType
from typing import Any, Callable

from .inspector import Inspector
from .link import Link
from .source import Source
from .writes import Writes

PATIENCE = 120  # Frames without a tick, after which its name is doubted.
Hook = Callable[[FrameType, str, Any], Any]


class Tracer:
    def __init__(self, link: Link, source: Source, send_fields: Callable[[], None],
                 find: Callable[[str], Any]) -> None:
        self.link = link
        self.source = source
        self.send_fields = send_fields
        self.find = find
        self.tick = "".join(link.setting("tick")[-1:])
        self.tick_owner, _, self.tick_function = self.tick.rpartition(".")
        self.frames_without_tick: int | None = 0 if self.tick else None
        self.writes: Writes | None = None
        self.inspector: Inspector | None = None
        self.running: FrameType | None = None  # The innermost call that is traced,
        self.line = 0  # the line that it is at,
        self.writing_lines: frozenset[int] = frozenset()  # and those that may write a field.
        self.only_writes = False  # In this frame, nothing else is asked of a line.
        self.hooks: dict[int, Hook | None] = {}  # Then: by the code's id, as its hash takes long.
        self.codes: list[CodeType] = []  # So that those ids stay theirs.
        self.own_hooks = (self.on_event, self.on_tick_event)

    def pause(self) -> None:
        sys.settrace(None)
        if self.writes and self.running:
            self.writes.look(self.sites)
        self.running = None
        if self.frames_without_tick is not None:
            self.frames_without_tick += 1
            if self.frames_without_tick == PATIENCE:
                self.link.note(f"the tick function {self.tick} has not been called; "
                               "name it as `function` or `Class.method`")

    def resume(self) -> None:
        if not (self.tick or self.writes):
            return
        frames = list(self.source.own_frames(sys._getframe()))
        if self.inspector:
            self.inspector.start_frame(frames)
        for frame in frames:
            frame.f_trace = self.hook_for(frame)
        self.run_in(self.traced_caller(sys._getframe()))
        if self.writes:
            self.writes.start_frame()
        self.only_writes = not (self.tick or self.inspector)
        self.hooks, self.codes = {}, []
        sys.settrace(self.on_call_for_writes if self.only_writes else self.on_call)

    def is_tick(self, frame: FrameType) -> bool:
        if frame.f_code.co_name != self.tick_function:
            return False
        owner = frame.f_locals.get("self")
        names = ["", frame.f_globals["__name__"], *(kind.__name__ for kind in type(owner).__mro__),
                 os.path.splitext(os.path.basename(frame.f_code.co_filename))[0]]
        return self.tick_owner in names or (
            owner is not None and self.find(self.tick_owner) is owner)

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Hook | None:
        hook = self.hook_for(frame)
        if hook and self.inspector and self.inspector.room:
            self.look_for_writes()
            self.inspector.on_event(frame, event)
        elif self.inspector and not (self.inspector.room or self.tick):
            self.only_writes = True
            sys.settrace(self.on_call_for_writes)
        return hook

    def on_call_for_writes(self, frame: FrameType, event: str, argument: Any) -> Hook | None:
        try:
            return self.hooks[id(frame.f_code)]
        except KeyError:
            self.codes.append(frame.f_code)
            hook = self.hooks[id(frame.f_code)] = self.hook_for(frame)
            return hook

    def hook_for(self, frame: FrameType) -> Hook | None:
        if not self.source.owns_file(frame.f_code.co_filename):
            return None
        if self.tick and self.is_tick(frame):
            return self.on_tick_event
        if self.writes and (self.inspector and self.inspector.room
                            or self.writes.lines_that_may_write(frame.f_code)):
            return self.on_event
        return None

    def on_tick_event(self, frame: FrameType, event: str, argument: Any) -> Hook:
        self.on_event(frame, event, argument)
        if event == "return":
            self.frames_without_tick = None
            self.send_fields()
        return self.on_tick_event

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Hook | None:
        if frame is self.running and event == "line" and self.only_writes:  # Most events are.
            if self.line in self.writing_lines and self.writes:
                self.writes.look(self.sites)
            self.line = frame.f_lineno
            return None  # The frame keeps its hook.
        self.look_for_writes()
        if self.inspector and self.inspector.room:
            self.inspector.on_event(frame, event)
        self.run_in(self.traced_caller(frame) if event == "return" else frame)
        return self.on_event

    def run_in(self, frame: FrameType | None) -> None:
        self.running, self.line = frame, frame.f_lineno if frame else 0
        if frame and self.writes:
            self.writing_lines = self.writes.lines_that_may_write(frame.f_code)

    def traced_caller(self, frame: FrameType) -> FrameType | None:
        caller = frame.f_back
        while caller and caller.f_trace not in self.own_hooks:
            caller = caller.f_back
        return caller

    def look_for_writes(self) -> None:
        if self.line in self.writing_lines and self.writes and self.running:
            self.writes.look(self.sites)

    def sites(self, outside_constructors: bool) -> list[str]:
        """The line that is running, and its caller."""
        calls = [(frame, frame.f_lineno) for frame in self.source.own_frames(self.running)]
        calls[0] = calls[0][0], self.line
        while outside_constructors and calls[1:] and calls[0][0].f_code.co_name == "__init__":
            del calls[0]
        return [*(self.source.site_of(frame.f_code.co_filename, line)
                  for frame, line in calls[:2]), ""][:2]
