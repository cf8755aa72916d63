"""What a problem says about the shape of its answer: the unit, the kind of quantity, and the order."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from quorum.core.bounds.limits import MAX_LENGTH
from quorum.core.expressions.grammar.vocabulary import NOT_THINGS
from quorum.core.judging.outcome import Outcome, unsure, wrong_units
from quorum.core.prose.mentions import find_quantities
from quorum.core.prose.spans import sentences
from quorum.core.prose.things import stem, stems_in
from quorum.core.units import DIMENSIONLESS, Dimension, Unit, read_unit
from quorum.core.units.parsing import scan_unit
from quorum.core.units.requested import requested_units

_KINDS = {
    "m": "distance|displacement|height|width|depth|radius|diameter|perimeter|circumference|wavelength|far"
    "|high|tall|wide|deep",
    "m|s": "length|long",
    "m^2": "area",
    "m^3": "volume",
    "s": "time|duration|period|half-life|age|old",
    "kg": "mass",
    "kg|N": "weight|heavy",
    "m/s": "velocity",
    "m/s|Hz": "speed|fast",
    "m/s^2": "acceleration|deceleration",
    "N": "force|tension|thrust",
    "J": "energy|work|torque",
    "W": "power",
    "Pa": "pressure",
    "N*s": "momentum|impulse",
    "A": "current",
    "V": "voltage",
    "ohm": "resistance",
    "Hz": "frequency",
    "K": "temperature",
    "kg/m^3": "density",
    "C": "charge",
    "rad": "angle|cost|price|probability",
}
"""The units of what each word may ask for."""
_LOOSE_WORDS = re.compile(r"\b(?:fast|high|power|charge|per|each|every|unit|rate)\b", re.IGNORECASE)
"""With one of these, the kind is only likely: "how fast is the area growing?"."""
_NOT_ASKING = re.compile(
    r"\b(?:if|where|with|when|given)\b[^,.?]*[,.?]|\b(?:measured|is|are) in \S+|\bfrom [A-Z] to [A-Z]\b",
    re.IGNORECASE,
)
"""A unit in one of these belongs to what the problem tells, or is the name of a point."""
_HINTS_AT_UNIT = re.compile(r"\bnearest (?:whole )?|(?<=[a-z]{3} )\((?=[^()]{1,8}\)[.?]?$)")
_ADJECTIVES = (
    r"(?:(?:total|final|initial|average|maximum|minimum|net|resultant|kinetic|potential|new|surface) )*"
)
_ASKS_FOR = re.compile(
    rf"\b(?:how |(?:what|how much|(?:what (?:is|was|will be)|find|calculate|determine|compute|work out) "
    rf"(?:the|its|his|her|their|the \w+'s)) {_ADJECTIVES})({'|'.join(_KINDS.values())})"
    r"(?=[.?,]|$| (?:of|in|on|at|is|was|does|did|do|will|would|has|it|after|when|if"
    r"|that|to|for|from|\w+(?:ed|ne|en))\b)",
    re.IGNORECASE,
)
_QUESTION = re.compile(
    r"\?|\b(?:find|calculate|determine|compute|work out|give|express|write|convert|state"
    r"|solve|answer|put|list)\b",
    re.IGNORECASE,
)
_SEVERAL = re.compile(r"\band (?:the|its|how|what|find|hence)\b|\(b\)|\?.*\?", re.IGNORECASE | re.DOTALL)
_IN_ORDER = re.compile(
    r"\b(?:in order(?! to\b| for\b)|ascending|descending|(?:in|de)creasing order|respectively"
    r"|(?:least|smallest|lowest|greatest|largest|highest|biggest) (?:to|first)|(?:first|next) \w+ terms)\b"
    r"|(?:^|[.?] )(?:order|arrange|sort|rank)\b",
    re.IGNORECASE,
)
_PERCENT = re.compile(r"\b(?:what|which|a|an|the|to|in) percent(?:age)?\b|\bwhat %", re.IGNORECASE)
_ASKS = r"(?i:find|calculate|determine|compute|work out|state|what(?: is| was| are|'s)|solve for)"
_WANTED = re.compile(
    rf"\b(?:{_ASKS}(?: the value of)?|(?i:how (?:many|much|old|far|long))(?: \w+)*? (?:does|did|will|is|has))"
    r"((?: (?!(?:of|in|if|when|for|with|given|from|whose|that|at)\b)\$?\w+){1,5})"
)
_CHANGE = r"(?:change|rise|increase|difference|drop|fall|decrease)"
_FOR_CHANGE = re.compile(
    rf"\b{_ASKS} (?:the|its) (?:\w+ )?(?:{_CHANGE}\b|ΔT)|\bby how (?:much|many)\b"
    r"|\bhow (?:much|many degrees) (?:hotter|warmer|colder|cooler)\b",
    re.IGNORECASE,
)
_FOR_ROOTS = re.compile(r"\b(?:solve|solutions|roots|zeroe?s|eigenvalues|intercepts)\b", re.IGNORECASE)
_FOR_A_PAIR = re.compile(
    r"(?:point|coordinate|vertex|vertices|cent(?:re|er)|pair|vector|intersect|system|simultaneous|list)"
    r"|\(\w, ?\w\)|\b[a-z]\$? and \$?[a-z]\b|=.*(?:,|\band\b).*=",
    re.IGNORECASE,
)
_FOR_A_RANGE = re.compile(r"inequalit|interval|domain|range|values of|[<>≤≥]|\\[lg]eq?\b", re.IGNORECASE)
_REWRITES = re.compile(
    r"\b(?:condense|expand|simplify|combine|rewrite|(?:single|one) (?:natural )?log\w*"
    r"|sum (?:or|and) difference|(?:laws|rules|properties) of log\w*|log\w* (?:laws|rules))\b",
    re.IGNORECASE,
)
_ABOUT_DOMAIN = re.compile(r"\b(?:domain|defined|(?:all|every|any) (?:real|non-?zero)|x ?< ?0)\b", re.I)
_PER = re.compile(r"\b(?:per|each|every|in (?:a|an|one)) ", re.IGNORECASE)


@dataclass(frozen=True)
class Asked:
    problem: str

    @cached_property
    def question(self) -> str:
        """The sentences that ask, without those that only tell."""
        every = sentences(self.problem)
        return " ".join([each for each in every if _QUESTION.search(each)] or every[-1:])

    @cached_property
    def stems(self) -> set[str]:
        return stems_in(self.problem)

    @cached_property
    def is_ordered(self) -> bool:
        return bool(_IN_ORDER.search(self.question))

    @cached_property
    def is_percent(self) -> bool:
        return bool(_PERCENT.search(self.question))

    @cached_property
    def is_for_change(self) -> bool:
        return bool(_FOR_CHANGE.search(self.question)) and not re.search(r"\band what\b|final", self.question)

    @cached_property
    def wanted(self) -> list[str]:
        """The words that name what it asks for: "the radius" of "Find the radius of the circle"."""
        return [word for found in _WANTED.finditer(self.question) for word in re.findall(r"\w+", found[1])]

    @cached_property
    def is_for_roots(self) -> bool:
        return bool(_FOR_ROOTS.search(self.question))

    @cached_property
    def is_for_a_pair(self) -> bool:
        """Whether two values in brackets are a point, and no interval."""
        return bool(_FOR_A_PAIR.search(self.problem)) and not _FOR_A_RANGE.search(self.question)

    @cached_property
    def is_for_rewriting(self) -> bool:
        """Whether it wants an expression in another form, and not where that is defined."""
        return bool(_REWRITES.search(self.problem)) and not self.is_about_domain

    @cached_property
    def is_about_domain(self) -> bool:
        return bool(_ABOUT_DOMAIN.search(self.problem))

    @cached_property
    def requested(self) -> list[Unit]:
        """The units that it wants. In "how many days are in a year" the year is not one."""
        asking = _NOT_ASKING.sub(".", self.question)
        asking = re.sub(r"\b(?:pence|pennies)\b", "cents", asking)  # a hundredth of any currency
        return list(dict.fromkeys(requested_units(asking, with_money=True)))

    def with_small_change(self, answer: str) -> str:
        """`50p` and `50c` are money if the problem has pence or cents, and no variable of that letter."""
        for letter, word in (("p", "pence"), ("c", "cents")):
            is_variable = rf"(?<!\d )(?<![\w']){letter}\b|\d{letter} {word}"
            if re.search(rf"\b{word}\b", self.problem) and not re.search(is_variable, self.problem):
                answer = re.sub(rf"^([^-+*/^(]*\d) ?{letter}(?=\.?\s*$)", rf"\1 {word}", answer)
        return answer

    @cached_property
    def stated(self) -> list[Unit]:
        """Each simple unit of the values that it gives, and of "to the nearest cm"."""
        units = (each.quantity.unit for each in find_quantities(self.problem))
        hints = (scan_unit(self.question, found.end()) for found in _HINTS_AT_UNIT.finditer(self.question))
        return [
            each for unit in (*units, *(hint[0] for hint in hints if hint)) for each in _simple_units(unit)
        ]

    def unit_like(self, unit: Unit) -> Unit | None:
        """The unit of that kind in which the answer is wanted, if there is just one."""
        alike = [each for each in self.requested if _measure_alike(each, unit)]
        return alike[0] if len(alike) == 1 else None

    def objection_to(self, unit: Unit) -> Outcome | None:
        """Why a unit that only the given answer has cannot be ignored."""
        if not self.problem or unit in self.requested:
            return None
        return self._other_kind(unit) or self._other_thing(unit) or self._other_unit(unit)

    def _other_kind(self, unit: Unit) -> Outcome | None:
        wanted = [each.dimension for each in self.requested] + self.kinds
        if not wanted or unit.dimension in wanted or _SEVERAL.search(self.question):
            return None
        above = Unit.of(part for part in unit.parts if part[1] > 0)
        if above.dimension in wanted and re.search(r"\b(?:per|each|every|an?)\b|/", self.question):
            return None  # "How many km does she run each day?"
        if DIMENSIONLESS in (unit.dimension, *wanted) or _LOOSE_WORDS.search(self.question):
            return unsure(f"The problem does not seem to ask for {unit.pretty}.")
        return wrong_units(f"The problem asks for {wanted[0].describe()}, not {unit.dimension.describe()}.")

    @cached_property
    def kinds(self) -> list[Dimension]:
        """The kinds of quantity that its words may ask for."""
        question = re.sub(r"(?i)\bhow long(?= [^.?]*\b(?:take|last)\b)", "what time", self.question)
        words = [found[1].lower() for found in _ASKS_FOR.finditer(question)]
        words += ["cost"] if re.search(r"(?i)\bhow much (?:does|did|do|will) .* cost", self.question) else []
        units = (units for units, names in _KINDS.items() if any(word in names.split("|") for word in words))
        return [read_unit(symbol).dimension for each in units for symbol in each.split("|")]

    def _other_thing(self, unit: Unit) -> Outcome | None:
        """Asked how many apples, "5 pears" is no answer if the problem also has pears. Nor is "5 kg"."""
        counted = re.search(r"\bhow many ((?:[a-z]+ ?){1,3})", self.question, re.IGNORECASE)
        if not counted or self.requested or _SEVERAL.search(self.question):
            return None
        if re.sub(r"^(?:more|fewer) (?=\w)", "", counted[1]).split()[0] in NOT_THINGS:
            return None  # "How many are left?" names no thing.
        named = {stem(label) for label in unit.labels}
        is_counted_too = re.match(r"[a-z]{3,}s (?:are|is|does|do|did|will|can)\b", counted[1])
        asking = re.sub(r"\d \w+", "", self.question) if is_counted_too else self.question  # "for 72 eggs"
        if named & stems_in(asking) or (named and not named & self.stems):
            return None
        if not named and not re.match(r"(?:more |fewer )?[a-z]{3,}s\b", counted[1]):
            return None
        return unsure(f'The problem asks "how many {counted[1].strip()}", which may not mean {unit.pretty}.')

    def _other_unit(self, unit: Unit) -> Outcome | None:
        """With its values in metres and seconds, a bare key is hardly in km/h."""
        periods = (scan_unit(self.question, found.end()) for found in _PER.finditer(self.question))
        rates = [found[0] for found in periods if found]
        for own, (_, power) in zip(_simple_units(unit), unit.parts, strict=True):
            alike = [each for each in rates if power < 0 and _measure_alike(each, own)]
            alike = alike or [each for each in self.stated + self.requested if _measure_alike(each, own)]
            if alike and own not in alike and not self._is_si_throughout(unit):
                return unsure(f"The problem has {alike[0].pretty}, so I cannot ignore the {unit.pretty}.")
        return None

    def _is_si_throughout(self, unit: Unit) -> bool:
        """Where units are mixed, as km/h and seconds are, the answer is worked in SI."""
        is_si = [
            each.factor == 1 and not each.offset and each.dimension != DIMENSIONLESS
            for each in (unit, *self.stated)
        ]
        return is_si[0] and any(is_si[1:]) and unit.text != "K"


def _simple_units(unit: Unit) -> list[Unit]:
    return [Unit.of([(symbol.removeprefix("delta_"), 1)]) for symbol, _ in unit.parts]


def _measure_alike(a: Unit, b: Unit) -> bool:
    if a.dimension != DIMENSIONLESS:
        return a.dimension == b.dimension
    is_money = a.currency and b.currency and b.dimension == DIMENSIONLESS
    return bool(is_money) or (a.is_angle and b.is_angle)


@lru_cache(maxsize=64)
def asked_in(problem: str) -> Asked:
    return Asked(problem[-MAX_LENGTH:])
