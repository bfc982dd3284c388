"""A square that is not all whole numbers comes back exactly, as Fractions."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def divide(numerators: Any, denominator: int) -> Any:
    """The array itself, if the denominator is 1."""
    if denominator == 1:
        return numerators
    from fractions import Fraction

    return numerators.astype(object) * Fraction(1, denominator)


def parsed(item: Any) -> Any:
    """From JSON, in which a fraction is a text such as "3/4". Lists may be nested."""
    from fractions import Fraction

    if isinstance(item, list):
        return [parsed(inner) for inner in item]
    return Fraction(item) if isinstance(item, str) else item
