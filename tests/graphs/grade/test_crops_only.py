"""Whichever way a page is read, a hosted reader sees its answers and nothing else."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from quorum import Quorum
from tests.graphs.grade.test_privacy import page_with
from tests.graphs.grade.test_sheets import RIGHT, blank, page
from tests.support.llm import KEY, Calls
from tests.support.pictures import saved

NOTHING = Calls([("submit_answers", {"answers": []})])


def rows_sent(models):
    """For each request, how many answers it holds. A line is ruled under each."""
    pictures = [np.array(Image.open(io.BytesIO(e.images[0])).convert("L")) for e in models.asked("look")]
    assert all(each.shape[1] < 550 for each in pictures)  # too narrow for a question with its answer
    return [int((each < 128).all(axis=1).sum()) for each in pictures]


@pytest.mark.parametrize("with_blank", [False, True])
async def test_a_page_with_no_question_is_left_to_be_marked_by_hand(models, monkeypatch, with_blank):
    for name, value in {"APP_ID": "quorum-app", "APP_KEY": KEY, "API_URL": models.url}.items():
        monkeypatch.setenv(f"MATHPIX_{name}", value)
    essay = saved(page_with({400: "This is the work of Ann Lee from the red table"}))

    async with Quorum() as quorum:
        book = await quorum.grade([essay], blank=blank() if with_blank else None, send_pages=True)

    assert models.requests == []
    assert "mark it by hand" in book.queries[0].text


@pytest.mark.parametrize("way", ["alone", "stack", "blank"])
async def test_a_name_in_the_place_of_an_answer_stays_here(models, way):
    models.script(look=NOTHING)
    signed = {"Ann Lee": "ann lee", "Tom Fox": "Zoe Hart", "Mei Liu": "7 Mei"}
    papers = [page((*RIGHT[:3], text), name, shift=13 * at) for at, (name, text) in enumerate(signed.items())]
    papers = {"stack": papers, "alone": papers[:1], "blank": papers[1:]}[way]

    async with Quorum() as quorum:
        await quorum.grade(map(saved, papers), blank=blank() if way == "blank" else None, send_pages=True)

    assert set(rows_sent(models)) == {3}


async def test_a_signature_in_the_space_for_working_stays_here(models):
    models.script(look=NOTHING)
    empty = page_with({80: "Number quiz", 300: "1)  3 + 4 =", 520: "2)  6 + 6 ="})
    draw, hand = ImageDraw.Draw(paper := empty.convert("RGB")), ImageFont.truetype("DejaVuSerif.ttf", 40)
    for place, text in {(330, 295): "7", (330, 515): "12", (150, 700): "Priya Shah"}.items():
        draw.text(place, text, "navy", hand)

    async with Quorum() as quorum:
        await quorum.grade([saved(paper)], blank=saved(empty), send_pages=True)

    assert rows_sent(models) == [1]
