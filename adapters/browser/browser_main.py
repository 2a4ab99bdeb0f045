"""Runs a browser game, unmodified, under retick: python3 browser_main.py PAGE.html"""
from __future__ import annotations

import os
import sys
from typing import NoReturn, TextIO

from browser_chromium import Chromium, Failure, find_browser
from browser_page import Page, Quit


def read_setup(incoming: TextIO) -> dict[str, list[str]]:
    """The values given for `seed`, `watch`, `ignore` and each option."""
    setup: dict[str, list[str]] = {"watch": [], "ignore": [], "trace": [], "tick": [], "random": []}
    for line in incoming:
        key, _, value = line[:-1].partition(" ")
        if key == "start":
            break
        if key == "option":
            key, _, value = value.partition(" ")
        setup.setdefault(key, []).append(value)
    return setup


def play(browser: Chromium, game: str) -> None:
    incoming = open(os.environ["RETICK_IN"], encoding="utf-8")
    outgoing = open(os.environ["RETICK_OUT"], "w", encoding="utf-8", errors="replace")

    def send(text: str) -> None:
        outgoing.write(text)
        outgoing.flush()

    send("hello 1 browser\n")
    page = Page(browser, game, read_setup(incoming))
    send(page.load())
    events: list[list[str]] = []
    for line in incoming:
        word, *arguments = line.split()
        if word == "frame":
            send(page.run_frame(int(arguments[0]), events))
            events = []
        else:
            events.append([word, *arguments])


def main() -> NoReturn:
    program = find_browser()
    if not program:
        print("Chromium was not found; install it (apt install chromium), or set RETICK_BROWSER to "
              "the path of Chrome or Chromium", file=sys.stderr)
        sys.exit(127)
    browser = Chromium(program)
    try:
        play(browser, sys.argv[1])
    except Quit:
        pass
    except Failure as failure:
        sys.exit(str(failure))
    finally:
        browser.stop()
    sys.exit(0)


if __name__ == "__main__":
    main()
