"""Lessons come from checked solutions, keep the answer back, and can be set again with other numbers."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from quorum.core.exercises.attempts import wrong_rule
from quorum.core.exercises.task import read_task
from quorum.core.tutoring.amounts import sought_by, wording
from quorum.core.tutoring.leaks import gives_away
from quorum.core.tutoring.lesson import Lesson, Step
from quorum.core.tutoring.preparing import carried_over, first_lesson, renewed, solved_lesson, task_for
from quorum.core.tutoring.recipes import Findings, Line, Recipe
from quorum.core.tutoring.similar import similar_problem
from tests.support.lessons import findings

JACKET = "A jacket costs £60. It is reduced by 25%, and then a £5 voucher is used. How much is paid?"
JACKET_RECIPE = Recipe(
    (
        Line("price", value="60"),
        Line("cut", "%", "25"),
        Line("voucher", value="5"),
        Line("sale", formula="price*(1 - cut)", meaning="sale price"),
        Line("paid", formula="sale - voucher"),
    ),
    ("paid",),
    "£40",
    "40",
    is_confirmed=True,
)
JACKET_FOUND = Findings("£40", "40", (JACKET_RECIPE,))
WEIGHT = "What is the weight of a 50 kg crate?"
WEIGHT_LINES = (
    Line("m", "kg", "50"),
    Line("g", "m/s^2", "9.8"),
    Line("W", "N", formula="m*g", law="Weight", rule="W = m·g"),
)
WEIGHT_FOUND = Findings(
    "490 N", "490 N", (Recipe(WEIGHT_LINES, ("W",), "490 N", "490 N", is_confirmed=True),)
)
EXACT = [
    "What is 2/3 × 3/4?",
    "What is 1 1/2 + 2 3/4?",
    "What is 3 + 4 × (7 - 2)^2?",
    "What is 15% of 80?",
    "Solve 5x - 3 = 2x + 9",
    "Solve 7 - 2x > 1",
    "Solve x^2 - 5x + 6 = 0",
    "Solve x + y = 10 and x - y = 2",
    "Expand (x + 2)(x + 3)",
    "Differentiate 3x^2 + 5x",
    "Convert 3.5 km to m",
    "What is the HCF of 12 and 18?",
]


def kinds(lesson):
    return [step.kind for step in lesson.steps]


@pytest.mark.parametrize("problem", EXACT)
def test_an_exact_lesson_explains_each_step_and_keeps_the_answer_back(problem):
    lesson, task = first_lesson(problem), read_task(problem)

    assert lesson.material.basis == "exact"
    for at, step in enumerate(lesson.steps):
        texts = (step.question, step.hint, step.why, step.found, step.rest)
        assert step.why and not any(gives_away(text, task) or "gcd" in text for text in texts)
        assert all(each < at for each in step.needs)


def test_fractions_are_multiplied_as_fractions():
    assert [step.found for step in first_lesson("What is 2/3 × 3/4?").steps] == ["2 × 3 = 6", "3 × 4 = 12"]


def test_an_equation_follows_the_checked_working():
    steps = first_lesson("Solve 5x - 3 = 2x + 9").steps
    assert [(each.operation, each.line) for each in steps if each.line] == [
        ("- 2x", "3x - 3 = 9"),
        ("+ 3", "3x = 12"),
    ]


@pytest.mark.parametrize(
    ("problem", "key", "marked"),
    [("What is 7 + 5?", "13", "12"), ("Expand (x + 1)^2", "x^2 + 1", "x² + 2x + 1")],
)
def test_a_wrong_key_is_never_marked_against(problem, key, marked):
    material = first_lesson(problem, key).material
    assert material.key == marked and key in material.dispute


def test_with_no_checked_method_there_is_only_general_help():
    for lesson in (first_lesson(JACKET, "£40"), solved_lesson(JACKET, "£40", Findings())):
        assert set(kinds(lesson)) == {"general"} and "don't have steps" in lesson.steps[0].question
        assert (lesson.material.key, lesson.material.has_method) == ("£40", False)


def test_a_word_problem_is_taught_by_its_checked_method():
    lesson = solved_lesson(JACKET, "£40", JACKET_FOUND)

    assert [step.answer for step in lesson.steps] == ["0.25", "45", "subtracting"]
    assert "the sale price" in lesson.steps[1].question and lesson.steps[1].needs == (0,)
    assert lesson.material.closing[0].calculation == "45 - 5"


def test_a_wrong_rule_is_recognised_in_the_checked_method():
    story = "Mia has 17 boxes with 6 pens in each. How many pens does she have?"
    lesson = solved_lesson(story, "102", findings("102", "a*b", a=17, b=6))
    assert wrong_rule(task_for(story, lesson), "23") and not wrong_rule(read_task(story, "102"), "23")


def test_a_lone_route_is_taught_only_if_it_uses_every_number_and_reaches_the_key():
    lone = replace(JACKET_RECIPE, is_confirmed=False)
    by_chance = replace(findings("40", "a - 20", a=60).recipes[0], is_confirmed=False)

    assert solved_lesson(JACKET, "£40", Findings(recipes=(lone,))).material.has_method
    assert not solved_lesson(JACKET, "£40", Findings(recipes=(by_chance,))).material.has_method
    assert not solved_lesson(JACKET, "£45", Findings(recipes=(lone,))).material.has_method
    assert not solved_lesson(JACKET, "", Findings(recipes=(lone,))).material.key


def test_nothing_is_marked_while_the_key_and_the_solver_disagree():
    material = solved_lesson(JACKET, "£45", JACKET_FOUND).material
    assert material.key == "" and "£45" in material.dispute and "£40" in material.dispute


@pytest.mark.parametrize(
    ("key", "work"), [("490 N", "50 × 9.8"), ("0.49 kN", "50 × 9.8"), ("500 N", "50 × 10"), ("590 N", None)]
)
def test_a_key_may_have_another_unit_or_another_value_of_g(key, work):
    material = solved_lesson(WEIGHT, key, WEIGHT_FOUND).material
    assert (material.closing[0].calculation if material.closing else None) == work
    assert bool(material.dispute) == (work is None)


@pytest.mark.parametrize(
    ("goal", "kept"),
    [
        ("First, calculate the sale price", "sale price"),
        ("Find the price after 25% off", "price after 25% off"),
        ("Find the price, which is 40", "price"),
        ("Find the forty pounds paid", ""),
        ("Find the 45 pound sale price", ""),
        ("Find sale_price", ""),
        ("Find the <b>price</b>", ""),
        ("Subtract the voucher", ""),
    ],
)
def test_a_models_words_are_kept_only_as_a_plain_name(goal, kept):
    assert wording(sought_by(goal), read_task(JACKET, "£40")) == kept


def test_a_stored_step_from_a_guessed_method_is_not_taught_further():
    false = Step("What is 5 ÷ 25%?", "20", found="5 ÷ 25% = 20")
    old = Lesson((false,), "scaffolding", attempts=2, step=false, question=false.question)

    pending = renewed(JACKET, "£40", "", old)
    lesson = carried_over(pending, solved_lesson(JACKET, "£40", JACKET_FOUND))

    assert "÷ 25%" not in repr(pending) + repr(lesson)
    assert (lesson.attempts, lesson.step, lesson.step.answer) == (2, lesson.steps[0], "")
    assert lesson.steps[2].needs == (1,)


@pytest.mark.parametrize("seed", range(5))
def test_a_similar_word_problem_has_the_answer_of_the_same_method(seed):
    text, lesson = similar_problem(JACKET, solved_lesson(JACKET, "", JACKET_FOUND), seed)

    price, cut, voucher = map(Fraction, re.findall(r"\d+", text))
    paid = price * (1 - cut / 100) - voucher
    assert text != JACKET and lesson.material.has_method
    assert lesson.material.key == f"£{paid}" and paid > 0 and paid.denominator == 1


@pytest.mark.parametrize("problem", ["What is 1/2 + 1/3?", "Solve 5x - 3 = 2x + 9", "What is 156 ÷ 12?"])
def test_a_similar_exact_problem_has_an_answer_of_the_same_form(problem):
    old = first_lesson(problem)
    text, new = similar_problem(problem, old, 1)
    assert new.material.key == read_task(text).key != old.material.key
    assert re.sub(r"\d+", "", text + new.material.key) == re.sub(r"\d+", "", problem + old.material.key)


@pytest.mark.parametrize(
    ("problem", "found"),
    [
        ("Ann has 4 red and 4 blue pens. How many has she?", findings("8", "a + b", a=4, b=4)),
        ("A £60 coat has 25% off. What does it cost?", findings("45", "a*0.75", a=60)),
        ("Ann and 3 friends share 20 sweets. How many does each get?", findings("5", "b/4 + 0*a", a=3, b=20)),
        ("Ann has 3 pens and gets 9 more. How many has she?", Findings()),
    ],
)
def test_no_similar_problem_is_made_where_the_numbers_cannot_safely_change(problem, found):
    assert similar_problem(problem, solved_lesson(problem, found.key or "12", found), 1) is None
