"""Values, and the votes that decided them."""

from typing import Literal

from quorum.schemas.record import Record

Kind = Literal[
    "number", "expression", "complex", "list", "set", "vector", "matrix", "interval", "choice", "words"
]
"""A `choice` is a yes, a no, a letter or a short phrase that was computed. `words` were only stated."""


class Value(Record):
    name: str = ""
    kind: Kind = "number"
    text: str
    """A number is whole, a fraction or a float's repr. Other mathematics is in the core's grammar."""
    unit: str = ""
    """Of the value, or of each of its entries."""
    form: str = ""
    """The closed form of a number, such as `3*sqrt(2)`, where one is known."""
    part: str = ""
    """The label of the part of the problem that it answers, such as `a`."""
    question: str = ""
    """For a choice, the problem's words that it was found to answer."""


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
