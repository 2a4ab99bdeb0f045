"""Stands between the game and pygame's drawing: records each call for the picture, and skips those
that take the time, where the game cannot tell."""
from __future__ import annotations

import dis
import sys
from types import CodeType
from typing import Any, Iterable, cast

import pygame

from ...runtimes.python.patching import Function, set_in_type, when_imported, wrap
from .display import Display
from .faces import Face, Faces
from .picture import Recorder, blend_manner

# What follows the surface and the colour, as far as the picture needs it.
SHAPES = {"rect": ["rect"], "ellipse": ["rect"], "arc": ["rect", "start_angle", "stop_angle"],
          "circle": ["center", "radius"], "aacircle": ["center", "radius"], "polygon": ["points"],
          "line": ["start_pos", "end_pos"], "aaline": ["start_pos", "end_pos"],
          "lines": ["closed", "points"], "aalines": ["closed", "points"],
          "flood_fill": ["start_pos"]}
TRANSFORMS = ("flip", "scale", "scale_by", "smoothscale", "smoothscale_by", "scale2x", "rotate",
              "rotozoom")
# These make a surface, whose content then tells all; but they may be given an old one to fill.
FILTERS = ("laplacian", "box_blur", "gaussian_blur", "average_surfaces", "invert", "grayscale",
           "solid_overlay", "hsl", "pixelate")


def drops_result(code: CodeType, call: int) -> bool:
    """Python 3.11 makes a call in two steps, and may be at either."""
    after = (step.opname for step in dis.get_instructions(code) if step.offset > call)
    return next(name for name in after
                if name != "CALL" or "PRECALL" not in dis.opmap) == "POP_TOP"


def in_order(names: list[str], args: tuple[Any, ...], keywords: dict[str, Any]) -> list[Any]:
    """One that was not given is None."""
    return [*args[:len(names)], *map(keywords.get, names[len(args):])]


class Drawing:
    def __init__(self, display: Display) -> None:
        self.display, self.picture = display, display.picture
        self.recorder = Recorder(self.picture) if self.picture.is_wanted else None
        self.pixel = pygame.Surface((1, 1), depth=32)
        self.dropped: dict[tuple[int, int], tuple[bool, CodeType]] = {}
        self.skip_on_screen("blit", Recorder.image, ["source", "dest", "area", "special_flags"])
        self.skip_on_screen("fill", self.record_fill, ["color", "rect", "special_flags"])
        if self.recorder:
            display.timeline.on_frame.append(self.recorder.redrawn.clear)
            record_surfaces(self.recorder)
            record_modules(self.recorder, display)

    def record_fill(self, recorder: Recorder, target: Any, colour: Any, area: Any,
                    flags: Any) -> None:
        is_whole = area is None and target is self.display.screen
        recorder.fill(target, colour, area, ("clear" if is_whole else "fill") + blend_manner(flags))

    def skip_on_screen(self, name: str, record: Function, names: list[str]) -> None:
        """It draws on one pixel instead, so that bad arguments still fail. Games do keep the
        rectangle that a call returns, for hit tests, and such calls are left alone."""
        display, picture, recorder = self.display, self.picture, self.recorder
        draw = vars(pygame.Surface)[name]

        def method(target: Any, *args: Any, **keywords: Any) -> Any:
            real = target
            if target is display.skipped:
                caller = sys._getframe(1)
                call = id(caller.f_code), caller.f_lasti  # The code's hash takes long.
                if call not in self.dropped:
                    self.dropped[call] = drops_result(caller.f_code, call[1]), caller.f_code
                real = self.pixel if self.dropped[call][0] else target
            elif recorder:
                recorder.touch(target)
            result = draw(real, *args, **keywords)
            if picture.recording:
                record(recorder, target, *in_order(names, args, keywords))
            return result

        set_in_type(pygame.Surface, name, method)


def record_surfaces(recorder: Recorder) -> None:
    picture = recorder.picture

    def many(draw: Function, target: Any, blit_sequence: Any, *args: Any, **keywords: Any) -> Any:
        recorder.touch(target)
        items = list(blit_sequence)
        result = draw(target, items, *args, **keywords)
        shared = in_order(["special_flags"], args, keywords)[0] if draw.__name__ == "fblits" else 0
        for item in items if picture.recording else ():
            recorder.image(target, *((*item[:2], None, shared) if shared else item[:4]))
        return result

    def dot(draw: Function, target: Any, place: Any, colour: Any) -> None:
        recorder.touch(target)
        draw(target, place, colour)
        if picture.recording:
            recorder.fill(target, colour, (place, (1, 1)))

    def scroll(move: Function, target: Any, dx: int = 0, dy: int = 0, *args: Any,
               **keywords: Any) -> None:
        move(target, dx, dy, *args, **keywords)
        recorder.scroll(target, dx, dy)

    def recolour(change: Function, target: Any, *args: Any) -> None:
        change(target, *args)
        recorder.contents.pop(target, None)

    for name, around in dict(blits=many, fblits=many, set_at=dot, scroll=scroll,
                             set_palette=recolour, set_palette_at=recolour).items():
        wrap(pygame.Surface, name, cast(Function, around))


def record_modules(recorder: Recorder, display: Display) -> None:
    picture = recorder.picture

    def freetype_face(font: Any, args: tuple[Any, ...], keywords: dict[str, Any]) -> Face:
        size = in_order(["bgcolor", "style", "rotation", "size"], args, keywords)[-1]
        return faces.freetype_face_of(font, size)

    def text(render: Function, font: Any, *args: Any, **keywords: Any) -> Any:
        surface = render(font, *args, **keywords)
        words, _, colour = in_order(["text", "antialias", "color"], args, keywords)
        recorder.label(surface, words, colour, faces.face_of(font))
        return surface

    def freetype_text(render: Function, font: Any, text: Any, fgcolor: Any = None, *args: Any,
                      **keywords: Any) -> Any:
        result = render(font, text, fgcolor, *args, **keywords)
        recorder.label(result[0], text, font.fgcolor if fgcolor is None else fgcolor,
                       freetype_face(font, args, keywords))
        return result

    def freetype_text_onto(render: Function, font: Any, surf: Any, dest: Any, text: Any,
                           fgcolor: Any = None, *args: Any, **keywords: Any) -> Any:
        result = render(font, surf, dest, text, fgcolor, *args, **keywords)
        recorder.touch(surf)
        if picture.recording:
            recorder.text(surf, text, (dest[0], dest[1], *result.size),
                          font.fgcolor if fgcolor is None else fgcolor,
                          freetype_face(font, args, keywords))
        return result

    def shape(draw: Function, *args: Any, **keywords: Any) -> Any:
        result = draw(*args, **keywords)
        recorder.touch(args[0] if args else keywords["surface"])
        if picture.recording:
            name = draw.__name__
            *given, width, rounding = in_order(
                ["surface", "color", *SHAPES[name], "width", "border_radius"], args, keywords)
            recorder.shape(name, *given, width=width, rounding=rounding)
        return result

    def gfx_shape(draw: Function, target: Any, *args: Any) -> None:
        draw(target, *args)
        recorder.touch(target)
        if picture.recording:
            recorder.gfx_shape(draw.__name__, target, *args)

    def transform(change: Function, *args: Any, **keywords: Any) -> Any:
        result, name = change(*args, **keywords), change.__name__
        if picture.recording:
            given = in_order(["surface", "angle"], args, keywords)
            _, across, down = in_order(["surface", "flip_x", "flip_y"], args, keywords)
            manner = " mirrored" * bool(across) + " inverted" * bool(down) if name == "flip" else ""
            recorder.image(None, given[0], area=result.get_rect(), manner=manner,
                           turn=given[1] if name.startswith("rot") else 0)
        recorder.touch(result)
        return result

    def apply_filter(change: Function, *args: Any, **keywords: Any) -> Any:
        result = change(*args, **keywords)
        recorder.contents.pop(result, None)
        return result

    def copy_array(copy: Function, target: Any, array: Any) -> None:
        copy(target, array)
        recorder.contents.pop(target, None)
        picture.is_whole &= target is not display.screen

    def set_caption(real: Function, *args: Any) -> None:
        real(*args)
        picture.set_caption(args[0])

    def patch_freetype(module: Any) -> None:
        wrap(module.Font, "render", freetype_text)
        wrap(module.Font, "render_to", freetype_text_onto)

    def wrap_all(module: Any, names: Iterable[str], around: Function) -> None:
        for name in list(names):
            wrap(module, name, around)

    wrap(pygame.font.Font.__base__, "render", text)
    faces = Faces(picture.source)
    wrap(pygame.display, "set_caption", set_caption)
    wrap_all(pygame.draw, SHAPES, shape)
    wrap_all(pygame.transform, TRANSFORMS, transform)
    wrap_all(pygame.transform, FILTERS, apply_filter)
    when_imported("pygame.freetype", patch_freetype)
    when_imported("pygame.surfarray", lambda module: wrap(module, "blit_array", copy_array))
    when_imported("pygame.gfxdraw", lambda module: wrap_all(
        module, (name for name in vars(module) if name[0] != "_"), gfx_shape))
