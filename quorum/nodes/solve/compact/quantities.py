"""A problem about quantities. The core extracts the givens, so the model cannot miscopy or invent one."""

from collections.abc import Sequence
from dataclasses import dataclass

from quorum.core.constants import CONSTANTS
from quorum.core.formula import read_equation
from quorum.core.laws import Law
from quorum.core.plans.givens import quantity_of
from quorum.core.quantity import Quantity
from quorum.core.question import Asked
from quorum.core.units import DIMENSIONLESS, si_unit
from quorum.nodes.prompting import inert
from quorum.nodes.solve.compact.lines import grammar
from quorum.nodes.solve.reading import Reading
from quorum.schemas.plan import Known, Source, Unknown
from quorum.tools.models.prompt import Prompt

_SYSTEM = (
    "You solve physics problems. Write formulas in Python that use the given names. All values are in SI."
)
_FUNCTIONS = ("sqrt", "sin", "cos", "tan", "asin", "acos", "atan", "log", "log10", "exp", "abs")
_FACTORS = '"0.5" | "1" | "2" | "3" | "4" | "8" | "10"'
"""The only numbers allowed: those that occur in laws. Any other would be invented, or a second conversion."""
_LAWS_SHOWN = 3

# Each is a problem, its givens, what to find, the laws that the planner would be shown, and the reply.
_EXAMPLES = (
    (
        "A tractor pulls a plough with a steady force of 3 kN while moving at 1.5 m/s. Find its power.",
        "force = 3000 N\nspeed = 1.5 m/s",
        "power in W",
        "work = force * distance\npower = force * speed",
        "power = force * speed",
    ),
    (
        "A charge of 90 C passes through a 5 ohm coil in half a minute. What is the voltage across it?",
        "charge = 90 C\nresistance = 5 ohm\ntime = 30 s",
        "voltage in V",
        "voltage = current * resistance\ncharge = current * time",
        "current = charge / time\nvoltage = current * resistance",
    ),
    (
        "A 400 g puck has 5 J of kinetic energy. What is its momentum?",
        "mass = 0.4 kg\nkinetic_energy = 5 J",
        "momentum in kg*m/s",
        "momentum = mass * speed\nkinetic_energy = 0.5 * mass * speed**2",
        "speed = sqrt(2 * kinetic_energy / mass)\nmomentum = mass * speed",
    ),
    (
        "A 70 kg statue stands on a round base 40 cm in diameter. What pressure does it exert?",
        "mass = 70 kg\ndiameter = 0.4 m\ng = 9.81 m/s^2",
        "pressure in Pa",
        "pressure = force / area\nweight = mass * g\narea = pi * radius**2",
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
        given = "\n".join(f"{known.name} = {_in_si(quantity_of(known))}" for known in self.knowns)
        find = ", ".join(f"{each.name} in {each.unit}" if each.unit else each.name for each in self.unknowns)
        shown = "\n".join(dict.fromkeys(_in_words(law) for law in laws[:_LAWS_SHOWN]))
        return Prompt(
            _SYSTEM,
            _question(inert(self.problem), given, find, shown, mistake),
            examples=tuple(
                (_question(problem, given, find, hints if laws else ""), reply)
                for problem, given, find, hints, reply in _EXAMPLES
            ),
            grammar=grammar(targets=self.targets, numbers=_FACTORS, functions=_FUNCTIONS, most_lines=4),
            max_tokens=160 * len(self.unknowns),
            sample=sample,
        )


def sheet_for(reading: Reading) -> Sheet | None:
    """None unless the problem states quantities, asks for one, and a law bears on it."""
    question = reading.question
    if not (reading.laws and question.asked and any(each.quantity.unit.text for each in question.givens)):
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


def _in_si(value: Quantity) -> str:
    return f"{value.si:.4g} {'rad' if value.unit.is_angle else si_unit(value.dimension).text}".rstrip()


def _in_words(law: Law) -> str:
    """The law in the names that givens get, so that the model has only to copy and rearrange."""
    names = {
        symbol.name: CONSTANTS[symbol.constant].symbol if symbol.constant else symbol.kinds[0].variable
        for symbol in law.symbols
    }
    for name in set(names.values()):
        if len(sharing := [symbol for symbol in names if names[symbol] == name]) > 1:
            names |= {symbol: f"{name}_{number}" for number, symbol in enumerate(sharing, start=1)}
    return read_equation(law.equation).rename(names).text


def _question(problem: str, given: str, find: str, laws: str, mistake: str = "") -> str:
    sections = [
        problem,
        f"Given:\n{given}",
        laws and f"Laws:\n{laws}",
        mistake and f"Avoid this error: {mistake}",
    ]
    return "\n".join([*filter(None, sections), f"Find: {find}"])
