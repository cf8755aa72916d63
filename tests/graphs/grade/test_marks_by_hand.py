"""A teacher's marks follow the sheet's regions, even where nothing was read in them."""

import pytest

from quorum import Decision, Quorum
from tests.graphs.grade.test_sheets import OTHERS, RIGHT, blank, page
from tests.support.pictures import saved

KEY = "1) 85\n2) 42\n3) 75\n4) 12"


async def renumbered(quorum, book, numbers, on_page=1):
    regions = [
        each.model_copy(update={"number": numbers.get(each.number, each.number)})
        if each.page == on_page
        else each
        for each in (await quorum.runs.sheet(book.run_id)).regions
    ]
    return await quorum.resume(book.run_id, Decision(action="redraw", regions=regions))


def part_credit(book):
    return [(each.number, each.problem) for each in book.marks if each.points_awarded == 0.5]


@pytest.mark.parametrize("key", [None, KEY], ids=["no key", "key"])
async def test_a_mark_on_a_photo_that_did_not_align_follows_its_region(key):
    async with Quorum() as quorum:
        book = await quorum.grade([saved(page(RIGHT, "Ann Lee", OTHERS))], blank=blank(), key=key)
        await quorum.resume(book.run_id, Decision(action="keep", pages=[1]))
        await quorum.resume(book.run_id, Decision(action="override", marks=["1:2"], points=0.5))
        swapped = await renumbered(quorum, book, {"1": "2", "2": "1"})
        moved = await renumbered(quorum, book, {"1": "7"})

    assert part_credit(swapped) == [("1", "Work out 6 × 7")]
    assert part_credit(moved) == [("7", "Work out 6 × 7")]


@pytest.mark.parametrize("key", [None, f"{KEY}\n1) 80\n2) 24\n3) 37\n4) 5"], ids=["no key", "key"])
async def test_a_mark_for_a_missing_page_follows_its_region(key):
    pages = [blank(), blank(OTHERS)]
    async with Quorum() as quorum:
        book = await quorum.grade([saved(page(RIGHT, "Ann Lee"))], blank=pages, key=key)
        await quorum.resume(book.run_id, Decision(action="override", marks=["1:2#2"], points=0.5))
        swapped = await renumbered(quorum, book, {"1": "2", "2": "1"}, on_page=2)
        moved = await renumbered(quorum, book, {"1": "7"}, on_page=2)

    assert part_credit(swapped) == [("1", "Work out 8 × 3")]
    assert part_credit(moved) == [("7", "Work out 8 × 3")]


async def test_a_mark_for_a_question_that_only_the_key_had_is_kept_when_it_gets_a_region():
    async with Quorum() as quorum:
        book = await quorum.grade([saved(page(RIGHT, "Ann Lee"))], blank=blank(), key=KEY.replace("4)", "5)"))
        await quorum.resume(book.run_id, Decision(action="override", marks=["1:5"], points=0.5))
        book = await renumbered(quorum, book, {"4": "5"})

    assert part_credit(book) == [("5", "Work out 144 ÷ 12")]
