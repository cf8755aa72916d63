"""Points, lines and parabolas in the plane of x and y."""

import re
from fractions import Fraction

from quorum.core.algebra.calculus import derivative
from quorum.core.algebra.polynomials import polynomial_roots
from quorum.core.exact import operands, rewriting
from quorum.core.exact.answers import ExactAnswer, ExactValue, NotUnderstood, Presentation, symbolic
from quorum.core.exact.qualifiers import Question
from quorum.core.exact.sums import CONSTANT, in_powers_of, terms_of
from quorum.core.exact.tasks.polynomials import coefficients, polynomial, quadratic
from quorum.core.exact.tasks.task import THE, Tasks, described
from quorum.core.expressions.evaluation import evaluate
from quorum.core.expressions.grammar import Reading
from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import Name, Node, Relation, call, equation, number, unknowns

TASKS = Tasks()

_Point = tuple[Fraction, Fraction]

_X, _Y = Name("x"), Name("y")
_POINT = r"\([^(),]+,[^(),]+\)"
_POINTS = (
    rf"(?:the )?(?:(?:two |following )?points:? )?(?P<first>{_POINT})(?:,? and |, ?| to )(?P<second>{_POINT})"
)
_THROUGH = (
    r"(?:(?:that |which )?(?:pass(?:es|ing)|go(?:es|ing)) through"
    r"|through|between|containing|(?:that )?contains|joining)"
)
_LINE = r"(?:the|a) (?:straight )?line"
_SLOPE = r"(?:slope|gradient)"


def _rational(text: str) -> Fraction:
    node = operands.expression(text).tree
    if unknowns(node) or not rewriting.is_rational(node) or terms_of(node).keys() - {CONSTANT}:
        raise NotUnderstood
    return terms_of(node).get(CONSTANT, Fraction(0))


def _point(text: str) -> _Point:
    x, y = text[1:-1].split(",")
    return _rational(x), _rational(y)


def _two_points(match: re.Match[str]) -> tuple[_Point, _Point]:
    first, second = _point(match["first"]), _point(match["second"])
    if first == second:
        raise NotUnderstood
    return first, second


def _fact(what: str, text: str, working: str, recipe: Node, question: Question, *checks: str) -> ExactAnswer:
    """A point, an equation or words, none of which is rounded or given in another form."""
    if question.wanted != Presentation():
        raise NotUnderstood
    return ExactAnswer(
        "property", (ExactValue("answer", text),), (working, f"The {what} is {text}."), checks, recipe
    )


def _measure(what: str, formula: Node, question: Question) -> ExactAnswer:
    found = rewriting.simplified(Reading(formula), question.wanted)
    step = f"The {what} is {pretty(formula)} = {found.answers[0].text}."
    return ExactAnswer("property", found.answers, (step,), found.checks, formula)


def _pair(what: str, point: _Point, working: str, question: Question, check: str) -> ExactAnswer:
    return _fact(
        what, f"({point[0]}, {point[1]})", working, call("list", *map(number, point)), question, check
    )


def _less(a: Fraction, b: Fraction) -> Node:
    return call("-", number(a), number(b))


@TASKS.asked(THE + rf"{_SLOPE} (?:of {_LINE} )?{_THROUGH}:? {_POINTS}")
def _slope_between(match: re.Match[str], question: Question) -> ExactAnswer:
    (x1, y1), (x2, y2) = _two_points(match)
    slope = call("/", _less(y2, y1), _less(x2, x1))
    if x1 == x2:
        return _fact("slope", "undefined", "The line is vertical.", slope, question)
    return _measure("slope", slope, question)


@TASKS.asked(THE + rf"distance (?:between|from):? {_POINTS}")
def _distance(match: re.Match[str], question: Question) -> ExactAnswer:
    squares = [call("^", _less(b, a), number(2)) for a, b in zip(*_two_points(match), strict=True)]
    return _measure("distance", call("sqrt", call("+", *squares)), question)


_SEGMENT = rf"(?:the|a) (?:line segment|line|segment) (?:{_THROUGH}|with endpoints|whose endpoints are|from)"


@TASKS.asked(THE + rf"mid-?point (?:of {_SEGMENT}|of|between):? {_POINTS}")
def _midpoint(match: re.Match[str], question: Question) -> ExactAnswer:
    (x1, y1), (x2, y2) = _two_points(match)
    working = "Each coordinate is the mean of those of the ends."
    x, y = (x1 + x2) / 2, (y1 + y2) / 2
    if (x - x1, y - y1) != (x2 - x, y2 - y):
        raise NotUnderstood
    check = "The move from one end to it is the same as the move from it to the other."
    return _pair("midpoint", (x, y), working, question, check)


def _graphed(text: str) -> Node:
    """What is zero on the graph of an equation in x and y."""
    node = operands.algebra(re.sub(r"^[a-z]\(x\) ?=", "y =", text)).tree
    if not isinstance(node, Relation) or node.signs != ("=",) or not unknowns(node) <= {"x", "y"}:
        raise NotUnderstood
    return call("-", *node.args)


def _require_on(graph: Node, *points: _Point) -> None:
    if any(evaluate(graph, {"x": x, "y": y}) for x, y in points):
        raise NotUnderstood


def _line(text: str) -> tuple[Fraction, Fraction, Fraction]:
    """a, b and c of ax + by + c = 0."""
    terms = dict(polynomial(_graphed(text)))
    a, b, c = (terms.pop(next(iter(terms_of(each))), Fraction(0)) for each in (_X, _Y, number(1)))
    if terms or not (a or b):
        raise NotUnderstood
    return a, b, c


def _slope_intercept(slope: Fraction, intercept: Fraction) -> Relation:
    return equation(_Y, in_powers_of("x", [intercept, slope]))


_GRAPH = (
    "(?: of| for)?"
    + described("line|equation|graph of", "linear|straight")
    + "(?: with (?:the )?equation)?:?"
)


@TASKS.asked(THE + rf"(?P<what>{_SLOPE}|[xy][- ]intercept){_GRAPH} (?P<body>.+)")
def _of_a_line(match: re.Match[str], question: Question) -> ExactAnswer:
    (a, b, c), what = _line(match["body"]), match["what"].lower()
    if what[0] in "xy":
        own, other = (a, "y") if what[0] == "x" else (b, "x")
        if not own:
            raise NotUnderstood
        point = (-c / a, Fraction(0)) if what[0] == "x" else (Fraction(0), -c / b)
        _require_on(_graphed(match["body"]), point)
        return _pair(
            what, point, f"Put {other} = 0 and solve.", question, "The point satisfies the equation."
        )
    if not b:
        return _fact(what, "undefined", "The line is vertical.", call("/", number(a), number(b)), question)
    _require_on(_graphed(match["body"]), (Fraction(0), -c / b), (Fraction(1), -c / b - a / b))
    check = "Two points with that slope between them satisfy the equation."
    answer = symbolic("answer", number(-a / b), question.wanted)
    steps = (f"Solve for y: {pretty(_slope_intercept(-a / b, -c / b))}.", f"The {what} is {answer.text}.")
    return ExactAnswer("property", (answer,), steps, (check,), call("/", number(-a), number(b)))


@TASKS.asked(THE + rf"(?:x-? and y[- ])?intercepts{_GRAPH} (?P<body>.+)")
def _intercepts(match: re.Match[str], question: Question) -> ExactAnswer:
    a, b, c = _line(match["body"])
    if not (a and b and c):
        raise NotUnderstood
    text, recipe = f"({-c / a}, 0), (0, {-c / b})", call("list", number(-c / a), number(-c / b))
    _require_on(_graphed(match["body"]), (-c / a, Fraction(0)), (Fraction(0), -c / b))
    working, check = "Put y = 0 and solve, and then x = 0.", "Both points satisfy the equation."
    return _fact("pair of intercepts", text, working, recipe, question, check)


_EQUATION = rf"(?:find|write|determine|what is|give) (?:the|an) equation (?:of|for) {_LINE}"
_AS_USUAL = r"(?:(?:\. write (?:the equation|it))? in slope-intercept form)?"
_WITH_SLOPE = rf"(?:with|that has|having) (?:a )?{_SLOPE} (?:of )?(?:m ?= ?)?(?P<slope>.+?)"
_BESIDE = r"(?:that is )?(?P<relation>parallel|perpendicular) to (?:the line )?(?P<line>.+?)"
_AT = rf"{_THROUGH} (?:the )?(?:point )?(?P<point>{_POINT})"


@TASKS.asked(
    rf"{_EQUATION} {_THROUGH}:? {_POINTS}{_AS_USUAL}",
    rf"{_EQUATION} (?:{_WITH_SLOPE}|{_BESIDE}),? (?:and )?{_AT}{_AS_USUAL}",
    rf"{_EQUATION} {_AT},? (?:and )?(?:is )?(?:{_WITH_SLOPE}|{_BESIDE}){_AS_USUAL}",
)
def _equation_of_a_line(match: re.Match[str], question: Question) -> ExactAnswer:
    groups = match.groupdict()
    if "first" in groups:
        (x, y), (x2, y2) = _two_points(match)
        run, rise = x2 - x, y2 - y
    elif groups["slope"]:
        (x, y), run, rise = _point(match["point"]), Fraction(1), _rational(match["slope"])
    else:
        (x, y), (a, b, _) = _point(match["point"]), _line(match["line"])
        run, rise = (b, -a) if match["relation"].lower() == "parallel" else (a, b)
    line = _slope_intercept(rise / run, y - x * rise / run) if run else equation(_X, number(x))
    _require_on(call("-", *line.args), (x, y), (x + run, y + rise))
    working = f"The slope is {rise / run}, and ({x}, {y}) is on the line." if run else "The line is vertical."
    check = "The given point, and a second in the line's direction, satisfy the equation."
    return _fact("line", pretty(line), working, line, question, check)


_PARABOLA = described("parabola|function|equation|quadratic|graph of", "quadratic")


@TASKS.asked(
    THE + rf"(?P<what>vertex|turning point|axis of symmetry)(?: of| for)?{_PARABOLA}"
    rf":? (?:y|[a-z]\(x\)) ?= ?(?P<body>.+)"
)
def _of_a_parabola(match: re.Match[str], question: Question) -> ExactAnswer:
    node, what = operands.expression(match["body"]).tree, match["what"].lower()
    letter, a, b, _ = quadratic(node)
    if letter != _X:
        raise NotUnderstood
    x = -b / (2 * a)
    if evaluate(node, {"x": x - 1}) != evaluate(node, {"x": x + 1}):
        raise NotUnderstood
    check = "The curve has the same height one unit to each side."
    working = f"The axis of symmetry is at x = -b/(2a) = {x}."
    if what == "axis of symmetry":
        return _fact(what, f"x = {x}", working, equation(_X, number(x)), question, check)
    return _pair(what, (x, evaluate(node, {"x": x})), working, question, check)


@TASKS.asked(
    THE + r"(?:coordinates of the )?stationary points?(?: of| on| for)"
    rf"{described('curve|function|graph of')}:? (?:y|[a-z]\(x\)) ?= ?(?P<body>.+)"
)
def _stationary_points(match: re.Match[str], question: Question) -> ExactAnswer:
    """Of a polynomial, if they are all rational."""
    node = operands.expression(match["body"]).tree
    letter, sizes = coefficients(node)
    places = polynomial_roots([power * size for power, size in enumerate(sizes)][1:])
    if letter != _X or not places or not all(isinstance(x, Fraction) for x in places):
        raise NotUnderstood
    if any(evaluate(derivative(node, "x"), {"x": x}) for x in places):
        raise NotUnderstood
    points = [(x, evaluate(node, {"x": x})) for x in places]
    what = "set of stationary points" if points[1:] else "stationary point"
    working = f"The derivative is 0 at x = {' and x = '.join(map(str, places))}."
    recipe = call("solve", call("diff", node, _X), _X)
    text, check = ", ".join(f"({x}, {y})" for x, y in points), "A second differentiation gives 0 at each."
    return _fact(what, text, working, recipe, question, check)
