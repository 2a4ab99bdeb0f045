"""Rewrites scripts in a tab of their own. That is dear, so retick keeps each result for the
command's later runs, which then need no such tab."""
from __future__ import annotations

import base64
import hashlib
import json
import zlib
from functools import cached_property
from typing import Any, Callable

from chromium import Chromium, Message
from injection import Remote, start_rewriter

LONGEST_KEPT = 8 << 20  # Well within a line of the protocol.


class Rewriter:
    def __init__(self, browser: Chromium, setup: dict[str, list[str]],
                 send: Callable[[str], None]) -> None:
        self.browser = browser
        self.send = send
        self.is_hidden = "play" in setup
        self.kept = dict(text.split(" ") for text in setup.pop("kept", []))
        # By address, the files that were served without the tab, and their settings.
        self.unseen: dict[str, tuple[Message, Message]] = {}

    @cached_property
    def tab(self) -> Remote:
        return start_rewriter(self.browser.open_tab(hidden=self.is_hidden))

    def rewrite(self, file: Message, settings: Message) -> Message:
        key = hashlib.sha256(json.dumps([file, settings]).encode()).hexdigest()
        if key in self.kept:
            self.unseen[file["url"]] = file, settings
            return dict(json.loads(zlib.decompress(base64.b64decode(self.kept[key]))))
        result = dict(self.tab.call("rewrite", file, settings))
        packed = base64.b64encode(zlib.compress(json.dumps(result).encode(), 1)).decode()
        if len(packed) <= LONGEST_KEPT:
            self.send(f"keep {key} {packed}\n")
        return result

    def locate(self, url: str, line: int, column: int) -> Any:
        if url in self.unseen:
            self.tab.call("rewrite", *self.unseen.pop(url))
        return self.tab.call("locate", url, line, column)
