import pytest

from quorum.core.formula import read_equation, read_formula
from quorum.core.laws import retrieve, search
from quorum.core.quantity import read_quantity

SOLVED = {
    "A car accelerates from rest at 2 m/s² for 5 seconds. What is its final velocity?": "10 m/s",
    "A 1200 kg car speeds up from 36 km/h to 72 km/h in 5 s. Find the net force.": "2400 N",
    "A bus doing 20 m/s brakes to a stop in 40 m. What is its deceleration?": "5 m/s^2",
    "A 2 kg stone is dropped from 20 m. How fast does it hit the ground? Take g = 10 m/s².": "20 m/s",
    "A stone is thrown down at 5 m/s from a height of 30 m. How long does it fall? (g = 10 m/s^2)": "2 s",
    "Ann (50 kg) and Bo (75 kg) push apart on ice. Ann moves at 3 m/s. How fast does Bo move?": "2 m/s",
    "A 2 kW kettle heats 1 kg of water from 20 °C to 70 °C. How long does it take?": "104.65 s",
    "Resistors of 6 Ω and 12 Ω are in parallel across 12 V. What current flows from the supply?": "3 A",
    "Charges of 2 μC and −3 μC are 30 cm apart. Find the force between them.": "0.5992 N",
    "A circle has a diameter of 10 cm. Find its area.": "78.54 cm^2",
    "An echo returns after 3 s. Sound travels at 340 m/s. How far away is the cliff?": "510 m",
    "6 L of gas at 100 kPa is compressed to 2 L at constant temperature. Find the pressure.": "300 kPa",
    "What is the energy of a photon of wavelength 620 nm?": "2 eV",
    "A tap drips 5 mL every minute. How many litres is that in 10 hours?": "3 L",
    "A car goes from 0 to 72 km/h in 4 s. What is its acceleration?": "5 m/s^2",
    "A flare is fired vertically at 30 m/s. How fast is it moving after 1 s? Take g = 10 m/s².": "20 m/s",
    "A heat engine absorbs 500 J and rejects 400 J. What is its efficiency?": "0.2",
    "A 3 kg box slides 2 m against a friction force of 9 N. How much work is done?": "18 J",
    "A ray in glass of index 1.5 meets the surface at 20°. At what angle does it enter the air?": "30.866°",
}
LIKELY = {
    "A 5 kg box is pushed by 20 N. What is its acceleration if the force is doubled?": "8 m/s^2",
    "A wire has 12 Ω. Find the resistance of one twice as long with twice the radius.": "6 ohm",
    "Two charges repel with 36 N. What is the force if the distance between them is tripled?": "4 N",
    "A truck's braking distance is 20 m at 10 m/s. What is it at 30 m/s?": "180 m",
    "A 2 kW oven is used for 2 hours a day. How much energy does it use in a week?": "28 kWh",
    "A 40 g sample has a half-life of 3 hours. What mass has decayed after 6 hours?": "30 g",
    "What resistance in series with 5 Ω gives a total of 12 Ω?": "7 ohm",
    "A ball rolls off a table 1.25 m high at 2 m/s. How far away does it land? Use g = 10 m/s².": "1 m",
    "Two springs, each of stiffness 50 N/m, hold 1 kg side by side. Find the extension.": "9.807 cm",
}


@pytest.mark.parametrize(("problem", "answer"), LIKELY.items())
def test_factors_counts_and_totals_are_read(problem: str, answer: str) -> None:
    assert search(problem)[0].values[0].si == pytest.approx(read_quantity(answer).si, rel=1e-3)


@pytest.mark.parametrize(("problem", "answer"), SOLVED.items())
def test_school_problems_are_solved_and_sure(problem: str, answer: str) -> None:
    best, expected = search(problem)[0], read_quantity(answer)

    assert best.values[0].dimension == expected.dimension
    assert best.values[0].si == pytest.approx(expected.si, rel=1e-3, abs=0)
    assert best.doubts == ()


@pytest.mark.parametrize("problem", SOLVED)
def test_the_written_steps_give_the_same_values_in_exact_arithmetic(problem: str) -> None:
    for derivation in search(problem):
        values = {known.name: known.quantity for known in derivation.knowns}
        for step in derivation.steps:
            assert step.output not in values
            if step.formula:
                computed = read_formula(step.formula).evaluate(values).quantity
                assert computed.si == pytest.approx(step.quantity.si, rel=1e-6, abs=0)
            values[step.output] = step.quantity
            assert read_equation(step.equation).holds(values, 1e-6)


def test_a_stated_constant_beats_the_library() -> None:
    stated = search("Find the weight of a 3 kg bag. Take g = 10 N/kg.")[0]
    unstated = search("Find the weight of a 3 kg bag.")[0]

    assert [(known.name, known.source) for known in stated.knowns] == [("mass", "problem"), ("g", "problem")]
    assert [(known.name, known.source) for known in unstated.knowns] == [
        ("mass", "problem"),
        ("g", "constant"),
    ]
    assert (stated.values[0].si, unstated.values[0].si) == pytest.approx((30, 29.41995))


def test_each_part_gets_an_answer() -> None:
    best = search(
        "A 4 kg cart is pushed from rest by 12 N for 2 s. Find (a) its acceleration, (b) its speed."
    )[0]

    assert best.answers == ("acceleration", "speed")
    assert [value.si for value in best.values] == pytest.approx([3, 6])


def test_derivations_come_best_first_and_differ_in_value() -> None:
    found = search("A 2 kg disc of radius 0.5 m spins at 10 rad/s. What is its kinetic energy?")

    assert len(found) > 1
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
    assert len({round(each.values[0].si, 6) for each in found}) == len(found)
    assert not any(each.sure for each in found[1:])


@pytest.mark.parametrize(
    "problem",
    [
        "A car accelerates from rest for 5 s. What is its final velocity?",
        "A wave has a frequency of 50 Hz. What is its wavelength?",
        "What force accelerates a 3 kg cart?",
        "Tom has 5 apples and eats 2. How many apples are left?",
        "Solve x^2 - 5x + 6 = 0.",
        "",
    ],
)
def test_nothing_is_found_when_data_is_lacking(problem: str) -> None:
    assert search(problem) == []


@pytest.mark.parametrize(
    ("problem", "doubt"),
    [
        ("A 5 kg box is pushed by 20 N across a rough floor. Find its acceleration.", "rough"),
        ("A 5 kg box with a volume of 3 L is pushed by 20 N. Find its acceleration.", "3 L"),
        ("Three dogs each pull a 5 kg sled with 20 N. Find its acceleration.", "Three"),
        ("A car moves at 20 m/s. A van is 5 m/s slower than the car. How far does it go in 10 s?", "5 m/s"),
        ("The push on a 3 kg box is 5 N more than the friction of 7 N. Find its acceleration.", "5 N"),
    ],
)
def test_what_the_chain_leaves_out_is_a_doubt(problem: str, doubt: str) -> None:
    best = search(problem)[0]

    assert not best.sure
    assert doubt in " ".join(best.doubts)


def test_a_crowded_problem_ends_within_the_budget_and_is_not_sure() -> None:
    crowded = (
        "A 2 kg ball and a 3 kg block move at 4 m/s and 5 m/s, 6 m and 7 m above a spring of 80 N/m, fall "
        "and collide for 0.2 s and 0.3 s with forces of 9 N and 11 N, using 13 J and 17 W. Find the speed."
    )
    assert not any(each.sure for each in search(crowded))


def test_retrieval_leads_with_the_laws_of_the_best_chain() -> None:
    laws = retrieve("Resistors of 6 Ω and 12 Ω are in parallel across 12 V. Find the current.", 3)

    assert len(laws) == 3
    assert {law.id for law in laws[:2]} == {"parallel_two", "ohm"}


def test_retrieval_follows_wording_where_the_search_fails() -> None:
    problem = "A rocket of initial mass 5000 kg has an exhaust speed of 2 km/s. What speed does it gain?"
    assert "rocket_equation" in [law.id for law in retrieve(problem, 4)]


def test_a_law_is_retrieved_by_its_name() -> None:
    assert retrieve("What is Newton's second law?", 1)[0].id == "newton_second"


@pytest.mark.parametrize(
    "problem", ["Tom has 5 apples and eats 2. How many are left?", "Factor x^2 - 9.", ""]
)
def test_no_law_is_retrieved_for_a_problem_that_none_touches(problem: str) -> None:
    assert retrieve(problem, 5) == []
