"""A line that only carries on from an unchecked one is not blamed, since the slip may lie in either."""

from contextlib import suppress
from dataclasses import replace

from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import budget
from quorum.core.expressions.tree import Relation, equation, unknowns
from quorum.core.working.calculus import as_shown
from quorum.core.working.known import consistent, fit, letters_of, subject_of
from quorum.core.working.question import Question
from quorum.core.working.report import named_lines
from quorum.core.working.roots import BARRED, GAINED, LOST
from quorum.core.working.step import Step

_MOST_TRIED = 3


def share_blame(question: Question) -> None:
    """Withdraw the verdict on a false line that rests on an earlier line which is in doubt."""
    for at, step in enumerate(question.steps):
        if not (step.outcome and step.is_false) or step.slip in (LOST, GAINED, BARRED):
            continue
        earlier = question.steps[:at]
        doubted = [each for each in earlier if each.outcome and not each.is_decided and each.line < step.line]
        source = next((each for each in doubted[::-1][:_MOST_TRIED] if _rests_on(question, step, each)), None)
        relation = "follows from" if source else "disagrees with"
        source = source or _stray_premise(step, earlier)
        if source is None:
            continue
        either = f"Line {source.line} or line {step.line} is wrong."
        step.doubt(f"{either} This one {relation} that one, which I could not check.")
        for each in question.steps[at:]:
            if each.carried_from == step.line:
                each.doubt(f"It follows from line {step.line}. {either}")
                each.carried_from = None


def name_given_causes(question: Question) -> None:
    """A false line may rest on a formula or a value that was only taken as given, and is itself the slip."""
    for step in question.steps:
        causes = {
            each.line
            for each in step.contradicts
            if each.link and subject_of(each.link) and not (each.outcome or each.cue.is_assumed)
        } - {step.line}
        if causes and step.outcome and step.is_false:
            words = f"The cause may lie in what was taken as given, on {named_lines(sorted(causes))}."
            step.outcome = replace(step.outcome, explanation=f"{step.outcome.explanation} {words}")


def _stray_premise(step: Step, earlier: list[Step]) -> Step | None:
    """The unchecked line just above, if it is what makes this one false.

    It must have broken into checked working, or be a second formula for a letter that has one.
    """
    if not earlier or earlier[-1] not in step.contradicts:
        return None
    last = earlier[-1]
    subjects = {subject_of(each.link) for each in step.contradicts if each.link and each is not last}
    is_second = last.link and subject_of(last.link) in subjects - {None}
    is_stray = last.outcome and not last.is_decided and (is_second or any(e.is_decided for e in earlier))
    return last if is_stray and last.line < step.line else None


def _rests_on(question: Question, step: Step, source: Step) -> bool:
    lines, premises = _equations(step), _equations(source)
    if len(premises) != 1 or not letters_of(lines) & letters_of(premises):
        return False
    stated = [each.relation for each in question.known.premises if each.step.line < source.line]
    with suppress(CoreError), budget():
        if fit(lines, premises, question.options).holds:
            return True
        if stated and not fit(lines, stated, question.options).holds:
            return fit(lines, consistent([*premises, *stated]), question.options).holds
    return False


def _equations(step: Step) -> list[Relation]:
    links = [step.link] if step.link else step.alternatives
    return [
        equation(*map(as_shown, each.args))
        for each in links
        if each.signs[0] in "=≈" and unknowns(as_shown(each))
    ]
