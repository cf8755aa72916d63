"""What a run reports while it works."""

from collections.abc import Callable

from pydantic import computed_field

from quorum.schemas.record import Record

_LABELS = {
    "intake": "start", "exact": "calculate", "critique": "check plan", "attempt": "solve", "agent": "solve",
    "second_route": "cross-check", "swarm": "vote", "dispatch": "vote", "voter": "vote", "tally": "vote",
    "conclude": "vote", "escalate": "try again", "tidy": "tidy photo", "look": "read photo",
    "ocr": "read photo", "mathpix": "read photo", "use_tools": "read photo", "reconcile": "read photo",
}  # fmt: skip


class Reply(Record):
    """A model's reply, as far as it has been written. Nothing in it has been checked."""

    id: str
    """The same in every event of one reply. A later event replaces an earlier one."""
    heading: str
    text: str
    """All of it so far, with LaTeX and Markdown turned into plain text."""
    ended: bool = False
    error: str | None = None
    """Why a reply that has ended cannot be used."""


class Progress(Record):
    run_id: str
    stage: str
    message: str
    finished: bool = False
    """True when the message tells the outcome of a stage, and False while it is under way."""
    fraction: float | None = None
    """How much of a download or conversion is done, from 0 to 1."""
    reply: Reply | None = None
    """Set while a model's reply is shown. The message is then its heading and its last line."""
    first_answer: str | None = None
    """An answer that is not yet checked. Several stages may give one, and the earliest is the one to show."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def label(self) -> str:
        """What the stage does, in words for a person who does not know the graph."""
        return _LABELS.get(self.stage) or self.stage.replace("_", " ")


OnProgress = Callable[[Progress], object] | None
