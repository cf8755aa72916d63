"""Cut the writing on a worksheet into labels, print, answer slots and vertical sums."""

import re
from dataclasses import replace

from quorum.core.marking import cues
from quorum.core.marking.boxes import Box, around
from quorum.core.marking.layout import Fragment, Role
from quorum.tools.pages.images.ink import Mark, box_of
from quorum.tools.pages.images.signs import side_by_side, sign_of
from quorum.tools.pages.images.typography import Line, baseline_beside, fractions_in, lines_in
from quorum.tools.pages.readers.ocr import read_line, strip_of
from quorum.tools.pages.readers.recogniser import Character, recognise, spelling
from quorum.tools.pages.readers.worksheet.ruling import Ruled

_MOST_LINES = 400
_HAND_SLACK = 2.0
_OPERAND = r"[£$€]? ?\d[\d., ]*"
_NEXT_COLUMN = re.compile(r" ?(?:Q\d|\(?\d+\))")
"""The number of a question that follows an answer on the same line."""
_OPERATORS = str.maketrans("xX*−–—_t", "×××----+")


class Fragments:
    """`found` lists them, and `lines` has the ink of each, for reading it again as handwriting."""

    run_gap = 3.0
    """In characters' heights: the clear paper that parts two fragments of one line."""

    def __init__(self, ruled: Ruled) -> None:
        self._ruled, self._ink, self._size = ruled, ruled.ink, ruled.ink.size
        self.lines: dict[Fragment, Line] = {}
        self.found = [Fragment("drawing", box) for box in ruled.drawings]
        lines = sorted(
            lines_in(self._ink, fractions_in(self._ink, _HAND_SLACK)), key=lambda line: -len(line.marks)
        )
        self.too_many = len(lines) > _MOST_LINES
        lines = lines[:_MOST_LINES]
        for badge in ruled.badges:
            self._badge(badge, lines)
        zones = [box for box in ruled.boxes if not self._holds_a_question(box, lines)]
        for rule in ruled.rules:
            if not self._vertical_sum(rule, lines):
                zones.append(Box(rule.left, int(rule.top - 1.7 * self._size), rule.right, rule.bottom))
        for zone in zones:
            self._slot(zone, lines)
        for line in lines:
            for run in self._runs(line, zones):
                self._read(run)

    def _add(self, role: Role, line: Line, text: str = "", confidence: float = 1.0) -> None:
        self.found.append(fragment := Fragment(role, box_of(line.all_marks), text, confidence))
        self.lines[fragment] = line

    def _badge(self, box: Box, lines: list[Line]) -> None:
        """A number on a dark disc or box is a label, though no point or bracket follows it."""
        own = Line([m for line in lines for m in line.marks if box.holds(m.box.x, m.box.y)], [])
        if label := cues.label_in(spelling(self._glance(own)).strip(" .)") + ")"):
            self.found.append(Fragment("label", box, label[0]))
            for line in lines:
                line.marks[:] = [mark for mark in line.marks if mark not in own.marks]
            lines[:] = [line for line in lines if line.all_marks]

    def _holds_a_question(self, box: Box, lines: list[Line]) -> bool:
        inside = [line for line in lines if box.holds(line.box.x, line.box.y) and line.box.width < box.width]
        return any(len(line.marks) > 5 and cues.label_in(spelling(self._glance(line))) for line in inside)

    def _vertical_sum(self, rule: Box, lines: list[Line]) -> bool:
        """Rows of numbers over a rule, with a sign before the last. What is below it is the pupil's."""
        size = self._size
        reach = Box(int(rule.left - 1.5 * size), 0, int(rule.right + size), 0)
        column = [
            part
            for line in lines
            if (part := _within(line, reach.left, reach.right)).marks and not part.fractions
        ]
        rows = _stack([each for each in column if each.box.y < rule.y], rule.top, -1, size)
        if len(rows) < 2 or abs(rows[0].box.right - rows[1].box.right) > 2.5 * size:
            return False
        sign = min(rows[0].marks, key=lambda mark: mark.box.left)
        loose = [
            m
            for m in self._ink.marks
            if reach.left < m.box.x < sign.box.left and rows[0].box.top < m.box.y < rows[0].box.bottom
        ]
        rows[0] = Line([*{*rows[0].marks, *loose}], [])
        first, confidence = self._signed(rows[0])
        found = re.fullmatch(rf"(?:\S{{1,3}}[.)] )?([-+×÷]) ?({_OPERAND})", first.translate(_OPERATORS))
        if not found:
            return False
        operands, used = [found[2]], rows[:1]
        height = max(mark.box.height for mark in rows[0].marks)
        for row in rows[1 : None if found[1] == "+" else 2]:
            row = Line([m for m in row.marks if m.box.left > rule.left - size / 2], [])
            if not row.marks or (
                len(used) > 1 and abs(max(m.box.height for m in row.marks) / height - 1) > 0.12
            ):
                break
            text, sure = self._print(row)
            if not re.fullmatch(rf"\+? ?{_OPERAND}", text):
                break
            operands.insert(0, text.lstrip("+"))
            used, confidence = [*used, row], min(confidence, sure)
        if len(operands) < 2:
            return False
        problem = f" {found[1]} ".join(each.replace(" ", "") for each in operands)
        self._add("sum", Line([mark for row in used for mark in row.marks], []), problem, confidence)
        below = _stack([each for each in column if each.box.y > rule.y], rule.bottom, 1, size)
        for row in below[:-1]:
            self._add("pupil", row)
        slot = Box(rule.left, rule.bottom, rule.right, int(rule.bottom + 1.6 * size))
        self._add_slot(slot, below[-1] if below else Line([], []))
        taken = {mark for row in (*used, *below) for mark in row.marks}
        for line in lines:
            line.marks[:] = [mark for mark in line.marks if mark not in taken]
        return True

    def _signed(self, row: Line) -> tuple[str, float]:
        edge = min(row.marks, key=lambda mark: mark.box.left).box.right
        sign, number = _within(row, 0, edge), _within(row, edge, 10**6)
        if number.marks and (found := sign_of(self._ink, sign.marks)):
            text, confidence = self._print(number)
            return found + text, confidence
        return self._print(row)

    def _slot(self, zone: Box, lines: list[Line]) -> None:
        """Take what is written on an answer line, and whatever runs on past its end."""
        size, own = self._size, Line([], [])
        if any(each.role == "slot" and each.box.holds(zone.x, zone.y) for each in self.found):
            return  # the second rule of a sum
        for line in lines:
            marks = [m for m in line.marks if zone.holds(m.box.x, m.box.y, 0.15 * size)]
            marks = [m for m in marks if not self._leads_to(zone, m)]
            fractions = [f for f in line.fractions if zone.holds(f.bar.box.x, f.bar.box.y, 0.6 * size)]
            if marks or fractions:
                marks = self._overrun(marks, line, zone) if marks else []
                own = Line([*own.marks, *marks], [*own.fractions, *fractions])
                line.marks[:] = [mark for mark in line.marks if mark not in marks]
                line.fractions[:] = [each for each in line.fractions if each not in fractions]
        placed = {mark for line in (*lines, own, *self.lines.values()) for mark in line.all_marks}
        strays = [
            m for m in self._ink.marks if m not in placed and zone.holds(m.box.x, m.box.y) and m.area > size
        ]
        own.marks.extend(strays)
        penned = self._ruled.penned
        underlined = len(own.marks) > 5 and not any(mark.label in penned for mark in own.marks)
        if (
            underlined
            and abs(box_of(own.all_marks).width - zone.width) < 0.4 * size
            and cues.words_in(self._print(own)[0])
        ):
            lines.append(own)
        else:
            self._add_slot(zone, own)

    def _leads_to(self, zone: Box, mark: Mark) -> bool:
        """A stroke of the equals sign that is printed before an answer line."""
        box = mark.box
        return (
            box.left < zone.left
            and box.width > 2.5 * box.height
            and any(
                other is not mark
                and max(abs(other.box.left - box.left), abs(other.box.right - box.right)) < 0.2 * box.width
                and abs(other.box.y - box.y) < 0.5 * self._size
                for other in self._ink.marks
            )
        )

    def _overrun(self, marks: list[Mark], line: Line, zone: Box) -> list[Mark]:
        marks, penned = list(marks), self._ruled.penned
        for mark in sorted(line.marks, key=lambda each: abs(each.box.x - zone.x)):
            box = box_of(marks)
            gap = max(mark.box.left - box.right, box.left - mark.box.right)
            runs_on = mark.label in penned or (mark.box.x > zone.left and gap < 0.45 * self._size)
            if runs_on and gap < 1.2 * self._size and mark not in marks and not self._leads_to(zone, mark):
                marks.append(mark)
        return marks

    def _add_slot(self, zone: Box, line: Line) -> None:
        inked = bool(line.marks or line.fractions)
        slot = Fragment("slot", around([zone, box_of(line.all_marks)]) if inked else zone, inked=inked)
        self.found.append(slot)
        self.lines[slot] = line

    def _runs(self, line: Line, zones: list[Box]) -> list[Line]:
        """Cut a line at each slot, and where the colour of its ink changes."""
        runs: list[Line] = []
        last, edge = False, 0.0
        items = [(mark, None) for mark in line.marks] + [(each.bar, each) for each in line.fractions]
        items.sort(key=lambda item: item[0].box.x)
        pens = [
            (fraction.numerator[0] if fraction else mark).label in self._ruled.penned
            for mark, fraction in items
        ]
        for at, (mark, fraction) in enumerate(items):
            box = mark.box
            speck = box.height < 0.35 * self._size and not fraction  # too thin to have a colour of its own
            pen = pens[at]
            if speck and pens[at + 1 : at + 2] != [pen]:  # it goes with the mark before it, or else the next
                pen = last if at else pens[:2][-1]
            parted = any(
                edge < zone.x < box.x and zone.top < box.y < zone.bottom + self._size for zone in zones
            )
            parted |= any(cell.holds(box.x, box.y) and edge < cell.left for cell in self._ruled.cells)
            if not runs or pen != last or parted or box.left - edge > self.run_gap * self._size:
                runs.append(Line([], []))
            last, edge = pen, box.right
            if fraction:
                runs[-1].fractions.append(fraction)
            else:
                runs[-1].marks.append(mark)
        return runs

    def _read(self, line: Line) -> None:
        marks = line.all_marks
        if max(max(mark.box.width, mark.box.height) for mark in marks) < 0.4 * self._size:
            return None
        if any(box.holds(line.box.x, line.box.y) for box in self._ruled.drawings):
            return None
        characters = self._glance(line)
        text = spelling(characters)
        in_colour = sum(mark.label in self._ruled.penned for mark in marks) > len(marks) / 2
        # Print can be coloured too, so a sentence or a question's number is not taken for the pupil's.
        if in_colour and cues.words_in(text) < 3 and not re.fullmatch(r"\(?\d+\)", text):
            return self._add("pupil", line)
        label = cues.label_in(text)
        if label and (parts := self._cut(line, characters[label[1] - 1], 0.36)):
            self._add("label", parts[0], label[0])
            line, characters = parts[1], characters[label[1] :]
            if (inner := cues.label_in(spelling(characters).lstrip())) and inner[0].islower():
                return self._read(line)
        role: Role = "text"
        text = spelling(characters)
        field = cues.NAME_FIELD.search(text.lstrip())
        end = field.end() if field else cues.answer_starts(text.lstrip())
        if end and (parts := self._cut(line, characters[len(text) - len(text.lstrip()) + end - 1], -1)):
            line, role = parts[0], "text" if text.lstrip()[end - 1] == "=" else "print"
            if parts[1].all_marks and _NEXT_COLUMN.match(text.lstrip()[end:]):
                self._read(parts[1])
            elif parts[1].all_marks:
                self._add("pupil", parts[1])
        if line.all_marks:
            self._add(role, line, *self._print(line))
        return None

    def _glance(self, line: Line) -> list[Character]:
        """A rough reading, in which a stacked fraction is a digit."""
        found = [Character("1", each.bar.box.x, 1.0) for each in line.fractions]
        if line.marks:
            strip, left = strip_of(self._ink, line.marks, baseline_beside(line, self._size))
            found += [replace(each, x=each.x + left) for each in recognise(strip)]
        found.sort(key=lambda each: each.x)
        return found[next((at for at, each in enumerate(found) if each.text != " "), 0) :]

    def _cut(self, line: Line, last: Character, gap: float) -> tuple[Line, Line] | None:
        """The line up to `last` and the line after it, if the gap between them is over `gap` characters."""
        fitting = [m for m in line.marks if last.text not in ".=:" or m.box.height < 0.6 * self._size]
        reach = 0.8 * self._size
        own = [m for m in fitting if last.text not in ".:" or abs(m.box.x - last.x) < reach]
        fused = [m for m in line.marks if last.text in ".:" and abs(m.box.right - last.x) < reach / 2]
        if not (own or fused):  # a point may touch the character before it
            return None
        mark = min(own or fused, key=lambda each: abs(each.box.x - last.x))
        left, right = (_within(line, *span) for span in ((0, mark.box.right), (mark.box.right, 10**6)))
        if own and last.text == "." and (before := [m.box.right for m in left.marks if m is not mark]):
            gap = max(gap, (mark.box.left - max(before)) / self._size + 0.2)  # a decimal point has even gaps
        if not right.all_marks:
            return left, right
        between = box_of(right.all_marks).left - box_of(left.all_marks).right
        return (left, right) if between > gap * self._size else None

    def _print(self, line: Line) -> tuple[str, float]:
        read = read_line(self._ink, line)
        plain = cues.words_in(read.text) < 3
        sure = min(read.confidences, default=0.0) if plain else read.confidence
        text = re.sub(r"(?<=[\d)]) [xX] (?=[\d(])", " × ", read.text)
        parts = [line.marks, *(list(each) for f in line.fractions for each in (f.numerator, f.denominator))]
        seen = sum(len(side_by_side(each)) for each in parts) + len(line.fractions)
        dropped = plain and len(text.replace(" ", "")) + 2 * text.count("%") < seen
        return text, min(sure, 0.5) if read.unsure or dropped else sure


def _within(line: Line, left: float, right: float) -> Line:
    return Line(
        [mark for mark in line.marks if left <= mark.box.x < right],
        [each for each in line.fractions if left <= each.bar.box.x < right],
    )


def _stack(lines: list[Line], edge: float, way: int, size: float) -> list[Line]:
    """The rows that follow one another closely from an edge, upwards or downwards."""
    rows: list[Line] = []
    for line in sorted(lines, key=lambda each: way * each.box.y):
        box = line.box
        if rows and abs(box.y - rows[-1].box.y) < 0.5 * size:
            rows[-1] = Line([*rows[-1].marks, *line.marks], [])
        elif (box.top - edge if way > 0 else edge - box.bottom) < 1.3 * size:
            rows.append(line)
        else:
            break
        edge = rows[-1].box.bottom if way > 0 else rows[-1].box.top
    return rows
