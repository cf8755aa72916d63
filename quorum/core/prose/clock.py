"""Times of day, in figures or in words."""

import re
from typing import NamedTuple

from quorum.core.expressions.grammar.numerals import scan_words

_HOUR = r"\d{1,2}|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_MINUTES = r"\d{1,2}(?= min| past)|five|ten|twenty[- ]five|twenty|half|quarter"
_HALF = r" ?[ap]\.?m\b\.?| in the (?:morning|afternoon|evening)"
_IN_FIGURES = rf"(?P<hour>\d{{1,2}})(?::|\.(?=\d\d(?:{_HALF})))(?P<minute>[0-5]\d)(?::00(?:\.0+)?)?"
"""A spreadsheet saves 2:30 as 02:30:00."""
_SPOKEN = rf"(?:a )?(?P<offset>{_MINUTES})(?: minutes?)? (?P<way>past|to) (?P<near>{_HOUR})"
_ON_THE_HOUR = rf"(?P<whole>{_HOUR})(?: o['’]? ?clock|(?={_HALF}))"
_CLOCK = re.compile(
    rf"(?<![\w:.])(?:(?:{_IN_FIGURES}|{_SPOKEN}|{_ON_THE_HOUR})(?P<half>{_HALF})?"
    r"|(?:12 )?(?P<named>noon|midday|midnight))(?![\w:]|\.\d)",
    re.IGNORECASE,
)
_LEADING_ZERO = re.compile(r"0\d:\d\d")
_NOON = 12 * 60


class Time(NamedTuple):
    minutes: int
    """Since noon or midnight."""
    half: str
    """ "a" or "p", if the half of the day is known."""
    start: int
    end: int
    may_be_ratio: bool


def times_in(text: str) -> list[Time]:
    return [time for found in _CLOCK.finditer(text) if (time := _time(found))]


def time_of(text: str) -> Time | None:
    """The time that is the whole of a text."""
    found = _CLOCK.fullmatch(text)
    return _time(found) if found else None


def is_24_hour(text: str) -> bool:
    """Whether a text gives its times by the 24-hour clock, as 09:45 and 14:30 are, and never by am or pm."""
    times = times_in(text)
    is_shown = (time.half or _LEADING_ZERO.fullmatch(text[time.start : time.end]) for time in times)
    return any(is_shown) and all(time.may_be_ratio for time in times)


def _time(found: re.Match[str]) -> Time | None:
    if found["way"] == "to" and not re.search("quarter|min|[ap]\\.?m", found[0]):
        return None  # "five to ten" may be a range or a ratio
    if found["named"]:
        return Time(0, "a" if found["named"].lower() == "midnight" else "p", *found.span(), False)
    hour = _count(found["hour"] or found["near"] or found["whole"])
    minute = int(found["minute"]) if found["minute"] else _count(found["offset"] or "0")
    words = (found["half"] or "").strip().lower()
    if hour > 24 or minute > 59 or (hour > 12 and words and not found["hour"]):
        return None
    half = "a" if words.startswith("a") or "morning" in words else "p" if words else ""
    if hour > 12 or hour == 0:
        by_the_hour = "p" if 12 < hour < 24 else "a"
        if half not in ("", by_the_hour):
            return None  # 15:30 am
        half = by_the_hour
    if hour == 12 and "evening" in words:
        half = "a"
    if (found["way"] or "").lower() == "to":
        minute, half = -minute, "" if hour == 12 else half
    return Time((hour * 60 + minute) % _NOON, half, *found.span(), bool(found["hour"]) and not words)


def _count(word: str) -> int:
    if word.isdigit():
        return int(word)
    spelt = scan_words(word, 0)
    return {"half": 30, "quarter": 15}.get(word.lower()) or (int(spelt[0].value) if spelt else 0)
