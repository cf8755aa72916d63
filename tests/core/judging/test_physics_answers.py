"""Worked lines, named results, changes, vectors, uncertainties and temperatures."""

import pytest

import quorum
from quorum.core.exact import answer_exactly

SAME, OTHER, UNSURE = "equivalent", "different", "cannot_verify"
KINETIC, FINAL = "Find the kinetic energy.", "Find the final temperature."


@pytest.mark.parametrize(
    ("problem", "key", "given", "status"),
    [
        ("", "6 m/s^2", "a = F/m = 12/2 = 6 m/s²", SAME),
        ("", "6 m/s^2", "a = F/m = 6 m/s²", SAME),
        ("", "6 m/s^2", "a = F/m = 12/3 = 4 m/s²", OTHER),
        ("", "6 m/s^2", "a = F/m = 12/2 = 6 m/s", OTHER),
        ("", "4 s", "t = s/v = 20/5 = 4 s", SAME),
        ("", "2400 J", "W = mgh = 60 × 10 × 4 = 2400J", SAME),
        ("", "£2.45", "500 − 255 = 245p", UNSURE),
        (KINETIC, "50 J", "The kinetic energy is 50 J, so the potential energy is 30 J.", UNSURE),
        (KINETIC, "50 J", "The kinetic energy is 30 J, so the potential energy is 50 J.", UNSURE),
        (KINETIC, "50 J", "The potential energy is 30 J, so the kinetic energy is 50 J.", SAME),
        (KINETIC, "50 J", "The potential energy is 50 J, so the kinetic energy is 30 J.", OTHER),
        ("How much does Ann get?", "£30", "Ann gets £20, so Tom gets £30.", UNSURE),
        ("How much does Ann get?", "£30", "Tom gets £20, so Ann gets £30.", SAME),
        ("Find the mean.", "6", "The standard deviation is 6.", UNSURE),
        (FINAL, "35 °C", "It rises by 35 °C", UNSURE),
        (FINAL, "35 °C", "It rises to 35 °C", SAME),
        ("What is the rise in temperature?", "45 °C", "It falls by 45 °C", UNSURE),
        ("What is the rise in temperature?", "45 °C", "45 C", SAME),
        ("", "(3i - 4j) N", "3i - 4j N", SAME),
        ("", "(3i - 4j) N", "(3, -4)", SAME),
        ("", "(3i - 4j) N", "3i + 4j N", OTHER),
        ("", "(3i - 4j) N", "(3i - 4j) kN", UNSURE),
        ("", "9.8 ± 0.2 m/s²", "(980 +/- 20) cm/s^2", SAME),
        ("", "9.8 ± 0.2 m/s²", "9.8 ± 0.3 m/s²", OTHER),
        ("", "9.8 ± 0.2", "9.6 or 10", UNSURE),
        ("", "I = 2 A, P = 24 W", "24 W and 2 A", UNSURE),
        ("Find the length of AC.", "13 cm", "AB = 13 cm", UNSURE),
        ("Find the length of AC.", "13 cm", "CA = 13 cm", SAME),
        ("Find the frequency.", "50 Hz", "T = 50", UNSURE),
        ("", "49 N", "5g N", UNSURE),
        ("", "12 kg m/s", "12 kgm/s", SAME),
        ("Find the length of AC.", "13 cm", "AC = 12 cm, so AB = 13 cm", UNSURE),
        ("", "314 rad/s", "100π rad/s", UNSURE),
        ("", "100π rad/s", "314 rad/s", SAME),
        ("", "sqrt(8) m", "283 cm", SAME),
        ("", "1/3 km", "333 m", SAME),
        ("", "sqrt(8) m", "282 cm", OTHER),
        ("", "10π m", "31 m", OTHER),
        ("", "1000/3", "333", OTHER),
        ("", "y = A cos 2x + B sin 2x", "y = R sin(2x + φ)", UNSURE),
    ],
)
def test_an_answer(problem: str, key: str, given: str, status: str) -> None:
    assert quorum.compare(key, given, problem=problem).status == status


@pytest.mark.parametrize(
    "statement",
    ["30 °C - 20 °C = 283.15 K", "20 °C + 5 K = 25 K", "(20 °C + 40 °C)/2 = 30 K", "60 °C / 30 °C = 2"],
)
def test_a_change_is_not_a_temperature(statement: str) -> None:
    assert quorum.check(statement).status == UNSURE


def test_a_current_is_not_imaginary() -> None:
    assert answer_exactly("Simplify i^2 R + i^2 r") is None
