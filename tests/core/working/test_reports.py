"""What is said about a wrong line, and about a page as a whole."""

import pytest

import quorum
from quorum.core.working import check_text
from quorum.offline import findings_in, summary_of


def checked(page):
    return check_text(page.replace(" / ", "\n"))


@pytest.mark.parametrize(
    ("page", "correction", "slip"),
    [
        ("4x + 5 = 2x + 17 / 6x = 12", "2x = 12", "Moved a term"),
        ("3(x + 2) = 21 / 3x + 2 = 21", "3x + 6 = 21", "Multiplied only one term"),
        ("Expand 3 - 2(x - 4) / = 3 - 2x - 8", "3 - 2(x - 4) = 3 - 2x + 8", "Applied a minus sign"),
        ("Simplify (x + 2)^2 = x^2 + 4", "(x + 2)² = x² + 4x + 4", "Raised each term"),
        ("-2x > 6 / x > -3", "x < -3", "Did not reverse"),
        ("2x > 6 / x < 3", "x > 3", "Reversed the sign"),
        ("x^2 = 5x / x = 5", "x = 0 or x = 5", "Lost a solution"),
        ("√(x + 2) = x / x + 2 = x^2 / x = 2 or x = -1", "x = 2", "Kept a root"),
        ("KE = 0.5 × 1200 × 20^2 / KE = 0.5 × 1200 × 40", "KE = 0.5 × 1200 × 400", "Multiplied the base"),
        ("m = 500 g, a = 2 m/s² / F = ma / F = 500 × 2 / F = 1000 N", "F = 0.5 × 2", "Used a value without"),
        ("y = (2x + 1)^3 / dy/dx = 3(2x + 1)^2", "dy/dx = 6(2x + 1)²", "Left out the derivative"),
        ("m = 27 kg / a = 11 m/s^2 / F = ma / F = 27 + 11", "F = 27 × 11", None),
        ("2 sin x = 1 / x = 60°", "x = 30° or x = 150°", None),
        ("V = IR / I = VR", "I = V/R", None),
    ],
)
def test_the_wrong_line_is_put_right_and_its_slip_named(page, correction, slip):
    (wrong,) = checked(page).false

    assert wrong.verdict.correction == correction
    assert wrong.slip.startswith(slip) if slip else wrong.slip is None


def test_lines_that_follow_from_a_slip_are_neither_errors_nor_plainly_true():
    report = checked("2x + 3 = 11 / 2x = 14 / x = 7 / 2x = 8")

    assert [(each.line, each.carried_from) for each in report.findings] == [(2, None), (3, 2), (4, None)]
    assert report.summary.explanation == (
        "Checked 3: 1 false, 1 true, 1 following from an error. The first error is on line 2. "
        "Taken as given: line 1."
    )


@pytest.mark.parametrize("layout", [None, "list", "document", "solution"])
def test_no_layout_is_green_while_a_line_is_unchecked(layout):
    summary = summary_of(*findings_in("2 + 2 = 4\nz = q ¿ 3", layout, {}))

    assert (summary["status"], summary["unchecked_lines"]) == ("cannot_verify", [2])
    assert summary["explanation"] == "Checked 1: 1 true. Not checked: line 2."


def test_a_given_is_listed_apart_from_the_findings():
    summary = summary_of(*findings_in("V = IR\n12 = I × 4\nI = 3 A", None, {}))

    assert (summary["status"], summary["given_lines"]) == ("verified_true", [1, 2])
    assert [each["line"] for each in summary["findings"]] == [3]


def test_a_page_of_givens_is_not_green():
    assert checked("Solve 2x + 3 = 11").summary.status == "cannot_verify"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("2x + 3 = 11\n2x = 14", "verified_false"),
        ("2x + 3 = 11\n2x = 8", "verified_true"),
        ("2 + 2 = 4\n-3 + 1 = -2", "verified_true"),
        ("1 + 2 +\n3 = 6", "verified_true"),
        ("2 + 2 = 4\ny = 3", "cannot_verify"),
    ],
)
def test_several_lines_given_as_one_statement_are_read_as_a_page(text, status):
    assert quorum.check(text).status == status


@pytest.mark.parametrize("layout", ["document", "solution"])
@pytest.mark.parametrize("line", ["1 + 2 " * 3000, "x = 1" + " " * 20_000 + "2"], ids=["long", "gap"])
def test_a_line_that_is_too_long_or_garbled_is_named_and_not_skipped(layout, line):
    assert check_text(f"2 + 2 = 4\n{line}", layout).summary.unchecked_lines == [2]


def test_no_break_spaces_read_like_spaces():
    page = "In total 18 out of 24 pupils passed, which is 80%.\n1 000 + 250 = 1 250"

    assert check_text(page.replace(" ", "\N{NO-BREAK SPACE}")) == check_text(page)
    assert check_text(page).first_false.line == 1
