"""Equations, systems and inequalities. The core finds the solutions itself, and SymPy only spells them."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from quorum.core.algebra.boundaries import trial_points
from quorum.core.algebra.breaks import poles
from quorum.core.algebra.child import ask
from quorum.core.algebra.formal import is_formally_zero
from quorum.core.algebra.pieces import SHARE
from quorum.core.algebra.recognition import closed_forms, has_value
from quorum.core.algebra.roots import as_ratio
from quorum.core.algebra.simultaneous import (
    InfinitelyMany,
    Solution,
    is_zero_at,
    linear_rows,
    row_reduced,
    solve_together,
)
from quorum.core.bounds.errors import CoreError
from quorum.core.exact import operands
from quorum.core.exact.angles import INVERSES, counted_in_degrees
from quorum.core.exact.answers import ExactAnswer, ExactValue, NotUnderstood, Presentation, symbolic
from quorum.core.exact.one_unknown import NO_SOLUTION, listed_roots, solve_for_one
from quorum.core.exact.sums import in_powers_of
from quorum.core.expressions.arithmetic import Scalar, add, inexact
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar import Reading
from quorum.core.expressions.grammar.vocabulary import TRIGONOMETRIC
from quorum.core.expressions.printing import pretty, pretty_name
from quorum.core.expressions.schoolwork import value_of
from quorum.core.expressions.tree import (
    BINDERS,
    Call,
    Name,
    Node,
    Relation,
    call,
    children,
    contains,
    is_call,
    joined,
    names,
    number,
    substitute,
    unknowns,
    walk,
)
from quorum.core.judging.relations import differences_of, holds, holds_exactly

_Steps = tuple[str, ...]

_IF_NOT_FREE = "Reading: the other letters do not have values for which every number is a solution."
_IF_SOLVABLE = "Reading: the other letters have values for which the equation has a solution."


def solve(
    read: Reading, targets: list[str], wanted: Presentation, *, over_complex: bool = False
) -> ExactAnswer:
    read = counted_in_degrees(read)
    answer = _solved(read, targets, wanted, over_complex=over_complex)
    if answer.answers[0].text == NO_SOLUTION and contains(read.tree, *INVERSES):
        raise NotUnderstood  # The 30 of arcsin x = 30 is likely to be in degrees.
    relations, present = operands.conditions(read.tree), sorted(unknowns(read.tree))
    sought = [Name(name) for name in (targets if answer.kind == "equation" and targets else present)]
    if over_complex:
        recipe = call("roots", call("-", *relations[0].args), sought[0])
    elif contains(read.tree, "or"):
        recipe = call("list", *(call("solve", relation, sought[0]) for relation in relations))
    else:
        recipe = call("solve", call("list", *relations) if relations[1:] else relations[0], *sought)
    return replace(answer, recipe=recipe)


def _solved(read: Reading, targets: list[str], wanted: Presentation, *, over_complex: bool) -> ExactAnswer:
    node = read.tree
    relations, present = operands.conditions(node), sorted(unknowns(node))
    if not present or not set(targets) <= set(present) or "i" in names(node) or contains(node, *BINDERS):
        raise NotUnderstood
    start = (*operands.notes(read), f"Solve {pretty(node)}.")
    equations = [relation for relation in relations if relation.signs == ("=",)]
    is_alone = len(equations) == len(relations) == 1
    if over_complex:
        if not is_alone or len(present) > 1:
            raise NotUnderstood
        roots = ask("complex_roots", call("-", *equations[0].args), present[0])
        return _complex_roots(equations[0], present[0], roots, wanted, start)
    if len(present) == 1:
        if is_call(node, "list") and len(equations) > 1:
            raise NotUnderstood  # These may be separate questions.
        condition = call("and", *node.args) if is_call(node, "list") else node
        ratio = as_ratio(call("-", *equations[0].args), present[0], {}) if is_alone else None
        return solve_for_one(
            condition, present[0], wanted, start + _collected(ratio[0] if ratio else [], present[0])
        )
    if is_alone and len(targets) == 1:
        return _rearranged(equations[0], targets[0], wanted, start)
    if contains(node, "or") or len(equations) < len(present):
        raise NotUnderstood
    return _system(relations, present, targets or present, wanted, start)


def _collected(coefficients: list[Scalar], name: str) -> _Steps:
    """The equation with everything on one side, and for a quadratic its discriminant."""
    if len(coefficients) < 2 or not all(isinstance(each, Fraction) for each in coefficients):
        return ()
    steps = [f"Collect terms: {pretty(in_powers_of(name, coefficients))} = 0."]
    if len(coefficients) == 3:
        steps.append(f"The discriminant is {coefficients[1] ** 2 - 4 * coefficients[0] * coefficients[2]}.")
    return tuple(steps)


def _complex_roots(
    equation: Relation, name: str, roots: list[Node], wanted: Presentation, steps: _Steps
) -> ExactAnswer:
    for root in roots:
        if not holds(equation, {name: evaluate(root, real=False)}, real="i" not in names(root)):
            raise NotUnderstood
    if not roots:
        raise NotUnderstood
    return listed_roots(name, roots, wanted, steps)


def _rearranged(equation: Relation, name: str, wanted: Presentation, start: _Steps) -> ExactAnswer:
    difference, x = call("-", *equation.args), Name(name)
    if any(is_call(part, *TRIGONOMETRIC) and name in names(part) for part in walk(equation)):
        raise NotUnderstood
    solutions = ask("rearrange", difference, name)
    cases = call("or", *(Relation(("=",), (x, each)) for each in solutions))
    if not solutions or contains(cases, "lambertw"):
        raise NotUnderstood
    # A power such as aˣ is real for every x only if its base is positive.
    has_base = any(is_call(part, "^") and all(map(unknowns, part.args)) for part in walk(equation))
    start += ("Reading: the other letters are positive.",) if has_base else ()
    provisos = _provisos(equation, name, cases, from_positive=has_base)
    answers = tuple(symbolic(name, solution, wanted) for solution in solutions)
    steps = (*start, *provisos, *(f"{pretty_name(name)} = {answer.text}" for answer in answers))
    check = "At sample values of the other letters, this gives every real solution of the equation."
    return ExactAnswer("equation", answers, steps, (check,))


def _provisos(equation: Relation, name: str, cases: Call, *, from_positive: bool) -> _Steps:
    """What must be said beside the formulas. Raises unless they give every solution, and each gives some."""
    difference = call("-", *equation.args)
    reached: set[Node] = set()
    has_false_root = is_ever_free = False
    for values in trial_points([difference, *differences_of(cases)], from_positive=from_positive):
        fitting = {case for case in cases.args if holds_exactly(case, values)}
        if holds_exactly(equation, values):
            if not fitting and not _is_free_of(difference, name, values):
                raise NotUnderstood  # A real solution that no formula gives.
            reached |= fitting
            is_ever_free = is_ever_free or not (fitting or contains(cases, "/"))
        elif fitting and value_of(difference, values) is not None:
            has_false_root = True
            roots = (value_of(children(case)[1], values) for case in cases.args)
            if any(
                root is not None and is_zero_at(difference, {**values, name: inexact(root)}) for root in roots
            ):
                raise NotUnderstood  # Which of the formulas is a solution depends on the other letters.
    if reached != set(cases.args):
        raise NotUnderstood
    return (_IF_SOLVABLE,) if has_false_root else (_IF_NOT_FREE,) if is_ever_free else ()


def _is_free_of(difference: Node, name: str, values: Solution) -> bool:
    """Whether the other letters have special values that leave the name free, as a = b = 0 do in ax = b."""
    return is_zero_at(difference, {**values, name: add(values[name], SHARE)})


def _system(
    relations: list[Relation], present: list[str], targets: list[str], wanted: Presentation, start: _Steps
) -> ExactAnswer:
    differences: list[Node] = [call("-", *each.args) for each in relations if each.signs == ("=",)]
    try:
        found = [
            each for each in solve_together(differences, present) if holds(call("and", *relations), each)
        ]
    except InfinitelyMany:
        if len(differences) < len(relations) or any(
            unknowns(each) for d in differences for each in _divisors(d)
        ):
            raise
        return _dependent(differences, present, start)
    if not found:
        check = "Eliminating one unknown after another leaves nothing that satisfies every equation."
        return ExactAnswer("system", (ExactValue("answer", NO_SOLUTION),), start, (check,))
    answers, steps = [], list(start)
    for index, solution in enumerate(_in_closed_form(found, differences, present), 1):
        suffix = f"_{index}" if len(found) > 1 else ""
        shown = {name: symbolic(name + suffix, solution[name], wanted) for name in present}
        answers += [shown[name] for name in targets]
        steps.append(", ".join(f"{pretty_name(name)} = {value.text}" for name, value in shown.items()))
    check = "The values satisfy every equation when substituted back."
    return ExactAnswer("system", tuple(answers), tuple(steps), (check,))


def _divisors(node: Node) -> list[Node]:
    return [below for part in walk(node) for below in poles(part)]


def _in_closed_form(
    found: list[Solution], differences: list[Node], present: list[str]
) -> list[dict[str, Node]]:
    proposed: list[Node] = []
    if not all(isinstance(value, Fraction) for each in found for value in each.values()):
        with suppress(CoreError):
            proposed = [form for each in ask("solve_system", differences, present) for form in each]

    def closed(value: Scalar) -> Node:
        same = (form for form in proposed if not isinstance(value, Fraction) and has_value(form, value))
        return next(same, None) or closed_forms([value], [], "")[0]

    return [{name: closed(value) for name, value in each.items()} for each in found]


def _dependent(differences: list[Node], present: list[str], start: _Steps) -> ExactAnswer:
    """Each leading unknown in terms of those that are free."""
    reduced = row_reduced(linear_rows(differences, present) or [])
    if not reduced or not all(isinstance(entry, Fraction) for row in reduced.values() for entry in row):
        raise NotUnderstood
    free = [name for column, name in enumerate(present) if column not in reduced]
    formulas = {}
    for column, row in reduced.items():
        terms = (call("*", number(-row[present.index(name)]), Name(name)) for name in free)
        formulas[present[column]] = ask("expand", joined("+", [number(row[-1]), *terms]))
    if not all(is_formally_zero(substitute(each, formulas)) for each in differences):
        raise NotUnderstood
    given = ", ".join(f"{pretty_name(name)} = {pretty(formula)}" for name, formula in formulas.items())
    described = f"The equations are dependent: {given}, for any {' and '.join(map(pretty_name, free))}."
    answer = ExactValue("answer", f"infinitely many solutions: {given}")
    return ExactAnswer(
        "system", (answer,), (*start, described), ("Substituting back makes every equation hold.",)
    )
