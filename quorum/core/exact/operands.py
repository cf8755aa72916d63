"""Read the mathematics in a question, and refuse whatever people often mean in another way."""

import re
from dataclasses import replace
from math import gcd

from quorum.core.bounds.errors import Unreadable
from quorum.core.exact.answers import NotUnderstood
from quorum.core.expressions.grammar import Dialect, Reading, doubts, parse
from quorum.core.expressions.grammar.numerals import NUMBER_WORDS
from quorum.core.expressions.grammar.vocabulary import FUNCTIONS, PHRASE, TRIGONOMETRIC
from quorum.core.expressions.schoolwork import is_percent
from quorum.core.expressions.tree import (
    COLLECTIONS,
    Call,
    Measure,
    Name,
    Node,
    Number,
    Relation,
    children,
    contains,
    is_call,
    names,
    number,
    units_in,
    unknowns,
    unsigned,
    walk,
)
from quorum.core.text.notation import GREEK, normalise
from quorum.core.units import NO_UNIT, Unit, read_unit

_IN_COMPLEX_NUMBERS = frozenset([*"abcdwxyzθ", "theta"])
# Each of these has a strict reading that is seldom the one meant.
_DOUBTFUL = re.compile(
    r"(?:(?<![A-Za-z])e|\d)\^-?(?:\d+|[a-z](?!i))[a-z]"  # e^2x, e^-kt
    r"|(?:√|sqrt ?)\d+[a-z]"  # sqrt 2x
    r"|(?:sin|cos|tan|ln|log) ?[a-z] ?/ ?\d"  # sin x/2
    r"|(?<![\w.])(?<!\d,)0\d|\d/\d+/\d"  # 007, or a date
    r"|(?<![A-Za-z])[a-z]\d(?!\d* ?[-+*/x)]?\d)"  # x2 for x²
    r"|\d[kKMB]\b(?<!K)|//"  # 5k, or floor division
)
_TIME_OF_DAY = re.compile(r"(?<![\d.])(?:1[0-2]|[1-9])(?:\.[0-5]\d)? ?[ap]m\b", re.IGNORECASE)
_MEASURE = r"\d+(?:\.\d+)? ?(?:[kcm]?m|[km]?g|m?[lL]|min|h|s)"
_MEASURES = re.compile(rf"(?=.*(?:[kcm]m|[km]g|m[lL]|min)){_MEASURE}(?: ?[-+] ?{_MEASURE})+")
_POWER_OVER_A_NUMBER = re.compile(r"\^-?(\d)/(\d)(?![\d.^])")
_NUMBER_WORD = "|".join([*NUMBER_WORDS, "half|halves|thirds?|quarters?|[a-z]{3,}ths?"])
_OPERATOR_OR_NUMBER = re.compile(
    rf"(?<![A-Za-z])(?:{PHRASE.pattern}|(?:{_NUMBER_WORD})(?![A-Za-z]))", re.IGNORECASE
)
_SUBTRACTION_OR_COMPARISON = re.compile(
    r"(?<!is )\b(?:less|smaller|greater|larger|bigger) than", re.IGNORECASE
)
_MAYBE_A_WORD = re.compile(
    r"(?<=[\w)] )(?:[A-Za-z]{2,}|a(?= \w))"  # after an operand and a space
    r"|^[A-Za-z]{2,}(?= [\w(])"  # at the start, before an operand
    r"|[a-z]*[aeiou][a-z]{2}\b"  # with a vowel near its end
)
_AFTER_A_FRACTION = re.compile(r"(?<=\d/\d) (?=(?![cdkmnµ]m|ft|in|yd|mi)[A-Za-z]{2}\^)")
"""The letters of `1/2 mv²` are no word, and no unit of area."""
_NOT_A_WORD = re.compile(r"sqrt|cbrt|inf|oo|sin|cos|tan|log|exp|abs|^d[a-z]$|frac|^abc$|^a?[xyz]{2,3}$")
_AND_INSIDE_A_NUMBER = re.compile(
    r"(?:hundred|thousand|million) and| and \w+[ -](?:half|third|quarter|[a-z]+th)s?\b", re.IGNORECASE
)


def _read(text: str, dialect: Dialect) -> Reading:
    try:
        reading = parse(text, dialect)
    except Unreadable:
        raise NotUnderstood from None
    for part in walk(reading.tree):
        if isinstance(part, Measure) and part.unit.labels:
            raise NotUnderstood
        if is_call(part, "apply", "side") or (is_call(part, "+", "-") and _adds_a_percentage(part)):
            raise NotUnderstood
    require_clear_angles(reading.tree)
    if _TIME_OF_DAY.search(text) and contains(reading.tree, "+", "-") and unknowns(reading.tree) <= {*"apm"}:
        raise NotUnderstood  # 5 pm - 2 pm is hardly in picometres.
    if any(gcd(int(p), int(q)) == 1 for p, q in _POWER_OVER_A_NUMBER.findall(text)):
        raise NotUnderstood  # 27^2/3 may be the cube root of the square.
    open_choices = [doubt for doubt in doubts(reading) if doubt.trees]
    if any(doubt.is_even for doubt in open_choices):
        raise NotUnderstood
    taken = (doubt.taken for doubt in open_choices if not doubt.taken.endswith("its bracket"))
    return replace(reading, notes=(*reading.notes, *taken))


def require_clear_angles(node: Node) -> None:
    """sin 30 is more likely in degrees than in radians, but it does not say so."""
    angles = (unsigned(part.args[0]) for part in walk(node) if is_call(part, *TRIGONOMETRIC))
    if any(isinstance(angle, Number) and angle.value > 6 for angle in angles):
        raise NotUnderstood


def _adds_a_percentage(node: Call) -> bool:
    """80 + 10% may mean 88 or 80.1."""
    left, right = map(is_percent, node.args)
    return right and not left and node.args[0] != number(1)


def is_value(node: Node) -> bool:
    return not any(isinstance(part, Relation) or is_call(part, *COLLECTIONS, "±", "∓") for part in walk(node))


def arithmetic(text: str) -> Reading:
    """One value with no unknowns. It may have units."""
    reading = _read(text, Dialect())
    harmless = re.sub(r"\d(?: ?[xCP] ?|e-?)\d|m[23]\b", "1*1", text)  # 3x4, 5C2, 3e8 and m2 hold no variable.
    if unknowns(reading.tree) or not is_value(reading.tree) or _DOUBTFUL.search(harmless):
        raise NotUnderstood
    return reading


def algebra(text: str) -> Reading:
    """Anything in letters. The only units are degrees and percent."""
    plain = normalise(text)
    if _DOUBTFUL.search(re.sub(r"\d[kKMB]\b|log\d+", "1", plain).replace("_", "_ ")):
        raise NotUnderstood
    reading = _read(text, Dialect(letter_units=False))
    if any(unit.text not in ("deg", "%") for unit in units_in(reading.tree)):
        raise NotUnderstood
    if any(name.startswith("Δ") or name.endswith("'") or "/" in name for name in unknowns(reading.tree)):
        raise NotUnderstood
    if _may_be_a_letter_i(reading.tree):
        raise NotUnderstood
    if unknowns(reading.tree) and contains(reading.tree, "mod"):
        raise NotUnderstood  # In "3x = 1 mod 7" the modulus belongs to the whole equation.
    if _SUBTRACTION_OR_COMPARISON.search(plain):
        raise NotUnderstood  # "3 less than x is 5"
    source = _AFTER_A_FRACTION.sub("*", reading.source)
    for word in _MAYBE_A_WORD.findall(_OPERATOR_OR_NUMBER.sub("+ 1", source)):
        known = word.lower() in FUNCTIONS or word in GREEK
        if not known and not _NOT_A_WORD.search(word):
            raise NotUnderstood  # It could be a product of letters, but it is more likely a word.
    return reading


def _may_be_a_letter_i(node: Node) -> bool:
    """The i of i²t is a current, that of (1 + i)ⁿ a rate, and that of xⁱ an index."""
    i, letters = Name("i"), unknowns(node)
    if not letters or "i" not in names(node):
        return False
    return not letters <= _IN_COMPLEX_NUMBERS or any(
        is_call(part, "^") and i in part.args for part in walk(node)
    )


def expression(text: str) -> Reading:
    reading = algebra(text)
    if not is_value(reading.tree):
        raise NotUnderstood
    return reading


def variable(text: str) -> str:
    node = algebra(text).tree
    if not isinstance(node, Name) or not unknowns(node):
        raise NotUnderstood
    return node.name


def unit_named(text: str) -> Unit:
    try:
        unit = read_unit(re.sub(r"^(?:an?|the) (?=\w\w)", "", text))
    except Unreadable:
        raise NotUnderstood from None
    # Pint also knows "points", "bits" and "drops", which a question seldom means as units.
    if unit == NO_UNIT or not unit.is_everyday:
        raise NotUnderstood
    return unit


def formula(text: str) -> Reading:
    """An expression to rewrite. Letters with no sign among them are more likely a name, as DNA is."""
    reading = expression(text)
    if unknowns(reading.tree) and re.fullmatch(r"[A-Za-z]\w+", text):
        raise NotUnderstood
    return reading


def measures(text: str) -> Reading | None:
    """A sum such as `2kg + 300g`, in which a unit of two letters shows that the letters are no algebra."""
    if not _MEASURES.fullmatch(text):
        return None
    reading = arithmetic(re.sub(r"(?<=\d)(?=[A-Za-z])", " ", text))
    if len({unit.dimension for unit in units_in(reading.tree)}) > 1:
        raise NotUnderstood
    return reading


def value(text: str) -> Reading:
    """Arithmetic, or an expression in letters. In "3m + 2m" the letter is a variable."""
    if measured := measures(text):
        return measured
    try:
        reading = arithmetic(text)
    except NotUnderstood:
        return formula(text)
    is_glued = any(not letter.startswith(" ") and len(letter) == 1 for letter in reading.letter_units)
    return expression(text) if is_glued else reading


def items(text: str) -> list[str]:
    """The members of "a, b and c". A comma before three digits groups thousands, unless others do not."""
    if _AND_INSIDE_A_NUMBER.search(text) or text.count(" and ") > 1:
        raise NotUnderstood
    groups_thousands = re.search(r"\d,\d{3}(?!\d)", text)
    if groups_thousands and re.search(r",(?! |\d{3}(?!\d))", text):
        raise NotUnderstood
    if not groups_thousands and re.search(r"\d,\d", text) and re.search(r"\d and |, \d", text):
        raise NotUnderstood  # "1,5 and 2,5" may be two decimals.
    return re.split(r",? and |, " if groups_thousands else r",? and |, ?", text)


def conditions(node: Node) -> list[Relation]:
    """The relations in a list of them."""
    if isinstance(node, Relation) and all(map(is_value, node.args)) and set(node.signs) <= set("=≠<≤>≥"):
        return [node]
    if not is_call(node, "list", "and", "or"):
        raise NotUnderstood
    return [relation for part in children(node) for relation in conditions(part)]


def notes(reading: Reading, *, calculus: bool = False) -> tuple[str, ...]:
    """The readings taken, as steps."""
    taken = list(reading.notes)
    for part in walk(reading.tree):
        if part == Name("i") and unknowns(reading.tree):
            taken.append("i is the imaginary unit")
        if is_call(part, "log") and len(part.args) == 1:
            taken.append("log is the natural logarithm" if calculus else "log is to base 10")
        if is_call(part, *TRIGONOMETRIC) and isinstance(part.args[0], Number) and part.args[0].value:
            taken.append("an angle with no unit is in radians")
    return tuple(f"Reading: {note}." for note in dict.fromkeys(taken))


def bracket_at(text: str, opening: int) -> str:
    """What the bracket that opens there holds. Nothing, if it is never closed."""
    level = 0
    for position in range(opening, len(text)):
        level += {"(": 1, ")": -1}.get(text[position], 0)
        if not level:
            return text[opening + 1 : position]
    return ""
