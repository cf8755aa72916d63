import pytest
from hypothesis import given
from hypothesis import strategies as st

from quorum.core.plans.narrated import calculations_in


def answer(working, stated):
    made = calculations_in(working, stated)
    return float(made[-1].value.magnitude) if made else None


@pytest.mark.parametrize(
    ("working", "stated", "expected"),
    [
        ("He has 61 - 9 + 18 = 62 apps.\nThe answer is: 62", [61, 9, 18], 70),
        ("She earns 17 * 23 = 381.\nShe keeps 381 - 40 = 341.\nThe answer is: 341", [17, 23, 40], 351),
        ("It costs $1,200 × 3 = $3,600.\nThe answer is: $3,600", [1200, 3], 3600),
        ("She went 30 - (30% of 30) = 30 - 9 = 20 times.\nThe answer is: 20", [30], 21),
        ("The tip is 80 * 15% = 11.\nThe answer is: 11", [80, 15], 12),
        ("Each gets 40g / 2 = 20g.\nThe answer is: 20", [40, 2], 20),
        ("There are 12 eggs + 6 eggs = 19 eggs.\nThe answer is: 19", [12, 6], 18),
        (r"So \(\frac{3}{4} \times 20 = 16\), giving \boxed{16}", [20], 15),
        ("They need 50 / 12 = 4.17 boxes.\nThe answer is: 5", [50, 12], 5),
        ("Ana has 3 * 9 = 27.\nThe answer is: 36", [3, 9], 36),
        ("Bob has 2 * 4 = 9.\nTom has 9 + 1 = 10.\nThe answer is: 10", [2, 4, 9, 1], 10),
        ("Tea takes 4 * 3 = 12.\nToast takes 5 * 7 = 35.\nThe answer is: 12 + 35 = 46", [4, 3, 5, 7], 47),
        ("They weigh 6 * 50g + 7 * 20g = 300g.\nThe answer is: 300", [6, 50, 7, 20], 440),
        ("She pays 4 hours * $15/hour = $50.\nThe answer is: 50", [4, 15], 60),
        ("It is $14 (the hat) + $9 (the scarf) = $22.\nThe answer is: 22", [14, 9], 23),
    ],
)
def test_the_arithmetic_is_done_again(working, stated, expected):
    assert answer(working, stated) == pytest.approx(expected)


@pytest.mark.parametrize(
    "working",
    [
        "",
        "I cannot tell.",
        "The answer is: 99",
        "Sue has 30 + 40 = 70.\nThe answer is: 70",
        "Each has 5 / 0 = 11.\nThe answer is: 11",
        "2x + 5 = 13\nThe answer is: 13",
    ],
)
def test_an_answer_that_is_not_calculated_from_the_problem_is_none(working):
    assert answer(working, [5, 3]) is None


@given(st.lists(st.integers(11, 999), min_size=3, max_size=3, unique=True), st.integers(1, 9))
def test_a_slip_is_put_right_wherever_it_was_carried(numbers, slip):
    a, b, c = numbers
    wrong = a * b + slip + 1000
    working = f"First {a} * {b} = {wrong}.\nThen {wrong} + {c} = {wrong + c}.\nThe answer is: {wrong + c}"

    assert answer(working, numbers) == a * b + c


@given(st.text("0123456789 +-*/=().%,x\n", max_size=60))
def test_any_text_gives_calculations_or_none(text):
    assert all(each.formula for each in calculations_in(text, [1, 2, 3]))
