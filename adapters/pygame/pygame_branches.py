"""Copies of the running game, made by fork."""
from __future__ import annotations

import ctypes
import fcntl
import gc
import os
import signal
import stat
import threading

from pygame_files import Shield
from pygame_protocol import Link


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


def write_to_copy(descriptor: int, offset: int) -> None:
    copy = ctypes.CDLL(None).memfd_create(b"copy", 0)  # Some builds of Python have none in os.
    original = os.open(f"/proc/self/fd/{descriptor}", os.O_RDONLY)
    while os.sendfile(copy, original, None, 1 << 30):
        pass
    os.lseek(copy, offset, os.SEEK_SET)
    os.dup2(copy, descriptor)
    os.close(copy)
    os.close(original)


class Branches:
    def __init__(self, link: Link, shield: Shield) -> None:
        self.link = link
        self.shield = shield
        self.patience = 0.0  # In a copy: the seconds that a frame may take.

    @staticmethod
    def possible() -> bool:
        return threading.active_count() == 1

    def fork(self, patience: float) -> None:
        """Returns at once in the copy, and in the original once the copy has ended."""
        offsets = open_files()
        gc.freeze()  # A collection in the copy would touch, and so copy, every page.
        copy = os.fork()
        if copy == 0:
            self.patience = patience
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            for descriptor, offset in offsets.items():
                if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE != os.O_RDONLY:
                    write_to_copy(descriptor, offset)
            return
        gc.unfreeze()
        status = os.waitpid(copy, 0)[1]
        self.shield.forget(copy)
        for descriptor, offset in offsets.items():
            os.lseek(descriptor, offset, os.SEEK_SET)
        code = -os.WTERMSIG(status) if os.WIFSIGNALED(status) else os.WEXITSTATUS(status)
        self.link.outbox.append(f"\nback {code}")
        self.link.flush()
        while self.link.read()[0] != "resume":
            pass

    def set_alarm(self, running: bool) -> None:
        if self.patience:
            signal.setitimer(signal.ITIMER_REAL, self.patience if running else 0)
