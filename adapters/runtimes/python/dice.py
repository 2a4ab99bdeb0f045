"""Seeds every random generator from the scenario's seed, and counts the numbers drawn."""
from __future__ import annotations

import datetime
import random
import sys
from typing import Any

from .clock import EPOCH, MS, SECOND, Timeline
from .link import Link
from .patching import when_imported
from .source import Source


class Dice:
    def __init__(self, link: Link, timeline: Timeline, source: Source) -> None:
        self.link = link
        self.timeline = timeline
        self.seed = int(link.setting("seed")[-1])
        self.per_frame = "perFrame" in link.setting("random")
        self.draws = self.draws_sent = 0
        self.seeds_given = 0
        self.source = source
        self.naming_sites = False
        self.rolled: set[str] = set()
        self.own_dice: dict[str, random.Random] = {}  # By site.
        self.seed_of_all = ""  # Once every site is to have its own.
        self.plain_random = random.Random
        self.patch_random()
        when_imported("numpy.random", self.patch_numpy)

    def next_seed(self) -> int:
        """A game that seeds itself twice expects two different streams."""
        self.seeds_given += 1
        return abs(self.seed) + (self.seeds_given - 1 << 64)

    def is_from_clock(self, seed: object) -> bool:
        if isinstance(seed, datetime.datetime) or seed is None:
            return True
        if not isinstance(seed, (int, float)):
            return False
        now = self.timeline.now
        if now and seed in (now, now // MS, now / SECOND):
            return True
        return any(abs(seed * unit - EPOCH - now) <= SECOND for unit in (1, 1000, MS, SECOND))

    def roll(self, generator: random.Random) -> random.Random:
        """Counts a roll, and returns the generator that is to make it."""
        self.draws += 1
        if not (self.naming_sites or self.own_dice or self.seed_of_all):
            return generator
        site = self.source.call()
        if self.naming_sites:
            self.rolled.add(site)
        if self.seed_of_all and site not in self.own_dice:
            self.give_dice(self.seed_of_all, site)
        return self.own_dice.get(site, generator)

    def give_dice(self, seed: str, site: str) -> None:
        self.own_dice[site] = self.plain_random(f"{seed} {site}")

    def reseed(self, argument: str) -> None:
        seed, _, site = argument.partition(" ")
        if site == "*":
            self.seed_of_all, self.own_dice = seed, {}
        elif site:
            self.give_dice(seed, site)
            return
        self.shared.seed(seed)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(int(seed))

    def patch_random(self) -> None:
        dice = self
        base = random.Random

        class Random(random.Random):
            def seed(self, a: Any = None, version: int = 2) -> None:
                base.seed(self, dice.next_seed() if dice.is_from_clock(a) else a, version)

            def random(self) -> float:
                return base.random(dice.roll(self))

            def getrandbits(self, k: int) -> int:
                return base.getrandbits(dice.roll(self), k)

            def gauss(self, *args: Any, **keywords: Any) -> float:
                if dice.seed_of_all:
                    self.gauss_next = None  # A spare number would pass from site to site.
                return base.gauss(self, *args, **keywords)

        Random.__module__, Random.__qualname__ = "random", "Random"  # Where pickle looks for it.
        self.shared = Random()
        for name in random.__all__:
            if hasattr(self.shared, name):
                setattr(random, name, getattr(self.shared, name))
        setattr(random, "Random", Random)

    def patch_numpy(self, module: Any) -> None:
        module.seed(self.seed % 2**32)
        make = module.default_rng
        module.default_rng = lambda seed=None: make(
            self.next_seed() if self.is_from_clock(seed) else seed)

    def start_frame(self, end: int) -> None:
        if self.per_frame:
            self.shared.seed(f"{self.seed} {end}")
            if "numpy.random" in sys.modules:
                sys.modules["numpy.random"].seed(hash((self.seed, end)) % 2**32)

    def send_draws(self) -> None:
        self.link.outbox += ["rolled " + site for site in sorted(self.rolled)]
        self.rolled.clear()
        if self.draws != self.draws_sent:
            self.draws_sent = self.draws
            self.link.outbox.append(f"draws {self.draws}")
