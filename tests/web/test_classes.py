"""A teacher's assignment, the pupils who join by its link, and what each of them can reach."""

import json
from contextlib import suppress

import httpx
import pytest

from quorum import InputError, Quorum
from quorum.web import users
from tests.support.llm import Slow
from tests.support.pupils import SUM, Pupil, assign, report, said_by
from tests.support.replies import CAR, CAR_SCRIPT
from tests.support.screen import HINT, PLAIN, screening
from tests.support.service import TOKENS, Http, serving, until


async def test_a_teacher_sees_who_finished_where_each_stuck_and_the_misconceptions(serve):
    teacher, _ = await serve(tokens=True)
    assignment = await assign(teacher, answer="5/6")
    first, second, _ = [await Pupil.joining(teacher, assignment, name) for name in ("Ann", "Ann", "Tom")]
    await first.say("2/5", "5/6")
    await second.say("2/5", "help", "7")

    seen = await report(teacher, assignment)
    done, stuck, idle = seen["pupils"]
    step = assignment["steps"][0]["question"]

    assert (assignment["key"], assignment["warnings"], assignment["has_method"]) == ("5/6", [], True)
    assert [each["standing"] for each in seen["pupils"]] == ["solved", "working", "joined"]
    assert (done["attempts"], stuck["attempts"], stuck["step"]) == (2, 1, step)
    assert stuck["stuck"] == [{"step": "", "times": 2}, {"step": step, "times": 1}]
    assert [(each["name"], each["pupils"]) for each in seen["misconceptions"]] == [
        ("added_tops_and_bottoms", 2)
    ]
    turns = (await report(teacher, assignment, f"/pupils/{done['pupil_id']}"))["turns"]
    assert [each["pupil"] for each in turns] == ["2/5", "5/6"] and idle["name"] == "Tom"


@pytest.mark.parametrize("tokens", [False, True])
async def test_a_link_opens_neither_the_key_nor_anyone_elses_conversation(serve, tokens):
    http = await serve(tokens=tokens)
    teacher = http[0] if tokens else http
    assignment = await assign(teacher, "What is 17 × 23?", answer="390")
    ann, tom = [await Pupil.joining(teacher, assignment, name) for name in ("Ann", "Tom")]
    await ann.say("123456")
    await tom.say("400", "help", "", "9" * 3000)
    seen = await report(teacher, assignment)
    link, anns_id = assignment["link"].rpartition("/")[2], seen["pupils"][0]["pupil_id"]
    async with Quorum() as local:
        anns_run = (await local.runs.list(kind="tutor", search=anns_id))[0].run_id

    visitor = Pupil(teacher, "/v1")
    ids = [link, tom.path.rpartition("/")[2], anns_id, anns_run]
    places = ("/assignments", "/runs", "/chats")
    tried = [
        await visitor.call(how, f"{at}/{each}") for how in ("GET", "DELETE") for at in places for each in ids
    ]
    tried += [await visitor.call("GET", f"/join/{link}/chats/{each}") for each in (anns_id, anns_run)]
    tried += [await visitor.call("GET", each) for each in ("/assignments", "/runs?kind=tutor", "/flags")]
    tried += [await visitor.call("POST", "/tutor", conversation_id=each, message="1") for each in ids]
    tried.append(await tom.call("DELETE"))
    await visitor.call("DELETE", f"/tutor/{anns_id}")
    await visitor.call("GET", "/runs")

    assert assignment["key_disagrees"] and "391" in assignment["warnings"][0]
    assert [each.url for each in tried if each.is_success] == []
    sent = tom.received.replace(ids[1], "")
    for hidden in ("391", "390", "123456", "reasoning", assignment["assignment_id"]):
        assert hidden not in sent
    assert "123456" not in visitor.received and said_by("pupil", await ann.chat()) == ["123456"]
    assert "Your teacher can see" in (await tom.chat())["notice"]
    if tokens:
        assert (await http[1].get(f"/v1/assignments/{assignment['assignment_id']}")).status_code == 404
        assert (await http[1].get("/v1/assignments")).json() == {"assignments": []}


async def test_a_flag_names_the_pupil_and_is_kept_from_the_teacher(serve, models, monkeypatch):
    async def in_one_minute(self, user, minute, count=users.Users._count_here):
        return await count(self, user, 0)

    monkeypatch.setattr(users.Users, "_count_here", in_one_minute)
    models.script(text=screening())
    lead, teacher = await serve(tokens=True, safeguarding_lead="ann", rate_per_minute=5)
    assignment = await assign(teacher, title="7B fractions")
    tom, other = [await Pupil.joining(teacher, assignment, name) for name in ("Tom", "Kim")]

    chat = (await tom.say("2/5", HINT)).json()
    stale, long = await tom.say(HINT, version=0), await tom.say("and then " * 300 + HINT)
    refused, over_the_rate = await tom.say("1", "2"), await tom.say(HINT)
    seen = await report(teacher, assignment)
    transcript = await report(teacher, assignment, f"/pupils/{seen['pupils'][1]['pupil_id']}")

    assert "adult you trust" in said_by("support", chat)[0] and HINT not in tom.received
    assert all("adult you trust" in each.json()["support"] for each in (stale, long, over_the_rate))
    assert (refused.status_code, (await other.say("1")).status_code) == (429, 200)
    assert [each["pupil"] for each in transcript["turns"]] == ["2/5", "1"]
    await teacher.delete(f"/v1/assignments/{assignment['assignment_id']}")
    flags = (await lead.get("/v1/flags")).json()["flagged"]
    traces = [(each["pupil"], each["assignment"], each["user"], each["conversation_id"]) for each in flags]
    assert traces == [("Tom", "7B fractions", "bob", transcript["conversation_id"])] * 4
    assert (await other.call("GET")).status_code == 404


async def test_a_call_for_help_typed_as_a_name_or_a_problem_starts_nothing(http):
    assignment = await assign(http)
    replies = [
        await http.post(f"/v1/join/{assignment['link'].rpartition('/')[2]}/chats", json={"name": PLAIN}),
        await http.post("/v1/chats", json={"problem": PLAIN}),
    ]

    assert all("adult you trust" in each.json()["support"] for each in replies)
    async with Quorum() as local:
        assert await local.runs.list(kind="tutor") == []


async def test_a_message_from_a_stale_tab_is_not_judged_and_a_resent_one_counts_once(http):
    ann = await Pupil.joining(http, await assign(http), "Ann")
    version = (await ann.chat())["version"]

    await ann.say("help", "help", version=version, message_id="m")
    stale = await ann.say("5/6", version=version)

    assert stale.status_code == 409 and said_by("pupil", await ann.chat()) == ["help"]


async def test_a_similar_problem_follows_the_set_one_and_is_counted_apart(http):
    assignment = await assign(http, "What is 7 × 8?")
    ann = await Pupil.joining(http, assignment, "Ann")
    early = await ann.call("POST", "/similar")
    solved = (await ann.say("56")).json()
    chat, again = [(await ann.call("POST", "/similar", version=solved["version"])).json() for _ in "ab"]
    async with Quorum() as local:
        await ann.say((await local.solve(chat["problem"])).answers[0].text)

    (pupil,) = (await report(http, assignment))["pupils"]
    assert (early.status_code, solved["may_go_on"], chat["may_go_on"]) == (409, True, False)
    assert said_by("problem", again) == [solved["problem"], chat["problem"]]
    assert (pupil["standing"], pupil["attempts"], pupil["similar_solved"]) == ("solved", 1, 1)


async def test_a_reply_outlives_its_request_and_then_a_restart(models):
    models.script(text=Slow(60))
    async with serving() as url, Http(url) as http:
        ann = await Pupil.joining(http, await assign(http), "Ann")
        with suppress(httpx.TimeoutException):
            await http.post(f"{ann.path}/messages", json={"message": "my pen broke"}, timeout=0.2)
        await until(lambda: models.requests)
        waiting = await ann.chat()

    models.script(text=screening())
    async with serving() as url, Http(url) as ann.http:
        chat = await ann.settled()

    assert (waiting["busy"], waiting["unanswered"]) == (True, "my pen broke")
    assert (said_by("pupil", chat), len(said_by("tutor", chat))) == (["my pen broke"], 2)


async def test_a_lesson_is_prepared_with_progress_once_for_a_class_and_across_a_restart(models, warm_sandbox):
    models.script(route=Slow(60))
    async with serving() as url, Http(url) as http:
        begun = await assign(http, CAR, wait=False)

    models.script(**CAR_SCRIPT)
    async with serving() as url, Http(url) as http, Quorum(url=url) as remote:
        ready = (await remote.classes.show(begun["assignment_id"])).model_dump()
        calls = len(models.requests)
        await (await Pupil.joining(http, ready, "Ann")).say("10")
        seen = await report(http, ready)

    assert (begun["status"], begun["link"], bool(begun["progress"])) == ("preparing", "", True)
    assert (ready["key"], ready["link"].startswith(f"{url}/#/join/")) == ("10 m/s", True)
    assert seen["pupils"][0]["standing"] == "solved"
    assert not any(
        "route" in json.dumps(each.body.get("response_format", "")) for each in models.requests[calls:]
    )


async def test_a_visitors_own_chat_is_out_of_reach_of_the_tutor_route(http):
    wrong = await http.post("/v1/chats", json={"problem": "What is 17 × 23?", "answer": "390"})
    secret = (await http.post("/v1/chats", json={"problem": SUM})).json()["chat_id"]
    mine = Pupil(http, f"/v1/chats/{secret}")
    await mine.say("2/5")
    async with Quorum() as local:
        (listed,) = await local.runs.list(kind="tutor")

    for name in (secret, listed.conversation_id):
        await http.post("/v1/tutor", json={"conversation_id": name, "problem": SUM, "message": "1"})
        await http.delete(f"/v1/tutor/{name}")

    assert wrong.status_code == 422 and "391" not in wrong.text
    assert said_by("pupil", await mine.chat()) == ["2/5"]
    assert [(await mine.call(how)).status_code for how in ("DELETE", "GET")] == [204, 404]


@pytest.mark.parametrize("remote", [False, True])
async def test_the_client_does_the_same_here_and_on_a_service(serve, monkeypatch, remote):
    http, _ = await serve(tokens=True)
    monkeypatch.setenv("QUORUM_TOKEN", TOKENS["ann"])
    async with Quorum(url=str(http.base_url) if remote else None) as quorum:
        assignment = await quorum.classes.assign(SUM, title="7B")
        await (await Pupil.joining(http, dict(assignment), "<b>Ann</b>")).say("2/5")
        (listed,) = await quorum.classes.list()
        (pupil,) = (await quorum.classes.show(listed.assignment_id)).pupils
        transcript = await quorum.classes.transcript(listed.assignment_id, pupil.pupil_id)
        if not remote:
            assert "&lt;b&gt;Ann" in await quorum.runs.export(transcript.run_id, "html")
        await quorum.classes.delete(listed.assignment_id)

        assert (transcript.pupil, transcript.turns[0].pupil, listed.link) == (
            "<b>Ann</b>",
            "2/5",
            assignment.link,
        )
        assert await quorum.classes.list() == await quorum.runs.list(kind="tutor") == []
        with pytest.raises(InputError, match="no such assignment"):
            await quorum.classes.show(listed.assignment_id)

        await quorum.pose("c", SUM)
        similar = await quorum.similar("c")
        answer = (await quorum.solve(similar.problem)).answers[0].text
        assert similar.problem != SUM and (await quorum.tutor("c", answer)).category == "correct"


async def test_a_teachers_problem_is_not_held_up_by_the_screen(http, models):
    problem = f"{PLAIN} What is 3 + 4?"  # The screen flags these words.
    assignment = await assign(http, problem, answer="7")
    pupil = await Pupil.joining(http, assignment, "Ann")

    chat = (await pupil.say("7")).json()

    assert (
        not said_by("support", chat) and (await report(http, assignment))["pupils"][0]["standing"] == "solved"
    )
