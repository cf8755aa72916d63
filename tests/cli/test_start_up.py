"""What a short command loads. The set of modules is tested, since a time depends on the machine."""

import subprocess
import sys

import pytest

_FOR_MODELS = ("asyncio", "httpx", "langchain_core", "langgraph", "rich", "quorum.settings", "quorum.schemas")
_FOR_HARD_MATHS = ("numpy", "pint", "scipy", "sympy", "quorum.core.working", "quorum.core.plans")


def loaded_by(statement):
    program = f"import sys, quorum; {statement}; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    return set(done.stdout.splitlines()[-1].split())


def command(*arguments):
    return f"from quorum.cli import run; assert run({list(arguments)}) == 0"


@pytest.mark.parametrize(
    ("statement", "unused"),
    [
        (command("check", "1.5 km = 1500 m"), {"quorum.core.judging.compare", "quorum.cli.solve"}),
        (command("compare", "1 m", "100 cm"), {"quorum.core.judging.check", "quorum.cli.tutor"}),
        ("quorum.check('10/3 = 3.33')", {"quorum.core.judging.compare", "pydantic", "typer"}),
        ("quorum.compare('1/2', '0.5')", {"quorum.core.judging.check", "pydantic", "typer"}),
    ],
)
def test_check_and_compare_load_nothing_that_they_do_not_use(statement, unused):
    assert loaded_by(statement) & {*unused, *_FOR_MODELS, *_FOR_HARD_MATHS} == set()


def test_an_exact_solve_loads_no_provider_and_no_library_of_units_or_algebra():
    unused = {
        "anthropic",
        "google.genai",
        "openai",
        "genai_prices",
        "matplotlib",
        "openpyxl",
        "pint",
        "sympy",
    }

    assert loaded_by(command("solve", "Convert 72 km/h to m/s")) & {*unused, "scipy"} == set()
