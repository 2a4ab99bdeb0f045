"""The window. SDL's dummy driver has no renderer, OpenGL, cursors, focus or full screen."""
from __future__ import annotations

import os
from typing import Any

import pygame

from ...runtimes.python.patching import Function, when_imported, wrap
from ...runtimes.python.picture import Picture
from .queue import Queue

PIXEL_READERS = (b"get_at", b"surfarray", b"PixelArray", b"get_buffer", b"get_view",
                 b"from_threshold", b"average_color", b"image.tostring", b"image.tobytes",
                 b"image import", b"image as")
SCREEN_COPIES = tuple(form % name for name in (b"screen", b"SCREEN", b"window", b"win", b"display")
                      for form in (b"%b.copy(", b"%b.subsurface(", b"from_surface(%b"))
FULLSCREEN = pygame.FULLSCREEN & 0xFFFFFFFF  # As a surface reports it.


class Display:
    def __init__(self, queue: Queue, picture: Picture) -> None:
        self.queue, self.picture, self.timeline = queue, picture, queue.timeline
        self.playing = self.timeline.link.playing
        self.screen: Any = None  # The surface that is shown, if pygame draws it.
        self.skipped: Any = None  # The same, unless the game reads pixels.
        self.flags = 0  # Those that the game asked for, and SDL was not given.
        self.vsync = False
        self.gl_attributes: dict[int, int] = {}
        display = pygame.display
        wrap(display, "set_mode", self.set_mode)
        wrap(display, "gl_set_attribute", self.set_gl_attribute)
        for name in ("flip", "update"):
            wrap(display, name, self.flip)
        wrap(display, "toggle_fullscreen", self.toggle_fullscreen)
        wrap(display, "is_fullscreen", lambda real: real() or bool(self.flags & FULLSCREEN))
        wrap(display, "is_vsync", lambda real: real() or self.vsync)
        wrap(display, "get_wm_info", lambda real: {"window": 0, **real()})
        wrap(display, "message_box", answer_message_box)
        wrap(pygame.Surface, "get_flags",
             lambda real, surface: real(surface) | self.flags * (surface is self.screen))
        if hasattr(pygame, "window"):
            self.patch_windows(getattr(pygame, "window"))
            setattr(pygame, "Window", getattr(pygame, "window").Window)
        when_imported("pygame._sdl2.video", self.patch_windows)

    def set_mode(self, real: Function, size: Any = (0, 0), flags: int = 0, depth: int = 0,
                 display: int = 0, vsync: int = 0) -> Any:
        # A replay would not hear of a change of size. Scaling and vsync need a renderer.
        withheld = pygame.FULLSCREEN | (pygame.RESIZABLE if self.playing else pygame.SCALED)
        self.flags, self.vsync = flags & (FULLSCREEN | pygame.RESIZABLE), bool(vsync)
        if flags & pygame.OPENGL:
            self.start_opengl()
        return self.show(real(size, flags & ~withheld, 32))

    def show(self, screen: Any) -> Any:
        mentions = self.picture.source.mentions
        # A mask is mostly made of a sprite, but may be made of the screen or of a copy.
        is_read = mentions(PIXEL_READERS) or (
            mentions((b"from_surface",)) and mentions(SCREEN_COPIES))
        self.screen = screen
        self.skipped = None if self.picture.needs_pixels or is_read else screen
        return screen

    def set_gl_attribute(self, real: Function, flag: int, value: int) -> None:
        real(flag, value)
        self.gl_attributes[flag] = value

    def start_opengl(self) -> None:
        """Changes to the offscreen driver, which is slower to start."""
        self.picture.is_whole = False
        display = pygame.display
        if os.environ.get("SDL_VIDEODRIVER") != "dummy":
            return
        caption = display.get_caption()
        display.quit()
        os.environ["SDL_VIDEODRIVER"] = "offscreen"
        display.init()
        if caption:
            display.set_caption(*caption)
        for flag, value in self.gl_attributes.items():
            display.gl_set_attribute(flag, value)

    def flip(self, real: Function, *areas: Any) -> None:
        if self.playing or not pygame.display.get_surface():  # With none, for pygame's own error.
            real(*areas)
        self.picture.is_flipped = True
        self.timeline.flip()

    def toggle_fullscreen(self, real: Function) -> int:
        self.flags ^= FULLSCREEN
        return 1

    def patch_windows(self, module: Any) -> None:
        """Those of pygame-ce and of pygame._sdl2, which a game makes in place of `set_mode`."""
        display, base = self, module.Window

        def start(window: Any, *args: Any, **keywords: Any) -> None:
            if keywords.get("opengl"):
                display.start_opengl()
            base.__init__(window, *args, **keywords)
            display.queue.window = display.queue.window or window

        def flip(window: Any) -> None:
            base.flip(window)
            display.timeline.flip()

        def present(real: Function, renderer: Any) -> None:
            display.picture.is_whole = False
            real(renderer)
            display.timeline.flip()

        def get_surface(window: Any) -> Any:
            surface = base.get_surface(window)
            return surface if surface is display.screen else display.show(surface)

        members: dict[str, Any] = dict(
            __init__=start, flip=flip, get_surface=get_surface, focused=property(lambda _: True),
            mouse_grabbed=property(lambda window: window.grab_mouse),
            keyboard_grabbed=property(lambda window: window.grab_keyboard))
        members = {name: member for name, member in members.items() if hasattr(base, name)}
        # Of the same size, or a compiled module that imports the type would warn.
        module.Window = type("Window", (base,), {**members, "__slots__": ()})
        if hasattr(module, "Renderer"):
            wrap(module.Renderer, "present", present)

    def pixels(self) -> tuple[int, int, bytes] | None:
        screen = self.screen if self.queue.window else pygame.display.get_surface()
        if not screen or screen.get_flags() & pygame.OPENGL:
            return None
        rgb: Any = pygame.image.tostring(screen, "RGB")
        return screen.get_width(), screen.get_height(), rgb


def answer_message_box(real: Function, title: str, message: Any = None, message_type: Any = None,
                       parent_window: Any = None, buttons: Any = (), return_button: int = 0,
                       escape_button: Any = None) -> int:
    """As if Enter were pressed at once."""
    return return_button
