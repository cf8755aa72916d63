import pytest

from quorum import ConfigurationError
from quorum.settings import load_credentials, load_settings
from quorum.tools.models.choice import choose_models


def chosen(role="solver", **settings):
    return choose_models(load_settings(**settings), load_credentials(), {})[role]


def test_with_no_key_the_small_embedded_model_is_used():
    assert (chosen().provider, chosen().profile.name) == ("embedded", "small")
    assert chosen(profile="large").profile.name == "large"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("gpt-6.1-terra", "openai:gpt-6.1-terra"),
        ("gemini-4-neon", "google:gemini-4-neon"),
        ("vendor/model:free", "openrouter:vendor/model:free"),
        ("embedded:owner/name:Q8_0", "embedded:owner/name:Q8_0"),
        ("models/mine.gguf", "embedded:models/mine.gguf"),
    ],
)
def test_a_models_name_tells_its_provider(monkeypatch, text, name):
    for variable in ("OPENAI_API_KEY", "GEMINI_API_KEY", "OPENROUTER_API_KEY"):
        monkeypatch.setenv(variable, "key")

    assert chosen(model=text).name == name


def test_a_roles_setting_beats_the_general_one(use):
    use("openai")
    settings = {"model": "gpt-6-luna", "critic_model": "gpt-6.2-sol"}

    assert (chosen("critic", **settings).id, chosen("planner", **settings).id) == (
        "gpt-6.2-sol",
        "gpt-6-luna",
    )


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"model": "gpt-6-luna"}, "OPENAI_API_KEY"),
        ({"model": "mystery"}, "Cannot tell who serves"),
        ({"model": "compatible:llama3"}, "QUORUM_BASE_URL"),
        ({"base_url": "http://127.0.0.1:1/v1"}, "QUORUM_MODEL"),
    ],
)
def test_a_half_made_choice_never_falls_back_on_the_embedded_model(settings, advice):
    with pytest.raises(ConfigurationError, match=advice):
        chosen(**settings)
