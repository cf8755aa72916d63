import pytest

from quorum.core.working import check_text


@pytest.mark.parametrize(
    "page", ["a = (v-u)/t\na = 20-5/3\na = 5 m/s²", "m = (y2-y1)/(x2-x1)\nm = 8-2/3-1\nm = 3"]
)
def test_a_result_is_not_blamed_for_values_that_were_put_in_wrongly(page):
    report = check_text(page)
    assert (report.summary.status, report.first_false) == ("cannot_verify", None)
    assert "Line 2 or line 3 is wrong" in report.findings[-1].verdict.explanation


def test_a_result_is_blamed_after_values_that_were_put_in_rightly():
    assert check_text("a = (v-u)/t\na = (20-5)/3\na = 6 m/s²").summary.first_false_line == 3
