"""Running methods, and asking about their results."""

from __future__ import annotations

import os
from collections.abc import Mapping

from . import _native, _text
from ._errors import InputError
from ._functions import Functions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from ._types import Names, Orders, Path, Paths, Plugin, Plugins, Shape

    _Method = Plugin | Mapping[str, Any]


def compare(orders: Orders, methods: _Method | Iterable[_Method] | None = None, *,
            measure: Plugins = None, output: Path | None = None, resume: bool = False,
            retry: bool = False, overwrite: bool = False, plugin_dir: Paths = None,
            **settings: object) -> list[dict[str, Any]]:
    """Run methods at the same orders, and return a record for each job.

    orders:   such as 10, range(3, 51), [6, 10] or "6..50:4". A shape is "3x5", or a tuple in a
              list, as in [(3, 5), (4, 4, 4)]. With dimensions=3, each order is a cube's.
    methods:  such as ["lux", "lux:base=ij-latin", "shuffle:seed=1..100", my_function]; by default
              all. Their parameters go there too: the keyword `seed` is only the fingerprint's.
              One may be a dict, as in a config: {"method": my_function, "params": {"k": range(9)}}.
    measure:  what to take of each square, such as ["rank", my_measure].
    require:  properties that each square must have too, or its job fails.
    output:   a folder in which to store the records and a report.
    resume:   keep the results in `output`, and run the jobs that are left.
    retry:    resume, and also run again the jobs that ended with no verdict.
    overwrite:    replace the results in `output`.
    shard:        such as "2/8", to run only that share of the jobs. It needs `output`.
    unsupported:  "fail", if every method must cover every order.
    stages:       True shows in the report how each square is built.

    A job that fails is no error: its record has the "status" and the "reason".
    """
    given: Any = "all" if methods is None else methods
    entries = list(given) if _text.is_several(given) else [given]
    orders_text = b",".join(_text.nonempty("orders", _text.shapes(orders)))
    keywords: dict[str, Any] = dict(output=output, resume=bool(resume), retry=bool(retry),
                                    overwrite=bool(overwrite), **settings)
    if any(isinstance(entry, Mapping) for entry in entries):
        experiment = {"name": "compare", "orders": os.fsdecode(orders_text), "methods": entries}
        return run({"experiments": [experiment]}, measure=measure, plugin_dir=plugin_dir,
                   **keywords)
    functions = Functions(output)
    return _native.compare(orders_text, _text.options(
        method=_text.nonempty("methods", functions.methods(entries)),
        measure=functions.measures(measure), plugin_dir=functions.plugin_dirs(plugin_dir),
        **keywords))


def run(config: Path | Mapping[str, Any], *, measure: Plugins = None, output: Path | None = None,
        resume: bool = False, retry: bool = False, overwrite: bool = False,
        plugin_dir: Paths = None, **settings: object) -> list[dict[str, Any]]:
    """Run the experiments in a config, and return a record for each job.

    config:  a YAML file; or a dict with the same keys, in which a function may stand for a method
             or a measure, and a range for a list.
    output:  a folder in which to store the records and a report. A file's go by default to
             results/<its name>, and a dict's nowhere. If results are there already, give `resume`,
             `retry` or `overwrite`.

    The other keywords are those of `compare`, and override the config.
    """
    def options(functions: Functions) -> dict[str, list[bytes]]:
        return _text.options(
            measure=functions.measures(measure), plugin_dir=functions.plugin_dirs(plugin_dir),
            output=output, resume=bool(resume), retry=bool(retry), overwrite=bool(overwrite),
            **settings)

    if not isinstance(config, Mapping):
        path = _text.path("config", config)
        default = os.path.join(b"results", os.path.splitext(os.path.basename(path))[0])
        return _native.run(path, options(Functions(default if output is None else output)))

    import json
    import re
    functions = Functions(output)
    text = json.dumps(_plain(config, functions), indent=1, ensure_ascii=False)
    try:
        return _native.run_text(os.fsencode(text), options(functions))
    except InputError as error:
        # The user never sees that text, so a line of it is quoted in place of its number.
        lines = [line.strip(" ,:[{") for line in text.split("\n")]
        raise InputError(re.sub(r"^config:(\d+):\d+", lambda at: " at ".join(
            filter(None, ["the config", lines[int(at[1]) - 1]])), str(error))) from None


def _plain(value: Any, functions: Functions, key: str = "") -> Any:
    """A part of a config as JSON can hold it. JSON is YAML too, so the one reader serves."""
    if isinstance(value, Mapping):
        return {str(name): _plain(item, functions, str(name)) for name, item in value.items()
                if item is not None}
    if key == "orders":
        value, key = _text.shapes(value), ""
    if callable(value):
        return functions.measures(value) if key == "measures" else functions.methods(value)
    if isinstance(value, range) or not _text.is_several(value):
        words = [os.fsdecode(word) for word in _text.words(value)]
        return words[0] if len(words) == 1 else words
    return [_plain(item, functions, key) for item in value]


def load(folder: Path) -> list[dict[str, Any]]:
    """Return the records in a results folder. It warns of an unfinished run, or a shard."""
    return list(query(folder))


def query(folder: Path, *, experiment: Names = None, order: Orders | None = None,
          method: Plugins = None, status: Names = None, require: Names = None, where: Names = None,
          distinct: bool = False, measure: Plugins = None, group_by: Plugins = None,
          count: bool = False, format: str | None = None, columns: Names = None,
          output: Path | None = None, squares: Path | None = None, plugin_dir: Paths = None,
          **settings: object) -> Any:
    """Filter, measure and group the jobs in a results folder, which is left as it is.

    experiment, order, dimensions, method, status:  keep the jobs that match any value given.
    require:   keep the jobs that passed, and have all these properties.
    distinct:  keep only the first job to give each square, up to rotation and reflection.
    where:     conditions on measures, such as "rank<4" or ["rank=4", "water>10"].
    measure:   what to take of each square, which is built again: names or functions.
    group_by:  "order", "shape", "method", "label", "experiment", "status", parameters or measures.
    count:     count all that match as one group.
    format:    "latex", "markdown", "csv" or "table".
    columns:   the headings of the table's columns to keep.
    output:    a file for the table. Its extension picks the format.
    squares:   a file for the squares themselves.

    It returns a list with a dict for each job or group. With `format` or `columns` it returns the
    table as text instead. With `output` it writes the table and returns None.
    """
    is_table = squares is None and (format, columns, output) != (None, None, None)
    for name, file in ("squares", squares), ("output", output):
        if file is not None and _text.path(name, file) == b"-":
            raise InputError(f"{name} needs a file; for the table as a text, give only format=")
    functions = Functions()
    records, text = _native.query(_text.path("folder", folder), _text.options(
        experiment=experiment, order=_text.shapes(order), method=Functions().methods(method),
        status=status, require=require, where=where, distinct=bool(distinct),
        measure=functions.measures(measure), group_by=functions.measures(group_by),
        count=bool(count), format=format, columns=columns, output=output, squares=squares,
        json=not is_table, plugin_dir=functions.plugin_dirs(plugin_dir), **settings))
    return records if not is_table else text if output is None else None


def methods(order: Shape | None = None, *,
            plugin_dir: Paths = None) -> list[dict[str, Any]]:
    """Describe the installed methods; with an order or shape, those that cover it, with claims."""
    return _native.plugins(_text.options(order=_text.shape(order), plugin_dir=plugin_dir))


def measures(*, plugin_dir: Paths = None) -> list[dict[str, Any]]:
    """Describe the installed measures."""
    return _native.plugins(_text.options(measures=True, plugin_dir=plugin_dir))
