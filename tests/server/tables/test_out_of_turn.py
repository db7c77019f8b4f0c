"""Moves out of turn at a table: who wins a race, and how bots take part."""

from random import Random

import pytest

from eights.bots.reactions import forgetting
from eights.server.errors import RefusedError
from eights.server.tables import steps
from tests.server.table import Table
from tests.support import position, record

LOUD = {"extends": "four-colours", "cut_in": True}


def table_of(people, *hands, **request):
    table = Table(*people, rules=LOUD, deal=record(*hands)["rounds"][0], **request)
    table.connect(*people)
    table.act(people[0], "start")
    return table


def refused(table, token, move, version):
    with pytest.raises(RefusedError) as refusal:
        table.act(token, "move", move=move, version=version)
    return refusal.value.status, refusal.value.code


@pytest.fixture
def exposed():
    """North has forgotten to call. East is to move, and South could cut in."""
    table = table_of(["North", "East", "South"], "2H 3S", "2C 5C 6C", "2H 4C 7C")
    table.move("North", "play 2H")
    return table


def test_each_device_is_offered_only_its_own_moves(exposed):
    offers = {name: browser.state["offer"] for name, browser in exposed.browsers.items()}
    assert offers["North"] == {"call": "0: call"}
    assert offers["East"] == {"catch": "1: catch"}
    assert offers["South"]["cut_in"]["plays"].keys() == {"2H"}
    assert [exposed.view(name)["can_cut_in"] for name in (None, "East")] == [False, False]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("South", "catch"), ("East", "catch")),
        (("South", "catch"), ("South", "catch")),
        (("North", "call"), ("South", "catch")),
        (("South", "catch"), ("North", "call")),
        (("East", "play 2C"), ("South", "play 2H")),
        (("South", "play 2H"), ("East", "play 2C")),
    ],
)
def test_the_first_move_stored_wins_and_the_other_is_too_late(exposed, first, second):
    version = exposed.state.version
    exposed.move(*first)
    assert refused(exposed, *second, version) == (409, "table.too_late")
    assert len(exposed.history) == 2


def test_a_catch_costs_the_mover_neither_their_card_nor_gives_them_time(exposed):
    version, began = exposed.state.version, exposed.state.turn_began_at
    exposed.pass_time(2)
    exposed.move("South", "catch")
    assert exposed.state.turn_began_at == began
    exposed.act("East", "move", move="play 2C", version=version)
    assert exposed.history[1:] == [(2, "catch"), (1, "play 2C")]
    exposed.restart("two")
    assert exposed.view("North")["counts"] == [3, 2, 3]


def test_nobody_moves_for_another_seat(exposed):
    assert refused(exposed, "South", "0: call", 2) == (403, "table.not_your_seat")


def test_a_shared_device_can_catch_and_call_but_is_not_offered_a_cut_in():
    table = table_of(["North"], "2H 3S", "2C 5C 6C", "2H 4C 7C", guests=["East", "South"])
    table.move("North", "play 2H")
    assert table.browsers["North"].state["offer"] == {"catch": "1: catch", "call": "0: call"}
    table.move("North", "0: call")
    assert table.browsers["North"].state["offer"] is None


def test_a_stronger_bot_catches_sooner_and_leaves_a_second_to_call():
    def delay(level, seed):
        table = table_of(["North"], "2H 3S", "2C 5C 6C", bots=[level], seed=seed)
        table.move("North", "play 2H")
        step = steps.next_step(table.state)
        assert step.move == "1: catch"
        return step.due - table.time

    easy, master = ([delay(level, seed) for seed in range(8)] for level in ("easy", "master"))
    assert 1 < min(master) <= max(master) < min(easy) <= max(easy) < 3.2


def test_a_bots_pause_does_not_tell_who_could_cut_in():
    def pause(last_hand):
        hands = ("2H 3S 4S", "2C 5C 6C", last_hand)
        settings = {"bot_speed": "instant"}
        table = Table(
            "North", rules=LOUD, deal=record(*hands)["rounds"][0], bots=["easy"], settings=settings
        )
        table.join("South"), table.connect("North", "South"), table.act("North", "start")
        table.move("North", "play 2H")
        return steps.next_step(table.state).due - table.time

    assert pause("2H 4C") == pause("9S 4C") == 2


def test_only_easier_bots_forget_and_only_where_they_can_be_caught():
    def forgotten(level, game):
        view = position("2H 3S", "3C", extends=game).view(0)
        move, rng = view.legal_moves()[0], Random(0)
        return sum(not forgetting(level, view, move, rng).call for _ in range(400))

    assert forgotten("random", "four-colours") > forgotten("greedy", "four-colours") > 40
    assert forgotten("hard", "four-colours") == forgotten("random", "switch") == 0


def test_a_program_is_sent_its_offer():
    table = Table("North", "East", rules=LOUD, deal=record("2H 3S", "2C", "4C")["rounds"][0])
    table.join("South", program=True), table.connect("North", "South"), table.act("North", "start")
    table.move("North", "play 2H")
    view = table.browsers["South"].news[-1]["view"]
    assert (view["offer"], view["legal_moves"]) == (True, ["2: catch", "wait"])
