"""A correction satisfies the question, and mends the line that it stands under."""

import pytest

from quorum.core.working import check_text


@pytest.mark.parametrize(
    ("page", "correction"),
    [
        ("Solve cos 2x = 0.5 for 0° ≤ x ≤ 180°\nx = 40°", "x = 30° or x = 150°"),
        ("Solve cos 2x = 0.5 for 0° ≤ x ≤ 180°\n2x = 60°, 120°\nx = 30°, 60°", None),
        ("Solve sin x = 0.5 for 90° ≤ x ≤ 180°\nx = 140°", "x = 150°"),
        ("Solve x² = 9 for x > 0\nx = 4", "x = 3"),
        ("x/3 + 2 = 7\nx + 2 = 21", "x + 6 = 21"),
        ("c = 3 × 10^8\nf = 100 × 10^6\nc = fλ\nλ = f/c", "λ = c/f"),
    ],
)
def test_a_correction_is_checked_against_the_question(page, correction):
    assert check_text(page).first_false.verdict.correction == correction
