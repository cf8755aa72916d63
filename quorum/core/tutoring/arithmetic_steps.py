"""Child-sized steps for a calculation on numbers, a rounding or a change of unit."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from quorum.core.exercises.task import Task
from quorum.core.exercises.vocabulary import DOING
from quorum.core.expressions.schoolwork import (
    SIGNS,
    fraction_of,
    fraction_pair,
    is_operand,
    is_percent,
    literal,
    numeral,
    places_in,
    put,
    value_of,
    whole,
    written,
)
from quorum.core.expressions.tree import (
    Call,
    Measure,
    Node,
    call,
    children,
    is_call,
    unknowns,
    walk,
    without_units,
)
from quorum.core.prose.mentions import find_quantities
from quorum.core.steps.arithmetic import operations_due
from quorum.core.steps.shapes import as_printed
from quorum.core.tutoring.factor_steps import by_multiples, in_chunks, prime_ladder
from quorum.core.tutoring.fraction_steps import as_mixed_number, fraction_steps, lowest_terms
from quorum.core.tutoring.lesson import Step
from quorum.core.tutoring.number_steps import (
    asked,
    because,
    percent_change,
    steps_for,
    sum_text,
    which_operation,
)

_SMALL_UNITS = "It takes more of a small unit to measure the same amount."
_ORDER = "Brackets come first, then powers, then × and ÷, then + and -, from left to right."
_KNOWN_BY_HEART = frozenset(range(21))
_SAME_RANK = {"+": "-", "-": "+", "*": "/", "/": "*"}
_MEANINGS = {
    "+": "A plus sign puts amounts together.",
    "-": "A minus sign between numbers takes the second away from the first.",
    "*": "A times sign makes equal groups.",
    "/": "A division sign shares into equal groups.",
}


def arithmetic_steps(task: Task) -> Iterator[Step]:
    """Nothing for a task of any other kind."""
    tree, answer = task.tree, task.answer
    if tree is None or answer is None or unknowns(tree):
        return
    sizes = [whole(each) or 0 for each in children(tree)]
    if is_call(tree, "factorint") and sizes[0] > 1:
        yield from prime_ladder(sizes[0], task.key)
    elif is_call(tree, "lcm") and min(sizes) > 1 and "prime" not in task.problem.lower():
        yield from by_multiples(sizes)
    elif is_call(answer, "remainder") and is_call(tree, "/") and min(sizes) > 0:
        yield from in_chunks(*sizes)
    elif is_call(answer, "^"):
        yield from _like_powers(tree, answer.args[0])
    elif task.size is None:
        return
    elif task.kind == "rounding":
        yield from _rounding(value_of(tree) or Fraction(0), task.size)
    elif is_call(tree, "convert"):
        yield from _conversion(tree, task)
    elif is_call(tree, "/") and is_percent(tree.args[1]) and value_of(without_units(tree.args[1])) == 1:
        yield from _as_percentage(tree.args[0])
    elif parts := fraction_of(tree):
        yield from _one_fraction(tree, parts, task)
    elif task.kind in ("arithmetic", "division") and "prime" not in task.problem:
        yield from _same_unit(task)
        tree = _with_fraction(as_printed(tree))
        is_basic = is_call(tree, *SIGNS) and len(list(places_in(tree))) == 1 and not fraction_pair(tree)
        if is_basic and isinstance(tree, Call) and not task.form and not any(map(is_percent, tree.args)):
            yield _operation_in(tree)
        yield from calculation_steps(tree, as_fraction=bool(fraction_of(answer)))


def _like_powers(tree: Node, base: Node) -> Iterator[Step]:
    """For 6 × 6⁹, whose answer is wanted as a power."""
    bases = {value_of(each.args[0] if is_call(each, "^") else each) for each in children(tree)}
    if is_call(tree, "*", "/") and bases == {value_of(base)}:
        way, shown = DOING["+" if tree.head == "*" else "-"], written(base)
        question = f"In {written(tree)}, are we {way} or {DOING[tree.head]} the exponents?"
        hint = f"Write each power out as copies of {shown}, and count how many you end up with."
        why = f"An exponent counts the copies of {shown}, and {shown} by itself is a single copy."
        rest = f"What is {written(tree)} as a single power of {shown}?"
        yield Step(question, way, (way, DOING[tree.head]), hint, f"we are {way} the exponents", rest, why=why)


def _one_fraction(tree: Node, parts: tuple[int, int], task: Task) -> Iterator[Step]:
    top, bottom = parts
    if task.form == "simplest_fraction":
        yield from lowest_terms(top, bottom)
    elif task.form == "mixed_number" and top > bottom:
        yield from as_mixed_number(top, bottom)
    elif isinstance(tree, Call) and tree.style == "obelus":
        yield from steps_for(tree)


def _as_percentage(share: Node) -> Iterator[Step]:
    shown = written(share)
    shown = shown if is_operand(share) else f"({shown})"
    hint, rest = "Per cent means out of a hundred.", f"As a percentage, what is {shown} × 100?"
    step = which_operation(
        f"To change {shown} to a percentage", "*", hint, rest, by=" by 100", done=" by 100"
    )
    yield replace(step, why="A percentage counts hundredths, and each whole has a hundred of them.")


def _with_fraction(tree: Node) -> Node:
    """3 × 2/5 is three lots of a fraction."""
    if is_call(tree, "/") and not tree.style and is_call(top := tree.args[0], "*"):
        fraction = call("/", top.args[1], tree.args[1])
        return call("*", top.args[0], fraction) if fraction_of(fraction) else tree
    return tree


def _as_percent_change(tree: Node) -> tuple[Fraction, str, Fraction] | None:
    """The amount, the sign and the rate of 60 × (1 + 15%)."""
    if not (is_call(tree, "*") and is_operand(tree.args[0]) and is_call(factor := tree.args[1], "+", "-")):
        return None
    amount, one, rate = map(value_of, (tree.args[0], *factor.args))
    is_change = one == 1 and is_percent(factor.args[1]) and not is_percent(tree.args[0])
    return (amount, factor.head, rate * 100) if is_change and amount and rate else None


def calculation_steps(tree: Node, *, as_fraction: bool = False) -> Iterator[Step]:
    """An operation at a time, and the last in smaller pieces. `as_fraction` is for such an answer."""
    if change := _as_percent_change(tree):
        yield from percent_change(*change)
        return
    fractions, is_first = any(map(fraction_pair, walk(tree))), True
    while len(parts := list(places_in(tree))) > 1:
        due = operations_due(tree)
        if not due or (value := value_of(due[0][2])) is None:
            return
        rank, path, part = due[0]
        heads = {each.head for _, each in parts if isinstance(each, Call)}
        why = f"In {written(tree)}, the order of operations puts {written(part)} next."
        is_a_choice = any(own == rank and other.head != part.head for own, _, other in due)
        if is_first and len(heads) > 1 and heads <= SIGNS.keys() and not is_a_choice:
            yield _which_first(tree, part, [DOING[head] for head in SIGNS if head in heads])
        result, is_first = literal(value, as_fraction=fractions), False
        tree = put(tree, path, result)
        rest = f"What is {written(tree)}?"
        step = asked(written(part), written(result), _hint_for(part), rest, "Taking just this part")
        yield replace(step, why=why)
    sizes = [whole(each) for each in children(tree)]
    if not is_first and is_call(tree, "+", "-") and {*sizes, value_of(tree)} <= _KNOWN_BY_HEART:
        return
    left = fraction_of(tree) if as_fraction and not is_first else None
    yield from lowest_terms(*left) if left else _pieces(tree)


def _hint_for(part: Node) -> str:
    """The first of its own smaller steps, which unlike the later ones can be followed alone."""
    first = next(_pieces(part), None)
    if first is None:
        return "Ignore the rest for now."
    return f"It may help to start with {first.calculation}." if first.calculation else first.hint


def _pieces(node: Node) -> Iterator[Step]:
    parts = fraction_pair(node)
    return fraction_steps(node, *parts) if parts and isinstance(node, Call) else steps_for(node)


def _same_unit(task: Task) -> Iterator[Step]:
    """The tree is already in the key's unit, so the pupil has to get there first."""
    if not isinstance(task.answer, Measure):
        return
    wanted = task.answer.unit
    for each in find_quantities(task.problem):
        unit = each.quantity.unit
        if unit.parts and unit != wanted and unit.dimension == wanted.dimension and not unit.offset:
            amount = f"{numeral(each.value * unit.factor / wanted.factor)} {wanted.pretty}"
            question = f"To work in a single unit, what is {each.text} in {wanted.pretty}?"
            why = f"Amounts in {unit.pretty} and in {wanted.pretty} cannot be put together as they are."
            found = f"{each.text} = {amount}"
            yield Step(question, amount, (), _SMALL_UNITS, found, kind="convert", why=why, unit=wanted.pretty)


def _operation_in(tree: Call) -> Step:
    hint = f"Look only at the sign between the numbers, which is {SIGNS[tree.head]}."
    if min(value_of(arg) or 0 for arg in tree.args) >= 0:
        hint = _MEANINGS[tree.head]
    why = f"The sign in {written(tree)} tells us what to do with the numbers."
    return replace(which_operation(f"In {written(tree)}", tree.head, hint), why=why)


def _which_first(tree: Node, part: Call, options: list[str]) -> Step:
    choice, doing = f"{', '.join(options[:-1])} or {options[-1]}", DOING[part.head]
    first = f"the {doing} in the brackets" if part.style == "bracketed" else doing
    if part.style != "bracketed" and DOING[_SAME_RANK[part.head]] in options:
        first = f"going from left to right, the {doing}"
    question = f"In {written(tree)}, which comes first: {choice}?"
    why = f"Everyone follows the same order, so that {written(tree)} has the same value for us all."
    return Step(question, doing, tuple(options), _ORDER, f"{first} comes first", why=why)


def _rounding(value: Fraction, rounded: Fraction) -> Iterator[Step]:
    if rounded == value:
        return
    way = "up" if abs(rounded) > abs(value) else "down"
    question = "Looking at the digit just after the place you are rounding to, do we round up or down?"
    hint = "If that digit is halfway or more, we go to the bigger neighbour."
    why = f"That digit shows which of its neighbours {numeral(value)} is nearer to."
    yield Step(question, way, ("up", "down"), hint, f"we round {way}", why=why)


def _conversion(tree: Call, task: Task) -> Iterator[Step]:
    amount, factor = (value_of(arg) or Fraction(1) for arg in tree.args)
    head, size = ("*", factor) if factor > 1 else ("/", 1 / factor)
    stated = [each.quantity.unit for each in find_quantities(task.problem) if each.quantity.unit.parts]
    if not stated or not isinstance(task.answer, Measure) or size.denominator > 10**6:
        return
    units = (stated[0].pretty, task.answer.unit.pretty)
    big, small = units if factor > 1 else units[::-1]
    hint = "Think of something that shows both units, or look it up in a table."
    found, rest = f"1 {big} is {numeral(size)} {small}", f"What is {sum_text(amount, head, size)}?"
    steps = (
        Step(f"To change between the units, how many {small} make 1 {big}?", numeral(size), (), hint, found),
        which_operation("To change to the new unit", head, _SMALL_UNITS, rest, by=f" by {numeral(size)}"),
    )
    yield from because(f"The amount stays the same, but {small} is a smaller unit than {big}.", steps)
