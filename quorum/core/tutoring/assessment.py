"""Judge each claim of a message, and from those the message. Praise needs all of it to stand."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from quorum.core.bounds.errors import CoreError
from quorum.core.exercises.attempts import is_right
from quorum.core.exercises.task import Task
from quorum.core.expressions.tree import Relation, units_in
from quorum.core.tutoring import tactics
from quorum.core.tutoring.accounting import SHOW_ME, accounted, is_a_proposal
from quorum.core.tutoring.answers import completes, judge_listed_factors, judge_main, mistaken, unsure
from quorum.core.tutoring.calculations import is_true
from quorum.core.tutoring.claims import METHODS, leading
from quorum.core.tutoring.formulas import judge_formula, judge_law
from quorum.core.tutoring.grounding import named_signs
from quorum.core.tutoring.lesson import Category, Claim, Judgement, Lesson
from quorum.core.tutoring.plans import is_a_plan, judge_plan
from quorum.core.tutoring.route import route_of
from quorum.core.tutoring.statements import judge_working
from quorum.core.tutoring.tidying import setting_of, tidied
from quorum.core.tutoring.values import judge_aim, judge_mention, judge_value
from quorum.core.tutoring.wording import strangers

WRONG = ("close", "wrong_operation", "stuck")

_JUDGED = ("answer", "working", "do", "convert", "law", "method", "value", "meant")
_NO_KEY = Judgement("cannot_verify", "There is no confirmed answer to judge against.")
_OPEN_ANSWER = Judgement("acknowledgement", "It answers an open question, which is not marked.", "step")
_OTHERS: dict[str, tuple[Category, str]] = {
    **dict.fromkeys(("why", "define"), ("conceptual_question", "It asks about an idea.")),
    "help": ("stuck", "It asks for help."),
    **dict.fromkeys(("yes", "no", "ok"), ("acknowledgement", "It holds nothing to judge.")),
    **dict.fromkeys(("feeling", "chat"), ("off_topic", "It is not about the problem.")),
    "idea": ("cannot_verify", "Its idea cannot be put in symbols."),
    "unsure": ("cannot_verify", "It does not commit to anything that could be read with certainty."),
    "unread": ("cannot_verify", "No model read it, and the core cannot read it whole."),
}
_ANNOUNCES = re.compile(r"(?i)\b(?:answer|final)\b")
_DIVISOR = re.compile(r"(?<!\b1)/ ?((?:\d+|[a-z](?:\^\d)?)(?:[a-z](?:\^\d|[²³])?){1,2})(?![a-z(])")
"""A product after a slash, all of which may be meant to divide, as in 8/pq."""
_GIVES_A_REASON = re.compile(r"(?i)\b(?:by \w+ing|because|cos|coz|cause|bc)\b")


def judge(task: Task, lesson: Lesson, claims: Sequence[Claim], message: str) -> Judgement:
    first, message = leading(claims), tidied(message, setting_of(task, lesson))
    if not task.key and first.kind in (*_JUDGED, "unsure", "idea"):
        return _NO_KEY
    if first.kind == "meant":
        return _as_meant(task, lesson, claims)
    if first.kind == "yes" and lesson.confirming:
        return _added_up(task, lesson, judge_main(task, lesson.confirming))
    is_claim = first.kind in (*_JUDGED, "idea") or (first.kind == "unsure" and first.text)
    if is_claim and (plan := judge_plan(route_of(task, lesson), message)):
        return plan
    if first.kind in ("unsure", "unread") and (listed := judge_listed_factors(task, message)):
        return listed
    if first.kind in _JUDGED:
        judgement = _combined(list(_findings(task, lesson, _without_echoes(claims, message), message)))
        judgement = _value_alone(_added_up(task, lesson, judgement), claims, message)
        judgement = accounted(claims, judgement, message)
    elif first.kind == "idea" and (aim := judge_aim(lesson, task, message)):
        judgement = aim
    else:
        confirm = first.text if first.kind in ("unsure", "unread") and task.key else ""
        judgement = Judgement(*_OTHERS[first.kind], confirm=confirm)
    if judgement.confirm.isalpha() and strangers(message, judgement.confirm):  # "half it again"
        judgement = replace(judgement, confirm="")
    if is_a_plan(message) and first.kind != "working" and (judgement.confirm or _is_a_miss(judgement)):
        judgement = unsure("Its number is part of a plan.", SHOW_ME)
    is_open = lesson.step and not lesson.step.answer and lesson.phase == "scaffolding"
    if is_open and judgement.category == "cannot_verify" and not judgement.confirm:
        return _OPEN_ANSWER
    return judgement


def _as_meant(task: Task, lesson: Lesson, claims: Sequence[Claim]) -> Judgement:
    """A model's reading can earn credit for a step, which says it back, and no other verdict."""
    formal = [Claim("do" if re.match(r"[-+*/] ", each.text) else "working", each.text) for each in claims]
    found = list(_findings(task, lesson, formal, ""))
    if all(each.category == "scaffold_progress" for each in found):
        return _combined(found)
    return unsure(f"It may mean {claims[0].text}, which is not known to help.", SHOW_ME)


def _is_a_miss(judgement: Judgement) -> bool:
    return judgement.about == "main" and judgement.category in WRONG


def _added_up(task: Task, lesson: Lesson, judgement: Judgement) -> Judgement:
    """Roots or unknowns that are given one at a time make the answer."""
    is_new = judgement.category == "scaffold_progress" and not completes(task, lesson.credited)
    if is_new and completes(task, (*lesson.credited, *judgement.established)):
        return judge_main(task, task.key)
    return judgement


def _value_alone(judgement: Judgement, claims: Sequence[Claim], message: str) -> Judgement:
    """Praise for a right value or line does not cover a method beside it that was not checked."""
    kinds = {claim.kind for claim in claims}
    has_reason = "do" in kinds or _GIVES_A_REASON.search(message)
    is_unchecked = judgement.category == "correct" and has_reason and not kinds & {"working", "method", "law"}
    is_left_out = any(claim.kind == "do" and not claim.faithful for claim in claims)
    if is_unchecked or (judgement.category == "scaffold_progress" and is_left_out):
        return replace(judgement, advice="I can't tell yet whether your method works")
    return judgement


def _without_echoes(claims: Sequence[Claim], message: str) -> list[Claim]:
    """Without a value that repeats the end of some working, or a bare sign that another claim holds."""
    results = {claim.text.rpartition("=")[2].strip() for claim in claims if claim.kind == "working"}
    shown = "".join(METHODS[each.text].signs for each in claims if each.kind == "method")
    shown += "".join(each.text for each in claims if each.kind == "working")

    def is_echo(claim: Claim) -> bool:
        if claim.kind == "answer":
            return claim.text in results and not _ANNOUNCES.search(message) and message.count(claim.text) < 2
        return claim.kind == "do" and len(claim.text) == 1 and claim.text in shown

    return [claim for claim in claims if claim.kind in _JUDGED and not is_echo(claim)]


def _findings(task: Task, lesson: Lesson, claims: Sequence[Claim], message: str) -> Iterator[Judgement]:
    for claim in claims:
        found = [unsure(f"{claim.text} could not be checked.")]
        with suppress(CoreError, OverflowError, ZeroDivisionError):
            found = list(_judged(task, lesson, claim, message))
            other = replace(claim, text=_DIVISOR.sub(r"/(\1)", claim.text))
            if other != claim and not all(each.established for each in found):
                meant = list(_judged(task, lesson, other, message))
                found = meant if all(each.established for each in meant) else found
        for each in found:
            if claim.faithful:
                yield each
            elif each.category in WRONG:
                confirm = claim.text.rpartition("=")[2].strip() if each.about == "main" else ""
                yield replace(
                    unsure(f"{claim.text} may not be what was meant.", confirm=confirm), about="step"
                )
            elif each.category == "correct" or not is_a_proposal(claim):
                yield each
            elif len(claim.text) > 1:  # With no result to bear it out, the copy may be the model's own idea.
                yield unsure(f"{claim.text} may not be what was meant.", SHOW_ME)
        if claim.kind == "working":  # Later claims may build on it.
            lesson = replace(
                lesson, credited=(*lesson.credited, *(said for each in found for said in each.established))
            )


def _judged(task: Task, lesson: Lesson, claim: Claim, message: str) -> Iterator[Judgement]:
    route, text = route_of(task, lesson), claim.text
    if claim.kind == "working":
        yield from judge_working(task, lesson, text, message)
    elif claim.kind == "do":
        yield tactics.judge_operation(route, lesson, text)
    elif claim.kind == "value":
        yield judge_mention(task, lesson, text, message)
    elif claim.kind == "convert":
        yield tactics.judge_conversion(route, text)
    elif claim.kind == "law":
        yield judge_law(route, text, message)
    elif claim.kind == "method":
        yield tactics.judge_method(route, text, message)
    elif _mends(task, lesson, text):
        yield from judge_working(task, lesson, f"{lesson.mending} = {text}", message)
    elif lesson.step and text.lower() in lesson.step.options and text.lower() != lesson.step.answer:
        yield mistaken("It makes the wrong choice of those offered.")
    elif (
        task.answer
        and not task.choices
        and not re.search(r"\d", text)
        and not task.read(text)
        and not lesson.step
    ):
        yield judge_formula(route, text)
    else:
        yield _value_or_operation(task, lesson, text, message)


def _mends(task: Task, lesson: Lesson, text: str) -> bool:
    """Whether it is the true result of the calculation that the pupil was told to look at again."""
    calculation, value = task.read(lesson.mending) if lesson.mending else None, task.read(text)
    is_bare = value and not units_in(value) and not is_right(task, text)
    return bool(calculation and value and is_bare and is_true(calculation, value, task))


def _value_or_operation(task: Task, lesson: Lesson, text: str, message: str) -> Judgement:
    """For an equation, "-4" and "minus 4" may say what to do to both sides."""
    value = judge_value(task, lesson, text, message)
    signed = re.sub(r"(?i)^minus", "-", text)
    if (
        value.category not in (*WRONG, "cannot_verify")
        or signed[0] not in "+-"
        or not isinstance(route_of(task, lesson).posed, Relation)
    ):
        return value
    operation = tactics.judge_operation(route_of(task, lesson), lesson, signed)
    if lesson.step and lesson.step.options and operation.category != "cannot_verify":
        return operation
    if operation.category != "scaffold_progress":
        return value
    return operation if signed != text else unsure(f"{text} may name a step.", confirm=text)


def _combined(findings: list[Judgement]) -> Judgement:
    """The first mistake is taken up. Otherwise the last claim decides, with all that was established."""
    wrong = [each for each in findings if each.category in WRONG]
    correct = next((each for each in findings if each.category == "correct"), None)
    doubted = [each for each in findings if each.category == "cannot_verify"]
    if correct and (
        wrong or any(each.about == "step" or each.confirm for each in findings[findings.index(correct) :])
    ):
        advice = next((each.advice for each in wrong if each.about == "step"), "")
        return unsure(
            "It has the right value, but not all of it holds.", advice or "Tell me just your answer."
        )
    if correct and (held := [each for each in doubted if each.about == "step"]):
        return unsure(held[0].reasoning, "Show me your working with numbers and symbols.")
    if wrong:
        attempt = next((each for each in wrong if each.about == "main"), None)
        return attempt or wrong[0]
    if correct:
        return correct
    credited = [each for each in findings if each.category == "scaffold_progress"]
    if not credited or findings[-1] in doubted or any(each.about == "step" for each in doubted):
        last = (doubted or findings or [unsure("It could not be checked.")])[-1]
        return replace(last, about="nothing") if last.category == "cannot_verify" else last
    return replace(
        credited[-1],
        established=tuple(dict.fromkeys(said for each in credited for said in each.established if said)),
        settled=tuple(position for each in credited for position in each.settled),
    )


def merged(lesson: Lesson, claims: Sequence[Claim], judgement: Judgement, message: str) -> Judgement:
    """Once the answer is out, what would have been an attempt or an idea is an explanation."""
    kind = leading(claims).kind
    if lesson.material.is_being_checked and _is_a_miss(judgement):
        advice = "That is not the answer that was set, but I am still checking that one."
        return unsure("It differs from a key that is still being checked.", advice)
    rival = lesson.material.rival
    if rival and _is_a_miss(judgement) and is_right(Task("", rival), judgement.value):
        advice = "I can't mark that one, so ask your teacher to look at it."
        return unsure("It is the solver's answer, but not the key.", advice)
    if lesson.phase not in ("teach_back", "done") or kind not in (*_JUDGED, "idea", "unsure", "unread"):
        return judgement
    if lesson.aside:
        return replace(judgement, about="step")
    if lesson.phase == "done":
        return Judgement("acknowledgement", "The problem is finished.")
    is_bare = all(claim.kind == "answer" for claim in claims)
    if is_bare and judgement.category in WRONG:
        return replace(judgement, about="nothing")
    is_wrong = judgement.category in WRONG or "not all" in judgement.reasoning
    is_method = kind not in ("unsure", "unread") or bool(named_signs(message))
    good = is_method and not is_wrong and not (is_bare and judgement.category == "correct")
    # The answer itself is no part of a method.
    shown = judgement.established[:-1] if judgement.category == "correct" else judgement.established
    return Judgement(
        "teach_back_explanation",
        "It gives a method." if good else "It does not give a method that fits.",
        misconception=judgement.misconception,
        advice=judgement.advice if is_wrong else "",
        explained=good,
        established=shown[:1] if good else (),
    )
