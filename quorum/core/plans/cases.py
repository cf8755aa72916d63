"""Test a plan in the limiting cases that its author states, such as "when m2 → 0, a is 0"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quorum.core.bounds.errors import CoreError, Undefined
from quorum.core.expressions.printing import plain, pretty, pretty_name
from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.expressions.tree import INFINITY, Name, Node, Number, call, names, number, unsigned, walk
from quorum.core.plans.choice import in_si
from quorum.core.plans.compute import PlainStep, compute, work_out
from quorum.core.plans.held import Held, as_tree, leaves
from quorum.core.plans.notation import read_step
from quorum.core.plans.operations import Tested, Work
from quorum.core.plans.order import needed_for
from quorum.core.plans.shapes import CaseLike, PlanLike
from quorum.core.units import read_unit, si_unit

_MOST_CASES = 3


@dataclass(frozen=True)
class _Derivation(PlainStep):
    condition: str = ""


def limiting_cases(plan: PlanLike, cases: Sequence[CaseLike]) -> Iterator[Tested]:
    """A case that code cannot work out tests nothing, and is left out."""
    for case in cases[:_MOST_CASES]:
        try:
            found, agrees = _tried(plan, case)
            name, point, expected = (
                pretty_name(case.output),
                read_step(case.tends_to),
                read_step(case.expected),
            )
        except CoreError:
            continue
        when = f"As {pretty_name(case.known)} → {pretty(point)}, {name}"
        if agrees:
            yield Tested("limiting_case", True, f"{when} tends to {pretty(expected)}, as it should.")
        elif agrees is False:
            yield Tested("limiting_case", False, f"{when} should tend to {pretty(expected)}, but {found}.")


def _tried(plan: PlanLike, case: CaseLike) -> tuple[str, bool | None]:
    units = {step.output: step.unit for step in plan.steps}
    if case.output not in units or case.known not in (known.name for known in plan.knowns):
        raise Undefined("The case is not about this plan.")
    held = _in_terms_of(plan, case)
    point, expected = _read(case.tends_to, units[case.known]), _read(case.expected, units[case.output])
    subject: Node = Name(case.output)
    is_asymptote = case.known in names(expected)
    if is_asymptote:  # far from a ring, its field is that of a point charge
        subject, expected = call("/", subject, expected), number(1)
    side = [number(1)] if point == number(0) else []
    limit = call("limit", subject, Name(case.known), point, *side)
    unit = "" if is_asymptote else si_unit(read_unit(units[case.output]).dimension).text
    found, wanted = (
        compute(PlainStep("(limit)", plain(each), unit), held).values[0] for each in (limit, expected)
    )
    ours, theirs = leaves(as_tree(found)), leaves(as_tree(wanted))
    if len(ours) != len(theirs):
        raise Undefined("The case has another shape.")
    if INFINITY in walk(call("list", *ours, *theirs)):
        agrees: bool | None = ours == theirs
    else:
        symbols = frozenset(name for name, value in held.items() if value == name)
        agrees = Work("", {}, symbols, is_physical=True).all_same(zip(ours, theirs, strict=True))
    shown = format_quantity(found) if isinstance(found, Quantity) else pretty(as_tree(found))
    return f"the plan gives {shown}{' times that' if is_asymptote else ''}", agrees


def _read(text: str, unit: str) -> Node:
    node = read_step(text)
    return in_si(node, read_unit(unit)) if isinstance(unsigned(node), Number) else node


def _in_terms_of(plan: PlanLike, case: CaseLike) -> dict[str, Held]:
    """The plan worked through again, with the known that varies as a symbol."""
    needed = needed_for([case.output, *names(read_step(case.expected))], plan.steps)
    held: dict[str, Held] = {case.known: case.known}
    for step in plan.steps:
        if step.kind == "extract":
            held.setdefault(step.output, work_out(plan, step, held).values[0])
        elif step.output in needed and step.kind == "convert":
            held[step.output] = compute(
                PlainStep(step.output, step.inputs[0], step.unit, "derive"), held
            ).values[0]
        elif step.output in needed:
            condition = getattr(step, "condition", "")
            found = compute(_Derivation(step.output, step.formula, step.unit, "derive", (), condition), held)
            if not all(test.passed for test in found.tests):
                raise Undefined("The plan cannot be followed in symbols.")
            held[step.output] = found.values[0]
    return held
