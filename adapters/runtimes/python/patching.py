"""Ways to change the modules and types that a game uses."""
from __future__ import annotations

import ctypes
import gc
import sys
from functools import partial, update_wrapper
from typing import Any, Callable

Function = Callable[..., Any]


def set_in_type(kind: type, name: str, value: Any) -> None:
    """Changes even a built-in type. A subclass would miss the objects that it makes itself."""
    gc.get_referents(vars(kind))[0][name] = value
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))


def wrap(owner: Any, name: str, around: Function) -> None:
    """A function or a method, if this version has it, becomes `around(real, *arguments)`."""
    if name not in vars(owner):
        return
    real = vars(owner)[name]

    def wrapper(*args: Any, **keywords: Any) -> Any:
        return around(real, *args, **keywords)

    if isinstance(owner, type):
        set_in_type(owner, name, update_wrapper(wrapper, real, updated=()))
    else:
        setattr(owner, name, update_wrapper(partial(around, real), real, updated=()))


def when_imported(name: str, patch: Callable[[Any], None]) -> None:
    """To import a module just to patch it would take time, and precede the game's own settings."""
    class Finder:
        def find_spec(self, wanted: str, path: Any, target: Any = None) -> Any:
            others = sys.meta_path[sys.meta_path.index(self) + 1:] if wanted == name else []
            spec = next(filter(None, (other.find_spec(name, path) for other in others)), None)
            if spec and spec.loader:
                load = spec.loader.exec_module

                def load_and_patch(module: Any) -> None:
                    load(module)
                    if module.__name__ == name:  # An archive's modules share a loader.
                        patch(module)

                setattr(spec.loader, "exec_module", load_and_patch)
            return spec

    if name in sys.modules:
        patch(sys.modules[name])
    else:
        sys.meta_path.insert(0, Finder())
