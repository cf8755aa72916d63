"""Whether a writer stands by an answer. Only words that are known to leave it standing do so."""

import re

from quorum.core.bounds.errors import Unreadable
from quorum.core.prose.signals import DENIAL
from quorum.core.prose.spans import sentences
from quorum.core.prose.vocabulary import PREPOSITION

COURTESY = re.compile(
    r"\W*(?:I hope|Hope|Let me know|Thanks|Thank you|Good luck|Happy|Feel free|Done|Q\.?E\.?D|Would you like"
    r"|If you (?:have|need|want|would)|Is (?:that|this|it) (?:right|correct|ok))[A-Za-z ,'!.?]*"
)
REMARK = re.compile(
    r"\(?(?:Check(?:ing)?|To (?:check|verify)|Verif\w+|Testing|Note|N\.?B|This assumes|Assuming)\b"
)
_EXPLAINS = re.compile(
    r"\W*(?:Because|Since|(?:This|That)(?: is|'s) because|Explanation|Reason\w*|Working|Proof|Remark|Steps?"
    r"|Here(?: is|'s) (?:how|why)|I (?:added|subtracted|multiplied|divided|counted|used|did))\b",
    re.IGNORECASE,
)
_DISCUSSES = re.compile(r"(?!.*\b(?:I|me|my)\b)(?:\S+ ){3}|.*[=≡<>≤≥\\]")
"""A whole sentence that is not about the writer, or some mathematics. "Scrap that" is neither."""
_OFFERS = re.compile(r"(?:[a-z]|[,:]) \$?-?(\d[\d.,/]*(?<![.,])|[B-E])\$?(?: [a-z/]+)?[.!]?$")
"""A sentence that ends on a value of its own, and not on a formula."""
_ENDS_ON_VALUE = re.compile(
    rf"^[^=]*\b(?!(?:{PREPOSITION}|and|plus|minus|times|than|not|over) )[a-z']+,? (-?[\d./]*\d)\W*$"
)
"""The last number of some words, unless it is an operand."""
_RETRACTED = re.compile(
    r"\b(?:not (?:correct|right)|wrong|incorrect|mistake|error|actually|wait|sorry|oops|instead)\b"
    r"|\bignore that\b|\b(?:that|this)(?:['’]s| is| was)(?: not|n['’]t)\b"
    r"|\bit(?:['’]s| is)(?: not|n['’]t) -?\d|, it(?:['’]s| is) -?\d",
    re.IGNORECASE,
)
"""Even a remark or an explanation may turn against the answer."""
_TURNS = re.compile(
    r"\W*(?:(?:Or|No|Maybe|Perhaps|no|or)\b|Alternatively\b.*\d\W*$)|.*, \$?\w ?= ?-?[\d./]+\W*$"
    r"|.*\b(?:could|might|may) (?:also )?be\b"
)
"""A sentence that offers something else."""
_NO_WORDS = re.compile(r"\[asy\].*|\\end\{\w+\*?\}|\\(?:blacksquare|square|qed|checkmark)\b|[*#]", re.DOTALL)
_WHICH = re.compile(
    r"\d|^(?:matches|agrees|satisfies|works|fits|checks|makes sense|corresponds|is (?:the|my|our|what|in) \w+"
    r"|is (?:an? )?(?:correct|right|valid|prime|even|odd|positive|integer|option|choice|reasonable))\b"
)
_UNFIT = re.compile(rf"{DENIAL}|\b(?:impossible|absurd|too \w+|reject\w*|extraneous|fails|bound|limit)\b")


def approves(clause: str) -> bool:
    """Whether what follows "5, which" only says the value again, or says that it is right."""
    return bool(_WHICH.search(clause)) and not (_RETRACTED.search(clause) or _UNFIT.search(clause))


def require_reason(answer: str, reason: str) -> None:
    """Raise unless the reason for an answer is only that, and does not go on to another answer."""
    offered = _ENDS_ON_VALUE.search(reason)
    if offered and offered[1] not in answer.split():
        raise Unreadable("The text seems to take its answer back.")
    require_standing(answer, "\n".join(re.split(r"[,;] (?=[a-z]{2}|I )", reason)[1:]))


def retracts(words: str) -> bool:
    return bool(_RETRACTED.search(words))


def require_standing(answer: str, later: str) -> None:
    """Raise unless the sentences after an answer only discuss it, or come back to it in the end."""
    if not re.search(r"\w", later := _NO_WORDS.sub("", later)):
        return
    said = [each for each in sentences(later) if re.search(r"\w", each) and not COURTESY.fullmatch(each)]
    is_standing = True
    for sentence in said:
        if REMARK.match(sentence) or _EXPLAINS.match(sentence):
            break
        if offered := _OFFERS.search(sentence):
            is_standing = offered[1] in re.findall(r"\d[\d.,/]*(?<![.,])|\b[B-E]\b", answer)
        elif _TURNS.match(sentence):
            is_standing = sentence.rpartition("=")[2].strip(" .$") == answer.rpartition("=")[2].strip(" .$")
        elif not _DISCUSSES.match(sentence):
            is_standing = False
    if not is_standing or any(map(retracts, said)):
        raise Unreadable("The text goes on after its answer, and may take it back.")
