"""A correction is in the units that the page works in, or carries its unit, or is not offered."""

import pytest

from quorum.core.working import check_solution


def verdicts(page):
    return [each.verdict for each in check_solution(page.replace(";", "\n")).findings]


def first_false(page):
    return next(each for each in verdicts(page) if each.status == "verified_false")


@pytest.mark.parametrize(
    ("page", "correction"),
    [
        ("r = 4 cm;A = πr²;A = π x 4²;A = 8π", "A = 16π"),
        ("l = 8 cm, w = 5 cm;A = lw;A = 8 × 5;A = 45", "A = 40"),
        ("l = 8 cm, w = 5 cm;A = lw;A = 8 × 5;A = 45 cm²", "A = 40 cm²"),
        ("d = 120 km, t = 2 h;v = d/t;v = 120/2;v = 50", "v = 60"),
        ("A = 40 cm², l = 8 cm;A = lw;40 = 8w;w = 6", "w = 5"),
        ("m = 200 g, a = 3 m/s²;F = ma;F = 0.2 × 3;F = 0.9", "F = 0.6"),
        ("a = 5 cm, b = 12 cm;c² = a² + b²;c² = 10 + 24", "c² = (5 cm)² + (12 cm)²"),
        ("m = 200 g, V = 50 cm³;ρ = m/V;ρ = 5", None),
    ],
)
def test_a_slip_is_not_corrected_in_units_that_the_page_does_not_use(page, correction):
    verdict = first_false(page)
    assert verdict.correction == correction
    assert "0.00" not in verdict.explanation and "0.13" not in verdict.explanation


@pytest.mark.parametrize("page", ["x = 12 sin 35;x = 12 × 0.6", "x = 12 sin 35° = 12 × 0.6"])
def test_a_part_rounded_to_one_figure_is_not_checked(page):
    assert verdicts(page)[-1].status == "cannot_verify"
    assert verdicts(page.replace("0.6", "0.8"))[-1].status == "verified_false"


def test_a_fraction_is_not_explained_as_itself():
    assert first_false("2/3 + 1/4;= 8/12 + 3/12;= 11/24").explanation.endswith("not 11/24.")
