"""What the runtime asks of an engine. Each has a subclass, named `Adapter`, in its engine.py."""
from __future__ import annotations

import sys
from abc import ABC, abstractmethod
from typing import Any, Iterable, NoReturn

from .clock import Timeline
from .devices import Devices
from .picture import Picture


def refuse_to_start(reason: str) -> NoReturn:
    print(f"{sys.executable} {reason}", file=sys.stderr)
    sys.exit(127)


class Engine(ABC):
    """Patches the engine, so that its frames end on the timeline, and its input is retick's."""

    devices: Devices

    def __init__(self, timeline: Timeline, picture: Picture) -> None:
        self.timeline, self.picture = timeline, picture

    @abstractmethod
    def keys_named_in(self, text: str) -> Iterable[str]:
        """The web's codes of the keys that a file of the game's names."""

    @abstractmethod
    def heard(self) -> Iterable[str]:
        """Under `retick play`: what the player has done since the last call, as lines of input."""

    @abstractmethod
    def window(self) -> tuple[int, int, bytes] | None:
        """Its width, its height, and its pixels as RGB, from the top left."""

    def held(self) -> list[Any]:
        """Objects of the game's that may have no holder but the engine."""
        return []

    def before_branch(self) -> None:
        """Ends whatever a fork would break."""
