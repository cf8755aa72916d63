import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quorum.core.marking.answers import first_wrong_line, judge, key_fault
from quorum.core.marking.posing import (
    as_printed,
    core_answer,
    difficulty_of,
    only_mathematics,
    posed,
    typeset,
)
from quorum.core.marking.rubric import Rubric


@pytest.mark.parametrize(
    ("problem", "level"),
    [
        ("What is -3 + 5?", "simple"),
        ("72 ÷ 9", "simple"),
        ("5 + □ = 12", "simple"),
        ("5 + (-3)", "simple"),
        ("1/2 + 1/3", "moderate"),
        ("0.3 × 0.2", "moderate"),
        ("15% of 80", "moderate"),
        ("Increase 80 by 15%", "moderate"),
        ("x² − 4 = 0", "complex"),
        ("2^3 + 1", "complex"),
        ("√49 - 10", "complex"),
        ("3 × (4 + 5)", "complex"),
        ("Sam has 12 apples and eats 5. How many are left?", "complex"),
    ],
)
def test_difficulty(problem, level):
    assert difficulty_of(problem) == level


@pytest.mark.parametrize(
    ("problem", "instruction", "answer"),
    [
        ("47 + 38 = ____", "Add.", "85"),
        ("___ × 3 = 12", "", "4"),
        ("3 km = ___ m", "", "3000 m"),
        ("3/4 ___ 2/3", "", ">"),
        ("3(y - 2)", "Expand each expression.", "3y - 6"),
        ("12/18", "Simplify each fraction", "2/3"),
        ("3/4", "Write each fraction as a decimal.", "0.75"),
        ("47", "Round each number to the nearest 10", "50"),
        (r"\(\frac{1}{2}+\frac{1}{3}=\)", "", "5/6"),
        ("47 + 38", "Estimate", ""),
        ("1/2", "", ""),
        ("1/2", "Find an equivalent fraction", ""),
    ],
)
def test_the_core_answers_a_question_under_its_instruction_or_not_at_all(problem, instruction, answer):
    assert core_answer(posed(as_printed(problem), instruction)) == answer


@pytest.mark.parametrize(
    ("rubric", "answer", "outcome"),
    [
        (Rubric("1/4 + 1/4", "1/2"), "2/4", "correct"),
        (Rubric("1/4 + 1/4", "1/2", form="simplest_fraction"), "2/4", "wrong_form"),
        (Rubric("Simplify 12/18", "2/3"), "6/9", "wrong_form"),
        (Rubric("47 + 38", "85"), "47 + 38", "wrong_form"),
        (Rubric("Solve 2x + 3 = 11", "x = 4"), "2x = 8", "wrong_form"),
        (Rubric("Solve 2x + 3 = 11", "x = 4"), "4", "correct"),
        (Rubric("37 ÷ 5", "7.4"), "7 R2", "correct"),
        (Rubric("37 ÷ 5", "7.4"), "7 R4", "incorrect"),
        (Rubric("", "9.8", tolerance="0.1"), "9.9", "correct"),
        (Rubric("", "9.8", tolerance="0.1"), "9.95", "incorrect"),
        (Rubric("", "200", tolerance="2%"), "204", "correct"),
        (Rubric("", "0", tolerance="0.01"), "-0.005", "correct"),
        (Rubric("", "3.14159", tolerance="2 dp"), "3.14", "correct"),
        (Rubric("", "5 cm", needs_unit=True), "5", "wrong_form"),
        (Rubric("", "5 cm", needs_unit=True), "50 mm", "correct"),
        (Rubric("", "5 cm", needs_unit=True), "5 m", "incorrect"),
        (Rubric("", "4 | -4"), "-4", "correct"),
        (Rubric("3/4 □ 2/3", ">"), "<", "incorrect"),
        (Rubric("", "12"), "idk", None),
    ],
)
def test_outcomes(rubric, answer, outcome):
    assert judge(rubric, answer).outcome == outcome


@pytest.mark.parametrize(
    ("problem", "key", "answer"),
    [("1 ÷ 3", "1/3", "0.33"), ("3.5 + 1.25", "4.75", "4,75"), ("Name it", "oblong", "rectangle")],
)
def test_what_a_teacher_might_accept_is_not_marked_wrong_unseen(problem, key, answer):
    judged = judge(Rubric(problem, key), answer)

    assert judged.doubt or judged.outcome is None


def test_a_known_wrong_rule_is_named():
    assert "bottom" in judge(Rubric("1/2 + 1/3", "5/6"), "2/5").misconception.name


@pytest.mark.parametrize(
    ("problem", "key", "right"),
    [
        ("7 × 8", "54", "56"),
        ("7 × 8", "56", ""),
        ("10 ÷ 3", "3.3", ""),
        ("Expand 2(x+1)", "2x + 1", "2x + 2"),
        ("37 ÷ 5", "7 R2", ""),
    ],
)
def test_a_wrong_key_is_found(problem, key, right):
    assert key_fault(Rubric(problem, key)) == right


def test_the_first_wrong_line_is_named():
    assert first_wrong_line("Solve 2x + 3 = 11", ["2x = 8", "x = 6"])[0] == 2
    assert first_wrong_line("Solve 2x + 3 = 11", ["2x = 8", "x = 4"]) is None


def test_only_mathematics_has_no_word():
    assert only_mathematics("Solve x^3 - 2x = 5") == "solve x^3 - 2*x = 5"
    assert (
        only_mathematics("Ann Lee has 3 + 4 apples")
        == only_mathematics("3 + Ann")
        == only_mathematics("12")
        == ""
    )


def test_latex():
    assert typeset("1/2 ÷ 3") == r"\frac{1}{2} \div 3"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(-99, 999), st.integers(1, 99), st.sampled_from("+-×"), st.integers(-3, 3))
def test_only_the_value_is_correct(a, b, sign, slip):
    problem, value = f"{a} {sign} {b}", {"+": a + b, "-": a - b, "×": a * b}[sign]

    judged = judge(Rubric(problem, core_answer(problem)), str(value + slip))

    assert judged.outcome == ("incorrect" if slip else "correct")
