"""Marks on which teachers differ wait for one, and their plain neighbours do not."""

import pytest

from quorum.core.judging.compare import compare
from quorum.core.marking.answers import judge
from quorum.core.marking.keys import key_from_lines
from quorum.core.marking.ranges import as_range
from quorum.core.marking.rubric import Rubric

TRAIN = "A train leaves at 09:45 and takes 1 hour 35 minutes. When does it arrive?"
WEIGHT = "Calculate the weight of a 65 kg astronaut (g = 9.8 N/kg)."
SLOWING = "A car slows from 20 m/s to rest in 8 s. Find the acceleration."
INTEGRAL = "Integrate 6x^2 + 4 with respect to x"


@pytest.mark.parametrize(
    ("key", "given", "status"),
    [
        ("11:20", "11:20pm", "cannot_verify"),
        ("3:25", "3:25 am", "cannot_verify"),
        ("3:25 pm", "03:25", "cannot_verify"),
        ("3:25 pm", "twenty-five past three", "cannot_verify"),
        ("09:45", "9:45 pm", "cannot_verify"),
        ("midnight", "12:00", "cannot_verify"),
        ("3:30 am", "15:30 am", "cannot_verify"),
        ("09:45", "9:45 am", "equivalent"),
        ("09:45", "9:45", "equivalent"),
        ("3:25 pm", "15:25", "equivalent"),
        ("3:25 pm", "3:25 am", "different"),
    ],
)
def test_a_time_is_the_same_only_if_it_cannot_be_another(key, given, status):
    assert compare(key, given).status == status


@pytest.mark.parametrize(
    ("problem", "key", "given", "settled"),
    [
        (TRAIN, "11:20", "11:20pm", None),
        (TRAIN, "11:20", "11:20am", "correct"),
        (TRAIN, "11:20", "11.20", "correct"),
        ("What time is 50 minutes after 2:35 pm?", "3:25", "3:25am", None),
        ("What time is 50 minutes after 2:35 pm?", "3:25 pm", "3:25", None),
        (WEIGHT, "637 N", "637 kg", None),
        (WEIGHT, "637 N", "640 N", None),
        (WEIGHT, "637 N", "637 kN", "incorrect"),
        (WEIGHT, "637 N", "630 N", "incorrect"),
        (WEIGHT, "637 N", "W=mg=65x9.8=637N", "correct"),
        (WEIGHT, "637 N", "637 Newton's", "correct"),
        (SLOWING, "-2.5 m/s²", "2.5", None),
        (INTEGRAL, "2x^3 + 4x + c", "2x^3+4x", None),
        (INTEGRAL, "2x^3 + 4x + c", "6x^3/3+4x+c", None),
        ("Differentiate y = 3x^4 - 2x + 7", "12x^3 - 2", "y=12x^3-2", None),
        ("", "x = 4 or x = -3", "(4,-3)", None),
        ("", "x = 7, y = 3", "3, 7", None),
        ("", "x = 7, y = 3", "x=3, y=7", "incorrect"),
        ("", "2^2 x 3 x 5", "2^2.3.5", None),
        ("", "0.375", "3/8", None),
        ("", "0.375", "0·375", "correct"),
        ("", "37.5%", "0.375", None),
        ("", "37.5%", "37½%", "correct"),
        ("", "37.5%", "37 1/2 %", "correct"),
        ("", "360 000 J", "360kj", "correct"),
        ("", "12.5 m/s", "12.5 M/S", "correct"),
        ("", "5 mW", "5 MW", "incorrect"),
        ("", "100 Bq", "800→400→200→100", "correct"),
        ("", "100 Bq", "800→400→200→100→50", "incorrect"),
        ("", "hertz (Hz)", "Hz", "correct"),
    ],
)
def test_what_is_settled(problem, key, given, settled):
    judged = judge(Rubric(problem, key), given)

    assert (None if judged.doubt else judged.outcome) == settled


def test_an_expression_is_no_range():
    assert not any(map(as_range, ["4n - 1", "5 - 2x", "4m - 1", "3x^2 - 2", "3a - 2b"]))
    assert all(map(as_range, ["48-52", "48cm - 52cm", "4m - 5m", "4-5m", "48° - 52", "48-52p"]))


@pytest.mark.parametrize("total", ["Total: 20 marks", "Total marks = 20", "(Total 20)", "20 marks in total"])
def test_a_total_is_no_line_of_the_key(total):
    assert [row[2] for row in key_from_lines(["1. 5", "2. 7", total]).rows] == ["5", "7"]
