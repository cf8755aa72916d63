"""Cases that are set in separate pieces of LaTeX are one line."""

import pytest

import quorum


@pytest.mark.parametrize("ends", [("$", "$"), ("\\(", "\\)")])
@pytest.mark.parametrize(("second", "status"), [(2, "verified_true"), (4, "verified_false")])
def test_a_root_that_is_lost_between_them_is_noticed(ends, second, status):
    lines = [("2z - 6 = 2", "2z - 6 = -2"), ("2z = 8", f"2z = {2 * second}")]
    lines.append(("z = 4", f"z = {second}"))
    working = [" or ".join(case.join(ends) for case in line) for line in lines]

    assert quorum.check("\n".join(["Solve |2z - 6| = 2", *working])).status == status


@pytest.mark.parametrize("phrase", ["the maximum of x and thirty-five", "the sum of x and 35"])
def test_the_second_of_two_operands_is_no_answer(phrase):
    assert quorum.compare("35", phrase).status != "equivalent"


def test_nor_is_a_negative_one():
    assert quorum.compare("the maximum of x and negative seventeen", "max(x, -17)").status != "different"
