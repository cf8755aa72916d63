"""Working as a student would copy it."""

from typing import Literal

from quorum.schemas.record import Record

Role = Literal["given", "conversion", "equation", "formula", "numbers", "result"]
"""An `equation` is a law as it is stated, and a `formula` has what is sought alone on its left."""

YOUR_EDIT = "Your edit"
"""The note on a step that a person wrote."""


class Piece(Record):
    """Part of a line of mathematics. A narrow screen may break the line between its pieces."""

    role: Role
    text: str
    """In plain Unicode. A piece that continues a line begins with its sign: `= 10 m/s`."""
    latex: str = ""
    """Empty where there is only the text."""
    meaning: str = ""
    """What a given stands for, and where it comes from if the problem does not state it."""


class WorkedStep(Record):
    goal: str = ""
    law: str = ""
    lines: list[list[Piece]] = []
    text: str = ""
    """The formula, the numbers put in and the result: all of `lines`, on one line."""
    latex: str = ""
    name: str = ""
    """The output of the plan's step that this shows."""
    note: str = ""
    """How its value was settled, if by a person's edit or by votes."""
