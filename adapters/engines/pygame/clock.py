"""pygame.time, by the fake clock."""
from __future__ import annotations

import ctypes
import threading
from collections import deque

import pygame

from ...runtimes.python.clock import MS, SECOND, Timeline


def patch_clock(timeline: Timeline) -> None:
    class Clock:
        def __init__(self) -> None:
            timeline.clock_made = True
            self._last = timeline.now // MS
            self._lengths = deque([0], maxlen=10)
            self.__ticked = timeline.now
            self.__work = self.__count = self.__count_from = 0
            self.__rate = 0.0

        def tick(self, framerate: float = 0) -> int:
            """A clock that finds that time has passed, as a loop's second does, need not wait."""
            period = round(SECOND / framerate) if framerate > 0 else 0
            if threading.get_ident() == timeline.thread:
                timeline.cap(framerate)
                if timeline.now == self.__ticked:
                    timeline.end_frame(period=period)
            elif period:
                timeline.sleep(period / SECOND)
            self.__ticked, now = timeline.now, timeline.now // MS
            length, self._last = now - self._last, now
            self._lengths.append(length)
            # A frame that outlasts the cap was all work, and any other is taken to be all delay.
            self.__work = length if not period or length > period // MS + 1 else 0
            self.__count += 1
            if not self.__count_from or self.__count == 10:
                if self.__count_from:
                    self.__rate = ctypes.c_float(10_000 / max(now - self.__count_from, 1)).value
                self.__count, self.__count_from = 0, now
            return length

        def get_time(self) -> int:
            return self._lengths[-1]

        def get_rawtime(self) -> int:
            return self.__work

        def get_fps(self) -> float:
            return self.__rate

        tick_busy_loop = tick

    def wait(milliseconds: int) -> int:
        start = timeline.now // MS
        timeline.sleep(max(milliseconds, 0) / 1000)
        return timeline.now // MS - start

    vars(pygame.time).update(Clock=Clock, wait=wait, delay=wait,
                             get_ticks=lambda: timeline.read() // MS)
    if hasattr(pygame, "Clock"):
        setattr(pygame, "Clock", Clock)
