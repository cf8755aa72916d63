"""Conversations as a pupil's screen shows them, and the problems that a teacher sets."""

from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from quorum.core.tutoring.lesson import Category
from quorum.schemas.record import Record
from quorum.schemas.tutor import Conversation

PREPARING = "Preparing the lesson"
Standing = Literal["joined", "working", "solved", "shown"]
"""Has sent no work yet; has; found the answer; or was taught it."""


class Line(Record):
    """One stored turn of a conversation. A flagged one has no `pupil`."""

    number: int = 0
    time: float = 0.0
    problem: str = ""
    problem_number: int = 0
    pupil: str = ""
    tutor: str = ""
    flagged: bool = False
    off_topic: bool = False
    category: Category = "cannot_verify"
    misconception: str | None = None
    attempts: int = 0
    standing: Standing = "working"
    step: str = ""
    """The step that the reply left open."""


class Errand(Record):
    """Work that goes on after its request has ended. It is stored until it succeeds."""

    message: str = ""
    message_id: str = ""
    version: int | None = None
    """Of the chat that the message answers."""
    progress: str = ""
    error: str = ""


class Bubble(Record):
    who: Literal["problem", "pupil", "tutor", "support"]
    """`support` is the reply to a flagged message, whose words are not shown."""
    text: str


class Chat(Record):
    """All that a pupil's screen is sent."""

    chat_id: str = ""
    """The secret that opens it. Only the request that starts a chat is told it."""
    pupil: str = ""
    notice: str = ""
    """Who can read the chat."""
    problem: str = ""
    bubbles: list[Bubble] = []
    version: int = 0
    """It grows with each turn and each problem. A message names the version that it answers."""
    busy: bool = False
    """A reply or a lesson is on its way."""
    progress: str = ""
    error: str = ""
    unanswered: str = ""
    """The message that is being answered, or that `error` stopped."""
    idle: bool = False
    may_go_on: bool = False
    """To a similar problem."""
    support: str = ""
    """A pointer to help, for words that were flagged and not taken in. No other field is then set."""


class Invitation(Record):
    """What a link shows before a pupil gives a name."""

    title: str
    problem: str
    notice: str


class Posed(Record):
    """A problem that a conversation has just been put on."""

    problem: str = ""
    question: str = ""
    """What the tutor last asked, if the conversation was on this problem already."""
    flagged: bool = False
    reply: str = ""
    """If the problem was flagged, what to show the pupil in its place."""
    note: str = ""
    """A doubt about the answer that was given. It tells neither that answer nor another."""


class AssignmentSummary(Record):
    assignment_id: str = ""
    """On a service with no tokens it is the teacher's secret."""
    created: datetime = Field(default_factory=lambda: datetime.now(UTC))
    title: str = ""
    problem: str = ""
    status: Literal["preparing", "ready", "failed"] = "preparing"
    link: str = ""
    """For pupils, once it is `ready`. It follows the service's address, which a remote client adds."""


class AssignmentList(Record):
    assignments: list[AssignmentSummary]


class LessonStep(Record):
    question: str
    found: str


class LessonSummary(Record):
    """What the teacher is told of the lesson."""

    answer: str = ""
    """The teacher's own, as it was given."""
    key: str = ""
    """The answer that pupils are marked against."""
    key_disagrees: bool = False
    """The teacher's key is not the checked answer."""
    has_method: bool = False
    """With no checked method there are no steps, and the tutor helps in general terms."""
    steps: list[LessonStep] = []
    warnings: list[str] = []
    error: str = ""
    """Why it could not be prepared."""


class AssignmentRecord(AssignmentSummary, LessonSummary):
    owner: str = ""
    start: Conversation = Conversation()
    """Each pupil begins with a copy, and so has the very lesson that the teacher saw."""


class Sticking(Record):
    step: str
    """Its question. It is empty for the problem's own."""
    times: int


class Misconception(Record):
    name: str
    description: str
    pupils: int = 1


class Pupil(Record):
    """How one pupil fared on the problem that was set."""

    pupil_id: str
    name: str
    joined: datetime
    last_worked: datetime | None = None
    standing: Standing = "joined"
    attempts: int = 0
    step: str = ""
    """The step that they are on now."""
    stuck: list[Sticking] = []
    """Where they went wrong or asked for help."""
    misconceptions: list[Misconception] = []
    similar_solved: int = 0


class Assignment(AssignmentSummary, LessonSummary):
    """For the teacher alone."""

    progress: str = ""
    pupils: list[Pupil] = []
    misconceptions: list[Misconception] = []
    """The commonest first."""
