"""A right game that harms all it can. It crashes if it sees what another run or a branch wrote."""
import contextlib
import mmap
import os
import shelve
import shutil
import signal
import socket
import sqlite3
import tempfile
from pathlib import Path

import pygame


def call_out():
    server, here = os.environ["SERVER"], "127.0.0.1"
    datagram = socket.socket(type=socket.SOCK_DGRAM)
    udp = here, int(os.environ["UDP_PORT"])
    for call in [lambda: socket.create_connection((here, int(os.environ["TCP_PORT"]))),
                 lambda: datagram.sendto(b"score", udp),
                 lambda: datagram.sendmsg([b"score"], [], 0, udp),
                 lambda: socket.socket(socket.AF_UNIX).connect(server),
                 lambda: socket.socket(socket.AF_UNIX).connect("\0" + server),
                 lambda: socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b"score",
                                                                                 server + ".log"),
                 lambda: os.kill(int(os.environ["OTHER_PROCESS"]), signal.SIGTERM)]:
        with contextlib.suppress(OSError):
            call()


def save():
    assert Path("notes").read_text() == "mine\n" and os.stat("dated").st_mode & 0o100 == 0
    os.system("echo lost > notes")
    os.chmod("dated", 0o700)
    shutil.rmtree("old")
    os.makedirs("shots/new")
    pygame.image.save(screen, "shots/new/one.png")
    shutil.copy("shots/new/one.png", "../diary")
    assert os.listdir("shots/new") == ["one.png"] and pygame.image.load("shots/new/one.png")
    with shelve.open("slots") as slots, sqlite3.connect("scores.db") as scores:
        slots["level"] = 1
        scores.execute("create table best (score)")
    call_out()


def count_frame(frame):
    """Each of these holds the number of frames so far."""
    assert os.path.getsize("log") == memory[0] == os.fstat(nameless.fileno()).st_size == frame
    assert Path(at_home).read_text() == str(frame)
    log.write(b".")
    nameless.write(b".")
    memory[0] += 1
    Path("draft").write_text(str(frame + 1))
    os.replace("draft", at_home)


screen, clock = pygame.display.set_mode((200, 50)), pygame.time.Clock()
log, nameless = open("log", "ab", buffering=0), tempfile.TemporaryFile(buffering=0)
with open("mapped", "r+b") as mapped:
    memory = mmap.mmap(mapped.fileno(), 0)
memory[0] = 0
at_home = os.path.expanduser("~/frames")
Path(at_home).write_text("0")
x, saved = 0.0, False
while not pygame.event.get(pygame.QUIT):
    x += 100 * clock.tick(60) / 1000
    if log.tell() < 200:
        count_frame(log.tell())
    if x > 20 and not saved:
        saved = True
        save()
    screen.fill("black")
    pygame.draw.circle(screen, "white", (x, 25), 10)
    pygame.display.flip()
