"""Progress on standard error: a line for each finished stage, and below them what is under way."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console, ConsoleOptions, RenderResult
from rich.live import Live
from rich.progress import BarColumn, SpinnerColumn, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.progress import Progress as Display
from rich.table import Table
from rich.text import Text

from quorum.cli.output import one_line, printable
from quorum.schemas.progress import Progress, Reply

_STAGE_WIDTH = 12
_ROWS_OF_A_REPLY = 7
"""At most, with its heading."""
_MARGIN = "  │ "


@contextmanager
def progress_view(quiet: bool) -> Iterator[Callable[[Progress], None]]:
    console = Console(stderr=True, quiet=quiet, highlight=False)
    if quiet or not console.is_terminal or console.is_dumb_terminal:
        yield _Log(console).show
        return
    screen = _Screen(console)
    with Live(screen, console=console, transient=True, refresh_per_second=8):
        yield screen.show


class _Screen:
    """For a terminal: the last lines of each reply, the first answer and a bar, redrawn in place."""

    def __init__(self, console: Console) -> None:
        self._console = console
        message = TextColumn("{task.description}", markup=False)
        ending = (BarColumn(bar_width=20), TaskProgressColumn(), TimeElapsedColumn())
        self._bar = Display(SpinnerColumn(), message, *ending, console=console)
        self._task = self._bar.add_task("Starting", total=None)
        self._replies: dict[str, tuple[str, Reply]] = {}
        """Each reply and its stage, by the reply's id."""
        self._first_answer = ""

    def show(self, event: Progress) -> None:
        if event.reply:
            self._show_reply(event.stage, event.reply)
        elif event.first_answer:
            self._first_answer = self._first_answer or one_line(event.message)
        elif event.finished:
            self._console.print(_stage_row(event))
        else:
            if (text := printable(event.message)) != self._bar.tasks[0].description:
                self._bar.remove_task(self._task)
                self._task = self._bar.add_task(text, total=None)
            if event.fraction is not None:
                self._bar.update(self._task, total=1, completed=event.fraction)

    def _show_reply(self, stage: str, reply: Reply) -> None:
        """A reply that has ended stays in view until its stage begins another."""
        replies = self._replies
        if reply.id not in replies:
            replies = {
                key: (its_stage, earlier)
                for key, (its_stage, earlier) in replies.items()
                if its_stage != stage or not earlier.ended
            }
        # A new dictionary, because Rich may be drawing the old one in its own thread.
        self._replies = replies | {reply.id: (stage, reply)}

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        # Rich cannot erase rows that have scrolled off the screen, so all of this must fit on it. Three rows
        # are left for the first answer, the bar and the cursor.
        free = console.height - 3
        replies = [reply for _, reply in self._replies.values()]
        while replies and len(replies) * 2 > free:  # each needs its heading and one line
            replies.remove(next((reply for reply in replies if reply.ended), replies[0]))
        for reply in replies:
            rows = min(free // len(replies), _ROWS_OF_A_REPLY)
            yield from _last_rows(reply, console, options.max_width, rows)
        if self._first_answer:
            yield Text(self._first_answer, "yellow", no_wrap=True, overflow="ellipsis")
        yield self._bar


class _Log:
    """For a file or a pipe, where nothing can be redrawn: whole lines, each printed once."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._tenths: set[tuple[str, int]] = set()
        self._headings: Counter[str] = Counter()
        self._labels: dict[str, str] = {}
        self._printed: dict[str, list[str]] = {}
        self._answered = False

    def show(self, event: Progress) -> None:
        if event.reply:
            self._show_reply(event.reply)
        elif event.first_answer:
            if not self._answered:
                self._answered = True
                self._print(one_line(event.message))
        elif event.finished:
            self._console.print(_stage_row(event))
        elif event.fraction is not None:
            text = printable(event.message)
            if (tenth := (text, int(event.fraction * 10))) not in self._tenths:
                self._tenths.add(tenth)  # a log cannot redraw a bar, so it gets a line each tenth
                self._print(f"{text}: {event.fraction:.0%}")

    def _show_reply(self, reply: Reply) -> None:
        if reply.id not in self._labels:
            self._headings[reply.heading] += 1
            count = self._headings[reply.heading]
            self._labels[reply.id] = one_line(reply.heading if count == 1 else f"{reply.heading} {count}")
        lines = _lines(reply) if reply.ended else _lines(reply)[:-1]
        # Usually all that was printed still stands, but a call that is retried writes its reply afresh.
        printed, same = self._printed.get(reply.id, []), 0
        while same < min(len(lines), len(printed)) and lines[same] == printed[same]:
            same += 1
        for line in lines[same:]:
            self._print(f"{self._labels[reply.id]:<{_STAGE_WIDTH}} | {line}")
        self._printed[reply.id] = lines

    def _print(self, line: str) -> None:
        self._console.print(Text(line), soft_wrap=True)


def _stage_row(event: Progress) -> Table:
    row = Table.grid(padding=(0, 1))
    row.add_column(width=_STAGE_WIDTH)
    row.add_row(Text(event.label, "dim cyan"), Text(printable(event.message), "dim"))
    return row


def _last_rows(reply: Reply, console: Console, width: int, rows: int) -> Iterator[Text]:
    """The heading and the end of the text, in at most `rows` rows of the screen."""
    yield Text(one_line(reply.heading), "cyan", no_wrap=True, overflow="ellipsis")
    ending = Text("\n".join(_lines(reply)[-rows:]))
    for row in list(ending.wrap(console, max(width - len(_MARGIN), 1)))[1 - rows :]:
        yield Text.assemble((_MARGIN, "dim"), row, no_wrap=True, overflow="crop")


def _lines(reply: Reply) -> list[str]:
    """Those that are not blank, and then why the reply was given up, if it was."""
    text = f"{reply.text}\n({reply.error})" if reply.error else reply.text
    return [line.rstrip() for line in printable(text).splitlines() if line.strip()]
