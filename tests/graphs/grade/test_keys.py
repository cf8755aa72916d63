import datetime
import io
import json
import re
import zipfile

import pytest
from openpyxl import Workbook

from quorum import InputError, Quorum
from quorum.tools.files.tables import key_text
from tests.support.lists import read_key, read_roster

PLAIN = [("1", "85"), ("2", "1/2"), ("3", "-7")]


def pairs(data, name):
    return [
        (each.number, each.answer)
        for each in read_key(data.encode() if isinstance(data, str) else data, name)
    ]


def workbook(*rows, formats=()):
    book = Workbook()
    sheet = book.create_sheet()  # the first is left empty
    for row in rows:
        sheet.append(row)
    for cell, style in formats:
        sheet[cell].number_format = style
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("k.csv", "question,answer\n1,85\n2,1/2\n3,-7\n"),
        (
            "k.csv",
            "\ufeffsep=;\r\nQuestion No.; Correct Answer "
            ";;\r\nQ1;85;;\r\nQ2;'1/2;;\r\n;;;\r\nQ3;-7;;\r\nTotal;;;",
        ),
        ("k.csv", 'Year 5 quiz,,\n,,\n,Answer,#\n,85,1.0\n,"=""1/2""",2.0\n,-7,3.0'),
        ("k.csv", "```csv\nquestion,answer\n1,85\n2,1/2\n3,-7\n```"),
        ("k.csv", "1,85\n2,1/2\n3,-7"),
        ("k.csv", "1,2,3\n85,1/2,-7"),
        ("k.csv", "Question,Q1,Q2,Q3\nAnswer,85,1/2,-7"),
        ("k.csv", "answer\n85\n1/2\n-7"),
        ("k.tsv", "number\tanswer\n1\t85\n2\t1/2\n3\t-7"),
        ("k.txt", "Answer key\n1) 85\n\n2. 1/2\nQ3: -7\n"),
        ("k.txt", "1 85\n2 1/2\n3 -7"),
        ("k.txt", "85\n1/2\n-7"),
        ("k.txt", "1) 47 + 38 = 85\n2) 1/2 (2 marks)\n3) -7"),
        ("k.json", '{"1": 85, "2": "1/2", "3": -7}'),
        ("k.json", '[85, "1/2", -7]'),
        (
            "k.json",
            '{"questions": [{"n": 1, "answer": 85}, {"n": 2, "answer": "1/2"}, {"n": 3, "answer": -7}]}',
        ),
        ("k.json", '{"1": {"answer": "85", "points": 2}, "2": {"answer": "1/2"}, "3": {"answer": "-7"}}'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_key_as_teachers_save_it(name, text, encoding):
    assert pairs(text.encode(encoding), name) == PLAIN


def test_commas_that_nobody_quoted_stay_in_the_answer():
    assert pairs("n,answer,points\n1,1,000,2\n2,x = 2, 3,1", "k.csv") == [("1", "1,000"), ("2", "x = 2, 3")]
    assert pairs("1,000\n2,500\n12", "k.txt") == [("1", "1,000"), ("2", "2,500"), ("3", "12")]


def test_a_decimal_comma_between_semicolons_is_a_point():
    assert pairs("n;answer\n1;4,75", "k.csv") == [("1", "4.75")]


def test_every_column_survives_being_stored():
    text = "No,Question,Answer,Marks,Tolerance,Required form,Units\n3(a),Its area?,12,2,5%,decimal,cm^2"

    (entry,) = entries = read_key(text.encode(), "k.csv")

    assert list(dict(entry).values()) == ["3a", "12 cm^2", "Its area?", 2, "5%", "decimal", True]
    assert read_key(key_text(entries).encode(), "") == entries


def test_a_workbook_is_read_as_it_is_shown():
    rows = [("Q", "Answer"), (1, 0.1 + 0.2), (2, 0.25), (3, 1 / 3), (4, datetime.time(3, 4)), (5, "=2*3")]

    found = pairs(workbook(*rows, formats=[("B3", "0%"), ("B4", "# ?/?")]), "k.xlsx")

    assert [answer for _, answer in found] == ["0.3", "25%", "1/3", "3:04", "2*3"]


@pytest.mark.parametrize(
    "cell", ["2-Jan", "Jan-02", "01/02/2026", "2026-01-02 00:00:00", datetime.date(2026, 1, 2)]
)
def test_a_fraction_that_became_a_date_is_explained(cell):
    data = f"q,answer\n7,{cell}".encode() if isinstance(cell, str) else workbook(("q", "answer"), (7, cell))

    with pytest.raises(InputError, match=r"Question 7: .* fraction such as 1/2 or 2/1 into a date"):
        read_key(data, "key")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no answers"),
        (b"q,answer,points\n1,2,lots", "points must be a number"),
        (b"q,answer,tolerance\n1,2,near", "as 0.1, 2%"),
        (b"q,answer,form\n1,2,roman", "no form 'roman'"),
        (b"q,answer\n1,#DIV/0!", "spreadsheet's error"),
        (b'{"1": 2,}', "not valid JSON"),
        (b"PK\x03\x04junk", "not an XLSX"),
        (b"\xd0\xcf\x11\xe0", "old Excel"),
        (b"1) 2\n2) 3\nwhat", "not 'what'"),
        (b"5\n" * 600, "limit is 500"),
    ],
)
def test_a_bad_key_names_its_fault(data, cause):
    with pytest.raises(InputError, match=cause):
        read_key(data, "key")


def with_sheet(rows):
    """A workbook whose sheet has these rows of XML."""
    with zipfile.ZipFile(io.BytesIO(workbook())) as old, zipfile.ZipFile(saved := io.BytesIO(), "w") as new:
        for name in old.namelist():
            part = old.read(name).decode()
            if name.endswith("sheet2.xml"):
                part = re.sub(
                    r"<sheetData ?/>|<sheetData></sheetData>", f"<sheetData>{rows}</sheetData>", part
                )
            new.writestr(name, part, zipfile.ZIP_DEFLATED)
    return saved.getvalue()


def in_column(letters, rows):
    return with_sheet("".join(f'<row><c r="{letters}{n}"><v>1</v></c></row>' for n in range(1, rows)))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: in_column("WB", 6000), "more than 100,000 cells"),
        (lambda: in_column("XFD", 6000), "very far apart"),
        (lambda: with_sheet(f"<row>{'<c><v>1</v></c>' * 1_000_000}</row>"), "once it is unpacked"),
        (lambda: (b"," * 599 + b"1\n") * 6000, "more than 100,000 cells"),
        (lambda: json.dumps([dict.fromkeys(range(600), 1), *[{}] * 50_000]).encode(), "100,000 cells"),
    ],
    ids=["sparse", "far", "dense", "csv", "json"],
)
def test_a_small_file_that_stands_for_a_huge_table_is_refused_before_it_is_built(make, cause):
    with pytest.raises(InputError, match=cause):
        read_key(make(), "key")


def test_empty_cells_that_only_have_a_format_do_not_count():
    rows = [("Q", "Answer"), (1, 85), (2, "1/2"), (3, -7)]
    formats = [(f"WB{row}", "0%") for row in range(1, 1000)]

    assert pairs(workbook(*rows, formats=formats), "k.xlsx") == PLAIN


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nTom Hill",
        "ID,Name\n7,Ann Lee\n8,Tom Hill",
        "Surname;First name\nLee;Ann\nHill;Tom",
        '["Ann Lee", "Tom Hill"]',
    ],
)
def test_rosters(text):
    assert read_roster(text.encode(), "roster") == ["Ann Lee", "Tom Hill"]


@pytest.mark.parametrize(
    "text",
    [
        "Timestamp,Name,Q1,Q2,checked\nnoon,Ann,85,,yes\n,Total,85",
        "student,question,answer\nAnn,1,85\nAnn,2,",
        '{"Ann": {"1": 85, "2": null}}',
        '[{"name": "Ann", "answers": {"1": "85", "2": ""}}]',
    ],
)
async def test_typed_answers(text):
    async with Quorum() as quorum:
        (paper,) = (await quorum.grade([("answers.txt", text.encode())], use_model=False)).papers

    assert paper.student == "Ann"
    assert [(each.number, each.student_answer) for each in paper.questions] == [("1", "85"), ("2", "")]
