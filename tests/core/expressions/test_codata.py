import pytest
from scipy import constants

from quorum.core.expressions.codata import CODATA


def test_each_value_is_scipys():
    theirs = {name: constants.value(name) if " " in name else getattr(constants, name) for name in CODATA}

    assert pytest.approx(theirs, rel=1e-12, abs=0) == CODATA
