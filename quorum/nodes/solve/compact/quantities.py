"""A problem about quantities. The core extracts the givens, so the model cannot miscopy or invent one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from quorum.core.constants import CONSTANTS
from quorum.core.formula import read_equation
from quorum.core.laws import Law, search
from quorum.core.plans.givens import quantity_of
from quorum.core.quantity import Quantity
from quorum.core.question import Asked
from quorum.core.units import DIMENSIONLESS, si_unit
from quorum.nodes.prompting import inert
from quorum.nodes.solve.compact.everyday import is_everyday
from quorum.nodes.solve.compact.grammars import closed_grammar, one_of, open_grammar
from quorum.nodes.solve.reading import Reading
from quorum.schemas.plan import Known, Source, Unknown
from quorum.tools.models.prompt import Prompt

_SYSTEM = "You are a physics expert. Finish the Python program. All values are in SI units."
_FUNCTIONS = ("sqrt", "sin", "cos", "tan", "asin", "acos", "atan", "log", "log10", "exp", "abs")
_FACTORS = ("0.5", "1", "2", "3", "4", "pi")
"""With those of the laws shown, the only numbers allowed. Any other would be invented, or a conversion."""
_LAWS_SHOWN = 3


class _Example(NamedTuple):
    problem: str
    laws: str
    givens: str
    find: str
    formula: str
    steps: str = ""


_EXAMPLES = (
    _Example(
        "A tractor pulls a plough with a steady force of 3 kN while moving at 1.5 m/s. Find its power.",
        "work = force * distance\npower = force * speed",
        "force = 3000  # N\nspeed = 1.5  # m/s",
        "power in W",
        "power = force * speed",
    ),
    _Example(
        "A charge of 90 C passes through a 5 ohm coil in half a minute. What is the voltage across it?",
        "voltage = current * resistance\ncharge = current * time",
        "charge = 90  # C\nresistance = 5  # ohm\ntime = 30  # s",
        "voltage in V",
        "voltage = (charge / time) * resistance",
        "current = charge / time\nvoltage = current * resistance",
    ),
    _Example(
        "A 400 g puck has 5 J of kinetic energy. How fast is it moving?",
        "momentum = mass * speed\nkinetic_energy = 0.5 * mass * speed**2",
        "mass = 0.4  # kg\nkinetic_energy = 5  # J",
        "speed in m/s",
        "speed = sqrt(2 * kinetic_energy / mass)",
    ),
    _Example(
        "A 70 kg statue stands on a round base 40 cm in diameter. What pressure does it exert?",
        "pressure = force / area\nweight = mass * g\narea = pi * radius**2",
        "mass = 70  # kg\ndiameter = 0.4  # m\ng = 9.81  # m/s^2",
        "pressure in Pa",
        "pressure = mass * g / (pi * (diameter / 2)**2)",
        "weight = mass * g\narea = pi * (diameter / 2)**2\npressure = weight / area",
    ),
)


@dataclass(frozen=True)
class Sheet:
    problem: str
    knowns: Sequence[Known]
    unknowns: Sequence[Unknown]

    @property
    def targets(self) -> list[str]:
        return [unknown.name for unknown in self.unknowns]

    def prompt(self, *, laws: Sequence[Law] = (), mistake: str = "", sample: int = 0) -> Prompt:
        """A sampled reply is far worse than a greedy one, so the second try changes the form instead.

        The first form is one formula in the given names. The second works in steps, with names of its own,
        and is not shown the mistake, which it would copy.
        """
        in_steps = sample == 1 and not laws
        shown = "\n".join(dict.fromkeys(_in_words(law) for law in laws[:_LAWS_SHOWN]))
        numbers = sorted({*_FACTORS, *re.findall(r"(?<![\w.])\d[\d.]*", shown)})
        notes = shown if in_steps or not mistake else f"{shown}\nAn earlier try failed: {mistake}"
        givens = "\n".join(f"{known.name} = {_in_si(known)}" for known in self.knowns)
        find = ", ".join(f"{each.name} in {_unit(each.name, each.unit)}" for each in self.unknowns)
        return Prompt(
            _SYSTEM,
            _question(inert(self.problem), notes, givens, find),
            examples=tuple(
                (
                    _question(each.problem, each.laws if laws else "", each.givens, each.find),
                    (in_steps and each.steps) or each.formula,
                )
                for each in _EXAMPLES
            ),
            grammar=(
                open_grammar(self.targets, one_of(numbers), _FUNCTIONS, most_lines=3)
                if in_steps
                else closed_grammar(
                    self.targets, one_of(numbers), _FUNCTIONS, [each.name for each in self.knowns]
                )
            ),
            max_tokens=(130 if in_steps else 80) * len(self.unknowns),
            sample=0 if in_steps else sample,
        )


def sheet_for(reading: Reading) -> Sheet | None:
    """None unless the problem is physics: it states quantities, asks for one, and a law bears on it."""
    question = reading.question
    if not (reading.laws and question.asked and any(each.quantity.unit.text for each in question.givens)):
        return None
    if is_everyday(reading):
        return None
    knowns = [
        known(given.name, given.quantity, "implied" if given.implied else "problem")
        for given in question.givens
    ]
    stated = {given.quantity.dimension for given in question.givens}
    for name in dict.fromkeys(s.constant for law in reading.laws[:_LAWS_SHOWN] for s in law.symbols):
        if name and CONSTANTS[name].symbol not in {each.name for each in knowns}:
            constant = CONSTANTS[name]
            if constant.quantity.dimension not in stated or len(constant.quantity.unit.parts) < 3:
                knowns.append(known(constant.symbol, constant.quantity, "constant"))
    for chain in search(reading.problem)[:1]:  # such as the density of water, which a problem leaves unsaid
        needed = [each for each in chain.knowns if each.source == "constant" and chain.is_credible]
        offered = {quantity_of(each).dimension for each in knowns if each.source == "constant"}
        knowns += [
            known(e.name, e.quantity, "constant") for e in needed if e.quantity.dimension not in offered
        ]
    taken = {each.name for each in knowns}
    return Sheet(reading.problem, knowns, [_unknown(asked, taken) for asked in question.asked])


def known(name: str, value: Quantity, source: Source) -> Known:
    exact = value.is_exact and float(f"{float(value.magnitude):.12g}") != float(value.magnitude)
    number = str(value.magnitude) if exact else f"{float(value.magnitude):.12g}"
    return Known(name=name, meaning=name.replace("_", " "), value=number, unit=value.unit.text, source=source)


def _unknown(asked: Asked, taken: set[str]) -> Unknown:
    name = asked.name
    while name in taken:
        name = f"new_{name}"
    taken.add(name)
    dimension = asked.dimension or DIMENSIONLESS
    return Unknown(name=name, meaning=asked.words, unit="rad" if asked.is_angle else si_unit(dimension).text)


def _in_si(known: Known) -> str:
    value = quantity_of(known)
    unit = "rad" if value.unit.is_angle else si_unit(value.dimension).text
    return f"{value.si:.4g}  # {_unit(known.name, unit)}" if unit else f"{value.si:.4g}"


def _unit(name: str, unit: str) -> str:
    return "rad/s" if unit == "Hz" and name.startswith("angular") else unit or "no unit"


def _in_words(law: Law) -> str:
    """The law in the names that givens get, so that the model has only to copy and rearrange."""
    names = {
        symbol.name: CONSTANTS[symbol.constant].symbol if symbol.constant else symbol.kinds[0].variable
        for symbol in law.symbols
    }
    for name in set(names.values()):
        if len(sharing := [symbol for symbol in names if names[symbol] == name]) > 1:
            names |= {symbol: f"{name}_{number}" for number, symbol in enumerate(sharing, start=1)}
    return re.sub(r"(?<![* ])([*/])(?![* ])", r" \1 ", read_equation(law.equation).rename(names).text)


def _question(problem: str, notes: str, givens: str, find: str) -> str:
    comments = [f"# {note}" for note in notes.splitlines() if note]
    return "\n".join([problem, *comments, givens, f"# Find {find}"])
