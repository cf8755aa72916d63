"""Account for a pupil's words. Code cannot follow English, so any word that it cannot place stops a verdict.

Every list here names what is allowed. A wording that nobody foresaw gets a question, never praise or blame.
"""

import re
from difflib import get_close_matches

from quorum.core.exercises.vocabulary import NUMBERS, ideas_in
from quorum.core.expressions.grammar.numerals import PART
from quorum.core.prose.chat import after_corrections, without_hedges
from quorum.core.prose.mentions import find_quantities

_ROOT, _NEAR_SPELLING, _ALL_BUT_ONE = 4, 0.8, 0.88
_PAST = {
    "won": "win", "lost": "lose", "took": "take", "made": "make", "paid": "pay", "bought": "buy",
    "sold": "sell", "ate": "eat", "ran": "run", "went": "go", "drove": "drive", "rode": "ride",
    "kept": "keep", "caught": "catch", "found": "find", "flew": "fly", "swam": "swim", "gave": "give",
    "spent": "spend",
}  # fmt: skip
_SAYING = (
    "it is so he we me my am be to of in on at an as by do ok oh um er ur ya hm id im ive ill you your its "
    "itll thats that this the and but for with are was were does did now then will can could would wud "
    "should must might have has had she they them her his him hell shell theyll there theres theyre let "
    "lets sir miss all just really well very like got get gets gives give makes make equal equals comes "
    "came mean meant think thought reckon guess maybe probably probs prob pretty sure defo definitely idk "
    "dunno lol haha wow yay yes yeah yep okay erm umm hmm ugh wait sorry oops actually hang hold please "
    "right correct easy obviously finally gonna gotta need needs innit what ish roughly about around approx "
    "approximately exactly therefore hence thus tho though one ones"
)
_PLAIN = frozenset(_SAYING.split())
"""These put something forward, and say nothing of what it is."""
_REASON = re.compile(r"[ ,](?:because|cause|cuz|coz|cos|bc|since|by(?= \w+ing)|using)\b")
_JOINT = re.compile(r"[,;] |\. | (?:so|then|and (?:i |you |u |we )?g[eo]t|to get|which|it'?s|that'?s) ")
_NUMBER_WORD = re.compile(rf"(?:{PART})s?|halves")

OPERATING = (
    "add adding plus subtract minus take away off from times multiply multiplied divide share shared by into "
    "over half halve double squared first next start step both sides side everything together onto"
)
"""Words with which an operation is proposed."""


def _root(word: str) -> str:
    """One spelling for the forms of a word: "won" and "winning", or "weighs" and "weight"."""
    return re.sub(r"(?<=\w{3})(?:ing|ed|en|ies|es|ys|e|s|y)$", "", _PAST.get(word, word))[:_ROOT]


def _words(text: str) -> list[str]:
    found = re.findall(r"(?<![\d^])\b[a-z]{2,}\b", re.sub("['’]", "", text.lower()))
    return [short if (short := re.sub(r"([hkmsy])\1+$", r"\1", word)) in _PLAIN else word for word in found]


def telling(text: str) -> list[str]:
    """The words of a text that say something, apart from its numbers and their units."""
    text = re.sub(r"(?i)^(?:do|ca|should)n'?t (?=i |you |u |we )", "", text)  # "dont i add" suggests it
    for each in reversed(find_quantities(text)):
        unit = each.quantity.unit
        if unit.parts and not unit.labels:
            text = f"{text[: each.start]} 0 {text[each.end :]}"
    text = re.sub(r"(?<=\d),? not \S*\d", "", text)  # "42 not 48"
    return [
        word
        for word in _words(text)
        if not (word in _PLAIN or word in NUMBERS or _NUMBER_WORD.fullmatch(word))
    ]


def strangers(text: str, *known: str) -> list[str]:
    """The telling words of a text that are in none of the known texts, however they are spelt."""
    own = _words(" ".join(known))
    roots = set(map(_root, own))

    def is_meant_for_one(word: str) -> bool:
        if len(word) > _ROOT and any(each.endswith(word) for each in own):  # "buses" for "minibuses"
            return True
        alike = [each for each in (*own, *_PLAIN) if each[0] == word[0] and len(each) > _ROOT]
        return bool(get_close_matches(word, alike, 1, _NEAR_SPELLING if len(word) > _ROOT else _ALL_BUT_ONE))

    return [word for word in telling(text) if _root(word) not in roots and not is_meant_for_one(word)]


def statement(message: str) -> str:
    """The part that states the last value, without the working before it or a reason after it."""
    meant = after_corrections(message)
    text = (meant if meant == message else meant.removeprefix("no ")).lower()
    claim = _REASON.split(text)[0]
    text = claim if find_quantities(claim) or claim in ("yes", "no", "true", "false") else text
    text = without_hedges(text)
    for joint in reversed(list(_JOINT.finditer(text))):
        head, tail = text[: joint.start()], text[joint.end() :]
        if find_quantities(tail) and (find_quantities(head) or ideas_in(head)[0]):
            return tail
    return text
