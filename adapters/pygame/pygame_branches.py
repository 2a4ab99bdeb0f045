"""Copies of the running game, made by fork."""
from __future__ import annotations

import gc
import os
import signal
import stat
import threading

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


class Branches:
    def __init__(self, link: Link) -> None:
        self.link = link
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
            return
        gc.unfreeze()
        status = os.waitpid(copy, 0)[1]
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
