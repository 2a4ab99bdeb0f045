"""Skips the drawing that takes the time, where the game cannot tell."""
from __future__ import annotations

import dis
import sys
from types import CodeType
from typing import Any, Callable

import pygame

from pygame_clock import Timeline
from pygame_source import Source

PIXEL_READERS = (b"get_at", b"surfarray", b"PixelArray", b"get_buffer", b"get_view",
                 b"from_threshold", b"average_color", b"tostring", b"tobytes")


def drops_result(code: CodeType, call: int) -> bool:
    after = (step for step in dis.get_instructions(code) if step.offset > call)
    return next(step.opname for step in after if step.opname != "CALL") == "POP_TOP"


def skipped(draw: Callable[..., Any]) -> Callable[..., Any]:
    """Draws on one pixel instead, so that bad arguments still fail. Games do keep the rectangle
    that a call returns, for hit tests, and such calls are left alone."""
    pixel = pygame.Surface((1, 1), depth=32)
    dropped: dict[tuple[str, int, int], bool] = {}

    def method(screen: pygame.Surface, *args: Any, **keywords: Any) -> Any:
        caller = sys._getframe(1)
        site = (caller.f_code.co_filename, caller.f_code.co_firstlineno, caller.f_lasti)
        if site not in dropped:
            dropped[site] = drops_result(caller.f_code, caller.f_lasti)
        return draw(pixel if dropped[site] else screen, *args, **keywords)

    return method


class Screen(pygame.Surface):
    fill = skipped(pygame.Surface.fill)
    blit = skipped(pygame.Surface.blit)


def install(source: Source, timeline: Timeline) -> None:
    real_set_mode = pygame.display.set_mode

    def set_mode(size: Any = (0, 0), flags: int = 0, *args: Any, **keywords: Any) -> Any:
        # The dummy driver has no renderer, which scaling and vsync need.
        screen: Any = real_set_mode(size, flags & ~(pygame.SCALED | pygame.FULLSCREEN), 32)
        if not source.mentions(PIXEL_READERS):
            screen = Screen(screen.get_size(), 0, screen)
        setattr(pygame.display, "get_surface", lambda: screen)
        return screen

    vars(pygame.display).update(set_mode=set_mode, flip=timeline.flip,
                                update=lambda *areas: timeline.flip())
