"""Pages to read, drawn with Pillow's own font so that no other needs to be installed."""

import base64
import io

import numpy as np
from PIL import Image, ImageDraw

from benchmarks.printed import spoiled, typeset
from tests.support.llm import Calls

CAR_PAGE = "A car accelerates from rest at 2 m/s^{2} for 5 seconds. What is its final velocity?"


def page(text=CAR_PAGE, condition="clean"):
    return spoiled(typeset(text, None, 36, width=1000), condition, np.random.default_rng(3))


def saved(image, kind="PNG", **options):
    image.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def data_url(data):
    return "data:image/jpeg;base64," + base64.b64encode(data).decode()


def with_circuit(text="What is the current in the circuit shown?"):
    """The words above, and below them a loop of wire with a battery and a resistor."""
    words = typeset(text, None, 36, width=1000)
    sheet = Image.new("L", (1000, words.height + 500), 255)
    sheet.paste(words)
    draw, top = ImageDraw.Draw(sheet), words.height + 80
    zigzag = [(400 + 20 * n, top + 20 * (n % 2 * 2 - 1) * (0 < n < 9)) for n in range(10)]
    draw.line(
        [
            (250, top + 140),
            (250, top),
            *zigzag,
            (750, top),
            (750, top + 300),
            (250, top + 300),
            (250, top + 160),
        ],
        0,
        4,
    )
    draw.line([(210, top + 140), (290, top + 140)], 0, 4)
    draw.line([(230, top + 160), (270, top + 160)], 0, 4)
    draw.text((120, top + 130), "12 V", 0, font_size=36)
    draw.text((440, top - 75), "4 ohm", 0, font_size=36)
    return sheet


def text_pdf(*pages):
    """Each page is a content stream, with Helvetica as /F."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    objects.append("<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>")
    for n, stream in enumerate(pages):
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 500 200]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {5 + 2 * n} 0 R>>"
        )
        objects.append(f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream")
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF".encode()


def submit(text, diagram="", unreadable=()):
    return Calls(
        [("submit_transcription", {"text": text, "diagram": diagram, "unreadable": list(unreadable)})]
    )
