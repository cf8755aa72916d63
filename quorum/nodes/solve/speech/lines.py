"""Speak to a small model: examples to imitate, and replies in plain lines that code reads."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace

from quorum.core.algebra.formula import read_equation
from quorum.core.algebra.systems import Underdetermined
from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.python_source import identifier
from quorum.core.text.readable import readable
from quorum.core.units import read_unit, si_unit
from quorum.nodes.prompting import inert
from quorum.nodes.quantities import quantity
from quorum.nodes.solve.speech import Refusal, Speech, Task, Underspecified, Written, conditions, examples
from quorum.nodes.solve.speech.outlines import plan_from
from quorum.schemas.plan import Finding, Plan
from quorum.schemas.solution import Routing
from quorum.schemas.solve import Assignment, Try
from quorum.schemas.values import Value
from quorum.tools.models.failures import CallFailed
from quorum.tools.session import Session

_AT_HAND = """\
from math import acos, asin, atan, ceil, cos, degrees, exp, floor, log, log10, pi, radians, sin, sqrt, tan
"""
_FOR_ALGEBRA = """\
import itertools
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations
from math import comb, perm
from sympy import *
from itertools import product
a, b, c, d, f, g, h, j, k, m, n, p, q, r, s, t, u, v, w, x, y, z = symbols("a:d f:h j k m n p:z")
e, i = E, I
"""
_FENCED = re.compile(r"```\w*\n(.*?)(?:```|$)", re.DOTALL)
_AS_PYTHON = str.maketrans("₀₁₂₃₄₅₆₇₈₉×·−", "0123456789**-") | str.maketrans(
    {"^": "**", "²": "**2", "³": "**3", "π": "pi"}
)
_MOST_LAWS = 3


class Lines(Speech):
    async def route(self, problem: str, session: Session) -> Routing:
        reasoning = "A small model starts every problem the same way, and does more only if there is doubt."
        return Routing(tier="medium", by="rules", confidence=1.0, reasoning=reasoning)

    async def plan(self, task: Task, *, voted_on: bool) -> Plan | Refusal:
        return await _set_up(task, "")

    async def revise(self, task: Task, plan: Plan, findings: Sequence[Finding]) -> Plan | Refusal:
        """It is shown the findings but not the plan, which it would copy. So it sets the problem up anew."""
        notes = " ".join(each.message for each in findings)
        return await _set_up(replace(task, sample=task.sample - 1), f"\nNote: {notes}")

    async def conditions(self, task: Task, plan: Plan) -> list[Finding]:
        return await conditions.ask_each(task)

    async def audit(self, task: Task, plan: Plan) -> list[Finding]:
        if breaches := await self.conditions(task, plan):
            return breaches
        lines = [f"{each.name} = {each.value} {each.unit}".rstrip() for each in plan.knowns]
        for step in plan.steps:
            if step.formula:
                lines.append(step.formula if "=" in step.formula else f"{step.output} = {step.formula}")
        question = inert("\n".join([task.facts.problem, *lines]))
        reply = await task.session.ask(task.role, replace(examples.AUDIT, user=question, sample=task.sample))
        if reply.strip().startswith("Sound"):
            return []
        if not (wrong := re.fullmatch(r"Wrong (\w+): (.+)", reply.strip())):
            raise CallFailed("The model's reply was not in the form asked for.")
        flagged = wrong[1] if any(each.output == wrong[1] for each in plan.steps) else None
        return [Finding(step=flagged, message=f"{wrong[1]}: {readable(wrong[2])}", by="audit")]

    async def program(self, task: Task, failed: Sequence[Try]) -> Written | Refusal:
        shown, imports = examples.PROGRAM, _AT_HAND
        if task.facts.is_algebra:
            shown, imports = examples.ALGEBRA_PROGRAM, _FOR_ALGEBRA
        prompt = replace(shown, user=inert(task.facts.problem), sample=task.sample)
        code = _code(await task.session.ask(task.role, prompt, shown_as="Program"))
        return Written(
            imports + code, steps=[line[2:] for line in code.splitlines() if line.startswith("# ")]
        )

    async def step_program(self, assignment: Assignment, session: Session) -> str:
        """The voter works in SI units, and code gives its number the step's unit."""
        step = assignment.step
        if step.kind == "derive" or any(value.kind != "number" for value in assignment.inputs):
            raise CallFailed("A small model is not trusted with symbolic steps.")
        unit = "rad" if read_unit(step.unit).is_angle else si_unit(read_unit(step.unit).dimension).text
        inputs = "".join(
            _assigned(each, assignment.meanings.get(each.name, "")) for each in assignment.inputs
        )
        wanted = ", ".join(filter(None, [step.output, step.goal, f"in {unit}" if unit else ""]))
        question = f"{assignment.problem}\nDo one step only. These are known:\n{inputs}Find {wanted}."
        prompt = replace(examples.PROGRAM, user=inert(question), sample=assignment.number - 1)
        code = _code(await session.ask("coder", prompt))
        labelled = f"result = result if hasattr(result, 'units') else Q(result, {unit!r})"
        return f"{_AT_HAND}{inputs}{code}\n{labelled}"


def refusal_in(reply: str) -> Refusal | None:
    opening, _, rest = reply.strip().partition(": ")
    if opening == "Missing":
        return Refusal(f"The problem seems to lack data: {readable(rest).rstrip('.')}.")
    if opening == "Not a problem":
        return Refusal("This is not a problem to solve: it asks nothing about physics or mathematics.")
    return None


async def _set_up(task: Task, note: str) -> Plan | Refusal:
    laws = "; ".join(f"{law.name}, {read_equation(law.equation).text}" for law in task.laws[:_MOST_LAWS])
    hint = f"\nThese laws may help: {laws.replace('**', '^')}." if laws else ""
    prompt = replace(examples.EQUATIONS, user=inert(task.facts.problem + hint + note), sample=task.sample)
    reply = (await task.session.ask(task.role, prompt, shown_as="Equations")).strip()
    if refusal := refusal_in(reply):
        return refusal
    opening, _, rest = reply.partition(": ")
    if opening == "In words":
        return Plan(worded_answers=[Value(name="answer", kind="words", text=rest)])
    try:
        return await asyncio.to_thread(plan_from, reply, task.facts)
    except Underdetermined as error:
        raise (Underspecified if error.lacking else CallFailed)(str(error)) from None
    except CoreError as error:
        raise CallFailed(str(error)) from None


def _code(reply: str) -> str:
    """Physicists name things `lambda`, `v'` and `μ₀`, and write a power with `^`."""
    fenced = _FENCED.search(reply)
    source = fenced[1] if fenced else reply
    for name in set(re.findall(r"^(\w+)' ?=", source, re.MULTILINE)):
        source = re.sub(rf"(?<![\w'])({name})'", r"\1_prime", source)
    lines = (line.partition("#") for line in source.splitlines())
    return "\n".join(
        re.sub(r"\blambda\b(?![\w ,]*:)", "lambda_", code).translate(_AS_PYTHON) + mark + comment
        for code, mark, comment in lines
    )


def _assigned(value: Value, meaning: str) -> str:
    held = quantity(value)
    unit = "rad" if held.unit.is_angle else si_unit(held.dimension).text
    comment = " ".join(", ".join(filter(None, [meaning, unit])).split())
    return f"{identifier(value.name)} = {held.si:.6g}" + (f"  # {comment}\n" if comment else "\n")
