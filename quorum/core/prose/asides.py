"""A model's reply without the forms that change nothing in its answer, but that `compare` is wary of."""

import json
import re
from contextlib import suppress

from quorum.core.bounds.limits import MAX_LENGTH
from quorum.core.prose.boxed import has_box
from quorum.core.prose.commitment import retracts
from quorum.core.prose.signals import DENIAL
from quorum.core.prose.spans import sentences
from quorum.core.prose.thinking import without_thinking
from quorum.core.text.notation import closing_brace

_TAG_BEFORE_WORDS = re.compile(r"<answer>(?=\s{0,9}(?:the )?(?:final )?answer\b)", re.IGNORECASE)
"""The words announce the answer, so the tag need not."""
_CONFIDENCE = re.compile(r"^\W{0,4}confidence\W{1,4}(?:[\d.]{1,6} ?%?|high)\W{0,4}$", re.I | re.MULTILINE)
_JSON = re.compile(r"(?:```(?:json)?\s{0,9})?(\{\s{0,99}\".*\})\s{0,9}(?:```)?", re.DOTALL)
_GLOSS = re.compile(r",? (?:i\.e\.,?|or (?:about|approximately|roughly)) (\d\S*?(?: \S+?)?)(?=\.?$)", re.M)
"""The value again in another form. In brackets, it is compared with the answer."""


def as_said(reply: str) -> str:
    said = _TAG_BEFORE_WORDS.sub("\n", without_thinking(reply))
    return _CONFIDENCE.sub("", _from_json(said)).replace("{:}", ":").strip()


def without_repeats(said: str) -> str:
    """Without the sentences that give the last box's value again and do not deny it."""
    start = said.rfind("\\boxed{") + len("\\boxed")
    if start < len("\\boxed") or len(said) - start > MAX_LENGTH or not (end := closing_brace(said, start)):
        return said
    rest = _GLOSS.sub(r" (\1)", said[end:])
    repeat = re.compile(rf"(?<![\w.]){re.escape(said[start + 1 : end])}(?!\.?\w)")
    for sentence in sentences(rest)[1:]:
        if repeat.search(sentence) and not (retracts(sentence) or re.search(DENIAL, sentence)):
            rest = rest.replace(sentence, "", 1)
    return said[:end] + rest


def _from_json(said: str) -> str:
    """An object with an `answer`, as a line for each field, with the answer last."""
    if found := _JSON.fullmatch(said):
        with suppress(ValueError):
            fields = json.loads(found[1], object_pairs_hook=tuple, parse_float=str, parse_int=str)
            lines = [(name.replace("_", " "), _flat(value)) for name, value in fields]
            lines.sort(key=lambda line: line[0].lower() in ("answer", "final answer"))
            text = "\n".join(f"{name}: {value}" for name, value in lines)
            if "answer" in lines[-1][0].lower() and has_box(text) == has_box(said):
                return text
    return said


def _flat(value: object) -> str:
    return ", ".join(map(_flat, value)) if isinstance(value, list | tuple) else str(value)
