"""What a run reports while it works."""

from collections.abc import Callable

from quorum.schemas.record import Record


class Progress(Record):
    run_id: str
    stage: str
    message: str
    finished: bool = False
    """True when the message tells the outcome of a stage, and False while it is under way."""
    fraction: float | None = None
    """How much of a download or conversion is done, from 0 to 1."""


OnProgress = Callable[[Progress], object] | None
