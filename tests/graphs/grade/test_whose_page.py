"""Photos are put into papers, given readings that need no picture."""

import pytest

from quorum.nodes.grade.amendments import amendments
from quorum.nodes.grade.collate import collated
from quorum.schemas.decision import Decision
from quorum.schemas.grade import GradeState, KeyEntry, Page, PageReading, QuestionReading
from quorum.schemas.gradebook import Gradebook, Paper
from quorum.tools.models.ledger import Ledger

FRONT, BACK, UNREAD = ("1+1", "2+2"), ("3+3", "4+4"), ()
KEY = [KeyEntry(number=number, answer=answer) for number, answer in zip("1212", "2468", strict=True)]


async def collate(*photos, decision=None, more=()):
    ledger, pages = Ledger("run", None), {}
    for at, (name, problems) in enumerate(photos, 1):
        asked = [QuestionReading(number=str(n), reader="ocr", problem=p) for n, p in enumerate(problems, 1)]
        reading = PageReading(name=name, has_name_field=problems is FRONT, questions=asked)
        pages[str(at)] = Page(
            number=at,
            source=f"{at}.jpg",
            has_picture=True,
            upload=str(at),
            reading=await ledger.keep(reading.model_dump_json()),
            error=None if problems else "No question was found on it.",
        )
    book = Gradebook(run_id="run", status="paused", pages=list(pages.values()))
    state = GradeState(pages=pages, entries=KEY, gradebook=book)
    book = book.model_copy(update={"papers": [Paper(student="", pages=[each.number for each in book.pages])]})
    state.gradebook = book
    for each in filter(None, [decision, *more]):
        state.log += await amendments(each, state)
    return await collated(state, ledger)


async def test_numbers_that_start_again_keep_their_key_when_a_page_is_missing_or_out_of_order():
    found = await collate(("Ann", BACK), ("Ann", FRONT), ("Tom", FRONT), ("Tom", BACK), ("Ute", BACK))

    for script in found.scripts.values():
        assert [(each.problem, each.entry.answer) for each in script] == list(
            zip(FRONT + BACK, "2468", strict=True)
        )


@pytest.mark.parametrize(
    ("photos", "queries"),
    [
        ([("Sam", FRONT), ("Sam", FRONT)], ["twice-2"]),
        ([("Maria Lopez", FRONT), ("Mario Lopez", BACK)], ["whose-2"]),
        ([("Ann", FRONT), ("Tom", FRONT), ("", BACK), ("", BACK)], ["whose-3", "whose-4"]),
        ([("Ann", FRONT), ("", BACK), ("Tom", FRONT), ("", BACK)], []),
        ([("Ann", FRONT), ("", UNREAD)], ["unread-2"]),
    ],
)
async def test_a_doubtful_page_is_asked_about_and_none_is_lost(photos, queries):
    found = await collate(*photos)

    pages = [leaf.number for bundle in found.scripts for leaf in bundle.leaves]
    assert sorted(pages + [each.page for each in found.left_out]) == list(range(1, len(photos) + 1))
    assert [each.id for each in found.queries] == queries


async def test_a_page_with_no_question_can_be_marked_by_hand():
    found = await collate(("", UNREAD), decision=Decision(action="keep", pages=[1]))

    (script,) = found.scripts.values()
    assert [(each.page, each.entry.answer) for each in script] == [(1, answer) for answer in "2468"]
