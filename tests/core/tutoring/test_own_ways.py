"""A pupil's own methods, plans, answers in parts, and explanations. Messages are parted by " > "."""

import pytest

from tests.core.tutoring.test_claims import _VERDICTS, BALL, BUNS, CAR, SPRING, turn

DENOMINATOR = "@ method common denominator"
QUADRATIC, SYSTEM = ("Solve x^2 - 5x + 6 = 0", ""), ("Solve 2x + y = 11, x - y = 1", "")

CASES = {
    ("What is 503 - 278?", ""): {
        "credited": ["278+22=300", "503-300=203", "278+22=300 > 22+203", "503-200=303 > 303-70=233"],
        "asked": ["503+278=781", "5+3=8", "503-200=303 > 303+70=373"],
    },
    ("What is 24 × 15?", ""): {
        "credited": ["25x15=375", "24x10=240 > 240/2=120", "24=20+4", "12x30"],
        "asked": ["24+15=39", "24x7=168", "25x15=375 > 375+15=390", "25x15=375 > 375-1=374"],
    },
    ("What is 156 ÷ 12?", ""): {"credited": ["156-120=36", "36/12=3", "78/6"], "asked": ["156-12=144"]},
    ("What is 5 - 1.85?", ""): {"credited": ["1.85+0.15=2", "500-185=315", "5.00-1.85"]},
    ("What is -7 - (-12)?", ""): {"credited": ["--12=+12"]},
    ("What is 35% of 80?", ""): {
        "credited": ["8/2=4", "35x80=2800", f"find 10% first {DENOMINATOR}"],
        "asked": ["80-35=45", f"find 70% first {DENOMINATOR}"],
    },
    ("What is 3/5 of 45?", ""): {"asked": ["45/3=15"]},
    ("What is 2/3 + 3/4?", ""): {
        "credited": [f"make the bottoms both twelve {DENOMINATOR}", "help > 24", "2/3=16/24 > 16+18=34"],
        "wrong": [f"the common denominator is 4 {DENOMINATOR}"],
        "asked": [
            "2+3=5",
            "the numerator is 17",
            f"make the bottoms the same by adding 1 {DENOMINATOR}",
            f"get a common denominator then add the tops and bottoms {DENOMINATOR}",
            f"make the bottoms the same and keep the tops {DENOMINATOR}",
        ],
    },
    ("What is 3/4 ÷ 2/5?", ""): {
        "credited": ["keep change flip @ method flip", "3/4=0.75"],
        "asked": ["flip the second and then divide @ method flip"],
    },
    ("Solve 3(x + 4) = 27", ""): {"credited": ["27/3=9", "x=15/3"], "asked": ["27+3=30", "3+4=7"]},
    ("Solve 3 - 2x > 11", ""): {"credited": ["3>11+2x"], "wrong": ["x>-4"]},
    QUADRATIC: {"credited": ["b^2-4ac=1", "-2x-3=6"], "wrong": ["x=2 > x=4"]},
    ("Expand (x + 3)(x - 5)", ""): {"credited": ["3x-5=-15"]},
    ("Factorise 6x^2 + 9x", ""): {"credited": ["6x^2/3x=2x"]},
    ("What is 2^3 × 2^4?", ""): {"credited": ["3+4=7"]},
    ("What is the momentum of 3 kg at 4 m/s?", "12 kg m/s"): {"credited": ["12kgm/s", "12 kgms-1", "12 Ns"]},
    ("How much energy does a 2 kW kettle use in 180 s?", "360000 J"): {
        "credited": ["2x180=360"],
        "asked": ["360"],
    },
    CAR: {
        "credited": ["24000/5"],
        "asked": ["p=mv=24000", "a=v*t", "d=100 m", "1200x20=24000", "F=1200x20=24000", "p=mv=4"],
    },
    BALL: {"credited": ["8Nm"]},
    SPRING: {"credited": ["f=ke", "10cm=0.1"]},
}


@pytest.mark.parametrize(("question", "expected"), CASES.items(), ids=lambda each: str(each)[2:20])
def test_verdicts(question, expected):
    verdicts = {category: verdict for verdict, each in _VERDICTS.items() for category in each}
    wanted = {said: verdict for verdict, messages in expected.items() for said in messages}
    assert {said: verdicts.get(turn(question, *said.split(" > ")).category) for said in wanted} == wanted


@pytest.mark.parametrize(
    ("question", "messages"),
    [(QUADRATIC, ("x=2", "x=3")), (QUADRATIC, ("3", "help", "and 2")), (SYSTEM, ("y=3", "x=4"))],
)
def test_parts_given_in_turn_add_up(question, messages):
    assert turn(question, *messages).category == "correct"


def test_one_part_given_twice_is_not_the_answer():
    assert turn(QUADRATIC, "x=2", "2").category == "scaffold_progress"


@pytest.mark.parametrize("plan", ["split it into 3 @ idea", "split it into 3", "u have to round it to 200"])
def test_a_number_in_a_plan_is_not_taken_for_the_answer(plan):
    asked = turn(BUNS, plan)
    assert asked.category == "cannot_verify" and "final answer" not in asked.reply


def test_a_right_value_with_an_unchecked_method_is_praised_alone():
    assert "can't tell yet whether your method works" in turn(BUNS, "i got 7 by adding them all").reply


@pytest.mark.parametrize(
    "said", ["i added them together @ working a + b", "i timesed 16 and 12 then took away 150 @ either"]
)
def test_an_unchecked_explanation_is_neither_approved_nor_asked_for_again(said):
    closed = turn(BUNS, "7", said)
    assert closed.reply.startswith("I can't check your way") and closed.lesson.phase == "done"
