"""The words that say which way a value points, each in one spelling."""

import re

_FAMILIES: list[dict[str, str]] = [
    {
        **{way: rf"{way}(?:wards?|erly)?" for way in ("north", "south", "east", "west")},
        **{
            first + second: rf"{first}[- ]?{second}(?:wards?|erly)?"
            for first in ("north", "south")
            for second in ("east", "west")
        },
    },
    {"up": r"up(?! to )(?:wards?)?", "down": r"down(?:wards?)?"},
    {"left": r"left(?:wards?)?", "right": r"right(?:wards?)?"},
    {"above": r"above(?= the)", "below": r"below(?= the)"},
    {"forward": r"forwards?", "backward": r"backwards?"},
    {"in": r"inwards?|into the (?:page|screen)", "out": r"outwards?|out of the (?:page|screen)"},
    {"toward": r"towards?(?! the (?:left|right|north|south|east|west))", "away": r"away from"},
    {"clockwise": r"clockwise", "anticlockwise": r"(?:anti|counter)[- ]?clockwise"},
    {"slowing": r"decelerat(?:es?|ed|ing|ion)|retardation|slow(?:s|ed|ing) down"},
    {"depth": r"depth(?= of\b(?! \w))"},
    {"attractive": r"attracti(?:ve|on)", "repulsive": r"repulsi(?:ve|on)"},
    {
        "increase": r"increas(?:e[sd]?|ing)|ris(?:es?|ing)|rose|gain(?:s|ed)?|profit|growth|surplus",
        "decrease": r"decreas(?:e[sd]?|ing)|fall(?:s|ing)?|fell|drop(?:s|ped)?|loss|los(?:es|t)|reduction"
        r"|deficit",
    },
    {
        "more": r"more|higher|greater|larger|bigger|longer|taller|heavier|faster|older|later|warmer|extra",
        "less": r"less|fewer|lower|smaller|shorter|lighter|slower|younger|earlier|colder|cooler|cheaper",
    },
]
_WAYS = dict(
    sorted((item for family in _FAMILIES for item in family.items()), key=lambda item: -len(item[0]))
)
"""The longest name first, so that "north east" is one way."""
_COMPASS = {"N": "north", "S": "south", "E": "east", "W": "west"}
_WAY = re.compile(r"\b(?:" + "|".join(f"({words})" for words in _WAYS.values()) + r")\b", re.IGNORECASE)
_ORDINARY = re.compile(r"up|down|left|right|fall|drop", re.IGNORECASE)
_POINTS_TO = re.compile(r"\b(?:to the|towards? the|acts|acting|directed|moves|moving|points|pointing) $")

_LEADS = r"(?:(?:directed|acting|pointing|moving|due|straight|vertically|to|towards?|in|the|an?) )"
WAY = (
    rf"{_LEADS}{{0,4}}(?:{'|'.join(_WAYS.values())})"
    r"(?: direction| the (?:horizontal|ground|surface|floor))?(?: of (?:north|south|east|west))?"
)
"""A pattern for a direction that follows a value, such as "to the left" or "north of east"."""

_COMPASS_LETTERS = re.compile(
    r"(?:(?<=m/s )|(?<=m/h )|(?<=km )|(?<=° )|(?<=mph )|(?<=\d N )|(?<=\d m )(?!N\b))"
    r"\[?([NS][EW]|[NSEW](?: of [NSEW])?)\]?(?=\.?$)"
)


def with_compass_spelt(text: str) -> str:
    """After a speed, a distance or a force, N is north and not the newton."""
    return _COMPASS_LETTERS.sub(lambda found: re.sub("[NSEW]", lambda way: _COMPASS[way[0]], found[1]), text)


def ways_in(words: str) -> tuple[str, ...]:
    """The directions of a phrase that is known to be about direction."""
    return tuple(_name(found) for found in _WAY.finditer(words))


def ways_in_sentence(sentence: str) -> tuple[str, ...]:
    """Only those that cannot be ordinary words, as the "right" of "a right angle" is."""
    return tuple(
        _name(found)
        for found in _WAY.finditer(sentence)
        if _name(found) not in ("more", "less")
        and (not _ORDINARY.fullmatch(found[0]) or _POINTS_TO.search(sentence, 0, found.start()))
    )


def way_named(word: str) -> str | None:
    found = _WAY.fullmatch(word)
    return _name(found) if found else None


def are_opposed(first: str, second: str) -> bool:
    """Whether they cannot be one direction. "Up" may be "north" on a map, but it is never "down"."""
    return first != second and any({first, second} <= family.keys() for family in _FAMILIES)


def _name(found: re.Match[str]) -> str:
    return list(_WAYS)[(found.lastindex or 1) - 1]
