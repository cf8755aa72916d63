"""The steps that lead to an exact answer. They are made from the finished answer, and cannot change it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import budget
from quorum.core.exact.answers import ExactAnswer, ExactValue
from quorum.core.expressions.arithmetic import rational, round_to_figures
from quorum.core.expressions.evaluation import evaluate, from_si
from quorum.core.expressions.grammar import Dialect, parse
from quorum.core.expressions.schoolwork import is_operand
from quorum.core.expressions.tree import (
    Measure,
    Name,
    Node,
    Number,
    Relation,
    call,
    children,
    equation,
    is_call,
    names,
    number,
    unknowns,
    unsigned,
    walk,
)
from quorum.core.steps import checking, tasks
from quorum.core.steps.equations import Goal
from quorum.core.steps.notation import text
from quorum.core.steps.shapes import as_printed
from quorum.core.steps.solutions import alternatives, any_of
from quorum.core.steps.step import EVERY_NUMBER, NO_SOLUTION, NoSteps, Step, method_in
from quorum.core.steps.tasks import Passage
from quorum.core.steps.typesetting import typeset
from quorum.core.units import NO_UNIT, Unit, read_unit
from quorum.core.units.unit import PERCENT

_SECONDS = 0.5
"""Processor time for an explanation. One that needs more is dropped."""

_TAKEN_POSITIVE = re.compile(r"letters are (?:positive|not negative)")
_EXACT_FORM = re.compile(r"(.*?)(?: [=≈] -?[\d.]+(?:×10\S+)?)?")
"""Of "7/8 = 0.875", the first part."""


@dataclass(frozen=True)
class Line:
    """A step as it is shown. A note, such as how the question was read, has a reason alone."""

    reason: str
    text: str = ""
    latex: str = ""

    def __str__(self) -> str:
        return f"{self.reason}: {self.text.removeprefix('= ')}" if self.text else self.reason


def explain(answer: ExactAnswer, question: str = "") -> tuple[Line, ...]:
    """Nothing, unless a method fits the task and every line of it checks. `question` may name the method."""
    try:
        lines = [line for passage in passages_of(answer, question) for line in _lines(passage)]
    except CoreError:
        return ()
    if not lines:
        return ()
    other_forms = [Line(step) for step in answer.steps if step.startswith("As intervals: ")]
    return (*map(Line, _notes(answer)), *lines, *other_forms)


def passages_of(answer: ExactAnswer, question: str = "") -> list[Passage]:
    """The same steps, with their lines as trees."""
    if answer.recipe is None or answer.kind in ("constant", "property", "rewrite"):
        return []
    try:
        with budget(_SECONDS):
            return _passages(answer, answer.recipe, method_in(question))
    except (NoSteps, CoreError):
        return []


def _notes(answer: ExactAnswer) -> list[str]:
    return [step for step in answer.steps if step.startswith("Reading: ")]


def _lines(passage: Passage) -> Iterator[Line]:
    for index, step in enumerate(passage.steps):
        shown = text(step.line), typeset(step.line)
        if step.is_rounded and passage.are_equal:
            yield Line(step.reason, f"≈ {shown[0]}", rf"\approx {shown[1]}")
        elif index and passage.are_equal and not (step.letting.keys() & unknowns(passage.steps[0].line)):
            yield Line(step.reason, *(f"= {each}" for each in shown))
        else:
            yield Line(step.reason, *shown)


def _passages(answer: ExactAnswer, task: Node, method: str) -> list[Passage]:
    first = answer.answers[0]
    if answer.kind in ("equation", "system", "inequality"):
        return [_solving(answer, task, method)]
    if answer.kind == "conversion":
        quantity = next((part for part in walk(task) if isinstance(part, Measure)), None)
        if quantity is None or not first.unit:
            raise NoSteps
        unit = read_unit(first.unit)
        return [_rounded(_in_exact_form(tasks.converting(quantity, unit), first, unit), first, unit)]
    if is_call(task, "factor") and first.text == "prime":
        return [tasks.factoring(task.args[0], task.args[0])]
    if is_call(task, "/") and task.args[1] == Measure(number(1), PERCENT) and first.text.endswith("%"):
        return [_rounded(tasks.as_percentage(task.args[0]), first, PERCENT)]
    given = _tree(first.text.removesuffix(" + C"))
    if is_call(given, "remainder") and is_call(task, "/"):
        return [tasks.dividing(task, call("+", given.args[0], call("/", given.args[1], task.args[1])))]
    if is_call(task, "apart"):
        return [tasks.dividing(task.args[0], given)]
    exact = None if _is_decimal(given) else given
    if is_call(task, "factor"):
        return [tasks.factoring(task.args[0], given)]
    if is_call(task, "factorint"):
        return [tasks.prime_factoring(task.args[0], given)]
    if is_call(task, "integrate"):
        passages = tasks.integrating(task, given if unknowns(given) or len(task.args) == 2 else exact, method)
    elif is_call(task, "diff"):
        passages = [tasks.differentiating(task, exact)]
    elif is_call(task, "at") and is_call(task.args[0], "diff"):
        passages = [tasks.differentiating(task.args[0], exact, task.args[2])]
    elif is_call(task, "simplify", "expand"):
        positive = any(_TAKEN_POSITIVE.search(note) for note in _notes(answer))
        passages = [tasks.simplifying(task.args[0], exact, task.head.capitalize(), positive=positive)]
    elif answer.kind in ("arithmetic", "division") and not first.unit:
        passages = [tasks.calculating(task, exact)]
    else:
        raise NoSteps
    return passages if exact else [*passages[:-1], _rounded(passages[-1], first, NO_UNIT)]


def _tree(written: str) -> Node:
    """The answer as it is shown, read back."""
    match = _EXACT_FORM.fullmatch(written) if not re.search("[<≤>≥≠]| or |^[a-z] = ", written) else None
    return as_printed(parse(match[1] if match else written, Dialect(letter_units=False)).tree)


def _is_decimal(node: Node) -> bool:
    """Such an answer may have been rounded."""
    return isinstance(size := unsigned(node), Number) and size.form in ("whole", "decimal", "scientific")


def _as_shown(value: Node, answer: ExactValue, unit: Unit = NO_UNIT) -> tuple[Node, bool]:
    """The answer's number, which must be the value or its rounding, and whether it is rounded."""
    numeral = re.match(r"-?([\d.]+)(?:×10[⁻⁰¹²³⁴-⁹]+)?", answer.text.rpartition(" ≈ ")[2])
    if numeral is None or unknowns(value):
        raise NoSteps
    shown = _tree(numeral[0])
    exact, stated = rational(from_si(evaluate(value), unit)), rational(evaluate(shown))
    digits = numeral[1].replace(".", "").lstrip("0")
    # The zeros of 1200 may or may not be significant.
    fewest = len(digits if "." in numeral[1] else digits.rstrip("0"))
    roundings = (round_to_figures(exact, figures) for figures in range(max(fewest, 1), len(digits) + 1))
    if exact != stated and stated not in roundings:
        raise NoSteps
    return shown, exact != stated


def _in_exact_form(passage: Passage, answer: ExactValue, unit: Unit) -> Passage:
    """Goes on from 60π/180 rad to the π/3 of the answer."""
    closed, approximately, _ = answer.text.partition(" ≈ ")
    if not approximately:
        return passage
    line, last = Measure(_tree(closed), unit), passage.steps[-1].line
    if not checking.same_value(last, line):
        raise NoSteps
    return (
        passage
        if text(line) == text(last)
        else replace(passage, steps=(*passage.steps, Step("Simplify", line)))
    )


def _rounded(passage: Passage, answer: ExactValue, unit: Unit) -> Passage:
    """Ends on the answer's own decimal."""
    last = passage.steps[-1].line
    shown, is_rounded = _as_shown(last, answer, unit)
    line = shown if unit == NO_UNIT else Measure(shown, unit)
    if text(line) == text(last):
        return passage
    is_one_number = is_operand(last.value if isinstance(last, Measure) else last)
    reason = "Work it out" if not is_one_number else "Round" if is_rounded else "This can also be written"
    return replace(passage, steps=(*passage.steps, Step(reason, line, is_rounded=is_rounded)))


def _solving(answer: ExactAnswer, task: Node, method: str) -> Passage:
    if is_call(task, "list") and all(is_call(each, "solve") for each in task.args):
        task = call(
            "solve", call("or", *(children(each)[0] for each in task.args)), children(task.args[0])[1]
        )
    if not is_call(task, "solve", "roots") or not isinstance(sought := task.args[1], Name):
        raise NoSteps
    condition = equation(*children(task.args[0])) if is_call(task, "roots") else task.args[0]
    if answer.kind == "system":
        return _system(answer, condition, method)
    words = {"no real solutions": NO_SOLUTION, "no solution": NO_SOLUTION, "every real number": EVERY_NUMBER}
    if (worded := words.get(answer.answers[0].text)) or answer.kind == "inequality":
        return tasks.solving(condition, Goal(sought.name, method), worded or _tree(answer.answers[0].text))
    values = [_tree(each.text) for each in answer.answers]
    goal = Goal(sought.name, method, any("i" in names(each) for each in values))
    if not any(_is_decimal(each) and "." in text(each) for each in values):
        return tasks.solving(condition, goal, any_of([equation(sought, each) for each in values]))
    passage = tasks.solving(condition, goal, None)
    found = sorted(alternatives(passage.steps[-1].line), key=lambda each: rational(evaluate(each.args[1])))
    stated = sorted(answer.answers, key=lambda each: each.value or 0)
    return _with_decimals(passage, list(dict.fromkeys(found)), stated, "or")


def _with_decimals(
    passage: Passage, found: Sequence[Relation], stated: Sequence[ExactValue], joiner: str
) -> Passage:
    """The values that the steps found must be the answer's, or round to them."""
    if len(found) != len(stated) or not all(isinstance(each.args[0], Name) for each in found):
        raise NoSteps
    shown = []
    for relation, answer in zip(found, stated, strict=True):
        letter, value = relation.args
        if _is_decimal(given := _tree(answer.text)):
            given, is_rounded = _as_shown(value, answer)
            relation = Relation(("≈" if is_rounded else "=",), (letter, given))
        elif not checking.same_value(value, given):
            raise NoSteps
        shown.append(relation)
    if all(text(old) == text(new) for old, new in zip(found, shown, strict=True)):
        return passage
    line = call(joiner, *shown) if shown[1:] else shown[0]
    return replace(passage, steps=(*passage.steps, Step("Write it as a decimal", line)))


def _system(answer: ExactAnswer, condition: Node, method: str) -> Passage:
    equations = [each for each in children(condition) if isinstance(each, Relation) and each.signs == ("=",)]
    if len(equations) < len(children(condition)):
        raise NoSteps
    passage = tasks.solving_system(equations, method)
    last = passage.steps[-1].line
    if last == NO_SOLUTION:
        if not answer.answers[0].text.startswith("no "):
            raise NoSteps
        return passage
    found = {each.args[0]: each for each in children(last) if isinstance(each, Relation)}
    if any(Name(each.name) not in found for each in answer.answers):
        raise NoSteps
    return _with_decimals(
        passage, [found[Name(each.name)] for each in answer.answers], answer.answers, "list"
    )
