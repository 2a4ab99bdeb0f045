"""Scripted keys and text, as from a US keyboard with Num Lock on."""
from __future__ import annotations

from typing import Iterator

import pygame

from ...runtimes.python.clock import MS
from ...runtimes.python.devices import SHIFTED, TEXT_DELAY, TEXT_PERIOD
from .queue import Queue

# The web's codes whose pygame names are not simply the same in capitals.
RENAMED = {
    "Enter": "RETURN", "Equal": "EQUALS", "BracketLeft": "LEFTBRACKET",
    "BracketRight": "RIGHTBRACKET", "ShiftLeft": "LSHIFT", "ShiftRight": "RSHIFT",
    "ControlLeft": "LCTRL", "ControlRight": "RCTRL", "AltLeft": "LALT", "AltRight": "RALT",
    "MetaLeft": "LMETA", "MetaRight": "RMETA", "NumpadEnter": "KP_ENTER", "NumpadAdd": "KP_PLUS",
    "NumpadSubtract": "KP_MINUS", "NumpadMultiply": "KP_MULTIPLY", "NumpadDivide": "KP_DIVIDE",
    "NumpadDecimal": "KP_PERIOD", "ContextMenu": "MENU",
}
SCANCODE_NAMES = {"QUOTE": "APOSTROPHE", "BACKQUOTE": "GRAVE"}
MODIFIERS = {getattr(pygame, "K_" + name): getattr(pygame, "KMOD_" + name) for name in
             ("LSHIFT", "RSHIFT", "LCTRL", "RCTRL", "LALT", "RALT", "LMETA", "RMETA")}
KEYPAD = {getattr(pygame, "K_KP_" + name): text for name, text in zip(
    [*"0123456789", "PERIOD", "DIVIDE", "MULTIPLY", "MINUS", "PLUS", "ENTER"], "0123456789./*-+\r")}


def key_name(code: str) -> str:
    if code in RENAMED:
        return RENAMED[code]
    if code.startswith("Key"):
        return code[3:].lower()
    return code.replace("Digit", "").replace("Arrow", "").replace("Numpad", "KP").upper()


class Pressed:
    """What key.get_pressed returns: a snapshot, indexed by key and ordered by scancode."""

    def __init__(self, scancodes: dict[int, int]) -> None:
        self.scancodes = dict(scancodes)

    def __getitem__(self, key: int) -> bool:
        return key in self.scancodes

    def __len__(self) -> int:
        return 512

    def __iter__(self) -> Iterator[bool]:
        return (place in self.scancodes.values() for place in range(len(self)))

    def count(self, value: bool) -> int:
        return tuple(self).count(value)

    def index(self, value: bool) -> int:
        return tuple(self).index(value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pressed) and self.scancodes == other.scancodes


class Keyboard:
    def __init__(self, queue: Queue) -> None:
        self.queue = queue
        self.held: dict[int, int] = {}  # The scancode of each key.
        self.went: dict[int, dict[int, int]] = {}  # Those that went down, and up, this frame.
        self.mods = 0
        self.repeat = (0, 0)
        self.repeating = 0
        self.takes_text = True
        vars(pygame.key).update(
            get_pressed=lambda: Pressed(self.held), get_mods=lambda: self.mods,
            set_mods=lambda mods: setattr(self, "mods", mods),
            get_just_pressed=lambda: Pressed(self.went.get(pygame.KEYDOWN, {})),
            get_just_released=lambda: Pressed(self.went.get(pygame.KEYUP, {})),
            get_focused=lambda: True, set_repeat=self.set_repeat, get_repeat=lambda: self.repeat,
            start_text_input=lambda: self.take_text(True),
            stop_text_input=lambda: self.take_text(False))

    def start_frame(self) -> None:
        self.went = {}
        for event in self.queue.arrived:
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                self.went.setdefault(event.type, {})[event.key] = event.scancode

    def text_of(self, key: int) -> str:
        text = chr(key) if key < 128 else ""
        shift, caps = bool(self.mods & pygame.KMOD_SHIFT), bool(self.mods & pygame.KMOD_CAPS)
        if not text.isalpha():
            return KEYPAD.get(key, SHIFTED.get(text, text) if shift else text)
        if self.mods & pygame.KMOD_CTRL:
            return chr(key - pygame.K_a + 1)
        return text.upper() if shift != caps else text

    def move(self, code: str, down: bool) -> None:
        name = key_name(code)
        key = getattr(pygame, "K_" + name, None)
        if key is None:
            self.queue.timeline.link.note(f"pygame has no key for the code {code}")
            return
        scancode = getattr(pygame, "KSCAN_" + SCANCODE_NAMES.get(name, name.upper()), 0)
        self.held.pop(key, None)
        self.mods &= ~MODIFIERS.get(key, 0)
        if down:
            self.held[key] = scancode
            self.mods |= MODIFIERS.get(key, 0)
            self.mods ^= pygame.KMOD_CAPS * (key == pygame.K_CAPSLOCK)
        event = self.queue.add(pygame.KEYDOWN if down else pygame.KEYUP, key=key, mod=self.mods,
                               unicode=self.text_of(key), scancode=scancode, window=None)
        if down or key == self.repeating:
            self.queue.timers.pop("key", None)
            self.queue.timers.pop("text", None)
        if down:
            self.repeating = key
            self.queue.repeat("key", event, self.repeat[0] * MS, self.repeat[1] * MS)
            self.type_with_key(event.unicode)

    def type_with_key(self, text: str) -> None:
        if text and text.isprintable() and self.takes_text and not self.mods & pygame.KMOD_CTRL:
            self.type(text)
            self.queue.repeat("text", self.queue.arrived[-1], TEXT_DELAY, TEXT_PERIOD)

    def type(self, text: str) -> None:
        for letter in text if self.takes_text else "":
            self.queue.add(pygame.TEXTINPUT, text=letter, window=None)

    def take_text(self, on: bool) -> None:
        self.takes_text = on
        if not on:
            self.queue.timers.pop("text", None)

    def set_repeat(self, delay: int = 0, interval: int = 0) -> None:
        if delay < 0 or interval < 0:
            raise ValueError("delay and interval parameters must be positive")
        self.repeat = (int(delay), int(interval or delay))
