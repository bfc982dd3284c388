"""Puts what went wrong in a method into one line, which says where."""

from __future__ import annotations

import os
import sys

OK, UNSUPPORTED, ERROR, OUT_OF_MEMORY = range(4)  # as in plugin.h


class Misuse(Exception):
    """The method broke a rule, and the message says which."""


class HostFailure(BaseException):
    """The host refused, and knows why. A method's `except Exception` does not hide it."""

    def __init__(self, status: int) -> None:
        self.status = status


def require_numpy() -> None:
    """Fails a file as it loads, and not once for each job. To import NumPy would be slow."""
    from importlib.util import find_spec
    if find_spec("numpy") is None:
        raise ModuleNotFoundError("No module named 'numpy'", name="numpy")


def shown(value: object) -> str:
    """A short repr, on one line."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a number of {value.bit_length()} bits"
    text = " ".join(repr(value).split())
    return text if len(text) <= 60 else text[:57] + "..."


def _trace(error: BaseException, path: str) -> tuple[str, str]:
    """The last line of the method's file that ran, and the traceback's end."""
    import traceback

    own = os.path.dirname(__file__)
    frames = [frame for frame in traceback.extract_tb(error.__traceback__)
              if not frame.filename.startswith((own, "<frozen"))]
    numbers = [f":{frame.lineno}" for frame in frames if frame.filename == path]
    lines = [("" if frame.filename == path else os.path.basename(frame.filename) + ", ")
             + f"line {frame.lineno}, in {frame.name}: {frame.line}" for frame in frames[-3:]]
    return (os.path.basename(path) + "".join(numbers[-1:]),
            "; traceback: " + " | ".join(lines) if lines else "")


def _advice(error: BaseException, question: str) -> str:
    if isinstance(error, ModuleNotFoundError) and error.name == "numpy":
        return (f"; install NumPy with `{sys.executable} -m pip install numpy`, or give a Python "
                "that has it in LOSHU_PYTHON")
    if isinstance(error, ModuleNotFoundError):
        return f"; install it for {sys.executable}, or give a Python that has it in LOSHU_PYTHON"
    if isinstance(error, TypeError) and str(error).startswith(f"{question}() "):
        if question == "measure":
            return "; it is given one argument, the square"
        first = "n, i, j" if question == "cell" else "n"
        hint = f"; for a square it is given {first}, and then what the dict `parameters` declares"
        if question == "cell":
            hint += "; if `shapes` declares others, it gets a coordinate for each axis"
        return hint
    if "null bytes" in str(error):
        return "; save the file as UTF-8"
    signs = "truth value of an array", "scalar", "numpy.ndarray"
    if question == "cell" and any(sign in str(error) for sign in signs):
        return ("; in cell, i and j are arrays: use NumPy's functions, such as where and minimum, "
                "or write plain loops in a function build(n) that returns the rows")
    return ""


def failure_result(error: BaseException, question: str, path: str) -> tuple[int, str]:
    place, trace = _trace(error, path)
    kind = "MemoryError" if isinstance(error, MemoryError) else type(error).__name__
    words = " ".join(str(error).split())[:1000].rstrip(".")
    if isinstance(error, SyntaxError) and error.filename == path and error.lineno:
        place, words = f"{os.path.basename(path)}:{error.lineno}", error.msg
        trace = f"; line {error.lineno}: {error.text.strip()}" if error.text else ""
    what = words if isinstance(error, Misuse) else f"{kind}: {words}" if words else kind
    return (OUT_OF_MEMORY if isinstance(error, MemoryError) else ERROR,
            f"{place}: {what}{_advice(error, question)}{trace}")


def report_exit(system_exit: SystemExit, path: str) -> int:
    """Prints where the plugin called sys.exit, and returns the exit status."""
    code = system_exit.code
    argument = "" if code is None else repr(code)
    print(f"{_trace(system_exit, path)[0]}: it called sys.exit({argument})", file=sys.stderr)
    return code % 256 if isinstance(code, int) else int(code is not None)
