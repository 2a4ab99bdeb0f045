"""Something that plays by the fake clock: a channel, or the music."""
from __future__ import annotations

import math
from typing import Any, Callable

import pygame

from ...runtimes.python.clock import MS, SECOND, Timeline

Speaker = Callable[..., None]  # Takes the name of a real method, and its arguments.


def volume_of(asked: float, before: float) -> float:
    """SDL keeps a volume in 128 steps, and takes a negative one for a question."""
    steps = int(asked * 128)
    return before if steps < 0 else min(steps, 128) / 128


class Voice:
    """The speaker is told what to do, and is never asked."""

    def __init__(self, timeline: Timeline, speaker: Speaker, channel: int = 0) -> None:
        self.timeline = timeline
        self.speaker = speaker
        self.channel = channel
        self.sound: Any = None
        self.queued: Any = None
        self.queued_loops = 0
        self.started = 0
        self.skipped = 0.0  # How far the sound is ahead of the time that it has played.
        self.plays = 0.0
        self.longest = math.inf
        self.paused_at: int | None = None
        self.volume = 1.0
        self.end_event: int = pygame.NOEVENT

    def start(self, sound: Any, loops: int = 0, maxtime: int = 0) -> None:
        self.sound, self.started, self.paused_at, self.skipped = sound, self.timeline.now, None, 0
        self.plays = math.inf if loops < 0 else loops + 1
        self.longest = maxtime * MS if maxtime > 0 else math.inf

    def play(self, sound: Any, loops: int = 0, maxtime: int = 0, fade_ms: int = 0) -> None:
        self.get_busy()
        self.queued = None
        self.end()
        self.start(sound, loops, maxtime)
        self.speaker("play", sound, loops, maxtime if maxtime > 0 else -1, fade_ms)

    def elapsed(self) -> int:
        return (self.timeline.now if self.paused_at is None else self.paused_at) - self.started

    def lasts(self) -> float:
        if self.plays == math.inf:
            return self.longest
        whole: float = self.plays * self.sound.get_length() * SECOND
        return min(self.longest, whole - self.skipped)

    def get_busy(self) -> bool:
        while self.sound is not None and self.elapsed() >= self.lasts():
            ended, queued, self.queued = self.started + round(self.lasts()), self.queued, None
            self.end()
            if queued is not None:
                self.play(queued, self.queued_loops)
                self.started = ended
        return self.sound is not None

    def end(self) -> None:
        if self.sound is not None and self.end_event and pygame.display.get_init():
            pygame.event.post(pygame.event.Event(self.end_event, code=self.channel))
        self.sound = None

    def stop(self) -> None:
        self.get_busy()
        self.queued = None
        self.end()
        self.speaker("stop")

    def pause(self) -> None:
        if self.paused_at is None:
            self.paused_at = self.timeline.now
        self.speaker("pause")

    def unpause(self) -> None:
        self.started, self.paused_at = self.timeline.now - self.elapsed(), None
        self.speaker("unpause")

    def fadeout(self, time: int) -> None:
        self.longest = min(self.longest, self.elapsed() + time * MS)
        self.speaker("fadeout", time)

    def queue(self, sound: Any) -> None:
        if self.get_busy():
            self.queued = sound
        else:
            self.play(sound)

    def get_sound(self) -> Any:
        return self.sound if self.get_busy() else None

    def get_queue(self) -> Any:
        return self.queued if self.get_busy() else None

    def set_volume(self, volume: float, *right: float) -> None:
        """Two volumes only pan."""
        self.volume = volume_of(1 if right else volume, self.volume)
        self.speaker("set_volume", volume, *right)

    def set_source_location(self, angle: float, distance: float) -> None:
        self.speaker("set_source_location", angle, distance)

    def get_volume(self) -> float:
        return self.volume

    def set_endevent(self, event_type: int = pygame.NOEVENT) -> None:
        self.end_event = event_type

    def get_endevent(self) -> int:
        return self.end_event
