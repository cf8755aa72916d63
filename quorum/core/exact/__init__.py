"""The exact tier: questions that the core answers alone, and only when it has understood every word."""

from quorum.core.exact.answers import ExactAnswer, ExactValue
from quorum.core.exact.questions import answer_exactly

__all__ = ["ExactAnswer", "ExactValue", "answer_exactly"]
