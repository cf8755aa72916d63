"""One link of working, and what its words say about it."""

from collections.abc import Sequence
from dataclasses import dataclass

from quorum.core.expressions.tree import Node, Relation
from quorum.core.judging.outcome import Outcome, unsure

FOLLOWS = Outcome(True, "exact", "It follows from the lines above.")


@dataclass(frozen=True)
class Cue:
    is_assumed: bool = False
    """It is supposed, as after "let" or "when", or is part of the question."""
    is_supposed: bool = False
    """It is assumed by a word such as "when", so what comes after a comma is claimed."""
    is_conclusion: bool = False
    """It is announced as the answer."""
    is_answer: bool = False
    """It is announced as the result of a calculation on its own line."""
    is_hedged: bool = False
    """Its sentence has words that were not understood, so the lines above cannot make it false."""
    is_qualified: bool = False
    """It has a remark that was not understood, so it is not called false."""
    is_rejected: bool = False
    """The text itself says that it does not hold."""
    struck: int | None = None
    """Which of its alternatives a bare word such as "reject" stands after, counting from 0."""
    is_tried: bool = False
    """It is only put to the test, as after "check"."""
    is_chosen: bool = False
    """It comes after "so", and whatever its sentence rejects comes before that."""

    runs_on: bool = False
    """The next line begins with an equals sign."""

    @property
    def is_claimed(self) -> bool:
        return not (self.is_assumed or self.is_hedged or self.is_qualified or self.is_rejected)


@dataclass(eq=False)
class Step:
    """A step with no `outcome` is taken as given. A later line may change it, as a lost root shows late."""

    line: int
    cue: Cue
    outcome: Outcome | None = None
    slip: str | None = None
    carried_from: int | None = None
    is_opening: bool = False
    """No line of its question had yet been checked."""
    is_stated: bool = False
    """It is part of the question, or is defined by a word such as "let"."""
    is_simplified: bool = False
    """It has the same letters on both sides, so it is either an equation to solve or wrong simplifying."""
    is_used: bool = False
    """A later line was checked against it."""
    is_midway: bool = False
    """An equation was being solved, and the line above had been judged."""
    is_repeat: bool = False
    """It only writes out again an equation that the question has."""
    is_condition: bool = False
    """It only bounds a letter, as x > 0 does, or sets a derivative to zero."""
    is_substitution: bool = False
    """It is a formula with values put in."""
    link: Relation | None = None
    """What it says, if it is a link of a chain."""
    bare: Node | None = None
    """The expression, if it stands on its line with no sign before it."""
    alternatives: Sequence[Relation] = ()
    """What it says, if that is that one of several equations holds."""
    contradicts: Sequence["Step"] = ()
    """The steps on whose account it is false."""
    other_reading: str | None = None
    """How it would be right, if what looks like a margin note is part of it."""

    @property
    def is_decided(self) -> bool:
        return self.outcome is not None and self.outcome.holds is not None

    @property
    def is_false(self) -> bool:
        return self.outcome is not None and self.outcome.holds is False

    def doubt(self, reason: str) -> None:
        self.outcome, self.slip = unsure(reason), None

    def carry(self, wrong_line: int) -> None:
        self.outcome = Outcome(True, "exact", f"It follows from line {wrong_line}, so it is no new error.")
        self.carried_from = wrong_line
