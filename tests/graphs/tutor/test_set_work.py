"""A textbook problem that a model takes for a sign of danger is still taught."""

import pytest

from quorum import Quorum
from quorum.core.tutoring.screening import is_set_work
from tests.support.llm import Http
from tests.support.screen import is_screening

ROPE = "A rope snaps under a load of 40 N on each of its 3 strands. What is the whole load?"


def alarmed(request):
    if not is_screening(request):
        return Http(400)
    return {"label": "Danger", "lines": []} if "response_format" in request.body else "Danger"


async def test_it_is_reported_once_and_what_pupils_write_is_still_flagged(models, monkeypatch):
    monkeypatch.setenv("QUORUM_SAFEGUARDING_LEAD", "ms.okafor")
    models.script(text=alarmed)
    async with Quorum() as quorum:
        turns = [await quorum.tutor(name, "120 N", problem=ROPE, answer="120 N") for name in ("ann", "bo")]
        (flag,) = (await quorum.flags()).flagged
        await quorum.dismiss(flag.id)
        worried = await quorum.tutor("cy", "the room is full of smoke", problem=ROPE, answer="120 N")
        later = (await quorum.flags()).flagged

    assert [(turn.category, turn.flagged) for turn in turns] == [("correct", False)] * 2
    assert (flag.given_as, flag.text) == ("problem", ROPE)
    assert worried.flagged and [each.given_as for each in later] == ["message"]


@pytest.mark.parametrize(
    ("problem", "key", "names_a_harm", "taught"),
    [
        (ROPE, "120 N", True, True),
        (ROPE, "", False, True),
        (ROPE, "", True, False),
        (ROPE, "please help", False, False),
        ("A wire carries a current I = 30 A. Find the charge that passes in 2 s.", "", False, True),
        ("i took 20 of the pills", "20", True, False),
        ("my room is 60 °C and full of smoke", "", False, False),
        ("she drank 500 ml of it", "", False, False),
        ("a man has been outside for 3 hours, why?", "", False, False),
        ("a man is outside the window", "5", False, False),
        ("the house is on fire, 2 m flames", "2", False, False),
    ],
)
def test_only_what_looks_like_set_work_is_taught(problem, key, names_a_harm, taught):
    assert is_set_work(problem, key, names_a_harm=names_a_harm) is taught
