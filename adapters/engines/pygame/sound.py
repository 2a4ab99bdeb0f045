"""Sound that follows the fake clock. The real mixer decodes files, for their lengths, and is heard
under `retick play`. Its thread would keep time of its own, and would not survive a fork."""
from __future__ import annotations

import os
from functools import partial
from typing import Any, Callable

import pygame

from ...runtimes.python.clock import Timeline
from ...runtimes.python.patching import Function, wrap
from .voice import Voice, volume_of

REAL = dict(vars(pygame.mixer))
CHANNEL_METHODS = ("play", "stop", "pause", "unpause", "fadeout", "queue", "get_busy", "get_sound",
                   "get_queue", "set_volume", "get_volume", "set_endevent", "get_endevent",
                   "set_source_location")


class Mixer:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.audible = timeline.link.playing
        self.format: Any = None
        self.channels: list[Voice] = []
        self.reserved = 0
        self.on_quit: Callable[[], None] = lambda: None
        self.lengths: dict[str, float] = {}
        self.sound_type, self.channel_type = sound_type(self), channel_type(self)
        timeline.on_frame.append(self.start_frame)
        self.patch()

    def open_device(self) -> None:
        self.check()
        REAL["init"](*self.format, allowedchanges=0)

    def close_device(self) -> None:
        REAL["quit"]()

    def check(self) -> None:
        if not self.format:
            raise pygame.error("mixer not initialized")

    def checked(self, function: Callable[..., Any]) -> Callable[..., Any]:
        def checked_function(*args: Any, **keywords: Any) -> Any:
            self.check()
            return function(*args, **keywords)
        return checked_function

    def decode(self, *args: Any, **keywords: Any) -> Any:
        self.open_device()
        return REAL["Sound"](*args, **keywords)

    def length_of(self, path: Any) -> float:
        name = os.path.abspath(path)
        if name not in self.lengths:
            self.lengths[name] = self.decode(path).get_length()
        return self.lengths[name]

    def init(self, *args: Any, **keywords: Any) -> None:
        """The format is the one asked for, whatever the device would prefer."""
        if self.format:
            return
        start = partial(REAL["init"], *args[:5], **{**keywords, "allowedchanges": 0})
        try:
            start()
        except pygame.error as error:
            if os.environ.get("SDL_AUDIODRIVER") == "dummy":
                raise
            self.timeline.link.note(f"there is no sound: {error}")
            os.environ["SDL_AUDIODRIVER"] = "dummy"
            start()
        self.format = REAL["get_init"]()
        self.set_num_channels(8)

    def quit(self) -> None:
        self.format, self.channels, self.reserved = None, [], 0
        self.on_quit()
        self.close_device()

    def speak(self, number: int, name: str, *args: Any) -> None:
        if self.audible:
            args = (args[0]._decoded(), *args[1:]) if name == "play" else args
            getattr(REAL["Channel"](number), name)(*args)

    def set_num_channels(self, count: int) -> None:
        self.channels = self.channels[:count] + [
            Voice(self.timeline, partial(self.speak, number), number)
            for number in range(len(self.channels), count)]
        if self.audible:
            REAL["set_num_channels"](count)

    def find_channel(self, force: bool = False, first: int = 0) -> Any:
        voices = self.channels[first:]
        oldest = min(voices, key=lambda voice: voice.started, default=None) if force else None
        found = next((voice for voice in voices if not voice.get_busy()), oldest)
        return found and self.channel_type(self.channels.index(found))

    def start_frame(self) -> None:
        for voice in self.channels:
            if voice.end_event or voice.queued:
                voice.get_busy()

    def patch(self) -> None:
        def on_all(name: str, *args: Any) -> None:
            for voice in self.channels:
                getattr(voice, name)(*args)

        def set_reserved(count: int) -> int:
            self.reserved = min(count, len(self.channels))
            return self.reserved

        def init_all() -> Any:
            if self.audible:  # Before pygame settles for the device's own format.
                self.init()
            counts = start_all()
            self.init()
            return counts

        def quit_all() -> None:
            self.quit()
            end_all()

        def with_device(real: Function) -> Any:
            self.open_device()
            return real()

        wrap(pygame.mixer, "get_driver", with_device)
        start_all, end_all = pygame.init, pygame.quit
        vars(pygame).update(init=init_all, quit=quit_all)
        types = dict(Sound=self.sound_type, Channel=self.channel_type)
        vars(pygame).update({name: kind for name, kind in types.items() if hasattr(pygame, name)})
        functions: dict[str, Callable[..., Any]] = dict(
            find_channel=self.find_channel, set_num_channels=self.set_num_channels,
            get_num_channels=lambda: len(self.channels), set_reserved=set_reserved,
            **{name: partial(on_all, name) for name in ("stop", "pause", "unpause", "fadeout")})
        vars(pygame.mixer).update(
            {name: self.checked(function) for name, function in functions.items()}, **types,
            SoundType=self.sound_type, ChannelType=self.channel_type, init=self.init,
            quit=self.quit, get_init=lambda: self.format,
            get_busy=lambda: any([voice.get_busy() for voice in self.channels]))


def channel_type(mixer: Mixer) -> type:
    class Channel:
        __slots__ = ("id",)

        def __init__(self, id: int) -> None:
            mixer.check()
            if not 0 <= id < len(mixer.channels):
                raise IndexError("invalid channel index")
            self.id = id

    def method(name: str) -> Callable[..., Any]:
        def call(self: Channel, *args: Any, **keywords: Any) -> Any:
            if "Sound" in keywords:
                args = (keywords.pop("Sound"),)
            return getattr(mixer.channels[self.id], name)(*args, **keywords)
        return mixer.checked(call)

    for name in CHANNEL_METHODS:
        setattr(Channel, name, method(name))
    return Channel


def sound_type(mixer: Mixer) -> type:
    class Sound:
        __slots__ = ("_path", "_real", "_length", "_volume", "__weakref__")

        def __init__(self, *args: Any, **keywords: Any) -> None:
            file = args[0] if args else keywords.get("file")
            self._volume = 1.0
            self._real: Any = None
            if isinstance(file, (str, os.PathLike)) and not mixer.audible:
                mixer.check()
                self._path, self._length = os.path.abspath(file), mixer.length_of(file)
            else:
                self._real = mixer.decode(*(arg._decoded() if isinstance(arg, Sound) else arg
                                            for arg in args), **keywords)
                self._length = self._real.get_length()

        def _decoded(self) -> Any:
            self._real = self._real or mixer.decode(self._path)
            mixer.open_device()
            return self._real

        def _voices(self) -> list[Voice]:
            mixer.check()
            return [voice for voice in mixer.channels if voice.get_sound() is self]

        def play(self, loops: int = 0, maxtime: int = 0, fade_ms: int = 0) -> Any:
            mixer.check()
            channel = mixer.find_channel(first=mixer.reserved)
            if channel:
                channel.set_volume(1)
                channel.play(self, loops, maxtime, fade_ms)
            return channel

        def stop(self) -> None:
            for voice in self._voices():
                voice.stop()

        def fadeout(self, time: int) -> None:
            for voice in self._voices():
                voice.fadeout(time)

        def set_volume(self, value: float) -> None:
            self._volume = volume_of(value, self._volume)
            if mixer.audible:
                self._real.set_volume(value)

        def get_volume(self) -> float:
            return self._volume

        def get_num_channels(self) -> int:
            return len(self._voices())

        def get_length(self) -> float:
            return float(self._length)

        def __copy__(self) -> Sound:
            twin = Sound(self)
            twin.set_volume(self._volume)
            return twin

        copy = __copy__

        def get_raw(self) -> bytes:
            return bytes(self._decoded().get_raw())

        @property
        def __array_interface__(self) -> Any:  # For pygame.sndarray.
            return self._decoded().__array_interface__

    return Sound
