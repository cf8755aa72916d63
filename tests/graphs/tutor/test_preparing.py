"""A lesson is prepared from the solver's attempts, once for a problem."""

import asyncio

import pytest
from langgraph.store.memory import InMemoryStore

from quorum.core.tutoring.preparing import solved_lesson
from quorum.graphs import solve
from quorum.nodes.solve.assembly import assemble
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.presentation import present
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.nodes.solve.routes.working import recalculated
from quorum.nodes.tutor.lessons import finish_preparing, prepare_lesson
from quorum.nodes.tutor.recipes import findings_of
from quorum.schemas.plan import Plan
from quorum.schemas.solution import Solution
from quorum.settings import load_credentials, load_settings
from quorum.tools.resources import Resources
from tests.support.llm import Http
from tests.support.replies import CAR, CAR_SCRIPT, known, plan, step

SPRING = "A spring of 200 N/m is stretched by 10 cm. What force does it exert?"


async def lesson_from(problem, *, working="", drafted=None):
    facts = await facts_of(problem)
    if drafted:
        attempt = evaluate_plan("formulas", assemble(Plan(**drafted)), facts)
    else:
        attempt = recalculated(working, facts)
    answers = [present(each, facts) for each in attempt.answers]
    solution = Solution(run_id="", problem=problem, status="confirmed", answers=answers)
    return solved_lesson(problem, "", findings_of(solution, {"0": attempt}, "0", facts))


@pytest.mark.parametrize("stretch", [("10", "cm"), ("0.1", "m")])
async def test_physics_has_what_is_known_the_law_the_units_the_numbers_and_a_check(stretch):
    force = step("F", "k*x", "N", principle="Hooke's law")
    lesson = await lesson_from(
        SPRING, drafted=plan([known("k", "200", "N/m"), known("x", *stretch)], [force])
    )

    steps = {each.kind: each for each in (*lesson.steps, *lesson.material.closing)}
    assert list(steps) in (
        ["known", *middle, "calculate", "sense"] for middle in (["law", "convert"], ["convert", "law"])
    )
    assert (steps["law"].law, steps["law"].formula) == ("Hooke's law", "F = k·x")
    assert (steps["convert"].answer, steps["calculate"].calculation) == ("0.1 m", "200 × 0.1")
    assert "10 cm" in steps["known"].found


async def test_working_in_bare_numbers_is_given_its_laws():
    problem = "A 1200 kg car accelerates from rest to 20 m/s in 5 s. What is the resultant force on it?"
    working = "a = 20 / 5 = 4 m/s^2\nF = 1200 * 4 = 4800 N\nAnswer: 4800 N"
    lesson = await lesson_from(problem, working=working)
    assert [each.law for each in lesson.steps if each.kind == "law"][-1] == "Newton's second law"


async def test_a_system_of_equations_falls_back_on_the_plans_principle():
    knowns = [known("m1", "3", "kg"), known("m2", "5", "kg"), known("g", "9.8", "m/s^2", "constant")]
    system = "solve([T - m1*g = m1*a, m2*g - T = m2*a], [T, a])"
    drafted = plan(knowns, [step("T", system, "N", principle="Newton's second law")])
    lesson = await lesson_from(
        "Masses of 3 kg and 5 kg hang over a pulley. Find the tension.", drafted=drafted
    )
    assert lesson.steps[1].found == "we use T - m₁·g = m₁·a and m₂·g - T = m₂·a (Newton's second law)"


@pytest.fixture
async def prepare(models):
    store, resources = InMemoryStore(), Resources(load_settings(), load_credentials())

    async def prepared(problem, key="", **more):
        return await prepare_lesson(
            problem, key, solver=solve.graph, resources=resources, store=store, **more
        )

    prepared.store, prepared.resources = store, resources
    yield prepared
    await resources.aclose()


async def test_a_class_that_starts_at_once_shares_one_solve_and_no_key_is_kept(prepare, models):
    models.script(**CAR_SCRIPT)
    progress = []

    class_ = await asyncio.gather(*(prepare(CAR, "10 m/s", on_progress=progress.append) for _ in range(30)))
    calls = len(models.requests)
    wrong, keyless = await prepare(CAR, "777 m/s"), await prepare(CAR)

    assert all(each.lesson.material.has_method for each in (*class_, keyless))
    assert sum(each.usage.model_calls for each in class_) == calls == len(models.requests)
    assert progress and {event.stage for event in progress} == {"lesson"}
    assert "777 m/s" in wrong.notes[0] and not wrong.lesson.material.key
    kept = repr([item.value for item in prepare.store.search(("quorum",))])
    assert "777" not in kept and CAR not in kept


async def test_a_caller_with_a_key_need_not_wait(prepare, models):
    models.script(**CAR_SCRIPT)

    early = await prepare(CAR, "10 m/s", patience=0)
    await finish_preparing(prepare.resources)
    later = await prepare(CAR, "10 m/s", patience=0)

    assert (early.lesson.material.basis, early.lesson.material.key) == ("pending", "10 m/s")
    assert later.lesson.material.basis == "solver"
    assert later.usage.model_calls == len(models.requests)


async def test_an_outage_is_not_kept(prepare, models):
    models.script(route=Http(503), program=Http(503), plan=Http(503))
    stopped = await prepare(CAR)
    models.script(**CAR_SCRIPT)

    assert stopped.lesson.material.basis == "pending"
    assert (await prepare(CAR)).lesson.material.key == "10 m/s"
