"""Read a unit, alone or from the middle of running text."""

import re
from fractions import Fraction
from functools import lru_cache

from quorum.core.bounds.errors import Unreadable
from quorum.core.text.notation import normalise
from quorum.core.units.dimension import Power
from quorum.core.units.unit import LABEL, NO_UNIT, TEN, Unit, pint_symbol
from quorum.core.units.vocabulary import (
    CURRENCIES,
    PHRASE,
    PHRASE_SYMBOLS,
    PREFIX_WORDS,
    PRODUCTS,
    SYMBOLS,
    WORDS,
)

_Parts = list[tuple[str, Power]]
_Found = tuple[_Parts, int]

_GAP = re.compile(r"[ ‹›]*")
_WORD = re.compile(r"(?:μ[ ‹]*)?(?:Δ?°[CFR](?![A-Za-z])|[A-Za-zΩÅåö]+(?:_[A-Za-z]+)*)|[°%‰$€£¥₹¢]")
_SHAPE = re.compile(r"(square|sq\.?|cubic|cu\.?|reciprocal|inverse)[ ‹›-]+", re.IGNORECASE)
_POWER = re.compile(
    r"[ ›]*\^ *(?:[({] *([-+]? *\d{1,2}(?:\.\d{1,3}|/[1-9])?) *[)}]|([-+]? *\d{1,2}(?:\.\d{1,3})?)(?!\d))"
    r"|[ ›]+(squared|cubed)\b"
)
_GLUED_POWER = re.compile(r"(-[1-4]|[23])(?![\w(]|\.\d|/\d)")
_SUBTRACTED = re.compile(r"-\d ?(?!(?:and|or|is|at|to|for)\b)[A-Za-z]{1,3}(?![A-Za-z]|-\d|\^)")
_JOINT = re.compile(
    r"[ ‹›]*(/|per\b|an?(?= (?:hour|minute|second|day|week|month|year)\b)|\*|(?<! )[-.](?=\w))?"
)
# What follows "in" when it means inches and is no preposition.
_INCHES = re.compile(
    r"›| *(?:$|[^\w\s$(‹\\]|\d+ *(?:in|ft)|(?:long|wide|tall|high|deep|to|in|into|by|x|and|is)\b)"
)
_PRICE = re.compile(r"[$€£¥₹]›? ?[-.\d(\\]")
_VARIABLE_FACTOR = re.compile(r"(?:.\* ?[dgtuS]| / [dtuS]|(?<=m )\* [hl](?!\^))(?![A-Za-z])")
_TEN = re.compile(r"[ ‹*x]*(?:10 *\^ *|1(?:\.0+)?[eE])[({]?([-+]?\d{1,2})[)}]?[ ›*]*")
_NO_UNIT = frozenset(
    {"", "1", "-", "dimensionless", "unitless", "none", "count", "number", "ratio", "no unit"}
)
_COUNTED = re.compile(
    r"(?:electron|proton|photon|atom|molecule|particle|nucleu|nuclei|turn|cycle|time|item|unit|beat|decay|line)s?"
)
# A space joins a word to these only: "newton metres" is a unit, but "5 metres second" is not.
_LEADS_PRODUCT = frozenset(
    {"N", "kN", "W", "kW", "MW", "GW", "A", "mA", "J", "Pa", "ohm", "kg", "ft", "V", "C"}
)
_SHAPES = {"sq": 2, "cu": 3, "re": -1, "in": -1}


class _Scanner:
    """`alone` says that the text is known to be a unit, so rare and ambiguous spellings are safe."""

    def __init__(self, text: str, *, alone: bool, variables: frozenset[str] = frozenset()) -> None:
        self.text, self.alone, self.variables = text, alone, variables

    def product(self, start: int, nesting: int = 0) -> _Found | None:
        found = self.factor(start, nesting)
        if found and found[1] == len(self.text):
            return found
        parts, end = found or ([], start)
        if not found and not self.alone and not self.text.startswith("per ", self.skip(start)):
            return None
        sign = 1
        while len(parts) < 12 and (joint := _JOINT.match(self.text, end)):
            operator = joint[1] or ""
            divides = operator in ("/", "per", "a", "an")
            found = self.factor(joint.end(), nesting, divisor=divides)
            if not found or not self.joins(parts, operator, joint.end(), found, below=sign < 0):
                break
            more, end = found
            # "J/kg K" and "J/mol·K" put everything after the stroke below it; "m/s*kg" does not.
            if divides:
                sign = -1
            elif operator == "*" and more[0][0] not in ("K", "degC", "mol", "s"):
                sign = 1
            parts += [(symbol, power * sign) for symbol, power in more]
        return (parts, end) if parts else None

    def joins(self, parts: _Parts, operator: str, start: int, found: _Found, *, below: bool) -> bool:
        if not self.alone and _PRICE.match(self.text, self.skip(start)):  # 3 kg × $4
            return False
        if not self.alone and _VARIABLE_FACTOR.match(self.text, start - 2):  # 15 N × d
            return False
        if self.alone or operator in ("/", "per", "*"):
            return True
        word = self.text[start : found[1]].strip(" ‹›")
        if operator in ("a", "an"):
            return len(parts) == 1
        if not parts or parts[-1][0] in {"%", "deg", *CURRENCIES} or word in {"in", "%", *CURRENCIES}:
            return False
        if operator or (len(word) > 3 and word.isalpha()):
            return parts[-1][0] in _LEADS_PRODUCT or (below and found[0][0][0] in ("K", "degC"))
        return word != "A" or not re.match(r" [a-z]", self.text[found[1] : found[1] + 2])

    def factor(self, start: int, nesting: int, *, divisor: bool = False) -> _Found | None:
        power: Power
        position, power = self.skip(start), 1
        if shape := _SHAPE.match(self.text, position):
            position, power = shape.end(), _SHAPES[shape[1][:2].lower()]
        if self.text.startswith(("(", "{"), position) and (divisor or self.alone) and nesting < 3:
            inner = self.product(position + 1, nesting + 1)
            if not inner or not self.text.startswith((")", "}"), self.skip(inner[1])):
                return None
            parts, end, split = inner[0], self.skip(inner[1]) + 1, 0
        elif found := self.atom(position, divisor=divisor or bool(shape)):
            parts, end = found
            split = len(parts) - 1
        else:
            return None
        if raised := _POWER.match(self.text, end):
            written = raised[1] or raised[2] or {"squared": "2", "cubed": "3"}[raised[3]]
            power, end = power * Fraction(written.replace(" ", "")), raised.end()
        elif (raised := _GLUED_POWER.match(self.text, end)) and self.takes_glued_power(position, end):
            power, end = power * int(raised[1]), raised.end()
        if parts == [("ms", 1)] and power in (-1, -2):  # School notation for metres per second.
            parts, split = [("m", 1), ("s", 1)], 1
        if parts == [("km", 1), ("h", -1)] and power == -1:
            return parts, end
        return parts[:split] + [(symbol, each * power) for symbol, each in parts[split:]], end

    def takes_glued_power(self, start: int, end: int) -> bool:
        """`3 m2` and `2 s-1` have powers, but `5m-1` is algebra and `5 cm-3 cm` subtracts."""
        if _SUBTRACTED.match(self.text, end) and not self.alone:
            return False
        glued = start > 0 and self.text[start - 1].isdigit() and end - start == 1
        return self.text[end - 1].isalpha() and not glued

    def atom(self, start: int, *, divisor: bool) -> _Found | None:
        if phrase := PHRASE.match(self.text, start):
            return [(PHRASE_SYMBOLS[(phrase.lastindex or 1) - 1], 1)], phrase.end()
        match = _WORD.match(self.text, start)
        if not match:
            return None
        word, end = re.sub("[ ‹]", "", match[0]), match.end()
        if word.lower() in PREFIX_WORDS and (rest := _WORD.match(self.text, end + 1)):
            joined = (word + rest[0]).lower()
            word, end = (joined, rest.end()) if joined in WORDS else (word, end)
        if not self.alone:
            has_subscript_or_prime = self.text.startswith(("_", "'"), end) and word.isalpha()
            if word in self.variables or set(word) <= self.variables or has_subscript_or_prime:
                return None
            if word == "us" or (word == "in" and not divisor and not _INCHES.match(self.text, end)):
                return None
        if word not in PRODUCTS and (symbol := SYMBOLS.get(word) or WORDS.get(word.lower())):  # kgm is kg·m
            return [(symbol, 1)], end
        parts = self.rare(word, end, divisor=divisor)
        return (parts, end) if parts else None

    def rare(self, word: str, end: int, *, divisor: bool) -> _Parts | None:
        if word in PRODUCTS:
            return list(PRODUCTS[word])
        if word == "c" and (self.alone or divisor):
            return [("speed_of_light", 1)]
        if self.alone and _COUNTED.fullmatch(word):
            return [(LABEL + word, 1)]
        inverse = self.text[end : end + 5].lstrip("›^({").startswith("-")
        if self.alone or divisor or inverse:  # JK^-1, J/kgK
            for cut in range(len(word) - 1, 0, -1):
                if word[:cut] in SYMBOLS and word[cut:] in ("K", "kg", "mol", "m", "s", "C"):
                    return [(SYMBOLS[word[:cut]], 1), (word[cut:], 1)]
        if self.alone and (len(word) > 3 or word == "e") and (symbol := pint_symbol(word)):
            return [(symbol, 1)]
        return None

    def skip(self, position: int) -> int:
        gap = _GAP.match(self.text, position)
        return gap.end() if gap else position


def _unit(parts: _Parts) -> Unit:
    """A pound is a force in foot-pounds, pounds per square inch and pound-seconds per foot."""
    powers = dict(parts)
    pressure = -2 in (powers.get("in"), powers.get("ft")) and len(powers) == 2
    torque = powers.get("ft") == 1 and powers.get("s", 0) > -2
    if powers.get("lb") == 1 and (pressure or torque or (powers.get("s"), powers.get("ft")) == (1, -1)):
        parts = [("lbf" if symbol == "lb" else symbol, power) for symbol, power in parts]
    return Unit.of(parts)


def scan_unit(text: str, start: int, variables: frozenset[str] = frozenset()) -> tuple[Unit, int] | None:
    """The longest unit that begins at `start` in normalised text, and where it ends."""
    found = _Scanner(text, alone=False, variables=variables).product(start)
    return (_unit(found[0]), found[1]) if found else None


@lru_cache(maxsize=2048)
def read_unit(text: str) -> Unit:
    """Read text that is a unit and nothing else: symbols, words, Unicode, LaTeX or Pint's own output."""
    if len(text) > 200:
        raise Unreadable("That is too long to be a unit.")
    plain = normalise(re.sub(r"\\hat\s*\{(?:\\mathrm\{.\}|.)\}", "", text)).strip(" ‹›.;,[]")
    plain = re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", r"\1/(\2)", plain)
    plain = re.sub(r"^°[ ‹]*[NSEW]$", "°", plain)  # A latitude or bearing.
    tens: _Parts = []
    if scale := _TEN.match(plain):
        tens, plain = [(TEN, int(scale[1]))], plain[scale.end() :]
    if plain.lower() in _NO_UNIT:
        return Unit.of(tens) if tens else NO_UNIT
    plain = re.sub(r"^1 *(?=/)", "", plain)
    found = _Scanner(plain, alone=True).product(0)
    if not found or plain[found[1] :].strip(" ‹›"):
        raise Unreadable(f"'{text.strip()}' is not a unit that I know.")
    return _unit(tens + found[0])
