import ast
from collections.abc import Iterator
from pathlib import Path

import pytest

import quorum
from quorum.core.judging.compare import compare
from quorum.core.judging.options import Options
from quorum.core.judging.standards import is_copy, is_recalled, is_roughly, key_tolerance, routes_agree

PACKAGE = Path(quorum.__file__).parent
HOMES = ("core/judging/standards.py", "core/expressions/arithmetic.py")
NOT_ABOUT_ANSWERS = (
    # Tables of values.
    "core/expressions/codata.py",
    "core/expressions/constants.py",
    "core/units/unit.py",
    # Pixels, prices, pauses, and the likeness of pupils' names.
    "backends/",
    "batches/",
    "core/marking/names.py",
    "core/marking/papers.py",
    "exports/classwork/pictures.py",
    "exports/plots/",
    "nodes/vision/",
    "runs/",
    "tools/models/",
    "tools/pages/",
    "tools/sandbox/",
    "web/",
)


def tolerances(tree: ast.AST) -> Iterator[ast.expr]:
    """Tests of closeness, and small numbers. A `_STEP` is where to try a function, and decides nothing."""
    for node in ast.iter_child_nodes(tree):
        match node:
            case ast.Assign(targets=[ast.Name("_STEP")]):
                continue
            case ast.Attribute(attr="isclose" | "allclose") | ast.Name("isclose" | "allclose"):
                yield node
            case ast.Constant(float(value)) if 1e-100 < value < 0.1 or 1 < value < 1.01:
                yield node
            case ast.Call(ast.Name("Fraction"), [ast.Constant(), ast.BinOp(op=ast.Pow())]):
                yield node
            case ast.Call(ast.Name("Fraction"), [ast.Constant(above), ast.Constant(below)]) if (
                above * 10 < below
            ):
                yield node
            case ast.BinOp(ast.Constant(10), ast.Pow(), ast.UnaryOp(ast.USub(), ast.Constant())):
                yield node
            case ast.keyword("tolerance", ast.Constant(float())):
                yield node.value
        yield from tolerances(node)


def test_no_other_code_holds_a_tolerance():
    found = [
        f"{name}:{node.lineno}: {ast.unparse(node)}"
        for path in PACKAGE.rglob("*.py")
        if not (name := path.relative_to(PACKAGE).as_posix()).startswith(HOMES + NOT_ABOUT_ANSWERS)
        for node in tolerances(ast.parse(path.read_text("utf-8")))
    ]
    assert not found, "Use a standard from core/judging/standards.py."


@pytest.mark.parametrize(
    "source",
    ["math.isclose(a, b)", "gap < 1e-6", "a * 1.001", "Fraction(1, 10**9)", "Fraction(1, 100)", "10**-6"],
)
def test_a_tolerance_is_noticed(source):
    assert list(tolerances(ast.parse(source)))


def test_routes_agree_within_one_percent_and_on_counts_exactly():
    assert routes_agree(100, 101)
    assert not routes_agree(100, 101.1)
    assert not routes_agree(1000, 1001, exactly=True)
    assert routes_agree(3, 0.1 * 30, exactly=True)


def test_residue_is_zero_only_beside_a_large_term():
    assert routes_agree(0, 5e-17, largest_term=0.3)
    assert not routes_agree(0, 5e-17, largest_term=1e-16)
    assert not routes_agree(0, 5e-17)


def test_a_number_is_traced_as_loosely_as_its_source_allows():
    assert is_copy(16.7, 60 / 3.6)
    assert not is_copy(1.33, 4 / 3)
    assert is_recalled(1.33, 4 / 3)
    assert not is_recalled(10, 9.8)
    assert is_roughly(10, 9.8)
    assert not is_roughly(9.5, 9.8)


@pytest.mark.parametrize(
    ("expected", "given", "options", "status"),
    [
        ("1/3", "0.333", {}, "equivalent"),
        ("1/3", "0.33", {}, "different"),
        ("0.3333", "0.333", {}, "different"),
        ("0.3333", "0.333", {"computed": True}, "equivalent"),
        ("100", "100.5", {}, "different"),
        ("1/3", "0.33", {"places": 2}, "equivalent"),
        ("1/3", "0.333", {"figures": 4}, "different"),
    ],
)
def test_a_pupil_is_right_exactly_or_to_three_figures(expected, given, options, status):
    assert compare(expected, given, options=Options(**options)).status == status


@pytest.mark.parametrize(
    ("chosen", "is_count", "is_scibench", "tolerance"),
    [
        (None, False, False, 0.01),
        (None, False, True, 0.05),
        (0.02, False, True, 0.02),
        (0.02, True, False, 1e-9),
    ],
)
def test_a_key_is_met_as_its_set_asks(chosen, is_count, is_scibench, tolerance):
    assert key_tolerance(chosen, is_count=is_count, is_scibench=is_scibench) == tolerance
