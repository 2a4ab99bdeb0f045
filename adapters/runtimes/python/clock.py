"""Fake time, and the places where a game's frame ends."""
from __future__ import annotations

import datetime
import os
import selectors
import threading
import time
from collections import deque
from types import ModuleType, SimpleNamespace
from typing import Any, Callable

from .link import Link
from .patching import Function, set_in_type, when_imported, wrap

MS = 10**6
SECOND = 10**9
EPOCH = 946_728_000 * SECOND  # Noon on 1 January 2000, UTC.
ROUNDING = 1000  # Frame ends are rounded, so a deadline this near counts as reached.
SPIN = 10_000  # Clock reads in one frame that show a loop waiting for time to pass.
LONG_SLEEP = 50 * MS  # In a loop with a Clock, less than this is part of the frame.
SLEEPERS_FRAME = SECOND // 60  # How often a window is looked at during a sleep.
REAL_TIME = dict(vars(time))
# These wait for other threads and processes, until a deadline that a still clock would never reach.
REAL_WAITERS = ("queue", "subprocess", "concurrent.futures._base", "multiprocessing.connection",
                "multiprocessing.managers", "multiprocessing.pool", "multiprocessing.queues",
                "multiprocessing.synchronize")


class Timeline:
    """Time in nanoseconds. It stands still until the game waits for it."""

    def __init__(self, next_frame: Callable[[], int], link: Link) -> None:
        self.next_frame = next_frame
        self.link = link
        self.now = self.frame_end = 0  # A sleep may leave `now` short of the frame's end.
        self.wanted = 0  # How long the game would have the coming frame last.
        self.hurried = False
        self.on_frame: list[Callable[[], None]] = []
        self.thread = threading.get_ident()
        self.sleep_in_thread: Callable[[float], None] = REAL_TIME["sleep"]
        self.is_branching = False
        self.limit = 0.0
        self.clock_made = False
        self.reads = self.slept = self.passes = 0  # In this frame.
        self.polled = False
        self.paced_by_flip = False
        self.sleeps: deque[int] = deque(maxlen=3)
        patch_python(self)
        spare_real_waits(self)

    def end_frame(self, wake: int = 0, sleep: int = 0, period: int = 0) -> None:
        """A sleeper wakes when it is due, unless the frame that it falls in outlasts the sleep."""
        self.wanted = (min(wake - self.frame_end, SLEEPERS_FRAME) if sleep
                       else max(period, self.slept))
        self.reads = self.slept = self.passes = 0
        self.paced_by_flip = False
        start, self.frame_end = self.frame_end, self.next_frame()
        on_time = self.frame_end - start < sleep
        self.now = min(wake, self.frame_end) if on_time else self.frame_end
        for start_frame in self.on_frame:
            start_frame()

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
            self.sleep_in_thread(seconds)
            return
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        length = round(seconds * SECOND)
        self.slept += length
        if length <= 0 or (self.clock_made and self.slept < LONG_SLEEP):
            self.read()
            return
        self.paced_every(length)
        due = self.now + length
        self.end_frame(due, length)
        while self.now < due - ROUNDING and not (self.hurried and self.sleeps.count(length) == 3):
            self.end_frame(due, length)


def patch_python(timeline: Timeline) -> None:
    def wall() -> float:
        return (EPOCH + timeline.read()) / SECOND

    def of_now(convert: Callable[[float], Any]) -> Callable[..., Any]:
        return lambda seconds=None: convert(wall() if seconds is None else seconds)

    def read_clock(which: int) -> int:
        return timeline.read() + EPOCH * (which == time.CLOCK_REALTIME)

    vars(time).update(
        time=wall, time_ns=lambda: EPOCH + timeline.read(), sleep=timeline.sleep,
        localtime=of_now(time.localtime), gmtime=of_now(time.gmtime), ctime=of_now(time.ctime),
        strftime=lambda form, when=None: REAL_TIME["strftime"](form, when or time.localtime()),
        asctime=lambda when=None: REAL_TIME["asctime"](when or time.localtime()),
        clock_gettime=lambda which: read_clock(which) / SECOND, clock_gettime_ns=read_clock)
    for name in ("monotonic", "perf_counter", "process_time", "thread_time"):
        setattr(time, name, lambda: timeline.read() / SECOND)
        setattr(time, name + "_ns", lambda: timeline.read())

    utc = datetime.timezone.utc
    set_in_type(datetime.date, "today", classmethod(lambda kind: kind.fromtimestamp(wall())))
    set_in_type(datetime.datetime, "now",
                classmethod(lambda kind, tz=None: kind.fromtimestamp(wall(), tz)))
    set_in_type(datetime.datetime, "utcnow",
                classmethod(lambda kind: kind.now(utc).replace(tzinfo=None)))

    patch_asyncio(timeline)


def patch_asyncio(timeline: Timeline) -> None:
    jobs: set[Any] = set()  # That the loop has given to other threads.

    def start_job(real: Function, *args: Any) -> Any:
        job = real(*args)
        jobs.add(job)
        job.add_done_callback(jobs.discard)
        return job

    # asyncio sleeps by waiting on a selector. A branch would share an epoll with its original.
    class Selector(selectors.PollSelector):
        def select(self, timeout: float | None = None) -> Any:
            if timeout and threading.get_ident() == timeline.thread:
                # A thread works in real time, so no deadline of the game's may overtake it.
                if ready := jobs and super().select(timeout):
                    return ready
                timeline.sleep(timeout)
                timeout = 0
            return super().select(timeout)

    setattr(selectors, "DefaultSelector", Selector)
    when_imported("asyncio.base_events",
                  lambda module: wrap(module.BaseEventLoop, "run_in_executor", start_job))


def spare_real_waits(timeline: Timeline) -> None:
    def give_real_time(module: ModuleType) -> None:
        for name, value in list(vars(module).items()):
            if value is time:
                setattr(module, name, SimpleNamespace(**REAL_TIME))
            elif value is time.monotonic:
                setattr(module, name, REAL_TIME["monotonic"])

    def leave_the_timeline() -> None:
        """A process that the game has forked has no frames."""
        if not timeline.is_branching:
            timeline.thread, timeline.sleep_in_thread = 0, REAL_TIME["sleep"]
            vars(time).update(REAL_TIME)

    for name in REAL_WAITERS:
        when_imported(name, give_real_time)
    os.register_at_fork(after_in_child=leave_the_timeline)
