"""Joins the parts of a Python adapter, and says what happens between two frames."""
from __future__ import annotations

import json
import os
from typing import Any, Callable

from .branches import Branches
from .clock import MS, REAL_TIME, SECOND, Timeline
from .cover import Coverage, list_game
from .dice import Dice
from .engine import Engine
from .hashes import steady_hashes
from .inspector import Inspector
from .link import Link
from .paths import Paths
from .patterns import Patterns
from .picture import Picture, pixels_line
from .places import Place, Places
from .roots import Roots
from .shapes import Shapes
from .source import Source
from .stores import Stores
from .threads import Threads
from .tracer import Tracer
from .walk import Walk
from .writes import Writes

ABILITIES = "can look nudge trace inspect dice cover"
SHORTEST_REAL_FRAME = 2 * MS


class Conversation:
    """Patches the engine and Python, whose patched functions then keep the conversation alive."""

    def __init__(self, link: Link, game: str, engine: type[Engine]) -> None:
        self.link = link
        self.source = source = Source(game)
        self.shapes = Shapes(source)
        self.roots = Roots(source)
        self.walk = Walk(self.shapes, Patterns(link.setting("watch"), link.setting("ignore")), link)
        self.timeline = Timeline(self.next_frame, link)
        self.dice = Dice(link, self.timeline, source)
        self.picture = Picture(link, source)
        self.engine = engine(self.timeline, self.picture)
        self.tracer = Tracer(link, source, self.end_tick, lambda path: self.place(path).read())
        self.coverage = Coverage(link, source)
        self.threads = Threads(self.timeline)
        self.branches = Branches(link, self.threads)
        self.abilities = ""
        self.real_start = 0
        self.look = "fields"
        self.paths = Paths(self.walk)
        self.stores = Stores(source)
        self.followed: list[Place] = []
        self.followed_at_once: Places | None = None
        self.is_tracing = False
        self.orders: dict[str, Callable[[str], Any]] = {
            "branch": self.branch, "leave": lambda _: os._exit(0), "look": self.set_look,
            "report": self.report, "follow": self.follow, "inspect": self.inspect,
            "trace": self.trace, "nudge": self.nudge, "reseed": self.dice.reseed,
            "hurry": lambda _: setattr(self.timeline, "hurried", True),
            "cover": lambda word: self.coverage.turn(word == "on"), "list": self.list_game}
        if link.setting("picture"):
            steady_hashes()
        self.tracer.resume()

    def next_frame(self) -> int:
        """Sends this frame's row, takes the orders for the next, and returns when that one ends."""
        self.tracer.pause()
        self.branches.mark_frame(False)
        self.threads.end_frame()
        if self.link.playing:
            self.keep_real_time()
        self.send_row()
        while (line := self.link.read())[0] != "frame":
            if line[0] in self.orders:
                self.orders[line[0]](line[1])
            else:
                self.engine.devices.deliver(*line)
        end = int(line[1])
        self.dice.start_frame(end)
        self.prepare_trace()
        self.branches.mark_frame(True)
        self.tracer.resume()
        return end

    def keep_real_time(self) -> None:
        """Waits as the game would have, and passes on what the player did meanwhile."""
        clock = REAL_TIME["monotonic_ns"]
        self.real_start = self.real_start or clock()
        due = self.timeline.frame_end + max(self.timeline.wanted, SHORTEST_REAL_FRAME)
        REAL_TIME["sleep"](max(self.real_start + due - clock(), 0) / SECOND)
        self.link.outbox += ["heard " + line for line in self.engine.heard()]
        self.link.outbox.append(f"until {max(clock() - self.real_start, due)}")

    def send_fields(self, in_tick: bool = False) -> None:
        self.walk.send_changes(self.roots.current(in_tick), self.engine.held())

    def send_row(self) -> None:
        outbox = self.link.outbox
        if self.look == "followed":
            self.followed_at_once = self.followed_at_once or Places(self.followed)
            outbox.append("followed " + "\t".join(map(self.spell, self.followed_at_once.read())))
        elif self.look != "none":
            self.send_fields()
        if self.picture.recording:
            outbox += self.picture.take()
            if self.link.setting("pixels") and (window := self.engine.window()):
                outbox.append(pixels_line(*window))
        self.dice.send_draws()
        if self.link.study:
            abilities = (ABILITIES + " picture" * self.picture.is_whole
                         + " branch" * self.branches.possible())
            if abilities != self.abilities:
                outbox.append(abilities)
            self.abilities = abilities
        self.end_row()

    def end_row(self) -> None:
        self.link.outbox.append("done")
        self.link.flush()

    def end_tick(self) -> None:
        if not self.link.study:
            self.send_fields(in_tick=True)
            self.link.outbox.append("tick")

    def spell(self, value: Any) -> str:
        spell = self.shapes[type(value)].spell
        return str(spell(value)) if spell else "null"

    def place(self, path: str) -> Place:
        return self.paths.place(path)

    def branch(self, patience: str) -> None:
        self.engine.before_branch()
        self.paths = Paths(self.walk)
        self.stores.read_modules()
        self.branches.fork(float(patience))

    def set_look(self, what: str) -> None:
        self.look = what
        self.picture.recording = self.dice.naming_sites = what == "all"

    def report(self, _: str) -> None:
        self.send_fields()
        self.end_row()

    def list_game(self, _: str) -> None:
        self.link.outbox += list_game(self.source, self.engine)
        self.end_row()

    def nudge(self, argument: str) -> None:
        path, _, text = argument.partition("\t")
        self.place(path).nudge(json.loads(text))

    def follow(self, path: str) -> None:
        self.followed.append(self.place(path))
        self.followed_at_once = self.tracer.writes = None

    def inspect(self, word: str) -> None:
        is_on = word == "on"
        self.tracer.inspector = Inspector(self.link, self.source, self.spell) if is_on else None

    def trace(self, word: str) -> None:
        self.is_tracing = word == "on"
        if not self.is_tracing:
            self.tracer.writes = None

    def wrote(self, number: int, old: Any, new: Any, site: str, caller: str) -> str:
        return f"wrote {number}\t{self.spell(old)}\t{self.spell(new)}\t{site}\t{caller}"

    def prepare_trace(self) -> None:
        if paths := self.link.setting("trace"):
            self.paths = Paths(self.walk)
            self.tracer.writes = Writes(
                self.link, self.stores, list(map(self.place, paths)),
                lambda number, old, new, site, caller: f"where {paths[number]}\t{site}")
        elif self.is_tracing and not self.tracer.writes:
            self.tracer.writes = Writes(self.link, self.stores, self.followed, self.wrote)

    def send_crash(self, error: BaseException) -> None:
        site, trail = "", error.__traceback__
        while trail:
            if self.source.owns_file(file := trail.tb_frame.f_code.co_filename):
                site = self.source.site_of(file, trail.tb_lineno)
            trail = trail.tb_next
        if self.link.study:
            message = " ".join(f"{type(error).__name__}: {error}".split())
            self.link.outbox.append(f"crash {site}\t{message}")
            self.link.flush()
