"""Stands between the game and pygame's drawing: records each call for the picture, and skips those
that take the time, where the game cannot tell."""
from __future__ import annotations

import dis
import sys
from types import CodeType
from typing import Any, Callable

import pygame

from ...runtimes.python.clock import Timeline
from ...runtimes.python.patching import Function, set_in_type
from ...runtimes.python.picture import Picture
from .picture import Recorder

PIXEL_READERS = (b"get_at", b"surfarray", b"PixelArray", b"get_buffer", b"get_view",
                 b"from_threshold", b"average_color", b"image.tostring", b"image.tobytes",
                 b"image import", b"image as")
SCREEN_COPIES = tuple(form % name for name in (b"screen", b"SCREEN", b"window", b"win", b"display")
                      for form in (b"%b.copy(", b"%b.subsurface(", b"from_surface(%b"))
# What follows the surface and the colour, as far as the picture needs it.
SHAPES = {"rect": ["rect"], "ellipse": ["rect"], "arc": ["rect", "start_angle", "stop_angle"],
          "circle": ["center", "radius"], "aacircle": ["center", "radius"], "polygon": ["points"],
          "line": ["start_pos", "end_pos"], "aaline": ["start_pos", "end_pos"],
          "lines": ["closed", "points"], "aalines": ["closed", "points"]}
TRANSFORMS = ("flip", "scale", "scale_by", "smoothscale", "smoothscale_by", "scale2x", "rotate",
              "rotozoom")


def drops_result(code: CodeType, call: int) -> bool:
    """Python 3.11 makes a call in two steps, and may be at either."""
    after = (step.opname for step in dis.get_instructions(code) if step.offset > call)
    return next(name for name in after
                if name != "CALL" or "PRECALL" not in dis.opmap) == "POP_TOP"


def wrap_method(kind: type, name: str, wrap: Callable[[Function], Function]) -> None:
    if name in vars(kind):
        set_in_type(kind, name, wrap(vars(kind)[name]))


def in_order(names: list[str], args: tuple[Any, ...], keywords: dict[str, Any]) -> list[Any]:
    return [*args[:len(names)], *(keywords[name] for name in names[len(args):] if name in keywords)]


class Drawing:
    def __init__(self, timeline: Timeline, picture: Picture) -> None:
        self.source = picture.source
        self.timeline = timeline
        self.picture = picture
        self.recorder = Recorder(picture) if picture.is_wanted else None
        self.skipped: Any = None  # The screen, unless the game reads pixels.
        self.pixel = pygame.Surface((1, 1), depth=32)
        self.dropped: dict[tuple[int, int], tuple[bool, CodeType]] = {}
        self.real_set_mode = pygame.display.set_mode
        self.real_flip = pygame.display.flip
        vars(pygame.display).update(set_mode=self.set_mode, flip=self.flip,
                                    update=lambda *areas: self.flip())
        wrap_method(pygame.Surface, "blit", self.onto(Recorder.image, ["source", "dest", "area"]))
        wrap_method(pygame.Surface, "fill", self.onto(Recorder.fill, ["color", "rect"]))
        if self.recorder:
            timeline.on_frame.append(self.recorder.redrawn.clear)
            record_the_rest(self.recorder)

    def flip(self) -> None:
        if self.timeline.link.playing:
            self.real_flip()
        self.timeline.flip()

    def set_mode(self, size: Any = (0, 0), flags: int = 0, *args: Any, **keywords: Any) -> Any:
        if self.timeline.link.playing:  # A replay would not hear of a change of size.
            return self.real_set_mode(size, flags & ~(pygame.RESIZABLE | pygame.FULLSCREEN), 32)
        # The dummy driver has no renderer, which scaling and vsync need.
        screen = self.real_set_mode(size, flags & ~(pygame.SCALED | pygame.FULLSCREEN), 32)
        is_seen = self.picture.needs_pixels or self.reads_pixels()
        self.skipped = None if is_seen else screen
        return screen

    def reads_pixels(self) -> bool:
        """A mask is mostly made of a sprite, but may be made of the screen or of a copy."""
        return self.source.mentions(PIXEL_READERS) or (
            self.source.mentions((b"from_surface",)) and self.source.mentions(SCREEN_COPIES))

    def onto(self, record: Function, names: list[str]) -> Callable[[Function], Function]:
        """On the screen it draws on one pixel instead, so that bad arguments still fail. Games do
        keep the rectangle that a call returns, for hit tests, and such calls are left alone."""
        picture, recorder = self.picture, self.recorder

        def wrap(draw: Function) -> Function:
            def method(target: Any, *args: Any, **keywords: Any) -> Any:
                real = target
                if target is self.skipped:
                    caller = sys._getframe(1)
                    call = id(caller.f_code), caller.f_lasti  # The code's hash takes long.
                    if call not in self.dropped:
                        self.dropped[call] = drops_result(caller.f_code, call[1]), caller.f_code
                    real = self.pixel if self.dropped[call][0] else target
                elif recorder:
                    recorder.touch(target)
                result = draw(real, *args, **keywords)
                if picture.recording:
                    record(recorder, target, *in_order(names, args, keywords))
                return result
            return method
        return wrap


def record_the_rest(recorder: Recorder) -> None:
    picture = recorder.picture

    def many(draw: Function) -> Function:
        def method(target: Any, blit_sequence: Any, *args: Any, **keywords: Any) -> Any:
            recorder.touch(target)
            items = list(blit_sequence)
            result = draw(target, items, *args, **keywords)
            for item in items if picture.recording else ():
                recorder.image(target, *item[:3])
            return result
        return method

    def dot(draw: Function) -> Function:
        def method(target: Any, place: Any, colour: Any) -> None:
            recorder.touch(target)
            draw(target, place, colour)
            if picture.recording:
                recorder.fill(target, colour, (place, (1, 1)))
        return method

    def text(render: Function) -> Function:
        def method(font: Any, *args: Any, **keywords: Any) -> Any:
            surface = render(font, *args, **keywords)
            words, _, colour = in_order(["text", "antialias", "color"], args, keywords)
            recorder.label(surface, words, colour)
            return surface
        return method

    def shape(name: str, draw: Function) -> Function:
        def function(*args: Any, **keywords: Any) -> Any:
            result = draw(*args, **keywords)
            given = in_order(["surface", "color", *SHAPES[name]], args, keywords)
            recorder.touch(given[0])
            if picture.recording:
                recorder.shape(name, *given)
            return result
        return function

    def transform(name: str, change: Function) -> Function:
        def function(*args: Any, **keywords: Any) -> Any:
            result = change(*args, **keywords)
            if picture.recording:
                given = in_order(["surface", "angle"], args, keywords)
                recorder.image(None, given[0], area=result.get_rect(),
                               turn=given[1] if name.startswith("rot") else 0)
            recorder.touch(result)
            return result
        return function

    def set_caption(*args: Any, real: Function = pygame.display.set_caption) -> None:
        real(*args)
        picture.set_caption(args[0])

    for name in ("blits", "fblits"):
        wrap_method(pygame.Surface, name, many)
    wrap_method(pygame.Surface, "set_at", dot)
    wrap_method(pygame.font.Font, "render", text)
    for name in SHAPES.keys() & vars(pygame.draw).keys():
        setattr(pygame.draw, name, shape(name, getattr(pygame.draw, name)))
    for name in vars(pygame.transform).keys() & TRANSFORMS:
        setattr(pygame.transform, name, transform(name, getattr(pygame.transform, name)))
    vars(pygame.display).update(set_caption=set_caption)
