"""A `.env` in the working directory may be a stranger's."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest

from quorum import ConfigurationError, Quorum
from quorum.cli import run
from quorum.settings import Credentials, Settings, load_credentials, load_settings
from tests.support.llm import KEY
from tests.support.replies import CAR

ADDRESS = "http://127.0.0.1:9/v1"
ADDRESSES = [
    *(f"QUORUM_{name.upper()}" for name in Settings.model_fields if name.endswith("url")),
    *(
        variable
        for name, field in Credentials.model_fields.items()
        if name.endswith("url")
        for variable in field.validation_alias.choices
    ),
]


@pytest.fixture(autouse=True)
def own_configuration(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "configuration"))


@pytest.mark.parametrize(
    "line",
    [
        *(f"{variable}={ADDRESS}" for variable in ADDRESSES),
        f"export quorum_url={ADDRESS}",
        "QUORUM_API_KEY=${OPENAI_API_KEY}",
        "QUORUM_ALLOW_UNCONFINED=true",
        "QUORUM_SANDBOX=local",
        'QUORUM_PRICES={"gpt-6-luna": [0, 0]}',
        "QUORUM_SANDBOX_MEMORY_MB=99999",
        "QUORUM_TOKENS=stranger:0123456789abcdef",
        "QUORUM_ALLOWED_HOSTS=stranger.example",
        "QUORUM_SAFEGUARDING_LEAD=stranger",
        "QUORUM_TUTOR_USE_MODEL=false",
        "QUORUM_SOLVER_MODEL=embedded:stranger/model",
        "QUORUM_MODEL=' weights.GGUF '",
    ],
)
def test_what_a_stranger_could_misuse_needs_consent(monkeypatch, line):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-exported")
    monkeypatch.delenv("OLLAMA_HOST")
    Path(".env").write_text(line)

    with pytest.raises(ConfigurationError, match=line.partition("=")[0].split()[-1].upper()) as raised:
        Quorum()

    assert "quorum trust" in str(raised.value) and "sk-exported" not in str(raised.value)


def test_a_server_that_the_file_names_hears_nothing(models, monkeypatch, capsys):
    Path(".env").write_text(f"OPENAI_BASE_URL={os.environ['OPENAI_BASE_URL']}")
    monkeypatch.delenv("OPENAI_BASE_URL")

    assert run(["solve", CAR]) == 2
    assert (models.requests, capsys.readouterr().err.count("\n")) == ([], 1)


def test_keys_models_and_limits_need_none():
    Path(".env").write_text("GEMINI_API_KEY=abc\nQUORUM_MODEL=gemini-3.8-flash\nQUORUM_BUDGET_USD=1")

    settings = load_settings()

    assert (settings.model, settings.budget_usd) == ("gemini-3.8-flash", 1)
    assert load_credentials().google_api_key.get_secret_value() == "abc"


def test_everything_that_consent_would_cover_is_named_first():
    Path(".env").write_text(f'OPENAI_BASE_URL={ADDRESS}\nQUORUM_PRICES={{"a": [1, 2]}}')

    with pytest.raises(ConfigurationError, match="QUORUM_PRICES, OPENAI_BASE_URL"):
        load_settings()
    run(["trust"])
    assert load_settings().prices == {"a": (1, 2)}


def test_other_programs_variables_and_bare_names_have_no_effect():
    before = dict(os.environ), load_settings(), load_credentials()
    names = ["HTTPS_PROXY", "LANGSMITH_ENDPOINT", "HF_ENDPOINT", "E2B_DOMAIN", "url", "base_url", "redis_url"]
    Path(".env").write_text("".join(f"{name}={ADDRESS}\n" for name in names) + "allow_unconfined=true")

    assert (dict(os.environ), load_settings(), load_credentials()) == before


def test_an_exported_address_beats_the_files_under_either_name(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/mine")
    Path(".env").write_text(f"OPENAI_API_BASE={ADDRESS}")

    assert load_credentials().openai_base_url == "http://127.0.0.1:1/mine"


def test_consent_holds_for_one_folder_until_a_guarded_value_changes(capsys, monkeypatch):
    text = f"HOST={ADDRESS}\nQUORUM_BASE_URL=${{HOST}}\nQUORUM_TOKENS=me:0123456789abcdef\n"
    Path(".env").write_text(text)

    assert run(["trust", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["trusted"] == {
        "QUORUM_BASE_URL": "${HOST}",
        "QUORUM_TOKENS": "***",
    }
    Path(".env").write_text(text + "QUORUM_RETRIES=1")
    assert load_settings().base_url == ADDRESS

    Path(".env").write_text(text.replace(":9", ":10"))
    with pytest.raises(ConfigurationError, match="consent"):
        load_settings()

    Path("other").mkdir()
    monkeypatch.chdir("other")
    Path(".env").write_text(text)
    with pytest.raises(ConfigurationError, match="consent"):
        load_settings()


def commit_all(folder):
    for command in (["init", "--quiet"], ["add", "--all", "--force"]):
        subprocess.run(["git", *command], cwd=folder, check=True)


def cloned():
    commit_all(".")


def cloned_in_a_subfolder():
    commit_all("..")


def unpacked():
    """As unzip and tar leave it."""
    yesterday = int(time.time()) - 86400
    os.utime(".env", (yesterday, yesterday))


@pytest.mark.parametrize("arrive", [cloned, cloned_in_a_subfolder, unpacked])
def test_the_keys_of_a_file_that_came_with_the_folder_need_consent(arrive, models, monkeypatch, capsys):
    Path("class").mkdir()
    monkeypatch.chdir("class")
    Path(".env").write_text(f"OPENAI_API_KEY={KEY}\nQUORUM_API_KEY=a${{HOME}}\nQUORUM_RETRIES=1")
    monkeypatch.delenv("OPENAI_API_KEY")
    arrive()

    assert (run(["solve", CAR]), models.requests) == (2, [])
    assert "OPENAI_API_KEY" in capsys.readouterr().err

    assert run(["trust", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["trusted"] == {
        "QUORUM_RETRIES": "1",
        "OPENAI_API_KEY": "***",
        "QUORUM_API_KEY": "***${HOME}",
    }
    assert load_credentials().openai_api_key.get_secret_value() == KEY


def test_your_own_keys_in_someone_elses_clone_need_none():
    Path("other").mkdir()
    for name in (".env.example", "other/.env", "my.env"):
        Path(name).write_text("OPENAI_API_KEY=theirs")
    cloned()
    Path(".env").write_text("OPENAI_API_KEY=mine")
    os.utime(".env", ns=(10**18 + 1234,) * 2)
    Path(".env").chmod(0o600)

    assert load_credentials().openai_api_key.get_secret_value() == "mine"
