"""What loshu raises, and how it passes on what else it has to say."""

import sys


class Error(Exception):
    """Anything that loshu refuses or could not do."""


class InputError(Error, ValueError):
    """A bad argument, square, config or folder. The command would exit with status 2."""


class JobError(Error, RuntimeError):
    """A method gave a wrong square or none, or a measure failed. The command's status is 1."""


class NoSolution(Error):
    """It is proved that no square fits. The command would exit with status 1."""


class Stopped(Error, TimeoutError):
    """A search ended with no answer either way. The command would exit with status 3."""


_SHORT_FLAGS = {"-m": "method", "-o": "output", "-f": "format"}
_FLAGS = ("allow-repeats|by|clues|columns|count|dimensions|distinct|estimate|experiment|from|"
          "group-by|limit|maximize|measure|memory|minimize|normality|order|overwrite|plugin-dir|"
          "properties|repeats|require|resume|retry|sample|seed|shard|squares|"
          "status|sum|threads|timeout|top-row|unsupported|values|where|window|method|output|format")
_SWITCHES = "overwrite", "resume", "retry", "distinct", "allow_repeats", "estimate"
# What the library's messages put after a flag as its value, and is not the next word of a sentence.
_VALUE = (r"[A-Z]+\b|\d+(?:[/x]\d+)*|\S+:\S+=\d+|"
          r"(?:exact|fingerprint|positive|integers|any|magic[a-z,-]*)\b")


def with_keywords(message: str) -> str:
    """The library names flags, as its records do. This names the keywords that stand for them.

    It leaves alone what is in quotes, which is the user's own, and a shell command.
    """
    import re

    def keyword(found: re.Match[str]) -> str:
        if not found["flag"]:
            return found[0]
        name = _SHORT_FLAGS.get(found["flag"], found["flag"][2:].replace("-", "_"))
        name, value = name + "_" * (name == "from"), found["value"] or ""
        if message[found.end():].startswith(":"):
            return name
        shown = "..." if value.isupper() else value if value.isdigit() else value and f'"{value}"'
        return f"{name}={'True' if name in _SWITCHES else shown}"

    return re.sub(rf"(?<!\w)'[^']*'|: loshu \w+ .*|its last output: .*|"
                  rf"(?<![^\s(])(?P<flag>--(?:{_FLAGS})|-[mof])(?![\w/=-]|\.\w)"
                  rf"(?: (?P<value>{_VALUE}))?", keyword, message)


def pass_on(message: str, is_progress: bool) -> None:
    """As a warning from the caller's own line, or else to the logger "loshu"."""
    import logging
    import warnings

    message = with_keywords(message)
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
