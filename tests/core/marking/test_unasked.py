import pytest

from quorum.core.marking.answers import judge
from quorum.core.marking.rubric import Rubric


@pytest.mark.parametrize(
    ("key", "settled", "doubted"),
    [
        ("2^3 x 3^2", ["2x2x2x3x3", "3² × 2³"], ["72", "8x9"]),
        ("2^5", ["2⁵"], ["32", "2x2x2x2x2"]),
        ("4(x+2)", ["4(2+x)"], ["4x+8", "2(2x+4)"]),
        ("(x+1)^2", ["(x+1)(x+1)"], ["x^2+2x+1"]),
        ("x^2+3x+2", ["2+3x+x²"], ["(x+1)(x+2)"]),
        ("300 + 40 + 5", ["5+40+300"], ["345", "340+5"]),
        ("3.2 x 10^4", ["3.2×10⁴", "3.2e4"], ["32000", "32 x 10^3"]),
        ("2:3", ["2 : 3", "2 to 3"], ["4:6"]),
        ("2√3", ["2sqrt(3)"], ["√12"]),
        ("-2, 3, 7", ["-2 < 3 < 7", "-2,3,7"], ["7, 3, -2", "3 < -2 < 7"]),
        ("1/4, 1/2, 3/4", ["0.25, 0.5, 0.75"], ["0.75, 0.5, 0.25"]),
        ("7, 3, 1", ["7 > 3 > 1"], ["1 < 3 < 7"]),
        ("C, A, B", ["C,A,B"], ["A, B, C"]),
        ("A, C", ["C, A"], []),
        ("1/2", ["0.5"], ["2/4"]),
        ("x/2", ["0.5x"], []),
        ("2 h 30 min", ["150 min"], []),
        ("x = 2 or x = 3", ["3, 2", "x=3 or x=2"], []),
        ("2^5 | 32", ["32"], []),
    ],
)
def test_with_no_question_a_mark_that_would_depend_on_it_waits(key, settled, doubted):
    found = {each: judge(Rubric("", key), each) for each in [*settled, *doubted]}

    assert [text for text, each in found.items() if each.outcome == "correct" and not each.doubt] == settled
    assert [text for text, each in found.items() if each.doubt or not each.outcome] == doubted


def test_an_ordering_with_signs_is_the_list_in_that_order():
    rubric = Rubric("Put in order, smallest first: 0.5, 0.05, 0.45", "0.05, 0.45, 0.5")
    answers = ("0.05<0.45<0.5", "0.45<0.05<0.5", "0.05>0.45>0.5")

    assert [judge(rubric, each).outcome for each in answers] == ["correct", "incorrect", None]
