"""Seeds every random generator from the scenario's seed, and counts the numbers drawn."""
from __future__ import annotations

import datetime
import importlib.machinery
import random
import sys
from typing import Any

from pygame_clock import EPOCH, MS, SECOND, Timeline
from pygame_protocol import Link
from pygame_source import Source


class Chance:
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
        sys.meta_path.insert(0, self)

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

    def roll(self, dice: random.Random) -> random.Random:
        """Counts a roll, and returns the generator that is to make it."""
        self.draws += 1
        if not (self.naming_sites or self.own_dice or self.seed_of_all):
            return dice
        site = self.source.call()
        if self.naming_sites:
            self.rolled.add(site)
        if self.seed_of_all and site not in self.own_dice:
            self.give_dice(self.seed_of_all, site)
        return self.own_dice.get(site, dice)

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
        chance = self
        base = random.Random

        class Random(random.Random):
            def seed(self, a: Any = None, version: int = 2) -> None:
                base.seed(self, chance.next_seed() if chance.is_from_clock(a) else a, version)

            def random(self) -> float:
                return base.random(chance.roll(self))

            def getrandbits(self, k: int) -> int:
                return base.getrandbits(chance.roll(self), k)

            def gauss(self, *args: Any, **keywords: Any) -> float:
                if chance.seed_of_all:
                    self.gauss_next = None  # A spare number would pass from site to site.
                return base.gauss(self, *args, **keywords)

        Random.__module__, Random.__qualname__ = "random", "Random"  # Where pickle looks for it.
        self.shared = Random()
        for name in random.__all__:
            if hasattr(self.shared, name):
                setattr(random, name, getattr(self.shared, name))
        setattr(random, "Random", Random)

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        """An import hook, as importing NumPy just to seed it would slow every other game."""
        spec = name == "numpy.random" and importlib.machinery.PathFinder.find_spec(name, path)
        if not spec or not spec.loader:
            return None
        load = spec.loader.exec_module

        def load_and_seed(module: Any) -> None:
            load(module)
            module.seed(self.seed % 2**32)
            make = module.default_rng
            module.default_rng = lambda seed=None: make(
                self.next_seed() if self.is_from_clock(seed) else seed)

        setattr(spec.loader, "exec_module", load_and_seed)
        return spec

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
