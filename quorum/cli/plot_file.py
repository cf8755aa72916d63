"""`--plot FILE`."""

import sys
from collections.abc import Callable
from pathlib import Path

from quorum.cli.output import printable
from quorum.cli.saving import Saver
from quorum.errors import InputError
from quorum.exports import plots
from quorum.schemas.solution import Solution


def plot_saver(path: Path, vary: str | None, *, overwrite: bool) -> Callable[[Solution], None]:
    """A file that cannot be written is refused now, before any work. The function given back saves it."""
    format = plots.format_of(path)
    if path.expanduser().is_dir() or not path.expanduser().parent.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder, or its folder does not exist.")
    saver = Saver(overwrite=overwrite)
    saver.check([path])

    def save(solution: Solution) -> None:
        """The answer stands, and so does its exit status, whether or not there is a plot."""
        try:
            outcome = f"Saved the plot as {saver.write(path, plots.draw(solution, format, vary).data)}."
        except InputError as error:
            outcome = f"No plot was saved. {error}"
        print(printable(outcome), file=sys.stderr)

    return save
