"""`quorum solve --batch`."""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rich.table import Column
from rich.text import Text

from quorum.batches.results import KINDS, answer_of, note_on, with_results
from quorum.batches.tables import Table, read_table
from quorum.cli.output import Exit, one_line, print_json, printable
from quorum.cli.running import with_client
from quorum.cli.saving import Saver
from quorum.cli.sections import COLOURS, dollars, print_table, say
from quorum.errors import InputError
from quorum.schemas.solution import Solution

_MOST_SHOWN = 200


def solve_batch(
    file: Path,
    out: Path | None,
    settings: dict[str, Any],
    *,
    encoding: str | None,
    concurrency: int | None,
    fresh: bool,
    overwrite: bool,
    quiet: bool,
    as_json: bool,
) -> int:
    table, saver = read_table(file, encoding), Saver(overwrite=overwrite)
    if not out and not as_json and file.expanduser().is_file():
        out = file.with_name(f"{file.stem}-solved{table.kind}")
    if out:
        _check(out, file)
        saver.check([out])
    if len(table.sheets) > 1:
        print(
            printable(f"Only the sheet {table.sheets[0]!r} is solved, of {len(table.sheets)}."),
            file=sys.stderr,
        )
    again = "The same command without --fresh" if fresh else "The same command"
    try:
        solutions = with_client(
            lambda quorum, show: quorum.solve_many(
                table, concurrency=concurrency, fresh=fresh, on_progress=show
            ),
            settings,
            quiet=quiet or (as_json and not sys.stderr.isatty()),
        )
    except KeyboardInterrupt:
        print(f"\nStopped. {again} continues it.", file=sys.stderr)
        raise
    written = saver.write(out, with_results(table, solutions, out.suffix.lower())) if out else None
    if as_json:
        print_json({"solutions": solutions})
    else:
        _print_rows(table, solutions)
        if stopped := sum(each.resumable for each in solutions):
            say(f"A limit or an outage stopped {stopped}. {again} continues them, with any new limits.")
        if written:
            print(printable(f"Wrote {written}."))
    statuses = {each.status for each in solutions} - {"exact", "confirmed"}
    return Exit.NO if statuses - {"unconfirmed"} else Exit.CANNOT_TELL if statuses else Exit.YES


def _check(out: Path, file: Path) -> None:
    """Before anything is spent."""
    target = out.expanduser()
    if out.suffix.lower() not in KINDS or target.is_dir():
        raise InputError(f"Give --out a file that ends in {', '.join(KINDS)}.")
    if target.exists() and target.samefile(file.expanduser()):
        raise InputError(f"{out} is the file of problems, which is never replaced. Give --out another name.")
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {out}: there is no folder {out.parent}.")


def _print_rows(table: Table, solutions: Sequence[Solution]) -> None:
    rows = [
        (
            row.number,
            Text(one_line(each.problem)),
            Text(each.status, COLOURS.get(each.status, "yellow")),
            one_line(answer_of(each) or note_on(each)),
        )
        for row, each in zip(table.rows[:_MOST_SHOWN], solutions, strict=False)
    ]
    problem, status = Column("Problem", no_wrap=True, max_width=36), Column("Status", no_wrap=True)
    columns = [
        Column("Row", justify="right", no_wrap=True),
        problem,
        status,
        Column("Answer", overflow="fold"),
    ]
    print_table(columns, rows, header_style="dim")
    if len(solutions) > _MOST_SHOWN:
        say(f"And {len(solutions) - _MOST_SHOWN:,} more.")
    counts = Counter(each.status for each in solutions).most_common()
    costs = [each.usage.cost_usd for each in solutions]
    known = sum(each.usage.known_cost_usd for each in solutions)
    cost = dollars(known) if None not in costs else f"at least {dollars(known)}" if known else dollars(None)
    say(f"\n{', '.join(f'{count:,} {name}' for name, count in counts)}. Cost: {cost}.")
    for note in dict.fromkeys(note for each in solutions for note in each.notes):
        say(note, "dim")
