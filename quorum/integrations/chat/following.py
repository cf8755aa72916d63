"""Tell what a message that follows a solution is for. A model reads it, and code checks what it restates."""

import asyncio
import re
from contextlib import suppress
from typing import Literal

from quorum.core.bounds.errors import CoreError
from quorum.core.exact import answer_exactly
from quorum.core.prose.mentions import find_quantities
from quorum.errors import InputError
from quorum.nodes.followup.question import ROLE
from quorum.nodes.prompting import DATA_RULE, tagged
from quorum.schemas.solution import Solution
from quorum.tools.models.prompt import Prompt
from quorum.tools.session import Session

Purpose = Literal["problem", "question", "mine"]

_SYSTEM = f"""\
A student was given the answer to a problem, and has sent another message, which is in <question>. \
Reply with one of these and nothing else.
NEW, if the message is another problem that can be understood by itself.
ABOUT, if it asks about the solution or remarks on it.
MINE, if it is the student's own answer or working, to be checked.
CHANGED: and then the whole problem as it now stands, if the message changes the problem, adds to it, or \
asks for another value. Copy each number and unit as it is written. Do not solve it.
{DATA_RULE}"""
_EARLIER = {"problem": "A 3 kg trolley is pushed with 12 N. Find its acceleration.", "answer": "4 m/s^2"}
_EXAMPLES = tuple(
    (tagged(**_EARLIER, question=message), reply)
    for message, reply in (
        ("why did you divide?", "ABOUT"),
        ("and if it's 6 kg?", "CHANGED: A 6 kg trolley is pushed with 12 N. Find its acceleration."),
        ("How long does a stone take to fall 20 m?", "NEW"),
        ("I got 36", "MINE"),
    )
)
_REPLY = re.compile(r"\W*(?:(?P<word>NEW|ABOUT|MINE)\W*|CHANGED[*:\s]+(?P<problem>\S.*))", re.DOTALL)
_PURPOSES: dict[str, Purpose] = {"NEW": "problem", "ABOUT": "question", "MINE": "mine"}
_UNCLEAR = "I could not tell how that follows from the last problem. Please write the whole problem out."


async def purpose_of(message: str, earlier: Solution, session: Session) -> tuple[Purpose, str]:
    """What to do, and the text to do it with. Raises `InputError`, `CallFailed` and `LimitReached`."""
    if await asyncio.to_thread(_stands_alone, message):
        return "problem", message
    answer = ", ".join(each.text for each in earlier.answers) or earlier.trust
    user = tagged(problem=earlier.problem, answer=answer, question=message)
    await session.start_clock([ROLE])
    session.working("Reading the message")
    async with asyncio.timeout(session.ledger.clock.left):
        read = _REPLY.fullmatch((await session.ask(ROLE, Prompt(_SYSTEM, user, _EXAMPLES))).strip())
    if read and read["word"]:
        return _PURPOSES[read["word"]], message
    if read:
        restated, known = read["problem"], f"{earlier.problem}\n{answer}"
        if await asyncio.to_thread(_keeps_to, restated, message, known):
            return "problem", restated
    raise InputError(_UNCLEAR)


def _stands_alone(message: str) -> bool:
    """Whether it sets the exact tier a task. Bare mathematics, such as `x = 5`, may be an answer."""
    with suppress(CoreError):
        return bool(re.match(r"[A-Za-z']{3,} ", message) and answer_exactly(message))
    return False


def _keeps_to(problem: str, message: str, earlier: str) -> bool:
    """Whether a restated problem has every figure of the message, and none that came from nowhere."""
    stated, new = {each.value for each in find_quantities(problem)}, find_quantities(message)
    in_figures = {each.value for each in new if re.search(r"\d", each.text)}
    return in_figures <= stated <= {each.value for each in (*new, *find_quantities(earlier))}
