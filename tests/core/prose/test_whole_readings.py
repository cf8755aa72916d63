"""Comparing, marking, the tutor and documents read a value whole, or decline."""

import pytest

from quorum.core.exercises.proposals import value_in_prose, whole_value
from quorum.core.exercises.task import read_task
from quorum.core.expressions.grammar import Dialect
from quorum.core.judging.check import check
from quorum.core.judging.compare import compare
from quorum.core.judging.options import Options
from quorum.core.marking.answers import judge
from quorum.core.marking.rubric import Rubric
from quorum.core.prose.ambiguity import without_counted_parts
from quorum.core.tutoring.answers import judge_main
from quorum.core.working import check_document, check_text
from tests.support.turns import last_turn


def verdicts(key, given, problem="How many?", marks=True):
    """True, False or None (declined), from each caller of the reader."""
    options = Options(problem=problem)
    said = [compare(key, text, options=options).status for text in (given, f"The answer is {given}.")]
    if marks:
        said.append(judge(Rubric(problem, key), given).outcome)
    for message in (given, f"i got {given}"):
        message = without_counted_parts(message, problem)
        read = whole_value(message, Dialect(), several=False) or value_in_prose(
            message, Dialect(), several=False
        )
        said.append(judge_main(read_task(problem, key), read.value).category if read and read.value else None)
    return {None if each in (None, "cannot_verify") else each in ("equivalent", "correct") for each in said}


@pytest.mark.parametrize(
    ("key", "given"),
    [
        ("2.5", "2 point 5"),
        ("2.75", "2 point seven 5"),
        ("2/3", "2 thirds"),
        ("1/3", "1 third"),
        ("2.75", "2 and 3 quarters"),
        ("2.5 h", "2 hours and a half"),
        ("2", "2 points"),
        ("12", "12 (3 x 4)"),
        ("12", "12 (3 × 4 = 12)"),
        ("12", "3 × 4 (12)"),
        ("$12", "$12 (3 × $4)"),
        ("2 m", "2 m (200 cm)"),
        ("1/2", "1/2 (0.5)"),
        ("2:30", "02:30:00"),
        ("2:30 pm", "14:30:00"),
    ],
)
def test_a_right_answer_is_accepted(key, given):
    assert verdicts(key, given) == {True}


@pytest.mark.parametrize(
    ("key", "given"),
    [
        ("-3", "3 below zero"),
        ("2", "2 more"),
        ("2", "2 odd numbers"),
        ("2", "2 and I checked it"),
        ("12", "12 (3 × 4) apples"),
    ],
)
def test_only_the_marker_stops_at_words_that_the_question_lacks(key, given):
    assert judge(Rubric("How many?", key), given).outcome is None
    assert verdicts(key, given, marks=False) == {True}


@pytest.mark.parametrize(
    "given",
    [
        *["2 point 5", "2 thirds", "2 quarters", "2 squared", "2 below zero", "2 under par", "2ish"],
        *["2 and a bit", "2 and a few more", "2 cakes and a half", "2 with a remainder", "2 but negative"],
        *["2 with 1 left over", "2 more than that", "2 lots of that", "point 2", "root 2", "almost 2"],
    ],
)
def test_a_part_is_not_taken_for_the_whole(given):
    assert True not in verdicts("2", given)


@pytest.mark.parametrize(
    ("key", "given"),
    [
        ("3/4", "3 quarters"),
        ("205", "2 hundred and 5"),
        ("2.5", "2 pizzas and a half"),
        ("12", "12 (3 x 5)"),
        ("9", "3 (1 + 2)"),
        ("4.5", "4,50 €"),
        ("4,5", "4.5"),
        ("1200.5", "1.200,50"),
        ("1200", "1.2k"),
        ("1200000", "$1.2m"),
        ("3:4", "03:04:00"),
        ("2:30", "00:02:30"),
        ("2:30", "14:30"),
    ],
)
def test_a_verdict_that_depends_on_the_reading_is_declined(key, given):
    assert verdicts(key, given) == {None}


@pytest.mark.parametrize(("key", "given"), [("12", "13 (3 x 4)"), ("3", "3 (2 + x)"), ("2:30", "02:30:15")])
def test_an_answer_that_is_wrong_on_every_reading_is_wrong(key, given):
    assert verdicts(key, given) == {False}


def test_parts_are_counted_when_the_problem_asks_how_many():
    assert verdicts("6", "6 thirds", "How many thirds are in 2?") == {True}
    assert verdicts("3", "3 quarters", "How many quarters make 75 cents?") == {True}


def test_the_top_of_a_fraction_may_be_given_with_its_parts():
    assert last_turn("What is 1/2 + 1/3?", "", "help", "6", "3 sixths").category == "scaffold_progress"


def test_a_model_may_not_take_a_part_for_the_whole():
    assert last_turn("What is 4 / 2?", "", "i got 2 and a bit @ answer 2").category == "cannot_verify"


@pytest.mark.parametrize(
    "label",
    ["Step 1 -", "Q2 -", "Line 3 –", "Round 3 -", "#4 -", "1)", "2.", "Q1(a)", "Ex 2.1 —", "Question 2"],
)
def test_a_label_is_not_arithmetic(label):
    (true,), (false,) = (check_document(f"{label} 12 × 3 = {value}").findings for value in (36, 37))
    assert (true.verdict.status, false.verdict.correction) == ("verified_true", "12 × 3 = 36")


@pytest.mark.parametrize(
    ("line", "is_false"),
    [
        ("1 - 12 × 3 = 36", False),
        ("In step 2 - 3 + 4 = 7, as before.", False),
        ("Step 1 -12 × 3 = -36", False),
        ("Question 10 - 3 = 7", False),
        ("3 × 4 = 12 (2 marks)", False),
        ("1/4 + 1/2 = 3 quarters", False),
        ("5 / 2 = 2 and a bit", False),
        ("2 (3 + 4) = 14", False),
        ("2 (3 + 4) = 10", True),
        ("10 - 3 = 3", True),
        ("Q2 - 3 + 4 = 8", True),
    ],
)
def test_a_file_raises_an_alarm_only_for_what_is_false(line, is_false):
    assert bool(check_text(line).false) == bool(check_document(line).false) == is_false


def test_money_is_corrected_to_two_places():
    assert check("$4.50 × 3 = $12.50").correction == "$4.50 × 3 = $13.50"
