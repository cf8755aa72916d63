"""A name beside a value is a label or a doubt, and never a product of letters."""

import pytest

from quorum.core.judging.compare import compare
from quorum.core.judging.options import Options


@pytest.mark.parametrize(
    ("key", "given", "status"),
    [
        ("Amy £24, Ben £36", "Ben gets £36 and Amy gets £24", "equivalent"),
        ("Amy £24, Ben £36", "£24 and £36", "equivalent"),
        ("Sarah: $24, David: $36", "David $36 and Sarah $24", "equivalent"),
        ("Amy £24, Ben £36", "Amy £36, Ben £24", "different"),
        ("Amy £24", "£24", "cannot_verify"),
        ("VAT £12", "£12", "cannot_verify"),
        ("Jo 24, Al 36", "24, 36", "cannot_verify"),
        ("£24 Amy, £36 Ben", "£24, £36", "cannot_verify"),
        ("Amy - 24, Ben - 36", "24, 36", "cannot_verify"),
        ("Fa", "F/a", "different"),
        ("Bev", "2Bev", "different"),
    ],
)
def test_a_name_is_not_algebra(key, given, status):
    assert compare(key, given).status == status


def test_the_problem_shows_which_words_are_names():
    options = Options(problem="Share 60 sweets between Amy and Ben in the ratio 2:3")
    assert compare("Amy 24, Ben 36", "Ben: 36, Amy: 24", options=options).status == "equivalent"
