"""A method's `parameters`."""

from __future__ import annotations

from .base import Base
from .faults import Misuse, shown

INTEGER, CHOICE, TEXT, METHOD = 1, 2, 3, 5  # as in plugin.h
_LIMIT = 2**63


class Parameter:
    """From a default, from a list of choices, or from a dict that says more."""

    def __init__(self, name: object, declared: object) -> None:
        self.name = str(name)
        self.argument = self.name.replace("-", "_")
        if not self.argument.isidentifier():
            raise self._misuse("needs a name of letters, digits, hyphens and underscores")
        if isinstance(declared, (list, tuple)):
            declared = {"choices": declared}
        details = dict(declared) if isinstance(declared, dict) else {"default": declared}

        self.choices = list(details.pop("choices", []))
        self.default = details.pop("default", self.choices[0] if self.choices else None)
        if not isinstance(self.default, (int, float, str)):
            raise self._misuse(f"has the default {shown(self.default)}; give a number or a text")
        if isinstance(self.default, bool):
            self.choices = [False, True]
        self.help = details.pop("help", f"the argument {self.argument} of its functions")
        self.bounds = 0, 0
        is_method = details.pop("method", self.name == "base" and isinstance(self.default, str))
        self.type = (CHOICE if self.choices else METHOD if is_method
                     else INTEGER if isinstance(self.default, int) else TEXT)
        if self.type == INTEGER and ("least" in details or "greatest" in details):
            self.bounds = details.pop("least", -_LIMIT), details.pop("greatest", _LIMIT - 1)

        if details:
            raise self._misuse(f"cannot have {shown(next(iter(details)))}; it takes default, help, "
                               "choices, method and, for an integer, least and greatest")
        if not all(type(bound) is int and -_LIMIT <= bound < _LIMIT for bound in self.bounds):
            raise self._misuse("needs bounds that are whole numbers within 64 bits")
        if any("|" in _text(choice) for choice in self.choices):
            raise self._misuse("has a choice with | in it")

    def _misuse(self, fault: str) -> Misuse:
        return Misuse(f"its parameter {shown(self.name)} {fault}")

    def description(self) -> tuple[object, ...]:
        return (self.type, self.name, self.help, _text(self.default),
                "|".join(map(_text, self.choices)), *self.bounds)

    def value_of(self, text: str) -> object:
        """The host has checked it, unless it is to be a float."""
        if self.type == CHOICE:
            return next(choice for choice in self.choices if _text(choice) == text)
        if self.type == METHOD:
            return Base(text)
        try:
            return type(self.default)(text)
        except ValueError:
            raise self._misuse(f"must be a number, and is {shown(text)}") from None


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value).strip()
