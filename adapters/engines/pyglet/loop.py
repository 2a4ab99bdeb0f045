"""pyglet's event loop and its clock. The loop sleeps until a function is due, so each is called at
its own instant, unless the frame outlasts its wait: then it is called once, as the frame ends."""
from __future__ import annotations

import sys
import time
from functools import partial
from typing import Any, Callable

from ...runtimes.python.clock import ROUNDING, SECOND, Timeline
from ...runtimes.python.patching import Function, when_imported, wrap

SLACK = ROUNDING / SECOND
LONGEST_CAP = 0.25  # A function that is called less often is a timer, and sets no rate.


def default_clock() -> Any:
    return sys.modules["pyglet.clock"].get_default() if "pyglet.clock" in sys.modules else None


def draws(item: Any) -> bool:
    """It goes last, so that the picture shows the frame's own state."""
    return getattr(item.func, "__name__", "") in ("_redraw_windows", "draw")


class Loop:
    def __init__(self, timeline: Timeline, pump: Callable[[], None]) -> None:
        self.timeline, self.pump = timeline, pump
        when_imported("pyglet.clock", lambda module: wrap(
            module.Clock, "call_scheduled_functions", self.call_due))
        when_imported("pyglet.app", self.patch_app)

    def patch_app(self, app: Any) -> None:
        wrap(app.PlatformEventLoop, "step", partial(self.step, app))
        wrap(app.PlatformEventLoop, "notify", lambda real, loop: None)
        wrap(app.EventLoop, "sleep", self.sleep)

    def sleep(self, real: Function, loop: Any, timeout: float) -> Any:
        self.timeline.sleep(timeout)
        return loop.has_exit

    @staticmethod
    def scheduled() -> list[Any]:
        clock = default_clock()
        return [*clock._schedule_items, *clock._schedule_interval_items] if clock else []

    def keeps_time(self, clock: Any) -> bool:
        """Any other is the game's own, and is left to pyglet."""
        return clock is default_clock() and clock.time is time.perf_counter

    def step(self, app: Any, real: Function, platform: Any, timeout: float | None = None) -> bool:
        """Where the loop would sleep, a frame passes: its input, and then its timers."""
        timeline, clock = self.timeline, app.event_loop.clock
        if app.event_loop.has_exit:
            return True
        timeline.clock_made = True
        start, period = timeline.now, self.pace(clock)
        timeline.end_frame(period=round(period * SECOND))
        timeline.now, length = start, (timeline.frame_end - start) / SECOND
        self.pump()
        platform.dispatch_posted_events()
        last_tick = clock.last_ts
        while self.keeps_time(clock) and not app.event_loop.has_exit:
            item = min((item for item in clock._schedule_interval_items
                        if item.next_ts < timeline.frame_end / SECOND - SLACK
                        and item.next_ts - item.last_ts > length + SLACK
                        and not self.is_hurried(item)),
                       key=lambda item: (round(item.next_ts, 6), draws(item)), default=None)
            if not item:
                break
            timeline.now = max(timeline.now, round(item.next_ts * SECOND))
            self.call(clock, item)
        timeline.now, clock.last_ts = timeline.frame_end, last_tick
        return True

    def pace(self, clock: Any) -> float:
        """The shortest interval is the game's cap, unless it has a function for every pass."""
        period = min((item.interval for item in clock._schedule_interval_items if item.interval),
                     default=0.0)
        if clock._schedule_items or not 0 < period <= LONGEST_CAP:
            return 0
        self.timeline.cap(round(1 / period, 3))
        return float(period)

    def is_hurried(self, item: Any) -> bool:
        """An interval paces the game if 30 FPS, or half of the cap, could not keep up with it."""
        slow_frame = max(1 / 30, 2 / (self.timeline.limit or 60))
        return self.timeline.hurried and bool(0 < item.interval < slow_frame - SLACK)

    def call_due(self, real: Function, clock: Any, dt: float) -> Any:
        if not self.keeps_time(clock):
            return real(clock, dt)
        now, every_pass = clock.time(), list(clock._schedule_items)
        for item in every_pass:
            item.func(dt, *item.args, **item.kwargs)
        due = [item for item in clock._schedule_interval_items
               if item.next_ts <= now + SLACK or self.is_hurried(item) and item.last_ts < now]
        for item in sorted(due, key=lambda item: (draws(item), item.next_ts)):
            if item in clock._schedule_interval_items:  # The clock may be ticked within a call.
                self.call(clock, item)
        return bool(every_pass or due)

    @staticmethod
    def call(clock: Any, item: Any) -> None:
        now = clock.last_ts = clock.time()
        dt, item.last_ts, item.next_ts = now - item.last_ts, now, now + item.interval
        if not item.interval:
            clock._schedule_interval_items.remove(item)
        clock._schedule_interval_items.sort()  # pyglet takes it for a heap.
        item.func(dt, *item.args, **item.kwargs)
