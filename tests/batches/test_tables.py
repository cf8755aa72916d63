"""Reading a table of problems, and writing it again with results."""

import csv
import io
import json
from datetime import date
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from quorum import InputError, Solution
from quorum.batches.results import with_results
from quorum.batches.tables import MOST_ROWS, read_table, table_of
from quorum.schemas.solution import Answer

HALF = Solution(run_id="12e4", problem="", status="exact", answers=[Answer(name="x", text="1/2", value=0.5)])


def read(content, name="a.csv", encoding=None):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(Path(name), encoding)


def outcomes(table):
    return [row.fault or row.problem for row in table.rows]


def written(table, kind=None):
    return with_results(table, [HALF] * len(table.rows), kind or table.kind)


@pytest.mark.parametrize(
    "content",
    [
        'id,problem\n007,"x² = 1,000,000"\n',
        "Problems;\r\n\r\nid;problem\r\n007;x² = 1,000,000\r\n;\r\n".encode("cp1252"),
        "id\tproblem\n007\tx² = 1,000,000".encode("utf-16"),
        '\ufeffsep=,\nid, problem\n007, "x² = 1,000,000"\n',
        '{"id": "007", "problem": "x² = 1,000,000"}\n\n',
        '```json\n{"id": "007", "problem": "x² = 1,000,000"}\n```\n',
        '[{"id": "007", "problem": "x² = 1,000,000"}]',
    ],
)
def test_a_table_is_read_however_it_was_saved(content):
    (row,) = read(content).rows

    assert (row.problem, row.cells["id"]) == ("x² = 1,000,000", "007")


def test_with_one_column_a_comma_is_part_of_the_problem():
    table = read('Problem\nSolve x + y = 3, x - y = 1\n"1,000; 2"\n# of ways?\n\'-3 + 5\n')

    assert outcomes(table) == ["Solve x + y = 3, x - y = 1", "1,000; 2", "# of ways?", "-3 + 5"]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("2,What is 1,000 + 5?,", "too many cells"),
        ('2,"What is 3 + 3?,', "quotation mark"),
        ("2,What is 2 + 1,500?", "may go on in the next cell"),
        ("2,Work out 2 + 1,500", "may go on in the next cell"),
        ("2,Solve x + y = 3, x - y = 1", "may go on in the next cell"),
        ("2,Find gcd(a,b)", "may go on in the next cell"),
        ("2,0.5,", "only a number"),
        ("2,,kept", "is empty"),
        (",,", "is empty"),
        ("2,01-Feb,", "is a date"),
        ("2,#NAME?,", "spreadsheet's error"),
        (f"2,{'1' * 20_001},", "the limit is 20,000"),
    ],
    ids=range(12),
)
def test_a_bad_row_keeps_its_place_and_spoils_no_other(line, fault):
    table = read(f'id,problem,note\n1,1 + 1,\n{line}\n3,"two\nlines",\n4,2 + 2\n')

    first, bad, *rest = outcomes(table)
    assert (first, rest) == ("1 + 1", ["two\nlines", "2 + 2"]) and fault in bad
    assert len(set(map(len, csv.reader(io.StringIO(written(table).decode("utf-8-sig")))))) == 1


def test_a_number_in_the_next_cell_is_no_sign_of_a_cut_in_a_column_of_numbers_or_after_quotes():
    assert outcomes(read("problem,key\n99 + 1,100\n2 + 3,5\n")) == ["99 + 1", "2 + 3"]
    assert outcomes(read('problem,key\n"99 + 1",100\n')) == ["99 + 1"]
    assert "may go on" in outcomes(read("problem,key,note\n2 + 3,5,a\n2 + 1,500\n1 + 1,2,b\n"))[1]


@pytest.mark.parametrize("command", [r"\frac", r"\times", r"\binom", r"\right", r"\neq"])
def test_latex_with_one_backslash_is_a_bad_row(command):
    bad, good = outcomes(read(f'{{"problem": "2 {command} 3"}}\n{{"problem": "Find\\nu:\\t2"}}', "a.jsonl"))

    assert f"{command} has one backslash" in bad and good == "Find\nu: 2"


def test_raised_lowered_and_struck_text_is_read_as_meant_and_written_back_as_it_was():
    up, down = InlineFont(vertAlign="superscript"), InlineFont(vertAlign="subscript")
    problems = {
        "2³ + 1": ["2", TextBlock(up, "3 "), "+ 1"],
        "3 × 10⁻¹²": [
            "3 × 10",
            TextBlock(up, "-1"),
            TextBlock(up, "2"),
        ],
        "2^(x+1) = 8": ["2", TextBlock(up, "x+1"), " = 8"],
        "101₂ + v_{max}": ["101", TextBlock(down, "2"), " + v", TextBlock(down, "max")],
        "5 + 4": ["5 + ", TextBlock(InlineFont(strike=True), "3"), "4"],
        "The 3rd is 30°": ["The 3", TextBlock(up, "rd"), " is 30", TextBlock(up, "o")],
    }
    book = Workbook()
    for cell in ("problem", "2 + 2", "=A2&B2", *map(CellRichText, problems.values())):
        book.active.append([cell])
    book.active["A2"].font = Font(strike=True)
    book.save("a.xlsx")

    struck, formula, *rest = outcomes(table := read_table(Path("a.xlsx")))

    assert rest == list(problems) and "is empty" in struck and "never calculated" in formula
    again = load_workbook(io.BytesIO(written(table)), rich_text=True).active
    assert again["A4"].value == CellRichText(problems["2³ + 1"])


def test_excels_hint_is_written_back():
    assert written(read("sep=;\nid;problem\n1;2 + 2\n")).startswith(b"sep=;\r\nid;problem;")


def test_bad_lines_of_json_keep_their_place_and_good_ones_their_text():
    good = '{"n": 1.10, "big": 1e999, "status": {"a": [NaN]}, "problem": "1 + 1"}'
    table = read(
        f'{{"problem": \n{good}\n{{"id": 3}}\n{{"problem": 5}}\n{{"problem": "\\ud83d"}}\n{{}}', "a.jsonl"
    )

    assert outcomes(table)[:4] == [
        "Line 1 is not valid JSON.",
        "1 + 1",
        "The row has no `problem`.",
        "The problem must be text, not int.",
    ]
    lines = written(table).decode().splitlines()
    assert lines[1].startswith(good[:-1]) and {json.loads(each)["quorum_status"] for each in lines} == {
        "exact"
    }


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("id,text\n1,2", "needs a column named `problem`"),
        ('{"text": "1"}\n{"text": "2"}', "needs a column named `problem`"),
        ("problem,Problem\n1,2", "two columns"),
        ("problem\n", "has no problems"),
        ("problem\n" + "1\n" * (MOST_ROWS + 1), "may have 10,000 rows"),
        ("problem\nСколько будет".encode("cp1251"), "unusual encoding"),
        (b"PK\x03\x04broken", "damaged"),
    ],
    ids=range(7),
)
def test_a_file_that_cannot_be_used_is_refused_whole(content, reason):
    with pytest.raises(InputError, match=reason):
        read(content)


def test_an_endless_list_is_refused():
    with pytest.raises(InputError, match="may have 10,000 rows"):
        table_of(iter(lambda: "1 + 1", None))


def test_a_csv_file_goes_back_as_it_was_but_for_formulas():
    table = read("id;Answer;problem;;id\n007; 1/2 ;-3 + 5;=A1;+SUM(1)\n")

    headings, cells = csv.reader(io.StringIO(written(table).decode()), delimiter=";")

    assert headings[:7] == ["id", "Answer", "problem", "", "id", "quorum_answer", "quorum_value"]
    assert cells[:7] == ["007", " 1/2 ", "-3 + 5", "'=A1", "'+SUM(1)", "'1/2", "0.5"]


def test_a_workbook_keeps_its_cells_formats_and_other_sheets():
    book = Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Set")
    for cells in (["Week 1"], [], ["id", "due", "problem"], [7, date(2027, 1, 2), "1/4 + 1/4", "=A4*2"]):
        sheet.append(cells)
    sheet["A4"].number_format = "000"
    book.save("a.xlsx")

    again = load_workbook(io.BytesIO(written(read_table(Path("a.xlsx")))))

    headings, cells = again["Set"][3], again["Set"][4]
    assert (again.sheetnames, headings[4].value) == (["Sheet", "Set"], "answer")
    assert [cells[at].value for at in (0, 2, 3, 4, 5)] == [7, "1/4 + 1/4", "=A4*2", "1/2", 0.5]
    assert (cells[0].number_format, cells[1].is_date, cells[4].number_format) == ("000", True, "@")


def test_text_stays_text_in_a_new_workbook():
    table = read("id,problem\n007,=1+1\n")

    cells = load_workbook(io.BytesIO(written(table, ".xlsx"))).active[2]

    assert [(each.value, each.data_type) for each in cells[:3]] == [("007", "s"), ("=1+1", "s"), ("1/2", "s")]
