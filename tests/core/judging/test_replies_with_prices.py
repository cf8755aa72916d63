import pytest

from quorum import compare


@pytest.mark.parametrize(
    "reply",
    [
        "Each pen is $1.50, so we divide to find the number of pens: $6 / $1.50 = 4.\n\nThe answer is 4.",
        "So the profit is the takings minus the cost: $19 - $15 = $4.\nThe answer is $4.",
    ],
)
def test_a_price_in_the_working_does_not_hide_the_last_sentence(reply):
    assert compare("4", reply).status == "equivalent"
    assert compare("5", reply).status == "different"
