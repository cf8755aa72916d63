"""What is kept for the person who looks after pupils' safety."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from quorum.schemas.record import Record

Screening = Literal["model", "mathematics", "unscreened"]
"""A model read it for signs of trouble, or the core read all of it as mathematics, or neither."""


class Flag(Record):
    """Something that a pupil wrote and a person should read."""

    id: str = ""
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    user: str = ""
    """The user of the service who sent it."""
    conversation_id: str = ""
    pupil: str = ""
    """The name given by a pupil who came by an assignment's link. `user` is then the teacher who set it."""
    assignment: str = ""
    """Its title, or else its problem."""
    assignment_id: str = ""
    text: str = ""
    given_as: Literal["message", "problem", "answer"] = "message"
    flagged: bool = False
    """It suggests that the pupil is in trouble."""
    screening: Screening = "unscreened"
    reason: str = ""
    """Why no model read it."""


class Flags(Record):
    """Each list has the newest first."""

    flagged: list[Flag] = []
    unscreened: list[Flag] = []
    """The latest that no model read, and in which the list of phrases found nothing."""
    more_unscreened: bool = False
    """Older ones appear as these are dismissed."""
