"""A solution, laid out for a terminal."""

from collections.abc import Iterable

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from quorum.cli.output import printable
from quorum.schemas.solution import Solution

_STATUSES = {
    "exact": ("green", "Exact: computed by the core, with no model."),
    "confirmed": ("green", "Confirmed: different routes agree, and every check passed."),
    "unconfirmed": ("yellow", "Unconfirmed: this is the best answer found, and it may be wrong."),
}
MARKS = {True: Text("✓", "green"), False: Text("✗", "red"), None: Text("?", "yellow")}


def print_solution(solution: Solution) -> None:
    console = Console(highlight=False)
    console.print()
    for answer in solution.answers:
        name = answer.name.replace("_", " ") if len(answer.name) > 4 else answer.name
        sign = " = " if name.isidentifier() and answer.value is not None else ": "
        line = f"Answer: {answer.text}" if len(solution.answers) == 1 else name + sign + answer.text
        console.print(Text(printable(line), "bold"))
    colour, meaning = _STATUSES.get(solution.status, ("red", f"No answer. {solution.error or ''}"))
    console.print(Text(printable(meaning), colour))

    in_checks = {check.detail for check in solution.checks}
    print_section(
        console, "Steps", ((Text(f"{n}.", "dim"), step) for n, step in enumerate(solution.steps, 1))
    )
    print_section(
        console,
        "Checks",
        [(MARKS[check.passed], check.detail) for check in solution.checks]
        + [(MARKS[None], doubt) for doubt in solution.doubts if doubt not in in_checks],
    )
    console.print()
    for line in (*solution.notes, _footer(solution)):
        console.print(Text(line, "dim"))


def print_section(console: Console, title: str, rows: Iterable[tuple[Text, str]]) -> None:
    table = Table.grid(padding=(0, 1))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for mark, text in rows:
        table.add_row(mark, Text(printable(text)))
    if table.row_count:
        console.print(Text(f"\n{title}", "bold"))
        console.print(Padding(table, (0, 0, 0, 2), expand=False))


def _footer(solution: Solution) -> str:
    usage = solution.usage
    parts = [f"{solution.tier} tier"] if solution.tier else []
    if usage.model_calls:
        parts.append(f"{usage.model_calls} model call{'s' * (usage.model_calls != 1)}")
        if usage.cost_usd is None:
            parts.append(f"at least ${usage.known_cost_usd:.4f}" if usage.known_cost_usd else "cost unknown")
        else:
            parts.append(f"${usage.cost_usd:.4f}" if usage.cost_usd else "no cost")
    return " · ".join([*parts, f"{solution.seconds:.1f} s", f"run {solution.run_id}"])
