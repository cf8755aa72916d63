"""`quorum resume`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from quorum.cli.output import JsonFlag, QuietFlag, RunId
from quorum.errors import InputError


def resume(
    run_id: RunId,
    approve: Annotated[bool, typer.Option("--approve", help="Carry out the plan.")] = False,
    reject: Annotated[str | None, typer.Option(metavar="FEEDBACK", help="Have the plan revised.")] = None,
    plan: Annotated[Path | None, typer.Option(metavar="FILE", help="Carry out this edited plan.")] = None,
    correct: Annotated[str | None, typer.Option(metavar="TEXT", help="What the picture really says.")] = None,
    cancel: Annotated[bool, typer.Option("--cancel", help="End the run.")] = False,
    budget: Annotated[float | None, typer.Option(metavar="USD", help="A new cap for the whole run.")] = None,
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="A new time limit.")] = None,
    model: Annotated[str | None, typer.Option(help="Go on with this model, as PROVIDER:ID.")] = None,
    quiet: QuietFlag = False,
    as_json: JsonFlag = False,
) -> int:
    """Decide on a paused run, or continue one that was stopped."""
    from quorum.cli.plan_files import read_plan
    from quorum.cli.session import carry_out

    if approve + cancel + (reject is not None) + (plan is not None) + (correct is not None) > 1:
        raise InputError("Give only one of --approve, --reject, --plan, --correct and --cancel.")
    decision: dict[str, Any] | None = None
    if plan is not None:
        decision = {"action": "edit", "plan": read_plan(plan)}
    elif reject is not None:
        decision = {"action": "reject", "feedback": reject}
    elif correct is not None:
        decision = {"action": "correct", "text": correct}
    elif approve or cancel:
        decision = {"action": "approve" if approve else "cancel"}
    return carry_out(
        lambda quorum, show: quorum.resume(
            run_id, decision, timeout=timeout, budget_usd=budget, model=model, on_progress=show
        ),
        {},
        quiet=quiet,
        as_json=as_json,
    )
