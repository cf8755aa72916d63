import pytest

from quorum.core.bounds.errors import Unreadable
from quorum.core.marking.keys import entries_in
from quorum.core.marking.tables import plain_number


@pytest.mark.parametrize("written", ["Q3 (a)", "3a)", "3.a", "３a"])
def test_ways_to_write_a_questions_number(written):
    assert plain_number(written) == "3a"


@pytest.mark.parametrize("column", ["points", "tolerance"])
def test_a_cell_that_could_be_one_and_a_half_or_fifteen_hundred_is_refused(column):
    assert entries_in(["answer", column], [["7", "1,5"]])
    with pytest.raises(Unreadable, match="1,500"):
        entries_in(["answer", column], [["7", "1,500"]])
