"""The adapter's script inside the page, and calls to it."""
from __future__ import annotations

import json
import os
from typing import Any, Iterable

from browser_chromium import Chromium, Failure

# Each adds to the object `retick`, and may use those before it.
PARTS = ("report", "loading", "clock", "chance", "input", "drawing", "names", "slots", "scopes",
         "trace", "walk", "frame")


def source(setup: dict[str, list[str]]) -> str:
    blocks = []
    for name in PARTS:
        path = os.path.join(os.path.dirname(__file__), f"browser_{name}.js")
        with open(path, encoding="utf-8") as file:
            blocks.append("{\n" + file.read() + "}\n")
    return (f"if (window === top) (retick => {{'use strict';\n{''.join(blocks)}}})"
            f"({{setup: {json.dumps(setup)}}});\n//# sourceURL=retick-adapter")


class Shim:
    def __init__(self, browser: Chromium, setup: dict[str, list[str]]) -> None:
        self.browser = browser
        self.handle = ""
        browser.call("Page.enable")
        browser.call("Page.addScriptToEvaluateOnNewDocument", source=source(setup))

    def connect(self) -> None:
        reply = self.browser.call("Runtime.evaluate", expression="__retick")
        self.handle = reply["result"]["objectId"]

    def send(self, name: str, *values: Any, handles: Iterable[str] = (), **options: Any) -> int:
        """Calls a function of `retick` with values, then with objects that the debugger holds."""
        return self.browser.send(
            "Runtime.callFunctionOn", objectId=self.handle, **options,
            functionDeclaration=f"function (...all) {{ return this.{name}(...all); }}",
            arguments=[*({"value": value} for value in values),
                       *({"objectId": handle} for handle in handles)])

    def value_of(self, sent: int) -> Any:
        reply = self.browser.reply_to(sent)
        if "exceptionDetails" in reply:
            raise Failure("the browser adapter failed: " + reply["result"].get("description", ""))
        return reply["result"].get("value")

    def call(self, name: str, *values: Any, handles: Iterable[str] = ()) -> Any:
        return self.value_of(self.send(name, *values, handles=handles, returnByValue=True))

    def start(self, name: str, *values: Any) -> int:
        """Starts an async function, for `value_of` to wait on."""
        return self.send(name, *values, returnByValue=True, awaitPromise=True)
