"""Choose the readers, and fix in code what would otherwise cost them a round."""

import asyncio
from typing import TypedDict

from quorum.nodes.stage import stage
from quorum.schemas.transcription import Picture, Reader, Transcription
from quorum.schemas.vision import VisionState
from quorum.tools.models.prompt import digest
from quorum.tools.pages.uploads import recall_reading, upload_at
from quorum.tools.session import Session

_READERS_VERSION = 3
"""Raise it when the readers improve, so that older readings are not recalled."""


class Update(TypedDict, total=False):
    pictures: list[Picture]
    page: str
    has_drawing: bool
    waiting: list[Reader]
    readings: list[Transcription]
    notes: list[str]
    cache_key: str
    transcription: Transcription


@stage
async def tidy(state: VisionState, session: Session) -> Update:
    """Recall an earlier reading of this picture, or else fix its rotation, skew, shadow and polarity."""
    session.working("Preparing the picture")
    ledger, model = session.ledger, session.model("vision")
    upload = await upload_at(state.image, ledger)
    waiting: list[Reader] = ["mathpix"] if session.resources.credentials.has_mathpix else []
    waiting += ["ocr"] if model.provider == "embedded" else ["vision model", "ocr"]
    pictures = [Picture(name="image_1", stored=upload.picture, made_by="the upload")]
    key = digest(_READERS_VERSION, state.image, waiting, model.name)
    if earlier := await recall_reading(ledger.store, key):
        session.finished("this picture has been read before")
        recalled = {"pictures": pictures, "cached": True, "cost_usd": 0.0}
        return {"transcription": earlier.model_copy(update=recalled)}

    await session.start_clock(["vision"] if "vision model" in waiting else [])
    url, done, has_drawing = await asyncio.to_thread(_tidied, await ledger.text(upload.picture))
    notes = [f"The picture was {', '.join(done)}."] if done else []
    if done:
        pictures.append(Picture(name="image_2", stored=await ledger.keep(url), made_by=", ".join(done)))
        session.finished(", ".join(done))
    readings = []
    if upload.text_layer:  # OCR costs nothing and is check enough for a PDF's own text, so it goes first
        readings = [Transcription(reader="text layer", text=upload.text_layer)]
        waiting = ["ocr", *waiting[:-1]]
    return {
        "pictures": pictures,
        "page": pictures[-1].name,
        "has_drawing": has_drawing,
        "waiting": waiting,
        "readings": readings,
        "notes": notes,
        "cache_key": key,
    }


def _tidied(url: str) -> tuple[str, list[str], bool]:
    from quorum.tools.pages.images.ink import Ink
    from quorum.tools.pages.images.pixels import from_url, to_url
    from quorum.tools.pages.readers.upright import tidied

    pixels, done = tidied(from_url(url))
    return to_url(pixels, longest=3000) if done else url, done, bool(Ink.of(pixels).drawings())
