"""Notation that a page may mean in two ways."""

import pytest

from quorum.core.working import check_solution


def lines_with(status: str, page: str) -> list[int]:
    findings = check_solution(page.replace("|", "\n")).findings
    return [each.line for each in findings if each.verdict.status == status]


@pytest.mark.parametrize(
    "page",
    [
        "sin 40 = x/15|x = 15 x sin 40|x = 9.64 cm",
        "cos 60° = x/8|x = 8 x cos 60°|x = 4",
        "tan 35 = x/12|12 x tan 35 = x|x = 8.40",
        "x/sin 40 = 8/sin 70|x = 8 x sin 40 / sin 70|x = 5.47",
        "x² = 5² + 7² - 2 x 5 x 7 x cos 60|x² = 39|x = 6.24 cm",
        "Solve x/3 = 5 + 2|x = 3 x (5 + 2)|x = 21",
        "x = 3 x (5 + 2)|x = 21",
        "Solve x/3 = √2|x = 3 x √2",
        "Solve x/4 = π|x = 4 x π",
        "Solve x/2 = -4|x = 2 x -4|x = -8",
        "Solve 2 x -4 = 6|2x = 10|x = 5",
    ],
)
def test_a_line_that_holds_under_one_reading_of_x_is_not_false(page: str) -> None:
    assert lines_with("verified_false", page) == []
    assert lines_with("verified_true", page)


@pytest.mark.parametrize(
    ("page", "line"),
    [
        ("sin 40 = x/15|x = 15 x cos 40", 2),
        ("2 x -4 = 8", 1),
        ("Solve x/2 = -4|x = 2 x -4|x = 8", 3),
        ("Solve 2 x -4 = 6|2x = 10|x = 6", 3),
    ],
)
def test_a_line_that_holds_under_neither_is_false(page: str, line: int) -> None:
    assert lines_with("verified_false", page) == [line]


def test_an_opening_decimal_that_may_recur_is_in_doubt() -> None:
    assert lines_with("cannot_verify", "x = 0.1(6)|10x = 6") == [1]
