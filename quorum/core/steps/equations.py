"""Solve one equation: as linear, as a polynomial, or by first undoing what holds the unknown."""

from dataclasses import dataclass, replace

from quorum.core.expressions.tree import Name, Node, Relation, call, equation, is_call, unknowns
from quorum.core.steps import quadratics
from quorum.core.steps.factoring import factoring_steps
from quorum.core.steps.linear import isolating, linear_steps, reached, sides_of
from quorum.core.steps.notation import text
from quorum.core.steps.polynomials import coefficients_in, expanded
from quorum.core.steps.shapes import ZERO, factors, is_sum
from quorum.core.steps.solutions import alternatives, any_of, in_turn, satisfies
from quorum.core.steps.step import EVERY_NUMBER, NO_SOLUTION, NoSteps, Step
from quorum.core.steps.terms import term_of
from quorum.core.steps.undoing import undoing_steps

_MOST_ROUNDS = 4


@dataclass(frozen=True)
class Goal:
    name: str
    method: str = ""
    over_complex: bool = False


def equation_steps(relation: Relation, goal: Goal) -> list[Step]:
    steps: list[Step] = []
    line: Node = relation
    for _ in range(_MOST_ROUNDS):
        if isinstance(line, Relation) and (undone := undoing_steps(line, goal.name)):
            steps += undone
            line = undone[-1].line
    if isinstance(line, Relation):
        steps += _polynomial(line, goal)
    elif line != NO_SOLUTION:
        steps += each_in_turn(line, goal)
    may_gain = any(step.applied and not is_call(step.applied, "ln", "/") for step in steps)
    if may_gain and len(unknowns(relation)) == 1 and steps[-1].line != NO_SOLUTION:
        steps.append(_sifted(steps[-1].line, relation))
    return steps


def _sifted(line: Node, original: Relation) -> Step:
    if line == EVERY_NUMBER:
        raise NoSteps
    tried = alternatives(line)
    failing = [each for each in tried if not satisfies(each, original)]
    if not failing:
        return Step(
            f"Check: {'each value' if tried[1:] else 'it'} satisfies the original equation", line, sifts=True
        )
    reason = f"Reject {' and '.join(map(text, failing))}, which the original equation does not allow"
    return Step(reason, any_of([each for each in tried if each not in failing]), sifts=True)


def degree_in(relation: Relation, name: str) -> int:
    """Once everything is multiplied out and on one side. It must be a polynomial in the name."""
    parts = [term.involving(name) for term in expanded(call("-", *relation.args[:2]))]
    degrees = [part.exponent_of(Name(name)) for part in parts]
    if any(
        len(part.powers) != bool(n) or n < 0 or n.denominator > 1
        for part, n in zip(parts, degrees, strict=True)
    ):
        raise NoSteps
    return int(max(degrees, default=0))


def _polynomial(relation: Relation, goal: Goal) -> list[Step]:
    name, degree = goal.name, degree_in(relation, goal.name)
    if degree < 2:
        return linear_steps(relation, name)
    if degree == 2 and goal.method == "completing the square":
        return quadratics.completing_steps(relation, name, over_complex=goal.over_complex)
    by_formula = degree == 2 and goal.method == "quadratic formula"
    if not by_formula and (steps := _as_it_stands(relation, goal)):
        return steps
    steps = quadratics.standard_form(relation, name)
    left = reached(relation, steps).args[0]
    if not by_formula and (factoring := factoring_steps(left)):
        steps += [replace(step, line=equation(step.line, ZERO)) for step in factoring]
        return steps + _zero_product(reached(relation, steps), goal)
    sizes = coefficients_in(expanded(left), name)
    if degree > 2 or sizes is None:
        raise NoSteps
    return [*steps, *quadratics.formula_steps(sizes, name, over_complex=goal.over_complex)]


def _as_it_stands(relation: Relation, goal: Goal) -> list[Step]:
    """A product that is 0, or a power of something linear, is solved without multiplying it out."""
    blocks = {term.involving(goal.name).powers for side in sides_of(relation) for term in side} - {()}
    if len(blocks) > 1:
        return []
    (base, power), *others = blocks.pop()
    if others:
        is_product = relation.args[1] == ZERO and not is_sum(relation.args[0])
        return _zero_product(relation, goal) if is_product else []
    if power == 1 or goal.method == "factoring" or degree_in(equation(base, ZERO), goal.name) > 1:
        return []
    if power > 2 and goal.over_complex:
        return []
    steps = isolating(relation, goal.name)
    alone = reached(relation, steps)
    if power == 2:
        return [*steps, *quadratics.square_root_steps(alone, goal.name, over_complex=goal.over_complex)]
    value = term_of(alone.args[1])
    if power % 2 == 0 and value.size < 0 and not value.powers:
        return [*steps, Step("An even power is never negative", NO_SOLUTION)]
    root = replace(value ** (1 / power), has_roots=True)
    line = any_of([equation(base, each.node()) for each in ([root] if power % 2 else [-root, root])])
    which = "cube root" if power == 3 else f"{power}th root"
    return [*steps, Step(f"Take the {which} of both sides", line), *each_in_turn(line, goal)]


def _zero_product(relation: Relation, goal: Goal) -> list[Step]:
    each = (term_of(factor).involving(goal.name) for factor in factors(relation.args[0]))
    parts = list(dict.fromkeys(equation(base, ZERO) for term in each for base, _ in term.powers))
    reason = "A product is 0 only when a factor is 0" if parts[1:] else "A power is 0 only when its base is 0"
    line = any_of(parts)
    return [Step(reason, line), *each_in_turn(line, replace(goal, method=""))]


def each_in_turn(line: Node, goal: Goal) -> list[Step]:
    """Solve equations that are joined by "or". Short linear ones are solved in one step."""
    parts = alternatives(line)
    worked = [_polynomial(part, goal) for part in parts]
    are_short = all(len(own) < 3 for own in worked) and all(degree_in(part, goal.name) == 1 for part in parts)
    if parts[1:] and are_short:
        solved = [own[-1].line if own else part for part, own in zip(parts, worked, strict=True)]
        return [Step("Solve each equation", any_of(solved))]
    return list(in_turn(parts, worked, any_of))
