"""A written solution must commit to its answer. A chat may guess, but the two never give different values."""

from contextlib import suppress

import pytest

from quorum.core.bounds.errors import Unreadable
from quorum.core.exercises.proposals import value_in_prose
from quorum.core.expressions.grammar import Dialect
from quorum.core.prose.final_answer import final_answer_in
from quorum.core.prose.mentions import numbers_in


def in_a_solution(text):
    with suppress(Unreadable):
        return [
            value
            for part in final_answer_in(text, Dialect())
            if not part.bound
            for value in numbers_in(part.value)
        ]
    return []


def in_a_chat(text):
    said = value_in_prose(text, Dialect(), several=False)
    return numbers_in(said.value if said else "")


@pytest.mark.parametrize(
    "text",
    [
        "The answer is 12.",
        "Answer: 12 apples",
        r"So \boxed{12}.",
        "#### 12",
        "<answer>12</answer>",
        "The answer is not 13, it is 12.",
        "Answer: 13\nAnswer: 12",
        "I think it is 12",
        "It is about 12.",
        "The answer is 12 because 3 × 4 = 12.",
        "Answer: x = 12",
        "He has 12 cookies left.",
        "The answer to part 2 is 12",
        "(b) 12",
        "It is 12, I hope that helps!",
    ],
)
def test_both_find_an_answer_that_is_committed_to(text):
    assert in_a_solution(text) == in_a_chat(text) == [12]


@pytest.mark.parametrize(
    "text",
    [
        "The answer is not 12.",
        "Answer: not 12",
        "It is less than 12.",
        "Answer: at least 12",
        "it is at most 12",
        "i got over 12",
        "I got twice 12",
        "it is between 3 and 5",
        "it is 12 or 13, I am not sure",
        "Answer: After 3 hours she has 12 left",
    ],
)
def test_neither_takes_a_denial_a_limit_or_a_choice_for_an_answer(text):
    assert in_a_solution(text) == in_a_chat(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "maybe 12",
        "Is it 12?",
        "13 no wait 12",
        "It's not 8, it's 12",
        "The answer is 13. Wait, actually it is 12.",
    ],
)
def test_only_a_chat_may_guess_or_change_its_mind(text):
    assert (in_a_solution(text), in_a_chat(text)) == ([], [12])


def test_half_of_a_pair_is_not_the_answer():
    assert (in_a_solution("the answer is 12 and 13"), in_a_chat("the answer is 12 and 13")) == ([12, 13], [])


def test_a_word_after_the_value_does_not_make_a_list():
    assert [part.value for part in final_answer_in("It is 12, I hope that helps!", Dialect())] == ["12"]
