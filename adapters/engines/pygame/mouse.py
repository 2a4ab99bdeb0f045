"""The scripted mouse."""
from __future__ import annotations

from typing import Any, Callable, Collection

import pygame

from ...runtimes.python.patching import Function, wrap
from .queue import Queue

# The numbers in events, in the order of get_pressed. The wheel has 4 and 5.
BUTTONS = {"left": 1, "middle": 2, "right": 3, "back": 6, "forward": 7}


def flags(buttons: Collection[int], count: int = len(BUTTONS)) -> tuple[bool, ...]:
    return tuple(number in buttons for number in BUTTONS.values())[:count]


def simulate_pointer() -> None:
    """With no display, SDL refuses every cursor, and grabs nothing."""
    cursor: tuple[Any, ...] = (pygame.SYSTEM_CURSOR_ARROW,)
    is_grabbed = is_relative = False

    def set_cursor(real: Function, *system: int, **by_kind: Any) -> None:
        nonlocal cursor
        pygame.mouse.get_visible()  # For pygame's own error, if the display is not started.
        cursor, = by_kind.values() or [system]

    def set_grab(real: Function, grab: bool) -> None:
        nonlocal is_grabbed
        real(grab)
        is_grabbed = bool(grab and pygame.display.get_surface())

    def set_relative(real: Function, enable: bool) -> None:
        nonlocal is_relative
        is_relative = bool(enable)

    wrap(pygame.mouse, "_set_cursor", set_cursor)
    wrap(pygame.mouse, "set_system_cursor", set_cursor)
    wrap(pygame.mouse, "_get_cursor", lambda real: cursor)
    wrap(pygame.event, "set_grab", set_grab)
    wrap(pygame.event, "get_grab", lambda real: real() or is_grabbed)
    wrap(pygame.mouse, "set_relative_mode", set_relative)
    wrap(pygame.mouse, "get_visible", lambda real: real() and not is_relative)
    wrap(pygame.mouse, "get_relative_mode",
         lambda real: is_relative or is_grabbed and not pygame.mouse.get_visible())


class Mouse:
    def __init__(self, queue: Queue) -> None:
        self.queue = queue
        self.position = (0, 0)
        self.travel = (0, 0)  # Since the game last asked.
        self.held: set[int] = set()
        self.went: dict[int, set[int]] = {}  # The buttons that went down, and up, this frame.
        self.on_warp: Callable[[tuple[int, int]], None] = lambda position: None
        vars(pygame.mouse).update(
            get_pos=lambda desktop=False: self.position, set_pos=self.warp, get_rel=self.movement,
            get_pressed=lambda num_buttons=3, desktop=False: flags(self.held, num_buttons),
            get_just_pressed=lambda: flags(self.went.get(pygame.MOUSEBUTTONDOWN, ())),
            get_just_released=lambda: flags(self.went.get(pygame.MOUSEBUTTONUP, ())),
            get_focused=lambda: True)
        if not queue.timeline.link.playing:
            simulate_pointer()

    def start_frame(self) -> None:
        self.went = {}
        for event in self.queue.arrived:
            if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                self.went.setdefault(event.type, set()).add(event.button)

    def add(self, kind: int, **attributes: Any) -> None:
        self.queue.add(kind, **attributes, touch=False, window=None)

    def move_by(self, x: float, y: float) -> None:
        step = int(x), int(y)
        if step != (0, 0):
            self.travel = self.travel[0] + step[0], self.travel[1] + step[1]
            self.add(pygame.MOUSEMOTION, pos=self.position, rel=step,
                     buttons=tuple(map(int, flags(self.held, 3))))

    def move_to(self, x: float, y: float) -> None:
        before, self.position = self.position, (int(x), int(y))
        self.move_by(int(x) - before[0], int(y) - before[1])

    def click(self, name: str, down: bool, x: float, y: float) -> None:
        self.move_to(x, y)
        (self.held.add if down else self.held.discard)(BUTTONS[name])
        self.add(pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP, pos=self.position,
                 button=BUTTONS[name])

    def scroll(self, x: float, y: float) -> None:
        """pygame also reports the wheel as two buttons, as it did before SDL 2."""
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP) if int(y) else ():
            self.add(kind, pos=self.position, button=4 if y > 0 else 5)
        self.add(pygame.MOUSEWHEEL, x=int(x), y=int(y), precise_x=x, precise_y=y, flipped=False)

    def warp(self, *where: Any) -> None:
        x, y = where if len(where) == 2 else where[0]
        self.position, self.travel = (int(x), int(y)), (0, 0)
        self.on_warp(self.position)

    def movement(self) -> tuple[int, int]:
        travel, self.travel = self.travel, (0, 0)
        return travel
