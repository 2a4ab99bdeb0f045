"""What only a debugger can do: read closures, stop after a tick, and see a line run.

JavaScript cannot read a function's variables, but DevTools gives a copy of them as [[Scopes]].
So each walk is handed fresh copies for a few functions that between them have every known scope.
"""
from __future__ import annotations

import re
from typing import Any, Callable

from browser_chromium import Chromium, Message
from browser_files import ORIGIN, file_of


def internal(properties: Message, name: str) -> Any:
    found = (item["value"] for item in properties.get("internalProperties", ())
             if item["name"] == name)
    return next(found, None)


class Debugger:
    def __init__(self, browser: Chromium, call_shim: Callable[..., Any],
                 setup: dict[str, list[str]], end_tick: Callable[[], None]) -> None:
        self.browser = browser
        self.call_shim = call_shim
        self.end_tick = end_tick
        self.traced = setup["trace"]
        self.files: dict[str, str] = {}  # The game's scripts, by id.
        self.unsearched: list[Message] = []
        self.functions: dict[int, str] = {}  # Handles of those whose scopes are read, by serial.
        self.in_tick = False
        browser.handlers["Debugger.scriptParsed"] = self.on_script
        browser.handlers["Debugger.paused"] = self.on_pause
        browser.call("Debugger.enable")

    def walk(self) -> str:
        """Returns the lines for the fields that changed."""
        for script in self.unsearched[:]:
            self.unsearched.remove(script)
            self.watch_assignments(script)
        scopes = self.read_scopes()
        while True:
            result = self.call_shim("walk", list(scopes), objects=tuple(scopes.values()))
            if "lines" in result:
                break
            scopes.update(self.meet_strangers())
        self.functions = {serial: self.functions[serial] for serial in result["needed"]}
        return str(result["lines"])

    def inspect(self, handles: list[str]) -> list[Message]:
        sent = [self.browser.send("Runtime.getProperties", objectId=handle, ownProperties=True)
                for handle in handles]
        return [self.browser.reply_to(request) for request in sent]

    def read_scopes(self) -> dict[int, str]:
        return {serial: internal(properties, "[[Scopes]]")["objectId"] for serial, properties
                in zip(self.functions, self.inspect(list(self.functions.values())))}

    def meet_strangers(self) -> dict[int, str]:
        """Tells the walk about functions that it met for the first time."""
        array = self.call_shim("takeStrangers", returnByValue=False)
        handles = [item["value"]["objectId"] for item in self.inspect([array])[0]["result"]
                   if item["name"].isdigit()]
        facts, objects = [], []
        for handle, properties in zip(handles, self.inspect(handles)):
            place = internal(properties, "[[FunctionLocation]]")
            parts = {name: internal(properties, f"[[{name}]]") or {}
                     for name in ("Scopes", "TargetFunction", "BoundThis", "BoundArgs")}
            parts = {name: part for name, part in parts.items() if "objectId" in part}
            facts.append({"file": place and self.files.get(place["value"]["scriptId"]),
                          "parts": list(parts)})
            objects.append({name: part["objectId"] for name, part in parts.items()})
        result = self.call_shim("meet", facts,
                                objects=tuple(part for parts in objects for part in parts.values()))
        for index in result["ticks"]:
            self.browser.call("Debugger.setBreakpointOnFunctionCall", objectId=handles[index])
        self.functions.update((serial, handles[index]) for index, serial in result["kept"])
        return {serial: objects[index]["Scopes"] for index, serial in result["kept"]}

    def on_script(self, script: Message) -> None:
        if script["url"].startswith(ORIGIN):
            self.files[script["scriptId"]] = file_of(script["url"])
            if self.traced:
                self.unsearched.append(script)

    def on_pause(self, event: Message) -> None:
        if self.in_tick:
            self.in_tick = False
            self.end_tick()
        elif event.get("hitBreakpoints"):
            self.in_tick = True
            self.browser.send("Debugger.stepOut")
            return
        self.browser.send("Debugger.resume")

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
                    self.browser.send("Debugger.setBreakpoint", location=place,
                                      condition=f"__retick.assigns({path!r}, {where!r}), false")
