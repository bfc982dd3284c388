"""Pickles a function with all that it uses, so that another Python process can run it."""

from __future__ import annotations

import functools
import importlib
import io
import marshal
import os
import sys
from types import CodeType
from typing import Any

_CachedFunction = type(functools.cache(len))


def pickled(value: object) -> bytes:
    """Raises ImportError without cloudpickle, and whatever that raises."""
    cloudpickle = importlib.import_module("cloudpickle")

    def reducer_override(self: Any, item: Any) -> Any:
        if isinstance(item, CodeType):
            # Later versions of marshal's format give different bytes for the same code.
            return marshal.loads, (marshal.dumps(_without_notebook_location(item), 2),)
        if isinstance(item, _CachedFunction):  # pickle would only name it
            is_bounded = item.cache_info().maxsize is not None
            return functools.lru_cache if is_bounded else functools.cache, (item.__wrapped__,)
        return cloudpickle.CloudPickler.reducer_override(self, item)

    # multiprocessing gives a script this name, by which no other process can import it.
    script = sys.modules.get("__mp_main__")
    if script and script.__name__ == "__mp_main__":
        cloudpickle.register_pickle_by_value(script)
    file = io.BytesIO()
    pickler = type("Pickler", (cloudpickle.CloudPickler,), {"reducer_override": reducer_override})
    pickler(file).dump(value)
    return file.getvalue()


def _without_notebook_location(code: CodeType) -> CodeType:
    """A notebook's cell has a new name in each kernel, so `resume` would take its code for new."""
    if os.path.isfile(code.co_filename):
        return code
    return code.replace(
        co_filename="<cell>", co_firstlineno=1,
        co_consts=tuple(_without_notebook_location(one) if isinstance(one, CodeType) else one
                        for one in code.co_consts))
