"""Weigh the attempts: a confirmed answer, an unconfirmed one, or none."""

from collections.abc import Iterator, Sequence

from quorum.nodes.quantities import show
from quorum.nodes.solve.attempts import ASSUMPTIONS, PLANS, has_values, is_objection, is_traced
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.forms import check_forms
from quorum.nodes.solve.options import check_options
from quorum.nodes.solve.presentation import in_asked_units, present_all
from quorum.nodes.solve.propositions import as_asked, is_aside
from quorum.nodes.solve.sameness import WORDED
from quorum.nodes.solve.strategy import Strategy
from quorum.nodes.solve.symbol_units import units_said
from quorum.nodes.solve.tracing import check_use, other_readings
from quorum.nodes.solve.weighing.camps import Camp, Panel, merit
from quorum.nodes.solve.weighing.confirmation import WITHOUT_FEEDBACK, confirmation, unanswered
from quorum.nodes.solve.weighing.edited_steps import check_edited_steps, unmoved
from quorum.nodes.solve.weighing.failure import failure
from quorum.nodes.solve.weighing.faults import cleared, other_attempts, shared_slips, sound_routes, unresolved
from quorum.schemas.solution import Check
from quorum.schemas.solve import Attempt, SolveState, Verdict
from quorum.schemas.values import Value

_WORDS = "Code cannot check an answer in words."
_ASIDE = "Code cannot tell that this yes or no answers the question as it is asked."


def judge(state: SolveState, facts: Facts, strategy: Strategy) -> Verdict:
    attempts = _prepared(state, facts, strategy)
    kept = unmoved(reversed(attempts.values()), state.proposed, facts)
    panel = Panel(list(attempts.values()), facts, strategy, kept)
    usable = panel.usable()
    if state.plan and state.plan.decided:
        verdict = _as_decided(state, attempts, panel, usable)
    elif unseen := _on_feedback(state, attempts, panel, usable):
        verdict = unseen
    elif usable:
        verdict = _verdict_on(max(panel.likeliest(usable), key=merit), state, attempts, panel, usable)
    else:
        verdict = failure(attempts, facts, state.halt)
    # An answer that leaves out a part, or is none of the options, is nobody's fault in particular.
    is_incomplete = any(each.name in ("parts", "options") and not each.passed for each in verdict.checks)
    spared = sound_routes(panel) if strategy.spares_sound and not (verdict.final or is_incomplete) else []
    others = other_attempts(panel, attempts.get(verdict.attempt or ""))
    return verdict.model_copy(update={"others": others, "spared": spared})


def _prepared(state: SolveState, facts: Facts, strategy: Strategy) -> dict[str, Attempt]:
    """In order, in the units asked for, and with all that is held against each among its own checks."""
    ordered = sorted(state.attempts.items(), key=lambda item: (item[1].round, item[0]))
    # `findings` are against `state.plan`, which the hard tier's latest plan attempt carried out.
    routes = PLANS if state.plan and state.plan.decided else ("swarm",)
    criticised = next((key for key, each in reversed(ordered) if each.route in routes), None)
    attempts = {}
    for key, attempt in ordered:
        checks = attempt.checks + (unresolved(state.findings) if key == criticised else [])
        reading = attempt.reading
        if attempt.plan and attempt.answers:
            said = [attempt.plan.reading, other_readings(attempt.plan, facts)]
            reading = " ".join(filter(None, [*said, *units_said(attempt.answers, attempt.plan, facts)]))
            checks += check_use(attempt.plan, facts, may_fail=strategy.trusts_memory)
        attempts[key] = attempt.model_copy(
            update={
                "answers": as_asked(
                    in_asked_units(attempt.answers, facts, attempt.plan), _meanings(attempt), facts
                ),
                "checks": checks,
                "reading": reading.strip(),
            }
        )
    panel = Panel(list(attempts.values()), facts, strategy)
    return {key: cleared(each, panel) for key, each in attempts.items()}


def _meanings(attempt: Attempt) -> dict[str, str]:
    return {each.name: each.meaning for each in (attempt.plan.unknowns if attempt.plan else [])}


def _as_decided(
    state: SolveState, attempts: dict[str, Attempt], panel: Panel, usable: list[Attempt]
) -> Verdict:
    """A person's plan gives the answer or there is none. No other route's takes its place."""
    assert state.plan is not None
    theirs = {key: each for key, each in attempts.items() if each.plan and each.plan.decided}
    key, lead = next(reversed(theirs.items()), (None, None))
    if lead is None or not lead.answers:
        error = lead.error if lead else state.halt
        return Verdict(
            status="failed", error=error, steps=lead.steps if lead else [], attempt=key, final=True
        )
    verdict = _verdict_on(lead, state, attempts, panel, usable if lead in usable else [*usable, lead])
    detail = f"Your changes to {', '.join(state.plan.decided)} were used as you made them."
    checks = [Check(name="decision", passed=True, detail=detail), *verdict.checks]
    if verdict.status == "confirmed":  # the person's values were the problem's own
        checks = [each for each in checks if each.name != ASSUMPTIONS]
    return verdict.model_copy(update={"checks": checks, "final": True})


def _on_feedback(
    state: SolveState, attempts: dict[str, Attempt], panel: Panel, usable: list[Attempt]
) -> Verdict | None:
    """A route that never saw the feedback which shaped a plan neither outvotes it nor sends it back."""
    lead = attempts.get(f"{state.round}:swarm")
    if lead is None or lead not in usable or not (lead.plan and lead.plan.feedback):
        return None
    verdict = _verdict_on(lead, state, attempts, panel, usable)
    if verdict.doubts and all(WITHOUT_FEEDBACK in each for each in verdict.doubts):
        # The problem as it was written is no longer the source of the values.
        checks = [each for each in verdict.checks if not (each.name == "givens" and each.passed)]
        return verdict.model_copy(update={"checks": checks, "final": True})
    return verdict


def _verdict_on(
    lead: Attempt, state: SolveState, attempts: dict[str, Attempt], panel: Panel, usable: Sequence[Attempt]
) -> Verdict:
    facts, camp = panel.facts, panel.camp_of(lead, usable)
    values = _with_words(lead, camp, panel)
    shown = present_all(values, facts, [each.answers for each in camp if each is not lead], _meanings(lead))

    checks = [*lead.checks, *shared_slips(lead, camp), *check_options(values, facts)]
    checks += check_edited_steps(lead, state.proposed, facts)
    # The person saw the working as it was written, so they are told what the core corrected in it.
    redone = [c for each in camp for c in each.checks if c.name == "arithmetic" and c.passed]
    checks += [check for check in redone[:1] if check not in checks]
    refusals = _refusals(state, panel, camp) if has_values(lead) else []
    recalled = _recalled(lead, camp, panel.strategy)
    stands = not (refusals or recalled or any(map(is_objection, checks)))

    seconded: list[bool] = []
    if has_values(lead):
        agreement, seconded = confirmation(panel, lead, usable, shown)
        checks += agreement + unanswered(facts.parts, shown)
    doubts = refusals + [check.detail for check in checks if is_objection(check)]
    if doubts and state.outage:
        doubts.append(state.outage)
    # More samples would only recall the same value, and could not check words, so those doubts are final.
    final = not doubts and not _was_taken_for_a_calculation(lead, state)
    seconded += [False] * (len(shown) - len(seconded))
    forms = check_forms(shown, facts)
    lacking = [check.detail for check in forms if check.passed is False]
    doubts += [*recalled, *lacking, *_unchecked(values, seconded, lead)]
    answers = [
        each.model_copy(update={"confirmed": stands and is_seconded and not lacking})
        for at, (each, is_seconded) in enumerate(zip(shown, seconded, strict=True))
        # A route may also name the option that its own value matches.
        if not (facts.options and each.text in [earlier.text for earlier in shown[:at]])
    ]
    return Verdict(
        status="unconfirmed" if doubts else "confirmed",
        answers=answers,
        steps=lead.steps,
        reading=next(filter(None, (each.reading for each in (lead, *camp))), ""),
        checks=checks + forms,
        doubts=list(dict.fromkeys(doubts)),
        attempt=next(key for key, attempt in attempts.items() if attempt is lead),
        final=final,
    )


def _with_words(lead: Attempt, camp: Camp, panel: Panel) -> list[Value]:
    """Its answers, and those in words or as a yes or no that only an agreeing route gave."""
    if panel.facts.options or any(each.kind == "words" for each in lead.answers):
        return lead.answers
    for other in camp:
        if other is not lead and any(each.kind in WORDED for each in other.answers):
            paired = zip(other.answers, panel.agree_by_part(other, lead), strict=True)
            return lead.answers + [each for each, agrees in paired if each.kind in WORDED and agrees is None]
    return lead.answers


def _unchecked(values: Sequence[Value], seconded: Sequence[bool], lead: Attempt) -> Iterator[str]:
    for value, is_seconded in zip(values, seconded, strict=True):
        if value.kind == "words" and not is_seconded:
            yield _ASIDE if is_aside(value) else _WORDS
        elif value not in lead.answers:
            yield f"Only one route gave the answer {show(value)}."


def _refusals(state: SolveState, panel: Panel, camp: Camp) -> list[str]:
    """Those made at this tier, unless the camp has votes to spare."""
    if panel.support(camp) > panel.strategy.lead:
        return []
    first_round = state.round - state.turn
    return [each.refusal for each in panel.attempts if each.refusal and each.round >= first_round]


def _recalled(lead: Attempt, camp: Camp, strategy: Strategy) -> list[str]:
    """The values from memory, where this model's memory is not trusted and no route did without them."""
    if strategy.trusts_memory or any(each.can_confirm and is_traced(each) for each in camp):
        return []
    return [check.detail for check in lead.checks if check.name == "givens" and check.passed is None]


def _was_taken_for_a_calculation(lead: Attempt, state: SolveState) -> bool:
    """Whether the lead is in words, while this round's equations tried for a value and failed."""
    equations = state.attempts.get(f"{state.round}:formulas")
    return not has_values(lead) and bool(equations and equations.error)
