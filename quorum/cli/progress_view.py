"""Live progress on standard error: a bar for what is under way, and a line for each finished stage."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, SpinnerColumn, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.progress import Progress as Display
from rich.table import Table
from rich.text import Text

from quorum.cli.output import printable
from quorum.schemas.progress import Progress

_STAGE_WIDTH = 12


@contextmanager
def progress_view(quiet: bool) -> Iterator[Callable[[Progress], None]]:
    console = Console(stderr=True, quiet=quiet, highlight=False)
    message = TextColumn("{task.description}", markup=False)
    columns = (SpinnerColumn(), message, BarColumn(bar_width=20), TaskProgressColumn(), TimeElapsedColumn())
    live = console.is_terminal and not quiet
    logged: set[tuple[str, int]] = set()

    with Display(*columns, console=console, transient=True, disable=not live) as display:
        task = display.add_task("Starting", total=None)

        def show(event: Progress) -> None:
            nonlocal task
            text = printable(event.message)
            if event.finished:
                row = Table.grid(padding=(0, 1))
                row.add_column(width=_STAGE_WIDTH)
                row.add_row(Text(event.stage.replace("_", " "), "dim cyan"), Text(text, "dim"))
                console.print(row)
            elif live:
                if text != display.tasks[0].description:
                    display.remove_task(task)
                    task = display.add_task(text, total=None)
                if event.fraction is not None:
                    display.update(task, total=1, completed=event.fraction)
            elif event.fraction is not None and (mark := (text, int(event.fraction * 10))) not in logged:
                logged.add(mark)  # a log cannot redraw a bar, so it gets a line each tenth
                console.print(Text(f"{text}: {event.fraction:.0%}"))

        yield show
