"""Whom a table waits for and until when, on a clock that the tests turn."""

import pytest

from eights import EightsError
from eights.server.tables.presence import Servers
from tests.server.table import GRACE, Table
from tests.support import record

TRIO = ("North", "South", "West")
# Nobody can follow the 6 of hearts, and the stock has nothing for them either.
STUCK = {"stock": "3D 4D 5D 7D 9D 10D JD QD KD 3S 4S 5S 7S 9S 10S JS QS KS"}


def dealt(*hands, rules=(), deal=(), **settings):
    """A table of connected people, with North to move."""
    people = TRIO[: len(hands)]
    arranged = record(*hands, **dict(deal))["rounds"][0]
    rules = {"extends": "vandatta", "rounds": 2} | dict(rules)
    table = Table(*people, deal=arranged, rules=rules, settings=settings)
    table.connect(*people)
    table.act("North", "start")
    return table


def round_over(rounds=2, **settings):
    table = dealt("6S", "2H", "3C", rules={"rounds": rounds}, **settings)
    table.move("North", "play 6S call")
    return table


def refusal(table, *action, **details):
    with pytest.raises(EightsError) as refused:
        table.act(*action, **details)
    return refused.value.code


def test_drawing_does_not_refill_the_timer():
    table = dealt("2C 9C", "2S 10C", deal=STUCK, turn_seconds=15)
    for left in (11, 7, 3):
        table.pass_time(4)
        table.move("North", "draw")
        assert table.wait == ("turn", [0], left, None)
    table.pass_time(3)
    assert table.history[-1] == (0, "pass") and table.wait == ("turn", [1], 15, None)


@pytest.mark.parametrize(("preset", "card"), [("american-8", "QH"), ("vandatta", "AH")])
def test_a_timeout_takes_one_turn_even_if_the_same_seat_goes_again(preset, card):
    table = dealt(f"{card} 2C 3C 4C 5C", "2S 10C", rules={"extends": preset}, turn_seconds=15)
    table.pass_time(25)
    assert table.history == [(0, f"play {card}")]
    assert table.wait == ("turn", [0], 5, None)


def test_a_bot_finishes_the_turn_whose_time_ran_out():
    table = dealt("2C 9C", "2S 10C", deal=STUCK, turn_seconds=15)
    table.pass_time(20)
    assert table.history == [(0, "draw")] * 3 + [(0, "pass")]
    assert {news.get("by") for news in table.browsers["South"].news[-4:]} == {"timer"}


def south_passes(table):
    while table.view()["turn"] == 1:
        table.move("South", "draw" if table.view("South")["can_draw"] else "pass")


@pytest.mark.parametrize(("action", "details"), [("back", {}), ("react", {"reaction": "wow"})])
def test_someone_who_keeps_timing_out_is_absent_until_they_act(action, details):
    table = dealt("2C 9C", "2S 10C", deal=STUCK, turn_seconds=15)
    for presence in ("present", "absent"):
        south_passes(table)
        table.pass_time(20)
        assert table.seats("presence") == [presence, "present"]
    assert table.seats("stand_in") == table.seats("idle") == [True, False]
    assert table.seats("host") == [False, True]
    assert table.browsers["North"].state["table"]["you"]["idle"]

    table.act("North", action, **details)

    assert table.seats("host") == [True, False]
    assert not table.browsers["South"].state["table"]["seats"][0]["stand_in"]


def test_a_move_between_two_timeouts_keeps_a_person_present():
    table = dealt("2C 9C", "2S 10C", deal=STUCK, turn_seconds=15)
    table.pass_time(20)
    south_passes(table)
    table.move("North", "draw")
    table.pass_time(20)
    assert table.view()["turn"] == 1 and table.seats("idle") == [False, False]


@pytest.mark.parametrize(("rounds", "kind"), [(2, "deal"), (1, "rematch")])
@pytest.mark.parametrize(
    ("settings", "seconds"), [({"turn_seconds": 5}, 15), ({"turn_seconds": 60}, 60), ({}, GRACE)]
)
def test_a_deal_has_a_deadline_once_someone_is_ready(rounds, kind, settings, seconds):
    table = round_over(rounds, **settings)
    table.pass_time(3600)
    assert table.wait == (kind, [0, 1, 2], None, None)
    table.act("South", "ready")
    table.pass_time(4)
    table.act("West", "ready")
    # Nothing that North does buys time.
    table.act("North", "react", reaction="think")
    table.disconnect("North")
    table.connect("North")
    assert table.wait == (kind, [0], seconds - 4, None)
    table.pass_time(seconds - 4)
    assert not table.view()["round_over"] and table.seats("ready") == [False] * 3


def test_a_deal_is_made_as_soon_as_all_are_ready():
    table = round_over()
    for person in TRIO:
        table.pass_time(1)
        assert table.view()["round"] == 1
        table.act(person, "ready")
    table.pass_time(0)
    assert table.view()["round"] == 2


def test_a_deal_waits_for_a_reload_but_not_for_someone_who_has_gone():
    table = round_over()
    table.act("North", "ready"), table.act("South", "ready")
    table.disconnect("West")
    assert table.wait == ("deal", [2], 6, None)
    table.pass_time(6)
    assert table.view()["round"] == 2


def test_with_neither_timer_nor_stand_ins_the_others_may_go_on_with_a_deal():
    table = round_over(stand_ins=False)
    table.act("South", "ready")
    assert table.wait == ("deal", [0, 2], None, GRACE)
    assert refusal(table, "South", "go_on") == "table.go_on_too_soon"
    table.pass_time(3600)
    assert refusal(table, "West", "go_on") == "table.waiting_for_you"
    table.act("South", "go_on", version=(version := table.state.version))
    assert table.view()["round"] == 2
    assert refusal(table, "South", "go_on", version=version) == "table.gone_on"


def test_and_with_a_turn():
    table = dealt("2C 9C", "2S 10C", deal=STUCK, stand_ins=False)
    for _ in range(2):
        made = len(table.history)
        assert table.wait == ("turn", [0], None, 120)
        table.pass_time(3600)
        assert len(table.history) == made
        table.act("South", "go_on")
        table.pass_time(5)
        south_passes(table)
    assert table.wait == ("turn", [0], None, 0) and table.seats("host") == [False, True]


def test_a_stand_in_has_a_deadline_for_a_person_who_keeps_another_waiting():
    table = dealt("2C 9C", "2S 10C", deal=STUCK)
    assert table.wait == ("turn", [0], 120, None)
    table.disconnect("South")
    assert table.wait == ("turn", [0], None, None)
    table.connect("South")
    table.disconnect("North")
    assert table.wait == ("turn", [0], GRACE, None)
    table.pass_time(GRACE + 5)
    assert table.history[-1] == (0, "pass") and table.seats("host") == [False, True]
    table.connect("North")
    assert table.seats("stand_in") == [False, False] and table.seats("host") == [True, False]


def test_the_host_can_turn_stand_ins_off():
    table = dealt("2C 9C", "2S 10C", stand_ins=False)
    table.disconnect("North")
    table.pass_time(3600)
    assert table.history == [] and table.seats("presence") == ["absent", "present"]


def test_with_nobody_there_nothing_moves_and_no_bot_is_promised():
    table = dealt("2C 9C", "2S 10C", turn_seconds=15)
    table.connect(None)
    table.disconnect("North", "South")
    table.pass_time(3600)
    assert table.history == [] and table.wait == ("turn", [0], None, None)
    table.connect("South")
    assert table.wait == ("turn", [0], 15, None)


def test_a_reload_buys_no_time_though_nobody_else_is_there():
    table = dealt("2C 9C", "2S 10C", turn_seconds=15)
    table.disconnect("South")
    for left in (10, 5):
        table.pass_time(4)
        table.disconnect("North")
        table.pass_time(1)
        table.connect("North")
        assert table.wait == ("turn", [0], left, None)


def test_a_quick_restart_does_not_spend_the_timer():
    table = dealt("2C 9C", "2S 10C", turn_seconds=4)
    table.pass_time(1)
    table.disconnect("North", "South")
    table.time += 5
    table.restart("two")
    table.connect("North")
    assert table.wait == ("turn", [0], 4, None)


def test_the_others_may_deal_without_a_host_who_does_nothing_in_the_lobby():
    table = Table("North")
    table.connect("North")
    table.pass_time(3600)
    assert table.wait is None
    table.join("South")
    table.connect("South")
    table.pass_time(100)
    assert refusal(table, "South", "go_on") == "table.go_on_too_soon"
    table.act("North", "back")
    table.act("South", "rename", name="West")
    assert table.wait == ("deal", [0], None, 120)
    table.pass_time(3600)
    assert table.state.stage == "lobby"
    table.act("South", "go_on")
    assert table.state.stage == "playing"


def test_no_bot_stands_in_in_the_lobby():
    table = Table("North", "South")
    table.connect("North")
    table.pass_time(GRACE)
    assert table.seats("presence")[1] == "absent" and table.seats("stand_in") == [False, False]


CRASHED = Servers(running=set(), alive={"one"})


def test_a_crash_does_not_spend_the_timer():
    table = dealt("2C 9C", "2S 10C", turn_seconds=4)
    table.restart("two", CRASHED)
    table.pass_time(4.5)
    table.connect("South", "North")
    table.pass_time(0)
    assert table.history == [] and table.wait == ("turn", [0], 4, None)


def test_moving_to_another_running_server_does_not_refill_it():
    table = dealt("2C 9C", "2S 10C", turn_seconds=4)
    table.restart("two", Servers(running={"one"}, alive={"one"}))
    table.pass_time(3)
    table.connect("North")
    assert table.wait == ("turn", [0], 1, None)


def test_a_failure_of_the_database_does_not_spend_it():
    table = dealt("2C 9C", "2S 10C", turn_seconds=4)
    table.time += 60
    table.presence.interrupt(table.time)
    table.pass_time(0)
    assert table.history == [] and table.wait == ("turn", [0], 4, None)


@pytest.mark.parametrize("has_crashed", [False, True])
def test_a_restart_does_not_deal_before_everyone_can_be_back(has_crashed):
    table = round_over(1)
    table.act("North", "ready"), table.act("West", "ready")
    if not has_crashed:
        table.disconnect(*TRIO)
    table.restart("two", CRASHED)
    table.pass_time(600)
    table.connect("North")
    table.pass_time(5)
    table.connect("South")
    assert table.wait == ("rematch", [1], GRACE - 5, None)


def test_a_request_for_a_seat_lapses():
    table = Table("North", bots=["greedy"])
    table.join("West", replace=1)
    table.connect("West")
    table.pass_time(3600)
    assert table.view()["table"]["requests"][0]["deadline"] is None
    table.connect("North")
    assert table.view()["table"]["requests"][0]["deadline"] == table.time + 120
    table.pass_time(120)
    assert table.browsers["West"].ending.code == "seat.unanswered"
    assert table.view()["table"]["requests"] == []


def test_a_request_is_not_left_waiting_at_a_table_that_everyone_has_left():
    table = Table("North", bots=["easy"], start=True)
    table.join("West", replace=1)
    table.connect("North", "West")
    table.act("North", "leave")
    assert table.browsers["West"].ending.code == "seat.unanswered"


def test_ready_cannot_be_toggled_without_end():
    table = round_over()
    for _ in range(10):
        table.act("South", "ready"), table.act("South", "ready", ready=False)
    table.act("South", "ready")
    rows = len(table.rows)
    assert refusal(table, "South", "ready", ready=False) == "limit.ready"
    table.act("South", "ready"), table.act("South", "back")
    assert len(table.rows) == rows


@pytest.mark.parametrize("rounds", [1, 2])
def test_a_result_stays_with_the_person_who_earned_it(rounds):
    table = round_over(rounds)
    table.act("North", "leave")
    assert table.seats("name") == ["Bot 1", "South", "West"]
    table.join("East", replace=0)
    table.connect("East")
    table.act("South", "admit", member=3, allow=True)

    state = table.browsers["East"].state
    assert state["players"] == state["results"][0]["players"] == list(TRIO)
    assert state["reckoning"][0]["text"].startswith("North:")
    assert state["verdict"] == ("North wins with 0 points." if rounds == 1 else None)
    assert not any("You" in entry["text"] for entry in state["log"])
    assert table.seats("inherited") == [True, False, False]

    table.act("South", "start" if rounds == 2 else "rematch")
    table.restart("two")
    table.connect("East")
    state = table.browsers["East"].state
    assert state["players"][0] == "East" and table.seats("inherited") == [False] * 3
    assert [result["players"][0] for result in state["results"]] == ["North"] * (rounds - 1)
