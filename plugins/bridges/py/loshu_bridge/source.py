"""A plugin's file, and the names that running it has defined."""

from __future__ import annotations

import os
import sys

from .faults import Misuse, shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Source:
    def __init__(self, path: str) -> None:
        self.names = _run(path)
        self.summary = self.text("__doc__").split("\n")[0]

    def has_function(self, name: str) -> bool:
        return callable(self.names.get(name))

    def text(self, name: str) -> str:
        value = self.names.get(name)
        if value is None or isinstance(value, str):
            return (value or "").strip()
        raise Misuse(f"{name} is {shown(value)}; it should be words, in quotes")


def _module_name(file_name: str) -> str:
    return file_name.replace(".", "_")


class SourceFinder:
    """Lets a child process import a plugin's file, to unpickle one of its functions."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        from importlib.machinery import SourceFileLoader
        from importlib.util import spec_from_loader

        if name.lower().endswith("_loshu_py"):
            for folder in filter(os.path.isdir, reversed(sys.path)):
                for file in os.scandir(folder):
                    if _module_name(file.name) == name:
                        return spec_from_loader(name, SourceFileLoader(name, file.path))
        return None


def _run(path: str) -> dict[str, Any]:
    """Runs the file and returns its globals. Cached bytecode could miss a quick edit."""
    folder, file_name = os.path.split(path)
    module = type(sys)(_module_name(file_name))
    module.__file__ = path
    sys.modules[module.__name__] = module
    # Last, so that no file there is taken for a library of the same name.
    if folder not in sys.path:
        sys.path.append(folder)
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec", dont_inherit=True), vars(module))
    return vars(module)
