"""The argument route: a model solves algebra in its own words, and the core follows it line by line."""

import asyncio
import re
from dataclasses import replace

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.grammar import Dialect
from quorum.core.prose.boxed import has_box
from quorum.core.prose.final_answer import announcement_in, final_answer_in
from quorum.core.prose.qualifiers import Stated
from quorum.core.text.readable import readable
from quorum.core.working import check_solution
from quorum.nodes.prompting import inert
from quorum.nodes.quantities import from_text
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.speech import Task, examples
from quorum.schemas.solution import Check
from quorum.schemas.solve import Attempt
from quorum.schemas.values import Value

NO_ANSWER = "The working ends with no answer."
_IN_A_BASE = re.compile(r"\d_\{?\d")


async def by_argument(task: Task) -> Attempt:
    reply = await ask_for_working(task)
    return await asyncio.to_thread(followed, reply, task.facts)


async def ask_for_working(task: Task) -> str:
    task.session.working("Working it out")
    shown = examples.WORKING_IN_PARTS if task.facts.parts else examples.WORKING
    prompt = replace(shown, user=inert(task.facts.problem), sample=task.sample)
    return await task.session.ask(task.role, prompt, shown_as="Working")


def followed(reply: str, facts: Facts) -> Attempt:
    if not (answers := answers_in(reply, facts)):
        return Attempt(route="argument", error=NO_ANSWER)
    steps = ["The model's own working follows.", *lines_of(reply)]
    return Attempt(route="argument", answers=answers, steps=steps, checks=[_check_lines(reply)])


def answers_in(reply: str, facts: Facts) -> list[Value]:
    """What the reply boxes or announces, of whatever kind. Empty if it commits to nothing."""
    announced = announcement_in(reply, explicit=True).strip()
    if not announced and not has_box(reply):
        return []
    try:
        stated = final_answer_in(reply, Dialect(), several=bool(facts.parts))
    except CoreError:
        return [Value(name="answer", kind="words", text=announced)] if announced else []
    return [_value_of(each, facts) for each in stated]


def lines_of(reply: str) -> list[str]:
    """A displayed formula is one line, however many it was written on."""
    joined = re.sub(r"(?s)\\\[.*?\\\]", lambda found: " ".join(found[0].split()), reply)
    return [text for line in joined.splitlines() if (text := readable(line).strip())]


def _value_of(stated: Stated, facts: Facts) -> Value:
    """A numeral in another base stays as it is written, and so does a value with words that bear on it."""
    text = f"{stated.bound} {stated.value} {stated.unread}".strip().removesuffix(".")
    part = label if (label := stated.label.strip("()")) in facts.parts else ""
    if text != stated.value.strip().removesuffix(".") or _IN_A_BASE.search(text):
        return Value(name="answer", kind="words", text=text, part=part)
    return from_text("answer", text, facts.problem).model_copy(update={"part": part})


def _check_lines(reply: str) -> Check:
    try:
        report = check_solution(reply)
    except CoreError as error:
        return Check(name="arithmetic", passed=None, detail=f"The core could not follow the working: {error}")
    if false := report.first_false:
        line = readable(false.text)
        # A rough decimal is usually a look at an exact answer, and not a step towards it.
        passed = None if "≈" in line else False
        return Check(name="arithmetic", passed=passed, detail=f"A line of the working is false: {line}")
    detail = "The core found no false line in the working, but it does not check the reasoning."
    return Check(name="arithmetic", passed=None, detail=detail)
