"""Notices the files that methods use, so that loshu can tell when a result is out of date.

An audit hook sees each module that is imported and each file that is opened to read. A command that
is run is passed on to plugins/common/command_files.hpp. Installed packages do not count, nor do
files that the job itself writes. A file that compiled code opens, as HDF5 does, raises no audit
event, and so is missed unless the method opens it too.
"""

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
_CLOCK_TICK = 10_000_000  # in nanoseconds; a file's time can lag by so much
_LOG_DESCRIPTOR = 4  # as interpreter.cpp sets it
_LOG_VARIABLE = "LOSHU_FILE_LOG"
_seen: set[str] = set()
_call_started = time.time_ns()
_is_paused = False
# The messages for the bridge. They go in a file, so that child processes can add to it.
_log = -1
_bytes_read = 0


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


def _report(*words: Any) -> None:
    os.write(_log, b"\0".join(filter(None, map(os.fsencode, words))) + b"\0\0")


def _add(name: object, is_output: bool = False) -> None:
    if not isinstance(name, (str, bytes, os.PathLike)):
        return
    try:
        path = os.path.abspath(os.fsdecode(name))
        if path in _seen or _is_installed(path) or path.endswith(".loshu.py"):
            return
        # Data that changed during this call is output too: a program that it ran wrote it.
        is_output = is_output or (not path.endswith(".py") and
                                  _call_started <= os.stat(path).st_ctime_ns <= time.time_ns())
        _seen.add(path)
        if not is_output:
            _report("file", path)
    except (OSError, ValueError):
        pass


def _add_command(words: list[Any], folder: Any = None) -> None:
    if any(words):
        _report("command", str(_call_started), os.path.abspath(folder or "."), *words)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if _is_paused:
        return
    if event == "open":
        _add(arguments[0], is_output=bool(arguments[2] & (os.O_WRONLY | os.O_CREAT)))
    elif event == "import":  # it has a file only for a compiled module
        _add(arguments[1])
    elif event in ("ctypes.dlopen", "sqlite3.connect"):
        _add(arguments[0])
    elif event == "subprocess.Popen":
        _add_command(arguments[1], arguments[2])
    elif event == "os.system":
        _add_command(["sh", "-c", arguments[0]])


def watch(is_child: bool = False) -> None:
    global _log
    if not is_child:
        os.set_inheritable(_LOG_DESCRIPTOR, False)
        os.environ[_LOG_VARIABLE] = f"/proc/{os.getpid()}/fd/{_LOG_DESCRIPTOR}"
    _log = os.open(os.environ[_LOG_VARIABLE], os.O_RDWR | os.O_APPEND)
    sys.addaudithook(_on_event)


def begin_call() -> None:
    global _call_started
    _call_started = time.time_ns() - _CLOCK_TICK


def set_paused(is_paused: bool) -> None:
    """While it is paused, what this process opens is ignored."""
    global _is_paused
    _is_paused = is_paused


def take_messages() -> list[list[str]]:
    """Those that were added since this was last called."""
    global _bytes_read
    size = os.lseek(_log, 0, os.SEEK_END) - _bytes_read
    if size == 0:
        return []
    text = os.fsdecode(os.pread(_log, size, _bytes_read))
    _bytes_read += size
    return [message.split("\0") for message in text.split("\0\0")[:-1]]
