"""What the core can tell about a problem from its text, worked out once and off the event loop."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from quorum.core.constants import CONSTANTS
from quorum.core.laws import Law, retrieve
from quorum.core.mentions import Mention, find_quantities
from quorum.core.quantity import format_quantity
from quorum.core.question import Question, read_question

_LAWS = 6


@dataclass(frozen=True)
class Reading:
    problem: str
    mentions: Sequence[Mention]
    question: Question
    laws: Sequence[Law]


async def read(problem: str) -> Reading:
    return await asyncio.to_thread(_read, problem)


@lru_cache(maxsize=256)
def _read(problem: str) -> Reading:
    return Reading(problem, find_quantities(problem), read_question(problem), retrieve(problem, _LAWS))


def describe_laws(laws: Sequence[Law]) -> str:
    """For a prompt: each law with its symbols and conditions, then the constants that they use."""
    lines = [
        f"{law.id}: {law.equation}, where "
        + ", ".join(f"{symbol.name} is {symbol.meaning}" for symbol in law.symbols)
        + f". Conditions: {law.conditions}"
        for law in laws
    ]
    names = dict.fromkeys(symbol.constant for law in laws for symbol in law.symbols if symbol.constant)
    lines += [
        f"{CONSTANTS[name].aliases[0]}: {format_quantity(CONSTANTS[name].quantity, 10)}" for name in names
    ]
    return "\n".join(lines)
