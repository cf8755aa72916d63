import json
from pathlib import Path

import numpy as np
import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore
from PIL import Image, ImageDraw

from quorum import InputError, Quorum
from quorum.cli import run
from quorum.graphs.grade import build
from quorum.tools.pages.readers.worksheet.page import read_sheet
from tests.support.llm import KEY, Calls
from tests.support.pictures import data_url, saved
from tests.support.service import Http, serving

QUESTIONS = {400: "1)  3 + 4 =   7", 520: "2)  6 + 6 =   12"}
READING = Calls([("submit_answers", {"answers": [{"row": 1, "answer": "7", "legibility": 1}]})])
GEMINI = "google:gemini-3.8-flash"


def page_with(lines):
    """Each line of print by its height on the page."""
    draw = ImageDraw.Draw(image := Image.new("L", (1000, 1300), 255))
    for y, text in lines.items():
        draw.text((100, y), text, 0, font_size=32)
    return image


PAGE = saved(page_with({80: "Name: Ann Lee", 400: QUESTIONS[400]}))


async def test_no_page_leaves_unless_this_batch_asks(models, monkeypatch):
    for name, value in {"APP_ID": "quorum-app", "APP_KEY": KEY, "API_URL": models.url}.items():
        monkeypatch.setenv(f"MATHPIX_{name}", value)
    monkeypatch.setenv("QUORUM_SEND_PAGES", "1")

    async with Quorum() as quorum:
        book = await quorum.grade([PAGE])
        with pytest.raises(InputError, match="True or False"):
            await quorum.grade([PAGE], send_pages="no")

    assert (models.requests, book.pages[0].reader) == ([], "ocr")


def test_a_name_beside_another_field_is_read_once():
    page = page_with({80: "Name:", 400: QUESTIONS[400]}).convert("RGB")
    draw = ImageDraw.Draw(page)
    draw.text((230, 80), "Ben Cole", "blue", font_size=32)
    draw.text((550, 80), "Class: 5B", "black", font_size=32)

    assert read_sheet(np.array(page)).name == "Ben Cole"


def test_the_flag_asks(models, capsys):
    models.script(look=READING)
    Path("page.png").write_bytes(PAGE)

    run(["grade", "page.png", "--send-pages", "--json"])

    assert json.loads(capsys.readouterr().out)["pages"][0]["reader"] == "vision model"


async def test_a_request_asks_for_itself_only(models):
    models.script(look=READING)
    async with serving() as url, Http(url) as http:
        books = [
            await http.run("grade", files=[data_url(PAGE)], **asks) for asks in ({"send_pages": True}, {})
        ]

    assert [book["pages"][0]["reader"] for book in books] == ["vision model", "ocr"]


async def test_a_second_batch_on_a_thread_has_not_asked(models, bare_graph):
    models.script(look=READING)
    graph, thread = build(InMemorySaver(), InMemoryStore()), {"configurable": {"thread_id": "1"}}

    await graph.ainvoke({"files": [data_url(PAGE)], "send_pages": True}, thread)
    second = await graph.ainvoke({"files": [data_url(PAGE)]}, thread)

    assert (len(models.requests), second["gradebook"].pages[0].reader) == (1, "ocr")


@pytest.mark.parametrize(
    ("keys", "settings", "asked"),
    [
        (["google"], {}, None),
        (["google"], {"tutor_model": "google:gemini-3.1-pro-preview"}, None),
        (["google", "openrouter"], {}, "openrouter:openai/"),
        (["google"], {"vision_model": GEMINI}, GEMINI),
    ],
)
async def test_pages_go_to_gemini_only_by_choice(server, use, keys, settings, asked):
    use(*keys)
    server.script(look=READING)

    async with Quorum(**settings) as quorum:
        book = await quorum.grade([PAGE], send_pages=True)
        calls = (await (await quorum._open()).catalogue.ledger(book.run_id)).calls

    assert [call.model.startswith(asked) for call in calls] == ([True] if asked else [])
    assert any("read offline" in each for each in book.warnings) == (asked is None)


@pytest.mark.parametrize(
    ("private", "roster"),
    [
        ({80: "Mathew Jones"}, []),
        ({80: "Fractions quiz, Mathew 5B"}, []),
        ({80: "First name: Annabel", 170: "Last name: Kowalski", 800: "Surname: Kowalski"}, []),
        ({80: "Name: Annabel Lee", 800: "Annabel Lee", 1200: "Annabel"}, []),
        ({800: "Tom Baker", 1200: "Mei Chen"}, ["Baker, Tom"]),
    ],
    ids=["like a title", "in a title", "several fields", "again below", "roster and footer"],
)
def test_no_name_is_taken_for_an_answer(private, roster):
    public = {**QUESTIONS, 225: "Work out each answer."}
    pixels = np.array(page_with(private | public))

    sheet = read_sheet(pixels, roster)

    assert [crop.shape[1] < 90 for crop in sheet.crops.values()] == [True, True]
    assert [each.answer for each in sheet.questions] == ["7", "12"]
