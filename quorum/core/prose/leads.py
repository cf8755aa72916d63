"""Whether the words that lead up to a value put it forward as the answer. They are matched whole."""

import re
from dataclasses import replace
from functools import cache

from quorum.core.expressions.grammar.vocabulary import NOT_THINGS, SPELLED, is_word
from quorum.core.prose import clauses
from quorum.core.prose import vocabulary as v
from quorum.core.prose.qualifiers import Stated, take_before
from quorum.core.prose.spans import MATHS, is_mathematical, sentences
from quorum.core.prose.things import stem
from quorum.core.text.notation import normalise
from quorum.core.units.parsing import scan_unit

_compiled = cache(re.compile)
"""The patterns are long, and most answers have no lead."""
_KNOWN = (
    f"{v.ANSWER}|{v.QUANTITY}|{v.OF_A_QUANTITY}|{v.DETERMINER}|{v.PREPOSITION}|{v.AUXILIARY}|{v.PERSON}"
    f"|{v.YIELDS}|{v.ASSERTS}|values?|i|we|you|it|s?he|they|there|which|when|where|since|because|as|'s"
)
_CONCLUDES = re.compile(r"\b(?:then|therefore|thus|hence|finally)\b", re.IGNORECASE)
_STARTS_AFRESH = re.compile(
    r"(?:^|[,;#\d] ?|\band )(?:so|therefore|thus|hence|but)\b|, and\b|[⇒∴]", re.IGNORECASE
)
_OPEN_MATHS = re.compile(
    r"(?:(?<!\\)\$(?![\d.,]+(?: [a-z]{2}|[.,] ))|\\[(\[]|\\begin)(?:(?!\\end\{[ae]|\. [A-Z]).)*$", re.DOTALL
)
"""The start of the formula in which a value stands."""
_NEW_PARAGRAPH = re.compile(r"(?<=[.!?])\s*\n\s*(?=[A-Z][a-z]+\b)")
"""No formula runs across this, so a price before it does not open one."""
_SAID_OF_IT = re.compile(
    r" (?:is|are|was|were|as|(?:will|would|must) be) ((?:the|an?|my|our) [^.,\n]*)|[^.\n]*\bmy\b"
)
_BARE_NUMBER = re.compile(r"(?:\w ?= ?)?(?:[-\d.,/{} ^]|\\(?:[dt]?frac|sqrt|times|cdot|pi))+")
_NAMES_A_UNIT = re.compile(
    r"(?<!\w)(?:[(\[](?:in )?|[Ii]n (?:units of )?(?!an? )|[Cc]onvert\w* (?:in)?to )|^(?=\w+/\w+:)"
)
_ENDS_A_UNIT = re.compile(r" ?(?:$|[)\],:;.=]|(?:is|are|was|were|will|would|equals|comes|it|we|the|of)\b)")
_LONGEST_CLAUSE = 40
_LONGEST_LEAD = 600


def with_lead(stated: Stated, before: str, after: str = "") -> Stated:
    """Note the sentence so far, and what the rest of it calls the value, as "is the area" does."""
    before = _NEW_PARAGRAPH.split(before)[-1]
    text = _OPEN_MATHS.sub(" # ", MATHS.sub(_as_a_mark, before))[-_LONGEST_LEAD:].rstrip()
    text = take_before(Stated(""), text)[1]
    lead = "" if re.search(r"[.!?][$*)\]]*$", text) else "".join(sentences(text)[-1:])
    stated = _with_unit_named(stated, before[-_LONGEST_LEAD:] if lead else "", after)
    said = _SAID_OF_IT.match(after)
    lead = ": ".join(filter(None, (said and (said[1] or said[0]), lead, stated.lead)))
    return replace(stated, lead=f"{lead}:" if said and not (text or stated.lead) else lead)


def _with_unit_named(stated: Stated, lead: str, after: str) -> Stated:
    """A bare number takes the unit that its sentence names apart from it: "in km/h", or "(km/h)"."""
    if not _BARE_NUMBER.fullmatch(stated.value.strip()):
        return stated
    own = re.split(r"(?<![\^{])(?<![\^{]-)\d|[.!?]\s|\n(?=.*[A-Za-z]{2})", lead)[-1]
    rest = re.split(r"(?<![\^{])(?<![\^{]-)\d|\.(?: |$)|\n", after)[0]
    for words in (rest, own):
        if not _NAMES_A_UNIT.search(words):
            continue
        plain = " ".join(re.sub("[‹›]", " ", normalise(words)).split()).replace("( ", "(")
        for opening in reversed(list(_NAMES_A_UNIT.finditer(plain))):
            unit, end = scan_unit(plain, opening.end()) or (None, 0)
            written = plain[opening.end() : end].strip()
            is_measure = unit and (unit.text or unit.currency) and written != "$"
            if is_measure and _ENDS_A_UNIT.match(plain, end) and not re.fullmatch("[A-E]", written):
                return replace(stated, value=f"{stated.value} \\text{{{written}}}")
    return stated


def _as_a_mark(maths: re.Match[str]) -> str:
    return " #. " if maths[0].rstrip("$\\]) \n").endswith(".") else " # "


def unread_clause(stated: Stated, known: set[str], *, has_unit: bool) -> str:
    """A clause of its lead that is not known to leave it as the answer. `known` has stems of other words."""
    *steps, text = _STARTS_AFRESH.split(stated.lead)
    *openings, last = re.split(r"[,;:](?!\d)|\s[-–—]\s", text)
    is_concluded = bool(steps or _CONCLUDES.search(text) or "#" in text)
    for clause in (*openings, last):
        words, is_opening = _marked(clause, known), clause is not last or "=" in stated.value
        if stated.ends_working and not _is(clauses.DISOWNED, words):
            is_step = is_opening and (is_concluded or _is(clauses.STEP, words))
            is_linked = has_unit or _is(clauses.LINKED, words)
            if is_step or (is_linked and (is_concluded or _is(clauses.ABOUT_THE_WORK, words))):
                continue
        is_read = words.count(" ") <= _LONGEST_CLAUSE and (
            (is_opening and _is(clauses.OPENING, words))
            or _is(clauses.STATEMENT, words)
            or (has_unit and _is(clauses.STORY, words))
        )
        if not is_read or _is_qualified(words, known):
            return clause.strip()
    return ""


def _is_qualified(words: str, known: set[str]) -> bool:
    """Whether it names only a part, as "a fraction of the total" does, or an unknown sort of thing.

    One unknown word after "the" can only name the thing. Of two, as in "the discarded run", one qualifies it.
    """
    parts = _compiled(rf"\ban? (?:\S+ )?({v.QUANTITY}) of (?:{v.DETERMINER}|it) ").findall(words)
    pairs = _compiled(rf"\b{v.DETERMINER} (?=([a-z]+) ([a-z]+) )").findall(words)
    is_unknown = any(not any(_is(f"{_KNOWN}|{v.HAPPENS}|{v.WORKS}", word) for word in pair) for pair in pairs)
    return is_unknown or any(stem(part) not in known for part in parts)


def _is(pattern: str, words: str) -> bool:
    return bool(_compiled(pattern).fullmatch(words))


def _marked(clause: str, known: set[str]) -> str:
    """The clause as the patterns in `clauses` want it."""
    clause = re.sub(r"(?i)\b(it|that|there|here|answer)['’]s", r"\1 is", clause)
    clause = re.sub(r"(?i)\bI['’]?m\b", "I am", clause).replace("’", "'")
    words = re.findall(r"'s\b|[^\s'()*\"]+", re.sub(r"\b([a-z])-", r"\1 ", clause))
    marks = (_mark(word, "".join(words[at + 1 : at + 2]), known) for at, word in enumerate(words))
    return re.sub(r"(?:# )+", "# ", "".join(f"{mark} " for mark in marks if mark))


def _mark(word: str, following: str, known: set[str]) -> str:
    lower = word.lower()
    if _is(v.CONNECTIVE, lower) or not re.search(r"[\w#]", word):
        return ""
    is_letter = len(word) == 1 and following in ("", "is")  # and not the English "a" or "I"
    if _is(_KNOWN, lower) and not is_letter:
        return lower
    if word in SPELLED or re.fullmatch(".*∠.*|[A-Z]{2,3}|[A-Z](?:max|min|net)", word):
        return "#"
    if len(word) == 1 or (is_mathematical(word) and lower not in NOT_THINGS):
        return "#"
    if {stem(lower), stem(re.sub(r"(?:(?<=(.))\1)?(?:ed|ing)$", "", lower))} & known:
        return f"§{lower}"
    if word.istitle() and _is(f"will|now|{v.HAPPENS}", following):
        return "@"
    return lower if is_word(lower) or (word.isalpha() and len(word) > 2) else "#"
