"""What a yes or no answers, and what is said beside an answer."""

import pytest

from quorum.core.expressions.naming import symbol_for
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.presentation import present_all
from quorum.nodes.solve.propositions import as_asked
from quorum.nodes.solve.shown_steps import worked_steps
from quorum.nodes.solve.shown_values import as_line
from quorum.schemas.solution import Answer, Check, Solution
from quorum.schemas.solve import Attempt
from quorum.schemas.values import Value
from tests.graphs.solve.test_shown_working import worked
from tests.graphs.solve.test_verdict import BOTH, TWO_PARTS, planned, programmed, verdict_on
from tests.support.replies import CAR_PLAN, known, plan, step

LENS = "A candle stands 10 cm from a converging lens of focal length 15 cm. "
DEER = "Will the car stop before hitting the deer?"


def choice(name, text):
    return Value(name=name, kind="choice", text=text)


@pytest.mark.parametrize(
    ("question", "name", "said", "meant"),
    [
        ("Is the image real or virtual?", "is_real", "no", "virtual"),
        ("Is the image real or virtual?", "image_is_virtual", "yes", "virtual"),
        ("Is the image real or virtual?", "kind", "Virtual image", "virtual"),
        ("Is the image real or virtual?", "answer", "yes", None),
        ("Is the image real or virtual?", "not_real", "yes", None),
        ("Is the image real or virtual, upright or inverted?", "isUpright", "no", "inverted"),
        ("Find the force. Is it attractive or repulsive?", "attracts", "no", "repulsive"),
        ("Will the block float or sink in water?", "floats", "no", "sink"),
        ("Determine whether the series converges or diverges.", "is_convergent", "no", "diverges"),
        ("Is the function even, odd, or neither?", "is_odd", "no", None),
        ("Is the angle acute, right or obtuse?", "is_obtuse", "yes", "obtuse"),
        ("Does it speed up or slow down?", "speeds_up", "no", None),
        ("Is the image real?", "is_real", "no", "no"),
        ("Is the image real?", "answer", "no", "no"),
        ("Is the image real?", "is_virtual", "yes", None),
        ("If it is pushed, does the block slide or not?", "will_slide", "yes", "yes"),
        ("Is A diagonalisable?", "diagonalizable", "yes", "yes"),
        ("True or false: 91 is prime.", "is_prime", "no", "no"),
        ("Is it true that 91 is not prime?", "is_prime", "no", None),
        ("Is the force too small to move the crate?", "moves", "yes", None),
        ("Does friction keep the block from sliding?", "block_slides", "yes", None),
        ("Does the block start to slide?", "slides", "yes", "yes"),
        ("Is it true that 91 is prime?", "is_prime", "no", "no"),
        (DEER, "stops", "yes", "yes"),
        (DEER, "car_hits_deer", "yes", None),
        ("Is Ann faster than Bob?", "bob_faster", "yes", None),
        ("Is it real? Is it upright?", "answer", "yes", None),
        ("What kind of image is formed?", "answer", "yes", None),
    ],
)
async def test_a_yes_or_no_counts_only_in_the_words_of_the_question(question, name, said, meant):
    (answer,) = as_asked([choice(name, said)], {}, await facts_of(question))

    assert (answer.text if answer.kind == "choice" else None) == meant


@pytest.mark.parametrize(
    ("question", "test", "theirs", "confirmed"),
    [
        ("Is the image real or virtual?", "d < f", choice("is_virtual", "yes"), None),
        ("Is the image real or virtual?", "d > f", choice("is_virtual", "yes"), "virtual"),
        ("Is the image real or virtual?", "d > f", choice("kind", "virtual"), "virtual"),
        ("Is the image real?", "d > f", choice("real", "no"), "no"),
        ("Is the image real?", "d < f", choice("is_virtual", "yes"), None),
        ("Is the image virtual?", "d > f", choice("is_real", "no"), None),
        ("Is the image real? Is it upright?", "d < f", choice("is_upright", "yes"), None),
    ],
)
async def test_routes_agree_only_on_one_proposition(question, test, theirs, confirmed):
    draft = plan([known("d", "10", "cm"), known("f", "15", "cm")], [step("is_real", test, "")])
    ours = await planned(draft, problem=LENS + question)

    verdict = await verdict_on(ours, Attempt(route="program", answers=[theirs]), problem=LENS + question)

    assert [each.text for each in verdict.answers if each.confirmed] == ([confirmed] if confirmed else [])
    assert (verdict.status == "confirmed") == bool(confirmed)


async def test_an_option_is_shown_in_its_own_words():
    facts = await facts_of(
        "An engine works between 500 K and 300 K. Its efficiency is\nA) 88%\nB) 60%\nC) 40%"
    )

    assert present_all([Value(text="0.39988")], facts)[0].text == "(C) 40%"


async def test_a_number_with_a_decimal_comma_is_quoted_whole():
    problem = "A 5 kg crate slides. The coefficient of friction is 0,25. Find the mass times the coefficient."
    draft = plan([known("m", "5", "kg"), known("mu", "0.25", "")], [step("x", "mu*m", "kg")])

    verdict = await verdict_on(await planned(draft, problem=problem), problem=problem)

    assert verdict.reading == "“0,25” was read as 0.25."


async def test_the_sentence_on_trust_names_the_route_that_confirmed_and_tells_of_dissent():
    plans = await planned(CAR_PLAN), await planned(CAR_PLAN, "swarm")
    verdict = await verdict_on(plans[0], programmed(20), plans[1], programmed(10))

    trust = Solution(run_id="r", problem="", status=verdict.status, others=verdict.others).trust

    assert "(a program run in the sandbox) reached the same answer (another attempt did not)" in trust


async def test_a_doubt_about_one_part_gives_that_part_and_what_is_against_the_rival():
    answers = [Value(text="10", unit="m/s"), Value(text="50", unit="m")]
    fault = Check(name="givens", passed=None, detail="The model brought in 4.")
    rival = Attempt(route="program", answers=answers, checks=[fault])

    verdict = await verdict_on(await planned(BOTH, problem=TWO_PARTS), rival, problem=TWO_PARTS)

    assert verdict.doubts == [
        "For part (b), equations solved by the core gives 25 m, but a program run in the sandbox gives 50 m. "
        "Against the second: The model brought in 4."
    ]


async def test_an_attempt_that_failed_a_check_has_no_vote():
    faulty = programmed(20, checks=[Check(name="givens", passed=False, detail="It miscopied 5 s.")])

    assert (await verdict_on(await planned(CAR_PLAN), faulty, programmed(10))).status == "confirmed"


@pytest.mark.parametrize(("name", "text"), [("is_real", "is real"), ("lams", "λ"), ("v_s", "vₛ")])
def test_a_name_is_not_cut_into_letters(name, text):
    assert symbol_for(name).text == text


@pytest.mark.parametrize(
    ("letters", "output", "formula", "text"),
    [
        ("z", "zs", "roots(z**2 - 2*I, z)", "z² - 2i = 0, so z = {"),
        ("x", "y_sol", "dsolve(y' = y, y, x, y(0) = 1)", "; y = e^x"),
        ("Qr", "F", "F*4*pi*r**2 = Q", "F = Q/(4π·r²)"),
    ],
)
def test_a_step_is_written_as_in_a_textbook(letters, output, formula, text):
    knowns = [known(each, None, "") for each in letters]

    assert text in worked_steps(*worked(knowns, step(output, formula, "", kind="derive")))[-1].text


def test_a_comparison_is_true_or_false():
    made = worked([known("d", "-12", "cm")], step("is_real", "d > 0", ""))

    assert worked_steps(*made)[-1].text == "d > 0 ⇒ -12 cm > 0 is false"


def test_a_heading_does_not_name_its_law_twice():
    knowns = [known("v", "340", "m/s"), known("f", "170", "Hz")]
    law = worked_steps(*worked(knowns, step("lam", "v/f", "m", law="wave_speed")))[-1].law

    shown = worked_steps(*worked(knowns, step("lam", "v/f", "m", goal=law, law="wave_speed")))[-1]

    assert as_line(shown).count(law) == 1


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("integrate(x*exp(2*x), x, 0, 1)", "parts"),
        ("diff(x**2*sin(x), x)", "product rule"),
        ("solve(x**2 - 5*x + 6 = 0, x)", "factor"),
    ],
)
def test_a_step_of_calculus_or_algebra_shows_its_method(formula, reason):
    made = worked([known("x", None, "")], step("w", formula, "", kind="derive"))

    lines = worked_steps(*made, [Answer(name="other", text="")])[-1].lines

    assert any(reason in line[-1].meaning.lower() for line in lines)
