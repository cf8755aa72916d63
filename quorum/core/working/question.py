"""One question on a page, with all that its lines have so far established."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from quorum.core.expressions.printing import pretty
from quorum.core.expressions.tree import Node, Relation, is_call, units_in, unknowns, walk
from quorum.core.judging.amounts import outer_units
from quorum.core.judging.options import Options
from quorum.core.working.calculus import Function, resolved
from quorum.core.working.equations import NOT_FROM_ABOVE, Equations
from quorum.core.working.inequalities import Inequality
from quorum.core.working.known import Known, Premise, letters_of
from quorum.core.working.shares import Shares
from quorum.core.working.step import Cue, Step
from quorum.core.working.values import is_result, numbers_in
from quorum.core.working.words import Task


@dataclass
class Chain:
    """Expressions that are said to be equal, as written. A line that begins with = carries it on."""

    head: Node
    last: Node
    steps: list[Step] = field(default_factory=list)
    is_antiderivative: bool = False
    wrong_line: int | None = None


class Question:
    def __init__(self, options: Options, task: Task = "") -> None:
        self.options = options
        self.task = task
        self.equations = Equations(options)
        self.inequality: Inequality | None = None
        self.last_order: tuple[Relation, Step] | None = None
        """The latest inequality in several letters."""
        self.functions: dict[str, Function] = {}
        self.definitions: dict[str, Step] = {}
        """The step that defined each function."""
        self.wrong_derivative: int | None = None
        """The line whose false derivative or inverse later lines are judged by."""
        self.chain: Chain | None = None
        self.earlier: Chain | None = None
        """The chain before it, which a value or a substitution given on the way does not end."""
        self.continued: list[Step] = []
        """The first links of chains that went on."""
        self.posed: Chain | None = None
        """The expression that the question asks about, which side calculations may interrupt."""
        self.asked: Node | None = None
        """The calculation whose value it asks for."""
        self.stated_units: set[str] = set()
        """The units in its sentences."""
        self.steps: list[Step] = []
        self.has_begun = False
        """Some line has been checked, so the statement of the question is over."""
        self.is_plain = True
        """Every word so far was understood."""
        self.has_reason = False
        """It has given a ground to drop a root: a condition, a unit, or a word of rejection."""
        self.conditions: list[tuple[Node, Step]] = []
        """Bounds on a letter, such as x > 0."""
        self.stated: set[Fraction] = set()
        """The numbers in its sentences, if it is put in words."""
        self.inherited: set[Fraction] = set()
        """The numbers in its earlier parts."""
        self.shares = Shares()
        self.has_shorthand = False
        """Its page has several lines such as `10% = 6`."""

    @property
    def known(self) -> Known:
        return self.equations.known

    @property
    def relations(self) -> list[Relation]:
        return [each.relation for each in self.known.premises]

    @property
    def letters(self) -> frozenset[str]:
        """Those that it uses in algebra, which are therefore no units."""
        algebra = [each.relation for each in self.known.premises if not each.subject]
        others = [self.chain.head] if self.chain and not units_in(self.chain.last) else []
        return letters_of([*algebra, *others, *([self.inequality.goal] if self.inequality else [])])

    @property
    def is_solving(self) -> bool:
        """Whether an equation or inequality is still to be solved."""
        known = self.known
        unsolved = (each for each in known.premises if not unknowns(each.relation) <= known.results.keys())
        has_inequality = self.inequality is not None and not self.inequality.is_solved
        return has_inequality or any(each.is_firm and not each.subject for each in unsolved)

    @property
    def is_under_way(self) -> bool:
        """Whether it has yet to reach a value, so that the next line is likely to belong to it."""
        is_open = bool(self.chain or self.relations) and not self.known.results
        return self.is_solving or (
            is_open and not (self.chain and is_result(self.chain.last) and self.has_begun)
        )

    def new_step(self, line: int, cue: Cue) -> Step:
        is_midway = bool(self.steps and self.steps[-1].outcome) and self.is_solving and not self.known.results
        self.steps.append(Step(line, cue, is_opening=not self.has_begun, is_midway=is_midway))
        return self.steps[-1]

    def resolve(self, node: Node) -> Node:
        """With the question's functions and derivatives put in, whose definitions then count as used."""
        result = resolved(node, self.functions, self.relations)
        for part in walk(node) if result != node else ():
            name = pretty(part.args[0]) if is_call(part, "apply", "rate") else pretty(part)
            for each in {name, name.rstrip("'")} & self.definitions.keys():
                self.definitions[each].is_used = True
        if self.defines(node):
            self.use(unknowns(result))
        return result

    def defines(self, node: Node) -> bool:
        """Whether a tree holds a function, derivative or differential that the question has given."""
        return resolved(node, self.functions, self.relations) != resolved(node, {}, [])

    def define(self, name: str, function: Function, step: Step) -> None:
        self.functions[name], self.definitions[name] = function, step

    def forget_derivatives(self) -> None:
        """They may be those of a formula that has just been replaced."""
        derived = {name for name, step in self.definitions.items() if step.is_decided}
        self.functions = {name: each for name, each in self.functions.items() if name not in derived}
        self.wrong_derivative = None

    def use(self, letters: frozenset[str]) -> None:
        for each in self.known.about(letters):
            each.step.is_used = True

    def distrust(self, steps: list[Step], reason: str) -> None:
        """Those that were not decided may be misread, so they must make no later line false."""
        for step in steps:
            if not step.is_decided:
                step.doubt(reason)
        for each in self.known.premises:
            each.is_firm = each.is_firm and (each.step.is_decided or each.step not in steps)

    def loosen(self) -> None:
        """The page may have moved on. Quantities that the question is still giving stand."""
        self.is_plain, self.posed = False, None
        self.task = self.task if self.task == "solve" else ""
        for each in self.known.premises:
            is_quantity = each.is_value and bool(outer_units(each.relation))
            each.is_firm = each.is_firm and is_quantity and not self.has_begun
        if self.inequality:
            self.inequality.is_firm = False

    def next_part(self, task: Task) -> "Question":
        """A part keeps the functions, values and formulas before it. Only those of the stem are firm."""
        part = Question(self.options, task)
        part.functions, part.definitions = dict(self.functions), dict(self.definitions)
        is_stem = not self.has_begun
        part.inherited = self.inherited | numbers_in(*(step.link for step in self.steps if step.link))
        if self.stated:
            part.stated = self.stated | part.inherited
        for step in self.steps if is_stem else ():
            step.is_used = True
        kept = [each for each in self.known.premises if each.subject not in (None, *self.known.results)]
        part.known.premises = [
            *(
                replace(each, is_firm=each.is_firm and (is_stem or each.step not in self.steps))
                for each in kept
            ),
            *(Premise(each, Step(0, Cue()), is_firm=False) for each in self.known.results.values()),
        ]
        return part

    def _conditions_on(self, name: str) -> list[Node]:
        """Different bounds on different lines may be cases, and then none holds throughout."""
        found = {region: step.line for region, step in self.conditions if unknowns(region) == {name}}
        return list(found) if len(set(found.values())) == 1 else []

    def close(self) -> None:
        """Settle what only the end of a question shows."""
        is_plain = self.is_plain and all(step.outcome is None or step.outcome.holds for step in self.steps)
        # An equation that came from nowhere may be a second case, wrongly written.
        is_plain = is_plain and not any(
            step.link and not (step.outcome or step.is_opening or step.is_repeat or step.cue.is_assumed)
            for step in self.steps
        )
        how = {"has_reason": self.has_reason, "is_plain": is_plain, "is_to_solve": self.task == "solve"}
        for roots in self.equations.roots.values():
            if not any(step.is_false for step in self.steps):
                roots.close(**how)
            if not (self.inequality or any(step.is_false for step in self.steps)):
                roots.judge_choice(self._conditions_on(roots.name), **how)
        if self.inequality:
            self.inequality.close(has_reason=self.has_reason, is_plain=is_plain)
        for step in self.equations.suspects:
            step.doubt(NOT_FROM_ABOVE)
