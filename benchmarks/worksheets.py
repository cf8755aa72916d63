"""Render filled-in worksheets in several layouts, with the truth about each."""

import io
import random
from fractions import Fraction

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from benchmarks.handouts import HANDOUTS
from benchmarks.pens import Pen, photographed
from benchmarks.questions import algebra, arithmetic, decimal, slip

LAYOUTS = ("lines", "open", "boxes", "dotted", "missing", "vertical", "fractions", "below", "prompted")
SHEET_LAYOUTS = ("grid", "table", "choices", "units", "margin", "cards", "ticks")
"""These are meant to be marked against their blank, or as a stack."""
CONDITIONS = ("clean", "clean", "copier", "photo", "skewed", "turned")
INKS = ((25, 35, 130), (25, 25, 30), (105, 105, 110), (20, 60, 170))
LABELS = ("{})", "{}.", "({})", "Q{}.", "")
NAMES = ("Ann Lee", "Omar Haddad", "Priya Shah", "Tom Baker", "Mei Chen", "Lucas Silva", "Zoe Martin")


class _Page:
    def __init__(self, chance, print_font, hand_font):
        self.chance, self.size = chance, chance.randint(27, 36)
        self.image = Image.new("RGB", (1240, 1754), "white")
        self.draw, self.ink = ImageDraw.Draw(self.image), chance.choice(INKS)
        self.font, probe = _font(print_font, self.size), _font(hand_font, 100).getbbox("0123456789")
        self.hand = _font(
            hand_font, round(100 * self.size * chance.uniform(0.9, 1.25) / (probe[3] - probe[1]))
        )
        self.font_hand, self.untidy = self.hand, False

    def printed(self, x, y, text, anchor="ls"):
        self.draw.text((x, y), text, (15, 15, 15), self.font, anchor)
        return x + self.font.getlength(text)

    def written(self, x, y, text):
        """A font's characters are tilted and moved a little. It gives where the writing ends."""
        if isinstance(self.hand, Pen) and self.hand.writes(text):
            return self.hand.write(self.image, self.ink, x, y, text)
        for each in text:
            tile = Image.new("L", (200, 200))
            ImageDraw.Draw(tile).text((70, 130), each, 255, self.font_hand, "ls")
            tile = tile.rotate(self.chance.gauss(0, 3), Image.Resampling.BICUBIC, center=(85, 115))
            self.image.paste(self.ink, (int(x) - 70, int(y + self.chance.gauss(0, 1.2)) - 130), tile)
            x += self.font_hand.getlength(each) + self.chance.uniform(0, 2)
        return x

    def answered(self, x, y, text):
        """An untidy pupil sometimes strays from the place, or crosses out a first try."""
        luck = self.chance.random() if self.untidy and text else 1
        if luck < 0.06:
            end, high = self.written(x, y, str(self.chance.randint(10, 99))), self.hand.height
            strokes = [(x - 5, y - 0.4 * high), (end + 5, y - 0.6 * high)]
            if luck < 0.03:
                strokes = [((x - 3, end + 3)[at % 2], y - high * self.chance.random()) for at in range(9)]
            self.draw.line(strokes, self.ink, 3)
            x = end + 0.6 * high
        elif luck < 0.2:
            x, y = x + self.chance.uniform(0, 1.5) * self.size, y + self.chance.uniform(-0.3, 0.5) * self.size
        self.written(x, y, text)

    def rule(self, left, right, y, colour=(15, 15, 15)):
        self.draw.line((left, y, right, y), colour, 2)

    def stacked(self, x, y, top, bottom, by_hand=False):
        font, middle = self.hand if by_hand else self.font, y - 0.33 * self.size
        span = max(font.getlength(top), font.getlength(bottom)) + 14
        for text, level in (
            (top, middle - 7 - font.getbbox(top, anchor="ls")[3]),
            (bottom, middle + 7 - font.getbbox(bottom, anchor="ls")[1]),
        ):
            (self.written if by_hand else self.printed)(x + (span - font.getlength(text)) / 2, level, text)
        self.rule(x, x + span, middle, *[self.ink] * by_hand)
        return x + span


def _font(file, size):
    return ImageFont.truetype(file, size) if file else ImageFont.load_default(size)


def _question(page, layout, x, y, answering):
    """Draw one, and give its problem, its key and what the pupil wrote."""
    chance, size = page.chance, page.size
    if layout == "vertical":
        a, b, sign = chance.randint(100, 999), chance.randint(3, 99), chance.choice("+-×")
        b = b % 8 + 2 if sign == "×" else b
        problem, key = f"{a} {sign} {b}", str({"+": a + b, "-": a - b, "×": a * b}[sign])
        given, right = answering(key), x + 4.2 * size
        page.printed(right, y, str(a), "rs")
        page.printed(right, y + 1.4 * size, str(b), "rs")
        page.printed(x + 0.8 * size, y + 1.4 * size, sign)
        page.rule(x + 0.6 * size, right + 6, y + 1.8 * size)
        page.written(right - page.hand.getlength(given), y + 3.3 * size, given)
    elif layout == "fractions":
        (a, b), (c, d) = (
            chance.choice([(1, 2), (2, 3), (3, 4), (5, 6), (2, 5), (7, 10), (5, 12)]) for _ in "12"
        )
        sign = chance.choice("+×")
        problem = f"{a}/{b} {sign} {c}/{d}"
        key = str(Fraction(a, b) + Fraction(c, d) if sign == "+" else Fraction(a * c, b * d))
        x = page.printed(page.stacked(x, y, str(a), str(b)), y, f" {sign} ")
        x, given = page.printed(page.stacked(x, y, str(c), str(d)), y, " = ") + 10, answering(key)
        page.stacked(x, y, *given.split("/"), by_hand=True) if "/" in given else page.written(x, y, given)
    elif layout in ("below", "prompted"):
        problem, key, working = algebra(chance)
        page.printed(x, y, problem)
        given = answering(key)
        for line in working:
            page.written(x + 30, y := y + 1.9 * size, line if given else "")
        if layout == "prompted":
            x = page.printed(x, y + 2.1 * size, "Answer: ")
            page.rule(x, x + 9 * size, y + 2.25 * size)
        page.written(x + 25, y + 2 * size, given)
    elif layout in ("choices", "ticks"):
        problem, key, given = _choices(page, layout, x, y, answering)
    elif layout in SHEET_LAYOUTS:
        problem, key, given = _framed(page, layout, x, y, answering)
    else:
        problem, key = arithmetic(chance)
        shown, after = f"{problem} = ", ""
        if layout == "missing":
            a, key, sign = chance.randint(2, 12), str(chance.randint(2, 30)), chance.choice("+×")
            shown, after = f"{a} {sign} ", f" = {a + int(key) if sign == '+' else a * int(key)}"
            problem = f"{shown}□{after}"
        x, given = page.printed(x, y, shown), answering(key)
        end = x + (3.2 if after else 4.6) * size
        if layout == "boxes":
            page.draw.rectangle((x, y - 1.45 * size, end, y + 0.6 * size), outline=(15, 15, 15), width=2)
        elif layout == "dotted":
            page.printed(x, y + 6, "." * int((end - x) / page.font.getlength(".")))
        elif layout != "open":
            page.rule(x, end, y + 6)
        page.printed(end, y, after)
        write = page.written if after else page.answered
        write(x + chance.uniform(10, 22), y - chance.uniform(0, 7), given)
    return problem, key, given


def _framed(page, layout, x, y, answering):
    size, (left, right, pitch) = page.size, page.cell
    problem, key = arithmetic(page.chance)
    top, bottom = y - 1.5 * size, y - 1.5 * size + pitch
    if layout == "grid":
        page.draw.rectangle((left, top, right, bottom), outline="black", width=2)
        page.printed(x, y, problem)
        place = left + 2 * size, bottom - 1.2 * size
    elif layout == "table":
        for edges in ((left, left + 110), (left + 110, right - 400), (right - 400, right)):
            page.draw.rectangle((edges[0], top, edges[1], bottom), outline="black", width=2)
        page.printed(left + 130, y, problem)
        place = right - 360, y + 0.4 * size
    elif layout == "cards":
        page.draw.rounded_rectangle((left, top, right - 25, bottom - 25), 22, outline="black", width=3)
        page.printed(x, y, f"{problem} =")
        page.draw.rounded_rectangle(
            (left + 60, y + size, right - 70, y + 3.3 * size), 14, outline="gray", width=2
        )
        place = left + 85, y + 2.7 * size
    elif layout == "margin":
        page.printed(x, y, f"Work out {problem}")
        page.rule(right - 280, right - 20, y + 6)
        place = right - 260, y
    else:
        count = page.chance.randint(11, 950)
        problem, key = f"{count} cm = □ m", decimal(Fraction(count, 100))
        x = page.printed(x, y, f"{count} cm = ")
        page.rule(x, x + 5.5 * size, y + 6)
        page.printed(x + 5.7 * size, y, "m")
        place = x + 15, y
    page.answered(*place, given := answering(key))
    return problem, key, given


def _choices(page, layout, x, y, answering):
    """A letter is ringed, or a box is ticked or crossed."""
    chance, size = page.chance, page.size
    a, b = chance.randint(11, 99), chance.randint(11, 99)
    key, values = str(a + b), [str(a + b + step) for step in chance.sample([0, 1, -10, 10], 4)]
    page.printed(x, y, problem := f"What is {a} + {b}?")
    given, y = answering(key), y + 2.3 * size
    if given not in ("", key):
        given = page.chance.choice([each for each in values if each != key])
    for at, value in enumerate(values):
        left = x + 240 * at
        if layout == "ticks":
            page.draw.rectangle((left, y - 0.85 * size, left + 0.9 * size, y), outline="black", width=2)
            page.printed(left + 1.4 * size, y, value)
        else:
            page.printed(left, y, f"{'ABCD'[at]})  {value}")
        if value == given:
            wobble = [page.chance.uniform(0, 0.3) * size for _ in range(4)]
            if layout == "ticks" or wobble[0] < 0.06 * size:
                tick = [(0.1, -0.5), (0.4, -0.1), (1.2, -1.3)]
                tick = [(a + page.chance.gauss(0, 0.1), b + page.chance.gauss(0, 0.12)) for a, b in tick]
                page.draw.line([(left + a * size + wobble[1], y + b * size) for a, b in tick], page.ink, 3)
            else:
                right = left + size * page.chance.choice([1.1, 3.8])
                ring = (left - 8 - wobble[0], y - size - wobble[1], right + wobble[2], y + 9 + wobble[3])
                page.draw.ellipse(ring, outline=page.ink, width=3)
    return problem, key, given


def worksheet(
    seed, print_font=None, hand_font=None, *, layout=None, condition=None, name=None, pupil=0, most=99,
    samples=None,
):  # fmt: skip
    """JPEG bytes, and the truth. Pages of one seed have the same questions, whoever the pupil is.

    With `pupil=None` it is the blank. With `samples` of real characters, the answers are written in those.
    """
    chance = random.Random(seed)
    layout, condition = layout or chance.choice(LAYOUTS), condition or chance.choice(CONDITIONS)
    page, own = _Page(chance, print_font, hand_font), random.Random(f"{seed} {pupil}")
    name = chance.choice(NAMES) if name is None and pupil is not None else name
    if samples:
        page.size = size = 22 + page.size % 8
        page.font, page.ink, page.untidy = _font(print_font, size), own.choice(INKS), True
        page.hand = Pen(samples, size * own.uniform(1.05, 1.5), own)
    page.printed(70, 95, "Practice sheet")
    start = page.printed(560, 95, "Name: ")
    page.rule(start, 1150, 101)
    page.chance = own
    page.written(start + 15, 92, "" if pupil is None else name)

    def answering(key):
        page.chance, luck = own, own.random()
        return "" if luck < 0.06 or pupil is None else slip(own, key) if luck < 0.36 else key

    def ask(at):
        page.chance = random.Random(f"{seed} question {at}")
        return page.chance

    if layout in HANDOUTS:
        asked = HANDOUTS[layout](page, ask, answering)
    else:
        asked = _in_columns(page, layout, most, chance, ask, answering)
    items = []
    for number, (problem, key, given) in enumerate(asked, 1):
        outcome = "correct" if given == key else "incorrect" if given else "blank"
        items.append(
            {"n": number, "problem": problem, "key": key, "student_answer": given, "outcome": outcome}
        )
    truth = {"name": name, "layout": layout, "condition": condition, "items": items}
    return _spoiled(page.image, condition, np.random.default_rng([seed, pupil or 0])), truth


def _in_columns(page, layout, most, chance, ask, answering):
    columns, pitch = {
        "vertical": (3, 330),
        "fractions": (2, 210),
        "below": (2, 280),
        "prompted": (2, 290),
        "grid": (3, 220),
        "table": (1, 100),
        "choices": (1, 180),
        "ticks": (1, 180),
        "margin": (1, 110),
        "cards": (2, 230),
    }.get(layout, (2, chance.randint(125, 190)))
    rows = min(1450 // pitch, -(-most // columns))
    label = chance.choice(LABELS[: -1 if layout in ("below", "prompted", *SHEET_LAYOUTS) else None])
    label = "{}" if layout == "table" else label
    across = chance.random() < 0.5 or not label
    for at in range(rows * columns):
        column, row = (at % columns, at // columns) if across else divmod(at, rows)
        x, y = 50 + column * 1170 // columns, 230 + row * pitch
        page.cell = x - 15, x - 15 + 1170 // columns, pitch
        x = page.printed(x, y, label.format(at + 1) + "  " * bool(label))
        ask(at)
        yield _question(page, layout, x, y, answering)


def _spoiled(image, condition, chance):
    if condition == "phone":
        return photographed(image, chance)
    if condition == "copier":
        image = image.convert("L").rotate(chance.uniform(-1, 1), Image.Resampling.BICUBIC, fillcolor=255)
    elif condition == "skewed":
        image = image.rotate(chance.uniform(-8, 8), Image.Resampling.BICUBIC, expand=True, fillcolor="white")
    elif condition == "turned":
        image = image.rotate(chance.choice([90, 180, 270]), expand=True)
    if condition != "clean":
        shade = np.asarray(image.filter(ImageFilter.GaussianBlur(0.7)), np.float32)
        if condition == "photo":
            ys, xs = np.mgrid[: image.height, : image.width]
            edge = (xs + chance.uniform(-1, 1) * ys - 600) / 30
            light = (0.92 - 0.1 * ys / image.height) * (1 - 0.45 / (1 + np.exp(-edge.clip(-30, 30))))
            shade = shade * light[..., None] * (1.0, 0.96, 0.88)
        noise = chance.normal(0, 3, shade.shape[:2])
        image = Image.fromarray(
            (shade + (noise if shade.ndim == 2 else noise[..., None])).clip(0, 255).astype(np.uint8)
        )
    image.save(saved := io.BytesIO(), "JPEG", quality=82)
    return saved.getvalue()
