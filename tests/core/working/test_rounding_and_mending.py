"""A line may follow from the rounded line above it. A correction follows from the line above too."""

import pytest

from quorum.core.judging.compare import compare
from quorum.core.judging.options import Options
from quorum.core.working import check_text


def checked(page):
    return check_text(page.replace("|", "\n"))


@pytest.mark.parametrize(
    "page",
    [
        "T = 2π√(l/g)|T = 2π√(0.8/9.81)|T = 2π × 0.286|T = 1.80 s",
        "x = 12 sin 35|x = 12 × 0.574|x = 6.89 cm",
        "c² = 7² + 9² - 2×7×9×cos 40|c² = 130 - 96.5|c² = 33.5|c = 5.788",
        "x² - 3x - 2 = 0|x = (3 ± √17)/2|x = (3 ± 4.1)/2|x = 3.55 or x = -0.55",
        "1/R = 1/3 + 1/7|1/R = 0.33 + 0.14|1/R = 0.47|R = 2.13",
        "v² = 2 × 9.81 × 7|v² = 137|v = 11.705",
    ],
)
def test_a_line_may_follow_from_a_rounded_one(page):
    assert checked(page).summary.status == "verified_true"


@pytest.mark.parametrize(
    ("page", "line"),
    [
        ("x = 12 sin 35|x = 12 × 0.574|x = 6.98 cm", 3),
        ("x = 12 sin 35|x = 12 × 0.819|x = 9.83 cm", 2),
        ("x² - 3x - 2 = 0|x = (3 ± 4.1)/2|x = 3.55 or x = 0.55", 3),
        ("sin 5 = x/12|x = 12 × sin 5|x = -11.5", 3),
    ],
)
def test_a_slip_beside_rounding_is_still_found(page, line):
    assert [each.line for each in checked(page).false] == [line]


@pytest.mark.parametrize(
    ("page", "correction"),
    [
        ("Solve √(x + 2) = x|x + 2 = x²|x² - x - 2 = 0|(x + 2)(x - 1) = 0", "(x - 2)(x + 1) = 0"),
        ("Solve log x + log(x - 3) = 1|x² - 3x - 10 = 0|(x + 5)(x - 2) = 0", "(x - 5)(x + 2) = 0"),
        ("Solve √(x + 2) = x|x² - x - 2 = 0|(x - 4)(x + 3) = 0", None),
        ("Solve √(x + 7) = x + 1|x + 7 = x² + 1", "x = 2"),
        ("Solve x² - 5x + 6 = 0|(x - 6)(x + 1) = 0", "x = 2 or x = 3"),
        ("Solve (x + 1)/2 = (x - 1)/3|2(x + 1) = 3(x - 1)", "x = -5"),
        ("Solve 5(x - 2) = 3(x + 4)|5x - 2 = 3x + 4", "x = 11"),
        ("Solve 3/(x + 1) = 2|3 = 2x + 1", "3 = 2x + 2"),
        ("Solve x/4 + 1 = x/2|x + 1 = 2x", "x + 4 = 2x"),
        ("c² = 5² + 12²|c² = 10 + 24 = 34", "c² = 169"),
        ("a² = 7² + 9² - 2×7×9×cos 60|a² = 4 cos 60", "a² = 67"),
        (
            "Simplify (x² - 9)/(x² + 3x)|= (x - 3)(x + 3)/x(x + 3)|= -3",
            "(x - 3)(x + 3)/(x(x + 3)) = (x - 3)/x",
        ),
        ("Simplify 6x²/3x|= 3x", None),
    ],
)
def test_no_number_is_bent_to_fit_and_no_slip_is_named_by_chance(page, correction):
    found = checked(page).first_false

    assert (found.verdict.correction, found.slip) == (correction, None)


@pytest.mark.parametrize(
    "page",
    [
        "cos 22 = x/15|x = 15 × cos 22|x = 13.9°",
        "v = √(2 × 9.81 × 7)|v = √137|v = 11.70 m/s",
        "N = 500e^(-0.3×4)|N = 500 × 0.30|N = 150.0",
        "E = 0.5 × 0.145 × 33²|E = 0.073 × 1089|E = 79.5 J",
        "πr² = 50|r² = 16|r = 4",
        "x² - 3x - 2 = 0|x = (3 ± 4.1)/2|x = 3.55|x = -0.55",
        "Solve √(x + 2) = x|x² - x - 2 = 0|(x - 2)(x + 3) = 0|x = 2",
    ],
)
def test_a_doubtful_page_is_neither_true_nor_false(page):
    assert checked(page).summary.status == "cannot_verify"


@pytest.mark.parametrize(
    ("key", "given", "problem", "status"),
    [
        ("1, 2", "x = 1, y = 2", "Find y and x.", "cannot_verify"),
        ("1, 2", "y = 1, x = 2", "Find y and x.", "equivalent"),
        ("1, 2", "x = 1, y = 2", "Find x and y.", "equivalent"),
        ("2 ± √3", "2 ± 1.732", "Solve x² - 4x + 1 = 0.", "cannot_verify"),
        ("2 ± √3", "2 ± 1.832", "Solve x² - 4x + 1 = 0.", "different"),
    ],
)
def test_an_order_or_a_rounded_part_is_not_guessed(key, given, problem, status):
    assert compare(key, given, options=Options(problem=problem)).status == status
