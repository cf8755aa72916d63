"""Which runs of mathematics in a sentence are working, and what its words say about each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from quorum.core.prose.mentions import numerals_in
from quorum.core.working.pieces import RELATION, Maths, Piece
from quorum.core.working.spoken import SPOKEN
from quorum.core.working.step import Cue
from quorum.core.working.words import Words

_SETS_OFF = re.compile(
    r"(?:[:,]|\b(?:so|then|thus|hence|therefore|gives?|get|have|check|is|and|calculate|where))\s*$",
    re.IGNORECASE,
)
_BEFORE_A_RESULT = re.compile(r"(?::|\b(?:gives?|get|so))$", re.IGNORECASE)
_ALGEBRA = re.compile(r"^\W*(?:[^\W\d_]|=)|(?<![A-Za-z])(?<![\d)] )[^\W\d_](?![A-Za-z]{2})")
_NO_VALUE = re.compile(r"\(\w\)(?: ?[-+×] ?\(?\w\)?)*|[A-Za-z]+|\W*")
"""Labels, as in "(1) + (2)", and letters that are only mentioned."""
_CLAIM = re.compile(r"\d.* (?:is|are|equals|gives|makes) .*\d|\b(?:is|are|equals) \D{0,3}\d")
_BETWEEN_ROOTS = re.compile(r",? (?:or|and) |, ")
_NOTHING = Words("")
_SHORT_REMARK = 8
_ROOT = r"(?:[a-z] ?= ?)?([-−]?[\d./]*\d)"
_NAMES_A_ROOT = re.compile(
    rf"(?:(?:so|and|we) )*(?:(?:reject|discard|ignor)(?:e|ed|ing)?|not) {_ROOT}(?:$|[,.]| [a-z])"
    rf"|(?:as |since )?{_ROOT} (?:is |was )?(?:reject|discard|extraneous|invalid|impossible|not|fails|does)",
    re.IGNORECASE,
)


def only_rejects(content: str) -> bool:
    """Whether a line says no more than that the one above does not hold."""
    return len(content.split()) <= _SHORT_REMARK and not RELATION.search(content) and Words(content).rejects


def _is_part_of_a_formula(words: Words) -> bool:
    """Whether they hold operators or brackets, so that a run beside them is only a piece of an expression."""
    is_unbalanced = words.text.count("(") != words.text.count(")")
    return not words.is_aside and (is_unbalanced or SPOKEN.search(words.text) is not None)


@dataclass(frozen=True)
class Sentence:
    text: str
    pieces: Sequence[Piece]

    @property
    def words(self) -> list[Words]:
        return [each for each in self.pieces if isinstance(each, Words)]

    @property
    def is_hedged(self) -> bool:
        return any(not (each.is_plain or each.is_aside or each.rejects) for each in self.words)

    @property
    def has_unread_aside(self) -> bool:
        """A remark such as "(octal)" or "(a guess)" may account for a line that does not hold."""
        asides = (each for each in self.words if each.is_aside and not each.rejects)
        return any(each.alters_a_value or not each.is_plain for each in asides)

    def unread_remark(self, at: int) -> str:
        """A label before a run, or an aside after it, that may change what it claims: "double:"."""
        before, after = self._words_at(at - 1), self._words_at(at + 1)
        beside = [each for each in (before, after) if each.is_aside == (each is after)]
        return next((each.text.strip(" :") for each in beside if each.is_unread_remark), "")

    @property
    def sets_question(self) -> bool:
        """Whether it asks for something. "Calculate:" only names a step."""
        return any(each.asks and not (each.is_aside or each.text.endswith(":")) for each in self.words) and (
            len(self.pieces) > 1 or self.is_hedged
        )

    def defines(self, at: int) -> bool:
        return bool(re.search(r"(?i)\b(?:let|given|where|put|set|suppose)\b", self._words_at(at - 1).text))

    def runs_into(self, at: int) -> bool:
        """Whether the words that touch a run may go on with its mathematics, as in `x = 4 or more`."""
        piece, before, after = self.pieces[at], self._words_at(at - 1), self._words_at(at + 1)
        if isinstance(piece, Maths) and piece.is_delimited:
            return False
        is_set_off = after.is_aside or after.text.endswith(":") or f"{piece.text}," in self.text
        return not (before.is_aside or before.leads_in) or not (is_set_off or after.leads_on)

    @property
    def may_claim(self) -> bool:
        return bool(RELATION.search(self.text) or _CLAIM.search(self.text))

    def _words_at(self, at: int) -> Words:
        piece = self.pieces[at] if 0 <= at < len(self.pieces) else None
        return piece if isinstance(piece, Words) else _NOTHING

    def _stands_apart(self, at: int) -> bool:
        """Whether the words on each side of a run cannot be part of it."""
        before, after = self._words_at(at - 1), self._words_at(at + 1)
        is_ended = after.is_aside or after.rejects or after.text.strip() in ("", "and", "so")
        return is_ended and (not before.text or bool(_SETS_OFF.search(before.text)))

    def begins_remark(self, at: int) -> bool:
        """Whether some words begin a comment on the mathematics before them: `= 2x  Substitute y = 3`."""
        words = self._words_at(at)
        return words.is_aside or words.text.lstrip()[:1].isupper()

    def may_be_fragment(self, at: int) -> bool:
        piece = self.pieces[at]
        return (
            self.is_hedged
            and isinstance(piece, Maths)
            and not piece.is_delimited
            and not self._stands_apart(at)
        )

    def is_working(self, at: int, *, is_posed: bool) -> bool:
        """Arithmetic among words is left to the reader of prose. `is_posed`: a task precedes it."""
        piece, before = self.pieces[at], self._words_at(at - 1)
        assert isinstance(piece, Maths)
        if "<<" in piece.text:  # a calculator's annotation
            return False
        if piece.is_statement:
            return piece.is_delimited or self._stands_apart(at) or bool(_ALGEBRA.search(piece.text))
        if _NO_VALUE.fullmatch(piece.text):
            return False
        if not piece.is_delimited and any(map(_is_part_of_a_formula, self.words)):
            return False
        if before.announces_answer:
            return self._stands_apart(at) or not self.is_hedged
        if before.poses and (at + 1 == len(self.pieces) or self._words_at(at + 1).assumes):
            return len(piece.text) > 2 and bool(re.search(r"[-+*/×÷^(√∫]", piece.text))
        if is_posed:
            return len(piece.text) > 2 and bool(before.text) and not before.text.endswith("by")
        is_result = not before.text or bool(_BEFORE_A_RESULT.search(before.text))
        return is_result and not self.is_hedged and self._stands_apart(at)

    def cue(self, at: int, *, is_posed: bool, is_rejected: bool) -> Cue:
        run, lead, struck = at, self._words_at(at - 1), self._struck(at)
        is_rejected_later = is_rejected or any(
            each.rejects for each in self.pieces[at:] if isinstance(each, Words)
        )
        while lead.text.strip(" ,") == "and" and at > 1:  # "let x = 2 and y = 3"
            at -= 2
            lead = self._words_at(at - 1)
        cue = Cue(
            is_assumed=lead.assumes or is_posed or (lead.poses and not RELATION.search(self.pieces[at].text)),
            is_supposed=lead.supposes and not is_posed,
            is_conclusion=lead.announces_answer,
            is_answer=lead.announces_answer,
            is_hedged=self.is_hedged or self.runs_into(run),
            is_qualified=self.has_unread_aside,
            is_rejected=not is_posed and (is_rejected or any(each.rejects for each in self.words)),
            struck=struck,
            is_tried=any(each.tries for each in self.words) and not lead.chooses,
            is_chosen=lead.chooses and not is_rejected_later,
        )
        return cue if is_posed or is_rejected else self._with_named_root(run, cue)

    def _with_named_root(self, at: int, cue: Cue) -> Cue:
        """In `x = 3 (reject -2)` and `x = 3, reject -2`, the words reject the root that they name."""
        rest = " ".join(each.text.strip(" ,") for each in self.pieces[at + 1 :])
        named = _NAMES_A_ROOT.match(rest)
        if not (named and self._words_at(at + 1).rejects) or self._words_at(at - 1).rejects:
            return cue
        if "±" in self.pieces[at].text:
            return cue
        root = (named[1] or named[2]).replace("−", "-")
        parts = _BETWEEN_ROOTS.split(self.pieces[at].text.replace("−", "-"))
        values = [each.rpartition("=")[2].strip() for each in parts]
        if root in values:
            return replace(cue, struck=values.index(root))
        return replace(cue, is_rejected=False, struck=None, is_chosen=True)

    def _struck(self, at: int) -> int | None:
        after = self._words_at(at + 1)
        if self._words_at(at - 1).strikes_out and not _BETWEEN_ROOTS.search(self.pieces[at].text):
            return 0
        if not after.strikes_out or "±" in self.pieces[at].text:
            return None
        return len(_BETWEEN_ROOTS.findall(after.follows or self.pieces[at].text))

    def without(self, followed: Sequence[Maths]) -> str:
        """What is left to check as prose. Words such as "divide both sides by 2" claim nothing."""
        whole = Words(self.text)
        if not followed:
            is_step = not (self.is_hedged or self.may_claim) and (
                whole.names_a_step or not whole.alters_a_value
            )
            return "" if is_step and self.words else self.text
        others = [each for each in self.pieces if isinstance(each, Maths) and each not in followed]
        used = {value for each in followed for value in numerals_in(each.text)}
        has_other_numbers = any(
            not (set(numerals_in(each.text)) <= used or _NO_VALUE.fullmatch(each.text)) for each in others
        )
        is_step = not self.is_hedged and any(each.names_a_step or each.rejects for each in self.words)
        if not any(each.is_statement for each in others) and (is_step or not has_other_numbers):
            remarks = [each.text for each in self.words if each.is_aside and each.alters_a_value]
            return f"… ({', '.join(remarks)})" if remarks else ""
        text = self.text
        for each in followed:
            text = text.replace(max(each.readings, key=len), "…", 1)
        return re.sub(r"\$+ ?… ?[.,]? ?\$+|\\[(\[] ?… ?[.,]? ?\\[)\]]", "…", text)
