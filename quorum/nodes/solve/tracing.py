"""Check that a plan or a program computes with the problem's values, whatever it says that it does."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.judging.standards import same_float
from quorum.core.plans.givens import origin, quantity_of
from quorum.core.plans.programs.flow import operands_of
from quorum.core.plans.programs.scales import unconverted
from quorum.core.plans.sources import Operand
from quorum.core.plans.usage import Usage, usage_of
from quorum.core.prose.mentions import Mention, find_quantities, numerals_in
from quorum.nodes.solve.checks import check_givens
from quorum.nodes.solve.facts import Facts
from quorum.schemas.plan import Known, Plan
from quorum.schemas.solution import Check


def check_program(source: str, declared: Sequence[Known], facts: Facts) -> tuple[list[Known], list[Check]]:
    """The declared values that it starts from, and the checks. A declaration only says what a number is."""
    try:
        tree = ast.parse(source)
        operands, slips = operands_of(tree), list(unconverted(tree, facts.mentions))
    except (SyntaxError, ValueError, RecursionError):
        return [], [Check(name="tracing", passed=None, detail="The program's values could not be traced.")]
    values = {known: value for known in declared if (value := _value_of(known))}
    values = {known: value for known, value in values.items() if not _is_a_guess(known, value, operands)}
    named = [value for known, value in values.items() if origin(known, facts.mentions) != "stated"]
    usage = usage_of(operands, facts.mentions, named)

    checks = check_givens(Plan(knowns=list(values)), facts)
    slips += usage.replaced()
    if slips and all(check.passed is not False for check in checks):
        checks = [Check(name="givens", passed=False, detail=" ".join(dict.fromkeys(slips)))]
    elif usage.brought_in and all(check.passed for check in checks):
        brought_in = ", ".join(format_quantity(each, 6) for each in usage.brought_in)
        detail = f"The model brought in {brought_in}, which the problem does not state."
        checks = [Check(name="givens", passed=None, detail=detail)]
    is_computed = any(each.needs_source for each in operands)
    return list(values), checks + (_unused(usage) if is_computed and not slips else [])


def check_use(plan: Plan, facts: Facts, *, may_fail: bool) -> list[Check]:
    """A given that a plan leaves out is a fault only if it has a number from nowhere in its place."""
    if plan.decided:
        return []
    operands = list(_operands(plan))
    usage = usage_of(operands, facts.mentions)
    if may_fail and (slips := " ".join([*usage.replaced(), *_miscounted(plan, operands, facts)])):
        return [Check(name="unused", passed=False, detail=slips)]
    return _unused(usage)


def other_readings(plan: Plan, facts: Facts) -> str:
    """Says so where a number can be read in two ways, as 1,500 can, and the plan took the less usual one."""
    taken = [value for known in plan.knowns if (value := _value_of(known))]

    def is_taken(reading: Quantity) -> bool:
        return any(e.dimension == reading.dimension and same_float(abs(e.si), abs(reading.si)) for e in taken)

    def as_written(mention: Mention) -> str:
        """Its usual reading may have stopped at a comma."""
        rest = re.match(r"(?:[,.]\d+)+", facts.problem[mention.end :])
        return mention.text + (rest[0] if rest else "")

    return " ".join(
        f"“{as_written(mention)}” was read as {format_quantity(reading, 6)}."
        for mention in facts.mentions
        for reading in mention.others
        if is_taken(reading) and not is_taken(mention.quantity)
    )


def _miscounted(plan: Plan, operands: Sequence[Operand], facts: Facts) -> Iterator[str]:
    """A 2 or a 4 can go without saying. Not so if it is said to be stated, and a stated count is left out."""
    used = {each.number for each in operands}
    counts = (each for each in facts.mentions if each.text.isdigit() and each.value > 1)
    spare = " or ".join(dict.fromkeys(each.text for each in counts if float(each.value) not in used))
    for known in plan.knowns if spare else ():
        is_count = (known.value or "").isdecimal() and known.value not in ("0", "1") and not known.unit
        if is_count and known.source == "problem" and origin(known, facts.mentions) == "implied":
            yield f"It takes {known.name} = {known.value} as stated, which it is not, and never uses {spare}."


def _unused(usage: Usage) -> list[Check]:
    left_out = ", ".join(dict.fromkeys(format_quantity(each.quantity, 6) for each in usage.unused))
    detail = f"The problem gives {left_out}, which this working does not use."
    return [Check(name="unused", passed=None, detail=detail)] if left_out else []


def _value_of(known: Known) -> Quantity | None:
    """None for a symbol, a vector or anything else that is not one number."""
    with suppress(CoreError):
        return quantity_of(known) if known.value else None
    return None


def _is_a_guess(known: Known, value: Quantity, operands: Sequence[Operand]) -> bool:
    """Whether the program only steers by a value that is not claimed for the problem."""
    uses = [each for each in operands if same_float(each.number, abs(float(value.magnitude)))]
    return (
        known.source != "problem" and bool(uses) and not any(each.needs_source or each.unit for each in uses)
    )


def _operands(plan: Plan) -> Iterator[Operand]:
    """What its unknowns depend on. Its knowns are traced by the check of givens."""
    needed = {each.name for each in plan.unknowns}
    for step in reversed(plan.steps):
        if step.output in needed:
            needed.update(step.inputs)
            for each in find_quantities((step.formula or "").replace("**", "^")):
                yield Operand(abs(float(each.value)))
            yield from (Operand(float(each), needs_source=False) for each in numerals_in(step.condition))
    for known in (each for each in plan.knowns if each.name in needed):
        if value := _value_of(known):
            yield Operand(abs(float(value.magnitude)), value.unit.text, needs_source=False)
        else:
            yield from (Operand(float(each), needs_source=False) for each in numerals_in(known.value or ""))
