"""Joins the parts of the pygame adapter, and says what happens between two frames."""
from __future__ import annotations

import pygame_drawing
from pygame_chance import Chance
from pygame_clock import Timeline
from pygame_input import Input
from pygame_patterns import Patterns
from pygame_protocol import Link
from pygame_roots import Roots
from pygame_shapes import Shapes
from pygame_source import Source
from pygame_trace import Tracer
from pygame_walk import Walk


class Session:
    """Patches pygame and Python, whose patched functions then keep the session alive."""

    def __init__(self, game: str) -> None:
        self.link = link = Link()
        source = Source(game)
        shapes = Shapes(source)
        self.roots = Roots(source)
        self.walk = Walk(shapes, Patterns(link.setting("watch"), link.setting("ignore")), link)
        self.timeline = Timeline(self.next_frame, link)
        self.input = Input(self.timeline)
        self.chance = Chance(link, self.timeline)
        self.tracer = Tracer(link, source, shapes, lambda: self.send_fields(True))
        pygame_drawing.install(source, self.timeline)

    def send_fields(self, in_tick: bool) -> None:
        self.walk.send_changes(self.roots.current(in_tick))

    def next_frame(self) -> int:
        """Sends this frame's row, takes the next one's input, and returns when that frame ends."""
        self.tracer.pause()
        self.send_fields(False)
        self.chance.send_draws()
        self.link.outbox.append("done")
        self.link.flush()
        while (line := self.link.read())[0] != "frame":
            self.input.deliver(*line)
        end = int(line[1])
        self.chance.start_frame(end)
        self.tracer.resume()
        return end
