"""Providers, cost, outages and limits."""

import pytest
from langchain_openai import ChatOpenAI

from quorum import ConfigurationError, Quorum
from tests.support.classes import table
from tests.support.llm import KEY, CutOff, Http, Raw, Slow
from tests.support.providers import OPENAI_NO_CREDIT, gemini_quota
from tests.support.replies import (
    CAR,
    CAR_KNOWNS,
    CAR_PLAN,
    CAR_SCRIPT,
    CART,
    CART_KNOWNS,
    CART_STEPS,
    gives,
    plan,
    revision,
    routed,
    vote,
    voters,
)

ANSWER = CAR_SCRIPT["program"]


def models_by_stage(server):
    return {request.stage: request.model for request in server.requests}


async def test_with_both_keys_each_role_has_its_model(models, solve):
    models.script(**CAR_SCRIPT)
    await solve(CAR)
    flash = "gemini-3.8-flash"
    assert models_by_stage(models) == {"route": flash, "plan": flash, "program": "gpt-6-luna"}

    models.script(route=routed("hard"))
    await solve(CAR)
    assert models_by_stage(models) == {
        "route": "gemini-3.8-flash",
        "plan": "gemini-3.1-pro-preview",
        "audit": "gemini-3.1-pro-preview",
        "program": "gpt-6.2-sol",
        "voter": "gpt-6-luna",
    }
    assert not any(
        "temperature" in str(request.body.get("generationConfig", request.body.keys()))
        for request in models.requests
    )


@pytest.mark.parametrize("provider", ["openai", "google", "openrouter"])
async def test_any_one_key_is_enough(server, use, solve, provider):
    use(provider)
    server.script(**CAR_SCRIPT | {"route": routed("hard")})

    solution = await solve(CAR)

    assert solution.status == "confirmed"
    assert {name.partition(":")[0] for name in solution.usage.models} == {provider}
    assert solution.usage.cost_usd > 0


@pytest.mark.parametrize("tier", ["medium", "hard"])
async def test_a_free_gemini_key_solves_with_the_model_that_has_quota(server, use, solve, tier):
    use("google")
    server.refusals["gemini-3.1-pro-preview"] = gemini_quota("gemini-3.1-pro", 0)
    server.script(**CAR_SCRIPT | {"route": routed(tier)})

    first, second = await solve(CAR), await solve(CAR)

    assert (first.status, first.tier, first.usage.models) == ("confirmed", tier, ["google:gemini-3.8-flash"])
    assert (len(first.notes), "limit: 0" in first.notes[0]) == (1, True)
    assert (second.status, second.notes, second.usage.failed_calls) == ("confirmed", [], 0)
    assert first.usage.cost_usd == second.usage.cost_usd > 0


async def test_a_key_with_no_credit_stops_the_run_until_credit_is_bought(server, use, warm_sandbox):
    use("openai")
    server.refusals = dict.fromkeys(["gpt-6-luna", "gpt-6.2-sol"], OPENAI_NO_CREDIT)
    server.script(**CAR_SCRIPT)
    async with Quorum() as quorum:
        stopped = await quorum.solve(CAR)
        server.refusals.clear()
        done = await quorum.resume(stopped.run_id)

    assert (stopped.status, "billing details" in stopped.error, done.status) == ("failed", True, "confirmed")
    assert stopped.usage.model_calls <= 3


async def test_a_run_stops_at_its_cap_on_calls_and_resume_goes_on(models, warm_sandbox):
    models.script(**CAR_SCRIPT)
    async with Quorum(max_calls=3, tier="hard") as quorum:
        stopped = await quorum.solve(CAR)
        done = await quorum.resume(stopped.run_id)

    assert (stopped.usage.model_calls, "cap of 3 calls" in stopped.error) == (3, True)
    assert (done.status, done.usage.model_calls) == ("confirmed", 5)


@pytest.mark.parametrize(("speed", "questions", "calls"), [(10, 14, 56), (11, 10, 110)])
async def test_a_batchs_cap_lets_sound_questions_finish_and_stops_those_that_never_settle(
    models, client, speed, questions, calls
):
    problems = [CAR.replace("A car", f"A car that is {age} years old") for age in range(20, 20 + questions)]
    models.script(
        **CAR_SCRIPT | {"program": gives(speed, "m/s"), "revise": revision(CAR_KNOWNS, CAR_PLAN["steps"])},
        mathematics={"mathematics": "0 + 2*5"},
    )

    book = await client.grade([table(("Name", *problems), ("Ann", *["10 m/s"] * questions))])

    assert 50 < len(models.requests) <= calls
    if speed == 10:  # which of the disputed questions the cap stops is up to the scheduler
        assert all(mark.outcome == "correct" for mark in book.marks)


async def test_an_error_inside_a_200_from_openrouter_is_retried(server, use, solve):
    use("openrouter")
    broken = Raw({"error": {"code": 502, "message": "Upstream failed"}})
    server.script(**CAR_SCRIPT | {"program": [broken, ANSWER]})

    solution = await solve(CAR)

    assert (solution.status, solution.usage.failed_calls) == ("confirmed", 1)
    assert server.requests[0].body["provider"]["require_parameters"]


async def test_a_compatible_server_has_an_unknown_price_until_one_is_given(server, solve):
    server.script(**CAR_SCRIPT)
    ollama = {"base_url": server.url + "/v1", "model": "llama3:8b"}

    unpriced = await solve(CAR, **ollama)
    priced = await solve(CAR, **ollama, prices={"llama3:8b": (1, 10)})

    assert (unpriced.status, unpriced.usage.cost_usd, unpriced.routing.cost_usd) == ("confirmed", None, None)
    assert priced.usage.cost_usd == pytest.approx(3 * (1000 * 1 + 200 * 10) / 1e6)
    with pytest.raises(ConfigurationError, match=r"price of .* is unknown"):
        await solve(CAR, **ollama, budget_usd=1)


async def test_any_langchain_model_can_be_passed_in(server, solve):
    server.script(
        **CAR_SCRIPT
        | {
            "route": 'Here: ```json\n{"key_indicators": [], "reasoning": "", "tier": "easy", '
            '"confidence": 1}\n```'
        }
    )
    chat = ChatOpenAI(model="my-model", base_url=server.url + "/v1", api_key=KEY)

    solution = await solve(CAR, model=chat)

    assert (solution.status, solution.routing.by, solution.usage.models) == (
        "confirmed",
        "model",
        ["custom:my-model"],
    )


@pytest.mark.parametrize("provider", ["openai", "google", "openrouter"])
async def test_a_bad_key_is_an_error_that_does_not_repeat_it(use, solve, provider):
    use(provider, key="sk-wrong-key-123")

    with pytest.raises(ConfigurationError, match="refused the API key") as raised:
        await solve(CAR)

    assert "sk-wrong-key-123" not in str(raised.value)


async def test_an_unknown_model_is_an_error(either, solve):
    either.script(route=Http(404, "No such model"))

    with pytest.raises(ConfigurationError, match="was not found: No such model"):
        await solve(CAR)


async def test_a_429_is_retried(either, solve):
    either.script(**CAR_SCRIPT | {"program": [Http(429), Http(429), ANSWER]})

    solution = await solve(CAR)

    assert (solution.status, solution.usage.stages["agent"].failed_calls) == ("confirmed", 2)
    assert solution.usage.cost_usd is not None


async def test_retries_happen_in_one_layer_only(either, solve):
    either.script(**CAR_SCRIPT | {"program": Http(429, "Slow down")})

    solution = await solve(CAR, retries=2)

    assert len(either.asked("program")) == 3
    assert (solution.status, solution.answers[0].value) == ("unconfirmed", 10)
    assert solution.resumable and "429: Slow down" in " ".join(solution.doubts)


async def test_a_provider_that_is_down_fails_the_run_with_the_cause(either, solve):
    either.script(route=Http(503), program=Http(503), plan=Http(503))

    solution = await solve(CAR)

    assert (solution.status, solution.answers) == ("failed", [])
    assert "503" in solution.error


async def test_a_cut_off_reply_is_paid_for_but_never_used(either, solve):
    either.script(**CAR_SCRIPT | {"program": [CutOff(gives(99, "m/s")), ANSWER]})

    solution = await solve(CAR)

    agent, route = solution.usage.stages["agent"], solution.usage.stages["route"]
    assert (solution.status, solution.tier, agent.failed_calls) == ("confirmed", "easy", 1)
    assert agent.cost_usd == pytest.approx(2 * route.cost_usd)


async def test_a_call_that_hangs_is_retried_and_its_cost_is_unknown(either, solve):
    either.script(**CAR_SCRIPT | {"program": [Slow(60), ANSWER]})

    solution = await solve(CAR, call_timeout=2)

    assert (solution.status, solution.usage.cost_usd) == ("confirmed", None)
    assert solution.usage.known_cost_usd > 0


async def test_the_time_limit_returns_the_work_so_far(either, solve):
    stuck = voters(a=vote(4, "m/s^2"), v=Slow(60))
    either.script(**CAR_SCRIPT | {"plan": plan(CART_KNOWNS, CART_STEPS), "voter": stuck, "program": Slow(60)})
    await solve("What is 1 + 1?")

    solution = await solve(CART, tier="hard", timeout=5)

    assert (solution.status, solution.error) == ("failed", "The time limit of 5 s was reached.")
    assert [each.name for each in solution.variables] == ["F", "m", "t", "a"]
    assert solution.plan is not None and solution.steps


async def test_the_spending_cap_returns_the_work_so_far(models, solve):
    models.script(**CAR_SCRIPT)

    solution = await solve(CAR, tier="hard", budget_usd=0.0001)

    assert (solution.status, solution.error) == ("failed", "The spending cap of $0.0001 was reached.")
    assert (solution.usage.model_calls, solution.plan.steps[-1].output) == (1, "v")


async def test_concurrent_calls_are_capped_across_the_graph_and_its_subgraph(models, solve):
    models.script(**CAR_SCRIPT | {"voter": Slow(0.2, vote(10, "m/s")), "program": Slow(0.2, ANSWER)})

    solution = await solve(CAR, tier="hard", swarm_width=6, max_concurrent_calls=2)

    assert (solution.status, models.most_at_once) == ("confirmed", 2)
