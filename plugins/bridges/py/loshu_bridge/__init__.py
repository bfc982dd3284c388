"""The Python side of the bridge.

Every command waits for it to start, so it imports little. That is why its modules define their own
TYPE_CHECKING, and import NumPy only where they use it.
"""

from __future__ import annotations

import faulthandler
import os
import sys

from . import calls, channel, files
from .faults import HostFailure, failure_result, report_exit
from .source import SourceFinder

__all__ = ["SourceFinder", "files", "serve"]


def answer(question: list[str]) -> None:
    files.begin_call()
    try:
        result = calls.answer(*question)
    except HostFailure as failure:
        result = (failure.status,)
    except SystemExit as system_exit:
        os._exit(report_exit(system_exit, question[1]))
    except BaseException as error:
        files.set_paused(True)  # a traceback reads source files only to quote them
        result = failure_result(error, *question[:2])
        files.set_paused(False)
    for message in files.take_messages() if question[0] != "describe" else []:
        channel.send(*message, is_paths=True)
    channel.send("end", *result)


def serve() -> None:
    faulthandler.enable(all_threads=False)
    # loshu already has an interpreter at work on each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Once it has freed a block this large, glibc keeps the memory of smaller ones, and so does not
    # fetch new pages for each tile's arrays.
    bytes(16 << 20)
    sys.argv = [""]
    files.watch()
    channel.serve(answer)
