"""Copies of the running game, made by fork."""
from __future__ import annotations

import ctypes
import gc
import math
import mmap
import os
import select
import signal
import stat
import sys
from typing import Any

from .clock import REAL_TIME
from .link import Link
from .threads import Threads

TICK = 0.1  # Seconds between two looks at a copy.
IDLE = 0.01  # A copy that has used less than this share of the time is not waiting for a core.


def open_files() -> dict[int, int]:
    """The offset of each regular file that is open."""
    offsets = {}
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        try:
            if stat.S_ISREG(os.fstat(descriptor).st_mode):
                offsets[descriptor] = os.lseek(descriptor, 0, os.SEEK_CUR)
        except OSError:  # The listing's own.
            pass
    return offsets


def running_loop() -> Any:
    asyncio = sys.modules.get("asyncio.events")
    return asyncio and asyncio._get_running_loop()


def exact_fork() -> int:
    """`os.fork` would run hooks that make a new process of the copy: asyncio's drop its loop and
    its task. With no other thread, Python needs none of them."""
    loop = running_loop()
    process = int(ctypes.PyDLL(None, use_errno=True).fork())
    if process < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    if loop:  # Before Python 3.12, it holds for one process id.
        sys.modules["asyncio.events"]._set_running_loop(loop)
    return process


def has_ended(process: int) -> bool:
    return bool(os.waitid(os.P_PID, process, os.WEXITED | os.WNOHANG | os.WNOWAIT))


def seconds_used_by(process: int) -> float:
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(process, ctypes.byref(clock))
    return float(REAL_TIME["clock_gettime"](clock.value))


class Branches:
    def __init__(self, link: Link, threads: Threads) -> None:
        self.link = link
        self.threads = threads
        self.in_copy = False
        # Shared with each copy, which counts as a frame begins and as it ends: odd within one.
        self.progress = memoryview(mmap.mmap(-1, 8)).cast("Q")
        self.shares_memory = False
        self.watch_for_shared_memory()

    def watch_for_shared_memory(self) -> None:
        """A copy would write to the original's, and with no file behind it, the wall cannot undo
        that."""
        branches = self

        class Mapping(mmap.mmap):
            __slots__ = ()

            def __init__(self, fileno: int, *_: object, **__: object) -> None:
                branches.shares_memory |= fileno == -1

        Mapping.__module__ = Mapping.__name__ = Mapping.__qualname__ = "mmap"
        vars(mmap)["mmap"] = Mapping
        if not hasattr(os, "memfd_create"):  # A Python that was built for an old C library.
            return
        create_memfd = os.memfd_create

        def memfd_create(name: str, flags: int = os.MFD_CLOEXEC) -> int:
            self.shares_memory = True
            return create_memfd(name, flags)

        os.memfd_create = memfd_create

    def possible(self) -> bool:
        return self.in_copy or (not self.shares_memory and self.threads.can_be_left_out()
                                and not (self.threads.sleepers and running_loop()))

    def fork(self, patience: float) -> None:
        """Returns at once in the copy, and in the original once the copy has ended."""
        offsets = open_files()
        gc.freeze()  # A collection in the copy would touch, and so copy, every page.
        self.progress[0] = 0
        lifeline, copys_end = os.pipe()
        copy = self.threads.fork_without_sleepers() if self.threads.sleepers else exact_fork()
        if copy == 0:
            self.in_copy = True
            return
        gc.unfreeze()
        os.close(copys_end)
        has_hung = patience and self.hangs(copy, lifeline, patience)
        if has_hung:
            os.kill(copy, signal.SIGKILL)
            self.threads.are_needed |= bool(self.threads.sleepers)
        status = os.waitpid(copy, 0)[1]
        os.close(lifeline)
        for descriptor, offset in offsets.items():
            os.lseek(descriptor, offset, os.SEEK_SET)
        code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        self.link.outbox.append(f"\nback {-signal.SIGALRM if has_hung else code}")
        self.link.flush()
        while self.link.read()[0] != "resume":
            pass

    def hangs(self, copy: int, lifeline: int, patience: float) -> bool:
        """Waits until the copy ends, or a frame has run, or stood idle, for `patience` seconds."""
        seen, start, at_wake, idle = 0, 0.0, 0.0, 0.0
        while not (select.select([lifeline], [], [], TICK)[0] or has_ended(copy)):
            used = seconds_used_by(copy)
            if seen % 2 == 0 or seen != self.progress[0]:
                seen, start, at_wake = self.progress[0], used, -math.inf
            idle += TICK
            if used - at_wake > IDLE * patience:
                at_wake, idle = used, 0
            if max(used - start, idle) >= patience:
                return True
        return False

    def mark_frame(self, running: bool) -> None:
        if self.in_copy and self.progress[0] % 2 != running:
            self.progress[0] += 1
