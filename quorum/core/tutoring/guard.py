"""Check a reply before a pupil sees it."""

import re
from fractions import Fraction

from quorum.core.exercises.task import Task
from quorum.core.prose.mentions import find_quantities
from quorum.core.tutoring.leaks import answer_numbers, gives_away, mentions_of
from quorum.core.tutoring.lesson import Move
from quorum.core.working import check_document

MOST_SENTENCES = 3
LONGEST_REPLY = 600

PRAISED_TONES = ("correct", "progress")
"""The moves that answer something right."""

_PRAISING_WORDS = (
    r"correct(?:ly)?|exactly|perfect(?:ly)?|excellent|brilliant|great|awesome|amazing|fantastic|wonderful"
    r"|super|superb|terrific|bravo|congrat\w+|well done|spot on|nailed|way to go|good|nice(?:ly)?|lovely"
    r"|impressive|clever|smart|yes|yep|yeah|absolutely|indeed|bingo|that works"
)
_SUCCESS = r"you(?:'ve| have)? (?:got|did|solved|cracked) (?:it|this)|that(?:'s| is) (?:it|the answer)"
_RIGHT = r"(?:that's|you're|you are|it's|is|quite|all|absolutely) (?:right|true)|right (?:answer|track|idea)"
_UNDENIED = r"(?<!not )(?<!n't )(?<!not quite )"
_PRAISE = re.compile(
    rf"{_UNDENIED}\b(?:{_PRAISING_WORDS}|{_SUCCESS}|{_RIGHT})\b|(?:^|[.!?] )right\b|[👍✅✔✓🎉⭐🌟👏💯]", re.I
)
_BLAME = re.compile(
    r"\b(?:wrong|incorrect|not (?:quite|right|correct)|isn't (?:right|correct)|mistake|try again)\b", re.I
)
_MARKUP = re.compile(r"https?:|www\.|</?[a-z]+[^<>]*>|```|[\x00-\x1f\x7f-\x9f]", re.IGNORECASE)


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.?!])[\"”')]?\s+", text.strip())


def fault(reply: str, move: Move, task: Task, *, may_tell: bool) -> str | None:
    """Why no pupil may see this reply, whoever wrote it."""
    if not reply or len(reply) > LONGEST_REPLY or len(sentences(reply)) > MOST_SENTENCES:
        return "it is not one to three sentences"
    told = re.sub(re.escape(move.question), "", reply, flags=re.IGNORECASE).replace("’", "'")
    new = told if move.quotes else reply
    for echo in move.echoes:
        new = new.replace(echo, "that")
    if not may_tell and gives_away(new, task):
        return "it gives the answer away"
    if move.tone not in PRAISED_TONES and _PRAISE.search(told):
        return "it praises what was not right"
    if re.search(r"\d", told) and (false := check_document(told, options=task.options).first_false):
        return f"the calculation {false.text} is false"
    return None


def rewording_fault(
    reply: str, draft: str, move: Move, task: Task, message: str, *, may_tell: bool
) -> str | None:
    """A model's wording must also say what the draft says, and no more."""
    if found := fault(reply, move, task, may_tell=may_tell):
        return found
    if _MARKUP.search(reply):
        return "it is not plain text"
    if _BLAME.search(reply):
        return "it gives a verdict of its own"
    is_reworded = move.exact and not reply.lower().endswith(move.question.lower())
    if move.question and ("?" not in reply or is_reworded):
        return "it does not ask the question"
    if _numbers(reply) - _numbers(draft) - _numbers(message) - task.numbers:
        return "it brings in numbers of its own"
    values = [] if may_tell else answer_numbers(task)
    if len(mentions_of(values, reply, task)) > len(mentions_of(values, draft, task)):
        return "it gives the answer away"
    return None


def _numbers(text: str) -> set[Fraction]:
    return {each.value for each in find_quantities(text) if each.text.lower() != "one"}
