"""The things that a problem asks for, in order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise, takewhile

from quorum.core.laws.givens import Given, numbered
from quorum.core.laws.heads import Head, name_at, read_head, units_named
from quorum.core.laws.kinds import Evidence, Kind, combined, kinds_of, likeliest, unit_evidence
from quorum.core.laws.passage import BLANK, PART, Passage, Places
from quorum.core.laws.phrases import QUANTITY, Phrases, asking
from quorum.core.units import Dimension, Unit

_MOST_ASKED = 12
_LONGEST_CLAUSE = 80


@dataclass(frozen=True)
class Asked:
    """One thing to find. `dimension` is None unless wording settles it, and `unit` unless requested."""

    name: str
    words: str
    dimension: Dimension | None = None
    unit: Unit | None = None
    non_negative: bool = False
    is_angle: bool = False
    understood: bool = field(default=False, repr=False, compare=False)
    evidence: Evidence = field(default_factory=dict, repr=False, compare=False)
    cues: frozenset[str] = field(default=frozenset(), repr=False, compare=False)
    about: Places = field(default=frozenset(), repr=False, compare=False)


def _openers(passage: Passage, sentence: range, commands: Phrases, *, last: bool) -> list[int]:
    """Where a command or a question word opens a request, as opposed to "a ball which is thrown"."""
    words = passage.words[: sentence.stop]
    is_question = last or passage.source(sentence.stop, min(sentence.stop + 1, len(passage.words))) == "?"
    starts: list[int] = []
    for position in sentence:
        previous = words[position - 1] if position > sentence.start else PART
        opens_clause = previous in (PART, "and", "then") or passage.before(position) in (",", ":")
        if command := commands.at(words, position):
            inflected = re.search(r"(?:ed|ing|[^s]s)$", passage.source(position, position + 1))
            if (not inflected or passage.before(command.end) == ":") and (
                opens_clause or is_question or previous in ("to", "pleas")
            ):
                starts.append(command.start)
        elif asking("open_questions").at(words, position):
            if is_question or position == sentence.start or starts:
                starts.append(position)
        elif asking("questions").at(words, position) and is_question:
            inverted = words[position] == "which" or asking("auxiliaries").at(words, position + 1)
            if (opens_clause and inverted and not (starts and previous != "and")) or position - 1 in starts:
                starts.append(position)
    # "Find how far" and "work out what" are one request each.
    return [
        start for start, following in pairwise([*starts, sentence.stop + 3]) if following - start > 2
    ] or starts[-1:]


def _joined(passage: Passage, clause: range) -> Iterator[int]:
    """Where further things are asked in the same breath: "find (a) X and (b) Y", "find X, Y and Z"."""
    words = passage.words[: clause.stop]
    first = read_head(passage, clause)
    listing = True
    for position in clause[2:]:
        if words[position] == PART:
            listing = True
            yield position
        elif asking("conditions").at(words, position) or words[position] == QUANTITY:
            listing = listing and words[position] == QUANTITY and words[position - 1] != "of"
        elif first and position < first.match.end:
            continue
        elif listing and (words[position - 1] == "and" or passage.before(position) == ","):
            head = read_head(passage, range(position, min(position + 6, clause.stop)))
            aside = passage.source(position, position + 1).endswith(("ing", "ed")) or words[position] == "and"
            aside = aside or bool(asking("asides").at(words, position))
            if not head or aside or QUANTITY in words[position : head.match.end + 2]:
                continue
            # A bare name must follow the last directly: not "at this temperature and pressure".
            if (
                head.match.start > position
                or words[position] == "how"
                or (first and position - first.match.end < 2)
            ):
                first = head
                yield position


def _says_something(passage: Passage, clause: range) -> bool:
    """False for the "Calculate" that only introduces lettered parts."""
    idle = (asking("commands"), asking("questions"), asking("fillers"), asking("idle"))
    return any(
        passage.words[at] != PART and not any(phrases.at(passage.words, at) for phrases in idle)
        for at in clause
    )


def _clauses(passage: Passage, commands: Phrases) -> Iterator[range]:
    sentences = list(passage.sentences())
    introduced = False
    for sentence in sentences:
        starts = _openers(passage, sentence, commands, last=sentence is sentences[-1])
        lettered = introduced and passage.words[sentence.start] == PART
        if not starts and (BLANK in passage.words[sentence.start : sentence.stop] or lettered):
            starts = [sentence.start]
        for start, stop in pairwise([*starts, sentence.stop]):
            clause = range(start, min(stop, start + _LONGEST_CLAUSE))
            parts = [range(*pair) for pair in pairwise([start, *_joined(passage, clause), clause.stop])]
            introduced = introduced or PART in passage.words[start : clause.stop]
            yield from [part for part in parts if _says_something(passage, part)] or parts[:1]


def _requests(passage: Passage) -> list[range]:
    for commands in (asking("commands"), asking("weak_commands")):
        if clauses := list(islice(_clauses(passage, commands), _MOST_ASKED)):
            return clauses
    last = list(passage.sentences())[-1:]
    if last and asking("trailing").at(passage.words, last[0][-1]):
        start = max((at for at in last[0] if passage.before(at) == ","), default=last[0].start)
        return [range(start, last[0].stop)[-_LONGEST_CLAUSE:]]  # "..., the speed of the car is"
    return []


def _head(passage: Passage, clause: range) -> Head | None:
    words = passage.words[: clause.stop]
    if BLANK in words[clause.start :]:  # The name nearest before the blank, or else just after it.
        blank = words.index(BLANK, clause.start)
        heads = [head for at in range(clause.start, blank) if (head := name_at(words[:blank], at))]
        last = max(heads, key=lambda head: (head.match.end, -head.match.start), default=None)
        return replace(last, sure=False) if last else None
    return read_head(passage, clause)


def _requested_unit(passage: Passage, clause: range, head: Head | None, *, alone: bool) -> Unit | None:
    """A unit named in the clause, or in a sentence such as "Give the answer in km/h"."""
    wanted = {kind.dimension for kind in head.kinds} if head else set()
    sentences = list(passage.sentences())
    own = next(sentence for sentence in sentences if clause.start in sentence)
    instructions = [
        sentence
        for sentence in sentences
        if sentence.start > clause.start or sentence is own
        if asking("answer_words").occur(passage.words[sentence.start : sentence.stop])
    ]
    lead_in = range(max(own.start, clause.start - 8), clause.start)
    for place in (clause, lead_in, *instructions[:_MOST_ASKED]):
        found = list(units_named(passage, place[:_LONGEST_CLAUSE]))
        fitting = [unit for unit, _ in found if unit.dimension in wanted]
        certain = [unit for unit, certain in found if certain and (alone or place is clause)]
        if fitting or certain:
            return (fitting or certain)[0]
    return None


def _evidence(
    passage: Passage, words: Sequence[str], head: Head | None, unit: Unit | None
) -> tuple[dict[Kind, float], set[str]]:
    own = unit_evidence(unit) if unit else {}
    for kind in head.kinds if head else ():
        if not unit or (kind.dimension == unit.dimension and kind.admits(unit)):
            own[kind] = own.get(kind, 0.0) + 1.5
    cues: set[str] = set()
    if not own:  # No head was understood, so any name in the clause will do as a lead for the search.
        leads = (name_at(words, at) for at in range(len(words)) if QUANTITY not in words[at : at + 4])
        own = dict.fromkeys(next((lead.kinds for lead in leads if lead), ()), 0.5)
    heads = list(own)
    words = list(takewhile(lambda word: not asking("premises").at([word], 0), words))
    for dimension in dict.fromkeys(kind.dimension for kind in heads):
        for kind in kinds_of(dimension):
            named = not head and (kind.names.occur(words) or kind.maybe.occur(words))
            if (kind.hints.occur(words) or named) and kind not in passage.out_of_place:
                refines = any(kind.related(other) or other.ancestors for other in heads)
                own[kind] = own.get(kind, 0.0) + (1.0 if refines else 1.7)
                cues |= kind.hints.cover(words) | kind.names.cover(words)
    return combined(own), cues


def _asked(passage: Passage, clause: range, subject: Kind | None, *, measured: bool, alone: bool) -> Asked:
    words = passage.words[clause.start : clause.stop]
    head = _head(passage, clause)
    unit = _requested_unit(passage, clause, head, alone=alone)
    evidence, cues = _evidence(passage, words, head, unit)
    if not head and subject and asking("same_again").occur(words):
        evidence |= {kind: 2.0 for kind in [subject] if not unit or unit.dimension == kind.dimension}
    kind = likeliest(evidence)
    if unit and kind and kind.difference:
        unit = unit.difference
    sure = bool(head and head.sure and kind and (measured or not kind.dimension.si_parts))
    dimension = unit.dimension if unit else kind.dimension if kind and sure else None
    named = passage.words[head.match.start : head.match.end] if head else ()
    settled = dimension is not None and bool(kind) and not asking("changes").occur(words)
    opening = takewhile(lambda word: not asking("conditions").at([word], 0), words[:9])
    if kind and kind.id.endswith("_change"):
        cues |= asking("changes").cover(words)
    return Asked(
        name=kind.variable if kind and kind.id != "number" and (head or unit) else "answer",
        words=passage.source(clause.start, clause.stop),
        dimension=dimension,
        unit=unit,
        non_negative=settled and asking("never_negative").occur(named or words[:2]),
        is_angle=unit.is_angle if unit else bool(sure and kind and kind.turning and kind.unit == "rad"),
        understood=bool(head or unit),
        evidence=evidence,
        cues=frozenset({*cues, *named}),
        about=frozenset((word, -2) for word in opening),
    )


def read_asked(passage: Passage, givens: Sequence[Given]) -> tuple[Asked, ...]:
    # "A square has sides of 3" has a bare number for its area, so wording alone settles no dimension there.
    measured = any(given.quantity.dimension.si_parts for given in givens)
    clauses, subject = _requests(passage), givens[0].kind if givens else None
    asked = [
        _asked(passage, clause, subject, measured=measured, alone=len(clauses) == 1) for clause in clauses
    ]
    taken = {given.name for given in givens} | {
        given.name.rpartition("_")[0] for given in givens if given.name[-1].isdigit()
    }
    names = numbered([f"{each.name}_asked" if each.name in taken else each.name for each in asked])
    return tuple(replace(each, name=name) for each, name in zip(asked, names, strict=True))
