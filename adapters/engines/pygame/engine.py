"""Joins the parts of the pygame adapter."""
from __future__ import annotations

import re
from functools import partial
from operator import methodcaller
from typing import Any, Iterable

import pygame

from ...runtimes.python.clock import Timeline
from ...runtimes.python.devices import KEY_CODES, Devices
from ...runtimes.python.engine import Engine
from ...runtimes.python.engine_types import TYPES
from ...runtimes.python.patching import Function, when_imported, wrap
from ...runtimes.python.picture import Picture
from ...runtimes.python.shapes import SERIALS
from .clock import patch_clock
from .controller import patch_controllers
from .display import Display
from .drawing import Drawing
from .fonts import reuse_fonts
from .gamepad import Gamepad
from .keyboard import Keyboard, key_name
from .mouse import Mouse
from .music import Music
from .play import Player
from .queue import Queue
from .sound import Mixer


def describe_types() -> None:
    sprite, rectangle = pygame.sprite, ("x", "y", "width", "height")
    TYPES.vectors.update({
        pygame.Rect: rectangle, getattr(pygame, "FRect", pygame.Rect): rectangle,
        pygame.Color: tuple("rgba"), pygame.Vector2: tuple("xy"), pygame.Vector3: tuple("xyz")})
    TYPES.near_equal.update((pygame.Vector2, pygame.Vector3))
    TYPES.groups[sprite.AbstractGroup] = methodcaller("sprites")
    TYPES.sprites[sprite.Sprite] = "_Sprite__g"
    TYPES.private_prefixes = ("_Sprite__",)
    TYPES.renamed.update(_Sprite__rect="rect", _Sprite__image="image",  # In pygame-ce.
                         spritedict=None, lostsprites=None, _spritelayers=None, _spritelist=None)
    TYPES.harmless.update("""Rect FRect Vector2 Vector3 colliderect collidepoint contains length
        magnitude distance_to move get_rect get_width get_height get_size blit""".split())
    for kind in (pygame.Rect, pygame.Vector2, sprite.Sprite, sprite.LayeredUpdates):
        TYPES.methods.update(dir(kind))

    def name_and_start(start: Function, new: Any, *groups: Any) -> None:
        SERIALS.name(new)
        start(new, *groups)

    wrap(sprite.Sprite, "__init__", name_and_start)


class Adapter(Engine):
    def __init__(self, timeline: Timeline, picture: Picture) -> None:
        super().__init__(timeline, picture)
        describe_types()
        patch_clock(timeline)
        self.queue = queue = Queue(timeline)
        self.keyboard, mouse, gamepad = Keyboard(queue), Mouse(queue), Gamepad(queue)
        self.devices = Devices(self.keyboard, mouse, gamepad)
        timeline.on_frame += [self.keyboard.start_frame, mouse.start_frame, queue.start_frame]
        wrap(pygame, "quit", self.quit)
        self.mixer = Mixer(timeline)
        Music(self.mixer)
        self.display = Display(queue, picture)
        reuse_fonts()
        Drawing(self.display)
        self.player = Player(mouse, gamepad) if timeline.link.playing else None
        when_imported("pygame._sdl2.controller", partial(patch_controllers, gamepad))

    def quit(self, real: Function) -> None:
        real()
        self.queue.reset()
        self.keyboard.repeat = (0, 0)

    def keys_named_in(self, text: str) -> Iterable[str]:
        named = {name.replace("KP_", "KP") for name in re.findall(r"\bK_(\w+)", text)}
        return [code for code in KEY_CODES if key_name(code).replace("KP_", "KP") in named]

    def heard(self) -> Iterable[str]:
        return self.player.heard() if self.player else ()

    def window(self) -> tuple[int, int, bytes] | None:
        return self.display.pixels()

    def before_branch(self) -> None:
        self.mixer.close_device()
