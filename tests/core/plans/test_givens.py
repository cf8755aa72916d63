import pytest

from quorum.core.expressions.materials import entries_for
from quorum.core.plans.givens import complaint, looked_up, origin
from quorum.core.prose.mentions import find_quantities
from quorum.core.units import read_unit
from quorum.schemas.plan import Known


def known(text, meaning="", source="problem"):
    value, _, unit = text.partition(" ")
    return Known(name="x", meaning=meaning, value=value, unit=unit, source=source)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("2,75 kg", "2.75 kg"),
        ("0,125 kg", "0.125 kg"),
        ("μ = 0,35.", "0.35"),
        ("1.250,5 m", "1250.5 m"),
        ("1 500 kg", "1500 kg"),
        ("1,500 kg", "1500 kg"),
        ("1,500 kg", "1.5 kg"),
        ("2.000 kg y 3,5 m", "2000 kg"),
        ("1e-8 C", "10 nC"),
        ("3 x 10^8 m/s", "3e5 km/s"),
        ("3.0×10⁸ m/s", "3e8 m/s"),
        ("3*10**8 m/s", "3e8 m/s"),
        ("3E8 m/s", "3e8 m/s"),
        ("10^{-8} C", "1e-8 C"),
        ("3.0 X 10-8 C", "3e-8 C"),
        ("3 x 10-8 C", "3e-8 C"),
        ("1,6 x 10-19 C", "1.6e-19 C"),
        ("4.5 x 107 m", "4.5e7 m"),
        ("0.8c", "2.398e8 m/s"),
        ("(100,200)", "200"),
        ("two and a half hours", "150 min"),
        ("632.81 nm", "633 nm"),
    ],
)
def test_a_given_is_found_however_it_is_typed(written, value):
    assert origin(known(value), find_quantities(f"It is {written} here.")) == "stated"


@pytest.mark.parametrize("source", ["problem", "implied", "constant", "reference"])
@pytest.mark.parametrize("value", ["10.0 m", "54 kg", "450 kg", "1500 s"])
def test_a_miscopied_given_is_a_fault_whatever_its_label(value, source):
    mentions = find_quantities("A 45 kg box of side 10.0 cm is pushed for 1.500 s.")

    assert complaint(known(value, source=source), mentions)[0] == "miscopied_given"


def test_a_value_from_nowhere_that_stands_in_for_an_unused_one_is_miscopied():
    mentions = find_quantities("A 45 kg box is pushed by 20 N.")
    mass, force = known("48 kg", "mass", "reference"), known("20 N")

    assert complaint(mass, mentions, [mass, force])[0] == "miscopied_given"
    assert complaint(mass, mentions, [mass, force, known("45 kg")]) is None


def test_a_changed_last_figure_is_not_a_copy():
    assert origin(known("632.2 nm"), find_quantities("Light of 632.8 nm")) == "invented"


@pytest.mark.parametrize("value", ["pi", "3.14159", "2*pi", "pi/4 rad"])
def test_pi_goes_without_saying(value):
    assert origin(known(value), []) == "implied"


def test_a_persons_value_is_always_accepted():
    assert origin(known("2 m/s", "speed of light", "person"), []) == "stated"


@pytest.mark.parametrize(
    ("value", "meaning", "expected"),
    [
        ("8960 kg/m^3", "density of the copper wire", "constant"),
        ("6.42e23 kg", "mass of Mars", "constant"),
        ("32 g/mol", "molar mass of oxygen", "constant"),
        ("6.64e-27 kg", "mass of an alpha particle", "constant"),
        ("1480 m/s", "speed of sound", "recalled"),
        ("190 GPa", "Young's modulus of steel", "recalled"),
        ("7000 kg/m^3", "density of molten iron", "recalled"),
        ("0.97 cm^2/s", "thermal diffusivity of aluminium", "recalled"),
        ("1000 kg/m^3", "density of copper", "misquoted"),
        ("90 J/(kg*K)", "specific heat of aluminium", "misquoted"),
        ("6.42e24 kg", "mass of Mars", "misquoted"),
        ("6371 m", "radius of the Earth", "misquoted"),
    ],
)
def test_a_recalled_value_is_held_against_the_tables(value, meaning, expected):
    assert origin(known(value, meaning, "reference"), []) == expected


def test_the_tables_name_their_source():
    entry = looked_up(known("2.7 g/cm^3", "density of aluminium", "reference"))

    assert entry == "density of aluminum, 2700 kg/m³ (OpenStax College Physics)"
    assert [each.name for each in entries_for("molar mass of carbon dioxide", strictly=False)] == [
        "molar mass of carbon dioxide"
    ]


def test_a_power_of_ten_may_scale_a_unit():
    assert read_unit("1e-8 C") == read_unit("10^-8 C")
