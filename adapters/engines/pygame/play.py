"""For `retick play`: passes on what the player does in the real window."""
from __future__ import annotations

import importlib
import os
import sys
from typing import Any, Iterator

import pygame

from ...runtimes.python.devices import KEY_CODES, click_line
from .controller import AXES, BUTTONS as PAD_BUTTONS
from .gamepad import Gamepad
from .keyboard import key_name
from .mouse import BUTTONS, Mouse
from .queue import REAL

DESKTOP = (1024, 768)  # That of a replay, which has no screen.
set_pos = pygame.mouse.set_pos
KEYS = {getattr(pygame, "K_" + key_name(code)): code for code in KEY_CODES}


def show_the_replays_desktop() -> None:
    display = pygame.display
    real_info, real_set_mode = display.Info, display.set_mode

    class Info:
        def __init__(self) -> None:
            screen, self._real = display.get_surface(), real_info()
            self.current_w, self.current_h = screen.get_size() if screen else DESKTOP

        def __getattr__(self, name: str) -> Any:
            return getattr(self._real, name)

    def set_mode(size: Any = (0, 0), *args: Any, **keywords: Any) -> Any:
        screen = real_set_mode(size if all(size) else DESKTOP, *args, **keywords)
        if display.get_driver() in ("dummy", "offscreen"):
            print("there is no display to open a window on; check DISPLAY", file=sys.stderr)
            os._exit(127)
        return screen

    vars(display).update(Info=Info, set_mode=set_mode, get_desktop_sizes=lambda: [DESKTOP],
                         list_modes=lambda *args, **keywords: [DESKTOP])


def open_gamepad() -> Any:
    controller = importlib.import_module("pygame._sdl2.controller")
    controller.init()
    usable = filter(controller.is_controller, range(controller.get_count()))
    return next(map(controller.Controller, usable), None)


class Player:
    def __init__(self, mouse: Mouse, gamepad: Gamepad) -> None:
        mouse.on_warp = set_pos
        show_the_replays_desktop()
        self.gamepad = open_gamepad()
        if self.gamepad:  # A replay has one from the start if any event needs it.
            gamepad.plug_in()
            gamepad.queue.timeline.link.outbox.append("heard padaxis leftx 0")

    def heard(self) -> Iterator[str]:
        for event in REAL["get"]() if pygame.display.get_init() else ():
            yield from self.lines_for(event)

    def lines_for(self, event: pygame.event.Event) -> Iterator[str]:
        kind = event.type
        way = "up" if kind in (pygame.KEYUP, pygame.MOUSEBUTTONUP,
                               pygame.CONTROLLERBUTTONUP) else "down"
        if kind == pygame.QUIT:
            sys.stdout.flush()
            os._exit(0)
        elif kind in (pygame.KEYDOWN, pygame.KEYUP) and event.key in KEYS:
            yield f"key{way} {KEYS[event.key]}"
        elif kind == pygame.TEXTINPUT:  # A key brings the rest with it.
            yield from (f"text {letter}" for letter in event.text if letter > "\xa0")
        elif kind == pygame.MOUSEMOTION:
            captured = pygame.event.get_grab() and not pygame.mouse.get_visible()
            yield "motion %d %d" % event.rel if captured else "pointermove %d %d" % event.pos
        elif kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            for name in (name for name, number in BUTTONS.items() if number == event.button):
                yield click_line(name, way == "down", *event.pos)
        elif kind == pygame.MOUSEWHEEL:
            yield f"wheel {event.x} {event.y}"
        elif kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP) and self.gamepad:
            yield from (f"pad{way} {name}" for name in PAD_BUTTONS[event.button:event.button + 1])
        elif kind == pygame.CONTROLLERAXISMOTION and self.gamepad:
            yield f"padaxis {AXES[event.axis]} {event.value / 32768:.4g}"
