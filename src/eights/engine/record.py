"""The game record: one JSON format for saves, replays, exports and scenarios."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Final, TypeVar

from pydantic import BaseModel, Field, StrictInt, StrictStr, ValidationError, model_validator

from eights.catalogue import Message
from eights.engine.cards import ALL_CARDS, Card
from eights.engine.deal import Deal, Setup
from eights.engine.errors import EightsError, RecordError, RulesError
from eights.engine.game import Game, rounds_of
from eights.engine.proof.shuffle import MAX_SALT_LENGTH, SEED_BYTES, Proof
from eights.engine.replaying import game_from_deal, replay_deal, replay_move
from eights.engine.rules import Rules
from eights.engine.rules.file import parse_keys
from eights.engine.rules.settings import MAX_COPIES

FORMAT: Final = 1
MAX_RECORD_BYTES: Final = 16 * 1024 * 1024

_Item = TypeVar("_Item")
# Only the first fault is shown, and collecting millions of them would take seconds.
_List = Annotated[list[_Item], Field(fail_fast=True)]
_SetupList = Annotated[_List[_Item], Field(max_length=5000)]
_Cards = Annotated[_List[StrictStr], Field(max_length=MAX_COPIES * len(ALL_CARDS))]


class _Part(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        # A key in its standard spelling wins, since any other could be somebody's unknown key.
        return {key.strip().lower(): value for key, value in written.items()} | written


class _Header(_Part):
    format: StrictInt


class _Setup(_Part):
    cuts: _SetupList[tuple[StrictInt, StrictStr]] = []
    redeals: StrictInt = 0
    returned: _SetupList[StrictStr] = []
    drew: _SetupList[StrictInt] = []


class _Proof(_Part):
    commitment: StrictStr
    seed: Annotated[StrictStr, Field(pattern=f"^[0-9a-fA-F]{{{2 * SEED_BYTES}}}$")]
    salts: _List[Annotated[StrictStr, Field(max_length=MAX_SALT_LENGTH)] | None]


class _Round(_Part):
    dealer: StrictInt
    hands: _List[_Cards]
    pile: _Cards
    stock: _Cards
    setup: _Setup = _Setup()
    proof: _Proof | None = None
    reshuffles: _List[_Cards] = []
    moves: _List[StrictStr] = []

    def deal(self) -> Deal:
        setup = Setup(
            tuple((seat, Card(card)) for seat, card in self.setup.cuts),
            self.setup.redeals,
            _cards(self.setup.returned),
            tuple(self.setup.drew),
        )
        hands = tuple(map(_cards, self.hands))
        given = self.proof
        proof = Proof(given.commitment, given.seed, tuple(given.salts)) if given else None
        return Deal(self.dealer, hands, _cards(self.pile), _cards(self.stock), setup, proof)


class _Record(_Part):
    rules: dict[str, Any]
    players: _List[StrictStr]
    bots: _List[StrictStr | None] | None = None
    rounds: _List[_Round]


_Model = TypeVar("_Model", bound=_Part)


def parse_record(data: bytes) -> Any:
    """The JSON in a record file, not yet checked."""
    if len(data) > MAX_RECORD_BYTES:
        raise RecordError(Message("record.too_large", limit=MAX_RECORD_BYTES // 2**20))
    try:
        return json.loads(data)
    except UnicodeDecodeError:
        raise RecordError(Message("error.not_utf8")) from None
    except RecursionError:
        raise RecordError(Message("record.nested")) from None
    except ValueError as error:
        if _is_rules_file(data):
            raise RecordError(Message("record.is_rules")) from None
        # Python's own words on a very long number are advice to programmers.
        problem = str(error) if isinstance(error, json.JSONDecodeError) else "a number is too long"
        raise RecordError(Message("record.json", problem=problem)) from None


def replay(record: Any, seed: int | None = None) -> Iterator[Game]:
    """Yield one game object again and again: after each deal and after each move."""
    checked = _current(record)
    rules = _table_rules(checked)
    game = None
    for number, written in enumerate(checked.rounds, 1):
        place: tuple[int, ...] = (number,)
        try:
            if game is None:
                game = game_from_deal(
                    rules, checked.players, written.deal(), bots=checked.bots, seed=seed
                )
            else:
                replay_deal(game, written.deal())
            yield game
            reshuffles = map(_cards, written.reshuffles)
            for move_number, move in enumerate(written.moves, 1):
                place = (number, move_number)
                replay_move(game, move, reshuffles)
                yield game
        except RulesError as error:
            raise RecordError(error.message) from None
        except EightsError as error:
            raise RecordError(error.message, *place) from None


def from_record(record: Any, seed: int | None = None) -> Game:
    """The game after the record's last move. The seed serves the shuffles still to come.

    A table's record has no round until one is finished. That gives a new game for its players.
    """
    if last := deque(replay(record, seed), maxlen=1):
        return last[0]
    checked = _current(record)
    try:
        return Game(_table_rules(checked), checked.players, bots=checked.bots, seed=seed)
    except RulesError as error:
        raise RecordError(error.message) from None


def has_rounds(record: Any) -> bool:
    return bool(_current(record).rounds)


def to_record(game: Game, *, finished_only: bool = False) -> dict[str, Any]:
    """The game's record. It holds every hidden card, unless `finished_only` is set."""
    return {
        "format": FORMAT,
        "rules": game.rules.to_dict(),
        "players": list(game.players),
        "bots": list(game.bots),
        "rounds": [
            deal_to_dict(played.deal)
            | {
                "reshuffles": [list(stock) for stock in played.reshuffles],
                "moves": [str(move) for move in played.moves],
            }
            for played in rounds_of(game)
            if played.turn is None or not finished_only
        ],
    }


def deal_to_dict(deal: Deal) -> dict[str, Any]:
    proof = deal.proof and deal.proof._asdict() | {"salts": list(deal.proof.salts)}
    return {
        "dealer": deal.dealer,
        "hands": [list(hand) for hand in deal.hands],
        "pile": list(deal.pile),
        "stock": list(deal.stock),
        "setup": {
            "cuts": [list(cut) for cut in deal.setup.cuts],
            "redeals": deal.setup.redeals,
            "returned": list(deal.setup.returned),
            "drew": list(deal.setup.drew),
        },
        **({"proof": proof} if proof else {}),
    }


def deal_from_dict(written: Any) -> Deal:
    return _checked(_Round, written).deal()


def _current(record: Any) -> _Record:
    version = _checked(_Header, record).format
    if version > FORMAT:
        raise RecordError(Message("record.newer", format=version))
    if version < 1:
        raise RecordError(Message("record.no_format", format=version))
    return _checked(_Record, record)


def _cards(written: Sequence[str]) -> tuple[Card, ...]:
    return tuple(map(Card, written))


def _is_rules_file(data: bytes) -> bool:
    try:
        return bool(data.strip() and parse_keys(data))
    except RulesError:
        return False


def _table_rules(record: _Record) -> Rules:
    try:
        return Rules.from_dict(record.rules)
    except RulesError as error:
        raise RecordError(Message("record.in_rules", reason=error.message)) from None


def _checked(model: type[_Model], written: Any) -> _Model:
    try:
        return model.model_validate(written)
    except ValidationError as errors:
        error = errors.errors()[0]
    problem = error["type"]
    match error["loc"]:
        case ():
            raise RecordError(Message("record.not_an_object"))
        case ("rounds", int(round_index), "moves", int(move_index)):
            reason = Message("record.bad_move", problem=problem)
            raise RecordError(reason, round_index + 1, move_index + 1)
        case ("rounds", int(round_index), *path) if path:
            raise RecordError(_bad_key(path, problem), round_index + 1)
        case path:
            raise RecordError(_bad_key(path, problem))


def _bad_key(path: Sequence[int | str], problem: str) -> Message:
    key = "".join(f"[{at}]" if isinstance(at, int) else f".{at}" for at in path)[1:]
    return Message("record.bad_key", key=key, problem=problem)
