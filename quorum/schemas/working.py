"""Working as a student would copy it."""

from quorum.schemas.record import Record


class WorkedStep(Record):
    goal: str = ""
    law: str = ""
    text: str = ""
    """The formula, the numbers put in and the result."""
    latex: str = ""
