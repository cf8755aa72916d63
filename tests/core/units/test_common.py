from quorum.core.units import unit
from quorum.core.units.common import COMMON


def test_each_common_unit_is_what_pint_makes_it():
    assert {symbol: unit._from_pint(symbol) for symbol in COMMON} == COMMON
