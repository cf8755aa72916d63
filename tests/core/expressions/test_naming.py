import pytest

from quorum.core.algebra.formula import read_formula
from quorum.core.expressions.naming import Symbols, symbol_for


@pytest.mark.parametrize(
    ("name", "meaning", "text", "latex"),
    [
        ("lam", "wavelength", "λ", r"\lambda"),
        ("lambda_", "", "λ", r"\lambda"),
        ("omega_0", "", "ω₀", r"\omega_{\text{0}}"),
        ("delta_T", "", "ΔT", r"\Delta T"),
        ("DeltaT_max", "", "ΔTₘₐₓ", r"\Delta T_{\text{max}}"),
        ("dp", "change in pressure", "Δp", r"\Delta p"),
        ("do", "object distance", "dₒ", r"d_{\text{o}}"),
        ("dA", "distance from A", "d_A", r"d_{\text{A}}"),
        ("v_final", "", "v_final", r"v_{\text{final}}"),
        ("Fnet", "", "Fₙₑₜ", r"F_{\text{net}}"),
        ("vx", "", "vₓ", r"v_{\text{x}}"),
        ("KE_i", "", "KEᵢ", r"\text{KE}_{\text{i}}"),
        ("m_dot", "", "m\u0307", r"\dot{m}"),
        ("dq_dr", "", "dq/dr", r"\frac{dq}{dr}"),
        ("dyp0", "the derivative of the particular solution at 0", "y′ₚ₀", r"y_{\text{p0}}'"),
        ("tr", "Find the trace", "trace", r"\text{trace}"),
        ("stamps_per_day", "", "stamps per day", r"\text{stamps per day}"),
        ("days", "", "days", r"\text{days}"),
        ("speed_2", "", "speed₂", r"\text{speed}_{2}"),
    ],
)
def test_a_name_has_a_textbooks_symbol(name, meaning, text, latex):
    symbol = symbol_for(name, meaning)

    assert (symbol.text, symbol.latex.strip()) == (text, latex)


def test_no_two_names_share_a_symbol():
    names = ["v0", "v_0", "lam", "lambda", "lambda_2", "dT", "delta_T", "total_cost", "totalcost"]
    symbols = Symbols(dict.fromkeys(names, ""))

    assert len({symbols[name].text for name in names}) == len(names)
    assert len({symbols[name].latex for name in names}) == len(names)
    assert [symbols.name_of(symbols[name].text) for name in names] == names


def test_a_person_may_type_a_symbol_in_any_spelling():
    symbols = Symbols({"lam": "", "omega_0": "", "v_f": ""})

    assert [symbols.name_of(each) for each in ("λ", "lambda", "ω0", "vf", "F")] == [
        "lam", "lam", "omega_0", "v_f", None,
    ]  # fmt: skip


def test_formulas_and_sentences_use_the_symbols():
    symbols = Symbols({"lam": "", "per_day": "", "days": "", "as": ""})

    assert symbols.text(read_formula("2*lam/pi").tree) == "2λ/π"
    assert symbols.text(read_formula("per_day*days").tree) == "per day × days"
    assert symbols.in_prose("Find lam as per_day grows") == "Find λ as per day grows"
