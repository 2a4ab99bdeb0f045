"""Scripted keys and pointer, and timer events, all delivered through pygame's own queue."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Callable, Iterator

import pygame

from pygame_clock import MS, ROUNDING, Timeline

# The web's codes whose pygame names are not simply the same in capitals.
RENAMED = {
    "Enter": "RETURN", "Equal": "EQUALS", "BracketLeft": "LEFTBRACKET",
    "BracketRight": "RIGHTBRACKET", "ShiftLeft": "LSHIFT", "ShiftRight": "RSHIFT",
    "ControlLeft": "LCTRL", "ControlRight": "RCTRL", "AltLeft": "LALT", "AltRight": "RALT",
    "MetaLeft": "LMETA", "MetaRight": "RMETA", "NumpadEnter": "KP_ENTER", "NumpadAdd": "KP_PLUS",
    "NumpadSubtract": "KP_MINUS", "NumpadMultiply": "KP_MULTIPLY", "NumpadDivide": "KP_DIVIDE",
    "NumpadDecimal": "KP_PERIOD", "ContextMenu": "MENU",
}
MODIFIERS = {getattr(pygame, "K_" + name): getattr(pygame, "KMOD_" + name) for name in
             ("LSHIFT", "RSHIFT", "LCTRL", "RCTRL", "LALT", "RALT", "LMETA", "RMETA")}
KEY_REPEAT = -1  # Its place among the timers, which otherwise go by event type.


def key_name(code: str) -> str:
    if code in RENAMED:
        return RENAMED[code]
    if code.startswith("Key"):
        return code[3:].lower()
    return code.replace("Digit", "").replace("Arrow", "").replace("Numpad", "KP").upper()


class Pressed:
    """What key.get_pressed returns: a snapshot, indexed by key."""

    def __init__(self, held: frozenset[int]) -> None:
        self.held = held

    def __getitem__(self, key: int) -> bool:
        return key in self.held

    def __len__(self) -> int:
        return 512

    def __iter__(self) -> Iterator[bool]:
        return (place < len(self.held) for place in range(len(self)))


@dataclass
class Timer:
    event: pygame.event.Event
    due: int
    period: int
    left: int  # Counts down to 0; from 0, it never gets there.


class Input:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.held: frozenset[int] = frozenset()
        self.went: dict[int, frozenset[int]] = {}  # The keys that went down, and up, this frame.
        self.position = self.last_asked = (0, 0)
        self.button = False
        self.timers: dict[int, Timer] = {}
        self.repeat = (0, 0)
        self.arrived: list[pygame.event.Event] = []
        self.real_poll = pygame.event.poll
        timeline.on_frame = self.start_frame

        for name in ("get", "poll", "peek", "pump"):
            setattr(pygame.event, name, self.counted(getattr(pygame.event, name)))
        vars(pygame.event).update(wait=self.wait)
        vars(pygame.time).update(set_timer=self.set_timer)
        vars(pygame.key).update(
            get_pressed=lambda: Pressed(self.held), get_mods=self.modifiers,
            get_just_pressed=lambda: Pressed(self.went.get(pygame.KEYDOWN, frozenset())),
            get_just_released=lambda: Pressed(self.went.get(pygame.KEYUP, frozenset())),
            get_focused=lambda: True, set_repeat=self.set_repeat, get_repeat=lambda: self.repeat)
        vars(pygame.mouse).update(
            get_pos=lambda: self.position, set_pos=self.set_position, get_rel=self.movement,
            get_pressed=lambda num_buttons=3: (self.button,) + (False,) * (num_buttons - 1),
            get_focused=lambda: True)

    def deliver(self, kind: str, argument: str) -> None:
        if kind in ("keydown", "keyup"):
            self.key(argument, kind == "keydown")
        elif kind.startswith("pointer"):
            x, y = (int(float(number)) for number in argument.split())
            self.pointer(kind, x, y)

    def add(self, kind: int, **attributes: Any) -> None:
        self.arrived.append(pygame.event.Event(kind, window=None, **attributes))

    def key(self, code: str, down: bool) -> None:
        name = key_name(code)
        key = getattr(pygame, "K_" + name, None)
        if key is None:
            self.timeline.link.note(f"pygame has no key for the code {code}")
            return
        self.held = self.held | {key} if down else self.held - {key}
        text = chr(key) if key < 128 else ""
        if self.modifiers() & pygame.KMOD_SHIFT:
            text = text.upper()
        self.add(pygame.KEYDOWN if down else pygame.KEYUP, key=key, mod=self.modifiers(),
                 unicode=text, scancode=getattr(pygame, "KSCAN_" + name.upper(), 0))
        delay, interval = self.repeat
        repeating = self.timers.get(KEY_REPEAT)
        if down and delay:
            due = self.timeline.now + delay * MS
            self.timers[KEY_REPEAT] = Timer(self.arrived[-1], due, interval * MS, 0)
        elif repeating and repeating.event.key == key:
            del self.timers[KEY_REPEAT]
        if down and text and text.isprintable():
            self.add(pygame.TEXTINPUT, text=text)

    def pointer(self, kind: str, x: int, y: int) -> None:
        if (x, y) != self.position:
            self.add(pygame.MOUSEMOTION, pos=(x, y), buttons=(int(self.button), 0, 0),
                     rel=(x - self.position[0], y - self.position[1]), touch=False)
            self.position = (x, y)
        if kind != "pointermove":
            self.button = kind == "pointerdown"
            self.add(pygame.MOUSEBUTTONDOWN if self.button else pygame.MOUSEBUTTONUP,
                     pos=(x, y), button=1, touch=False)

    def start_frame(self) -> None:
        self.went = {}
        for event in self.arrived:
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                self.went[event.type] = self.went.get(event.type, frozenset()) | {event.key}
        if self.timers:
            self.fire_timers()
        if self.arrived and pygame.display.get_init():
            for event in self.arrived:
                pygame.event.post(event)
        self.arrived.clear()

    def fire_timers(self) -> None:
        """SDL's timers run beside the game, so a long frame finds every beat in the queue."""
        while self.timers:
            kind, timer = min(self.timers.items(), key=lambda item: item[1].due)
            if timer.due > self.timeline.now + ROUNDING:
                return
            self.arrived.append(timer.event)
            timer.due += timer.period
            timer.left -= 1
            if timer.left == 0:
                del self.timers[kind]

    def set_timer(self, event: Any, millis: int, loops: int = 0) -> None:
        if isinstance(event, int):
            event = pygame.event.Event(event)
        self.timers.pop(event.type, None)
        period = int(millis) * MS
        if period > 0:
            self.timers[event.type] = Timer(event, self.timeline.now + period, period, int(loops))

    def set_repeat(self, delay: int = 0, interval: int = 0) -> None:
        self.repeat = (int(delay), int(interval or delay))

    def counted(self, look: Callable[..., Any]) -> Callable[..., Any]:
        def counted_look(*args: Any, **keywords: Any) -> Any:
            self.timeline.poll()
            return look(*args, **keywords)
        return counted_look

    def wait(self, timeout: int = 0) -> pygame.event.Event:
        due = self.timeline.now + timeout * MS - ROUNDING
        while (event := self.real_poll()).type == pygame.NOEVENT:
            if timeout and self.timeline.now >= due:
                break
            if self.timers:
                self.timeline.paced_every(min(timer.period for timer in self.timers.values()))
            self.timeline.end_frame()
        return event

    def modifiers(self) -> int:
        return sum(MODIFIERS.get(key, 0) for key in self.held)

    def set_position(self, *where: Any) -> None:
        x, y = where if len(where) == 2 else where[0]
        self.position = self.last_asked = (int(x), int(y))

    def movement(self) -> tuple[int, int]:
        (x, y), self.last_asked = self.last_asked, self.position
        return self.position[0] - x, self.position[1] - y
