"""The game's end of retick's line protocol."""
from __future__ import annotations

import os
import struct
import sys
from typing import Any

NUMBERS_A_LINE = 2000


class Link:
    """Says hello and reads the set-up. Lines added to `outbox` go out with the frame's row."""

    def __init__(self, engine: str) -> None:
        # As bytes: a branch takes some of them, and may leave the rest of a character behind.
        self.incoming = open(os.environ["RETICK_IN"], "rb")
        self.outgoing = open(os.environ["RETICK_OUT"], "wb")
        self.outbox = ["hello 1 " + engine]
        self.noted: set[str] = set()
        self.setup: dict[str, list[str]] = {}
        self.flush()
        while (line := self.read())[0] != "start":
            key, _, value = line[1].partition(" ") if line[0] == "option" else (line[0], 0, line[1])
            self.setup.setdefault(key, []).append(value)
        self.study = bool(self.setting("study"))
        self.playing = bool(self.setting("play"))  # A person is, in a window.

    def setting(self, key: str) -> list[str]:
        """The values given for `seed`, `watch`, `ignore` or an option."""
        return self.setup.get(key, [])

    def note(self, text: str) -> None:
        if text not in self.noted:
            self.noted.add(text)
            self.outbox.append("note " + text)

    def send_numbers(self, paths: list[Any], numbers: list[float]) -> None:
        """Spelling each out in digits would take longer than all the rest of the walk."""
        for start in range(0, len(paths), NUMBERS_A_LINE):
            some = numbers[start:start + NUMBERS_A_LINE]
            bits = struct.pack(f">{len(some)}d", *some).hex()
            self.outbox.append("\t".join([f"numbers {bits}", *paths[start:start + len(some)]]))

    def flush(self) -> None:
        text = "\n".join(filter(None, self.outbox)) + "\n"  # A draft leaves an empty line.
        self.outgoing.write(text.encode("utf-8", "replace"))
        self.outgoing.flush()
        self.outbox.clear()

    def read(self) -> tuple[str, str]:
        """The next line's first word and the rest. At the end, exits before the game can save."""
        line = self.incoming.readline()
        if not line:
            sys.stdout.flush()
            os._exit(0)
        word, _, rest = line[:-1].decode("utf-8", "replace").partition(" ")
        return word, rest
