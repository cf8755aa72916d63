"""The input, state and output of the vision subgraph."""

from pydantic import BaseModel

from quorum.schemas.record import Record
from quorum.schemas.solve import Run, Stops
from quorum.schemas.transcription import Picture, Reader, Transcription


class ToolResult(Record):
    call_id: str
    tool: str
    text: str
    failed: bool = False
    picture: str | None = None
    """The name of the image that it made."""


class Round(Record):
    reply: str
    """The hash under which the store holds the model's message."""
    results: list[ToolResult] = []


class VisionInput(BaseModel):
    run: Run = Run()
    image: str | None = None


class VisionOutput(Stops):
    transcription: Transcription | None = None


class VisionState(VisionInput, VisionOutput):
    pictures: list[Picture] = []
    page: str = ""
    """The name of the picture that the readers are given."""
    has_drawing: bool = False
    waiting: list[Reader] = []
    """The readers that have not had their turn."""
    readings: list[Transcription] = []
    rounds: list[Round] = []
    notes: list[str] = []
    failed: bool = False
    """A reader failed, so the result is not cached."""
    cache_key: str = ""
