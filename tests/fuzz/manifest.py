#!/usr/bin/env python3
"""A manifest stops the build by its name, or gives a table that compiles and holds its texts."""
import json
import subprocess

from mutate import SOURCE, fuzz


def is_read(data, folder):
    manifest, table = folder / "adapters/engines/one/manifest.json", folder / "table.c"
    manifest.parent.mkdir(parents=True, exist_ok=True)
    for runtime in SOURCE.glob("adapters/runtimes/*"):
        (folder / runtime.relative_to(SOURCE)).mkdir(parents=True, exist_ok=True)
    manifest.write_bytes(data)
    built = subprocess.run(["cmake", f"-DADAPTERS={folder}/adapters", f"-DOUTPUT={table}", "-P",
                            SOURCE / "replay/game/read_manifests.cmake"],
                           capture_output=True, timeout=10)
    if b"Exceeded stackLimit" in built.stderr:
        return False  # CMake's own reader gives up past 1,000 levels.
    if built.returncode:
        assert built.returncode == 1 and b"one/manifest.json" in built.stderr, built.stderr
        return False
    subprocess.run(["cc", "-fsyntax-only", "-Werror", f"-I{SOURCE}", table], check=True)
    try:
        given = json.loads(data)
    except ValueError:
        return True  # CMake's reader allows more than JSON does.
    for text in [given["program"], given["install"], *given["arguments"]]:
        assert "".join(f"\\x{byte:02x}" for byte in text.encode()) in table.read_text(), text
    return True


fuzz(is_read, SOURCE.glob("adapters/engines/*/manifest.json"), quick_runs=150)
