"""The game's windows. With no display they are pyglet's headless ones, which forget their settings
and get no events. Under `retick play` they are real, but their events too come only from retick."""
from __future__ import annotations

import sys
import weakref
from functools import partial
from types import SimpleNamespace
from typing import Any, Callable

from ...runtimes.python.clock import Timeline
from ...runtimes.python.patching import Function, when_imported, wrap
from . import pyglet

# The headless window does nothing for these, where its base class keeps the setting.
SETTINGS = ("set_size", "set_minimum_size", "set_maximum_size", "set_visible", "set_vsync",
            "set_exclusive_mouse", "set_exclusive_keyboard")


class Windows:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.activated: list[weakref.ref[Any]] = []  # The last has the focus.
        self.arrived: list[Callable[[], Any]] = []  # Input that the game has yet to take.
        self.real: list[tuple[Any, ...]] | None = None  # The player's, while it is collected.
        self.clipboard = ""
        pyglet.options["headless"] = not timeline.link.playing
        pyglet.options["debug_gl"] = False  # A check after every call takes a quarter of the time.
        when_imported("pyglet.window", self.patch)
        for name in ("pyglet.display.headless", "pyglet.canvas.headless"):
            when_imported(name, patch_screen)
        when_imported("pyglet.gl.headless",
                      lambda module: wrap(module.HeadlessConfig, "match", match_any_samples))

    def open(self) -> list[Any]:
        return [window for window in (ref() for ref in self.activated) if window and window.context]

    def focused(self) -> Any:
        return next(reversed(self.open()), None)

    def send(self, *event: Any) -> None:
        def dispatch() -> None:
            if window := self.focused():
                window.switch_to()
                was, window._allow_dispatch_event = window._allow_dispatch_event, True
                window.dispatch_event(*event)
                window._allow_dispatch_event = was

        self.arrived.append(dispatch)

    def pump(self) -> None:
        for window in self.open():
            window.dispatch_pending_events()
        while self.arrived:
            self.arrived.pop(0)()

    def patch(self, module: Any) -> None:
        kind = module.Window
        self.poll_display = kind.dispatch_events
        wrap(kind, "activate", self.activate)
        wrap(kind, "dispatch_events", self.dispatch_events)
        wrap(kind, "dispatch_pending_events", self.dispatch_pending_events)
        wrap(kind, "flip", self.flip)
        if self.timeline.link.playing:
            wrap(module.BaseWindow, "dispatch_event", self.intercept)
        else:
            self.patch_headless(kind, module)

    def activate(self, real: Function, window: Any) -> None:
        real(window)
        if window is not self.focused():
            self.activated = [ref for ref in self.activated if ref() not in (window, None)]
            self.activated.append(weakref.ref(window))
            window.dispatch_event("on_activate")

    def dispatch_events(self, real: Function, window: Any) -> None:
        self.timeline.poll()
        window.dispatch_pending_events()
        self.pump()

    def dispatch_pending_events(self, real: Function, window: Any) -> None:
        while window._event_queue and self.real is None:
            event = window._event_queue[0]
            del window._event_queue[0]
            pyglet.event.EventDispatcher.dispatch_event(window, *event)

    def flip(self, real: Function, window: Any) -> None:
        real(window)
        self.timeline.flip()

    def patch_headless(self, kind: Any, module: Any) -> None:
        def resize(real: Function, window: Any, *args: Any) -> None:
            real(window, *args)
            window._egl_surface = None
            window._create()

        def set_size(window: Any, width: int, height: int) -> None:
            resize(module.BaseWindow.set_size, window, width, height)

        def set_visible(window: Any, visible: bool = True) -> None:
            was, window._visible = window._visible, visible
            for event in ("on_show", "on_expose") if visible else ("on_hide",):
                if visible != was:
                    window.dispatch_event(event)

        for name in vars(kind).keys() & SETTINGS:
            delattr(kind, name)
        wrap(kind, "_recreate", resize)
        members: dict[str, Any] = dict(
            set_size=set_size, set_visible=set_visible, _location=(0, 0),
            set_caption=lambda window, caption: setattr(window, "_caption", caption),
            set_location=lambda window, x, y: setattr(window, "_location", (x, y)),
            get_location=lambda window: window._location,
            get_system_mouse_cursor=lambda window, name: module.DefaultMouseCursor(),
            set_mouse_position=lambda window, x, y: None,
            set_mouse_passthrough=lambda window, state: None,
            set_clipboard_text=staticmethod(partial(setattr, self, "clipboard")),
            get_clipboard_text=lambda window: self.clipboard)
        for name, member in members.items():
            setattr(kind, name, member)

    def intercept(self, real: Function, window: Any, *event: Any) -> Any:
        return real(window, *event) if self.real is None else self.real.append((window, *event))

    def real_events(self) -> list[tuple[Any, ...]]:
        events: list[tuple[Any, ...]] = []
        self.real = events
        for window in self.open():
            self.poll_display(window)
        self.real = None
        return events

    def pixels(self) -> tuple[int, int, bytes] | None:
        if not (window := self.focused()):
            return None
        gl, (width, height) = sys.modules["pyglet.gl"], window.get_framebuffer_size()
        window.switch_to()
        rgba = (gl.GLubyte * (4 * width * height))()
        gl.glReadPixels(0, 0, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, rgba)
        rgb = bytearray(rgba)
        del rgb[3::4]
        rows = [rgb[3 * width * y:3 * width * (y + 1)] for y in range(height)]
        return width, height, b"".join(reversed(rows))


def patch_screen(module: Any) -> None:
    mode = SimpleNamespace(width=1920, height=1080, depth=24, rate=60)
    for name, answer in dict(get_mode=mode, get_modes=[mode], get_dpi=96, get_scale=1.0).items():
        setattr(module.HeadlessScreen, name, lambda screen, answer=answer: answer)


def match_any_samples(real: Function, config: Any, canvas: Any) -> Any:
    """Software rendering offers fewer than a graphics card."""
    config.sample_buffers = config.samples = None
    return real(config, canvas)
