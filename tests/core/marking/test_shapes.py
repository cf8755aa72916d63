"""A mark is settled only for an answer of the key's own shape, and a key's parts and commas are read."""

import pytest

from quorum.core.marking.answers import judge
from quorum.core.marking.rubric import Rubric
from quorum.tools.files.tables import key_with_cells


@pytest.mark.parametrize(
    ("key", "doubted", "wrong"),
    [
        ("2", ["9 r 2", "7 remainder 2", "2 out of 5", "(2, 0)", "2:1"], ["3", "9.4", "5 + 1 = 6"]),
        ("15, 19", ["3, 7, 11, 15, 19", "15.19"], ["15", "15, 20"]),
        ("2^2 x 3 x 5", ["2,2,3,5"], ["2x3x5"]),
        ("3.14 | 3.142", ["pi", "22/7", "3.1416"], ["3.1", "3.15"]),
        ("x < -3", ["-3"], ["x > -3"]),
        ("(4, 7)", ["4/7"], ["(7, 4)", "4, 8"]),
        ("3x + 6", ["3x + 6 = 0"], ["3x + 2"]),
        ("3/4", ["6/8"], ["6/9"]),
        ("A, C", [], ["A, B, C"]),
        ("20:35", ["25 to 9", "2035", "21"], ["20:45", "9:15 pm"]),
        ("10:50", ["10 to 11"], ["10:40"]),
        ("3:4", ["0.7"], ["3:5", "3 to 5"]),
        ("3x + 2", ["5"], ["5x"]),
        ("2.5 hours", ["2.30", "2-30"], ["3 hours"]),
        ("(4, 7)", ["47", "4"], []),
        ("15, 19", ["1519"], ["19"]),
    ],
)
def test_what_may_hold_or_mean_the_answer_is_not_settled(key, doubted, wrong):
    found = {given: judge(Rubric("", key), given) for given in [*doubted, *wrong]}

    settled = {given: each.outcome for given, each in found.items() if each.outcome and not each.doubt}
    assert settled == dict.fromkeys(wrong, "incorrect")


@pytest.mark.parametrize("given", ["2h 30m", "2 hours 30", "2 hours and 30 minutes"])
def test_a_measure_in_two_units_goes_to_review(given):
    assert judge(Rubric("How many hours is 150 minutes?", "2.5 hours"), given).doubt


def test_a_number_may_come_before_the_form_that_was_asked_for():
    rubric = Rubric("Write 60 as a product of prime factors", "2^2 x 3 x 5")

    assert [judge(rubric, each).outcome for each in ("60 = 2x2x3x5", "60 = 4x15")] == [
        "correct",
        "wrong_form",
    ]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("1. (i) 5\n(ii) 6", {"1i": "5", "1ii": "6"}),
        ("1 (a) (i) 5\n(ii) 6\n(b) 7\n2. 9", {"1ai": "5", "1aii": "6", "1b": "7", "2": "9"}),
        ("1.\na)\ni) 4\nii) 5\nb) 6", {"1ai": "4", "1aii": "5", "1b": "6"}),
        ("1) 5\n2) (i)", {"1": "5", "2": "(i)"}),
        ("question;answer\n1;0,75 m\n2;12,5%", {"1": "0.75 m", "2": "12.5%"}),
    ],
)
def test_roman_parts_and_decimal_commas_with_units(text, lines):
    assert {each.number: each.answer for each in key_with_cells(text.encode(), "")[0]} == lines
