"""What a worker does: play one part of a job."""

import json
from collections.abc import Mapping
from functools import partial
from random import Random
from threading import Event
from typing import NamedTuple

import numpy as np

from eights.analysis.simulation.job import WIN, Failure, Job, Tally
from eights.bots import LEVELS, Bot, make_bot, needs_kernel, out_of_turn, warm_up
from eights.bots.outside import BotError, OutsideBot
from eights.engine.deal import deal_round
from eights.engine.game import Game, rounds_of
from eights.engine.moves import Move
from eights.engine.record import to_record
from eights.engine.replaying import game_from_deal
from eights.kernel.records import Array
from eights.kernel.rules.tables import tables_for
from eights.kernel.simulation.bulk import COMPILED_LEVELS, batches
from eights.kernel.simulation.mirror import Mirror


class Part(NamedTuple):
    tally: Tally
    records: list[str]  # As JSON, if the job keeps them.
    failure: Failure | None = None  # It ended the part early.


def is_compiled(job: Job) -> bool:
    """Whether the kernel plays whole games. Other bots need views, which the engine makes."""
    return all(bot in COMPILED_LEVELS for bot in job.bots)


def prepare(job: Job) -> None:
    """Compile what this job needs and no more, so that the clock times only play."""
    if is_compiled(job):
        table = tables_for(job.rules, len(job.bots))
        next(batches(table, job.bots, range(1), job.seed, job.single_rounds, move_budget=1))
        if job.keeps_records:
            Mirror(job.rules, job.players, job.bots, job.seed).move()
    elif any(map(needs_kernel, job.bots)):
        warm_up()


def play_part(
    job: Job,
    games: range,
    outside: Mapping[int, OutsideBot] | None = None,
    stop: Event | None = None,
) -> Part:
    """`outside` has the program for each seat that needs one. `stop` abandons a slow game."""
    if is_compiled(job):
        return _play_compiled(job, games)
    bots = [
        (outside or {}).get(seat) or make_bot(bot, job.effort) for seat, bot in enumerate(job.bots)
    ]
    tally, records = Tally.empty(job), list[str]()
    for index in games:
        game = _dealt_game(job, index)
        try:
            _play_readable(job, index, game, bots, stop or Event())
        except BotError as error:
            return Part(tally, records, Failure(error, _as_json(game)))
        if not game.game_over:
            break
        tally += _tally_of_game(job, game)
        if job.keeps_records:
            records.append(_as_json(game))
    return Part(tally, records)


def _play_compiled(job: Job, games: range) -> Part:
    found = batches(
        tables_for(job.rules, len(job.bots)), job.bots, games, job.seed, job.single_rounds
    )
    tally = sum((_tally_of_facts(job, facts) for facts in found), Tally.empty(job))
    mirrors = (
        Mirror(job.rules, job.players, job.bots, job.seed, index, job.single_rounds)
        for index in games
    )
    return Part(tally, [_as_json(one.finish()) for one in mirrors] if job.keeps_records else [])


def _tally_of_facts(job: Job, facts: Array) -> Tally:
    seats = range(len(job.bots))
    winners = facts["winners"][facts["winners"] > 0]
    went_out = tuple(int(np.count_nonzero(facts["first_out"] == seat)) for seat in seats)
    if job.single_rounds:
        wins = list(_round_wins(job, went_out))
    else:
        shares = WIN // np.bitwise_count(winners).astype(np.int64)
        wins = [shares @ (winners >> seat & 1) for seat in seats]
    return Tally(
        tuple(map(int, wins)),
        went_out,
        tuple(int(facts["points"][:, seat].sum()) for seat in seats),
        games=len(winners),
        rounds=len(facts),
        moves=int(facts["moves"].sum()),
        blocked=int(facts["blocked"].sum()),
    )


def _dealt_game(job: Job, index: int) -> Game:
    cards, seats = Random(f"{job.seed} {index} cards"), len(job.bots)
    levels, seed = [bot if bot in LEVELS else None for bot in job.bots], cards.getrandbits(64)
    if not job.single_rounds:
        return Game(job.rules, job.players, bots=levels, seed=seed)
    deal = deal_round(job.rules, seats, range(seats), index % seats, cards)
    return game_from_deal(job.rules, job.players, deal, bots=levels, seed=seed)


def _play_readable(job: Job, index: int, game: Game, bots: list[Bot], stop: Event) -> None:
    # Each bot has its own generator, so that what it rolls says nothing of the stock.
    dice = [Random(f"{job.seed} {index} {player}") for player in job.players]
    while not game.game_over and not stop.is_set():
        if (seat := game.turn) is None:
            game.next_round()
            continue
        game.move(_offered_move(job, game, bots, dice) or bots[seat](game.view(seat), dice[seat]))
        for seat, bot in enumerate(bots if game.round_over else ()):
            if isinstance(bot, OutsideBot):
                bot.round_ended(game.view(seat))


def _offered_move(job: Job, game: Game, bots: list[Bot], dice: list[Random]) -> Move | None:
    """The move of the first seat that takes one out of turn."""
    for seat in game.movers.may:
        bot, view = bots[seat], game.view(seat)
        ask = (
            bot.out_of_turn if isinstance(bot, OutsideBot) else partial(out_of_turn, job.bots[seat])
        )
        if move := ask(view, dice[seat]):
            return move
    return None


def _round_wins(job: Job, went_out: tuple[int, ...]) -> tuple[int, ...]:
    """Going out first wins a single round, and partners share that."""
    partners = (job.rules.partner(seat, len(went_out)) for seat in range(len(went_out)))
    return tuple(
        WIN * own if partner is None else WIN * (own + went_out[partner]) // 2
        for own, partner in zip(went_out, partners, strict=True)
    )


def _tally_of_game(job: Job, game: Game) -> Tally:
    rounds, seats = rounds_of(game), range(len(job.bots))
    went_out = tuple(sum(played.out[:1] == (seat,) for played in rounds) for seat in seats)
    shares = tuple(WIN // len(game.winners) * (seat in game.winners) for seat in seats)
    return Tally(
        _round_wins(job, went_out) if job.single_rounds else shares,
        went_out,
        game.scores,
        games=1,
        rounds=len(rounds),
        moves=sum(len(played.history) for played in rounds),
        blocked=sum(played.blocked is not None for played in rounds),
    )


def _as_json(game: Game) -> str:
    return json.dumps(to_record(game), ensure_ascii=False) + "\n"
