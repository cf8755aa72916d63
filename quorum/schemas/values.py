"""Values, and the votes that decided them."""

from typing import Literal

from quorum.schemas.record import Record


class Value(Record):
    name: str = ""
    kind: Literal["number", "expression", "words"] = "number"
    text: str
    """A number is kept exactly: a whole number, a fraction or a float's repr."""
    unit: str = ""


class Vote(Record):
    step: str
    voter: str
    """`formula`, or `agent N`."""
    value: Value | None = None
    discarded: str | None = None
    """Why the vote does not count."""
    unreachable: bool = False
    """The agent's model or sandbox was out of service."""
    agrees: bool = False
    program: str | None = None
    """The hash under which the store holds the agent's program."""


class Variable(Record):
    name: str
    value: float | None = None
    unit: str | None = None
    text: str
    """For display."""
    exact: Value
    step: int
    """The position in the plan, from 1, of the step that made it."""
    votes: list[Vote] = []
    doubt: str | None = None
