import pytest

from quorum.core.marking.names import on_roster
from quorum.core.marking.papers import Leaf, bundles_of, find_sheets, sheet_order

FRONT, BACK, OTHER = [("1", "1+1"), ("2", "2+2")], [("3", "3+3"), ("4", "4+4")], [("1", "5+5"), ("2", "6+6")]


def grouped(*pages, roster=(), count=None):
    leaves = [
        Leaf(at, f"{at}.jpg", name, questions is not BACK, questions, "".join(picture))
        for at, (name, questions, *picture) in enumerate(pages, 1)
    ]
    find_sheets(leaves)
    bundles, warnings = bundles_of(leaves, list(roster), count)
    order = sheet_order(bundles)
    for each in bundles:
        each.leaves.sort(key=lambda leaf: order.index(leaf.sheet))
    return {each.student: [leaf.number for leaf in each.leaves] for each in bundles}, " ".join(warnings)


def test_pages_join_by_name_in_any_order():
    assert grouped(("Ann Lee", BACK), ("Tom", FRONT), ("Aun Lee", FRONT), ("Tom", BACK)) == (
        {"Ann Lee": [3, 1], "Tom": [2, 4]},
        "",
    )


def test_a_back_page_needs_no_name():
    assert grouped(("Ann", FRONT), ("", BACK), ("Tom", FRONT), ("", BACK))[0] == {
        "Ann": [1, 2],
        "Tom": [3, 4],
    }


def test_like_names_on_one_sheet_are_two_pupils():
    assert grouped(("Ann Lee", FRONT), ("Ana Lee", FRONT))[0] == {"Ann Lee": [1], "Ana Lee": [2]}


def test_a_page_scanned_twice_counts_once_but_a_namesake_keeps_their_paper():
    papers, warnings = grouped(("Ann", FRONT, "2", "4"), ("Ann", FRONT, "2", "4"), ("Ann", FRONT, "3", "5"))

    assert papers == {"Ann": [1], "Ann (2)": [3]}
    assert "Duplicate page: 2.jpg" in warnings


def test_missing_pages_and_papers_are_reported():
    _, warnings = grouped(
        ("Ann", FRONT), ("", BACK), ("Tom", FRONT), ("Zed", FRONT), ("", BACK), roster=["Ann", "Tom", "Mei"]
    )

    assert warnings == (
        "Missing page: the paper of Tom lacks 1 page. Missing paper: there is none from Mei. "
        "Zed (4.jpg) is not on the roster."
    )


def test_a_misread_name_may_be_any_absent_pupils():
    leaves = [Leaf(1, "1.jpg", "Ann", True, FRONT), Leaf(2, "2.jpg", "Eiwcg", True, FRONT)]
    find_sheets(leaves)

    bundles, _ = bundles_of(leaves, ["Ann", "Ella Wong", "Ben Shah"], None)

    assert [each.may_be for each in bundles] == [[], ["Ella Wong", "Ben Shah"]]


def test_another_version_of_the_sheet_is_not_a_missing_page():
    assert grouped(("Ann", FRONT), ("Tom", FRONT), ("Mei", OTHER))[1] == ""


def test_a_page_count_groups_and_notices_a_slip():
    papers, warnings = grouped(("Ann", FRONT), ("Tom", BACK), ("Mei", FRONT), count=2)

    assert papers == {"Ann": [1, 2], "Mei": [3]}
    assert "2.jpg is named Tom" in warnings and "Mei lacks 1" in warnings


@pytest.mark.parametrize(
    ("written", "pupil"),
    [("aun lee", "Lee, Ann"), ("Jose", "José Díaz"), ("Tom B", "Tom Baker"), ("Tom", ""), ("Mei", "")],
)
def test_the_roster(written, pupil):
    assert on_roster(written, ["Lee, Ann", "José Díaz", "Tom Baker", "Tom Hill"]) == pupil
