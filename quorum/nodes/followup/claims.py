"""Check a model's reply about a solution: every calculation in it, and where each of its numbers is from."""

import operator
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from quorum.core.expressions.quantity import Quantity, format_number
from quorum.core.judging.standards import FAIR_FIGURES, STATED_FIGURES, is_copy, same_float
from quorum.core.prose.mentions import Mention, find_quantities
from quorum.core.prose.spans import sentences
from quorum.core.text.readable import readable
from quorum.core.working import Finding, check_document
from quorum.nodes.followup.lines import (
    EQUALS,
    ends_at,
    findings_on,
    meanings_of,
    stated,
    subject_of,
    values_of,
)
from quorum.schemas.solution import Check, Solution

_TAKEN_OUT = "[A sentence with a false calculation was taken out.]"
_SUPPOSES = re.compile(r"\b(?:if|would|were|suppose)\b", re.IGNORECASE)
_SUBJECT = re.compile(r"\b[Tt]he (\w+(?: \w+)??)(?: of the \w+)? (?:is|equals|was)(?: about)? $")
_CALCULATES_ON = re.compile(r" ?[-+−×*/÷·]| (?:times|divided|minus|plus)\b")
_CALCULATED = re.compile(r"[-+−×*/÷·] ?$")
_ORDERS = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge}
_LIST_NUMBER = re.compile(r"^\s*(?:\d{1,2}[.)]|[-*•]) +(?=\D)")


@dataclass(frozen=True)
class Checked:
    text: str
    """The reply without its false sentences, and with a note after each that was not checked."""
    checks: list[Check]

    @property
    def false(self) -> list[str]:
        return [check.detail for check in self.checks if check.passed is False]


def checked_reply(reply: str, question: str, solution: Solution) -> Checked:
    paragraphs = [sentences(_LIST_NUMBER.sub("", line)) for line in readable(reply).splitlines()]
    lines = [sentence for paragraph in paragraphs for sentence in paragraph]
    in_context = findings_on(lines, solution, values_of(solution))
    # Read alone, a sentence's arithmetic is checked even where it could be taken for a given.
    alone = [each for each in check_document("\n".join(lines)).findings if _status(each) != "cannot_verify"]
    known, asked = _numbers_of(solution), [each.quantity for each in find_quantities(question)]
    checks: list[Check] = []
    shown = []
    for number, sentence in enumerate(lines, 1):
        findings = [each for each in (*in_context, *alone) if each.line == number]
        found = [*_checks(sentence, findings, known, asked), *_comparisons(sentence)]
        if not _SUPPOSES.search(sentence) and all(check.passed for check in found):
            found += _misnamed(sentence, findings, solution)
        checks += found
        if any(check.passed is False for check in found):
            shown.append(_TAKEN_OUT)
        elif unchecked := [check.detail for check in found if check.passed is None]:
            shown.append(f"{sentence} [{' '.join(unchecked)}]")
        else:
            shown.append(sentence)
            known += [each.quantity for each in find_quantities(sentence) if found]
    parts = iter(shown)
    text = "\n".join(" ".join(next(parts) for _ in paragraph) for paragraph in paragraphs)
    return Checked(text.strip(), list(dict.fromkeys(checks)))


def _status(finding: Finding) -> str:
    """What follows from a false line is no new error in a pupil's working, but here it is as wrong."""
    return "verified_false" if finding.carried_from else finding.verdict.status


def _checks(
    sentence: str, findings: Sequence[Finding], known: Sequence[Quantity], asked: Sequence[Quantity]
) -> Iterator[Check]:
    if false := [each for each in findings if _status(each) == "verified_false"]:
        reason = "" if false[0].carried_from else false[0].verdict.explanation
        yield Check(name="calculation", passed=False, detail=f"False: {false[0].text}. {reason}".strip())
        return
    true = list(dict.fromkeys(each.text for each in findings if _status(each) == "verified_true"))
    for text in true:
        if not any(text != other and text in other for other in true):
            yield Check(name="calculation", passed=True, detail=text)
    unsure = [each.text for each in findings if _status(each) == "cannot_verify" and EQUALS.search(each.text)]
    calculated = [each for text in true for each in _results(text)]
    # A question's own numbers may be calculated with, but they establish nothing.
    usable = [*known, *calculated, *(asked if true else ())]
    strays = [
        each.text
        for each in find_quantities(sentence)
        if not (_is_among(each, usable) or _is_incidental(each, sentence))
    ]
    if strays:
        listed = ", ".join(dict.fromkeys(strays))
        yield Check(name="numbers", passed=None, detail=f"Not checked, and not in the working: {listed}.")
    elif unsure:
        yield Check(name="calculation", passed=None, detail=f"Not checked: {unsure[0].rstrip('.')}.")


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


def _misnamed(sentence: str, findings: Sequence[Finding], solution: Solution) -> Iterator[Check]:
    """In "the acceleration is 9.81 m/s²", the number may be the working's but not the acceleration's."""
    values = values_of(solution)
    names = [
        name
        for each in findings
        if (name := subject_of(each.text, solution)) and ends_at(each.text, values[name]) is False
    ]
    for mention in find_quantities(sentence):
        subject = _SUBJECT.search(sentence[: mention.start])
        if not subject or not mention.quantity.unit.text or _CALCULATES_ON.match(sentence, mention.end):
            continue
        named = re.compile(rf"\b{re.escape(subject[1])}(?: of\b|$)", re.IGNORECASE)
        alike = {name for name, value in values.items() if value.dimension == mention.quantity.dimension}
        meant = [name for name, words in meanings_of(solution) if name in alike and named.search(words)]
        # A negative value may be spoken of by its size, but not a positive one as negative.
        possible = [values[name] for name in meant if values[name].si < 0 or mention.quantity.si >= 0]
        names += [] if _is_among(mention, possible) else meant[:1]
    for name in dict.fromkeys(names):
        yield Check(name="numbers", passed=None, detail=f"The working has {stated(name, solution)}.")


def _results(calculation: str) -> list[Quantity]:
    """The numbers of a true calculation, but for those that it starts from, which may be made up."""
    mentions = find_quantities(calculation)
    start = re.search(r"\d[^=≈]*[=≈]", calculation)
    later = [each for each in mentions if start and each.start >= start.end()]
    return [each.quantity for each in later or mentions[-1:]]


def _numbers_of(solution: Solution) -> list[Quantity]:
    texts = [solution.problem, *solution.steps, *solution.doubts, *(each.text for each in solution.answers)]
    written = [mention.quantity for text in texts for mention in find_quantities(text)]
    return [*values_of(solution).values(), *written]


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


def _is_incidental(mention: Mention, sentence: str) -> bool:
    """A count in words, as in "two forces", or a small factor, as in `2 × a` and `v²/2`."""
    if mention.quantity.unit.text:
        return False
    before, after = sentence[: mention.start].rstrip(), sentence[mention.end :]
    is_factor = before.endswith(("×", "*", "/", "·")) or re.match(r"[^\W\d]|\)| ?[×*/·]", after)
    is_small = mention.value.numerator <= 10 and mention.value.denominator <= 4
    return is_small and bool(is_factor or (mention.text.isalpha() and re.match(r" \w", after)))
