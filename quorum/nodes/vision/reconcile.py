"""Make one transcription of the readings, and say what is in doubt."""

import asyncio
from typing import TypedDict

from langgraph.types import Overwrite

from quorum.core.prose.transcripts import disagreements, misread_labels
from quorum.nodes.stage import stage
from quorum.nodes.vision.readers import NAMES
from quorum.schemas.transcription import Transcription
from quorum.schemas.usage import Totals
from quorum.schemas.vision import VisionState
from quorum.tools.pages.uploads import remember_reading
from quorum.tools.session import Session

_SURE = {"ocr": 0.9, "mathpix": 0.7}
"""Below this confidence a reading is no check on another, and alone it is in doubt."""
_MOST_NAMED = 4


class Update(TypedDict, total=False):
    transcription: Transcription
    outage: Overwrite


@stage
async def reconcile(state: VisionState, session: Session) -> Update:
    """Take the text from the first reader, the diagram from the model, and compare the numbers."""
    if state.halt:
        return {}
    reading = await asyncio.to_thread(_reconciled, state)
    if not state.failed:
        await remember_reading(session.ledger.store, state.cache_key, state.run.id, reading)
    checked = f", and checked against {NAMES[reading.checked_by]}" if reading.checked_by else ""
    session.finished(f"read by {NAMES[reading.reader]}{checked}")
    cost = Totals.of(session.ledger.calls).cost_usd
    update: Update = {
        "transcription": reading.model_copy(update={"pictures": state.pictures, "cost_usd": cost})
    }
    if reading.text and not reading.doubts:  # the reader that was out of service was not missed
        update["outage"] = Overwrite("")
    return update


def has_diagram(state: VisionState) -> bool:
    """A model that looked and saw none is believed over the strokes that code found."""
    looked = [each.has_diagram for each in state.readings if each.reader == "vision model"]
    return looked[0] if looked else state.has_drawing or any(each.has_diagram for each in state.readings)


def _reconciled(state: VisionState) -> Transcription:
    first, *others = state.readings
    diagram = next((each.diagram for each in state.readings if each.diagram), "")
    second = next((each for each in others if each.text and _is_sure(each)), None)
    seen = [each for each in state.readings if each is first or each.reader == "vision model"]
    unreadable = list(dict.fromkeys(item for each in seen for item in each.unreadable))
    doubts = [f"Not read for sure: {item}" for item in unreadable]
    if second:
        ours, theirs = disagreements(
            first.text,
            second.text,
            beside_first=" ; ".join([diagram, *first.labels]),
            beside_second=" ; ".join([second.diagram, *second.labels]),
        )
        doubts += _disagreement(first, ours, second, theirs)
    elif first.text and not _is_sure(first):
        doubts.append(f"The writing was hard for {NAMES[first.reader]} to read.")
    describer = next((each for each in state.readings if each.diagram), first)
    for other in state.readings:
        ours, theirs = misread_labels(diagram, " ; ".join(other.labels), first.text)
        doubts += _disagreement(describer, ours, other, theirs)
    if has_diagram(state) and not diagram:
        doubts.append(f"The picture has a diagram, which {NAMES[first.reader]} cannot understand.")
    return first.model_copy(
        update={
            "diagram": diagram,
            "has_diagram": has_diagram(state),
            "unreadable": unreadable,
            "checked_by": second.reader if second else None,
            "doubts": doubts,
            "notes": state.notes,
        }
    )


def _disagreement(
    first: Transcription, ours: list[str], second: Transcription, theirs: list[str]
) -> list[str]:
    one, other = (", ".join(each[:_MOST_NAMED]) or "no such number" for each in (ours, theirs))
    doubt = f"The readers disagree: {NAMES[first.reader]} has {one}, and {NAMES[second.reader]} has {other}."
    return [doubt] if ours or theirs else []


def _is_sure(reading: Transcription) -> bool:
    return reading.confidence is None or reading.confidence >= _SURE.get(reading.reader, 0)
