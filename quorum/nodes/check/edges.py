"""Where the check graph goes next."""

from typing import Literal

from quorum.nodes.check.translate import TRIES
from quorum.schemas.check import CheckState


def after_exact(state: CheckState) -> Literal["symbolic", "prepare", "__end__"]:
    if state.needs == "algebra":
        return "symbolic"
    return "prepare" if state.needs == "translation" and state.options.use_model else "__end__"


def after_translate(state: CheckState) -> Literal["judge", "report"]:
    return "report" if state.halt else "judge"


def after_judge(state: CheckState) -> Literal["translate", "report"]:
    return "translate" if state.needs and len(state.rejected) < TRIES else "report"
