"""Answers the page's requests from the game's folder. Nothing reaches the network."""
from __future__ import annotations

import base64
import codecs
import mimetypes
import os
import time
from typing import Callable
from urllib.parse import quote, unquote, urlsplit

from chromium import Message, Tab
from scripts import Scripts

ORIGIN = "http://game.localhost/"  # A secure context, which some of the web's functions ask for.
FOLDERS_ABOVE = 3
NEEDS_BUILDING = (".ts", ".tsx", ".jsx", ".vue", ".svelte")


def file_of(url: str) -> str:
    return unquote(urlsplit(url).path).lstrip("/")


def with_charset(body: bytes) -> tuple[bytes, str]:
    """UTF-8 is named, as a web host does. Any other text is left to what its page declares."""
    if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return codecs.BOM_UTF8 + body.decode("utf-16", "replace").encode(), "; charset=utf-8"
    is_utf8 = not body.isascii() and body.decode(errors="ignore").encode() == body
    return body, "; charset=utf-8" * is_utf8


class Files:
    def __init__(self, page: str, scripts: Scripts, note: Callable[[str], None]) -> None:
        self.scripts = scripts
        self.note = note
        self.root = os.getcwd()
        if os.path.commonpath([self.root, page]) != self.root:
            self.root = os.path.dirname(page)
        self.page_url = ORIGIN + quote(os.path.relpath(page, self.root))
        self.last_request = time.monotonic()
        self.mention_pixels = self.lacks_script = self.has_source = False

    def serve(self, tab: Tab) -> None:
        tab.browser.handlers["Fetch.requestPaused"] = lambda event: self.answer(tab, event)
        tab.call("Fetch.enable")

    def find(self, name: str) -> str:
        """An address drops each `..` that leads above its root, so the folders above are tried.
        So is the name without its first folder, for a build that is meant to lie in one."""
        name = os.path.normpath("/" + name).lstrip("/")
        tried = [os.path.join(self.root, *[".."] * up, name) for up in range(FOLDERS_ABOVE + 1)]
        tried.append(os.path.join(self.root, name.partition("/")[2]))
        return os.path.normpath(next(filter(os.path.isfile, tried), tried[0]))

    def answer(self, tab: Tab, event: Message) -> None:
        url, request = event["request"]["url"], event["requestId"]
        is_script, is_page = (event["resourceType"] == kind for kind in ("Script", "Document"))
        if url.startswith(ORIGIN):
            path = self.find(file_of(url))
            status, body = self.read(url, path, is_script)
            kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
            if is_script or is_page or kind.startswith("text/"):
                body, charset = with_charset(body)
                kind += charset
            if body and "retick-worker" not in url and (is_script or is_page):
                body = self.scripts.rewrite(url, path, body, is_page)
            tab.tell("Fetch.fulfillRequest", requestId=request, responseCode=status,
                     responseHeaders=[{"name": "Content-Type", "value": kind}],
                     body=base64.b64encode(body).decode())
        else:
            if is_script or is_page:
                self.note(f"{url.partition('?')[0]} was not loaded, as games run offline; "
                          "if the game needs it, put a copy beside the page")
            tab.tell("Fetch.failRequest", requestId=request, errorReason="BlockedByClient")
        self.last_request = time.monotonic()

    def read(self, url: str, path: str, is_script: bool) -> tuple[int, bytes]:
        if is_script and path.endswith(NEEDS_BUILDING):
            self.has_source = True
            return 404, b""
        try:
            with open(path, "rb") as file:
                body = file.read()
        except (OSError, ValueError):
            if is_script:
                self.lacks_script = True
                self.note(f"{file_of(url)} was not found in the folder that is served; "
                          "give --cwd the site's top folder")
            return 404, b""
        self.mention_pixels |= b"getImageData" in body or b"readPixels" in body
        return 200, body
