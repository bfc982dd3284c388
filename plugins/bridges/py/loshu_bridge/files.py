"""Notices the files that methods use, so that loshu can tell when a result is out of date."""

from __future__ import annotations

import os
import sys
import time
from importlib.machinery import SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

_STANDARD_LIBRARY = os.path.dirname(os.__file__) + os.sep
_CLOCK_TICK = 0.01  # by which a file's time can lag
_seen: set[str] = set()
_unreported: list[str] = []
_call_started = 0.0


def _is_installed(path: str) -> bool:
    return (path.startswith(_STANDARD_LIBRARY)
            or "/site-packages/" in path or "/dist-packages/" in path)


def import_from_source() -> None:
    """Cached bytecode is trusted by size and whole seconds, and so can miss a quick edit."""
    cached_code = SourceFileLoader.get_code

    def get_code(self: SourceFileLoader, fullname: str) -> CodeType | None:
        if _is_installed(self.path):
            return cached_code(self, fullname)
        return self.source_to_code(self.get_data(self.path), self.path)

    setattr(SourceFileLoader, "get_code", get_code)


def _add(name: object, is_output: bool = False) -> None:
    if not isinstance(name, (str, bytes, os.PathLike)):
        return
    try:
        path = os.path.abspath(os.fsdecode(name))
        if path in _seen or _is_installed(path) or path.endswith(".loshu.py"):
            return
        # Nor does a job depend on data that was made for it, as by a program that it ran.
        is_output = is_output or (not path.endswith(".py") and
                                  _call_started <= os.stat(path).st_ctime <= time.time())
    except (OSError, ValueError):
        return
    _seen.add(path)
    if not is_output:
        _unreported.append(path)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        _add(arguments[0], is_output=bool(arguments[2] & (os.O_WRONLY | os.O_CREAT)))
    elif event == "import":  # it has a file only for a compiled module
        _add(arguments[1])
    elif event == "ctypes.dlopen":
        _add(arguments[0])
    elif event == "subprocess.Popen":
        for word in map(os.fsdecode, arguments[1]):
            if word.endswith((".py", ".sh")) or os.access(word, os.X_OK):
                _add(word)


def watch() -> None:
    sys.addaudithook(_on_event)


def begin_call() -> None:
    global _call_started
    _call_started = time.time() - _CLOCK_TICK


def take_new() -> list[str]:
    """The files that were first used since this was last called."""
    return [_unreported.pop() for _ in range(len(_unreported))]
