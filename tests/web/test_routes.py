import asyncio
import io
import json

import openpyxl
import pytest
from PIL import Image

from quorum import Quorum
from tests.support.classes import sheet, table, transcribed
from tests.support.llm import Http, Slow
from tests.support.replies import CAR, CAR_PLAN, CAR_SCRIPT, CART, CART_CALLS, CART_SCRIPT
from tests.support.service import data_url, until

CLASS = data_url(
    *table(["Name", "Question", "Problem", "Answer"], ["Ann", 1, "2 + 3", 5], ["Tom", 1, "2 + 3", 6])
)


async def test_a_solve_streams_its_stages_and_then_its_result(models, http):
    models.script(**CART_SCRIPT)
    run_id = await http.start("solve", problem=CART)

    *progress, last, _ = (await http.get(f"/v1/runs/{run_id}/events")).text.split("\n\n")
    later = await http.get(f"/v1/runs/{run_id}/events", headers={"Last-Event-ID": str(len(progress) - 1)})

    assert {"route", "plan", "verify"} <= {
        json.loads(each.partition("data: ")[2])["stage"] for each in progress
    }
    result = json.loads(last.removeprefix("event: result\ndata: "))
    assert (result["status"], result["answers"][0]["text"]) == ("confirmed", "0.096 kJ")
    assert later.text == f"{progress[-1]}\n\n{last}\n\n"


async def test_the_service_and_the_command_line_share_their_runs(models, http):
    models.script(**CAR_SCRIPT)
    async with Quorum() as local:
        paused = await local.solve(CAR, approve=True)
        done = await http.run(f"runs/{paused.run_id}/decide", decision={"action": "approve"})
        served = await http.run("solve", problem="2 + 2")

        assert done["status"] == "confirmed"
        assert [each.run_id for each in await local.runs.list()] == [served["run_id"], paused.run_id]


async def test_checks_comparisons_and_a_tutor_answer_at_once(http):
    async def post(path, **body):
        return (await http.post(f"/v1/{path}", json=body)).json()

    assert (await post("check", statement="17 × 23 = 381"))["correction"] == "17 × 23 = 391"
    assert (await post("check/document", text="2x + 6 = 14\n2x = 20\nx = 10"))["first_false_line"] == 2
    assert (await post("compare", expected="1 m", given="100 cm"))["status"] == "equivalent"
    turn = await post("tutor", conversation_id="a/b", problem="What is -3 + 5?", message="2")
    assert (turn["category"], turn["conversation_id"]) == ("correct", "a/b")
    assert (await http.delete("/v1/tutor/a%2Fb")).status_code == 204
    assert "problem" in (await post("tutor", conversation_id="a/b", message="2"))["error"]


async def test_retries_with_one_key_make_one_run(models, http):
    models.script(**CART_SCRIPT)

    def post(problem):
        return http.post("/v1/solve", json={"problem": problem}, headers={"Idempotency-Key": "k"})

    [run_id] = {each.json()["run_id"] for each in await asyncio.gather(*(post(CART) for _ in range(6)))}
    await http.result(run_id)

    assert (await post(CART)).json() == {"run_id": run_id, "status": "confirmed"}
    assert (await post(CAR)).status_code == 409
    assert len(models.requests) == CART_CALLS


async def test_a_retried_decision_is_not_given_to_the_next_plan(models, http):
    models.script(**CAR_SCRIPT, revise=CAR_PLAN)
    run_id = (await http.run("solve", problem=CAR, approve=True))["run_id"]
    rejection = {"decision": {"action": "reject", "feedback": "Again."}}

    for _ in range(2):
        response = await http.post(
            f"/v1/runs/{run_id}/decide", json=rejection, headers={"Idempotency-Key": "k"}
        )
        result = await http.result(run_id)

    assert (response.status_code, result["review"]["number"], len(models.asked("revise"))) == (202, 2, 1)


async def test_a_retried_message_is_counted_once(http):
    said = {"conversation_id": "c", "problem": "What is 7 × 8?", "message": "54"}
    turns = [(await http.post("/v1/tutor", json=said, headers={"Idempotency-Key": "k"})).json() for _ in "ab"]

    assert [(each["attempt_count"], each["repeated"]) for each in turns] == [(1, False), (1, True)]


async def test_a_run_is_cancelled_whether_it_is_running_queued_or_paused(models, serve):
    models.script(**CAR_SCRIPT | {"route": Slow(60)})
    http = await serve(slots=1)
    paused = (await http.run("solve", problem=CAR, approve=True, tier="hard"))["run_id"]
    running, queued = [await http.start("solve", problem=CAR) for _ in "ab"]
    await until(lambda: models.asked("route"))

    assert (await http.delete(f"/v1/runs/{running}")).status_code == 409
    for run_id in (queued, running, paused):
        assert (await http.post(f"/v1/runs/{run_id}/cancel")).status_code == 200
        assert (await http.result(run_id))["status"] == "cancelled"
        assert (await http.post(f"/v1/runs/{run_id}/decide", json={})).status_code == 409
        assert (await http.delete(f"/v1/runs/{run_id}")).status_code == 204
    assert len(models.asked("route")) == 1
    assert (await http.get("/v1/runs")).json() == {"runs": [], "total": 0}


async def test_a_run_that_an_outage_stopped_is_continued(models, http):
    models.script(**CAR_SCRIPT | {"program": Http(503), "plan": Http(503)})
    stopped = await http.run("solve", problem=CAR)
    models.script(**CAR_SCRIPT)

    assert (stopped["status"], stopped["resumable"]) == ("failed", True)
    assert (await http.run(f"runs/{stopped['run_id']}/decide"))["status"] == "confirmed"


async def test_a_service_with_no_model_says_so_in_the_run(serve, monkeypatch):
    for name in ("OPENAI_API_KEY", "GOOGLE_API_KEY"):
        monkeypatch.delenv(name)

    result = await (await serve()).run("solve", problem=CAR)

    assert (result["status"], result["resumable"]) == ("failed", True)
    assert "OPENAI_API_KEY" in result["error"]


async def test_a_class_is_marked_overridden_remarked_and_downloaded(http):
    book = await http.run("grade", files=[CLASS])
    decide = f"runs/{book['run_id']}/decide"

    def scores(book):
        return [paper["score"] for paper in book["papers"]]

    assert scores(book) == [1, 0]
    assert scores(
        await http.run(decide, decision={"action": "override", "marks": ["Tom:1"], "points": 0.5})
    ) == [1, 0.5]
    key = data_url(*table(["Question", "Answer", "Points"], [1, 5, 2], name="key.csv"))
    assert scores(await http.run(decide, decision={"action": "remark", "text": key})) == [2, 0.5]
    refused = await http.post(f"/v1/{decide}", json={"decision": {"action": "approve", "marks": ["Zed:1"]}})
    assert (refused.status_code, "Zed:1" in refused.json()["error"]) == (422, True)
    saved = await http.get(f"/v1/runs/{book['run_id']}/export/xlsx")
    assert openpyxl.load_workbook(io.BytesIO(saved.content)).active["A2"].value == "Ann"


async def test_a_mark_has_its_crop(models, http):
    data, truth = sheet()
    models.script(look=transcribed(truth))
    book = await http.run("grade", files=[data_url("ann.jpg", data)])

    crop = await http.get(f"/v1/runs/{book['run_id']}/crop", params={"mark": "1:2"})

    assert Image.open(io.BytesIO(crop.content)).height < Image.open(io.BytesIO(data)).height / 3
    assert (await http.get(f"/v1/runs/{book['run_id']}/crop?mark=9:9")).status_code == 404


@pytest.mark.parametrize(
    ("path", "body", "named"),
    [
        ("solve", {"problem": " "}, "empty"),
        ("solve", {"problem": "1+1", "model": "local:x"}, "model"),
        ("solve", {"problem": "1+1", "base_url": "x"}, "base_url"),
        ("solve", {"problem": "1+1", "sandbox": "none"}, "sandbox"),
        ("solve", {"image": "photo.jpg"}, "image"),
        ("solve", {"image": data_url("a.png", b"not a picture")}, "not a PNG"),
        ("solve", {"problem": "a\0b"}, "not text"),
        ("grade", {"files": ["answers.csv"]}, "files"),
        ("grade", {"files": [CLASS], "roster": "roster.csv"}, "roster"),
        ("check", {"statement": "1 = 1", "figures": 2, "places": 2}, "places"),
        ("tutor", {"conversation_id": "", "message": "2"}, "conversation_id"),
    ],
)
async def test_bad_input_is_named_and_makes_no_run(http, path, body, named):
    response = await http.post(f"/v1/{path}", json=body)

    assert response.status_code == 422
    assert named in response.json()["error"]
    assert (await http.get("/v1/runs")).json() == {"runs": [], "total": 0}


async def test_a_key_that_looks_like_a_path_is_never_opened(http, tmp_path):
    (key := tmp_path / "key.csv").write_text("Question,Answer\n1,8675309\n")

    response = await http.post("/v1/grade", json={"files": [CLASS], "key": str(key)})
    book = await http.result(response.json()["run_id"]) if response.is_success else response.json()

    assert "8675309" not in json.dumps(book)


async def test_a_decision_that_an_earlier_release_left_in_the_queue_is_carried_out(serve):
    async with Quorum() as local:
        paused = await local.solve("2 + 2", approve=True)
        at = (await local.runs.show(paused.run_id)).checkpoints[-1].id
        catalogue = (await local._open()).catalogue
        await catalogue.put(await catalogue.get(paused.run_id), status="running")
        ticket = {"time": 0, "decision": {"action": "approve"}, "at": at}
        await catalogue.storage.store.aput(("quorum", "tickets"), paused.run_id, ticket)

    assert (await (await serve()).result(paused.run_id))["status"] == "exact"
