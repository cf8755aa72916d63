"""A running Ollama alone. Every test aims OLLAMA_HOST at the loopback stand-in."""

import socket

import pytest

import quorum
from quorum import ConfigurationError, Quorum
from quorum.settings import Credentials, load_credentials, load_settings
from quorum.tools.diagnosis import diagnose
from quorum.tools.models import ollama_models
from quorum.tools.models.choice import choose_models
from quorum.tools.models.failures import CallFailed
from quorum.tools.models.prompt import Prompt
from tests.support.llm import HANG_UP, Calls, CutOff
from tests.support.ollama import Pulled
from tests.support.pictures import page
from tests.support.providers import Http
from tests.support.replies import CAR, CAR_SCRIPT

PROMPT = Prompt("Solve it.", "How fast?")
THINKS, SEES = ("completion", "thinking"), ("completion", "vision")
CLOUD = Pulled("120B", SEES, remote_host="https://ollama.com:443")


@pytest.fixture(autouse=True)
def ollama(server, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", server.url.removeprefix("http://"))
    server.pulled = {"big:32b": Pulled("32.8B"), "small:latest": Pulled("3.2B")}
    server.script(**CAR_SCRIPT, text="10 m/s")


@pytest.fixture
def stopped(monkeypatch):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OLLAMA_HOST", f"127.0.0.1:{ours.getsockname()[1]}")
        yield


@pytest.fixture
def downloaded(tmp_path, monkeypatch):
    (tmp_path / "own.gguf").touch()
    monkeypatch.setenv("QUORUM_EMBEDDED_MODEL", str(tmp_path / "own.gguf"))


def providers(**settings):
    models = choose_models(load_settings(**settings), load_credentials(), {})
    return tuple(models[role].provider for role in ("solver", "vision", "tutor"))


async def test_it_solves_for_nothing_and_the_run_and_the_doctor_name_its_model(server, solve):
    solution, found = await solve(CAR, budget_usd=0), await diagnose()

    assert (solution.status, solution.usage.cost_usd) == ("confirmed", 0)
    assert solution.notes == [
        f"This ran big:32b on Ollama at {server.url}. QUORUM_MODEL chooses another model."
    ]
    assert all(request.body["format"]["type"] == "object" for request in server.requests)
    shown = {each.role: each.model for each in found.models}
    assert (shown["solver"], shown["vision"], found.problems) == ("ollama:big:32b", "offline OCR", [])


@pytest.mark.parametrize("is_old", [False, True])
async def test_the_largest_model_for_chat_on_the_server_itself_is_chosen(server, open_session, is_old):
    server.is_old_ollama = is_old
    server.pulled = {
        "vectors:70b": Pulled("70B", ("embedding",)),
        "coder:30b": Pulled("30B", ("completion", "insert")),
        "mine:latest": CLOUD,
        "tiny:latest": Pulled("494.03M"),
        "usual:8b": Pulled("8.0B"),
    }

    model = (await open_session()).model("solver")

    assert (model.name, model.profile) == ("ollama:usual:8b", "small")


def test_a_key_or_a_choice_comes_first_and_asks_nothing_of_it(server, use):
    assert providers(model="embedded") == ("embedded",) * 3
    assert (quorum.check("1 + 1 = 2").status, quorum.compare("1", "1").status) == (
        "verified_true",
        "equivalent",
    )
    use("google")
    assert providers() == ("google", "google", "embedded")
    assert server.listings == 0


def test_with_no_address_set_it_is_found_unless_an_embedded_model_was_chosen(server, monkeypatch):
    monkeypatch.setattr(ollama_models, "_PORT", server.server_port)
    monkeypatch.delenv("OLLAMA_HOST")

    assert providers()[0] == "embedded"
    monkeypatch.delenv("QUORUM_EMBEDDED_MODEL")
    assert providers()[0] == "ollama"


def test_the_tutor_keeps_an_embedded_model_that_is_downloaded(downloaded):
    assert providers() == ("ollama", "embedded", "embedded")


async def test_a_cloud_model_gets_pupils_words_only_if_it_is_named_for_them(server, monkeypatch):
    server.pulled = {"mine:latest": CLOUD}

    assert providers() == ("embedded",) * 3
    assert (
        providers(model="ollama:mine")
        == providers(model="ollama:x:1t-cloud")
        == ("ollama", *["embedded"] * 2)
    )
    monkeypatch.setenv("QUORUM_MODEL", "ollama:mine")
    monkeypatch.setenv("QUORUM_TUTOR_MODEL", "ollama:mine")
    assert "runs in Ollama's cloud" in (await diagnose()).warnings[0]
    async with Quorum() as client:
        assert "sent to an AI service" in (await client.greet("ann")).reply
        with pytest.raises(ConfigurationError, match="price of ollama:mine is unknown"):
            await client.solve(CAR, budget_usd=1)


async def test_a_stopped_server_starts_no_download(stopped, solve):
    assert (await solve("What is 2 + 2?")).status == "exact"
    with pytest.raises(ConfigurationError, match=r"Ollama does not answer at http://127\.0\.0\.1"):
        await solve(CAR)


def test_a_stopped_server_leaves_a_downloaded_model_in_use(stopped, downloaded):
    assert providers() == ("embedded",) * 3


def test_a_model_is_named_as_ollama_names_it():
    assert providers(model="small") == providers(model="ollama:big:32b") == ("ollama", "embedded", "ollama")
    with pytest.raises(ConfigurationError, match="ollama pull absent:1b"):
        providers(model="ollama:absent:1b")


@pytest.mark.parametrize(
    ("written", "address"),
    [
        (None, "http://127.0.0.1:11434"),
        ("0.0.0.0", "http://127.0.0.1:11434"),
        (":8000", "http://127.0.0.1:8000"),
        ('"[::]:8000"', "http://[::1]:8000"),
        ("http://host.example:11434/v1/", "http://host.example:11434"),
        ("https://host.example/ollama", "https://host.example:443/ollama"),
    ],
)
def test_its_address_is_read_as_ollama_reads_it(written, address):
    assert ollama_models.address_of(Credentials.model_construct(ollama_base_url=written)) == address


async def test_the_context_grows_to_hold_the_prompt_and_never_shrinks(server, open_session):
    server.is_old_ollama = True
    session = await open_session()

    for user in ("short", "7 " * 15_000, "short again"):
        assert await session.ask("solver", Prompt("Solve it.", user)) == "10 m/s"
    assert [each.body["options"]["num_ctx"] for each in server.requests] == [8192, 65536, 65536]


@pytest.mark.parametrize("is_old", [False, True])
async def test_a_prompt_beyond_the_models_context_is_never_cut_in_silence(server, open_session, is_old):
    server.is_old_ollama, server.pulled = is_old, {"short:8b": Pulled(context=2048)}
    session = await open_session()

    assert await session.ask("solver", Prompt("Solve it.", "seven " * 500)) == "10 m/s"
    with pytest.raises(CallFailed, match="context"):
        await session.ask("solver", Prompt("Solve it.", "7" * 1700))


@pytest.mark.parametrize(
    ("pulled", "role", "sample", "think", "temperature"),
    [
        (Pulled("8B"), "solver", 0, None, 0),
        (Pulled("8B"), "solver", 2, None, 0.7),
        (Pulled("8B", THINKS), "solver", 0, False, 0),
        (Pulled("32B", THINKS), "solver", 0, None, None),
        (Pulled("32B", THINKS), "tutor", 0, False, 0),
        (Pulled("20B", THINKS, thinking=("low", "medium", "high")), "tutor", 0, "low", None),
    ],
)
async def test_thinking_and_sampling_suit_the_model(
    server, open_session, pulled, role, sample, think, temperature
):
    server.pulled = {"one:latest": pulled}

    assert await (await open_session()).ask(role, Prompt("Solve it.", "Now.", sample=sample)) == "10 m/s"

    body = server.requests[0].body
    assert (body.get("think"), body["options"].get("temperature")) == (think, temperature)
    assert body["options"]["seed"] == sample


async def test_failures_are_retried_lost_or_raised_by_their_kind(server, open_session):
    memory = Http(500, "model requires more system memory (21 GiB) than is available (8 GiB)")
    server.script(text=[Http(503, "server busy"), HANG_UP, "one\x85two", CutOff("1"), memory])
    session = await open_session()

    assert await session.ask("solver", PROMPT) == "one\x85two"
    with pytest.raises(CallFailed, match="cut off"):
        await session.ask("solver", Prompt("Solve it.", "a"))
    with pytest.raises(ConfigurationError, match="too little memory"):
        await session.ask("solver", Prompt("Solve it.", "b"))


@pytest.mark.parametrize("abilities", [SEES, (*SEES, "tools")])
async def test_a_model_that_sees_reads_a_picture_with_or_without_tools(server, warm_sandbox, abilities):
    server.pulled["eyes:4b"] = Pulled("4B", abilities)
    reading = {"text": CAR, "diagram": "", "unreadable": []}
    rounds = [Calls([("apply_grid", {"image": "image_1"})]), Calls([("submit_transcription", reading)])]
    server.script(text=reading, look=rounds)

    async with Quorum() as client:
        solution = await client.solve(image=page())

    assert (solution.status, solution.transcription.reader) == ("confirmed", "vision model")
    looks = [each.body["messages"] for each in server.requests if each.model == "eyes:4b"]
    assert sum(len(each.get("images", ())) for each in looks[-1]) == len(looks) == len(abilities) - 1


async def test_a_blind_model_is_never_sent_a_picture(server, open_session):
    session = await open_session(vision_model="ollama:small")

    with pytest.raises(CallFailed, match="cannot see pictures"):
        await session.ask("vision", Prompt("Read it.", "Here.", images=("data:image/png;base64,AAAA",)))
    assert not server.requests
