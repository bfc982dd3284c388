"""The types of arguments. Only a type checker imports this."""

import os
from collections.abc import Callable, Iterable
from typing import Any, Optional, SupportsFloat, SupportsIndex, Union

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[np.int64]
Square = Union[npt.ArrayLike, Iterable[Iterable[object]]]
Number = Union[SupportsIndex, SupportsFloat, str]
Shape = Union[SupportsIndex, str, Iterable[SupportsIndex]]
Orders = Union[SupportsIndex, str, Iterable[Shape]]
Path = Union[str, os.PathLike[str]]
Paths = Union[Path, Iterable[Path], None]
Names = Union[str, Iterable[str], None]
Plugin = Union[str, Callable[..., Any]]
Plugins = Optional[Union[Plugin, Iterable[Plugin]]]
