"""A given must keep its unit, where the text gives that apart from the number."""

import pytest

from quorum.core.plans.givens import origin
from quorum.core.prose.mentions import find_quantities
from quorum.schemas.plan import Known

PROBLEM = "A bead at (4.5 î − 1.5 ĵ) m moves at (6, 8) m/s under 2.5 ĵ N, in a bath at 0 °C."


@pytest.mark.parametrize(
    ("value", "right", "wrong"),
    [("4.5", "m", "cm"), ("-1.5", "m", "kg"), ("6", "m/s", "km/h"), ("2.5", "N", "kN"), ("0", "degC", "K")],
)
def test_a_component_or_a_zero_in_another_unit_is_not_stated(value, right, wrong):
    mentions = find_quantities(PROBLEM)

    found = [origin(Known(name="x", value=value, unit=unit), mentions) for unit in (right, wrong)]

    assert found == ["stated", "invented"]
