"""Whether a second route confirms the leading attempt: as a whole, or else part by part."""

from collections.abc import Sequence
from contextlib import suppress

from quorum.core.bounds.errors import CoreError
from quorum.core.judging.standards import same_float
from quorum.core.plans.givens import quantity_of
from quorum.core.plans.order import needed_for
from quorum.nodes.quantities import show
from quorum.nodes.solve.agreement import partners
from quorum.nodes.solve.attempts import are_unlike, has_values, is_a_doubt, method_of, objections, summary
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.weighing.camps import Camp, Panel, merit
from quorum.schemas.plan import Known
from quorum.schemas.solution import Answer, Check
from quorum.schemas.solve import Attempt

SECOND_ROUTE = "second route"
WITHOUT_FEEDBACK = "solved the problem as it was written, without your feedback"


def confirmation(
    panel: Panel, lead: Attempt, usable: Sequence[Attempt], shown: Sequence[Answer]
) -> tuple[list[Check], list[bool]]:
    """The checks to show, and for each of the lead's answers whether a second route confirms it."""
    whole = _second_route(panel, lead, panel.camp_of(lead, usable), usable)
    if len(lead.answers) == 1:
        return [whole], [bool(whole.passed)]

    agreement = [(each, panel.agree_by_part(lead, each)) for each in usable if each is not lead]
    by_part = []
    for index in range(len(lead.answers)):
        camp = [lead, *(each for each, agrees in agreement if agrees[index])]
        dissent = [each for each, agrees in agreement if agrees[index] is False]
        by_part.append(_second_route(panel, lead, camp, dissent, index))
    passes = [bool(check.passed) for check in by_part]
    computed = [index for index, each in enumerate(lead.answers) if each.kind != "words"]
    if len({passes[index] for index in computed}) == 1:
        # If each part passes and the whole does not, another route answered something that this one left out.
        alike = by_part[computed[0]] if whole.passed else whole
        return [alike], [each and bool(whole.passed) for each in passes]
    labelled = (
        by_part[at].model_copy(update={"detail": _about(shown[at], by_part[at].detail)}) for at in computed
    )
    return list(labelled), passes


def unanswered(parts: Sequence[str], shown: Sequence[Answer]) -> list[Check]:
    """Routes may agree on all that they answer, and both leave a part out."""
    labels = [each.part for each in shown]
    missing = [f"({part})" for part in parts if part not in labels]
    if len(missing) <= labels.count(""):
        return []
    detail = f"Not all of the parts {', '.join(missing)} were answered."
    if all(labels):
        detail = f"No answer was found for {', '.join(missing)}."
    return [Check(name="parts", passed=False, detail=detail)]


def _about(answer: Answer, detail: str) -> str:
    name = (
        answer.name if answer.name[:1].isalpha() and answer.name not in ("answer", "result") else answer.text
    )
    return f"For {f'part ({answer.part})' if answer.part else name}, {detail[0].lower()}{detail[1:]}"


def seconder(lead: Attempt, camp: Camp) -> Attempt | None:
    """The attempt that is named as confirming it: the latest, and another model's if there is one."""
    able = [each for each in camp if are_unlike(each, lead) and not objections(each)]
    return max(reversed(able), key=lambda each: each.model != lead.model, default=None)


def _second_route(
    panel: Panel, lead: Attempt, camp: Camp, voters: Sequence[Attempt], part: int | None = None
) -> Check:
    """`part` is the place of one of the lead's answers, if the check is of that alone."""

    def check(passed: bool, detail: str) -> Check:
        return Check(name=SECOND_ROUTE, passed=passed, detail=detail[0].upper() + detail[1:])

    partner = seconder(lead, camp)
    rivals = panel.likeliest([each for each in voters if each not in camp and has_values(each)])
    has_lead = panel.support(camp) - panel.support(rivals) >= panel.strategy.lead
    is_worked_out = lead.can_confirm and (bool(lead.variables) or not panel.strategy.needs_plan)
    if partner and is_worked_out and has_lead:
        if unseen := ", ".join(_unseen(lead, panel.facts, part)):
            return check(
                False, f"{method_of(partner)} never saw your value of {unseen}, so it confirms nothing."
            )
        agreed = f"Two routes agree: {method_of(lead)}, and {method_of(partner)}."
        return check(True, agreed + _authors(lead, partner))
    if rivals:
        return check(False, _difference(panel, lead, max(rivals, key=merit), part))
    if not partner:
        return check(False, "No second route reached this answer.")
    if is_worked_out:
        return check(False, "Two routes agree, but they tend to share mistakes, so that does not confirm it.")
    return check(
        False, "Two routes agree, but the core could not work the answer out from the problem's values."
    )


def _unseen(lead: Attempt, facts: Facts, part: int | None) -> list[str]:
    """The values that a person set and the answer rests on. Other routes have only the problem's own."""
    if lead.plan is None:
        return []
    answers = lead.answers if part is None else [lead.answers[part]]
    needed = needed_for([each.name for each in answers], lead.plan.steps)
    theirs = [each for each in lead.plan.knowns if each.source == "person" and each.name in needed]
    return [each.name for each in theirs if not _is_stated(each, facts)]


def _is_stated(known: Known, facts: Facts) -> bool:
    """As it is when a person puts right a value that was copied wrongly."""
    with suppress(CoreError):
        value, stated = quantity_of(known), [each.quantity for each in facts.mentions]
        return any(each.dimension == value.dimension and same_float(each.si, value.si) for each in stated)
    return False


def _difference(panel: Panel, lead: Attempt, rival: Attempt, part: int | None) -> str:
    ours, theirs = summary(lead), summary(rival)
    if part is not None and (partner := partners(lead.answers, rival.answers, panel.facts)[part]):
        ours, theirs = show(lead.answers[part]), show(partner)
    said = f"{method_of(lead)} gives {ours}, but {method_of(rival)} gives {theirs}."
    if lead.plan and lead.plan.decided and not (rival.plan and rival.plan.decided):
        unchanged = "solved the problem as it was written, without your changes"
        said = f"your plan gives {ours}, but {method_of(rival)} {unchanged}, and gives {theirs}."
    elif lead.plan and lead.plan.feedback and not (rival.plan and rival.plan.feedback):
        said = f"the new plan gives {ours}, but {method_of(rival)} {WITHOUT_FEEDBACK}, and gives {theirs}."
    faults = [each.detail for each in rival.checks if is_a_doubt(each) and each not in lead.checks]
    if faults:
        said += f" Against the second: {faults[0]}"
    if rival.reading and rival.reading != lead.reading:
        said += f" They may have read the question differently. The second took it so: {rival.reading}"
    return said


def _authors(first: Attempt, second: Attempt) -> str:
    if not (first.model and second.model):
        return ""
    if first.model == second.model:
        return f" Both are by {first.model}."
    return f" The first is by {first.model}, and the second by {second.model}."
