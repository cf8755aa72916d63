"""A page with its marks drawn on, and the crop of one question."""

import io

from PIL import Image, ImageDraw, ImageFont

from quorum.schemas.gradebook import Mark, Paper
from quorum.tools.pages.images.pixels import from_url

_COLOURS = {
    "correct": "#15803d",
    "incorrect": "#d92d20",
    "partial": "#4d7c0f",
    "wrong_form": "#c26a00",
    "blank": "#667085",
    "unmarked": "#2563eb",
}
_STROKES = {
    "correct": [[(0, 0.55), (0.35, 0.95), (1, 0.05)]],
    "incorrect": [[(0.1, 0.1), (0.9, 0.9)], [(0.9, 0.1), (0.1, 0.9)]],
    "wrong_form": [[(0, 0.6), (0.3, 0.35), (0.7, 0.65), (1, 0.4)]],
    "blank": [[(0.1, 0.5), (0.9, 0.5)]],
}


def marked_page(url: str, paper: Paper, page: int) -> bytes:
    """A tick, a cross, part credit's points, a wave for the wrong form, a dash for a blank, or a ?."""
    image = Image.fromarray(from_url(url)).convert("RGB")
    draw, size = ImageDraw.Draw(image), max(round(max(image.size) / 52), 14)
    font, unplaced = ImageFont.load_default(size), 0
    for mark in (each for each in paper.questions if each.page == page):
        state, place = mark.standing, mark.answer_box or mark.box
        colour = _COLOURS[state]
        if place:
            x = min(place[2] * image.width + size / 3, image.width - 1.3 * size)
            y = (place[1] + place[3]) / 2 * image.height - size / 2
        else:  # listed down the margin
            unplaced += 1
            x, y = image.width - 1.5 * size, size * (3 + 1.4 * unplaced)
            draw.text((x - size / 3, y), mark.number[:6], colour, font, "ra")
        for stroke in _STROKES.get(state, ()):
            draw.line([(x + a * size, y + b * size) for a, b in stroke], colour, max(size // 7, 2), "curve")
        if state == "partial":
            points = f"{mark.points_awarded:g}/{mark.points_possible:g}"
            draw.text((min(x, image.width - draw.textlength(points, font)), y), points, colour, font)
        if state == "unmarked":
            draw.text((x + size / 5, y - size / 8), "?", colour, font, stroke_width=1)
    if page == paper.pages[0]:
        score = f"{paper.score:g} / {paper.out_of:g}"
        if paper.not_marked:
            score += f"  ({paper.not_marked} not marked)"
        corner = (image.width - size, size / 3)
        draw.text(corner, score, _COLOURS["incorrect"], font, "ra", stroke_width=3, stroke_fill="white")
    return _jpeg(image)


def crop(url: str, mark: Mark) -> bytes:
    """The question and its answer, or the whole page if its place is not known."""
    image = Image.fromarray(from_url(url))
    left, top, right, bottom = mark.box or mark.answer_box or (0, 0, 1, 1)
    margin = max(image.size) / 100
    edges = (
        max(left * image.width - margin, 0),
        max(top * image.height - margin, 0),
        min(right * image.width + margin, image.width),
        min(bottom * image.height + margin, image.height),
    )
    return _jpeg(image.crop(edges))


def whole(url: str) -> bytes:
    return _jpeg(Image.fromarray(from_url(url)))


def _jpeg(image: Image.Image) -> bytes:
    image.save(saved := io.BytesIO(), "JPEG", quality=85)
    return saved.getvalue()
