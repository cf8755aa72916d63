"""What is kept of a message when a small model's copy of it is poor. The copies are such a model's own."""

import pytest

from quorum.core.tutoring.screening import is_mathematics
from quorum.core.tutoring.tidying import Setting, tidied
from quorum.core.units import read_unit
from tests.support.turns import last_turn

SHARE = ("What is 3/4 of 20?", "15")
SUM = ("What is 1/2 + 1/3?", "5/6")
PRODUCT = ("What is 0.3 × 0.02?", "0.006")
DIVISION = ("What is 157 ÷ 6?", "26 R 1")
EQUATION = ("Solve 3x + 5 = 20", "x = 5")
MARBLES = ("Tom had 12 marbles. He lost 5 of them. How many marbles does he have left?", "7")


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        (SHARE, "12 no hang on 15"),
        (SHARE, "14... wait 15"),
        (SHARE, "15 but thats probs wrong"),
        (SHARE, "isnt it 15"),
        (SHARE, "its 15 not 5 @ either"),
        (SHARE, "split it in 4 lots and took 3 of them and got 15 @ working 15 / 3 = 5|working 5 * 4 = 20"),
        (SUM, "2/5 oh no the bottoms need to match so 5/6 @ working 2/5 = 6/15"),
        (SUM, "5 sixths is what i got"),
        (("What is 1/9 × 1/10?", "1/90"), "one ninetieth"),
        (("What is 1/4 + 1/3?", "7/12"), "7 twelths"),
        (PRODUCT, "i think .006"),
        (PRODUCT, ".06 no wait .006"),
        (PRODUCT, "3 x 2 is 6 then 3 places so 0.006 @ working 3 * 2 = 6|working 6 / 1000 = 0.006"),
        (DIVISION, "26 and 1 left over"),
        (DIVISION, "its 26 with a remaineder of 1"),
        (EQUATION, "x = 4 no sorry x = 5"),
        (EQUATION, "took 5 off and divided by 3 so x is 5 @ working (x - 5) / 3 = 5|answer x = 5"),
        (MARBLES, "7 marbels @ answer 7"),
        (("A team played 22 games. They lost 7. How many did they win?", "15"), "15 wins"),
        (("Simplify 120/192", "5/8"), "five over eight is the lowest @ working 5/8 <"),
        (
            ("A 3 kg mass gains 3 m/s each second. What force acts?", "9 N"),
            "9 newtons wow @ convert 9 N to kg",
        ),
        (PRODUCT, "0.006 to 3 decimal places"),
        (MARBLES, "he lost 5 so he has 7 left @ working 7 - 5"),
    ],
)
def test_the_last_word_is_the_answer(problem, message):
    assert last_turn(*problem, message).category == "correct"


@pytest.mark.parametrize(
    ("problem", "message", "said"),
    [
        (SHARE, "do 20 divided by 4 first @ working 20 / 4 = 5", "we can work out 20 ÷ 4"),
        (SHARE, "do i divide by 4", "we divide by 4"),
        (SHARE, "divide the number by 4 @ method common denominator", "we divide by 4"),
        (SUM, "dont i need a common denominator @ method common denominator", "common denominator"),
        (SUM, "1/2 turns into 3/6", "1/2 = 3/6"),
        (SUM, "a half is three sixths", "1/2 = 3/6"),
        (EQUATION, "get the 5 over the other side so 3x = 15 @ working 5 / 3 = x|working 3x = 15", "3x = 15"),
    ],
)
def test_the_sound_part_of_a_copy_is_credited(problem, message, said):
    turn = last_turn(*problem, message)

    assert turn.category == "scaffold_progress" and said in turn.reply


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        (SHARE, "split it in 4 lots and took 3 of them and got 12 @ working 12 / 3 = 4|answer 4"),
        (SHARE, "20 divided by 4 is 6 so 15 @ answer 15"),
        (SHARE, "15 is too big so it cant be that @ either"),
        (SHARE, "maybe 12, maybe 15 @ answer 15"),
        (SHARE, "he got 15 @ hearsay"),
        (SHARE, "do 20 divided by 4 then divide by 3 @ working 20 / 4 = 5"),
        (SHARE, "divide the top by 4 @ method cancel"),
        (("What is 2 3/4 + 3 5/6?", "6 7/12"), "the whole numbers make 5 @ answer 5"),
        (MARBLES, "12 - 4 no wait 5 @ either"),
        (("What is 6 × 7?", "42"), "i timesed 6 by 8 and got 42 @ method expand"),
        (MARBLES, "he kept 5 so he lost 7 @ working 5 - 7"),
        (MARBLES, "he has 5 left, lost 7 @ answer 7"),
        (MARBLES, "im 7 so this is hard @ either"),
        (PRODUCT, "move the dot 2 places left @ working 0.2 / 0.05"),
        (DIVISION, "could i half it then half it @ method expand"),
    ],
)
def test_a_doubt_or_a_number_in_a_method_gets_no_verdict(problem, message):
    assert last_turn(*problem, message).category == "cannot_verify"


@pytest.mark.parametrize(
    ("message", "category"),
    [
        ("whats lcd stand for @ law least common denominator", "conceptual_question"),
        ("whats a common denominator @ method common denominator", "conceptual_question"),
        ("how do you get a common denominator @ method common denominator", "stuck"),
        ("why is 1/2 = 3/6 @ working 1/2 = 3/6", "conceptual_question"),
        ("whats next, i got 1/2 = 3/6 @ working 1/2 = 3/6", "scaffold_progress"),
    ],
)
def test_a_question_claims_nothing(message, category):
    assert last_turn(*SUM, message).category == category


@pytest.mark.parametrize("text", ["tan theta = v^2/rg", "6.25x10^-5 m^3", "1.0x10^5 K", "i think .5"])
def test_symbols_need_no_model(text):
    assert is_mathematics(text)


@pytest.mark.parametrize("text", ["KE = 1/2 mv^2", "m * 5.6 = 2m * v", "18 Ns"])
def test_symbols_are_not_made_into_units(text):
    assert tidied(text, Setting(units=tuple(map(read_unit, ("V", "m", "s"))))) == text
