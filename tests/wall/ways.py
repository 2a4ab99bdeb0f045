"""Changes the files that furnish.sh made in every way, and prints what it sees. The kernel itself
gives the right answers, when this runs without retick."""
import ctypes
import dbm.dumb
import errno
import fcntl
import io
import mmap
import multiprocessing
import os
import random
import shelve
import shutil
import socket
import sqlite3
import stat
import subprocess
import tempfile
import zlib
from pathlib import Path

TOP = os.path.dirname(os.getcwd())


def show(name, value):
    text = repr(value).replace(TOP, "TOP")
    print("saw", name, text[:60], zlib.crc32(text.encode()), flush=True)


def attempt(action, *arguments):
    try:
        return action(*arguments)
    except OSError as error:
        return errno.errorcode.get(error.errno)


def describe(path):
    mode = os.lstat(path).st_mode
    if stat.S_ISDIR(mode):
        return oct(mode), {name: describe(f"{path}/{name}") for name in sorted(os.listdir(path))}
    return os.readlink(path) if stat.S_ISLNK(mode) else (
        oct(mode), stat.S_ISREG(mode) and attempt(Path(path).read_bytes))


def append(path, text):
    with open(file=path, mode="a") as out:
        return out.write(text)


def content():
    append("notes", " and more")
    with io.FileIO("../diary", "w") as out:
        out.write(b"lost")
    append(f"{TOP}/diary", "!")
    append("to_diary", "?")
    os.truncate("old/slot", 1)
    os.close(os.open("old/deep/slot", os.O_RDONLY | os.O_TRUNC))
    with open("mapped", "r+b") as file, mmap.mmap(file.fileno(), 0) as memory:
        memory[:2] = b"XY"
    with open("reopened") as file:
        append(f"/proc/self/fd/{file.fileno()}", "+")
    append("/proc/self/cwd/by_proc", "new")
    return attempt(append, "locked", "x"), attempt(open, "notes", "x"), describe(TOP)


def details():
    os.chmod("script", 0o700)
    os.utime("dated", (1, 2))
    descriptor = os.open("by_descriptor", os.O_RDONLY)
    os.read(descriptor, 2)
    os.fchmod(descriptor, 0o600)
    os.utime(descriptor, (3, 4))
    with open("doomed") as doomed:
        append("doomed", "!")
        os.remove("doomed")
        attempt(os.fchmod, doomed.fileno(), 0)
    os.chmod("old", 0o700)
    os.utime("to_diary", (5, 6), follow_symlinks=False)
    os.chown("dated", -1, os.getgid())
    attempt(os.setxattr, "tagged", "user.level", b"1")
    attempt(fcntl.ioctl, os.open("flagged", os.O_RDONLY), 0x40086602, bytes([0x40, 0, 8, 0]))
    return ([os.lstat(name).st_mtime for name in ("dated", "by_descriptor", "to_diary")],
            os.read(descriptor, 99), attempt(os.getxattr, "tagged", "user.level"), describe("."))


def names():
    os.makedirs("made/deep")
    shutil.copy2("notes", "made/deep")
    shutil.copytree("old", "made/copy")
    os.rename("old", "made/moved")
    os.link("linked", "made/second")
    append("made/second", " twice")
    os.symlink("../../diary", "made/link")
    append("made/link", "#")
    append("draft", "whole")
    os.replace("draft", "notes")
    os.mkfifo("made/pipe")
    return attempt(os.rmdir, "made"), attempt(os.rename, "made", "made/deep/in"), describe(TOP)


def many():
    for number in range(0, 1200, 2):
        os.remove(f"crowd/a-name-that-fills-the-buffer-{number}")
    left = len(os.listdir("crowd"))
    for entry in os.scandir("crowd"):
        os.remove(entry.path)
    os.rmdir("crowd")
    return left, os.path.exists("crowd")


def folders():
    os.chdir("made/moved/deep")
    append("../../here", "!")
    seen = os.getcwd(), os.path.realpath("../../link"), subprocess.check_output("pwd -P; ls ..",
                                                                                shell=True)
    os.chdir("../../deep")
    seen += os.getcwd(), os.listdir()
    os.chdir(f"{TOP}/game")
    return seen


def programs():
    os.system("echo lost > notes; sed -i s/lost/gone/ notes; cp /bin/echo made/say; mv made kept;"
              "tar cf all.tar kept/copy; rm -r kept/copy kept/moved; tar xf all.tar; rm all.tar")
    return subprocess.check_output("./script; kept/say hello", shell=True), describe(".")


def databases():
    with shelve.Shelf(dbm.dumb.open("slots")) as slots:
        slots["level"] = 1
    for mode in "delete", "wal":
        with sqlite3.connect("scores.db") as scores:
            scores.execute(f"pragma journal_mode = {mode}")
            scores.execute("create table if not exists best (score)")
            scores.execute("insert into best values (7)")
    with shelve.open("slots") as slots:
        return dict(slots), sqlite3.connect("scores.db").execute("select * from best").fetchall()


def scratch():
    with tempfile.TemporaryFile(dir=".") as file, multiprocessing.Lock():
        return file.write(b"abc"), file.seek(1), file.read()


def own_sockets():
    heard = []
    for family, address in [(socket.AF_UNIX, "kept/socket"), (socket.AF_UNIX, ""),
                            (socket.AF_INET, ("127.0.0.1", 0))]:
        for kind in socket.SOCK_STREAM, socket.SOCK_DGRAM:
            with socket.socket(family, kind) as server, socket.socket(family, kind) as client:
                server.bind(address)
                name = address if address == "kept/socket" else server.getsockname()
                if kind == socket.SOCK_STREAM:
                    server.listen()
                    client.connect(name)
                    client.send(b"hello")
                else:
                    client.sendto(b"hello", name)
                heard.append((server.accept()[0] if kind == socket.SOCK_STREAM else server).recv(9))
            attempt(os.remove, "kept/socket")
    child = subprocess.Popen(["sleep", "60"])
    child.terminate()
    return heard, child.wait()


def swap(one, other):
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.renameat2(-100, one.encode(), -100, other.encode(), 2):
        raise OSError(ctypes.get_errno(), "")


def at_random():
    dice = random.Random(int(os.environ.get("WAYS_SEED", "1")))
    os.chdir("maze")
    single = [os.mkdir, os.mkdir, os.rmdir, os.remove, os.readlink, os.path.realpath, describe,
              lambda path: append(path, "x"), lambda path: os.truncate(path, 1)]
    double = [os.rename, os.rename, swap, os.symlink,
              lambda old, new: os.link(old, new, follow_symlinks=False)]
    for _ in range(400):
        paths = ["/".join(dice.choices("abc", k=dice.randint(1, 3))) for _ in range(2)]
        count = dice.randint(1, 2)
        show(paths[:count], attempt(dice.choice([single, double][count - 1]), *paths[:count]))
    return describe(".")


def try_all():
    for way in (content, details, names, many, folders, programs, databases, scratch, own_sockets,
                at_random):
        show(way.__name__, way())


if __name__ == "__main__":
    try_all()
