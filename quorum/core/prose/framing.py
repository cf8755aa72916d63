"""Account for the words that touch a reply's last box: the one before it, and the rest of its sentence.

A word can negate, scale or hedge a value in more ways than can be listed. So only known words may stand
there: those that frame an answer, those of the question, and a unit, which is compared.
"""

import re

from quorum.core.bounds.limits import MAX_LENGTH
from quorum.core.prose import vocabulary as v
from quorum.core.prose.commitment import COURTESY
from quorum.core.prose.offers import DRAWING, without_boxes
from quorum.core.prose.precision import split_precision
from quorum.core.prose.qualifiers import Stated, take_after, take_before
from quorum.core.prose.rivals import MARK, plain_sentences
from quorum.core.prose.signals import FUNCTION_OF
from quorum.core.prose.spans import is_mathematical
from quorum.core.prose.surroundings import COPULA, casts_doubt
from quorum.core.prose.things import changes_count, is_plural, stem
from quorum.core.units.parsing import scan_unit

_NEAR = 600
_FRAMES = re.compile(
    "|".join([
        v.ANSWER, v.QUANTITY, v.OF_A_QUANTITY, v.DETERMINER, v.PREPOSITION, v.CONNECTIVE, v.AUXILIARY,
        v.PERSON, v.YIELDS, v.WORKS, v.HAPPENS, v.FRAMING,
    ])
)  # fmt: skip
_OPERATES = re.compile(
    r"negative|inverse|absolute|(?:add|subtract|multipl|divid|increas|decreas)\w*|plus|minus|times"
)
_SHIFTS = re.compile(r"take|give|or|up|down|more|less|off|other|another|possible|best|would|should")
"""Both kinds frame an answer elsewhere, but alone after one they would change it."""
_NEW_CLAUSE = re.compile(r"[,;:()\[\]–—]|\s-\s")
_EXPLAINS = re.compile(r"\W*(?:since|because|which|where|when|as|so|and|is the)\b", re.IGNORECASE)
WORD = re.compile(r"[^\W\d_]+(?:['’]\w+)?")
_NO_WORDS = re.compile(r"\\[A-Za-z]+|[_^]\{[^{}]*\}")
_TAG = re.compile(r"<\|\w+\|>|</?\w+>")
_LINE_GOES_ON = re.compile(r"^((?:[\s$*]|\\[\])])*)\n(?=[a-z]{2}|\()")
_LINE_LEADS_ON = re.compile(r"(?<=:)(?:[\s$*]|\\[\[(])*$")
_UNFINISHED = re.compile(r"^ [-+×*/^]$| (?:and|so|the|then)$|\banswer is\b[^\d#]*$")
_IN_A_SCALE = re.compile(r"\bin (hundred|thousand|\w+illion)s\b", re.IGNORECASE)
_METHOD = re.compile(r"(?:[\w'’]+ ){1,3}(?:rule|formula|theorem|law|identity|squares?|cubes) ?:", re.I)
_UNSPACED = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]+")
_UNSPACED_LINK = re.compile(r"(?<![不没])[是为為得有共了即于要需はが는은]$|答案$|答$|答え$")
_COUNTERS = re.compile(r"(?:[个個人种種只本次条张名岁天米元円개명]|美元|です|である|입니다)+")
"""In Chinese, Japanese and Korean, these only say what is counted, or end the sentence."""


def unaccounted_words(reply: str, question: str, answer: str) -> str:
    """The words beside the last box that may do something to its value. Empty if there are none."""
    earlier, mark, later = without_boxes(DRAWING.sub("\n", reply))[1].rpartition(MARK)
    if not mark:
        return ""
    own = stems(re.sub(r"\w+ly\b", "", earlier[-MAX_LENGTH:]))  # An adverb may be a hedge.
    earlier = _LINE_LEADS_ON.sub(" ", earlier[-_NEAR:].replace(MARK, "#").replace("e.g.", "eg"))
    text = _TAG.sub("\n", earlier + MARK + _LINE_GOES_ON.sub(r"\1 ", later[:_NEAR]))
    working, _, rest = _NO_WORDS.sub(" # ", " \n".join(plain_sentences(text))).partition(MARK)
    lead, rest = " ".join(working.rpartition("\n")[2].split()), rest.partition("\n")[0]
    known = stems(f"{question} {answer}")
    if (scale := _IN_A_SCALE.search(f"{lead} {rest}")) and scale[1].lower() not in known:
        return scale[0]
    if re.search(r"\b(?:negative|minus) ?:?$", lead) and not re.match(r"-|\D*$", answer):
        return "negative"
    is_derived = bool(re.search(rf"[=≈]\W*{re.escape(answer)}(?!\w|\.\d)", earlier))
    before = _unknown_before(
        lead,
        known,
        is_derived=is_derived,
        has_working=bool(re.search(r"[\d=]", earlier)),
    )
    return before or _unknown_after(rest, question, known, own)


def stems(text: str) -> set[str]:
    return {_root(word) for word in WORD.findall(text)}


def _root(word: str) -> str:
    return stem(re.sub(r"(?<=\w{3})(?:(?:(?<=(.))\1)?(?:ed|ing)|['’]s)$", "", word.lower()))


def is_known(word: str, known: set[str]) -> bool:
    is_a_word = len(word) > 1 and not is_mathematical(word) and not re.fullmatch("[A-Z]{2,3}|d[a-z]", word)
    lower = re.sub("['’](?:s|ll|ve|re)$", "", word.lower())
    return not is_a_word or bool(_FRAMES.fullmatch(lower)) or _root(word) in known


def _unknown_before(lead: str, known: set[str], *, is_derived: bool, has_working: bool) -> str:
    """After some working, a heading or an opening phrase may have any words."""
    lead = take_before(Stated(""), lead)[1]
    if sign := re.search(r"(?<![-=])[<>]$|= ?[-−]$|\beg,?$", lead):
        return sign[0]
    found = re.search(rf"(?:(\S+) )?(?<!\S)({WORD.pattern}) ?([:,]?)$", lead)
    if not found or (found[3] and has_working) or _METHOD.fullmatch(lead):
        return ""
    last, word = found[1] or "", found[2]
    if _UNSPACED.fullmatch(word):
        return "" if _UNSPACED_LINK.search(word) else word
    if not is_known(word, known):
        is_english = re.search(r"\b(?:the|is|are|we|of|it|s?he|they)\b", lead, re.IGNORECASE)
        return "" if is_derived and not is_english else word
    if word in ("of", "from") and WORD.fullmatch(last) and not is_known(last, known):
        return f"{last} {word}"  # the negation of
    is_a_function = re.fullmatch(COPULA, last) and re.fullmatch(FUNCTION_OF, f"{word} of")
    return word if is_a_function and word != "negative" else ""


def _unknown_after(rest: str, question: str, known: set[str], working: set[str]) -> str:
    rest = " " + " ".join(rest.split()).replace(" ,", ",").rstrip(". ")
    if _UNFINISHED.search(rest) or _counts_another_thing(rest, question):
        return rest.strip()
    rest = re.sub(r"^ (?:hundred|thousand|\w+illion)\b", "", rest)  # A scale is applied to the value.
    if unit := scan_unit(rest, 1):
        rest = rest[unit[1] :]
    rest = split_precision("1" + take_after(Stated(""), rest)[1])[0][1:]
    for at, clause in enumerate(_NEW_CLAUSE.split(rest)):
        if COURTESY.fullmatch(clause) or re.match(
            r" which (?:matches|agrees with|satisfies) (?:the|our|all)\b", clause
        ):
            continue
        left = take_after(Stated(""), " " + clause.strip())[1]
        explains = bool(_EXPLAINS.match(clause) or re.search(r"[\d#=]", clause))
        things = {_root(word) for word in WORD.findall(left) if is_plural(word) and (explains or not at)}
        if not _only_frames(left, question, known | things | (working if explains or not at else set())):
            return clause.strip()
    return ""


def _counts_another_thing(rest: str, question: str) -> bool:
    """As "bags" does, where the question has bags too, and asks how many marbles."""
    asked = re.findall(r"[Hh]ow many ([a-z]+s) (?:do|does|did|are|is|will|were)\b", question)
    thing = "".join(rest.split()[:1]).strip(",")
    is_counted_there = is_plural(thing) and re.search(rf"\d {re.escape(thing)}\b", question)
    return bool(asked and is_counted_there) and not is_a_unit(thing) and _root(asked[-1]) not in stems(rest)


def _only_frames(clause: str, question: str, known: set[str]) -> bool:
    """A second value in it is no concern here: it is judged as a rival."""
    has_a_value = bool(re.search(r"[\d#=]", clause))
    is_a_reason = has_a_value and bool(re.search(r"=|\b(?:when|since|because)\b", clause))
    if has_a_value or re.search(r"\bin\b", clause):
        clause = " ".join(word for word in clause.split() if not is_a_unit(word))
    words = WORD.findall(clause)
    for last, word, following in zip(["", *words], words, [*words[1:], ""], strict=False):
        pairs = (f"{last} {word}", f"{word} {following}")
        is_quoted = any(pair.lower() in question.lower() for pair in pairs if pair == pair.strip())
        is_of_a_thing = bool(following) and (last == "the" or is_plural(following)) and is_known(word, set())
        if _UNSPACED.fullmatch(word):
            is_harmless = bool(_COUNTERS.fullmatch(word)) or word in question
        elif _OPERATES.fullmatch(word.lower()) or changes_count(word):
            is_harmless = is_a_reason or (is_quoted and not has_a_value) or (is_of_a_thing and bool(last))
        elif _SHIFTS.fullmatch(word.lower()) or casts_doubt(word):
            is_harmless = has_a_value or is_quoted or is_of_a_thing
        elif last in ("to", "that") and is_plural(words[0]):  # "ways to seat", "numbers that work"
            is_harmless = True
        elif word == "may":  # "the angle that may be used", but not "may be the answer"
            is_harmless = _root(last) in known
        else:
            is_harmless = (
                is_known(word, known)
                or last in ("his", "her", "their")
                or (not question and _is_the_story(last, word, following))
            )
        if not is_harmless:
            return False
    return True


def is_a_unit(word: str) -> bool:
    found = scan_unit(word, 0)
    return bool(found and found[1] == len(word))


def _is_the_story(last: str, word: str, following: str) -> bool:
    """With no question to show its words, "to seat", "red apples" and names are taken to be its own."""
    return last in ("to", "the") or is_plural(following) or word.istitle()
