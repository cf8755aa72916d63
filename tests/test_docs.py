import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCKS = [
    pytest.param(block, id=page.name)
    for page in PAGES
    for block in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
]


def test_the_diagrams_are_those_of_the_compiled_graphs():
    text = (ROOT / "docs" / "architecture.md").read_text("utf-8")

    assert runpy.run_path(str(ROOT / "docs" / "diagrams.py"))["redrawn"](text) == text


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))

    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("block", BLOCKS)
def test_examples_run(block):
    done = subprocess.run([sys.executable, "-c", block], capture_output=True, text=True, timeout=120)

    assert (done.returncode, done.stderr) == (0, "")
