"""The game's page: loading it, running its frames, and taking their rows."""
from __future__ import annotations

import json
import os
import time
from typing import Any

from browser_chromium import Chromium, Failure, Message
from browser_debugger import Debugger
from browser_files import Files

# Each adds to the object `retick`, and may use those before it.
SHIM = ("report", "loading", "clock", "chance", "input", "drawing", "names", "scopes", "trace",
        "walk", "frame")
QUIET = 0.05  # Seconds without a request, after which loading counts as done.


class Quit(Exception):
    """The game left its page."""


def shim_source(setup: dict[str, list[str]]) -> str:
    parts = []
    for name in SHIM:
        path = os.path.join(os.path.dirname(__file__), f"browser_{name}.js")
        with open(path, encoding="utf-8") as file:
            parts.append("{\n" + file.read() + "}\n")
    return (f"if (window === top) (retick => {{'use strict';\n{''.join(parts)}}})"
            f"({{setup: {json.dumps(setup)}}});\n//# sourceURL=retick-adapter")


class Page:
    def __init__(self, browser: Chromium, setup: dict[str, list[str]]) -> None:
        self.browser = browser
        self.setup = setup
        self.rows: list[str] = []
        self.noted: set[str] = set()
        self.main_frame = ""
        self.shim = ""
        browser.attach()
        self.debugger = Debugger(browser, self.call_shim, setup, self.end_tick)

    def load(self, page: str) -> str:
        """Returns the row of frame 0."""
        browser = self.browser
        files = Files(browser, page, self.note)
        browser.call("Page.enable")
        browser.call("Page.addScriptToEvaluateOnNewDocument", source=shim_source(self.setup))
        browser.handlers["Inspector.targetCrashed"] = self.on_crash
        navigation = browser.call("Page.navigate", url=files.page_url)
        if navigation.get("errorText"):
            raise Failure(f"{page}: {navigation['errorText']}")
        self.shim = browser.call("Runtime.evaluate", expression="__retick")["result"]["objectId"]
        self.call_shim("settle")
        while (wait := files.last_request + QUIET - time.monotonic()) > 0:
            browser.handle_next(wait)
            self.call_shim("settle")
        browser.handlers["Page.frameRequestedNavigation"] = self.on_navigation
        self.main_frame = navigation["frameId"]
        return self.finish(self.call_shim("start", files.reads_pixels))

    def run_frame(self, end: int, events: list[list[str]]) -> str:
        return self.finish(self.call_shim("frame", end, events))

    def finish(self, outcome: Message) -> str:
        print(outcome["printed"], end="", flush=True)
        if outcome.get("crash"):
            raise Failure("\n".join([outcome["crash"], *sorted(self.noted)]))
        if outcome.get("closed"):
            raise Quit
        row = "".join(self.rows) + self.debugger.walk() + "done\n"
        self.rows.clear()
        return row

    def end_tick(self) -> None:
        self.rows.append(self.debugger.walk() + "tick\n")

    def call_shim(self, name: str, *arguments: Any, objects: tuple[str, ...] = (),
                  **options: Any) -> Any:
        """Calls a function of `retick` with values, then with objects that the debugger holds."""
        options = options or {"returnByValue": True, "awaitPromise": name in ("settle", "frame")}
        reply = self.browser.call(
            "Runtime.callFunctionOn", objectId=self.shim, **options,
            functionDeclaration=f"function (...all) {{ return this.{name}(...all); }}",
            arguments=[*({"value": value} for value in arguments),
                       *({"objectId": held} for held in objects)])
        if "exceptionDetails" in reply:
            raise Failure("the browser adapter failed: " + reply["result"].get("description", ""))
        return reply["result"].get("value" if options.get("returnByValue") else "objectId")

    def note(self, text: str) -> None:
        if text not in self.noted:
            self.noted.add(text)
            self.rows.append(f"note {text}\n")

    def on_navigation(self, event: Message) -> None:
        if event["frameId"] == self.main_frame and event["disposition"] == "currentTab":
            raise Quit

    def on_crash(self, event: Message) -> None:
        raise Failure("the page crashed, perhaps for lack of memory")
