"""Build, verify, compare and search for magic squares.

    >>> import loshu
    >>> loshu.verify(loshu.generate(10, "lux", base="ij-latin"))
    <Verdict pass: normal magic square of order 10, sum 505>

A keyword means what the command line's flag of that name does, so `plugin_dir` is `--plugin-dir`.
The settings are `threads`, `timeout`, `memory`, `repeats`, `seed`, `normality` and `properties`.
Methods run in other processes, so one that crashes or hangs never harms this one.
"""

from __future__ import annotations

import os
import sys

from . import _native, _text
from ._errors import Error, InputError, JobError, NoSolution, Stopped
from ._search import count, count_solutions, enumerate, solutions, solve
from ._verdict import Verdict

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, SupportsIndex

    import numpy as np
    import numpy.typing as npt

    _Path = str | os.PathLike[str]
    _Paths = _Path | Iterable[_Path] | None
    _Names = str | Iterable[str] | None

__all__ = ["Error", "InputError", "JobError", "NoSolution", "Stopped", "Verdict", "compare",
           "count", "count_solutions", "enumerate", "generate", "load", "methods", "run",
           "solutions", "solve", "verify"]
__version__: str = _native.version

_native.locate(os.fsencode(os.path.dirname(os.path.abspath(__file__))), os.fsencode(sys.executable))


def generate(order: SupportsIndex, method: str | None = None, *, require: _Names = None,
             window: str | tuple[slice | range, slice | range] | None = None,
             from_: SupportsIndex | None = None, by: SupportsIndex | None = None,
             plugin_dir: _Paths = None, threads: int | None = None,
             timeout: float | str | None = None, memory: int | str | None = None,
             **parameters: object) -> npt.NDArray[np.int64]:
    """Build one square, verify it, and return it as a NumPy array.

    method:      such as "lux". Without one, the order and `require` pick it.
    require:     properties that it must have, such as "pandiagonal".
    window:      only this part, such as numpy.s_[:5, -5:]. It comes at once, and is NOT verified.
    from_, by:   the values from_, from_ + by, ... in the places of 1, 2, ...
    parameters:  the method's own, such as base="ij-latin". Write step_row for step-row.

    Raises InputError if it cannot be built as asked, and JobError if the method fails.
    """
    return _native.generate(
        _text.word(order),
        [(name, item) for name, value in parameters.items() if value is not None
         for item in _text.words(value)],
        _text.options(method=method, require=require, window=_text.window(order, window),
                      from_=from_, by=by, plugin_dir=plugin_dir, threads=threads, timeout=timeout,
                      memory=memory))


def verify(square: npt.ArrayLike | Iterable[Iterable[object]], require: _Names = None, *,
           plugin_dir: _Paths = None, **settings: object) -> Verdict:
    """Say what kind of square this is, or what is wrong with it.

    square:   an array of any integer type and layout, which is not copied, or rows of whole
              numbers. None, NaN and masked cells are blanks.
    require:  the properties that it needs to pass; by default "magic,normal".

    A wrong square is no error: see the verdict. Raises InputError for what is not a square at all.
    """
    return Verdict(_native.Verification(
        square, _text.options(require=require, plugin_dir=plugin_dir, **settings)))


def compare(orders: SupportsIndex | str | Iterable[SupportsIndex], methods: _Names = None, *,
            output: _Path | None = None, resume: bool = False, retry: bool = False,
            overwrite: bool = False, plugin_dir: _Paths = None,
            **settings: object) -> list[dict[str, Any]]:
    """Run methods at the same orders, and return a record for each job.

    orders:   such as 10, range(3, 51), [6, 10] or "6..50:4".
    methods:  such as ["lux", "lux:base=ij-latin", "shuffle:seed=1..100"]; by default all.
              Their parameters go there too: the keyword `seed` is only the fingerprint's.
    require:  properties that each square must have too, or its job fails.
    output:   a folder in which to store the records and a report.

    A job that fails is no error: its record has the "status" and the "reason".
    """
    return _native.compare(b",".join(_text.some("orders", orders)), _text.options(
        method=_text.some("methods", "all" if methods is None else methods),
        output=output, resume=bool(resume), retry=bool(retry), overwrite=bool(overwrite),
        plugin_dir=plugin_dir, **settings))


def run(config: _Path, *, output: _Path | None = None, resume: bool = False, retry: bool = False,
        overwrite: bool = False, plugin_dir: _Paths = None,
        **settings: object) -> list[dict[str, Any]]:
    """Run the experiments in a YAML config, and return a record for each job.

    The records and a report are stored in `output`, by default results/<config name>. If results
    are there already, give `resume`, `retry` or `overwrite`. Settings override the config's.
    """
    return _native.run(_text.path("config", config), _text.options(
        output=output, resume=bool(resume), retry=bool(retry), overwrite=bool(overwrite),
        plugin_dir=plugin_dir, **settings))


def load(folder: _Path) -> list[dict[str, Any]]:
    """Return the records in a results folder. It warns of an unfinished run, or a shard."""
    return _native.load(_text.path("folder", folder))


def methods(order: SupportsIndex | None = None, *,
            plugin_dir: _Paths = None) -> list[dict[str, Any]]:
    """Describe the installed methods; with an order, those that cover it, and their claims."""
    return _native.methods(_text.options(order=order, plugin_dir=plugin_dir))
