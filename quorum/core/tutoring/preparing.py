"""Make the lesson for a problem and its key. Its steps come only from a checked solution."""

from contextlib import suppress
from dataclasses import replace

from quorum.core.bounds.errors import CoreError
from quorum.core.exercises.attempts import is_right, status_of
from quorum.core.exercises.task import Task, exact_answer, read_task
from quorum.core.expressions.schoolwork import value_of
from quorum.core.judging.compare import compare
from quorum.core.prose.mentions import find_quantities
from quorum.core.tutoring.amounts import wording
from quorum.core.tutoring.lesson import Amount, Lesson, Material
from quorum.core.tutoring.recipe_steps import Teaching
from quorum.core.tutoring.recipes import Findings, Recipe, as_json
from quorum.core.tutoring.scaffolding import OPEN_STEPS, exact_steps, general_steps

_MOST_RECIPES = 3
_MOST_USEFUL = 24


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
    task, dispute = _with_key(own, key) if key else (own, "")
    steps, closing = exact_steps(task) if task.kind != "other" else ((), ())
    basis = "exact" if steps else "none"
    material = Material(basis, task.key, task.computed, key, dispute, _stated(problem), closing)
    return Lesson(steps or general_steps(task), material=material)


def _with_key(own: Task, key: str) -> tuple[Task, str]:
    """The task to mark against, and the dispute if there is one. What the core has proved prevails."""
    with suppress(CoreError):
        task = read_task(own.problem, key)
        if task.kind != "other" or status_of(own, key) != "different":
            return task, ""
    if is_right(own, key):
        return own, ""
    return (
        own,
        f"The answer given is {key}, but the problem works out to {own.key}, so that is marked as right.",
    )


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
    task = read_task(problem, key)
    if findings.key:
        if not key:
            task = read_task(problem, findings.key, findings.computed)
        elif (agreement := _agreement(task, findings.key, findings.computed)) == "different":
            dispute = (
                f"The answer given is {key}, but two separate routes both reach {findings.key}. "
                "Nothing is marked until that is settled: check the answer and the problem's wording."
            )
            return Lesson(OPEN_STEPS, material=Material("none", set_key=key, dispute=dispute))
        elif agreement == "equivalent":
            task = replace(task, computed=findings.computed)
    checked = [each for each in findings.recipes if task.key and _is_checked(each, task, has_key=bool(key))]
    if checked and not task.computed:
        task = replace(task, computed=checked[0].computed)
    return taught(task, sorted(checked, key=lambda each: _merit(each, task), reverse=True), key)


def _agreement(task: Task, result: str, computed: str) -> str:
    """Whether the key is the solver's answer, or a fair rounding of it."""
    found = [status_of(task, result)]
    if computed:
        found.append(compare(computed, task.key, options=replace(task.options, computed=True)).status)
        found.append(status_of(task, computed))
    if {"equivalent", "wrong_form"} & set(found):
        return "equivalent"
    return "different" if set(found) == {"different"} else "cannot_verify"


def _is_checked(recipe: Recipe, task: Task, *, has_key: bool) -> bool:
    """A lone route that leaves out a number of the problem may have met the key by chance."""
    if not has_key:
        return recipe.is_confirmed
    is_whole = recipe.is_confirmed or recipe.is_seconded or recipe.uses_all_of(task.problem)
    return is_whole and _agreement(task, recipe.result, recipe.computed) == "equivalent"


def _merit(recipe: Recipe, task: Task) -> tuple[float, ...]:
    """The best to teach names its laws, and else says what most of its steps find."""
    worked = [line for line in recipe.lines if line.formula and not line.is_conversion]
    told = sum(bool(wording(line.meaning, task)) for line in worked if line.name not in recipe.answers)
    laws = sum(bool(line.letters) for line in worked) / max(len(worked), 1)
    named = any(line.law for line in worked), any(line.rule for line in worked)
    return laws, *named, told, sum(bool(line.meaning) for line in recipe.givens if not recipe.is_bare)


def taught(task: Task, recipes: list[Recipe], set_key: str = "") -> Lesson:
    """Teach the first of these checked methods that gives any steps, and know the values of them all."""
    lesson = Lesson(general_steps(task), material=Material("none", task.key, task.computed, set_key))
    useful: dict[tuple[str, str], Amount] = {}
    for recipe in recipes:
        with suppress(CoreError):
            teaching = Teaching(recipe, task)
            givens, on_the_way = teaching.amounts()
            useful = {(each.value, each.unit): each for each in on_the_way} | useful
            steps, closing = ((), ()) if lesson.material.has_method else teaching.steps()
            if steps:
                material = replace(
                    lesson.material,
                    basis="solver",
                    givens=tuple(givens),
                    closing=closing,
                    calculation=teaching.calculation(),
                    recipe=as_json(
                        [recipe, *(each for each in recipes if each is not recipe)][:_MOST_RECIPES]
                    ),
                )
                lesson = Lesson(steps, material=material)
    return replace(lesson, material=replace(lesson.material, useful=tuple(useful.values())[:_MOST_USEFUL]))


def carried_over(old: Lesson, new: Lesson) -> Lesson:
    """A pupil's progress, on a lesson that is only now prepared. The old steps are not taught further."""
    if old.steps == new.steps and (old.material.key == new.material.key or old.material.basis == "earlier"):
        return replace(old, material=new.material)
    if old.solved and old.material.key and not new.material.key:
        return new
    return replace(
        new,
        phase="solving" if old.phase == "scaffolding" else old.phase,
        attempts=old.attempts,
        confirming=old.confirming,
        definitions=old.definitions,
        solved=old.solved,
        taught=old.taught,
        # A check on a definition, or a general question, is true of any method and may still be on screen.
        step=old.step if old.step and (old.aside or not old.step.answer) else None,
        aside=old.aside,
    )


def renewed(problem: str, key: str, computed: str, old: Lesson) -> Lesson:
    """A lesson that an earlier release stored. Only an exact problem's steps are known to be sound."""
    new = first_lesson(problem, key)
    if new.material.basis != "pending":
        if exact_answer(problem) and old.steps and new.material.has_method and not new.material.dispute:
            return replace(old, material=replace(new.material, closing=()))
        return carried_over(old, new)
    return carried_over(old, replace(new, material=replace(new.material, computed=computed)))
