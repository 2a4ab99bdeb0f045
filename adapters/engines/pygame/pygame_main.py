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
        import pygame.pkgdata  # Else the first window or font would import it, and pkg_resources.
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


def package_of(path: str) -> tuple[str, str]:
    """The folder that the file's package is imported from, and the package's name, if any."""
    folder = os.path.dirname(path)
    names: list[str] = []
    while (os.path.isfile(os.path.join(folder, "__init__.py"))
           or not names and os.path.basename(path) == "__main__.py"):
        above, name = os.path.split(folder)
        if not name.isidentifier():
            break
        folder, names = above, [name, *names]
    return folder, ".".join(names)


def run_as_main(path: str, as_first_release: bool) -> None:
    """Its imports work whether its author runs `python FILE` or `python -m NAME`."""
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = path
    folder = os.path.dirname(path)
    top, module.__package__ = (folder, "") if as_first_release else package_of(path)
    as_package = module.__package__ and os.path.basename(path) == "__main__.py" and (
        os.path.isfile(os.path.join(folder, "__init__.py")))
    sys.path[0] = top if as_package else folder
    sys.path += [other for other in (folder, top, os.getcwd()) if other not in sys.path]
    if as_package:
        importlib.import_module(module.__package__)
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
    warp = sys.modules["pygame"].mouse.set_pos
    session = Session(sys.argv[0])
    if session.link.playing:
        from pygame_play import Player
        Player(session.timeline, session.input, warp)
    try:
        run_as_main(sys.argv[0], session.link.as_first_release)
    except SystemExit as request:
        if isinstance(request.code, int):
            leave(request.code)
        if request.code is not None:
            print(request.code, file=sys.stderr)
            leave(1)
    except BaseException as error:
        print_crash(error)
        session.send_crash(error)
        leave(1)
    leave(0)


if __name__ == "__main__":
    main()
