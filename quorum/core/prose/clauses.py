"""The clauses that put a value forward, as patterns.

A clause is matched in lower case, with a space after each word. Mathematics is written #, a name @, and a
word that only the problem makes known has § before it.
"""

from quorum.core.prose import vocabulary as v

_FREE = rf"(?:(?!(?:i|my|me|would|got|answer|result|out|attempt|try|guess|draft|{v.FAULTY}) )\S+ )"
"""Any word that is not about the writer or an answer. These say whose quantity it is, or when."""
_TERM = rf"(?:(?:{v.QUANTITY}|§\S+|#|problem|question|part|case|end) )"
_TERMS = rf"(?:(?!my ){v.DETERMINER} )?(?:{v.OF_A_QUANTITY} |{_TERM}){{0,4}}{_TERM}"
_QUANTITY = (
    rf"(?:(?:{v.DETERMINER} )?\S+ 's )?{_TERMS}"
    rf"(?:(?:{v.PREPOSITION}|that|which|when|where|we|you|s?he|they|it|@|{v.PERSON}|{v.HAPPENS}) {_FREE}*?)?"
)
_ANSWER = rf"(?:(?!his|her|their){v.DETERMINER} |your |# )?(?:{v.OF_AN_ANSWER} )*(?:{v.ANSWER}|values?) "
_VALUE = rf"(?:the |its |{_TERMS})?(?:{v.OF_A_QUANTITY} )*values? "
_NAMED = rf"(?:(?:{_ANSWER}|{_VALUE})(?:{v.PREPOSITION} {_TERMS})*|{_QUANTITY})"

_HELPED = rf"(?:{v.AUXILIARY} )*"
_IS = rf"{_HELPED}(?:is|are|was|were|be) (?:(?:given by|(?:equal|congruent) to|left with|worth|at|on|in) )?"
_GIVES = rf"{_HELPED}{v.YIELDS} (?:us |me |it )?(?:up |out )?(?:to be |to |at |as )?"
_DOES = (
    rf"{_HELPED}(?:{v.HAPPENS}|§\S+) (?:him |her |them |back |up |{v.DETERMINER} \S+ |(?:§\S+ )+)?"
    r"(?:(?:for|at|in|on|by|to|with|through|after) )?"
)
_OBJECT = rf"(?:{_ANSWER}(?:of |as |to be )?|(?=an? (?!fraction)){_TERMS}of |{_TERMS}(?:as |to be )?)?"
"""What the value is called after the verb. "The derivative of" would make it an operand."""
_WHEN = (
    rf"(?:(?:since|because|as|when|given|based on) {_FREE}+?|(?:{v.PREPOSITION} {_TERMS})+"
    rf"|(?:after |by |on )?(?=\S+(?:ing|ed) ){v.WORKS} {_FREE}*?|(?:after|before) (?:#|some) \S+ "
    rf"|(?:by|from) {_FREE}*?(?:laws?|theorem|rule|definition|symmetry|conservation of \S+) "
    r"|in (?:conclusion|summary|short) )"
)
_VIEW = (
    rf"(?:(?:i|we|this|that|it|which) {_HELPED}(?:{v.ASSERTS}|{v.YIELDS}|looks like|turns out) (?:us )?"
    r"|i am (?:\S+ )?(?:sure|certain) )(?:that )?"
)
_WE_WORK = rf"(?:i|we) (?:{v.WORKS} {_FREE}*?|(?:work|worked|did) it (?:out )?)"
_SAYS = "|".join([
    rf"{_NAMED}(?:{_IS}|{_GIVES}|{_DOES})",
    rf"(?:it|this|that|which|there|s?he|they|{v.PERSON}|(?:the )?{v.OF_A_QUANTITY}) {_IS}",
    rf"(?:{_WE_WORK})?(?:(?:i|we|you|it|this|that|which) )?{_GIVES}",
    rf"(?:i|we|you|it|s?he|they|each|(?:{v.PERSON}|@)(?! got)) {_DOES}",
])  # fmt: skip

STATEMENT = (
    rf"(?:{_WHEN}(?=.))?(?:{_VIEW})?(?:(?:{_SAYS}){_OBJECT}|(?:write |state )?{_ANSWER}|its |thats )"
    rf"|(?:{_WHEN})?{_VIEW}|is {_OBJECT}|# |"
)
OPENING = rf"{_WHEN}|{_WE_WORK}|{_NAMED}|{v.PERSON} |(?:# )?step # "
"""These need a comma or a colon between them and the value."""
STORY = rf"(?:{_WHEN})?{v.DETERMINER} \S+ (?!got ){_DOES}{_OBJECT}|an? {_TERMS}of "
"""What any thing does, if its value has a unit: "the train travels"."""

# A box that ends some working says that it is the answer. Its sentence need only belong to the working.
_LINK = (
    rf"(?:{v.AUXILIARY}|{v.PREPOSITION}|{v.DETERMINER}|{v.YIELDS}|{v.HAPPENS}|{v.ASSERTS}|{v.ANSWER}"
    rf"|{v.QUANTITY}|values?|that|as|namely|or|us|#|§\S+|\S+ing) "
)
LINKED = rf"(?!we ).*|.* {_LINK}"
"""Unlike "we subtract"."""
ABOUT_THE_WORK = (
    rf".*(?:[#§@]|\b(?:we|us|there|it|this|s?he|they|{v.PERSON}|{v.QUANTITY}|{v.OF_A_QUANTITY}|{v.ANSWER}"
    rf"|values?) ).*|(?:{_LINK})+"
)
STEP = rf"(?:\S+ ){{3,}}|(?!at )(?:{v.PREPOSITION}|as|if|that|\S+ing) .*"
DISOWNED = (
    r"my .*|.*\b(?:i(?! (?:can|will|must|need|have|am) )|(?<!we )(?<!it )(?<!this )(?<!that )would(?! be)"
    rf"|{v.FAULTY}) .*"
)
