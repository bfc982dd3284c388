"""The socket to the bridge. interpreter.hpp describes its messages."""

from __future__ import annotations

import os
import sys
from _thread import get_ident

from .faults import OK, HostFailure, Misuse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import BinaryIO

_DESCRIPTOR = 3
_reader: BinaryIO
_writer: BinaryIO
_owner: tuple[int, int] | None = None  # the process and the thread that serve
_answer: Callable[[list[str]], None]


def send(*words: object, numbers: bytes | memoryview = b"", is_paths: bool = False) -> None:
    """The message is buffered until the next receive."""
    line = "".join([str(word).replace("\0", r"\x00") + "\0" for word in words])
    text = os.fsencode(line) if is_paths else line.encode(errors="backslashreplace")
    _writer.write(len(text).to_bytes(8, sys.byteorder) + text)
    _writer.write(numbers)


def _receive() -> list[str]:
    try:
        _writer.flush()
        text = _reader.read(int.from_bytes(_reader.read(8), sys.byteorder))
    except (OSError, KeyboardInterrupt):
        text = b""
    if not text:
        os._exit(0)
    return os.fsdecode(text).split("\0")[:-1]


def read_numbers(count: int) -> bytes:
    return _reader.read(8 * count)


def ask(*words: object, numbers: bytes = b"", count: int = 0) -> memoryview:
    """The host's answer, which is `count` numbers. Meanwhile it serves calls to a Python base."""
    if _owner != (os.getpid(), get_ident()):
        raise Misuse("it used its base from a thread or process of its own; read the cells first")
    send(*words, numbers=numbers)
    while (message := _receive())[0] != "answer":
        _answer(message)
    if int(message[1]) != OK:
        raise HostFailure(int(message[1]))
    return memoryview(read_numbers(count)).cast("Q")


def _disconnect() -> None:
    """A forked child must neither answer, nor hide this process's end by keeping the socket."""
    os.dup2(os.open(os.devnull, os.O_RDWR), _DESCRIPTOR, inheritable=False)


def serve(answer: Callable[[list[str]], None]) -> None:
    global _answer, _owner, _reader, _writer
    _answer, _owner = answer, (os.getpid(), get_ident())
    _reader = open(_DESCRIPTOR, "rb", closefd=False)
    _writer = open(_DESCRIPTOR, "wb", buffering=1 << 17, closefd=False)
    os.set_inheritable(_DESCRIPTOR, False)
    os.register_at_fork(after_in_child=_disconnect)
    while True:
        answer(_receive())
