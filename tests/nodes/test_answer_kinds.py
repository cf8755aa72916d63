"""Reading, agreeing on and showing each kind of answer."""

import pytest

from quorum.nodes.quantities import from_text, stored
from quorum.nodes.solve.agreement import agreeing_parts, same_answers
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.options import check_options
from quorum.nodes.solve.presentation import in_asked_units, present_all
from quorum.schemas.values import Value

FALL = "A 2 kg stone falls for 3 s. Find what is asked."
GAS = "A 12 cm cell shifts 90 fringes of 589 nm light. What is the index of refraction?"
PURE = "Find the value of x = f(2)."
BUSES = "A bus holds 30 pupils. How many buses are needed for 130 pupils?"
SHOP = "Pens cost $1.50 each. How much do 3 pens cost?"


def values(text):
    """From `name: value @unit; ...`. A decimal is a float, as a program gives it."""
    found = []
    for piece in text.split("; "):
        name, _, rest = piece.rpartition(": ")
        body, _, unit = rest.partition(" @")
        if unit in ("choice", "words"):
            found.append(Value(name=name, kind=unit, text=body))
        elif body.lstrip("-").replace(".", "").replace("e", "").replace("-", "").isdigit():
            found.append(Value(name=name, text=body, unit=unit))
        else:
            found.append(stored(name, body, unit=unit))
    return found


@pytest.mark.parametrize(
    ("text", "kind", "kept", "unit"),
    [
        (r"\frac{3}{2}", "number", "3/2", ""),
        (r"3\sqrt{2} cm", "number", "3*sqrt(2)", "cm"),
        (r"(3, \pi/2)", "vector", "(3, pi/2)", ""),
        (r"x \in [0, \infty)", "interval", "[0, oo)", ""),
        ("x < 1 or x ≥ 2", "interval", "(-oo, 1) ∪ [2, oo)", ""),
        ("x = 2 or x = 3", "set", "{2, 3}", ""),
        ("y = x^2+1", "expression", "x**2 + 1", ""),
        ("-2 + 7i", "complex", "-2 + 7*i", ""),
        (r"\begin{pmatrix}1&2\\3&4\end{pmatrix}", "matrix", "[[1, 2], [3, 4]]", ""),
        ("2 m, 3 s", "words", "2 m, 3 s", ""),
        ("It floats", "words", "It floats", ""),
    ],
)
def test_a_written_answer_keeps_its_kind(text, kind, kept, unit):
    value = from_text("answer", text)

    assert (value.kind, value.form or value.text, value.unit) == (kind, kept, unit)


def test_a_symbol_of_the_plan_is_not_a_constant():
    assert stored("z", "3 + 4*I").kind == "complex"
    assert stored("L", "2*I", symbols=["I"]).kind == stored("q", "2*e", symbols=["e"]).kind == "expression"


@pytest.mark.parametrize(
    ("problem", "ours", "theirs", "shown"),
    [
        (FALL, "44.1 @m", "44.145 @m", "44.1 m"),
        (FALL, "78.4 @m", "78.48 @m", "78 m"),
        (FALL, "980 @N", "981 @N", "980 N"),
        (FALL, "2.3449 @m", "234.51 @cm", "2.34 m"),
        (FALL, "65.98 @degC", "339.13 @K", "66.0 °C"),
        (FALL, "10 @m/s", "10.0", "10 m/s"),
        (FALL, "2.9996e-19 @J", "3.0001e-19 @J", "3.00×10⁻¹⁹ J"),
        (FALL, "0.99995 @speed_of_light", "299777468.4 @m/s", "0.99995 c"),
        (FALL, "44.1 @m", "44.9 @m", None),
        (FALL, "44.1 @m", "44.1 @s", None),
        (FALL + " Give it to 3 s.f.", "78.4 @m", "78.48 @m", None),
        (FALL + " Round to 2 decimal places.", "2.3449 @m", "2.3451 @m", "2.34 m"),
        (FALL + " Answer to the nearest cm.", "2.5 @m", "2.501 @m", "2.50 m"),
        ("A 1.000 m rod warms by 20 K. Find its length.", "1.00024 @m", "1.00024 @m", "1.00024 m"),
        ("A 1.000 m rod warms by 20 K. Find its length.", "1.00024 @m", "1.00048 @m", None),
        ("A rod of 2.00 m is cut in 4.00 s. Find the speed.", "1/2 @m/s", "0.5 @m/s", "0.500 m/s"),
        (GAS, "1.000220875", "1.000220875", "1.00022"),
        (GAS, "1.00044175", "1.000220875", None),
        (GAS, "1", "1.000220875", None),
        (GAS + " Give 5 decimal places.", "1.00044175", "1.000220875", None),
        (PURE, "0.3055555555555556", "11/36", "11/36"),
        (PURE, "100/101", "99/100", None),
        (PURE, "3*sqrt(2)", "4.242640687119286", "3√2"),
        (PURE, "pi", "22/7", None),
        (PURE, "1000", "1001", None),
        (PURE, str(2**64), str(2**64 + 1), None),
        (PURE, str(2**64), str(2**64), str(2**64)),
        (PURE, "pi/4 @rad", "45.0 @deg", "π/4 rad"),
        (PURE + " Give 3 decimal places.", "sqrt(2)", "1.414", "1.414"),
        ("What share of 2.4 m is 0.9 m, as a fraction?", "0.375", "0.375", "3/8"),
        ("Find the area of a circle of radius 6 cm in terms of π.", "36*pi @cm^2", "36*pi", "36π cm²"),
        (BUSES, "4.333333333333333", "5", "5"),
        (BUSES, "4.333333333333333", "4", None),
        ("A cake takes 2 eggs. How many cups of flour are needed?", "3", "2.5", None),
        ("A hall has 40 rows. How many seats are there?", "1240", "1243.5", None),
        (SHOP, "9/2", "4.5", "$4.50"),
        ("$1000 earns 5% for 3 years. What is the balance?", "1157.625", "1157.625", "1157.63"),
        ("$1000 earns 5% for 3 years. What is the balance?", "1157.625", "1161.83", None),
        ("A town of 25000 grows by 2% a year. How big is it in 3 years?", "26530.254", "26530.254", "26530"),
        (FALL, "350.0 @K", "353.0 @K", None),
        ("Integrate 2x over [1, t].", "t**2", "t**2 - 1", None),
        ("Simplify sqrt(p^2).", "p", "abs(p)", None),
        ("Solve xy = 2 and x - y = 1.", "[(2, 1), (-1, -2)]", "[(-1, -2), (2, 1)]", "[(2, 1), (-1, -2)]"),
        (PURE, "(2, 1)", "{1, 2}", None),
        (SHOP, "1204.5", "1204.0", None),
        ("Of 40 pupils 8 walk. What percent walk?", "0.2", "20 @%", "20%"),
        (PURE, "-2 + 7*I", "-2.0 + 7.0*i", "-2 + 7i"),
        (PURE, "-2 + 7*I", "-2 - 7*I", None),
        (FALL, "3.14159 - 2.0*i @ohm", "3.1416 - 2.0*i @ohm", "(3.14 - 2i) Ω"),
        (PURE, "{1, sqrt(2)}", "[1.4142135623730951, 1.0]", "{1, √2}"),
        (PURE, "{1, 2}", "{1, 2, 3}", None),
        (PURE, "(1, 2)", "(2, 1)", None),
        ("Solve x^2 - 3x + 2 = 0.", "[1, 2]", "[2, 1]", "[1, 2]"),
        ("Solve x^2 - 4 = 0.", "2", "[2, -2]", None),
        ("Solve x + y = 3 and y - x = 1.", "[1, 2]", "[2, 1]", None),
        ("Solve x + y = 3 and y - x = 1.", "x: 1; y: 2", "y: 2; x: 1", "1; 2"),
        ("Solve x + y = 3 and y - x = 1.", "x: 1; y: 2", "(2, 1)", None),
        ("Find the eigenvalues of A.", "l_1: 1; l_2: 2; l_3: 2", "[2, 2, 1]", "1; 2; 2"),
        ("Find the eigenvalues of A.", "l_1: 1; l_2: 1; l_3: 2", "[2, 2, 1]", None),
        ("Find the eigenvalues of A.", "l_1: 1; l_2: 2", "[3, 2, 1]", None),
        ("Find an eigenvector of A.", "(1, 2)", "[-0.4472135954999579, -0.8944271909999159]", "(1, 2)"),
        ("Find an eigenvector of A.", "(1, 2)", "(2, 1)", None),
        ("Find the eigenvalues and eigenvectors of A.", "values: [1, 2]", "values: [2, 4]", None),
        ("Find the vector v.", "(1, 2)", "(2, 4)", None),
        ("Find the vector v.", "(-1/3, 2/3)", "v1: -1/3; v2: 0.6666666666666666", "(-1/3, 2/3)"),
        (FALL, "L_z: 45 @J*s", "[0.0, 0.0, 45.0] @J*s", "45 J·s"),
        (FALL, "L_z: 45 @J*s", "[0.0, 3.0, 45.0] @J*s", None),
        (FALL, "(1e-17, 2.00004) @m", "[0, 200] @cm", "(0, 2.00) m"),
        (PURE, "[[1, 2], [3, 4]]", "[[1.0, 2.0], [3.0, 4.0]]", "[[1, 2], [3, 4]]"),
        (PURE, "[[1, 2], [3, 4]]", "[[1, 3], [2, 4]]", None),
        (PURE, "[0, oo)", "x ≥ 0", "[0, ∞)"),
        (PURE, "[0, oo)", "(0, oo)", None),
        (PURE, "oo", "oo", "∞"),
        (PURE, "oo", "-oo", None),
        (PURE, "x**2 + y**2 = 4", "2*x**2 = 8 - 2*y**2", "x² + y² = 4"),
        (PURE, "x**2 + y**2 = 4", "x**2 + y**2 = 2", None),
        (PURE, "abs(x)", "x", None),
        (PURE, "C1*exp(x) + C2*exp(-x)", "C_2*exp(x) + C_1*exp(-x)", "C₁·e^x + C₂·e^(-x)"),
        (PURE, "[(x, x > 0), (0, x ≤ 0)]", "[(x, x > 0), (0, x ≤ 0)]", "x if x > 0; 0 if x ≤ 0"),
        ("Find ∫ sin(2x) dx.", "sin(x)**2", "-cos(2*x)/2 + C", "sin(x)² + C"),
        ("Find ∫ sin(2x) dx.", "sin(x)**2", "cos(2*x)/2", None),
        ("Find the antiderivative F of 2x with F(0) = 1.", "x**2", "x**2 + 1", None),
        (FALL, "0.65732385*m*r**2", "0.6562*m*r**2", "0.66m·r²"),
        (FALL, "0.65732385*lam*r", "13146477*r*lam/20000000", "0.657λ·r"),
        (FALL, "13146477*m*r**2/20000000", "0.65732385*m*r**2", "0.657m·r²"),
        (FALL, "981*t**2/200 + 2*x/5", "0.4*x + 4.9*t**2", "4.9t² + 2x/5"),
        (FALL, "0.657*m*r**2", "0.7*m*r**2", None),
        (FALL, "sqrt(1 - 1.1e-17*v**2)", "sqrt(1 - 2.2e-17*v**2)", None),
        (FALL, "yes @choice", "Yes @choice", "yes"),
        (FALL, "Yes, it breaks. @words", "yes @choice", "Yes, it breaks."),
        (FALL, "yes @choice", "no @choice", None),
        (FALL, "A @choice", "B @choice", None),
        (FALL, "+x @choice", "-x @choice", None),
        (FALL, "yes @words", "yes @words", None),
    ],
)
async def test_routes_agree_on_what_is_shown(problem, ours, theirs, shown):
    facts = await facts_of(problem)
    first, second = values(ours), values(theirs)

    assert same_answers(first, second, facts) == same_answers(second, first, facts) == bool(shown)
    if shown:
        answers = present_all(in_asked_units(first, facts), facts, [second])
        assert "; ".join(each.text for each in answers) == shown


async def test_each_part_is_agreed_on_and_rounded_alone():
    facts = await facts_of(FALL + " (a) Find the speed to 1 decimal place. (b) Find the drop. (c) Why?")
    ours = [Value(text="29.43", unit="m/s", part="a"), Value(text="0.04415", unit="km", part="b")]
    theirs = [Value(text="0.08829", unit="km", part="b"), Value(text="29.4", unit="m/s", part="a")]

    assert agreeing_parts([*ours, Value(kind="words", text="It falls.")], theirs, facts) == [
        True,
        False,
        None,
    ]
    assert [(each.part, each.text) for each in present_all(ours, facts)] == [
        ("a", "29.4 m/s"),
        ("b", "0.0442 km"),
    ]


async def test_a_known_number_may_be_put_in_or_not():
    facts, known = await facts_of(FALL), {"g": Value(name="g", text="981/100", unit="m/s^2")}

    assert same_answers(values("m*g*h"), values("9.81*h*m"), facts, known=known)
    assert not same_answers(values("m*g*h"), values("4.905*h*m"), facts, known=known)


@pytest.mark.parametrize(
    ("problem", "stem", "options", "parts"),
    [
        ("How far?\n(A) 5 m\n(B) 10 m\n(C) 15 m", "How far?", 3, ()),
        ("The speed is most nearly A) 1 m/s B) 2 m/s C) 3 m/s", "The speed is most nearly", 3, ()),
        ("Which of the following gives the mass?\nA. 1 kg\nB. 2 kg", "What is the mass?", 2, ()),
        ("How far? (a) 5 m (b) 6 m (c) 7 m (d) none of these", "How far?", 4, ()),
        ("Which of the following is the largest? (A) 1/2 (B) 2/3 (C) 3/5", None, 3, ()),
        ("Which of these is prime? (a) 9 (b) 11 (c) 15", None, 3, ()),
        ("The block will (A) slide (B) tip over (C) stay still", None, 3, ()),
        ("Find the energy at (a) 400 nm, (b) 500 nm, (c) 600 nm and (d) 700 nm.", None, 0, tuple("abcd")),
        ("What is the energy at each speed? (a) 1 m/s (b) 2 m/s (c) 3 m/s (d) 4 m/s", None, 0, tuple("abcd")),
        ("A ball falls. (A) How far? (B) How fast? (C) How long?", None, 0, tuple("abc")),
        ("Evaluate:\nA) 2+3\nB) 4*5\nC) 6/2", None, 0, tuple("abc")),
        ("We choose 3 cards. Find the chance of (a) 2 aces (b) 3 aces.", None, 0, tuple("ab")),
        ("Three blocks, (A) 2 kg, (B) 3 kg and (C) 5 kg, are tied. Find the tension.", None, 0, ()),
        ("If f(a) = 2 and f(b) = 3, find P(A) + P(B).", None, 0, ()),
    ],
)
async def test_options_are_told_from_parts_and_hidden_where_they_can_be(problem, stem, options, parts):
    facts = await facts_of(problem)

    assert (facts.problem, len(facts.options), facts.parts) == (stem or problem, options, parts)


DROP = "A stone falls for 2.0 s. How far does it fall? (A) 5 m (B) 10 m (C) 20 m (D) 0.04 km"


@pytest.mark.parametrize(
    ("problem", "answer", "shown"),
    [
        (DROP, "19.62 @m", "(C) 20 m"),
        (DROP, "39.24 @m", "(D) 0.04 km"),
        (DROP + "\nTake g as 9.81 m/s².", "39.24 @m", "(D) 0.04 km"),
        (DROP, "14.7 @m", None),
        (DROP, "20 @s", None),
        ("A 2 kg stone falls. How far? (A) 2 m (B) 200 cm (C) 5 m", "2 @m", None),
        ("How many ways are there? (A) 100 (B) 120 (C) 150", "101", None),
        (GAS + " (A) 1.00011 (B) 1.00022 (C) 1.00044", "1.000220875", "(B) 1.00022"),
        ("It falls h. How fast? (A) $\\sqrt{gh}$ (B) $\\sqrt{2gh}$ (C) $2gh$", "sqrt(2*g*h)", "(B) √(2gh)"),
        ("The block will (A) slide (B) tip over (C) stay still", "B @choice", "(B) tip over"),
        ("The block will (A) slide (B) tip over (C) stay still", "slide @choice", "(A) slide"),
    ],
)
async def test_an_answer_is_matched_to_one_option(problem, answer, shown):
    facts = await facts_of(problem)

    assert [check.passed for check in check_options(values(answer), facts)] == [bool(shown)]
    text = present_all(values(answer), facts)[0].text
    assert text == shown if shown else not text.startswith("(")
