"""What the game draws in a frame, call by call."""
from __future__ import annotations

import json
import math
import weakref
import zlib
from typing import Any, Sequence

import pygame

from pygame_source import Source

Box = Sequence[float]
WHITE = (255, 255, 255, 255)
LARGEST_IMAGE = 512
scale = pygame.transform.scale  # Before it is made a part of the picture.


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


def box_around(points: Any) -> Box:
    xs, ys = [point[0] for point in points], [point[1] for point in points]
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def pixels() -> list[str]:
    screen = pygame.display.get_surface()
    if not screen:
        return []
    width, height = screen.get_size()
    step = math.ceil(max(width, height) / LARGEST_IMAGE)
    small = scale(screen, (math.ceil(width / step), math.ceil(height / step)))
    rgb: Any = pygame.image.tostring(small, "RGB")
    return [f"pixels {small.get_width()} {small.get_height()} {width} {height} {rgb.hex()}"]


class Picture:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.recording = False
        self.lines: list[str] = []
        self.caption = ""
        # A surface's digest, with its text and colour if a font made it.
        self.contents: weakref.WeakKeyDictionary[Any, tuple[str, str, Any]] = (
            weakref.WeakKeyDictionary())
        self.redrawn: set[int] = set()  # In this frame, so that its content is among the calls.

    def take(self) -> list[str]:
        lines, self.lines = self.lines, []
        self.redrawn.clear()
        return lines + [self.caption] if self.caption else lines

    def touch(self, surface: Any) -> None:
        if self.contents:
            self.contents.pop(surface, None)
        if self.recording:
            self.redrawn.add(id(surface))

    def content_of(self, surface: Any) -> tuple[str, str, Any]:
        if surface not in self.contents:
            if id(surface) in self.redrawn:
                return "surface", "", WHITE
            pixels: Any = pygame.image.tostring(surface, "RGBA")
            self.contents[surface] = f"{zlib.crc32(pixels):08x}", "", WHITE
        return self.contents[surface]

    def add(self, target: Any, what: str, text: str, box: Box, turn: float, colour: Any,
            more: Box = ()) -> None:
        left, top, width, height = box
        line = "drew " + self.source.site()
        if target is None or (left <= target.get_width() and top <= target.get_height()
                              and left + abs(width) >= 0 and top + abs(height) >= 0):
            # The size of a text says nothing that the text does not.
            numbers = (left, top, *((0, 0) if text else (width, height)), turn, *colour, *more)
            line += f"\t{what}\t{text}\t" + " ".join(["%.9g" % number for number in numbers])
        self.lines.append(line)

    def label(self, surface: Any, text: Any, colour: Any) -> None:
        self.contents[surface] = "text", json.dumps(str(text)), colour_of(colour)

    def set_caption(self, text: Any) -> None:
        self.caption = f"drew {self.source.site()}\tclear\t{json.dumps(str(text))}\t"

    def image(self, target: Any, image: Any, place: Any = (0, 0), area: Any = None,
              turn: float = 0) -> None:
        what, text, colour = self.content_of(image)
        size = image.get_size()
        if area is not None:
            area = box_of(area)
            size = area[2:]
        alpha = image.get_alpha()
        self.add(target, what, text, (*box_of(place if len(place) != 2 else (place, size))[:2],
                                      *size),
                 math.radians(turn) * max(size) / 2, (*colour[:3], 255 if alpha is None else alpha),
                 area[:2] if area else ())

    def fill(self, target: Any, colour: Any, area: Any = None) -> None:
        whole = area is None and target is pygame.display.get_surface()
        self.add(target, "clear" if whole else "fill", "",
                 box_of(target.get_rect() if area is None else area), 0, colour_of(colour))

    def shape(self, name: str, target: Any, colour: Any, *args: Any) -> None:
        """The arguments are those of the function in pygame.draw, in order."""
        more: Box = ()
        if name.endswith("circle"):
            (x, y), radius = args[:2]
            box: Box = (x - radius, y - radius, 2 * radius, 2 * radius)
        elif name in ("rect", "ellipse", "arc"):
            box = box_of(args[0])
            more = [angle * max(box[2:]) / 2 for angle in args[1:3]] if name == "arc" else ()
        else:
            points = args[:2] if name.endswith("line") else args[name.endswith("lines")]
            box = box_around(points)
            more = [number for point in list(points)[:3] for number in point]
        self.add(target, name, "", box, 0, colour_of(colour), more)
