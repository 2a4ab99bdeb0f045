"""A player ends by the fake clock. The driver's thread would keep time of its own, and would not
survive a fork; it runs only under `retick play`, and is never listened to."""
from __future__ import annotations

import sys
from typing import Any

from ...runtimes.python.patching import Function, when_imported, wrap
from . import pyglet


def nothing(real: Function, *args: Any) -> None:
    pass


def schedule_end(real: Function, player: Any, playing: bool) -> None:
    real(player, playing)
    end = vars(player).setdefault("__end", lambda dt: player.dispatch_event("on_eos"))
    pyglet.clock.unschedule(end)
    if playing and player._audio_player and player.source.duration is not None:
        pyglet.clock.schedule_once(end, (player.source.duration - player.time) / player.pitch)


def cancel_end(real: Function, player: Any) -> None:
    real(player)
    if "__end" in vars(player):
        pyglet.clock.unschedule(vars(player)["__end"])


def patch_player(module: Any) -> None:
    wrap(module.Player, "_set_playing", schedule_end)
    wrap(module.Player, "delete", cancel_end)


def patch_sound(audible: bool) -> None:
    when_imported("pyglet.media.player", patch_player)
    when_imported("pyglet.media.drivers.base",
                  lambda module: wrap(module.MediaEvent, "sync_dispatch_to_player", nothing))
    if audible:
        return
    # Whichever drivers the game asks for, pyglet then falls back on its silent one.
    drivers: Any = dict.fromkeys(("pyglet.media.drivers.openal", "pyglet.media.drivers.pulse"))
    sys.modules.update(drivers)
    when_imported("pyglet.media.player_worker_thread",
                  lambda module: setattr(module.PlayerWorkerThread, "start", lambda thread: None))
    when_imported("pyglet.media.drivers.silent.adaptation",
                  lambda module: wrap(module.SilentAudioPlayer, "work", nothing))
