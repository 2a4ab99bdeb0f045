"""The game's page: loading it, running its frames, and taking their rows."""
from __future__ import annotations

import time

from browser_chromium import Chromium, Failure, Message
from browser_debugger import Debugger
from browser_files import Files
from browser_shim import Shim

QUIET = 0.05  # Seconds without a request, after which loading counts as done.


class Quit(Exception):
    """The game left its page."""


class Page:
    def __init__(self, browser: Chromium, page: str, setup: dict[str, list[str]]) -> None:
        self.browser = browser
        self.has_ticks = bool(setup["tick"])
        self.lines: list[str] = []
        self.noted: set[str] = set()
        self.main_frame = ""
        browser.attach()
        browser.handlers["Inspector.targetCrashed"] = self.on_crash
        browser.handlers["Page.frameRequestedNavigation"] = self.on_navigation
        self.shim = Shim(browser, setup)
        self.files = Files(browser, page, self.note)
        self.debugger = Debugger(browser, self.shim, self.files, setup["trace"], self.end_tick)

    def load(self) -> str:
        """Returns the row of frame 0."""
        files = self.files
        navigation = self.browser.call("Page.navigate", url=files.page_url)
        if navigation.get("errorText"):
            raise Failure(f"{files.page_url}: {navigation['errorText']}")
        self.main_frame = navigation["frameId"]
        self.shim.connect()
        while True:
            self.shim.value_of(self.shim.start("settle"))
            wait = files.last_request + QUIET - time.monotonic()
            if wait <= 0:
                return self.finish(self.shim.call("start", files.reads_pixels))
            self.browser.handle_next(wait)

    def run_frame(self, end: int, events: list[list[str]]) -> str:
        frame = self.shim.start("frame", end, events)
        # A frame that neither loads nor pauses is over before the browser takes the next command,
        # so asking now saves a round trip.
        asked = [] if self.has_ticks else self.debugger.ask_for_scopes()
        outcome = self.shim.value_of(frame)
        return self.finish(outcome, None if outcome["waited"] else asked)

    def finish(self, outcome: Message, asked: list[int] | None = None) -> str:
        print(outcome["printed"], end="", flush=True)
        if outcome.get("crash"):
            raise Failure("\n".join([outcome["crash"], *sorted(self.noted)]))
        if outcome.get("closed"):
            raise Quit
        changes = self.debugger.walk(asked)
        row, self.lines = "".join(self.lines) + changes + "done\n", []
        return row

    def end_tick(self) -> None:
        self.lines.append(self.debugger.walk() + "tick\n")

    def note(self, text: str) -> None:
        if text not in self.noted:
            self.noted.add(text)
            self.lines.append(f"note {text}\n")

    def on_navigation(self, event: Message) -> None:
        if event["frameId"] == self.main_frame and event["disposition"] == "currentTab":
            raise Quit

    def on_crash(self, event: Message) -> None:
        raise Failure("the page crashed, perhaps for lack of memory")
