"""Find out what a run would use, and whether it would work."""

import asyncio
from collections.abc import Iterator
from contextlib import aclosing, contextmanager
from dataclasses import dataclass, field

from quorum.errors import ConfigurationError, QuorumError
from quorum.settings import DEFAULT_EMBEDDED_MODEL, Credentials, Settings, load_credentials, load_settings
from quorum.tools.embedded.machine import require_engine, require_memory
from quorum.tools.embedded.weights import weights_path
from quorum.tools.models.choice import Model, Role
from quorum.tools.models.ollama_models import address_of, list_models
from quorum.tools.models.prices import DEAREST, how_to_price, is_priced
from quorum.tools.resources import Resources
from quorum.tools.sandbox.protocol import SandboxReport
from quorum.tools.session import SOLVING_ROLES
from quorum.tools.storage import open_storage

_DEFAULT_WEIGHTS_SIZE = 1_900_000_000


@dataclass(frozen=True)
class RoleModel:
    role: str
    model: str
    profile: str


@dataclass
class Diagnosis:
    home: str
    cache: str
    models: list[RoleModel] = field(default_factory=list)
    pupils_words: str | None = None
    """The model that reads what pupils write to the tutor."""
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    sandbox: SandboxReport | None = None
    problems: list[str] = field(default_factory=list)


async def diagnose() -> Diagnosis:
    settings = load_settings()
    found = Diagnosis(str(settings.home), str(settings.cache))

    @contextmanager
    def noting_problems() -> Iterator[None]:
        try:
            yield
        except QuorumError as error:
            found.problems.append(str(error))

    credentials = load_credentials()
    async with aclosing(Resources(settings, credentials)) as resources:
        with noting_problems():
            models = resources.gateway.models
            for role, model in models.items():
                found.models.append(RoleModel(role, _shown_name(role, model), model.profile.name))
            found.pupils_words = models["tutor"].name
            if (tutor := models["tutor"]).bars_children:
                why = (
                    "which runs in Ollama's cloud"
                    if tutor.in_cloud
                    else "whose terms bar services for under-18s"
                )
                found.warnings.append(
                    f"Pupils' words go to {tutor.name}, {why}. "
                    "Set QUORUM_TUTOR_MODEL to another model, or to embedded."
                )
            found.notes += await asyncio.to_thread(_about_ollama, models["solver"], settings, credentials)
            await asyncio.to_thread(_examine, models, settings, found)
        with noting_problems():
            found.sandbox = await resources.sandbox.report()
        with noting_problems():
            async with open_storage(settings.home, credentials.postgres_address):
                pass
    return found


def _shown_name(role: Role, model: Model) -> str:
    return "offline OCR" if role == "vision" and model.provider == "embedded" else model.name


def _about_ollama(solver: Model, settings: Settings, credentials: Credentials) -> list[str]:
    """Where it is used, or why the one that OLLAMA_HOST names is not."""
    if solver.provider == "ollama":
        where = f"Ollama answers at {address_of(credentials)}."
        return [f"{where} QUORUM_MODEL chooses another of its models, or Quorum's own with `embedded`."]
    if (
        solver.provider != "embedded"
        or settings.model
        or settings.solver_model
        or not credentials.ollama_base_url
    ):
        return []
    try:
        list_models(credentials)
    except ConfigurationError as error:
        return [f"{error} Until then the embedded model is used."]
    return ["Ollama has no chat model that runs on its own machine, so the embedded model is used."]


def _examine(models: dict[Role, Model], settings: Settings, found: Diagnosis) -> None:
    def examine(model: Model) -> None:
        found.notes += [note for note in _notes(model, settings) if note not in found.notes]
        if model.provider == "embedded":
            _require_machine(model.id, settings)

    solving = list(dict.fromkeys(models[role] for role in SOLVING_ROLES))
    for model in solving:
        examine(model)
    if any(model.profile.name == "small" for model in solving):
        found.notes.append("A small model suits school and first-year problems.")
    if models["vision"].provider != "embedded":  # or else pictures are read by OCR
        examine(models["vision"])
    if models["tutor"] not in solving:
        try:
            examine(models["tutor"])
        except QuorumError as error:  # everything but the tutor's reading still works
            found.warnings.append(f"No model can read pupils' words. {error}")


def _require_machine(source: str, settings: Settings) -> None:
    """What can be checked without asking the hub for the model's size."""
    require_engine()
    if source == DEFAULT_EMBEDDED_MODEL and not weights_path(source, settings.cache).exists():
        require_memory(_DEFAULT_WEIGHTS_SIZE)


def _notes(model: Model, settings: Settings) -> Iterator[str]:
    if model.provider == "embedded":
        if weights_path(model.id, settings.cache).exists():
            yield "The embedded model is on disk."
        elif model.id == DEFAULT_EMBEDDED_MODEL:
            yield "The embedded model downloads on first use: 1.9 GB, or 6.2 GB if it must be converted."
        else:
            yield "The embedded model downloads on first use."
    elif not model.is_local:
        yield "Keys and addresses were not tried."
    if not is_priced(model, settings.prices):
        yield (
            f"The price of {model.name} is unknown, so a service's daily limit counts it at ${DEAREST[0]:g} "
            f"in and ${DEAREST[1]:g} out. {how_to_price(model)}"
        )
