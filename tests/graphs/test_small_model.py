"""The small profile, with replies scripted in its compact form."""

import pytest

from tests.support.replies import CAR

RIGHT, WRONG = "final_speed = acceleration * time", "final_speed = acceleration * time / 2"
UNBALANCED = "final_speed = acceleration / time"


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setenv("QUORUM_PROFILE", "small")


async def test_the_law_search_and_one_reply_confirm_each_other(models, solve):
    models.script(text=RIGHT)

    solution = await solve(CAR)

    assert (solution.status, solution.routing.by, solution.usage.model_calls) == ("confirmed", "rules", 1)
    assert "final_speed = initial_speed" not in models.requests[0].question, "the agent is shown no law"


async def test_after_doubt_the_model_is_shown_the_laws_once_and_no_tier_is_climbed(models, solve):
    models.script(text=[WRONG, RIGHT])

    solution = await solve(CAR)

    assert (solution.status, solution.tier, len(models.requests)) == ("confirmed", "easy", 2)
    assert "final_speed = initial_speed + acceleration * time" in models.requests[1].question


@pytest.mark.parametrize("reply", [WRONG, UNBALANCED, "I am not sure."])
async def test_a_sure_chain_outweighs_the_model_but_is_not_confirmed(models, solve, reply):
    models.script(text=reply)

    solution = await solve(CAR)

    assert (solution.status, solution.answers[0].text) == ("unconfirmed", "10 m/s")


async def test_a_stated_value_that_both_routes_leave_out_prevents_confirmation(models, solve):
    models.script(text="energy = power * time")

    solution = await solve("A 2 kW heater runs for 3 hours a day for 30 days. How much energy does it use?")

    assert solution.status == "unconfirmed"


@pytest.mark.parametrize(
    ("formula", "text"),
    [("(speed_1 - speed_2) * time", "150 m"), ("(speed_1 + speed_2) * time / 2", "125 m")],
)
async def test_a_chain_that_takes_a_margin_for_a_value_neither_wins_nor_confirms(
    models, solve, formula, text
):
    models.script(text=f"distance = {formula}")

    solution = await solve("A car moves at 20 m/s. A van is 5 m/s slower. How far does the van go in 10 s?")

    assert (solution.status, solution.answers[0].text) == ("unconfirmed", text)


async def test_a_problem_that_lacks_data_gets_no_number(models, solve):
    models.script(
        text=lambda request: "calculation" if "Label each" in request.text else "kinetic_energy = mass"
    )

    solution = await solve("A ball has a mass of 2 kg. What is its kinetic energy?")

    assert (solution.status, solution.answers, "lack" in solution.error) == ("failed", [], True)


async def test_the_hard_tier_votes_on_the_models_formula(models, solve):
    models.script(text=[RIGHT, WRONG, RIGHT])

    solution = await solve(CAR, tier="hard")

    assert (solution.status, solution.usage.stages["voter"].model_calls >= 2) == ("confirmed", True)


BOXES = "A shop has 17 boxes of 23 pencils and sells 40 pencils. How many pencils are left?"
PROGRAM = "boxes = 17\neach = 23\nsold = 40\nanswer = boxes * each - sold"
MISREAD = "boxes = 17\neach = 23\nsold = 40\nanswer = boxes + each + sold"
SLIPPED = "The shop has 17 * 23 = 381 pencils.\nIt is left with 381 - 40 = 341.\nThe answer is: 341"
ADDED = "It has 17 * 23 + 40 = 431 pencils.\nThe answer is: 431"
LONG = "Ten hold 10 * 23 = 230.\nSeven hold 7 * 23 = 161.\nSo 230 + 161 - 40 = 351.\nThe answer is: 351"


@pytest.mark.parametrize(
    ("replies", "expected"),
    [
        ([PROGRAM, SLIPPED], "351"),
        ([MISREAD, SLIPPED, SLIPPED], "351"),
        ([PROGRAM, ADDED, SLIPPED], "351"),
        ([MISREAD, ADDED, LONG], "351"),
        ([MISREAD, SLIPPED, ADDED], "351"),
        ([PROGRAM, "I cannot tell.", "The answer is: 9000"], "351"),
    ],
)
async def test_a_word_problem_is_narrated_until_two_attempts_agree(models, solve, replies, expected):
    models.script(text=replies)

    solution = await solve(BOXES)

    assert (solution.status, solution.answers[0].text) == ("unconfirmed", expected)
    assert len(models.requests) == len(replies)


@pytest.mark.parametrize(
    ("problem", "program", "working", "expected"),
    [
        (
            "A jug holds 4 litres. Sam fills 3 jugs and spills 2 litres. How many litres of water are left?",
            "jug = 4\njugs = 3\nspilt = 2\nanswer = jug * jugs - spilt",
            "He has 4 * 3 - 2 = 10 litres.\nThe answer is: 10",
            "10 L",
        ),
        (
            "Every day Jo spends 5 hours on reading and 2 hours on music. How many more hours on reading?",
            "reading = 5\nmusic = 2\nanswer = reading - music",
            "It is 5 - 2 = 3 hours more.\nThe answer is: 3",
            "3 h",
        ),
        (
            "A coach charges $30 an hour. Training takes 2 hours each day, 3 times a week for 6 weeks. "
            "How much is paid for the work done?",
            "rate = 30\nhours = 2\ndays = 3\nweeks = 6\nanswer = rate * hours * days * weeks",
            "It costs 30 * 2 * 3 * 6 = 1080 dollars.\nThe answer is: 1080",
            "1080",
        ),
    ],
)
async def test_household_units_do_not_make_a_problem_physics(
    models, solve, problem, program, working, expected
):
    models.script(text=[program, working])

    solution = await solve(problem)

    assert solution.answers[0].text == expected
    assert [each for each in models.requests if "# Find" in each.question] == []


async def test_narrated_working_is_shown_with_the_cores_own_numbers(models, solve):
    models.script(text=[MISREAD, SLIPPED, SLIPPED])

    steps = " ".join((await solve(BOXES)).steps)

    assert ("391" in steps, "381" in steps, "The shop has" in steps) == (True, False, True)


async def test_what_is_not_a_problem_is_not_narrated(models, solve):
    models.script(text="unrelated")

    solution = await solve("Good evening, I have 2 dogs and 3 cats.")

    assert (solution.status, len(models.requests)) == ("failed", 1)


@pytest.mark.parametrize(
    "question",
    ["How tall is the stack?", "Work out what is left.", "Find their total.", "What fraction is red?"],
)
async def test_a_request_for_an_amount_is_not_the_models_to_dismiss(models, solve, question):
    program = "red = 6\nblue = 2\nanswer = red + blue"
    models.script(text=lambda request: "unrelated" if "Label" in request.text else program)

    solution = await solve(f"Ida has 6 red blocks and 2 blue blocks. {question}")

    assert solution.status == "unconfirmed"


@pytest.mark.parametrize("name", ["int", "sqrt", "abs", "np", "True"])
async def test_a_name_that_python_knows_is_no_answer(models, solve, name):
    models.script(text=[f"boxes = 17\nanswer = {name}", PROGRAM, SLIPPED])

    solution = await solve(BOXES)

    assert solution.answers[0].value == 351
