import pytest

from quorum.nodes.solve.agreement import same_answers
from quorum.schemas.values import Value


@pytest.mark.parametrize(
    ("first", "second", "agree"),
    [
        ("31.4 Hz", "31.4 rad/s", False),
        ("5.0 Hz", "31.416 rad/s", False),
        ("1.0 Hz", "60.0 rpm", True),
        ("6.2832 Hz", "60.0 rpm", False),
        ("6.2832 rad/s", "60.0 rpm", True),
        ("31.4 1/s", "31.4 rad/s", True),
        ("31.4 1/s", "31.4 Hz", True),
    ],
)
def test_a_frequency_is_not_an_angular_frequency(first, second, agree):
    ours, theirs = ([Value(text=each.split()[0], unit=each.split()[1])] for each in (first, second))
    assert same_answers(ours, theirs) is agree
