from pathlib import Path

import pytest

from quorum import ConfigurationError, Quorum
from quorum.settings import Credentials, Settings, load_credentials, load_settings

ROOT = Path(__file__).parent.parent


def test_arguments_beat_the_environment_which_beats_dotenv(monkeypatch):
    Path(".env").write_text("QUORUM_SWARM_CAP=11\nQUORUM_SWARM_WIDTH=4\nQUORUM_RETRIES=7\nOTHER_TOOL=1\n")
    monkeypatch.setenv("QUORUM_SWARM_WIDTH", "5")
    monkeypatch.setenv("QUORUM_RETRIES", "6")

    settings = load_settings(retries=3)  # the default, which must still win

    assert (settings.swarm_cap, settings.swarm_width, settings.retries) == (11, 5, 3)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_dotenv_is_read_however_it_was_saved(encoding):
    Path(".env").write_bytes('OPENAI_API_KEY="sk-abc "\r\n# clé\r\nGOOGLE_API_KEY=\r\n'.encode(encoding))

    credentials = load_credentials()

    assert (credentials.openai_api_key.get_secret_value(), credentials.google_api_key) == ("sk-abc", None)


@pytest.mark.parametrize(
    ("variable", "value", "named"),
    [
        ("QUORUM_TIER", "brutal", "QUORUM_TIER"),
        ("QUORUM_TIMEOUT", "-1", "QUORUM_TIMEOUT"),
        ("QUORUM_BUDGET_USD", "nan", "QUORUM_BUDGET_USD"),
        ("QUORUM_SWARM_WIDTH", "12", "swarm_cap"),
        ("QUORUM_PRICES", "cheap", "QUORUM_PRICES"),
        ("QUORUM_BASE_URL", "localhost:11434", "QUORUM_BASE_URL"),
        ("OPENAI_API_KEY", "sk-“pasted”", "OPENAI_API_KEY"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, variable, value, named):
    monkeypatch.setenv(variable, value)

    with pytest.raises(ConfigurationError, match=named) as raised:
        Quorum()

    assert "pasted" not in str(raised.value)


def test_a_key_is_not_an_argument():
    with pytest.raises(ConfigurationError, match="only from the environment"):
        Quorum(openai_api_key="sk-abc")


def test_every_setting_is_documented():
    manual = (ROOT / "docs/settings.md").read_text()
    variables = [f"QUORUM_{name.upper()}" for name in Settings.model_fields]
    variables += [
        name for field in Credentials.model_fields.values() for name in field.validation_alias.choices
    ]

    assert [name for name in variables if f"`{name}`" not in manual] == []


def test_the_example_dotenv_changes_nothing_until_it_is_filled_in():
    before = load_settings(), load_credentials()
    Path(".env").write_text((ROOT / ".env.example").read_text())

    assert (load_settings(), load_credentials()) == before
