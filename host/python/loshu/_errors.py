"""What loshu raises, and how it passes on what else it has to say."""

import sys


class Error(Exception):
    """Anything that loshu refuses or could not do. Its words are those of the command line."""


class InputError(Error, ValueError):
    """A bad argument, square, config or folder. The command would exit with status 2."""


class JobError(Error, RuntimeError):
    """A method gave a wrong square, or none. The command would exit with status 1."""


class NoSolution(Error):
    """It is proved that no square fits. The command would exit with status 1."""


class Stopped(Error, TimeoutError):
    """A search ended with no answer either way. The command would exit with status 3."""


def pass_on(message: str, is_progress: bool) -> None:
    """As a warning from the caller's own line, or else to the logger "loshu"."""
    import logging
    import warnings

    if not message.startswith("warning: "):
        # Unless logging is set up, nothing below WARNING is shown.
        return logging.getLogger("loshu").log(logging.WARNING if is_progress else logging.INFO,
                                              "%s", message)
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message.removeprefix("warning: "), stacklevel=level)


for _kind in Error, InputError, JobError, NoSolution, Stopped:
    _kind.__module__ = "loshu"
