"""Imports only pyglet's top. Each module is patched as the game imports it, after its options."""
import importlib
import os
import sys
from typing import Any

from ...runtimes.python.engine import refuse_to_start

# pyglet uses it to find libraries. Imported now, it takes none of the game's seeds.
importlib.import_module("tempfile")
sys.path.insert(0, os.path.dirname(sys.argv[0]))  # A game may bring its own copy.
try:
    pyglet: Any = importlib.import_module("pyglet")
except ImportError:
    refuse_to_start("has no pyglet; install it with: pip install 'pyglet<3'")
del sys.path[0]
if not pyglet.version.startswith("2."):
    refuse_to_start(f"has pyglet {pyglet.version}, and retick knows only pyglet 2; "
                    "install it with: pip install 'pyglet>=2,<3'")
