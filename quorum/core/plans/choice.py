"""Choose among the roots of an equation: by a condition, by a custom that is stated, or not at all."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from quorum.core.algebra.roots import inversions
from quorum.core.bounds.errors import Undefined
from quorum.core.expressions.arithmetic import rational
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.quantity import Quantity, format_quantity
from quorum.core.expressions.tree import (
    PI,
    Name,
    Node,
    Number,
    Relation,
    call,
    is_call,
    names,
    number,
    rewrite,
    substitute,
    unsigned,
    with_children,
)
from quorum.core.plans.held import Held, as_tree, scaled
from quorum.core.plans.notation import read_condition
from quorum.core.plans.operations import Tested, Work
from quorum.core.plans.operations.equations import is_periodic, meets, one_or_set, solutions
from quorum.core.plans.shapes import StepLike
from quorum.core.units import Unit, read_unit, si_unit

_NEVER_NEGATIVE = [
    read_unit(each).dimension for each in ("s", "m", "kg", "K", "ohm", "Hz", "mol/L", "mol", "")
]
"""A lone positive root of such a quantity is the one meant. A velocity or a charge has either sign."""


def in_si(node: Node, unit: Unit) -> Node:
    """A plain number, or a vector of them, taken to be in a unit."""
    if isinstance(unsigned(node), Number):
        return as_tree(Quantity(rational(evaluate(node)), unit))
    return scaled(node, as_tree(Quantity(Fraction(1), unit.difference)))


def condition_of(step: StepLike, held: Mapping[str, Held]) -> Node | None:
    """The step's condition in SI. A plain number that is compared with the output is in the step's unit."""
    if not (text := getattr(step, "condition", "")):
        return None

    def with_unit(node: Node) -> Node:
        if not isinstance(node, Relation) or Name(step.output) not in node.args:
            return node
        unit = read_unit(step.unit)
        return with_children(
            node, lambda side: in_si(side, unit) if isinstance(unsigned(side), Number) else side
        )

    condition = rewrite(read_condition(text), with_unit)
    known = {name: as_tree(held[name]) for name in names(condition) - {step.output} if name in held}
    return substitute(condition, known)


def roots_of(work: Work, relation: Relation, unit: Unit) -> list[Node]:
    """Those that meet the condition, the likeliest first. If there are several, a test says so."""
    name, condition = work.output, work.condition
    relation = Relation(relation.signs, tuple(map(work.calculated, relation.args)))
    found = [each[name] for each in solutions(work, [relation], [name], [condition] if condition else [])]
    if not found:
        wanted = f" with {pretty(condition)}" if condition else ""
        raise Undefined(f"its equation has no real solution for {name}{wanted}")
    work.condition = None
    if not found[1:]:
        if not condition and is_periodic(relation, name):
            work.tests += _principal(work, relation, found[0], unit)
        return found
    if all(_size(work, each) is not None for each in found):
        found.sort(key=lambda each: ((size := _size(work, each) or 0) <= 0, abs(size)))
    listed = " and ".join(_shown(each, unit) for each in found)
    if custom := _custom(work, found, unit):
        work.tests.append(
            Tested("root", True, f"Of the roots {listed} for {name}, the {custom} one is taken.")
        )
    else:
        detail = f"The equation for {name} has the roots {listed}, and no condition chooses among them."
        work.tests.append(Tested("root", False, detail))
    return found


def _principal(work: Work, relation: Relation, root: Node, unit: Unit) -> list[Tested]:
    """Inverting a sine or a cosine gives one root of many. It is the usual one only of a measured angle."""
    if not inversions(relation.args[0], relation.args[1], work.output):
        return []
    said = f"The equation for {work.output} has other roots besides {_shown(root, unit)}"
    if work.is_physical or unit.is_angle:
        return [Tested("root", True, f"{said}; the principal one is taken.")]
    return [Tested("root", False, f"{said}, and no condition chooses among them.")]


def _size(work: Work, root: Node) -> Fraction | None:
    valued = substitute(root, work.numbers)
    return None if names(valued) else rational(evaluate(valued))


def _shown(root: Node, unit: Unit) -> str:
    if names(root):
        return pretty(root)
    return format_quantity(Quantity.from_scalar(evaluate(root), si_unit(unit.dimension)).to(unit))


def _custom(work: Work, found: list[Node], unit: Unit) -> str | None:
    """The word for the first root, if it is the only one that a physical problem can usually mean."""
    x = Name(work.output)

    def only_the_first(*sides: Node) -> bool:
        test = Relation(("<",) * (len(sides) - 1), sides)
        return [meets(work, test, {work.output: each}) for each in found] == [True] + [False] * len(found[1:])

    if unit.is_angle:
        is_acute = only_the_first(number(0), x, call("/", PI, number(2)))
        return "acute" if is_acute else None
    is_size = len(found) == 2 and work.same(found[0], call("neg", found[1]))
    is_magnitude = work.is_physical and (is_size or unit.dimension in _NEVER_NEGATIVE)
    return "positive" if is_magnitude and only_the_first(number(0), x) else None


def _with_sides(node: Node, change: Callable[[Node], Node]) -> Node:
    return with_children(
        node, change if isinstance(node, Relation) else lambda each: _with_sides(each, change)
    )


def answer_to(work: Work, question: Node) -> str:
    """Yes or no, for a comparison of numbers."""
    question = substitute(_with_sides(question, work.calculated), work.numbers)
    if work.letters(question) or (verdict := meets(work, question, {})) is None:
        raise Undefined(f"I cannot tell whether {pretty(question)}.")
    return "yes" if verdict else "no"


def narrowed(work: Work, result: Node) -> Node:
    """The result, or those of its members that meet a condition which no equation has used."""
    if (condition := work.condition) is None or work.output not in names(condition):
        return result
    members = result.args if is_call(result, "set", "[]") else (result,)
    kept = [each for each in members if meets(work, condition, {work.output: each}) is not False]
    if not kept:
        raise Undefined(f"its value does not meet the condition {pretty(condition)}")
    return one_or_set(kept)
