"""Runs a pygame game, unmodified, under retick: python3 pygame_main.py GAME [ARGS...]"""
from __future__ import annotations

import importlib
import os
import sys
import traceback
import types
from typing import NoReturn


def import_pygame() -> None:
    """Puts off pygame's optional imports, which take longer than most replays."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    slow = [name for name in ("numpy", "pkg_resources") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(slow))  # type: ignore[arg-type]
    try:
        import pygame
    except ImportError:
        print(f"{sys.executable} has no pygame; install it with: pip install pygame",
              file=sys.stderr)
        sys.exit(127)
    for name in slow:
        del sys.modules[name]

    def on_first_use(name: str) -> types.ModuleType:
        module = types.ModuleType(name)
        setattr(module, "__getattr__", lambda key: getattr(importlib.import_module(name), key))
        return module

    for name in ("surfarray", "sndarray"):
        setattr(pygame, name, on_first_use("pygame." + name))


def run_as_main(path: str) -> None:
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = path
    sys.path[0] = os.path.dirname(path)
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    exec(code, vars(module))


def leave(status: int) -> NoReturn:
    """Exits without waiting for the game's threads."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def print_crash(error: BaseException) -> None:
    here = os.path.dirname(__file__)
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [call for call in report.stack if os.path.dirname(call.filename) != here]
    sys.stderr.writelines(report.format())


def main() -> NoReturn:
    import_pygame()
    from pygame_session import Session

    del sys.argv[0]
    Session(sys.argv[0])
    try:
        run_as_main(sys.argv[0])
    except SystemExit as request:
        if isinstance(request.code, int):
            leave(request.code)
        if request.code is not None:
            print(request.code, file=sys.stderr)
            leave(1)
    except BaseException as error:
        print_crash(error)
        leave(1)
    leave(0)


if __name__ == "__main__":
    main()
