"""Judge a line of working: whether it is true, and whether it gets nearer the answer."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from quorum.core.exercises import attempts
from quorum.core.exercises.task import Task
from quorum.core.expressions.printing import plain
from quorum.core.expressions.schoolwork import (
    fingerprint,
    fraction_of,
    is_operand,
    is_percent,
    literal,
    places_of,
    terms,
    value_of,
    written,
)
from quorum.core.expressions.tree import (
    Call,
    Measure,
    Node,
    Relation,
    call,
    is_call,
    substitute,
    units_in,
    unknowns,
    without_units,
)
from quorum.core.judging.check import check
from quorum.core.prose.mentions import find_quantities, numerals_in
from quorum.core.tutoring.answers import (
    is_in_kilo,
    judge_main,
    mistaken,
    progress,
    shown_as_sum,
    unsure,
)
from quorum.core.tutoring.equations import judge_equation, judge_own_equation
from quorum.core.tutoring.formulas import judge_formula
from quorum.core.tutoring.lesson import Judgement, Lesson
from quorum.core.tutoring.own_methods import is_own_step
from quorum.core.tutoring.route import Route, bottoms_in, route_of, size_of
from quorum.core.tutoring.symbols import commonest_for
from quorum.core.tutoring.values import answers_step, judge_value, uses_known_values
from quorum.core.units import Unit

_WRITE_IT = "Show me that with numbers and symbols."


def judge_working(task: Task, lesson: Lesson, text: str, words: str) -> Iterator[Judgement]:
    """One judgement for each link of a chain such as `F = ma = 2 × 3 = 6 N`. `words` is the whole message."""
    route, whole = route_of(task, lesson), task.read(text)
    if re.search("[<>≤≥]", text) or (isinstance(whole, Relation) and not set(whole.signs) <= {"=", "≈"}):
        yield _comparison(route, lesson, text)
        return
    sides = [side.strip() for side in _with_times(route, text).split("=")]
    given = route.coefficients if re.search("4 ?a ?c", text) else route.letters
    trees = [substitute(tree, given) if (tree := task.read(side)) else None for side in sides]
    letters = frozenset().union(*(unknowns(tree) for tree in trees if tree))
    own = unknowns(route.posed) if route.posed else frozenset()
    own |= unknowns(key) if (key := task.read(task.key)) else frozenset()
    if letters and letters <= own and None not in trees:
        yield from _algebra(route, lesson, sides, [tree for tree in trees if tree], words)
        return
    if _is_plain(trees[0]) and not _is_plain(trees[-1]):
        sides, trees = sides[::-1], trees[::-1]
    start = next((at for at in range(len(sides)) if all(map(_is_plain, trees[at:]))), len(sides))
    named, numbers = sides[:start], [tree for tree in trees[start:] if tree]
    if (
        any(tree is None and re.search(r"\d", side) for side, tree in zip(sides, trees, strict=True))
        and numbers
        and len(named) == 1
    ):
        yield unsure(f"{text} could not be read.", _WRITE_IT)
        return
    if len(letters) == 1 and len(sides) > 1 and trees[0] and trees[1] and _is_equation(sides):
        yield judge_own_equation(route, Relation(("=",), (trees[0], trees[1])))
    elif len(named) > 1 or not numbers:
        yield judge_formula(route, " = ".join(named[:2]))
    elif len(numbers) == 1:
        is_symbol = bool(named) and len(named[0]) == 1 and is_operand(numbers[0])
        yield judge_value(task, lesson, " = ".join(sides) if is_symbol else sides[-1], words)
    if len(named) > 1 and len(numbers) == 1:
        value, formula = judge_value(task, lesson, sides[-1], words), " = ".join(named[:2])
        is_its_value = (
            is_operand(numbers[0]) and judge_formula(route, formula, value_of(numbers[0])).established
        )
        is_open = value.category == "cannot_verify"
        yield progress(f"{named[0]} = {sides[-1]}") if is_open and is_its_value else value
    found = list(_calculations(route, lesson, numbers))
    if found and found[-1].category == "scaffold_progress" and is_operand(numbers[-1]):
        if _is_called_the_answer(route, named, words) and not _is_named(route, numbers[-1]):
            found[-1] = unsure(f"{sides[-1]} may be meant as the answer.", confirm=sides[-1])
        elif not named and not units_in(numbers[-1]) and route.joins_two_laws(numbers[-1]):
            advice = "That calculation holds, so tell me which quantity it finds."
            found[-1] = unsure(f"{sides[-1]} may be meant as any quantity.", advice)
    yield from found


def _with_times(route: Route, text: str) -> str:
    """Where no linear equation is being solved, a true `3x-5=-15` is a product."""
    found = re.fullmatch(r"(-?\d+) ?x ?\(?(-\d+)\)? ?= ?\+?(-?\d+)", text)
    is_solving = route.task.kind in ("equation", "system") and not route.coefficients
    if found and not is_solving and int(found[1]) * int(found[2]) == int(found[3]):
        return f"{found[1]} × ({found[2]}) = {found[3]}"
    return text


def _is_called_the_answer(route: Route, labels: list[str], words: str) -> bool:
    """By that word, or by the symbol or the name of what is sought."""
    called = {*labels[:1], *re.findall(r"(\w+) ?(?:is\b|=)", words)[:1]}
    key = route.task.answer
    sought = key.unit.dimension if isinstance(key, Measure) and route.is_physics else None
    return any(each.lower() == "answer" or (sought and commonest_for(each) == sought) for each in called)


def _is_named(route: Route, result: Node) -> bool:
    """It is a value on the way that has the answer's unit, and so may have its name."""
    key = route.task.answer
    alike = (each for each in route.amounts if isinstance(key, Measure) and each.unit == key.unit.text)
    return any(
        route.is_near(size_of(result), size_of(tree))
        for each in alike
        if (tree := route.task.read(each.value))
    )


def _is_plain(tree: Node | None) -> bool:
    return tree is not None and not unknowns(tree)


def _is_equation(sides: list[str]) -> bool:
    """Its letter is worked on, as in `3n + 5 = 20`, and is not only a label."""
    return any(
        re.search(r"(?<![A-Za-z])[A-Za-z](?![A-Za-z])", side)
        and re.search(r"[-+*/^×÷²]|\d[A-Za-z]$", side)
        and not re.search(r"\d ?x ?\d| [A-Za-z]+/[a-z]", side)
        for side in sides[:2]
    )


def _algebra(
    route: Route, lesson: Lesson, sides: list[str], trees: list[Node], words: str
) -> Iterator[Judgement]:
    task, line = route.task, " = ".join(sides)
    is_solving = task.kind == "system" or any(
        isinstance(each, Relation) for each in (route.posed, task.read(task.key))
    )
    if len(trees) == 1:
        yield judge_value(task, lesson, line, words)
    elif not is_solving or _holds(trees[0], trees[1], task):
        if len(sides[0]) == 1 and not unknowns(trees[1]):  # a value that the problem gives its letter
            yield judge_value(task, lesson, line, words)
        else:
            yield from _calculations(route, lesson, trees)
    else:
        yield from (each for each in _calculations(route, lesson, trees[1:]) if each.about == "step")
        solved = [side for side, tree in zip(sides, trees, strict=True) if side in unknowns(tree)]
        other = sides[0] if solved and solved[0] == sides[-1] else sides[-1]
        if (solved and solved[0] not in other and task.kind != "system") or (
            solved and is_operand(trees[-1]) and judge_main(task, f"{solved[0]} = {other}").established
        ):
            yield judge_value(task, lesson, f"{solved[0]} = {other}")
        else:
            yield judge_equation(route, lesson, Relation(("=",), (trees[0], trees[-1])))


def _holds(left: Node, right: Node, task: Task, sign: str = "=") -> bool | None:
    """Pupils leave units off their working, so the numbers alone may make it true."""
    if unknowns(left) or unknowns(right):
        values = fingerprint(left), fingerprint(right)
        return None if None in (*values[0], *values[1]) else values[0] == values[1]
    if is_call(right, "remainder"):
        return check(f"{plain(left).replace('/', '÷')} = {written(right)}").status == "verified_true"
    pairs = [(left, right)]
    if not (units_in(left) and units_in(right) and is_operand(left)):
        pairs.append((without_units(left, _is_no_percent), without_units(right, _is_no_percent)))
    if units_in(left) and not units_in(right) and is_operand(left) and value_of(left) == value_of(right):
        return True  # It is in SI.
    if units_in(right) and not units_in(left):
        pairs.append((left, without_units(right)))
    found = [
        check(f"{plain(a)} {sign} {plain(b)}", options=task.options).status for a, b in dict.fromkeys(pairs)
    ]
    if "verified_true" in found:
        return True
    # A measurement may be rounded to whole tens, and a result given in another unit than its working.
    is_measured = isinstance(right, Measure) and bool(right.unit.text) and not is_operand(left)
    if is_measured and (a := size_of(left)) and (b := value_of(right)) and abs(a - b) <= abs(a) / 100:
        return True
    return False if "verified_false" in found else None


def _is_no_percent(unit: Unit) -> bool:
    return not unit.is_percent


def _calculations(route: Route, lesson: Lesson, chain: list[Node]) -> Iterator[Judgement]:
    """In `60 - 15 = 45 - 5 = 40`, each result is the start of the next calculation."""
    if (
        len(chain) == 2
        and is_operand(chain[0])
        and not (is_operand(chain[1]) or is_call(chain[1], "remainder"))
    ):
        chain = chain[::-1]
    for at, (left, right) in enumerate(pairwise(chain), 2):
        start = right
        while at < len(chain) and is_call(start, "+", "-", "*", "/") and not _holds(left, start, route.task):
            start = start.args[0]
        yield _calculation(route, lesson, left, start if _holds(left, start, route.task) else right)


def _calculation(route: Route, lesson: Lesson, left: Node, right: Node) -> Judgement:
    task, holds = route.task, _holds(left, right, route.task)
    if not holds and (fraction_of(left) or is_percent(left)) and is_operand(right):
        # "A quarter is 5" leaves out what it is a quarter of.
        shares = (call("*", left, literal(whole)) for whole in sorted(route.known) if whole > 1)
        left = next(
            (each for each in shares if size_of(each) == size_of(right) and _is_a_share(route, each)), left
        )
        holds = _holds(left, right, task)
    result, sum_ = written(right), shown_as_sum(left)
    main = judge_main(task, result)
    if holds is None:
        return unsure(f"{sum_} = {result} could not be checked.", _WRITE_IT)
    if not holds:
        if task.tree and left == task.tree and main.about == "main" and main.category != "correct":
            return main
        advice = (
            f"Have another look at {sum_}."
            if not is_operand(left)
            else f"Look again at how you changed {sum_}."
        )
        return mistaken(f"{sum_} = {result} is false.", advice)
    said = f"{sum_} = {result}"
    is_an_option = task.size in task.numbers and len(task.numbers) > 1 and is_operand(left)
    if (main.category == "correct" and not is_an_option) or (
        main.category == "close" and "unit" in main.advice and not is_operand(left)
    ):
        return replace(main, established=(said, *main.established)) if main.established else main
    if is_in_kilo(task, right) and uses_known_values(route, left):
        return progress(said, question="Which unit is that in?")
    is_rewriting = _is_rewriting(route, left, right)
    helps = _rewrites(route, left, right) if is_rewriting else _helps(route, lesson, left, right)
    if isinstance(right, Measure) and not is_operand(left) and _is_offered_as_answer(route, right):
        helps = False
    if helps or (main.established and left == task.tree):
        return progress(said, *_steps_taken(route, lesson, left, right))
    may_be_answer = main.misconception or (isinstance(right, Measure) and not is_operand(left))
    doubt = (
        "I can't see how that helps here" if route.material.has_method else "I can't tell whether it helps"
    )
    size = result if units_in(left) else written(without_units(right, _is_no_percent))
    advice = f"{sum_} does {'equal' if is_operand(left) else 'make'} {size}, but {doubt}."
    return unsure(f"{said} is true, but not known to help.", advice, result if may_be_answer else "")


def _is_offered_as_answer(route: Route, result: Measure) -> bool:
    """It has the answer's kind of unit, and is no value that the solution names."""
    key = route.task.answer
    is_alike = (
        isinstance(key, Measure) and bool(key.unit.text) and key.unit.dimension == result.unit.dimension
    )
    named = (route.task.read(f"{each.value} {each.unit}") for each in route.amounts if each.unit)
    return is_alike and not any(each and route.is_near(value_of(result), value_of(each)) for each in named)


def _is_a_share(route: Route, share: Call) -> bool:
    return any(
        part.head == "*" and size_of(share.args[1]) in map(size_of, part.args) for part in route.operations
    )


def _is_rewriting(route: Route, left: Node, right: Node) -> bool:
    is_division = is_call(left, "/") and not fraction_of(right) and not bottoms_in(route.task)
    return is_operand(left) and is_operand(right) and not is_division


def _rewrites(route: Route, old: Node, new: Node) -> bool:
    """Whether a number's new form is of use: in the unit that is needed, or over a common denominator."""
    task, bottoms = route.task, bottoms_in(route.task)
    if isinstance(old, Measure) and isinstance(new, Measure) and not old.unit.is_percent:
        stated = {each.quantity.unit for each in find_quantities(task.problem)}
        wanted = {*(units_in(task.answer) if task.answer else ()), *stated}
        is_needed = route.is_useful(new.value) or new.unit.factor == 1 or new.unit in wanted
        return old.unit != new.unit and old.unit in stated and is_needed
    if isinstance(old, Measure) and not old.unit.is_percent:
        return old.unit.factor != 1 and route.is_known(old) and value_of(old) == value_of(new)
    if not (route.is_known(old) or route.is_known(new)) or written(old) == written(new):
        return False
    before, after = fraction_of(old), fraction_of(new)
    if before and after:
        is_common = len(set(bottoms)) > 1 and not any(after[1] % bottom for bottom in bottoms)
        is_product = any(each.head == "*" for each in route.operations[:1])
        return after[1] <= before[1] or (is_common and not is_product)
    # A decimal helps to compare, and where the other fractions can be decimals too.
    all_end = all(places_of(Fraction(1, bottom)) is not None for bottom in bottoms)
    return not before or not route.operations or len(bottoms) < 2 or all_end


def _helps(route: Route, lesson: Lesson, left: Node, right: Node) -> bool:
    if unknowns(left):
        return route.is_useful(left) and written(left) != written(right)
    task = route.task
    if task.kind == "factor" or route.coefficients:  # Finding the numbers that go in the brackets.
        in_brackets = set(numerals_in(written(left))) <= set(numerals_in(task.key))
        if in_brackets and abs(size_of(right) or Fraction(0)) in numerals_in(task.problem):
            return True
        if is_call(left, "/") and size_of(left.args[0]) in numerals_in(task.problem):
            return {size_of(left.args[1]), size_of(right)} <= set(numerals_in(task.key))
    if is_call(left, "neg") and any(left in terms(part) for part in route.operations):
        return True  # Two signs become one.
    is_useful = route.is_useful(right) and uses_known_values(route, left)
    return is_useful or is_own_step(route, lesson, without_units(left, _is_no_percent))


def _steps_taken(route: Route, lesson: Lesson, left: Node, right: Node) -> list[int]:
    """The steps that find its result, or a number that it goes on to use."""
    task, result = route.task, written(right)
    taken = [at for at, step in enumerate(lesson.steps) if answers_step(step, result, task)][:1]
    used = {*numerals_in(written(left)), *numerals_in(result)} - set(numerals_in(task.problem))
    found = [
        at
        for at, step in enumerate(lesson.steps)
        if not step.options and (tree := task.read(step.answer)) and size_of(tree) in used
    ]
    return [*taken, *(at for at in found if not taken or at < taken[0])]


def _comparison(route: Route, lesson: Lesson, text: str) -> Judgement:
    """`2/3 <` says that it is the smaller of the problem's two numbers."""
    task = route.task
    stated = [each.text for each in find_quantities(task.problem)]
    if text.rstrip()[-1] in "<>" and (own := task.read(text.rstrip("<> "))) and len(stated) == 2:
        text += " ".join(each for each in stated if value_of(task.read(each) or own) != value_of(own))
    tree = task.read(text)
    if not isinstance(tree, Relation):
        return unsure("The comparison could not be read.", _WRITE_IT)
    if unknowns(tree):
        main = judge_main(task, text)
        is_solved = not attempts.unfinished(task, text) and any(map(is_operand, tree.args))
        is_solved = is_solved and any(written(side) in unknowns(tree) for side in tree.args)
        return main if is_solved else judge_equation(route, lesson, tree)
    status, said = check(plain(tree)).status, written(tree)
    if status == "verified_false":
        return mistaken(f"{said} is false.", "Compare those again.")
    sizes = {size_of(side) for side in tree.args}
    if status == "verified_true" and sizes == task.numbers and task.size in sizes:
        main = judge_main(task, task.key)
        return replace(main, established=(said, *main.established))
    if status == "verified_true" and task.size in task.numbers and sizes <= task.numbers:
        return progress(said)
    return unsure(f"{said} is not known to help.", "I can't see yet how comparing those helps.")
