"""The order of adapters/: a runtime uses no engine, an engine no other, and nothing a cycle."""
import ast
import graphlib
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

ADAPTERS = Path("adapters")
# All that an adapter in C may take from the rest of the project.
SHARED = [Path("sim/base"), Path("sim/pad_names.h")]

Uses = Iterator[tuple[int, Path]]  # A line, and the file that it uses.


def matches(pattern: str, path: Path) -> Iterator[tuple[int, re.Match[str]]]:
    text = path.read_text(encoding="utf-8")
    for found in re.finditer(pattern, text, re.MULTILINE):
        yield text.count("\n", 0, found.start()) + 1, found


def includes(path: Path) -> Uses:
    for line, found in matches(r'^[ \t]*#\s*include\s*["<]([^">]+)', path):
        for base in path.parent, ADAPTERS, Path():
            if (header := base / found[1]).is_file():
                yield line, header.resolve().relative_to(Path.cwd())
                break


def imports(path: Path) -> Uses:
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names, level = [alias.name for alias in node.names], 0
        elif isinstance(node, ast.ImportFrom):
            module, level = node.module or "", node.level
            names = [module] + [f"{module}.{alias.name}" for alias in node.names]
        else:
            continue
        # Only a script finds the files beside it by their bare names.
        beside = [] if (path.parent / "__init__.py").exists() or is_runtime(path) else [path.parent]
        for base in [path.parents[level - 1]] if level else [*beside, ADAPTERS, Path()]:
            for stem in (base.joinpath(*name.split(".")) for name in names):
                files = stem.with_suffix(".py"), stem / "__init__.py"
                yield from ((node.lineno, file) for file in files if file.is_file())


def requires(path: Path) -> Uses:
    for line, found in matches(r"""\brequire\b[\s(,]*["']([\w./]+)""", path):
        if (module := ADAPTERS / f"{found[1].replace('.', '/')}.lua").is_file():
            yield line, module


# A page's scripts are joined into one. They share the members of these objects.
OBJECTS = r"\b(retick|rewriter)"


def members(listing: str, owner: str) -> list[str]:
    return [f"{owner}.{name}" for name in re.findall(r"(?:^|,)\s*(\w+)", listing)]


@cache
def owners() -> dict[str, Path]:
    """The script that declares each member; or else one that sets it among others."""
    scripts = sorted(ADAPTERS.rglob("*.js"))
    among_others = {
        name: script for script in scripts
        for _, found in matches(rf"Object\.assign\({OBJECTS},\s*\{{([^{{}}]*)", script)
        for name in members(found[2], found[1])}
    return among_others | {found[1]: script for script in scripts
                           for _, found in matches(rf"({OBJECTS}\.\w+)\s*=[^=]", script)}


def shared_members(path: Path) -> Uses:
    used = [(line, found[0]) for line, found in matches(rf"{OBJECTS}\.\w+", path)]
    for line, found in matches(rf"\{{([^{{}}]*)\}}\s*=\s*{OBJECTS}\s*[;,]", path):
        used += [(line, name) for name in members(found[1], found[2])]
    yield from ((line, owners()[name]) for line, name in used if name in owners())


READERS: dict[str, Callable[[Path], Uses]] = {
    ".c": includes, ".h": includes, ".cpp": includes,
    ".py": imports, ".lua": requires, ".js": shared_members}


def is_runtime(path: Path) -> bool:
    return path.is_relative_to(ADAPTERS / "runtimes")


def engine_of(path: Path) -> str | None:
    return path.parts[2] if path.is_relative_to(ADAPTERS / "engines") else None


def judge(user: Path, used: Path) -> str | None:
    if not used.is_relative_to(ADAPTERS) and not any(map(used.is_relative_to, SHARED)):
        return f"an adapter may not use {used}"
    if engine_of(used) not in (None, engine_of(user)):
        rule = "a runtime may use no engine" if is_runtime(user) else "an engine may use no other"
        return f"{rule}, but this uses {used}"
    return None


def unit_of(path: Path) -> Path:
    """In C, the files of a folder share its header, so only folders can be put in order."""
    return path.parent if READERS[path.suffix] is includes else path


def problems() -> Iterator[str]:
    graph: dict[Path, dict[Path, str]] = {}  # What each unit uses, and a place where it does.
    for path in sorted(path for path in ADAPTERS.rglob("*") if path.suffix in READERS):
        if len(path.parts) < 4 or not (is_runtime(path) or engine_of(path)):
            yield f"{path}:1: it belongs to no runtime and no engine"
            continue
        for line, used in sorted(set(READERS[path.suffix](path))):
            if problem := judge(path, used):
                yield f"{path}:{line}: {problem}"
            elif unit_of(used) != unit_of(path):
                graph.setdefault(unit_of(path), {}).setdefault(unit_of(used), f"{path}:{line}")
    while True:
        try:
            return graphlib.TopologicalSorter(graph).prepare()
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            yield f"{graph[cycle[0]].pop(cycle[1])}: a cycle: {' -> '.join(map(str, cycle))}"
