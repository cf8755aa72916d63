"""The sentences that lead into an answer, and all that follow it. The cases are model-written."""

import pytest

import quorum
from quorum.integrations.rewards import judge

ROOTS = "Find all real $x$ such that $x^2-5x+6=0$.", "2, 3"
SURD = r"Solve $\sqrt{x+6}=x$.", "3"
COAT = "A coat costs $80. It is discounted by 25% and then 10% tax is added. What is the final price?", "66"
FARM = "A farm sells 250 crates a week at $48 each. How much does it earn in 4 weeks?", "48000"
WAGE = "Ann earns $600 in 4 weeks. How much does she earn each week?", "150"
PRIMES = "How many primes are less than 12?", "5"
FACTOR = "Factor $x^2-9$ completely.", "(x+3)(x-3)"
CASES = "Case 1: 60 + 8 = 68.\nCase 2: 60 + 6 = 66.\n"
SOLVED = r"$(x-3)(x+2)=0$ so $x=3$ or $x=-2$. $\boxed{3}$"


@pytest.mark.parametrize(
    ("asked", "reply"),
    [
        (ROOTS, r"Roots are \boxed{2, 3}. But 2 is extraneous, so only 3 works."),
        (ROOTS, r"Roots are \boxed{2, 3}, but 2 is extraneous."),
        (ROOTS, r"Roots are \boxed{2, 3}. We keep 3."),
        (ROOTS, r"Roots are \boxed{2, 3}. The first is spurious."),
        (SURD, SOLVED + ". Note that $x=-2$ is also a solution."),
        (SURD, SOLVED + ", and $x=-2$ is a solution."),
        (SURD, SOLVED + ". The negative root works."),
        (SURD, SOLVED + ". Check: 3 + 6 = 3."),
        (SURD, "x = 3 or x = -2. The answer is 3. Note that x = -2 is a solution."),
        (COAT, CASES + "Both are possible.\n\\boxed{66}"),
        (COAT, CASES + "Take your pick.\n**Final answer:**\n\\boxed{66}"),
        (COAT, CASES + "Both are valid. The answer is \\boxed{66}."),
        (COAT, r"If tax comes first, it is 68. Otherwise, 60 + 6 = 66, so it is \boxed{66}."),
        (COAT, r"The price is at least \boxed{66} dollars."),
        (COAT, "60 + 6 = 66. The price is at most:\n\\[\\boxed{66}\\]"),
        (COAT, r"60 + 6 = 66. One possible price is \boxed{66}."),
        (FARM, r"12000*4=48000. The farm earns \boxed{48000} dollars per week."),
        (FARM, r"12000*4=48000. The farm earns \boxed{48000} dollars a week."),
        (PRIMES, r"It is 2, 3, 4, 6 or 7. There are \boxed{5} primes."),
        (PRIMES, r"The primes are 2, 3, 7, 11. There are \boxed{5} primes."),
        (FACTOR, r"Wrong formula: \boxed{(x+3)(x-3)}"),
    ],
)
def test_no_reward(asked, reply):
    assert judge(asked[1], reply, problem=asked[0]).status != "equivalent"


@pytest.mark.parametrize(
    ("asked", "reply"),
    [
        (ROOTS, "(x-2)(x-3) = 0. Both satisfy the equation.\n\\boxed{2, 3}"),
        (ROOTS, "\\boxed{2, 3}\nCheck: 2 + 3 = 5 and 2 × 3 = 6."),
        (SURD, "\\boxed{3}\nCheck: $\\sqrt{3+6} = 3$. ✓"),
        (COAT, "60 + 6 = \\boxed{66}\nSo the final price is $66. Let me know if you have questions!"),
        (FARM, "12000*4=\\boxed{48000}\nIn 4 weeks the farm earns 48000 dollars."),
        (WAGE, r"600/4 = 150. She earns \boxed{150} dollars per week."),
        (PRIMES, r"The primes are 2, 3, 5, 7, 11. There are \boxed{5} primes."),
        (FACTOR, r"Difference of squares: \boxed{(x+3)(x-3)}"),
    ],
)
def test_reward(asked, reply):
    verdict = judge(asked[1], reply, problem=asked[0])

    assert verdict.status == "equivalent", verdict.explanation


@pytest.mark.parametrize("given", ["10111_2", r"\boxed{27_{8}}", "23_{10}", "x = 10111_2", "10111₂"])
def test_a_numeral_in_another_base_has_the_wrong_form(given):
    assert quorum.compare("113_4", given).status == "wrong_form"
    assert judge("113_4", given).status != "equivalent"


def test_a_numeral_in_the_same_base_is_compared_by_value():
    assert quorum.compare("113_4", "113_{4}").status == "equivalent"
    assert quorum.compare("113_4", "111_2").status == "different"
