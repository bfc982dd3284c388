"""A method's file, loaded."""

from __future__ import annotations

import os
import sys

from .faults import Misuse, shown
from .parameters import Parameter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each with the arguments that come before the parameters.
FUNCTIONS = {"supports": ["n"], "claims": ["n"], "cell": ["n", "i", "j"], "build": ["n"],
             "stages": ["n"]}

# A function by one of these names would be ignored, and the method checked less than was meant.
MISSPELT = {"support": "supports", "claim": "claims", "explain": "stages"}


class Method:
    def __init__(self, path: str) -> None:
        self._names = _run(path)
        self.functions = [name for name in FUNCTIONS if callable(self._names.get(name))]
        if ("cell" in self.functions) == ("build" in self.functions):
            raise Misuse("it must have exactly one of the functions cell(n, i, j) and build(n)")
        self._refuse_slips()

        self.summary = self._text("__doc__").split("\n")[0]
        self.orders = self._text("orders") or ("" if "supports" in self.functions else "all")
        self.reference = self._text("reference")
        declared = self._names.get("parameters", {})
        if not isinstance(declared, dict):
            raise Misuse(f'its parameters are {shown(declared)}; give a dict, as in {{"step": 2}}')
        self.parameters = [Parameter(*item) for item in declared.items()]
        self._taken = {name: self._parameters_taken_by(name) for name in self.functions}
        for parameter, *is_taken in zip(self.parameters, *self._taken.values()):
            if not any(is_taken):
                raise Misuse(f"none of its functions takes the parameter {parameter.argument}")

    def _refuse_slips(self) -> None:
        for wrong, name in MISSPELT.items():
            if name in self._names and name not in self.functions:
                raise Misuse(f"{name} is {shown(self._names[name])}; it should be a function, "
                             f"as in `def {name}(n):`")
            if name not in self._names and callable(self._names.get(wrong)):
                raise Misuse(f"its function {wrong} would never be called; name it {name}")
        code = getattr(self._names.get("cell"), "__code__", None)
        if code and "n" in code.co_varnames[1:min(code.co_argcount, 3)]:
            raise Misuse("the arguments of cell must start with n, i, j, in that order")

    def _text(self, name: str) -> str:
        value = self._names.get(name)
        if value is None or isinstance(value, str):
            return (value or "").strip()
        raise Misuse(f"{name} is {shown(value)}; it should be words, in quotes")

    def _parameters_taken_by(self, name: str) -> list[bool]:
        """A function is given those that it names."""
        if not self.parameters:
            return []
        import inspect

        arguments = list(inspect.signature(self._names[name]).parameters.values())
        takes_all = any(argument.kind == argument.VAR_KEYWORD for argument in arguments)
        named = [argument.name for argument in arguments[len(FUNCTIONS[name]):]]
        return [takes_all or parameter.argument in named for parameter in self.parameters]

    def call(self, name: str, values: tuple[str, ...], *first: object) -> Any:
        return self._names[name](*first, **{
            parameter.argument: parameter.value_of(text)
            for parameter, text, is_taken in zip(self.parameters, values, self._taken[name])
            if is_taken})


def _module_name(file_name: str) -> str:
    return file_name.replace(".", "_")


class MethodFinder:
    """Lets a child process import a method's file, to unpickle one of its functions."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> Any:
        from importlib.machinery import SourceFileLoader
        from importlib.util import spec_from_loader

        if name.lower().endswith("_loshu_py"):
            for folder in filter(os.path.isdir, reversed(sys.path)):
                for file in os.scandir(folder):
                    if _module_name(file.name) == name:
                        return spec_from_loader(name, SourceFileLoader(name, file.path))
        return None


def _run(path: str) -> dict[str, Any]:
    """From its source each time, as cached bytecode can miss a quick edit."""
    folder, file_name = os.path.split(path)
    module = type(sys)(_module_name(file_name))
    module.__file__ = path
    sys.modules[module.__name__] = module
    # Last, so that no file there is taken for a library of the same name.
    if folder not in sys.path:
        sys.path.append(folder)
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec", dont_inherit=True), vars(module))
    return vars(module)
