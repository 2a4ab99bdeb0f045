"""Headless Chromium, and its DevTools protocol over a pair of pipes."""
from __future__ import annotations

import fcntl
import json
import math
import os
import select
import shutil
import subprocess
import tempfile
from collections import deque
from typing import Any, Callable, Dict

Message = Dict[str, Any]

PROGRAMS = ("chromium-headless-shell", "chrome-headless-shell", "chromium", "chromium-browser",
            "google-chrome", "google-chrome-stable")
# A run is short, so V8 keeps its dearest compiler for the code that runs most, and starts with a
# heap that it need not soon collect. Other runs want the other cores.
V8_FLAGS = ("--invocation-count-for-turbofan=50000 --min-semi-space-size=32 "
            "--initial-old-space-size=256 --single-threaded-gc")
FLAGS = """
    --remote-debugging-pipe --no-first-run --no-default-browser-check --mute-audio
    --enable-unsafe-swiftshader --window-size=1280,720 --disable-dev-shm-usage
    --autoplay-policy=no-user-gesture-required --password-store=basic --disable-extensions
    --disable-breakpad --disable-crash-reporter --disable-default-apps
    --disable-background-networking --disable-component-update --disable-sync --disable-quic
    --no-proxy-server --force-webrtc-ip-handling-policy=disable_non_proxied_udp
    --disable-background-timer-throttling --disable-renderer-backgrounding
    --enable-features=NetworkServiceInProcess2
""".split() + ["--js-flags=" + V8_FLAGS, "--host-resolver-rules=MAP * ~NOTFOUND",
               "--disable-features=SpareRendererForSitePerProcess,Translate,OptimizationHints,"
               "MediaRouter,AudioServiceOutOfProcess"]
TICK = 0.2  # Seconds between two looks at a page that is slow to reply.
IDLE = 0.02  # A page that has used less than this share of the time is not waiting for a core.
HEADLESS = ["--headless", "--disable-gpu", "about:blank"]
WINDOWED = ["--app=data:text/html,"]


class Failure(Exception):
    """The game or the browser broke. The text is for the user."""


class NotStarted(Failure):
    """Something must be installed or built first."""


class Overdue(Exception):
    """No reply came in time."""


def find_browser(has_window: bool) -> str | None:
    chosen = os.environ.get("RETICK_BROWSER")
    programs = [name for name in PROGRAMS if not (has_window and "headless" in name)]
    return next(filter(None, map(shutil.which, [chosen] if chosen else programs)), None)


def can_have_sandbox() -> bool:
    """Chromium's own does not start as root, nor inside retick's wall."""
    with open("/proc/self/status", "rb") as status:
        return os.geteuid() != 0 and b"NoNewPrivs:\t0" in status.read()


class Chromium:
    def __init__(self, program: str, has_window: bool, home: str) -> None:
        folder = tempfile.mkdtemp(dir=home)
        self.log = open(os.path.join(folder, "log"), "w+", errors="replace")
        their_in, to_browser = os.pipe()
        self.from_browser, their_out = os.pipe()

        def place_pipes() -> None:
            spare = [fcntl.fcntl(pipe, fcntl.F_DUPFD_CLOEXEC, 5) for pipe in (their_in, their_out)]
            os.dup2(spare[0], 3)
            os.dup2(spare[1], 4)

        unsandboxed = [] if can_have_sandbox() else ["--no-sandbox"]
        homes = ["HOME", *(f"XDG_{kind}_HOME" for kind in ("CACHE", "CONFIG", "DATA"))]
        # Chromium makes a socket in TMPDIR, and the path of a socket must be short.
        environment = {**os.environ, **dict.fromkeys(homes, folder), "TMPDIR": "/proc/self/cwd"}
        self.process = subprocess.Popen(
            [os.path.abspath(program), *FLAGS, *unsandboxed, "--user-data-dir=" + folder,
             *(WINDOWED if has_window else HEADLESS)],
            stdin=subprocess.DEVNULL, stdout=self.log, stderr=self.log, close_fds=False,
            preexec_fn=place_pipes, cwd=folder, env=environment)
        os.close(their_in)
        os.close(their_out)
        self.to_browser = open(to_browser, "wb")
        self.unfinished = bytearray()
        self.arrived: deque[bytearray] = deque()
        self.replies: dict[int, Message] = {}
        self.unwanted: set[int] = set()
        self.last_id = 0
        self.handlers: dict[str, Callable[[Message], None]] = {}

    def first_tab(self) -> Tab:
        tabs: list[str] = []
        self.handlers["Target.targetCreated"] = lambda event: tabs.extend(
            [event["targetInfo"]["targetId"]] if event["targetInfo"]["type"] == "page" else [])
        self.call("Target.setDiscoverTargets", discover=True)
        while not tabs:
            self.handle_next()
        return Tab(self, tabs[0])

    def open_tab(self, hidden: bool = False) -> Tab:
        how = {"hidden": True, "background": True} if hidden else {"newWindow": True}
        made = self.call("Target.createTarget", url="about:blank", **how)
        return Tab(self, made["targetId"])

    def send(self, method: str, params: Message, session: Message) -> int:
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": params, **session}
        try:
            self.to_browser.write(json.dumps(message).encode() + b"\0")
            self.to_browser.flush()
        except BrokenPipeError:
            raise self.stopped() from None
        return self.last_id

    def reply_to(self, sent: int, patience: float | None = None) -> Message:
        if patience:
            self.await_reply(sent, patience)
        while sent not in self.replies:
            self.handle_next()
        reply = self.replies.pop(sent)
        if "error" in reply:
            raise Failure("Chromium: " + reply["error"]["message"])
        return dict(reply["result"])

    def await_reply(self, sent: int, patience: float) -> None:
        """Gives up once the pages have run, or stood idle, for `patience` seconds."""
        start, at_wake, idle = math.inf, -math.inf, 0.0
        while sent not in self.replies:
            if self.handle_next(TICK):
                continue
            processes = self.call("SystemInfo.getProcessInfo")["processInfo"]
            used = sum(one["cpuTime"] for one in processes if one["type"] != "browser")
            start = min(start, used)
            idle += TICK
            if used - at_wake > IDLE * patience:
                at_wake, idle = used, 0
            if max(used - start, idle) >= patience and sent not in self.replies:
                raise Overdue

    def call(self, method: str, **params: Any) -> Message:
        return self.reply_to(self.send(method, params, {}))

    def handle_next(self, timeout: float | None = None) -> bool:
        """Takes one reply or event. Returns False if none came in time."""
        while not self.arrived:
            if not select.select([self.from_browser], [], [], timeout)[0]:
                return False
            chunk = os.read(self.from_browser, 1 << 20)
            if not chunk:
                raise self.stopped()
            self.unfinished += chunk
            if b"\0" in chunk:
                *whole, self.unfinished = self.unfinished.split(b"\0")
                self.arrived += whole
        message = json.loads(self.arrived.popleft())
        if message.get("id") in self.unwanted:
            self.unwanted.remove(message["id"])
        elif "id" in message:
            self.replies[message["id"]] = message
        elif message["method"] in self.handlers:
            self.handlers[message["method"]](message["params"])
        return True

    def stopped(self) -> Failure:
        self.log.seek(0)
        return Failure("".join(self.log.readlines()[-10:]) + "Chromium stopped unexpectedly")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()


class Tab:
    def __init__(self, browser: Chromium, target: str) -> None:
        self.browser = browser
        self.target = target
        self.session = browser.call("Target.attachToTarget", targetId=target, flatten=True)

    def send(self, method: str, **params: Any) -> int:
        return self.browser.send(method, params, self.session)

    def tell(self, method: str, **params: Any) -> None:
        """Sends a command whose reply is of no interest."""
        self.browser.unwanted.add(self.send(method, **params))

    def call(self, method: str, **params: Any) -> Message:
        return self.browser.reply_to(self.send(method, **params))

    def close(self) -> None:
        self.browser.call("Target.closeTarget", targetId=self.target)
