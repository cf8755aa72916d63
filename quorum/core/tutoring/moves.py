"""Choose the tutor's next move. Every ladder here ends, at the latest in teaching the answer."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from quorum.core.exercises.task import Task
from quorum.core.expressions.schoolwork import fraction_pair, value_of
from quorum.core.expressions.tree import Relation
from quorum.core.misconceptions import catalogue
from quorum.core.prose.mentions import numerals_in
from quorum.core.tutoring.answers import A_PART
from quorum.core.tutoring.asides import after_check, answer_why, define
from quorum.core.tutoring.asking import (
    ANOTHER,
    WHAT_COMES_NEXT,
    Next,
    ask_again,
    ask_next,
    main_question,
    recap,
    sentence,
    worked,
)
from quorum.core.tutoring.claims import leading
from quorum.core.tutoring.leaks import gives_away
from quorum.core.tutoring.lesson import Features, Judgement, Lesson, Move

_FINAL_ANSWER = "Is that your final answer?"
_SMALLER = "Here is a smaller step."
_RUNGS = 3
_PATIENCE = 2
_IDEAS_KEPT = 12
_COLUMNS = ("ones", "tens", "hundreds", "thousands")
_UNMARKED = (
    "In your own words, what is the problem asking you to find?",
    "Which facts does the problem give you to work with?",
    "Which rule or method could link those facts to what you need?",
    "How could you check your own working?",
)
_ASKING = {
    "idea": ("unjudged", "Show me what you mean with the numbers."),
    "unsure": ("unclear", "Give me just the one thing that you trust most."),
    "unread": ("unread", "Try writing it with just numbers and symbols."),
}
"""The tone and the remark for each kind of claim that cannot be judged."""


def next_move(task: Task, lesson: Lesson, features: Features, judgement: Judgement, message: str) -> Next:
    category, claim = judgement.category, leading(features.claims)
    idle = judgement.about != "step" and category in ("acknowledgement", "cannot_verify")
    attempts = lesson.attempts + 1 if judgement.about == "main" else lesson.attempts
    lesson = replace(lesson, confirming="", attempts=attempts, stalls=lesson.stalls + 1 if idle else 0)
    if judgement.about == "main":
        # A new pair of values takes back any that were given one at a time.
        kept = [each for each in lesson.credited if A_PART not in each or judgement.value.count("=") < 2]
        lesson = replace(lesson, tried=judgement.value, credited=tuple(kept))
    if not idle and category not in ("conceptual_question", "off_topic"):
        lesson = replace(lesson, mending=judgement.mending)
    if category == "conceptual_question":
        lesson, move = (
            answer_why(task, lesson, message) if claim.kind == "why" else define(task, lesson, claim.text)
        )
    elif not task.key:
        tones = {"answer": "no_key", "concept": "no_key", "help": "help", "off_topic": "off_topic"}
        move = Move(tones.get(features.kind, "noted"), question=_UNMARKED[lesson.position % len(_UNMARKED)])
        lesson = replace(lesson, position=lesson.position + 1)
    elif category == "off_topic":
        move = ask_again(task, lesson, "feeling" if claim.kind == "feeling" else "off_topic")
    elif lesson.aside and (judgement.about == "step" or features.kind == "help"):
        lesson, move = after_check(task, lesson, judgement)
    elif lesson.phase in ("teach_back", "done"):
        lesson, move = _teach_back(task, lesson, judgement)
    elif category in ("close", "wrong_operation") and attempts > _RUNGS:
        lesson, move = _stuck(task, lesson, features, judgement)
    else:
        lesson, move = _BY_CATEGORY[category](task, lesson, features, judgement)
    own = set(numerals_in(message))
    echoes = tuple(said for said in judgement.established if "=" in said and set(numerals_in(said)) <= own)
    following = category == "scaffold_progress" and move.question == judgement.question
    unfollowed = category == "cannot_verify" and features.kind == "concept"
    lesson = replace(lesson, question=move.question, following=following, unfollowed=unfollowed)
    return lesson, replace(move, echoes=echoes)


def _correct(task: Task, lesson: Lesson, features: Features, judgement: Judgement) -> Next:
    lesson = replace(lesson, phase="teach_back", step=None, aside=False, misses=0, solved=True)
    if judgement.advice:
        remark = sentence(f"{judgement.established[-1]}, but {judgement.advice}")
        return lesson, Move("value", (remark,), "Can you show me your working with the numbers?")
    said = (", so ".join(judgement.established), judgement.established[-1])
    return lesson, Move("correct", tuple(map(sentence, said)), "How did you get it?")


def _close(task: Task, lesson: Lesson, features: Features, judgement: Judgement) -> Next:
    """Ask for a re-check; then hint where; then walk through a step."""
    lesson = replace(lesson, step=None, aside=False)
    if judgement.advice and lesson.attempts < _RUNGS:
        tone = "unfinished" if judgement.established else "close"
        return lesson, Move(tone, (judgement.advice,), "What is your answer now?")
    if lesson.attempts == 1:
        move = Move("close", ("Check your working again before you decide.",), _FINAL_ANSWER, exact=True)
        return replace(lesson, confirming=judgement.value), move
    if lesson.attempts < _RUNGS:
        return lesson, Move("close", (_where(task, judgement.value),), main_question(task, lesson))
    ahead = [index for index in range(lesson.position, len(lesson.steps)) if lesson.steps[index].found]
    if not ahead:
        return _stuck(task, lesson, features, judgement)
    index = next((index for index in ahead if lesson.steps[index].rest), ahead[-1])
    lesson = replace(lesson, position=index + 1, phase="scaffolding")
    remark = f"Let's do a step together: {recap(lesson)}."
    return lesson, Move("close", (remark,), main_question(task, lesson))


def _where(task: Task, given: str) -> str:
    """Where to look for a small slip."""
    tree = task.read(given)
    size, key = value_of(tree) if tree else None, task.size
    if isinstance(task.tree, Relation):
        return "Put your value back into the equation, and see which side comes out bigger."
    if size is None or key is None or task.tree is None or task.key[-1].isalpha():
        return "Check each calculation in turn, and look out for rounding too early."
    if task.kind == "rounding":
        return "Look again at which place you are rounding to, and at the digit just after it."
    if fraction_pair(task.tree):
        return "Check the top and the bottom of your fraction separately."
    way = "high" if size > key else "low"
    if key.denominator == 1 and size.denominator > 1:
        return f"Yours is a little too {way}, so ask yourself whether it can fall between whole numbers."
    if key.denominator == 1 and abs(key) >= 20:
        for column, mine, right in zip(_COLUMNS, str(abs(size))[::-1], str(abs(key))[::-1], strict=False):
            if mine != right:
                return f"Look again at the {column} column of your answer."
    return f"Yours is a little too {way}, so check the last part of your working."


def _wrong_rule(task: Task, lesson: Lesson, features: Features, judgement: Judgement) -> Next:
    """Ask about the misconception; then hint; then give the concept."""
    rule, lesson = catalogue()[judgement.misconception or ""], replace(lesson, step=None, aside=False)
    if lesson.attempts == 1 and not gives_away(rule.question, task):
        return lesson, Move("wrong", question=rule.question)
    remarks = (rule.concept, rule.hint) if lesson.attempts == _RUNGS else (rule.hint, rule.concept)
    return lesson, Move("wrong", remarks, main_question(task, lesson))


def _stuck(task: Task, lesson: Lesson, features: Features, judgement: Judgement) -> Next:
    """Ask a step; then make it smaller; then show it and go on; and when none is left, teach."""
    tone = "help" if features.kind == "help" else "unfinished" if judgement.established else "wrong"
    step, advice = None if lesson.aside else lesson.step, [judgement.advice] if judgement.advice else []
    lesson = replace(lesson, streak=0, step=step, aside=False)
    if advice and judgement.about == "step" and not lesson.misses:  # The pupil may mend their own working.
        return replace(lesson, misses=1), ask_again(task, lesson, tone, *advice)
    if step is None and lesson.position < len(lesson.steps):
        remark = _SMALLER if lesson.phase == "scaffolding" else "We'll take it in small steps."
        return ask_next(task, lesson, tone, *advice, remark)
    if step and not lesson.misses and step.hint:
        return replace(lesson, misses=1), ask_again(task, lesson, tone, step.hint)
    if step:
        shown = [f"Here is that step: {step.found}."] if step.found else []
        return ask_next(task, replace(lesson, position=lesson.position + 1), tone, *shown)
    if not lesson.misses:
        so_far = [f"So far, {recap(lesson)}."] if recap(lesson) else []
        hints = [step.hint for step in lesson.material.closing[:1]]
        remarks = (*advice, *hints, *so_far, "Write it down or draw it, and take your time.")
        return replace(lesson, misses=1), ask_again(task, lesson, tone, *remarks)
    if lesson.material.is_being_checked:
        return lesson, ask_again(
            task, lesson, tone, "I am still getting the steps ready, so ask me again soon."
        )
    lesson = replace(lesson, phase="teach_back", misses=0, taught=True)
    return lesson, Move("teach", worked(task, lesson), "Can you tell me in your own words why that works?")


def _progress(task: Task, lesson: Lesson, features: Features, judgement: Judgement) -> Next:
    """Say back what was established, and go on from the steps that it settles."""
    new = [said for said in judgement.established if said not in lesson.credited]
    settled = _with_earlier(lesson, judgement.settled)
    is_repeat = not new and settled <= {*lesson.settled, *range(lesson.position)}
    lesson = replace(
        lesson,
        credited=(*lesson.credited, *new)[-_IDEAS_KEPT:],
        settled=tuple(sorted({*lesson.settled, *settled})),
        aside=False,
    )
    remarks = (f"{', and '.join(judgement.established[-2:])}.", "that step holds.")
    tone = "thinking" if judgement.advice else "progress"
    if judgement.advice:
        remarks = (f"We do have {judgement.established[-1]}, but {judgement.advice}.", f"{judgement.advice}.")
    if is_repeat:
        return ask_next(task, lesson, tone, *remarks)
    if judgement.question:
        lesson = replace(lesson, phase="scaffolding", step=None, misses=0)
        return lesson, Move(tone, remarks, judgement.question)
    if settled or lesson.step:
        return ask_next(task, lesson, tone, *remarks)
    return replace(lesson, phase="scaffolding", misses=0), Move(tone, remarks, WHAT_COMES_NEXT)


def _with_earlier(lesson: Lesson, positions: Iterable[int]) -> set[int]:
    """These steps, those that they rest on, and any earlier one that only prepares for others."""
    found: set[int] = set()
    for position in positions:
        step = lesson.steps[position]
        earlier = [
            at
            for at, each in enumerate(lesson.steps[:position])
            if at in step.needs
            or each.options
            or "transform" in (step.kind, each.kind)
            or each.kind == "known"
        ]
        found |= {position, *_with_earlier(lesson, earlier)}
    return found


def _carry_on(task: Task, lesson: Lesson, features: Features, judgement: Judgement) -> Next:
    """Nothing was judged. A pupil who keeps stalling is offered a step, though never the answer."""
    if judgement.about == "step":
        return ask_next(task, replace(lesson, position=lesson.position + 1), "noted")
    tone, remark = _ASKING.get(leading(features.claims).kind, ("carry_on", ""))
    if judgement.category == "cannot_verify" and not remark:
        tone, remark = _ASKING["idea"]
    if judgement.advice:
        tone, remark = "thinking", judgement.advice
    if judgement.confirm and lesson.stalls <= _RUNGS:
        question = f"Is {judgement.confirm} your final answer?"
        move = Move(
            tone if judgement.advice else "checking", (judgement.advice,), question, exact=True, quotes=True
        )
        return replace(lesson, confirming=judgement.confirm), move
    if lesson.step and lesson.stalls > _RUNGS and judgement.category == "cannot_verify":
        return _stuck(task, replace(lesson, stalls=0), replace(features, kind="help"), Judgement())
    if lesson.step and lesson.stalls >= _PATIENCE and not judgement.advice:
        return lesson, ask_again(task, lesson, tone, lesson.step.hint)
    if not lesson.step and lesson.stalls >= _PATIENCE and lesson.position < len(lesson.steps):
        return ask_next(task, lesson, tone, judgement.advice, _SMALLER)
    return lesson, ask_again(task, lesson, tone, remark)


def _teach_back(task: Task, lesson: Lesson, judgement: Judgement) -> Next:
    """Close on an explanation. Otherwise ask once more, and then give it."""
    asked, category = lesson.step, judgement.category
    lesson = replace(lesson, step=None, aside=False)
    if lesson.phase == "done" and category == "stuck":
        return lesson, Move("help", worked(task, lesson), ANOTHER)
    if lesson.phase == "done":
        return lesson, ask_again(task, lesson, "carry_on")
    if asked and asked.kind == "sense":
        return replace(lesson, phase="done"), Move(
            "noted", (sentence(asked.found),) if asked.found else (), ANOTHER
        )
    if judgement.explained:
        said = tuple(f"{each}." for each in judgement.established)
        sense = next((step for step in lesson.material.closing if step.kind == "sense"), None)
        lesson = replace(lesson, step=sense, phase="teach_back" if sense else "done")
        question = sense.question if sense else ANOTHER
        return lesson, Move("progress", said, question) if said else Move(
            "compare", worked(task, lesson), question
        )
    if category == "acknowledgement" and lesson.stalls <= _PATIENCE:
        return lesson, ask_again(task, lesson, "carry_on")
    if lesson.misses or category == "acknowledgement":
        return replace(lesson, phase="done"), Move("wrap_up", worked(task, lesson), ANOTHER)
    lesson = replace(lesson, misses=1)
    if category == "teach_back_explanation":
        return lesson, ask_again(task, lesson, "wrong" if judgement.advice else "say_more", judgement.advice)
    return lesson, ask_again(task, lesson, "help", f"We know that the answer is {task.key}.")


_BY_CATEGORY: dict[str, Callable[[Task, Lesson, Features, Judgement], Next]] = {
    "correct": _correct,
    "close": _close,
    "wrong_operation": _wrong_rule,
    "stuck": _stuck,
    "scaffold_progress": _progress,
    "acknowledgement": _carry_on,
    "cannot_verify": _carry_on,
}
