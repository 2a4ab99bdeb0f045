"""Fake time, and the places where a game's frame ends."""
from __future__ import annotations

import datetime
import selectors
import threading
import time
from collections import deque
from typing import Any, Callable

import pygame

from pygame_protocol import Link

MS = 10**6
SECOND = 10**9
EPOCH = 946_728_000 * SECOND  # Noon on 1 January 2000, UTC.
ROUNDING = 1000  # Frame ends are rounded, so a deadline this near counts as reached.
SPIN = 10_000  # Clock reads in one frame that show a loop waiting for time to pass.
LONG_SLEEP = 50 * MS  # In a loop with a Clock, less than this is part of the frame.


class Timeline:
    """Time in nanoseconds. It stands still until the game waits for it."""

    def __init__(self, next_frame: Callable[[], int], link: Link) -> None:
        self.next_frame = next_frame
        self.link = link
        self.now = 0
        self.on_frame: Callable[[], None] = lambda: None
        self.thread = threading.get_ident()
        self.limit = 0.0
        self.clock_made = False
        self.reads = self.slept = self.passes = 0  # In this frame.
        self.polled = False
        self.paced_by_flip = False
        self.sleeps: deque[int] = deque(maxlen=3)
        self.real_sleep = time.sleep
        patch_pygame(self)
        patch_python(self)

    def end_frame(self) -> None:
        self.reads = self.slept = self.passes = 0
        self.paced_by_flip = False
        self.now = self.next_frame()
        self.on_frame()

    def read(self, weight: int = 1) -> int:
        if threading.get_ident() == self.thread:
            self.reads += weight
            if self.reads > SPIN:
                self.end_frame()
        return self.now

    def poll(self) -> None:
        """The game looked for events. A loop that does nothing else is waiting for a key."""
        self.polled = True
        self.read(SPIN // 200)

    def flip(self) -> None:
        """Ends the frame only in a loop that has shown that nothing else will."""
        if not self.polled:
            self.read(SPIN // 2000)
            return
        self.polled = False
        self.passes += 1
        if self.paced_by_flip or self.passes >= (8 if self.clock_made else 2):
            self.end_frame()
            self.paced_by_flip = True

    def cap(self, rate: float) -> None:
        if rate > 0 and rate != self.limit:
            self.limit = rate
            self.link.outbox.append(f"limit {int(rate * 1000) / 1000:g}")

    def paced_every(self, period: int) -> None:
        """The game waited this long. If it keeps doing so, and has no Clock, that is its cap."""
        self.sleeps.append(period)
        if not self.clock_made and self.sleeps.count(period) == 3 and 4 * MS <= period <= 250 * MS:
            self.cap(SECOND / period)

    def sleep(self, seconds: float) -> None:
        if threading.get_ident() != self.thread:
            self.real_sleep(seconds)
            return
        length = round(seconds * SECOND)
        self.slept += length
        if length <= 0 or (self.clock_made and self.slept < LONG_SLEEP):
            self.read()
            return
        self.paced_every(length)
        due = self.now + length - ROUNDING
        self.end_frame()
        while self.now < due:
            self.end_frame()


def patch_pygame(timeline: Timeline) -> None:
    class Clock:
        def __init__(self) -> None:
            timeline.clock_made = True
            self._last = timeline.now // MS
            self._lengths = deque([0], maxlen=10)

        def tick(self, framerate: float = 0) -> int:
            if threading.get_ident() == timeline.thread:
                timeline.cap(framerate)
                timeline.end_frame()
            elif framerate > 0:
                timeline.sleep(1 / framerate)
            now = timeline.now // MS
            self._lengths.append(now - self._last)
            self._last = now
            return self._lengths[-1]

        def get_time(self) -> int:
            return self._lengths[-1]

        def get_fps(self) -> float:
            total = sum(self._lengths)
            return 1000 * len(self._lengths) / total if total else 0.0

        tick_busy_loop = tick
        get_rawtime = get_time

    def wait(milliseconds: int) -> int:
        start = timeline.now // MS
        timeline.sleep(milliseconds / 1000)
        return timeline.now // MS - start

    vars(pygame.time).update(Clock=Clock, wait=wait, delay=wait,
                             get_ticks=lambda: timeline.read() // MS)
    if hasattr(pygame, "Clock"):
        setattr(pygame, "Clock", Clock)


def patch_python(timeline: Timeline) -> None:
    def wall() -> float:
        return (EPOCH + timeline.read()) / SECOND

    def of_now(convert: Callable[[float], Any]) -> Callable[..., Any]:
        return lambda seconds=None: convert(wall() if seconds is None else seconds)

    strftime = time.strftime
    vars(time).update(
        time=wall, time_ns=lambda: EPOCH + timeline.read(), sleep=timeline.sleep,
        localtime=of_now(time.localtime), gmtime=of_now(time.gmtime), ctime=of_now(time.ctime),
        strftime=lambda form, when=None: strftime(form, when or time.localtime()))
    for name in ("monotonic", "perf_counter", "process_time"):
        setattr(time, name, lambda: timeline.read() / SECOND)
        setattr(time, name + "_ns", lambda: timeline.read())

    # date.today() calls time.time(), but these two ask the system.
    class FakeDatetime(datetime.datetime):
        @classmethod
        def now(cls, tz: datetime.tzinfo | None = None) -> FakeDatetime:
            return cls.fromtimestamp(wall(), tz)

        @classmethod
        def utcnow(cls) -> FakeDatetime:
            return cls.now(datetime.timezone.utc).replace(tzinfo=None)

    setattr(datetime, "datetime", FakeDatetime)

    # asyncio sleeps by waiting on a selector.
    class Selector(selectors.DefaultSelector):
        def select(self, timeout: float | None = None) -> Any:
            if timeout and threading.get_ident() == timeline.thread:
                timeline.sleep(timeout)
                timeout = 0
            return super().select(timeout)

    setattr(selectors, "DefaultSelector", Selector)
