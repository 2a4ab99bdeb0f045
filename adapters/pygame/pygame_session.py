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
from pygame_files import Shield
from pygame_input import Input
from pygame_music import Music
from pygame_patterns import Patterns
from pygame_picture import Picture, pixels
from pygame_places import Place
from pygame_protocol import Link
from pygame_roots import Roots
from pygame_shapes import Shapes
from pygame_sound import Mixer
from pygame_source import Source
from pygame_trace import Tracer
from pygame_walk import Walk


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
        Drawing(source, self.timeline, self.picture if link.study else None)
        shield = Shield()
        if link.study or link.setting("shield"):
            shield.install()
        self.branches = Branches(link, shield)
        self.abilities = ""
        self.look = "fields"
        self.places: dict[str, Place] = {}
        self.followed: list[Place] = []
        self.orders: dict[str, Callable[[str], Any]] = {
            "branch": self.branch, "leave": lambda _: os._exit(0), "look": self.set_look,
            "report": self.report, "follow": lambda path: self.followed.append(self.place(path)),
            "trace": self.trace, "nudge": self.nudge, "reseed": self.chance.reseed,
            "hurry": lambda _: setattr(self.timeline, "hurried", True),
            "cover": lambda word: self.tracer.cover(word == "on"), "list": self.list_game}
        self.tracer.cover(bool(link.setting("cover")))
        self.tracer.resume()

    def next_frame(self) -> int:
        """Sends this frame's row, takes the orders for the next, and returns when that one ends."""
        self.tracer.pause()
        self.branches.set_alarm(False)
        self.send_row()
        while (line := self.link.read())[0] != "frame":
            if line[0] in self.orders:
                self.orders[line[0]](line[1])
            else:
                self.input.deliver(*line)
        end = int(line[1])
        self.chance.start_frame(end)
        if self.link.setting("trace"):
            self.trace_as_asked_at_the_start()
        self.branches.set_alarm(True)
        self.tracer.resume()
        return end

    def send_row(self) -> None:
        outbox = self.link.outbox
        if self.look == "followed":
            outbox.append("followed " + "\t".join([self.spell(place.read())
                                                   for place in self.followed]))
        elif self.look != "none":
            self.walk.send_changes(self.roots.current(False))
        if self.picture.recording:
            outbox += self.picture.take() + (pixels() if self.link.setting("pixels") else [])
        self.chance.send_draws()
        if self.link.study:
            abilities = "can look picture nudge trace dice cover" + " branch" * Branches.possible()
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
        if path not in self.places:
            place = self.walk.survey.locate(path)
            if not place:
                return Place({}, [path])
            self.places[path] = place
        return self.places[path]

    def branch(self, patience: str) -> None:
        self.mixer.close_device()
        self.places = {}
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
        place, value = self.place(path), json.loads(text)
        try:
            place.write(type(place.read())(value))
        except (AttributeError, LookupError, TypeError, ValueError, OverflowError):
            pass  # It is gone, or cannot hold that.

    def trace(self, word: str) -> None:
        def send(number: int, old: Any, new: Any, site: str, caller: str) -> None:
            self.link.outbox.append(
                f"wrote {number}\t{self.spell(old)}\t{self.spell(new)}\t{site}\t{caller}")

        self.tracer.places = self.followed if word == "on" else []
        self.tracer.on_write = send

    def trace_as_asked_at_the_start(self) -> None:
        def send(number: int, old: Any, new: Any, site: str, caller: str) -> None:
            self.link.outbox.append(f"where {paths[number]}\t{site}")

        paths, self.places = self.link.setting("trace"), {}
        self.tracer.places = list(map(self.place, paths))
        self.tracer.on_write = send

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
