"""A method's file, loaded."""

from __future__ import annotations

from . import channel
from .faults import Misuse, require_numpy, shown
from .parameters import Parameter
from .shapes import RECTANGLES, declared_shapes
from .source import Source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each with the arguments that come before the parameters.
FUNCTIONS = {"supports": ["n"], "claims": ["n"], "cell": ["n", "i", "j"], "build": ["n"],
             "stages": ["n"]}

# A function by one of these names would be ignored, and the method checked less than was meant.
MISSPELT = {"support": "supports", "claim": "claims", "explain": "stages"}


class Method:
    def __init__(self, source: Source) -> None:
        self._source, self._names = source, source.names
        self.functions = [name for name in FUNCTIONS if source.has_function(name)]
        if ("cell" in self.functions) == ("build" in self.functions):
            raise Misuse("it must have exactly one of the functions cell(n, i, j) and build(n); "
                         "or, to be a measure, measure(square)")
        self._refuse_common_mistakes()
        if "cell" in self.functions:
            require_numpy()

        self._shapes = declared_shapes(source)
        self._takes_shape = {name: self._shapes != 0 and self._arguments(name)[:1] == ["shape"]
                             for name in self.functions}
        for name, takes_shape in self._takes_shape.items():
            if self._shapes & RECTANGLES and name != "stages" and not takes_shape:
                raise Misuse(f"a rectangle has no order; name the first argument of {name} `shape`")

        self.orders = source.text("orders") or ("" if "supports" in self.functions else "all")
        declared = self._names.get("parameters", {})
        if not isinstance(declared, dict):
            raise Misuse(f'its parameters are {shown(declared)}; give a dict, as in {{"step": 2}}')
        self.parameters = [Parameter(*item) for item in declared.items()]
        self._taken = {name: self._parameters_taken_by(name) for name in self.functions}
        for parameter, *is_taken in zip(self.parameters, *self._taken.values()):
            if not any(is_taken):
                raise Misuse(f"none of its functions takes the parameter {parameter.argument}")

    def _refuse_common_mistakes(self) -> None:
        for wrong, name in MISSPELT.items():
            if name in self._names and name not in self.functions:
                raise Misuse(f"{name} is {shown(self._names[name])}; it should be a function, "
                             f"as in `def {name}(n):`")
            if name not in self._names and callable(self._names.get(wrong)):
                raise Misuse(f"its function {wrong} would never be called; name it {name}")
        code = getattr(self._names.get("cell"), "__code__", None)
        if code and "n" in code.co_varnames[1:min(code.co_argcount, 3)]:
            raise Misuse("the arguments of cell must start with n, i, j, in that order")

    def describe(self) -> None:
        channel.send("method", self._source.summary, self.orders, self._source.text("reference"),
                     self._shapes, *self.functions)
        for parameter in self.parameters:
            channel.send("parameter", *parameter.description())

    def _arguments(self, name: str) -> list[str]:
        import inspect

        return list(inspect.signature(self._names[name]).parameters)

    def _parameters_taken_by(self, name: str) -> list[bool]:
        """A function is given those that it names."""
        if not self.parameters:
            return []
        import inspect

        arguments = list(inspect.signature(self._names[name]).parameters.values())
        takes_all = any(argument.kind == argument.VAR_KEYWORD for argument in arguments)
        first = 1 if self._shapes else len(FUNCTIONS[name])  # the coordinates may be one *argument
        named = [argument.name for argument in arguments[first:]]
        return [takes_all or parameter.argument in named for parameter in self.parameters]

    def call(self, name: str, values: tuple[str, ...], shape: tuple[int, ...], *at: object) -> Any:
        return self._names[name](shape if self._takes_shape[name] else shape[0], *at, **{
            parameter.argument: parameter.value_of(text)
            for parameter, text, is_taken in zip(self.parameters, values, self._taken[name])
            if is_taken})
