"""The steps of a word problem or a physics problem, from a checked method."""

from collections.abc import Iterator
from dataclasses import replace

from quorum.core.algebra.formula import read_formula, read_tree
from quorum.core.exercises.attempts import is_right
from quorum.core.expressions.naming import Symbols
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.schoolwork import SIGNS, fraction_of, is_operand, is_percent, value_of, written
from quorum.core.expressions.tree import (
    Call,
    Name,
    Node,
    Number,
    children,
    is_call,
    substitute,
    units_in,
    walk,
)
from quorum.core.judging.standards import same_float
from quorum.core.tutoring.amounts import shown, wording
from quorum.core.tutoring.arithmetic_steps import calculation_steps
from quorum.core.tutoring.leaks import gives_away
from quorum.core.tutoring.lesson import Step
from quorum.core.tutoring.number_steps import which_operation
from quorum.core.tutoring.physics_steps import conversion_step, expecting, known_step, law_step, sense_step
from quorum.core.tutoring.recipes import Line
from quorum.core.tutoring.scaffolding import Steps, guarded, safely
from quorum.core.tutoring.worked import Numbers, Worked, listed

_A_LITTLE = "Take it a little at a time, and write each part down."
_BY_HAND = 10**6
"""A calculation with a larger number, or with a function, is left to a calculator."""
_STORY_HINTS = {
    "+": "Picture the story, and ask whether amounts are being put together or taken away.",
    "*": "Picture the story, and ask whether equal groups are being gathered or an amount is being shared.",
}


def recipe_steps(worked: Worked) -> tuple[Steps, Steps]:
    """Those before the answer, and those that reach it."""
    made = {"(known)": known_step(worked)} if worked.is_physics or worked.is_measured else {}
    last: dict[int, Node | None] = {}
    for line in (each for each in worked.recipe.lines if not each.is_given):
        numbers = worked.numbers(line)
        if _changes_nothing(numbers.tree) and line.name not in worked.recipe.answers and not line.rule:
            continue
        before = dict(_before(worked, line, numbers))
        made = made | {name: step for name, step in before.items() if name not in made}
        needs = tuple(at for at, name in enumerate(made) if name in before or name in line.inputs)
        made[line.name] = replace(_finding(worked, line, numbers), needs=needs)
        if line.name in worked.recipe.answers or worked.is_the_answer(numbers.result):
            last[len(made) - 1] = numbers.tree
    first, *others = last.values()
    is_a_story = not (others or worked.is_physics or worked.is_measured)
    smaller = _towards(first, is_alone=len(made) == 1) if first and is_a_story else ()
    steps, closing = guarded([*made.values(), *smaller], worked.task, last)
    if steps and not others and not steps[-1].rest:
        steps = (*steps[:-1], replace(steps[-1], rest=closing[0].question))
    if steps and closing[0].calculation and closing[0].calculation in steps[-1].rest:
        closing = (
            replace(closing[0], hint=_A_LITTLE),
            *closing[1:],
        )  # its own hint would repeat the question
    if worked.is_physics:
        closing = (*closing, safely(sense_step(worked, closing[-1].unit), worked.task))
    return steps, closing


def _changes_nothing(tree: Node | None) -> bool:
    """As 60 × 1 does."""
    if tree is None or not is_call(tree, *SIGNS) or not all(map(is_operand, tree.args)):
        return False
    left, right = map(value_of, tree.args)
    return (0 if tree.head in "+-" else 1) in ((left, right) if tree.head in "+*" else (right,))


def _before(worked: Worked, line: Line, numbers: Numbers) -> Iterator[tuple[str, Step]]:
    """What comes before a calculation, each under a name, so that it is asked only once."""
    if line.rule or wording(line.law, worked.task, is_name=True):
        yield f"({line.rule or line.law})", law_step(worked, line)
    elif line.equations:
        equations, letter = _with_values(worked, line), Symbols({})[line.name].text
        if worked.meanings[line.name] and len(letter) == 1:
            equations += f", where {letter} is {worked.called(line.name)}"
        question = "Using a letter for each amount that we do not know, which equation tells this story?"
        why = "An equation says in symbols what the story says in words, and then we can solve it."
        hint = "Find the sentence that says two amounts are the same."
        yield (
            f"({equations})",
            Step(question, "", (), hint, f"we can write {equations}", kind="transform", why=why),
        )
    if rounding := _rounding(numbers.tree):
        size, way = rounding
        question = f"We need a whole number, so in this story do we round {size} up or down?"
        hint = "Picture what is left over, and ask whether it needs a whole one more."
        why = "The story decides which way to round, whichever whole number is nearer."
        yield f"({line.name} rounded)", Step(question, way, ("up", "down"), hint, f"we round {way}", why=why)
    for name, value in numbers.converted.items():
        yield f"({name} in {value.unit})", conversion_step(worked.values[name], value)


def _rounding(tree: Node | None) -> tuple[str, str] | None:
    """What a calculation rounds to a whole number, and which way, if it does nothing else."""
    if tree and is_call(tree, "ceil", "floor") and is_operand(tree.args[0]):
        return written(tree.args[0]), "up" if tree.head == "ceil" else "down"
    return None


def _finding(worked: Worked, line: Line, numbers: Numbers) -> Step:
    """The step that finds the line's value."""
    if line.is_conversion:
        return conversion_step(worked.values[min(line.inputs)], numbers.result)
    name, work = worked.called(line.name), _spelled(numbers.tree) if numbers.tree else ""
    if name and line.name not in worked.recipe.answers and gives_away(work, worked.task):
        work = ""  # by coincidence, as 7 days does where the answer is 7
    question, hint = _asking(worked, line, name, work)
    step = Step(
        question,
        hint=hint,
        why=_why(worked, line, name or work or "this"),
        symbol=worked.symbol(line.name),
        meaning=worked.meanings[line.name],
        calculation=work,
        law=wording(line.law, worked.task, is_name=True),
        formula=line.rule,
    )
    figures = 4
    if line.name in worked.recipe.answers:  # 1.00032 is not to be shown as 1
        figures = next((each for each in (4, 6, 8) if is_right(worked.task, shown(numbers.result, each))), 4)
    step = expecting(step, numbers.result, figures)
    size = value_of(numbers.tree) if numbers.tree else None
    is_exact = (
        not step.computed and size is not None and same_float(float(size), float(numbers.result.magnitude))
    )
    sign = "is" if _rounding(numbers.tree) else "=" if is_exact else "≈"
    found = f"{work} {sign} {step.answer}" if work else step.answer
    is_named = name and sign != "is"
    return replace(
        step, found=f"for {name} we get {found}" if is_named else found if work else f"we get {found}"
    )


def _asking(worked: Worked, line: Line, name: str, work: str) -> tuple[str, str]:
    """The question and its hint."""
    hint = f"Work out {work}." if work else f"Solve {_with_values(worked, line)}." if line.equations else ""
    if worked.recipe.answers == (line.name,) and not worked.is_physics:
        return worked.task.question, hint
    if (line.rule or line.law) and name:
        formula = _in_letters(line) if work else ""
        return (
            f"Putting the numbers in, what is {name}?",
            f"Use {formula}, which is {work}." if formula else hint,
        )
    if name or not work:
        return f"What do you get for {name or Symbols({})[line.name].text}?", hint
    return f"What is {work}?", _A_LITTLE


def _why(worked: Worked, line: Line, subject: str) -> str:
    sources = worked.sources(line)
    if line.name in worked.recipe.answers:
        sought = worked.called(line.name) or "what is asked for"
        return f"We can get {sought} from {sources or 'what we now know'}."
    users = (worked.called(each.name) for each in worked.recipe.lines if line.name in each.inputs)
    need = f"We need {subject} before we can find {next(filter(None, users), 'the answer')}"
    return f"{need}, and it comes from {sources}." if sources else f"{need}."


def _in_letters(line: Line) -> str:
    """The law with what is sought alone on its left."""
    if not {line.name, *line.inputs} <= line.meanings.keys():
        return ""
    tree = substitute(read_formula(line.formula).tree, {old: Name(new) for old, new in line.letters.items()})
    return f"{pretty(Name(line.letters[line.name]))} = {pretty(tree)}"


def _with_values(worked: Worked, line: Line) -> str:
    """Its equations with the known values in them, each with its unit."""
    values = {name: shown(worked.values[name], 6) for name in line.inputs}
    letters = {old: Name(new) for old, new in line.letters.items() if old not in values}
    return listed(Symbols({}).text(substitute(read_tree(each), letters), values) for each in line.equations)


def _towards(tree: Node, *, is_alone: bool) -> Iterator[Step]:
    """Smaller steps for the last calculation of a story. After other steps, one operation is not split."""
    sizes = [each.value for each in walk(tree) if isinstance(each, Number)]
    heads = {each.head for each in walk(tree) if isinstance(each, Call)}
    if max(sizes, default=0) >= _BY_HAND or not heads <= {*SIGNS, "neg", "^"}:
        return
    is_single = all(map(is_operand, children(tree)))
    # Taking a fraction or a percentage of something is dividing as much as it is multiplying.
    if is_single and is_call(tree, *SIGNS) and not any(is_percent(x) or fraction_of(x) for x in tree.args):
        lead, hint = (
            "In this story" if is_alone else "For the last step",
            _STORY_HINTS["+" if tree.head in "+-" else "*"],
        )
        step = which_operation(lead, tree.head, hint, f"What is {_spelled(tree)}?")
        yield replace(step, why="What happens in the story decides what we do with its numbers.")
    if all(unit.is_percent for unit in units_in(tree)) and (is_alone or not is_single):
        yield from (step for step in calculation_steps(tree) if not step.options)


def _spelled(tree: Node) -> str:
    """One number divided by another is a calculation here, and not a fraction."""
    if rounding := _rounding(tree):
        return "{} rounded {}".format(*rounding)
    is_division = is_call(tree, "/") and all(isinstance(each, Number) for each in tree.args)
    return " ÷ ".join(map(written, children(tree))) if is_division else written(tree)
