"""What solving a batch of problems returns."""

from typing import Any

from quorum.schemas.solution import Solution


class RowSolution(Solution):
    """A row that could not be used is `failed`, with the reason in `error` and no `run_id`."""

    row: dict[str, Any]
    """The row as it was given, by column."""
