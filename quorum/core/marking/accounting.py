"""Account for every word and letter of a key and an answer. One that cannot be placed stops a mark.

Every list here names what is allowed, so a wording that nobody foresaw goes to review.
"""

import re
from contextlib import suppress
from difflib import get_close_matches

from quorum.core.bounds.errors import CoreError
from quorum.core.exercises.attempts import result_in, value_given
from quorum.core.exercises.task import Task
from quorum.core.exercises.vocabulary import MATHS, NUMBERS
from quorum.core.expressions.grammar.numerals import NUMBER_WORDS, PART
from quorum.core.expressions.grammar.vocabulary import FUNCTIONS, NAMED_VALUES, PHRASE, SPELLED, is_word
from quorum.core.expressions.tree import units_in, unknowns
from quorum.core.prose.clock import time_of
from quorum.core.prose.directions import WAY, way_named, ways_in, with_compass_spelt
from quorum.core.prose.mentions import numbers_in
from quorum.core.prose.precision import precisions_in
from quorum.core.prose.things import is_plural, stem, stems_in
from quorum.core.units import Unit, read_unit
from quorum.core.units.vocabulary import PHRASE as UNIT_PHRASE

_FRAMING = (
    "the an it its is are was were be so and of to in on at for with that thats this there we my he she they "
    "has have had will would get gets got gives makes equal equals answer ans final result solution "
    "solutions value think therefore hence thus then because about approx approximately roughly exactly "
    "total altogether all by as im ive id pretty sure maybe"
)
_NOTATION = (
    "or per out am pm noon midnight past clock oclock point whole wholes halves remainder rem recurring "
    "square sq cubic unit units percent pence pound pounds power root roots negative"
)
_PLAIN = frozenset(_FRAMING.split())
"""These put a value forward, and say nothing of what it is."""
_READ = frozenset([*_NOTATION.split(), *FUNCTIONS, *NAMED_VALUES, *SPELLED, *NUMBER_WORDS, *NUMBERS])
_WORD = re.compile(rf"(?i)(?<![a-z\\])(?:{WAY}|[^\W\d_²³]+(?:['’][a-z]+)?)(?![a-z])")
_VERDICT = re.compile(r"(?i)\W*(yes|no|true|false)\b(?! (?:real )?(?:sol|root))\W*(.*)")
_ASKS_WHY = re.compile(r"(?i)\b(?:explain|reasons?|justify|why|show (?:that|how)|prove)\b")
_HOW_MUCH = re.compile(r"(?i)\bhow (?:many|much|far|long)\b(?!.*\b(?:or|which|who|direction)\b)[^.?]*\W*$")
_LABEL = re.compile(r"^[A-Za-z' ]+(?<! [xy] )(?<! [xy])(?:=|:| is )")
_NAMING = re.compile(
    r"\b(?:positive|negative)(?=\W*$)|(?<=[a-z]{2} )[A-H]\b(?! ?(?:[-+=*/^(:\d]|is\b))|^[A-H](?= by |, )"
    r"|(?:(?<=°)|(?<=° ))[NSEW]$"
)
"""These look like mathematics, but say which one: "3 C positive", "shop B", "A by £2"."""
_NEAR_SPELLING = 0.8


def unit_named(text: str) -> Unit | None:
    """The unit that the whole text is."""
    with suppress(CoreError):
        unit = read_unit(text)
        return unit if unit.parts and not unit.labels else None
    return None


def _telling(text: str) -> list[re.Match[str]]:
    """Its words, apart from mathematics, units and plain framing."""
    naming = list(_NAMING.finditer(text))
    for _, start, end in precisions_in(text):
        text = text[:start] + " " * (end - start) + text[end:]
    for pattern in (UNIT_PHRASE, PHRASE):
        for found in pattern.finditer(text):
            if not text[: found.start()][-1:].isalpha():
                text = text[: found.start()] + " " * len(found[0]) + text[found.end() :]
    words = [found for found in _WORD.finditer(text) if ways_in(found[0]) or _tells(found[0])]
    return sorted({each.start(): each for each in (*words, *naming)}.values(), key=re.Match.start)


def _tells(word: str) -> bool:
    low = re.sub("['’]", "", word.lower())
    if low in _PLAIN or low in _READ or re.fullmatch(rf"(?:{PART})s?", low):
        return False
    is_english = is_word(word) or (len(word) > 2 and word.istitle())
    return is_english and not (unit_named(word) or unit_named(low) or re.search("sin|cos|tan|sqrt", low[:5]))


def words_in(text: str) -> list[str]:
    """Its telling words in order, each in one spelling."""
    found = _telling(with_compass_spelt(text))
    return [word for each in found for word in ways_in(each[0]) or [stem(each[0].lower())]]


def without_words(text: str) -> str:
    """The value of `a loss of £15`."""
    text = with_compass_spelt(text)
    for found in reversed(_telling(text)):
        text = text[: found.start()] + text[found.end() :]
    kept = [word for word in text.split() if word.lower() not in _PLAIN - {"and", "in"}]
    return re.sub(r"^an? (?=[\d£$€])|[(\[] ?[)\]]", "", " ".join(kept)).strip(" ,.")


def needed_words(key: str, problem: str) -> list[str]:
    """Those that are part of a key's answer. Its label and the thing that it counts may be left out."""
    if not re.search(r"[\d=]", key):
        return []
    words, asked = words_in(key), _HOW_MUCH.search(problem)
    spare = set(words_in(asked[0])) if asked else set()
    if len(re.findall(r"\d+(?:[.,/]\d+)*", _LABEL.sub("", key))) == 1 or key.count("=") == 1:
        label, counted = _LABEL.match(key), re.search(r"\d ([a-z]+)\.?$", key)
        names = words_in(label[0]) if label and not re.search(r"(?i)\b(?:which|who|or)\b", problem) else []
        names += words_in(counted[1]) if counted and is_plural(counted[1]) else []
        spare |= {word for word in names if not way_named(word)}
    return [] if set(words) <= spare else words


def unplaced(task: Task, key: str, given: str) -> str:
    """Why the answer's words leave its mark in doubt. `key` is as the teacher wrote it."""
    if verdict := _VERDICT.fullmatch(key):
        return _unplaced_reason(task, verdict[2], given)
    if not re.search(r"\d", key) and (task.answer is None or words_in(key)):
        return ""  # Answers in words are compared whole.
    has_several = (task.has_parts or ":" in key) and len(numbers_in(given)) > 1
    if has_several and words_in(_LABEL.sub("", given)) and not words_in(key):
        return "The key does not say which value goes with which word."
    asked = _HOW_MUCH.search(task.problem)
    ways = {*words_in(key), *(words_in(asked[0]) if asked else ())}
    story = stems_in(task.problem) | set(words_in(key))
    counted = re.fullmatch(r"[\d.,]+ ([a-z]+)\.?", given)
    if counted and is_plural(counted[1]) and not (task.problem or words_in(key)):
        story |= set(words_in(counted[1]))
    if "how much" in task.problem.lower():
        story |= stems_in("pay paid spend spent cost")
    for word in words_in(given):
        is_way = bool(way_named(word)) or word in ("in", "out", "slowing", "attractive", "repulsive")
        is_misspelt = len(word) > 3 and get_close_matches(word, story, 1, _NEAR_SPELLING)
        if word not in ways and (is_way or len(word) == 1 or not (word in story or is_misspelt)):
            return "It says more than its answer."
    return ""


def _unplaced_reason(task: Task, wanted: str, given: str) -> str:
    """Code cannot mark a reason. One that was not asked for may only be about mathematics."""
    verdict = _VERDICT.fullmatch(given)
    reason = verdict[2] if verdict else ""
    if wanted.lower().split() == reason.lower().split() != []:
        return ""
    if wanted or _ASKS_WHY.search(task.problem):
        return "Its reason has to be read."
    known = stems_in(" ".join([task.problem, *MATHS, "only not isnt"]))
    return "" if set(words_in(reason)) <= known else "It says more than its answer."


def stray_letter(task: Task, given: str) -> str:
    """A letter that is in neither the key nor the question may be a times sign, a unit or a slip."""
    tree = value_given(task, result_in(task, given))
    if not (tree and task.answer) or re.fullmatch(r"(?i)\W*[a-h](?:(?:\W+|\W+and )[a-h])*\W*", task.key):
        return ""
    if time_of(given):
        return ""
    known = task.dialect.variables | unknowns(task.read(task.key) or task.answer)
    is_measure = units_in(task.answer) and not unknowns(task.answer)
    strays = unknowns(tree) - (frozenset() if is_measure else known)
    return f"I cannot tell what its {min(strays)} stands for." if strays else ""
