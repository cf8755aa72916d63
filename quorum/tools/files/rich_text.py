"""Write out what a cell's formatting means: a raised 3 is a power, and what is struck through is deleted."""

import re
from contextlib import suppress
from itertools import groupby
from typing import Any

from openpyxl.cell.rich_text import CellRichText

_PLAIN = "0123456789+-−"
_RAISED = str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def as_meant(cell: Any) -> Any:
    """The value of an openpyxl cell, with any rich text as plain text."""
    font = None
    with suppress(IndexError):  # some programs write no fonts
        font = cell.font
    if not isinstance(cell.value, CellRichText):
        return "" if font and font.strike else cell.value
    # A run with no font of its own has the cell's.
    runs = [(getattr(run, "font", font), str(run)) for run in cell.value]
    kept = [(font and font.vertAlign, words) for font, words in runs if not (font and font.strike)]
    text = ""
    for height, alike in groupby(kept, key=lambda run: run[0]):
        words = "".join(words for _, words in alike)
        if height in ("superscript", "subscript") and (script := words.strip()):
            written = _raised(script, text) if height == "superscript" else _lowered(script)
            words = words.replace(script, written)
        text += words
    return text


def _raised(script: str, before: str) -> str:
    if not script.strip(_PLAIN):
        return script.translate(_RAISED)
    if before[-1:].isdigit() and script in ("o", "st", "nd", "rd", "th"):
        return "°" if script == "o" else script
    return f"^({script})" if re.search("[A-Za-z0-9α-ω¼-¾]", script) else script


def _lowered(script: str) -> str:
    return script.translate(_LOWERED) if script.isdigit() else f"_{{{script}}}"
