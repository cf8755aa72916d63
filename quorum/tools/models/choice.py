"""Choose each role's model from the settings and the keys at hand.

Nothing here loads a model. Ollama is asked for its list of models if one is named, or if no key is set.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cache
from importlib.util import find_spec
from typing import Literal, get_args

from langchain_core.language_models import BaseChatModel

from quorum.errors import ConfigurationError
from quorum.settings import DEFAULT_EMBEDDED_MODEL, Credentials, Settings
from quorum.tools.embedded.weights import weights_path
from quorum.tools.models.ollama_models import Held, best_for, find_model, list_models

Role = Literal["router", "easy", "solver", "planner", "critic", "coder", "vision", "tutor"]
ROLES: tuple[Role, ...] = get_args(Role)

_FLASH, _PRO, _LUNA, _SOL = "gemini-3.8-flash", "gemini-3.1-pro-preview", "gpt-6-luna", "gpt-6.2-sol"
_HAIKU, _SONNET = "claude-haiku-5-5", "claude-sonnet-5-5"
_LEAST_LARGE = 12
"""Billions of parameters from which an Ollama model is spoken to in JSON."""
_STRONG_ROLES = ("solver", "planner", "critic")
_OPENAI_ROLES = ("coder", "vision", "tutor")
_PUPILS_ROLES = ("vision", "tutor")
"""Those that may be sent what a pupil wrote."""
_FORMER_DEFAULT = "embedded:HuggingFaceTB/SmolLM2-1.7B-Instruct"
"""Older runs were stored with this name although nobody chose it. They go on with today's embedded model."""
_FORMER_DEFAULT_BY_CHOICE = f"{_FORMER_DEFAULT}:"
"""The same model, spelled so that a run that did choose it keeps it."""


class Profile(StrEnum):
    """How a model is spoken to. What the solver does with each profile is in `nodes/solve/strategy.py`."""

    large = "large"
    small = "small"

    @property
    def compact(self) -> bool:
        """Whether it is shown examples and replies in plain lines, in place of JSON."""
        return self is Profile.small


@dataclass(frozen=True)
class Model:
    provider: str
    """One of `Credentials.providers`, or else `compatible`, `embedded`, or `custom` for the caller's own."""
    id: str
    profile: Profile = field(compare=False)
    chat: BaseChatModel | None = field(default=None, compare=False, repr=False)
    """The caller's own LangChain model."""
    substitutes: tuple["Model", ...] = field(default=(), compare=False, repr=False)
    """Who takes over, in order, if it has no quota. A model that the person chose has none."""
    in_cloud: bool = field(default=False, compare=False, repr=False)
    """Ollama passes its requests on to Ollama's own servers."""

    @property
    def is_local(self) -> bool:
        """Whether it runs on the person's own hardware, where it is free and may be slow."""
        return self.provider == "embedded" or (self.provider == "ollama" and not self.in_cloud)

    @property
    def name(self) -> str:
        return f"{self.provider}:{self.id}"

    @property
    def key_variable(self) -> str:
        is_own_server = self.provider in ("compatible", "embedded")
        return "QUORUM_API_KEY" if is_own_server else f"{self.provider.upper()}_API_KEY"

    @property
    def bars_children(self) -> bool:
        """Whether it is kept from pupils. Gemini's terms bar them, and Ollama's cloud can pass for local."""
        return (
            self.in_cloud or self.provider == "google" or (not self.is_local and "gemini" in self.id.lower())
        )


def choose_models(
    settings: Settings, credentials: Credentials, supplied: Mapping[str, BaseChatModel]
) -> dict[Role, Model]:
    """`supplied` holds the chat models that the caller passed, by the name of their setting."""
    models, ollama = {}, cache(lambda: _running_ollama(settings, credentials))
    for role in ROLES:
        own = f"{role}_model"
        choice = supplied.get(own) or getattr(settings, own) or supplied.get("model") or settings.model
        if isinstance(choice, BaseChatModel):
            name = getattr(choice, "model_name", None) or getattr(choice, "model", None)
            profile = Profile[settings.profile or "large"]
            models[role] = Model("custom", str(name or type(choice).__name__), profile, choice)
        elif choice:
            models[role] = read_model(choice, settings, credentials)
            if models[role].provider == "ollama" and not getattr(settings, own):
                models[role] = _fit_for(role, models[role], settings, credentials)
        else:
            models[role] = _default(role, settings, credentials, ollama)
    return models


def _fit_for(role: Role, model: Model, settings: Settings, credentials: Credentials) -> Model:
    """An Ollama model that was named for every role gets no pictures if it is blind, nor pupils' words if
    it is in the cloud."""
    is_blind = role == "vision" and "vision" not in find_model(model.id, credentials).abilities
    if is_blind or (role in _PUPILS_ROLES and model.in_cloud):
        return read_model("embedded", settings, credentials)
    return model


def _default(
    role: Role, settings: Settings, credentials: Credentials, ollama: Callable[[], list[Held]]
) -> Model:
    if settings.base_url:
        raise ConfigurationError("QUORUM_BASE_URL is set, so set QUORUM_MODEL to a model that it serves.")
    models = [read_model(name, settings, credentials) for name in _hosted(role, credentials)]
    if not models and credentials.openai_base_url:
        raise ConfigurationError(
            "OPENAI_BASE_URL is set with no key. Set OPENAI_API_KEY, or QUORUM_MODEL to a model that it "
            "serves, or QUORUM_MODEL=embedded."
        )
    if not models:
        return _without_a_key(role, settings, credentials, ollama())
    if role in _PUPILS_ROLES and models[0].provider != "anthropic":  # that key may be another program's
        models = [model for model in models if model.provider != "anthropic"]
    # Pupils' words never go by default, or for lack of quota, to a model whose terms bar under-18s.
    if role == "tutor" or (role in _PUPILS_ROLES and models and not models[0].bars_children):
        models = [model for model in models if not model.bars_children]
    if not models:
        return read_model("embedded", settings, credentials)
    return replace(models[0], substitutes=tuple(models[1:]))


def _without_a_key(role: Role, settings: Settings, credentials: Credentials, held: list[Held]) -> Model:
    """The tutor's screen was measured on the embedded model, so it keeps that one once it is downloaded."""
    best = best_for("vision" if role == "vision" else "completion", held)
    if not best or (role == "tutor" and _embedded_is_on_disk(settings)):
        return read_model("embedded", settings, credentials)
    return read_model(f"ollama:{best.name}", settings, credentials)


def _running_ollama(settings: Settings, credentials: Credentials) -> list[Held]:
    """The models of an Ollama that may take the embedded model's place."""
    was_named = bool(credentials.ollama_base_url)
    if not was_named and settings.embedded_model != DEFAULT_EMBEDDED_MODEL:
        return []
    try:
        return list_models(credentials)
    except ConfigurationError as error:
        if was_named and not _embedded_is_on_disk(settings):  # gigabytes are not fetched in its place
            raise ConfigurationError(f"{error} Or set QUORUM_MODEL=embedded.") from None
        return []


def _embedded_is_on_disk(settings: Settings) -> bool:
    with suppress(ConfigurationError):
        return weights_path(settings.embedded_model, settings.cache).exists()
    return False


def other_provider(
    model: Model, role: Role, settings: Settings, credentials: Credentials, *, for_pupils: bool
) -> Model | None:
    """Another maker's model on another key, to check a default one. Without quota, that one takes over."""
    if not model.substitutes:  # the person chose it, or there is no other key
        return None
    gemini, gpt = _makes(role)
    maker, ids = ("openai", gpt) if model.bars_children else ("google", gemini)
    prefixes = {maker: f"{maker}:", "openrouter": f"openrouter:{maker}/"}
    names = [
        prefix + each
        for provider, prefix in prefixes.items()
        if provider != model.provider and credentials.endpoint(provider)[1]
        for each in ids
    ]
    if model.provider != "anthropic" and _has_anthropic_extra():
        names += _claude(role, credentials)
    others = [read_model(name, settings, credentials) for name in names]
    if not (others := [each for each in others if not (for_pupils and each.bars_children)]):
        return None
    return replace(others[0], substitutes=tuple(dict.fromkeys([*others[1:], model, *model.substitutes])))


def _makes(role: Role) -> tuple[list[str], list[str]]:
    """Google's and OpenAI's models for a role, with the first choice first."""
    return ([_PRO, _FLASH], [_SOL, _LUNA]) if role in _STRONG_ROLES else ([_FLASH], [_LUNA])


def _hosted(role: Role, credentials: Credentials) -> list[str]:
    """The models that the keys at hand offer a role, with the first choice first."""
    gemini, gpt = _makes(role)
    google = [f"google:{each}" for each in gemini if credentials.google_api_key]
    openai = [f"openai:{each}" for each in gpt if credentials.openai_api_key]
    if role in _OPENAI_ROLES:
        direct, routed = openai + google, [f"openai/{each}" for each in gpt]
    else:
        direct, routed = google + openai, [f"google/{each}" for each in gemini]
    names = direct + [f"openrouter:{each}" for each in routed if credentials.openrouter_api_key]
    # Other programs use this key too. Beside another, it is taken up only if its extra is installed.
    return names + _claude(role, credentials) if not names or _has_anthropic_extra() else names


def _claude(role: Role, credentials: Credentials) -> list[str]:
    ids = [_SONNET, _HAIKU] if role in _STRONG_ROLES else [_HAIKU]
    return [f"anthropic:{each}" for each in ids if credentials.anthropic_api_key]


@cache
def _has_anthropic_extra() -> bool:
    return find_spec("langchain_anthropic") is not None


def lasting_name(name: str) -> str:
    """A spelling of a model's name that `read_model` takes for the same model, whatever the settings."""
    return _FORMER_DEFAULT_BY_CHOICE if name == _FORMER_DEFAULT else name


def _present_name(name: str, settings: Settings) -> str:
    if name == _FORMER_DEFAULT_BY_CHOICE:
        return _FORMER_DEFAULT
    in_settings = {settings.model, *(getattr(settings, f"{role}_model") for role in ROLES)}
    return "embedded" if name == _FORMER_DEFAULT and name not in in_settings else name


def read_model(text: str, settings: Settings, credentials: Credentials) -> Model:
    """Read `provider:id`. Ollama's ids hold a colon too, so only a known provider is split off."""
    provider, _, name = _present_name(text, settings).partition(":")
    if provider not in (*credentials.providers(), "compatible", "embedded"):
        provider, name = _guess_provider(text, settings, credentials), text
    if provider == "embedded":
        return Model(provider, name or settings.embedded_model, Profile[settings.profile or "small"])
    if not name:
        raise ConfigurationError(f"The model {text!r} has no id. Write it as {provider}:ID.")
    if provider == "ollama":
        held = find_model(name, credentials)
        is_small = held.billions < _LEAST_LARGE and not held.in_cloud
        profile = Profile[settings.profile or ("small" if is_small else "large")]
        return Model(provider, name, profile, in_cloud=held.in_cloud)
    model = Model(provider, name, Profile[settings.profile or "large"])
    if provider == "compatible":
        if not (settings.base_url or credentials.openai_base_url):
            raise ConfigurationError(f"The model {text!r} needs the server's address in QUORUM_BASE_URL.")
    elif not credentials.endpoint(provider)[1]:
        raise ConfigurationError(f"The model {text!r} needs {model.key_variable}, which is not set.")
    elif provider == "anthropic" and not _has_anthropic_extra():
        raise ConfigurationError(
            'Anthropic needs an extra. Install it with: pip install "quorum-solver[anthropic]"'
        )
    return model


def _guess_provider(name: str, settings: Settings, credentials: Credentials) -> str:
    if settings.base_url:
        return "compatible"
    if name.lower().endswith(".gguf"):
        return "embedded"
    is_claude = name.startswith("claude-")
    if is_claude and (credentials.anthropic_api_key or not credentials.openai_base_url):
        return "anthropic"
    if credentials.openai_base_url and not (name.startswith("gemini") and credentials.google_api_key):
        return "openai" if credentials.openai_api_key else "compatible"
    if name.startswith("gemini"):
        return "google"
    if re.match(r"gpt-|o\d", name):
        return "openai"
    if "/" in name and credentials.openrouter_api_key:
        return "openrouter"
    with suppress(ConfigurationError):
        find_model(name, credentials)
        return "ollama"
    prefixes = ", ".join(f"{each}:" for each in credentials.providers())
    raise ConfigurationError(
        f"Cannot tell who serves the model {name!r}. Put {prefixes} or embedded: "
        "before it, or set QUORUM_BASE_URL."
    )
