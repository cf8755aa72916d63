"""Givens are traced through what a program computes with."""

import pytest

from benchmarks.slips import course
from quorum.nodes.solve.facts import facts_of
from quorum.nodes.solve.tracing import check_program
from quorum.schemas.plan import Known

SPRING = (
    "A spring of stiffness 640 N/m is compressed by 7.5 cm. A 45 g ball rests on it at 25°. Find its energy."
)
DECLARED = [Known(name="k", value="640", unit="N/m"), Known(name="x", value="7.5", unit="cm")]


async def checks_of(source, problem=SPRING, declared=DECLARED):
    _, checks = check_program(source, declared, await facts_of(problem))
    return {check.name: check for check in checks}


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x = Q(7.5, 'm')\nresult = Q(640, 'N/m') * x**2 / 2", "computes with 7.5 m"),
        ("result = 640 * ureg('N/m') * (7.5 * ureg.mm) ** 2 / 2", "computes with 7.5 mm"),
        ("k, x = 460, 0.075\nresult = Q(k * x**2 / 2, 'J')", "computes with 460"),
        ("x = 0.075\nr = 0.057\nresult = Q(640 * r**2 / 2, 'J')", "never with the stated 7.5 cm"),
        ("def energy(x):\n    return 640 * x**2 / 2\nresult = Q(energy(0.057), 'J')", "0.057"),
        ("k = 640\nx = 7.5\nenergy = 0.5 * k * x**2\nresult = Q(energy, 'J')", "takes it to be in J"),
        ("result = Q(0.045 * 9.81 * math.sin(25), 'N')", "takes it to be in radians"),
    ],
)
async def test_a_given_that_is_declared_rightly_and_used_wrongly_fails(source, said):
    givens = (await checks_of(source))["givens"]

    assert givens.passed is False
    assert said in givens.detail


@pytest.mark.parametrize(
    "source",
    [
        "result = Q(0.5 * 640 * (7.5 / 100) ** 2, 'J')",
        "x = 7.5\nx = x * 1e-2\nresult = Q(320 * x**2, 'J') * 640 / 640",
        "result = Q(640, 'N/m') * Q(75, 'mm') ** 2 / 2",
        "x = 7.5\nresult = Q(640 * x**2 / 2, 'N/m*cm**2').to('J')",
        "xs = np.linspace(0, 0.075, 2001)\nresult = Q(round(np.trapezoid(640 * xs, xs), 14), 'J')",
        "from scipy.optimize import brentq\nresult = brentq(lambda u: u/320 - 0.075**2, .17, 83, xtol=3e-9)",
        "u = 1.37\nfor _ in range(45):\n    u = (u + 640 * 0.075**2 / 2) / 2\nresult = Q(u, 'J')",
        "spare = 17.3\nprint(spare)\nresult = Q(640 * 0.075**2 / 2, 'J')",
        "angle = 25 * math.pi / 180\nresult = Q(0.045 * 9.81 * math.sin(angle), 'N')",
        "force = 48\nresult = Q(force * 0.075 / 2, 'J')",
    ],
)
async def test_conversions_guesses_bounds_and_spare_givens_are_not_faults(source):
    assert (await checks_of(source))["givens"].passed is not False


async def test_a_given_that_is_never_used_is_reported():
    checks = await checks_of("result = Q(640 * 0.075**2 / 2, 'J')")

    assert (checks["givens"].passed, checks["unused"].passed) == (True, None)
    assert "45 g, 25°" in checks["unused"].detail


async def test_a_value_that_its_author_looked_up_is_an_assumption():
    drag = Known(name="c", meaning="loss factor of the spring", value="0.17", source="reference")

    checks = await checks_of("result = Q(0.17 * 640 * 0.075**2 / 2, 'J')", declared=[*DECLARED, drag])

    assert checks["givens"].passed is None
    assert "loss factor of the spring = 0.17" in checks["givens"].detail


async def test_no_sound_program_of_a_first_year_course_is_doubted():
    for case in course():
        declared = [Known(**each) for each in case.program["knowns"]]
        checks = await checks_of(case.program["program"], case.problem, declared)

        assert checks["givens"].passed, (case.id, checks)
