"""LaTeX as MathML, with a guess at its width, since a browser does not break a line of it."""

import re
from contextlib import suppress
from xml.etree import ElementTree

from latex2mathml.converter import convert

from quorum.core.bounds.errors import CoreError
from quorum.core.expressions.grammar import parse
from quorum.core.expressions.latex import latex as as_latex
from quorum.core.expressions.printing import pretty

_EM_A_CHARACTER, _EM_AROUND_A_SIGN, _SCRIPT_SIZE = 0.67, 0.55, 0.8


def mathml_of(latex: str) -> tuple[str, float]:
    """The markup and its width in em. Nothing, if it cannot be typeset or would not be well formed."""
    try:
        markup = convert(latex).replace('display="inline"', 'display="inline" displaystyle="true"')
        return markup, round(_width(ElementTree.fromstring(markup)), 1)
    except Exception:  # the converter's errors share no base
        return "", 0.0


def mathml_of_text(text: str) -> str:
    """Nothing, unless the core reads the text and prints it back the same."""
    with suppress(CoreError):
        if pretty(tree := parse(text).tree) == text:
            return mathml_of(as_latex(tree))[0]
    return ""


def _width(element: ElementTree.Element) -> float:
    tag, widths = element.tag.rpartition("}")[2], [_width(child) for child in element]
    if tag in ("mfrac", "mtable", "munder", "mover", "munderover"):
        return max(widths, default=0) + 0.3
    if tag in ("msub", "msup", "msubsup"):
        return widths[0] + _SCRIPT_SIZE * max(widths[1:])
    if tag in ("msqrt", "mroot", "mtd"):
        return sum(widths) + 1
    if tag == "mspace":
        return float(found[0]) if (found := re.match(r"[\d.]+", element.get("width", ""))) else 0.0
    text = element.text or ""
    spaced = tag == "mo" and text not in "()[]|"
    return sum(widths) + len(text) * _EM_A_CHARACTER + (_EM_AROUND_A_SIGN if spaced else 0)
