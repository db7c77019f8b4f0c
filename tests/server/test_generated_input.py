"""Generated bad input gets a refusal: never a 500, a crash or a hang."""

import json
from contextlib import suppress
from random import Random

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error

from eights import EightsError, Rules
from eights.engine.record import from_record, to_record
from eights.server.app import create_app
from eights.server.config import Config
from eights.server.tables import commands, messages
from eights.server.tables.clock import next_step
from eights.server.tables.state import Entry, TableState
from eights.server.updates import reports
from tests.server.clients import HTTP, Member, refusal
from tests.server.test_feed import Table
from tests.support import NAMES, any_move

TYPES = (
    "move start ready rematch lobby rules settings bot rename remove admit leave react hello ping"
)
WORDS = ["draw", "pass", "play 6S", "greedy", "clap", "vandatta", "instant", "\ud800", "\x00", ""]
KEYS = "id move version ready rules settings bot seat name member allow reaction token extends hand"
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*KEYS.split(), *WORDS]), inner, max_size=4)
    ),
    max_leaves=6,
)
MESSAGES = st.builds(
    lambda type, fields: fields | {"type": type},
    st.sampled_from(TYPES.split()),
    st.dictionaries(st.sampled_from(KEYS.split()), JSON, max_size=4),
)
schemathesis.serializer.alias("application/toml", "application/octet-stream")
ROUTES = [
    (path, method)
    for path, methods in create_app(Config(), database=None).openapi()["paths"].items()
    for method in methods
]


@pytest.fixture(scope="module")
def schema(server):
    return schemathesis.openapi.from_url(f"{server.url}/openapi.json")


@pytest.fixture
def north(server):
    return Member.host(server.url, bots=["greedy"], settings={"hints": False}, start=True)


@pytest.mark.parametrize(("path", "method"), ROUTES)
def test_routes_under_schemathesis(schema, north, path, method):
    operation = schema[path][method]
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

    @settings(max_examples=20)
    @given(st.one_of(modes), st.integers(0, 4))
    def check(case, chance):
        # Most cases go to a real table with a real token, or they would all end at a 404.
        if chance and "table" in (case.path_parameters or {}):
            case.path_parameters["table"] = north.table
        headers = {"Authorization": f"Bearer {north.token}"} if chance else None
        response = case.call_and_validate(headers=headers, checks=[not_a_server_error], timeout=300)
        if response.status_code >= 400:
            assert isinstance(response.json()["detail"], str)

    check()


def test_any_json_in_a_body_is_answered(server, north):
    paths = ["/api/tables", "/api/rules", "/api/summaries"]
    paths += [f"/api/tables/{north.table}/{end}" for end in ("seats", "moves", "actions", "claim")]
    headers = {"Authorization": f"Bearer {north.token}", "Content-Type": "application/json"}

    @settings(max_examples=200)
    @given(st.sampled_from(paths), (MESSAGES | JSON).map(json.dumps) | st.binary())
    def check(path, body):
        response = HTTP.post(server.url + path, content=body, headers=headers)
        assert response.is_success or refusal(response)[0] < 500

    check()
    for body in ("[" * 60_000, "9" * 60_000, '{"name": "\\ud800"}', '{"rules": {"\\ud800": 1}}'):
        response = HTTP.post(f"{server.url}/api/tables", content=body, headers=headers)
        assert refusal(response)[0] in (400, 422)


def test_any_socket_message_is_answered(north):
    with north.socket() as socket:

        @settings(max_examples=200)
        @given((MESSAGES | JSON).map(json.dumps) | st.text() | st.binary())
        def check(message):
            if '"leave"' not in str(message) and '"remove"' not in str(message):
                socket.connection.send(message)
            socket.connection.send('{"type": "ping"}')
            socket.next("pong")

        check()


@pytest.mark.parametrize("seed", range(15))
def test_any_run_of_actions_leaves_a_table_that_loads(seed):
    rng = Random(seed)
    table = Table(
        Rules.preset("vandatta").changed({"rounds": 1, "max_moves": 4, "max_players": 4}), 3
    )
    state = table.state
    for step in range(300):
        token = rng.choice([member.token for member in state.room.members] or ["nobody"])
        request = {
            "type": rng.choice(
                [type for type in TYPES.split()[:-2] if type != "leave" or step % 9 == 0]
            ),
            "move": str(any_move(state.game, rng))
            if state.game and state.game.turn is not None
            else "",
            "version": state.version,
            "rules": {"rounds": 1, "max_moves": 4, "max_players": rng.randint(2, 5)},
            "settings": {"stand_ins": rng.random() < 0.5},
            "seat": rng.choice([None, -1, 0, 1, 2, 3, 4]),
            "member": rng.randint(0, state.room.admitted),
            "allow": rng.random() < 0.7,
            "name": rng.choice(NAMES),
            "bot": "easy",
            "reaction": "clap",
        }
        before, entry = Entry(room=state.room).to_json(), None
        with suppress(EightsError):
            if rng.random() < 0.15:
                entry = commands.join(state, f"token {step}", request["name"], request["seat"])
            else:
                entry = commands.act(state, token, messages.parse_message(json.dumps(request)))
        assert Entry(room=state.room).to_json() == before
        if entry:
            table.store(entry)
        for member in state.room.members:
            assert bool(state.room.seats_of(member.id)) != bool(member.wants)
            reports.table_state("table", state, member.id, 30)
        next_step(state, 30)
    loaded = TableState(table.rows)
    assert (loaded.room, loaded.version) == (state.room, state.version)
    if loaded.game:
        assert from_record(to_record(loaded.game)).scores == state.game.scores
