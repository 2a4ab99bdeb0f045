"""Answers the page's requests from the game's folder. Nothing reaches the network."""
from __future__ import annotations

import base64
import mimetypes
import os
import time
from typing import Callable
from urllib.parse import quote, unquote, urlsplit

from browser_chromium import Chromium, Message

ORIGIN = "http://game.localhost/"  # A secure context, which some of the web's functions ask for.


def file_of(url: str) -> str:
    return unquote(urlsplit(url).path).lstrip("/")


class Files:
    def __init__(self, browser: Chromium, page: str, note: Callable[[str], None]) -> None:
        self.browser = browser
        self.note = note
        # Starting from a higher `cwd` lets a page use `../lib`.
        self.root = os.getcwd()
        page = os.path.join(os.path.realpath(os.path.dirname(page)), os.path.basename(page))
        if os.path.commonpath([self.root, page]) != self.root:
            self.root = os.path.dirname(page)
        self.page_url = ORIGIN + quote(os.path.relpath(page, self.root))
        self.last_request = time.monotonic()
        self.libraries: set[str] = set()
        self.reads_pixels = False
        browser.handlers["Fetch.requestPaused"] = self.answer
        browser.call("Fetch.enable")

    def own_file(self, url: str) -> str | None:
        """The path of a script, if it is the game's and no library."""
        return file_of(url) if url.startswith(ORIGIN) and url not in self.libraries else None

    def answer(self, event: Message) -> None:
        self.last_request = time.monotonic()
        url, request = event["request"]["url"], event["requestId"]
        is_script = event["resourceType"] == "Script"
        if not url.startswith(ORIGIN):
            if is_script:
                self.note(f"{url.partition('?')[0]} was not loaded, as games run offline; "
                          "if the game needs it, put a copy beside the page")
            self.browser.tell("Fetch.failRequest", requestId=request, errorReason="BlockedByClient")
            return

        path = os.path.join(self.root, os.path.normpath("/" + file_of(url)).lstrip("/"))
        try:
            with open(path, "rb") as file:
                status, body = 200, file.read()
        except (OSError, ValueError):
            status, body = 404, b""
            if is_script:
                self.note(f"{file_of(url)} was not found in the folder that is served; "
                          "set `cwd` to the site's top folder")
        name = os.path.basename(path).lower()
        is_fps_meter = name.startswith("stats.") and b"mrdoob" in body
        if name.endswith((".min.js", "-min.js")) or is_fps_meter:
            self.libraries.add(url)
        self.reads_pixels |= b"getImageData" in body or b"readPixels" in body
        kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
        self.browser.tell("Fetch.fulfillRequest", requestId=request, responseCode=status,
                          responseHeaders=[{"name": "Content-Type", "value": kind}],
                          body=base64.b64encode(body).decode())
