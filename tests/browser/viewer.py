"""A report, open in Chromium as a person would have it."""
import base64
import os
import sys
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "adapters/engines/browser"))
from chromium import Chromium, Failure, find_browser  # noqa: E402

KEYS = {"Tab": 9, "Enter": 13, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39,
        "ArrowDown": 40}
HEIGHT = 700
SHORTHAND = """var $ = (s, i = 0) => document.querySelectorAll(s)[i], errors = [];
    var all = s => [...document.querySelectorAll(s)];
    addEventListener("error", event => errors.push(event.message));
    addEventListener("unhandledrejection", event => errors.push(String(event.reason)));"""


class Viewer:
    def __enter__(self):
        self.browser = Chromium(find_browser(False), False, os.getcwd())
        self.tab = self.browser.first_tab()
        self.tab.call("Page.enable")
        self.tab.call("Emulation.setScrollbarsHidden", hidden=True)
        self.tab.call("Page.addScriptToEvaluateOnNewDocument", source=SHORTHAND)
        return self

    def __exit__(self, *error):
        self.browser.stop()

    def open(self, file, width=1280, theme="light"):
        self.tab.call("Emulation.setDeviceMetricsOverride", width=width, height=HEIGHT,
                      deviceScaleFactor=1, mobile=False)
        self.tab.call("Emulation.setEmulatedMedia",
                      features=[{"name": "prefers-color-scheme", "value": theme}])
        self.leave()
        self.tab.call("Page.navigate", url=Path(file).resolve().as_uri())
        self.arrive("file:")

    def leave(self):
        self.tab.call("Page.navigate", url="about:blank")
        self.arrive("about:")

    def back(self):
        history = self.tab.call("Page.getNavigationHistory")
        self.tab.call("Page.navigateToHistoryEntry",
                      entryId=history["entries"][history["currentIndex"] - 1]["id"])
        self.arrive("file:")

    def arrive(self, protocol):
        loaded = f"location.protocol === {protocol!r} && document.readyState === 'complete'"
        try:
            self.wait_for(loaded)
        except Failure as failure:
            # A question put to the old page as it goes has no answer; the new page can be asked.
            if "navigated" not in str(failure):
                raise
            self.wait_for(loaded)

    def ask(self, expression):
        reply = self.tab.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in reply, (expression, reply["result"])
        return reply["result"].get("value")

    def wait_for(self, expression):
        deadline = time.monotonic() + 60
        while not self.ask(f"Boolean({expression})"):
            assert time.monotonic() < deadline, (expression, self.ask("errors"))
            time.sleep(0.02)

    def press(self, key):
        for kind in ("keyDown", "keyUp"):
            self.tab.call("Input.dispatchKeyEvent", type=kind, key=key, code=key,
                          windowsVirtualKeyCode=KEYS[key], text="\r" * (key == "Enter"))

    def tab_to(self, selector):
        for _ in range(60):
            self.press("Tab")
            if self.ask(f"document.activeElement.matches({selector!r})"):
                return
        raise AssertionError(f"the keyboard never reaches {selector}")

    def drag_across(self, selector, steps, expression):
        """Drags a pointer from its left end to its right. Returns the expression at each step."""
        box = self.ask(f"$({selector!r}).scrollIntoView({{block: 'end'}}),"
                       f"$({selector!r}).getBoundingClientRect().toJSON()")
        seen = []
        for step in range(steps + 1):
            self.tab.call("Input.dispatchMouseEvent", button="left", buttons=1, clickCount=1,
                          type="mouseMoved" if step else "mousePressed",
                          x=box["x"] + 1 + (box["width"] - 2) * step / steps,
                          y=box["y"] + box["height"] / 2)
            seen.append(self.ask(expression))
        self.tab.call("Input.dispatchMouseEvent", type="mouseReleased", button="left", x=0, y=0)
        return seen

    def photograph(self, file):
        size = self.tab.call("Page.getLayoutMetrics")["cssContentSize"]
        shot = self.tab.call("Page.captureScreenshot", captureBeyondViewport=True,
                             clip={**size, "scale": 1})
        Path(file).write_bytes(base64.b64decode(shot["data"]))
