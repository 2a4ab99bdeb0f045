"""A font goes by what it was made from, as its measures differ from one machine to the next."""
from __future__ import annotations

import os
import weakref
import zlib
from typing import Any, NamedTuple

import pygame

from ...runtimes.python.patching import Function, wrap
from ...runtimes.python.source import Source


class Face(NamedTuple):
    manner: str = ""
    size: float = 0


def style_of(font: Any) -> set[str]:
    return {name for name in ("bold", "italic", "underline") if getattr(font, "get_" + name)()}


class Faces:
    """It needs the type of font that `reuse_fonts` makes."""

    def __init__(self, source: Source) -> None:
        self.homes = source.homes
        # With the style that it came in, which depends on the machine too.
        self.known: weakref.WeakKeyDictionary[Any, tuple[Face, set[str]]] = (
            weakref.WeakKeyDictionary())

        def open_font(real: Function, kind: type, *args: Any, **keywords: Any) -> Any:
            font = real(kind, *args, **keywords)
            if kind is pygame.font.Font:
                file = args[0] if args else keywords.get("filename")
                size = args[1] if args[1:] else keywords.get("size", 20)
                self.known[font] = Face(self.manner_of(file), size), style_of(font)
            return font

        def system_font(real: Function, name: Any, size: Any, bold: Any = False,
                        italic: Any = False, *args: Any, **keywords: Any) -> Any:
            font = real(name, size, bold, italic, *args, **keywords)
            choice = zlib.crc32(repr((name, bool(bold), bool(italic))).encode())
            if isinstance(font, pygame.font.Font):
                manner = f" font{choice:x}" if name or bold or italic else ""
                self.known[font] = Face(manner, size), style_of(font)
            return font

        wrap(type(pygame.font.Font), "__call__", open_font)
        wrap(pygame.font, "SysFont", system_font)

    def manner_of(self, file: Any) -> str:
        """A file of the game's is known by its length, so that it may be renamed."""
        path = os.path.abspath(os.fsdecode(file)) if isinstance(file, (str, os.PathLike)) else ""
        is_own = path.startswith(self.homes) and "-packages" + os.sep not in path
        return f" font{os.path.getsize(path)}" if is_own and os.path.isfile(path) else ""

    def face_of(self, font: Any) -> Face:
        face, first_style = self.known.get(font) or (Face(), set())
        return Face(" ".join([face.manner, *sorted(style_of(font) ^ first_style)]), face.size)

    def freetype_face_of(self, font: Any, size: Any) -> Face:
        size = size or font.size
        return Face(self.manner_of(font.path), size[-1] if isinstance(size, tuple) else size)
