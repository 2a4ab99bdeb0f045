"""Records each sprite, shape and label as its vertices are drawn, under the line that made it. The
rendering itself is skipped, where the game cannot tell."""
from __future__ import annotations

import json
import math
import sys
import weakref
import zlib
from itertools import count
from operator import attrgetter, itemgetter
from typing import Any, Callable, Sequence

from ...runtimes.python.patching import Function, when_imported, wrap
from ...runtimes.python.picture import WHITE, Box, Picture, box_around, call_line
from . import pyglet
from .window import Windows

PIXEL_READERS = (b"glReadPixels", b"glGetTexImage", b"get_pixel(", b"arcade.get_image")
CANVASES = (b"get_color_buffer", b"Framebuffer", b"get_as_texture")  # With `get_image_data`.
# With these, a game draws what the adapter cannot see.
OWN_DRAWING = (b"vertex_list", b"ShaderProgram", b"create_program", b"glDraw", b"graphics.draw",
               b"pyglet.model", b"import model", b"moderngl", b"OpenGL.GL", b"import arcade",
               b"from arcade ")
OUTLINES = ("arc", "box", "multiline", "beziercurve")
LABEL_STYLES = ("color", "font_size", "font_name", "bold", "weight", "italic")


def blend_manner(group: Any) -> str:
    gl = pyglet.gl
    usual = gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA
    factors = getattr(group, "blend_src", usual[0]), getattr(group, "blend_dest", usual[1])
    if factors == usual:
        return ""
    return " add" if factors == (usual[0], gl.GL_ONE) else " blend%x.%x" % factors


class Drawing:
    def __init__(self, picture: Picture, windows: Windows) -> None:
        self.picture, self.windows = picture, windows
        self.skips = self.is_read = False
        self.modules_seen = 0
        self.recorders: dict[type, Callable[[Any], None]] = {}
        self.serials = count()
        self.origin = (0, "")  # Of what is being drawn: its serial, and the line that made it.
        self.size = (0, 0)  # Of the window,
        self.matrix: Sequence[float] = ()  # and what projects onto it.
        self.clear_colour: Sequence[float] = (0, 0, 0, 1)
        self.calls: dict[tuple[int, str], None] = {}  # Since the last flip.
        self.shown: weakref.WeakKeyDictionary[Any, Any] = weakref.WeakKeyDictionary()  # By window.
        self.digests: weakref.WeakKeyDictionary[Any, str] = weakref.WeakKeyDictionary()
        windows.timeline.on_frame.append(self.show)
        when_imported("pyglet.gl.gl", self.patch_gl)
        when_imported("pyglet.window", self.patch_window)
        if picture.is_wanted:
            when_imported("pyglet.graphics.vertexdomain", self.patch_vertices)
            when_imported("pyglet.image", self.patch_textures)
            self.record_with("pyglet.sprite", "Sprite", self.sprite)
            self.record_with("pyglet.shapes", "ShapeBase", self.shape)
            self.record_with("pyglet.text.layout", "TextLayout", self.label)

    def record_with(self, module: str, kind: str, record: Callable[[Any], None]) -> None:
        when_imported(module, lambda it: self.recorders.update({getattr(it, kind): record}))

    def patch_gl(self, gl: Any) -> None:
        def read_back(real: Function, *args: Any) -> None:
            self.skips, self.is_read = False, True
            real(*args)

        def set_clear_colour(real: Function, *colour: Any) -> None:
            real(*colour)
            self.clear_colour = [getattr(part, "value", part) for part in colour]

        def clear(real: Function, mask: int) -> None:
            if self.begin() and mask & gl.GL_COLOR_BUFFER_BIT:
                self.add("clear", "", (0, 0, 0, 0), 0, [255 * part for part in self.clear_colour])
            if not self.skips:
                real(mask)

        for name in list(vars(gl)):
            if name.startswith(("glDrawArrays", "glDrawElements", "glMultiDraw")):
                wrap(gl, name, lambda real, *args: None if self.skips else real(*args))
        wrap(gl, "glBeginTransformFeedback", read_back)
        wrap(gl, "glBeginQuery", read_back)
        wrap(gl, "glClearColor", set_clear_colour)
        wrap(gl, "glClear", clear)

    def patch_window(self, module: Any) -> None:
        def activate(real: Function, window: Any) -> None:
            self.read_source()
            real(window)

        def flip(real: Function, window: Any) -> None:
            self.read_source()
            self.shown[window], self.calls = self.calls, {}
            self.show()
            real(window)

        def set_caption(real: Function, window: Any, caption: str) -> None:
            real(window, caption)
            self.picture.set_caption(caption)

        def leave_out(real: Function, meter: Any) -> None:
            calls, self.calls = self.calls, {}
            real(meter)
            self.calls = calls

        wrap(module.Window, "activate", activate)
        wrap(module.Window, "flip", flip)
        wrap(module.Window, "set_caption", set_caption)
        wrap(module.FPSDisplay, "draw", leave_out)

    def read_source(self) -> None:
        if self.modules_seen != len(sys.modules):
            self.modules_seen = len(sys.modules)
            mentions = self.picture.source.mentions
            self.is_read |= mentions(PIXEL_READERS) or (
                mentions((b"get_image_data",)) and mentions(CANVASES))
            self.skips = not (self.is_read or self.picture.needs_pixels)
            self.picture.is_whole = not mentions(OWN_DRAWING)

    def show(self) -> None:
        """A frame in which nothing is drawn keeps the last picture. Experiments get things in the
        order in which they were made, since a batch moves a sprite whose image changes."""
        calls = [call for calls in self.shown.values() for call in calls]
        if self.picture.is_studied:
            calls.sort(key=itemgetter(0))
        self.picture.lines = [line for _, line in calls]

    def patch_vertices(self, module: Any) -> None:
        def lists_in(domain: Any) -> Any:
            return vars(domain).setdefault("lists", {})

        def create(real: Function, vertices: Any, *args: Any) -> None:
            real(vertices, *args)
            if (thing := self.maker()) is not None:
                vars(thing).setdefault("__origin", self.new_origin())
                lists_in(vertices.domain)[vertices] = weakref.ref(thing)

        def delete(real: Function, vertices: Any) -> None:
            lists_in(vertices.domain).pop(vertices, None)
            real(vertices)

        def migrate(real: Function, vertices: Any, domain: Any) -> None:
            thing = lists_in(vertices.domain).pop(vertices, None)
            real(vertices, domain)
            lists_in(domain)[vertices] = thing

        def draw(real: Function, domain: Any, mode: int, *subset: Any) -> None:
            real(domain, mode, *subset)
            things = lists_in(domain)
            if self.begin():
                for ref in list(map(things.get, subset or sorted(things, key=attrgetter("start")))):
                    if (thing := ref and ref()) is not None and thing._visible:
                        self.origin = vars(thing)["__origin"]
                        next(record for kind, record in self.recorders.items()
                             if isinstance(thing, kind))(thing)

        wrap(module.VertexList, "__init__", create)
        wrap(module.VertexList, "delete", delete)
        wrap(module.VertexList, "migrate", migrate)
        for kind in (module.VertexDomain, module.IndexedVertexDomain):
            wrap(kind, "draw", draw)
            wrap(kind, "draw_subset", draw)

    def maker(self) -> Any:
        """The sprite, shape or label whose method is making a list of vertices."""
        frame: Any = sys._getframe(2)
        while frame and not self.picture.source.owns_file(frame.f_code.co_filename):
            if isinstance(thing := frame.f_locals.get("self"), tuple(self.recorders)):
                return thing
            frame = frame.f_back
        return None

    def patch_textures(self, module: Any) -> None:
        def blit(real: Function, texture: Any, x: float, y: float, z: float = 0, width: Any = None,
                 height: Any = None) -> None:
            real(texture, x, y, z, width, height)
            if self.begin():
                self.add(self.digest(texture), "", self.box(
                    x - texture.anchor_x, y - texture.anchor_y, width or texture.width,
                    height or texture.height), 0, WHITE)

        def change(real: Function, *args: Any, **keywords: Any) -> None:
            real(*args, **keywords)
            self.digests.clear()

        wrap(module.Texture, "blit", blit)
        wrap(module.Texture, "blit_into", change)

    def digest(self, texture: Any) -> str:
        """Of the pixels that it shows of its atlas, and of which way round."""
        if texture not in self.digests:
            gl, size = pyglet.gl, pyglet.gl.GLint()
            corners = list(zip(texture.tex_coords[0::3], texture.tex_coords[1::3]))
            ranges = []
            for axis, name in enumerate((gl.GL_TEXTURE_WIDTH, gl.GL_TEXTURE_HEIGHT)):
                gl.glGetTextureLevelParameteriv(texture.id, 0, name, size)
                ends = [round(min(max(corner[axis], 0), 1) * size.value) for corner in corners]
                ranges.append((min(ends), max(ends) - min(ends)))
            (x, width), (y, height) = ranges
            rgba = (gl.GLubyte * (4 * width * height))()
            gl.glGetTextureSubImage(texture.id, 0, x, y, getattr(texture, "z", 0), width, height, 1,
                                    gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, len(rgba), rgba)
            self.digests[texture] = f"{zlib.crc32(rgba, corners.index(min(corners))):08x}"
        return self.digests[texture]

    def new_origin(self) -> tuple[int, str]:
        return next(self.serials), self.picture.source.site()

    def begin(self) -> bool:
        """Whether the call that is being made is recorded."""
        window = self.picture.recording and self.windows.focused()
        if window and hasattr(window, "_default_program"):
            self.origin, self.size = self.new_origin(), window.get_size()
            self.matrix = window._projection_matrix @ window._view_matrix
            return True
        return False

    def point(self, x: float, y: float) -> tuple[float, float]:
        """In pixels from the top left."""
        m, (width, height) = self.matrix, self.size
        w = m[3] * x + m[7] * y + m[15] or 1
        return (round((1 + (m[0] * x + m[4] * y + m[12]) / w) * width / 2, 4) + 0.0,
                round((1 - (m[1] * x + m[5] * y + m[13]) / w) * height / 2, 4) + 0.0)

    def box(self, x: float, y: float, width: float, height: float) -> Box:
        return box_around((self.point(x, y), self.point(x + width, y + height)))

    def add(self, what: str, text: str, box: Box, degrees: float, colour: Any,
            more: Box = (), pen: float = 0) -> None:
        turn = math.radians(degrees) * max(box[2:]) / 2
        line = call_line(self.origin[1], self.size, what, text, box, turn, colour, more, pen)
        self.calls[self.origin[0], line] = None  # A label has several lists of vertices.

    def sprite(self, it: Any) -> None:
        image, across, up = it._texture, it._scale * it._scale_x, it._scale * it._scale_y
        box = self.box(it._x - image.anchor_x * across, it._y - image.anchor_y * up,
                       image.width * across, image.height * up)
        what = self.digest(image) + "-" * (across < 0) + "|" * (up < 0) + blend_manner(it._group)
        self.add(what, "", box, it._rotation, it._vertex_list.colors[:4])

    def shape(self, it: Any) -> None:
        numbers = it._vertex_list.position[:]
        xs, ys = numbers[::2], numbers[1::2]
        box = self.box(it._x + min(xs), it._y + min(ys), max(xs) - min(xs), max(ys) - min(ys))
        ends = [number for at in (0, -1) for number in self.point(it._x + xs[at], it._y + ys[at])]
        what = type(it).__name__.lower()
        what += " outline" * (what in OUTLINES) + blend_manner(it._group)
        self.add(what, "", box, it._rotation, it._rgba, ends, getattr(it, "_thickness", 0))

    def label(self, it: Any) -> None:
        """It is placed by its anchor: its size depends on the machine's fonts."""
        colour, size, *face = map(it.document.get_style, LABEL_STYLES)
        chosen = [style for style in face if style and style != "normal"]
        what = f"text font{zlib.crc32(repr(chosen).encode()):x}" if chosen else "text"
        box = (*self.point(it._x, it._y), it.content_width, it.content_height)
        self.add(what, json.dumps(it.document.text), box, it._rotation,
                 colour if isinstance(colour, tuple) else WHITE,
                 pen=size if isinstance(size, (int, float)) else 0)
