"""Threads take turns with the game, so that what they do falls in the same frame of every run. A
new one goes first, and one that sleeps wakes by the game's clock."""
from __future__ import annotations

import _thread
import os
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Callable

from .clock import MS, REAL_TIME, SECOND, Timeline
from .patching import Function, wrap

# In real seconds.
TURN = 0.05  # A thread that works for longer goes on beside the game.
BETWEEN_LOOKS = 0.01  # Of a sleeper at the game, which may be waiting for it.
STALL = 1  # A frame that lasts this long may be waiting in a way that cannot be seen.

SHORTEST_SLEEP = MS  # A shorter one only yields.
SHORTEST_WAIT = 100 * MS  # A shorter sleep paces a loop, which a copy of the game could not spare.
WAITING_MODULES = ("threading", "selectors")


@dataclass(eq=False)
class Sleeper:
    due: int
    length: int
    is_called: Callable[[], bool]  # It is then due at once.
    bell: Any = field(default_factory=_thread.allocate_lock)


class Threads:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.sleepers: list[Sleeper] = []
        self.turn_at: int | None = None  # When the thread whose turn it is was due.
        self.frame_began: float | None = REAL_TIME["monotonic"]()  # None between frames.
        self.are_needed = False  # The game cannot go on without its sleepers.
        if timeline.link.playing:
            return
        wrap(threading.Thread, "start", self.start)
        wrap(_thread, "start_new_thread", self.start_bare)
        wrap(threading.Event, "wait", self.wait_for_event)
        timeline.sleep_in_thread = self.sleep
        timeline.on_frame.append(self.start_frame)

    def awake(self) -> int:
        return _thread._count() - len(self.sleepers)

    def can_be_left_out(self) -> bool:
        """Whether a copy of the game can do without them. Its sleepers would only be late."""
        return not self.awake() and not any(self.are_needed or sleeper.length < SHORTEST_WAIT
                                            for sleeper in self.sleepers)

    def fork_without_sleepers(self) -> int:
        self.timeline.is_branching = True
        process = os.fork()
        self.timeline.is_branching = False
        if process == 0:
            self.sleepers.clear()
        return process

    def give_turn(self, begin: Callable[[], Any], at: int) -> Any:
        """Returns once the thread that `begin` sets going has ended or sleeps."""
        if self.turn_at is not None or threading.get_ident() != self.timeline.thread:
            return begin()  # It shares the turn of the thread that starts it.
        others, self.turn_at = self.awake(), at
        try:
            result = begin()
            end = REAL_TIME["monotonic"]() + TURN
            while self.awake() > others and REAL_TIME["monotonic"]() < end:
                REAL_TIME["sleep"](TURN / 500)
            return result
        finally:
            self.turn_at = None

    def start(self, start: Function, thread: threading.Thread) -> None:
        self.give_turn(lambda: start(thread), self.timeline.now)

    def start_bare(self, start: Function, job: Function, *arguments: Any) -> Any:
        def run(*args: Any, **keywords: Any) -> None:
            has_begun.set()
            job(*args, **keywords)

        def begin() -> Any:
            identity = start(run, *arguments)
            has_begun.wait()
            return identity

        has_begun = threading.Event()
        return self.give_turn(begin, self.timeline.now)

    def end_frame(self) -> None:
        self.frame_began = None

    def start_frame(self) -> None:
        now = self.timeline.now
        for sleeper in list(self.sleepers):
            sleeper.due = min(sleeper.due, now) if sleeper.is_called() else sleeper.due
        while (first := min(self.sleepers, key=lambda one: one.due, default=None)) and (
                first.due <= now):
            self.give_turn(lambda: self.wake(first), first.due)
        self.frame_began = REAL_TIME["monotonic"]()

    def wake(self, sleeper: Any) -> None:
        with suppress(ValueError):  # It may have just woken by itself.
            self.sleepers.remove(sleeper)
            sleeper.bell.release()

    def game_waits(self) -> bool:
        began, call = self.frame_began, sys._current_frames().get(self.timeline.thread)
        return began is not None and self.turn_at is None and call is not None and (
            call.f_globals.get("__name__") in WAITING_MODULES
            or REAL_TIME["monotonic"]() - began > STALL)

    def sleep(self, seconds: float, is_called: Callable[[], bool] = bool) -> None:
        """While the game waits, its clock stands still, so real time counts instead."""
        length = round(seconds * SECOND)
        if length < SHORTEST_SLEEP:
            REAL_TIME["sleep"](seconds)
            return
        start = self.timeline.now if self.turn_at is None else self.turn_at
        sleeper = Sleeper(start + length, length, is_called)
        sleeper.bell.acquire()
        self.sleepers.append(sleeper)
        look = min(seconds, BETWEEN_LOOKS)
        while not sleeper.bell.acquire(timeout=look):
            if self.game_waits():
                self.are_needed = True
                sleeper.due -= round(look * SECOND)
                if sleeper.due <= self.timeline.now or is_called():
                    self.wake(sleeper)

    def wait_for_event(self, wait: Function, event: Any, timeout: float | None = None) -> Any:
        """This is how a Timer sleeps, and a loop that can be told to stop."""
        if self.timeline.thread in (0, threading.get_ident()) or not timeout or timeout < 0:
            return wait(event, timeout)
        if not event.is_set():
            self.sleep(timeout, event.is_set)
        return event.is_set()
