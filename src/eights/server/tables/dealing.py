"""The entries that begin a table, a game or a round."""

import secrets
from collections.abc import Sequence
from typing import Final, NamedTuple

from eights.engine.game import Game
from eights.engine.proof.shuffle import Proof, commitment_to
from eights.engine.record import deal_to_dict
from eights.engine.rules import Rules
from eights.protocol import requests
from eights.server.tables import seating
from eights.server.tables.entries import Entry
from eights.server.tables.environment import Environment
from eights.server.tables.room import Player, Room
from eights.server.tables.state import TableState

RATED_SETTINGS: Final = requests.TableSettings(turn_seconds=30, stand_ins=False, hints=False)


def new_table(
    request: requests.NewTable,
    code: str,
    token: str,
    environment: Environment,
    player: Player | None = None,
) -> Entry:
    rules = Rules.from_dict(request.rules)
    room = Room(code, request.settings, next_seed=environment.new_seed())
    host = room.admit(token, environment.now())
    host.player, host.is_program = player, request.program
    for name in (request.name, *request.guests):
        seating.add_person(room, rules, host, name)
    for level in request.bots:
        seating.add_bot(room, rules, level)
    entry = _dealt(room, rules, None, environment) if request.start else Entry(room=room)
    entry.version, entry.rules = 0, rules.to_dict()
    return entry


class Entrant(NamedTuple):
    name: str
    token: str
    player: Player
    is_program: bool
    rating: tuple[float, float] = (0, 0)
    brings_salt: bool = False  # The first deal waits for it.


class RatedBot(NamedTuple):
    level: str
    rating: tuple[float, float]
    rated_as: str


def rated_table(
    preset: str,
    rules: Rules,
    entrants: Sequence[Entrant],
    code: str,
    environment: Environment,
    bot: RatedBot | None = None,
) -> Entry:
    room = Room(code, RATED_SETTINGS, rated_as=preset, next_seed=environment.new_seed())
    room.ratings = tuple(entrant.rating for entrant in entrants)
    _seat_entrants(room, rules, entrants, environment)
    if bot:
        seating.add_bot(room, rules, bot.level)
        room.rated_as, room.ratings = bot.rated_as, (*room.ratings, bot.rating)
    is_ready = all(member.ready for member in room.members)
    entry = _dealt(room, rules, None, environment) if is_ready else Entry(room=room)
    entry.version, entry.rules = 0, rules.to_dict()
    return entry


def tournament_table(
    tournament: str,
    rules: Rules,
    entrants: Sequence[Entrant],
    size: int,
    turn_seconds: int,
    code: str,
    environment: Environment,
) -> Entry:
    """It is dealt at once, bots fill it up to `size`, and the first entrant moves first."""
    settings = RATED_SETTINGS.model_copy(update={"turn_seconds": turn_seconds})
    room = Room(code, settings, tournament=tournament)
    _seat_entrants(room, rules, entrants, environment)
    while len(room.seats) < size:
        seating.add_bot(room, rules, seating.STAND_IN_LEVEL)
    entry = _dealt(room, rules, None, environment)
    assert entry.deal
    # The cut has chosen the dealer's seat, so it is the players who move round.
    last = size - 1 - entry.deal["dealer"]
    room.seats = room.seats[last:] + room.seats[:last]
    entry.version, entry.rules = 0, rules.to_dict()
    return entry


def _seat_entrants(
    room: Room, rules: Rules, entrants: Sequence[Entrant], environment: Environment
) -> None:
    for entrant in entrants:
        member = room.admit(entrant.token, environment.now())
        member.player, member.is_program = entrant.player, entrant.is_program
        member.is_expected, member.ready = True, not entrant.brings_salt
        seating.add_person(room, rules, member, entrant.name)


def deal(state: TableState, room: Room, environment: Environment) -> Entry:
    """The first round, the next one, or a rematch."""
    if state.game and state.game.game_over:
        return restart(state, room, environment)
    return _dealt(room, state.rules, state.game, environment)


def restart(state: TableState, room: Room, environment: Environment) -> Entry:
    """A new game in the place of this one, which has no result unless it is over."""
    return opening(state, room, _dealt(room, state.rules, None, environment))


def _dealt(room: Room, rules: Rules, game: Game | None, environment: Environment) -> Entry:
    seed = room.next_seed or environment.new_seed()
    salts = tuple(None if seat.bot else room.member(seat.member).salt for seat in room.seats)
    deal = environment.deal(Proof(commitment_to(seed), seed, salts), rules, room.names(), game)
    room.next_seed = environment.new_seed()
    _clear_ready(room)
    for member in room.members:
        member.salt = None
    if game is None:
        room.is_void = False
        for seat in room.seats:
            seat.first = None
    shuffle_key = None if deal.proof else secrets.token_hex(16)
    return Entry(room=room, deal=deal_to_dict(deal), shuffle_key=shuffle_key)


def opening(state: TableState, room: Room, entry: Entry) -> Entry:
    """The entry as the first of the table's next game."""
    _clear_ready(room)
    if room.has_forfeits:
        room.settings = room.settings.model_copy(update={"stand_ins": True})
    room.game += 1
    room.stop_counting(is_void=False)
    entry.version, entry.room, entry.rules = state.version, room, state.rules.to_dict()
    return entry


def _clear_ready(room: Room) -> None:
    for member in room.members:
        member.ready, member.unreadied = False, 0
