"""Read a user's text, however it was saved."""

import re
from pathlib import Path
from typing import BinaryIO

from quorum.core.encodings import encoding_of
from quorum.errors import InputError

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


def read_file(path: Path, most_bytes: int) -> str:
    try:
        with path.expanduser().open("rb") as stream:
            return read_stream(stream, str(path), most_bytes)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def read_stream(stream: BinaryIO, name: str, most_bytes: int) -> str:
    data = stream.read(most_bytes + 1)
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}. Save it as plain text.")
    if len(data) > most_bytes:
        raise InputError(f"{name} is too long: the limit is {most_bytes:,} bytes.")
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        raise InputError(f"{name} is damaged or is not text. Save it as UTF-8.") from None
    if "\0" in text.rstrip("\0"):
        raise InputError(f"{name} is not a text file.")
    return _COLOUR_CODE.sub("", text)
