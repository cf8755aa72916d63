"""Prepare the lesson for a problem. The solver has one turn at each problem, however many pupils ask.

What it finds is kept under a hash of the problem alone. It never sees a key, so no key is kept, and
nothing kept says who asked.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakKeyDictionary

from langgraph.pregel import Pregel
from langgraph.store.base import BaseStore

from quorum.core.tutoring.lesson import Lesson
from quorum.core.tutoring.preparing import first_lesson, lacks_a_method, solved_lesson, while_checking
from quorum.core.tutoring.recipes import Findings
from quorum.errors import QuorumError
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solving import attempts_aside
from quorum.nodes.tutor.recipes import findings_of, recipes_of
from quorum.nodes.tutor.samples import sampled
from quorum.schemas.progress import OnProgress, Progress
from quorum.schemas.record import Record
from quorum.schemas.runs import ModelChoice
from quorum.schemas.usage import Usage
from quorum.tools.models.allowance import Accounts, payer
from quorum.tools.models.choice import lasting_name
from quorum.tools.models.ledger import Ledger
from quorum.tools.models.prompt import digest
from quorum.tools.resources import Resources, Supplied, new_run_id

_KEPT = ("quorum", "lessons")
_UNSETTLED_SECONDS = 24 * 3600.0
"""How long a solve that confirmed nothing stands. A better model may have been set up by then."""
_STOPPED_SECONDS = 300.0
"""After an outage or a limit, how long a problem with a key goes without another try."""
_MOST_ROUNDS = 2
_NO_METHOD = "No checked method was found, so the tutor marks answers and gives only general help."


@dataclass(frozen=True)
class Prepared:
    lesson: Lesson
    usage: Usage = field(default_factory=Usage)
    notes: tuple[str, ...] = ()
    """For whoever set the problem. They may hold the answer."""


class _Outcome(Record):
    findings: Findings = Findings()
    why: str = ""
    """Why no answer was confirmed."""
    was_stopped: bool = False
    until: float | None = None
    """When it lapses."""
    rounds: int = 0
    """Of further tries, after the solver's own."""


@dataclass
class _Solve:
    is_wanting: Callable[[_Outcome], bool]
    started: float = field(default_factory=time.monotonic)
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    listeners: list[Callable[[Progress], object]] = field(default_factory=list)
    outcome: _Outcome = field(
        default_factory=lambda: _Outcome(why="the solver was stopped", was_stopped=True)
    )
    account: Ledger = field(default_factory=lambda: Ledger(new_run_id(), None))
    error: QuorumError | None = None
    payer: tuple[Accounts, str] | None = field(default_factory=payer.get)
    """Whoever asked first, on a service that limits spending."""

    def tell(self, event: Progress) -> None:
        for listener in self.listeners:
            with suppress(Exception):  # one pupil's closed page must not stop the solve that others await
                listener(_progress(event.message, event.fraction))


_solves: WeakKeyDictionary[Resources, dict[str, _Solve]] = WeakKeyDictionary()
_unreported: WeakKeyDictionary[Resources, dict[str, Usage]] = WeakKeyDictionary()
"""What each solve cost, until the user who began it is told."""


async def prepare_lesson(
    problem: str,
    key: str = "",
    *,
    solver: Pregel[Any, Any, Any, Any],
    resources: Resources,
    store: BaseStore | None,
    on_progress: OnProgress = None,
    patience: float | None = None,
    may_solve: bool = True,
) -> Prepared:
    """Raises `CoreError` for a problem with no answer and no key.

    The lesson is still `pending` if the solver was stopped, or has run for `patience` seconds and goes on.
    """
    lesson = await asyncio.to_thread(first_lesson, problem, key)
    if lesson.material.basis != "pending":
        return Prepared(lesson, notes=tuple(filter(None, [lesson.material.dispute])))

    def is_wanting(outcome: _Outcome) -> bool:
        """Whether to have more tries. Only a key can tell a lone route that is right."""
        may_try = key and outcome.findings.is_by_small_model and outcome.rounds < _MOST_ROUNDS
        return bool(may_try) and lacks_a_method(problem, solved_lesson(problem, key, outcome.findings))

    name, solves = digest(problem), _solves.setdefault(resources, {})
    outcome = await _kept(store, name)
    if outcome and outcome.was_stopped and (not key or name in solves):
        outcome = None
    if outcome is None or (may_solve and await asyncio.to_thread(is_wanting, outcome)):
        if not may_solve:
            return Prepared(lesson)
        if not (solve := solves.get(name)):
            solve = solves[name] = _Solve(is_wanting)
            resources.in_background(
                f"lesson {id(solve)}", lambda: _run(solve, problem, solver, resources, store)
            )
        if not await _awaited(solve, on_progress, patience):
            lesson = while_checking(lesson, is_being_checked=True)
            return Prepared(lesson, notes=("The answer is still being checked, and the steps prepared.",))
        if solve.error and not key:
            raise solve.error
        outcome = solve.outcome
    if not outcome.was_stopped:
        lesson = await asyncio.to_thread(solved_lesson, problem, key, outcome.findings)
    return Prepared(lesson, _unreported.get(resources, {}).pop(_bill(name), Usage()), _notes(lesson, outcome))


async def finish_preparing(resources: Resources) -> None:
    """Wait for the solves that are still going on, which closing the client would stop."""
    for solve in list(_solves.get(resources, {}).values()):
        await solve.ended.wait()


def _notes(lesson: Lesson, outcome: _Outcome) -> tuple[str, ...]:
    material = lesson.material
    if material.dispute:
        return (material.dispute,)
    if not material.key:
        return (f"No answer was confirmed ({outcome.why}). Give one to have attempts marked.",)
    if outcome.was_stopped:
        return (f"The answer has not been checked yet ({outcome.why}), so there is only general help.",)
    return () if material.has_method else (_NO_METHOD,)


def _bill(name: str) -> str:
    return digest(name, paying[1]) if (paying := payer.get()) else name


def _progress(message: str, fraction: float | None = None) -> Progress:
    return Progress(run_id="", stage="lesson", message=message, fraction=fraction)


async def _kept(store: BaseStore | None, name: str) -> _Outcome | None:
    item = await store.aget(_KEPT, name) if store else None
    outcome = _Outcome(**item.value) if item else None
    return outcome if outcome and (outcome.until is None or time.time() < outcome.until) else None


async def _awaited(solve: _Solve, on_progress: OnProgress, patience: float | None) -> bool:
    """Whether it ended in time. A caller who gives up or is cancelled leaves it running for the others."""
    left = None if patience is None else solve.started + patience - time.monotonic()
    if left is not None and left <= 0:
        return solve.ended.is_set()
    context = copy_context()

    def listener(event: Progress) -> None:
        if on_progress:  # a graph's writer works only in the graph's context
            context.run(on_progress, event)

    listener(_progress("Getting the lesson ready"))
    solve.listeners.append(listener)
    try:
        await asyncio.wait_for(solve.ended.wait(), left)
    except TimeoutError:
        return False
    finally:
        solve.listeners.remove(listener)
    return True


async def _run(
    solve: _Solve,
    problem: str,
    solver: Pregel[Any, Any, Any, Any],
    resources: Resources,
    store: BaseStore | None,
) -> None:
    payer.set(solve.payer)

    async def keep(outcome: _Outcome) -> None:
        solve.outcome = outcome
        if store and solve.account.calls:  # one that made no call costs nothing to try again
            await store.aput(_KEPT, digest(problem), outcome.model_dump(mode="json"), index=False)

    try:
        kept = await _kept(store, digest(problem))  # another solve may have ended since the caller looked
        await keep(
            kept if kept and not kept.was_stopped else await _solved(solve, problem, solver, resources)
        )
        while await asyncio.to_thread(solve.is_wanting, solve.outcome):
            await keep(await _tried_again(solve, problem, resources))
    except Exception:
        logging.getLogger(__name__).exception("A lesson could not be prepared.")
    finally:
        del _solves[resources][digest(problem)]
        if solve.account.calls:
            _unreported.setdefault(resources, {})[_bill(digest(problem))] = Usage.of(solve.account.calls)
        solve.ended.set()


async def _solved(
    solve: _Solve, problem: str, solver: Pregel[Any, Any, Any, Any], resources: Resources
) -> _Outcome:
    try:
        options = resources.settings.run_options({"approve": False})
        context = Supplied(resources, options, "", _fit_for_children(resources))
        solution, attempts, lead = await attempts_aside(solver, problem, context, solve.tell, solve.account)
    except QuorumError as error:
        solve.error = error
        return _Outcome(why=str(error), was_stopped=True, until=time.time() + _STOPPED_SECONDS)
    why = solution.error or "the routes did not settle it"
    if solution.resumable:
        return _Outcome(why=why, was_stopped=True, until=time.time() + _STOPPED_SECONDS)
    findings = await asyncio.to_thread(
        findings_of, solution, attempts, lead, await facts_of(solution.problem)
    )
    is_small = resources.gateway.model("solver", context.models).profile.name == "small"
    return _Outcome(
        findings=replace(findings, is_by_small_model=is_small),
        why=why,
        until=None if findings.key else time.time() + _UNSETTLED_SECONDS,
    )


async def _tried_again(solve: _Solve, problem: str, resources: Resources) -> _Outcome:
    """With the methods of one more round. They confirm no answer, since a key decided that they were made."""
    outcome, facts = solve.outcome, await facts_of(problem)
    solve.tell(_progress("Looking for a method to teach"))
    attempts = await sampled(facts, resources, _fit_for_children(resources), solve.account, outcome.rounds)
    recipes = (*outcome.findings.recipes, *await asyncio.to_thread(recipes_of, attempts, facts))
    findings = replace(outcome.findings, recipes=recipes)
    return outcome.model_copy(update={"findings": findings, "rounds": outcome.rounds + 1})


def _fit_for_children(resources: Resources) -> dict[str, ModelChoice]:
    """A pupil may have typed the problem, so the tutor's model stands in for any that bars under-18s."""
    models = resources.gateway.models
    stand_in = models["tutor"]
    if stand_in.bars_children:  # it is never the default, so the operator chose it
        return {}
    if stand_in.provider == "custom":  # a caller's own model cannot be named for another role
        stand_in = resources.gateway.named("embedded")
    choice = ModelChoice(name=lasting_name(stand_in.name), profile=stand_in.profile.name)
    return {role: choice for role, model in models.items() if model.bars_children}
