"""What was read from a picture."""

from typing import Literal

from quorum.schemas.record import Record

Reader = Literal["text layer", "mathpix", "vision model", "ocr", "reviewer"]

DIAGRAM = "Diagram: "
"""What introduces the description of a diagram, when it is written after the text."""


class Picture(Record):
    name: str
    """The reference by which the model knows it."""
    stored: str
    """The hash under which the store holds its data URL."""
    made_by: str = ""


class Transcription(Record):
    reader: Reader
    text: str = ""
    diagram: str = ""
    """Its labels, values, connections and axes."""
    labels: list[str] = []
    """The writing in a diagram that was not understood."""
    has_diagram: bool = False
    unreadable: list[str] = []
    confidence: float | None = None
    checked_by: Reader | None = None
    """The second reader, whose numbers were compared with these."""
    doubts: list[str] = []
    """Why an answer that rests on this reading cannot be confirmed."""
    notes: list[str] = []
    """What was done to the picture, and which readers failed."""
    pictures: list[Picture] = []
    cached: bool = False
    cost_usd: float | None = 0.0

    def written(self) -> str:
        return "\n\n".join(filter(None, [self.text, DIAGRAM + self.diagram if self.diagram else ""]))

    def corrected(self, written: str) -> "Transcription":
        """A person's correction settles every doubt. The diagram stays, unless it is described anew."""
        text, found, diagram = f"\n{written}".partition(f"\n{DIAGRAM}")
        diagram = diagram.strip() if found else self.diagram
        changes = {
            "reader": "reviewer",
            "text": text.strip(),
            "diagram": diagram,
            "has_diagram": bool(diagram),
        }
        settled: dict[str, object] = {"doubts": [], "unreadable": [], "checked_by": None, "confidence": None}
        return self.model_copy(update=changes | settled)
