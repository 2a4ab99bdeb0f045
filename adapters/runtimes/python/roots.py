"""Where the walk starts: the game's modules, and its functions that are running or waiting."""
from __future__ import annotations

import sys
from dataclasses import dataclass, field
from itertools import takewhile
from types import CodeType, FrameType, ModuleType
from typing import Any, Iterator

from .source import Source, loop_variables, star_imports


@dataclass(eq=False)
class Root:
    name: str  # Empty for the main module, whose globals go by their bare names.
    variables: dict[str, Any]
    hidden: frozenset[str]
    lenders: list[str] = field(default_factory=list)
    frame: FrameType | None = None  # Of a function, whose `variables` are only a copy.

    def borrowed(self) -> Iterator[tuple[str, Any]]:
        """The variables that still hold what `import *` put there."""
        for lender in filter(None, map(sys.modules.get, self.lenders)):
            for name, value in vars(lender).items():
                if self.variables.get(name, self) is value:
                    yield name, value


def running_functions(source: Source) -> list[FrameType]:
    """Outermost first."""
    return [frame for frame in source.own_frames(sys._getframe(1))
            if frame.f_code.co_name[0] != "<"][::-1]


def waiting_coroutines(source: Source) -> Iterator[FrameType]:
    """A game that waits in `await` keeps its state in functions that are on no stack."""
    asyncio = sys.modules.get("asyncio")
    tasks = asyncio.all_tasks() if asyncio and asyncio._get_running_loop() else ()
    # By length first, so that Task-10 comes after Task-9.
    for task in sorted(tasks, key=lambda task: (len(task.get_name()), task.get_name())):
        coroutine = task.get_coro()
        while (frame := getattr(coroutine, "cr_frame", None)) and not coroutine.cr_running:
            if source.owns_file(frame.f_code.co_filename):
                yield frame
            coroutine = coroutine.cr_await


def module_root(name: str, module: ModuleType) -> Root:
    file = str(module.__file__)
    return Root("" if name == "__main__" else name, vars(module), loop_variables(file, None),
                star_imports(file, module.__package__ or ""))


class Roots:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.modules_seen = 0
        self.between_frames: list[CodeType] = []
        self.modules: list[Root] = []
        self.functions: dict[tuple[str, str], Root] = {}

    def current(self, in_tick: bool) -> list[Root]:
        """The same Root objects come back for as long as the same functions are running. A tick's
        row leaves out those called during the frame, whose locals are no state."""
        if self.modules_seen != len(sys.modules):
            self.modules_seen = len(sys.modules)
            self.modules = sorted((module_root(*item) for item in self.source.modules().items()),
                                  key=lambda root: root.name)
        running: dict[str, Root] = {}
        frames = running_functions(self.source)
        if in_tick:
            frames = list(takewhile(lambda frame: frame.f_code in self.between_frames, frames))
        frames += waiting_coroutines(self.source)
        if not in_tick:
            self.between_frames = [frame.f_code for frame in frames]
        for frame in frames:
            file, function = frame.f_code.co_filename, frame.f_code.co_name
            name = f"{function}#{len(running) + 1}" if function in running else function
            root = self.functions.get((file, name))
            if not root:
                root = self.functions[file, name] = Root(name, {}, loop_variables(file, function))
            root.frame = frame
            root.variables.clear()
            root.variables.update(frame.f_locals)
            running[name] = root
        return self.modules[:1] + list(running.values()) + self.modules[1:]
