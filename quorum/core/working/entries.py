"""Turn the steps of a page into its findings, once no later line can change them."""

from contextlib import suppress
from dataclasses import dataclass, replace

from quorum.core.bounds.errors import CoreError
from quorum.core.bounds.limits import budget
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import Relation
from quorum.core.judging.check import Verdict, verdict_of
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome
from quorum.core.working.blame import name_given_causes, share_blame
from quorum.core.working.customs import judge_coefficients
from quorum.core.working.endings import doubt_ending
from quorum.core.working.expressions import same_expression
from quorum.core.working.formulas import doubt_assumed_formulas
from quorum.core.working.givens import doubt_late_givens, doubt_own_work
from quorum.core.working.habits import readings_of
from quorum.core.working.known import subject_of
from quorum.core.working.partial import doubt_partial_results
from quorum.core.working.question import Question
from quorum.core.working.report import Finding
from quorum.core.working.slips import right_expression, slip_in_expression
from quorum.core.working.step import Step

_UNUSED = "Nothing above gives it, and nothing below was checked against it."


@dataclass
class Entry:
    """A run of mathematics, with a step for each of its links."""

    line: int
    text: str
    steps: list[Step]
    is_read: bool = True
    verdict: Verdict | None = None
    """Set where it was judged as a statement on its own."""

    @property
    def has_fault(self) -> bool:
        """Whether a step is false or in doubt."""
        return any(step.outcome and not step.outcome.holds for step in self.steps)

    def finding(self) -> Finding | None:
        """The first fault, or else the first doubt, or else the last success. None if it is all given."""
        if self.verdict:
            return Finding(self.line, self.text, self.verdict)
        judged = [(step, step.outcome) for step in self.steps if step.outcome]
        if not judged:
            return None
        faults = [each for holds in (False, None) for each in judged if each[1].holds is holds]
        step, outcome = (faults or judged[::-1])[0]
        left, _, right = (outcome.correction or "").partition(" = ")
        if left and left == right:  # The line above was already the result.
            outcome = replace(outcome, correction=f"= {right}")
        verdict = replace(verdict_of(outcome, self.text), reading=self.text if self.is_read else None)
        return Finding(self.line, self.text, verdict, step.slip, None if faults else step.carried_from)


def settle_unused(question: Question) -> None:
    """A line stays given only if it says so, opens its question, or was used by one that was checked."""
    for step in question.steps:
        is_carried = any(each.carried_from == step.line for each in question.steps)
        if step.other_reading and step.is_false and not is_carried:
            step.doubt(f"It holds only if no part of {step.other_reading} is a margin note.")
    relations = {each.step: each.relation for each in question.known.premises}
    for step in question.steps:
        is_equation = step in relations and not subject_of(relations[step])
        is_stated = step.cue.is_assumed or (step.is_opening and question.has_begun and not is_equation)
        if step.outcome or step.is_used or is_stated:
            continue
        step.doubt(_UNUSED)
        if step in relations and step.cue.is_claimed and question.task != "solve":
            with suppress(CoreError), budget():
                _as_simplifying(relations[step], step, goes_on=step in question.continued)
    with suppress(CoreError), budget():
        judge_coefficients(question)
        doubt_own_work(question)
    with suppress(CoreError), budget():
        doubt_partial_results(question)
    doubt_late_givens(question)
    share_blame(question)
    name_given_causes(question)
    with suppress(CoreError), budget():
        doubt_ending(question)
    doubt_assumed_formulas(question)


def _as_simplifying(relation: Relation, step: Step, *, goes_on: bool) -> None:
    """An equation that nobody solves is wrong simplifying, if a known slip gives it or it is tidied on."""
    left, right = relation.args
    slip = slip_in_expression(left, right) if step.is_simplified else None
    if slip or (step.is_simplified and goes_on and same_expression(left, right, Options()).holds is False):
        better = right_expression(left, right) if len(readings_of(left)) == 1 else None
        correction = f"{pretty(left)} = {pretty(better)}" if better else None
        words = f"{pretty(right)} is not {pretty(left)}, and the line is not solved as an equation."
        step.outcome, step.slip = Outcome(False, "sampling", words, None, correction), slip
