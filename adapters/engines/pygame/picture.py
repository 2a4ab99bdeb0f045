"""pygame's calls that draw, as parts of the picture."""
from __future__ import annotations

import json
import math
import weakref
import zlib
from typing import Any

import pygame

from ...runtimes.python.picture import WHITE, Box, Picture, box_around, call_line

NEARLY_ALL = 0.9


def colour_of(value: Any) -> tuple[int, ...]:
    try:
        colour = pygame.Color(value)
        return colour.r, colour.g, colour.b, colour.a
    except (ValueError, TypeError):  # Drawing takes floats, where Color does not.
        return (*map(int, value), 255)[:4]


def box_of(area: Any) -> Box:
    """Unlike a Rect, it keeps fractions."""
    if len(area) == 1:
        return box_of(area[0])
    return (*area[0], *area[1]) if len(area) == 2 else tuple(area)


def is_opaque(surface: Any) -> bool:
    return not surface.get_flags() & pygame.SRCALPHA and surface.get_colorkey() is None


class Recorder:
    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        # A surface's digest, with its text and colour if a font made it.
        self.contents: weakref.WeakKeyDictionary[Any, tuple[str, str, Any]] = (
            weakref.WeakKeyDictionary())
        self.scrolled: weakref.WeakKeyDictionary[Any, Box] = weakref.WeakKeyDictionary()
        self.redrawn: set[int] = set()  # In this frame, so that its content is among the calls.
        self.shown: Any = None  # The surface with which the last call hid the whole screen.

    def touch(self, surface: Any) -> None:
        if surface in self.contents:
            del self.contents[surface]
        if self.picture.recording:
            self.redrawn.add(id(surface))

    def content_of(self, surface: Any) -> tuple[str, str, Any]:
        if surface not in self.contents:
            if id(surface) in self.redrawn:
                return "surface", "", WHITE
            pixels: Any = pygame.image.tostring(surface, "RGBA")
            self.contents[surface] = f"{zlib.crc32(pixels):08x}", "", WHITE
        return self.contents[surface]

    def add(self, target: Any, *call: Any) -> None:
        bounds = None if target is None else target.get_size()
        site, box = self.picture.source.site(), call[2]
        if bounds and box[2] * box[3] >= NEARLY_ALL * bounds[0] * bounds[1]:
            self.picture.cover(site, target)
        self.picture.lines.append(call_line(site, bounds, *call))
        self.shown = None

    def label(self, surface: Any, text: Any, colour: Any) -> None:
        self.contents[surface] = "text", json.dumps(str(text)), colour_of(colour)

    def image(self, target: Any, image: Any, place: Any = (0, 0), area: Any = None,
              turn: float = 0) -> None:
        what, text, colour = self.content_of(image)
        size = image.get_size()
        if area is not None:
            area = box_of(area)
            size = area[2:]
        alpha = image.get_alpha()
        box = (*box_of(place if len(place) != 2 else (place, size))[:2], *size)
        self.add(target, what, text, box, math.radians(turn) * max(size) / 2,
                 (*colour[:3], 255 if alpha is None else alpha), area[:2] if area else ())
        if (target is not None and target is pygame.display.get_surface()
                and box == (0, 0, *target.get_size()) and is_opaque(image)):
            self.shown = image

    def text(self, target: Any, text: Any, box: Box, colour: Any) -> None:
        self.add(target, "text", json.dumps(str(text)), box, 0, colour_of(colour))

    def fill(self, target: Any, colour: Any, area: Any, what: str = "fill") -> None:
        ends_pass = area is None and target is self.shown
        self.add(target, what, "", box_of(target.get_rect() if area is None else area), 0,
                 colour_of(colour))
        if ends_pass:
            self.picture.end_pass()

    def scroll(self, target: Any, dx: int, dy: int) -> None:
        """No variable need hold how far the pixels have gone in all, so the picture does."""
        self.touch(target)
        x, y = self.scrolled.get(target, (0, 0))
        self.scrolled[target] = x + dx, y + dy
        if self.picture.recording:
            self.add(None, "scroll", "", (x + dx, y + dy, *target.get_size()), 0, WHITE)

    def shape(self, name: str, target: Any, colour: Any, *args: Any) -> None:
        """The arguments are those of the function in pygame.draw, in order."""
        more: Box = ()
        if name.endswith("circle"):
            (x, y), radius = args[:2]
            box: Box = (x - radius, y - radius, 2 * radius, 2 * radius)
        elif name in ("rect", "ellipse", "arc"):
            box = box_of(args[0])
            more = [angle * max(box[2:]) / 2 for angle in args[1:3]] if name == "arc" else ()
        elif name == "flood_fill":
            box = (*args[0], 1, 1)
        else:
            points = args[:2] if name.endswith("line") else args[name.endswith("lines")]
            box = box_around(points)
            more = [number for point in list(points)[:3] for number in point]
        self.add(target, name, "", box, 0, colour_of(colour), more)

    def gfx_shape(self, name: str, target: Any, *args: Any) -> None:
        """The arguments are those of the function in pygame.gfxdraw."""
        *given, colour = (args[0], WHITE) if name == "textured_polygon" else args
        if name.endswith(("polygon", "bezier")):
            self.shape("polygon", target, colour, given[0])
        elif name in ("box", "rectangle"):
            self.shape("rect", target, colour, given[0])
        elif name.endswith(("circle", "ellipse", "arc", "pie")):
            x, y, across, down = given if name.endswith("ellipse") else (*given[:3], given[2])
            self.shape("arc" if given[4:] else "ellipse", target, colour,
                       (x - across, y - down, 2 * across, 2 * down), *map(math.radians, given[3:]))
        else:
            order = {"hline": (0, 2, 1, 2), "vline": (0, 1, 0, 2)}.get(name, range(len(given)))
            numbers = [given[index] for index in order]
            self.shape("polygon", target, colour, list(zip(numbers[::2], numbers[1::2])))
