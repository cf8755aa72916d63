"""Read a problem into what it gives and what it asks, with no model."""

from dataclasses import dataclass

from quorum.core.laws.asked import Asked, read_asked
from quorum.core.laws.givens import Given, read_givens
from quorum.core.laws.kinds import likeliest
from quorum.core.laws.passage import read_passage

__all__ = ["Asked", "Given", "Question", "asks_again", "read_question"]


@dataclass(frozen=True)
class Question:
    """Both are in the order of the text, and no name is used twice."""

    givens: tuple[Given, ...]
    asked: tuple[Asked, ...]


def asks_again(asked: Asked, given: Given) -> bool:
    """Whether what is asked is the given itself, in another unit."""
    unit, stated = asked.unit, given.quantity.unit
    same_kind = given.kind is not None and given.kind is likeliest(asked.evidence)
    return same_kind and unit is not None and unit != stated and unit.dimension == stated.dimension


def read_question(problem: str) -> Question:
    """Safe on any text: what is not understood is left out or left unsure."""
    passage = read_passage(problem)
    givens = read_givens(passage)
    return Question(givens, read_asked(passage, givens))
