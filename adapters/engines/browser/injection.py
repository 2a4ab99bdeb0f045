"""The adapter's scripts, and calls to them."""
from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from chromium import Failure, Tab

ENGINE = Path(__file__).parent
FOLDERS = {"js": ENGINE.parents[1] / "runtimes/javascript", "window": ENGINE / "window"}

# Each adds to the object `retick`, and may use those before it. The page's surroundings are
# rewritten like a library, so that a branch puts their state back too.
BASE = """js/report js/realms js/hooks js/marks js/rewind js/names window/frames
    window/console window/listeners window/loading window/host window/picture window/play"""
SURROUNDINGS = """window/clock window/tasks js/dice window/screen window/input window/gamepad
    window/sound window/webgl"""
READERS = """window/pixels window/canvas window/dom window/animations window/libraries
    window/targets js/members
    js/slots js/still js/walk js/trace js/inspect window/conversation"""
REWRITER = """js/rewriter/origins js/rewriter/scopes js/rewriter/rewrite js/rewriter/inspect
    js/rewriter/files"""
# The manifest's libraries, by the names that they know each other by, and in that order.
PACKAGES = {"acorn": "acorn.js", "estraverse": "estraverse.js", "esrecurse": "esrecurse.js",
            "eslint-scope": "eslint-scope.cjs", "sourcemap-codec": "sourcemap-codec.umd.js"}
# A game may give these names to classes of its own.
BUILT_INS = "Event, Map, Proxy, Set, Symbol"


def joined(scripts: str) -> str:
    parts = (script.partition("/") for script in scripts.split())
    return "".join("{\n" + (FOLDERS[folder] / f"{name}.js").read_text("utf-8") + "}\n"
                   for folder, _, name in parts)


def start_rewriter(tab: Tab) -> Remote:
    packages = "".join(
        f"(module => (exports => {{{(ENGINE / file).read_text('utf-8')}\n}})(module.exports))"
        f"(packages[{name!r}] = {{exports: {{}}}});" for name, file in PACKAGES.items())
    # What else they ask for, their own version and Node's assertions, does not matter here.
    return Remote(tab, "const packages = {}, require = name => packages[name]?.exports ?? Boolean;"
                  f"{packages}(rewriter => {{'use strict';\n{joined(REWRITER)}"
                  "return rewriter})({})")


def install(tab: Tab, setup: dict[str, Any], surroundings: str) -> None:
    parts = joined(BASE) + surroundings + joined(READERS)
    tab.call("Page.enable")
    tab.call("Page.addScriptToEvaluateOnNewDocument", source=(
        f"if (window !== top) top.__retick.adopt(window); else (retick => {{'use strict';\n"
        f"const {{{BUILT_INS}}} = window;\n{parts}}})"
        f"({{hooks: {{}}, setup: {json.dumps(setup)}}});\n//# sourceURL=retick-adapter"))


class Remote:
    """An object in a tab."""

    def __init__(self, tab: Tab, expression: str) -> None:
        self.tab = tab
        self.handle = tab.call("Runtime.evaluate", expression=expression)["result"]["objectId"]

    def call(self, name: str, *values: Any, patience: float | None = None) -> Any:
        sent = self.tab.send(
            "Runtime.callFunctionOn", objectId=self.handle, returnByValue=True, awaitPromise=True,
            functionDeclaration=f"function (...all) {{ return this.{name}(...all); }}",
            arguments=[{"value": value} for value in values])
        reply = self.tab.browser.reply_to(sent, patience)
        if "exceptionDetails" in reply:
            raise Failure("the browser adapter failed: " + reply["result"].get("description", ""))
        return reply["result"].get("value")
