"""The benchmarks that plant slips and relay prompts."""

import json
import threading
from urllib.request import ProxyHandler, build_opener

from benchmarks.relay import Relay
from benchmarks.scripted import scripted
from benchmarks.slips import KINDS, course, outcome_of, planted


def test_every_kind_of_slip_is_planted_in_each_place_and_the_seed_fixes_them():
    slips = [slip for case in course() for slip in planted(case, seed=1)]

    assert {(each.where, each.kind) for each in slips} == {
        (where, kind) for where in ("plan", "program", "every") for kind in KINDS
    }
    assert slips == [slip for case in course() for slip in planted(case, seed=1)]


async def test_a_slip_in_one_route_or_a_miscopied_given_in_all_is_never_confirmed(warm_sandbox):
    case = next(each for each in course() if each.id == "pendulum")
    slips = {(each.where, each.kind): each for each in planted(case, seed=1)}
    async with scripted() as model:
        right = await model.solve(case.problem, case.reply)
        assert right.status == "confirmed"

        for slip in (slips["plan", "factor"], slips["program", "unit"], slips["every", "given"]):
            solution = await model.solve(slip.problem, slip.reply)
            outcome = outcome_of(slip, case, solution, right, model.requests)
            assert (outcome, model.unanswered) == ("caught", [])


def test_the_relay_answers_with_what_is_written_beside_the_request(tmp_path):
    def answer():
        while not (requests := list(tmp_path.glob("*.request"))):
            threading.Event().wait(0.01)
        requests[0].with_suffix(".reply").write_text("Four.")

    body = json.dumps({"model": "relay", "messages": [{"role": "user", "content": "Two and two?"}]}).encode()
    with Relay(tmp_path) as relay:
        for work in (relay.handle_request, answer):
            threading.Thread(target=work, daemon=True).start()
        address = f"http://127.0.0.1:{relay.server_port}/v1/chat/completions"
        with build_opener(ProxyHandler({})).open(address, body, timeout=10) as response:
            reply = json.load(response)

    assert reply["choices"][0]["message"]["content"] == "Four."
    assert "Two and two?" in next(tmp_path.glob("*.request")).read_text()
