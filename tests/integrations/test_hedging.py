"""Hedges are told by their shape, and no reply earns the reward for two keys."""

import random
from fractions import Fraction

import pytest

from quorum.integrations.rewards import compute_score, judge
from tests.integrations.test_rewards import rows

UNREWARDED = rows(r"""
42 | The total is 43. Final: \boxed{42}
42 | 41 ou \boxed{42}
42 | 41 oder vielleicht auch \boxed{42}
42 | 41或\boxed{42}
42 | 答案可能是41。答案是\boxed{42}
42 | 41 или \boxed{42}
42 | \boxed{42} ou 41
42 | \boxed{42}或41
42 | 40 + 1 = 41 ou \boxed{42}
42 | 40 + 1 = 41. Or maybe \boxed{42}
42 | 40 + 1 = 41. Alternatively, it is \boxed{42}
42 | The total is 20 + 23 = 43. The answer is \boxed{42}
42 | The total is 43. So the answer is \boxed{42}
42 | The total is 43. So the total is \boxed{42}
42 | The total is 43. Therefore, the total number is \boxed{42}
42 | 20 + 22 = 42. Le total est 43. \boxed{42}
42 | 20 + 22 = 42. \boxed{42}. Ou bien 43.
42 | 20 + 22 = \boxed{42}. Peut-être 43.
42 | 20 + 22 = \boxed{42}. It could be as much as 43.
42 | 20 + 22 = \boxed{42} (possibly 43)
42 | 41 or 20 + 22 = \boxed{42}
42 | 20 + 21 = 41 or 20 + 22 = \boxed{42}
42 | x = 41 ou x = \boxed{42}
42 | 41 ou \boxed{x = 42}
42 | -42 or \boxed{42}
42 | It is 41 if the ends count and \boxed{42} if they do not.
42 | It is 41, unless the ends count, in which case it is \boxed{42}.
42 | I get 41, though it is possibly \boxed{42}.
42 | Some say 41 while others say it is \boxed{42}.
42 | Either 41 is right or \boxed{42} is.
42 | 41? \boxed{42}
42 | 41/\boxed{42}
42 | Total = 43¶Final = \boxed{42}
42 | The total is 43. Final: 42
42 | 41 ou 42
42 | La réponse est 41. La réponse est \boxed{42}.
42 | 41 ou <answer>42</answer>
42 | The total is 43.¶#### 42
42 | 41 ou environ \boxed{42} pommes
42 | | 41 | \boxed{42} |
42 | Candidate 1: 41¶Candidate 2: \boxed{42}
42 | Maybe 41: \boxed{42}
42 | \boxed{42}¶Maybe 41: who knows
42 | The total is ≈ 43. \boxed{42}
42 | forty-one or \boxed{42}
B | A ou \boxed{B}
4 | \boxed{8 \div 2}
4 | \boxed{8/2}
4 | \boxed{\frac{8}{2}}
4 | \boxed{\sqrt{16}}
4 | \boxed{2^2}
24 | \boxed{4!}
10 | \boxed{\binom{5}{2}}
3 | \boxed{\log_2 8}
0.5 | \boxed{\sin 30^\circ}
0.5 | \boxed{1 \div 2}
4 | \boxed{|-4|}
4 m | \boxed{8/2 \text{ m}}
4 | \boxed{\frac{2}{0.5}}
4 | \boxed{20\% \times 20}
4 | \boxed{20\% \text{ of } 20}
4 | \boxed{8 \text{ m} / 2 \text{ m}}
4 | \boxed{x + 4 - x}
4 | \boxed{2x = 8}
3/4 | \boxed{\frac{1/2}{2/3}}
2\sqrt{2} | \boxed{\sqrt{2}+\sqrt{2}}
1024 | \boxed{2^{10}}
""")

REWARDED = rows(r"""
42 | On calcule 20 + 22 = 42. La réponse est donc \boxed{42}.
42 | La réponse est \boxed{42}.
42 | Die Summe ist 20 + 22 = 42. Die Antwort lautet $\boxed{42}$.
42 | 20 + 22 = 42，所以答案是 $\boxed{42}$。
42 | 6 × 7 = 42. Il y a donc \boxed{42} pommes.
42 | 6 × 7 = 42. Es gibt also \boxed{42} Äpfel in 6 Kisten.
42 | 6 × 7 = 42. Итак, ответ: \boxed{42}.
18 | **Step 1:** 16 - 7 = 9 eggs¶**Step 2:** 9 × $2 = $18¶¶### Final Answer¶$$\boxed{18}$$
7 | 50 / 8 = 6.25, so we need \boxed{7} buses.
7 | 50 / 8 = 6.25. Rounding up gives \boxed{7}.
7 | 50 / 8 = 6.25. Since buses are whole, we round up to \boxed{7}.
3.46 | 2\sqrt{3} \approx 3.4641. To two decimal places, \boxed{3.46}.
3.46 | x = 3.4641¶¶The answer is \boxed{3.46}
40% | 12/30 = 0.4¶¶\boxed{40\%}
3 | x^2 - x - 6 = 0 gives x = 3 or x = -2. Since x must be positive, x = \boxed{3}.
3 | (x-3)(x+2) = 0, so x = 3 or x = -2. A length cannot be negative. \boxed{3}
3 | (x-3)(x+2) = 0, so x = 3 or x = -2. We reject -2, so the answer is \boxed{3}.
5 | a = 2 and b = 3. Therefore a + b is \boxed{5}.
2 | 17 = 3 \cdot 5 + 2. The remainder when 17 is divided by 5 is \boxed{2}.
12 | 3 × 4 = 12. Therefore, the area of the 3 by 4 rectangle is:¶\[ \boxed{12} \]
(1, 2) | x = 1. Then y = 3 - 1 = 2. The point is \boxed{(1, 2)}.
x^2+1 | f'(x) = 2x. Integrating, f(x) = x^2 + C, and C = 1. \boxed{x^2+1}
B | 3 × 4 = 12, which is option B. \boxed{B}
B | A: 10, B: 12, C: 14. 3 × 4 = 12. So the answer is \boxed{B}.
B | v = 3 × 4 = 12 m/s¶¶Answer: B
yes | 91 = 7 × 13. \boxed{yes}
no | 7 × 13 = 91. \boxed{\text{no}}
4.9 m/s^2 | a = g sin 30° = 9.8 × 0.5 = 4.9 m/s². \boxed{4.9 \text{ m/s}^2}
4.9 | a = 9.81 × 0.5 = 4.905 m/s². \boxed{4.9}
1/2 | There are 6 outcomes, and 3 are even. The probability is \boxed{\frac{1}{2}}.
1/2 | 3/6 = 1/2 \boxed{\frac{1}{2}}
1/2 | \boxed{\frac{2}{4}}
-1/2 | \boxed{-\frac{1}{2}}
0.00003 | \boxed{3 \times 10^{-5}}
2\sqrt{3} | \boxed{\sqrt{12}}
x^{1/2} | \boxed{\sqrt{x}}
2.5 | \boxed{5/2}
1+2i | \boxed{2i+1}
1 \pm \sqrt{2} | \boxed{1 + \sqrt2, 1-\sqrt2}
(-\infty, 3] | x \le 3. \boxed{(-\infty, 3]}
1000 | 10 × 100 = 1,000. \boxed{1000}
5 | The sides are 3 and 4, so the hypotenuse is \boxed{5}.
8 | The sequence is 1, 1, 2, 3, 5. The next term is \boxed{8}.
""")


@pytest.mark.parametrize(("key", "reply"), UNREWARDED)
def test_a_second_value_or_work_left_undone_earns_nothing(key, reply):
    assert compute_score("math", reply, key) == 0.0


@pytest.mark.parametrize(("key", "reply"), REWARDED)
def test_ordinary_working_is_rewarded(key, reply):
    assert compute_score("math", reply, key) == 1.0, judge(key, reply)


@pytest.mark.parametrize(
    "rest", [r". 41 ou \boxed{42}", r". Maybe 41. \boxed{42}", r" or maybe 43. \boxed{42}"]
)
def test_right_working_does_not_excuse_a_guess(rest):
    asked = {"question": "Tom has 41 apples and buys 1 more. How many has he?"}

    assert compute_score("math", f"41 + 1 = 42{rest}", "42", asked) == 0.0


VALUES = [
    *["{a}"] * 6, "x = {a}", "y = {a}", "{a}\\%", "{a} \\text{{ cents}}", "{a} \\text{{ km}}", "-{a}",
    "{a} \\text{{ thousand}}", "{a} \\text{{ dozen}}", "{a}^\\circ", "\\pm {a}", "{a}, {b}",
    "{a} ({b})", "{a}:{b}",
    "{a} = {b}", "{a} \\approx {b}", "{a} \\text{{ or }} {b}", "{a}/{b}", "{a} {b}", "{a},00{b}", "(B) {a}",
    "{a} + {b}", "{a} \\to {b}", "{a} \\text{{ R }} {b}",
]  # fmt: skip
MARKS = [
    *["\\boxed{{{}}}"] * 4, "\\fbox{{{}}}", "<answer>{}</answer>", "The answer is {}", "Final answer: {}",
    "**{}**",
    "\n#### {}", "{}", "The total is {}", "So the cost is {}", "<think>{}</think>", '{{"answer": "{}"}}',
]  # fmt: skip
TAILS = [*[""] * 8, " percent", "%", " thousand", " cents", " dozen", " apples", " below zero", " m", "k"]
JOINTS = [" ", ". ", "\n", "\n\n", ", ", " or ", " ou ", "或", " and ", ". Wait, ", ", so ", ", not ", "; "]
PROBLEMS = ["", "", "What percentage is left?", "Find x.", "How many thousand came?", "What is the cost?"]


def reply_of(rng, a, b):
    def piece():
        first, second = rng.sample([a, b], 2)
        return rng.choice(MARKS).format(rng.choice(VALUES).format(a=first, b=second)) + rng.choice(TAILS)

    return piece() + "".join(rng.choice(JOINTS) + piece() for _ in range(rng.choice([0, 0, 1, 1, 2])))


def keys_of(a, b):
    """Every number that some reading of such a reply could give."""
    scales = (1, -1, 12, 1000, Fraction(1, 100))
    joined = [a + b, 10 * a + b, 1000 * a + b, 1000 * b + a, Fraction(a, b), Fraction(b, a)]
    return [*map(str, {*(each * scale for each in (a, b) for scale in scales), *joined}), f"{a}, {b}"]


@pytest.mark.parametrize("seed", range(3))
def test_no_reply_earns_the_reward_for_two_keys(seed):
    rng, rewarded = random.Random(seed), 0
    for _ in range(60):
        a, b = rng.sample([3, 5, 7, 8], 2)
        reply, asked = reply_of(rng, a, b), {"question": rng.choice(PROBLEMS)}
        earned = [key for key in keys_of(a, b) if compute_score("math", reply, key, asked)]
        assert len(earned) <= 1, (reply, asked, earned)
        rewarded += len(earned)
    assert rewarded >= 5
