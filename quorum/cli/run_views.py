"""Stored runs, laid out for a terminal."""

from collections.abc import Sequence

from rich.table import Column
from rich.text import Text

from quorum.cli.exchange_view import print_exchange
from quorum.cli.gradebook_view import print_gradebook
from quorum.cli.output import one_line, printable
from quorum.cli.sections import COLOURS, MARKS, dollars, print_section, print_table, say
from quorum.cli.solution_view import print_solution
from quorum.core.text.readable import readable
from quorum.runs.report import outcome_of
from quorum.schemas.gradebook import Gradebook
from quorum.schemas.runs import RunReport, RunSummary, Transcript


def print_runs(runs: Sequence[RunSummary], if_none: str) -> None:
    if not runs:
        say(if_none)
        return
    time, last = ("Last message", "Name") if runs[0].kind == "tutor" else ("Started", "Answer")
    columns = [Column(title, no_wrap=True) for title in ("Run", time, "Status")]
    columns += [Column("Problem", no_wrap=True, ratio=3), Column(last, no_wrap=True, ratio=2)]
    print_table(columns, map(_row, runs), expand=True)


def _row(run: RunSummary) -> Sequence[str | Text]:
    stopped = run.resumable and run.status != "paused"
    return (
        run.run_id,
        Text(f"{run.created.astimezone():%Y-%m-%d %H:%M}", "dim"),
        Text("resumable" if stopped else run.status, COLOURS.get(run.status, "yellow")),
        one_line(readable(run.problem[:300])),
        one_line(run.conversation_id or run.answer),
    )


def print_run(run: RunReport | Gradebook | Transcript) -> None:
    if isinstance(run, Gradebook):
        print_gradebook(run)
    elif isinstance(run, RunReport):
        _print_report(run)
    else:
        print(printable(f"Conversation {run.pupil or run.conversation_id} ({run.status}): {run.problem}"))
        problem = run.problem
        for turn in run.turns:
            if turn.problem not in ("", problem):
                print(printable(f"\nProblem: {(problem := turn.problem)}"))
            print(printable(f"\nPupil: {turn.pupil}\nTutor: {turn.tutor}"))


def _print_report(report: RunReport) -> None:
    say(readable(report.problem))
    if report.forked_from:
        say(f"Forked from run {report.forked_from}.", "dim")
    print_solution(report)
    for each in report.exchanges:
        say(f"\n{'Asked' if each.kind == 'question' else 'Your work'}: {one_line(each.text)}", "bold")
        if each.outdated:
            say(f"{each.meaning} The reply then was: {one_line(each.reply)}", "dim", indent=2)
        elif each.status == "explained":
            print_exchange(each)
        else:
            say(f"{one_line(each.reply)} ({each.status})", indent=2)
    stages = [
        (s.name, s.passes, f"{s.seconds:.2f}", s.model_calls, dollars(s.cost_usd)) for s in report.stages
    ]
    if stages:
        say()
        print_table(("Stage", "Passes", "Seconds", "Model calls", "Cost"), stages)
    if report.checkpoints:
        say()
        rows = (
            (c.number, f"{c.time.astimezone():%Y-%m-%d %H:%M:%S}", ", ".join(c.next))
            for c in report.checkpoints
        )
        print_table(("Checkpoint", "Time", "Next"), rows)
    print_section("Votes", ((MARKS[v.agrees], f"{v.step}, {v.voter}: {outcome_of(v)}") for v in report.votes))
    print_section("Errors", ((MARKS[False], error) for error in report.errors))
    if report.programs:
        say("\nPrograms", "bold")
    for program in report.programs:
        say(f"{program.author}: {program.outcome}", "cyan", indent=2)
        say(program.source.expandtabs(4).strip(), indent=4)
