"""Ask a model whether the problem meets the conditions of a plan's laws, and to check its other steps."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

from pydantic import BaseModel, Field

from quorum.core.plans.copying import is_same_formula
from quorum.core.prose.markup import without_markup
from quorum.core.text.readable import readable
from quorum.nodes.prompting import DATA_RULE, inert, tagged
from quorum.nodes.solve.laws import LAWS, Use, departure, describe_laws, lawless
from quorum.nodes.solve.speech import Task, examples
from quorum.nodes.solve.speech.drafts import Draft
from quorum.schemas.plan import Finding, Plan
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.prompt import Prompt

_MOST_QUESTIONS = 3

READ = f"""\
Code has matched steps of a solution to known laws. Read the problem against each law's conditions, and \
check the steps that match no law. Do no arithmetic.

- Report a breach where the problem's words show that a condition is not met, no other step allows for it, \
and the answer would change. A condition that the problem leaves unsaid is met, as textbooks assume.
- Where a step differs from its law, report it unless the problem gives a reason, such as two equal \
springs or a direction.
- Quote, exactly, the few words of the problem that show the breach.
- For each unmatched step, write the formula for yourself from the problem, and compare. Report a slip where \
the step has a wrong factor, sign or root, or is the formula for another shape or case. Another arrangement \
or sign convention is no slip, nor is a factor that a later step makes up for.
- Report a slip, too, where a matched law is the one for another body, shape or direction, or where a known \
has another of the problem's numbers in place of its own.
- Report nothing if the solution is sound.

{DATA_RULE}"""


class Breach(BaseModel):
    step: str = Field(description="The output of the step at fault.")
    quote: str = Field(description="Words of the problem, copied exactly.")
    message: str = Field(description="Which condition is not met, and what should be used instead.")


class Slip(BaseModel):
    step: str = Field(description="The output of the step, or the name of the known, at fault.")
    message: str = Field(description="What is wrong with it.")
    right: str = Field(description="The formula or value that it should have, in the plan's names.")


class ConditionsReply(Draft):
    if_absent: ClassVar[dict[str, Any]] = {"slips": []}

    breaches: list[Breach]
    slips: list[Slip]


def describe_uses(uses: Sequence[Use]) -> str:
    """For a prompt: each step with its law, and what to look out for."""
    lines = []
    for use in uses:
        found = use.match
        lines.append(f"The step for {use.step} applies:" if found.is_exact else departure(use.step, found))
        lines.append(describe_laws(found.form.laws))
        lines += [
            f"The equations {does}. Where it applies, {trap.reason}." for trap, does in use.traps.items()
        ]
    return "\n".join(lines)


async def read_all(task: Task, plan: Plan, described: str) -> list[Finding]:
    """One call for every law and every other step. `described` is the plan as the model is shown it."""
    unmatched = "\n".join(f"{step.output}: {step.formula}" for step in lawless(plan, task.uses))
    laws = describe_uses(task.uses)
    question = tagged(problem=task.facts.problem, plan=described, laws=laws, unmatched=unmatched)
    reply = await task.session.ask_for(ConditionsReply, task.role, Prompt(READ, question, sample=task.sample))
    breaches = [
        one for each in reply.breaches for one in if_quoted(each.step, each.quote, each.message, task)
    ]
    return breaches + [one for each in reply.slips for one in _if_changed(each, plan)]


def _if_changed(slip: Slip, plan: Plan) -> list[Finding]:
    """A slip stands only if it is in the plan, and what is to replace it is something else."""
    written = {step.output: step.formula for step in plan.steps} | {k.name: k.value for k in plan.knowns}
    was = written.get(slip.step)
    if not was or not slip.right.strip() or is_same_formula(was, slip.right, slip.step):
        return []
    text = f"For {slip.step}, {was} should be {readable(slip.right).strip()}. {readable(slip.message)}"
    return [Finding(step=slip.step, kind=LAWS, message=text, by="audit")]


def if_quoted(step: str | None, quote: str, message: str, task: Task) -> list[Finding]:
    """A finding stands only if the words that it rests on are the problem's."""
    pieces = [_words(piece) for piece in re.split(r"\.\.\.|…", quote)]
    problem = _words(task.facts.problem)
    if not any(piece.strip() for piece in pieces) or not all(p in problem for p in pieces if p.strip()):
        return []
    flagged = step if any(use.step == step for use in task.uses) else None
    text = f"The problem says “{readable(quote).strip()}”. {readable(message)}"
    return [Finding(step=flagged, kind=LAWS, message=text, by="audit")]


async def ask_each(task: Task) -> list[Finding]:
    """A model that misses a trap while it solves can still read the problem for it, if asked that alone."""
    traps = {trap: (use.step, does) for use in task.uses for trap, does in use.traps.items()}
    for trap, (step, does) in list(traps.items())[:_MOST_QUESTIONS]:
        choices = [each.capitalize() for each in sorted(trap.safe + trap.sprung)]
        question = f"{inert(task.facts.problem)}\n\n{trap.question} Choices: {'; '.join(choices)}."
        grammar = "root ::= " + " | ".join(f'"{each}"' for each in choices)
        reply = await task.session.ask(task.role, replace(examples.CHOICE, user=question, grammar=grammar))
        choice = reply.strip(' \n.*"').lower()
        if choice in trap.sprung:
            return [
                Finding(step=step, kind=LAWS, message=f"The equations {does}, but {trap.reason}.", by="audit")
            ]
        if choice not in trap.safe:
            raise CallFailed("The model's reply was none of the choices.")
    return []


def _words(text: str) -> str:
    """With a space on either side of each, so that one is not found inside another."""
    words = re.findall(r"[^\W\d]+|\d+", without_markup(text).text.casefold())
    return f" {' '.join(words)} "
