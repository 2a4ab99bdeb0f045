"""The scripted keyboard and mouse, as a window's events; and a player's events, as lines."""
from __future__ import annotations

import os
import sys
from typing import Any, Iterator

from ...runtimes.python.devices import KEY_CODES, SHIFTED, TEXT_DELAY, TEXT_PERIOD, click_line
from . import pyglet
from .window import Windows

# The web's codes whose pyglet names are not simply the same in capitals.
RENAMED = {
    "Quote": "APOSTROPHE", "Backquote": "GRAVE", "ShiftLeft": "LSHIFT", "ShiftRight": "RSHIFT",
    "ControlLeft": "LCTRL", "ControlRight": "RCTRL", "AltLeft": "LALT", "AltRight": "RALT",
    "MetaLeft": "LWINDOWS", "MetaRight": "RWINDOWS", "ContextMenu": "MENU", "PrintScreen": "PRINT"}
MODIFIERS = {"Shift": "MOD_SHIFT", "Control": "MOD_CTRL", "Alt": "MOD_ALT", "Meta": "MOD_WINDOWS"}
TEXTS = {"ENTER": "\r", "NUM_ENTER": "\r", "NUM_ADD": "+", "NUM_SUBTRACT": "-", "NUM_MULTIPLY": "*",
         "NUM_DIVIDE": "/", "NUM_DECIMAL": ".", **{f"NUM_{n}": str(n) for n in range(10)}}
MOTIONS = {"HOME": "BEGINNING_OF_LINE", "END": "END_OF_LINE", "PAGEUP": "PREVIOUS_PAGE",
           "PAGEDOWN": "NEXT_PAGE"}
BUTTONS = {"left": 1, "middle": 2, "right": 4, "back": 8, "forward": 16}


def key_name(code: str) -> str:
    for prefix, start in (("Key", ""), ("Digit", "_"), ("Arrow", ""), ("Numpad", "NUM_")):
        if code.startswith(prefix):
            return start + code[len(prefix):].upper()
    return RENAMED.get(code, code.upper())


class Keyboard:
    def __init__(self, windows: Windows) -> None:
        self.windows = windows
        self.held: set[str] = set()
        self.caps_lock = False
        self.repeating, self.repeat_at = "", 0
        windows.timeline.on_frame.append(self.repeat)

    def modifiers(self) -> int:
        key = pyglet.window.key
        held = {getattr(key, name) for start, name in MODIFIERS.items() for code in self.held
                if code.startswith(start)}
        return int(sum(held) + key.MOD_CAPSLOCK * self.caps_lock)

    def move(self, code: str, down: bool) -> None:
        if not self.windows.focused():
            return
        symbol = getattr(pyglet.window.key, key_name(code), None)
        if symbol is None:
            self.windows.timeline.link.note(f"pyglet has no key for the code {code}")
            return
        self.windows.send("on_key_press" if down else "on_key_release", symbol, self.modifiers())
        (self.held.add if down else self.held.discard)(code)
        self.caps_lock ^= down and code == "CapsLock"
        if down:
            self.repeating, self.repeat_at = code, self.windows.timeline.now + TEXT_DELAY
            self.type_with(code)

    def repeat(self) -> None:
        while self.repeating in self.held and self.repeat_at <= self.windows.timeline.frame_end:
            self.repeat_at += TEXT_PERIOD
            self.type_with(self.repeating)

    def type_with(self, code: str) -> None:
        key, name, modifiers = pyglet.window.key, key_name(code), self.modifiers()
        symbol, shift = getattr(key, name), bool(modifiers & key.MOD_SHIFT)
        if motion := getattr(key, "MOTION_" + MOTIONS.get(name, name), None):
            self.windows.send("on_text_motion_select" if shift else "on_text_motion", motion)
        elif not modifiers & (key.MOD_CTRL | key.MOD_ALT):
            text = chr(symbol) if symbol < 128 else ""
            text = SHIFTED.get(text, text) if shift else text
            self.type(TEXTS.get(name, text.upper() if shift != self.caps_lock else text))

    def type(self, text: str) -> None:
        for letter in text:
            self.windows.send("on_text", letter)


class Mouse:
    """retick counts from the top of the window, and pyglet from the bottom."""

    def __init__(self, windows: Windows, keyboard: Keyboard) -> None:
        self.windows, self.keyboard = windows, keyboard
        self.x = self.y = self.held = 0

    def send(self, name: str, *more: Any) -> None:
        if window := self.windows.focused():
            window._mouse_x, window._mouse_y = at = self.x, window.height - 1 - self.y
            if not window._mouse_in_window:
                window._mouse_in_window = True
                self.windows.send("on_mouse_enter", *at)
            self.windows.send(name, *at, *more)

    def move_by(self, x: float, y: float) -> None:
        step = int(x), -int(y)
        if step != (0, 0) and self.held:
            self.send("on_mouse_drag", *step, self.held, self.keyboard.modifiers())
        elif step != (0, 0):
            self.send("on_mouse_motion", *step)

    def move_to(self, x: float, y: float) -> None:
        step, self.x, self.y = (int(x) - self.x, int(y) - self.y), int(x), int(y)
        self.move_by(*step)

    def click(self, name: str, down: bool, x: float, y: float) -> None:
        self.move_to(x, y)
        self.held = self.held & ~BUTTONS[name] | BUTTONS[name] * down
        self.send("on_mouse_press" if down else "on_mouse_release", BUTTONS[name],
                  self.keyboard.modifiers())

    def scroll(self, x: float, y: float) -> None:
        self.send("on_mouse_scroll", x, y)


def lines_for(window: Any, name: str, *args: Any) -> Iterator[str]:
    if name == "on_close":
        sys.stdout.flush()
        os._exit(0)
    elif name in ("on_key_press", "on_key_release"):
        plain = {ord(shifted): ord(text) for text, shifted in SHIFTED.items()}.get(args[0], args[0])
        yield from (f"key{'down' if name == 'on_key_press' else 'up'} {code}" for code in KEY_CODES
                    if getattr(pyglet.window.key, key_name(code), None) == plain)
    elif name == "on_text":  # A key brings the rest with it.
        yield from (f"text {letter}" for letter in args[0] if letter > "\xa0")
    elif name in ("on_mouse_motion", "on_mouse_drag"):
        yield ("motion %d %d" % (args[2], -args[3]) if window._mouse_exclusive
               else "pointermove %d %d" % (args[0], window.height - 1 - args[1]))
    elif name in ("on_mouse_press", "on_mouse_release"):
        at = args[0], window.height - 1 - args[1]
        yield from (click_line(button, name == "on_mouse_press", *at)
                    for button, number in BUTTONS.items() if number == args[2])
    elif name == "on_mouse_scroll":
        yield "wheel %d %d" % args[2:]
