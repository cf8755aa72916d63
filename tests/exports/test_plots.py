import math
from itertools import pairwise

import pytest

from quorum import InputError
from quorum.cli.plot_file import plot_saver
from quorum.exports import plots
from quorum.nodes.quantities import all_held, by_core, variable
from quorum.nodes.solve.assembly import assemble
from quorum.schemas.plan import Plan
from quorum.schemas.solution import Answer, Solution
from tests.support.replies import CAR_KNOWNS, known, plan, step


def exact(question):
    return Solution(run_id="r", problem=question, status="exact", answers=[Answer(name="x", text="")])


def solved(knowns, *steps):
    made, variables = assemble(Plan(**plan(knowns, steps))), []
    for each in made.steps:
        variables.append(variable(made, each, by_core(made, each, all_held(variables))))
    last = variables[-1]
    answers = [Answer(name=last.name, text=last.text, value=last.value, unit=last.unit)]
    return Solution(
        run_id="r", problem="", status="confirmed", answers=answers, plan=made, variables=variables
    )


def test_a_function_is_drawn_with_its_roots():
    (plot,) = plots.plots_of(exact("Solve x^2 - 5x + 6 = 0"))

    assert [(mark.x, mark.y) for mark in plot.marks] == [(2, 0), (3, 0)]
    assert all(y == pytest.approx(x * x - 5 * x + 6) for x, y in plot.curves[0].points)


def test_a_curve_is_not_joined_across_a_pole():
    (plot,) = plots.plots_of(exact("Solve 1/(x - 1) = x + 1"))

    joined = [(a, b) for a, b in pairwise(plot.curves[0].points) if not math.isnan(a[1] + b[1])]
    assert len(joined) > 390 and not any(a[0] < 1 < b[0] for a, b in joined)


def test_an_inequality_shades_every_stretch_of_its_solution():
    (plot,) = plots.plots_of(exact("Solve (x - 1)/(x + 2) > 0"))

    assert [plot.bands[0][1], plot.bands[1][0]] == pytest.approx([-2, 1], abs=0.02)


def test_the_area_of_an_integral_lies_between_its_ends():
    (plot,) = plots.plots_of(exact("Integrate x^2 from 0 to 3"))

    assert (plot.area.points[0], plot.area.points[-1]) == ((0, 0), (3, 9))


def test_motion_runs_from_the_start_to_the_time_found():
    knowns = [known("h", "20", "m"), known("g", "10", "m/s^2")]

    (plot,) = plots.plots_of(solved(knowns, step("t", "sqrt(2*h/g)", "s")))

    assert (plot.x_label, plot.y_label) == ("time, t (s)", "h (m)")
    assert all(y == pytest.approx(5 * t * t) for t, y in plot.curves[0].points)


def test_a_formula_that_holds_only_at_the_end_is_not_drawn_as_motion():
    knowns = [known("v", "20", "m/s"), known("t", "4", "s")]

    (plot,) = plots.plots_of(solved(knowns, step("s", "v*t/2", "m")))

    assert "against time" not in plot.title


def test_the_answer_follows_a_given_through_every_step():
    knowns = [known("d", "20", "mm"), known("F", "10", "kN")]
    solution = solved(knowns, step("A", "pi*d**2/4", "m^2"), step("sigma", "F/A", "MPa"))

    (plot,) = plots.plots_of(solution, "d")

    assert (plot.x_label, plot.y_label) == ("d (mm)", "σ (MPa)")
    assert all(y == pytest.approx(40000 / math.pi / d**2) for d, y in plot.curves[0].points)
    with pytest.raises(InputError, match="Choose from d, F"):
        plots.plots_of(solution, "A")


@pytest.mark.parametrize(("name", "start"), [("a.PNG", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF")])
def test_a_plot_is_saved_by_its_ending_and_a_meaning_stays_text(tmp_path, name, start):
    knowns = [known("m_b", "2", "kg") | {"meaning": r"$\frac{ <b> $"}, *CAR_KNOWNS]

    plot_saver(tmp_path / name, "m_b", overwrite=False)(solved(knowns, step("F", "m_b*a", "N")))

    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("name", ["plot.jpg", "plot", "missing/plot.png"])
def test_a_file_that_cannot_be_written_is_refused_before_solving(tmp_path, name):
    with pytest.raises(InputError, match="Cannot"):
        plot_saver(tmp_path / name, None, overwrite=False)


def test_nothing_to_draw_is_said_and_leaves_no_file(tmp_path, capsys):
    plot_saver(tmp_path / "a.png", None, overwrite=False)(exact("What is 2 + 2?"))

    assert "nothing to plot" in capsys.readouterr().err and not (tmp_path / "a.png").exists()
