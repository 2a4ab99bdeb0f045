"""Many games open a font anew in every frame, which can be a third of their time. A font that the
game has let go of, and never changed, is handed out again."""
from __future__ import annotations

import os
import sys
from typing import Any

import pygame

from ...runtimes.python.patching import Function, wrap

MOST_KEPT = 64


def with_references(table: dict[Any, Any]) -> list[tuple[int, Any]]:
    return [(sys.getrefcount(key), key) for key in table]


# What that gives for a key that nothing else holds, which depends on Python's version.
OWN_REFERENCES = with_references({object(): None})[0][0]


def request_of(args: tuple[Any, ...]) -> tuple[str | None, int] | None:
    """The file and the size, if that is all that is asked for."""
    if len(args) != 2 or type(args[1]) is not int or not (
            args[0] is None or isinstance(args[0], (str, os.PathLike))):
        return None
    return None if args[0] is None else str(os.path.abspath(args[0])), args[1]


def reuse_fonts() -> None:
    real: Any = pygame.font.Font
    kept: dict[Any, Any] = {}  # Each font, with the file and size that it was opened with.

    class Reusing(type):
        def __call__(cls, *args: Any, **keywords: Any) -> Any:
            wanted = cls is Font and not keywords and request_of(args)
            for references, font in with_references(kept) if wanted else ():
                if kept[font] == wanted and references == OWN_REFERENCES:
                    return font
            font = super().__call__(*args, **keywords)
            if wanted:
                kept[font] = wanted
            if len(kept) > MOST_KEPT:
                del kept[next(iter(kept))]
            return font

    class Font(real, metaclass=Reusing):  # type: ignore[misc]
        __slots__ = ()

    def changing(change: Function) -> Function:
        def method(font: Any, *args: Any, **keywords: Any) -> Any:
            if type(font) is Font:
                kept.pop(font, None)
            return change(font, *args, **keywords)
        return method

    def forget_all(stop: Function) -> None:
        kept.clear()
        stop()

    for name in dir(real):
        if name.startswith(("set_", "__setattr__")):
            setattr(Font, name, changing(getattr(real, name)))
    Font.__module__, Font.__qualname__ = real.__module__, "Font"
    vars(pygame.font).update(Font=Font, FontType=Font)
    vars(pygame.sysfont).update(Font=Font)
    if hasattr(pygame, "Font"):
        vars(pygame).update(Font=Font)
    wrap(pygame, "quit", forget_all)
    wrap(pygame.font, "quit", forget_all)
