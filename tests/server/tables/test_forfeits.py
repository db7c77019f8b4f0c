"""Rated tables: who loses by leaving or staying away, and when the game counts for nothing."""

import pytest

from eights import Rules
from eights.engine.proof.verify import verify
from eights.engine.record import from_record
from eights.protocol.views import completed
from eights.server.players.results import outcome_of
from eights.server.updates import reports
from tests.server.table import GRACE, RatedTable
from tests.server.tables.test_waits import STUCK, refusal, south_passes
from tests.support import record

PEOPLE = ("North", "South", "West", "East")


def begun(*hands, **options):
    people = PEOPLE[: len(hands)]
    table = RatedTable(*people, deal=record(*hands, **STUCK)["rounds"][0], **options)
    table.connect(*people)
    return table


def winners(table):
    view = table.view()
    for browser in table.browsers.values():
        assert browser.ending or browser.state["winners"] == view["winners"]
    assert table.state.has_result == view["game_over"]
    return view["winners"]


@pytest.mark.parametrize("is_between_rounds", [False, True])
def test_the_last_person_wins_at_once(is_between_rounds):
    table = begun("6S", "2H")
    table.move("North", "play 6S call" if is_between_rounds else "draw")
    before = table.view("South")

    table.act("North", "leave")

    assert winners(table) == [1]
    state = table.browsers["South"].state
    assert (state["players"], state["options"]) == (["North", "South"], None)
    assert state["scores"] == before["scores"] and len(state["results"]) == 1
    assert state["log"][-1]["text"] == "The game ends here, as it stands."
    assert completed(before, table.view("South", before["version"])) == table.view("South")
    assert from_record(reports.record(table.state)).scores == tuple(before["scores"])
    table.restart("two")
    assert [(s.won, s.has_left) for s in outcome_of("", table.state).seats] == [
        (False, True),
        (True, False),
    ]


def test_closing_the_page_loses_and_no_bot_plays_meanwhile():
    table = begun("6S", "2H")
    table.disconnect("North")
    assert table.seats("forfeits_at") == [table.time + GRACE, None]
    table.pass_time(GRACE - 5)
    table.disconnect("South"), table.connect("South")
    table.pass_time(5)
    assert winners(table) == [1] and table.history == []


def test_a_bot_finishes_two_turns_in_a_game_and_the_third_timeout_loses():
    table = begun("2C 9C", "2S 10C")
    for left in (1, 0):
        table.pass_time(35)
        assert table.view("North")["table"]["you"]["timeouts_left"] == left
        table.act("North", "back")
        south_passes(table)
    table.pass_time(30)
    assert winners(table) == [1] and table.browsers["North"].ending.code == "seat.forfeited"


def test_a_game_for_four_goes_on_until_one_person_is_left():
    table = begun("6S 2C", "2H", "3C", "4C")
    for name in ("East", "North"):
        table.act(name, "leave")
        assert winners(table) == []
    table.act("South", "leave")
    assert winners(table) == [2]


def test_no_bot_plays_for_a_rating_as_someones_partner(monkeypatch):
    partners = Rules.preset("vandatta").changed({"partners": True})
    monkeypatch.setattr(Rules, "preset", lambda _: partners)
    table = begun("6S 2C", "2H", "3C", "4C")
    table.act("East", "leave")
    assert winners(table) == [0, 2]


@pytest.mark.parametrize("is_patient", [False, True])
def test_a_game_that_someone_never_opens_is_void(is_patient):
    table = RatedTable("North", "South", deal=record("6S", "2H")["rounds"][0])
    table.connect("South")
    if is_patient:
        table.pass_time(GRACE)
        assert table.seats("bot") == ["greedy", None]
        assert table.view()["table"]["void"] and not table.view()["table"]["rated"]
        assert table.state.room.refusal_for("North").code == "seat.missed"
    table.act("South", "leave")
    assert table.view()["table"]["void"] and not table.state.has_result


def test_the_first_deal_waits_for_every_salt():
    table = RatedTable("North", "South", salting=("North", "South"))
    table.connect("North", "South")
    assert refusal(table, "North", "start") == "table.rated"
    for name in ("North", "South"):
        table.pass_time(5)
        assert table.state.stage == "lobby"
        table.act(name, "salt", salt=name)
    table.pass_time(0)
    table.act("North", "leave")
    written = reports.record(table.state)
    assert written["rounds"][0]["proof"]["salts"] == ["North", "South"]
    verify(written)


@pytest.mark.parametrize("comers", [(), ("North",)])
def test_it_is_called_off_if_someone_does_not_come(comers):
    table = RatedTable("North", "South", salting=("North", "South"))
    for name in comers:
        table.connect(name), table.act(name, "salt", salt=name)
    table.pass_time(20)
    assert table.view()["table"]["void"] and table.seats("name") == list(comers)
