"""The words that pupils use, and their misspellings."""

import re
from difflib import get_close_matches
from functools import lru_cache

IDEAS = {
    "adding": r"add(?:s|ed|ing|ition)?|plus(?:s?ed|s?ing)?|sum|combin\w+|put\w* (?:\w+ )?together"
    r"|count\w* (?:on|up)",
    "subtracting": r"subtract\w*|minus(?:s?ed|s?ing)?(?! sign)|takeaway|difference|count\w* (?:back|down)\w*"
    r"|(?:tak(?:e|es|ing)|took) (?:\S+ )?(?:away|off|from)",
    "multiplying": r"multipl(?:y|ied|ies|ying|ication)|times(?:ed|ing)?|product|doubl\w+|(?:groups|lots) of",
    "dividing": r"divi(?:de|des|ded|ding|sion)|shar(?:e|ed|ing)|split\w*|halv\w+|go(?:es)? into|quotient",
    "left": r"left|backwards?",
    "right": r"right|forwards?",
    "up": r"up(?:wards?)?",
    "down": r"down(?:wards?)?",
    "positive": r"positive",
    "negative": r"negative",
    "method": r"number ?line|count\w*|jump\w*|steps?|mov(?:e|ed|ing)|start(?:ed|ing)|carr(?:y|ied)|borrow\w*"
    r"|regroup\w*|columns?|fingers|both sides|denominators?|numerators?|bottoms?|tops?|flip\w*|reciprocal"
    r"|cancel\w*|simplif\w+|expand\w*|factor\w*|brackets?|like terms|collect\w*|substitut\w+|round\w+|formula"
    r"|convert\w*|inverse|opposite|undo|undid|tables?|squar\w+|grid|pemdas|bodmas|bidmas|rule|law",
}
DOING = {"+": "adding", "-": "subtracting", "*": "multiplying", "/": "dividing"}
_SYMBOLS = DOING | {"×": "multiplying", "÷": "dividing"}
_NOT = r"\b(?:not|never|no|dont|isnt|arent|didnt|cant|instead of|rather than|without|neither|nor)|n't"
_LINK = r"to|be|by|the|go|going|move|moving|do|doing|use|think|it'?s|it is|we're|we are|we|really"
_NEGATION = re.compile(rf"(?:{_NOT})(?: (?:{_LINK})){{0,4}} $")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NUMBERS = _words(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand "
    "million"
)
MATHS = NUMBERS | _words(
    "add adding addition subtract subtracting subtraction multiply multiplying multiplication multiplied "
    "divide dividing divided division plus minus times equal equals negative positive number numbers digit "
    "digits place value ones tens hundreds thousands tenths hundredths thousandths fraction fractions "
    "decimal decimals percent numerator denominator half halves third thirds quarter quarters whole total "
    "sum product quotient remainder factor factors multiple prime even odd square squares cube root power "
    "exponent equation expression variable term terms area perimeter volume length width height angle angles "
    "side sides inside shape triangle rectangle circle polygon pentagon hexagon octagon rhombus trapezoid "
    "parallelogram quadrilateral parallel acute obtuse degrees radius diameter line point graph axis bigger "
    "smaller greater less more larger faster slower higher lower above below average mean median mode ratio "
    "unit units metres meters inches feet seconds minutes hours speed velocity acceleration force mass "
    "energy distance space sign brackets formula estimate round pattern measure order amount groups pieces "
    "parts points squared cubed"
)
YES = _words(
    "yes yeah yea ya yep yup yah ye yeh y si sure correct mhm yas yess yesh definitely absolutely final"
)
NO = _words("no nope nah naw not nop n")
_SMALL_TALK = _words(
    "ok okay okey oki k kk oke alright right fine good great cool nice oh ah aha ohh hm hmm um umm uh er yay "
    "wow thanks thank thx ty done finished ready got get see understand understood sense makes wait hold "
    "second sec minute moment working thinking trying try hi hello hey bye goodbye sorry oops please here "
    "little bit kinda kind sort maybe gotcha next continue go ahead easy welcome lol true did think guess "
    "check know brb could yessir sounds morning afternoon"
)
ASSENT = YES | NO | _SMALL_TALK
FILLER = _words(
    "i im i'm ive i've ill i'll me my we you your it its it's is are am was be that thats that's this the a "
    "an so and but to of on in at for with do does now very much too all just really well then will can "
    "would have has had he she they them there let lets let's us sir maam ma'am mam miss mr ms mrs teacher "
    "answer like by as because if out from about each what which left again still already"
)
STATING = _words(
    "got get gets gives makes leaves equal equals total altogether result final need needs should must might "
    "were say said mean meant comes came only more idk dunno worked checked pretty solution solutions roots "
    "remain remains remaining costs takes weighs measures long tall wide high people her him "
    "therefore hence thus"
)
"""With `FILLER`, the words that put a value forward and say nothing else."""
ELSEWHERE = _words(
    "pizza tired sleepy burger chocolate banana lunch dinner breakfast hungry food cream candy dog dogs cat "
    "cats puppy pet pets brother brothers sister sisters mom mum dad friend friends birthday old age game "
    "games minecraft fortnite roblox football soccer basketball movie movies tv youtube tiktok music song "
    "weather raining favourite favorite colour color joke weekend holiday bathroom toilet recess robot bored "
    "boring name live play playing"
)

_KNOWN = MATHS | ASSENT | FILLER | STATING | ELSEWHERE | {"off"}
_SPELLINGS = sorted(MATHS)
_SLIPS = {
    "fourty": "forty",
    "to": "two",
    "too": "two",
    "for": "four",
    "ate": "eight",
    "won": "one",
    "tree": "three",
}


@lru_cache(maxsize=4096)
def respelled(word: str, *, alone: bool = False, loosely: bool = False) -> str:
    """The known word that was meant, or the word as it is. Only `alone` can "too" be a number."""
    if alone and word in _SLIPS:
        return _SLIPS[word]
    for shortened in (word, re.sub(r"(.)\1{2,}", r"\1\1", word), re.sub(r"(.)\1+", r"\1", word)):
        if shortened in _KNOWN:
            return shortened
    if re.fullmatch(r"y[ea]+[sz]+(?:s?ir|m)?", word):
        return "yes"
    if len(word) < (3 if alone else 5 if loosely else 6):
        return word
    near = get_close_matches(word, _SPELLINGS, 1, 0.68 if loosely else 0.84)
    return near[0] if near and near[0][0] == word[0] else word


def ideas_in(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The ideas that a text affirms, and those that it denies."""
    if text.strip(" ?.!") in _SYMBOLS:
        return (_SYMBOLS[text.strip(" ?.!")],), ()
    text = re.sub(r"\b(?:is (?:that|it|this)|am i|that'?s|all) right\b|, right\b", "", text)
    found = [
        (match, idea) for idea, pattern in IDEAS.items() for match in re.finditer(rf"\b(?:{pattern})\b", text)
    ]
    affirmed: list[str] = []
    denied: list[str] = []
    for match, idea in sorted(found, key=lambda each: each[0].start()):
        negated = _NEGATION.search(text[max(0, match.start() - 60) : match.start()])
        wrong = re.match(r" is (?:wrong|not)\b", text[match.end() :])
        (denied if negated or wrong else affirmed).append(idea)
    return tuple(dict.fromkeys(affirmed)), tuple(dict.fromkeys(denied))
