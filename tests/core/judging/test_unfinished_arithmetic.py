"""An answer to "Simplify" has its arithmetic carried out."""

import pytest

import quorum


@pytest.mark.parametrize(
    ("posed", "key", "answer", "status"),
    [
        ("x^5 × x^3", "x^8", "x^(5+3)", "wrong_form"),
        ("(x^2)^3", "x^6", "x^(2×3)", "wrong_form"),
        ("y^7 ÷ y^2", "y^5", "y^(7-2)", "wrong_form"),
        ("3x + 5x", "8x", "(3+5)x", "wrong_form"),
        ("3x + 5x", "8x", "8 × x", "equivalent"),
        ("x/4 + x/4", "x/2", "(1/2)x", "equivalent"),
        ("√12 + 1", "2√3 + 1", "1 + 2√3", "equivalent"),
    ],
)
def test_arithmetic_left_undone(posed: str, key: str, answer: str, status: str) -> None:
    assert quorum.compare(key, answer, problem=f"Simplify {posed}").status == status
