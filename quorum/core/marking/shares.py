"""Read an answer that gives each of several people a number, as `Tom 21, Mia 35` does."""

import re

_SHARE = r"([a-z]{2,})(?: (?:gets|got|has|had)\b| ?[:=])? ?([£$€]?\d+(?:\.\d+)?)"
_SHARES = re.compile(rf"{_SHARE}(?:(?:[,;] ?|,? and | ){_SHARE})+\.?")


def has_the_same_shares(key: str, given: str) -> bool:
    """Each name has the key's number, in any order. A name that comes twice makes the order matter."""
    wanted, found = _shares_in(key), _shares_in(given)
    are_names = all(word.istitle() for word in re.findall(r"[A-Za-z]+", key.replace(" and ", " ")))
    return are_names and len(dict(wanted)) == len(wanted) > 1 and wanted == found


def _shares_in(text: str) -> list[tuple[str, str]]:
    return sorted(re.findall(_SHARE, text.lower())) if _SHARES.fullmatch(text.lower()) else []
