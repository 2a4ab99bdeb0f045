"""What the game draws in a frame, call by call."""
from __future__ import annotations

import json
import math
from typing import Any, Iterable, Sequence

from .link import Link
from .source import Source

Box = Sequence[float]  # Left, top, width and height.
WHITE = (255, 255, 255, 255)
LARGEST_IMAGE = 512


def box_around(points: Iterable[Any]) -> Box:
    xs, ys = zip(*((point[0], point[1]) for point in points))
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def call_line(site: str, bounds: Sequence[float] | None, what: str, text: str, box: Box,
              turn: float, colour: Sequence[float], more: Box = (), pen: float = 0,
              surface: str = "") -> str:
    """`bounds` is the size of what is drawn on."""
    left, top, width, height = box
    if bounds and not (left <= bounds[0] and top <= bounds[1]
                       and left + abs(width) >= 0 and top + abs(height) >= 0):
        return "drew " + site
    # The size of a text says nothing that the text does not.
    numbers = (left, top, *((0, 0) if text else (width, height)), turn, *colour, *more)
    line = f"drew {site}\t{what}\t{text}\t" + " ".join(["%.9g" % number for number in numbers])
    return f"{line}\t{pen or ''}\t{surface}" if pen or surface else line


def pixels_line(width: int, height: int, rgb: bytes) -> str:
    step = math.ceil(max(width, height) / LARGEST_IMAGE)
    rows = b"".join(rgb[3 * width * y:3 * width * (y + 1)] for y in range(0, height, step))
    across, down = math.ceil(width / step), math.ceil(height / step)
    small = bytearray(3 * across * down)
    for at in range(3 * across):
        x, channel = divmod(at, 3)
        small[at::3 * across] = rows[3 * x * step + channel::3 * width]
    return f"pixels {across} {down} {width} {height} {small.hex()}"


class Picture:
    def __init__(self, link: Link, source: Source) -> None:
        self.source = source
        self.recording = bool(link.setting("picture"))
        self.is_wanted = link.study or self.recording  # At some time in this run.
        self.needs_pixels = link.playing or bool(link.setting("pixels"))
        self.is_whole = True  # False once the game has drawn in a way that the engine cannot see.
        self.lines: list[str] = []
        self.caption = ""
        self.is_studied = link.study
        self.backdrop: tuple[str, object] | None = None  # The frame's first call, and its target.
        self.pass_ends_at = 0
        self.is_flipped = False  # Since the last call.

    def cover(self, site: str, target: object) -> None:
        """A loop that catches up draws its frame again from the first line on, and a player sees
        only the last pass."""
        if not self.lines:
            self.backdrop = site, target
        elif self.is_studied and self.backdrop == (site, target):
            if not self.lines[-1].startswith(f"drew {site}\t"):
                self.lines.clear()
                self.pass_ends_at = 0

    def end_pass(self) -> None:
        """The game has shown a whole picture, and wiped its buffer. That hides an earlier pass."""
        if self.is_studied:
            del self.lines[:self.pass_ends_at]
            self.pass_ends_at = len(self.lines)

    def take(self) -> list[str]:
        lines, self.lines, self.backdrop, self.pass_ends_at = self.lines, [], None, 0
        return lines + [self.caption] if self.caption else lines

    def set_caption(self, text: object) -> None:
        self.caption = f"drew {self.source.site()}\tclear\t{json.dumps(str(text))}\t"
