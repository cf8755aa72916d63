"""Count the votes on each open step, and settle it or ask for more."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypedDict

from quorum.core.bounds.errors import CoreError
from quorum.core.judging.voting import Tally, tally_by, tally_numbers, voters_wanted
from quorum.core.plans.compute import work_out
from quorum.nodes.quantities import all_held, as_number, made_by, quantity, show, variable
from quorum.nodes.solve.facts import Facts, facts_of
from quorum.nodes.solve.sameness import same_value, with_numbers
from quorum.nodes.solve.wanted import Wanted
from quorum.nodes.stage import stage
from quorum.schemas.plan import Step
from quorum.schemas.solve import SwarmState
from quorum.schemas.values import Value, Variable, Vote
from quorum.tools.session import Session

FORMULA = "formula"


class Update(TypedDict):
    variables: dict[str, Variable]
    wanted: dict[str, list[int]]
    failure: str | None


@dataclass(frozen=True)
class _Count:
    votes: list[Vote]
    """Every vote, the formula's first."""
    valid: list[Vote]
    values: list[Value]
    tally: Tally


@stage
async def tally(state: SwarmState, session: Session) -> Update:
    """A lead settles a vote. Otherwise ask as many more agents as could settle it."""
    assert state.plan is not None
    options = state.run.options
    update: Update = {"variables": dict(state.variables), "wanted": {}, "failure": None}
    facts = await facts_of(state.problem)
    for name in state.wanted:
        step = next(step for step in state.plan.steps if step.output == name)
        agents = [vote for _, vote in sorted(state.votes.items()) if vote.step == name]
        count = await asyncio.to_thread(_count, state, step, agents, facts)
        more = voters_wanted(
            lead=count.tally.lead,
            asked=len(count.votes),
            needed_lead=options.swarm_lead,
            cap=options.swarm_cap,
        )
        # Each call has had its retries, so asking on through an outage would be a second layer of them.
        outage = len(agents) > 1 and all(vote.unreachable for vote in agents)
        # Agents read the problem, not a person's edits to the plan, so no vote may undo those.
        is_decided = bool(state.plan.decided and step.formula)
        if is_decided and not count.votes[0].value:
            update["failure"] = f"The step for {name} failed: {count.votes[0].discarded}"
        elif more and not outage and not is_decided:
            update["wanted"][name] = list(range(len(agents) + 1, len(agents) + more + 1))
        elif count.valid:
            update["variables"][name] = settled = _settle(state, step, count)
            agreeing = sum(vote.agrees for vote in settled.votes)
            session.finished(f"{name} = {settled.text}, by {agreeing} of {len(count.votes)} votes")
        else:
            update["failure"] = f"No voter could work out {name}. {count.votes[-1].discarded}"
    return update


def _count(state: SwarmState, step: Step, agents: Sequence[Vote], facts: Facts) -> _Count:
    """Where the formula has several roots, it votes for the one that most agents reached."""
    assert state.plan is not None
    formula: list[list[Vote]] = [[]]
    largest_term = 0.0
    if step.formula:
        try:
            computed = work_out(state.plan, step, all_held(state.variables.values()))
            roots = [made_by(state.plan, step, root, computed.kind) for root in computed.values]
            formula = [[Vote(step=step.output, voter=FORMULA, value=root)] for root in roots]
            largest_term = computed.largest_term
        except CoreError as error:
            formula = [[Vote(step=step.output, voter=FORMULA, discarded=str(error))]]
    if state.plan.decided:
        formula = formula[:1]
    known = {name: each.exact for name, each in state.variables.items()}
    wanted = Wanted(replace(facts, problem=step.goal, options=(), sections=()))

    def count(first: list[Vote]) -> _Count:
        votes = [*first, *agents]
        values = [vote.value for vote in votes if vote.value]
        if step.kind == "derive" or any(value.kind != "number" for value in values):
            # One voter may put the known numbers in where another keeps their names.
            filled = [with_numbers(value, known) for value in values]
            groups = tally_by(filled, lambda first, second: same_value(first, second, wanted))
        else:
            numbers = [as_number(quantity(value)) for value in values]
            groups = tally_numbers(numbers, exactly=step.is_count, largest_term=largest_term)
        return _Count(votes, [vote for vote in votes if vote.value], values, groups)

    return max(map(count, formula), key=lambda each: len(each.tally.groups[0]) if each.valid else 0)


def _settle(state: SwarmState, step: Step, count: _Count) -> Variable:
    assert state.plan is not None
    formula = 0 if count.valid[0].voter == FORMULA else None
    voted = count.tally.carried(formula)
    carried = formula if formula is not None and state.plan.decided else voted
    winners = {count.valid[at].voter for group in count.tally.groups if carried in group for at in group}
    doubt = None
    if carried != voted:
        ours, theirs = show(count.values[carried]), show(count.values[voted])
        doubt = (
            f"The formula for {step.output} gives {ours}, which was used, "
            f"but agents working from the problem reached {theirs}."
        )
    elif formula is not None and FORMULA not in winners:
        ours, theirs = show(count.values[formula]), show(count.values[carried])
        doubt = f"The formula for {step.output} gives {ours}, but agents outvoted it with {theirs}."
    elif formula is None and step.formula:
        doubt = f"The formula for {step.output} has no value: {count.votes[0].discarded}"
    elif count.tally.lead < state.run.options.swarm_lead:
        doubt = (
            f"The vote on {step.output} was not settled: {len(winners)} of {len(count.votes)} voters agreed."
        )
    votes = [vote.model_copy(update={"agrees": vote.voter in winners}) for vote in count.votes]
    made = variable(state.plan, step, count.values[carried])
    return made.model_copy(update={"votes": votes, "doubt": doubt})
