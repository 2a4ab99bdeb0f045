"""Follows the game's code as it runs: for calls of its tick, for the lines that run, and for those
that write a field."""
from __future__ import annotations

import os
import sys
from types import CodeType, FrameType
from typing import Any, Callable

from pygame_cover import lines_of
from pygame_inspect import Inspector
from pygame_protocol import Link
from pygame_source import Source
from pygame_writes import Writes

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
        self.unseen: dict[CodeType, set[int]] | None = None  # While lines are being covered.
        self.writes: Writes | None = None
        self.inspector: Inspector | None = None
        self.running: tuple[FrameType, int] | None = None

    def cover(self, on: bool) -> None:
        self.unseen = {} if on else None

    def pause(self) -> None:
        sys.settrace(None)
        self.look_for_writes()
        if self.frames_without_tick is not None:
            self.frames_without_tick += 1
            if self.frames_without_tick == PATIENCE:
                self.link.note(f"the tick function {self.tick} has not been called; "
                               "name it as `function` or `Class.method`")

    def resume(self) -> None:
        if not (self.tick or self.writes or self.unseen is not None):
            return
        frames = list(self.source.own_frames(sys._getframe()))
        self.running = (frames[0], frames[0].f_lineno) if frames else None
        for frame in frames:
            frame.f_trace = self.hook_for(frame)
        if self.writes:
            self.writes.start_frame()
        if self.inspector:
            self.inspector.start_frame(frames)
        sys.settrace(self.on_call)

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
        return hook

    def hook_for(self, frame: FrameType) -> Hook | None:
        code = frame.f_code
        if not self.source.owns_file(code.co_filename):
            return None
        if self.unseen is not None and code not in self.unseen:
            self.unseen[code] = set(lines_of(code))
        if self.tick and self.is_tick(frame):
            return self.on_tick_event
        if self.writes:
            return self.on_event
        return self.on_line if self.unseen and self.unseen[code] else None

    def on_line(self, frame: FrameType, event: str, argument: Any) -> Hook:
        unseen = self.unseen and self.unseen.get(frame.f_code)
        if unseen and frame.f_lineno in unseen:
            unseen.remove(frame.f_lineno)
            self.link.outbox.append(
                "ran " + self.source.site_of(frame.f_code.co_filename, frame.f_lineno))
        return self.on_line

    def on_tick_event(self, frame: FrameType, event: str, argument: Any) -> Hook:
        self.on_event(frame, event, argument)
        if event == "return":
            self.frames_without_tick = None
            self.send_fields()
        return self.on_tick_event

    def on_event(self, frame: FrameType, event: str, argument: Any) -> Hook:
        self.on_line(frame, event, argument)
        self.look_for_writes()
        if self.inspector and self.inspector.room:
            self.inspector.on_event(frame, event)
        running = next(self.source.own_frames(frame.f_back), None) if event == "return" else frame
        self.running = (running, running.f_lineno) if running else None
        return self.on_event

    def look_for_writes(self) -> None:
        if self.writes and self.running:
            self.writes.look(self.sites)

    def sites(self, outside_constructors: bool) -> list[str]:
        """The line that is running, and its caller."""
        assert self.running
        frames = list(self.source.own_frames(self.running[0]))
        calls = [(frame, frame.f_lineno) for frame in frames]
        calls[0] = self.running
        while outside_constructors and calls[1:] and calls[0][0].f_code.co_name == "__init__":
            del calls[0]
        return [*(self.source.site_of(frame.f_code.co_filename, line)
                  for frame, line in calls[:2]), ""][:2]
