"""Hand a task to its topic, and give back its steps only if every one of them checks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from quorum.core.expressions.schoolwork import terms, whole
from quorum.core.expressions.tree import (
    INFINITY,
    Call,
    Measure,
    Name,
    Node,
    Number,
    Relation,
    call,
    contains,
    equation,
    has_more_nodes,
    is_call,
    rewrite,
    substitute,
    units_in,
    unknowns,
    unsigned,
    walk,
)
from quorum.core.steps import checking
from quorum.core.steps.arithmetic import arithmetic_steps, is_arithmetic
from quorum.core.steps.conversions import conversion_steps
from quorum.core.steps.derivatives import derivative_steps
from quorum.core.steps.equations import Goal, equation_steps
from quorum.core.steps.factoring import factoring_steps, prime_steps, why_not
from quorum.core.steps.inequalities import inequality_steps
from quorum.core.steps.integrals import antiderivative_steps, between_steps
from quorum.core.steps.notation import text
from quorum.core.steps.numerals import percentage_steps, rewriting_steps
from quorum.core.steps.place_value import remainder_steps
from quorum.core.steps.powers import is_tidy
from quorum.core.steps.quotients import division_steps, has_letters_below, is_long_division
from quorum.core.steps.shapes import ZERO, as_printed, is_sum, top_and_bottom
from quorum.core.steps.simplifying import simplifying_steps
from quorum.core.steps.step import NoSteps, Step
from quorum.core.steps.systems import system_steps
from quorum.core.steps.terms import term_of, tidy
from quorum.core.units import Unit


@dataclass(frozen=True)
class Passage:
    """Steps that follow from one another. The first only states where they start."""

    steps: tuple[Step, ...]
    are_equal: bool
    """Whether each line equals the one before. Otherwise they are equations or inequalities."""


def _require(holds: bool) -> None:
    if not holds:
        raise NoSteps


def _passage(title: str, start: Node, steps: Sequence[Step], *, are_equal: bool) -> Passage:
    """A step that changes nothing is left out, unless it is a check or a remark."""
    kept = [Step(title, start)]
    for step in steps:
        if step.sifts or step.is_remark or _bare(step.line) != _bare(kept[-1].line):
            kept.append(step)
        elif kept[1:]:
            kept[-1] = replace(kept[-1], line=step.line)
    _require(len(kept) > 1)
    return Passage(tuple(kept), are_equal)


def _bare(line: Node) -> str:
    return text(line).replace("·", "").replace(" ", "")


def _form(node: Node) -> list[str]:
    """The same for expressions that differ only in the order of their terms and factors."""
    return sorted(
        text(replace(term_of(part), has_decimals=False, has_roots=False).node()) for part in terms(node)
    )


def _is_worked_out(line: Node) -> bool:
    return len(terms(line)) == len(terms(tidy(line))) and all(is_tidy(unsigned(part)) for part in terms(line))


def _ending(step: Step, answer: Node) -> list[Step]:
    """The step to the answer's own form, if the working stopped at another."""
    last = step.line
    if isinstance(size := unsigned(answer), Number) and size.form == "mixed":
        return [Step("Write it as a mixed number", answer)]
    if _form(last) == _form(answer) and _is_worked_out(last):
        return []
    is_scattered = any(map(has_letters_below, (last,) if is_sum(last) else top_and_bottom(last)))
    if is_scattered and is_call(unsigned(answer), "/"):
        return [Step("Write it as a single fraction", answer)]
    is_simpler = len(text(answer)) < len(text(last)) and step.reason != "Simplify"
    return [Step("Simplify" if is_simpler else "This can also be written", answer)]


def _valued(
    title: str, start: Node, steps: list[Step], answer: Node | None, *, positive: bool = False
) -> Passage:
    """With no `answer`, the caller tests the last line."""
    _require(bool(steps))
    steps = steps + (_ending(steps[-1], answer) if answer else [])
    _require(checking.values_follow(start, steps, positive=positive))
    _require(answer is None or checking.same_value(steps[-1].line, answer, positive=positive))
    return _passage(title, start, steps, are_equal=True)


def calculating(node: Node, answer: Node | None) -> Passage:
    node = as_printed(node)
    if steps := rewriting_steps(node, answer):
        return _valued("Rewrite", node, steps, answer)
    if is_arithmetic(node):
        steps = arithmetic_steps(node)
        is_at_sight = len(steps) < 2 and not has_more_nodes(node, 3) and not contains(node, "/")
        _require(not is_at_sight)
        return _valued("Work out", node, steps, answer)
    _require(not units_in(node))
    return simplifying(node, answer)


def as_percentage(node: Node) -> Passage:
    _require(is_arithmetic(node))
    return _valued("Write as a percentage", node, percentage_steps(node), None)


def simplifying(
    node: Node, answer: Node | None, title: str = "Simplify", *, positive: bool = False
) -> Passage:
    """`positive` is for an answer that takes its letters to be positive, so that √(x²) is x."""
    node = as_printed(node)
    if is_arithmetic(node):
        return calculating(node, answer)
    if answer and is_sum(answer) and is_long_division(node):
        return dividing(node, answer)
    steps = simplifying_steps(node, answer)
    if positive:
        steps = [replace(step, line=rewrite(step.line, _without_bars)) for step in steps]
    return _valued(title, node, steps, answer, positive=positive)


def dividing(node: Node, answer: Node) -> Passage:
    """Long division, of polynomials or of whole numbers."""
    node = as_printed(node)
    if unknowns(node) and not is_long_division(node):
        return simplifying(node, answer, "Divide")
    steps = list(division_steps(node) if unknowns(node) else remainder_steps(node))
    _require(bool(steps) and checking.same_value(steps[-1].line, answer))
    return _valued("Divide", node, steps, None)


def _without_bars(node: Node) -> Node:
    return node.args[0] if is_call(node, "abs") and isinstance(node.args[0], Name) else node


def factoring(node: Node, answer: Node) -> Passage:
    node = as_printed(node)
    steps = factoring_steps(node) or [why_not(node)]
    brackets = [
        sum(power for base, power in term_of(each).powers if is_sum(base))
        for each in (steps[-1].line, answer)
    ]
    if brackets[0] < brackets[1]:
        _require(not steps[-1].is_remark)
        steps.append(Step("Factor what remains", answer))
    _require(checking.same_value(steps[-1].line, answer))
    return _valued("Factor", node, steps, None)


def prime_factoring(node: Node, answer: Node) -> Passage:
    steps = list(prime_steps(whole(node) or 0))
    _require(checking.same_value(steps[-1].line, answer))
    return _valued("Factor into primes", node, steps, None)


def converting(quantity: Measure, target: Unit) -> Passage:
    return _valued(f"Convert to {target.pretty}", quantity, conversion_steps(quantity, target), None)


def differentiating(node: Call, answer: Node | None, at: Node | None = None) -> Passage:
    start = as_printed(node)
    x = node.args[1]
    assert isinstance(start, Call) and isinstance(x, Name)
    steps = derivative_steps(start)
    if at is not None:
        point = {x.name: at}
        steps.append(Step(f"Put {text(equation(x, at))}", substitute(steps[-1].line, point), point))
    return _valued("Differentiate", start, steps, answer)


def integrating(node: Call, answer: Node | None, method: str) -> list[Passage]:
    body, x, *ends = (as_printed(each) for each in node.args)
    _require(INFINITY not in walk(node) and not contains(body, "integrate"))
    assert isinstance(x, Name)
    start = call("integrate", body, x)
    steps = antiderivative_steps(body, x, method)
    if not ends and answer is not None:
        found = steps[-1].line
        _require(checking.same_value(checking.slope(found, x.name, {}), checking.slope(answer, x.name, {})))
        if checking.same_value(found, answer):
            steps += _ending(steps[-1], answer)
        else:
            steps.append(Step("With another value of the constant, this is", answer))
    _require(checking.antiderivatives_follow(start, steps, x))
    if not ends:
        return [_passage("Integrate", start, list(_with_constant(steps)), are_equal=True)]
    first, *rest = between_steps(steps[-1].line, x, *ends)
    return [
        _passage("First find an antiderivative", start, steps, are_equal=True),
        _valued(first.reason, first.line, rest, answer),
    ]


def _with_constant(steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        is_finished = not contains(step.line, "integrate")
        yield replace(step, line=call("+", step.line, Name("C"))) if is_finished else step


def solving(condition: Node, goal: Goal, answer: Node | None) -> Passage:
    """One unknown. With no `answer`, the caller tests the last line."""
    condition = as_printed(condition)
    if isinstance(condition, Relation) and condition.signs == ("=",):
        steps = equation_steps(condition, goal)
    else:
        _require(answer is not None and len(unknowns(condition)) == 1)
        steps = inequality_steps(condition, goal.name, answer or ZERO)
    if steps and isinstance(answer, Relation) and isinstance(last := steps[-1].line, Relation):
        is_simpler = len(text(answer)) < len(text(last)) and _form(last.args[-1]) != _form(answer.args[-1])
        steps += [Step("Simplify", answer)] if is_simpler else []
    _require(bool(steps) and checking.solutions_follow(condition, steps, goal.name))
    _require(answer is None or checking.same_solutions(steps[-1].line, answer, goal.name))
    title = "Solve" if len(unknowns(condition)) == 1 else f"Solve for {text(Name(goal.name))}"
    return _passage(title, condition, steps, are_equal=False)


def solving_system(equations: Sequence[Relation], method: str) -> Passage:
    """The caller tests the last line."""
    printed = [replace(each, args=tuple(map(as_printed, each.args))) for each in equations]
    steps = system_steps(printed, method)
    _require(checking.system_follows(printed, steps))
    return _passage("Solve", call("list", *printed), steps, are_equal=False)
