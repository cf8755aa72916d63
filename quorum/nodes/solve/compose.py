"""Make the problem out of what was read from the picture and what the user typed."""

import re
from typing import TypedDict

from quorum.core.prose.transcripts import without_label
from quorum.errors import InputError
from quorum.nodes.solve.intake import clean_problem
from quorum.nodes.stage import stage
from quorum.schemas.solve import SolveState, Verdict
from quorum.schemas.transcription import Transcription
from quorum.tools.session import Session

_POINTS_AT_DIAGRAM = re.compile(
    r"\b(?:shown|diagram|figure|fig|graph|chart|plot|picture|sketch|illustrated|pictured|circuit)\b"
    r"|\b(?:below|above)[.,:?]|\bth(?:is|ese)\b",
    re.IGNORECASE,
)
_ONLY_ASKS = re.compile(
    r"(?:please )?(?:solve|answer)(?: (?:it|this|the))?(?: problem| question)?(?: please)?\W*", re.I
)

_DESCRIBE_IT = "Describe it in words, or have one set up with OPENAI_API_KEY or GOOGLE_API_KEY."


class Update(TypedDict, total=False):
    problem: str
    verdict: Verdict


@stage
async def compose(state: SolveState, session: Session) -> Update:
    """Fail if nothing was read, or if the problem rests on a diagram that no reader understood."""
    reading = state.transcription
    if reading is None:
        return {"verdict": Verdict(status="failed", error=state.halt)}
    typed = "" if _ONLY_ASKS.fullmatch(state.typed) else state.typed
    problem = "\n\n".join(filter(None, [without_label(reading.written()), typed]))
    try:
        if error := _obstacle(reading, problem):
            raise InputError(error)
        return {"problem": clean_problem(problem)}
    except InputError as fault:
        return {"verdict": Verdict(status="failed", error=str(fault))}


def _obstacle(reading: Transcription, problem: str) -> str | None:
    needs_it = _POINTS_AT_DIAGRAM.search(problem) or not re.search(r"\d", problem)
    if reading.has_diagram and not reading.diagram and needs_it:
        failures = [note for note in reading.notes if " failed: " in note]
        advice = failures[-1] if failures else _DESCRIBE_IT
        return f"The problem rests on a diagram, which only a vision model can understand. {advice}"
    return None if reading.text or reading.diagram else "Nothing could be read in the picture."
