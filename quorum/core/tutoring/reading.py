"""Read what kind of message a pupil sent, and what it says. The answer plays no part in this."""

import re
from dataclasses import dataclass, field, replace

from quorum.core.grammar import Dialect
from quorum.core.mentions import find_quantities
from quorum.core.tutoring import vocabulary
from quorum.core.tutoring.distress import in_distress
from quorum.core.tutoring.glossary import term_in
from quorum.core.tutoring.lesson import Features, Kind
from quorum.core.tutoring.values import Said, bare, value_in_prose, whole_value
from quorum.core.tutoring.vocabulary import ASSENT, ELSEWHERE, FILLER, MATHS, NO, YES, ideas_in, respelled

SURE = 0.7
"""Below this confidence, a model reads the message if there is one."""

_HELP = re.compile(
    r"\b(?:idk|idek|dunno|no (?:idea|clue)|not sure|unsure|confus\w+|stuck|lost|help|hint|clue|give up|forg[eo]t"
    r"|(?:do ?n'?o?t|didn'?t|can'?o?t|cannot|never) (?:really |even |still )?(?:know|no|kno|get|understand|remember|see|follow|do|figure|work)"
    r"|(?:too|so|is|it'?s|really) (?:hard|difficult|tricky)|(?:i|it) can'?t|makes? no sense|doesn'?t make sense"
    r"|(?:tell|give|show) me|what(?:'?s| is) the (?:answer|solution)|(?:where|how) (?:do|should|can|would) (?:i|we|you) (?:start|begin|do|solve|work)"
    r"|what (?:do|should) (?:i|we) do|what(?:'?s| is)? next|explain (?:it|that|this|again)|say (?:it|that) again|do it for me|skip"
    r"|i'?m (?:bad|terrible|rubbish|no good|dumb|stupid)|i hate (?:math|this)\w*)\b|^(?:what|huh|how|wdym|wat|eh)?[?! ]*$"
)
_QUESTION = re.compile(
    r"^(?:(?:but|so|and|wait|um+|ok|sorry|miss|sir)[ ,]+)*(?:what'?s?|why|how|when|where|which|who|whats|define|explain"
    r"|(?:can|could|will|would|do|are) (?:you|u)|(?:can|could|may) (?:i|we))\b"
)
_DEFINITION = re.compile(
    r"\b(?:what (?:an? |the )?[\w ]{2,25} (?:is|are|means?)|meaning of|what (?:is|are|does)|what'?s|about|explain)\b"
)
_NO_METHOD = re.compile(
    r"\b(?:guess(?:ed)|just (?:knew|know|did)|calculator|in my head|googled?|told me|copied|magic|my brain|because it is|obvious)\b"
)
_MAIN = re.compile(r"\b(?:answer|final|altogether|in total)\b")
_ASKS_VERDICT = re.compile(r"^(?:is|was|am) (?:that|it|this|i) (?:right|correct|ok|okay|good|wrong)\W*$")


@dataclass(frozen=True)
class Setting:
    """What the pupil can see, and so what their words can mean."""

    problem: str = ""
    dialect: Dialect = field(default_factory=Dialect)
    options: tuple[str, ...] = ()
    """Those that the last question offered."""
    confirming: str = ""
    """The value that the tutor asked them to confirm."""
    several: bool = False
    """The problem asks for more than one value."""
    worded: bool = False
    """The problem asks for words."""


def read_message(message: str, setting: Setting) -> Features:
    if in_distress(message):
        return Features("off_topic", distress=True)
    text = _tidied(message, setting)
    low = text.lower()
    words = [word.strip("'") for word in re.findall(r"[a-z']+", low)]
    affirmed, denied = ideas_in(low)
    if said := whole_value(text, setting.dialect, several=setting.several):
        kind: Kind = "answer" if said.value else "concept"
        return Features(kind, said.value, affirmed, announced=bool(_MAIN.search(low)))
    said = value_in_prose(text, setting.dialect, several=setting.several)
    asks = bool(_QUESTION.match(low))
    term = term_in(low)
    if (
        term
        and (_DEFINITION.search(low) if not asks else not (said and _HELP.search(low)))
        and not (said and said.cued and not asks)
    ):
        if asks or _HELP.search(low) or "?" in low:
            return Features("question", keywords=(term,), confidence=0.9)
    elsewhere = any(word in ELSEWHERE and word not in setting.problem.lower() for word in words)
    if _HELP.search(low) and not (elsewhere or (said and said.cued and not asks) or _guesses(low, affirmed)):
        return Features("help", confidence=0.95)
    if _ASKS_VERDICT.match(low):
        return Features("acknowledgement", confidence=0.9)
    if asks and not re.match(r"(?:what|how) about\b", low):
        if elsewhere or not (said or affirmed or _on_topic(words, setting) or low.startswith(("why", "how"))):
            return Features("off_topic", confidence=0.9 if elsewhere else 0.5)
        return Features("help" if said and "why" not in words else "question", confidence=0.75)
    if said and not (said.value.lower() == "one" and not said.cued and len(words) > 2):
        return _with_numbers(said, low, words, affirmed, setting, elsewhere=elsewhere)
    return _without_numbers(text, words, affirmed, denied, setting, elsewhere=elsewhere)


def _tidied(message: str, setting: Setting) -> str:
    text = re.sub(
        r"[\U0001f000-\U0001faff☀-➿\ufe0f]|(?<!\S)[:;]-?[()DP](?!\S)", " ", message.replace("’", "'")
    )
    text = " ".join(text.replace("−", "-").split()).strip('\\"“” ') or "ok" * ("?" not in message)
    text = re.sub(r"(?i)\bneg\.? ?(?=\d)", "-", text)
    alone, own = len(bare(text).split()) == 1, setting.problem.lower()

    def meant(word: re.Match[str]) -> str:
        low = word[0].lower()
        fixed = (
            low
            if re.search(rf"\b{low}\b", own)
            else respelled(low, alone=alone and not setting.worded and low == bare(text).lower())
        )
        return word[0] if fixed == low else fixed

    return re.sub(r"(?<![\w'])[A-Za-z]{2,}(?![\w'])", meant, text)


def _guesses(low: str, affirmed: tuple[str, ...]) -> bool:
    """ "Not sure, maybe adding" is still an answer."""
    return bool(affirmed and re.search(r"\b(?:maybe|i think|i guess|is it)\b", low))


def _on_topic(words: list[str], setting: Setting) -> bool:
    own = set(re.findall(r"[a-z]{4,}", setting.problem.lower())) - FILLER
    return any(
        word in own or word in MATHS or (word not in FILLER and respelled(word, loosely=True) in MATHS)
        for word in words
    )


def _with_numbers(
    said: Said, low: str, words: list[str], affirmed: tuple[str, ...], setting: Setting, *, elsewhere: bool
) -> Features:
    if re.fullmatch(
        r"(?:wait |just |give me )?(?:one|1|a) (?:sec|second|min|minute|moment)(?: please)?\W*", low
    ) and not re.search("second|minute", setting.problem):
        return Features("acknowledgement", confidence=0.8)
    if elsewhere and not _MAIN.search(low):
        return Features("off_topic", confidence=0.75)
    if not said.value:
        if said.unclear and not set(affirmed) & {*vocabulary.OPERATIONS, "method"}:
            return Features("answer", confidence=0.5, unclear=True)
        return Features("concept", keywords=affirmed, confidence=0.8 if affirmed else 0.5)
    known = MATHS | FILLER | ASSENT | set(re.findall("[a-z]+", f"{setting.problem} {said.value}".lower()))
    strangers = sum(word not in known for word in words)
    doubtful = strangers > (4 if said.cued else 1) and not affirmed
    if not said.cued and set(affirmed) & {*setting.options}:
        return Features("concept", keywords=affirmed, confidence=0.8)
    confidence = 0.5 if doubtful else 0.9 if said.cued else 0.8
    return Features("answer", said.value, affirmed, confidence, bool(_MAIN.search(low)), unclear=doubtful)


def _without_numbers(
    text: str,
    words: list[str],
    affirmed: tuple[str, ...],
    denied: tuple[str, ...],
    setting: Setting,
    *,
    elsewhere: bool,
) -> Features:
    low, short = text.lower(), bare(text)
    assents = all(word in ASSENT or word in FILLER for word in words) and bool(words)
    agrees = (
        assents
        and bool(YES & {*words} or re.fullmatch(r"(?:it is|i am|i think so)\W*", low))
        and not NO & {*words}
    )
    if setting.confirming and agrees:
        return Features("answer", setting.confirming, announced=True)
    if set(affirmed + denied) & set(setting.options):
        return Features("concept", keywords=affirmed, confidence=0.95)
    if re.fullmatch(r"(?i)(?:option |letter )?\(?[a-e]\)?", short):
        return Features(
            "answer", short[-2 if short.endswith(")") else -1].upper(), confidence=0.9, announced=True
        )
    yes_or_no = setting.worded and re.search(
        r"(?i)(?:^|[.:] )(?:is|are|does|do|can|will|true)\b(?!.* or (?!false))", setting.problem
    )
    if yes_or_no and (verdict := re.match(r"(yes|no|true|false)\b", low)):
        return Features("answer", verdict[1], announced=True)
    if _NO_METHOD.search(low):
        return Features("concept", confidence=0.9, sound=False)
    if assents and not (set(affirmed) - {"right", "left"}):
        return Features("acknowledgement", confidence=0.95)
    if setting.worded and short and len(short.split()) <= 3 and not elsewhere and not denied:
        return Features("answer", short, affirmed, 0.8, announced=True)
    if elsewhere:
        return Features("off_topic", confidence=0.9)
    if denied or set(affirmed) - {"up", "down", "left", "right"} or (affirmed and len(words) <= 4):
        return Features(
            "concept", keywords=affirmed, confidence=0.9, sound=False if denied and not affirmed else None
        )
    if _on_topic(words, setting):
        return Features("concept", confidence=0.5)
    return Features("off_topic", confidence=0.4)


def with_model_reading(own: Features, proposed: Features, message: str, setting: Setting) -> Features:
    """A model's reading, except that a value counts only if the message holds it."""
    if proposed.distress:
        return Features("off_topic", confidence=proposed.confidence, distress=True)
    if proposed.kind != "answer":
        return replace(proposed, value="")
    text = _tidied(message, setting)
    said = whole_value(proposed.value, setting.dialect, several=setting.several)
    stated = {each.quantity.magnitude for each in find_quantities(text)}
    named = [each.quantity.magnitude for each in find_quantities(proposed.value)]
    copied = re.search(rf"(?<![\w.-]){re.escape(proposed.value)}(?!\w|\.\d)", text, re.IGNORECASE)
    hedged = own.unclear and not own.value and re.search(r"(?i)\b(?:or|not)\b", text)
    if proposed.value and not hedged and (copied or (said and len(named) == 1 and named[0] in stated)):
        return proposed
    return Features("answer", confidence=min(own.confidence, proposed.confidence), unclear=True)
