"""Judge a message against the problem and the open sub-question."""

import re
from dataclasses import replace

from quorum.core.compare import compare
from quorum.core.documents import check_document
from quorum.core.judging.calculations import calculations
from quorum.core.mentions import find_quantities
from quorum.core.schoolwork import is_percent, linear, places_in, value_of
from quorum.core.tree import Call, Relation, unknowns, walk
from quorum.core.tutoring.lesson import Category, Features, Judgement, Lesson, Step
from quorum.core.tutoring.marking import mark
from quorum.core.tutoring.number_steps import OPERATIONS as NAMED
from quorum.core.tutoring.reading import Setting
from quorum.core.tutoring.task import Task
from quorum.core.tutoring.vocabulary import OPERATIONS

_NO_KEY = Judgement("cannot_verify", "There is no confirmed answer to judge against.")
_OTHERS: dict[str, tuple[Category, str]] = {
    "question": ("conceptual_question", "It asks about an idea."),
    "help": ("stuck", "It asks for help."),
    "acknowledgement": ("acknowledgement", "It holds nothing to judge."),
    "off_topic": ("off_topic", "It is not about the problem."),
}
_FEWEST_WORDS = 2


def setting_of(task: Task, lesson: Lesson) -> Setting:
    """All that a reader learns of the key is whether it is words, one value or several."""
    letters = task.options.dialect.variables | (unknowns(task.answer) if task.answer else frozenset())
    return Setting(
        task.problem,
        replace(task.options.dialect, variables=letters),
        lesson.step.options if lesson.step else (),
        lesson.confirming,
        task.has_parts,
        bool(task.key) and task.answer is None,
    )


def judge_answer(task: Task, lesson: Lesson, features: Features) -> Judgement:
    """The main answer is recognised whatever was asked."""
    if not task.key:
        return _NO_KEY
    if features.unclear:
        return Judgement("cannot_verify", "It does not commit to one value.")
    main, step, given = mark(task, features.value), lesson.step, features.value
    if main.category == "correct" or step is None:
        return main
    if step.answer and not step.options and not features.announced:
        if _answers(step, given, task):
            return Judgement("scaffold_progress", f"{given} answers the step.", "step")
        if main.category != "cannot_verify" and not main.advice:
            return Judgement("stuck", f"{given} does not answer the step.", "step")
    if not step.answer and not features.announced and _all_stated(given, task):
        return Judgement("acknowledgement", "It answers an open question, which is not marked.", "step")
    return main


def _answers(step: Step, given: str, task: Task) -> bool:
    """Asked for the top of 3/4 in eighths, a pupil may well say 6/8."""
    rewritten = "top" in step.question and step.found.endswith(f"= {given.replace(' ', '')}")
    echo = given.replace(" ", "").replace("*", "×") in step.question.replace(" ", "") and re.search(
        r"\d ?[-+*×÷]", given
    )
    return rewritten or (
        not echo and compare(step.answer, given, options=task.options).status == "equivalent"
    )


def _all_stated(given: str, task: Task) -> bool:
    return all(each.quantity.magnitude in task.numbers for each in find_quantities(given))


def judge_concept(task: Task, lesson: Lesson, features: Features, message: str) -> Judgement:
    """Keywords against the open question, then against the problem. A model's opinion comes last."""
    if not task.key:
        return _NO_KEY
    step, said = lesson.step, set(features.keywords)
    if step and step.options:
        family = set(OPERATIONS) if step.answer in OPERATIONS else set(step.options)
        if chosen := said & family:
            first = next(word for word in features.keywords if word in family)
            right = chosen == {step.answer} or (first == step.answer and _then(message, step))
            return Judgement(
                "scaffold_progress" if right else "stuck",
                f"It chooses {' and '.join(sorted(chosen))}.",
                "step",
            )
    needed, named = operations_of(task), said & set(OPERATIONS)
    if named and needed:
        fits = named <= needed
        reasoning = f"The problem {'does' if fits else 'does not'} call for {' and '.join(sorted(named))}."
        return Judgement("scaffold_progress" if fits else "stuck", reasoning, "idea")
    if step and not step.answer and features.sound is not False:
        return Judgement("acknowledgement", "It answers an open question, which is not marked.", "step")
    if features.sound is None:
        return Judgement("cannot_verify", "Code cannot tell whether the idea fits the problem.", "idea")
    if features.sound:
        return Judgement("scaffold_progress", "A model found that the idea fits the problem.", "idea")
    return Judgement("stuck", "It offers no idea that fits the problem.", "step" if step else "idea")


def _then(message: str, step: Step) -> bool:
    """ "Multiply and then add" answers "which comes first?"."""
    return bool(re.search(rf"(?i)\b{step.answer[:3]}\w*\b.*\b(?:then|before)\b", message))


def judge_other(features: Features) -> Judgement:
    if features.distress:
        return Judgement("off_topic", "The pupil may be in distress or danger.")
    return Judgement(*_OTHERS[features.kind])


def operations_of(task: Task) -> set[str]:
    """Those that the problem calls for. Empty if that is not known."""
    tree = task.tree
    if tree is None:
        return set()
    if isinstance(tree, Relation):
        if not (found := linear(tree)):
            return set()
        undo = {"subtracting" if term > 0 else "adding" for term in (found.b, found.c) if term}
        size = found.a - found.c
        scale = {"multiplying" if abs(size.numerator) == 1 else "dividing"} if size != 1 else set()
        return undo | scale
    heads = {part.head for _, part in places_in(tree) if isinstance(part, Call)}
    if "convert" in heads and isinstance(tree, Call):
        return {"multiplying" if (value_of(tree.args[1]) or 0) > 1 else "dividing"}
    implied = {"^": "*", "mean": "+/"}
    heads |= {each for head in heads for each in implied.get(head, "")} | {
        "/" for part in walk(tree) if is_percent(part)
    }
    return {NAMED[head] for head in heads if head in NAMED}


def explains(task: Task, lesson: Lesson, features: Features, message: str) -> bool | None:
    """Whether a message gives a method that fits. None if code cannot tell."""
    if check_document(message, options=task.options).first_false:
        return False
    named, needed = set(features.keywords) & set(OPERATIONS), operations_of(task)
    taught = " ".join(f"{step.found} {step.rest}" for step in lesson.steps)
    allowed = needed | {name for sign, name in zip("+-×÷", OPERATIONS, strict=True) if f" {sign} " in taught}
    allowed |= {"subtracting", "adding"} if "move" in taught else set()
    allowed |= {"adding"} if allowed & {"multiplying", "subtracting"} else set()
    allowed |= (
        {"multiplying"}
        if "dividing" in allowed or "bottom" in " ".join(s.question for s in lesson.steps)
        else set()
    )
    ways = {step.answer for step in lesson.steps if step.options == ("left", "right")}
    if (needed and named and not named & allowed) or (
        ways and set(features.keywords) & {"left", "right"} - ways and not named
    ):
        return False
    own = [
        each
        for each in find_quantities(message)
        if each.quantity.magnitude in task.numbers | {abs(n) for n in task.numbers}
    ]
    worked = any(True for _ in calculations(message, task.options.dialect)) or bool(
        re.search(r"\d ?[-+*/x×÷] ?\(?-?\d", message)
    )
    if worked and own and (features.kind == "concept" or "=" in message or len(message.split()) > 3):
        return True
    if (named or set(features.keywords) & {"method", *ways}) and len(message.split()) >= _FEWEST_WORDS:
        return features.sound is not False
    return features.sound if len(message.split()) > _FEWEST_WORDS else False


def merged(task: Task, lesson: Lesson, features: Features, judgement: Judgement, message: str) -> Judgement:
    """Once the answer is out, what would have been an attempt or an idea is an explanation."""
    if (
        lesson.phase not in ("teach_back", "done")
        or features.kind not in ("answer", "concept")
        or lesson.aside
    ):
        return judgement
    if lesson.phase == "done":
        return Judgement("acknowledgement", "The problem is finished.")
    good = bool(explains(task, lesson, features, message))
    wrong = judgement.about == "main" and judgement.category != "correct"
    if wrong and (features.announced or not good) and len(message.split()) <= 5 and "=" not in message:
        return replace(judgement, about="nothing")
    good = good and not (wrong and features.announced)
    reasoning = "It gives a method that fits." if good else "It does not give a method that fits."
    return Judgement("teach_back_explanation", reasoning, explained=good)


def needs_opinion(task: Task, lesson: Lesson, features: Features, message: str) -> bool:
    """Whether the message holds an idea or an explanation that code cannot judge."""
    if not task.key or lesson.phase == "done" or features.sound is not None:
        return False
    if lesson.phase == "teach_back":
        return features.kind in ("answer", "concept") and explains(task, lesson, features, message) is None
    return (
        features.kind == "concept"
        and judge_concept(task, lesson, features, message).category == "cannot_verify"
    )
