"""What a problem tells the pupil to do: the form to write in, and the mathematics to work on."""

import re
from functools import lru_cache
from itertools import groupby

from quorum.core.algebra.calculus import has_calculus
from quorum.core.expressions.grammar import Dialect
from quorum.core.expressions.grammar.numerals import PART
from quorum.core.expressions.schoolwork import fingerprint, value_of
from quorum.core.expressions.tree import COLLECTIONS, Call, Name, Node, is_call, unknowns, unsigned
from quorum.core.judging.asked import asked_in
from quorum.core.judging.items import is_plain_number
from quorum.core.judging.layouts import are_written_alike
from quorum.core.judging.options import Options
from quorum.core.judging.outcome import Outcome, unsure
from quorum.core.prose.precision import precisions_in
from quorum.core.prose.spans import is_mathematical, sentences, try_read, words_of
from quorum.core.units.parsing import scan_unit

_LONGEST = 300
_WRITING = re.compile(
    r"(?:^|[,:] |\band |\bthen |\bhence )(?:(?:re)?writ|express|giv|leav|put|stat|conver|chang|turn|decompos"
    r"|split|resolv|(?:re)?arrang|reduc|simplif|us(?=e\b(?!.* to )))(?:e|t|y|t?ing|ying)?\b(?! down)"
    r"|\banswers?\b(?! the)|(?= as an? | in (?:[\w-]+ ){0,2}(?:form|notation)\b)",
    re.IGNORECASE,
)
"""What follows one of these may say how the answer is to be written."""
_HOW = r"as|in|into|to|with|without|using|over|so that|such that|should|must"
_PHRASE = re.compile(rf"(?:\b(?:{_HOW})|(?<=^use)) (?:(?!\b(?:{_HOW})\b|(?<=[a-z]): )[^,;?])+", re.IGNORECASE)
_FORM = r"(?:an? )?(?:simplified )?(?:fraction|decimal|percent(?:age)?|mixed number|integer|whole number)s?"
_UNDERSTOOD = re.compile(
    rf"(?:as|to|into) {_FORM}(?:,? or(?: {_FORM})?| of .*)?"
    r"|in (?:(?:its|their|the) )?(?:simplest|simplified|lowest|standard|decimal|exact) (?:form|terms)"
    r"|in scientific notation|(?:in terms|as a function) of .*|as a product of (?:its )?prime(?:s| factors)"
    r"|in (?:\w+ )?order\b.*|(?:in|to|with|using)? ?the (?!form\b|denominator|numerator|power|base).*"
    r"|(?:using|without|with) a calculator|as a single log\w*|with (?:\w+ )?units?|to \d.*"
    r"|to (?:find|solve|make|show|represent|describe|model)\b.*|with (?:slope|gradient|cent(?:re|er)) .*",
    re.IGNORECASE,
)
"""Phrases that are checked elsewhere, or that leave the form free."""
_PATTERN = re.compile(r"\bin the form:? (.+?)(?:,? (?:where|with|for|and|giving|stating)\b.*|[.?](?: .*)?)?$")
_DENOMINATOR = re.compile(
    rf"(?:\bdenominator (?:of )?|[?□_] ?/ ?)(\d{{1,9}})\b|\b(?:in|into|as|to) ((?:{PART})s|halves)\b"
)
_TASK = re.compile(
    r"(?:^|[.?] )(?:factori[sz]e|factor|simplify|expand|write|express|convert|round|evaluate|calculate"
    r"|work out|what is|differentiate|integrate):?(?: fully| the (?:ratio|fraction|expression))? (.+?)"
    r"(?: (?:to|as|in(?! total| all)|into) .*| fully| completely)?[.?]?$",
    re.IGNORECASE,
)
_PICKS = re.compile(r"\b(?:which|choose|pick|select|(?:larg|small|great|bigg)e(?:r|st)|least)\b", re.I)
_COPIED = Outcome(False, "structure", "That is the question again: it still has to be worked out.")


@lru_cache(maxsize=64)
def unread_instruction(problem: str) -> str:
    """The first phrase that may ask for a form, and is not wholly understood."""
    for sentence in sentences(problem[-_LONGEST:]):
        if " as a" in sentence and sentence not in asked_in(problem).question:
            continue  # "Treat the car as a particle."
        for _, start, end in reversed(list(precisions_in(sentence))):
            sentence = f"{sentence[:start]},{sentence[end:]}"
        writing = _WRITING.search(sentence)
        for found in _PHRASE.finditer(sentence, writing.start()) if writing else ():
            phrase = found[0].strip(" .")
            rest = phrase.partition(" ")[2]
            unit = scan_unit(rest, 0)
            is_a_unit = unit and unit[1] == len(rest) and not unit[0].labels
            if rest.strip("( ") and not is_a_unit and not _UNDERSTOOD.fullmatch(phrase):
                return phrase
    return ""


def only_rewrites(key: Node, options: Options) -> bool:
    """Whether the key is the problem's one piece of mathematics in another form, which is then the point."""
    pieces = _mathematics_in(options.problem) if len(options.problem) <= _LONGEST else []
    reading = try_read(pieces[0], options.dialect) if len(pieces) == 1 else None
    if (
        not reading
        or not (is_plain_number(reading.tree) or unknowns(key))
        or (is_call(reading.tree, "/") and reading.tree.style == "obelus" and not unknowns(key))  # a division
        or are_written_alike(reading.tree, key)
    ):
        return False
    return None not in fingerprint(key) and fingerprint(key) == fingerprint(reading.tree)


def pattern_in(problem: str, dialect: Dialect) -> tuple[str, Node] | None:
    """The `y = mx + c` of "in the form y = mx + c", as written and as read."""
    found = _PATTERN.search(problem)
    reading = found and try_read(found[1], Dialect(letter_units=False, decimal_comma=dialect.decimal_comma))
    return (found[1], reading.tree) if found and reading else None


def denominator_in(problem: str) -> int | None:
    """The 8 of "with denominator 8" and of "in eighths"."""
    if not (found := _DENOMINATOR.search(problem)):
        return None
    reading = try_read(f"1/{found[1]}" if found[1] else f"one {found[2]}", Dialect())
    part = value_of(reading.tree) if reading else None
    return part.denominator if part else None


def copies_the_question(given: Node, key: Node, options: Options) -> Outcome | None:
    """False if the answer is the very thing that is to be worked out, and a doubt if it may be."""
    problem = options.problem[-_LONGEST:]
    if not problem or given == key:
        return None
    if task := _TASK.search(problem):
        reading = try_read(task[1], options.dialect)
        if (reading and reading.tree == given) or (has_calculus(given) and not has_calculus(key)):
            return _COPIED
    is_worked = (
        isinstance(given, Call) and not is_call(given, *COLLECTIONS) and not isinstance(unsigned(given), Name)
    )
    if not is_worked or are_written_alike(given, key) or _PICKS.search(asked_in(problem).question):
        return None
    pieces = _mathematics_in(problem)
    readings = (try_read(piece, options.dialect) for piece in pieces)
    if not any(each and are_written_alike(each.tree, given) for each in readings):
        return None
    if is_plain_number(given):  # A story may give the very fraction that it asks about.
        return _COPIED if len(pieces) == 1 and len(sentences(problem)) == 1 and "?" not in problem else None
    return _COPIED if len(pieces) == 1 else unsure("The value is right, but it is copied from the question.")


def _mathematics_in(problem: str) -> list[str]:
    return [
        text
        for sentence in sentences(problem)
        for is_maths, words in groupby(words_of(sentence), _may_be_mathematics)
        if is_maths and not (text := " ".join(words).strip(".,:?")).isalpha()
    ]


def _may_be_mathematics(word: str) -> bool:
    letters = word.strip(".,:()")
    is_spoken = letters.isalpha() and len(letters) > 3
    return not is_spoken and (is_mathematical(word) or len(letters) == 1)
