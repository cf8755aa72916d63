"""`quorum resume`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from quorum.cli import batch_flags, options
from quorum.errors import InputError


def resume(
    run_id: options.RunId,
    approve: Annotated[
        bool, typer.Option("--approve", help="Carry out the plan, or accept the marks.")
    ] = False,
    reject: Annotated[str | None, typer.Option(metavar="FEEDBACK", help="Have the plan revised.")] = None,
    plan: Annotated[Path | None, typer.Option(metavar="FILE", help="Carry out this edited plan.")] = None,
    correct: Annotated[str | None, typer.Option(metavar="TEXT", help="What the picture really says.")] = None,
    discard_draft: Annotated[
        bool, typer.Option("--discard-draft", help="Decide without the edit that was saved.")
    ] = False,
    cancel: Annotated[bool, typer.Option("--cancel", help="End the run.")] = False,
    mark: Annotated[
        list[str] | None,
        typer.Option(metavar="PAGE:NUMBER", help="The marks to approve, correct or override."),
    ] = None,
    override: Annotated[
        str | None, typer.Option(metavar="OUTCOME", help="correct, incorrect, wrong_form, blank, or points.")
    ] = None,
    field: Annotated[
        str, typer.Option(help="What --correct changes: answer, problem or student.")
    ] = "answer",
    note: Annotated[str, typer.Option(help="Why, for the log of changes.")] = "",
    key: Annotated[Path | None, typer.Option(metavar="FILE", help="Mark again with this key.")] = None,
    alike: batch_flags.Alike = False,
    remove: batch_flags.Remove = False,
    choose: batch_flags.Choose = None,
    column: batch_flags.Column = None,
    key_line: batch_flags.KeyLine = None,
    leave_out: batch_flags.LeaveOut = None,
    keep: batch_flags.Keep = None,
    name: batch_flags.Name = None,
    undo: batch_flags.Undo = False,
    encoding: options.Encoding = None,
    out: options.OutFolder = None,
    overwrite: options.Overwrite = False,
    budget: Annotated[float | None, typer.Option(metavar="USD", help="A new cap for the whole run.")] = None,
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="A new time limit.")] = None,
    model: Annotated[str | None, typer.Option(help="Go on with this model, as PROVIDER:ID.")] = None,
    quiet: options.Quiet = False,
    url: options.Url = None,
    as_json: options.Json = False,
) -> int:
    """Decide on a paused run, correct what was read from a picture, or continue a stopped run."""
    from quorum.cli.plan_files import read_plan
    from quorum.cli.running import carry_out
    from quorum.tools.files.text import as_utf8

    others = batch_flags.batch_decisions(choose, column, key_line, leave_out, keep, name)
    others += [{"action": action} for action, given in (("remove", remove), ("undo", undo)) if given]
    goes_along = approve or reject is not None
    choices = (approve, reject, None if goes_along else plan, correct, override, key, cancel, *others)
    if len([each for each in choices if each not in (None, False)]) > 1:
        raise InputError(
            "Give only one of --approve, --reject, --plan, --correct, --override, --key, --cancel and the "
            "flags that change a batch."
        )
    decision: dict[str, Any] | None = others[0] if others else None
    if reject is not None:
        decision = {"action": "reject", "feedback": reject}
    elif correct is not None:
        decision = {"action": "correct", "text": correct}
    elif override is not None:
        override = override.replace(",", ".")
        is_points = override.replace(".", "", 1).isdecimal()
        decision = {"action": "override", "points" if is_points else "outcome": override.replace("-", "_")}
    elif approve or cancel:
        decision = {"action": "approve" if approve else "cancel"}
    if plan is not None:
        decision = (decision or {"action": "edit"}) | {"plan": read_plan(plan, encoding)}
    if discard_draft:
        if not decision:
            raise InputError("With --discard-draft, give --approve, --reject or --correct.")
        decision["discard_draft"] = True
    if mark:
        if not decision:
            raise InputError("With --mark, give --approve, --correct or --override.")
        decision |= {"marks": mark, "field": field, "feedback": note, "alike": alike}
    new_key = as_utf8(key, encoding) if key else None
    return carry_out(
        lambda quorum, show: quorum.resume(
            run_id, decision, key=new_key, timeout=timeout, budget_usd=budget, model=model, on_progress=show
        ),
        {"url": url},
        quiet=quiet,
        as_json=as_json,
        out=out,
        overwrite=overwrite,
    )
