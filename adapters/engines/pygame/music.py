"""pygame.mixer.music, by the fake clock."""
from __future__ import annotations

import math
import os
from typing import Any, Callable

import pygame

from ...runtimes.python.clock import MS, SECOND
from ...runtimes.python.patching import Function, wrap
from .sound import Mixer
from .voice import Voice

REAL = dict(vars(pygame.mixer.music))


class Track:
    """Music is long, so it is decoded only if the game could tell when it ends."""

    def __init__(self, mixer: Mixer, file: Any, hint: str) -> None:
        self.mixer, self.hint = mixer, hint
        self.file = file
        if isinstance(file, (str, os.PathLike)):
            if not os.path.isfile(file):
                mixer.open_device()
                REAL["load"](file)  # For pygame's own error.
            self.file = os.path.abspath(file)
        self.length = -1.0

    def get_length(self) -> float:
        if self.length < 0:
            try:
                self.length = self.mixer.length_of(self.file)
            except (pygame.error, TypeError):  # MIDI or a stream, which only playing would time.
                self.length = math.inf
        return self.length


class Music:
    def __init__(self, mixer: Mixer) -> None:
        self.mixer = mixer
        self.voice = voice = Voice(mixer.timeline, self.speak)
        self.track: Track | None = None
        self.heard: Track | None = None  # What the real mixer has loaded.
        mixer.on_quit = self.forget
        mixer.timeline.on_frame.append(self.start_frame)
        functions: dict[str, Callable[..., Any]] = dict(
            load=self.load, play=self.play, unload=self.unload, set_pos=self.set_pos,
            rewind=self.rewind, queue=self.queue, fadeout=self.fadeout,
            get_busy=lambda: voice.get_busy() and voice.paused_at is None,
            get_pos=lambda: voice.elapsed() // MS if voice.get_busy() else -1,
            **{name: getattr(voice, name)
               for name in ("stop", "pause", "unpause", "set_volume", "get_volume")})
        vars(pygame.mixer.music).update(
            {name: mixer.checked(function) for name, function in functions.items()},
            set_endevent=voice.set_endevent, get_endevent=voice.get_endevent)
        wrap(pygame.mixer.music, "get_metadata", self.get_metadata)

    def speak(self, name: str, *args: Any) -> None:
        if name == "play":
            self.track = args[0]
        if not self.mixer.audible:
            return
        try:
            if name == "play":
                track, repeats, _, fade_ms = args
                if track is not self.heard:
                    REAL["load"](track.file, *[track.hint] * bool(track.hint))
                self.heard, args = track, (repeats + 1 if repeats >= 0 else -1, 0, fade_ms)
            REAL[name](*args)
        except pygame.error as error:
            self.mixer.timeline.link.note(f"some music was not heard: {error}")

    def get_metadata(self, real: Function, filename: Any = None, namehint: str = "") -> Any:
        self.mixer.open_device()
        if filename is None and self.track:
            filename, namehint = self.track.file, self.track.hint
        return real() if filename is None else real(filename, *[namehint] * bool(namehint))

    def start_frame(self) -> None:
        if self.voice.end_event or self.voice.queued:
            self.voice.get_busy()

    def forget(self) -> None:
        self.track = self.heard = self.voice.sound = self.voice.queued = None

    def unload(self) -> None:
        self.speak("stop")
        self.forget()

    def load(self, filename: Any, namehint: str = "") -> None:
        track = Track(self.mixer, filename, namehint)
        self.unload()
        self.track = track

    def play(self, loops: int = 0, start: float = 0, fade_ms: int = 0) -> None:
        """Unlike a sound's, its `loops` count the first time through."""
        if not self.track:
            raise pygame.error("music not loaded")
        queued, self.voice.sound = self.voice.queued, None
        self.voice.play(self.track, loops - (loops > 0), 0, fade_ms)
        self.voice.queued = queued
        if start:
            self.set_pos(start)

    def queue(self, filename: Any, namehint: str = "", loops: int = 0) -> None:
        self.voice.get_busy()
        self.voice.queued = Track(self.mixer, filename, namehint)
        self.voice.queued_loops = loops - (loops > 0)

    def set_pos(self, pos: float) -> None:
        if not self.voice.get_busy():
            raise pygame.error("Music isn't playing")
        reached = self.voice.elapsed() + self.voice.skipped
        self.voice.skipped += pos * SECOND - reached % (self.voice.sound.get_length() * SECOND or 1)
        self.speak("set_pos", pos)

    def rewind(self) -> None:
        if self.voice.get_busy():
            self.set_pos(0)

    def fadeout(self, time: int) -> None:
        self.voice.queued = None
        self.voice.fadeout(time)
