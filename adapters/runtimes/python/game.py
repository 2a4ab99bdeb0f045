"""Runs the game's main file as Python would, and ends the process as the game does."""
from __future__ import annotations

import importlib
import os
import sys
import traceback
import types
from typing import NoReturn

from .conversation import Conversation
from .cover import Coverage
from .engine import Engine
from .link import Link
from .source import ADAPTER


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


def run_as_main(path: str, coverage: Coverage) -> None:
    """Its imports work whether its author runs `python FILE` or `python -m NAME`."""
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = path
    folder = os.path.dirname(path)
    top, module.__package__ = package_of(path)
    as_package = module.__package__ and os.path.basename(path) == "__main__.py" and (
        os.path.isfile(os.path.join(folder, "__init__.py")))
    sys.path.insert(0, top if as_package else folder)
    sys.path += [other for other in (folder, top, os.getcwd()) if other not in sys.path]
    if as_package:
        importlib.import_module(module.__package__)
    exec(coverage.compile(path), vars(module))


def leave(status: int) -> NoReturn:
    """Exits without waiting for the game's threads."""
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def print_crash(error: BaseException) -> None:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [call for call in report.stack
                       if not call.filename.startswith((ADAPTER, "<frozen importlib"))]
    sys.stderr.writelines(report.format())


def run(name: str, engine: type[Engine]) -> NoReturn:
    conversation = Conversation(Link(name), sys.argv[0], engine)
    try:
        run_as_main(sys.argv[0], conversation.coverage)
    except SystemExit as request:
        if isinstance(request.code, int):
            leave(request.code)
        if request.code is not None:
            print(request.code, file=sys.stderr)
            leave(1)
    except BaseException as error:
        print_crash(error)
        conversation.send_crash(error)
        leave(1)
    leave(0)
