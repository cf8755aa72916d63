"""What a problem asks of the form of its answer. Where the words are not plain, it asks nothing."""

import re
from dataclasses import dataclass
from functools import cached_property

from quorum.core.judging.asked import Asked, asked_in
from quorum.core.prose.precision import Precision, precisions_in
from quorum.core.prose.spans import sentences
from quorum.core.units import DIMENSIONLESS
from quorum.nodes.solve.facts import Facts

FRACTION = re.compile(
    r"\b(?:(?:as|to|into) an?|as|in|giving|using) (?:\w+ )?(?<!partial )fractions?\b(?! of)"
    r"|\bexact fractions?\b|\b(?:in (?:its |their )?)?lowest terms\b",
    re.IGNORECASE,
)
_THETA = r" ?(?:θ|φ|\\?theta|\\?phi) ?"
_EXPONENTIAL = rf"(?:exponential|Euler) form|form \$?r[ *·]?e\^[{{(]?(?:[ij]{_THETA}|{_THETA}[ij])[}})]?"
_POLAR = rf"(?:polar|trigonometric|mod\w*[- ]arg\w*) form|form \$?r ?\(\\?cos{_THETA}\+ ?i ?\\?sin{_THETA}\)"
_CARTESIAN = r"(?:Cartesian|rectangular) form|form \$?[a-z] ?\+ ?(?:[a-z] ?[ij]|[ij] ?[a-z])\b"
_RANGE = rf"\$?,? (?:with|where) \$?(?:- ?(?:π|\\?pi)|0) ?\S{{1,4}}{_THETA}\S{{1,4}} ?2?(?:π|\\?pi)"
COMPLEX_FORMS = re.compile(rf"(?:in (?:the )?)?(?:{_EXPONENTIAL}|{_POLAR}|{_CARTESIAN})(?:{_RANGE})?", re.I)
_FOR_EVERY_PART = re.compile(r"\b(?:giving|leaving) .*\b(?:answers|fractions|values|each|all)\b.*")
_EXACT = re.compile(
    r"\bexact (?:value|answer|form|solution)|\bin terms of \$?(?:π|\\?pi\b)|\b(?:radical|surd) form\b",
    re.IGNORECASE,
)
_DECIMAL = re.compile(r"\bdecimal|\bapproximate|\bestimate|\bnumerical", re.IGNORECASE)
_INSTRUCTS = re.compile(r"\banswers?\b|^\W*round\b|\?", re.IGNORECASE)
_SETS_PRECISION = re.compile(r"\bto\b|decimal place|sig|d\.? ?p|s\.? ?f", re.IGNORECASE)
_UP = re.compile(r"\b(?:need(?:s|ed)?|require[sd]?|minimum|fewest|least number|must)\b", re.IGNORECASE)
_DOWN = re.compile(r"\b(?:complete(?:ly)?|full|whole|maximum|at most|can)\b", re.IGNORECASE)
_FOR_MONEY = re.compile(
    r"\bhow much (?:more |less )?(?:money|change|profit|interest)\b"
    r"|\bhow much (?:more |less )?(?:do|does|did|will|would|was|is) [^.?]*"
    r"\b(?:cost|pay|paid|spend|earn|owe|charge)\b"
    r"|\b(?:what is|what was|find|calculate) (?:the|his|her|their) (?:\w+ )?(?:cost|price|profit|bill)\b",
    re.IGNORECASE,
)
_NOT_MONEY = re.compile(r"how (?:many|long)|percent|ratio|fraction|cents|pence|time\b", re.IGNORECASE)
_INDEFINITE = re.compile(
    r"antiderivative|indefinite|(?:∫|\\int) ?(?![ _^₀-₉]|\\limits)|\bintegra(?:te|l of)\b"
)
_FIXES_THE_CONSTANT = re.compile(
    r"\) ?=|[\[(][^()]*,|\b(?:from|between|over|on|along|through|that|when|where|at|limits?|bounds?|definite"
    r"|(?<!respect )to|with(?! respect))\b",
    re.IGNORECASE,
)
"""With any of these, there may be limits or a condition."""


@dataclass(frozen=True)
class Wanted:
    facts: Facts
    part: str = ""

    @property
    def asked(self) -> Asked:
        return asked_in(self.text)

    @cached_property
    def text(self) -> str:
        """The problem without its other parts. An instruction that ends the last part is for them all."""
        text = self.facts.problem
        for section in self.facts.sections if self.part in self.facts.parts else ():
            if section.label != self.part and section.text:
                is_last = section is self.facts.sections[-1]
                general = [each for each in sentences(section.text)[1:] if is_last and "answers" in each]
                general += _FOR_EVERY_PART.findall(sentences(section.text)[0]) if is_last else []
                text = text.replace(section.text, " ".join(general), 1)
        return text

    @cached_property
    def precisions(self) -> list[Precision]:
        """Those set for the answer, and not those with which a given was measured."""
        asking = (
            each for each in sentences(self.text) if each in self.asked.question or _INSTRUCTS.search(each)
        )
        return [
            precision
            for sentence in asking
            for precision, start, end in precisions_in(sentence)
            if (precision.figures or precision.step) and _SETS_PRECISION.search(sentence[start:end])
        ]

    @cached_property
    def is_pure(self) -> bool:
        """Nothing in it was measured: no given has a decimal point, or a unit other than an angle's."""
        units = [*(each.quantity.unit for each in self.facts.mentions), *self.facts.units]
        has_units = any(unit.dimension != DIMENSIONLESS or unit.currency or unit.is_percent for unit in units)
        has_decimals = any("." in each.text for each in self.facts.mentions)
        return bool(self.facts.problem) and not has_units and not has_decimals

    @cached_property
    def has_money(self) -> bool:
        return any(each.quantity.unit.currency for each in self.facts.mentions)

    @cached_property
    def fraction(self) -> bool:
        return bool(FRACTION.search(self.text))

    @cached_property
    def exact(self) -> bool:
        return self.fraction or bool(_EXACT.search(self.text))

    @cached_property
    def polar(self) -> str:
        """Which polar form is wanted for a complex number: "exponential", "trigonometric", or ""."""
        if re.search(_EXPONENTIAL, self.text, re.IGNORECASE):
            return "exponential"
        return "trigonometric" if re.search(_POLAR, self.text, re.IGNORECASE) else ""

    @cached_property
    def cartesian(self) -> bool:
        return bool(re.search(_CARTESIAN, self.text, re.IGNORECASE))

    @cached_property
    def decimal(self) -> bool:
        return bool(self.precisions or _DECIMAL.search(self.asked.question)) or self.asked.is_percent

    @cached_property
    def count(self) -> bool:
        """It asks how many things there are, and not how many of a unit or of a measure such as cups."""
        found = re.search(r"\bhow many (?!\w+ of\b)|\bnumber of\b", self.asked.question, re.IGNORECASE)
        return bool(found) and not self.asked.requested

    @cached_property
    def rounds(self) -> str:
        """Which way a count that is not whole would be rounded: "up", "down", or "" if that is not plain."""
        up, down = (bool(words.search(self.asked.question)) for words in (_UP, _DOWN))
        if not self.count or up == down:
            return ""
        return "up" if up else "down"

    @cached_property
    def currency(self) -> str:
        """Its sign, if an amount of money is all that is asked for."""
        signs = {sign for each in self.facts.mentions if (sign := each.quantity.unit.currency)}
        question = self.asked.question
        if len(signs) != 1 or not _FOR_MONEY.search(question) or _NOT_MONEY.search(question):
            return ""
        return signs.pop() if signs <= set("$€£¥₹") else ""

    @cached_property
    def any_order(self) -> bool:
        """A list of roots has no order, but the solution of a system has."""
        is_one_equation = self.text.count("=") <= 1 or "eigenvalues" in self.text
        return self.asked.is_for_roots and is_one_equation and not self.asked.is_ordered

    @cached_property
    def antiderivative(self) -> bool:
        return bool(_INDEFINITE.search(self.text.lower())) and not _FIXES_THE_CONSTANT.search(self.text)

    @cached_property
    def any_scale(self) -> bool:
        return "eigenvector" in self.asked.question and not re.search(r"\bunit\b|normali|whose", self.text)
