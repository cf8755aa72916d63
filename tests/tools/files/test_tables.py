import io

import pytest
from openpyxl import Workbook

from quorum.tools.files.tables import read_rows
from tests.support.lists import read_key

KEY = [("Number", "Answer"), (1, 85), (2, 7)]


def workbook(*sheets):
    book = Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "sheets",
    [
        ([], KEY),
        ([("Exported on Monday",)], KEY),
        (KEY, [("Name",), ("Ann",)]),
        (KEY[1:], [("Name",), ("Ann",)]),
        ([(85,), (7,)], [("Notes",)]),
    ],
)
def test_other_sheets_do_not_hide_a_key(sheets):
    assert [each.answer for each in read_key(workbook(*sheets), "key.xlsx")] == ["85", "7"]


@pytest.mark.parametrize("written", ["1.500,5", "1 500,5", "1\u00a0500,5", "1\u202f500,5"])
def test_a_decimal_comma_may_follow_grouped_thousands(written):
    assert read_rows(f"Name;1\nAnn;{written}\n".encode(), "a.csv")[1] == ["Ann", "1500.5"]
