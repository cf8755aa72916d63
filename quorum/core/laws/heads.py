"""What one question clause asks for: its head noun, and the unit it wants."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from quorum.core.laws.kinds import Kind, kinds
from quorum.core.laws.passage import BLANK, PART, Passage
from quorum.core.laws.phrases import QUANTITY, Match, asking
from quorum.core.mentions import find_quantities
from quorum.core.units import Unit

_ARTICLE = re.compile(r"\s*(?:an?|A|the|one|each|us|in|turns?)\b(?!\s*(?:[.,?;)]|$))|\s*\d")
_LEAD = re.compile(r"\s*(?:(?:more|fewer|less|extra|total|whole|units? of)\s+)*")


@dataclass(frozen=True)
class Head:
    """The words that name what is asked. `sure` says that they settle its dimension."""

    kinds: tuple[Kind, ...]
    match: Match
    sure: bool


def name_at(words: Sequence[str], position: int) -> Head | None:
    """The longest name or question form that starts at this word."""
    found = [
        (match, kind, sure)
        for kind in kinds().values()
        for phrases, sure in ((kind.names, True), (kind.asks, True), (kind.maybe, False))
        if (match := phrases.at(words, position))
    ]
    if not found:
        return None
    longest = max(len(match.positions) for match, _, _ in found)
    best = [entry for entry in found if len(entry[0].positions) == longest]
    sure = all(entry[2] for entry in best) and len({entry[1].dimension for entry in best}) == 1
    return Head(tuple(dict.fromkeys(kind for _, kind, _ in best)), best[0][0], sure)


def _last_of_compound(passage: Passage, words: Sequence[str], head: Head) -> Head:
    """In "spring force" and "current density" the last noun is the thing, but the first may alter it."""
    end = head.match.end
    if words[head.match.start] == "how" or passage.before(end) or asking("questions").at(words, end):
        return head
    following = name_at(words, end)
    is_noun = following and not passage.source(end, end + 1).endswith(("ed", "ing"))
    if following and is_noun and following.kinds[0].names and not asking("verbs").at(words, end):
        same = following.kinds[0].dimension == head.kinds[0].dimension
        return head if same else Head(following.kinds, following.match, sure=False)
    return head


def read_head(passage: Passage, clause: range) -> Head | None:
    """The first name in the clause, if only articles, owners and adjectives come before it."""
    words = passage.words[: clause.stop]
    position = clause.start
    strangers: list[int] = []
    while position < clause.stop and len(strangers) < 4:
        openers = (asking(name).at(words, position) for name in ("commands", "weak_commands", "questions"))
        filler = asking("fillers").at(words, position) or next(filter(None, openers), None)
        head = None if passage.tokens[position].owner else name_at(words, position)
        if words[position : position + 2] == ("how", "much") and name_at(words, position + 2):
            head = name_at(words, position + 2)  # "How much heat ... cools" is not "how much ... cools".
        if head and not (filler and len(filler.positions) > len(head.match.positions)):
            head = _last_of_compound(passage, words, head)
            around = [*(words[at] for at in strangers), *words[head.match.end : head.match.end + 1]]
            vague = asking("vague").at(words, head.match.start)
            plain = len(strangers) < 2 and not asking("qualifiers").occur(around)
            plain = plain and not (vague and vague.end >= head.match.end)
            sure = head.sure and plain and not asking("recasts").occur(words[clause.start :])
            return Head(head.kinds, head.match, sure)
        if filler:
            position = filler.end
            continue
        if words[position] == "in" and not strangers and (unit_end := _past_unit(passage, position)):
            position = unit_end  # "Find, in km/h, the speed"
            continue
        if asking("stops").at(words, position):
            return None
        if passage.tokens[position].owner:
            strangers.clear()
        elif words[position] not in (PART, QUANTITY):
            strangers.append(position)
        position += 1
    return None


class Named(NamedTuple):
    """A unit, how many characters reach to its end, and whether punctuation follows it."""

    unit: Unit
    length: int
    closed: bool


def _past_unit(passage: Passage, position: int) -> int | None:
    """The first word after the unit that follows this word, if one does."""
    start = passage.tokens[position].end
    named = unit_from(passage.text[start : start + 100])
    later = range(position + 1, len(passage.tokens))
    return (
        next((at for at in later if passage.tokens[at].start >= start + named.length), None)
        if named
        else None
    )


def unit_from(text: str) -> Named | None:
    """The unit that starts this text."""
    lead = _LEAD.match(text)
    skipped = lead.end() if lead else 0
    text = text[skipped:][:80]
    if _ARTICLE.match(text):
        return None
    mentions = find_quantities(f"1 {text}")
    if not mentions or mentions[0].start or mentions[0].quantity.magnitude != 1:
        return None
    unit, rest = mentions[0].quantity.unit, text[mentions[0].end - 2 :].lstrip(" $}")
    return Named(unit, skipped + mentions[0].end - 2, not rest[:1].isalnum()) if unit.parts else None


def units_named(passage: Passage, clause: range) -> Iterator[tuple[Unit, bool]]:
    """Each unit that the clause may be asking for, and whether its place leaves no doubt of that."""
    words = passage.words[: clause.stop]
    for position in clause:
        token = passage.tokens[position]
        if asking("percent").at(words, position) and (found := unit_from("%")):
            yield found.unit, True
        certain = asking("unit_follows").at(words, position)
        match = certain or asking("unit_may_follow").at(words, position)
        end = passage.tokens[match.end - 1].end if match else token.end
        if match or token.word == BLANK:
            if found := unit_from(passage.text[end : end + 100]):
                yield found.unit, bool(certain) or token.word == BLANK or found.closed
        elif passage.before(position).endswith(("(", "[")) and token.word != QUANTITY:
            inside = re.match(r"[^()\[\]]{1,20}(?=[)\]])", passage.text[token.start : token.start + 22])
            if inside and (found := unit_from(inside[0])) and found.closed:
                yield found.unit, False
