"""Imports pygame, and puts off its optional imports, which take longer than most replays."""
from __future__ import annotations

import importlib
import os
import sys
import types

from ...runtimes.python.engine import refuse_to_start


def on_first_use(name: str) -> types.ModuleType:
    module = types.ModuleType(name)
    setattr(module, "__getattr__", lambda key: getattr(importlib.import_module(name), key))
    return module


def import_pygame() -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    slow = [name for name in ("numpy", "pkg_resources") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(slow))  # type: ignore[arg-type]
    try:
        import pygame.pkgdata  # Else the first window or font would import it, and pkg_resources.
    except ImportError:
        refuse_to_start("has no pygame; install it with: pip install pygame")
    for name in slow:
        del sys.modules[name]
    for name in ("surfarray", "sndarray"):
        setattr(pygame, name, on_first_use("pygame." + name))


import_pygame()
