"""Runs a browser game, unmodified, under retick: python3 main.py PAGE.html [?QUERY]"""
from __future__ import annotations

import os
import sys
from typing import NoReturn

from chromium import Chromium, Failure, NotStarted, find_browser
from orders import Inbox, Conversation
from page import Page, Quit
from rewriter import Rewriter


def read_setup(inbox: Inbox) -> dict[str, list[str]]:
    """The values given for `seed`, `watch`, `ignore` and each option."""
    setup: dict[str, list[str]] = {"watch": [], "ignore": [], "trace": [], "tick": [], "random": []}
    for line in iter(inbox.take, "start"):
        key, _, value = line.partition(" ")
        if key == "option":
            key, _, value = value.partition(" ")
        setup.setdefault(key, []).append(value)
    return setup


def start_browser(has_window: bool) -> Chromium:
    program = find_browser(has_window)
    if not program:
        raise NotStarted("Chromium was not found; install it (apt install chromium), or set "
                         "RETICK_BROWSER to the path of Chrome or Chromium")
    return Chromium(program, has_window, os.environ["RETICK_OWN"])


def play(game: str, query: str) -> None:
    inbox = Inbox(os.environ["RETICK_IN"])
    outgoing = open(os.environ["RETICK_OUT"], "w", encoding="utf-8", errors="replace")

    def send(text: str) -> None:
        outgoing.write(text)
        outgoing.flush()

    send("hello 1 browser\n")
    setup = read_setup(inbox)
    browser = start_browser("play" in setup)
    try:
        rewriter = Rewriter(browser, setup, send)
        Conversation(Page(browser, rewriter, game, query, setup), inbox, send).run()
    finally:
        browser.stop()


def main() -> NoReturn:
    try:
        play(sys.argv[1], "".join(word for word in sys.argv[2:] if word.startswith(("?", "#"))))
    except (Quit, EOFError):
        pass
    except NotStarted as failure:
        print(failure, file=sys.stderr)
        sys.exit(127)
    except Failure as failure:
        sys.exit(str(failure))
    sys.exit(0)


if __name__ == "__main__":
    main()
