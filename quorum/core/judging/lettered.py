"""A choice's letter and the value beside it must be those of one choice of the question."""

import re
from collections.abc import Callable

from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.prose.choices import choices_in, last_choice

Verdict = Callable[[str, str], bool | None]


def doubt_about_letter(given: str, problem: str, is_same: Verdict) -> Outcome | None:
    """A doubt about "(B) 25" where the question has "(B) 23"."""
    choices = choices_in(problem)
    letter, value = last_choice(given) if choices else ("", "")
    if letter not in choices or not value:
        return None
    if own := is_same(choices[letter], value):
        return None
    is_another = any(is_same(each, value) for each in choices.values())
    if is_another or (own is False and re.match(r"\W*\d", value)):
        return unsure(f"Choice {letter} is {choices[letter]}, but the answer has {value} beside it.")
    return None
