"""A page as release 1.0.0 saw it, for goldens of format 1: its scripts are not rewritten, and the
debugger reads their variables."""
from __future__ import annotations

import re
from urllib.parse import unquote

from browser_chromium import Message
from browser_files import ORIGIN, Files
from browser_page import Page
from browser_shim import SURROUNDINGS, blocks, install
from release1.debugger import Debugger


class OldPage(Page):
    def prepare(self) -> None:
        self.files = Files(self.path, None, self.note)
        self.ticks = ""

    def load(self) -> Message:
        install(self.tab, self.setup, blocks("browser_%s.js", SURROUNDINGS),
                blocks("release1/%s.js", ("slots", "scopes", "walk")))
        self.debugger = Debugger(self.tab, self.files, self.end_tick)
        self.navigate()
        self.debugger.shim = self.shim
        self.shim.call("obey", ["look none"])
        pixels = dict.fromkeys(("game", "any"), self.files.mention_pixels)
        return self.with_fields(self.outcome_of(self.shim.call("start", pixels)))

    def obey(self, orders: list[str], patience: float | None = None) -> Message:
        frames = (at for at, order in enumerate(orders) if order.startswith("frame "))
        return self.with_fields(super().obey(orders[:next(frames, len(orders)) + 1]))

    def with_fields(self, outcome: Message) -> Message:
        if outcome["lines"].endswith("done\n"):
            rest = outcome["lines"].removesuffix("done\n")
            outcome["lines"], self.ticks = f"{self.ticks}{rest}{self.debugger.walk()}done\n", ""
        return outcome

    def end_tick(self) -> None:
        self.ticks += self.debugger.walk() + "tick\n"

    def with_places(self, text: str) -> str:
        return re.sub(ORIGIN + r"(\S*:\d+):\d+", lambda found: unquote(found[1]), text)
