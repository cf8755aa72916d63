import pytest

from quorum.core.working import check_solution


@pytest.mark.parametrize("line", ["eleven multiplied by y equals -110", "eleven times y = -110"])
def test_a_factor_in_words_is_not_dropped(line):
    assert check_solution(f"Solve 7y - 49 = -4y - 159\n{line}\ny = -10").first_false is None
    assert check_solution(f"Solve 7y - 49 = -4y - 148\n{line}").first_false.line == 2
