"""Keeps the game from changing the user's files: what it writes goes to copies, which only the
process that made them changes."""
from __future__ import annotations

import builtins
import importlib.util
import io
import os
import shutil
import stat
from typing import Any, Callable

import pygame

REAL_OPEN, REAL_STAT, REAL_MKDIR = io.open, os.stat, os.mkdir


def kind_of(path: str) -> int:
    try:
        return stat.S_IFMT(REAL_STAT(path).st_mode)
    except OSError:
        return 0


class Shield:
    def __init__(self) -> None:
        self.home = os.path.join(os.environ.get("TMPDIR", "/tmp"), "shield-")
        self.copies: dict[str, str] = {}

    def install(self) -> None:
        def by_mode(mode: str = "r", *rest: Any, **more: Any) -> bool:
            return any(letter in mode for letter in "wax+")

        def by_flags(flags: int, *rest: Any, **more: Any) -> bool:
            return bool(flags & (os.O_ACCMODE | os.O_CREAT))

        self.divert(builtins, "open", by_mode)
        self.divert(io, "open", by_mode)
        self.divert(os, "open", by_flags)
        self.divert(os, "stat", lambda *rest, **more: False)
        for name in ("remove", "unlink", "mkdir", "rmdir", "truncate"):
            self.divert(os, name, lambda *rest, **more: True)
        if importlib.util.find_spec("_sqlite3"):
            self.divert(importlib.import_module("_sqlite3"), "connect", lambda *rest, **more: True)
        move, save = os.replace, pygame.image.save
        for name in ("rename", "replace"):
            setattr(os, name, lambda old, new: move(self.route(old, True), self.route(new, True)))
        setattr(pygame.image, "save",
                lambda image, path, *rest: save(image, self.route(path, True), *rest))

    def divert(self, module: Any, name: str, writes: Callable[..., bool]) -> None:
        real = getattr(module, name)

        def diverted(*args: Any, **more: Any) -> Any:
            if args:
                args = (self.route(args[0], writes(*args[1:], **more)), *args[1:])
            return real(*args, **more)

        setattr(module, name, diverted)

    def route(self, path: Any, writing: bool) -> Any:
        if not isinstance(path, (str, os.PathLike)) or path == ":memory:":
            return path
        name = os.path.abspath(path)
        current = self.copies.get(name, name)
        if not writing or name.startswith(self.home):
            return self.copies.get(name, path)
        own, kind = f"{self.home}{os.getpid()}/", kind_of(current)
        if current.startswith(own) or kind not in (0, stat.S_IFREG, stat.S_IFDIR):
            return current
        if not kind_of(own):
            REAL_MKDIR(own)
        number = list(self.copies).index(name) if name in self.copies else len(self.copies)
        copy = self.copies[name] = f"{own}{number}-{os.path.basename(name)}"
        if kind == stat.S_IFDIR:
            REAL_MKDIR(copy)
        elif kind:
            with REAL_OPEN(current, "rb") as old, REAL_OPEN(copy, "wb") as new:
                shutil.copyfileobj(old, new)
        return copy

    def forget(self, process: int) -> None:
        """Removes the copies that a process made."""
        folder = f"{self.home}{process}"
        for entry in os.scandir(folder) if kind_of(folder) else ():
            (os.rmdir if entry.is_dir() else os.unlink)(entry.path)
