"""What a lesson teaches of a small model's routes: no leap, no false law, and no right key overruled."""

from dataclasses import replace

import pytest

from quorum.core.tutoring.preparing import first_lesson, lacks_a_method, solved_lesson, while_checking
from quorum.core.tutoring.recipes import Findings
from quorum.graphs import solve
from quorum.nodes.solve.assembly import assemble
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.routes.worked_plan import evaluate_plan
from quorum.nodes.solve.routes.working import recalculated
from quorum.nodes.tutor import lessons
from quorum.nodes.tutor.recipes import recipes_of
from quorum.schemas.plan import Plan, Step, Unknown
from quorum.settings import load_credentials, load_settings
from quorum.tools.resources import Resources
from tests.support.lessons import findings
from tests.support.turns import last_turn

MARBLES = "Ben has 50 marbles. He has 12 more red ones than blue ones. How many are red?"
PENS = "Mia has 17 boxes with 6 pens in each. How many pens does she have?"


async def lesson_from(problem, key, *workings, equation=""):
    facts = await facts_of(problem)
    attempts = [recalculated(each, facts) for each in workings]
    if equation:
        steps = [Step(kind="calculate", output="r", formula=equation)]
        plan = Plan(unknowns=[Unknown(name="r", meaning="number of red marbles")], steps=steps)
        attempts.append(evaluate_plan("formulas", assemble(plan), facts))
    recipes = recipes_of({str(at): each for at, each in enumerate(attempts)}, facts)
    return solved_lesson(problem, key, Findings(recipes=recipes))


def found(lesson):
    return [step.found for step in lesson.steps]


async def test_an_equation_is_taught_rather_than_a_sum_on_a_number_from_nowhere():
    lesson = await lesson_from(MARBLES, "31", "R = 19 + 12 = 31\nAnswer: 31", equation="r = 50 - r + 12")

    assert found(lesson) == ["we can write r = 50 - r + 12, where r is the number of red marbles"]
    assert "19" in {each.value for each in lesson.material.useful}


def test_a_lone_sum_on_a_number_from_nowhere_is_not_taught_though_it_is_confirmed():
    material = solved_lesson(MARBLES, "31", findings("31", "19 + a", a=12)).material
    assert (material.key, material.has_method) == ("31", False)


async def test_a_percentage_is_turned_into_its_factor_in_sight():
    problem = "A coat costs £48 after 20% is taken off. What did it cost before?"
    lesson = await lesson_from(problem, "£60", "48 / 0.8 = 60\nAnswer: 60")
    assert found(lesson)[:2] == ["20% = 0.2", "1 - 0.2 = 0.8"]


async def test_a_story_with_units_is_not_made_into_physics():
    problem = "A van goes 90 miles on 3 gallons. How many miles does it go on 7 gallons?"
    lesson = await lesson_from(problem, "210", "90 / 3 = 30\n30 * 7 = 210 miles\nAnswer: 210 miles")
    assert found(lesson) == ["90 ÷ 3 = 30", "we are multiplying"]


async def test_the_tangent_of_a_small_angle_is_no_change_of_unit():
    problem = "A curve of radius 400 m is banked at 4.0°. At what speed does a car need no friction?"
    working = "tan(4.0°) = 0.0699\nv = sqrt(400 * 9.81 * 0.0699) = 16.56 m/s\nAnswer: 16.56 m/s"
    lesson = await lesson_from(problem, "16.6 m/s", working)
    assert [(step.kind, step.law) for step in lesson.steps] == [("known", ""), ("law", "Banked curve")]


async def test_a_law_that_holds_either_way_round_does_not_say_which_value_is_first():
    problem = "Boyle's law: a gas at 100 kPa fills 6 L, and is squeezed to 2 L. What is its new pressure?"
    lesson = await lesson_from(problem, "300 kPa", "P = 100 * 6 / 2 = 300 kPa\nAnswer: 300 kPa")

    assert lesson.steps[1].law == "Boyle's law"
    assert "initial" not in repr(lesson.steps) and "final" not in repr(lesson.steps)


async def test_a_recalled_value_that_reaches_the_key_is_credited_but_not_taught():
    problem = "What is the mass of a block of lead that measures 0.2 m by 0.3 m by 0.4 m?"
    working = "V = 0.2 * 0.3 * 0.4 = 0.024\nm = 11340 * 0.024 = 272.16 kg\nAnswer: 272.16 kg"
    lesson = await lesson_from(problem, "272 kg", working)

    assert "0.024" in {each.value for each in lesson.material.useful}
    assert lacks_a_method(problem, lesson)


def test_a_small_model_reports_a_key_but_does_not_overrule_it():
    wrong = replace(findings("23", "a + b", a=17, b=6), is_by_small_model=True)
    material = solved_lesson(PENS, "102", wrong).material

    assert (material.key, material.rival, material.has_method) == ("102", "23", False)
    assert "102" in material.dispute and "23" in material.dispute
    lesson = solved_lesson(PENS, "102", wrong)
    categories = [last_turn(PENS, "102", said, lesson=lesson).category for said in ("102", "23", "50")]
    assert categories == ["correct", "cannot_verify", "stuck"]


def test_steps_that_are_on_their_way_are_not_said_to_be_missing():
    waiting = while_checking(first_lesson(PENS, "102"), is_being_checked=True)

    assert "don't have steps" not in repr(waiting)
    assert while_checking(waiting, is_being_checked=False) == first_lesson(PENS, "102")


@pytest.mark.parametrize(("right_at", "rounds"), [(0, 1), (1, 2), (9, 2)])
async def test_a_key_brings_a_bounded_number_of_further_tries(monkeypatch, models, right_at, rounds):
    asked = []

    async def solved(*_):
        return lessons._Outcome(findings=Findings(is_by_small_model=True))

    async def sampled(facts, resources, models, account, round_):
        asked.append(round_)
        working = "17 * 6 = 102\nAnswer: 102" if round_ == right_at else "17 + 6 = 23\nAnswer: 23"
        return {"narration": recalculated(working, facts)}

    monkeypatch.setattr(lessons, "_solved", solved)
    monkeypatch.setattr(lessons, "sampled", sampled)
    resources = Resources(load_settings(), load_credentials())
    keyless, keyed = [
        await lessons.prepare_lesson(PENS, key, solver=solve.graph, resources=resources, store=None)
        for key in ("", "102")
    ]
    await resources.aclose()

    assert asked == list(range(rounds)) and not keyless.lesson.material.key
    assert keyed.lesson.material.has_method == (right_at < rounds)
