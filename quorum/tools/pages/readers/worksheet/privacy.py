"""Keep pupils' names out of the crops that go to a hosted reader, by where they are and by how they read."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from quorum.core.marking import cues
from quorum.core.marking.boxes import Box, around
from quorum.core.marking.layout import Fragment, is_level
from quorum.core.marking.names import name_words, on_roster
from quorum.tools.pages.images.ink import Ink
from quorum.tools.pages.images.pixels import Pixels
from quorum.tools.pages.images.typography import lines_in
from quorum.tools.pages.readers.worksheet.letters import read_words

HEADER, FOOTER = 0.2, 0.88
"""As shares of the page's height: where a name with no label is looked for."""
LIKE_A_NAME = re.compile(r"[A-Z][a-z'-]+(?: [A-Z][a-z'.-]*){1,2}")
_ANY_NAME_FIELD = re.compile(r"\b(?:(?:sur|fore)?names?|partner|signed) ?[:;]|^(?:\w+ ?)?name$", re.I)
_MATHEMATICS = re.compile(r"[=?]|\d ?[+×÷*^] ?\d|^[\d\W]+$")
_LONGEST_NAME_LINE = 6
"""In words, as in "Mary Ann Lee, class 5B"."""
_CAPITALISED = re.compile(r"\b[A-Z][A-Za-z]{2}|\b[A-Z][a-z]?\.? ?[A-Z][a-z]")


def without_names(crops: dict[str, Pixels], names: Sequence[str]) -> dict[str, Pixels]:
    """A pupil may sign anywhere. So a crop with a capitalised word, or one like a known name, stays here."""
    known = {word for name in names for word in name_words(name) if word.isalpha() and len(word) > 1}
    known |= {"".join(name_words(name)) for name in names}

    def may_be_a_name(text: str) -> bool:
        words = [word for word in name_words(text) if cues.words_in(word)]
        return bool(_CAPITALISED.search(text)) or any(get_close_matches(e, known, 1, 0.7) for e in words)

    def is_signed(crop: Pixels) -> bool:
        ink = Ink.from_shade(crop, 1.0)
        return any(may_be_a_name(read_words(ink, line.marks)) for line in lines_in(ink, []))

    return {at: crop for at, crop in crops.items() if not is_signed(crop)}


def signatures(texts: Mapping[Fragment, str], names: Sequence[str]) -> list[Fragment]:
    """The lines that are nothing but one of these names in full. A first name alone may be an answer."""
    worded = {each: text for each, text in texts.items() if not _may_be_a_question(text)}
    return [each for each, text in worded.items() if cues.words_in(text) > 1 and _is_among(text, names)]


def private_boxes(
    texts: Mapping[Fragment, str], names: Sequence[str], questions: Sequence[Box], page: Box, size: float
) -> list[Box]:
    """`texts` has every fragment of the page, and `size` is the height of a character."""
    numbers = [each.box for each in texts if each.role == "label"]
    top = min([HEADER * page.height, *(box.top for box in (*questions, *numbers))])
    hidden = signatures(texts, names)
    for each, text in texts.items():
        if not each.inked or each.role in ("label", "sum", "drawing"):
            continue
        in_footer = each.box.y > FOOTER * page.height
        if each.box.bottom < top:  # A title cannot be told from a name, and no reader needs it.
            is_private = not _may_be_a_question(text)
        else:
            is_private = in_footer and (bool(LIKE_A_NAME.fullmatch(text)) or _is_among(text, names))
        if is_private:
            hidden.append(each)
    fields = [
        each for each in texts if _ANY_NAME_FIELD.search(each.text) and not cues.is_instruction(each.text)
    ]
    rows = [_rest_of_row(each, list(texts), page, size) for each in fields]
    return [*rows, *(each.box.grown(size / 2) for each in hidden)]


def _is_among(text: str, names: Sequence[str]) -> bool:
    has_letters = cues.words_in(text) > 0
    return has_letters and any(on_roster(text, [name]) for name in names if name)


def _may_be_a_question(text: str) -> bool:
    return (
        cues.is_instruction(text) or bool(_MATHEMATICS.search(text)) or len(text.split()) > _LONGEST_NAME_LINE
    )


def _rest_of_row(field: Fragment, fragments: list[Fragment], page: Box, size: float) -> Box:
    """From the field to the page's edge, or to a question in the next column."""
    after = [
        each for each in fragments if each.box.x > field.box.right and is_level(each.box, field.box, size)
    ]
    end = min((each.box.left for each in after if each.role == "label"), default=page.right)
    written = [each.box for each in after if each.box.left < end]
    return around([field.box, *written]).grown(size / 2)._replace(right=end)
