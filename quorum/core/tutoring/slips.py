"""Notice where a value matches one of the solution, though what the pupil says with it is false."""

from quorum.core.exercises.task import Task
from quorum.core.expressions.printing import plain
from quorum.core.expressions.schoolwork import fingerprint, is_operand
from quorum.core.expressions.tree import Name, Node, Relation, substitute, unknowns
from quorum.core.judging.check import check
from quorum.core.judging.items import items_of, labelled
from quorum.core.tutoring.answers import TO_WORK_OUT, mistaken, progress, to_work_out, unsure
from quorum.core.tutoring.equations import DOES_NOT_FOLLOW
from quorum.core.tutoring.lesson import Judgement, Lesson, Step
from quorum.core.tutoring.parts import size_of
from quorum.core.tutoring.route import Route


def judge_unknown(route: Route, given: str, main: Judgement) -> Judgement | None:
    """`x = 20 - 4` says what x is, so it stands only if that is a solution. `main` is how it does as one."""
    task, line = route.task, route.task.read(given)
    label, value = labelled(line) if line else (None, None)
    if task.kind != "equation" or not (label and value and route.posed) or main.established:
        return None
    if unknowns(value) or not unknowns(label) & unknowns(route.posed):
        return None
    if is_operand(value) or main.category == "cannot_verify" or main.misconception:
        return main
    # The key may be rounded, so the equation itself decides.
    status = check(plain(substitute(route.posed, dict.fromkeys(unknowns(label), value)))).status
    if status == "verified_false":
        return mistaken(f"{given} does not follow.", DOES_NOT_FOLLOW)
    return to_work_out(value) if status == "verified_true" else unsure(f"{given} could not be checked.")


def judge_other_letters(route: Route, given: str) -> Judgement | None:
    """A value for a letter that is not the equation's is no try at its answer, as with `b = -5`."""
    tree, own = route.task.read(given), unknowns(route.posed) if route.posed else frozenset()
    named = dict(map(labelled, items_of(tree))) if tree and isinstance(route.posed, Relation) else {}
    values = {label.name: size_of(value) for label, value in named.items() if isinstance(label, Name)}
    if not values or len(values) < len(named) or own & values.keys() or not route.coefficients:
        return None
    if values.items() <= {(name, size_of(value)) for name, value in route.coefficients.items()}:
        return progress(given, question="What comes next?")
    return unsure(f"{given} is not known to help.", "Check which number and sign go with each letter.")


def is_sign_slip(task: Task, step: Step | None, given: str) -> bool:
    """Whether it differs from the step's answer in nothing but signs."""
    own, tree = task.read(step.answer) if step and not step.options else None, task.read(given)
    if not (own and tree):
        return False
    values = [[fingerprint(each) for each in items_of(side)] for side in (own, tree)]
    if any(None in each for side in values for each in side):
        return False
    sizes = [{tuple(abs(value or 0) for value in each) for each in side} for side in values]
    return sizes[0] == sizes[1] and set(values[0]) != set(values[1])


def is_what_was_asked(route: Route, lesson: Lesson, value: Node) -> bool:
    """Whether it can be the result of what the pupil proposed. A calculation has only its own."""
    last = lesson.credited[-1] if lesson.credited else ""
    asked = route.task.read(last.removeprefix(TO_WORK_OUT)) if last.startswith(TO_WORK_OUT) else None
    wanted, size = size_of(asked) if asked else None, size_of(value)
    if wanted is None or size is None:
        return lesson.following
    return lesson.following and size * wanted >= 0 and route.is_near(size, wanted)
