"""Statements whose English or LaTeX wraps around their parts, rewritten so that the grammar can read them."""

import re

_IS = r" (?:is equal to|equals|is|=) (?P<claim>.+)"
_ONE = r"\S+"
_LISTED = r"[^\s,]+(?:, [^\s,]+)*"
_WHOLE = r"\d+"
_SHARE = r"(?P<low>[\d.]+) ?(?:%|percent)"
_RAISED, _LOWERED = "({body}) * (1 + {low}/100) = {claim}", "({body}) * (1 - {low}/100) = {claim}"
_GREATEST = r"(?:highest|greatest) common (?:factor|divisor)"
_RESPECT = r"(?: with respect to (?P<name>[a-z]))?"
_QUESTION = re.compile(
    r"^(?:(?:is it true|check|verify)(?: that| if| whether)?|true or false|is|does)\b[:,]? +|\?$| ?[✓✔]$",
    re.I,
)
_LEAD_IN = re.compile(
    r"^(?:(?:[Ss]o|[Tt]hen|[Tt]hus|[Hh]ence|[Tt]herefore),? )?"
    r"(?:(?:[Ww]e (?:get|have)|[Tt]he(?: [a-z]+){1,2} (?:is|was)) )?(?=[\d($£€][^=]*=)"
)
"""Words that only introduce a calculation: "So we get", "The pass rate was"."""
_REWRITES = {
    rf"derivative of (?P<body>.+?){_RESPECT}{_IS}": "diff({body}, {name}) = {claim}",
    rf"integral of (?P<body>.+?)(?: d(?P<name>[a-z]))? from (?P<low>.+?) to (?P<high>.+?){_IS}": (
        "integrate({body}, {name}, {low}, {high}) = {claim}"
    ),
    rf"(?:integral|antiderivative) of (?P<body>.+?)(?: d(?P<name>[a-z]))?{_IS}": (
        "integrate({body}, {name}) = {claim}"
    ),
    rf"sum of (?P<body>{_ONE}) and (?P<low>{_ONE}){_IS}": "({body}) + ({low}) = {claim}",
    rf"product of (?P<body>{_ONE}) and (?P<low>{_ONE}){_IS}": "({body}) * ({low}) = {claim}",
    rf"quotient of (?P<body>{_ONE}) and (?P<low>{_ONE}){_IS}": "({body}) / ({low}) = {claim}",
    rf"difference between (?P<body>{_ONE}) and (?P<low>{_ONE}){_IS}": "abs(({body}) - ({low})) = {claim}",
    rf"(?:average|mean) of (?P<body>{_LISTED}),? and (?P<low>{_ONE}){_IS}": "mean({body}, {low}) = {claim}",
    rf"(?:lcm|(?:lowest|least) common multiple) of (?P<body>{_LISTED}),? and (?P<low>{_ONE}){_IS}": (
        "lcm({body}, {low}) = {claim}"
    ),
    rf"(?:hcf|gc[df]|{_GREATEST}) of (?P<body>{_LISTED}),? and (?P<low>{_ONE}){_IS}": (
        "gcd({body}, {low}) = {claim}"
    ),
    rf"(?:twice|double) (?P<body>{_ONE}){_IS}": "2 * ({body}) = {claim}",
    rf"(?P<low>[\d.]+) more than (?P<body>[\d.]+){_IS}": "{body} + {low} = {claim}",
    rf"(?P<low>[\d.]+) (?:less|fewer) than (?P<body>[\d.]+){_IS}": "{body} - {low} = {claim}",
    rf"{_SHARE} more than (?P<body>{_ONE}){_IS}": _RAISED,
    rf"(?P<body>{_ONE}) increased by {_SHARE}{_IS}": _RAISED,
    rf"{_SHARE} (?:less than|off) (?P<body>{_ONE}){_IS}": _LOWERED,
    rf"(?P<body>{_ONE}) (?:decreased|reduced) by {_SHARE}{_IS}": _LOWERED,
    rf"(?P<body>{_WHOLE}) is (?:divisible by|a multiple of) (?P<low>{_WHOLE})\.?": "({body}) mod {low} = 0",
    rf"(?P<low>{_WHOLE}) is a (?:factor|divisor) of (?P<body>{_WHOLE})\.?": "({body}) mod {low} = 0",
    rf"(?P<body>{_WHOLE}) is even\.?": "({body}) mod 2 = 0",
    rf"(?P<body>{_WHOLE}) is odd\.?": "({body}) mod 2 = 1",
    rf"limit of (?P<body>.+?) as (?P<name>[a-z]) (?:approaches|tends to|goes to|->|→) (?P<low>.+?){_IS}": (
        "limit({body}, {name}, {low}) = {claim}"
    ),
}
_WORDY = re.compile("[a-z]{3}|≡", re.IGNORECASE)
_LONGEST = 300
_MODULUS = re.compile(
    r"\$?(?P<chain>[^$]+?)(?:\\[ ,;]|\\quad|[ ,])*"
    r"(?:(?P<bracket>\( ?(?:\\?b?mod(?:ulo)?|\\(?:text|mathrm)\{ ?mod ?\})|\\pmod)"
    r"|(?<![a-z])\\?b?mod(?:ulo)?)"
    r"(?:\\[ ,;]| )*(?P<modulus>\d+|\{ ?\d+ ?\})\)?\.?\$?\.?"
)
_CONGRUENT = re.compile(
    r"(≢|≠|\\not ?\\equiv\b|is not congruent to)|≡|\\equiv\b|is congruent to|(?<![<>!=])=(?!=)"
)


def without_question(text: str) -> str:
    """The claim in "Is it true that 2 + 2 = 4?"."""
    return _QUESTION.sub("", text).strip()


def as_statement(text: str) -> str:
    text = _LEAD_IN.sub("", without_question(text))
    return rewritten(text)


def rewritten(text: str) -> str:
    """Unchanged, unless the whole of it is one of the phrases."""
    if len(text) > _LONGEST or not _WORDY.search(text):
        return text
    if congruence := _congruence(text):
        return congruence
    for pattern, template in _REWRITES.items():
        if match := re.fullmatch(f"(?:the )?{pattern}", text, re.IGNORECASE):
            parts = match.groupdict()
            letters = set(re.findall(r"(?<![A-Za-z])[a-df-z](?![A-Za-z])", parts["body"]))
            name = parts.get("name") or (min(letters) if len(letters) == 1 else "x")
            return template.format_map({**parts, "name": name})
    return text


def _congruence(text: str) -> str | None:
    """`17 ≡ 2 (mod 5)` and `17 = 2 mod 5` are about the remainders of both sides."""
    match = _MODULUS.fullmatch(text) if text.count("mod") == 1 else None
    if not match or re.search(r"[<>≤≥≈;]|, | and | or ", match["chain"]):
        return None
    modulus, pieces = match["modulus"].strip("{ }"), _CONGRUENT.split(match["chain"])
    sides, denials = [side.strip() for side in pieces[::2]], pieces[1::2]
    is_marked = match["bracket"] or re.search("[≡≢]|equiv|congruent", match["chain"])
    # Nobody takes the remainder of a number that is less than the modulus. In `2 = 17 mod 5`, one may.
    is_reduced = re.fullmatch(r"[-−]?\d+", sides[-1]) and int(sides[-1].lstrip("-−")) < int(modulus)
    if not denials or not (is_marked or is_reduced):
        return None
    signs = ["", *(" ≠ " if denial else " = " for denial in denials)]
    return "".join(f"{sign}({side}) mod {modulus}" for sign, side in zip(signs, sides, strict=True))
