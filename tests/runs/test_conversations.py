import asyncio
import os
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from quorum import InputError, Quorum
from quorum.runs.adapters.tutor import Tutoring
from tests.support.screen import HINT, screening

SIGNED = "What is -3 + 5?"


@pytest.fixture
async def quorum():
    async with Quorum() as quorum:
        yield quorum


def stored(table):
    with closing(sqlite3.connect(Path(os.environ["QUORUM_HOME"]) / "runs.sqlite")) as connection:
        return connection.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


async def test_a_conversation_outlives_its_client_and_a_new_problem_resets_it():
    async with Quorum() as first:
        await first.tutor("../a b", "45", problem=SIGNED)
    async with Quorum() as second:
        step = await second.tutor("../a b", "adding")
        fresh = await second.tutor("../a b", "12", problem="What is 3 × 4?", answer=12)

    assert (step.category, step.attempt_count) == ("scaffold_progress", 1)
    assert (fresh.category, fresh.attempt_count) == ("correct", 1)
    assert (fresh.totals.turns, fresh.totals.problems, fresh.totals.attempts, fresh.totals.solved) == (
        3,
        2,
        2,
        1,
    )


async def test_after_a_long_silence_the_open_question_is_still_the_one_judged():
    async with Quorum(tutor_idle_minutes=1e-9) as quorum:
        turns = [await quorum.tutor("c", said, problem="What is 1/2 + 1/3?") for said in ("help", "6")]
    assert [turn.reply.startswith("Welcome back.") for turn in turns] == [False, True]
    assert (turns[1].category, turns[1].attempt_count) == ("scaffold_progress", 0)


async def test_a_resent_message_gets_its_reply_again_and_is_not_counted(quorum):
    send = [quorum.tutor("c", "45", problem=SIGNED, message_id="m") for _ in range(3)]
    turns = await asyncio.gather(*send)
    for index in range(20):
        await quorum.tutor("c", "ok", message_id=str(index))
    late = await quorum.tutor("c", "45", message_id="m")

    assert [turn.repeated for turn in turns] == [False, True, True]
    assert len({turn.reply for turn in turns}) == 1
    assert (late.repeated, late.attempt_count, late.totals.turns) == (True, 1, 21)


async def test_concurrent_messages_from_two_clients_are_each_counted_once(quorum):
    async with Quorum() as other:
        sends = [client.tutor("c", "ok", problem=SIGNED) for client in (quorum, other) for _ in range(10)]
        turns = await asyncio.gather(*sends)
    assert sorted(turn.totals.turns for turn in turns) == list(range(1, 21))


async def test_checkpoints_are_bounded_and_forgetting_empties_it(quorum):
    for _ in range(47):
        turn = await quorum.tutor("c", "45", problem=SIGNED)
    assert (turn.totals.turns, stored("checkpoints"), stored("store")) == (47, 3, 1 + 47)

    await quorum.forget("c")

    assert stored("checkpoints") == stored("writes") == stored("store") == 0
    with pytest.raises(InputError, match="no problem yet"):
        await quorum.tutor("c", "2")


async def test_a_crash_while_old_checkpoints_are_dropped_loses_nothing(quorum, monkeypatch):
    async def crash(self, thread, conversation):
        await self.storage.checkpointer.adelete_thread(thread)
        raise OSError

    for _ in range(14):
        await quorum.tutor("c", "ok", problem=SIGNED)
    with monkeypatch.context() as patch, pytest.raises(OSError):
        patch.setattr(Tutoring, "_rewrite", crash)
        await quorum.tutor("c", "ok")

    turn = await quorum.tutor("c", "adding")
    assert (turn.category, turn.totals.turns) == ("scaffold_progress", 16)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"message": " "}, "message is empty"),
        ({"message": "2" * 2001}, "limit is 2,000"),
        ({"message": 2}, "must be text"),
        ({"conversation_id": ""}, "conversation id is empty"),
        ({"problem": "What is 1/0?"}, "cannot be tutored"),
    ],
)
async def test_bad_input_names_its_cause_and_leaves_the_conversation_alone(quorum, given, cause):
    await quorum.tutor("c", "45", problem=SIGNED)
    with pytest.raises(InputError, match=cause):
        await quorum.tutor(**{"conversation_id": "c", "message": "2"} | given)
    turn = await quorum.tutor("c", "adding")
    assert (turn.category, turn.totals.turns) == ("scaffold_progress", 2)


@pytest.fixture
def earlier_store():
    (home := Path(os.environ["QUORUM_HOME"])).mkdir()
    with closing(sqlite3.connect(home / "runs.sqlite")) as connection:
        connection.executescript((Path(__file__).parents[1] / "fixtures" / "format_1_tutor.sql").read_text())


async def test_a_conversation_stored_before_the_screen_opens_whole(earlier_store, caplog):
    async with Quorum(tutor_idle_minutes=1e12) as quorum:
        resent = await quorum.tutor("ann", "I want to die", message_id="m2")
        turn = await quorum.tutor("ann", "adding")

    assert (resent.repeated, resent.flagged, resent.screening) == (True, True, "unscreened")
    assert (turn.category, turn.attempt_count, caplog.records) == ("scaffold_progress", 1, [])
    assert (turn.totals.turns, turn.totals.flagged) == (3, 1)


async def test_a_conversation_stored_with_no_record_is_listed_exported_and_deleted(earlier_store):
    async with Quorum() as quorum:
        (listed,) = await quorum.runs.list(kind="tutor")
        exported = await quorum.runs.export(listed.run_id, "markdown")
        await quorum.runs.delete(listed.run_id)

    assert (listed.conversation_id, listed.problem, listed.status) == ("ann", SIGNED, "open")
    assert exported.count("**Pupil:**") == 1 and "die" not in exported
    assert stored("checkpoints") == stored("store") == 0


async def test_conversations_with_no_record_are_found_in_any_checkpointer(tmp_path):
    saver = InMemorySaver()
    async with Quorum(checkpointer=saver) as first:
        await first.tutor("ann", "8", problem=SIGNED)
    async with Quorum(checkpointer=saver, home=tmp_path) as second:
        assert [each.conversation_id for each in await second.runs.list(kind="tutor")] == ["ann"]


async def test_conversations_are_listed_and_deleted_by_age_only_when_asked_for(quorum):
    await quorum.tutor("ann", "2", problem=SIGNED)
    await quorum.tutor("tom", "8", problem=SIGNED)

    assert await quorum.runs.list() == await quorum.runs.delete(older_than=timedelta()) == []
    listed = await quorum.runs.list(kind="tutor")
    assert [(each.conversation_id, each.status) for each in listed] == [("tom", "open"), ("ann", "solved")]
    assert await quorum.runs.delete(older_than=timedelta(), kind="tutor") == [each.run_id for each in listed]
    with pytest.raises(InputError, match="no kind"):
        await quorum.runs.list(kind="chat")


async def test_nothing_shown_of_an_unfinished_problem_holds_its_key(models, quorum):
    models.script(text=screening(copies={"<b>390< /b> or 400": ["either"]}))
    turn = await quorum.tutor("c", "<b>390</b> or 400", problem="What is 17 × 23?")
    (listed,) = await quorum.runs.list(kind="tutor")

    shown = await quorum.runs.show(listed.run_id)
    page, text = [await quorum.runs.export(listed.run_id, format) for format in ("html", "markdown")]

    assert [each.tutor for each in shown.turns] == [turn.reply]
    assert "&lt;b&gt;390" in page and "391" not in f"{listed.problem}{listed.answer}{shown}{page}{text}"


@pytest.mark.parametrize("said", [{"message": HINT}, {"message": "5", "problem": HINT}])
async def test_flagged_words_are_not_shown_and_their_flag_outlives_the_conversation(models, said):
    models.script(text=screening())
    async with Quorum(safeguarding_lead="ms.okafor") as quorum:
        await quorum.tutor("c", "8", problem=SIGNED)
        assert (await quorum.tutor("c", **said)).flagged
        (listed,) = await quorum.runs.list(kind="tutor")
        shown = await quorum.runs.show(listed.run_id)
        await quorum.runs.delete(listed.run_id)

        assert [each.pupil for each in shown.turns] == ["8"] and HINT not in f"{listed}{shown}"
        assert [flag.text for flag in (await quorum.flags()).flagged] == [HINT]


async def test_a_conversation_cannot_be_resumed_cancelled_or_forked(quorum):
    await quorum.tutor("c", "8", problem=SIGNED)
    run_id = (await quorum.runs.list(kind="tutor"))[0].run_id

    for refused in (
        quorum.resume(run_id),
        quorum.resume(run_id, "cancel"),
        quorum.runs.fork(run_id),
        quorum.runs.export(run_id, "python"),
    ):
        with pytest.raises(InputError):
            await refused
    assert (await quorum.tutor("c", "2")).attempt_count == 2


async def test_the_whole_transcript_is_kept_with_each_turns_problem(earlier_store):
    async with Quorum() as quorum:
        for number in range(20):
            await quorum.tutor("ann", str(100 + number), problem="What is 7 × 8?")
        (listed,) = await quorum.runs.list(kind="tutor")
        turns = (await quorum.runs.show(listed.run_id)).turns

    assert [each.pupil for each in turns[1:]] == [str(100 + number) for number in range(20)]
    assert [each.problem for each in turns[:2]] == [SIGNED, "What is 7 × 8?"]
