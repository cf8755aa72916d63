"""The narration route: a small model tells its working in words, and the core does every sum again."""

import asyncio

from quorum.core.plans.narrated import calculations_in
from quorum.nodes.solve.checks import check_answers
from quorum.nodes.solve.compact import narration
from quorum.nodes.solve.compact.arithmetic import TARGET
from quorum.nodes.solve.compact.lines import as_plan
from quorum.nodes.solve.reading import Reading
from quorum.nodes.solve.routes.small import with_unit
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.schemas.plan import Unknown
from quorum.schemas.solve import Attempt
from quorum.tools.models.choice import Role
from quorum.tools.session import Session


async def by_narration(reading: Reading, session: Session, role: Role, *, form: int) -> Attempt:
    reply = await session.ask(role, narration.prompt(reading.problem, narration.FORMS[form]))
    attempt = await asyncio.to_thread(recalculated, reply, reading)
    weight = narration.FORMS[form].weigh(len(attempt.variables))
    return attempt.model_copy(update={"weight": weight, "can_confirm": False})


def recalculated(working: str, reading: Reading) -> Attempt:
    stated = [float(mention.quantity.magnitude) for mention in reading.mentions]
    made = calculations_in(working, stated)
    if not made:
        return Attempt(
            route="narration", error="The model's working has no calculation that gives its answer."
        )
    names = [*(each.name for each in made[:-1]), TARGET]
    plan = as_plan(
        (), [(name, each.formula) for name, each in zip(names, made, strict=True)], [Unknown(name=TARGET)]
    )
    leads = {name: each.lead for name, each in zip(names, made, strict=True)}
    steps = [step.model_copy(update={"goal": leads[step.output]}) for step in plan.steps]
    attempt = evaluate_plan("narration", plan.model_copy(update={"steps": steps}), reading)
    answers = [with_unit(answer, reading) for answer in attempt.answers]
    return attempt.model_copy(update={"answers": answers, "checks": check_answers(answers, reading)})
