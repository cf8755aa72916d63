"""Open a user's photo, scan or PDF. Its content decides its format, never its name.

Native code parses these files, so the product reaches this module only through `tools.files.opening`.
"""

import io
import struct
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from quorum.errors import ConfigurationError, InputError
from quorum.tools.files.text import refuse_large
from quorum.tools.pages.images.pixels import Pixels

MOST_PIXELS = 210_000_000
"""A 200-megapixel phone camera fits."""
MOST_PAGES = 1000
LONGEST_SIDE = 3500
"""What is kept: an A4 page at 300 dots an inch."""

_SMALLEST_SIDE = 8
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP")
_HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_BROKEN = (OSError, ValueError, SyntaxError, EOFError, struct.error, RuntimeError, TypeError, KeyError)


@dataclass(frozen=True)
class Page:
    pixels: Pixels
    text: str = ""
    """A PDF's own text."""


def pages_in(data: bytes) -> int:
    """One for anything but a PDF or a TIFF, and for a damaged file, which `load_page` then explains."""
    count = 1
    if b"%PDF-" in data[:1024]:
        from quorum.tools.pages.images.pdf import pdf_pages

        count = pdf_pages(data)
    else:
        with suppress(*_BROKEN, Image.DecompressionBombError), _opened(data) as image:
            count = _pages_of(image)
    page_index(count, 1)  # refuses too many pages
    return count


def load_page(data: bytes, page: int | None = None, *, with_text: bool = True) -> Page:
    """`page` counts from 1, and is needed when the file has several. Raises `InputError`."""
    refuse_large(len(data))
    if not data:
        raise InputError("The image file is empty.")
    if b"%PDF-" in data[:1024]:
        from quorum.tools.pages.images.pdf import load_pdf_page

        return load_pdf_page(data, page, with_text)
    try:
        with _opened(data) as image:
            if index := page_index(_pages_of(image), page):
                image.seek(index)
            return Page(_pixels(image))
    except (InputError, ConfigurationError):
        raise
    except UnidentifiedImageError:
        raise InputError("That is not a PNG, JPEG, WebP, TIFF, HEIC or PDF file, or it is damaged.") from None
    except Image.DecompressionBombError:
        raise InputError(f"The image has too many pixels; the limit is {MOST_PIXELS:,}.") from None
    except _BROKEN as error:
        raise InputError(f"The image is damaged: {str(error).strip() or type(error).__name__}.") from None


def page_index(pages: int, page: int | None) -> int:
    if pages > MOST_PAGES:
        raise InputError(f"The file has {pages:,} pages; the limit is {MOST_PAGES:,}.")
    if page is None and pages > 1:
        raise InputError(f"The file has {pages} pages. Choose the one with the problem.")
    if page is not None and (not isinstance(page, int) or not 1 <= page <= pages):
        raise InputError(f"There is no page {page!r}: the file has {pages}.")
    return (page or 1) - 1


def _pages_of(image: Image.Image) -> int:
    """Only TIFF's frames are pages. A phone's JPEG or HEIC may hold a preview or a depth map."""
    return getattr(image, "n_frames", 1) if image.format == "TIFF" else 1


def _opened(data: bytes) -> Image.Image:
    if data[4:8] == b"ftyp" and data[8:12] in _HEIF_BRANDS:
        try:
            from pillow_heif import HeifImageFile
        except ImportError:
            raise ConfigurationError(
                'HEIC needs an extra. Install it with: pip install "quorum-solver[heic]"'
            ) from None
        return HeifImageFile(io.BytesIO(data))  # type: ignore[no-untyped-call]
    if data.startswith(b"\xff\xd8\xff"):
        # Opened directly, it escapes Pillow's own limit, which is below a phone's and is the host's to set.
        from PIL.JpegImagePlugin import JpegImageFile

        return JpegImageFile(io.BytesIO(data))
    return Image.open(io.BytesIO(data), formats=_FORMATS)


def _pixels(image: Image.Image) -> Pixels:
    width, height = image.size
    if width * height > MOST_PIXELS:
        raise InputError(f"The image has {width:,} × {height:,} pixels; the limit is {MOST_PIXELS:,} in all.")
    if min(width, height) < _SMALLEST_SIDE:
        raise InputError(f"The image has only {width} × {height} pixels, which is too few to read.")
    shrink = min(1.0, LONGEST_SIDE / max(width, height))
    image.draft(None, (int(width * shrink) + 1, int(height * shrink) + 1))  # a JPEG can decode at a fraction
    across, down = image.info.get("dpi") or (1, 1)
    ImageOps.exif_transpose(image, in_place=True)  # a copy of a large photo would pass the memory limit
    if image.mode.startswith(("I", "F")):  # converting would clip 16 bits to white
        deep = np.nan_to_num(np.asarray(image, dtype=np.float32)).clip(0)
        image = Image.fromarray((deep * (255 / max(float(deep.max()), 1e-9))).astype(np.uint8))
    elif image.has_transparency_data:
        image = _on_paper(image.convert("RGBA"))
    if image.mode not in ("L", "RGB"):
        image = image.convert("L" if image.mode == "1" else "RGB")
    if across and down and 1.5 < float(across) / float(down) < 2.5:  # a fax's pixels are not square
        image = image.resize((image.width, image.height * 2))
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    return np.array(image)


def _on_paper(image: Image.Image) -> Image.Image:
    """White paper, unless all that is drawn is white, as in a screenshot of a dark theme."""
    small = np.asarray(image.resize((256, 256), Image.Resampling.NEAREST))
    drawn = small[small[..., 3] > 127][:, :3]
    light_ink = 0 < len(drawn) < 256 * 256 / 3 and np.percentile(drawn.mean(axis=1), 2) > 180
    return Image.alpha_composite(Image.new("RGBA", image.size, "black" if light_ink else "white"), image)
