"""Statements whose English or LaTeX wraps around their parts, rewritten so that the grammar can read them."""

import re

_IS = r" (?:is equal to|equals|is|=) (?P<claim>.+)"
_RESPECT = r"(?: with respect to (?P<name>[a-z]))?"
_QUESTION = re.compile(
    r"^(?:(?:is it true|check|verify)(?: that| if| whether)?|true or false|is|does)\b[:,]? +|\?$", re.I
)
_REWRITES = {
    rf"derivative of (?P<body>.+?){_RESPECT}{_IS}": "diff({body}, {name}) = {claim}",
    rf"integral of (?P<body>.+?)(?: d(?P<name>[a-z]))? from (?P<low>.+?) to (?P<high>.+?){_IS}": (
        "integrate({body}, {name}, {low}, {high}) = {claim}"
    ),
    r"(?:integral|antiderivative) of (?P<body>.+?)(?: d"
    rf"(?P<name>[a-z]))?{_IS}": "integrate({body}, {name}) = {claim}",
    rf"limit of (?P<body>.+?) as (?P<name>[a-z]) (?:approaches|tends to|goes to|->|→) (?P<low>.+?){_IS}": (
        "limit({body}, {name}, {low}) = {claim}"
    ),
    r"\$?(?P<body>[^=]+?)(?:≡|\\equiv)(?P<claim>[^=]+?)(?:\(mod|\\pmod ?\{?)(?P<low>[ \d]+)[)}]?\$?\.?": (
        "({body}) mod {low} = ({claim}) mod {low}"
    ),
}
_LONGEST = 300


def as_statement(text: str) -> str:
    text = _QUESTION.sub("", text).strip()
    if len(text) > _LONGEST:
        return text
    for pattern, template in _REWRITES.items():
        if match := re.fullmatch(f"(?:the )?{pattern}", text, re.IGNORECASE):
            parts = match.groupdict()
            letters = set(re.findall(r"(?<![A-Za-z])[a-df-z](?![A-Za-z])", parts["body"]))
            name = parts.get("name") or (min(letters) if len(letters) == 1 else "x")
            return template.format_map({**parts, "name": name})
    return text
