"""Gives each new thread its turn first, so that a short job ends in the same frame in every run."""
from __future__ import annotations

import _thread
import threading
from typing import Any

from .patching import Function, wrap

TURN = 0.05  # Real seconds. A thread that lasts longer goes on beside the game.


def start_and_wait(start: Function, thread: threading.Thread) -> None:
    start(thread)
    threading.Thread.join(thread, TURN)  # A subclass may stop its job when it is joined.


def start_bare_and_wait(start: Function, job: Function, *arguments: Any) -> Any:
    def run(*args: Any, **keywords: Any) -> None:
        try:
            job(*args, **keywords)
        finally:
            ended.set()

    ended = threading.Event()
    identity = start(run, *arguments)
    ended.wait(TURN)
    return identity


def let_new_threads_go_first() -> None:
    wrap(threading.Thread, "start", start_and_wait)
    wrap(_thread, "start_new_thread", start_bare_and_wait)
