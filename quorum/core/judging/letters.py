"""A verdict claims that both answers were understood, which their letters may leave in doubt."""

import re
from collections.abc import Iterator
from fractions import Fraction

from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import (
    Measure,
    Node,
    Number,
    Relation,
    call,
    children,
    is_call,
    names,
    number,
    units_in,
    unknowns,
    walk,
)
from quorum.core.judging.answers import Answer
from quorum.core.judging.asked import asked_in
from quorum.core.judging.instructions import pattern_in
from quorum.core.judging.items import is_plain_number
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome, unsure, wrong_units

_ALGEBRA = frozenset("xyznij")
"""Letters that are neither a unit nor a label."""
_LABEL = re.compile(r"^([A-Z][a-z]?) ?\d+[a-z]?:? (?=[\w(])")
_LIKE_A_WORD = re.compile(
    r"(?<![\w\\])(?:(?:[A-Za-z]{2,}|[A-Z])(?= (?:[-–] )?[£$€]\d)|[A-Za-z]{2,}(?= \(?\d)"
    r"|(?=[A-Za-z]*[AEIOUaeiouy])[A-Z][a-z]+\b)"
)
"""Letters that stand before a value, or are spelled as a name is: `VAT £12`, `amy 24`, `Ben`."""
_ABOUT_A_FORCE = re.compile(r"\b(?:force|tension|thrust|normal reaction|mass \d*m)\b", re.IGNORECASE)
_IN_SHORT = (
    (r"\dg(?: N)?\.?$", r"\d ?k?N$"),  # 5g, a weight
    (r"\d ?e\.?$", r"\d\}? ?C$"),  # 2e, a charge
    (r"kgm", r"kg[ ·*]m|N ?s"),
    (r"kg[ ·/]?C\b", r"kg.*(?:K|°C)"),
    (r"\d ?/ ?s\.?$", r"Hz|Bq|s\^|s⁻"),
    (r"\d ?pc\.?$|^± ?[\d.]+ ?%$", r"^[\d.]+ ?%$"),
)
"""Short ways to write a unit that the grammar reads as something else, each with the keys that suggest it."""
_ELECTRICAL = re.compile(r"\b(?:charge|coulomb|capacit|farad)", re.IGNORECASE)
_THERMAL = re.compile(r"\b(?:temperature|celsius|centigrade|fahrenheit|kelvin|degree)|° ?[CF]|\d ?K\b", re.I)
_NUMBER_AND_UNIT = re.compile(r"(?:\w ?= ?)?(-?[\d.,/]+) ?([A-Za-z]{1,3})\.?")


def misread_letters(key: Answer, given: Answer, as_read: Answer, options: Options) -> Outcome | None:
    """Why a given answer that differs from the key may not mean what it was read as."""
    if not (key.value and given.value and as_read.value):
        return None
    if _may_be_one_unit(key.text, given.text) and units_in(key.value):
        return unsure(f"I cannot tell whether '{given.text}' is meant as {key}.")
    if any(re.search(short, given.text) and re.search(beside, key.text) for short, beside in _IN_SHORT):
        return unsure(f"I cannot tell which unit '{given.text}' is in.")
    if any(map(_is_compound, walk(given.value))) and not unknowns(key.value):
        return unsure(f"I cannot tell whether '{given.text}' is a product or one measure in two parts.")
    end = as_read.value.args[-1] if isinstance(as_read.value, Relation) else as_read.value
    strays = {name[0] for name in unknowns(end)} - options.dialect.variables - _ALGEBRA
    strays -= {name[0] for name in unknowns(key.value)}
    if unknowns(key.value):
        strays &= set("".join(_LABEL.findall(given.text)))
    if strays and "\\" not in given.text:  # as in `Q3 5`, `1h30`, `350p` and `S 40° W`
        return unsure(f"I cannot tell whether '{min(strays)}' is algebra, a word, a label or a unit.")
    if word := _word_as_product(key, as_read, options) or _word_as_product(as_read, key, options):
        return unsure(f"I cannot tell whether '{word}' is a word or a product of letters.")
    return None


def _word_as_product(answer: Answer, other: Answer, options: Options) -> str | None:
    """A word that was read letter by letter, though nothing else shows that its letters are variables."""
    if not (answer.value and other.tree):
        return None
    own, variables = names(answer.value), names(other.tree) | options.dialect.variables
    for word in _LIKE_A_WORD.findall(answer.text):
        if set(word) <= own and 2 * len(set(word) & variables) < len(set(word)):
            return str(word)
    return None


def respellings(answer: Answer, other: Answer, options: Options) -> Iterator[str]:
    """What an answer may have meant, to judge by the other: `5X` for 5x, `x2` for x², a bare value in SI."""
    if not (answer.value and other.value):
        return
    letters, text = unknowns(other.value), answer.text
    for name in unknowns(answer.value) - letters:
        if len(name) == 1 and name.swapcase() in letters - unknowns(answer.value):
            text = text.replace(name, name.swapcase())
        elif re.fullmatch(r"\w_\d", name) and name[0] in letters:
            text = text.replace(name[0] + name[2], f"{name[0]}^{name[2]}")
    if text != answer.text:
        yield text
    if (pattern := pattern_in(options.problem, options.dialect)) and len(blanks := unknowns(pattern[1])) == 1:
        yield pattern[0].replace(min(blanks), f"({pretty(answer.value)})")  # n = 2.5, for the form 1:n
    if options.problem and isinstance(other.value, Measure) and is_plain_number(answer.value):
        asked, unit = asked_in(options.problem), other.value.unit
        is_in_si = asked.stated and all(each.factor == 1 for each in asked.stated) and not asked.requested
        if is_in_si and unit.factor != 1 and unit.dimension not in {each.dimension for each in asked.stated}:
            yield pretty(Measure(call("/", answer.value, number(Fraction(unit.factor))), unit))


def _may_be_one_unit(key: str, given: str) -> bool:
    """`5 M` may be 5 m in capitals, and `30 m` may be 30 min. `5 MW` is not 5 mW."""
    a, b = _NUMBER_AND_UNIT.fullmatch(key), _NUMBER_AND_UNIT.fullmatch(given)
    if not (a and b) or a[1] != b[1]:
        return False
    is_in_capitals = (a[2].islower() or a[2] == "mL") and b[2] == a[2].upper()
    return is_in_capitals or (a[2] in ("min", "mi") and b[2] == "m")


def _is_compound(node: Node) -> bool:
    """A measure and then a number, with no sign between them: `2kg 500`, `£4 50p`."""
    if not is_call(node, "*") or node.style != "implicit":
        return False
    first, second = children(node)
    size = second.value if isinstance(second, Measure) else second
    is_bracketed = isinstance(first, Measure) and first.style == "bracketed"
    return isinstance(first, Measure) and isinstance(size, Number) and not is_bracketed


def weight_as_milligrams(key: Answer, given: Answer, options: Options) -> Outcome | None:
    """The `3mg` of a mechanics problem is three times a weight, which nobody spells as milligrams."""
    if "milligram" not in given.text or not re.search(r"\dmg\b", key.text):
        return None
    is_force = re.match(r"[FNRTW] ?=", key.text) or _ABOUT_A_FORCE.search(options.problem)
    if is_force or "m" in options.dialect.variables:
        return unsure(f"I cannot tell whether the mg of '{key.text}' is a unit, or m times g.")
    return None


def charge_as_degrees(key: Answer, given: Answer, options: Options) -> Outcome | None:
    """A key in C or F is in coulombs or farads, unless the problem is about temperature."""
    own, other = (
        {unit.text for unit in units_in(each.tree)} if each.tree else set() for each in (key, given)
    )
    if not (own and own <= {"C", "F"} and (other - own) & {"C", "F", "K", "degC", "degF"}):
        return None
    is_electrical, is_thermal = (bool(words.search(options.problem)) for words in (_ELECTRICAL, _THERMAL))
    if is_electrical == is_thermal:
        return unsure(f"I cannot tell whether {key} is a temperature.")
    return wrong_units(f"{given} does not measure what {key} does.") if is_electrical else None
