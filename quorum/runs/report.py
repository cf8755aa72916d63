"""Everything that is known about one run."""

import asyncio
from collections.abc import Sequence
from datetime import datetime

from langgraph.types import StateSnapshot

from quorum.nodes.followup.rework import givens_of
from quorum.nodes.quantities import show
from quorum.nodes.solve.attempts import method_of, summary
from quorum.runs.history import checkpoint_id, state_of
from quorum.schemas.followup import Exchange
from quorum.schemas.runs import Checkpoint, Program, RunRecord, RunReport, Stage
from quorum.schemas.solution import Solution
from quorum.schemas.usage import Totals
from quorum.schemas.values import Vote
from quorum.tools.models.ledger import Ledger


async def report_on(
    solution: Solution,
    record: RunRecord,
    snapshots: Sequence[StateSnapshot],
    ledger: Ledger,
    exchanges: list[Exchange],
) -> RunReport:
    states = [state_of(snapshot, record) for snapshot in snapshots]
    attempts = list(states[-1].attempts.values()) if states else []
    votes = [vote for attempt in attempts for variable in attempt.variables for vote in variable.votes]
    votes += [vote for attempt in attempts for vote in attempt.open_votes]
    tries = list(dict.fromkeys(each for state in states for each in state.tries))
    tries += [each for attempt in attempts for each in attempt.tries]
    written = [("agent", each.program, each.error) for each in tries]
    written += [("agent", each.program, summary(each)) for each in attempts]
    written += [(f"{vote.step}, {vote.voter}", vote.program, outcome_of(vote)) for vote in votes]
    errors = [f"{call.stage}: {call.error}" for call in ledger.calls if call.error]
    errors += [f"agent: {each.error}" for each in tries]
    errors += [f"{vote.step}, {vote.voter}: {vote.discarded}" for vote in votes if vote.discarded]
    errors += [f"{method_of(each)}: {each.error}" for each in attempts if each.error]
    errors += [state.halt for state in states if state.halt]
    return RunReport(
        **dict(solution),
        created=record.created,
        forked_from=record.forked_from,
        has_image=bool(record.image),
        givens=await asyncio.to_thread(givens_of, states[-1]) if states and solution.answers else [],
        exchanges=exchanges,
        checkpoints=[
            Checkpoint(
                number=number,
                id=checkpoint_id(snapshot),
                time=datetime.fromisoformat(snapshot.created_at or ""),
                next=list(snapshot.next),
            )
            for number, snapshot in enumerate(snapshots, 1)
        ],
        stages=_stages(ledger),
        votes=votes,
        programs=[
            Program(author=author, source=await ledger.text(reference), outcome=outcome)
            for author, reference, outcome in written
            if reference
        ],
        errors=list(dict.fromkeys(errors)),
        calls=ledger.calls,
    )


def outcome_of(vote: Vote) -> str:
    return show(vote.value) if vote.value else f"discarded: {vote.discarded}"


def _stages(ledger: Ledger) -> list[Stage]:
    spans = sorted(ledger.clock.spans, key=lambda span: span.started)
    stages = []
    for name in dict.fromkeys([*(span.stage for span in spans), *(call.stage for call in ledger.calls)]):
        passes = [span.seconds for span in spans if span.stage == name]
        spent = Totals.of([call for call in ledger.calls if call.stage == name])
        stages.append(
            Stage(
                name=name,
                passes=max(len(passes), 1),
                seconds=round(sum(passes), 3),
                model_calls=spent.model_calls,
                cost_usd=spent.cost_usd,
            )
        )
    return stages
