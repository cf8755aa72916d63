"""Values that no physical situation gives."""

import re

from quorum.core.expressions.constants import CONSTANTS
from quorum.core.expressions.quantity import Quantity
from quorum.core.judging.standards import is_copy
from quorum.core.units import DIMENSIONLESS, read_unit

_A_CHANGE = re.compile(r"change|differen|delta|rise|drop|increase|decrease|gain|loss|shift|error|\bratio")
_A_SHARE = re.compile(r"probabilit|efficienc")
_FRICTION = re.compile(r"coefficient of (?:\w+ )?friction|friction coefficient|^mu [ks]\b")
_MAY_OUTRUN_LIGHT = re.compile(r"phase|apparent|classical|spot|shadow|recession")

# What cannot be negative, by its SI unit and the words that name it.
_SIZES = {
    "s": "time|period|duration|half.life|long",
    "m": "width|length|radius|diameter|thickness|side|amplitude|separation|distance|depth",
    "m^2": "area",
    "m^3": "volume",
    "m/s": "speed",
    "Hz": "frequency",
    "J": "kinetic energy|stored",
    "ohm": "resistance|impedance",
    "F": "capacitance",
    "H": "inductance",
    "kg/m^3": "density",
    "kg*m^2": "inertia",
    "N/m": "spring constant|stiffness",
    "mol": "amount|moles",
}
_MAY_BE_SIGNED = re.compile(
    "focal|image|object|virtual|curvature|lens|mirror|signed|position|displacement|velocity|component|angular"
    "|relative|frame|coordinate|before|earlier|ago|root|net "
)


def impossibility(value: Quantity, words: str) -> str | None:
    """Why `value` cannot be the quantity that `words` name, or None if it can."""
    words = words.lower().replace("_", " ")
    size = value.si
    light = CONSTANTS["speed_of_light"].quantity
    if value.dimension == light.dimension and _exceeds(abs(size), light.si):
        return None if _MAY_OUTRUN_LIGHT.search(words) else "it is faster than light"
    if _A_CHANGE.search(words):
        return None
    if size < 0 and value.dimension == read_unit("K").dimension and not value.unit.text.startswith("delta"):
        return "it is below absolute zero"
    if size < 0 and value.dimension == read_unit("kg").dimension:
        return "a mass cannot be negative"
    if size < 0 and value.dimension == DIMENSIONLESS and _FRICTION.search(words):
        return "a coefficient of friction cannot be negative"
    if size < 0 and (kind := _size_named(value, words)):
        return f"{kind} cannot be negative"
    if value.dimension == DIMENSIONLESS and (share := _A_SHARE.search(words)) and "density" not in words:
        # A bare efficiency may be meant in percent.
        most = 100 if share[0] == "efficienc" and not value.unit.is_percent else 1
        return "it must lie between 0 and 100%" if size < 0 or _exceeds(size, most) else None
    return None


def _size_named(value: Quantity, words: str) -> str | None:
    if "magnitude of" in words and value.unit.text:
        return "a magnitude"
    names = (each for unit, each in _SIZES.items() if read_unit(unit).dimension == value.dimension)
    is_size = any(re.search(rf"\b(?:wave)?(?:{each})\b", words) for each in names)
    return "this quantity" if is_size and not _MAY_BE_SIGNED.search(words) else None


def _exceeds(size: float, limit: float) -> bool:
    """A rounded 3.00×10⁸ m/s is still the speed of light."""
    return size > limit and not is_copy(size, limit)
