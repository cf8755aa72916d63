"""Which of the values that a person wrote is meant as which answer."""

import re

from quorum.core.expressions.naming import symbol_for
from quorum.core.prose.mentions import find_quantities
from quorum.core.text.readable import readable
from quorum.core.units import NO_UNIT, Unit, read_unit
from quorum.nodes.followup.lines import (
    EQUALS,
    left_of,
    subject_of,
)
from quorum.nodes.solve.shown_symbols import symbols_of
from quorum.schemas.plan import Plan
from quorum.schemas.solution import Answer, Check, Solution

_NAME = re.compile(r"[^\W\d][^\s*/^²³()+-]*|[^\W\d]{2,}(?: [^\W\d]+)+")
"""A symbol or some words, and not a formula."""
_CALLED_THE_ANSWER = re.compile(r"(?i)(?:the |my )?(?:final )?(?:ans(?:wer)?|result)")
PART = re.compile(r"\(?([a-h])\) ?")
CHAIN = re.compile(r"[=≈](?:(?! or | and |[,;] )[^=≈])+[=≈]")
"""As in `a = 6/2 = 3`, but not `x = 2 or x = 3`."""


def if_meant(check: Check, answer: Answer, piece: str, solution: Solution, *, is_labelled: bool) -> Check:
    """A value is wrong only if it is known to be meant as this answer. `is_labelled` if it is in its part."""
    if check.passed is not False or answer.value is None:
        return check
    left, unit = left_of(piece) if EQUALS.search(piece) else "", unit_in(piece)
    fitting = [each for each in solution.answers if read_unit(each.unit or "").dimension == unit.dimension]
    fits = answer in fitting and (is_labelled or (len(fitting) == 1 and bool(unit.text)))
    if subject_of(piece, solution):
        is_meant = _is_named(piece, answer, solution)
    elif left and not _CALLED_THE_ANSWER.fullmatch(left):
        is_meant = fits and not _is_something_else(piece, answer, solution)
    else:
        is_meant = fits or is_labelled
    if is_meant:
        return check
    detail = f"Which of your values is the answer could not be told. The solution has {answer.text}."
    return Check(name="answer", passed=None, detail=detail)


def _is_something_else(piece: str, answer: Answer, solution: Solution) -> bool:
    """Whether it is a formula's value, a given copied out, ΔT beside T, or V_R beside V_C."""
    left = left_of(piece)
    if not _NAME.fullmatch(left):
        return not _is_arithmetic(left)
    asked = [each.name for each in (solution.plan or Plan()).unknowns]
    ours = [symbols_of(solution.plan)[name] for name in asked if _is_named(f"{name} = 0", answer, solution)]
    theirs = symbol_for(left)
    if any(
        theirs.subscript and e.stem == theirs.stem and e.subscript not in ("", theirs.subscript) for e in ours
    ):
        return True
    if any(theirs.text.startswith("Δ") and not each.text.startswith("Δ") for each in ours):
        return True
    stated = [each.quantity for each in find_quantities(solution.problem)]
    written = [each.quantity for each in find_quantities(end_of(piece))]
    return not CHAIN.search(piece) and any(not each.magnitude or each in stated for each in written)


def _is_arithmetic(text: str) -> bool:
    """As `1.53 s + 2.54 s` is, and `2x` is not."""
    return not re.search(r"[^\W\d]", re.sub(r"(?<=\d) [^\W\d]\S*", "", text))


def unit_in(piece: str) -> Unit:
    found = find_quantities(end_of(piece))
    return found[-1].quantity.unit if found else NO_UNIT


def end_of(piece: str) -> str:
    end = EQUALS.split(piece)[-1].strip()
    return end[label.end() :] if (label := PART.match(end)) else end


def is_about(piece: str, answer: Answer, solution: Solution) -> bool:
    is_labelled = answer.part and re.match(rf"\(?{re.escape(answer.part)}\)", piece.strip())
    return bool(is_labelled) or _is_named(piece, answer, solution)


def _is_named(piece: str, answer: Answer, solution: Solution) -> bool:
    name = subject_of(piece, solution)
    return name is not None and answer.name in (name, readable(name), symbols_of(solution.plan)[name].text)
