"""The game's event queue, and the timers that feed it. SDL's own would also hold whatever this
machine's window and devices have to say, which no replay would bring again."""
from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import pygame

from ...runtimes.python.clock import MS, ROUNDING, Timeline

Event = pygame.event.Event
REAL = dict(vars(pygame.event))
CAPACITY = 65535  # As SDL's.
PEEK_GIVES_BOOL = hasattr(pygame, "IS_CE") and pygame.version.vernum >= (2, 5, 3)


@dataclass
class Timer:
    event: Event
    due: int
    period: int
    left: int  # Counts down to 0; from 0, it never gets there.


def kinds_in(types: Any) -> list[int]:
    return [types] if isinstance(types, int) else list(types)


class Queue:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.events: list[Event] = []
        self.arrived: list[Event] = []  # For the coming frame.
        self.timers: dict[int | str, Timer] = {}  # The game's go by their event's type.
        self.all_blocked = False
        self.blocked: dict[int, bool] = {}
        self.window_shown = False
        self.window: Any = None  # A Window that the game has made, in place of `set_mode`.
        functions = dict(get=self.get, poll=self.poll, pump=self.pump, wait=self.wait,
                         post=self.post)
        vars(getattr(pygame, "fastevent", pygame.event)).update(functions)
        vars(pygame.event).update(
            functions, peek=self.peek, clear=self.clear,
            set_blocked=lambda eventtype: self.block(eventtype, True),
            set_allowed=lambda eventtype: self.block(eventtype, False),
            get_blocked=lambda eventtype: any(map(self.is_blocked, kinds_in(eventtype))))
        vars(pygame.time).update(set_timer=self.set_timer)

    def reset(self) -> None:
        self.events, self.timers, self.blocked = [], {}, {}
        self.all_blocked = self.window_shown = False
        self.window = None

    def add(self, kind: int, **attributes: Any) -> Event:
        if "window" in attributes and not pygame.display.get_surface():
            attributes["window"] = self.window
        self.arrived.append(Event(kind, attributes))
        return self.arrived[-1]

    def start_frame(self) -> None:
        """SDL's timers run beside the game, so a long frame finds every beat in the queue."""
        while self.timers:
            name, timer = min(self.timers.items(), key=lambda item: item[1].due)
            if timer.due > self.timeline.now + ROUNDING:
                break
            self.arrived.append(timer.event)
            timer.due += timer.period
            timer.left -= 1
            if timer.left == 0:
                del self.timers[name]
        if self.arrived and pygame.display.get_init():
            for event in self.arrived:
                self.post(event)
        self.arrived.clear()

    def repeat(self, name: int | str, event: Event, delay: int, period: int,
               loops: int = 0) -> None:
        self.timers.pop(name, None)
        if delay > 0:
            self.timers[name] = Timer(event, self.timeline.now + delay, period, loops)

    def set_timer(self, event: Any, millis: int, loops: int = 0) -> None:
        if isinstance(event, int):
            event = Event(event)
        self.repeat(event.type, event, int(millis) * MS, int(millis) * MS, int(loops))

    def is_blocked(self, kind: int) -> bool:
        return self.blocked.get(kind, self.all_blocked)

    def block(self, types: Any, blocked: bool) -> None:
        if types is None:
            self.all_blocked, self.blocked = blocked, {}
        else:
            self.blocked.update(dict.fromkeys(kinds_in(types), blocked))
        self.events = [event for event in self.events if not self.is_blocked(event.type)]

    def post(self, event: Event) -> bool:
        self.look()
        taken = not self.is_blocked(event.type) and len(self.events) < CAPACITY
        if taken:
            self.events.append(event)
        return taken

    def look(self) -> None:
        """Takes in what the window has to say."""
        if not pygame.display.get_init():
            raise pygame.error("video system not initialized")
        if not self.window_shown and (self.window or pygame.display.get_surface()):
            self.window_shown = True
            news = [Event(pygame.WINDOWSHOWN, window=self.window),
                    Event(pygame.ACTIVEEVENT, gain=1, state=2),
                    Event(pygame.WINDOWFOCUSGAINED, window=self.window), Event(pygame.VIDEOEXPOSE)]
            self.events += [event for event in news if not self.is_blocked(event.type)]

    def pump(self) -> None:
        self.timeline.poll()
        self.look()

    def take(self, eventtype: Any, exclude: Any = None) -> list[Event]:
        events = self.events
        if eventtype is not None:
            kinds = dict.fromkeys(kinds_in(eventtype))
            self.events = [event for event in events if event.type not in kinds]
            return [event for kind in kinds for event in events if event.type == kind]
        kept = [] if exclude is None else kinds_in(exclude)
        self.events = [event for event in events if event.type in kept]
        return [event for event in events if event.type not in kept]

    def get(self, eventtype: Any = None, pump: bool = True, exclude: Any = None) -> list[Event]:
        self.pump()
        return self.take(eventtype, exclude)

    def clear(self, eventtype: Any = None, pump: bool = True) -> None:
        self.look()
        self.take(eventtype)

    def peek(self, eventtype: Any = None, pump: bool = True) -> Any:
        self.pump()
        if eventtype is None:
            first = self.events[0] if self.events else Event(pygame.NOEVENT)
            return bool(first) if PEEK_GIVES_BOOL else first
        return any(event.type in kinds_in(eventtype) for event in self.events)

    def next_event(self) -> Event:
        self.look()
        return self.events.pop(0) if self.events else Event(pygame.NOEVENT)

    def poll(self) -> Event:
        self.timeline.poll()
        return self.next_event()

    def wait(self, timeout: int = 0) -> Event:
        due = self.timeline.now + timeout * MS - ROUNDING
        while (event := self.next_event()).type == pygame.NOEVENT:
            if timeout and self.timeline.now >= due:
                break
            if periods := [timer.period for name, timer in self.timers.items() if name != "text"]:
                self.timeline.paced_every(min(periods))
            self.timeline.end_frame()
        return event
