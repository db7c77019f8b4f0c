"""A table among friends: it waits, lets a latecomer in, and can be locked."""

import pytest

from eights.server.errors import RefusedError
from tests.server.conftest import ARRANGED, VANDATTA
from tests.server.table import GRACE, RatedTable, Table


def started(**details):
    table = Table("North", "South", deal=ARRANGED, rules=VANDATTA, **details)
    table.connect("North", "South")
    table.act("North", "start")
    return table


def admit(table, name, allow=True):
    table.act("North", "admit", member=table.state.room.holder(name).id, allow=allow)


def test_the_host_starts_again_with_a_latecomer_in_one_step():
    table = started()
    table.join("East", late=True)
    table.join("West", late=True)
    table.connect("East", None)
    assert [each["seat"] for each in table.view()["table"]["requests"]] == [None, None]
    admit(table, "West", allow=False)
    assert table.view()["table"]["game"] == 1
    admit(table, "East")
    for browser in table.browsers.values():
        assert browser.state["players"] == ["North", "South", "East"]
        assert (browser.state["table"]["game"], browser.state["round"]) == (2, 1)
    assert table.browsers["East"].state["hand"] and not table.state.has_result
    table.restart("two")
    assert table.view("East")["seat"] == 2


def test_whoever_is_not_late_after_all_just_sits_down():
    table = Table("North")
    table.join("South", late=True)
    assert table.seats("name") == ["North", "South"]


def test_there_is_no_starting_again_at_a_full_or_rated_table():
    full = Table("North", "South", rules=VANDATTA | {"max_players": 2})
    full.act("North", "start")
    for table, words in ((full, "full"), (RatedTable("North", "South"), "rated")):
        with pytest.raises(RefusedError, match=words):
            table.join("East", late=True)


def test_nobody_comes_back_to_a_locked_table():
    table = started()
    table.act("North", "settings", settings={"locked": True})
    table.act("North", "remove", name="South")
    for how in ({"replace": 1}, {"late": True}):
        with pytest.raises(RefusedError, match="locked"):
            table.join("Back", **how)
    table.act("North", "settings", settings={"locked": False})
    table.join("Back", replace=1)


def test_without_timer_or_stand_ins_only_the_others_can_go_on_to_the_next_round():
    table = started(settings={"stand_ins": False})
    table.move("North", "play 6S 6C call")
    table.disconnect("South")
    table.act("North", "ready")
    table.pass_time(100 * GRACE)
    assert table.view()["round_over"] and table.wait[:3] == ("deal", [1], None)
    table.act("North", "go_on")
    assert table.view()["round"] == 2
