"""Typeset a problem, and spoil the page as a camera would. `^{}` raises and `\\frac{}{}` stacks."""

import io
import re

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

CONDITIONS = ("clean", "skewed", "shadowed", "sideways", "inverted")
_PIECE = re.compile(r"\\frac\{([^}]*)\}\{([^}]*)\}|([\^_])\{([^}]*)\}|([^\\^_]+)")


def typeset(text, font, size=34, width=1400, leading=1.7):
    """`font` is a font file, or None for Pillow's own."""
    body, script, stacked = (
        ImageFont.truetype(font, round(size * share)) if font else ImageFont.load_default(round(size * share))
        for share in (1, 0.68, 0.85)
    )
    page = Image.new("L", (width, 3000), 255)

    def word(draw, text, x, y):
        for above, below, shift, small, plain in _PIECE.findall(text):
            if above:
                span, bar = (
                    max(stacked.getlength(above), stacked.getlength(below)) + size / 6,
                    y - 0.28 * size,
                )
                draw.text((x + span / 2 + 2, bar - 0.2 * size), above, 20, stacked, "ms")
                draw.text((x + span / 2 + 2, bar + 0.82 * size), below, 20, stacked, "ms")
                draw.line((x + 2, bar, x + span + 2, bar), 20, max(1, size // 18))
                x += span + 4
            else:
                face = script if shift else body
                draw.text(
                    (x, y + {"^": -0.38, "_": 0.16, "": 0}[shift] * size), small or plain, 20, face, "ls"
                )
                x += face.getlength(small or plain)
        return x

    draw, scratch = ImageDraw.Draw(page), ImageDraw.Draw(Image.new("L", (1, 1)))
    x, y = 2 * size, 4 * size
    for each in re.findall(r"(?:\{[^}]*\}|\S)+", text):
        if word(scratch, each, x, y) > width - 2 * size:
            x, y = 2 * size, y + size * (max(leading, 2.3) if "\\frac" in text else leading)
        x = word(draw, each, x, y) + body.getlength(" ")
    return page.crop((0, 0, width, int(y + 4 * size)))


def spoiled(page, condition, chance):
    """JPEG bytes. Every condition but the clean one is also blurred and noisy."""
    if condition == "skewed":
        angle = chance.uniform(2, 12) * chance.choice([-1, 1])
        page = page.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    elif condition == "sideways":
        page = page.rotate(chance.choice([90, 270]), expand=True)
    shade = np.asarray(page if condition == "clean" else page.filter(ImageFilter.GaussianBlur(0.8)), float)
    if condition == "shadowed":
        ys, xs = np.mgrid[: page.height, : page.width]
        edge = (xs + chance.uniform(-1, 1) * ys - chance.uniform(0.3, 0.7) * page.width) / 25
        shade = shade * (0.95 - 0.15 * ys / page.height) * (1 - 0.55 / (1 + np.exp(-edge)))
    elif condition == "inverted":
        shade = 30 + (255 - shade) * 0.8
    if condition != "clean":
        shade = shade + chance.normal(0, 5, shade.shape)
    Image.fromarray(shade.clip(0, 255).astype(np.uint8)).save(saved := io.BytesIO(), "JPEG", quality=80)
    return saved.getvalue()
