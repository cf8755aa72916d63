"""The signs, function names and English words that the lexer knows."""

import re
from itertools import pairwise

from quorum.core.expressions.tree import ELLIPSIS, INFINITY, PI, WAVES, Node, call
from quorum.core.text.notation import GREEK

Token = tuple[str, object]


class Spoken(str):
    """The value of a token that was said in words, or set apart by spaces. `spoken` finds its operands."""


_CIRCULAR = (*WAVES, *(name + "h" for name in WAVES))
_SAME_NAME = "exp ln log log10 log2 abs min max floor ceil factorial binomial gcd lcm sign det round"

INVERSES = {name: "a" + name for name in _CIRCULAR}
TRIGONOMETRIC = frozenset(WAVES)

FUNCTIONS = {
    **{name: name for name in (*_CIRCULAR, *_SAME_NAME.split())},
    **{prefix + name: "a" + name for name in _CIRCULAR for prefix in ("a", "arc")},
    "cosec": "csc", "lg": "log10", "ceiling": "ceil", "sgn": "sign", "hcf": "gcd", "gcf": "gcd",
    "arsinh": "asinh", "arcosh": "acosh", "artanh": "atanh", "sine": "sin", "cosine": "cos",
    "arcsine": "asin", "arccosine": "acos", "arctangent": "atan",
}  # fmt: skip

CALLED_ONLY = {
    **{name: name for name in ("diff", "integrate", "limit", "atan2", "hypot", "erf", "root", "perm")},
    **{name: name for name in ("radians", "degrees", "re", "im", "conjugate", "gamma", "lambertw", "mean")},
    "arctan2": "atan2", "derivative": "diff", "integral": "integrate", "comb": "binomial", "ncr": "binomial",
    "npr": "perm", "choose": "binomial", "fabs": "abs", "pow": "^", "rational": "/", "mod": "mod", "eq": "=",
    "sum": "sum", "summation": "sum", "product": "product", "deg2rad": "radians", "rad2deg": "degrees",
}  # fmt: skip
"""Functions whose names are also ordinary words, so they count only before a bracket."""

SPELLED = {name: letter for name, letter in GREEK.items() if name not in ("ell", "xi", "nu", "Xi", "Pi")}
_RUN_ON = [name for name in FUNCTIONS if re.fullmatch("(?:a|ar|arc)?(?:sin|cos|tan|cot|sec|csc)h?", name)]
_RUN_ON += ["cosec", "ln", "log", "lg", "exp", "abs", "sqrt", "pi", "theta"]
EMBEDDED = re.compile("|".join(sorted(_RUN_ON, key=len, reverse=True)))
"""The names that people run together with letters, as in `xsinx` and `2pir`."""
NAMED_VALUES: dict[str, Node] = {
    **dict.fromkeys(["∞", "oo", "inf", "infty", "infinity"], INFINITY),
    **dict.fromkeys(["π", "pi"], PI),
    "∅": call("set"),
    "…": ELLIPSIS,
    "ℝ": call("()", call("neg", INFINITY), INFINITY),
}

SIGN_TOKENS: dict[str, Token] = {
    **{sign: ("SIGN", sign) for sign in "+-±∓"},
    **{sign: ("RELATION", sign) for sign in "=≈≠<≤>≥∈→"},
    **{sign: ("OPEN", sign) for sign in "([{⦃⟨"},
    **{sign: ("CLOSE", sign) for sign in ")]}⦄⟩"},
    "+/-": ("SIGN", "±"), "*": ("PRODUCT", "*"), "/": ("PRODUCT", "/"), "÷": ("PRODUCT", "÷"),
    "//": ("PRODUCT", "//"), "==": ("RELATION", "="), "≡": ("RELATION", "="), "!=": ("RELATION", "≠"),
    "<>": ("RELATION", "≠"), "=/=": ("RELATION", "≠"), "<=": ("RELATION", "≤"), ">=": ("RELATION", "≥"),
    "->": ("RELATION", "→"), "^": ("_POWER", ""), "_": ("_SUB", ""), ",": ("_COMMA", ""), ";": ("_COMMA", ""),
    ":": ("_COLON", ""), "!": ("POSTFIX", "factorial"), "!!": ("POSTFIX", "factorial2"),
    "∪": ("_UNION", ""), "∩": ("SET_SIGN", "intersection"), "∖": ("SET_SIGN", "without"),
    "√": ("ROOT", "2"), "∛": ("ROOT", "3"), "∜": ("ROOT", "4"), "⌊": ("FENCE", "floor"),
    "⌈": ("FENCE", "ceil"),
    "⌋": ("_END_FENCE", ""), "⌉": ("_END_FENCE", ""), "⟦": ("_OPEN_MATRIX", ""), "⟧": ("_CLOSE_MATRIX", ""),
    "∑": ("SERIES", "sum"), "∏": ("SERIES", "product"), "∫": ("_INTEGRAL", ""), "∧": ("_AND", ""),
    "∨": ("_OR", ""), "&&": ("_AND", ""), "\\frac": ("PAIR", "/"), "\\binom": ("PAIR", "binomial"),
}  # fmt: skip
SIGN = re.compile("|".join(map(re.escape, sorted(SIGN_TOKENS, key=len, reverse=True))))

_PHRASES: dict[str, Token] = {
    r"(?:is )?(?:less|smaller) than or equal to|is at most": ("RELATION", "≤"),
    r"(?:is )?(?:greater|more|larger|bigger) than or equal to|is at least": ("RELATION", "≥"),
    r"is (?:less|smaller) than|(?:less|smaller) than": ("RELATION", "<"),
    r"is (?:greater|more|larger|bigger) than|(?:greater|larger|bigger) than": ("RELATION", ">"),
    r"(?:is )?not equal to|does(?: not|n't) equal|is not|isn't": ("RELATION", "≠"),
    r"(?:is |equals )?(?:approximately|approx\.?|about|roughly)(?: equal to| equals)?": ("RELATION", "≈"),
    r"(?:is )?equal to|is the same as|is equivalent to|equals?|is|makes": ("RELATION", "="),
    r"plus or minus": ("SIGN", "±"),
    r"plus|positive|added to": ("SIGN", "+"),
    r"minus|negative|take away": ("SIGN", "-"),
    r"times|multiplied by": ("PRODUCT", "*"),
    r"lots of": ("PRODUCT", "lots"),
    r"of": ("PRODUCT", "of"),
    r"divided by": ("PRODUCT", "÷"),
    r"over|out of": ("PRODUCT", "over"),
    r"mod(?:ulo)?": ("PRODUCT", "mod"),
    r"choose": ("PRODUCT", "binomial"),
    r"(?:raised )?to the power(?: of)?|raised to(?! the)": ("_POWER", ""),
    r"(?:raised )?to the(?= (?:-?\d+(?![a-z]{2})|minus |negative |-?[a-z]\b|\())": ("_POWER", ""),
    r"squared": ("POSTFIX", "2"),
    r"cubed": ("POSTFIX", "3"),
    r"factorial(?! ?\(| of)": ("POSTFIX", "factorial"),
    r"(?:the )?square root of|(?<![a-z] )root(?= \d)": ("ROOT", "2"),
    r"(?:the )?cube root of": ("ROOT", "3"),
    r"the square of": ("FUNCTION", "square"),
    r"the cube of": ("FUNCTION", "cube"),
    r"(?:the )?reciprocal of": ("FUNCTION", "reciprocal"),
    r"the (?:opposite|negative) of": ("FUNCTION", "neg"),
    r"(?:the )?(?:arc ?|inverse )sine? of": ("FUNCTION", "asin"),
    r"(?:the )?(?:arc ?|inverse )cos(?:ine)? of": ("FUNCTION", "acos"),
    r"(?:the )?(?:arc ?|inverse )tan(?:gent)? of": ("FUNCTION", "atan"),
    r"(?:the )?secant of": ("FUNCTION", "sec"),
    r"(?:the )?cosec(?:ant)? of": ("FUNCTION", "csc"),
    r"(?:the )?cot(?:angent)? of": ("FUNCTION", "cot"),
    r"the floor of": ("FUNCTION", "floor"),
    r"the ceiling of": ("FUNCTION", "ceil"),
    r"(?:the )?log(?:arithm)? of": ("FUNCTION", "log"),
    r"(?:the )?absolute value of": ("FUNCTION", "abs"),
    r"(?:the )?factorial of": ("FUNCTION", "factorial"),
    r"(?:the )?natural log(?:arithm)? of": ("FUNCTION", "ln"),
    r"(?:the )?sine? of": ("FUNCTION", "sin"),
    r"(?:the )?cos(?:ine)? of": ("FUNCTION", "cos"),
    r"(?:the )?tan(?:gent)? of": ("FUNCTION", "tan"),
    r"(?:with (?:a )?)?remainder(?: of)?|rem": ("_REMAINDER", ""),
    r"and": ("_AND", ""),
    r"or": ("_OR", ""),
    r"lim": ("_LIMIT", ""),
}
PHRASE_TOKENS = [(kind, Spoken(value)) for kind, value in _PHRASES.values()]
PHRASE = re.compile("(?:" + "|".join(f"({phrase})" for phrase in _PHRASES) + ")(?![A-Za-z])", re.IGNORECASE)

_SHORT = (
    "am an as at be by do go he hi if in is it me my no of oh ok on or so to up us we all and any are but "
    "can did due few for get got had has her him his how idk its let may new nor not now odd off old one our "
    "out own per put saw say see set she sum the too try two use was way who why yes yet you nan inf "
    "pie pig pin pit ish"
)
_NOT_THINGS = (
    "more less fewer than not times or and each every plus minus squared cubed over under above below about "
    "maybe perhaps possibly probably wrong incorrect false least most from with without then when where "
    "which that this these those because since but either neither nor except unless until between negative "
    "root roots power factorial halves thirds quarters fourths fifths sixths sevenths eighths ninths tenths "
    "hundredths thousandths tens hundreds thousands millions billions dozens lakh lakhs crore grand double "
    "twice half quarter third fourth fifth tenth into were will would cannot doubled halved tripled "
    "something lots twos threes fours fives sixes sevens eights nines elevens twelves twenties zeros score "
    "gross inverse inverted reciprocal negated rooted factorials percentile recurring repeating thousand "
    "million billion trillion quadrupled cubic square bigger smaller larger greater higher lower away apart "
    "short extra"
)
SHORT_WORDS = frozenset(_SHORT.split())
USUAL_PRODUCTS = frozenset({"at", "an", "as", "am", "by", "my", "be"})
"""Words that are also products, as in `u + at`."""
_LOOK_LIKE_CALLS = "cost sink sins sing tank logs expo sect using stand basin scot pink pins pigs pies spin"
HOLD_A_FUNCTION = frozenset(_LOOK_LIKE_CALLS.split())
"""Words that could be cut into a function and its argument."""
NOT_THINGS = SHORT_WORDS | frozenset(_NOT_THINGS.split())
"""Words after a number that may change its meaning, and so are never skipped as the name of a thing."""


SPACED_X = re.compile(
    r"(?<=[\w)}] )(?<![a-z]{3} )(?<!ln )[xX](?= (?:[\d(]|(?!d[a-z]|i[fns]|o[fr]|to|at)[a-z]{1,2}(?![a-z])))"
)
"""An x that stands apart between two factors. It may be a times sign."""


def every_x_is_spaced(text: str) -> bool:
    return len(SPACED_X.findall(text)) == text.lower().count("x") > 0


def is_word(letters: str) -> bool:
    """Whether a run of letters is English rather than a product such as `mgh`, `nRT` or `abcd`."""
    lower = letters.lower()
    if len(letters) < 2 or not (letters[1:].islower() or (letters.isupper() and len(letters) > 3)):
        return False
    if lower in SHORT_WORDS:
        return lower not in USUAL_PRODUCTS and (len(lower) > 2 or letters.islower())
    # Products are written in alphabetical order, from neighbouring letters: `abcd`, `auvw`, but not "first".
    neighbours = sum(ord(second) - ord(first) == 1 for first, second in pairwise(lower))
    alphabetical = list(lower) == sorted(set(lower)) and neighbours >= len(lower) - 2
    if len(letters) == 3:  # "men" and "boy", but not `axy` or the `Bev` of physics
        return "o" in lower or (letters.islower() and letters[1] in "aeiu" and neighbours == 0)
    return len(letters) > 3 and not alphabetical and any(vowel in lower for vowel in "aeiou")
