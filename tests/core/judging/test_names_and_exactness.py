"""Which value belongs to which name, exactness in every part, and answers that may only be misspelt."""

import pytest

from quorum.core.exact import answer_exactly
from quorum.core.judging.compare import compare
from quorum.core.judging.options import Options

LINE = "Find the gradient and the y-intercept of y = 2x + 3"


@pytest.mark.parametrize(
    ("problem", "expected", "given", "status"),
    [
        ("Solve x² - 4x + 1 = 0, giving exact answers", "2 ± √3", "3.73 and 0.268", "wrong_form"),
        ("Find the exact solutions", "x = 1/2, x = 3", "x = 0.5, x = 3", "equivalent"),
        ("Find the exact coordinates of P", "(√2, 1)", "(1.41, 1)", "wrong_form"),
        ("Find the exact value of x", "√2", "x = √2 ≈ 1.41", "equivalent"),
        ("Simplify x/√2", "x√2/2", "0.707x", "wrong_form"),
        ("Simplify 6/8", "3/4", "0.75", "wrong_form"),
        ("Find the mean and the range", "6, 9", "range = 6, mean = 9", "cannot_verify"),
        ("Find the mean and the range", "6, 9", "range = 9, mean = 6", "equivalent"),
        (LINE, "2, 3", "y-intercept = 2, gradient = 3", "cannot_verify"),
        (LINE, "2, 3", "c = 2, m = 3", "cannot_verify"),
        (LINE, "2, 3", "m = 2, c = 3", "equivalent"),
        ("Find the area and perimeter", "(a) 12 (b) 14", "perimeter = 12, area = 14", "cannot_verify"),
        ("Find the area and perimeter", "P = 14, A = 12", "12, 14", "equivalent"),
        ("Find the current and the power", "2 A, 24 W", "P = 24 W, I = 2 A", "equivalent"),
        ("How many boys and girls are there?", "12, 15", "12 girls and 15 boys", "cannot_verify"),
        ("State the range of f(x) = x² + 2", "f(x) ≥ 2", "y ≥ 2", "equivalent"),
        ("State the range of f(x) = x² + 2", "f(x) ≥ 2", "[2, ∞)", "equivalent"),
        ("State the range of f(x) = x² + 2", "f(x) ≥ 2", "y > 2", "different"),
        ("State the range of f(x) = x² + 2", "f(x) ≥ 2", "x ≥ 2", "cannot_verify"),
        ("State the range of g(x) = e^x", "y > 0", "g(x) > 0", "equivalent"),
        ("Simplify 3x + 2x", "5x", "5X", "cannot_verify"),
        ("Expand (x + 4)²", "x² + 8x + 16", "x2 + 8x + 16", "cannot_verify"),
        ("Write 4:10 in the form 1:n", "1:2.5", "n = 2.5", "cannot_verify"),
        ("Calculate the kinetic energy of a 1200 kg car at 20 m/s", "240 kJ", "240000", "cannot_verify"),
        ("Convert 5000 m to km", "5 km", "5000", "different"),
        ("Find x", "52°", "x = 52° (alternate angles)", "equivalent"),
        (
            "Integrate 6x²",
            "2x^3 + C",
            "$$2x^3 + C$$\nwhere $C$ is the constant of integration.",
            "equivalent",
        ),
    ],
)
def test_pair(problem: str, expected: str, given: str, status: str) -> None:
    assert compare(expected, given, options=Options(problem=problem)).status == status


def test_letters_after_a_fraction_are_no_word() -> None:
    assert answer_exactly("Evaluate 1/2 mv² when m = 4 and v = -3") is not None
