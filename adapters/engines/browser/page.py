"""The game's page: loading it, and passing it orders."""
from __future__ import annotations

import json
import os
import re
import time

import project
from chromium import Chromium, Failure, Message, NotStarted
from files import ORIGIN, Files
from rewriter import Rewriter
from scripts import Scripts
from injection import SURROUNDINGS, Remote, install, joined

QUIET = 0.05  # Seconds without a request, after which loading counts as done.


class Quit(Exception):
    """The game left its page."""


class Page:
    def __init__(self, browser: Chromium, rewriter: Rewriter, path: str, query: str,
                 setup: dict[str, list[str]]) -> None:
        self.browser = browser
        self.path = os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))
        self.setup = {**setup, "page": [os.path.basename(path)]}
        self.query = query
        self.has_read_screen = self.has_missed_writes = False
        self.notes: list[str] = []
        self.notes_sent = 0
        browser.handlers["Inspector.targetCrashed"] = self.on_crash
        self.tab = browser.first_tab()
        self.scripts = Scripts(rewriter, os.path.dirname(self.path), self.setup, self.note)
        self.files = Files(self.path, self.scripts, self.note)
        self.surroundings = self.scripts.rewrite_library(joined(SURROUNDINGS))

    def load(self) -> Message:
        """Plays up to frame 0."""
        install(self.tab, self.setup, self.surroundings)
        self.tab.call("Animation.setPlaybackRate", playbackRate=0)
        self.tab.call("Page.setBypassCSP", enabled=True)
        self.tab.call("Emulation.setFocusEmulationEnabled", enabled=True)
        if "play" in self.setup:
            self.tab.call("Emulation.setDeviceMetricsOverride", width=1280, height=720,
                          deviceScaleFactor=1, mobile=False)
            self.tab.call("Page.bringToFront")
            self.browser.handlers["Target.targetDestroyed"] = self.on_close
        self.navigate()
        is_seen = "play" in self.setup or "pixels" in self.setup
        facts = {"gameReads": is_seen or self.scripts.reads_pixels(),
                 "anyReads": self.files.mention_pixels,
                 "hopes": "study" in self.setup and not is_seen and not self.has_read_screen,
                 "hasStrays": self.scripts.has_strays or self.has_missed_writes}
        if self.scripts.settings["tick"] and not self.scripts.has_tick:
            self.note(f"no tick function named {self.setup['tick'][0]} was found")
        outcome = self.outcome_of(self.retick.call("start", facts))
        is_source = self.files.has_source or "resolve module specifier" in outcome.get("crash", "")
        if is_source or self.files.lacks_script or not any(self.scripts.functions.values()):
            advice = project.advice(self.path, is_source)
            if advice and (is_source or outcome["isIdle"]):
                raise NotStarted(advice)
        return outcome

    def navigate(self) -> None:
        self.files.serve(self.tab)
        navigation = self.tab.call("Page.navigate", url=self.files.page_url + self.query)
        if navigation.get("errorText"):
            raise Failure(f"{self.files.page_url}: {navigation['errorText']}")
        self.retick = Remote(self.tab, "__retick")
        while True:
            self.retick.call("settle")
            wait = self.files.last_request + QUIET - time.monotonic()
            if wait <= 0:
                return
            self.browser.handle_next(wait)

    def load_anew(self) -> Message:
        old, self.tab = self.tab, self.browser.open_tab()
        old.close()
        self.tab.call("Storage.clearDataForOrigin", origin=ORIGIN[:-1], storageTypes="all")
        return self.load()

    def obey(self, orders: list[str], patience: float | None = None) -> Message:
        """The outcome says how many of the orders were `taken`."""
        return self.outcome_of(self.retick.call("obey", orders, patience=patience))

    def outcome_of(self, answer: str) -> Message:
        outcome: Message = json.loads(answer)
        self.has_read_screen |= bool(outcome.get("needsPixels"))
        self.has_missed_writes |= bool(outcome.get("hasMissed"))
        if ORIGIN in outcome["lines"]:
            outcome["lines"] = self.scripts.with_places(outcome["lines"])
        if outcome.get("wantsScreenshot"):
            png = self.tab.call("Page.captureScreenshot", optimizeForSpeed=True)["data"]
            line = self.retick.call("lineOfScreenshot", png)
            outcome["lines"] = re.sub("(?m)^screenshot$", line, outcome["lines"])
        return outcome

    def row_of(self, outcome: Message) -> str:
        """The lines to send, unless the game has ended."""
        print(outcome["printed"], end="", flush=True)
        if outcome.get("crash"):
            raise Failure("\n".join([self.scripts.with_places(outcome["crash"]), *self.notes]))
        if outcome.get("closed"):
            raise Quit
        fresh, self.notes_sent = self.notes[self.notes_sent:], len(self.notes)
        return "".join(f"note {text}\n" for text in fresh) + str(outcome["lines"])

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def on_close(self, event: Message) -> None:
        if event["targetId"] == self.tab.target:
            raise Quit

    def on_crash(self, event: Message) -> None:
        raise Failure("the page crashed, perhaps for lack of memory")
