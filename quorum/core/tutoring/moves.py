"""Choose the tutor's next move. Every ladder here ends, at the latest in teaching the answer."""

from collections.abc import Callable
from dataclasses import replace

from quorum.core.misconceptions import catalogue
from quorum.core.schoolwork import fraction_pair, is_percent, places_of, value_of
from quorum.core.tree import Call, Relation, unknowns, walk
from quorum.core.tutoring.glossary import glossary, term_in
from quorum.core.tutoring.judging import operations_of
from quorum.core.tutoring.leaks import gives_away
from quorum.core.tutoring.lesson import Features, Judgement, Lesson, Move, Step
from quorum.core.tutoring.marking import is_right
from quorum.core.tutoring.task import Task

FINAL_ANSWER = "Is that your final answer?"
HOW = "How did you get it?"

_RUNGS = 3
_TOGETHER = 2
_PATIENCE = 2
_MOST_STEPS_SHOWN = 3
_HOW_AGAIN = "Can you tell me the steps in your own words, starting with what you did first?"

_Next = tuple[Lesson, Move]


def next_move(task: Task, lesson: Lesson, features: Features, judgement: Judgement) -> _Next:
    """The lesson after this message, and what to say."""
    idle = judgement.about in ("nothing", "idea") and judgement.category in (
        "acknowledgement",
        "cannot_verify",
    )
    before = lesson
    lesson = replace(
        lesson,
        confirming="",
        attempts=lesson.attempts + (judgement.about == "main"),
        stalls=lesson.stalls + 1 if idle else 0,
    )
    if features.distress:
        return lesson, Move("distress")
    if judgement.category == "conceptual_question":
        lesson, move = _define(task, lesson, features)
    elif not task.key:
        move = Move(
            "off_topic" if judgement.category == "off_topic" else "no_key", question=_open_question(lesson)
        )
    elif judgement.category == "off_topic":
        lesson = replace(lesson, confirming=before.confirming)
        move = _again(task, lesson, "off_topic")
    elif lesson.aside and judgement.about == "step":
        lesson, move = _after_check(task, lesson, judgement)
    elif lesson.phase in ("teach_back", "done"):
        lesson, move = _teach_back(task, lesson, judgement)
    else:
        lesson, move = _BY_CATEGORY[judgement.category](task, lesson, features, judgement)
    return replace(lesson, question=move.question), move


def _open_question(lesson: Lesson) -> str:
    return (
        "What would you try first, and why?" if lesson.stalls % 2 else "How could you check your own working?"
    )


def _sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}." if clause[:2].isalpha() else f"We have {clause}."


def _main_question(task: Task, lesson: Lesson) -> str:
    """What is left of the problem after the steps so far."""
    return next((step.rest for step in reversed(lesson.steps[: lesson.position]) if step.rest), task.question)


def _again(task: Task, lesson: Lesson, tone: str, *remarks: str) -> Move:
    """Ask what is open."""
    if lesson.step:
        return Move(tone, remarks, lesson.step.question, exact=True)
    if lesson.confirming:
        return Move(tone, (f"You said {lesson.confirming}.",), FINAL_ANSWER, exact=True)
    if lesson.phase == "done":
        return Move(tone, ("This problem is finished, so bring me another whenever you like.",))
    return Move(tone, remarks, _HOW_AGAIN if lesson.phase == "teach_back" else _main_question(task, lesson))


def _ask_next(task: Task, lesson: Lesson, tone: str, *remarks: str) -> _Next:
    """The next step, or the main question when there is none."""
    step = lesson.steps[lesson.position] if lesson.position < len(lesson.steps) else None
    lesson = replace(lesson, phase="scaffolding", step=step, aside=False, misses=0)
    return lesson, _again(task, lesson, tone, *remarks)


def _correct(task: Task, lesson: Lesson, features: Features, judgement: Judgement) -> _Next:
    lesson = replace(lesson, phase="teach_back", step=None, aside=False, misses=0, solved=True)
    return lesson, Move("correct", (f"The answer is {task.key}.",), HOW)


def _close(task: Task, lesson: Lesson, features: Features, judgement: Judgement) -> _Next:
    if lesson.attempts > _RUNGS:
        return _stuck(task, lesson, features, judgement)
    lesson = replace(lesson, step=None, aside=False)
    if judgement.advice and lesson.attempts < _RUNGS:
        return lesson, Move("unfinished", (judgement.advice,), "What do you get when you finish it?")
    if lesson.attempts == 1:
        remark = "Go back over your working before you decide."
        return replace(lesson, confirming=features.value), Move("close", (remark,), FINAL_ANSWER, exact=True)
    if lesson.attempts == 2:
        return lesson, Move("close", (_where(task, features.value),), _main_question(task, lesson))
    ahead = [index for index in range(lesson.position, len(lesson.steps)) if lesson.steps[index].found]
    if not ahead:
        return _stuck(task, lesson, features, judgement)
    index = next((index for index in ahead if lesson.steps[index].rest), ahead[-1])
    lesson = replace(lesson, position=index + 1, phase="scaffolding")
    remark = (
        f"Let's do a step together: {_recap(lesson, _TOGETHER if not lesson.steps[index].options else 1)}."
    )
    return lesson, Move("close", (remark,), _main_question(task, lesson))


def _where(task: Task, given: str) -> str:
    """Where to look for a small slip."""
    tree = task.read(given)
    size, key = value_of(tree) if tree else None, task.size
    if isinstance(task.tree, Relation):
        return "Put your value back into the equation, and see which side comes out bigger."
    if size is None or key is None or task.tree is None:
        return "Check each calculation in turn, and look out for rounding too early."
    if fraction_pair(task.tree):
        return "Check the top and the bottom of your fraction separately."
    way = "high" if size > key else "low"
    if places_of(key) == 0 and places_of(size) != 0:
        return f"Yours is a little too {way}, so think about whether this can come out between whole numbers."
    if places_of(key) == 0 and abs(key) >= 20 and len(str(size)) == len(str(key)):
        slip = next(
            place
            for place, pair in enumerate(zip(str(size)[::-1], str(key)[::-1], strict=True))
            if len({*pair}) > 1
        )
        if slip < 4:
            return (
                f"Look again at the {('ones', 'tens', 'hundreds', 'thousands')[slip]} column of your answer."
            )
    return f"Yours is a little too {way}, so check the last part of your working."


def _wrong_rule(task: Task, lesson: Lesson, features: Features, judgement: Judgement) -> _Next:
    if lesson.attempts > _RUNGS:
        return _stuck(task, lesson, features, judgement)
    rule, lesson = catalogue()[judgement.misconception or ""], replace(lesson, step=None, aside=False)
    if lesson.attempts == 1 and not gives_away(rule.question, task):
        return lesson, Move("wrong", question=rule.question)
    remarks = (rule.concept, rule.hint) if lesson.attempts == _RUNGS else (rule.hint, rule.concept)
    return lesson, Move("wrong", remarks, _main_question(task, lesson))


def _stuck(task: Task, lesson: Lesson, features: Features, judgement: Judgement) -> _Next:
    """Ask a step; then make it smaller; then show it and go on; and when none is left, teach."""
    tone = "help" if features.kind == "help" else "wrong"
    step, advice = None if lesson.aside else lesson.step, tuple(filter(None, [judgement.advice]))
    lesson = replace(lesson, streak=0, step=step, aside=False)
    if step is None and lesson.position < len(lesson.steps):
        return _ask_next(
            task, lesson, tone, *advice, "Let's take it a step at a time.", "Here is a smaller step."
        )
    if step and not lesson.misses and step.hint:
        return replace(lesson, misses=1), _again(task, lesson, tone, step.hint)
    if step:
        shown = [f"Here is that step: {step.found}."] if step.found else []
        return _ask_next(task, replace(lesson, position=lesson.position + 1), tone, *shown)
    if not lesson.misses:
        recap = [f"So far, {_recap(lesson, _TOGETHER)}."] if _recap(lesson, _TOGETHER) else []
        remarks = (*advice, *recap, "Write it down or draw it, and take your time.")
        return replace(lesson, misses=1), _again(task, lesson, tone, *remarks)
    lesson = replace(lesson, phase="teach_back", misses=0, taught=True)
    return lesson, Move("teach", _worked(task, lesson), "Can you tell me in your own words why that works?")


def _recap(lesson: Lesson, count: int) -> str:
    return " and ".join([step.found for step in lesson.steps[: lesson.position] if step.found][-count:])


def _worked(task: Task, lesson: Lesson) -> tuple[str, ...]:
    """The method and the answer in a sentence, and a plain one to fall back on."""
    found = [step.found for step in lesson.steps if step.found][-_MOST_STEPS_SHOWN:]
    plain = f"The answer is {task.key}."
    return (
        (_sentence(f"{', then '.join(found)}, which leads to the answer {task.key}"), plain)
        if found
        else (plain,)
    )


def _progress(task: Task, lesson: Lesson, features: Features, judgement: Judgement) -> _Next:
    if judgement.about == "idea":
        return _volunteered(task, lesson, features)
    lesson = replace(lesson, position=lesson.position + 1, streak=lesson.streak + 1)
    done, last = lesson.steps[lesson.position - 1], lesson.position == len(lesson.steps)
    if lesson.streak < _TOGETHER and not last:
        return _ask_next(task, lesson, "progress", _sentence(done.found))
    remark = (
        f"Putting it together, {_recap(lesson, _TOGETHER)}." if lesson.streak > 1 else _sentence(done.found)
    )
    if not (done.rest or last):
        return _ask_next(task, lesson, "together", remark)
    lesson = replace(lesson, step=None, streak=0, misses=0)
    return lesson, _again(task, lesson, "together", remark)


def _volunteered(task: Task, lesson: Lesson, features: Features) -> _Next:
    """A right idea that no step asked for. It may be the answer to the next one."""
    idea = " ".join(features.keywords) or "idea"
    ahead = lesson.steps[lesson.position : lesson.position + 1]
    if not lesson.step and ahead and ahead[0].options and ahead[0].answer in features.keywords:
        return _progress(task, replace(lesson, phase="scaffolding"), features, Judgement(about="step"))
    if idea in lesson.credited:
        return _carry_on(task, replace(lesson, stalls=_PATIENCE), features, Judgement("acknowledgement"))
    lesson = replace(lesson, credited=(*lesson.credited, idea)[-8:])
    return lesson, _again(task, lesson, "progress", "That idea is part of the method.")


def _carry_on(task: Task, lesson: Lesson, features: Features, judgement: Judgement) -> _Next:
    if judgement.about == "step":
        return _ask_next(task, replace(lesson, position=lesson.position + 1), "carry_on")
    if features.unclear and features.value:
        lesson = replace(lesson, confirming=features.value)
        return lesson, Move("unclear", (f"I read that as {features.value}.",), FINAL_ANSWER, exact=True)
    unsure = judgement.category == "cannot_verify"
    tone = "carry_on" if not unsure else "unclear" if features.kind == "answer" else "unjudged"
    if features.kind == "answer":
        return lesson, _again(
            task, lesson, tone, "Give me just the answer that you believe in most, on its own."
        )
    if lesson.step and lesson.stalls >= _PATIENCE:
        return lesson, _again(task, lesson, tone, lesson.step.hint)
    if not lesson.step and (unsure or lesson.stalls >= _PATIENCE) and lesson.position < len(lesson.steps):
        return _ask_next(task, lesson, tone, "Let's try a smaller step.")
    return lesson, _again(task, lesson, tone)


def _teach_back(task: Task, lesson: Lesson, judgement: Judgement) -> _Next:
    lesson = replace(lesson, step=None, aside=False)
    if lesson.phase == "done":
        if judgement.category == "stuck":
            return lesson, Move("help", _worked(task, lesson))
        return lesson, _again(task, lesson, "carry_on")
    if judgement.explained:
        return replace(lesson, phase="done"), Move("explained", ("That finishes this problem.",))
    if judgement.category == "acknowledgement" and lesson.stalls <= _PATIENCE:
        return lesson, _again(task, lesson, "carry_on")
    if lesson.misses or judgement.category == "acknowledgement":
        return replace(lesson, phase="done"), Move("wrap_up", _worked(task, lesson))
    lesson = replace(lesson, misses=1)
    if judgement.category == "teach_back_explanation":
        return lesson, _again(task, lesson, "say_more")
    return lesson, _again(task, lesson, "carry_on", f"Remember that the answer is {task.key}.")


def _define(task: Task, lesson: Lesson, features: Features) -> _Next:
    """A definition, an example and a check question, none of which touches the answer."""
    term = next((word for word in features.keywords if word in glossary()), None)
    hidden = not (lesson.solved or lesson.taught)
    if term is None and lesson.step and lesson.step.hint:
        return lesson, replace(_again(task, lesson, "wonder", lesson.step.hint), free=True)
    entry = glossary().get(term or _topic(task))
    if entry is None or (hidden and gives_away(entry.definition, task)):
        remark = "I have no definition to hand for that, so your teacher or textbook is the place to ask."
        return lesson, replace(_again(task, lesson, "wonder", remark), free=True)
    for example, check in entry.examples[
        :: -1 if lesson.aside and lesson.step == entry.examples[0][1] else 1
    ]:
        if not (hidden and gives_away(f"{example} {check.question} {check.found}.", task)) and not (
            task.key and is_right(task, check.answer)
        ):
            asked = replace(lesson, step=check, aside=True) if task.key else lesson
            return asked, Move("define", (f"{entry.definition} {example}",), check.question, exact=True)
    return lesson, _again(task, lesson, "wonder", entry.definition)


def _topic(task: Task) -> str:
    """The term that the problem is most about."""
    tree = task.tree
    if tree is None or unknowns(tree):
        return "equation" if isinstance(tree, Relation) else term_in(task.problem.lower()) or ""
    parts = list(walk(tree))
    if any(map(is_percent, parts)):
        return "percent"
    if any(map(fraction_pair, parts)):
        return "fraction"
    if any(isinstance(part, Call) and part.head == "neg" for part in parts):
        return "number line"
    operations = operations_of(task)
    return "order of operations" if len(operations) > 1 else min(operations, default="")


def _after_check(task: Task, lesson: Lesson, judgement: Judgement) -> _Next:
    """Back to the problem, whichever way the check question went."""
    check = lesson.step or Step()
    lesson = replace(lesson, step=None, aside=False)
    right = judgement.category == "scaffold_progress"
    tone, remark = (
        ("progress", "Now use that idea on our problem.")
        if right
        else (
            "wrong",
            f"My example {check.found.removeprefix('that ')}, so let's take that idea back to our problem.",
        )
    )
    if lesson.phase == "scaffolding":
        return _ask_next(task, lesson, tone, remark)
    return lesson, _again(task, lesson, tone, remark)


_BY_CATEGORY: dict[str, Callable[[Task, Lesson, Features, Judgement], _Next]] = {
    "correct": _correct,
    "close": _close,
    "wrong_operation": _wrong_rule,
    "stuck": _stuck,
    "scaffold_progress": _progress,
    "acknowledgement": _carry_on,
    "cannot_verify": _carry_on,
}
