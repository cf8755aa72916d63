import pytest

from quorum.core.exact import answer_exactly


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("Solve x^(2/3) - x^(1/3) - 6 = 0", ["-8", "27"]),
        ("Solve sqrt(x + 1) + sqrt(2x + 3) = 5", ["3"]),
        ("Solve 8^x = 98", ["ln(98)/ln(8)"]),
        ("Solve x^5 - x - 1 = 0", ["1.167303978"]),
        ("Solve x^2 = 4, x > 0", ["2"]),
        ("Solve 2(x + 1) = 2x + 2", ["every real number"]),
        ("Solve x/x = 1", ["every real number except 0"]),
        ("Solve x < 1 or 2x > 8", ["x < 1 or x > 4"]),
        ("Solve sin(x) = 2", ["no real solutions"]),
        ("Solve 2cos(x)^2 - cos(x) - 1 = 0, 0 <= x < 2pi", ["0", "2π/3", "4π/3"]),
        ("Solve sin(x) = 1/2, 0° <= x < 360°", ["30°", "150°"]),
        ("Solve sin(x) > 1/2, 0 <= x < 2pi", ["π/6 < x < 5π/6"]),
        ("Solve x + y = 2, 2x + 2y = 4", ["infinitely many solutions: x = 2 - y"]),
        ("Solve x + y = 2, 2x + 2y = 5", ["no real solutions"]),
        ("Solve x y = 6, x + y = 5, x > y", ["3", "2"]),
        ("Solve for x: y = a^x", ["ln(y)/ln(a)"]),
        ("Solve for r: A = P (1 + r)^n", ["(A/P)^(1/n) - 1"]),
        ("Solve for x: y = x^2", ["√y", "-√y"]),
    ],
)
def test_every_real_solution_is_given(question, answers):
    assert [each.text.split(" ≈ ")[0] for each in answer_exactly(question).answers] == answers


def test_a_general_solution_has_the_shortest_period():
    found = answer_exactly("Solve tan(x) = 1")

    assert [each.text.replace("·", "") for each in found.answers] == ["π/4 + πn"]
    assert "Reading: n is any whole number." in found.steps


@pytest.mark.parametrize(
    "question",
    [
        "Solve for x: x^3 - 3x = k",
        "Solve for x: y = x ln(x)",
        "Solve sin(x) = 1/2, 0 <= x < 100",
        "Solve sin(x) = 1, x > 0",
        "Solve x^2 = 2 + 10^-60",
        "Solve x^x = 1/4",
    ],
)
def test_a_solution_that_may_be_partial_or_misread_is_declined(question):
    assert answer_exactly(question) is None
