"""The words from which a sentence may be made that gives an answer. Each list is a pattern for one word."""


def _one_of(words: str, ending: str = "") -> str:
    return f"(?:{'|'.join(words.split())}){ending}"


_PLURAL = "(?:e?s)?"
_ANY_TENSE = r"(?:e|[ei]?e?s|\w?e?d|\w?ing|w|e?n)?"

ANSWER = _one_of("answer ans result solution option choice conclusion 答案是", _PLURAL)
OF_AN_ANSWER = _one_of(
    """final correct right exact required desired simplified only best short numerical overall actual rounded
    approximate closest general particular real unique positive two other second"""
)
QUANTITY = _one_of(
    """number total amount count quantity sum difference product quotient remainder ratio rate fraction
    decimal percent percentage proportion share mean average median mode range variance deviation frequency
    probability chance odds expectation score maximum minimum max min largest smallest greatest lcm hcf gcd
    gcf factor multiple divisor denominator numerator integer digit figure place entry element term
    coefficient constant root zero expression equation inequality formula function polynomial inverse
    derivative antiderivative integral limit series sequence domain interval set solution region pair list
    calculation addition subtraction multiplication division transformation system matrix determinant
    eigenvalue eigenvector vector magnitude modulus slope gradient intercept asymptote point coordinate vertex
    vertices midpoint centre center line tangent form expansion factori[sz]ation angle bearing side base leg
    edge hypotenuse diagonal length width breadth height depth thickness altitude radius diameter perimeter
    circumference area volume capacity size measure dimension distance displacement position extension time
    duration period age half-life speed velocity acceleration deceleration mass weight density force tension
    thrust friction torque moment momentum impulse energy work heat power efficiency pressure stress strain
    temperature charge current voltage emf potential resistance capacitance inductance field flux intensity
    wavelength amplitude index concentration cost price pay wage salary bill fee tax tip discount interest
    profit loss revenue income earnings savings balance money change increase decrease rise population ke pe
    gpe""",
    _PLURAL,
)
OF_A_QUANTITY = _one_of(
    rf"""{OF_AN_ANSWER} new original initial net resultant combined remaining missing unknown expected common
    possible first third last next \w+th least most lowest highest longest shortest negative absolute relative
    standard prime whole surface shaded interior exterior horizontal vertical angular linear kinetic
    gravitational elastic electric magnetic thermal normal centripetal terminal equivalent focal specific
    spring unit sale selling simple compound hourly daily weekly monthly annual factored expanded simplest
    polar cartesian rectangular complex imaginary identity rotation upper lower triangular symmetric special
    diagonal resulting given following nearest significant row column"""
)
PERSON = _one_of(
    """adam alex ali alice amy ann anna ben beth bill bob carl dan david emily emma eve jack james jane jill
    jim joe john kate kim leo lily lisa lucy maria mary mia mike omar paul peter priya raj sam sara sarah sue
    tim tom zoe"""
)
"""By its form, any other name may as well be a word such as "Guess"."""
FAULTY = _one_of("wrong(?:ly)? incorrect(?:ly)? mistake")
DETERMINER = _one_of("the an? his her its their our my each every both this that these those another")
PREPOSITION = _one_of("of in on at to for from by with after before between through across per under during")
CONNECTIVE = _one_of(
    """so then now and therefore thus hence finally clearly obviously consequently accordingly actually really
    also still just simply indeed again here well sure ok okay yes oh um hmm altogether overall together all
    only exactly next similarly correction otherwise however equivalently likewise furthermore moreover
    lastly"""
)
AUXILIARY = _one_of("will would must should can do does did ha(?:s|ve|d) needs? to is are was were be been")
ASSERTS = _one_of("think believe guess see know conclude say mean show impl[yi] follow tell seem", _ANY_TENSE)
YIELDS = _one_of(
    """get got giv gave mak made leav yield obtain find found calculat comput ha[sdv] need want seek choos
    pick select equal correspond becom com came work result evaluat simplif[yi] reduc converg tend sum add
    amount round total arriv""",
    _ANY_TENSE,
)
WORKS = _one_of(
    """add subtract multipl[yi] divid solv simplif[yi] substitut plug put combin us appl[yi] evaluat calculat
    comput factor factori[sz] expand rearrang convert round integrat differentiat count check sum tak""",
    _ANY_TENSE,
)
HAPPENS = _one_of(
    """ha[sdv] need mak made get got receiv giv gave leav left travel cover mov run ran walk driv drove swim
    swam cycl jump climb fl[iye] go went reach hit ris rose rais lift fall fell drop land stop accelerat
    decelerat stretch extend increas decreas gro gre cost pa[yi] spen[dt] earn sav charg sell sold buy bought
    order ow los lost gain win won scor us produc suppl[yi] tak took last work weigh measur hold held contain
    fit fill requir remain wait act flow appl[yi] done do did exert stor transfer draw carr[yi] start end
    finish arriv meet cross intersect occur eat ate drink drank read bak collect plant keep kept""",
    _ANY_TENSE,
)
"""What a person or a thing of a problem's story may do with a value."""
FRAMING = _one_of(
    r"""i we us you it she he they them him there which who whose where when while since because as into with
    such namely equal\w* equivalent left respectively different distinct valid unique same given above below
    desire[ds] claimed expected shown stated asked requested needed wanted achiev\w+ attain\w+ satisf\w+
    match\w* agree\w* correspond\w* represent\w* confirm\w* verif\w+ conclude mean(?:s|ing)? sense follows
    condition\w* problem question case way time unit square cubic degree mod modulo terms? simplest precisely
    approximately about roughly say true complete\w* proof qed boxed written expressed listed equality
    earlier previous(?:ly)? notice how many what itself
    possibility exists? consists? see diagram symmetry upon forms? appears?
    arbitrary integration or ignoring neglecting air est sont ist sind es son é è réponse antwort respuesta
    resposta risposta ответ""",
)
"""Other words that may stand beside an answer and leave it as it is."""
