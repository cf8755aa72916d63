"""Money is shown to the penny, a range may show that angles are in degrees, and i may be a letter."""

import pytest

from quorum.core.exact import answer_exactly


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("Find 15% of £30", ["£4.50"]),
        ("Find 10% of £30", ["£3"]),
        ("Increase $19.90 by 17.5%", ["$23.3825 ≈ $23.38"]),
        ("£10 ÷ 3", ["£10/3 ≈ £3.33"]),
        ("Share £10 in the ratio 1:2", ["≈ £3.33, ≈ £6.67"]),
        ("Solve tan x = -1 for -180 < x < 180", ["-45°", "135°"]),
        ("Solve sin x = 0.5 for 0 < x < 90", ["30°"]),
        ("Convert 2.4 hours to hours and minutes", ["2 h 24 min"]),
        ("Write 200 seconds in minutes and seconds", ["3 min 20 s"]),
        ("3e8 / 500e-9", ["600000000000000"]),
        ("sin(30)", ["0.5"]),
        ("Expand (x + 2i)(x - 2i)", ["x² + 4"]),
    ],
)
def test_an_answer_is_written_as_a_teacher_would(question, answers):
    assert [each.text for each in answer_exactly(question).answers] == answers


@pytest.mark.parametrize(
    "question",
    [
        "Simplify i^2 t",
        "Solve x + cos x = 1 for 0 < x < 90",
        "Simplify 3 i^2 x",
        "Expand (n + i)(n - i)",
        "Solve sin x = 0.5 for 0 < x < 100",
        "Convert 2.4 hours to hours and minutes to 1 decimal place",
    ],
)
def test_what_may_be_meant_in_another_way_is_declined(question):
    assert answer_exactly(question) is None
