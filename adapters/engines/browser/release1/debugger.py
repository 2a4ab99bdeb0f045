"""What only a debugger can do: read closures, stop after a tick, and see a line run.

JavaScript cannot read a function's variables, but DevTools gives a copy of them as [[Scopes]].
So each walk is handed fresh copies for a few functions that between them have every known scope.
"""
from __future__ import annotations

import json
from typing import Callable, Iterable

from browser_chromium import Message, Tab
from browser_files import ORIGIN, Files, file_of
from browser_shim import Remote

GROUP = "walk"  # Of handles, which keep their objects in memory until they are released.
WALKS_BETWEEN_RELEASES = 100


def internal(properties: Message, name: str) -> Message:
    found = (item["value"] for item in properties.get("internalProperties", ())
             if item["name"] == name)
    return next(found, {})


def scopes_of(properties: Message) -> str:
    return str(internal(properties, "[[Scopes]]")["objectId"])


class Debugger:
    shim: Remote

    def __init__(self, tab: Tab, served: Files, end_tick: Callable[[], None]) -> None:
        self.tab = tab
        self.browser = browser = tab.browser
        self.served = served
        self.end_tick = end_tick
        self.files: dict[str, str] = {}  # The game's scripts, by id.
        self.readers: dict[int, str] = {}  # Handles of the functions whose scopes are copied.
        self.walks = 0
        self.in_tick = False
        browser.handlers["Debugger.scriptParsed"] = self.on_script
        browser.handlers["Debugger.paused"] = self.on_pause
        tab.call("Debugger.enable")

    def walk(self) -> str:
        """Returns the lines for the fields that changed."""
        replies = map(self.browser.reply_to, self.ask_about(self.readers.values()))
        scopes = {serial: scopes_of(reply) for serial, reply in zip(self.readers, replies)}
        while not (result := self.shim.call("walk", list(scopes), handles=scopes.values())):
            scopes.update(self.meet_strangers())
        self.readers = {serial: self.readers[serial] for serial in result["readers"]}
        self.walks += 1
        if self.walks % WALKS_BETWEEN_RELEASES == 0:
            self.tab.call("Runtime.releaseObjectGroup", objectGroup=GROUP)
            self.readers = dict(zip(self.readers, self.list_of("readerFunctions")))
        return str(result["lines"])

    def ask_about(self, handles: Iterable[str]) -> list[int]:
        return [self.tab.send("Runtime.getProperties", objectId=handle, ownProperties=True)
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
            self.tab.tell("Debugger.setBreakpointOnFunctionCall", objectId=handles[index],
                          condition=condition)
        self.readers.update((serial, handles[index]) for index, serial in result["readers"])
        return {serial: scopes_of(replies[index]) for index, serial in result["readers"]}

    def on_script(self, script: Message) -> None:
        url = script["url"]
        if url.startswith(ORIGIN) and url not in self.served.libraries:
            self.files[script["scriptId"]] = file_of(url)

    def on_pause(self, event: Message) -> None:
        if self.in_tick:
            self.in_tick = False
            self.end_tick()
        elif event.get("hitBreakpoints"):
            self.in_tick = True
            self.tab.tell("Debugger.stepOut")
            return
        self.tab.tell("Debugger.resume")
