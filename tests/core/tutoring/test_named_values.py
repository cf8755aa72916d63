"""Units, names and laws beside a value. After " @ " comes a model's copy."""

from functools import cache

import pytest

from quorum.core.exercises.task import read_task
from quorum.core.tutoring.preparing import first_lesson, taught
from quorum.core.tutoring.recipes import Line, Recipe
from tests.support.turns import last_turn

WALK = ("Mo rides at 12 miles per hour for 2 hours. He walks home at 4 mph. How long does that take?", "6")
APPLES = ("Ann buys 3 kg of apples at $2 per kg. How much does she pay?", "6")
CLUB = ("A club has 20 members, and 5 of them swim. What percentage swim?", "25")
FEED = ("A sack feeds a horse for 10 days. A sack costs $7. What is the cost of 30 days of feed?", "21")
SHOP = ("Lee buys a hat for $14, and a scarf that costs three times as much. How much does he pay?", "56")
TROLLEY = ("A 2 kg trolley is pushed from rest by a 10 N force for 3 s. What is its final speed?", "15 m/s")
LAMP = ("A 12 V battery is connected to a 4 ohm resistor. What power does it use?", "36 W")
CRANE = ("A 500 kg crate is lifted 20 m in 4 s. What power is needed?", "24500 W")
BEAM = ("In a beam, 5 × 10^19 electrons pass a point each second. What is the current?", "8 A")
CARTS = (
    "A cart at 4.4 m/s collides with a like one at rest, and they stick. How fast do they go?",
    "2.2 m/s",
)

_METHODS = {
    FEED: (
        *(Line("d", value="30"), Line("l", value="10"), Line("p", value="7")),
        *(Line("n", formula="d/l"), Line("y", formula="p*n")),
    ),
    SHOP: (
        *(Line("h", value="14"), Line("k", value="3")),
        *(Line("s", formula="k*h", meaning="cost of the scarf"), Line("y", formula="h+s")),
    ),
}
_VERDICTS = {
    "credited": ("correct", "scaffold_progress"),
    "wrong": ("close", "wrong_operation", "stuck"),
    "asked": ("cannot_verify",),
}
CASES = {
    WALK: {
        "credited": ["6", "6 hours"],
        "wrong": ["6 miles"],
        "asked": ["he rode 24 miles @ answer 24 miles"],
    },
    APPLES: {"credited": ["$6"], "asked": ["6 kg", "6 apples"]},
    CLUB: {"credited": ["25%", "25"], "asked": ["25 members swim @ answer 25"]},
    FEED: {"credited": ["30/10=3", "3x7=21"], "asked": ["30 x 7 = 210 dollars", "7x30=210"]},
    SHOP: {
        "credited": ["the scarf is 42 @ answer 42", "he pays 56 @ answer 56"],
        "asked": ["he pays 42", "lee has 42", "the hat is 42", "the scarf is 56"],
    },
    TROLLEY: {
        "credited": ["F=ma", "v=u+at", "a = 5 m/s^2", "a=5", "a=10/2=5"],
        "wrong": ["v = F/m"],
        "asked": ["10/2=5", "10/2=5 m/s", "10 x 3 = 30 J", "a = 20 m/s^2"],
    },
    LAMP: {
        "credited": ["I = 3 A", "V = IR", "P = IV", "12/4 = 3 A"],
        "asked": ["I = 48 A", "the power is 3 A @ answer 3 A"],
    },
    CRANE: {"credited": ["W = mgh", "P = W/t", "g = 9.8"], "asked": ["500 x 9.8 x 20 = 98000 N"]},
    BEAM: {"credited": ["I = Q/t", "e = 1.6x10^-19 C", "5e19 x 1.6e-19 = 8 C"], "asked": ["V = IR"]},
    CARTS: {
        "credited": [
            "so m x 4.4 = 2m x v @ working m * 4.4 = 2 m * v",
            "momentum before = momentum after @ working momentum before = momentum after",
        ],
        "asked": [
            "so m x 4.4 = 3m x v @ working m * 4.4 = 3 m * v",
            "energy before = energy after @ working energy before = energy after",
        ],
    },
    ("Factor x^4 + x^2 - 6", ""): {"credited": ["u = x^2", "u^2+u-6"], "asked": ["u^2+u+6"]},
    ("Factor 10x^2 + 15x", ""): {
        "credited": ["5x", "they both divide by 5 @ idea"],
        "asked": ["they both divide by 3 @ idea"],
    },
    ("Find the prime factorization of 90.", ""): {"credited": ["2, 3, 3 and 5"], "asked": ["2, 3 and 5"]},
    ("Simplify 36/60", ""): {"credited": ["12 goes into both @ idea"], "asked": ["8 goes into both @ idea"]},
    ("What is -6 × 7?", ""): {
        "credited": ["it will be negative @ idea", "a negative times a positive is negative @ idea"],
        "asked": ["it will be positive @ idea", "a negative times a positive is positive @ idea"],
    },
    ("A 60 kg runner moves at 5 m/s. What is her kinetic energy?", "750 J"): {
        "asked": ["60 x 5 = 300", "PE = mgh", "g = 9.8", "300 kg m/s"]
    },
    ("A ball is dropped from 45 m. How long does it take to land?", "3.03 s"): {
        "credited": ["s = 1/2 g t^2", "g = 9.8"],
        "asked": ["v = d/t"],
    },
    ("A shirt costs $20. It is reduced by 25%. What is the new price?", "15"): {
        "credited": ["the new price is $15"],
        "asked": ["it is reduced by $15"],
    },
    ("What is 35% of 80?", ""): {"credited": ["8x3=24", "4x7=28"], "asked": ["80+10=90", "4x4=16"]},
    ("Increase 80 by 15%", "92"): {"credited": ["80x1.15=92"]},
    ("Factor x^2 + 7x + 12", ""): {
        "credited": ["two numbers that times to 12 and add to 7 @ idea"],
        "asked": ["two numbers that times to 7 and add to 12 @ idea"],
    },
    ("What is 26 × 347?", ""): {
        "credited": ["split 347 into 300, 40 and 7 @ idea"],
        "asked": ["split 347 into 3, 4 and 7 @ idea"],
    },
    ("What is 5/14 × 7/9?", ""): {
        "credited": ["cancel the 7s @ method cancel"],
        "asked": ["cancel the 5s @ method cancel"],
    },
    ("What is 5/14 + 7/9?", ""): {"asked": ["cancel the 7s @ method cancel"]},
    ("Simplify 48/72", ""): {"credited": ["halved them and got 24/36 @ answer 24/36"], "wrong": ["24/36"]},
    ("What is 2 1/4 + 1 2/3?", ""): {"credited": ["1/4 = 3/12"]},
    ("Divide: $250÷4.$", "62 R 2"): {"credited": ["62.5", "62 r 2", "25 / 4 = 6 r 1"]},
    ("Solve x + 2.9 = 7", ""): {"asked": ["2.9 is nearly 3 @ answer 2.9 ≈ 3"]},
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


def test_a_result_in_another_unit_is_said_back_with_the_number_that_the_sum_gives():
    reply = last_turn(*CRANE, "500 x 9.8 x 20 = 98 kJ").reply
    assert "500 × 9.8 × 20 = 98000, so we have 98 kJ" in reply
