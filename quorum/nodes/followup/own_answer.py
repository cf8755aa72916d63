"""Compare one value that a person wrote with one of a solution's answers."""

import re
from collections.abc import Sequence
from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import Quantity, format_number
from quorum.core.judging.compare import Comparison, compare
from quorum.core.judging.options import Options
from quorum.core.judging.standards import (
    ROUTES_TOLERANCE,
    STATED_FIGURES,
    could_be_count,
    near_on_both_scales,
    routes_agree,
)
from quorum.core.plans.plausibility import impossibility
from quorum.core.prose.mentions import find_quantities
from quorum.core.units import read_unit
from quorum.nodes.followup.lines import (
    FULL_FIGURES,
)
from quorum.schemas.solution import Answer, Check


def answer_check(answer: Answer, readings: Sequence[str], problem: str, *, is_exact: bool = False) -> Check:
    """`readings` are the texts that may be the person's answer, the likeliest last."""
    keys = [answer.text]
    if answer.value is not None:
        keys.insert(0, f"{answer.value:.{FULL_FIGURES}g} {answer.unit or ''}".strip())

    def compared(tolerance: float | None = None) -> list[Comparison]:
        options = Options(problem=problem, computed=True, tolerance=tolerance)
        return [compare(key, each, options=options) for each in reversed(readings) for key in keys]

    results = compared()
    passed: bool | None = None
    detail = f"Your answer could not be compared with the solution's, {answer.text}."
    if same := [each for each in results if each.status == "equivalent"]:
        passed, detail = True, f"Your answer, {same[0].given}, agrees with the solution's, {answer.text}."
    elif misformed := [each for each in results if each.status == "wrong_form"]:
        # A measurement is the solution's in any unit. In algebra, the form may be the whole question.
        passed, detail = bool(answer.unit) and not is_exact, misformed[0].explanation
        detail = f"Your answer, {misformed[0].given}, was compared with {answer.text}. {detail}"
    elif not is_exact and (nearly := next(filter(None, (_nearly(answer, each) for each in readings)), None)):
        passed, detail = nearly
    elif answer.unit and any(each.status == "equivalent" for each in compared(ROUTES_TOLERANCE)):
        detail = (
            f"Your answer is close to the solution's, {answer.text}, but not the same. Rounding may be why."
        )
    elif different := [each for each in results if each.status == "different"]:
        passed, detail = False, f"Your answer, {different[0].given}, is not the solution's, {answer.text}."
    return Check(name="answer", passed=passed, detail=detail)


def _nearly(answer: Answer, reading: str) -> tuple[bool | None, str] | None:
    """What to say of the answer to fewer figures, or with the other sign. A count or a price has neither."""
    text = reading.rstrip(".")
    found, unit = find_quantities(text), read_unit(answer.unit or "")
    if answer.value is None or len(found) != 1 or found[0].text != text or unit.currency:
        return None
    theirs = found[0].quantity
    if bool(theirs.unit.text) != bool(unit.text) or (not unit.text and could_be_count(answer.value)):
        return None
    digits = re.sub(r"\D", "", re.split("[ eE×]", text)[0]).lstrip("0")
    figures = len(digits if "." in text else digits.rstrip("0"))
    with suppress(CoreError):
        ours, size = float(Quantity(answer.value, unit).to(theirs.unit).magnitude), float(theirs.magnitude)
        if not near_on_both_scales(theirs, Quantity(answer.value, unit)):
            return None
        shown = max(figures, STATED_FIGURES)
        is_rounded = format_number(abs(ours), shown) == format_number(abs(size), shown)
        if ours * size > 0 and is_rounded:
            return (
                True,
                f"Your answer, {text}, agrees with the solution's, {answer.text}, "
                f"to {shown} significant figures.",
            )
        if figures == 1 and format_number(ours, 1) == format_number(size, shown):
            return None, f"Your answer is the solution's, {answer.text}, to only one figure. Give more."
        has_direction = unit.text and not unit.offset and not impossibility(theirs, answer.name)
        if ours * size < 0 and has_direction and (is_rounded or routes_agree(-ours, size)):
            return None, (
                f"Your answer has the size of the solution's, {answer.text}, and the other sign. "
                "It is right only if you took the opposite direction as positive."
            )
    return None
