"""Split an answer that has several parts: `(a) 3 (b) 5`, `Boys: 12, Girls: 15`, or one value to a line."""

import re
from dataclasses import replace

from quorum.core.bounds.errors import Unreadable
from quorum.core.expressions.grammar import Dialect
from quorum.core.expressions.grammar.vocabulary import FUNCTIONS, NOT_THINGS, SPELLED, is_word
from quorum.core.expressions.tree import unknowns
from quorum.core.prose.directions import ways_in_sentence
from quorum.core.prose.qualifiers import Stated, in_plain_words
from quorum.core.prose.spans import try_read
from quorum.core.prose.stating import as_a_whole, value_stated
from quorum.core.prose.surroundings import casts_doubt
from quorum.core.units.parsing import scan_unit

_LETTERS, _NUMERALS = "abcdefgh", ["i", "ii", "iii", "iv", "v", "vi"]
_NAME = rf"[a-hA-H]|{'|'.join(_NUMERALS)}|[1-8]"
_MARK = re.compile(
    rf"(?<![^\s;,*#])(?:(?:[Pp]art |Q)\(?({_NAME})\)?(?:[:.]|(?= ))|\(({_NAME})\):?|({_NAME})\)"
    r"|(?:^|(?<=\n))([a-h1-8])\.(?= ))[ *]*"
)
_STARTS_PARTS = re.compile(r"(?:^|\n|[:.] )[ *#$-]*$")

SYMBOL = r"[^\W\d_](?:_?\{?\w{1,2}\}?(?<=[\d}])|_\{?\w+\}?)?'*"
_PHRASE = r"[^\W\d_][^\W\d_'’]*(?:['’]s)?(?:[ -](?:[^\W\d_]+(?:['’]s)?|\d(?=: ))){0,6}?"
_LABEL = (
    rf"(?P<label>{SYMBOL}(?= ?[=≈])|m?(?:\\angle|∠) ?[A-Z]{{1,3}}|{_PHRASE})"
    r"(?: \((?P<aside>[^()]{1,20})\))?"
    r"(?P<link> ?[:=≈] ?| (?:is|are|was|were|has|have|gets) )"
)
_LABELLED = re.compile(rf"{_LABEL}(?P<value>.+)")
_BEGINS_PART = re.compile(_LABEL)
_SEPARATOR = re.compile(r"[,;](?: and)? |;|(?<![A-Z])\. | and |(?<=[\w)%°}]) (?=[A-Z][a-z]+ ?[:=])")
_LIST_SEPARATOR = re.compile(r"[,;](?: and)? |;|(?<!dred)(?<!sand)(?<!lion) and (?!an? )|,(?!\d{3}\b)")
_RUN_TOGETHER = re.compile(r"(?<=[\d)])\s+(?:[/|&] )?(?=(?:[abcxyz]|[a-z]_?\d|[a-z][₁-₉]) ?=)")
_HEADS_EQUATIONS = re.compile(
    rf"[^:=]*\b(?:solutions?|roots|values|points?|answers?)(?::| is| are) {SYMBOL} ?=", re.I
)
"""One label for all that follows: "the roots are x = 2 and x = 1"."""
_LEADS_TO_COLON = re.compile(r"[A-Za-z ]*[a-z]{3}: ")
"""In "here is a zero matrix: …", the words after the verb only introduce the value."""
_BULLET = re.compile(r"^(?:- +(?=[^\W\d]{2}|\w ?:)|[*•] +)")
_CLAUSE = re.compile(
    r"^(?:or|and|negative|minus) "
    r"|\b(?:since|so|when|then|because|as|which|that|therefore|thus|hence|we|i|it|let|this)\b",
    re.I,
)
_NAME_AND_AMOUNT = re.compile(r"([A-Z][a-z]+) (?:[-–] (?=[£$€]))?(([£$€])?\d[\d,.]*(?: ?[a-z]+)?)")
_MOST_PARTS = 12
_LONGEST_LIST = 600


def sections_of(text: str) -> list[tuple[str, str]]:
    """The mark and the text of each lettered or numbered part. The last run counts, since it sums up."""
    if ")" not in text and "art " not in text and "\n" not in text:
        return []
    marks: dict[str, re.Match[str]] = {}
    for found in reversed(list(_MARK.finditer(text))[-4 * _MOST_PARTS :]):
        name, line = found[found.lastindex or 1].lower(), text[: found.start()].rpartition("\n")[2]
        if found.lastindex == 3 and re.search(r"\([^)]*$", line):
            continue  # the end of a bracket, as in (x + a)
        if name in marks:
            break
        marks[name] = found
    ordered = sorted(marks.items(), key=lambda item: item[1].start())
    is_run = any(set(marks) <= set(names) for names in (_LETTERS, _NUMERALS, "12345678"))
    if len(marks) < 2 or not is_run or not _STARTS_PARTS.search(text[: ordered[0][1].start()][-12:]):
        return []
    ends = [found.start() for _, found in ordered[1:]] + [len(text)]
    sections = [
        (f"({name})", re.sub(r"(?:[\s,;*#-]|\band\b)+$", "", text[found.end() : end][-4000:]))
        for (name, found), end in zip(ordered, ends, strict=True)
    ]
    is_arithmetic = any(not body or body[-1] in "+=×/^" for _, body in sections)  # (1) + (2)
    return [] if is_arithmetic else sections


def place_of(label: str) -> int | None:
    """Where a part such as (b) or (ii) comes, from 0."""
    for names in (_NUMERALS, list(_LETTERS), list("12345678")):
        if label[:1] == "(" and label[1:-1] in names:
            return names.index(label[1:-1])
    return None


def is_symbol(label: str) -> bool:
    return bool(re.fullmatch(SYMBOL, label))


def with_symbol(stated: Stated) -> str:
    """The value, after its label if the grammar can read that."""
    return f"{stated.label} = {stated.value}" if is_symbol(stated.label) else stated.value


def as_one_list(parts: list[Stated]) -> list[Stated]:
    """Parts that are plain mathematics make one list, such as `x = 2, y = 3`."""
    is_plain = (
        each == Stated(each.value, each.label, is_rough=each.is_rough)
        and (not each.label or is_symbol(each.label))
        for each in parts
    )
    if len(parts) < 2 or not all(is_plain):
        return parts
    value, is_rough = ", ".join(map(with_symbol, parts)), any(each.is_rough for each in parts)
    return [Stated(value, is_rough=is_rough, lead=parts[0].lead, ends_working=parts[0].ends_working)]


def runs_together(text: str) -> bool:
    """Whether two equations have only a space between them, as in `x = 2 y = 3`."""
    return text.count("=") > 1 and bool(_RUN_TOGETHER.search(text.replace("\\quad", " ")))


def with_colons(text: str, problem: str) -> str:
    """`Amy £24, Ben £36` as `Amy: £24, Ben: £36`. Without money, the problem must have the names."""
    if len(text) > _LONGEST_LIST or not _NAME_AND_AMOUNT.match(text):
        return text
    pieces = re.split(r"[,;](?: and)? | and |\n", text.strip().rstrip("."))
    found = [each for each in map(_NAME_AND_AMOUNT.fullmatch, pieces) if each]
    named = {
        each[1]
        for each in found
        if (each[3] or re.search(rf"\b{each[1]}\b", problem)) and each[1].lower() not in NOT_THINGS
    }
    return ", ".join(f"{each[1]}: {each[2]}" for each in found) if len(named) == len(pieces) > 1 else text


def labelled_value(text: str, dialect: Dialect) -> Stated | None:
    """`Area: 12 cm²`, `x = 3` or `the width is 5`, if the text is that and no more."""
    found = _LABELLED.fullmatch(text.strip())
    if not found or not _is_label(found["label"]):
        return None
    if (
        is_symbol(found["label"])
        and ":" in found["link"]
        and (found["link"] != ": " or ":" in found["value"])
    ):
        return None  # a ratio
    if ":" not in found["link"] and _LEADS_TO_COLON.match(found["value"]):
        return None
    try:
        stated = value_stated(found["value"], dialect)
    except Unreadable:
        return None
    label, aside = re.sub(r"^(?:the|their|his|her|its) ", "", found["label"], flags=re.I), found["aside"]
    if "=" in found["link"] and not is_symbol(label):
        last = label.split()[-1]
        if is_symbol(last) and _has_letters(stated.value, dialect):  # the line y = 2x + 1
            label = last
        elif not is_word(last) and _has_letters(stated.value, dialect):  # PV = nRT
            return None
    named = aside or label.partition(" in ")[2]
    unit = scan_unit(named.removeprefix("in "), 0) if named else None
    if unit and unit[1] == len(named.removeprefix("in ")) and re.fullmatch(r"-?[\d.,/]+", stated.value):
        stated = replace(stated, value=f"{stated.value} {named.removeprefix('in ')}")  # Speed (km/h): 72
    elif aside and (casts_doubt(aside) or not re.fullmatch(rf"{SYMBOL}|\S+", aside)):
        return None
    stated = replace(stated, lead=f"{found['label']}{re.sub('[=≈]', ' is ', found['link'])}{stated.lead}")
    direction = stated.direction or ways_in_sentence(label)
    return replace(stated, label=label, direction=direction, is_rough=stated.is_rough or "≈" in found["link"])


def _has_letters(value: str, dialect: Dialect) -> bool:
    reading = try_read(value, dialect)
    return bool(reading and unknowns(reading.tree))


def _is_label(words: str) -> bool:
    if is_symbol(words) or "∠" in words or "\\angle" in words:
        return True
    if casts_doubt(f"{words} is") or _CLAUSE.search(words) or words.lower() in NOT_THINGS - {"sum", "power"}:
        return False
    names = words.split()
    if any(name in FUNCTIONS.keys() - {"max", "min"} or name in SPELLED for name in names):
        return len(names) == 1 and words in SPELLED
    return any(is_word(name) or re.fullmatch("[A-Z][a-z]+|[A-Z]{2,4}|max|min", name) for name in names)


def labelled_parts(text: str, dialect: Dialect) -> list[Stated]:
    """The parts of one line, if each has a label. Otherwise none."""
    if len(text) > _LONGEST_LIST or not re.search(
        r"[:=≈]|\\approx| (?:is|are|was|were|has|have|gets) ", text
    ):
        return []
    text = _BULLET.sub("", in_plain_words(text))
    if runs_together(text):
        text = _RUN_TOGETHER.sub(", ", text)
    pieces = _split(text, _SEPARATOR, _BEGINS_PART)
    if len(pieces) > 1 and _HEADS_EQUATIONS.match(pieces[0]):
        pieces = [text]
    parts = [labelled_value(piece, dialect) for piece in pieces[:_MOST_PARTS]]
    return [each for each in parts if each] if all(parts) and len(pieces) <= _MOST_PARTS else []


def listed_parts(text: str, dialect: Dialect) -> list[Stated]:
    """The members of a plain list or a tuple, each with any label. None if one is unreadable."""
    text = in_plain_words(text).rstrip(".")
    if re.fullmatch(r"\([^()]*\)", text):
        text = text[1:-1]
    pieces = _split(text, _LIST_SEPARATOR, None)[: _MOST_PARTS + 1]
    parts = [labelled_value(piece, dialect) or as_a_whole(piece, dialect) for piece in pieces]
    return [each for each in parts if each] if all(parts) and len(parts) <= _MOST_PARTS else []


def parts_by_line(lines: list[str], dialect: Dialect) -> list[Stated]:
    """The labelled parts on the last lines of a text, as far back as every line is of that kind."""
    parts: list[Stated] = []
    is_bulleted = all(line.startswith("- ") for line in lines[-2:])
    for line in reversed(lines[-_MOST_PARTS:]):
        if not (
            found := labelled_parts(line.rstrip(",;").removeprefix("- " if is_bulleted else ""), dialect)
        ):
            break
        parts = found + parts
    return parts


def _split(text: str, separator: re.Pattern[str], start: re.Pattern[str] | None) -> list[str]:
    """Cut outside brackets, and only where `start` follows."""
    pieces, position = [], 0
    for gap in separator.finditer(text):
        piece = text[position : gap.start()]
        is_outside = len(re.findall(r"[(\[{⦃⟦]", piece)) == len(re.findall(r"[)\]}⦄⟧]", piece))
        if is_outside and (not start or (start.match(text, gap.end()) and _LABELLED.match(piece))):
            pieces.append(piece)
            position = gap.end()
    return [*pieces, text[position:]]
