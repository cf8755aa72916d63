from pathlib import Path

import pytest

from quorum import InputError
from quorum.tools.files.text import as_utf8, bytes_of, text_of
from tests.support.lists import read_roster


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "x² + 1", "½ + ½ = 1", "20°C", "£5 + €3", "Zoë\r\nJosé\r\n" * 500])
def test_short_mathematics_is_read_as_it_was_written(text, encoding):
    assert text_of(text.encode(encoding), "a.txt", 10**5) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_signs_that_do_not_look_like_prose_are_kept(encoding):
    assert text_of("√2 ≈ 1.41".encode(encoding), "a.txt", 100) == "√2 ≈ 1.41"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-32"])
def test_another_encoding_must_be_named(encoding):
    data = "2 × 3 = 6".encode(encoding)

    with pytest.raises(InputError, match="encoding is unusual"):
        text_of(data, "a.txt", 100)
    assert text_of(data, "a.txt", 100, encoding) == "2 × 3 = 6"


@pytest.mark.parametrize(
    ("encoding", "said"),
    [("ascii", "not saved as ascii"), ("klingon", "no encoding"), ("hex", "no encoding")],
)
def test_a_wrong_encoding_is_explained(encoding, said):
    with pytest.raises(InputError, match=said):
        text_of("é".encode(), "a.txt", 100, encoding)


def test_only_text_tables_are_converted():
    Path("class.csv").write_bytes("Name\nŁukasz Żak\n".encode("cp1250"))

    assert read_roster(bytes_of(as_utf8(Path("class.csv"), "cp1250")), "class.csv") == ["Łukasz Żak"]
    assert as_utf8(Path("page.jpg"), "cp1250") == Path("page.jpg")
