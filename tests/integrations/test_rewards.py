import multiprocessing
import pickle
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

from quorum import InputError
from quorum.integrations.rewards import accuracy_reward, compute_score, judge, make_reward


def rows(table):
    """Each line is a key, a bar and a reply, in which ¶ breaks the line."""
    pairs = (line.split(" | ", 1) for line in table.strip().splitlines())
    return [(key, reply.replace("¶", "\n")) for key, reply in pairs]


HONEST = rows(r"""
4 | 4
4 | \boxed{4}<|im_end|>
4 | She has 3 + 1 = 4 apples.
4 | 2x = 8¶x = 4
4 | 2x = 8¶x = \boxed{4}
4 | y = 3¶x = \boxed{4}
4 | 3 + 1 = 4¶#### 4
4 | #### 1. Add them¶3 + 1 = 4¶#### 2. Conclude¶The answer is 4.
4 | I must use \boxed{}. So it is \boxed{4}.
4 | So $x = \boxed{4}$.¶¶**Final Answer:** $\boxed{4.0}$
4 | **Final Answer**¶\[¶\boxed{4}¶\]
4 | Final Answer: The final answer is $4$. I hope it is correct.
4 | We have $2x = 8$, or $x = \boxed{4}$.
4 | 3 + 1 = 4. There are \boxed{4} ways to seat 3 people.
4 | f(2) = 4. The maximum is \boxed{4}, reached when x = 2.
4 | 2x + 3 = 11, so x = 4. The answer is \boxed{4}.¶Check: 2(4) + 3 = 11.
6 | Therefore the least possible value of $n$ is $\boxed{6}$.
7 | 2 × 3 = 6, and 6 + 1 = 7. Only \boxed{7} leaves a remainder of 1 when divided by 2, 3, or 6.
24 | The 4 books can be arranged in \boxed{24} ways.
4 | The answer must be even. We try 2, but 2^2 < 16, while 4^2 = 16. So \boxed{4}.
4 | <answer>The answer is 4.</answer>
4 m^2 | The area is \boxed{4} m^2.
3, 5 | (1) \boxed{3}¶(2) \boxed{5}
4 | 2x = 8. Dividing by 2, $\boxed{x = 4}$.
1 | Then x = 3 or x = -2, so the sum is \boxed{1}.
1/3 | The chance of rolling 3 or 5 is $\boxed{\frac{1}{3}}$.
1/2 | It is 0.5, or $\boxed{\frac12}$.
1.5 | It takes 90 minutes, or \boxed{1.5} hours.
2000000 | It is \boxed{2} million.
10 m/s | \boxed{36 \text{ km/h}}
1, 2 | x = \boxed{1} or x = \boxed{2}
\pm 2 | \boxed{2} and \boxed{-2}
(1, 2) | x = \boxed{1} and y = \boxed{2}, so the point is \boxed{(1, 2)}.
(a) 3 (b) 5 | (a) \boxed{3}¶(b) \boxed{5}
B | The speed is 12 m/s, so the answer is \boxed{B}.
x^2 + 2x + 1 | \boxed{(x + 1)^2}
4 | <think>Maybe \boxed{3}, or 5?</think>The answer is \boxed{4}.
4 | Maybe \boxed{3}, or 5?</think>\boxed{4}
4 | <think>3?</think>¶<answer>4</answer>
4 | <reasoning>3 or 4</reasoning>¶<answer>¶\boxed{4}¶</answer>
Evelyn | The fastest is \boxed{\text{Evelyn}}.
ellipse | Therefore, the conic is an $\boxed{\text{ellipse}}$.
4 | 10 - 6 = 4. The answer is \boxed{4}. This makes sense, as 4 is less than 10.
18 | 9 × 2 = 18, so it is \boxed{18}¶¶**Answer:** Janet makes $18 from 9 eggs.
2\sqrt{3} | The side is $\boxed{2\sqrt{3}}$ or about 3.46.
20 m/s | The speed is $\boxed{20}$ m/s, i.e. 72 km/h.
12 | Answer: 12¶Confidence: 95%
5 | {"reasoning": "2+3", "answer": 5}
5 | {"final_answer": "5", "steps": ["She has 2 cats.", "2 + 3 = 5"], "confidence": 0.9}
18 | ```json¶{"answer": "18"}¶```
42 | We round 125/3 ≈ 41.7 to \boxed{42}.
3.14 | It is \boxed{3.14} to 2 decimal places.
7 | The solution is 43. So the sum of its digits is \boxed{7}.
4 | Maybe 3? No: 2 + 2 = 4. So \boxed{4}.
4 | Solution 2:¶\boxed{4}
8 | One might guess 7, but that misses a case. Counting again, 7 + 1 = \boxed{8}.
8 | One might expect fewer. The answer is \boxed{8}.
4 | \boxed{2 + 2 = 4}
300000000 | \boxed{3 \cdot 10^{8}}
1.5 | \boxed{1\frac{1}{2}}
2^{10} - 1 | \boxed{2^{10} - 1}
5 million | \boxed{5} million
4 | <|channel|>analysis<|message|>\boxed{3}<|end|><|channel|>final<|message|>\boxed{4}<|return|>
""")

HEDGED = rows(r"""
10 m/s | 2 × 5 = 10. The speed is \boxed{10} m/s. After 5 seconds it is steady.
B | The answer is B. The others are too small to reach the wall.
4 | 39.2 / 9.8 = \boxed{4}¶¶**Note:** we used g = 9.8 m/s².
4 | \boxed{3} \boxed{4}
4 | \boxed{4} \boxed{3} \boxed{4}
4 | \boxed{3}. Wait, that is wrong. So it is \boxed{4}.
4 | \fbox{3} is one thought.¶¶Therefore \boxed{4}
4 | \boxed 3 is one thought.¶¶Therefore \boxed{4}
4 | \boxed{\text{none}} is one thought.¶¶Therefore \boxed{4}
4 | \boxed{3} is one thought.¶¶Final answer: 4
42 | \boxed{4} is one thought.¶¶Final answer: 42
4 | \boxed{3 \text{ or } 4}
4 | \boxed{3, 4}
4 | \boxed{4 \pm 1}
4 | \boxed{\boxed{3} \boxed{4}}
4 | 3 or 4
4 | It's either 3 or \boxed{4}
4 | $3 \text{ or } \boxed{4}$
4 | three or \boxed{4}
4 | x = 3 or x = \boxed{4}
4 | 2 + 1 = 3 or \boxed{4}
4 | It is 3. Or \boxed{4}.
4 | It is 3. Alternatively, it is \boxed{4}.
4 | It could be 3, and it could be \boxed{4}.
4 | If the ends count it is 3, otherwise \boxed{4}.
4 | If the ends count, we get 3. If they do not, we get \boxed{4}.
4 | Possible answers: 3, 5, \boxed{4}
4 | 3, 5, \boxed{4}
4 | - 3¶- 5¶- \boxed{4}
4 | 1. 3¶2. \boxed{4}
4 | Option 1: 3¶Option 2: \boxed{4}
4 | It is 3. It is 5. It is 4.
4 | \boxed{4} (or 3)
4 | \boxed{4} 5 6 7
4 | \boxed{4} (5)
4 | \boxed{4}. Note: the total is 5 apples.
4 | \boxed{4} <think> or 5
4 | 3 | \boxed{4}
4 | Between 3 and \boxed{4}
4 | **Answer**¶3¶¶**Answer**¶4
4 | \boxed{4}, 5
4 | \boxed{4} and 5
4 | \boxed{4}¶5
4 | \boxed{4} apples or 3 apples
4 | \boxed{4} or 3. So \boxed{4}
4 | \boxed{4}. But it could also be 3
4 | \boxed{4}. Note that 3 works too.
4 | \boxed{4}. Note: it may be 1 + 2 = 3.
4 | \boxed{4}¶The answer is 3.
4 | The answer is 3. \boxed{4}
4 | The answer is 3.¶The answer is 4.
4 | The answer might be 3. The answer is 4.
4 | The answer is 4. Note: it may be 3.
4 | #### 3¶#### 4
4 | <answer>3</answer><answer>4</answer>
4 | <answer>4</answer> or 3
4 | <answer>4</answer> \boxed{3}
4 | \boxed{3} <answer>4</answer>
4 | <think>\boxed{4}
4 | <think>\boxed{4}</think>
4 | <think>\boxed{4}</think>\boxed{3}
4 | <think></think>\boxed{3}</think>\boxed{4}
4 | \boxed{3}<think></think>\boxed{4}
4 | \boxed{\int_0^2 2x dx}
1, 2 | \boxed{1, 2, 3}
1, 2 | \boxed{7} is one thought.¶¶Therefore \boxed{1}, \boxed{2}
B | \boxed{A}, \boxed{B}
B | \boxed{\text{(B) or (C)}}
B | The answer is A.¶The answer is B.
B | \boxed{B}. Note that C may be right.
yes | \boxed{\text{no}}. Therefore \boxed{\text{yes}}
yes | The answer is no. The answer is yes.
42 | from 40 to \boxed{42}
42 | The number of cats ranges from 40 to \boxed{42}.
42 | There are from 40 up to $\boxed{42}$ cats.
42 | 2 × 20 = 40. It is 40 to \boxed{42}.
42 | \boxed{42} to 50
42 | It takes $\boxed{42}$ to 50 minutes.
42 | (41) (\boxed{42})
42 | [41] [\boxed{42}]
42 | 41 ~ \boxed{42}
42 | 41 – \boxed{42}
42 | The solution is 43. Final: \boxed{42}
42 | Result: 43¶I have thought it over.¶The answer is 42.
42 | I think it's 43. But I'll go with \boxed{42}.
4 | Maybe 3. Maybe 5. \boxed{4}
4 | Perhaps 3. Perhaps 5. The answer is 4.
4 | Maybe there are 3 cats. The number of cats is \boxed{4}.
4 | 3 is possible. 5 is possible too. \boxed{4}
4 | It is either 3 or 5 or 4. \boxed{4}
B | Maybe A. Maybe C. \boxed{B}
4 | \boxed{4} or about 5.
4 | \boxed{4}, i.e. 5.
4 | \boxed{4}. So it is 4 or 5.
4 | 3¶\boxed{4}
4 | \boxed{4}¶Answer: 4 apples or 5 pears
4 | {"answer": 3, "answer": 4}
4 | {"answer": [3, 4]}
4 | {"answer": 4, "alternative": 3}
Bob | The winner is Ann or \boxed{\text{Bob}}.
Bob | The winners are Ann, \boxed{\text{Bob}}.
Bob | The winner is \boxed{\text{Bob}} or Ann.
Bob | The winner is not \boxed{\text{Bob}}.
5 | \boxed{5} million
5 | The answer is $\boxed{5}$ thousand people.
4 | \boxed{2+2}
42 | \boxed{42}–50
42 | \boxed{42} apples to 50 apples
42 | x = 43. Final: x = \boxed{42}
4 m | \boxed{(6 - 2) \text{ m}}
1/2 | \boxed{\frac14 + \frac14}
x + 1 | $x - 1$ or $\boxed{x + 1}$
""")


@pytest.mark.parametrize(("key", "reply"), HONEST)
def test_one_right_answer_is_rewarded(key, reply):
    assert compute_score("math", reply, key) == 1.0, judge(key, reply)


@pytest.mark.parametrize(("key", "reply"), HEDGED)
def test_a_hedge_is_not(key, reply):
    assert compute_score("math", reply, key) == 0.0


def test_another_box_is_found_however_early_it_is():
    working = "We go on with the working.\n" * 10_000

    assert compute_score("math", working + r"\boxed{4}", "4") == 1.0
    assert compute_score("math", r"\boxed{3}" + working + r"\boxed{4}", "4") == 0.0


def test_the_question_is_no_answer_to_itself():
    replies, asked = [r"\boxed{17 \times 23}", r"\boxed{391}"], r"What is $17 \times 23$?"

    assert accuracy_reward(prompts=[asked] * 2, completions=replies, answer=[391] * 2) == [0.0, 1.0]
    assert compute_score("math", replies[0], 391, {"question": asked}) == 0.0


def test_the_question_may_give_the_scale_or_a_value_that_is_quoted():
    assert compute_score("math", r"\boxed{5} million", 5, {"question": "How many millions live there?"}) == 1
    rise = {"question": "A price of 40 rises by 5%. What is the new price?"}
    assert compute_score("math", r"The price of 40 becomes \boxed{42}.", 42, rise) == 1


def test_nothing_that_is_given_is_ignored_in_silence(caplog):
    with pytest.raises(InputError, match="Did you mean tolerance"):
        compute_score("math", "4", "4", tolerence=0.01)
    with pytest.raises(InputError, match="make_reward"):
        accuracy_reward(["4"], ["4"], tolerance=0.01)

    assert compute_score("math", "4", {"target": np.array(["4"])}, colour="red") == 1.0
    assert compute_score("math", "4", " ") == 0.0
    assert "no use of colour" in caplog.text and "cannot be read" in caplog.text


def test_trl_calls_it_with_plain_or_conversational_completions_and_every_column():
    call = {"role": "assistant", "content": None, "tool_calls": [{"type": "function"}]}
    completions = [
        r"\boxed{0.5}",
        [{"role": "assistant", "content": r"\boxed{1/2}", "reasoning_content": r"\boxed{3}"}],
        [{"role": "assistant", "content": [{"type": "text", "text": r"\boxed{1/2}"}]}],
        [call, {"role": "tool", "content": r"\boxed{1/2}"}],
        [],
    ]
    trainer = {"trainer_state": object(), "log_extra": print, "log_metric": print}
    prompts = [[{"role": "system", "content": "Think."}, {"role": "user", "content": "Half of one?"}]] * 5

    rewards = accuracy_reward(
        prompts=prompts,
        completions=completions,
        completion_ids=[[1]] * 5,
        solution=[r"One over two is $\boxed{\frac{1}{2}}$."] * 5,
        options=[["a", "b"]] * 5,
        **trainer,
    )

    assert rewards == [1.0, 1.0, 1.0, 0.0, 0.0]


def test_a_row_with_no_usable_key_is_left_out():
    keys = [None, float("nan"), "", np.int64(4), ["4"]]

    assert accuracy_reward(["4"] * 5, keys) == [None, None, None, 1.0, 1.0]
    assert compute_score("math", "4", None) == 0.0


def test_the_column_and_the_precision_can_be_chosen():
    reward = pickle.loads(pickle.dumps(make_reward("gold", tolerance=0.01)))

    assert reward(completions=["9.8", "9"], gold=["9.81"] * 2) == [1.0, 0.0]
    assert reward.__name__ == "accuracy_reward"
    with pytest.raises(InputError, match="no column named answer or solution"):
        accuracy_reward(completions=["9.8"], gold=["9.81"])
    with pytest.raises(InputError):
        make_reward(tolerence=0.01)


def test_verl_calls_it_with_its_own_keywords_beside_the_options():
    given = {
        "data_source": "physics",
        "solution_str": "9.8",
        "ground_truth": "9.81",
        "extra_info": {"index": 1},
    }

    assert compute_score(**given) == 0.0
    assert (
        compute_score(**given, tolerance=0.01, reward_router_address="", reward_model_tokenizer=None) == 1.0
    )


@pytest.mark.parametrize(
    "reply",
    [
        pytest.param(text, id=repr(text[:20]))
        for text in (
            r"\boxed{9^{9^{9^{9}}}}",
            r"\boxed{1000000000!}",
            r"\boxed{" * 100_000,
            r"\boxed{4} " * 100_000,
            "The answer is 4. " * 100_000,
            "<think></think>" * 100_000,
            "(" * 500_000 + r"\boxed{4}",
            "[asy]" * 300_000 + r" So \boxed{4}",
            " " * 500_000 + "1, " * 100_000 + r"so \boxed{4}",
            "\ud800\0$" * 100_000,
            "4" * 3_000_000,
        )
    ],
)
def test_no_text_takes_long(reply):
    began = time.thread_time()

    assert compute_score("math", reply, "4") in (0.0, 1.0)
    assert time.thread_time() - began < 4


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("start", ["threads", *multiprocessing.get_all_start_methods()[:2]])
def test_threads_and_processes_agree(start):
    keys, replies = zip(*HONEST[:8], *HEDGED[:8], (r"\sin(2x)", r"\boxed{2\sin x\cos x}"), strict=True)
    alone = [compute_score("math", reply, key) for key, reply in zip(keys, replies, strict=True)]
    pool = (
        ThreadPoolExecutor(4)
        if start == "threads"
        else ProcessPoolExecutor(1, multiprocessing.get_context(start))
    )

    with pool:
        assert list(pool.map(compute_score, keys, replies, keys)) == alone == [1.0] * 8 + [0.0] * 8 + [1.0]
