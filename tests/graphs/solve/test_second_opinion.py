"""Routes that confirm each other use different providers, through the real SDKs."""

import pytest

from quorum import Quorum
from tests.support import providers
from tests.support.replies import CAR, CAR_SCRIPT

PRO, FLASH, SOL, LUNA = "gemini-3.1-pro-preview", "gemini-3.8-flash", "gpt-6.2-sol", "gpt-6-luna"


def authors(server):
    return server.asked("plan")[-1].model, server.asked("program")[-1].model


def agreement(solution):
    return next(check.detail for check in solution.checks if check.name == "second route")


@pytest.mark.parametrize(
    ("keys", "tier", "expected"),
    [
        (("google", "openai"), "easy", (FLASH, LUNA)),
        (("google", "openai"), "medium", (PRO, SOL)),
        (("google", "openai"), "hard", (PRO, SOL)),
        (("google", "openrouter"), "medium", (PRO, f"openai/{SOL}")),
        (("openai", "openrouter"), "medium", (SOL, f"google/{PRO}")),
    ],
)
async def test_with_two_keys_each_route_has_its_own_provider(server, use, solve, keys, tier, expected):
    use(*keys)
    server.script(**CAR_SCRIPT)

    solution = await solve(CAR, tier=tier)

    assert (solution.status, authors(server)) == ("confirmed", expected)
    assert agreement(solution).index(expected[0]) < agreement(solution).index(expected[1])


async def test_a_model_that_was_chosen_does_both(models, solve):
    models.script(**CAR_SCRIPT)

    solution = await solve(CAR, tier="medium", solver_model=f"google:{PRO}")

    assert (solution.status, authors(models)) == ("confirmed", (PRO, PRO))


async def test_with_no_credit_the_first_provider_does_both_and_the_check_says_so(models, solve):
    models.script(**CAR_SCRIPT)
    models.refusals = dict.fromkeys((SOL, LUNA), providers.OPENAI_NO_CREDIT)

    solution = await solve(CAR, tier="medium")

    assert (solution.status, authors(models)) == ("confirmed", (PRO, PRO))
    assert f"Both are by google:{PRO}" in agreement(solution)


async def test_a_pupils_problem_gets_no_second_opinion_from_gemini(server, use, warm_sandbox):
    use("openai", "openrouter")
    server.script(**CAR_SCRIPT)

    async with Quorum() as quorum:
        await quorum.tutor("ada", "I do not know where to start", problem=CAR)

    assert server.asked("program")
    assert not any("gemini" in request.model for request in server.requests)
