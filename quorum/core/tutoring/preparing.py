"""Make the lesson for a problem and its key. Its steps come only from a checked solution."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple, replace
from itertools import product

from quorum.core.bounds.errors import CoreError
from quorum.core.exercises.attempts import is_right, size_given, status_of
from quorum.core.exercises.task import Task, exact_answer, read_task
from quorum.core.expressions.arithmetic import round_to_figures
from quorum.core.expressions.printing import has_few_figures, terminating_figures
from quorum.core.expressions.schoolwork import value_of
from quorum.core.expressions.tree import Measure, without_units
from quorum.core.judging.compare import compare
from quorum.core.judging.standards import FAIR_FIGURES, STATED_FIGURES, routes_agree
from quorum.core.prose.mentions import find_quantities
from quorum.core.tutoring.amounts import asks_for_a_new_quantity, wording
from quorum.core.tutoring.lesson import Amount, Basis, Lesson, Material, Step
from quorum.core.tutoring.recipe_steps import recipe_steps
from quorum.core.tutoring.recipes import SCHOOL_GRAVITY, Findings, Recipe, as_json
from quorum.core.tutoring.scaffolding import OPEN_STEPS, exact_steps, general_steps
from quorum.core.tutoring.worked import Worked
from quorum.core.units import DIMENSIONLESS

_MOST_RECIPES = 3
_MOST_USEFUL = 40
_IN_PLACE = Step(
    "Leaving that aside, what do you think we should work out first?",
    hint="Read the problem again, a line at a time.",
    kind="general",
)
_MEANWHILE = replace(
    OPEN_STEPS[0], question="While I get the steps ready, what is the problem asking you to find?"
)


def first_lesson(problem: str, key: str = "") -> Lesson:
    """All that can be had with no model. Raises `CoreError` for a problem with no answer and no key."""
    try:
        own = read_task(problem)
    except CoreError:
        if not key:
            raise
        own = Task(problem)
    if not own.key:
        task = read_task(problem, key)
        return Lesson(general_steps(task), material=Material("pending", task.key, set_key=key))
    task, dispute = _held_against(own, key) if key else (own, "")
    steps, closing = exact_steps(task)
    basis: Basis = "exact" if steps else "none"
    material = Material(basis, task.key, task.computed, key, dispute, _stated(problem), closing)
    return Lesson(steps or general_steps(task), material=material)


def _held_against(own: Task, key: str) -> tuple[Task, str]:
    """The task to teach where the core has the answer, and what to report of a key that is not that answer.

    A key is kept only as another way to write the core's answer, or as money to the penny.
    """
    status = status_of(own, key)
    # An expansion, or a whole number, is only the usual form of a simplified answer: 6¹⁰ will do as well.
    is_usual = own.form == "expanded" or own.key.lstrip("-").isdigit()
    lacks_form = own.form and not is_usual and own.in_form(key, own.form) == "wrong_form"
    is_sound = status == "equivalent" and not lacks_form
    with suppress(CoreError):
        task = read_task(own.problem, key)
        is_an_answer = task.kind == own.kind and task.answer != own.tree
        if is_an_answer and (is_sound or own.is_money) and is_right(task, own.key):
            return task, ""
    if is_sound:
        return own, ""
    doubt = ", which I cannot match with it" if status == "cannot_verify" else ""
    found = f"the problem works out to {own.key}{doubt}"
    return own, f"The answer given is {key}, but {found}, so {own.key} is marked as right."


def _disputed(key: str, finding: str) -> Lesson:
    """Either may be right, since a teacher may assume what the problem does not say."""
    dispute = (
        f"The answer given is {key}, but {finding}. "
        "Nothing is marked until that is settled: check the answer and the problem's wording."
    )
    return Lesson(OPEN_STEPS, material=Material("none", set_key=key, dispute=dispute))


def _stated(problem: str) -> tuple[Amount, ...]:
    return tuple(
        Amount(str(each.value), each.quantity.unit.pretty) for each in find_quantities(problem)[:_MOST_USEFUL]
    )


def task_for(problem: str, lesson: Lesson) -> Task:
    """A word problem gets the tree of its checked method, in which wrong rules are recognised."""
    material = lesson.material
    if not material.key:
        return Task(problem)
    task = read_task(problem, material.key, material.computed)
    tree = task.read(material.calculation) if material.calculation and task.tree is None else None
    return replace(task, kind="story", tree=tree) if tree and value_of(tree) == task.size else task


def solved_lesson(problem: str, key: str, findings: Findings) -> Lesson:
    """The lesson once the solver has had its turn. `key` is the one that came with the problem, if any."""
    if not key:
        task = read_task(problem, findings.key, findings.computed)
        confirmed = (each for each in findings.recipes if each.is_confirmed)
        ending = [each for each in confirmed if _agreement(task, each.result, each.computed) != "different"]
        return taught(task, _best_first(ending, task))
    task = read_task(problem, key)
    agreement = _agreement(task, findings.key, findings.computed) if findings.key else "cannot_verify"
    checked = [each for each in findings.recipes if _reaches(each, task)]
    checked = checked or [
        each for each in _with_other_gravity(findings.recipes, problem) if _reaches(each, task)
    ]
    is_settled = any(each.is_confirmed for each in checked)
    is_disputed = agreement == "different" and not is_settled
    if is_disputed and not findings.is_by_small_model:
        return _disputed(key, f"two separate routes both reach {findings.key}")
    computed = next((each.computed for each in checked), "")
    if is_settled or agreement == "equivalent":
        computed = findings.computed
    lesson = taught(replace(task, computed=_unrounded(task, computed)), _best_first(checked, task), key)
    return _doubted(lesson, findings.key) if is_disputed else lesson


def _doubted(lesson: Lesson, rival: str) -> Lesson:
    key = lesson.material.set_key
    dispute = (
        f"The answer given is {key}, but a small model reaches {rival} by two routes. It can be wrong, so "
        f"{key} is marked as right and {rival} is left unmarked: check the answer and the problem's wording."
    )
    return replace(lesson, material=replace(lesson.material, dispute=dispute, rival=rival))


def lacks_a_method(problem: str, lesson: Lesson) -> bool:
    """Whether it has no steps, or names no law for an answer that is a new kind of quantity."""
    if not lesson.material.has_method:
        return True
    return asks_for_a_new_quantity(task_for(problem, lesson)) and not any(step.law for step in lesson.steps)


def _with_other_gravity(recipes: Sequence[Recipe], problem: str) -> Iterator[Recipe]:
    """A teacher who takes g as 10 m/s² has no wrong key."""
    for recipe, strength in product(recipes, SCHOOL_GRAVITY):
        with suppress(CoreError):
            yield from filter(None, [recipe.with_gravity(strength, problem)])


def _unrounded(task: Task, computed: str) -> str:
    """The computed value, if the key is only a rounding of it. It has the key's unit, if it has none."""
    tree = task.read(computed) if computed else None
    if tree is None or task.size is None or size_given(task, tree) == task.size:
        return ""
    if isinstance(task.answer, Measure) and not isinstance(tree, Measure):
        return f"{computed} {task.answer.unit.text}"
    return computed


def _agreement(task: Task, result: str, computed: str) -> str:
    """Whether the key is the solver's answer, or a fair rounding of it."""
    found = [status_of(task, result)]
    if computed:
        found.append(compare(computed, task.key, options=replace(task.options, computed=True)).status)
        found.append(status_of(task, computed))
    if {"equivalent", "wrong_form"} & set(found) or _is_measured_as(task, computed):
        return "equivalent"
    return "different" if set(found) == {"different"} else "cannot_verify"


def _is_measured_as(task: Task, computed: str) -> bool:
    """A measured answer may have few figures, or other constants: 27 cm/s is 0.2653 m/s. A count may not."""
    tree, key = task.read(computed) if computed else None, task.answer
    if not (isinstance(tree, Measure) and isinstance(key, Measure)) or key.unit.dimension == DIMENSIONLESS:
        return False
    if not task.size or tree.unit.dimension != key.unit.dimension or not (size := size_given(task, tree)):
        return False
    if has_few_figures(size, FAIR_FIGURES):  # it needs no rounding
        return False
    figures = max(terminating_figures(task.size) or 0, STATED_FIGURES)
    return round_to_figures(size, figures) == task.size or routes_agree(float(size), float(task.size))


def _reaches(recipe: Recipe, task: Task) -> bool:
    """A lone route that leaves out a number of the problem may have met a round key by chance."""
    tree = task.read(recipe.computed)
    size = value_of(without_units(tree)) if tree else None
    is_no_chance = size is not None and not has_few_figures(size, STATED_FIGURES)
    is_whole = recipe.is_confirmed or recipe.is_seconded or not recipe.left_out_of(task.problem)
    return (is_whole or is_no_chance) and _agreement(task, recipe.result, recipe.computed) == "equivalent"


def _best_first(recipes: Sequence[Recipe], task: Task) -> list[Recipe]:
    return sorted(recipes, key=lambda each: _merit(each, task), reverse=True)


def _merit(recipe: Recipe, task: Task) -> tuple[float, ...]:
    """The best to teach shows all its working and names its laws, and else says what most steps find."""
    worked = [line for line in recipe.lines if not line.is_given and not line.is_conversion]
    told = sum(bool(wording(line.meaning, task)) for line in worked if line.name not in recipe.answers)
    laws = sum(bool(line.letters) for line in worked) / max(len(worked), 1)
    named = any(wording(line.law, task, is_name=True) for line in worked), any(line.rule for line in worked)
    return (
        not recipe.has_a_leap(task.problem),
        laws,
        *named,
        -recipe.left_out_of(task.problem),
        recipe.is_explicit,
        told,
        sum(bool(line.meaning) for line in recipe.givens if not recipe.is_bare),
    )


def taught(task: Task, recipes: list[Recipe], set_key: str = "") -> Lesson:
    """Teach the first of these checked methods that gives any steps, and know the values of them all."""
    lesson = Lesson(general_steps(task), material=Material("none", task.key, task.computed, set_key))
    useful: list[Amount] = []
    for recipe in recipes:
        with suppress(CoreError):
            worked = Worked(recipe, task, recipes)
            useful += [each for each in worked.useful() if not any(_covers(old, each) for old in useful)]
            is_wanted = not lesson.material.has_method and _can_be_followed(recipe, task.problem)
            steps, closing = recipe_steps(worked) if is_wanted else ((), ())
            if steps:
                material = replace(
                    lesson.material,
                    basis="solver",
                    givens=worked.givens(),
                    closing=closing,
                    calculation=worked.calculation(),
                    recipe=as_json(
                        [recipe, *(each for each in recipes if each is not recipe)][:_MOST_RECIPES]
                    ),
                )
                lesson = Lesson(steps, material=material)
    return replace(lesson, material=replace(lesson.material, useful=tuple(useful[:_MOST_USEFUL])))


def _covers(old: Amount, new: Amount) -> bool:
    """Whether the new one says nothing more."""
    return all(said in ("", known) for said, known in zip(astuple(new), astuple(old), strict=True))


def _can_be_followed(recipe: Recipe, problem: str) -> bool:
    """Not if it recalls a value that the pupil lacks, or does all but its last calculation unseen."""
    is_single = sum(not line.is_given and not line.is_conversion for line in recipe.lines) == 1
    return (recipe.is_traced or recipe.is_confirmed) and not (is_single and recipe.has_a_leap(problem))


def while_checking(lesson: Lesson, *, is_being_checked: bool) -> Lesson:
    """A lesson that is still pending. It does not say that there are no steps while they may yet come."""
    old, new = (OPEN_STEPS[0], _MEANWHILE) if is_being_checked else (_MEANWHILE, OPEN_STEPS[0])
    steps = tuple(new if each == old and each != lesson.step else each for each in lesson.steps)
    return replace(lesson, steps=steps, material=replace(lesson.material, is_being_checked=is_being_checked))


def carried_over(old: Lesson, new: Lesson) -> Lesson:
    """A pupil's progress, on a lesson that is only now prepared. The old steps are not taught further.

    The pupil may be answering one of them, so an open question that is never marked takes its place.
    """
    if old.solved and old.material.key and not new.material.key:
        return new
    if not new.material.has_method and old.steps[1:] == new.steps[1:]:
        return replace(while_checking(old, is_being_checked=False), material=new.material)
    if old.steps == new.steps:
        return replace(old, material=new.material)
    kept = ("attempts", "confirming", "question", "phase", "definitions", "solved", "taught", "aside", "step")
    lesson = replace(new, **{name: getattr(old, name) for name in kept})
    if old.step is None or old.aside:
        return lesson
    step = old.step if old.step.kind == "general" else _IN_PLACE
    steps = (step, *(_one_later(each) for each in new.steps if each != step))
    material = replace(new.material, closing=tuple(map(_one_later, new.material.closing)))
    return replace(lesson, steps=steps, step=step, question=step.question, material=material)


def _one_later(step: Step) -> Step:
    return replace(step, needs=tuple(each + 1 for each in step.needs))


def renewed(problem: str, key: str, computed: str, old: Lesson) -> Lesson:
    """A lesson that an earlier release stored. Only an exact problem's steps are known to be sound."""
    new = first_lesson(problem, key)
    if new.material.basis != "pending":
        if exact_answer(problem) and old.steps and new.material.has_method and not new.material.dispute:
            return replace(old, material=replace(new.material, closing=()))
        return carried_over(old, new)
    return carried_over(old, replace(new, material=replace(new.material, computed=computed)))
