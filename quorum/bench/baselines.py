"""The same model with no Quorum: a direct answer, one program, and the majority of three."""

import asyncio
import re
import time
from dataclasses import dataclass, replace

from quorum.bench.options import Baseline
from quorum.bench.problems import Problem
from quorum.bench.results import Cause, Result, marked, missed
from quorum.core.bounds.errors import CoreError
from quorum.core.judging.voting import tally_by
from quorum.nodes.prompting import inert
from quorum.nodes.quantities import as_number, from_output, quantity
from quorum.nodes.solve.agreement import same_answers
from quorum.schemas.usage import Call, Totals
from quorum.schemas.values import Value
from quorum.tools.models.failures import CallFailed, Unreachable
from quorum.tools.models.gateway import LimitReached
from quorum.tools.models.ledger import Ledger
from quorum.tools.models.prompt import Prompt
from quorum.tools.resources import Resources
from quorum.tools.sandbox import SandboxUnavailable

_DIRECT = 'Solve the problem. End with "The answer is" and the value.'
_PROGRAM = (
    "Write a short Python program that solves the problem, and sets `answer` to the value in the unit "
    "asked for, or else in SI units. `math`, NumPy as `np`, SymPy as `sp` and SciPy are there. Reply with "
    "code alone."
)
_SMALL_PROGRAM = "Solve the problem with a short Python program. The last line sets `answer`."
"""Told about units, a small model converts values that need no converting."""
_EXAMPLES = (
    (
        "A library had 340 books. It lent out 85 and bought 12 new ones. How many books are on its shelves?",
        "books_at_first = 340\nbooks_lent = 85\nbooks_bought = 12\n"
        "answer = books_at_first - books_lent + books_bought",
    ),
    (
        "A 400 g puck has 5 J of kinetic energy. How fast is it moving?",
        "mass = 0.4  # kg\nkinetic_energy = 5  # J\nanswer = math.sqrt(2 * kinetic_energy / mass)",
    ),
    (
        "A tent costs $80 and a stove costs half as much. With 15% off both, what do 4 friends each pay?",
        "tent = 80\nstove = tent / 2\nprice = (tent + stove) * (1 - 15 / 100)\nanswer = price / 4",
    ),
    (
        "A charge of 90 C passes through a 5 ohm coil in half a minute. What power does it take?",
        "charge = 90  # C\nresistance = 5  # ohm\ntime = 30  # s\ncurrent = charge / time\n"
        "answer = current**2 * resistance",
    ),
)
_SHOWN = tuple((problem, f"```python\n{code}\n```") for problem, code in _EXAMPLES)
_AT_HAND = "from math import acos, asin, atan, cos, exp, log, pi, radians, sin, sqrt, tan\n"
"""So that a baseline does not lose for a forgotten import."""
_FENCED = re.compile(r"```[\w ]*\n(.*?)(?:```|$)", re.DOTALL)
_SMALL_REPLY = 1000
_SECONDS = 900.0


@dataclass(frozen=True)
class _Sample:
    value: Value | None = None
    cause: Cause = "no answer"
    detail: str = ""
    calls: tuple[Call, ...] = ()
    seconds: float = 0.0


class Baselines:
    """For one problem. The majority's first program is the one program, so it is paid for once."""

    def __init__(self, problem: Problem, resources: Resources) -> None:
        self._problem, self._resources, self._model = problem, resources, resources.gateway.models["solver"]
        self._programs: list[_Sample] = []

    async def result(self, method: Baseline) -> Result:
        question, small = inert(self._problem.text), self._model.is_local and self._model.profile.compact
        most = _SMALL_REPLY if small else None
        if method == "direct":
            samples = [await self._sample(Prompt(_DIRECT, question, max_tokens=most), run=False)]
        else:
            count, system = 3 if method == "majority" else 1, _SMALL_PROGRAM if small else _PROGRAM
            for number in range(len(self._programs), count):
                prompt = Prompt(system, question, _SHOWN, max_tokens=most, sample=number)
                self._programs.append(await self._sample(prompt, run=True))
            samples = self._programs[:count]
        return await asyncio.to_thread(self._marked, method, samples)

    def _marked(self, method: Baseline, samples: list[_Sample]) -> Result:
        """A tie goes to the earliest sample."""
        usage = Totals.of([call for each in samples for call in each.calls])
        fields = {"usage": usage, "seconds": round(sum(each.seconds for each in samples), 3)}
        if not (values := [each.value for each in samples if each.value]):
            return missed(self._problem, method, samples[0].cause, samples[0].detail, **fields)
        groups = tally_by(values, lambda a, b: same_answers([a], [b])).groups
        value = values[groups[0][0]]
        text = repr(as_number(quantity(value))) if value.kind == "number" else value.text
        return marked(self._problem, method, text, value.unit, **fields)

    async def _sample(self, prompt: Prompt, *, run: bool) -> _Sample:
        ledger, started, settings = Ledger("baseline", None), time.monotonic(), self._resources.settings
        try:
            async with asyncio.timeout(settings.timeout or _SECONDS):
                reply = await self._resources.gateway.ask(
                    self._model, prompt, stage="baseline", ledger=ledger, budget=None, report=lambda *_: None
                )
                sample = await self._run(reply) if run else _Sample(Value(kind="words", text=reply))
        except (TimeoutError, LimitReached):
            sample = _Sample(cause="limit", detail="The time limit was reached.")
        except (Unreachable, SandboxUnavailable) as error:
            sample = _Sample(cause="outage", detail=str(error))
        except CallFailed as error:
            sample = _Sample(detail=str(error))
        return replace(sample, calls=tuple(ledger.calls), seconds=time.monotonic() - started)

    async def _run(self, reply: str) -> _Sample:
        fenced = _FENCED.search(reply)
        execution = await self._resources.sandbox.run(_AT_HAND + (fenced[1] if fenced else reply))
        if execution.error or not execution.outputs:
            return _Sample(cause="program failed", detail=execution.error or "It set no `answer`.")
        try:
            return _Sample(await asyncio.to_thread(from_output, execution.outputs[-1]))
        except CoreError as error:
            return _Sample(cause="program failed", detail=str(error))
