"""Judge a new line of an equation, and an operation on both of its sides."""

from fractions import Fraction
from itertools import pairwise

from quorum.core.expressions.printing import plain
from quorum.core.expressions.schoolwork import (
    SIGNS,
    fingerprint,
    linear,
    terms,
    total,
    value_of,
    written,
)
from quorum.core.expressions.tree import Name, Node, Number, Relation, call, is_call, unknowns, unsigned, walk
from quorum.core.judging.compare import compare
from quorum.core.judging.items import items_of, labelled
from quorum.core.prose.mentions import numerals_in
from quorum.core.tutoring.answers import mistaken, progress, unsure
from quorum.core.tutoring.lesson import Judgement, Lesson
from quorum.core.tutoring.parts import factors, size_of
from quorum.core.tutoring.route import Route, quadratic_in

WHAT_NEXT = "What would you do next?"
DOES_NOT_FOLLOW = "That line doesn't follow, so check what you did to each side."
_OPPOSITE = {"+": "-", "-": "+", "*": "/", "/": "*"}
_SAYING = {"+": "add {} to", "-": "subtract {} from", "*": "multiply by {} on", "/": "divide by {} on"}


def judge_equation(route: Route, lesson: Lesson, line: Relation) -> Judgement:
    """A line in the problem's own letters helps if it has the same solutions and is simpler in some way."""
    task, said = route.task, written(line)
    for position, step in reversed([*enumerate(lesson.steps)]):
        if isinstance(own := task.read(step.line), Relation) and _is_same_line(own, line):
            return progress(said, position)
    if task.kind == "system" and (judged := _in_system(route, line)):
        return judged
    original = route.posed if isinstance(route.posed, Relation) else None
    status = compare(plain(original) if original else task.key, plain(line), options=task.options).status
    if status in ("equivalent", "wrong_form"):
        if original and not (_is_nearer(line, original) or _frees_subject(route, line, original)):
            return unsure(f"{said} follows, but is no simpler.", f"{said} does follow, but it is no simpler.")
        return progress(said, question=WHAT_NEXT)
    roots = [value_of(labelled(each)[1]) for each in items_of(task.answer)] if task.answer else []
    if task.has_parts and (found := linear(line)) and found.solution in roots:
        return progress(f"{said} gives one part of the answer", question=WHAT_NEXT)
    if status == "different" and (original or len(unknowns(line)) == 1) and not _meets(line, roots):
        return mistaken(f"{said} does not follow.", DOES_NOT_FOLLOW)
    return unsure(f"{said} could not be checked.", "I can't tell whether that line follows.")


def _in_system(route: Route, line: Relation) -> Judgement | None:
    """A line follows from equations with one solution if that solution meets it."""
    pairs = (labelled(each) for each in items_of(route.task.read(route.task.key) or line))
    values = {
        label.name: size
        for label, value in pairs
        if isinstance(label, Name) and (size := value_of(value)) is not None
    }
    gap, said = value_of(call("-", *line.args[:2]), values), written(line)
    if gap:
        return mistaken(f"{said} does not follow.", DOES_NOT_FOLLOW)
    is_new = not any(
        isinstance(each, Relation) and _is_same_line(each, line) for each in walk(route.posed or line)
    )
    return progress(said, question=WHAT_NEXT) if gap == 0 and is_new else None


def _meets(line: Relation, values: list[Fraction | None]) -> bool:
    name = min(unknowns(line))
    gap = call("-", *line.args[:2])
    return line.signs == ("=",) and any(
        value is not None and value_of(gap, {name: value}) == 0 for value in values
    )


def judge_own_equation(route: Route, line: Relation) -> Judgement:
    """An equation that the pupil set up for a story helps if the answer, or a value on the way, meets it."""
    (name,), said = unknowns(line), written(line)
    is_set_up = route.task.kind in ("story", "other") and any(fingerprint(call("-", *line.args)))
    for size in (route.task.size, *route.useful, *route.results, *_root(route, line)) if is_set_up else ():
        left, right = (value_of(side, {name: size}) if size else None for side in line.args)
        if left is not None and right is not None and left * right >= 0 and route.is_near(left, right):
            return progress(f"we can use {said}", question=f"What is {name} then?")
    return unsure(f"{said} is not known to help.", "I can't see yet how that equation fits the problem.")


def _root(route: Route, line: Relation) -> list[Fraction]:
    """Its solution, if some of its terms then come to the answer, as x + 8 does in x + x + 8 = 22."""
    found, (name,), task = linear(line), unknowns(line), route.task
    if not found or found.a == found.c or not set(numerals_in(written(line))) <= {*task.numbers, 2}:
        return []
    pieces = [
        each for side in line.args for each in (*terms(side), *map(total, map(list, pairwise(terms(side)))))
    ]
    is_met = any(unknowns(each) and value_of(each, {name: found.solution}) == task.size for each in pieces)
    return [found.solution] if is_met else []


def _is_same_line(first: Relation, second: Relation) -> bool:
    sides = [fingerprint(side) for side in second.args]
    own = [fingerprint(side) for side in first.args]
    is_alike = (own == sides and first.signs == second.signs) or (
        own == sides[::-1] and second.signs == ("=",)
    )
    return is_alike and _clutter(second)[1] == _clutter(first)[1]


def _clutter(line: Relation) -> tuple[int, ...]:
    """Counts of operands, brackets, fractions, sides with a letter or unlike terms, and negated letters."""
    parts = list(walk(line))
    kinds = [{bool(unknowns(term)) for term in terms(side)} for side in line.args]
    return (
        sum(isinstance(part, Number | Name) for part in parts),
        sum(
            is_call(part, "*", "neg", "^") and any(len(terms(arg)) > 1 for arg in part.args) for part in parts
        ),
        sum(
            is_call(part, "/", "sqrt", "abs") or getattr(part, "form", "") in ("decimal", "fraction")
            for part in parts
        ),
        sum(True in each for each in kinds),
        sum(len(each) > 1 for each in kinds),
        sum(_coefficient(term) < 0 for side in line.args for term in terms(side) if unknowns(term)),
    )


def _is_nearer(line: Relation, original: Relation) -> bool:
    if any(new < old for new, old in zip(_clutter(line), _clutter(original), strict=True)):
        return True
    if not linear(original) and _has_zero_side(line):
        return not _has_zero_side(original) or _clutter(line)[1] > _clutter(original)[1]
    # An operation that is shown on both sides, and not yet worked out.
    before, after = (_terms_to_clear(each) for each in (original, line))
    return before is not None and after is not None and after < before


def _terms_to_clear(line: Relation) -> int | None:
    found = linear(line)
    return sum(map(bool, (found.b, found.c, found.a - 1))) if found else None


def _frees_subject(route: Route, line: Relation, original: Relation) -> bool:
    """Whether fewer terms stand beside the letter that a formula is to be solved for."""
    subject = labelled(route.task.read(route.task.key) or line)[0]

    def beside(each: Relation) -> int:
        return sum(len(terms(side)) for side in each.args if subject and subject in walk(side))

    return 0 < beside(line) < beside(original)


def _has_zero_side(line: Relation) -> bool:
    return any(value_of(side) == 0 for side in line.args)


def judge_on_both_sides(route: Route, lesson: Lesson, sign: str, amount: Node) -> Judgement:
    """It may be meant for the problem, or for any line that has been reached or that the lesson reaches."""
    task, shown = route.task, written(amount)
    said = f"we can {_SAYING[sign].format(shown)} both sides"
    question = "What does the equation become?"
    for position, step in enumerate(lesson.steps):
        if (
            step.operation.replace(" ", "") == f"{SIGNS[sign]}{shown}".replace(" ", "")
            and position <= lesson.position + 1
        ):
            return (
                progress(said, position)
                if step.options
                else progress(said, *range(position), question=question)
            )
    lines = [tree for tree in (*route.trees, *map(task.read, lesson.credited)) if isinstance(tree, Relation)]
    if any(_simplifies(line, sign, amount) for line in lines):
        return progress(said, question=question)
    if any(_simplifies(line, _OPPOSITE[sign], amount) for line in lines):
        advice = f"That would not clear the {shown}, so think about what undoes it."
        return mistaken("It is the opposite of the operation that helps.", advice)
    return unsure(
        "The operation is not known to help.", "You may do that to both sides, but I can't see how it helps."
    )


def _simplifies(line: Relation, sign: str, amount: Node) -> bool:
    sides = [terms(side) for side in line.args]
    lettered = [term for side in sides for term in side if unknowns(term)]
    if sign in "+-":
        cancelled = fingerprint(amount if sign == "-" else call("neg", amount))
        # Taking away a whole side helps only to leave zero there, and a lone letter has to stay.
        spare = [
            term
            for side in sides
            for term in side
            if len(side) > 1 or quadratic_in(line) or len(lettered) > 1
        ]
        return any(fingerprint(term) == cancelled and [term] != lettered for term in spare)
    if unknowns(amount) or not (size := size_of(amount)):
        divisors = [
            factor.args[1] for term in lettered for factor in factors(unsigned(term)) if is_call(factor, "/")
        ]
        return sign == "*" and any(set(factors(each)) <= set(factors(amount)) for each in divisors)
    sizes = [_coefficient(term) for side in sides for term in side]
    scaled = [each * size if sign == "*" else each / size for each in sizes]
    clears = sum(each.denominator > 1 for each in sizes) > 0 if sign == "*" else abs(size) > 1
    if clears and all(each.denominator == 1 for each in scaled):
        return True
    one = _coefficient(lettered[0]) if len(lettered) == 1 else None
    return one is not None and one != 1 and (one * size if sign == "*" else one / size) == 1


def _coefficient(term: Node) -> Fraction:
    size = Fraction(-1 if is_call(term, "neg") else 1)
    for factor in factors(unsigned(term)):
        size *= size_of(factor) or (-1 if is_call(factor, "neg") else 1)
    return size
