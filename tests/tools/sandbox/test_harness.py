"""How a program's answer and errors are described."""

import sys

import pint
import pytest

from quorum.tools.sandbox import Output, Sandbox
from tests.tools.sandbox.helpers import texts

PRELUDE = "from fractions import Fraction\nfrom decimal import Decimal\nimport mpmath\nx = sp.Symbol('x')\n"


@pytest.mark.parametrize(
    ("value", "kind", "text"),
    [
        ("0", "number", "0"),
        ("-(10**30)", "number", "-1" + "0" * 30),
        ("Fraction(2, 6)", "number", "1/3"),
        ("sp.Rational(-1, 3)", "number", "-1/3"),
        ("[sp.Integer(12)]", "number", "12"),
        ("0.1 + 0.2", "number", "0.30000000000000004"),
        ("math.nan", "number", "nan"),
        ("-math.inf", "number", "-inf"),
        ("sp.oo", "expression", "oo"),
        ("sp.nan", "number", "nan"),
        ("np.float64(1.6e-19)", "number", "1.6e-19"),
        ("np.int32(4)", "number", "4"),
        ("np.longdouble(0.5)", "number", "0.5"),
        ("np.array(2.5)", "number", "2.5"),
        ("Decimal('2.50')", "number", "2.5"),
        ("mpmath.mpf(1) / 4", "number", "0.25"),
        ("mpmath.mpf('1e-400')", "number", "1.0e-400"),
        ("sp.sqrt(2)", "number", "1.4142135623730951"),
        ("sp.Float(0)", "number", "0.0"),
        ("sp.Float(6.626e-34)", "number", "6.626e-34"),
        ("sp.exp(1000)", "number", "1.97007111401704699388887935224e+434"),
        ("sp.solve(x**3 - 3 * x + 1)[0]", "number", "0.3472963553338607"),
        ("x**2 / 2", "expression", "x**2/2"),
        ("sp.E * sp.I * sp.Symbol('I')", "expression", "exp(1)*i*I"),
        ("sp.Eq(sp.Function('y')(x), x**2)", "expression", "x**2"),
        ("sp.Eq(x**2 + x, 4)", "expression", "x**2 + x = 4"),
        ("sp.zoo", "expression", "zoo"),
        ("1 + 2j", "complex", "1.0 + 2.0*i"),
        ("np.complex128(2j)", "complex", "2.0*i"),
        ("np.complex128(2)", "number", "2.0"),
        ("sp.I * (7 + 2 * sp.I)", "complex", "-2 + 7*i"),
        ("sp.exp(-sp.I * sp.pi / 3)", "complex", "1/2 - sqrt(3)/2*i"),
        ("sp.I / 10**40", "complex", "1/1" + "0" * 40 + "*i"),
        ("[1, sp.sqrt(2)]", "list", "[1, sqrt(2)]"),
        ("np.array([1, 2])", "list", "[1, 2]"),
        ("sp.roots((x - 1) * (x - 2) ** 2)", "list", "[1, 2, 2]"),
        ("sp.solve(x**2 - 4, dict=True)", "list", "[-2, 2]"),
        ("{2, 1}", "set", "{1, 2}"),
        ("sp.solveset(x**2 + 1, x)", "set", "{-i, i}"),
        ("[]", "set", "{}"),
        ("sp.solveset(sp.tan(x), x)", "words", "π·n, for any integer n"),
        ("sp.EmptySet", "set", "{}"),
        ("sp.ImmutableMatrix([x, 1])", "vector", "(x, 1)"),
        ("np.zeros((1, 2))", "vector", "(0.0, 0.0)"),
        ("sp.eye(2)", "matrix", "[[1, 0], [0, 1]]"),
        ("sp.Interval.Ropen(0, 1)", "interval", "[0, 1)"),
        ("(x > 2) | (x <= 0)", "interval", "(-oo, 0] ∪ (2, oo)"),
        ("sp.Piecewise((x, x > 0), (0, True))", "list", "[(x, x > 0), (0, x <= 0)]"),
        ("2 > 3", "choice", "False"),
        ("np.True_", "choice", "True"),
        ("'up' if 2**3 > 7 else 'down'", "choice", "up"),
        ("False", "words", "False"),
        ("'up'", "words", "up"),
        ("str(12)", "words", "12"),
        ("sp.S.Integers", "words", "Integers"),
    ],
)
async def test_a_value_keeps_its_meaning(local: Sandbox, value: str, kind: str, text: str) -> None:
    execution = await local.run(f"{PRELUDE}result = {value}")

    assert [(o.name, o.kind, o.text, o.unit) for o in execution.outputs] == [("result", kind, text, None)]


@pytest.mark.parametrize(
    ("value", "outputs"),
    [
        ("(1, 2)", [Output("1", "number", "1"), Output("2", "number", "2")]),
        ("[1, Q(2, 'm')]", [Output("1", "number", "1"), Output("2", "number", "2", "meter")]),
        ("Q([1, 2], 'm')", [Output("result", "vector", "(1, 2)", "meter")]),
        ("[Q(1, 'm'), Q(2.0, 'km')]", [Output("result", "list", "[1, 2000.0]", "meter")]),
        ("{'at': (1, 2)}", [Output("at", "vector", "(1, 2)")]),
        ("{'root': [{'x': 1, 'y': 2}]}", [Output("x", "number", "1"), Output("y", "number", "2")]),
        ("sp.pi / 4", [Output("result", "number", "0.7853981633974483", None, "pi/4")]),
    ],
)
async def test_how_a_result_divides_into_outputs(local: Sandbox, value: str, outputs: list[Output]) -> None:
    assert list((await local.run(f"result = {value}")).outputs) == outputs


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("found = False\nfor n in (1, 2):\n    if n > 5: found = True\nresult = found", "choice"),
        ("def solve():\n    if 2**3 > 3**2: return 'up'\n    return 'down'", "choice"),
        ("sizes = {'A': 1, 'B': 2}\nresult = max(sizes, key=sizes.get)", "choice"),
        ("pick = 'B'\nresult = {'choice': pick}", "words"),
        ("result = {}\nresult['floats'] = True", "words"),
        ("def solve(): return 'down'", "words"),
        ("if __name__ == '__main__':\n    result = {'floats': 'yes'}", "words"),
    ],
)
async def test_only_a_computed_word_is_a_choice(local: Sandbox, code: str, kind: str) -> None:
    assert [output.kind for output in (await local.run(code)).outputs] == [kind]


async def test_pint_reads_units_back_whatever_format_the_program_chose(local: Sandbox) -> None:
    units = ["kg * m / s**2", "degC", "1 / s", "ohm * um", "percent", "degree", "m ** 0.5", ""]
    registry = pint.UnitRegistry()

    execution = await local.run(
        f"ureg.formatter.default_format = '~L'\nresult = tuple(Q(2, u) for u in {units})"
    )

    assert [registry.Unit(o.unit) for o in execution.outputs] == [registry.Unit(unit) for unit in units]


async def test_a_magnitude_may_be_symbolic(local: Sandbox) -> None:
    execution = await local.run("result = Q(sp.Rational(1, 2), 'm'), Q(2 * sp.Symbol('t'), 'm')")

    assert execution.outputs == (
        Output("1", "number", "1/2", "meter"),
        Output("2", "expression", "2*t", "meter"),
    )


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("answer = 3; ans = 2; result = 1", ["1"]),
        ("answer = 3; ans = 2; result = None", ["2"]),
        ("def solve(): return 4\nanswer = 3", ["3"]),
        ("def solve(): return 4", ["4"]),
        ("import functools\n@functools.cache\ndef solve(n=4): return n", ["4"]),
        ("if __name__ == '__main__':\n    result = 5\n    exit()\n    result = 6", ["5"]),
        (
            "import pint; result = [pint.UnitRegistry() is ureg, pint.Quantity(1, 'm') + Q(1, 'm')]",
            ["True", "2"],
        ),
        ("import sys; sys.stdout.close(); sys.stdout = None; result = 1", ["1"]),
        ("import scipy.fft; result = scipy.fft.fft([1, 1])[0].real", ["2.0"]),
        ("from sympy import solve", []),
        ("def solve(a, b): return a + b", []),
        ("print(5)", []),
        ("", []),
    ],
)
async def test_where_the_answer_is_found(local: Sandbox, code: str, expected: list[str]) -> None:
    assert texts(await local.run(code)) == expected


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("def solve():\n    return {}['g']", "KeyError: 'g' (line 2: return {}['g'])"),
        ("a = 1\nb = (2", "SyntaxError: '(' was never closed (line 2: b = (2)"),
        ("import pytest", "ModuleNotFoundError: No module named 'pytest' (line 1: import pytest)"),
        ("input()", "EOFError: EOF when reading a line (line 1: input())"),
        ("exit('no root')", "SystemExit: no root (line 1: exit('no root'))"),
        ("result = 'x' * 50_000", "OutputError: the result is longer than 10000 bytes"),
    ],
)
async def test_an_error_names_its_type_message_and_line(local: Sandbox, code: str, error: str) -> None:
    assert (await local.run(code)).error == error


@pytest.mark.parametrize(
    "code", ["from scipy import nothing", "from json import nothing", "raise ValueError('nothing ' * 9999)"]
)
async def test_an_error_is_short_and_names_no_host_path(local: Sandbox, code: str) -> None:
    error = (await local.run(code)).error

    assert error is not None and "nothing" in error and len(error) < 500
    assert sys.prefix not in error and sys.base_prefix not in error


async def test_a_long_program_arrives_whole(local: Sandbox) -> None:
    assert texts(await local.run(f"result = len('{'é' * 500_000}')")) == ["500000"]


@pytest.mark.parametrize("value", ["int", "math.sqrt", "np.sqrt", "np", "lambda: 1", "{'a': [1].pop}"])
async def test_code_is_not_a_value(local: Sandbox, value: str) -> None:
    execution = await local.run(f"result = {value}")

    assert execution.error.startswith("TypeError: the answer must be a value")
