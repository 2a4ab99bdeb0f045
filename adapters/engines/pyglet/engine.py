"""Joins the parts of the pyglet adapter, and tells the walk of pyglet's types and of Arcade's."""
from __future__ import annotations

import os
import re
from functools import partial
from operator import attrgetter
from typing import Any, Iterable

from ...runtimes.python.clock import Timeline
from ...runtimes.python.devices import KEY_CODES, Devices
from ...runtimes.python.engine import Engine, refuse_to_start
from ...runtimes.python.engine_types import TYPES
from ...runtimes.python.patching import when_imported
from ...runtimes.python.picture import Picture
from . import pyglet
from .drawing import Drawing
from .gamepad import Gamepad
from .input import Keyboard, Mouse, key_name, lines_for
from .loop import Loop
from .sound import patch_sound
from .window import Windows

# The properties that are the game's state, of a class and of those derived from it.
PROPERTIES = {
    "pyglet.sprite.Sprite": """x y z rotation scale scale_x scale_y color opacity visible
        frame_index""",
    "pyglet.shapes.ShapeBase": """x y x2 y2 x3 y3 width height radius a b angle start_angle
        anchor_x anchor_y rotation color visible""",
    "pyglet.text.layout.TextLayout": "x y rotation visible text color",
    "pyglet.math.Vec2": "x y", "pyglet.math.Vec3": "x y z",
    "pyglet.media.player.Player": "volume pitch",
    "pyglet.window.BaseWindow": "view current_view",
    "arcade.BasicSprite": """center_x center_y change_x change_y angle change_angle width height
        alpha visible cur_texture_index""",
    "arcade.Camera2D": "position zoom angle",
    "arcade.Scene": "_name_mapping",
    "arcade.Text": "x y text",
}


def describe_type(name: str, properties: str, module: Any) -> None:
    kind = getattr(module, name, tuple)
    if not issubclass(kind, tuple):  # From pyglet 2.1, a vector is one, and is read as such.
        TYPES.properties[kind] = tuple(properties.split())


def describe_arcade(arcade: Any) -> None:
    if hasattr(arcade, "BasicSprite"):  # A game may have a module of that name.
        TYPES.groups[arcade.SpriteList] = attrgetter("sprite_list")
        TYPES.sprites[arcade.BasicSprite] = "sprite_lists"
    elif hasattr(arcade, "SpriteList"):  # With no display, it would play in a loop of its own.
        refuse_to_start("has Arcade 2, which retick cannot play; install Arcade 3")


class Adapter(Engine):
    def __init__(self, timeline: Timeline, picture: Picture) -> None:
        super().__init__(timeline, picture)
        picture.source.foreign.append(os.path.join(pyglet.__path__[0], ""))
        for path, properties in PROPERTIES.items():
            module, _, name = path.rpartition(".")
            when_imported(module, partial(describe_type, name, properties))
        TYPES.renamed["group_cache"] = None
        when_imported("arcade", describe_arcade)
        self.windows = windows = Windows(timeline)
        keyboard = Keyboard(windows)
        self.devices = Devices(keyboard, Mouse(windows, keyboard), Gamepad(windows))
        self.loop = Loop(timeline, windows.pump)
        self.drawing = Drawing(picture, windows)
        self.holding: dict[int, Any] = {}
        patch_sound(timeline.link.playing)

    def held(self) -> list[Any]:
        """In the order in which they came, so that an object that two lead to keeps its name."""
        found = self.windows.open()
        found += [handler for window in found for handlers in window._event_stack
                  for handler in handlers.values()]
        for item in self.loop.scheduled():
            found += [getattr(item.func, "__self__", item.func), *item.args]
        now = {id(value): value for value in found}
        self.holding = {**{key: None for key in self.holding if key in now}, **now}
        return list(self.holding.values())

    def keys_named_in(self, text: str) -> Iterable[str]:
        named = set(re.findall(r"\w+" if "key import" in text else r"\.(\w+)", text))
        return [code for code in KEY_CODES
                if key_name(code) in named or code == "Enter" and "RETURN" in named]

    def heard(self) -> Iterable[str]:
        return [line for event in self.windows.real_events() for line in lines_for(*event)]

    def window(self) -> tuple[int, int, bytes] | None:
        return self.windows.pixels()
