"""Check a model's reply about a solution.

A sentence is checked only if each of its numbers is in a calculation that holds, units and all, or is said
to be the quantity that it is. That a number occurs somewhere in the solution establishes nothing.
"""

import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from quorum.core.expressions.quantity import Quantity, format_number
from quorum.core.expressions.tree import Name
from quorum.core.judging.standards import FAIR_FIGURES, STATED_FIGURES, is_copy, same_float
from quorum.core.prose.directions import ways_in
from quorum.core.prose.mentions import Mention, find_quantities
from quorum.core.prose.spans import is_mathematical, sentences
from quorum.core.text.readable import readable
from quorum.core.working import Finding, check_document
from quorum.nodes.followup.chains import Reckoner
from quorum.nodes.followup.lines import EQUALS, findings_on, named_by, stated, values_of
from quorum.schemas.solution import Check, Solution

_TAKEN_OUT = "[A false calculation was taken out.]"
_NOT_CHECKED = "[not checked]"
_SUPPOSES = re.compile(r"\b(?:if\b[^,]*\d|(?:would|were|suppose)\b)", re.IGNORECASE)
_OPENER = "(?:the|an?|its|so|and|then)"
_SUBJECT = re.compile(
    rf"(?:^|[,;:] |\b{_OPENER} )(?P<words>(?:(?!{_OPENER} )[\w-]+ ){{0,3}}?[\w-]+)"
    r"(?: (?:of|on|in|across) the \w+)?"
    r"(?: (?:is|equals|was|of|at)(?: about| approximately)? | ?[=≈] ?|, | \(?)$",
    re.IGNORECASE,
)
_IN_SIGNS = [
    (r"\b[Dd]ividing (?=\d)(.{1,30}?) by (?=\d)", r"\1 ÷ "),
    (r"\b[Mm]ultiplying (?=\d)(.{1,30}?) by (?=\d)", r"\1 × "),
    (r" (?:times|multiplied by) (?=\d)", " × "),
    (r" divided by (?=\d)", " ÷ "),
    (r"(\d\S*(?: \S+)?) plus (?=\d)", r"\1 + "),
    (r"(\d\S*(?: \S+)?) minus (?=\d)", r"\1 - "),
    (r"([-+×÷*/] \d[^\s,]*(?: [^\s,]+)??),? (?:which )?(?:gives|giving|equals|is) (?=-?\d)", r"\1 = "),
]
"""The plainest calculations in words. Any other is left as not checked."""
_COMBINES = re.compile(r"\b(?:divid|multipl|subtract|add|sum\b|times|plus|minus|product|giv(?:es|ing))", re.I)
_MODIFIES = re.compile(r"\b(?:of|than|by|from|to|twice|double|half|minus|negative) $", re.IGNORECASE)
"""Words before a calculation that may be part of it, as in "the square root of 25 × 4"."""
_CONDITION = re.compile(r"\b(?:without|at|after|before|when|until|during)(?: [a-z]+){1,3}", re.IGNORECASE)
_CALCULATES_ON = re.compile(r" ?[-+−×*/÷·]")
_CALCULATED = re.compile(r"[-+−×*/÷·] ?$")
_ORDERS = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge}
_LIST_NUMBER = re.compile(r"^\s*(?:\d{1,2}[.)]|[-*•]) +(?=\D)")
_LONGEST_SIDE = 30
"""In words."""

_Span = tuple[int, int]


@dataclass(frozen=True)
class Checked:
    text: str
    """The reply without its false sentences, and with a mark after each that was not checked."""
    checks: list[Check]

    @property
    def false(self) -> list[str]:
        return [check.detail for check in self.checks if check.passed is False]


def checked_reply(reply: str, question: str, solution: Solution) -> Checked:
    paragraphs = [sentences(_LIST_NUMBER.sub("", line)) for line in readable(reply).splitlines()]
    written = [sentence for paragraph in paragraphs for sentence in paragraph]
    lines = list(map(_in_signs, written))
    # Read alone, a sentence's arithmetic is checked even where it could be taken for a given.
    findings = [
        *findings_on(lines, solution, values_of(solution)),
        *check_document("\n".join(lines)).findings,
    ]
    account = _Account(solution, question)
    checks: list[Check] = []
    shown = []
    for number, (sentence, line) in enumerate(zip(written, lines, strict=True), 1):
        found = account.checks(line, [each for each in findings if each.line == number])
        if any(check.passed is False for check in found):
            shown.append(_TAKEN_OUT)
        else:
            shown.append(sentence if all(check.passed for check in found) else f"{sentence} {_NOT_CHECKED}")
        checks += found
    parts = iter(shown)
    text = "\n".join(" ".join(next(parts) for _ in paragraph) for paragraph in paragraphs)
    return Checked(text.strip(), list(dict.fromkeys(checks)))


def _in_signs(sentence: str) -> str:
    for words, signs in _IN_SIGNS:
        sentence = re.sub(words, signs, sentence)
    return sentence


class _Account:
    """Accounts for the numbers of one sentence after another."""

    def __init__(self, solution: Solution, question: str) -> None:
        self._solution, self._reckoner = solution, Reckoner(solution)
        texts = [solution.problem, question, *solution.steps, *(each.text for each in solution.answers)]
        self._usable = [each.quantity for text in texts for each in find_quantities(text)]
        """What a calculation may start from."""
        self._usable += self._reckoner.quantities

    def checks(self, sentence: str, findings: Sequence[Finding]) -> list[Check]:
        held = [span for sides in self._chains(sentence) if (span := self._held(sentence, sides))]
        if self._solution.tier == "exact":  # the core follows its algebra from the question
            true = [
                each.text
                for each in findings
                if _status(each) == "verified_true" and EQUALS.search(each.text)
            ]
            held += [(at, at + len(text)) for text in true if (at := sentence.find(text)) >= 0]
        for each in findings:
            is_held = any(each.text.rstrip(".") in sentence[start:end] for start, end in held)
            if _status(each) == "verified_false" and not is_held:
                reason = "" if each.carried_from else each.verdict.explanation
                return [
                    Check(name="calculation", passed=False, detail=f"False: {each.text}. {reason}".strip())
                ]
        checks = [
            Check(name="calculation", passed=True, detail=sentence[a:b]) for a, b in dict.fromkeys(held)
        ]
        checks += _comparisons(sentence)

        def is_outside(place: int) -> bool:
            return not any(start <= place < end for start, end in held)

        mentions = find_quantities(sentence)
        calculated = [each.quantity for each in mentions if not is_outside(each.start)]
        loose = [each for each in mentions if is_outside(each.start) and not _is_a_count(each, sentence)]
        if _SUPPOSES.search(sentence):  # "If it were 4 kg, ..." only says what is calculated with
            loose = [each for each in loose if not _is_among(each, calculated)]
        strays = [each.text for each in loose if not self._is_tied(each, sentence)]
        is_combined = len(loose) > 1 and _COMBINES.search(sentence)
        rest = [
            sentence[sign.end() :].lstrip() for sign in EQUALS.finditer(sentence) if is_outside(sign.start())
        ]
        has_equation = any(not each.startswith(tuple(mention.text for mention in loose)) for each in rest)
        if strays or is_combined or has_equation or _has_direction(sentence, mentions):
            said = [
                name for each in loose if each.text in strays for name in self._subjects(sentence, each.start)
            ]
            ours = f" The solution has {stated(said[0], self._solution)}." if len(said) == 1 else ""
            return [*checks, Check(name="numbers", passed=None, detail=f"Not checked: {sentence}{ours}")]
        self._usable += calculated
        return checks

    def _chains(self, sentence: str) -> Iterator[list[_Span]]:
        """The sides of each run of equals signs, as far as they have values."""
        signs = [each.start() for each in EQUALS.finditer(sentence)]
        sides: list[_Span] = []
        for start, end in zip([0, *(at + 1 for at in signs)], [*signs, len(sentence)], strict=True):
            words = [each.span() for each in re.compile(r"\S+").finditer(sentence, start, end)]
            if not (signs and words):
                continue
            first, last = words[0][0], words[-1][1]
            if sides:
                side = self._longest(sentence, [(first, stop) for _, stop in words[:_LONGEST_SIDE][::-1]])
                sides += [side] if side else []
                if side and side[1] == last and end < len(sentence):
                    continue
                yield sides
            side = self._longest(sentence, [(begin, last) for begin, _ in words[-_LONGEST_SIDE:]])
            sides = [side] if side else []

    def _longest(self, sentence: str, spans: Sequence[_Span]) -> _Span | None:
        """The first that has a value, unless mathematics goes on beside it."""
        for start, end in spans:
            text = sentence[start:end].rstrip(".,;:!?")
            end = start + len(text) - (text.count(")") > text.count("("))
            start += text.count("(") > text.count(")")
            if self._reckoner.readings(sentence[start:end]):
                beside = re.findall(r"\S*[^\s,;:] $", sentence[:start]) + re.findall(r"^ \S+", sentence[end:])
                goes_on = any(is_mathematical(each.strip()) and not EQUALS.search(each) for each in beside)
                return None if goes_on else (start, end)
        return None

    def _held(self, sentence: str, spans: Sequence[_Span]) -> _Span | None:
        """The part of a chain that holds, and starts from nothing that is made up."""
        sides = [sentence[start:end] for start, end in spans]
        supposes = _SUPPOSES.search(sentence)
        if supposes:  # its symbols have other values than the solution's
            sides = [each for each in sides if not all(s.is_symbolic for s in self._reckoner.readings(each))]
        if not self._reckoner.holds(sides, self._usable):
            return None
        first = self._reckoner.readings(sides[0])
        starts_from = [] if any(each.is_symbolic for each in first) else find_quantities(sides[0])
        if not all(_is_small(each) or _is_among(each, self._usable) for each in starts_from):
            return None
        named = [] if supposes else self._subjects(sentence, spans[0][0])
        results, values = self._reckoner.readings(sides[-1]), self._reckoner.labelled
        if named and not any(each.shows(values[name]) for each in results for name in named):
            return None
        if not (named or isinstance(first[0].tree, Name)) and _MODIFIES.search(sentence[: spans[0][0]]):
            return None
        # What stands before the first sign is then only a name for the result, as in `W = mg = 245 N`.
        label = re.search(r"(?:^|[,:;] |[A-Za-z]{2} )[^\W\d]\w* ?(?=[=≈] ?$)", sentence[: spans[0][0]])
        return label.end() if label else spans[0][0], spans[-1][1]

    def _subjects(self, sentence: str, place: int) -> list[str]:
        """The names that the words just before a place may mean."""
        subject = _SUBJECT.search(sentence[:place])
        return named_by(subject["words"], self._solution) if subject else []

    def _sets_a_condition(self, sentence: str) -> bool:
        """One that is not in the problem's words, as in "without friction". The value may differ there."""
        known = set(re.findall("[a-z]+", self._solution.problem.lower())) | {"the", "is", "of", "its", "at"}
        return any(not set(each.lower().split()) <= known for each in _CONDITION.findall(sentence))

    def _is_tied(self, mention: Mention, sentence: str) -> bool:
        """Whether the words beside it say which quantity it is, in the plan's words or the problem's."""
        before, after = sentence[: mention.start], sentence[mention.end :]
        if _CALCULATES_ON.match(after) or _CALCULATED.search(before) or self._sets_a_condition(sentence):
            return False
        values, has_unit = self._reckoner.labelled, bool(mention.quantity.unit.text)
        meant = [values[name] for name in self._subjects(sentence, mention.start)]
        if re.search(r"\b(?:answer|result) (?:is|of)(?: about)? $", before):
            meant = [
                each.quantity for answer in self._solution.answers for each in find_quantities(answer.text)
            ]
        signed = [each for each in meant if (each.si < 0) == (mention.quantity.si < 0)]
        if _is_among(mention, [each for each in signed if bool(each.unit.text) == has_unit]):
            return True
        if EQUALS.search(before[-2:]) or (meant and _SUBJECT.search(before)):
            return False
        quoted = [each + mention.text for each in re.findall(r"\w{4,} \w+ $", before)]
        quoted += [
            mention.text + each for each in re.findall(r"^ \w{3,}", after) if has_unit and each != " and"
        ]
        problem = readable(self._solution.problem).lower()
        return any(re.search(rf"(?<![\w.]){re.escape(each.lower())}(?!\.?\w)", problem) for each in quoted)


def _status(finding: Finding) -> str:
    """What follows from a false line is no new error in a pupil's working, but here it is as wrong."""
    return "verified_false" if finding.carried_from else finding.verdict.status


def _has_direction(sentence: str, mentions: Sequence[Mention]) -> bool:
    """Whether it says which way a value points. The solution has only signs, so that cannot be checked."""
    ways = set(ways_in(sentence)) - {"more", "less"}
    has_value = not all(_is_a_count(each, sentence) for each in mentions)
    return has_value and bool(ways or re.search(r"\b(?:above|below|beneath|underground)\b", sentence))


def _comparisons(sentence: str) -> Iterator[Check]:
    """Those between two quantities, as in `100 N > 58.9 N`, which the core does not take for calculations."""
    for left, right in pairwise(find_quantities(sentence)):
        sign, ours, theirs = sentence[left.end : right.start].strip(), left.quantity, right.quantity
        is_alone = not (
            _CALCULATES_ON.match(sentence, right.end) or _CALCULATED.search(sentence[: left.start])
        )
        if sign in _ORDERS and is_alone and ours.unit.text and ours.dimension == theirs.dimension:
            holds, text = _ORDERS[sign](ours.si, theirs.si), sentence[left.start : right.end]
            yield Check(name="calculation", passed=holds, detail=text if holds else f"False: {text}.")


def _is_among(mention: Mention, quantities: Sequence[Quantity]) -> bool:
    """Whether it is one of them, perhaps rounded or in another unit. A sign is a matter of direction."""
    said, figures = mention.quantity, max(mention.figures, STATED_FIGURES)
    size = abs(float(said.magnitude))
    for each in quantities:
        if not (said.unit.text and each.unit.text):
            values = [float(each.magnitude), each.si]
        else:
            values = [float(each.to(said.unit).magnitude)] if each.dimension == said.dimension else []
        for value in map(abs, values):
            if format_number(value, figures) == format_number(size, figures) or same_float(value, size):
                return True
            if figures >= FAIR_FIGURES and is_copy(size, value):
                return True
    return False


def _is_small(mention: Mention) -> bool:
    """A factor such as 2 or ½."""
    value = mention.value
    return not mention.quantity.unit.text and abs(value.numerator) <= 10 and value.denominator <= 4


def _is_a_count(mention: Mention, sentence: str) -> bool:
    """As in "two forces", but not "two times"."""
    after = sentence[mention.end :]
    is_whole = _is_small(mention) and mention.value.denominator == 1 and mention.text.isalpha()
    return is_whole and mention.text.lower() != "twice" and bool(re.match(r" (?!times)\w", after))
