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
from quorum.core.tutoring.preparing import first_lesson, solved_lesson
from quorum.core.tutoring.recipes import Findings
from quorum.errors import QuorumError
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solving import attempts_aside
from quorum.nodes.tutor.recipes import findings_of
from quorum.schemas.progress import OnProgress, Progress
from quorum.schemas.record import Record
from quorum.schemas.runs import ModelChoice
from quorum.schemas.usage import Usage
from quorum.tools.models.allowance import Accounts, payer
from quorum.tools.models.choice import lasting_name
from quorum.tools.models.prompt import digest
from quorum.tools.resources import Resources, Supplied

_KEPT = ("quorum", "lessons")
_UNSETTLED_SECONDS = 24 * 3600.0
"""How long a solve that confirmed nothing stands. A better model may have been set up by then."""
_STOPPED_SECONDS = 300.0
"""After an outage or a limit, how long a problem with a key goes without another try."""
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


@dataclass
class _Solve:
    started: float = field(default_factory=time.monotonic)
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    listeners: list[Callable[[Progress], object]] = field(default_factory=list)
    outcome: _Outcome = field(
        default_factory=lambda: _Outcome(why="the solver was stopped", was_stopped=True)
    )
    usage: Usage = field(default_factory=Usage)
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
    name, solves = digest(problem), _solves.setdefault(resources, {})
    running = solves.get(name)
    outcome = None if running else await _kept(store, name)
    if outcome is None or (outcome.was_stopped and not key):
        if not may_solve:
            return Prepared(lesson)
        if not (solve := running or solves.get(name)):
            solve = solves[name] = _Solve()
            resources.in_background(
                f"lesson {id(solve)}", lambda: _run(solve, problem, solver, resources, store)
            )
        if not await _awaited(solve, on_progress, patience):
            lesson = replace(lesson, material=replace(lesson.material, is_being_checked=True))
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
    try:
        kept = await _kept(store, digest(problem))  # another solve may have ended since the caller looked
        solve.outcome = (
            kept if kept and not kept.was_stopped else await _solved(solve, problem, solver, resources)
        )
        if store and solve.usage.model_calls:  # one that made no call costs nothing to try again
            await store.aput(_KEPT, digest(problem), solve.outcome.model_dump(mode="json"), index=False)
    except Exception:
        logging.getLogger(__name__).exception("A lesson could not be prepared.")
    finally:
        del _solves[resources][digest(problem)]
        if solve.usage.model_calls:
            _unreported.setdefault(resources, {})[_bill(digest(problem))] = solve.usage
        solve.ended.set()


async def _solved(
    solve: _Solve, problem: str, solver: Pregel[Any, Any, Any, Any], resources: Resources
) -> _Outcome:
    try:
        options = resources.settings.run_options({"approve": False})
        context = Supplied(resources, options, "", _fit_for_children(resources))
        solution, attempts, lead = await attempts_aside(solver, problem, context, solve.tell)
    except QuorumError as error:
        solve.error = error
        return _Outcome(why=str(error), was_stopped=True, until=time.time() + _STOPPED_SECONDS)
    solve.usage, why = solution.usage, solution.error or "the routes did not settle it"
    if solution.resumable:
        return _Outcome(why=why, was_stopped=True, until=time.time() + _STOPPED_SECONDS)
    findings = await asyncio.to_thread(
        findings_of, solution, attempts, lead, await facts_of(solution.problem)
    )
    return _Outcome(
        findings=findings, why=why, until=None if findings.key else time.time() + _UNSETTLED_SECONDS
    )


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
