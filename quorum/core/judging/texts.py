"""Compare answers that are not both mathematics: words, choices and times of day."""

import re

from quorum.core.bounds.errors import TooLarge, Unreadable
from quorum.core.expressions.grammar import Dialect, read
from quorum.core.expressions.tree import Name, units_in, unknowns
from quorum.core.judging import words
from quorum.core.judging.answers import Answer
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.prose.choices import choice_letter, cleaned
from quorum.core.prose.clock import time_of
from quorum.core.prose.final_answer import final_answer_in

_MAY_BE_TEXT = re.compile(r"^[^\d=+*/^-]*$|:|[ap]\.?m\b|^\W*[A-E][).]|\\text|past|to |clock")
"""Letters alone, a time of day or a choice."""


def match_texts(first: Answer, second: Answer, options: Options) -> Outcome | None:
    """The verdict on answers that are not both mathematics. None if they are."""
    if first.reading and second.reading and not any(map(_MAY_BE_TEXT.search, (first.text, second.text))):
        return None
    a, b = cleaned(first.text), cleaned(second.text)
    outcome = words.match_choices(a, b) or words.match_times(a, b, options.problem)
    if outcome := outcome or words.match_letters(a, b, options.dialect.variables):
        return outcome
    for text, own, other in ((a, first, second), (b, second, first)):
        time = time_of(text)
        if time and not time.may_be_ratio and not (own.tree and other.tree and units_in(other.tree)):
            return unsure(f"I cannot tell whether {other} is a time of day.")
        is_choice = isinstance(own.tree, Name) and text.isupper() and choice_letter(text)
        if is_choice and other.value and not unknowns(other.value):
            return unsure(f"I cannot tell whether {other} is choice {own}.")
    if first.reading and second.reading:
        return None
    worded = words.canonical_words(a), words.canonical_words(b)
    if worded[0] and worded[1]:
        return words.match_words(worded[0], worded[1], options.problem)
    if a == b and a:
        return Outcome(True, "text", "They are the same text.")
    for phrase, own, other in ((worded[0], first, second), (worded[1], second, first)):
        if not (phrase and other.value) or words.may_mean(phrase, other.value):
            continue
        meant = own is first or "\\text" in own.text  # Otherwise it may be a misspelt number, or "idk".
        is_number = not unknowns(other.value)
        if words.is_definite(phrase) and (is_number or other.tree != other.value or len(str(other)) > 3):
            return Outcome(False, "text", f"'{phrase}' is not {other}.")
        if meant and " " not in phrase and is_number:
            return Outcome(False, "text", f"'{phrase}' is not {other}.")
    if first.reading or (worded[0] and not second.reading):
        return unsure(f"I cannot read the given answer. {_why(second.text)}")
    return unsure(f"I cannot read the expected answer. {_why(first.text)}")


def _why(text: str) -> str:
    try:
        read(final_answer_in(text, Dialect())[-1].value if re.search(r"\s", text) else text)
    except (Unreadable, TooLarge) as error:
        return str(error)
    return "It is not written in this locale's way."
