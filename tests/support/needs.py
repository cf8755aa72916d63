"""Programs and files that some tests need."""

import os

import pytest


def absent(what):
    """In CI, where everything is installed, a skip would hide a test that never runs."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed.")
