from __future__ import annotations

from collections.abc import Iterator, Mapping

from . import _fractions, _native
from ._errors import with_keywords

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fractions import Fraction
    from typing import Any


class Verdict(Mapping[str, "Any"]):
    """What `verify` found. It is true if the square passed.

    It is also a mapping, with the fields of `loshu verify --json` that depend only on the cells. So
    a list of verdicts goes straight into `pandas.DataFrame`.
    """

    __slots__ = "_verification", "_record"
    __module__ = "loshu"

    def __init__(self, verification: _native.Verification) -> None:
        self._verification = verification
        self._record: dict[str, Any] | None = None

    @property
    def passed(self) -> bool:
        """Whether it has all that was required: by default, that it is normal and magic."""
        return self._verification.passed()

    @property
    def status(self) -> str:
        """One of "pass", "fail" and, for a square with blanks, "incomplete"."""
        return str(self["status"])

    @property
    def reason(self) -> str | None:
        """Why it did not pass."""
        return None if self.passed else str(self["reason"])

    @property
    def order(self) -> int | None:
        """The number of rows, or None for a rectangle."""
        return None if self["order"] is None else int(self["order"])

    @property
    def shape(self) -> tuple[int, ...]:
        """The number of cells along each axis."""
        return tuple(self["shape"])

    @property
    def constant(self) -> int | Fraction | None:
        """The sum of each row and column, if they all agree. In a rectangle, of each row."""
        constant = _fractions.parsed(self["constant"])
        return None if constant is None else int(constant) if constant % 1 == 0 else constant

    @property
    def properties(self) -> list[str]:
        """Those that hold. `verdict["tested"]` has those that were tested."""
        return list(self["properties"] or [])

    @property
    def problems(self) -> list[dict[str, Any]]:
        """A few faults of each kind. Each has a "kind" and a "message"."""
        return list(self["problems"] or [])

    @property
    def likely_typo(self) -> str | None:
        """The cells to change, if that would mend it."""
        return None if self["likely_typo"] is None else str(self["likely_typo"])

    @property
    def measures(self) -> dict[str, int | float | None]:
        """Those that were asked for. If one is None, verdict["measure_errors"] says why."""
        from decimal import Decimal  # int() refuses a text of over 4,300 digits
        return {name: int(Decimal(value)) if isinstance(value, str) else value
                for name, value in self["measures"].items()}

    @property
    def matches(self) -> list[dict[str, str]]:
        """The installed methods that give it, rotated or reflected. They are run on first use."""
        return list(_parsed(self._verification.kin())["matches"])

    @property
    def relatives(self) -> list[dict[str, str]]:
        """The installed methods that give a related square. They are run on first use."""
        return list(_parsed(self._verification.kin())["relatives"])

    def _fields(self) -> dict[str, Any]:
        if self._record is None:
            self._record = _parsed(self._verification.record())
        return self._record

    def __getitem__(self, field: str) -> Any:
        return self._fields()[field]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields())

    def __len__(self) -> int:
        return len(self._fields())

    def __bool__(self) -> bool:
        return self.passed

    def __reduce__(self) -> tuple[Any, ...]:
        return Verdict, (self._verification,)

    def __repr__(self) -> str:
        return f"<Verdict {self.status}: {self._verification.headline()}>"

    def __str__(self) -> str:
        return with_keywords(self._verification.text().rstrip("\n"))

    def _repr_html_(self) -> str:
        return with_keywords(self._verification.html())


class Verdicts(list[Verdict]):
    """A Verdict for each square of a stack. It is true if there are some, and all passed."""

    __module__ = "loshu"

    @property
    def passed(self) -> bool:
        return len(self) > 0 and all(self)

    def __bool__(self) -> bool:
        return self.passed

    # A plain list would be true whatever it held.
    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Verdicts(found) if isinstance(index, slice) else found

    def __add__(self, more: Any) -> Any:
        return Verdicts(super().__add__(more))

    def copy(self) -> Verdicts:
        return Verdicts(self)


def _parsed(text: str) -> dict[str, Any]:
    import json

    return dict(json.loads(text))
