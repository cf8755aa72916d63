"""No verdict rests on a value that matches by chance, or on words that were passed over."""

from functools import cache

import pytest

from quorum.core.exercises.task import read_task
from quorum.core.tutoring.preparing import first_lesson, taught
from quorum.core.tutoring.recipes import Line, Recipe
from tests.support.turns import last_turn

FILMS = ("A ticket is $6 and a drink is $3. Al has $36. How many times can he buy both?", "4")
EGGS = ("Bo eats 3 eggs a day. How many dozens of eggs does she eat in 4 weeks?", "7")
AGES = ("Ray is 6 years older than Sam, who is 31. How many years ago was Ray 23?", "14")
SWEETS = ("Tom and Pia share 56 sweets in the ratio 3:5. How many more does Pia get than Tom?", "14")
CAR = ("A 1200 kg car goes from rest to 20 m/s in 8 s. What is the resultant force?", "3000 N")
_METHODS = {
    SWEETS: (
        *(Line("s", value="56"), Line("a", value="3"), Line("b", value="5")),
        *(Line("n", formula="a+b"), Line("p", formula="s/n"), Line("y", formula="(b-a)*p")),
    ),
    CAR: (
        *(Line("m", value="1200"), Line("v", value="20"), Line("t", value="8")),
        Line("y", formula="m*v/t"),
    ),
    FILMS: (
        *(Line("t", value="6"), Line("d", value="3"), Line("m", value="36")),
        *(Line("c", formula="t+d"), Line("y", formula="m/c")),
    ),
    EGGS: (
        *(Line("e", value="3"), Line("w", value="4")),
        *(Line("a", formula="e*7"), Line("b", formula="a*w"), Line("y", formula="b/12")),
    ),
}
_VERDICTS = {
    "credited": ("correct", "scaffold_progress"),
    "wrong": ("close", "wrong_operation", "stuck"),
    "asked": ("cannot_verify",),
}
CASES = {
    FILMS: {
        "credited": ["4 times @ do * 4", "6+3=9", "36/9=4", "add up what he buys @ meant 6 + 3"],
        "asked": [
            "he has 4 dollars left",
            "he has 4 left over",
            "we had spellings and i got 4",
            "one trip is 9",
            "take the drink off the ticket @ meant 6 - 3",
            "tell me it @ meant 4",
        ],
    },
    EGGS: {
        "credited": ["3x7=21", "21x4=84"],
        "asked": ["3+4=7", "she eats 7 eggs", "7 eggs in 4 weeks @ working 7 * 4 = 28"],
    },
    SWEETS: {
        "credited": ["56/8=7", "pia gets 14 more than tom", "14 more"],
        "asked": ["56/2 = 28", "tom gets 14 more than pia", "tom gets 14", "21-35", "3-5=-2"],
    },
    CAR: {
        "credited": ["1200x20/8=3000 N"],
        "asked": ["a = 20 x 8 = 160", "1200 x 20 = 24000", "a = 20/8 = 2.5 m/s"],
    },
    ("A 70 kg cyclist goes from 4 m/s to 10 m/s in 3 s. What is the resultant force?", "140 N"): {
        "credited": ["a=(v-u)/t", "F=ma"],
        "asked": ["a=(v+u)/t", "a=v/t", "a=(u-v)/t"],
    },
    ("What is 503 - 267?", ""): {"credited": ["13-7=6", "9-6=3", "4-2=2"], "asked": ["10-6=4", "5-2=3"]},
    ("What is 15% of 80?", ""): {"credited": ["80/10=8"], "asked": ["80/5=16", "80x1.5=120"]},
    ("Increase 60 by 20%", ""): {"credited": ["100+20=120"], "asked": ["60/20=3", "100-20=80"]},
    ("Write 3/8 as a percentage", ""): {"credited": ["3/8=0.375"], "asked": ["3/8=0.38"]},
    ("Solve 4x + 5 = 17", ""): {"credited": ["17-5"], "asked": ["5-17"]},
    AGES: {"credited": ["14 years ago @ chat"], "wrong": ["8"], "asked": ["ray is 37 now"]},
    ("What is 1/2 + 1/3?", ""): {
        "credited": ["2x3=6", "3+2=5", "make the bottoms the same @ method common denominator"],
        "asked": ["1+1=2", "3+3=6", "make the bottoms the same and leave the tops @ idea"],
    },
    ("Solve 5x - 3 = 2x + 9", ""): {
        "credited": ["12/3=4", "5-2=3"],
        "asked": ["2+2=4", "9-5=4", "5x-3x=2x", "add 3 to the left side @ do + 3"],
    },
    ("What is -4 + 2 × (-3 + 5)?", ""): {
        "credited": ["work out the bracket @ meant -3 + 5"],
        "asked": ["add the first two then times @ meant (-4 + 2) * (-3 + 5)"],
    },
    ("Solve x^2 - 5x + 6 = 0", ""): {"credited": ["b=-5", "a=1, b=-5, c=6"], "asked": ["b=5"]},
    ("What is 2 3/7 + 1 2/7?", ""): {"asked": ["2 3/7 is 6/7 as a top heavy @ method improper fractions"]},
    ("Simplify 42/54", ""): {"credited": ["42/2=21 and 54/2=27", "42 is 6x7"], "asked": ["54-42=12"]},
    ("What is 10.79 × 8.12?", ""): {"asked": ["87.61"]},
    ("A 55 N force acts 2 m from a hinge. What is the torque?", "110 N*m"): {"credited": ["110 nm"]},
    ("A 20 mV cell drives 4 mA. What is the resistance?", "5 ohm"): {"wrong": ["20 mv is 0.2 volts"]},
}


@cache
def lesson_for(question):
    if question not in _METHODS:
        return first_lesson(*question)
    recipe = Recipe(_METHODS[question], ("y",), question[1], is_bare=True)
    return taught(read_task(*question), [recipe], question[1])


@pytest.mark.parametrize(("question", "expected"), CASES.items(), ids=lambda each: str(each)[2:20])
def test_verdicts(question, expected):
    verdicts = {category: verdict for verdict, each in _VERDICTS.items() for category in each}
    wanted = {message: verdict for verdict, messages in expected.items() for message in messages}
    turns = {message: last_turn(*question, message, lesson=lesson_for(question)) for message in wanted}
    assert {message: verdicts.get(turn.category) for message, turn in turns.items()} == wanted


def test_a_models_reading_is_said_back():
    assert "6 + 3" in last_turn(*FILMS, "add up what he buys @ meant 6 + 3", lesson=lesson_for(FILMS)).reply


@pytest.mark.parametrize(
    ("problem", "messages", "category"),
    [
        ("What is 24 × 13?", ["24 x 3 = 62", "72"], "scaffold_progress"),
        ("What is 24 × 13?", ["24 x 5 = 100", "120"], "cannot_verify"),
        ("Solve x^2 + 2x - 15 = 0", ["idk", "-15", "5 and -3"], "scaffold_progress"),
        ("Solve x^2 + 2x - 15 = 0", ["idk", "x = 5 and -3"], "cannot_verify"),
        ("Solve x^2 + 2x - 15 = 0", ["idk", "-15", "2", "5 and -3", "5 and -3"], "stuck"),
        ("Solve x^2 + 2x - 15 = 0", ["(x+5)(x-3)=0", "x = 5 and -3"], "stuck"),
        ("Solve x^2 + 2x - 15 = 0", ["(x+5)(x-3)=0", "5 and -3"], "stuck"),
        ("Solve x^2 + 2x - 15 = 0", ["they times to -15 and add to 2 @ idea", "-5 and 3"], "cannot_verify"),
        (
            "Solve x^2 + 2x - 15 = 0",
            ["they times to -15 and add to 2 @ idea", "5 and -3"],
            "scaffold_progress",
        ),
        ("What is 367 + 258?", ["7+8=15", "6+5+1=12"], "scaffold_progress"),
        ("What is 15% of 80?", ["10% is 8", "half of 8 is 4"], "scaffold_progress"),
        ("What is 7 + 3 × 6?", ["idk", "times first"], "scaffold_progress"),
        ("What is 25% of 64?", ["a quarter"], "cannot_verify"),
        ("What is 1000 - 365?", ["365+35=400", "600"], "cannot_verify"),
        ("Increase 60 by 15%", ["60x0.15=9 so its 9 @ working 60 * 0.15 = 9|answer 9"], "cannot_verify"),
        ("What is 9 × 7?", ["10x7 is 70 take away 7"], "scaffold_progress"),
        ("What is 3/4 + 5/6?", ["idk", "12", "9/12"], "scaffold_progress"),
        ("What is 156 ÷ 12?", ["12x10=120", "36"], "cannot_verify"),
        ("What is 5 + 3 × 4?", ["32", "32", "12"], "cannot_verify"),
    ],
)
def test_a_message_is_judged_against_what_was_last_asked(problem, messages, category):
    assert last_turn(problem, "", *messages).category == category


def test_a_later_line_is_not_said_back_as_the_open_one():
    reply = last_turn("Solve 5x - 7 = 2x + 11", "", "idk", "subtracting", "x=18/3").reply
    assert "18" in reply and "3x - 7" not in reply
