"""A problem as a list of stemmed words, in which each quantity is a single word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

from quorum.core.laws.kinds import Kind, kinds
from quorum.core.laws.phrases import QUANTITY, STOP, Phrases, asking, stem, vocabulary
from quorum.core.mentions import Mention, find_quantities
from quorum.core.quantity import Quantity
from quorum.core.units import read_unit

BLANK = "_"
PART = "()"
_LIGHT_SPEEDS = re.compile(r" ?(?:of )?c\b(?! ?[-+=^*/])| (?:times |of )?the speed of light")
_TOKEN = re.compile(
    r"(?P<part>\((?:[a-h]|i{1,3}|iv)\)|(?<!\S)(?:[a-h]|i{1,3}|iv)\)(?=\s))"
    r"|(?P<blank>_{2,}|\.{4,}|…+)"
    r"|(?P<stop>[.?!;](?=\s|$)|\n\s*\n)"
    r"|(?P<word>[^\W\d_][^\W_]*)(?P<owner>['’]s\b)?"
    r"|=",
)


Places = frozenset[tuple[str, int]]
"""Words, each with its position."""


class Token(NamedTuple):
    word: str
    start: int
    end: int
    owner: bool = False
    mention: Mention | None = None


@dataclass(frozen=True)
class Passage:
    text: str
    tokens: tuple[Token, ...]
    words: tuple[str, ...]

    @cached_property
    def out_of_place(self) -> frozenset[Kind]:
        """Kinds whose setting is missing, as a primary voltage is with no transformer."""
        return frozenset(
            kind for kind in kinds().values() if kind.setting and not kind.setting.occur(self.words)
        )

    def source(self, start: int, end: int) -> str:
        """The original text of a run of words."""
        return self.text[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    def before(self, position: int) -> str:
        """The punctuation between a word and the one before it."""
        start = self.tokens[position - 1].end if position else 0
        end = self.tokens[position].start if position < len(self.tokens) else len(self.text)
        return self.text[start:end].strip()

    def sentences(self) -> Iterator[range]:
        start = 0
        for position, word in enumerate((*self.words, STOP)):
            if word == STOP:
                if position > start:
                    yield range(start, position)
                start = position + 1

    def _identity(self, position: int) -> str:
        mention = self.tokens[position].mention
        return mention.text if mention else self.words[position]

    def about(self, position: int) -> Places:
        """The nearby words that say whose value this is: "Maya" in "Maya (52 kg) and Tom (78 kg)"."""
        found = {(self._identity(position), position)}
        for step in (-1, 1):
            for at in range(position + step, position + 7 * step, step):
                if not 0 <= at < len(self.words) or self.words[at] in (STOP, "and"):
                    break
                if "," in self.before(max(at, at - step)):
                    break
                found.add((self._identity(at), at))
        plain = asking("function_words")
        return frozenset((word, at) for word, at in found if word[:1].isalnum() and not plain.at([word], 0))

    @cached_property
    def _offsets(self) -> tuple[int, ...]:
        pauses = (
            8 * (word == STOP) + 2 * (word == "and") + 2 * ("," in self.before(at + 1))
            for at, word in enumerate(self.words)
        )
        return tuple(accumulate((1 + pause for pause in pauses), initial=0))

    def distance(self, first: int, second: int) -> int:
        """Words between two places, with the end of a clause or a sentence counted as several."""
        return abs(self._offsets[first] - self._offsets[second])


def _prose(text: str, start: int, end: int) -> Iterator[Token]:
    for match in _TOKEN.finditer(text, start, end):
        if match["word"]:
            yield Token(stem(match["word"].lower()), *match.span(), owner=bool(match["owner"]))
        elif match["part"] and match.start() and text[match.start() - 1].isalnum():
            continue  # f(a), not part (a)
        else:
            word = PART if match["part"] else BLANK if match["blank"] else STOP if match["stop"] else "="
            yield Token(word, *match.span())


@cache
def _rewrites() -> dict[str, Phrases]:
    return {stem(word): Phrases(source) for word, source in vocabulary("wording")["rewrites"].items()}


def _rewritten(tokens: list[Token]) -> list[Token]:
    """Give every word of a phrase such as "ignore friction" one meaning, so that none signals a law alone."""
    words = [token.word for token in tokens]
    for word, phrases in _rewrites().items():
        for match in list(phrases.find(words)):
            for position in match.positions:
                words[position] = word
    return [token._replace(word=word) for token, word in zip(tokens, words, strict=True)]


def is_incidental(mention: Mention) -> bool:
    """Whether a number may be only a turn of phrase: "two charges", "one end", "one revolution"."""
    unit = mention.quantity.unit
    plain = not unit.parts or (unit.text == "revolution" and mention.quantity.magnitude == 1)
    return plain and mention.text[:1].isalpha()


def _is_label(text: str, mention: Mention) -> bool:
    """The 131 of "iodine-131" and the half of "half-life" measure nothing."""
    isotope = re.fullmatch(r"[^\W\d]-", text[max(mention.start - 2, 0) : mention.start])
    half_life = re.match(r"[- ]li[fv]e", text[mention.end : mention.end + 5])
    return not mention.quantity.unit.parts and bool(isotope or (half_life and "half" in mention.text.lower()))


def _with_light_speed(text: str, mention: Mention) -> Mention:
    """Read the c of "0.8c" as a unit. It is one only after a decimal below one, which algebra seldom has."""
    after = _LIGHT_SPEEDS.match(text, mention.end)
    if (
        not after
        or mention.quantity.unit.dimension.si_parts
        or not re.fullmatch(r"0?\.\d+|[\d.]+ ?%", mention.text)
    ):
        return mention
    speed = Quantity(mention.quantity.magnitude * mention.quantity.unit.factor, read_unit("c"))
    return replace(mention, end=after.end(), text=text[mention.start : after.end()], quantity=speed)


def read_passage(text: str) -> Passage:
    tokens: list[Token] = []
    done = 0
    for mention in find_quantities(text):
        if mention.start < done or _is_label(text, mention):
            continue
        mention = _with_light_speed(text, mention)
        tokens += _prose(text, done, mention.start)
        if is_incidental(mention) and (words := list(_prose(text, mention.start, mention.end))):
            tokens += [words[0]._replace(mention=mention), *words[1:]]
        else:
            tokens.append(Token(QUANTITY, mention.start, mention.end, mention=mention))
        done = mention.end
    tokens = _rewritten([*tokens, *_prose(text, done, len(text))])
    return Passage(text, tuple(tokens), tuple(token.word for token in tokens))
