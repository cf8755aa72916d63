"""Say so where an answer, as it is shown, may lack the form that its problem asks for."""

import re
from collections.abc import Iterator, Sequence

from quorum.core.expressions.grammar import Dialect
from quorum.core.expressions.schoolwork import has_decimals
from quorum.core.expressions.tree import without_units
from quorum.core.judging.asked_forms import form_that_none_has
from quorum.core.judging.instructions import unread_instruction
from quorum.core.prose.precision import precisions_in
from quorum.core.prose.spans import sentences, try_read
from quorum.nodes.kinds import WITH_ENTRIES
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.wanted import COMPLEX_FORMS, FRACTION, Wanted
from quorum.schemas.solution import Answer, Check


def check_forms(shown: Sequence[Answer], facts: Facts) -> list[Check]:
    """A form that is known to be missing fails. One that code cannot test is left open."""
    checks: list[Check] = []
    for part in () if facts.options else dict.fromkeys(each.part for each in shown):
        answers = [each for each in shown if each.part == part and each.kind not in ("words", "choice")]
        checks += [each for each in _checks(answers, Wanted(facts, part)) if each not in checks]
    return checks


def _checks(answers: Sequence[Answer], wanted: Wanted) -> Iterator[Check]:
    if not answers:
        return
    readings = [try_read(each.text, Dialect(letter_units=False)) for each in answers]
    trees = [without_units(each.tree) for each in readings if each]
    missing = form_that_none_has(trees, wanted.text) if all(readings) else ""
    is_rounded = any(map(has_decimals, trees)) and wanted.exact and not wanted.decimal
    if is_rounded and not any(each.unit for each in answers):
        missing = missing or "exact"
    if missing:
        detail = f"The problem wants an answer that is {missing}, and Quorum could not write it so."
        yield Check(name="form", passed=False, detail=detail)
        return
    if is_rounded:  # a measurement may have no exact form
        yield Check(
            name="form", passed=None, detail="The answer is a decimal, and may not be exact as asked."
        )
    if sentence := _precision_left_out(wanted):
        detail = f"The answer is not rounded as the problem asks: “{sentence}”"
        yield Check(name="form", passed=False, detail=detail)
    rest = FRACTION.sub("", wanted.text)
    if any(each.kind in ("complex", *WITH_ENTRIES) and re.search(r"i\b", each.text) for each in answers):
        rest = COMPLEX_FORMS.sub("", rest)
    if instruction := unread_instruction(rest):
        detail = f"Code cannot tell whether the answer is written “{instruction}”, as the problem asks."
        yield Check(name="form", passed=None, detail=detail)


def _precision_left_out(wanted: Wanted) -> str:
    """A sentence that sets a precision which was not applied. One with a value describes that value."""
    for sentence in () if wanted.precisions else sentences(wanted.text):
        for precision, start, end in precisions_in(sentence):
            rest = sentence[:start] + sentence[end:]
            if (precision.figures or precision.step) and not re.search(r"\d", rest):
                return sentence
    return ""
