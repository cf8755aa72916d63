"""The one place that reads the environment. Arguments come first, then variables, then `.env`."""

import json
import os
import re
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

import platformdirs
from pydantic import AliasChoices, Field, NonNegativeFloat, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict, SettingsError

from quorum.env_file import EnvFile, read_env_file
from quorum.errors import ConfigurationError
from quorum.schemas.options import RunOptions

DEFAULT_EMBEDDED_MODEL = "HuggingFaceTB/SmolLM3-3B"

_S = TypeVar("_S", bound=BaseSettings)

_CONFIG = SettingsConfigDict(
    env_prefix="QUORUM_", env_ignore_empty=True, extra="ignore", frozen=True, str_strip_whitespace=True
)


def _named(*variables: str, default: str | None = None) -> Any:
    return Field(default=default, validation_alias=AliasChoices(*variables))


class Credentials(BaseSettings):
    """Keys, and the addresses that they are sent to. No argument sets these."""

    model_config = _CONFIG

    # A provider of chat models is a pair of fields, NAME_api_key and NAME_base_url. Unless it has a dialect
    # in tools/models/dialects.py, it is spoken to as any OpenAI-compatible server is.
    google_api_key: SecretStr | None = _named("GOOGLE_API_KEY", "GEMINI_API_KEY")
    google_base_url: str | None = _named("GOOGLE_GEMINI_BASE_URL")
    openai_api_key: SecretStr | None = _named("OPENAI_API_KEY")
    openai_base_url: str | None = _named("OPENAI_API_BASE", "OPENAI_BASE_URL")
    openrouter_api_key: SecretStr | None = _named("OPEN_ROUTER_KEY", "OPENROUTER_API_KEY")
    openrouter_base_url: str | None = _named("OPENROUTER_BASE_URL", default="https://openrouter.ai/api/v1")
    anthropic_api_key: SecretStr | None = _named("ANTHROPIC_API_KEY")
    anthropic_base_url: str | None = _named("ANTHROPIC_BASE_URL", default="https://api.anthropic.com")
    ollama_api_key: SecretStr | None = _named("OLLAMA_API_KEY")
    ollama_base_url: str | None = _named("OLLAMA_HOST")

    compatible_api_key: SecretStr | None = _named("QUORUM_API_KEY")
    mathpix_app_id: SecretStr | None = _named("MATHPIX_APP_ID")
    mathpix_app_key: SecretStr | None = _named("MATHPIX_APP_KEY")
    mathpix_url: str | None = _named("MATHPIX_API_URL")
    wolfram_app_id: SecretStr | None = _named("WOLFRAM_APP_ID")
    wolfram_url: str | None = _named("WOLFRAM_API_URL")
    postgres_url: SecretStr | None = _named("QUORUM_POSTGRES_URL")
    redis_url: SecretStr | None = _named("QUORUM_REDIS_URL")
    token: SecretStr | None = _named("QUORUM_TOKEN")
    tokens: SecretStr | None = _named("QUORUM_TOKENS")
    e2b_api_key: SecretStr | None = _named("E2B_API_KEY")
    e2b_api_url: str | None = _named("E2B_API_URL")
    e2b_sandbox_url: str | None = _named("E2B_SANDBOX_URL")

    @field_validator("*", mode="before")
    @classmethod
    def _fits_a_header(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        if not (value.isascii() and value.strip().isprintable()):
            raise ValueError("it holds a line break or a character that is not ASCII; copy it again")
        return value.strip() or None

    @classmethod
    def providers(cls) -> list[str]:
        return [field.removesuffix("_base_url") for field in cls.model_fields if field.endswith("_base_url")]

    def endpoint(self, provider: str) -> tuple[str | None, SecretStr | None]:
        """The address and the key of one of the `providers`."""
        field = f"{provider}_base_url"
        address = getattr(self, field) or type(self).model_fields[field].default
        return address, getattr(self, f"{provider}_api_key")

    @property
    def has_mathpix(self) -> bool:
        return bool(self.mathpix_app_id and self.mathpix_app_key)

    @property
    def postgres_address(self) -> str | None:
        return self.postgres_url.get_secret_value() if self.postgres_url else None

    def redact(self, text: str) -> str:
        """Providers echo keys in their errors, and errors are stored."""
        for _, value in self:
            if isinstance(value, SecretStr) and len(value.get_secret_value()) >= 6:
                text = text.replace(value.get_secret_value(), "***")
        return text


class Settings(BaseSettings, RunOptions):
    """Every setting. Each is also the variable `QUORUM_` + its name in capitals."""

    model_config = _CONFIG

    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("quorum"))
    cache: Path = Field(default_factory=lambda: platformdirs.user_cache_path("quorum"))

    model: str | None = None
    vision_model: str | None = None
    router_model: str | None = None
    easy_model: str | None = None
    solver_model: str | None = None
    planner_model: str | None = None
    critic_model: str | None = None
    coder_model: str | None = None
    tutor_model: str | None = None
    base_url: str | None = Field(default=None, pattern=r"^https?://")
    profile: Literal["large", "small"] | None = None
    prices: dict[str, tuple[NonNegativeFloat, NonNegativeFloat]] = {}

    mathpix_price_usd: NonNegativeFloat | None = None

    embedded_model: str = DEFAULT_EMBEDDED_MODEL
    embedded_context: int = Field(default=4096, ge=1024)
    embedded_threads: int | None = Field(default=None, ge=1)

    max_concurrent_calls: int = Field(default=16, ge=1)
    max_output_tokens: int = Field(default=16384, ge=64)
    retries: int = Field(default=3, ge=0, le=10)
    retry_delay: float = Field(default=1.0, ge=0, le=60)
    call_timeout: float | None = Field(default=None, gt=0, allow_inf_nan=False)

    tutor_use_model: bool = True
    tutor_idle_minutes: float = Field(default=30.0, gt=0, allow_inf_nan=False)
    helpline: str = ""
    safeguarding_lead: str = ""

    url: str = Field(default="", pattern=r"^(https?://\S+)?$")
    allowed_hosts: str = ""
    slots: int = Field(default=16, ge=1)
    queue_size: int = Field(default=200, ge=1)
    rate_per_minute: int = Field(default=6000, ge=1)
    daily_usd: float = Field(default=10.0, gt=0, allow_inf_nan=False)
    upload_mb: float = Field(default=200.0, gt=0, allow_inf_nan=False)

    sandbox: Literal["auto", "local", "e2b"] = "auto"
    allow_unconfined: bool = False
    sandbox_timeout: float = Field(default=20.0, gt=0, allow_inf_nan=False)
    sandbox_memory_mb: int = Field(default=1024, ge=64)

    @field_validator("prices", mode="before")
    @classmethod
    def _from_json(cls, prices: object) -> object:
        return json.loads(prices) if isinstance(prices, str) else prices

    @field_validator("home", "cache")
    @classmethod
    def _absolute(cls, path: Path) -> Path:
        return path.expanduser().absolute()

    def run_options(self, overrides: dict[str, Any]) -> RunOptions:
        """The options for one run: these settings, and over them the overrides that are not None."""
        chosen = {name: getattr(self, name) for name in RunOptions.model_fields}
        chosen |= {name: value for name, value in overrides.items() if value is not None}
        return checked_options(chosen)


# What a `.env` that was written here may set with no consent. A setting that is not listed needs it.
_MODELS = {field for field in Settings.model_fields if field.endswith("model")}
_MODELS -= {"embedded_model", "tutor_use_model"}
_HARMLESS = {
    *RunOptions.model_fields,
    *(field for field in Credentials.model_fields if field.endswith(("_key", "_app_id"))),
    *("token", "profile", "embedded_context", "embedded_threads", "max_output_tokens"),
    *("max_concurrent_calls", "retries", "retry_delay", "call_timeout", "tutor_idle_minutes"),
    *("slots", "queue_size", "rate_per_minute", "daily_usd", "upload_mb"),
}


def checked_options(chosen: dict[str, Any]) -> RunOptions:
    try:
        return RunOptions(**chosen)
    except ValidationError as error:
        raise ConfigurationError(_explain(error)) from None


def load_settings(**arguments: Any) -> Settings:
    if unknown := sorted(set(arguments) - set(Settings.model_fields)):
        hint = " Keys come only from the environment or .env." if "key" in unknown[0] else ""
        raise ConfigurationError(f"There is no setting named {unknown[0]!r}.{hint}")
    return _load(Settings, {name: value for name, value in arguments.items() if value is not None})


def editor() -> str:
    """From the environment only: a `.env` that came with someone's folder must not name a program to run."""
    return os.environ.get("VISUAL") or os.environ.get("EDITOR") or ("notepad" if os.name == "nt" else "vi")


def load_credentials() -> Credentials:
    return _load(Credentials, {})


def trust_env_file() -> dict[str, str]:
    """Record consent to this folder's `.env`. Returns what needed it, with secrets hidden."""
    file = read_env_file()
    if variables := _needing_consent(file):
        file.trust(variables)
    return {name: _shown(name, file.written[name]) for name in variables}


def _shown(variable: str, written: str) -> str:
    """A secret is hidden, but not the names of the variables that it copies."""
    field = next((field for field, names in _variables(Credentials).items() if variable in names), None)
    is_secret = field and SecretStr in get_args(Credentials.model_fields[field].annotation)
    return "***" + "".join(re.findall(r"\$\{\w+\}?", written)) if is_secret else written


def _load(kind: type[_S], arguments: dict[str, Any]) -> _S:
    try:
        return kind(**_from_env_file(kind, arguments), **arguments)
    except ValidationError as error:
        raise ConfigurationError(_explain(error)) from None
    except SettingsError:
        raise ConfigurationError(
            'QUORUM_PRICES must be JSON, in dollars a million tokens: {"model": [input, output]}.'
        ) from None


def _from_env_file(kind: type[BaseSettings], arguments: dict[str, Any]) -> dict[str, Any]:
    """What `.env` sets and nothing else does, as arguments for `kind`."""
    file = read_env_file()
    exported = {name.upper() for name, value in os.environ.items() if value}
    used = {
        field: next(name for name in names if name in file.values)
        for field, names in _variables(kind).items()
        if field not in arguments and exported.isdisjoint(names) and not file.values.keys().isdisjoint(names)
    }
    guarded = _needing_consent(file)
    if any(name in guarded for name in used.values()) and not file.is_trusted(guarded):
        raise ConfigurationError(
            f"The .env in this folder sets {', '.join(guarded)}, which needs your consent. "
            "If the file is yours, run `quorum trust` here."
        )
    return {name if kind is Credentials else field: file.values[name] for field, name in used.items()}


def _variables(kind: type[BaseSettings]) -> dict[str, list[str]]:
    """The variables that set each field."""
    return {
        field: [str(name) for name in info.validation_alias.choices]
        if isinstance(info.validation_alias, AliasChoices)
        else [f"QUORUM_{field.upper()}"]
        for field, info in kind.model_fields.items()
    }


def _needing_consent(file: EnvFile) -> list[str]:
    is_foreign = file.written and file.came_with_the_folder
    return [
        name
        for field, names in (_variables(Settings) | _variables(Credentials)).items()
        for name in names
        if name in file.written and (is_foreign or not _is_harmless(field, file.written[name]))
    ]


def _is_harmless(field: str, written: str) -> bool:
    if "${" in written:  # it would copy an exported variable, which may be a secret
        return False
    if field in _MODELS:  # a model's file is parsed by native code
        return not (written.strip().startswith("embedded:") or written.strip().lower().endswith(".gguf"))
    return field in _HARMLESS


def _explain(error: ValidationError) -> str:
    """Name the setting at fault without repeating its value, which may be a secret."""
    first = error.errors()[0]
    reason = first["msg"].removeprefix("Value error, ")
    if not first["loc"]:
        return f"Bad settings: {reason}."
    name = str(first["loc"][0])
    label = name if name.isupper() else f"{name} (QUORUM_{name.upper()})"
    return f"Bad setting {label}: {reason[0].lower()}{reason[1:]}."
