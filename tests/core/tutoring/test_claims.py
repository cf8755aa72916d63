"""What is credited, what is called wrong, and what is only asked about. After " @ " comes a model's copy."""

from functools import cache

import pytest

from quorum.core.exercises.task import read_task
from quorum.core.tutoring.preparing import first_lesson, taught
from quorum.core.tutoring.recipes import Line, Recipe
from tests.support.turns import last_turn

SUM, BIGGER = ("What is 1/2 + 1/3?", "5/6"), ("Which is bigger, 2/3 or 3/5?", "2/3")
EQUATION, SHARE = ("Solve 5x - 3 = 2x + 9", "4"), ("What is 3/4 of 20?", "15")
ORDER, COLUMNS = ("What is 16 - 6 × (7 - 13)?", "52"), ("What is 48 + 37?", "85")
SYSTEM, FORMULA = ("Solve x + y = 5, x - y = 1", ""), ("Solve $4x+7y=9$ for $y$.", r"$y=\frac{9-4x}{7}$")
PENCIL = ("How many cm long is a pencil that is twice as long as a 6 cm crayon?", "12")
MARBLES = ("Tom had 12 marbles and lost 5 of them. How many marbles does he have left?", "7")
BUNS = ("Jo bakes 16 trays of 12 buns. She sells 150 and bags the rest in 6s. How many bags are there?", "7")
BALL = ("What is the kinetic energy of a 4 kg ball moving at 2 m/s?", "8 J")
SPRING = ("A spring of stiffness 200 N/m is stretched by 10 cm. What force does it exert?", "20 N")
CAR = ("A 1200 kg car speeds up from rest to 20 m/s in 5 s. What is the net force on it?", "4800 N")
FALL = ("A stone falls from rest through 20 m. How fast is it then moving?", "19.8 m/s")
LIFT = ("A lift does 60 kW of work for 4 s. How much work is that?", "240 kJ")

_METHODS = {
    BUNS: (
        *(Line(name, value=value) for name, value in zip("tbsg", ("16", "12", "150", "6"), strict=True)),
        Line("m", formula="t*b", meaning="buns baked"),
        Line("r", formula="m-s", meaning="buns left"),
        Line("y", formula="r/g"),
    ),
    SPRING: (
        Line("k", "N/m", "200"),
        Line("x", "cm", "10"),
        Line("y", "N", formula="k*x", law="Hooke's law", rule="F = k·x"),
    ),
    CAR: (
        *(Line("m", "kg", "1200"), Line("v", "m/s", "20"), Line("t", "s", "5")),
        Line("a", "m/s^2", formula="v/t", symbol="a", meaning="acceleration", rule="a = v/t"),
        Line("y", "N", formula="m*a", law="Newton's second law", rule="F = m·a"),
    ),
}
_VERDICTS = {
    "credited": ("correct", "scaffold_progress"),
    "wrong": ("close", "wrong_operation", "stuck"),
    "asked": ("cannot_verify",),
}


@cache
def lesson_for(question):
    if question not in _METHODS:
        return first_lesson(*question)
    recipe = Recipe(_METHODS[question], ("y",), question[1], is_bare=question is BUNS)
    return taught(read_task(*question), [recipe], question[1])


def turn(question, *messages):
    return last_turn(*question, *messages, lesson=lesson_for(question))


CASES = {
    SUM: {
        "credited": [
            "5 sixths",
            "idk 5/6",
            "5/6 of a pizza",
            "1/2 is 3/6 and 1/3 is 2/6",
            "3/6+2/6",
            "the lcd is 6 @ method flip",
            "get a common denominator and add @ method common denominator|method add across",
        ],
        "wrong": ["i added the tops and the bottoms @ method add across", "1/2 = 2/6"],
        "asked": ["1/2 is the same as 0.5", "its not 5/6", "dunno really @ answer 5/6"],
    },
    BIGGER: {
        "credited": ["2/3 > 3/5", "2/3 is the bigger one @ working 2/3 >"],
        "wrong": ["2/3 is smaller @ working 2/3 <"],
        "asked": ["2/3 is smaller @ answer 2/3", "2/3 is smaller @ working 2/3 >"],
    },
    EQUATION: {
        "credited": [
            "move the 2x so 3x - 3 = 9 @ answer x = 4",
            "take 2x off each side @ do - 2x",
            "add 3",
            "5x=2x+12",
            "3x=12 so x=4",
            "9+3=12",
        ],
        "wrong": ["add 2x to both sides", "7x=12", "x=9+3=12"],
        "asked": ["10x-6=4x+18", "add 7", "jake says its 4", "3x=6 so x=4"],
    },
    SHARE: {"credited": ["20 divided by 4 is 5", "a quarter is 5", "3 x 5 = 15"], "asked": ["20+4=24"]},
    ORDER: {"credited": ["6x-6=-36", "brackets first @ method brackets first"], "asked": ["16-6=10"]},
    COLUMNS: {"credited": ["8+7=15", "40+30=70"], "wrong": ["8+7=14"], "asked": ["4+7=11"]},
    SYSTEM: {"credited": ["2x=6", "y=5-x", "x=3 and y=2"], "wrong": ["2x=4"]},
    FORMULA: {"credited": ["7y=9-4x", "subtract 4x"], "wrong": ["7y=9+4x"]},
    ("Solve (x - 2)(x + 3) = 0", ""): {
        "credited": ["x-2=0 or x+3=0", "x=2", "x is 2 and -3"],
        "wrong": ["x=-2"],
    },
    ("Write 3/7 as a percentage", "42.9%"): {"credited": ["42.86%"]},
    ("What is 1/8 + 7/8 + 5/8?", ""): {"asked": ["8/8"]},
    PENCIL: {"credited": ["12 cm"], "wrong": ["12 kg", "12 kg long @ answer 12"]},
    MARBLES: {"credited": ["he has 7 marbles left"], "asked": ["he lost 7", "he started with 12"]},
    BUNS: {
        "credited": [
            "192-150=42",
            "theres 42 buns left",
            "take 150 from 192 for 42 @ working 192 - 150 = 42",
        ],
        "wrong": ["16x12=182", "the answer is 42"],
        "asked": [
            "42",
            "192/6=32",
            "16x12=192, 192+150=342",
            "i added 16 and 12 and got 192 @ working 16 * 12 = 192",
            "16 lots of 12 gets 182 @ working 16 * 12 = 192",
            "take 150 from 192 for 42 @ working 150 - 192 = 42",
            "dont times 16 by 12 @ working 16 * 12",
            "7 or maybe 8 @ answer 7",
        ],
    },
    BALL: {
        "credited": ["KE = 1/2 mv^2", "half the mass times the speed squared", "8 jools", "0.5x4x2^2=8j"],
        "wrong": ["ke=mv", "E=1/2mv", "8 N"],
        "asked": [
            "kinetic energy is mv @ law kinetic energy",
            "mass times speed",
            "KE = mv^2",
        ],
    },
    SPRING: {
        "credited": ["hookes law @ law hookes law", "10cm is 0.1m", "x=F/k", "make it metres @ convert m"],
        "asked": ["200 x 10 = 2000 N", "ohms law @ law ohms law", "hookes law @ working F = kx"],
    },
    CAR: {
        "credited": [
            "first find the acceleration @ working a = v / t",
            "F=ma",
            "v = u + at",
            "a = 4 m/s^2",
            "4.8 kn",
            "F=ma=1200x4=4800N",
        ],
        "wrong": ["F=m/a", "force = mass x speed", "4800 J"],
        "asked": ["x=x", "force is mass times gravity", "0x=0", "F=mg", "m=1200kg", "1200x20=24000N"],
    },
    FALL: {"credited": ["19.799", "20 m/s", "v^2=u^2+2as"], "wrong": ["392 m/s", "18.8"]},
    ("What force makes 3.00×10^9 Pa on a tip that is 1.00 mm across?", "2360 N"): {
        "credited": ["2356.19", "2400 N"],
        "asked": ["2400.5 N"],
    },
    ("What is the wavelength of a 12 MHz radio wave?", "25 m"): {
        "credited": ["v=fλ", "its lambda = c/f @ working lambda = c/f", "12mhz is 12x10^6 hz"],
        "asked": ["λ=f/c"],
    },
    LIFT: {"credited": ["240 kj", "240000j"], "wrong": ["240 J"]},
}


@pytest.mark.parametrize(("question", "expected"), CASES.items(), ids=lambda each: str(each)[2:20])
def test_verdicts(question, expected):
    verdicts = {category: verdict for verdict, each in _VERDICTS.items() for category in each}
    wanted = {message: verdict for verdict, messages in expected.items() for message in messages}
    assert {message: verdicts.get(turn(question, message).category) for message in wanted} == wanted


def test_praise_says_back_what_was_established_and_the_lesson_skips_it():
    assert turn(SUM, "1/2 is 3/6 and 1/3 is 2/6").reply == "Yes, 1/2 = 3/6, and 1/3 = 2/6. What is 3/6 + 2/6?"


def test_a_step_taken_early_is_not_asked_and_those_before_it_still_are():
    assert "Which law" in turn(SPRING, "10cm is 0.1m").reply
    assert "10 cm" not in turn(SPRING, "10cm is 0.1m", "F=kx").reply


def test_a_number_is_held_against_the_open_step_whatever_the_pupil_calls_it():
    assert turn(SUM, "help", "the answer is 6").category == "scaffold_progress"


def test_a_law_settles_its_own_step():
    assert turn(CAR, "a = 4 m/s^2", "F=ma").lesson.step is None


def test_the_result_of_the_pupils_own_calculation_is_credited():
    assert turn(BUNS, "16 x 12", "192").category == "scaffold_progress"


def test_a_wrong_unit_gets_a_hint_about_units():
    assert "unit" in turn(BALL, "8 N").reply


def test_only_a_yes_submits_a_doubtful_value():
    assert [turn(MARBLES, "he lost 7", said).category for said in ("yes", "no")] == [
        "correct",
        "acknowledgement",
    ]


def test_why_is_answered_about_the_step_that_it_names():
    step = next(step for step in lesson_for(EQUATION).steps if step.operation == "÷ 3")
    assert step.why in turn(EQUATION, "help", "why do we divide by 3? @ why").reply


def test_a_feeling_is_no_explanation():
    felt = turn(SUM, "5/6", "my fingers hurt @ feeling")
    assert (felt.category, felt.lesson.phase) == ("off_topic", "teach_back")


def test_a_wrong_method_does_not_finish_the_problem():
    explained = turn(SUM, "5/6", "i added the tops and the bottoms @ method add across")
    assert explained.reply.startswith("Not quite.") and explained.lesson.phase == "teach_back"
