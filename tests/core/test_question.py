import keyword

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quorum.core.laws import retrieve, search
from quorum.core.question import read_question
from quorum.core.units import read_unit


def named(problem: str) -> dict[str, str]:
    return {each.name: each.text for each in read_question(problem).givens}


def test_givens_are_named_by_their_wording() -> None:
    problem = "A 1200 kg car speeds up from 10 m/s to 25 m/s over 140 m. Take g = 9.8 m/s²."
    assert named(problem) == {
        "mass": "1200 kg",
        "initial_speed": "10 m/s",
        "final_speed": "25 m/s",
        "distance": "140 m",
        "g": "9.8 m/s²",
    }


def test_like_givens_are_numbered_and_a_repeated_one_is_not_counted_twice() -> None:
    problem = "A 4 Ω and a 6 Ω resistor are in series. What is the current in the 6 Ω resistor?"
    assert named(problem) == {"resistance_1": "4 Ω", "resistance_2": "6 Ω"}


def test_wording_implies_values() -> None:
    first = read_question("A sled starts from rest and slides for 4 s.").givens[0]

    assert (first.name, first.text, first.implied) == ("initial_speed", "from rest", True)
    assert first.quantity.magnitude == 0
    assert first.quantity.dimension == read_unit("m/s").dimension


def test_everyday_words_imply_nothing_without_physics() -> None:
    assert named("Ann stops and drops a bag of 12 apples.") == {"number_of_apples": "12"}


@pytest.mark.parametrize(
    ("problem", "text", "si"),
    [
        ("A grating has 500 lines per mm.", "500 lines per mm", 5e5),
        ("A muon moves at 0.5c.", "0.5c", 149896229),
        ("The water is warmed by 20 °C.", "20 °C", 20),
        ("Iodine-131 has a half-life of 2 s.", "2 s", 2),
    ],
)
def test_a_value_is_read_with_the_words_that_belong_to_it(problem: str, text: str, si: float) -> None:
    (only,) = read_question(problem).givens
    assert (only.text, only.quantity.si) == (text, pytest.approx(si))


@pytest.mark.parametrize(
    ("question", "dimension", "unit"),
    [
        ("How fast is it moving?", "m/s", None),
        ("What current flows?", "A", None),
        ("Work out the car's kinetic energy.", "J", None),
        ("Find its speed. Give the answer in km/h.", "m/s", "km/h"),
        ("Find, in joules, the work done.", "J", "J"),
        ("How many hours does it take?", "s", "h"),
        ("Its speed is ____ m/s.", "m/s", "m/s"),
        ("Find the rise in temperature, in °C.", "K", "delta_degC"),
        ("What is the final temperature in °C?", "K", "degC"),
        ("How far does it go in a minute?", "m", None),
        ("What is the ratio of the speeds?", None, None),
        ("Find the energy density.", None, None),
        ("Find the force per unit mass.", None, None),
        ("What happens to the speed?", None, None),
        ("How many apples are left?", None, None),
    ],
)
def test_the_dimension_and_unit_asked(question: str, dimension: str | None, unit: str | None) -> None:
    (asked,) = read_question(f"A body has a mass of 2 kg. {question}").asked

    assert asked.dimension == (dimension and read_unit(dimension).dimension)
    assert asked.unit == (unit and read_unit(unit))


def test_bare_numbers_leave_the_dimension_open() -> None:
    assert read_question("A square has sides of 3. What is its area?").asked[0].dimension is None


@pytest.mark.parametrize(
    ("question", "names"),
    [
        ("Find (a) the period and (b) the tension.", ["period", "tension"]),
        ("Calculate:\n(a) the period.\n(b) the tension.", ["period", "tension"]),
        ("Find the period, frequency and wavelength.", ["period", "frequency", "wavelength"]),
        ("What is its speed, and how long does it take?", ["speed", "time"]),
        ("Find the volume at this temperature and pressure.", ["volume"]),
        ("Find the area if the length is 2 m and the width is 3 m.", ["area"]),
    ],
)
def test_each_thing_asked_is_found_in_order(question: str, names: list[str]) -> None:
    assert [asked.name for asked in read_question(f"A body has a mass of 2 kg. {question}").asked] == names


@pytest.mark.parametrize(
    ("thing", "non_negative", "is_angle"),
    [
        ("speed", True, False),
        ("resistance", True, False),
        ("velocity", False, False),
        ("temperature", False, False),
        ("change in kinetic energy", False, False),
        ("angle of refraction", False, True),
    ],
)
def test_signs_and_angles(thing: str, non_negative: bool, is_angle: bool) -> None:
    (asked,) = read_question(f"A body has a mass of 2 kg. What is the {thing}?").asked
    assert (asked.non_negative, asked.is_angle) == (non_negative, is_angle)


def assert_well_formed(text: str) -> None:
    question = read_question(text)
    names = [each.name for each in (*question.givens, *question.asked)]
    assert len(set(names)) == len(names)
    assert all(name.isidentifier() and not keyword.iskeyword(name) for name in names)
    assert len(retrieve(text, 3)) <= 3
    assert all(len(each.answers) == len(question.asked) for each in search(text))


PIECES = [
    "what", "find", "how many", "how fast", "the", "speed", "mass", "and", "in", "(a)", "(b)", "?", ".", ",",
    ":", "____", "from rest", "per", "each", "second", "is", "of", "2 kg", "0 s", "-3 m/s", "1e400 m", "5",
    "1e-320 s", "two", "half", "30°", "20 °C", "0.9c", "$4", r"$\frac{1}{2} \mathrm{~m}$", "x^2", "é", "\n\n",
]  # fmt: skip


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.one_of(st.text(max_size=60), st.lists(st.sampled_from(PIECES), max_size=14).map(" ".join)))
def test_any_text_is_read_safely(text: str) -> None:
    assert_well_formed(text)


@pytest.mark.parametrize("piece", ["what is 3 kg and ", "find the speed, ", "a. ", "(a) ", "q"])
def test_long_nonsense_is_read_safely(piece: str) -> None:
    assert_well_formed(piece * (20_000 // len(piece)))
