"""Follow a page of working from top to bottom, handing each run of mathematics to its question."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from quorum.core.bounds.errors import CoreError, Unreadable
from quorum.core.bounds.limits import SOLVING_BUDGET, budget
from quorum.core.expressions.tree import Relation, units_in, unknowns
from quorum.core.judging.check import Verdict, check
from quorum.core.judging.options import Options
from quorum.core.prose.mentions import numerals_in
from quorum.core.working.answers import held_to_questions
from quorum.core.working.calculus import Function
from quorum.core.working.conditions import judge_no_solution
from quorum.core.working.endings import lengths_in
from quorum.core.working.entries import Entry, settle_unused
from quorum.core.working.givens import sizes_in
from quorum.core.working.instructions import new_task, numbers_count_steps, opens_question
from quorum.core.working.markers import Line, ends_in_margin, is_only_notes, lines_of
from quorum.core.working.notation import Notation
from quorum.core.working.pieces import RELATION, Maths, Piece, sentences_in
from quorum.core.working.prose import (
    RATE,
    findings_in_prose,
    may_be_a_rate,
    too_long,
    unless_labelled,
    unsourced,
)
from quorum.core.working.question import Chain, Question
from quorum.core.working.report import Finding, Report
from quorum.core.working.sentence import Sentence, only_rejects
from quorum.core.working.shares import Shares, uses_shorthand, whole_asked_about, wholes_in
from quorum.core.working.statements import Statement, posed_chain
from quorum.core.working.step import Cue
from quorum.core.working.times import under_either_x
from quorum.core.working.words import Task, Words

_DEFAULTS = Options()
_LETTER = re.compile(r"[^\W\d_x]|^\W*=|x(?! ?[\d(])")
_HAS_RELATION = re.compile(rf"{RELATION.pattern}|\b(?:equals|is equal to)\b")
_MAY_RECUR = re.compile(r"\w ?= ?-?\d+\.\d+\(\d+\)")
_INFERS = re.compile(r"\b(?:so|because|therefore|thus|hence|which|that)\b", re.IGNORECASE)


def check_solution(text: str, *, options: Options = _DEFAULTS) -> Report:
    """The calculations in a text, and whether each line of its working follows from the lines above."""
    return under_either_x(text, lambda reading: _follow(reading, options))


def _follow(text: str, options: Options) -> Report:
    lines = [line for line in lines_of(text) if not is_only_notes(line.content)]
    page = _Page(lines, options)
    starts = set()
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        question = page.question
        page.read(line, following.content if following else "")
        starts |= set() if page.question is question else {line.number}
    return held_to_questions(page.report(), lines, starts, options)


def _squeezed(text: str | None) -> str:
    return "".join((text or "").split())


class _Page:
    def __init__(self, lines: Sequence[Line], options: Options) -> None:
        self.options = options
        self.notation = Notation.of_page((line.content for line in lines), options.dialect)
        self.counts_steps = numbers_count_steps(lines)
        self.has_shorthand = uses_shorthand("\n".join(line.content for line in lines))
        self.questions = [Question(options)]
        self.standing_task: Task = ""
        """An instruction on a line of its own, which holds for the numbered questions under it."""
        self.labels: set[str] = set()
        self.entries: list[Entry] = []
        self.findings: list[Finding] = []
        self.given: set[int] = set()

    @property
    def question(self) -> Question:
        return self.questions[-1]

    def start_question(self, task: Task, *, is_part: bool = False) -> None:
        with suppress(CoreError), budget():
            self.question.close()
        self.questions.append(self.question.next_part(task) if is_part else Question(self.options, task))

    def read(self, line: Line, following: str) -> None:
        if line.is_cut:
            self.findings.append(too_long(line))
            self.question.loosen()
            return
        if line.content.startswith("| "):  # a row of a table
            self.findings += findings_in_prose(line.number, line.content, self.options)
            return
        sentences = [Sentence(*each) for each in sentences_in(line.content, self.labels)]
        pieces = [piece for each in sentences for piece in each.pieces]
        if line.opening == "case":
            self.question.loosen()
        elif opens_question(line, pieces, self.question, counts_steps=self.counts_steps):
            is_part = line.opening == "part" or (line.opening == "number" and not self.question.has_begun)
            self.start_question("" if line.opening == "heading" else self.standing_task, is_part=is_part)
        self.question.equations.case = None
        self.question.equations.in_degrees = self.notation.degrees_from is not None
        self.question.has_shorthand = self.has_shorthand
        self.question.shares.wholes |= wholes_in(line.content)
        if self._asks_for_a_share(line):
            return
        rest = " ".join(self._sentence(line, each, following) for each in sentences).strip()
        if "… (" in rest or _HAS_RELATION.search(rest) or Words(rest).holds_mathematics:
            self._prose(line, rest, pieces, may_claim=any(each.may_claim for each in sentences))

    def _asks_for_a_share(self, line: Line) -> bool:
        """Start a question at a line such as "Find 15% of 60"."""
        if not (asked := whole_asked_about(line.content)):
            return False
        with suppress(CoreError), budget():
            whole, share = map(self.notation.read, asked)
            if self.question.has_begun:
                self.start_question("")
            question = self.question
            question.shares, question.chain = Shares(whole=whole), Chain(share, share)
            question.asked = share
            question.stated |= set(numerals_in(line.content))
            self.given.add(line.number)
            return True
        return False

    def _sentence(self, line: Line, sentence: Sentence, following: str) -> str:
        """Follow its working. Returns what is left of it to check as prose."""
        task: Task = ""
        followed: list[Maths] = []
        main = None
        for at, piece in enumerate(sentence.pieces):
            if isinstance(piece, Words):
                if followed and sentence.begins_remark(at):
                    main = main or self.question.chain
                task = self._words(line, piece, sentence.pieces[at + 1 :]) or task
            elif sentence.is_working(at, is_posed=bool(task)):
                cue = sentence.cue(at, is_posed=bool(task), is_rejected=only_rejects(following))
                is_answer = cue.is_answer and self._has_entry(line)
                cue = replace(cue, is_answer=is_answer, runs_on=following.startswith(("=", "≈")))
                if self._maths(line, piece, cue, sentence, at):
                    followed.append(piece)
        if sentence.sets_question and not self.question.has_begun:
            for step in self.question.steps:
                step.is_stated = True
        self.question.chain = main or self.question.chain  # An "=" below carries on the line, not its remark.
        return sentence.without(followed)

    def _words(self, line: Line, words: Words, after: Sequence[Piece]) -> Task:
        """Returns the task, if the words set a new one."""
        question = self.question
        question.has_reason = question.has_reason or words.rejects or words.has("positive")
        if words.has("negative") and not question.has_begun:
            question.is_plain = False  # It may ask for only some of the roots.
        if words.denies_solutions and (step := judge_no_solution(question, line.number)):
            self.entries.append(Entry(line.number, words.text.strip(), [step]))
        if words.is_aside:
            return ""
        if task := new_task(words, after, question):
            if question.steps and (question.has_begun or question.is_solving or question.posed):
                self.start_question(task, is_part=task != "solve" or bool(question.functions))
            self.question.task = task
            self.question.is_plain = self.question.is_plain and words.is_plain
            self.standing_task = "" if any(isinstance(each, Maths) for each in after) else task
        elif not (words.is_plain or words.rejects):
            question.is_plain = False
            if not question.task or question.has_begun:
                question.loosen()
                question.chain = question.chain if after or self._has_entry(line) else None
        return task

    def _has_entry(self, line: Line) -> bool:
        return bool(self.entries) and self.entries[-1].line == line.number

    def _maths(self, line: Line, maths: Maths, cue: Cue, sentence: Sentence, at: int) -> bool:
        """Whether it was followed. It is not if the words beside it may be part of it."""
        question, start = self.question, len(self.question.steps)
        statement = Statement(question, self.notation, line.number, cue)
        entry = Entry(line.number, maths.text, [])
        with_note = None
        try:
            with budget(SOLVING_BUDGET):
                entry.text = statement.likeliest(maths)
                if len(maths.readings) > 1 and ends_in_margin(entry.text) and question.is_solving:
                    with_note, entry.text = entry.text, min(maths.readings, key=len)
                statement.take(entry.text)
        except (CoreError, RecursionError) as error:
            reason = str(error) if isinstance(error, CoreError) else "It is nested too deeply."
            question.new_step(line.number, cue).doubt(reason)
            question.chain, entry.is_read = None, not isinstance(error, Unreadable)
            if maths.is_statement:
                question.loosen()
        entry.steps = question.steps[start:]
        for step in entry.steps:
            step.other_reading = with_note
            step.is_stated = sentence.defines(at) or _squeezed(entry.text) in _squeezed(self.options.problem)
        if len(maths.readings) > 1 and re.search(r" \(\d\)$", maths.text):
            question.distrust(entry.steps, "Its last number may be a label or a factor.")
        if start == 0 and _MAY_RECUR.fullmatch(entry.text):
            question.distrust(entry.steps, "The digits in brackets may repeat or multiply.")
        if entry.has_fault and may_be_a_rate(entry.text):
            entry.steps[0].doubt(RATE)
        is_judged = any(step.outcome for step in entry.steps)
        if (entry.has_fault and sentence.may_be_fragment(at)) or (is_judged and sentence.runs_into(at)):
            for step in entry.steps:
                step.doubt("Its words may be part of it.")
            return False
        for step in entry.steps if (remark := sentence.unread_remark(at)) else ():
            if step.is_decided and (step.link is None or unknowns(step.link)):
                step.doubt(f"I cannot tell what '{remark}' says about it.")
        if entry.has_fault and not (sentence.has_unread_aside and entry.is_read):
            entry.verdict = self._on_its_own(entry, cue)
        if question.task == "differentiate" and question.chain and not question.posed:
            body = question.chain.last
            question.posed = posed_chain(question, body)
            if cue.is_assumed and entry.steps and not question.functions and len(unknowns(body)) == 1:
                question.define("f", Function(tuple(unknowns(body)), body), entry.steps[0])
        question.has_begun = question.has_begun or any(step.is_decided for step in entry.steps)
        self.entries.append(entry)
        return True

    def _on_its_own(self, entry: Entry, cue: Cue) -> Verdict | None:
        """`check` knows more ways to mean arithmetic that stands alone: as clock times, or after a label."""
        is_arithmetic = not _LETTER.search(entry.text)
        if self.question.shares.whole and entry.is_read:
            return None
        if entry.is_read and not is_arithmetic:
            return None
        verdict = unless_labelled(entry.text, check(entry.text, options=self.options), self.options)
        is_false = any(step.is_false for step in entry.steps)
        is_better = {
            "verified_true": True,
            "cannot_verify": is_false and verdict.reading is not None,
            "verified_false": is_arithmetic and not entry.is_read and not cue.is_rejected,
        }
        return verdict if is_better[verdict.status] else None

    def _prose(self, line: Line, rest: str, pieces: Sequence[Piece], *, may_claim: bool) -> None:
        """Check what is left of a line, once its working is taken out."""
        question = self.question
        found = findings_in_prose(line.number, rest, self.options)
        values = [each for each in pieces if isinstance(each, Maths) and re.search(r"\d", each.text)]
        is_first = not (question.has_begun or question.steps or question.stated)
        sets_scene = not question.has_begun and (
            not found or (is_first and not may_claim and not _INFERS.search(rest))
        )
        if any(each.verdict.status != "cannot_verify" for each in found):
            self.findings += found
            question.has_begun = True
            if question.stated:
                self._note_stated(rest, values)
            question.chain = self._chain_ending(values[-1]) if values else None
        elif not _HAS_RELATION.search(rest) and (Words(rest).asks or sets_scene):
            self.given.add(line.number)
            self._note_stated(rest, values)
        elif found or not (values and self._repeats_result(line, values[-1])):
            self.findings += found or [unsourced(line.number, rest)]

    def _note_stated(self, sentence: str, values: Sequence[Maths]) -> None:
        """One bare number, as in "to 2 places", does not make a question in words."""
        sizes, has_units = set(numerals_in(sentence)), False
        for each in values:
            with suppress(CoreError, RecursionError), budget():
                tree = self.notation.read(each.text)
                sizes, has_units = sizes | sizes_in(tree), has_units or bool(units_in(tree))
        self.question.stated_units |= lengths_in(sentence)
        if has_units or len(sizes) > 1 or self.question.stated:
            self.question.stated |= sizes

    def _chain_ending(self, last: Maths) -> Chain | None:
        """A calculation in a sentence may be carried on, or its result repeated, by the next line."""
        with suppress(CoreError, RecursionError), budget():
            tree = self.notation.read(last.text)
            if isinstance(tree, Relation) and not unknowns(tree):
                return Chain(tree.args[-1], tree.args[-1])
        return None

    def _repeats_result(self, line: Line, value: Maths) -> bool:
        """Whether a number in a sentence is the one that the working has just reached."""
        with suppress(CoreError, RecursionError), budget():
            statement = Statement(self.question, self.notation, line.number, Cue(is_rejected=True))
            if step := statement.repeated(value.text):
                self.entries.append(Entry(line.number, value.text, [step]))
                return True
        return False

    def report(self) -> Report:
        self.start_question("")
        for question in self.questions:
            settle_unused(question)
        findings = [*filter(None, (entry.finding() for entry in self.entries)), *self.findings]
        findings.sort(key=lambda each: each.line)
        given = self.given | {entry.line for entry in self.entries}
        return Report(tuple(findings), tuple(sorted(given - {each.line for each in findings})))
