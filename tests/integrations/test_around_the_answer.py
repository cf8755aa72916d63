"""What stands around a reply's answer can withhold its reward. The cases are model-written."""

import pytest

from quorum.batches.tables import read_table
from quorum.integrations.rewards import judge

DICE = "Two dice are rolled. What is the probability that the sum is 7?", r"\frac{1}{6}"
PRIME = "Which is prime?\nA. 21\nB. 27\nC. 29\nD. 33", "C"
PRICE = "A price goes from $80 to $100. What is the percent change?", "25%"
ROOT = "Find the largest root of x^2 - 7x + 12 = 0.", "4"
BOUND = "Find the smallest integer greater than 3.5.", "4"
BALL = "A ball is dropped from 20 m. Find its speed on impact in m/s.", "19.8 m/s"
PENS = "Ann has 9 pens and Bo has 5. How many more pens does Ann have?", "4"
SYSTEM = "Solve x + y = 5 and x - y = 1.", "x = 3, y = 2"
JACKET = "A jacket costs $50 and is 20% off. What is the sale price?", "40"


@pytest.mark.parametrize(
    ("asked", "reply"),
    [
        (
            DICE,
            "\\boxed{\\frac16}\n\nNote: if the dice are indistinguishable, the probability is 3/21 = 1/7.",
        ),
        (DICE, "Answer: 1/6\n\nNote: with unordered pairs, q = 1/7."),
        (DICE, r"The probability that the sum is not 7 is \boxed{\frac{1}{6}}."),
        (DICE, "The probability that the sum isn't 7 is:\n\\[\n\\boxed{\\frac{1}{6}}\n\\]"),
        (PRIME, "Let's check each option.\nA. 21 = 3 × 7\nB. 27 = 3 × 9\nC. 29"),
        (PRICE, r"The price decreased by \boxed{25\%}."),
        (ROOT, r"The smallest root is \boxed{4}."),
        (ROOT, r"The smaller root, then, is \boxed{4}."),
        (ROOT, r"\boxed{4} is the smallest root."),
        (ROOT, "The smallest root is 4."),
        (ROOT, "\\boxed{4}\nRemark: over another field, y = 11."),
        (("How many hours are 4 runs of 45 minutes?", "3"), r"He runs \boxed{3} hours and 45 minutes."),
        (("What is 2^10 mod 7?", "2"), "We need to compute it. The base is 2."),
        (ROOT, "So the first root is x = 4."),
        (("A bus has 20 seats, and 8 are taken. How many are empty?", "12"), "So 12 seats are taken."),
        (ROOT, "Try each of these:\n- x = 4"),
        (BOUND, r"The largest integer is \boxed{4}."),
        (PENS, r"Ann has \boxed{4} fewer pens."),
        (PENS, "We subtract the counts. Then we get 9 - 5 = 4"),
    ],
)
def test_no_reward(asked, reply):
    assert judge(asked[1], reply, problem=asked[0]).status != "equivalent"


@pytest.mark.parametrize(
    ("asked", "reply"),
    [
        (DICE, "\\boxed{\\frac{1}{6}}\n\nNote: this is about 0.167, or 16.7%."),
        (PRIME, "The correct option is **C) 29**, since it has no divisors other than 1 and itself."),
        (PRICE, r"The price increased by \boxed{25\%}."),
        (ROOT, r"Roots are 3 and 4, so the largest is \boxed{4}."),
        (ROOT, r"Since the other root is not as large, the greatest root is \boxed{4}."),
        (ROOT, r"The larger root is \boxed{4}."),
        (BALL, "v = √392 = 19.799 m/s\n\n**Answer:** ≈ 19.8 m/s (about 71 km/h)"),
        (PENS, "9 - 5 = \\boxed{4}\nCheck: 4 + 5 = 9."),
        (PENS, "We subtract the counts.\n9 - 5 = 4"),
        (SYSTEM, "- x = 3\n- y = 2"),
        (JACKET, "Discount = 0.2 × 50 = 10.\nSale price = 50 - 10 = 40.\n\nThe sale price is **$40**."),
    ],
)
def test_reward(asked, reply):
    verdict = judge(asked[1], reply, problem=asked[0])

    assert verdict.status == "equivalent", verdict.explanation


def test_a_comma_between_cells_is_in_doubt_only_where_it_could_be_inside_a_number(tmp_path):
    whole = ["1,Solve 2x+3=11,4", "2,-3 + 5,2", "3,Differentiate x²,2x", "4,2 * 1000,200", "5,7 × 8"]
    cut = ["6,Work out 2 + 1,500", "7,Convert 2,5 m to cm"]
    (path := tmp_path / "a.csv").write_text("\n".join(["id,problem,answer", *whole, *cut[:1]]), "utf-8")
    assert [bool(row.fault) for row in read_table(path).rows] == [False] * 5 + [True]
    path.write_text("\n".join(["id,problem,answer", whole[-1], cut[1]]), "utf-8")
    assert "may go on" in read_table(path).rows[1].fault


def test_a_point_before_three_digits_is_in_doubt_among_decimal_commas(tmp_path):
    (path := tmp_path / "a.csv").write_text("id;problem\n1;1.250 * 2\n2;1.25 * 2\n3;0.125 * 2\n")

    unclear, *clear = read_table(path).rows
    assert "Write 1.25 or 1250" in unclear.fault and not any(row.fault for row in clear)


@pytest.mark.parametrize(
    "reply",
    [
        "\\boxed{2}. Alternatively she has none left.",
        "\\boxed{2}\nThe problem cannot be solved with the given information.",
        "Let's think step by step.\n1. Ben has 2 marbles.",
        "The powers cycle:\n2^2 mod 7 = 4\n2^3 mod 7 = 1\n2^4 mod 7 = 2\n",
        "3^1 mod 7 = 3\n3^3 mod 7 = 2",
        "17 - 15 = 2\n**Final Answer:**\n",
    ],
)
def test_a_reply_that_stops_short_or_turns_in_words_earns_nothing(reply):
    assert judge("2", reply).status != "equivalent"


@pytest.mark.parametrize(("key", "price"), [("15000", "$15,000"), ("15000", "$15,000.00"), ("-20", "-$20")])
def test_a_price_is_one_number(key, price):
    assert judge(key, f"The answer is {price}.").status == "equivalent"
    assert judge(key, f"The answer is $14,000. The answer is {price}.").status != "equivalent"
