"""A numeral must be written in the key's base."""

import re

from quorum.core.expressions.tree import Number
from quorum.core.judging.answers import Answer
from quorum.core.judging.outcome import Outcome
from quorum.core.text.notation import normalise

_BASE = re.compile(r"(?<![\w^.])\d+ ?_ ?[{(]? ?(\d+)")


def in_another_base(keys: list[Answer], answers: list[Answer], outcome: Outcome) -> Outcome | None:
    """A fault of form, if the values agree and the bases that are written do not."""
    if not all(any(re.search("[_₀-₉]", each.text) for each in side) for side in (keys, answers)):
        return None
    wanted, used = (
        {base for each in side for base in _BASE.findall(normalise(each.text))} for side in (keys, answers)
    )
    values = {each.tree.value if isinstance(each.tree, Number) else None for each in keys + answers}
    if wanted and used and wanted != used and (outcome.holds or (len(values) == 1 and None not in values)):
        return Outcome(
            False, "structure", f"The value is right, but is not in base {' and '.join(sorted(wanted))}."
        )
    return None
