"""Joins the parts of the pygame adapter, and says what happens between two frames."""
from __future__ import annotations

import json
import os
from typing import Any, Callable

from pygame_branches import Branches
from pygame_chance import Chance
from pygame_clock import Timeline
from pygame_cover import list_game
from pygame_drawing import Drawing
from pygame_input import Input
from pygame_inspect import Inspector
from pygame_music import Music
from pygame_patterns import Patterns
from pygame_picture import Picture, pixels
from pygame_places import Place, Places
from pygame_protocol import Link
from pygame_roots import Roots
from pygame_shapes import Shapes
from pygame_sound import Mixer
from pygame_source import Source
from pygame_stores import Stores
from pygame_trace import Tracer
from pygame_walk import Walk
from pygame_ways import Ways
from pygame_writes import Writes

ABILITIES = "can look picture nudge trace inspect dice cover"


class Session:
    """Patches pygame and Python, whose patched functions then keep the session alive."""

    def __init__(self, game: str) -> None:
        self.link = link = Link()
        self.source = source = Source(game)
        self.shapes = Shapes(source)
        self.roots = Roots(source)
        self.walk = Walk(self.shapes, Patterns(link.setting("watch"), link.setting("ignore")), link)
        self.timeline = Timeline(self.next_frame, link)
        self.input = Input(self.timeline)
        self.chance = Chance(link, self.timeline, source)
        self.mixer = Mixer(self.timeline)
        Music(self.mixer)
        self.picture = Picture(source)
        self.tracer = Tracer(link, source, self.end_tick, lambda path: self.place(path).read())
        self.picture.recording = bool(link.setting("picture"))
        has_picture = link.study or self.picture.recording
        Drawing(source, self.timeline, self.picture if has_picture else None)
        self.branches = Branches(link)
        self.abilities = ""
        self.look = "fields"
        self.ways = Ways(self.walk)
        self.stores = Stores(source)
        self.followed: list[Place] = []
        self.followed_at_once: Places | None = None
        self.is_tracing = False
        self.orders: dict[str, Callable[[str], Any]] = {
            "branch": self.branch, "leave": lambda _: os._exit(0), "look": self.set_look,
            "report": self.report, "follow": self.follow, "inspect": self.inspect,
            "trace": self.trace, "nudge": self.nudge, "reseed": self.chance.reseed,
            "hurry": lambda _: setattr(self.timeline, "hurried", True),
            "cover": lambda word: self.tracer.cover(word == "on"), "list": self.list_game}
        self.tracer.cover(bool(link.setting("cover")))
        self.tracer.resume()

    def next_frame(self) -> int:
        """Sends this frame's row, takes the orders for the next, and returns when that one ends."""
        self.tracer.pause()
        self.branches.mark_frame(False)
        self.send_row()
        while (line := self.link.read())[0] != "frame":
            if line[0] in self.orders:
                self.orders[line[0]](line[1])
            else:
                self.input.deliver(*line)
        end = int(line[1])
        self.chance.start_frame(end)
        self.prepare_trace()
        self.branches.mark_frame(True)
        self.tracer.resume()
        return end

    def send_row(self) -> None:
        outbox = self.link.outbox
        if self.look == "followed":
            self.followed_at_once = self.followed_at_once or Places(self.followed)
            outbox.append("followed " + "\t".join(map(self.spell, self.followed_at_once.read())))
        elif self.look != "none":
            self.walk.send_changes(self.roots.current(False))
        if self.picture.recording:
            outbox += self.picture.take() + (pixels() if self.link.setting("pixels") else [])
        self.chance.send_draws()
        if self.link.study:
            abilities = ABILITIES + " branch" * self.branches.possible()
            if abilities != self.abilities:
                outbox.append(abilities)
            self.abilities = abilities
        self.end_row()

    def end_row(self) -> None:
        self.link.outbox.append("done")
        self.link.flush()

    def end_tick(self) -> None:
        if not self.link.study:
            self.walk.send_changes(self.roots.current(True))
            self.link.outbox.append("tick")

    def spell(self, value: Any) -> str:
        spell = self.shapes[type(value)].spell
        return str(spell(value)) if spell else "null"

    def place(self, path: str) -> Place:
        return self.ways.place(path)

    def branch(self, patience: str) -> None:
        self.mixer.close_device()
        self.ways = Ways(self.walk)
        self.stores.read_modules()
        self.branches.fork(float(patience))

    def set_look(self, what: str) -> None:
        self.look = what
        self.picture.recording = self.chance.naming_sites = what == "all"

    def report(self, _: str) -> None:
        self.walk.send_changes(self.roots.current(False))
        self.end_row()

    def list_game(self, _: str) -> None:
        self.link.outbox += list_game(self.source)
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
            self.ways = Ways(self.walk)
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
