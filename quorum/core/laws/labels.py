"""Whether what an author calls a variable or a step suits a law. Dimensions cannot tell work from torque."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from quorum.core.expressions.constants import CONSTANTS
from quorum.core.expressions.quantity import Quantity
from quorum.core.judging.standards import is_roughly
from quorum.core.laws.library import Symbol
from quorum.core.laws.retrieval import words_of

# On each line are things of which a quantity or a law can be only one.
_CONTRASTS = """\
initial original | final | average steady mean
acceleration | deceleration retardation
radius | diameter
torque | work energy
source | listener observer
peak amplitude | rms
series | parallel
approaching approaches toward towards | receding recedes away
up | down
upward upwards | downward downwards
top highest | bottom lowest
horizontal | vertical
charging | discharge discharging discharges
rise warming heating | fall cooling
solid | hollow shell walled tube
sphere ball marble | disc disk cylinder | hoop ring point particle massless | rod | cone conical slant
centre center middle | end
open | closed
monatomic | diatomic"""
_SIDES = [[frozenset(side.split()) for side in line.split("|")] for line in _CONTRASTS.splitlines()]

# A label with one of these words also fits a symbol that is described by the first word.
_KINDS_OF = {
    "distance": "displacement separation position range path spacing gap far arm depth",
    "height": "depth altitude drop elevation rise fallen dropped vertical",
    "extension": "stretch compression compressed elongation displacement amplitude deformation",
    "separation": "distance apart",
    "spacing": "separation distance",
    "radius": "radii",
    "length": "side",
    "thickness": "width length",
    "time": "duration interval long",
    "force": "weight tension thrust friction drag load pull push",
    "energy": "work heat",
    "work": "energy",
    "heat": "energy",
    "voltage": "emf potential",
    "emf": "voltage",
    "angular": "omega",
    "observed": "heard detected perceived apparent",
    "combined": "net whole both system",
}
_TAKES_A_FACTOR = ("m", "s", "Hz", "1/s", "rad/s", "")
"""Half a length or a period is another length or time, so only its label can tell a slip from a choice."""


@dataclass(frozen=True)
class Labelled:
    """A variable's value, and what its author says that it is."""

    value: Quantity
    meaning: str = ""
    is_symbol: bool = False
    """It has no number, so only the unit of `value` counts."""

    @cached_property
    def words(self) -> frozenset[str]:
        said = words_of(self.meaning)
        implied = [kind for kind, examples in _KINDS_OF.items() if said & words_of(examples)]
        if self.value.unit.is_angle:
            implied.append("angle")
        elif re.search("rad|rpm|rev", self.value.unit.text):
            implied.append("angular")
        if _is_roughly(self.value, "standard_gravity") or re.search(r"\bg$", self.meaning):
            implied.append("gravity")
        return said | words_of(" ".join(implied))

    def can_be(self, symbol: Symbol) -> bool:
        if self.value.dimension != symbol.dimension:
            return False
        return not symbol.constant or self.is_symbol or _is_roughly(self.value, symbol.constant)


Binding = Mapping[Symbol, Labelled]


def _is_roughly(value: Quantity, constant: str) -> bool:
    tabled = CONSTANTS[constant].quantity
    return value.dimension == tabled.dimension and is_roughly(abs(value.si), tabled.si)


def fits(variable: Labelled, symbol: Symbol) -> bool:
    if symbol.meaning.endswith("height") and not variable.words & words_of("height size"):
        return False  # an image's distance shares a word with its height
    if "combi" in words_of(symbol.meaning) - variable.words:
        return False
    return bool(symbol.constant and not variable.is_symbol) or _shared(variable, symbol) > 0


def could_hide_a_factor(binding: Binding) -> bool:
    """Whether a variable may be a multiple of what its symbol means, as a rod's length is of a lever arm."""
    return any(
        symbol.unit in _TAKES_A_FACTOR and not fits(variable, symbol) for symbol, variable in binding.items()
    )


def is_mislabelled(binding: Binding) -> bool:
    """Whether a variable is said to be something other than its symbol."""
    for symbol, variable in binding.items():
        rivals = (other for other in binding if other.dimension == symbol.dimension and not other.constant)
        own, meant = _shared(variable, symbol), words_of(symbol.meaning)
        if symbol.constant or not words_of(variable.meaning):
            continue
        if contradicts(variable.meaning, symbol.meaning) or any(_shared(variable, s) > own for s in rivals):
            return True
        if symbol.unit in ("Hz", "rad/s") and ("angul" in meant) != ("angul" in variable.words):
            return True
        if symbol.unit == "m/s^2" and "gravi" in meant - variable.words:
            return True
    return False


def mixes_subscripts(names: Mapping[Symbol, str]) -> bool:
    """Whether a law's p1 and v1 are taken for an author's p1 and v2."""
    pairs = {(symbol.name[-1], name[-1]) for symbol, name in names.items()}
    return bool(pairs & {("1", "1"), ("2", "2")} and pairs & {("1", "2"), ("2", "1")})


@lru_cache(maxsize=8192)
def contradicts(said: str, meant: str) -> bool:
    """Whether one speaks of a sphere and the other of a disc, or of any other such pair."""
    ours, theirs = (set(re.findall("[a-z]+", text.lower())) for text in (said, meant))
    for sides in _SIDES:
        taken, needed = ({side for side in sides if side & words} for words in (ours, theirs))
        if taken and needed and not taken & needed:
            return True
    return False


def _shared(variable: Labelled, symbol: Symbol) -> int:
    return len(variable.words & words_of(symbol.meaning))
