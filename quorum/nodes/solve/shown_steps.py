"""A plan's working as a person reads it."""

from collections.abc import Sequence
from contextlib import suppress

from quorum.core.algebra.formula import Equation
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.naming import Symbols
from quorum.core.expressions.quantity import Quantity
from quorum.core.judging.standards import routes_agree
from quorum.core.laws import all_laws
from quorum.core.plans.compute import read_relation
from quorum.core.text.readable import readable
from quorum.nodes.quantities import all_held
from quorum.schemas.plan import Plan, Step
from quorum.schemas.values import Variable


def symbols_of(plan: Plan | None) -> Symbols:
    """The textbook symbols of a plan's names."""
    plan = plan or Plan()
    meanings = {step.output: step.goal for step in plan.steps}
    meanings |= {each.name: each.meaning or meanings.get(each.name, "") for each in plan.unknowns}
    meanings |= {each.name: each.meaning for each in plan.knowns}
    return Symbols(meanings)


def working(plan: Plan, variables: Sequence[Variable]) -> list[str]:
    made = {each.name: each for each in variables}
    numbers = {name: value for name, value in all_held(variables).items() if isinstance(value, Quantity)}
    lines = [f"Assume: {readable(assumption)}" for assumption in plan.assumptions]
    if given := [f"{known.name} = {made[known.name].text}" for known in plan.knowns if known.name in numbers]:
        lines.append(f"Given: {', '.join(given)}")
    for step in plan.steps:
        if step.kind != "extract" and step.output in made:
            title, calculation = title_of(step), _calculation(step, made[step.output], numbers)
            lines.append(f"{title}: {calculation}" if title else calculation)
    return lines


def title_of(step: Step) -> str:
    """What a step finds, and the library's law by which it does."""
    goal = readable(step.goal).rstrip(".")
    law = next((law.name for law in all_laws() if law.id == step.law), "")
    if not goal or goal.lower() in law.lower():
        return law
    return goal[0].upper() + goal[1:] + (f" ({law})" if law else "")


def _calculation(step: Step, result: Variable, numbers: dict[str, Quantity]) -> str:
    """`v = u + a·t = 0 m/s + 2 m/s² × 5 s = 10 m/s`, or as much of that as is true."""
    outvoted = any(vote.voter == "formula" and not vote.agrees for vote in result.votes)
    chain = [step.output, *(step.inputs if step.kind == "convert" else ())]
    if step.formula and not outvoted:
        with suppress(CoreError):
            relation = read_relation(step.formula, step.output)
            numeric = step.kind == "calculate" and relation.names <= numbers.keys()
            formula = relation.isolate(step.output) if isinstance(relation, Equation) else relation
            # Isolating takes the principal root, which may not be the one that was carried forward.
            if isinstance(relation, Equation) and not (
                formula
                and numeric
                and routes_agree(formula.evaluate(numbers).quantity.si, numbers[step.output].si)
            ):
                return f"{relation.pretty()}, so {step.output} = {result.text}"
            if formula:
                chain += [formula.pretty(), *([formula.pretty(numbers)] if numeric else [])]
    return " = ".join(dict.fromkeys([*chain, result.text]))
