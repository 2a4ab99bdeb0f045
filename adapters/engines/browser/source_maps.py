"""Finds a script's source map, and the files that it names."""
from __future__ import annotations

import base64
import json
import os
import re
from typing import Any
from urllib.parse import unquote

LINK = re.compile(r"^//[#@] ?sourceMappingURL=(\S+)\s*\Z", re.M)
CONTROL = re.compile(r"[\0-\x1f]")
LIBRARY = re.compile(
    r"(^|/)(node_modules|bower_components|vendor|third[-_]party|webpack|\(webpack\))/"
    r"|[.-]min\.m?js$|(^|/)(phaser|three|pixi|kaplay|kaboom|littlejs|babylon|matter|p5|jquery"
    r"|howler|excalibur|melonjs|playcanvas)([.-](\d[\d.]*|esm|module|core|release|webgpu))*\.m?js$",
    re.I)


def is_library(path: str) -> bool:
    return bool(LIBRARY.search(path))


def find_source(name: str, folder: str) -> str:
    """Bundlers write paths from the map's folder, or from the project's, which is above it."""
    name = re.sub(r"^webpack://[^/]*/|^file://|\?.*", "", unquote(name))
    tried = [os.path.normpath(os.path.join(folder, *[".."] * up, name)) for up in range(4)]
    return next(filter(os.path.isfile, tried), tried[0])


def read_map(text: str, script: str, page_folder: str) -> dict[str, Any] | None:
    """Raises ValueError for one that is damaged. A map that is not linked may lie beside it."""
    link = LINK.search(text, max(0, text.rfind("sourceMappingURL=") - 4))
    address = link[1] if link else os.path.basename(script) + ".map"
    path = script
    if address.startswith("data:"):
        head, _, data = address.partition(",")
        content = base64.b64decode(data).decode() if head.endswith("base64") else unquote(data)
    else:
        path = os.path.join(os.path.dirname(script), unquote(address.partition("?")[0]))
        if not os.path.isfile(path):
            return None
        with open(path, encoding="utf-8-sig") as file:
            content = file.read()
    try:
        found = json.loads(content.removeprefix(")]}'"))
        root = found.get("sourceRoot") or ""
        names = [os.path.join(root, name or "") for name in found["sources"]]
        ignored = set(found.get("ignoreList", ()))
        files = [os.path.relpath(find_source(name, os.path.dirname(path)), page_folder)
                 for name in names]
        sources = [{"file": file, "isLibrary": index in ignored or is_library(names[index])}
                   for index, file in enumerate(files)]
        if CONTROL.search("".join(files)):
            raise ValueError("the name of a source holds a control character")
        # Minifiers list quoted keys too, such as a line break.
        words = [None if CONTROL.search(word) else word for word in found.get("names", ())]
        return {"mappings": "" + found["mappings"], "names": words, "sources": sources}
    except (KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError("it has no list of sources with their mappings") from None
