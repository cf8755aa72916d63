"""Each kind of answer, from the sandbox to the solution."""

from tests.support.replies import CAR, CAR_SCRIPT, gives, known, plan, program, revision, step, voters

OPTIONS = "\n(A) 5 m/s\n(B) 36 km/h\n(C) 25 m/s"


async def test_multiple_choice_is_solved_without_its_options(models, solve):
    models.script(**CAR_SCRIPT)

    solution = await solve(CAR + OPTIONS, tier="hard")

    assert (solution.status, solution.answers[0].text) == ("confirmed", "(B) 36 km/h")
    asked = [request for stage in ("plan", "audit", "program", "voter") for request in models.asked(stage)]
    assert asked and not any("36 km/h" in request.question for request in asked)


async def test_an_answer_that_is_no_option_is_doubted(models, solve):
    models.script(**CAR_SCRIPT | {"revise": revision()})

    solution = await solve(CAR + OPTIONS.replace("36", "50"))

    assert solution.status == "unconfirmed"
    assert any("none of the options" in doubt for doubt in solution.doubts)


async def test_a_list_from_a_program_confirms_roots_found_one_by_one(models, solve):
    steps = [step("r_1", "(b + sqrt(b**2 - 4*c))/2"), step("r_2", "b - r_1")]
    roots = plan([known("b", "7"), known("c", "10")], steps, {"r_1": "", "r_2": ""})
    code = "x = sp.Symbol('x')\nresult = {'roots': sp.solve(x**2 - 7*x + 10)}"
    models.script(**CAR_SCRIPT | {"plan": roots, "program": program(code)})

    solution = await solve("The roots of a monic quadratic add to 7 and multiply to 10. Find the roots.")

    assert (solution.status, [each.text for each in solution.answers]) == ("confirmed", ["5", "2"])


async def test_an_exact_form_keeps_its_number(models, solve):
    diagonal = plan([known("s", "3")], [step("d", "s*sqrt(2)")])
    models.script(**CAR_SCRIPT | {"plan": diagonal, "program": program("result = sp.sqrt(3**2 + 3**2)")})

    solution = await solve(
        "A square has a side of 3. A path crosses it from corner to corner. How long is it?"
    )

    (answer,) = solution.answers
    assert (solution.status, answer.kind, answer.text) == ("confirmed", "exact", "3√2")
    assert round(answer.value, 4) == 4.2426 and answer.latex == r"3 \sqrt{2}"


async def test_routes_that_differ_by_their_value_of_g_agree_to_fewer_figures(models, solve):
    knowns = [known("t", "4", "s"), known("g", "9.8", "m/s^2", "constant")]
    fall = plan(knowns, [step("h", "g*t**2/2", "m")])
    models.script(**CAR_SCRIPT | {"plan": fall, "program": gives("9.81 * 4**2 / 2", "m")})

    solution = await solve("A stone falls from rest for 4 s. How far does it fall?")

    assert (solution.status, solution.answers[0].text) == ("confirmed", "78 m")


async def test_voters_may_put_numbers_in_or_keep_their_names(models, solve):
    knowns = [known("a", "2", "m/s^2"), known("t", None, "s")]
    speed = plan(knowns, [step("v", "a*t", "m/s", "derive")])
    put_in = "result = 2.0 * sp.Symbol('t')"
    votes = voters(v=[{"program": put_in}, {"program": "a, t = sp.symbols('a t')\nresult = t*a"}])
    models.script(**CAR_SCRIPT | {"plan": speed, "program": program(put_in), "voter": votes})

    solution = await solve("A car starts from rest at 2 m/s². Find its speed in terms of t.", tier="hard")

    assert [vote.agrees for vote in solution.variables[-1].votes] == [True, True, True]
    assert (solution.status, solution.answers[0].kind) == ("confirmed", "expression")
