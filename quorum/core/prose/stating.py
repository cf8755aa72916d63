"""Find the one value that a phrase or a sentence gives, and note the words around it."""

import re
from dataclasses import dataclass, replace

from quorum.core.bounds.errors import Unreadable
from quorum.core.expressions.grammar import Dialect
from quorum.core.expressions.grammar.numerals import scan_words
from quorum.core.expressions.grammar.vocabulary import NOT_THINGS, is_word
from quorum.core.expressions.tree import Measure, Name, Node, Relation, units_in, unknowns
from quorum.core.prose.clock import time_of, times_in
from quorum.core.prose.directions import ways_in_sentence
from quorum.core.prose.leads import with_lead
from quorum.core.prose.precision import split_precision
from quorum.core.prose.qualifiers import Stated, in_plain_words, take_after, take_before, without_qualifiers
from quorum.core.prose.signals import CHANGES_VALUE, LOOSE_END
from quorum.core.prose.spans import is_mathematical, try_read, words_of
from quorum.core.prose.surroundings import COPULA, begins_phrase, carries_on, casts_doubt
from quorum.core.prose.things import changes_count, is_plural
from quorum.core.units.parsing import scan_unit

EXCLAMATION = re.compile(r"(?<=\d\d|.[a-z])!$")
"""After a single digit, it may be a factorial."""

_PREPOSITION = re.compile(r"(?<![-+=*/ ]) at (?:an? |\d|\w ?=)")
"""The grammar would multiply by a and t in "5 m/s at 30°"."""
_THING = re.compile(r" ([A-Za-z]+(?:-[a-z]+)?)\b(?![\d(])")
_CIRCUMSTANCE = re.compile(
    r"\b(?:after|at|in|for|of|when|from|on|with|to)(?: an angle of| the| an?| first| last)*$", re.I
)
_RESTRICTS = re.compile(
    r"\b([jklmn])\$? (?:is |being )?(?:(?:an?|any) )?"
    r"(?:odd|even|positive|negative|non|real|prime|natural|mult)"
)
"""The letter of a general solution, when it is not just any integer."""
_PLAIN_WORDS = ("odd", "new", "old", "red", "big", "toy", "roots")
_LONGEST_SENTENCE = 80
_LONGEST_NAME = 3


@dataclass(frozen=True)
class _Span:
    """A value, and the words of its sentence before and after it."""

    before: str
    text: str
    after: str
    tree: Node | None


def as_a_whole(text: str, dialect: Dialect) -> Stated | None:
    """A text that is one value, with nothing but known words around it."""
    stated = without_qualifiers(Stated(text))
    if _PREPOSITION.search(stated.value):
        return None
    return stated if time_of(stated.value) or try_read(stated.value, dialect) else None


def value_stated(sentence: str, dialect: Dialect) -> Stated:
    """Raises `Unreadable`."""
    if whole := as_a_whole(sentence, dialect):
        return whole
    if "\\text" in sentence:
        sentence = in_plain_words(sentence)
    sentence, precision = split_precision(sentence)
    if len(words_of(sentence)) > _LONGEST_SENTENCE or sentence.endswith("?"):
        raise Unreadable("I cannot tell which value the text gives as its answer.")
    span, others = _chosen(_spans(sentence, dialect))
    stated = Stated(span.text, is_rough=bool(precision), setting=tuple(each.text for each in others))
    stated, before = take_before(stated, span.before)
    stated, after = _with_tail(stated, span, dialect)
    if casts_doubt(re.sub(r"\$[^$]*\$", "x", f"{before} 0 x{after}")):
        raise Unreadable("I cannot tell which value the text gives as its answer.")
    ways = stated.direction + ways_in_sentence(f"{before} {after}")
    return with_lead(replace(stated, direction=tuple(dict.fromkeys(ways))), before, after)


def _chosen(spans: list[_Span]) -> tuple[_Span, list[_Span]]:
    """The only value. Or the one that follows "is", where the others say when or where."""
    # In "the largest $n$ is 34", n only names the answer.
    spans = [each for each in spans if not (isinstance(each.tree, Name) and unknowns(each.tree))] or spans
    if not spans:
        raise Unreadable("The text gives no value that I can read.")
    if len({each.text for each in spans}) == 1:
        return spans[-1], []
    main = [each for each in spans if not _is_circumstance(each)]
    if len(main) == 1 and re.search(rf"(?:^|\b(?:{COPULA}))$", take_before(Stated(""), main[0].before)[1]):
        return main[0], [each for each in spans if each is not main[0]]
    raise Unreadable("The text gives several values, and does not say which is the answer.")


def _is_circumstance(span: _Span) -> bool:
    """The "after 3 s" of a sentence. The "in 4" of "1 in 4" is not one, since it has no unit."""
    is_named = span.tree is None or isinstance(span.tree, Relation) or bool(units_in(span.tree))
    is_counted = any(map(is_plural, span.after.strip(" ,.").split()[:1]))
    return (is_named or is_counted) and bool(_CIRCUMSTANCE.search(span.before))


def _has_unit(stated: Stated, span: _Span) -> bool:
    """Or is a time of day, or has its own label, as `x = 2` has."""
    if span.tree is None or isinstance(span.tree, Relation):
        return True
    return bool(stated.value != span.text or stated.direction or stated.shape or units_in(span.tree))


def _with_tail(stated: Stated, span: _Span, dialect: Dialect) -> tuple[Stated, str]:
    """Take in the qualifiers and the name of what is counted. What is left must begin a new phrase."""
    after = span.after.rstrip(".!")
    if more := CHANGES_VALUE.match(after):
        bounded, rest = take_after(stated, after)
        if not bounded.bound or rest:
            raise Unreadable(f"I cannot read '{span.text}{more[0]}' whole.")
    stated, after = take_after(stated, after)
    if (limit := _RESTRICTS.search(after)) and span.tree and limit[1] in unknowns(span.tree):
        raise Unreadable(f"I cannot tell which values {limit[1]} takes.")
    words, after = _thing_in(stated, after)
    if words:
        counted = f"{stated.value} {words[-1]}"
        if (
            span.tree
            and not units_in(span.tree)
            and (read := try_read(counted, dialect))
            and units_in(read.tree)
        ):
            stated = replace(stated, value=counted)
        elif not is_plural(words[-1]) or changes_count(words[-1]):
            stated = replace(stated, unread=" ".join(words))
        stated, after = take_after(stated, after)
    has_unit = bool(words) or _has_unit(stated, span)
    goes_on = carries_on(after, has_unit=has_unit, has_lead=bool(span.before))
    if not goes_on or (LOOSE_END.match(after) and not ways_in_sentence(after)):
        raise Unreadable(f"I cannot tell what '{after.strip(' ,')[:40]}' does to {span.text}.")
    return stated, after


def _thing_in(stated: Stated, after: str) -> tuple[list[str], str]:
    """The words up to a plural noun, as in "4 distinct real roots", and what follows them."""
    words: list[str] = []
    while len(words) < _LONGEST_NAME and (found := _THING.match(after)):
        word = found[1]
        is_reserved = word.lower() in NOT_THINGS and word not in _PLAIN_WORDS
        if is_reserved or take_after(stated, after)[1] != after:
            break
        if not is_plural(word) and begins_phrase(after):
            break
        words, after = [*words, word], after[found.end() :]
        if is_plural(word) or changes_count(word):
            break
    return words, after


def _spans(sentence: str, dialect: Dialect) -> list[_Span]:
    words, spans, position = words_of(sentence), [], 0
    while position < len(words):
        if found := _time_at(words, position):
            text, end, tree = *found, None
        elif _begins_value(words, position):
            text, end, tree = _value_at(words, position, dialect)
        else:
            position += 1
            continue
        comma = "," if words[end - 1].endswith((",", ";")) else ""
        spans.append(_Span(" ".join(words[:position]), text, " ".join([comma, *words[end:]]), tree))
        position = end
    return spans


def _time_at(words: list[str], start: int) -> tuple[str, int] | None:
    rest = " ".join(words[start : start + 8])
    time = next((each for each in times_in(rest) if each.start == 0), None)
    if not time or rest[time.end :].split(" ")[0].strip(".,;!"):
        return None
    text = rest[: time.end]
    return text, start + len(text.split())


def _begins_value(words: list[str], position: int) -> bool:
    word, before = words[position], words[position - 1] if position else ""
    following = "".join(words[position + 1 : position + 2])
    if word.strip(".,!").lower() == "one" and before not in ("", "is", "are", "only", "exactly"):
        spelled = scan_words(" ".join(words[position:]), 0)  # Alone, "one" is mostly a pronoun.
        return spelled is not None and (spelled[1] > len("one") or bool(scan_unit(following, 0)))
    if word.isalpha() and before.lower() in ("the", "these", "those", "all"):
        return False  # "The three conditions" refers back, and gives nothing.
    if is_mathematical(word) or (word.lower() in ("minus", "negative") and is_mathematical(following)):
        return True
    return not is_word(word) and len(word) < 4 and following.startswith(tuple("=<>≤≥≠≈+-*/×∈"))


def _value_at(words: list[str], start: int, dialect: Dialect) -> tuple[str, int, Node]:
    """The longest readable run from `start`. It may not stop just short of a sign or number."""
    needed = start + 1
    while needed < len(words) and is_mathematical(words[needed]) and words[needed - 1][-1] not in ",;:":
        needed += 1
    for end in range(min(len(words), needed + 12), needed - 1, -1):
        tail = [word.strip(".,;:!").lower() for word in words[needed:end]]
        last = tail[-1] if tail else ""
        dangles = last in NOT_THINGS and len(last) < 5 and last != "half"
        if dangles or {"is", "makes", "equals", "at"} & set(tail):
            continue
        text = EXCLAMATION.sub("", " ".join(words[start:end])).rstrip(",;:")
        if re.search(r"\d an? (?:day|week|month|year)\.?$", text):
            continue  # The grammar would multiply "$5 a day".
        if not (read := try_read(text, dialect)) or (tail and _ends_in_thing(read.tree, last)):
            continue
        if not (tail and len(last) <= 3 and _gains_unknowns(read.tree, words[start:needed], dialect)):
            return re.sub(r"(?<!\.)\.$", "", text), end, read.tree
    raise Unreadable(f"I cannot read '{' '.join(words[start:needed])[:60]}' whole.")


def _ends_in_thing(tree: Node, word: str) -> bool:
    """The grammar takes any word for a thing, so in "3 red apples" it would count reds."""
    last = tree.args[-1] if isinstance(tree, Relation) else tree
    return isinstance(last, Measure) and len(last.unit.parts) == 1 and word in last.unit.labels


def _gains_unknowns(tree: Node, words: list[str], dialect: Dialect) -> bool:
    """In "3 a day", the a is English. In "2 + x" it is not, and the shorter run is unreadable."""
    shorter = try_read(" ".join(words).rstrip(","), dialect)
    return shorter is not None and bool(unknowns(tree) - unknowns(shorter.tree))
