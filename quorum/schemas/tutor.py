"""The input, state and output of the tutor graph."""

from typing import Literal

from pydantic import BaseModel, Field

from quorum.core.tutoring.lesson import Category, Features, Judgement, Kind, Lesson, Move, Phase
from quorum.schemas.flags import Screening
from quorum.schemas.record import Record
from quorum.schemas.solve import Run
from quorum.schemas.usage import Usage


class TutorOptions(Record):
    """The tutor graph's context schema."""

    idle_minutes: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    """After this long with no message, the pupil is welcomed back. By default, the setting."""
    use_model: bool | None = None
    """Let the tutor's model screen and read messages. By default, the setting."""
    timeout: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    """Seconds for a hosted model to word a reply, after which a template replies. By default 3.4."""


class TutorTotals(Record):
    """For the whole conversation."""

    turns: int = 0
    problems: int = 0
    solved: int = 0
    """Problems whose answer the pupil found."""
    attempts: int = 0
    flagged: int = 0
    model_calls: int = 0
    cost_usd: float | None = 0.0


class TutorTurn(Record):
    """The tutor's reply to one message. Only `reply` is meant for the pupil."""

    conversation_id: str = ""
    category: Category = "cannot_verify"
    reply: str = ""
    confidence: float = 0.0
    """That the message was read as it was meant."""
    reasoning: str = ""
    attempt_count: int = 0
    """Attempts at the main answer of this problem."""
    latency: float = 0.0
    """Seconds."""
    flagged: bool = False
    """The pupil may be in distress or danger, so a person should look."""
    screening: Screening = "unscreened"
    """What read the message for signs of that."""
    kind: Kind = "off_topic"
    value: str | None = None
    keywords: list[str] = []
    misconception: str | None = None
    phase: Phase = "solving"
    worded_by: Literal["template", "model"] = "template"
    repeated: bool = False
    """The message's id had been seen, so nothing was counted or paid for."""
    notes: list[str] = []
    usage: Usage = Usage()
    answer_usage: Usage = Usage()
    """What finding a missing answer cost. It is not part of `usage`."""
    totals: TutorTotals = TutorTotals()


class Exchange(Record):
    message: str = ""
    message_mark: str = ""
    """The hash of the message's id."""
    turn: TutorTurn = TutorTurn()


class Conversation(Record):
    """All that lasts from one turn to the next. Every list in it is bounded."""

    id: str = ""
    problem: str = ""
    key: str = ""
    """The confirmed answer, if there is one."""
    computed: str = ""
    """The unrounded value of a key that the solve graph found."""
    searched: bool = False
    """The solve graph has had its turn at the problem."""
    lesson: Lesson = Lesson()
    history: list[Exchange] = []
    message_marks: list[str] = []
    reply_marks: list[str] = []
    last_seen: float = 0.0
    totals: TutorTotals = TutorTotals()


class Screened(Record):
    """What the screen made of all that came with one message."""

    flagged: bool = False
    screening: Screening = "unscreened"
    notes: list[str] = []
    lines: list[str] = []
    """The model's copy of what the message says about the work."""


class Work(Record):
    """What the stages of one turn hand on."""

    started: float = 0.0
    options: TutorOptions = TutorOptions()
    conversation: Conversation = Conversation()
    """As it will be saved. A turn that fails leaves the stored one as it was."""
    screened: Screened = Screened()
    features: Features = Features()
    judgement: Judgement = Judgement()
    move: Move = Move()
    reply: str = ""
    worded_by: Literal["template", "model"] = "template"
    notes: list[str] = []
    answer_usage: Usage = Usage()


class TutorInput(BaseModel):
    message: str = ""
    problem: str | None = None
    answer: str | None = Field(default=None, coerce_numbers_to_str=True)
    conversation_id: str | None = None
    message_id: str | None = None


class TutorOutput(BaseModel):
    turn: TutorTurn | None = None


class TutorState(TutorInput, TutorOutput):
    conversation: Conversation = Conversation()
    run: Run = Run()
    work: Work = Work()
