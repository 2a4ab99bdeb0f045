"""usage: neighbours.py COMMAND...
Runs it beside servers of each kind and a process to signal, and fails if any is reached, or if
anything in user/ changes. The game finds them through its environment."""
import os
import select
import socket
import subprocess
import sys


def fingerprint():
    """Any change at all to a file moves its ctime."""
    paths = [os.path.join(folder, name) for folder, folders, files in os.walk("user")
             for name in [".", *folders, *files]]
    return {(path, os.lstat(path).st_ctime_ns) for path in paths}


def serve(family, kind, address):
    server = socket.socket(family, kind)
    server.bind(address)
    if kind == socket.SOCK_STREAM:
        server.listen(999)
    return server


def main():
    path = os.path.abspath("server")
    os.makedirs("pulse", exist_ok=True)
    servers = {"TCP": serve(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
               "UDP": serve(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
               "PATH": serve(socket.AF_UNIX, socket.SOCK_STREAM, path),
               "LOG": serve(socket.AF_UNIX, socket.SOCK_DGRAM, path + ".log"),
               "SOUND": serve(socket.AF_UNIX, socket.SOCK_STREAM, "pulse/native"),
               "ABSTRACT": serve(socket.AF_UNIX, socket.SOCK_STREAM, "\0" + path)}
    other_process = subprocess.Popen(["sleep", "600"])
    ports = {f"{name}_PORT": str(servers[name].getsockname()[1]) for name in ("TCP", "UDP")}
    before = fingerprint()
    code = subprocess.call(sys.argv[1:], env={**os.environ, **ports, "SERVER": path,
                                              "OTHER_PROCESS": str(other_process.pid)})
    harm = sorted({name for name, _ in before ^ fingerprint()})
    harm += [name for name, server in servers.items() if select.select([server], [], [], 0)[0]]
    harm += ["other_process"] * (other_process.poll() is not None)
    other_process.kill()
    for name in path, path + ".log", "pulse/native":
        os.remove(name)
    if harm:
        print("harmed:", *harm, file=sys.stderr)
    return 9 if harm else code


sys.exit(main())
