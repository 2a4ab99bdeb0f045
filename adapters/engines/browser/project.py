"""Tells a project that needs building, or its server, from a page that is merely broken."""
from __future__ import annotations

import os
import re

OUTPUT = re.compile(r"""(?:outDir\s*:|path\s*:\s*path\.\w+\(\s*__dirname\s*,)\s*["'`]([^"'`]+)""")
SERVER = re.compile(r'"(express|fastify|koa|socket\.io|ws|colyseus)"\s*:')


def server_advice(project: str) -> str | None:
    with open(os.path.join(project, "package.json"), errors="replace") as file:
        found = SERVER.search(file.read())
    if not found:
        return None
    return (f"this page does not start without its Node server ({found[1]}), and retick starts "
            "none; name a page that runs by itself, or, to check the server's own loop, have that "
            "speak retick's protocol (docs/reference/protocol.md)")


def advice(page: str, is_source: bool) -> str | None:
    """What to do about a page that did not start, if a bundler or a server should have made it."""
    folders = [os.path.normpath(os.path.join(page, *[".."] * up)) for up in (1, 2)]
    project = next((one for one in folders if os.path.isfile(one + "/package.json")), None)
    if not project and not is_source:
        return None
    project = project or folders[0]
    configs = [name for name in sorted(os.listdir(project))
               if name.startswith(("vite.config.", "webpack."))]
    if not configs and not is_source:
        return server_advice(project)
    output = "dist"
    for name in configs:
        with open(os.path.join(project, name), errors="replace") as file:
            found = OUTPUT.search(file.read())
        output = found[1] if found else output
    return ("this is a project's source, which a browser cannot run; build it with source maps "
            f"(npm run build), then name the folder {os.path.normpath(output)} in "
            f"{os.path.basename(project)}")
