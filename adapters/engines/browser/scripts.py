"""The game's scripts, rewritten before the page gets them."""
from __future__ import annotations

import os
import re
from typing import Any, Callable
from urllib.parse import unquote

from rewriter import Rewriter
from source_maps import is_library, read_map

PLACE = re.compile(r"(http://game\.localhost/(\S*?)):(\d+):(\d+)")
READS_PIXELS = {"getImageData", "readPixels", "isPointInPath", "isPointInStroke"}

# The names by which a game may know each key.
KEYS = {"Space": " ,32,spacebar", "Enter": "13,return", "Escape": "27,esc", "ShiftLeft": "shift",
        **{f"Arrow{way}": f"{way},{37 + index},createCursorKeys"
           for index, way in enumerate(["Left", "Up", "Right", "Down"])},
        **{f"Key{chr(code)}": f"{chr(code)},{code}" for code in range(65, 91)},
        **{f"Digit{digit}": f"Digit{digit}" for digit in range(10)}}


class Scripts:
    def __init__(self, rewriter: Rewriter, folder: str, setup: dict[str, list[str]],
                 note: Callable[[str], None]) -> None:
        self.folder = folder
        self.note = note
        tick = "".join(setup["tick"][:1]).rpartition(".")[2]
        self.settings = {"rewinds": "study" in setup, "tick": "" if "study" in setup else tick}
        self.rewritten: dict[str, bytes] = {}
        self.functions: dict[str, list[str]] = {}
        self.words: set[str] = set()
        self.places: dict[str, tuple[str, bool]] = {}
        self.has_tick = self.has_strays = False
        self.rewriter = rewriter

    def rewrite_library(self, text: str) -> str:
        file = {"url": "", "file": "", "text": text, "isLibrary": True}
        return str(self.rewriter.rewrite(file, self.settings)["text"])

    def rewrite(self, url: str, path: str, body: bytes, is_page: bool) -> bytes:
        if url not in self.rewritten:
            # Bytes that are not UTF-8 come out as they went in.
            encoding = "utf-8" if body.decode(errors="ignore").encode() == body else "latin-1"
            text = self.rewrite_text(url, path, body.decode(encoding), is_page)
            self.rewritten[url] = text.encode(encoding, errors="replace")
        return self.rewritten[url]

    def rewrite_text(self, url: str, path: str, text: str, is_page: bool) -> str:
        name = os.path.relpath(path, self.folder)
        is_meter = os.path.basename(name).lower().startswith("stats.") and "mrdoob" in text
        if is_page:
            text = re.sub(r"(<(?:script|link)\b[^<>]*\s)integrity\b", r"\1unchecked", text)
        file = {"url": url, "file": name, "text": text, "isPage": is_page,
                "isLibrary": is_library(name) or is_meter}
        trouble = None
        try:
            # An engine's own map says nothing of which files are the game's.
            if not is_page and (name.endswith("min.js") or not is_library(name)):
                file["map"] = read_map(text, path, self.folder)
        except (ValueError, OSError) as error:
            trouble = str(error)
        result: dict[str, Any] = self.rewriter.rewrite(file, self.settings)
        if trouble := trouble or result.get("mapTrouble"):
            self.note(f"the source map of {name} was not used ({trouble}); build it again")
        if result.get("trouble"):
            self.has_strays = True
            self.note(f"{name} could not be parsed ({result['trouble']}), so its variables are "
                      "not watched; build it for ES2022")
        self.functions[name] = result["functions"]
        self.words.update(result["words"])
        self.has_tick |= bool(result.get("hasTick"))
        return str(result["text"])

    def reads_pixels(self) -> bool:
        return bool(self.words & READS_PIXELS)

    def listing(self) -> str:
        words = {word.lower() for word in self.words}
        keys = [code for code, names in KEYS.items()
                if words & set(f"{code},{names}".lower().split(","))]
        lines = [f"function {one}" for _, some in sorted(self.functions.items()) for one in some]
        return "".join(line + "\n" for line in [*lines, *(f"key {code}" for code in keys), "done"])

    def place(self, found: re.Match[str]) -> tuple[str, bool]:
        """A place in a stack as its author knows it, and whether it is the game's own."""
        if found[0] not in self.places:
            origin = self.rewriter.locate(found[1], int(found[3]), int(found[4])) or {
                "file": unquote(found[2]), "line": found[3], "isOwn": True}
            self.places[found[0]] = f"{origin['file']}:{origin['line']}", origin["isOwn"]
        return self.places[found[0]]

    def with_places(self, text: str) -> str:
        return PLACE.sub(lambda found: self.place(found)[0], text)

    def innermost_line(self, stack: str) -> str:
        places = [self.place(found) for found in PLACE.finditer(stack)]
        return next((site for site, is_own in places if is_own), places[0][0] if places else "")
