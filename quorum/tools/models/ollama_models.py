"""Find a running Ollama, and the models that it holds."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import httpx

from quorum.errors import ConfigurationError
from quorum.settings import Credentials

_PORT = 11434
_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_SECONDS = httpx.Timeout(10, connect=2)
_SECONDS_UNASKED = httpx.Timeout(2, connect=0.25)
"""For the default address, where there is usually nothing. Windows takes seconds to say so."""
_CLOUD_TAG = re.compile(r"[:-]cloud$")
_BILLIONS = {"M": 1e-3, "B": 1.0, "T": 1e3}


@dataclass(frozen=True)
class Held:
    """A model that an Ollama server offers."""

    name: str
    billions: float
    """Of parameters, or 0 if that is unknown."""
    abilities: tuple[str, ...]
    in_cloud: bool
    """It runs on Ollama's own servers, whichever server is asked."""


_listings: dict[str, list[Held]] = {}
"""By address, because a run looks its models up by name for each call."""


def address_of(credentials: Credentials) -> str:
    """OLLAMA_HOST as Ollama reads it: the scheme, the host and the port may each be left out."""
    written = (credentials.ollama_base_url or "").strip("\"' ")
    try:
        parts = urlsplit(written if "://" in written else f"http://{written}")
        port = parts.port or (_PORT if "://" not in written else {"http": 80, "https": 443}[parts.scheme])
    except (ValueError, KeyError):
        raise ConfigurationError("OLLAMA_HOST is not an address. Write it as HOST:PORT.") from None
    # A server that listens on every address is reached on loopback.
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(parts.hostname or "", parts.hostname)
    path = parts.path.rstrip("/").removesuffix("/v1").removesuffix("/api")
    return f"{parts.scheme}://{f'[{host}]' if ':' in str(host) else host}:{port}{path}"


def is_on_this_machine(credentials: Credentials) -> bool:
    return urlsplit(address_of(credentials)).hostname in _LOOPBACK


def client_options(credentials: Credentials) -> dict[str, Any]:
    """For httpx. OLLAMA_API_KEY goes only to an address that was set, and loopback takes no proxy."""
    address, key = address_of(credentials), credentials.ollama_base_url and credentials.ollama_api_key
    return {
        "base_url": address,
        "headers": {"Authorization": f"Bearer {key.get_secret_value()}"} if key else {},
        "trust_env": not is_on_this_machine(credentials),
        "verify": address.startswith("https"),  # loading certificates is slow, and plain HTTP has none
    }


def list_models(credentials: Credentials) -> list[Held]:
    """Ask the server. Raises `ConfigurationError` if nothing there answers as Ollama does."""
    address = address_of(credentials)
    seconds = _SECONDS if credentials.ollama_base_url else _SECONDS_UNASKED
    try:
        with httpx.Client(**client_options(credentials), timeout=seconds) as http:
            held = []
            for entry in http.get("/api/tags").raise_for_status().json()["models"] or ():
                if "capabilities" not in entry:  # an older server lists them only model by model
                    entry = http.post("/api/show", json={"model": entry["name"]}).json() | entry
                held.append(_held(entry, address))
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError, AttributeError):
        raise ConfigurationError(
            f"Ollama does not answer at {address}. Start it with `ollama serve`, or correct OLLAMA_HOST."
        ) from None
    _listings[address] = held
    return held


def find_model(name: str, credentials: Credentials) -> Held:
    address, names = address_of(credentials), (name.lower(), f"{name.lower()}:latest")
    if _CLOUD_TAG.search(name):  # it need not have been pulled
        return Held(name, 0.0, ("completion",), in_cloud=True)

    def among(held: list[Held]) -> Held | None:
        return next((each for each in held if each.name.lower() in names), None)

    if found := among(_listings.get(address, [])) or among(list_models(credentials)):
        return found
    raise ConfigurationError(f"Ollama at {address} has no model {name!r}. Get it with: ollama pull {name}")


def best_for(ability: str, held: list[Held]) -> Held | None:
    """The largest that runs on the server itself. One that is made to complete code comes last."""
    able = [each for each in held if {"completion", ability} <= set(each.abilities) and not each.in_cloud]
    return max(
        able, key=lambda each: ("insert" not in each.abilities, each.billions, each.name), default=None
    )


def _held(entry: dict[str, Any], address: str) -> Held:
    name, details = str(entry["name"]), entry.get("details") or {}
    size = re.fullmatch(r"(\d+(?:\.\d+)?)([MBT])", str(details.get("parameter_size")).upper())
    is_ollama_com = f".{urlsplit(address).hostname}".endswith(".ollama.com")
    return Held(
        name,
        float(size[1]) * _BILLIONS[size[2]] if size else 0.0,
        tuple(entry.get("capabilities") or (() if "embed" in name else ("completion",))),
        in_cloud=bool(entry.get("remote_host") or _CLOUD_TAG.search(name) or is_ollama_com),
    )
