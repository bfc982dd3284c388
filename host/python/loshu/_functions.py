"""Plain functions as plugins. Each is pickled into a NAME.loshu.py file, for workers to load."""

from __future__ import annotations

import os
import sys

from . import _text
from ._errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# A function's attributes by these names stand for the same names in a plugin's file.
_ATTRIBUTES = ("supports", "claims", "stages", "orders", "parameters", "reference", "largest_order",
               "large_integers", "shapes")

_FILE = """\
{summary!r}
# loshu wrote this file, to run a Python function as a plugin.
{source}
import pickle
import sys

if sys.version_info[:2] != {version!r}:
    raise RuntimeError("it needs Python {version[0]}.{version[1]}; give that in LOSHU_PYTHON")
sys.path += [folder for folder in {path!r} if folder not in sys.path]
_pickled = {content!r}
globals().update(pickle.loads(_pickled))
"""


class Functions:
    """The functions of one call. Their files last as long as this, unless results are stored."""

    def __init__(self, results: object = None) -> None:
        self._results = results
        self._added: dict[str, Callable[..., Any]] = {}
        self._files: dict[str, str] = {}

    def methods(self, given: Any) -> Any:
        """`given`, with a name in the place of each function."""
        return self._named(given, _method_globals)

    def measures(self, given: Any) -> Any:
        return self._named(given, _measure_globals)

    def plugin_dirs(self, given: object) -> list[bytes]:
        """The folder of the functions, if there are any, and then the user's own."""
        own = [] if given is None else _text.words(given)
        return [os.fsencode(self._write()), *own] if self._files else own

    def _named(self, given: Any, globals_for: Callable[[Any, str], dict[str, Any]]) -> Any:
        if not callable(given):
            if not _text.is_several(given):
                return given
            return [self._named(item, globals_for) for item in given]
        stem = name = _name_of(given)
        for number in range(2, len(self._added) + 3):  # as two lambdas have one name
            if self._added.setdefault(name.lower(), given) == given:
                break
            name = f"{stem}-{number}"
        self._files[name] = _file_for(given, name, globals_for(given, name))
        return name

    def _write(self) -> str:
        try:
            return self._write_temporary() if self._results is None else self._write_stored()
        except OSError as error:
            raise InputError(f"cannot save the functions for loshu's workers: {error}") from None

    def _write_temporary(self, parent: str | None = None) -> str:
        import shutil
        import tempfile
        import weakref
        scratch = tempfile.mkdtemp(prefix=".loshu-" if parent else "loshu-", dir=parent)
        weakref.finalize(self, shutil.rmtree, scratch, ignore_errors=True)
        # Only its owner may read `scratch`. A folder inside it gets the usual permissions.
        os.mkdir(folder := os.path.join(scratch, "functions"))
        for name, text in self._files.items():
            with open(os.path.join(folder, name + ".loshu.py"), "w", encoding="utf-8") as file:
                file.write(text)
        return folder

    def _write_stored(self) -> str:
        """The folder is named by its content, so it never replaces what earlier results need."""
        import hashlib
        parent = os.path.join(os.fsdecode(_text.word(self._results)), "functions")
        digest = hashlib.sha256(repr(sorted(self._files.items())).encode()).hexdigest()
        folder = os.path.join(parent, digest[:12])
        os.makedirs(parent, exist_ok=True)
        try:
            os.rename(self._write_temporary(parent), folder)
        except OSError:
            if not os.path.isdir(folder):  # or else an earlier call, or another shard, wrote it
                raise
        return folder


def _name_of(function: Any) -> str:
    inner = getattr(function, "func", function)  # of a functools.partial
    name = str(getattr(function, "__name__", getattr(inner, "__name__", type(inner).__name__)))
    name = name.strip("<>")
    if not (name.isascii() and name.replace("-", "_").replace("_", "a").isalnum()):
        raise InputError(f"the function {name!r} needs a name of ASCII letters, digits and "
                         "underscores; set its __name__")
    return name


def _measure_globals(function: Any, name: str) -> dict[str, Any]:
    return {"measure": function}


def _method_globals(function: Any, name: str) -> dict[str, Any]:
    """Its arguments with a plain default become the method's parameters."""
    import inspect
    arguments = [one for one in inspect.signature(function).parameters.values()
                 if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
    needed = [one.name for one in arguments[1:] if one.default is one.empty]
    is_formula = needed in (["i", "j"], ["row", "col"], ["row", "column"])
    if hasattr(function, "shapes"):  # it may take any number of coordinates
        is_formula = bool(needed) or inspect.getfullargspec(function).varargs is not None
    if not arguments or needed and not is_formula:
        raise InputError(f"as a method, {name} must take (n) and return the rows, or (n, i, j) and "
                         "return those cells; give any other argument a default")
    return {"cell" if is_formula else "build": function,
            "parameters": {one.name: one.default for one in arguments[1:]
                           if isinstance(one.default, (int, float, str))}}


def _file_for(function: Any, name: str, defined: dict[str, Any]) -> str:
    import inspect

    from ._pickling import pickled
    defined.update({key: getattr(function, key) for key in _ATTRIBUTES if hasattr(function, key)})
    try:
        content = pickled(defined)
    except ImportError:
        raise InputError(f"to run the function {name}, loshu needs cloudpickle; install it with "
                         f"`{sys.executable} -m pip install cloudpickle`") from None
    except Exception as error:
        raise InputError(f"the function {name} runs in another process, and cannot be sent there: "
                         f"{error}; make any file, lock or connection inside it") from None
    try:
        source = inspect.getsource(function)
    except (OSError, TypeError):
        source = ""
    return _FILE.format(
        summary=(inspect.getdoc(function) or f"The Python function {name}").splitlines()[0],
        source="".join(f"#   {line}\n" for line in source.splitlines()),
        version=sys.version_info[:2], path=[os.path.abspath(one) for one in sys.path],
        content=content)
