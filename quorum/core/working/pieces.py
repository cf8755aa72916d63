"""Cut a line into runs of words and runs of mathematics. Every character ends up in one or the other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from quorum.core.expressions.grammar import Dialect
from quorum.core.expressions.grammar.vocabulary import EMBEDDED, FUNCTIONS, NOT_THINGS, SPELLED, is_word
from quorum.core.prose.precision import split_precision
from quorum.core.prose.spans import MATHS, sentences, try_read
from quorum.core.units.parsing import scan_unit
from quorum.core.working.markers import with_and_without_note, without_label
from quorum.core.working.spoken import SPOKEN, spoken_mathematics
from quorum.core.working.words import VOCABULARY, Words

RELATION = re.compile(r"[=≈≠<>≤≥≡]|\\(?:approx|[lg]eq?|neq?|[lg]t|equiv)(?![a-z])")

_ARROW = r"[⇒⟹⇔⟺∴]|<?=+>|\\(?:(?:Long)?[Rr]ightarrow(?<!\\rightarrow)|Leftrightarrow|implies|iff|therefore)\b"
_BETWEEN_STEPS = re.compile(rf"{_ARROW}|(?:^|(?<= ))(?:→|->)(?= [^=]*=)(?<!\b[a-z] →)(?<!\b[a-z] ->)|\\\\|; ")
_TEXT = re.compile(r"\\(?:text(?:rm|bf|it)?|mbox) ?\{([^{}]*)\}")
_ASIDE = re.compile(r"\s+[(\[]([^()\[\]]*(?:\(\w\)[^()\[\]]*)*)[)\]]\.?(?=$|,? (?:or|and) |, )")
_COLON = re.compile(r"(?<=\S):(?: +|$)")
_EQUATION = r"\d? ?[×x]? ?\(\d\)"
_COMBINED = re.compile(
    rf"^({_EQUATION}(?: ?[×x*] ?\d+(?: ?[-−+] ?{_EQUATION})?| ?[-−+] ?{_EQUATION})) +(?=[^=+]\S* ?[-−+=])"
)
"""How labelled equations are combined, before the result: `(1) + (2)  3x = 9`."""
_BETWEEN_CASES = re.compile(r"(=[^$=]{1,80}?)(?:\$ or \$|\\\) or \\\()(?=[^$=]{1,80}=)")
"""`$x = 1$ or $x = 2$` is one line. Taken apart, each half would follow though a root were lost."""
_IS_A_VALUE = re.compile(r"(?<![^ ])(?<!of )([b-z]) (?:is|equals) (?=-?\d[\d./]*$)")
_COMMENT = re.compile(r" (←|<-|#|//|—|-) (([A-Za-z]{4,})\b[^=()]*)$")
_OPERATORS = "-−+×*/÷·^=≈<>≤≥"
_PHRASE = r"[A-Za-z']+(?: [A-Za-z']+){0,4}"
_NAMED = re.compile(rf"({_PHRASE}) ?(?=[=≈])")
_IN_A_FORMULA = rf"\(?(?:{_PHRASE}|[\d.½]+(?: [A-Za-z]{{1,3}})?)[²³]?\)?"
_IN_WORDS = re.compile(rf"[=≈] ?{_IN_A_FORMULA}(?: ?[-+×*/÷=] ?{_IN_A_FORMULA}){{1,20}}")
_LEADS = re.compile(r"(?:(?:so|then|thus|hence|therefore|and|now|the)\b,? +)*", re.IGNORECASE)
_PUNCTUATION = ".,;:?\"'“”"
_KEYWORDS = frozenset({"sqrt", "cbrt", "lim", "pi", "mod", *FUNCTIONS, *SPELLED} - {"sign", "round"})


@dataclass(frozen=True)
class Maths:
    """`readings` are the ways to take it, the likeliest first: with and without what may be a margin note."""

    readings: tuple[str, ...]
    is_delimited: bool = False
    """Its ends are marked, as LaTeX's are, so it is no fragment of something longer."""

    @property
    def text(self) -> str:
        return self.readings[0]

    @property
    def is_statement(self) -> bool:
        return RELATION.search(self.text) is not None


Piece = Words | Maths


def sentences_in(content: str, labels: set[str]) -> Iterator[tuple[str, list[Piece]]]:
    """Each sentence with its pieces. `labels` is as for `without_label`."""
    content = _BETWEEN_CASES.sub(r"\1 \\text{ or } ", without_label(content, labels))
    for sentence in (
        [content] if split_precision(content)[1] and ". " not in content[:-12] else _whole(content)
    ):
        pieces: list[Piece] = []
        position = 0
        for match in MATHS.finditer(sentence):
            pieces += _in_text(sentence[position : match.start()], labels)
            pieces += _in_latex(re.sub(r"^(?:\$+|\\[(\[])|(?:\$+|\\[)\]])$", "", match[0]), labels)
            position = match.end()
        pieces += _in_text(sentence[position:], labels)
        yield sentence, _with_precision(pieces)


def _whole(content: str) -> list[str]:
    return [each for each in sentences(content) if each]


def _with_precision(pieces: list[Piece]) -> list[Piece]:
    """Words such as "to 2 d.p." after LaTeX belong to it."""
    for at, piece in enumerate(pieces[:-1]):
        if isinstance(piece, Maths) and piece.is_delimited:
            rest = " ".join(each.text for each in pieces[at + 1 :])
            text, precision = split_precision(f"{piece.text} {rest}")
            if precision and text.strip(" .") == piece.text:
                return [*pieces[:at], Maths((f"{piece.text} {rest}",), is_delimited=True)]
    return pieces


def _in_latex(latex: str, labels: set[str]) -> Iterator[Piece]:
    position = 0
    for match in _TEXT.finditer(latex):
        words, before = match[1].strip(), latex[position : match.start()]
        is_unit = re.search(r"[\d}](?:\\[ ,;]|[ ~])*$", before) and (
            _is_unit(words) or split_precision(f"1 {words}")[1] or re.fullmatch("[a-z]+s", words)
        )
        is_name = re.match(r" ?&?[=≈]", latex[match.end() :]) or before.endswith(("_", "_{", "{"))
        if not (is_unit or is_name or words in ("or", "and")) and re.search("[A-Za-z]{2}", words):
            yield from _delimited(before, labels)
            yield Words(words, is_aside=bool(before.strip()) and words[0] in "([")
            position = match.end()
    yield from _delimited(latex[position:], labels)


def _delimited(latex: str, labels: set[str]) -> Iterator[Maths]:
    for part in [latex] if "\\begin" in latex else _BETWEEN_STEPS.split(latex):
        text = re.sub(r"\\q?quad(?![a-z])", "  ", part)
        text = re.sub(r"(?:\\[ ,;]|[\s.,;:])+$", "", text).lstrip(" .,;")
        if text:
            yield Maths(with_and_without_note(without_label(text, labels)), is_delimited=True)


def _in_text(text: str, labels: set[str]) -> Iterator[Piece]:
    for step in _BETWEEN_STEPS.split(text):
        step = _COMBINED.sub(r"\1: ", step.strip()) if labels else step.strip()
        *leads, last = _COLON.split(step)
        for lead in leads:
            if re.fullmatch(r"[a-z] ?= ?-?[\d.]+", lead):  # a value that is tried
                yield from (Words("when"), Maths((lead,)))
            elif RELATION.search(lead):
                yield from _in_clause(lead, labels)
            else:
                yield Words(f"{lead}:")
        yield from _in_clause(last, labels)


def _in_clause(clause: str, labels: set[str]) -> Iterator[Piece]:
    comment = _COMMENT.search(clause)
    if (
        comment
        and RELATION.search(clause[: comment.start()])
        and (comment[1] != "-" or comment[3].lower() in VOCABULARY)
    ):
        clause = f"{clause[: comment.start()]} ({comment[2]})"
    clause = _IS_A_VALUE.sub(r"\1 = ", clause)
    asides = [each for each in _ASIDE.finditer(clause) if _is_remark(each[1], clause[: each.start()])]
    remarks = [Words(each[1], is_aside=True, follows=clause[: each.start()]) for each in asides]
    for each in reversed(asides):
        clause = clause[: each.start()] + clause[each.end() :]
    bare, precision = split_precision(clause)
    remark = clause[len(bare) :] if precision and clause.startswith(bare.rstrip(".")) else ""
    runs = list(_runs(without_label(bare if remark else clause, labels)))
    for at, (is_maths, text) in enumerate(runs):
        if not is_maths:
            yield Words(text, is_aside=at > 0 and text.startswith(("  ", "\t")))
        elif text := re.sub(r"[\s,;:?\"”]+$|(?<!\.\.)\.$", "", text).lstrip('"“ \t,'):
            text += remark if at == len(runs) - 1 else ""
            yield Maths(with_and_without_note(without_label(text, labels)))
    yield from remarks


def _is_remark(inside: str, before: str) -> bool:
    """Whether some brackets hold a comment. After a sign, they hold an operand."""
    is_spoken = SPOKEN.search(inside, 1) is not None and try_read(inside, Dialect()) is not None
    if is_spoken or re.search(r"(?:[-+×*/÷=]|\b(?:times|by|plus|minus))$", before):
        return False
    words = [word for word in re.findall(r"[A-Za-z]{2,}", inside) if _is_english(word)]
    is_quantity = re.match(r"-?[\d.]", inside) and all(map(_is_unit, words))
    return bool(words) and not is_quantity and not split_precision(f"1 ({inside})")[1]


def _is_english(word: str) -> bool:
    if word.lower() in _KEYWORDS or re.fullmatch(rf"[a-z]?(?:{EMBEDDED.pattern})[a-z]{{0,3}}", word):
        return word.lower() in VOCABULARY or (word not in _KEYWORDS and word.endswith(("t", "e", "s", "g")))
    return (len(word) > 1 and word.lower() in VOCABULARY and word[1:].islower()) or is_word(word)


def _is_unit(word: str) -> bool:
    found = scan_unit(word, 0) if word else None
    return bool(found and found[1] == len(word))


def _runs(clause: str) -> Iterator[tuple[bool, str]]:
    """Each run with whether it is mathematics."""
    if spoken := spoken_mathematics(clause):
        yield from _led(*spoken)
        return
    lead = _LEADS.match(clause)
    start = lead.end() if lead else 0
    named = _NAMED.match(clause, start)
    is_name = named and (_is_english(last := named[1].split()[-1]) and len(last) > 2)
    if named and _IN_WORDS.fullmatch(clause.rstrip("."), named.end()) and (is_name or " " not in named[1]):
        yield from _led(clause[:start], clause[start:])
        return
    tokens = list(re.finditer(r"\s*(\S+)", clause))
    kinds = _kinds([token[1] for token in tokens])
    if named and is_name:
        kinds = [
            kind or start <= token.start(1) < named.end() for kind, token in zip(kinds, tokens, strict=True)
        ]
    begin = 0
    for at, token in enumerate(tokens):
        if kinds[at + 1 : at + 2] != [kinds[at]]:
            yield kinds[at], clause[begin : token.end()]
            begin = token.end()


def _led(words: str, maths: str) -> list[tuple[bool, str]]:
    return [(False, words), (True, maths)] if words else [(True, maths)]


def _kinds(tokens: list[str]) -> list[bool]:
    """Whether each token is mathematics."""
    cores = [token.strip(_PUNCTUATION + "()") for token in tokens]
    kinds = [not _is_token_english(token, core) for token, core in zip(tokens, cores, strict=True)]
    for at, core in enumerate(cores):
        before = tokens[at - 1] if at else ""
        after = "".join(tokens[at + 1 : at + 2]) if tokens[at][-1] not in ".,;:" else ""
        touches = bool(before and before[-1] in _OPERATORS) or bool(after and after in _OPERATORS)
        follows_number = bool(re.search(r"\d[²³)]?$", before))
        is_between = bool(at and kinds[at - 1] and after and kinds[at + 1])
        if core in ("a", "A", "I") and kinds[at]:
            kinds[at] = touches or follows_number or not after or kinds[at + 1]
        elif kinds[at]:
            continue
        elif follows_number and core.lower() not in NOT_THINGS | VOCABULARY and not Words(core).strikes_out:
            may_be_counted = not after or after[0] in _OPERATORS or after in ("per", "or")
            kinds[at] = _is_unit(core) or (may_be_counted and not re.search("..[^e]ed$", core))
        elif core in ("or", "and"):
            kinds[at] = is_between and any(map(RELATION.search, tokens[:at]))
        elif core in ("of", "per", "squared", "cubed", "plus", "minus", "times"):
            is_share = core != "of" or bool(re.search(r"%$|\d/\d+$", before))
            kinds[at] = is_share and (is_between or (core.endswith("ed") and bool(at) and kinds[at - 1]))
        else:
            kinds[at] = (touches and not is_word(core)) or (before == "per" and _is_unit(core))
    return kinds


def _is_token_english(token: str, core: str) -> bool:
    if re.fullmatch(r"i\.e|e\.g|n/a|N/A|[✗✘❌]", core):
        return True
    if not re.fullmatch(r"[A-Za-z]+(?:['’-][A-Za-z]+)*", core):
        return False
    return any(map(_is_english, re.split("['’-]", core)))
