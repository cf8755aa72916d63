"""Account for the sentences round a reply's answer: those that lead into it, and all that follow it.

What follows an answer can change it with values that were seen before, as in "But 2 is extraneous". So each
number in a later sentence must restate the answer or check it, wherever else that number stands.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain

from quorum.core.bounds.limits import check_budget
from quorum.core.prose import vocabulary as v
from quorum.core.prose.afterwords import is_rounded
from quorum.core.prose.commitment import COURTESY
from quorum.core.prose.framing import WORD, is_a_unit, is_known, stems
from quorum.core.prose.rivals import MARK, PRECISION, Value, plain_sentences, values_in
from quorum.core.prose.signals import DENIAL, GREATEST, LEAST
from quorum.core.prose.spans import is_mathematical
from quorum.core.prose.surroundings import COPULA

_NEAR = 800
_POSSIBILITY = (
    r"maybe|perhaps|possibly|probably|presumably|guess(?:ing)?|unsure|unclear|ambiguous|interpretations?"
    r"|plausible|^otherwise|(?:both|either|each)(?: \w+)? (?:is|are) (?:equally )?possible"
    r"|(?:one|another) (?:possib\w+|candidate)"
)
_MODAL = r"might|may|could|either|unless|otherwise|depend(?:s|ing)|alternativ\w+|(?:un)?likely"
"""Working has these too, so they count only in the answer's own clause."""
_BOUND = (
    r"at (?:the )?(?:very )?(?:least|most|best|worst|minimum|maximum)|than|up to|bound(?:s|ed)?"
    r"|(?:is|are|be|an?) (?:\w+ )?(?:minimum|maximum) of|as (?:\w+ as)|within|over|under|above|below"
)
_TURN = (
    rf"{_POSSIBILITY}|{_MODAL}|\w*(?:{DENIAL})|but|however|(?:al)?though|yet|also|too|as well|or|others?"
    r"|another|both|each case|only|no|if|except|instead|extraneous|reject\w*|discard\w*|at (?:least|most)"
    r"|opposite|possible"
)
"""Words that set another answer beside this one, or take a part of it away."""
_REVISES = (
    rf"{_POSSIBILITY}|but|however|also|too|as well|another|instead|extraneous|reject\w*|discard\w*|negative"
    r"|opposite|spurious|(?:in)?valid|works?|fails?|keep|drop|exclude\w*|might|or"
)
"""A remark with one of these may change which values are the answer."""
_WITHDRAWS = r"none|actually|wait|can(?:no|')t|unable|impossible|(?:in)?sufficient|enough|wrong|mistake\w*"
_PARTWAY = r"case|first|second|next|need to|off"
_NAME = re.compile(r"\b[A-Z][a-z]+")
_CLOSING = stems(
    """note check checks verify verified confirm consistent reasonable holds correct right true works indeed
    back original substitute done solved everything let good great less greater than steady end"""
)
_WITNESS = re.compile(r"(?:Note that e|E)quality (?:occurs|holds|is attained) (?:when|for|at)\b")
"""It shows that a bound is reached."""
_FIGURE = re.compile(r"(?:The|A) (?:graph|diagram|figure|plot)\b.{0,60} (?:is|are) shown\b")
_HEADING = re.compile(rf"{v.ANSWER}|{v.CONNECTIVE}|{COPULA}|final|the|my|our")
_NEW_STATEMENT = re.compile(
    r"; (?=[a-z]{2})|(?:,|[–—(]) ?(?:and|while)\b|\b(?=(?:but|however|(?:al)?though|yet|also)\b)"
    r"|(?:(?<=[a-z]),| and| plus) (?=\d)"
)
_NEW_CLAUSE = re.compile(r"[,;] |\b(?:so|therefore|thus|hence|which)\b", re.IGNORECASE)
_NO_WORDS = re.compile(r"<\|\w+\|>|</?\w+>|\\(?:blacksquare|square|qed|checkmark)\b|[#*`✓✔✅]{2,}|[✓✔✅∎]")
_OPEN_LINE = re.compile(r"(?<=[a-z])\s*\n(?=\\\[|\$\$|\\begin)")
_LETTER = re.compile(r"(?<![\\A-Za-z])[A-Za-z]")
_MEASURE = re.compile(r"-?[\d.,/]+ ?[A-Za-z/²³]+(?:\^\d)?")
_SIGNED = re.compile(r"-?\d+(?:\.\d+)?")
_PERIOD = r"(?:second|minute|hour|day|week|month|year)"
_RATE = rf"per|each|every|apiece|an? {_PERIOD}|(?:hour|dai|week|month|year|annual)ly"
_ASKS_A_RATE = rf"{_RATE}|\w+/\w+|rate|speed|velocity|acceleration|fast|average|density|frequency|one"


@dataclass(frozen=True)
class Closing:
    """`is_right` says whether a value is the answer, and `is_true` whether a calculation holds."""

    question: str
    key: str
    answer: str
    is_right: Callable[[str], bool]
    is_true: Callable[[str], bool]

    def doubt(self, before: str, after: str) -> str:
        """The words round the answer that are not accounted for. Empty if there are none."""
        *earlier, lead = plain_sentences(_NO_WORDS.sub(" ", before[-_NEAR:]).replace(MARK, "#") + MARK)
        after = _OPEN_LINE.sub(" ", after)
        own, *later = plain_sentences(MARK + _NO_WORDS.sub(" ", after))
        own, *statements = _NEW_STATEMENT.split(own, maxsplit=1)
        unaccounted = (each.strip() for each in statements + later if not self._leaves_it(each))
        return self._hedge_before(earlier, lead) or self._rate_in(own) or next(unaccounted, "")

    def unasked_words(self, reply: str) -> str:
        """With no answer marked, the last clause has to be in the words of what is asked."""
        *_, last = plain_sentences(reply) or [""]
        clauses = re.split(r"[,;:] |\b(?:so|therefore|thus|hence) ", last.lower())
        clause = next((each for each in reversed(clauses) if re.search(r"\d", each)), "")
        known = stems(f"{self._asking} {self.answer}") | stems(" ".join(_NAME.findall(self.question)).lower())
        words = WORD.findall(" ".join(each for each in clause.split() if not is_mathematical(each)))
        strangers = (word for word in words if not (is_known(word, known) or is_a_unit(word)))
        verbs = (word for word in words if word.endswith(("ed", "en")))  # "taken", of the story's own 8 seats
        told = (word for word in verbs if _has(word, self.question) and not _has(word, self._asking))
        return self._unasked(_PARTWAY, last) or next(chain(strangers, told), "") if self.question else ""

    def _unasked(self, pattern: str, text: str) -> str:
        """The first match that the question does not have too."""
        found = re.findall(rf"\b(?:{pattern})\b", text.lower())
        return next((each for each in found if not _has(re.escape(each), self.question)), "")

    def _hedge_before(self, earlier: list[str], lead: str) -> str:
        while earlier and (earlier[-1].endswith(":") or _is_a_heading(earlier[-1])) and _is_a_heading(lead):
            lead = f"{earlier.pop()} {lead}"
        clause = _NEW_CLAUSE.split(lead)[-1]
        bound = re.search(rf"\b(?:{_BOUND})(?: of| about| roughly)?(?=[\s:=]*{MARK})", clause.lower())
        # "We need at least" answers a question that asks for the least.
        is_asked = _has(f"{GREATEST}|{LEAST}|at least|at most", self._asking) or _has(
            r"round\w*|adds?", clause
        )
        if bound and not is_asked and bound[0] not in self._asking:
            return bound[0]
        if hedge := self._unasked(_POSSIBILITY, lead) or self._unasked(
            rf"(?:{_MODAL})(?=[a-z ]{{0,20}}{MARK})", clause
        ):
            return hedge
        if not (earlier and _is_a_heading(lead)):
            return ""
        last = earlier[-1]
        if values_in(0, last):
            return self._unasked(_POSSIBILITY, last)
        words = re.sub(r"cannot be negative", "", last)
        if "," in self.answer:
            words = re.sub(r"(?i)\bboth\b", "", words)
        if _has(COPULA, lead):  # "So the answer is" goes on from any working.
            return self._unasked(f"{_POSSIBILITY}|both|either|each case", words)
        runs_on = _has(rf"(?:{COPULA}|{v.YIELDS}|{v.PREPOSITION}|as|that)$", last)  # on to the box's own line
        return (
            last if _has(_TURN, words) or not (runs_on or self._knows(words, " ".join(earlier[:-1]))) else ""
        )

    @property
    def _asking(self) -> str:
        said = plain_sentences(self.question)
        return " ".join([each for each in said if "?" in each] or said).lower()

    def _rate_in(self, rest: str) -> str:
        """As "per week" is, where a total is asked for."""
        rate = re.match(rf"{MARK} *(?:[A-Za-z]+ ){{0,2}}(?:(?:{_RATE})\b|/ ?{_PERIOD})", rest)
        is_unasked = self.question and not (_has(_ASKS_A_RATE, self._asking) or _has(_ASKS_A_RATE, self.key))
        return rate[0][1:].strip() if rate and is_unasked else ""

    def _knows(self, text: str, working: str = "") -> bool:
        known = _CLOSING | stems(f"{self.question} {self.answer} {working}")
        words = WORD.findall(" ".join(each for each in text.split() if not is_mathematical(each)))
        return all(is_known(word, known) or is_a_unit(word) for word in words)

    def _leaves_it(self, sentence: str) -> bool:
        return self._is_accounted_for(sentence) or self._is_a_remark(sentence)

    def _is_a_remark(self, sentence: str) -> bool:
        """It has no value that could be an answer: only words, or formulas in letters beside a number."""
        is_a_number = not _LETTER.search(self.key) and "," not in self.key
        values = [each for each in values_in(0, sentence) if not self._restates(each)]
        is_general = all(is_a_number and _is_a_formula(each) for each in values)
        return is_general and not _has(f"{_REVISES}|{_MODAL}|{_WITHDRAWS}", sentence)

    def _is_accounted_for(self, sentence: str) -> bool:
        check_budget()
        if COURTESY.fullmatch(sentence) or not re.search(r"\w", sentence):
            return True
        if _FIGURE.match(sentence) and not _has(_TURN, sentence.replace("not to scale", "")):
            return True
        values = [each for each in values_in(0, sentence) if not PRECISION.match(each.after)]
        if _has(_TURN, re.sub(r"\bor(?= (?:about )?\d)|both sides", "", sentence) if values else sentence):
            return False
        if _WITNESS.match(sentence):
            return not _has("answer|solutions?|solve|roots?", f"{sentence} {self.question}")
        if not values:
            return self._knows(sentence) and not _has(_REVISES, sentence.replace("This works", ""))
        checks = [each for each in values if each.is_calculation and self.is_true(each.text.strip(" .!"))]
        rest = [each for each in values if each not in checks and not self._restates(each)]
        if checks:  # A check may name the part of the answer that it tries.
            rest = [each for each in rest if each.result not in _SIGNED.findall(self.answer)]
        is_anchored = len(rest) < len(values)
        return (
            is_anchored and all(map(self._is_quoted, rest)) and (not self.question or self._knows(sentence))
        )

    def _restates(self, value: Value) -> bool:
        if value.is_calculation or not value.result:
            return self.is_right(value.text.strip(" .!"))
        return is_rounded(value.result, self.answer, self.question) or self.is_right(value.result)

    def _is_quoted(self, value: Value) -> bool:
        """A number of the question, put to use as in "from 9 eggs"."""
        is_used = re.search(rf"\b(?:{v.PREPOSITION}|than|the|all|\w+ing)$", value.before, re.IGNORECASE)
        numbers = {*_SIGNED.findall(value.text.replace(",", ""))}
        given = {*_SIGNED.findall(self.question.replace(",", ""))}
        return bool(is_used) and not value.is_relation and (not self.question or numbers <= given)


def _is_a_formula(value: Value) -> bool:
    """The letters of a unit do not make one."""
    text = value.text if value.is_calculation else value.result or value.text
    return not _SIGNED.search(text) or bool(_LETTER.search(text) and not _MEASURE.fullmatch(text))


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE))


def _is_a_heading(text: str) -> bool:
    """Whether it only announces an answer."""
    return not re.search(r"\d", text) and all(_HEADING.fullmatch(each) for each in WORD.findall(text.lower()))
