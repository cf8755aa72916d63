"""Set aside the punctuation, emphasis and smileys round an answer. Some of them also read as mathematics."""

import re

_SMILEY = re.compile(r"(?:[:;=]-?[)(DPpO/]+|(?<= )(?::3|<3|[xX]D|\^_*\^))(?=[\s!?.]*$)")
_EMPHASIS = re.compile(r"(?<![\w)*])(\*+|_+)(?=\S)([^*_]+)\1(?![\w(])")
_ANYWHERE = re.compile(r"[!?¡¿‼\"“”«»`]")
_BEFORE = re.compile(r"^(?:[-=]+>|[-–—]{2,}|[-–—] |\.{2,}|>>+|[^\w(\[{|£$€+\-−–—.√∛±<>≤≥\\∫])+")
_AFTER = re.compile(r"[^\w)\]}|%°£$€∞\u0300-\u036f]+$")
_BETWEEN_A_PAIR = re.compile(r"(?:-(.+)-|>(.+)<|<(.+)>|\|(.+)\|)")


def undecorated(given: str) -> str:
    """The 36 of `36!`, `*36*` and `36 :)`. A sign, a bracket or a unit's symbol stays."""
    text = _ANYWHERE.sub("", _EMPHASIS.sub(r"\2", _SMILEY.sub("", given))).strip()
    if paired := _BETWEEN_A_PAIR.fullmatch(text):
        text = "".join(paired.groups(""))
    return _AFTER.sub("", _BEFORE.sub("", text)).strip()
