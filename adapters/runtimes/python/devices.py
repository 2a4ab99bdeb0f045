"""The lines of input, and the keyboard that they speak of: a US one, with Num Lock on."""
from __future__ import annotations

import string
from typing import NamedTuple, Protocol

from .clock import MS, SECOND

KEY_CODES = [
    *(f"Key{letter}" for letter in string.ascii_uppercase),
    *(f"{kind}{digit}" for kind in ("Digit", "Numpad") for digit in string.digits),
    *"""ArrowUp ArrowDown ArrowLeft ArrowRight Enter Equal BracketLeft BracketRight ShiftLeft
    ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight NumpadEnter NumpadAdd
    NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal ContextMenu Space Escape Tab Backspace
    Comma Period Minus Slash Backslash Semicolon Quote Backquote Insert Delete Home End PageUp
    PageDown CapsLock NumLock ScrollLock Pause PrintScreen""".split(),
    *(f"F{number}" for number in range(1, 16))]
SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?'))
TEXT_DELAY, TEXT_PERIOD = 500 * MS, SECOND // 30  # The desktop's own repeat, which text follows.
# An Xbox 360's controls, in the order that Linux gives them.
PAD_BUTTONS = ("a", "b", "x", "y", "leftshoulder", "rightshoulder", "back", "start", "leftstick",
               "rightstick", "guide")
PAD_AXES = ("leftx", "lefty", "triggerleft", "rightx", "righty", "triggerright")
PAD_NAME, PAD_GUID = "Xbox 360 Controller", "030000005e0400008e02000010010000"


class Keyboard(Protocol):
    def move(self, code: str, down: bool) -> None: ...
    def type(self, text: str) -> None: ...


class Mouse(Protocol):
    def move_to(self, x: float, y: float) -> None: ...
    def move_by(self, x: float, y: float) -> None: ...
    def scroll(self, x: float, y: float) -> None: ...
    def click(self, name: str, down: bool, x: float, y: float) -> None: ...


class Gamepad(Protocol):
    def move(self, name: str, value: float) -> None: ...


class Devices(NamedTuple):
    keyboard: Keyboard
    mouse: Mouse
    gamepad: Gamepad

    def deliver(self, kind: str, argument: str) -> None:
        words, down = argument.split(), kind.endswith("down")
        moves = {"pointermove": self.mouse.move_to, "motion": self.mouse.move_by,
                 "wheel": self.mouse.scroll}
        if kind in ("keydown", "keyup"):
            self.keyboard.move(argument, down)
        elif kind == "text":
            self.keyboard.type(argument)
        elif kind in moves:
            moves[kind](*map(float, words))
        elif kind in ("pointerdown", "pointerup"):
            self.mouse.click("left", down, *map(float, words))
        elif kind in ("mousedown", "mouseup"):
            self.mouse.click(words[0], down, *map(float, words[1:]))
        elif kind in ("paddown", "padup", "padaxis"):
            self.gamepad.move(words[0], float(words[1] if kind == "padaxis" else down))


def click_line(button: str, down: bool, x: float, y: float) -> str:
    way = "down" if down else "up"
    return (f"pointer{way}" if button == "left" else f"mouse{way} {button}") + f" {x:.0f} {y:.0f}"
