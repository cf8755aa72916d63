import pytest

from quorum.cli import run


@pytest.fixture
def quorum(capsys):
    def quorum(*arguments):
        status = run(list(arguments))
        return status, *capsys.readouterr()

    return quorum
