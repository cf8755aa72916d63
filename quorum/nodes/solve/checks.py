"""The checks that one route's answers must pass on their own."""

from collections.abc import Sequence

from quorum.core.errors import CoreError
from quorum.core.formula import read_formula
from quorum.core.plans.compute import holds
from quorum.core.plans.faults import given_faults
from quorum.core.plans.givens import origin, quantity_of
from quorum.core.plausibility import impossibility
from quorum.core.quantity import format_quantity
from quorum.core.question import Asked
from quorum.core.units import read_unit
from quorum.nodes.solve.reading import Reading
from quorum.nodes.values import all_held, quantity, show
from quorum.schemas.plan import Plan
from quorum.schemas.solution import Check
from quorum.schemas.values import Value, Variable


def match_asked(answers: Sequence[Value], asked: Sequence[Asked]) -> list[Asked | None]:
    """For each answer, the part of the question that it answers: by dimension, and then in order."""
    left = list(asked)
    matched: list[Asked | None] = []
    for answer in answers:
        dimension = quantity(answer).dimension if answer.kind == "number" else None
        part = next((part for part in left if dimension is not None and part.dimension == dimension), None)
        if part is not None:
            left.remove(part)
        matched.append(part)
    for position, answer in enumerate(answers):
        open_parts = [part for part in left if part.dimension is None or answer.kind != "number"]
        if matched[position] is None and open_parts:
            matched[position] = open_parts[0]
            left.remove(open_parts[0])
    return matched


def check_answers(answers: Sequence[Value], reading: Reading) -> list[Check]:
    numbers = [answer for answer in answers if answer.kind == "number"]
    if not numbers:
        return []
    parts = match_asked(answers, reading.question.asked)
    impossible = [
        f"{show(answer)} is not possible: {reason}."
        for answer, part in zip(answers, parts, strict=True)
        if answer.kind == "number" and (reason := _impossibility(answer, part))
    ]
    possible = " ".join(impossible) or "Every value is finite and physically possible."
    return [
        *_dimension(numbers, parts, reading),
        Check(name="possible", passed=not impossible, detail=possible),
    ]


def check_givens(plan: Plan, reading: Reading) -> list[Check]:
    if faults := list(given_faults(plan, reading.problem)):
        return [Check(name="givens", passed=False, detail=" ".join(fault.message for fault in faults))]
    valued = [known for known in plan.knowns if known.value is not None]
    if recalled := [known for known in valued if origin(known, reading.mentions) == "recalled"]:
        values = ", ".join(f"{k.meaning or k.name} = {format_quantity(quantity_of(k), 6)}" for k in recalled)
        return [
            Check(name="givens", passed=None, detail=f"A model recalled {values}; Quorum's tables lack it.")
        ]
    detail = "Every starting value is in the problem or is a known constant."
    return [Check(name="givens", passed=True, detail=detail)] if valued else []


def check_working(plan: Plan, variables: Sequence[Variable]) -> list[Check]:
    """Put the values that were carried forward back into the plan's equations."""
    values = all_held(variables)
    results = {step.output: held for step in plan.steps if (held := holds(step, values)) is not None}
    if broken := [name for name, held in results.items() if not held]:
        detail = f"The value of {', '.join(broken)} does not satisfy its equation."
        return [Check(name="substitution", passed=False, detail=detail)]
    equations = "the equation" if len(results) == 1 else f"all {len(results)} equations"
    detail = f"Put back in, the values satisfy {equations}."
    return [Check(name="substitution", passed=True, detail=detail)] if results else []


def check_expressions(plan: Plan, variables: Sequence[Variable]) -> list[Check]:
    """Each derived expression must have the dimension that its step declares."""
    derived = {step.output for step in plan.steps if step.kind == "derive"}
    wrong = []
    for each in variables:
        if each.name in derived and each.exact.kind == "expression":
            try:
                dimensions = {step.output: read_unit(step.unit).dimension for step in plan.steps}
                formula = read_formula(each.exact.text)
                if formula.names and formula.dimension(dimensions) != dimensions[each.name]:
                    wrong.append(f"{each.text} is not {dimensions[each.name].describe()}.")
            except CoreError as error:
                wrong.append(f"{each.text}: {error}")
    detail = " ".join(wrong) or "Every derived expression has the dimension of its step."
    return [Check(name="derivation", passed=not wrong, detail=detail)] if derived else []


def _impossibility(answer: Value, part: Asked | None) -> str | None:
    words = f"{answer.name} {part.words if part else ''}"
    return impossibility(quantity(answer), words, non_negative=bool(part and part.non_negative))


def _dimension(numbers: Sequence[Value], parts: Sequence[Asked | None], reading: Reading) -> list[Check]:
    sure = [(part, part.dimension) for part in reading.question.asked if part.dimension is not None]
    if unmet := [wanted for part, wanted in sure if not any(part is matched for matched in parts)]:
        found = ", ".join(dict.fromkeys(quantity(number).dimension.describe() for number in numbers))
        detail = f"The problem asks for {unmet[0].describe()}, but the answer is {found}."
        return [Check(name="dimension", passed=False, detail=detail)]
    wanted = ", ".join(dict.fromkeys(dimension.describe() for _, dimension in sure))
    return [Check(name="dimension", passed=True, detail=f"The answer is {wanted}, as asked.")] if sure else []
