"""Generated bad input gets a refusal: never a 500, a crash or a hang."""

import json
from contextlib import suppress
from random import Random

import pytest
import schemathesis
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError
from schemathesis.checks import not_a_server_error

from eights import EightsError
from eights.engine.record import from_record, to_record
from eights.server.app import create_app
from eights.server.config import Config
from eights.server.tables.entries import Entry
from eights.server.tables.state import TableState
from tests.server.clients import HTTP, Member, refusal
from tests.server.conftest import on_both_databases
from tests.server.players.people import Person
from tests.server.table import GRACE, Table
from tests.support import NAMES, any_move

ACTIONS = (
    "move start ready go_on back rematch lobby rules settings bot rename remove admit react salt"
)
TYPES = f"{ACTIONS} leave hello ping"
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


@pytest.mark.slow
@pytest.mark.parametrize(("path", "method"), ROUTES)
def test_routes_under_schemathesis(server, schema, north, path, method):
    operation = schema[path][method]
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

    @settings(max_examples=20)
    @given(st.one_of(modes), st.integers(0, 4))
    def check(case, chance):
        # Most cases go to a real table with a real token, or they would all end at a 404.
        if chance and "table" in (case.path_parameters or {}):
            case.path_parameters["table"] = north.table
        is_players = path.startswith(("/api/me", "/api/queue"))
        bearer = Person.new(server, "North").key if is_players else north.token
        headers = {"Authorization": f"Bearer {bearer}"} if chance else None
        response = case.call_and_validate(headers=headers, checks=[not_a_server_error], timeout=300)
        if response.status_code >= 400:
            assert isinstance(response.json()["detail"], str)

    check()


@pytest.mark.slow
@on_both_databases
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


@pytest.mark.slow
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


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(15))
def test_any_run_of_actions_leaves_a_table_that_loads(seed):
    rng = Random(seed)
    rules = {"extends": "vandatta", "rounds": 1, "max_moves": 4, "max_players": 4}
    table = Table(*NAMES[:3], seed=seed, rules=rules)
    state = table.state
    for step in range(300):
        token = rng.choice([member.token for member in state.room.members] or ["nobody"])
        request = {
            "type": rng.choice(ACTIONS.split() + ["leave"] * (step % 9 == 0)),
            "move": str(any_move(state.game, rng))
            if state.game and state.game.turn is not None
            else "",
            "rules": {"rounds": 1, "max_moves": 4, "max_players": rng.randint(2, 5)},
            "settings": {"stand_ins": rng.random() < 0.5, "turn_seconds": rng.choice([0, 15])},
            "seat": rng.choice([None, -1, 0, 1, 2, 3, 4]),
            "member": rng.randint(0, state.room.admitted),
            "allow": rng.random() < 0.7,
            "name": rng.choice([None, *NAMES[:3]]),
            "bot": "easy",
            "reaction": "clap",
            "salt": "pepper",
        }
        room = state.room
        before = Entry(room=room).to_json()
        with suppress(EightsError, ValidationError):
            if rng.random() < 0.15:
                table.join(f"Guest {step}", request["seat"])
            elif rng.random() < 0.15:
                (table.disconnect if token in table.browsers else table.connect)(token)
            else:
                table.act(token, **request)
        assert Entry(room=room).to_json() == before
        table.pass_time(rng.choice([0, 0, 1, 40]))
        for member in state.room.members:
            assert bool(state.room.seats_of(member.id)) != bool(member.wants)
            if browser := table.browsers.get(member.token):
                assert browser.state["table"] == table.view(member.token)["table"]
        assert table.wait is None or table.wait[2] is None or table.wait[2] > 0
    loaded = TableState(table.rows, GRACE)
    assert (loaded.room, loaded.version) == (state.room, state.version)
    if loaded.game:
        assert from_record(to_record(loaded.game)).scores == state.game.scores
