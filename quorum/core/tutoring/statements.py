"""Judge a line of working: as a calculation, an equation, a formula or a comparison."""

import re
from collections.abc import Iterator
from dataclasses import replace

from quorum.core.exercises import attempts
from quorum.core.exercises.task import Task
from quorum.core.expressions.printing import plain
from quorum.core.expressions.schoolwork import (
    fingerprint,
    is_operand,
    value_of,
    written,
)
from quorum.core.expressions.tree import (
    Measure,
    Node,
    Relation,
    is_call,
    substitute,
    unknowns,
)
from quorum.core.judging.asked import asked_in
from quorum.core.judging.check import check
from quorum.core.prose.mentions import find_quantities
from quorum.core.tutoring.answers import (
    judge_main,
    mistaken,
    progress,
    unsure,
)
from quorum.core.tutoring.calculations import WRITE_IT, is_true, judge_calculations
from quorum.core.tutoring.equations import judge_equation, judge_own_equation
from quorum.core.tutoring.formulas import judge_formula
from quorum.core.tutoring.lesson import Judgement, Lesson
from quorum.core.tutoring.naming import is_a_story, is_said_of_the_answer
from quorum.core.tutoring.parts import size_of
from quorum.core.tutoring.quantities import on_the_way
from quorum.core.tutoring.route import Route, route_of
from quorum.core.tutoring.substitution import judge_new_letter
from quorum.core.tutoring.symbols import commonest_for
from quorum.core.tutoring.values import judge_value

_PLACES = {"top": 0, "numerator": 0, "bottom": 1, "denominator": 1}


def judge_working(task: Task, lesson: Lesson, text: str, words: str) -> list[Judgement]:
    """One judgement for each link of a chain such as `F = ma = 2 × 3 = 6 N`. `words` is the whole message."""
    found = list(_links(task, lesson, text, words))
    if (
        isinstance(task.answer, Measure)
        and text.count("=") == 1
        and not any(each.established for each in found)
        and not all((side := task.read(each)) and is_operand(side) for each in text.split("="))
    ):
        formula = judge_formula(route_of(task, lesson), text)  # The g of 1/2 g t² is no gram.
        return [formula] if formula.established and re.search(r"\d ?[A-Za-z] ?[A-Za-z=]", text) else found
    return found


def _links(task: Task, lesson: Lesson, text: str, words: str) -> Iterator[Judgement]:
    route, whole = route_of(task, lesson), task.read(text)
    if re.search("[<>≤≥]", text) or (isinstance(whole, Relation) and not set(whole.signs) <= {"=", "≈"}):
        yield _comparison(route, lesson, text)
        return
    sides = [side.strip() for side in _with_times(route, text).split("=")]
    if piece := _named_piece(route, lesson, sides):
        yield piece
        return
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
        yield unsure(f"{text} could not be read.", WRITE_IT)
        return
    if len(letters) == 1 and len(sides) > 1 and trees[0] and trees[1] and _is_equation(sides):
        yield judge_own_equation(route, Relation(("=",), (trees[0], trees[1])))
    elif len(named) > 1 or not numbers:
        yield judge_formula(route, " = ".join(named[:2]))
    elif len(numbers) == 1:
        is_symbol = bool(named) and len(named[0]) == 1 and is_operand(numbers[0])
        value = judge_value(task, lesson, " = ".join(sides) if is_symbol else sides[-1], words)
        is_of_something = named and not is_symbol and not _is_called_the_answer(route, named, "")
        is_blamed = value.category in ("close", "wrong_operation", "stuck")
        is_short = not is_operand(numbers[0]) and not route.is_near(size_of(numbers[0]), task.size)
        if is_short and _is_called_the_answer(route, named, "") and not _is_named(route, numbers[0]):
            is_of_something = is_blamed = value.category == "scaffold_progress"  # "A = 10 × 6" for a triangle
        yield (
            unsure(f"{text} may be a step on the way.", confirm=sides[-1])
            if is_of_something and is_blamed
            else value
        )
    if len(named) > 1 and len(numbers) == 1:
        value, formula = judge_value(task, lesson, sides[-1], words), " = ".join(named[:2])
        is_its_value = (
            is_operand(numbers[0]) and judge_formula(route, formula, value_of(numbers[0])).established
        )
        is_open = value.category in ("cannot_verify", "stuck")
        yield progress(f"{named[0]} = {sides[-1]}") if is_open and is_its_value else value
    found = list(judge_calculations(route, lesson, numbers))
    is_idle = (
        len(found) == 1 and found[0].category == "cannot_verify" and is_true(numbers[0], numbers[1], task)
    )
    if is_idle and named and is_operand(numbers[1]) and on_the_way(route, numbers[1], named[0]):
        found = [progress(f"{named[0]} = {sides[-1]}")]  # Its symbol says which value it is.
    is_a_step = found and found[-1].category == "scaffold_progress" and is_operand(numbers[-1])
    is_called = is_a_step and _is_called_the_answer(route, named, words) and not _is_named(route, numbers[-1])
    if is_called or (is_a_step and _is_the_conclusion(route, numbers[-1], sides[-1], words)):
        found[-1] = unsure(f"{sides[-1]} may be meant as the answer.", confirm=sides[-1])
    yield from found


def _is_the_conclusion(route: Route, result: Node, given: str, words: str) -> bool:
    """ "31 - 23 so 8 years" ends a story on a value that its solution never finds."""
    shown = re.escape(given)
    if re.search(rf"\bso (?:it'?s|it is|that'?s) \D?{shown}\W*$", words):
        return True
    is_drawn = re.search(rf"\bso\D*{shown}\D*$|{shown} [a-z]\D*$", words) and is_a_story(route.task)
    is_found = any(route.is_near(size_of(result), each) for each in route.results)
    return bool(is_drawn) and not is_found and is_said_of_the_answer(route.task, given, words)


def _named_piece(route: Route, lesson: Lesson, sides: list[str]) -> Judgement | None:
    """ "top = 24x^6" for a fraction, "1 electron = 1.6e-19 C" for a constant, or "u = h^2" for a part."""
    name, tree, posed = sides[0].lower(), route.task.read(sides[-1]), route.posed
    if len(sides) != 2 or not tree:
        return None
    if posed and is_call(posed, "/") and name in _PLACES:
        values = fingerprint(tree)
        is_it = None not in values and values == fingerprint(posed.args[_PLACES[name]])
        return progress(f"the {name} is {written(tree)}") if is_it else None
    if re.fullmatch(r"1 [a-z]{4,}", name) and isinstance(tree, Measure) and on_the_way(route, tree):
        return progress(f"we need {sides[-1]} on the way")
    if sides[0] == "e" and isinstance(route.task.answer, Measure) and is_operand(tree):
        if on_the_way(route, tree, name):
            return progress(f"we can take {sides[0]} as {sides[-1]}")
        return judge_value(route.task, lesson, sides[-1])  # It is not 2.718.
    return judge_new_letter(route, name, tree)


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
    sought = key.unit.dimension if isinstance(key, Measure) and not key.unit.currency else None
    wanted = [word.lower() for word in asked_in(route.task.problem).wanted[-1:]] if sought else []
    names = {"answer", *wanted, *(word[0] for word in wanted)}
    return any(each.lower() in names or (sought and commonest_for(each) == sought) for each in called)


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
        and not re.search(r"\d ?x ?\d|\de-?\d| [A-Za-z]+/[a-z]", side)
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
    elif not is_solving or is_true(trees[0], trees[1], task):
        if len(sides[0]) == 1 and not unknowns(trees[1]):  # a value that the problem gives its letter
            yield judge_value(task, lesson, line, words)
        else:
            yield from judge_calculations(route, lesson, trees)
    else:
        yield from (each for each in judge_calculations(route, lesson, trees[1:]) if each.about == "step")
        solved = [side for side, tree in zip(sides, trees, strict=True) if side in unknowns(tree)]
        other = sides[0] if solved and solved[0] == sides[-1] else sides[-1]
        if (solved and solved[0] not in other and task.kind != "system") or (
            solved and is_operand(trees[-1]) and judge_main(task, f"{solved[0]} = {other}").established
        ):
            yield judge_value(task, lesson, f"{solved[0]} = {other}")
        else:
            yield judge_equation(route, lesson, Relation(("=",), (trees[0], trees[-1])))


def _comparison(route: Route, lesson: Lesson, text: str) -> Judgement:
    """`2/3 <` says that it is the smaller of the problem's two numbers."""
    task = route.task
    stated = [each.text for each in find_quantities(task.problem)]
    if text.rstrip()[-1] in "<>" and (own := task.read(text.rstrip("<> "))) and len(stated) == 2:
        text += " ".join(each for each in stated if value_of(task.read(each) or own) != value_of(own))
    tree = task.read(text)
    if not isinstance(tree, Relation):
        return unsure("The comparison could not be read.", WRITE_IT)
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
