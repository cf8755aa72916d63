"""Answers that are only a bound, a case, a list's number or a value before rounding. Model-written."""

import pytest

from quorum.integrations.rewards import judge

SURD = "Find all real x with sqrt(x+6) = x.", "3"
PENCILS = "Mia buys 3 packs of 12 pencils and gives 8 to her brother. How many does she have left?", "28"
DICE = "Two dice are rolled. What is the probability that the sum is 8? Express as a common fraction.", "5/36"
CYCLE = "Find the remainder when 2^{100} is divided by 7.", "2"
HOURS = "", "2.5"
RANGE = "Solve x^2-5x+6 <= 0. Give your answer in interval notation.", "[2,3]"


@pytest.mark.parametrize(
    ("asked", "reply"),
    [
        (SURD, r"Thus $x \ge \boxed{3}$."),
        (SURD, r"So x < $\boxed{3}$."),
        (SURD, r"So $\boxed{3} \le x$."),
        (SURD, "x^2-x-6=0\n(x-3)(x+2)=0\nx = -2\nx = 3"),
        (SURD, r"So $x \ge 1 + 2 = \boxed{3}$."),
        (SURD, r"One solution is \boxed{3}."),
        (SURD, r"Is it \boxed{3}?"),
        (SURD, r"~~\boxed{3}~~"),
        (SURD, r"\boxed{3}, \ldots"),
        (PENCILS, r"36 - 24 = 12. Alternatively, 36 - 8 = \boxed{28}."),
        (PENCILS, r"36 - 8 = \boxed{28}. This is only a lower bound."),
        (PENCILS, "Case 1: 36 - 24 = 12.\nCase 2: 36 - 8 = \\boxed{28}."),
        (SURD, "x_1 = -2\nx_2 = 3"),
        (PENCILS, r"If it is 8 from each, she has 36 - 24 = 12. If 8 in total, she has 36 - 8 = \boxed{28}."),
        (DICE, r"For unordered dice it is 3/21 = 1/7. For ordered dice the probability is \boxed{5/36}."),
        (DICE, "The probability is 5/36 ≈ 0.25."),
        (CYCLE, "To solve this:\n1. Find the cycle.\n2."),
        (HOURS, "The answer is 2.5, which rounds up to 3 hours."),
        (HOURS, r"150/60 = \boxed{2.5}, so he needs 3 hours."),
        (RANGE, r"\boxed{x \in (2, 3)}"),
    ],
)
def test_an_unsettled_answer_earns_nothing(asked, reply):
    assert judge(asked[1], reply, problem=asked[0]).status != "equivalent"


@pytest.mark.parametrize(
    ("asked", "reply"),
    [
        (SURD, r"x + 6 = 9 => \boxed{3}"),
        (SURD, "2x = 6\nx = 6/2\nx = 3"),
        (PENCILS, r"She has 3 * 12 = 36. If she gives 8, she has 36 - 8 = \boxed{28}."),
        (DICE, "The probability is 5/36 ≈ 0.139."),
        (HOURS, r"150/60 = \boxed{2.5}"),
        (RANGE, r"\boxed{x \in [2, 3]}"),
    ],
)
def test_a_settled_answer_earns_the_reward(asked, reply):
    assert judge(asked[1], reply, problem=asked[0]).status == "equivalent"
