"""What a teacher expects beside the right value: the unit asked for, a whole equation, a full bearing."""

import re

from quorum.core.expressions.tree import Measure, Relation, units_in, walk
from quorum.core.judging.answers import Answer
from quorum.core.judging.asked import asked_in
from quorum.core.units import Unit

_NOT_FOR = {
    "J": {"moment", "torque", "couple"},
    "Bq": {"frequency", "Hz"},
    "Hz": {"activity", "Bq"},
    "Gy": {"Sv"},
    "Sv": {"Gy"},
}
"""Units that are kept for one quantity, each with the other quantities and units of its dimension."""
_FOR_AN_EQUATION = re.compile(
    r"\b(?:find|write(?: down)?|give|state|what(?: is| are|'s)|determine|form|work out|obtain|derive)"
    r" (?:the|an|its) (?:\w+ )?equations?\b(?!['’])",
    re.IGNORECASE,
)
_FULL_BEARING = re.compile(r"\b(?:three|3)[- ](?:figure|digit) bearing", re.IGNORECASE)
_THREE_FIGURES = re.compile(r"(?<!\.)\b\d{3}")


def missing_unit(key: Answer, given: Answer, problem: str) -> Unit | None:
    """The unit that the problem asks for, if the key is in it and the answer is not."""
    if not isinstance(given.value, Measure):
        return None
    own = given.value.unit
    asked = asked_in(problem)
    wanted = asked.unit_like(own)
    if not wanted or wanted.currency or (isinstance(key.value, Measure) and key.value.unit != wanted):
        return None
    is_other_scale = wanted.offset != own.offset and not asked.is_for_change
    return wanted if wanted.factor != own.factor or is_other_scale else None


def breaks_a_custom(key: Answer, given: Answer, problem: str) -> str:
    """The custom that the key keeps and the answer does not, in words."""
    keys, own = _kept_units(key), _kept_units(given)
    for symbol in sorted(own - keys):
        if _NOT_FOR[symbol] & {*keys, *asked_in(problem).wanted[:3]}:
            return f"{symbol} is the unit of another quantity"
    if _FOR_AN_EQUATION.search(problem) and _is_equation(key) and not _is_equation(given):
        return "it is not an equation"
    if _FULL_BEARING.search(problem) and _THREE_FIGURES.search(key.text):
        return "" if _THREE_FIGURES.search(given.text) else "it is not written with three figures"
    return ""


def _kept_units(answer: Answer) -> set[str]:
    """Without their prefixes."""
    symbols = [symbol for unit in units_in(answer.tree) for symbol in unit.symbols] if answer.tree else []
    return {kept for kept in _NOT_FOR for symbol in symbols if symbol.endswith(kept)}


def _is_equation(answer: Answer) -> bool:
    parts = walk(answer.tree) if answer.tree else ()
    follows_algebra = len(answer.stated.label) == 1 or "#" in answer.stated.lead  # y = \boxed{2x + 3}
    return follows_algebra or any(isinstance(part, Relation) for part in parts)
