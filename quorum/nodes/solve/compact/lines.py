"""The compact form: one `name = formula` a line. It reads both as a plan and as a program."""

import keyword
import re
from collections.abc import Sequence
from contextlib import suppress

from quorum.core.errors import CoreError
from quorum.core.formula import read_formula
from quorum.core.plans.givens import quantity_of
from quorum.core.units import DIMENSIONLESS, Dimension, read_unit, si_unit
from quorum.nodes.solve.drafts import assemble
from quorum.schemas.plan import Known, Plan, Step, Unknown
from quorum.tools.models.failures import CallFailed

Line = tuple[str, str]

_LINE = re.compile(r"([A-Za-z_]\w*)\s*=\s*([^=#]+?)\s*(?:#.*)?")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_IMPORTS = """\
from numpy import arccos as acos, arcsin as asin, arctan as atan, ceil, cos, exp, floor, log, log10, pi
from numpy import sin, sqrt, tan"""


def read_lines(reply: str, targets: Sequence[str]) -> list[Line]:
    """The lines up to the first that gives the last target."""
    lines: list[Line] = []
    for text in reply.splitlines():
        if text.strip() and not text.lstrip().startswith(("```", "#")):
            if not (line := _LINE.fullmatch(text.strip())):
                raise CallFailed(f"The reply's line {text[:60]!r} is not `name = formula`.")
            lines.append((line[1], line[2]))
            if set(targets) <= {name for name, _ in lines}:
                return lines
    raise CallFailed(f"The reply has no line for {' and '.join(targets)}.")


def as_program(knowns: Sequence[Known], lines: Sequence[Line], targets: Sequence[str]) -> str:
    """Python with Pint. The givens carry their units, so a formula that does not balance fails."""
    source = []
    for known in knowns:
        value = quantity_of(known)
        source.append(f"{known.name} = Q({value.si!r}, {si_unit(value.dimension).text!r})")
    source += [f"{name} = {formula}" for name, formula in lines]
    parts = ", ".join(f"{name!r}: Q({_pythonic(name)}).to_base_units()" for name in targets)
    return "\n".join([_IMPORTS, *map(_pythonic, source), f"result = {{{parts}}}"])


def as_plan(knowns: Sequence[Known], lines: Sequence[Line], unknowns: Sequence[Unknown]) -> Plan:
    """A line of working takes the unit that its formula gives, and an unknown the one that it must have."""
    knowns = list(knowns)
    dimensions = {known.name: read_unit(known.unit).dimension for known in knowns}
    required = {unknown.name: unknown.unit for unknown in unknowns if unknown.unit}
    steps = []
    for name, formula in lines:
        if _NUMBER.fullmatch(formula) and name not in required:
            knowns.append(Known(name=name, value=formula))
            dimensions.setdefault(name, DIMENSIONLESS)
        else:
            unit = required.get(name) or si_unit(_dimension(formula, dimensions)).text
            steps.append(Step(kind="calculate", output=name, unit=unit, formula=formula))
            dimensions[name] = read_unit(unit).dimension
    return assemble(Plan(knowns=knowns, unknowns=list(unknowns), steps=steps))


def _dimension(formula: str, dimensions: dict[str, Dimension]) -> Dimension:
    with suppress(CoreError):  # critique reports it
        return read_formula(formula).dimension(dimensions)
    return DIMENSIONLESS


def _pythonic(text: str) -> str:
    """Physicists name a wavelength `lambda`."""
    return re.sub(r"(?<!')\b[a-z]+\b(?!')", lambda word: word[0] + "_" * keyword.iskeyword(word[0]), text)
