import pytest

from quorum.core.working import check_text


@pytest.mark.parametrize(
    ("formula", "values", "right", "wrong"),
    [
        ("W = Fd", "3 × 4", "12 J", "12 N"),
        ("W = Fd", "3 × 4", "12 N m", "12 m"),
        ("W = mg", "3 × 10", "30 N", "30 J"),
        ("k = F/x", "10/2", "5 N/cm", "5 N"),
        ("P = VI", "2 × 3", "6 W", "6 Pa"),
        ("m = F/a", "6/2", "3 kg", "3 N"),
        ("t = d/v", "6/2", "3 h", "3 m"),
        ("C = 2πr", "2π × 3", "18.8 cm", "18.8 cm²"),
    ],
)
def test_the_law_tells_the_unit_where_the_values_lack_theirs(formula, values, right, wrong):
    pages = (f"{formula}\n{formula[0]} = {values}\n{formula[0]} = {each}" for each in (right, wrong))
    assert [check_text(page).summary.status for page in pages] == ["verified_true", "cannot_verify"]
