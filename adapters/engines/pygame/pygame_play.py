"""For `retick play`: keeps real time, and passes on what the player does in the real window."""
from __future__ import annotations

import importlib
import os
import string
import sys
from typing import Any, Iterator

import pygame

from pygame_clock import MS, REAL_TIME, SECOND, Timeline
from pygame_input import Input
from pygame_keyboard import RENAMED, key_name
from pygame_mouse import BUTTONS
from pygame_queue import REAL

SHORTEST_FRAME = 2 * MS
DESKTOP = (1024, 768)  # That of a replay, which has no screen.
CODES = [*(f"Key{letter}" for letter in string.ascii_uppercase),
         *(f"{kind}{digit}" for kind in ("Digit", "Numpad") for digit in string.digits),
         *(f"F{number}" for number in range(1, 16)), *RENAMED,
         *"""ArrowUp ArrowDown ArrowLeft ArrowRight Space Escape Tab Backspace Comma Period Minus
         Slash Backslash Semicolon Quote Backquote Insert Delete Home End PageUp PageDown CapsLock
         NumLock ScrollLock Pause PrintScreen""".split()]
KEYS = {getattr(pygame, "K_" + key_name(code)): code for code in CODES}
# In the order of SDL's numbers.
PAD_BUTTONS = """a b x y back guide start leftstick rightstick leftshoulder rightshoulder dpup
    dpdown dpleft dpright""".split()
PAD_AXES = ("leftx", "lefty", "rightx", "righty", "triggerleft", "triggerright")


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
    """Make it after the rest of the adapter, with pygame's own `set_pos`."""

    def __init__(self, timeline: Timeline, devices: Input, warp: Any) -> None:
        self.timeline = timeline
        self.started = 0
        self.exchange, timeline.next_frame = timeline.next_frame, self.next_frame
        devices.mouse.on_warp = warp
        show_the_replays_desktop()
        self.gamepad = open_gamepad()
        if self.gamepad:  # A replay has one from the start if any event needs it.
            devices.gamepad.plug_in()
            timeline.link.outbox.append("heard padaxis leftx 0")

    def next_frame(self) -> int:
        timeline, clock = self.timeline, REAL_TIME["monotonic_ns"]
        self.started = self.started or clock()
        due = timeline.frame_end + max(timeline.wanted, SHORTEST_FRAME)
        REAL_TIME["sleep"](max(self.started + due - clock(), 0) / SECOND)
        for event in REAL["get"]() if pygame.display.get_init() else ():
            timeline.link.outbox += ["heard " + line for line in self.lines_for(event)]
        timeline.link.outbox.append(f"until {max(clock() - self.started, due)}")
        return self.exchange()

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
                verb = f"pointer{way}" if name == "left" else f"mouse{way} {name}"
                yield verb + " %d %d" % event.pos
        elif kind == pygame.MOUSEWHEEL:
            yield f"wheel {event.x} {event.y}"
        elif kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP) and self.gamepad:
            yield from (f"pad{way} {name}" for name in PAD_BUTTONS[event.button:event.button + 1])
        elif kind == pygame.CONTROLLERAXISMOTION and self.gamepad:
            yield f"padaxis {PAD_AXES[event.axis]} {event.value / 32768:.4g}"
