"""Where the tutor graph goes next."""

from typing import Literal

from quorum.nodes.tutor.find_answer import needs_preparing
from quorum.schemas.tutor import TutorState


def after_screen(state: TutorState) -> Literal["support", "load", "save"]:
    if state.turn:
        return "save"
    return "support" if state.work.screened.flagged else "load"


def after_load(state: TutorState) -> Literal["find_answer", "extract", "save"]:
    if state.turn:
        return "save"
    return "find_answer" if needs_preparing(state.work.conversation) else "extract"


def by_content(state: TutorState) -> Literal["validate_answer", "validate_concept", "classify"]:
    kind = state.work.features.kind
    return "validate_answer" if kind == "answer" else "validate_concept" if kind == "concept" else "classify"
