"""Run one program and describe its answer. Every sandbox uses this file.

The host imports it for the two constants, so the scientific libraries are imported only on use.
"""

import contextlib
import importlib
import inspect
import io
import json
import math
import sys
import traceback
from typing import Any, TextIO

from .answers import describe

READY = "quorum-ready"
MARKER = "\x1equorum-reply:"

_FILENAME = "<program>"
_ANSWER_NAMES = ("result", "ans", "answer")
_PRELOADED = ("constants", "integrate", "linalg", "optimize", "special")
# These libraries import and build much on first use. Doing that once halves a typical program's time.
_EXERCISE = """
x = sp.Symbol("x")
result = [
    sp.solve(sp.Eq(x**2, 2.5), x), sp.integrate(x * sp.sin(x), (x, 0, 1)), sp.simplify(sp.sin(x) / sp.cos(x)),
    (Q(1.0, "km") / Q(2, "hour")).to("m/s"), np.linalg.solve(np.eye(2), np.ones(2)),
]
"""


class Harness:
    """The warm libraries. Build it once, then run one program in each fork or process."""

    def __init__(self) -> None:
        import numpy
        import pint
        import sympy

        registry_class = pint.UnitRegistry
        registry: Any = registry_class()

        def warm_registry(*args: Any, **kwargs: Any) -> Any:
            return registry_class(*args, **kwargs) if args or kwargs else registry

        pint.set_application_registry(registry)  # type: ignore[no-untyped-call]
        vars(pint)["UnitRegistry"] = warm_registry
        self._names = {"ureg": registry, "Q": registry.Quantity, "math": math, "np": numpy, "sp": sympy}
        self._folders = sorted((folder for folder in sys.path if len(folder) > 1), key=len, reverse=True)
        # The libraries' first-use work is done now, and not in a program's time.
        for name in _PRELOADED:
            importlib.import_module(f"scipy.{name}")
        importlib.import_module("numpy.random")
        describe(self._evaluate(_EXERCISE), _EXERCISE)

    def run(self, code: str, max_output: int, stream: TextIO) -> None:
        """Write what the program prints to `stream`, then the marker and a JSON reply."""
        _reseed()
        sys.stdin = io.StringIO()
        reply: dict[str, object]
        try:
            with (
                contextlib.redirect_stdout(_Capped(stream, max_output)),
                contextlib.redirect_stderr(_Capped(io.StringIO(), 0)),  # Warnings name our files.
            ):
                reply = {"outputs": describe(self._evaluate(code), code)}
        except BaseException as error:
            reply = {"error": self._explain(error, code)}
        # The host refuses a reply this long, so there is no point in sending more of it.
        stream.write(MARKER + json.dumps(reply)[: max_output + 10_000])
        stream.flush()

    def _evaluate(self, code: str) -> object:
        names: dict[str, Any] = {"__name__": "__main__", "exit": sys.exit, "quit": sys.exit, **self._names}
        try:
            exec(compile(code, _FILENAME, "exec"), names)
        except SystemExit as request:
            if request.code:
                raise
        for name in _ANSWER_NAMES:
            if names.get(name) is not None:
                return names[name]
        return names["solve"]() if _is_entry_point(names.get("solve")) else None

    def _explain(self, error: BaseException, code: str) -> str:
        """The error's type, its message without our paths, and the program's line at fault."""
        frames = traceback.walk_tb(error.__traceback__)
        places = [line for frame, line in frames if frame.f_code.co_filename == _FILENAME]
        number, message = places[-1] if places else None, str(error)
        if isinstance(error, SyntaxError) and error.filename == _FILENAME:
            number, message = error.lineno, error.msg
        name = type(error).__name__
        if isinstance(error, MemoryError):
            name, message = "MemoryError", "the program needed more memory than it is allowed"
        for folder in self._folders:
            message = message.replace(folder, "...")
        text = f"{name}: {_shorten(message, 300)}" if message else name
        lines = code.split("\n")
        if number and number <= len(lines):
            text += f" (line {number}: {_shorten(lines[number - 1], 160)})"
        return text


class _Capped(io.TextIOBase):
    """Passes on just enough past the cap for the host to see that it was broken."""

    encoding = "utf-8"

    def __init__(self, stream: TextIO, cap: int) -> None:
        self._stream = stream
        self._left = cap + 1

    def write(self, text: str) -> int:
        if part := text[: self._left]:
            self._left -= len(part)
            self._stream.write(part)
            if "\n" in part or not self._left:
                self._stream.flush()
        return len(text)


def _reseed() -> None:
    """Forks would repeat one random stream, and parallel simulations would then agree falsely."""
    for name in ("random", "numpy.random", "sympy.core.random"):
        importlib.import_module(name).seed()


def _is_entry_point(function: Any) -> bool:
    """True for the program's own `solve()`, but not for SymPy's or for a helper that needs arguments."""
    if not callable(function) or getattr(function, "__module__", None) != "__main__":
        return False
    try:
        inspect.signature(function).bind()
    except TypeError:
        return False
    return True


def _shorten(text: str, length: int) -> str:
    text = " ".join(text[: 4 * length].split())
    return text if len(text) <= length else text[: length - 3] + "..."
