"""What only a debugger can do: read closures, stop after a tick, and see a line run.

JavaScript cannot read a function's variables, but DevTools gives a copy of them as [[Scopes]].
So each walk is handed fresh copies for a few functions that between them have every known scope.
"""
from __future__ import annotations

import json
import re
from typing import Callable, Iterable

from browser_chromium import Chromium, Message
from browser_files import Files
from browser_shim import Shim

GROUP = "walk"  # Of handles, which keep their objects in memory until they are released.
WALKS_BETWEEN_RELEASES = 100


def internal(properties: Message, name: str) -> Message:
    found = (item["value"] for item in properties.get("internalProperties", ())
             if item["name"] == name)
    return next(found, {})


def scopes_of(properties: Message) -> str:
    return str(internal(properties, "[[Scopes]]")["objectId"])


class Debugger:
    def __init__(self, browser: Chromium, shim: Shim, served: Files, traced: list[str],
                 end_tick: Callable[[], None]) -> None:
        self.browser = browser
        self.shim = shim
        self.served = served
        self.end_tick = end_tick
        self.traced = traced
        self.files: dict[str, str] = {}  # The game's scripts, by id.
        self.unsearched: list[Message] = []
        self.readers: dict[int, str] = {}  # Handles of the functions whose scopes are copied.
        self.walks = 0
        self.in_tick = self.has_paused = False
        browser.handlers["Debugger.scriptParsed"] = self.on_script
        browser.handlers["Debugger.paused"] = self.on_pause
        browser.call("Debugger.enable")

    def walk(self, asked: list[int] | None = None) -> str:
        """Returns the lines for the fields that changed. `asked` is from `ask_for_scopes`."""
        while self.unsearched:
            self.watch_assignments(self.unsearched.pop(0))
        if not asked or self.has_paused:
            asked = self.ask_for_scopes()
        replies = map(self.browser.reply_to, asked)
        scopes = {serial: scopes_of(reply) for serial, reply in zip(self.readers, replies)}
        while not (result := self.shim.call("walk", list(scopes), handles=scopes.values())):
            scopes.update(self.meet_strangers())
        self.readers = {serial: self.readers[serial] for serial in result["readers"]}
        self.walks += 1
        if self.walks % WALKS_BETWEEN_RELEASES == 0:
            self.browser.call("Runtime.releaseObjectGroup", objectGroup=GROUP)
            self.readers = dict(zip(self.readers, self.list_of("readerFunctions")))
        return str(result["lines"])

    def ask_for_scopes(self) -> list[int]:
        return self.ask_about(self.readers.values())

    def ask_about(self, handles: Iterable[str]) -> list[int]:
        return [self.browser.send("Runtime.getProperties", objectId=handle, ownProperties=True)
                for handle in handles]

    def list_of(self, function: str) -> list[str]:
        """Handles of the objects in the array that one of the shim's functions returns."""
        array = self.browser.reply_to(self.shim.send(function, objectGroup=GROUP))["result"]
        items = self.browser.reply_to(*self.ask_about([array["objectId"]]))["result"]
        return [item["value"]["objectId"] for item in items if item["name"].isdigit()]

    def meet_strangers(self) -> dict[int, str]:
        """Tells the walk about the functions that it met for the first time."""
        handles = self.list_of("takeStrangers")
        replies = list(map(self.browser.reply_to, self.ask_about(handles)))
        places = [internal(reply, "[[FunctionLocation]]").get("value", {}) for reply in replies]
        files = [self.files.get(place.get("scriptId")) for place in places]
        result = self.shim.call("meet", files, handles=[
            scopes_of(reply) for reply, file in zip(replies, files) if file])

        calls = [(index, "") for index in result["ticks"]] + [
            (index, f"__retick.adopt({json.dumps(text)}, this), false")
            for index, text in result["arrows"]]
        for index, condition in calls:
            self.browser.tell("Debugger.setBreakpointOnFunctionCall", objectId=handles[index],
                              condition=condition)
        self.readers.update((serial, handles[index]) for index, serial in result["readers"])
        return {serial: scopes_of(replies[index]) for index, serial in result["readers"]}

    def on_script(self, script: Message) -> None:
        if file := self.served.own_file(script["url"]):
            self.files[script["scriptId"]] = file
            if self.traced:
                self.unsearched.append(script)

    def on_pause(self, event: Message) -> None:
        self.has_paused = True
        if self.in_tick:
            self.in_tick = False
            self.end_tick()
        elif event.get("hitBreakpoints"):
            self.in_tick = True
            self.browser.tell("Debugger.stepOut")
            return
        self.browser.tell("Debugger.resume")

    def watch_assignments(self, script: Message) -> None:
        """A variable can have no setter, so each line that assigns to its name reports in."""
        source = self.browser.call("Debugger.getScriptSource", scriptId=script["scriptId"])
        for path in self.traced:
            name = re.escape(path.rpartition(".")[2].partition("#")[0])
            write = re.compile(rf"(?<![\w$.]){name}\s*(\+\+|--|[-+*/%|&^?]*=(?![=>]))"
                               rf"|(\+\+|--){name}\b")
            for number, line in enumerate(source["scriptSource"].split("\n")):
                if found := write.search(line):
                    place = {"scriptId": script["scriptId"],
                             "lineNumber": script["startLine"] + number,
                             "columnNumber": found.start() + (not number) * script["startColumn"]}
                    where = f"{self.files[script['scriptId']]}:{place['lineNumber'] + 1}"
                    self.browser.tell("Debugger.setBreakpoint", location=place,
                                      condition=f"__retick.assigns({path!r}, {where!r}), false")
