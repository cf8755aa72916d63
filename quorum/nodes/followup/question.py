"""Answer a question about a solution from its working. Every model gets the same short prompt."""

import asyncio
from collections.abc import Sequence

from quorum.nodes.followup.explanation import Explanation, explanation_of
from quorum.nodes.prompting import DATA_RULE, tagged
from quorum.schemas.followup import Exchange
from quorum.schemas.solution import Solution
from quorum.tools.models.choice import Role
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.gateway import LimitReached
from quorum.tools.models.prompt import Prompt
from quorum.tools.session import Session

ROLE: Role = "solver"

_SYSTEM = (
    "You explain a worked solution to a student. Answer the student's question in at most five short "
    "sentences of plain text, with no LaTeX, headings or lists. Use the working and its numbers as they "
    "are. Write any new calculation in full, as in 6 N / 2 kg = 3 m/s^2. If the working does not answer "
    f"the question, say so. {DATA_RULE}"
)
_REMEMBERED = 2
_LONGEST_WORKING = 6000


async def answer(
    question: str, solution: Solution, earlier: Sequence[Exchange], session: Session
) -> Explanation:
    """A reply with a false calculation is asked for once more. Raises `CallFailed` and `LimitReached`."""
    asked = [each for each in earlier if each.kind == "question"]
    turns = [
        (tagged(question=each.text), each.reply)
        for each in asked
        if each.status != "failed" and not each.outdated
    ]
    user = tagged(problem=solution.problem, working=_working(solution), question=question)
    # The ledger would answer a repeated request with the old reply, so each asking is a new sample.
    first_sample = 2 * sum(each.text == question for each in asked)

    async def reply(sample: int) -> Explanation:
        prompt = Prompt(_SYSTEM, user, tuple(turns[-_REMEMBERED:]), sample=sample)
        text = await session.ask(ROLE, prompt)
        if not text.strip():
            raise CallFailed("The model's reply was empty.")
        return await asyncio.to_thread(explanation_of, text, question, solution)

    first = await reply(first_sample)
    if not first.taken_out:
        return first
    try:
        return min(first, await reply(first_sample + 1), key=lambda each: each.taken_out)
    except (CallFailed, LimitReached):
        return first


def _working(solution: Solution) -> str:
    steps = "\n".join(solution.steps)[:_LONGEST_WORKING]
    lines = [steps, f"Answer: {', '.join(each.text for each in solution.answers)}"]
    if solution.status == "unconfirmed":
        lines.append(f"This answer is not confirmed. {' '.join(solution.doubts)}")
    return "\n".join(lines).strip()
