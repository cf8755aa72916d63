import asyncio

import pytest

from quorum import InputError, Quorum
from quorum.graphs.check import graph
from quorum.schemas.check import CheckOptions
from tests.support.llm import CutOff, Http, Slow

CLAIM = "Seven crates with 8 melons apiece hold 54 melons"


async def check(statement, **options):
    async with Quorum() as quorum:
        return await quorum.check(statement, **options)


def visited(statement):
    async def names():
        return [name async for update in graph.astream({"statement": statement}) for name in update]

    return asyncio.run(names())


def test_each_stage_runs_only_when_the_one_before_cannot_decide(models):
    models.script(translate={"statement": "7 * 8 = 54"})

    assert visited("10/3 = 3.33") == ["exact"]
    assert visited("lim x->0 sin(x)/x = 1") == ["exact", "symbolic"]
    for readable in ("x + 1 = 3", "1/0 = 1", "9^9^9 = 9^9^9 + x", "1+" * 9000 + "1 = 2", ""):
        assert "translate" not in visited(readable)
    assert visited(CLAIM) == ["exact", "prepare", "translate", "judge", "report"]
    assert len(models.requests) == 1


async def test_the_core_judges_the_translation_and_shows_it(either):
    either.script(translate={"statement": "7 * 8 = 54"})

    result = await check(CLAIM)

    assert (result.status, result.value, result.translation) == ("verified_false", "56", "7 * 8 = 54")
    assert "7 × 8 = 54" in result.explanation
    assert result.usage.model_calls == 1
    assert result.usage.cost_usd > 0


@pytest.mark.parametrize("translation", ["7 * 8 = 56", "54 = 54", "7 * 8 + 54 > 0", "true"])
async def test_a_translation_that_alters_the_claim_is_never_called_true(models, translation):
    models.script(translate={"statement": translation})

    result = await check(CLAIM)

    assert (result.status, result.translation) == ("cannot_verify", None)
    assert "refused" in result.explanation


async def test_a_lost_denial_is_refused_and_the_model_is_told_why(models):
    models.script(translate=[{"statement": "7 * 8 = 54"}, {"statement": "7 * 8 != 54"}])

    result = await check("Seven crates with 8 melons apiece do not hold 54 melons")

    assert result.status == "verified_true"
    assert "denies" in models.asked("translate")[1].question


@pytest.mark.parametrize("reply", [{"statement": None}, Http(500), Http(429), CutOff({"statement": "7"})])
async def test_a_model_that_cannot_help_leaves_the_statement_unverified(models, reply):
    models.script(translate=reply)

    result = await check(CLAIM)

    assert result.status == "cannot_verify"
    assert "could not translate" in result.explanation


def test_the_model_is_held_to_the_time_limit(models):
    models.script(translate=Slow(60))

    state = asyncio.run(graph.ainvoke({"statement": CLAIM}, context=CheckOptions(timeout=0.3)))

    assert CheckOptions().timeout == 60
    assert state["result"].status == "cannot_verify"
    assert "time limit" in state["result"].explanation


async def test_a_readable_statement_needs_no_model_to_exist():
    assert (await check("π = 3.2", tolerance=0.02)).status == "verified_true"
    with pytest.raises(InputError):
        await check("1 = 1", figures=0)


@pytest.mark.parametrize(
    ("claim", "translation", "status"),
    [
        (CLAIM, "7 * 8 - 2 = 54", "cannot_verify"),
        (CLAIM, "7 * 8 + 7 = 54", "cannot_verify"),
        (CLAIM, "7 * 8 = 54", "verified_false"),
        ("A square lawn 9 paces wide covers 81", "9^2 = 81", "verified_true"),
    ],
)
async def test_a_small_model_may_not_bring_in_numbers(models, monkeypatch, claim, translation, status):
    monkeypatch.setenv("QUORUM_PROFILE", "small")
    models.script(text=translation)

    assert (await check(claim)).status == status
