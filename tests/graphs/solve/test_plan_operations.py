"""Plans with vectors and a choice of root, through the whole graph."""

from tests.support.replies import CLEAN, known, plan, program, routed, step, voters

TORQUE = "A force (0, 5, 0) N acts at (2, -3, 0) m. Find the torque about the origin."
CROSS = "import sympy as sp\nresult = sp.Matrix([2, -3, 0]).cross(sp.Matrix([0, 5, 0]))"


async def test_agents_vote_on_a_vector(models, solve):
    knowns = [known("F", "[0, 5, 0]", "N"), known("r", "[2, -3, 0]", "m")]
    models.script(
        route=routed("hard"),
        plan=plan(knowns, [step("tau", "cross(r, F)", "N*m")]),
        audit=CLEAN,
        voter=voters(tau={"program": CROSS}),
        program=program("import numpy as np\nresult = {'tau': Q(np.cross([2, -3, 0], [0, 5, 0]), 'N*m')}"),
    )

    solution = await solve(TORQUE)

    assert (solution.status, solution.doubts, solution.answers[0].kind) == ("confirmed", [], "vector")


async def test_the_reason_for_a_root_is_shown(models, solve):
    knowns = [known("u", "20", "m/s"), known("h", "15", "m"), known("g", "10", "m/s^2")]
    falling = step("t", "h = u*t - g*t**2/2", "s", condition="t > u/g", reason="It is past the top")
    models.script(
        route=routed("medium"),
        plan=plan(knowns, [falling]),
        program=program("u, h, g = 20, 15, 10\nresult = {'t': Q((u + (u*u - 2*g*h)**0.5)/g, 's')}"),
    )

    solution = await solve("A ball is thrown up at 20 m/s, with g = 10 m/s². When does it fall past 15 m?")

    assert (solution.status, solution.answers[0].value) == ("confirmed", 3)
    assert "It is past the top" in " ".join(solution.steps)
