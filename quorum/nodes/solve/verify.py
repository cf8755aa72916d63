"""Decide what the attempts add up to: a confirmed answer, an unconfirmed one, or none."""

import asyncio
from collections.abc import Sequence
from typing import TypedDict

from quorum.nodes.solve.agreement import same_answers
from quorum.nodes.solve.attempts import ROUTE_NAMES, summary
from quorum.nodes.solve.presentation import in_asked_units, present
from quorum.nodes.solve.reading import Reading, read
from quorum.nodes.stage import stage
from quorum.schemas.solution import Check
from quorum.schemas.solve import Attempt, SolveState, Verdict
from quorum.tools.session import Session

_FLAWED = 0.1
"""What is left of an attempt's weight when it fails a check."""
_WORDS = "Code cannot check an answer in words."


class Update(TypedDict):
    verdict: Verdict


@stage
async def verify(state: SolveState, session: Session) -> Update:
    """Check the answer, and compare it with the other routes'."""
    verdict = await asyncio.to_thread(judge, state, await read(state.problem))
    session.finished(" ".join([verdict.status + ".", *verdict.doubts[:1]]).removesuffix("."))
    return {"verdict": verdict}


def judge(state: SolveState, reading: Reading) -> Verdict:
    attempts = {
        key: attempt.model_copy(update={"answers": in_asked_units(attempt.answers, reading)})
        for key, attempt in sorted(state.attempts.items())
    }
    every = list(attempts.values())
    answered = [attempt for attempt in every if attempt.answers]
    # A wrong dimension, or a number with no source, is no answer unless a trusted route stands behind it.
    usable = [each for each in answered if _sound(each, "dimension", "givens") or _backed(each, answered)]
    refusals = [attempt for attempt in every if attempt.refusal]
    if refusals and not any(_sound(each) and each.round >= refusals[-1].round for each in usable):
        usable = []
    if not usable:
        return _failure(state, every, refusals, attempts)

    camps = [[other for other in usable if other is each or _agree(each, other)] for each in usable]
    camp = max(camps, key=lambda camp: (_weight(camp), max(each.round for each in camp)))
    lead = max(camp, key=lambda each: (each.can_confirm, bool(each.variables), each.round, _sound(each)))
    rivals = [each for each in usable if each not in camp and _has_values(each)]
    answers = lead.answers
    if not any(answer.kind == "words" for answer in answers):
        worded = ([answer for answer in each.answers if answer.kind == "words"] for each in camp)
        answers = answers + next(filter(None, worded), [])

    checks = list(lead.checks)
    if _has_values(lead):
        checks.append(_second_route(lead, camp, rivals, every))
    doubts = [check.detail for check in checks if check.passed is False]
    doubts += [f"Unresolved: {finding.message}" for finding in state.findings]
    doubts += [each.refusal for each in refusals if each.refusal and each.round == state.round]
    in_words = any(answer.kind == "words" for answer in answers)
    return Verdict(
        status="unconfirmed" if doubts or in_words else "confirmed",
        answers=[present(answer, reading) for answer in answers],
        steps=lead.steps,
        checks=checks,
        doubts=list(dict.fromkeys(doubts)) + [_WORDS] * in_words,
        attempt=next(key for key, attempt in attempts.items() if attempt is lead),
        final=not doubts,
    )


def _second_route(
    lead: Attempt, camp: Sequence[Attempt], rivals: Sequence[Attempt], every: Sequence[Attempt]
) -> Check:
    def check(passed: bool, detail: str) -> Check:
        return Check(name="second route", passed=passed, detail=detail[0].upper() + detail[1:])

    ours = ROUTE_NAMES[lead.route]
    partners = [each for each in camp if _unlike(each, lead) and _sound(each)]
    strongest = max((_weight([o for o in rivals if o is r or _agree(r, o)]) for r in rivals), default=0.0)
    if partners and _weight(camp) > strongest:
        theirs = ROUTE_NAMES[partners[-1].route]
        if any(each.can_confirm for each in (lead, *partners)):
            return check(True, f"Two routes agree: {ours}, and {theirs}.")
        return check(
            False, "Two attempts agree, but they could share a mistake, so that does not confirm it."
        )
    if rivals:
        rival = max(rivals, key=lambda each: (_weight([each]), each.round))
        return check(
            False, f"{ours} gives {summary(lead)}, but {ROUTE_NAMES[rival.route]} gives {summary(rival)}."
        )
    others = [each for each in every if each.route != lead.route and each.error]
    return check(False, "No second route reached this answer." + "".join(f" {o.error}" for o in others[-1:]))


def _failure(
    state: SolveState, every: Sequence[Attempt], refusals: Sequence[Attempt], keyed: dict[str, Attempt]
) -> Verdict:
    """No answer. The attempt that got furthest is kept for its working."""
    furthest = max(keyed, key=lambda key: len(keyed[key].variables), default=None)
    partial = keyed[furthest] if furthest and keyed[furthest].error else None
    reasons = [each.error or _complaint(each) for each in every if not each.refusal]
    if refusals:
        error = refusals[-1].refusal
    elif any(each.answers for each in every):
        error = (
            f"The problem may lack data: no route could reach what it asks from what it states. {reasons[-1]}"
        )
    else:
        error = state.halt or f"No route reached an answer. {reasons[-1] if reasons else ''}".strip()
    return Verdict(
        status="failed",
        error=error,
        steps=partial.steps if partial else [],
        attempt=furthest if partial else None,
        final=bool(refusals) and (len(refusals) > 1 or len(every) == 1 or refusals[-1].route == "swarm"),
    )


def _complaint(attempt: Attempt) -> str:
    return next((check.detail for check in attempt.checks if check.passed is False), "")


def _sound(attempt: Attempt, *names: str) -> bool:
    """Whether it passes the named checks, or all of them."""
    return all(check.passed is not False for check in attempt.checks if not names or check.name in names)


def _backed(attempt: Attempt, answered: Sequence[Attempt]) -> bool:
    others = (other for other in answered if _unlike(other, attempt))
    return attempt.can_confirm and any(_agree(attempt, other) for other in others)


def _unlike(first: Attempt, second: Attempt) -> bool:
    """Attempts that rest on one choice of laws are alike, whether or not agents voted on one."""
    shown_laws = [each.route in ("formulas", "swarm") or each.tentative for each in (first, second)]
    return first.route != second.route and not all(shown_laws)


def _has_values(attempt: Attempt) -> bool:
    return any(answer.kind != "words" for answer in attempt.answers)


def _weight(camp: Sequence[Attempt]) -> float:
    """Any computed answer outweighs one in words alone."""
    return sum(each.weight * (1 if _sound(each) and _has_values(each) else _FLAWED) for each in camp)


def _agree(first: Attempt, second: Attempt) -> bool:
    # A plan that reaches exactly zero agrees with a program's residue, judged by the size of what went in.
    scale = max((abs(each.value or 0) for each in (*first.variables, *second.variables)), default=0.0)
    zero = any(
        answer.kind == "number" and answer.text in ("0", "0.0")
        for answer in (*first.answers, *second.answers)
    )
    return same_answers(first.answers, second.answers, largest_term=scale if zero else 0.0)
