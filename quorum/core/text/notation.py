"""Bring LaTeX and Unicode to one spelling, so that the grammar has one case for each idea.

Upright text (`\\text{...}`) ends up between ‹ and ›, set braces become ⦃ ⦄, and a matrix becomes ⟦a,b;c,d⟧.
"""

import re
import unicodedata
from functools import lru_cache

GREEK = {
    "alpha": "α", "beta": "β", "gamma": "γ", "delta": "δ", "epsilon": "ε", "varepsilon": "ε", "zeta": "ζ",
    "eta": "η", "theta": "θ", "vartheta": "θ", "iota": "ι", "kappa": "κ", "lambda": "λ", "mu": "μ", "nu": "ν",
    "xi": "ξ", "pi": "π", "rho": "ρ", "sigma": "σ", "tau": "τ", "upsilon": "υ", "phi": "φ", "varphi": "φ",
    "chi": "χ", "psi": "ψ", "omega": "ω", "Gamma": "Γ", "Delta": "Δ", "Theta": "Θ", "Lambda": "Λ", "Xi": "Ξ",
    "Pi": "Π", "Sigma": "Σ", "Phi": "Φ", "Psi": "Ψ", "Omega": "Ω", "hbar": "ħ", "ell": "ℓ",
}  # fmt: skip
GREEK_NAMES = {letter: name for name, letter in reversed(GREEK.items())}

SIGNS = {
    "times": "×", "cdot": "·", "ast": "*", "div": "÷", "pm": "±", "mp": "∓", "le": "≤", "leq": "≤",
    "leqslant": "≤", "ge": "≥", "geq": "≥", "geqslant": "≥", "lt": "<", "gt": ">", "ne": "≠", "neq": "≠",
    "approx": "≈", "simeq": "≈", "equiv": "≡", "infty": "∞", "in": "∈", "cup": "∪", "cap": "∩", "to": "→",
    "rightarrow": "→", "Rightarrow": "⇒", "implies": "⇒", "sum": "∑", "prod": "∏", "int": "∫", "partial": "∂",
    "circ": "°", "degree": "°", "textdegree": "°", "prime": "'", "ldots": "…", "dots": "…", "cdots": "…",
    "emptyset": "∅", "varnothing": "∅", "langle": "⟨", "rangle": "⟩", "lfloor": "⌊", "rfloor": "⌋",
    "lceil": "⌈", "rceil": "⌉", "vert": "|", "lvert": "|", "rvert": "|", "mid": "|", "AA": "Å", "euro": "€",
    "pounds": "£", "ohm": "Ω", "colon": ":", "setminus": "∖", "lbrack": "[", "rbrack": "]",
}  # fmt: skip

_COMMANDS = {
    **GREEK,
    **SIGNS,
    **dict.fromkeys(["dfrac", "tfrac", "cfrac", "nicefrac"], "\\frac"),
    **dict.fromkeys(["dbinom", "tbinom"], "\\binom"),
    **dict.fromkeys(["left", "right", "displaystyle", "textstyle", "limits", "boxed", "fbox"], ""),
    "rm": "", "bf": "", "backslash": "∖",
    **{size + side: "" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")},
    **dict.fromkeys(["quad", "qquad", ",", ";", ":", " ", ">"], " "),
    **dict.fromkeys(["!", "(", ")", "[", "]"], ""),
    "{": "⦃", "}": "⦄", "lbrace": "⦃", "rbrace": "⦄", "%": "%", "$": "＄", "|": "|", "land": " and ",
    "lor": " or ", "wedge": " and ", "vee": " or ", "bmod": " mod ", "mod": " mod ",
}  # fmt: skip

_CHARACTERS = str.maketrans(
    {
        **dict.fromkeys("−–—‐‑‒﹣", "-"), **dict.fromkeys("×·⋅•∙∗✕", "*"), **dict.fromkeys("⁄∕", "/"),
        **dict.fromkeys("\u00a0\u2002\u2003\u2009\u200a\u202f\u3000\t\r\n~", " "),
        **dict.fromkeys("\u200b\u2061\u2062\ufeff", ""), **dict.fromkeys("º˚∘", "°"),
        **{chr(0xFF01 + offset): chr(0x21 + offset) for offset in range(94)},
        "µ": "μ", "\u2126": "Ω", "\u212b": "Å", "\u212a": "K", "℃": "°C", "℉": "°F", "ϕ": "φ", "ϵ": "ε",
        "ℏ": "ħ", "∆": "Δ", "⩽": "≤", "≦": "≤", "⩾": "≥", "≧": "≥", "≃": "≈", "≅": "≈", "′": "'", "’": "'",
        "″": '"', "”": '"', "。": ".", "∶": ":", "‴": "'''", "⋯": "…", "‖": "|",
        **dict.fromkeys("\u2329\u3008", "⟨"), **dict.fromkeys("\u232a\u3009", "⟩"),
    }
)  # fmt: skip
_LOWERED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿˣ₀₁₂₃₄₅₆₇₈₉", "0123456789+-nx0123456789")

_PLAIN = re.compile(r"[A-Za-z0-9 +\-/()^.,=<>%:!|*_]*")
_COMMAND = re.compile(r"\\([A-Za-z]+|.)", re.DOTALL)
_UPRIGHT = re.compile(r"\\(?:text(?:rm|bf|it|normal|sf)?|math(?:rm|sf)|mbox|operatorname)\s*\{")
_STYLED = re.compile(r"\\(?:math(?:bf|it|cal)|boldsymbol|bm|vec|underline)(?![A-Za-z])")
_OPENS_MATRIX = r"(\\left[(\[]\s*)?\\begin\{([pbBv]?matrix|array)\}(?:(?<=array\})\{[lcr| ]*\})?"
_MATRIX = re.compile(_OPENS_MATRIX + r"(.*?)\\end\{\2\}(?(1)\s*\\right[)\]])", re.DOTALL)
_UNIT_VECTOR = re.compile(r"\\hat ?(?:\{\\mathbf\{([ijk])\}\}|\{\\?([ijk])(?:math)?\}|(?<= )([ijk]))")
_TAKES_ARGUMENTS = re.compile(r"\\(?:(frac|binom)|sqrt(?: *\[[^\]]*\])?|overline|bar|dot)(?![A-Za-z]{3})")
_SCRIPTED = re.compile("[⁰¹²³⁴-⁹⁺⁻ⁿˣ₀-₉¼-¾⅐-⅞]")
_SMALL_FRACTION = re.compile("([⁰¹²³⁴-⁹]+)[⁄/]([₀-₉]+)")
_REVERSED_BRACKETS = re.compile(
    r"(^ ?|[=∈∪∩∖] ?)([\[\]])([^\[\],;]+[,;][^\[\],;]+)([\[\]])(?= ?(?:$|[∪∩∖.]))"
)
_WIDE_GAP = re.compile(r"(?: *\\q?quad(?![A-Za-z]))+ *")
_RELATION = re.compile(r"[=<>≤≥≠]|\\(?:[lgn]eq?|approx|in)(?![A-Za-z])")
_OPEN_BEFORE = re.compile(r"(?:^|[-+*=,;:(<>{]|\b(?:and|or) ?\}?|\\(?:times|cdot|[lg]eq?))$")
_OPEN_AFTER = re.compile(r"$|[+*=,;.)}<>]|\\(?:text|mathrm|mbox|times|cdot|approx)|and |or |[A-Za-z/]{1,4}$")
_MOST_INFIXES = 50
_INFIX = re.compile(r"\\(over|choose)(?![A-Za-z])")
_VECTOR = r"\\(?:vec|mathbf|boldsymbol|bm|hat) ?\{?\\?[A-Za-z]+\}*(?:_\{?\w\}?)?"
_TRIPLE = r"\([^(),]+,[^(),]+,[^(),]+\)"
_CROSS_PRODUCT = re.compile(
    rf"((?:{_VECTOR}|{_TRIPLE}|[⟩\u232a\u3009]|\\rangle)(?:\\right)?\)? *)(?:×|\\times)"
    rf"(?= *(?:\\left)?\(?-?\d*(?:{_VECTOR}|{_TRIPLE}|[⟨\u2329\u3008]|\\langle))"
)
"""Between vectors × is no ordinary product, so it gets a sign of its own, which the grammar refuses."""
_PRICE = re.compile(r"\$(?= ?-?\.?\d)")


def closing_brace(text: str, opening: int) -> int | None:
    """Where the brace that opens at `opening` closes."""
    level = 0
    for brace in re.compile(r"\\.|[{}]", re.DOTALL).finditer(text, opening):
        level += {"{": 1, "}": -1}.get(brace[0], 0)
        if level == 0:
            return brace.start()
    return None


def plain_characters(text: str) -> str:
    """Replace look-alike characters, and write superscripts, subscripts and ½ out."""
    if not _SCRIPTED.search(text):
        return text.translate(_CHARACTERS)
    text = _SMALL_FRACTION.sub(lambda m: f"\\frac{{{m[1]}}}{{{m[2]}}}".translate(_LOWERED), text)
    text = re.sub("[⁰¹²³⁴-⁹⁺⁻ⁿˣ]+", lambda m: "^{" + m[0].translate(_LOWERED) + "}", text)
    text = re.sub("[₀-₉]+", lambda m: "_{" + m[0].translate(_LOWERED) + "}", text)
    text = re.sub("[¼-¾⅐-⅞]", lambda m: "\\frac{" + unicodedata.normalize("NFKD", m[0]) + "}", text)
    return re.sub(r"(\\frac\{\d+)⁄", r"\1}{", text).translate(_CHARACTERS)


@lru_cache(maxsize=4)  # One comparison asks for each of its texts more than once.
def visible(text: str) -> str:
    """On one line, with plain spaces, and with no control or zero-width characters."""
    kept = (" " if each.isspace() else each for each in text if each.isspace() or each.isprintable())
    return unicodedata.normalize("NFC", "".join(kept)).strip()


def normalise(text: str) -> str:
    if _PLAIN.fullmatch(text) and "**" not in text and "  " not in text:
        return text.strip()
    text = _without_delimiters(text)
    if "×" in text or "\\times" in text:
        text = _CROSS_PRODUCT.sub(r"\1⨯", text)
    if "\\" in text:
        if "begin" not in text:  # Backslashes that were escaped once too often.
            text = re.sub(r"\\\\(?=[A-Za-z]{2})", r"\\", text)
        text = _MATRIX.sub(_matrix, text).replace("\\not=", "≠")
        text = re.sub(r",\\! *|\\,(?=\d{3}(?!\d))(?<=\d\\,)", "{,}", text)
        text = re.sub(r"\\(?:left|right)\.|\\(?:hspace|(?:text)?color)\{[^{}]*\}|(?<!\\)&", "", text)
        text = _with_infixes_first(text) if "\\over" in text or "\\choose" in text else text
        text = _WIDE_GAP.sub(_gap, text) if "quad" in text else text
        text = _UNIT_VECTOR.sub(r" \1\2\3 ", text)
        text = re.sub(r"\\hat ?\{([A-Za-z])\}", r" \1_{hat}", text)
        text = _upright(_STYLED.sub("", text.replace("\\mathbb{R}", "ℝ")))
        text = _COMMAND.sub(lambda m: _COMMANDS.get(m[1], m[0]), text)
    if "~" in text:
        text = re.sub(r"(?<![\w)])~(?= *\d)|(?<= )~(?= )|~=", "≈", text)
    text = plain_characters(text).replace("**", "^")
    if '"' in text:
        text = re.sub(r'(?<![A-Za-z]{2})(?<=[A-Za-z])(?:\^\{"\}|"(?= ?[-+=(]))', "''", text)  # f″(x)
    if "{}" in text:
        text = re.sub(r"[_^]\{\}", "", text)
    if "°" in text or "'" in text:
        text = re.sub(r"(?:\{ *\} *)?\^ *(?:\{ *(°|'+) *\}|(°|'))", lambda m: m[1] or m[2], text)
        text = re.sub(r"°[ ‹]+(?=[CF]\b)", "°", text)
    text = re.sub(r"\b([kMGm])[› ]+Ω", r"\1Ω", text) if "Ω" in text else text
    text = _REVERSED_BRACKETS.sub(_open_ends, text) if ";" in text or "," in text else text
    return re.sub(" +", " ", _braced(text) if "\\" in text else text).strip()


def _without_delimiters(text: str) -> str:
    """Drop the dollar signs that delimit LaTeX, and keep those that mean money."""
    if "$" not in text:
        return text
    signs = len(re.findall(r"(?<!\\)\$", text))
    prices = len(_PRICE.findall(text)) - len(re.findall(r"\\\$(?= ?-?\.?\d)", text))
    suffixes = len(re.findall(r"\d ?\$(?!\d)", text))
    follow_amounts = suffixes == signs and not prices and not text.lstrip().startswith("$")
    if prices == signs or follow_amounts or signs % 2:
        return text
    return re.sub(r"(?<!\\)\$+", " ", text)


def _open_ends(match: re.Match[str]) -> str:
    """The French way to write an open end turns its bracket outward: ]0, 1[."""
    return f"{match[1]}{'(' if match[2] == ']' else '['}{match[3]}{')' if match[4] == '[' else ']'}"


def _matrix(match: re.Match[str]) -> str:
    rows = ";".join(row.replace("&", " , ") for row in match[3].split("\\\\") if row.strip())
    if match.string.endswith(("\\det", "\\det "), 0, match.start()):
        return f"(⟦{rows}⟧)"
    return f" det(⟦{rows}⟧)" if match[2] == "vmatrix" else f"⟦{rows}⟧"


def _gap(match: re.Match[str]) -> str:
    """A wide gap parts two statements. Between values it is no product, so it becomes a sign to refuse."""
    before, after = match.string[: match.start()], match.string[match.end() :]
    if _OPEN_BEFORE.search(before[-20:]) or _OPEN_AFTER.match(after):
        return " "
    return ", " if _RELATION.search(before) and _RELATION.search(after) and after[0] != "(" else " ␣ "


def _with_infixes_first(text: str) -> str:
    """`{a + b \\over c}` divides everything in its braces, as `\\frac{a + b}{c}` does."""
    for _ in range(_MOST_INFIXES):
        if not (infix := _INFIX.search(text)):
            break
        openings = [found.start() for found in re.finditer(r"(?<!\\)\{", text[: infix.start()])]
        groups = ((start, closing_brace(text, start) or 0) for start in reversed(openings))
        start, end = next(((a, b) for a, b in groups if b > infix.start()), (-1, len(text)))
        above, below = text[start + 1 : infix.start()], text[infix.end() : end]
        if re.search("[=<>]", above + below):
            return text  # It stays, and is refused.
        command = "\\frac" if infix[1] == "over" else "\\binom"
        text = f"{text[: start + 1]}{command}{{{above}}}{{{below}}}{text[end:]}"
    return text


def _upright(text: str) -> str:
    while (match := _UPRIGHT.search(text)) and (end := closing_brace(text, match.end() - 1)) is not None:
        inside = text[match.end() : end]
        bare = inside.strip() in ("e", "i", "d") or re.fullmatch(r"[\d.,\s]+", inside)
        text = text[: match.start()] + (inside if bare else f"‹{inside}›") + text[end + 1 :]
    return text


def _braced(text: str) -> str:
    """Give `\\frac12` and `\\sqrt3` the braces that LaTeX lets writers omit."""
    for match in reversed(list(_TAKES_ARGUMENTS.finditer(text))):
        position, arguments = match.end(), ""
        for _ in range(2 if match[1] else 1):
            while text.startswith(" ", position):
                position += 1
            if text.startswith("{", position) and (end := closing_brace(text, position)) is not None:
                arguments, position = arguments + text[position : end + 1], end + 1
            elif single := re.match(r"\w" if match[1] else r"\d+(?:\.\d+)?|\w", text[position:]):
                arguments, position = f"{arguments}{{{single[0]}}}", position + single.end()
        text = text[: match.end()] + arguments + text[position:]
    return text
