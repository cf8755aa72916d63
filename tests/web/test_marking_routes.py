import asyncio

from tests.support.classes import table
from tests.support.service import data_url

CLASS = data_url(*table(["Name", "2 + 3", "2 + 4"], ["Ann", 5, "idk"], ["Tom", 6, 6]))


async def test_decisions_that_come_at_once_wait_their_turn(http):
    run = f"/v1/runs/{(await http.run('grade', files=[CLASS], name='7B'))['run_id']}"

    def override(route, mark):
        decision = {"action": "override", "marks": [mark], "points": 0.5}
        return http.post(f"{run}/{route}", json={"decision": decision})

    replies = await asyncio.gather(*map(override, ["decide", "amend"] * 2, ["1:1", "1:2", "2:1", "2:2"]))
    book = (await http.post(f"{run}/amend", json={"decision": {"action": "undo", "step": 4}})).json()

    assert [each.status_code for each in replies] == [202, 200, 202, 200]
    assert [each["undone"] for each in book["log"]] == [False, False, False, True, False]
    assert (book["name"], sum(each["counts"].get("partial", 0) for each in book["questions"])) == ("7B", 3)
