"""An edit that the exact tier cannot act on is refused, and not passed over."""


async def test_an_assumption_is_not_ignored(client):
    paused = await client.solve("Solve 5x + 2 = 17", approve=True)
    plan = paused.review.plan.model_copy(update={"assumptions": ["x is negative"]})

    again = await client.resume(paused.run_id, {"action": "edit", "plan": plan})

    assert again.status == "paused"
    assert "cannot use an assumption" in again.review.error
