"""What a task is, and the pieces of wording and of work that tasks share."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from quorum.core.bounds.errors import TooLarge, Undefined
from quorum.core.exact.answers import ExactAnswer, NotUnderstood
from quorum.core.exact.qualifiers import Question
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.schoolwork import value_of
from quorum.core.expressions.tree import INFINITY, Name, Node, call, is_call, number, unknowns, walk

Handler = Callable[[re.Match[str], Question], ExactAnswer]

ASK = (
    r"(?:(?:what is|what's|whats|what are|what does|how much is|find|calculate|compute|evaluate"
    r"|determine|work out|give(?: me)?|get|state|take|identify|list|write down):? )?"
)
THE = ASK + r"(?:the )?"
LETTER = r"(?:[^\W\d]|theta)"
GIVEN = r"(?:if|for|when|where|given(?: that)?)"
DEFINED = r"(?:(?:[a-z]\((?P<declared>[^\W\d])\)|y) ?= ?)?"
"""The name that a function is given before its formula."""


def described(nouns: str, adjectives: str = "") -> str:
    """Optional words that only say what the object is, as in " the following quadratic equation"."""
    qualities = "|".join(filter(None, ["following", "given", adjectives]))
    noun = rf"(?: (?:{nouns})s?(?! of )|(?<=following))"
    return rf"(?: (?:the|this|these|each|an?)(?: (?:{qualities}))*{noun}(?: below)?| this| these)?"


EXPRESSION = described(
    "expression|fraction|polynomial|monomial|binomial|trinomial|quadratic|number|integer|decimal|radical|surd"
    "|square root",
    "algebraic|rational|radical|complex|quadratic|mixed|improper|whole|exponential|numerical",
)


_SHOWN_BY = {
    "percent": "%|percent",
    "square root|radical|surd": r"sqrt|root|[√∛∜]|\^",
    r"logarithm\b": "log|ln",
    "repeating|recurring": r"overline|dot|\(|…|\.\.\.",
}


def require_as_described(match: re.Match[str]) -> None:
    """In "the square root 50" and "the percent 35" the noun does more than describe what is written."""
    description = match.string[: match.start("body")]
    for noun, sign in _SHOWN_BY.items():
        if re.search(noun, description, re.IGNORECASE) and not re.search(sign, match["body"]):
            raise NotUnderstood


@dataclass(frozen=True)
class Task:
    wording: str
    handler: Handler
    honours_conditions: bool

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.wording, re.IGNORECASE)


class Tasks(list[Task]):
    def asked(self, *wordings: str, honours_conditions: bool = False) -> Callable[[Handler], Handler]:
        """Enter a handler for text that one of the wordings matches from end to end."""

        def register(handler: Handler) -> Handler:
            self.extend(Task(wording, handler, honours_conditions) for wording in wordings)
            return handler

        return register


def by_algebra(work: Callable[[], ExactAnswer], *nodes: Node) -> ExactAnswer:
    """If SymPy fails on `nodes` there may still be an answer, so the question is left to a model."""
    for part in (part for node in nodes for part in walk(node)):
        if is_call(part, "/") and part.args[1] == number(0):
            evaluate(call("/", number(1), number(0)))  # This raises, with the reason.
        if is_call(part, "/", "^", "factorial") and not unknowns(part) and INFINITY not in walk(part):
            evaluate(part, real=False)  # 1/(2 - 2) and 9^9^9 have no answer, and raise here.
    try:
        return work()
    except (Undefined, TooLarge):
        raise NotUnderstood from None


def not_negative(question: Question, node: Node) -> frozenset[str]:
    """The letters that the conditions keep from being negative."""
    if question.every_letter in (">", "≥"):
        return unknowns(node)
    found = set()
    for condition in question.conditions:
        for left, sign, right in zip(condition.args, condition.signs, condition.args[1:], strict=False):
            smaller, larger = (left, right) if sign in "<≤" else (right, left)
            bound = value_of(smaller)
            if sign in "<≤>≥" and isinstance(larger, Name) and bound is not None and bound >= 0:
                found.add(larger.name)
    return frozenset(found)


def restricts_signs(question: Question) -> bool:
    """Whether the conditions do more than leave out single values."""
    signs = {question.every_letter, *(sign for each in question.conditions for sign in each.signs)}
    return bool(signs - {"", "≠"})
