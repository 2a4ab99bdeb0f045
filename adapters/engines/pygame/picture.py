"""pygame's calls that draw, as parts of the picture."""
from __future__ import annotations

import json
import math
import weakref
import zlib
from functools import partial
from itertools import count
from typing import Any, Tuple

import pygame

from ...runtimes.python.picture import WHITE, Box, Picture, box_around, call_line
from .faces import Face

NEARLY_ALL = 0.9
Content = Tuple[str, str, Any, float]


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


def blend_manner(flags: Any) -> str:
    if not flags:
        return ""
    return " add" if flags in (pygame.BLEND_RGB_ADD, pygame.BLEND_RGBA_ADD) else f" blend{flags}"


class Recorder:
    def __init__(self, picture: Picture) -> None:
        self.picture = picture
        # A surface's digest, with its text, colour and font's size if a font made it.
        self.contents: weakref.WeakKeyDictionary[Any, Content] = weakref.WeakKeyDictionary()
        self.serials: weakref.WeakKeyDictionary[Any, int] = weakref.WeakKeyDictionary()
        self.next_serial = count()
        self.wipes = 0  # A backdrop that follows a flip is the next picture's, and hides nothing.
        self.scrolled: weakref.WeakKeyDictionary[Any, Box] = weakref.WeakKeyDictionary()
        self.redrawn: set[int] = set()  # In this frame, so that its content is among the calls.
        self.shown: Any = None  # The surface with which the last call hid the whole screen.

    def touch(self, surface: Any) -> None:
        if surface in self.contents:
            del self.contents[surface]
        if self.picture.recording:
            self.redrawn.add(id(surface))

    def content_of(self, surface: Any) -> Content:
        if surface not in self.contents:
            if id(surface) in self.redrawn:
                return "surface", "", WHITE, 0
            pixels: Any = pygame.image.tostring(surface, "RGBA")
            self.contents[surface] = f"{zlib.crc32(pixels):08x}", "", WHITE, 0
        return self.contents[surface]

    def name_of(self, target: Any) -> str:
        """Only the order of the calls needs it, and experiments do not go by that."""
        if self.picture.is_studied:
            return ""
        if target is None:
            return "-"
        return f"{self.serials.setdefault(target, next(self.next_serial))}.{self.wipes}"

    def add(self, target: Any, what: str, text: str, box: Box, turn: float, colour: Any,
            more: Box = (), pen: float = 0) -> None:
        bounds = None if target is None else target.get_size()
        site = self.picture.source.site()
        if bounds and box[2] * box[3] >= NEARLY_ALL * bounds[0] * bounds[1]:
            self.picture.cover(site, target)
            self.wipes += self.picture.is_flipped and target is pygame.display.get_surface()
        self.picture.is_flipped = False
        self.picture.lines.append(
            call_line(site, bounds, what, text, box, turn, colour, more, pen, self.name_of(target)))
        self.shown = None

    def label(self, surface: Any, text: Any, colour: Any, face: Face) -> None:
        self.contents[surface] = (
            "text" + face.manner, json.dumps(str(text)), colour_of(colour), face.size)

    def image(self, target: Any, image: Any, place: Any = None, area: Any = None,
              flags: Any = 0, turn: float = 0, manner: str = "") -> None:
        what, text, colour, pen = self.content_of(image)
        place = (0, 0) if place is None else place
        size = image.get_size()
        if area is not None:
            area = box_of(area)
            size = area[2:]
        alpha = image.get_alpha()
        box = (*box_of(place if len(place) != 2 else (place, size))[:2], *size)
        self.add(target, what + manner + blend_manner(flags), text, box,
                 math.radians(turn) * max(size) / 2,
                 (*colour[:3], 255 if alpha is None else alpha), area[:2] if area else (), pen)
        if (target is not None and target is pygame.display.get_surface()
                and box == (0, 0, *target.get_size()) and is_opaque(image)):
            self.shown = image

    def text(self, target: Any, text: Any, box: Box, colour: Any, face: Face) -> None:
        self.add(target, "text" + face.manner, json.dumps(str(text)), box, 0, colour_of(colour),
                 pen=face.size)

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

    def shape(self, name: str, target: Any, colour: Any, *args: Any, width: Any = None,
              rounding: Any = None) -> None:
        """The arguments are those of the function in pygame.draw, in order."""
        more: Box = ()
        is_line = "line" in name
        if width is None or name.startswith("aaline"):
            width = int(is_line or name == "arc")
        if name.endswith("circle"):
            (x, y), radius = args[:2]
            box: Box = (x - radius, y - radius, 2 * radius, 2 * radius)
        elif name in ("rect", "ellipse", "arc"):
            box = box_of(args[0])
            more = [angle * max(box[2:]) / 2 for angle in args[1:3]] if name == "arc" else ()
            more = [rounding] if name == "rect" and rounding and rounding > 0 else more
        elif name == "flood_fill":
            box = (*args[0], 1, 1)
        else:
            points = args[:2] if name.endswith("line") else args[name.endswith("lines")]
            box = box_around(points)
            more = [number for point in list(points)[:3] for number in point]
        manner = " outline" if width and not is_line else ""
        manner += " closed" if name.endswith("lines") and args[0] else ""
        self.add(target, name + manner, "", box, 0, colour_of(colour), more, width)

    def gfx_shape(self, name: str, target: Any, *args: Any) -> None:
        """The arguments are those of the function in pygame.gfxdraw."""
        *given, colour = (args[0], WHITE) if name == "textured_polygon" else args
        shape = partial(self.shape, width=int(not name.startswith(("filled", "box", "textured"))))
        if name.endswith(("polygon", "bezier")):
            shape("polygon", target, colour, given[0])
        elif name in ("box", "rectangle"):
            shape("rect", target, colour, given[0])
        elif name.endswith(("circle", "ellipse", "arc", "pie")):
            x, y, across, down = given if name.endswith("ellipse") else (*given[:3], given[2])
            shape("arc" if given[4:] else "ellipse", target, colour,
                  (x - across, y - down, 2 * across, 2 * down), *map(math.radians, given[3:]))
        else:
            order = {"hline": (0, 2, 1, 2), "vline": (0, 1, 0, 2)}.get(name, range(len(given)))
            numbers = [given[index] for index in order]
            shape("polygon", target, colour, list(zip(numbers[::2], numbers[1::2])))
