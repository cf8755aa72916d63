"""The key that is exported follows the table that gave it."""

import asyncio
import csv
import io

import quorum

MOODLE = (
    b"Name,Question 1,Response 1,Right answer 1,Question 2,Response 2,Right answer 2\n"
    b"Ann Lee,Work out 3 + 4,7,7,Work out 6 + 5,11,11\n"
    b"Tom Fox,Work out 3 + 4,7,7,Work out 6 + 5,12,11\n"
)


async def _key_after_an_edit() -> str:
    async with quorum.Quorum() as q:
        book = await q.grade([("answers.csv", MOODLE)])
        await q.resume(book.run_id, quorum.Decision(action="key_line", line={"number": "2", "points": 3}))
        return await q.runs.export(book.run_id, "key")


def test_an_edited_line_keeps_its_place_and_its_question():
    rows = list(csv.reader(io.StringIO(asyncio.run(_key_after_an_edit()))))

    assert [row[:4] for row in rows[1:]] == [
        ["1", "Work out 3 + 4", "7", "1.0"],
        ["2", "Work out 6 + 5", "11", "3.0"],
    ]
