import numpy as np
from PIL import Image, ImageDraw, ImageFont

from quorum.tools.pages.sheets.blank import regions_on

LINES = [
    (60, 50, "Name: __________________     Class: ______"),
    (60, 150, "1.  Work out"),
    (110, 220, "(a)  13 × 4 = __________"),
    (700, 220, "(b)  91 - 7 = __________"),
    (60, 330, "2.  Circle the largest number."),
    (140, 400, "0.5             0.45             0.405"),
    (60, 530, "3.  250 cm = __________ m"),
    (700, 530, "4.  1/2 + 1/4 ="),
    (60, 690, "5.  Solve 3x + 2 = 14"),
    (900, 790, "x = __________"),
]


def test_a_blank_of_mixed_layouts_gives_each_question_its_own_place():
    font = ImageFont.truetype("DejaVuSans.ttf", 30)
    draw = ImageDraw.Draw(image := Image.new("L", (1300, 900), 255))
    for x, y, text in LINES:
        draw.text((x, y), text, 0, font)
    for top in (475, 561):
        draw.rectangle((970, top, 1040, top + 60), outline=0, width=3)
    draw.line((960, 548, 1050, 548), 0, 3)

    name, *asked = regions_on(np.array(image), 1)

    assert name.kind == "name" and name.box[2] < 0.45
    assert [(each.number, each.kind, each.unit) for each in asked] == [
        ("1a", "answer", ""),
        ("1b", "answer", ""),
        ("2", "choice", ""),
        ("3", "answer", "m"),
        ("4", "fraction", ""),
        ("5", "answer", ""),
    ]
    assert [each.text for each in asked[2].choices] == ["0.5", "0.45", "0.405"] and asked[5].box[0] > 0.7
