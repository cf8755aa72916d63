"""The working route: a model solves in its own words, and the core does each calculation again."""

import asyncio
import re
from dataclasses import replace

from quorum.core.algebra.formula import read_formula
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.quantity import Quantity, format_number, format_quantity
from quorum.core.plans.recalculation import Calculation, Working
from quorum.core.text.readable import readable
from quorum.nodes.prompting import inert
from quorum.nodes.quantities import WORKING_FIGURES, stored
from quorum.nodes.solve.assembly import assemble
from quorum.nodes.solve.checks import check_answers, check_numbers
from quorum.nodes.solve.facts import Facts
from quorum.nodes.solve.routes.argument import NO_ANSWER, answers_in, ask_for_working, lines_of
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.nodes.solve.speech import Task, examples
from quorum.nodes.solve.speech.lines import refusal_in
from quorum.schemas.plan import Known, Plan, Step, Unknown
from quorum.schemas.solution import Check
from quorum.schemas.solve import Attempt
from quorum.schemas.values import Value


async def by_working(task: Task) -> Attempt:
    """Working is free to assume what it lacks, so the model is first asked whether anything is missing."""
    question = inert(task.facts.problem)
    task.session.working("Reading the problem")
    if refusal := refusal_in(await task.session.ask(task.role, replace(examples.SOLVABLE, user=question))):
        return Attempt(route="narration", refusal=refusal.reason)
    reply = await ask_for_working(task)
    try:
        return await asyncio.to_thread(recalculated, reply, task.facts)
    except CoreError as error:
        return Attempt(route="narration", error=f"The working could not be followed: {error}")


def recalculated(reply: str, facts: Facts) -> Attempt:
    working, said = Working(reply, facts.problem, facts.mentions), answers_in(reply, facts)
    if not said:
        return Attempt(route="narration", error=NO_ANSWER)
    # The numbers inside a root, a point or an interval are not the answer.
    if any(map(_is_composite, said)):
        return _as_announced(said, reply)
    if not working.answers:
        words = Value(name="answer", kind="words", text=working.answer_text or said[0].text)
        return Attempt(route="narration", answers=[words])
    if any(each.calculation is None for each in working.answers):
        return _as_announced([stored("answer", each.quantity) for each in working.answers], reply)

    plan = _plan_of(working)
    attempt = evaluate_plan("narration", plan, facts)
    if attempt.error:
        return attempt
    used = [each for each in working.calculations if any(step.output == each.name for step in plan.steps)]
    slips = [
        f"{format_number(each.claims[0], 6)} to {format_number(each.value.magnitude, 6)}"
        for each in used
        if each.slipped
    ]
    redone = "The core did each calculation of the working again"
    redone += f", and corrected {', '.join(slips)}." if slips else "."
    unsourced = list(dict.fromkeys(number for each in used for number in each.unsourced))
    checks = [
        check_numbers(unsourced),
        Check(name="arithmetic", passed=True, detail=redone),
        *check_answers(attempt.answers, {}),
    ]
    steps = [_told(each, working) for each in used]
    standing = {
        "can_confirm": bool(plan.knowns) or not facts.mentions,  # it uses the problem's numbers
        "looks_values_up": bool(unsourced) and not any(map(_is_round, unsourced)),
    }
    return attempt.model_copy(update={"checks": checks, "steps": steps, **standing})


def _is_composite(answer: Value) -> bool:
    return answer.kind in ("vector", "matrix", "interval", "complex") or bool(re.search("[a-z]", answer.form))


def _is_round(number: float) -> bool:
    """Whether it has at most two significant figures."""
    return float(f"{number:.2g}") == number


def _told(made: Calculation, working: Working) -> str:
    """The model's words, with the core's numbers."""
    result = format_quantity(Quantity(made.value.magnitude, made.unit), WORKING_FIGURES)
    lead = readable(made.lead).strip(" ,.:")
    lead = lead if lead[1:2] in " _" else lead[0].upper() + lead[1:]  # a symbol keeps its case
    return f"{lead} {read_formula(made.formula).pretty(working.values())} = {result}".strip()


def _goal(lead: str) -> str:
    """The words before a calculation, without the symbols that lead into it."""
    return re.sub(r"(?:,|\bis|\bare)? ?\w+ ?=[^,]*$", "", lead).strip(" ,.:=")


def _as_announced(answers: list[Value], reply: str) -> Attempt:
    """The model's own answer, which can back another route's but establishes nothing."""
    detail = (
        "The working does not write out a calculation that gives its answer, so the core could not redo it."
    )
    return Attempt(
        route="narration",
        answers=answers,
        steps=["The model's own working follows. The core did not recalculate it.", *lines_of(reply)],
        checks=[Check(name="arithmetic", passed=None, detail=detail), *check_answers(answers, {})],
        can_confirm=False,
    )


def _plan_of(working: Working) -> Plan:
    """In bare numbers, as the working is. Each number of the problem's is a known, so it can be varied."""
    return assemble(
        Plan(
            bare_numbers=True,
            knowns=[
                Known(
                    name=each.name, meaning=f"{readable(each.mention.text)} in the problem", value=each.text
                )
                for each in working.givens.values()
            ],
            unknowns=[
                Unknown(name=each.calculation.name, unit=each.quantity.unit.text)
                for each in working.answers
                if each.calculation
            ],
            steps=[
                Step(
                    kind="calculate", goal=_goal(readable(each.lead)), output=each.name, formula=each.formula
                )
                for each in working.calculations
            ],
        )
    )
