"""The adapter's scripts, and calls to them."""
from __future__ import annotations

import json
import os
from typing import Any, Iterable

from browser_chromium import Failure, Tab

# Each adds to the object `retick`, and may use those before it. The page's surroundings are
# rewritten like a library, so that a branch puts their state back too.
BASE = ("report", "hooks", "rewind", "listeners", "loading", "names", "picture", "play")
SURROUNDINGS = ("clock", "chance", "input", "gamepad", "sound", "webgl")
READERS = ("pixels", "canvas", "dom", "animations", "engines", "members", "slots", "walk", "trace",
           "inspect", "session")


def read(path: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), path), encoding="utf-8") as file:
        return file.read()


def blocks(pattern: str, names: Iterable[str]) -> str:
    return "".join("{\n" + read(pattern % name) + "}\n" for name in names)


def install(tab: Tab, setup: dict[str, Any], surroundings: str, more: str = "") -> None:
    parts = blocks("browser_%s.js", BASE) + surroundings + blocks("browser_%s.js", READERS) + more
    # Rewritten scripts need the hooks. To a debugger they would be one of the game's variables.
    hooks = "{}" if "release" in setup else "__rt"
    head = "" if "release" in setup else "const __rt = {};"
    tab.call("Page.enable")
    tab.call("Page.addScriptToEvaluateOnNewDocument", source=(
        f"{head}if (window === top) (retick => {{'use strict';\n{parts}}})"
        f"({{hooks: {hooks}, setup: {json.dumps(setup)}}});\n//# sourceURL=retick-adapter"))


class Remote:
    """An object in a tab."""

    def __init__(self, tab: Tab, expression: str) -> None:
        self.tab = tab
        self.handle = tab.call("Runtime.evaluate", expression=expression)["result"]["objectId"]

    def send(self, name: str, *values: Any, handles: Iterable[str] = (), **options: Any) -> int:
        """Calls one of its functions with values, then with objects that the debugger holds."""
        return self.tab.send(
            "Runtime.callFunctionOn", objectId=self.handle, **options,
            functionDeclaration=f"function (...all) {{ return this.{name}(...all); }}",
            arguments=[*({"value": value} for value in values),
                       *({"objectId": handle} for handle in handles)])

    def call(self, name: str, *values: Any, handles: Iterable[str] = (),
             patience: float | None = None) -> Any:
        sent = self.send(name, *values, handles=handles, returnByValue=True, awaitPromise=True)
        reply = self.tab.browser.reply_to(sent, patience)
        if "exceptionDetails" in reply:
            raise Failure("the browser adapter failed: " + reply["result"].get("description", ""))
        return reply["result"].get("value")
