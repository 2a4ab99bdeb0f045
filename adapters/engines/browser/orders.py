"""Takes retick's orders to the page, as many at a time as have come."""
from __future__ import annotations

import os
import select
from collections import deque
from typing import Callable

from chromium import Failure, Message, Overdue
from page import Page

ABILITIES = "can branch look picture nudge trace inspect dice cover\n"
AHEAD = "ahead 256\n"
AWAITED = ("frame ", "report", "leave")  # retick may wait for the reply to these.
HUNG = -14  # As if by SIGALRM.


class Inbox:
    def __init__(self, path: str) -> None:
        self.pipe = os.open(path, os.O_RDONLY)
        self.lines: deque[str] = deque()
        self.unfinished = bytearray()

    def peek(self, waits: bool = True) -> str | None:
        while not self.lines and (waits or select.select([self.pipe], [], [], 0)[0]):
            chunk = os.read(self.pipe, 1 << 16)
            if not chunk:
                break
            self.unfinished += chunk
            if b"\n" in chunk:
                *whole, self.unfinished = self.unfinished.split(b"\n")
                self.lines += (line.decode(errors="replace") for line in whole)
        return self.lines[0] if self.lines else None

    def take(self) -> str:
        if self.peek() is None:
            raise EOFError
        return self.lines.popleft()

    def take_many(self) -> list[str]:
        """Up to the next order that is not for the page, or that has yet to come."""
        orders: list[str] = []
        while not orders or orders[-1] != "leave":
            coming = self.peek(waits=not (orders and orders[-1].startswith(AWAITED)))
            if orders and (coming is None or coming.startswith(("branch ", "list", "resume"))):
                break
            orders.append(self.take())
            if orders == ["list"]:
                break
        return orders


def fields_in(lines: str) -> int:
    return hash(tuple(line for line in lines.split("\n") if line.startswith(("set ", "unset "))))


class Conversation:
    def __init__(self, page: Page, inbox: Inbox, send: Callable[[str], None]) -> None:
        self.page = page
        self.inbox = inbox
        self.send = send
        self.is_study = "study" in page.setup
        self.log: list[str] = []  # The orders outside branches.
        self.told = ""  # Their replies.
        self.branch_log: list[str] = []  # The orders that the present branch has taken.
        self.is_spoiled = False

    def run(self) -> None:
        greeting = ABILITIES if self.is_study else AHEAD
        self.tell(greeting + self.page.row_of(self.page.load()))
        while True:
            orders = self.inbox.take_many()
            if orders == ["list"]:
                self.send(self.page.scripts.listing())
                continue
            if self.is_spoiled:
                self.replay()
            if orders[0].startswith("branch "):
                self.branch(orders)
                continue
            while orders:
                outcome = self.obey(orders)
                self.log += orders[:outcome["taken"]] * self.is_study
                orders = orders[outcome["taken"]:]
                if outcome.get("crash") or outcome.get("closed"):
                    self.send(outcome["lines"])
                self.tell(self.page.row_of(outcome))

    def obey(self, orders: list[str], patience: float | None = None) -> Message:
        """If the game reads pixels that were not drawn, a page that draws takes over."""
        outcome = self.page.obey(orders, patience)
        if not outcome.get("needsPixels"):
            return outcome
        self.replay()
        done = self.branch_log
        while done:
            done = done[self.page.obey(done, patience)["taken"]:]
        return self.page.obey(orders, patience)

    def tell(self, lines: str) -> None:
        self.told += lines * self.is_study
        self.send(lines)

    def branch(self, orders: list[str]) -> None:
        try:
            status = self.play_branch(orders, float(orders[0].split()[1]) or None)
        except Overdue:
            status, self.is_spoiled = HUNG, True
        self.branch_log = []
        self.is_spoiled |= self.page.scripts.has_strays
        self.send(f"back {status}\n")
        while self.inbox.take() != "resume":
            pass

    def play_branch(self, orders: list[str], patience: float | None) -> int:
        while True:
            outcome = self.obey(orders, patience)
            self.branch_log += orders[:outcome["taken"]]
            self.send(outcome["lines"])
            self.is_spoiled = outcome["isSpoiled"]
            crash = outcome.get("crash")
            if crash or outcome.get("closed"):
                self.is_spoiled = self.page.obey(["leave"])["isSpoiled"]
                if crash:
                    site = self.page.scripts.innermost_line(crash)
                    self.send(f"crash {site}\t{crash.splitlines()[0]}\n")
                return 1 if crash else 0
            if orders[outcome["taken"] - 1] == "leave":
                return 0
            orders = orders[outcome["taken"]:] or self.inbox.take_many()

    def replay(self) -> None:
        """A branch has changed what cannot be put back, so a new page plays up to this moment."""
        told, orders = self.page.row_of(self.page.load_anew()), self.log
        while orders:
            outcome = self.page.obey(orders)
            told += self.page.row_of(outcome)
            orders = orders[outcome["taken"]:]
        if fields_in(told) != fields_in(self.told):
            raise Failure("the page does not play the same way twice, so it cannot be judged; "
                          "`ignore` the fields that differ, which `retick record` names")
        self.is_spoiled = False
