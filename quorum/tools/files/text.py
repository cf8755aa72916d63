"""Read a user's file as text or as bytes, from a path, a stream or a data URL."""

import base64
import re
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote, unquote

from quorum.core.text.encodings import decoded
from quorum.errors import InputError

Source = str | Path | bytes
"""A path, a data URL, or the bytes themselves."""

MOST_BYTES = 100_000_000
TEXT_TABLES = (".csv", ".tsv", ".json", ".jsonl", ".txt")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
"""As in a terminal's output that was saved to a file."""
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a Word, Excel or zip file",
    b"\xd0\xcf\x11\xe0": "a Word or Excel file",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
}


def read_file(path: Path, most_bytes: int, encoding: str | None = None) -> str:
    try:
        with path.expanduser().open("rb") as stream:
            return read_stream(stream, str(path), most_bytes, encoding)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def read_stream(stream: BinaryIO, name: str, most_bytes: int, encoding: str | None = None) -> str:
    return text_of(stream.read(most_bytes + 1), name, most_bytes, encoding)


def text_of(data: bytes, name: str, most_bytes: int, encoding: str | None = None) -> str:
    """`encoding` is needed for any but UTF-8, UTF-16 with a byte-order mark, and Windows-1252."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}. Save it as plain text.")
    if len(data) > most_bytes:
        raise InputError(f"{name} is too long: the limit is {most_bytes:,} bytes.")
    try:
        text = data.decode(encoding) if encoding else decoded(data)
    except LookupError:
        raise InputError(f"There is no encoding named {encoding!r}. Give one such as cp1250.") from None
    except ValueError:
        raise InputError(f"{name} is not saved as {encoding}.") from None
    if text is None or "\0" in text.rstrip("\0"):
        raise InputError(f"{name} is not a text file, or its encoding is unusual. Save it as UTF-8.")
    # Some programs end a file with padding, or with the end-of-file mark of DOS.
    return _COLOUR_CODE.sub("", text).removeprefix("\ufeff").rstrip("\0\x1a")


def as_utf8(path: Path, encoding: str | None) -> Source:
    """A table that is saved in `encoding`, as a data URL in UTF-8. Any other path is returned as it is."""
    if not encoding or path.suffix.lower() not in TEXT_TABLES:
        return path
    data = read_file(path, MOST_BYTES, encoding).encode(errors="replace")
    return f"data:text/plain;name={quote(path.name)};base64,{base64.b64encode(data).decode()}"


def bytes_of(source: Source) -> bytes:
    """From a path, a data URL, or the bytes themselves. No address is ever fetched."""
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if not isinstance(source, str | Path):
        raise InputError(f"An image is a path, bytes or a data URL, not {type(source).__name__}.")
    if isinstance(source, str) and source.lstrip().startswith("data:"):
        return from_data_url(source)
    if isinstance(source, str) and "://" in source[:10]:
        raise InputError("Quorum does not fetch images. Download it, and give the file.")
    try:
        with Path(source).expanduser().open("rb") as stream:
            refuse_large(Path(stream.name).stat().st_size)
            return stream.read(MOST_BYTES + 1)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {str(source)[:200]}: {getattr(error, 'strerror', error)}.") from None


def from_data_url(url: str) -> bytes:
    refuse_large(len(url) * 3 // 4)
    header, _, body = url.strip().partition(",")
    if not (header.startswith("data:") and header.endswith(";base64")):
        raise InputError("The image must be a data URL, as in data:image/jpeg;base64,...")
    try:
        return base64.b64decode("".join(unquote(body).split()).rstrip("=") + "==", altchars=b"-_")
    except ValueError:
        raise InputError("The image's data URL is not valid base64.") from None


def refuse_large(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"The file is too large: the limit is {MOST_BYTES // 10**6} MB.")
