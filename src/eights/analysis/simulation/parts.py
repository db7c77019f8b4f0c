"""What a worker does: play one part of a job."""

import json
from collections.abc import Mapping
from random import Random
from threading import Event
from typing import NamedTuple

import numpy as np

from eights.analysis.simulation.job import WIN, Job, Tally
from eights.bots import LEVELS, Bot, make_bot, warm_up
from eights.engine.deal import deal_round
from eights.engine.game import Game, game_from_deal, rounds_of
from eights.engine.record import to_record
from eights.kernel.layout import Array
from eights.kernel.rules.tables import table_for
from eights.kernel.simulation.bulk import COMPILED_LEVELS, batches
from eights.kernel.simulation.mirror import Mirror


class Part(NamedTuple):
    tally: Tally
    records: list[str]  # As JSON, if the job keeps them.


def is_compiled(job: Job) -> bool:
    """Whether the kernel plays whole games. Other bots need views, which the engine makes."""
    return all(bot in COMPILED_LEVELS for bot in job.bots)


def prepare(job: Job) -> None:
    """Compile what this job needs and no more, so that the clock times only play."""
    if is_compiled(job):
        table = table_for(job.rules, len(job.bots))
        next(batches(table, job.bots, range(1), job.seed, job.single_rounds, move_budget=1))
        if job.keeps_records:
            Mirror(job.rules, job.players, job.bots, job.seed).move()
    elif {"hard", "expert"} & set(job.bots):
        warm_up()


def play_part(
    job: Job, games: range, outside: Mapping[int, Bot] | None = None, stop: Event | None = None
) -> Part:
    """`outside` has the program for each seat that needs one. `stop` abandons a slow game."""
    if is_compiled(job):
        return _play_compiled(job, games)
    bots = [
        (outside or {}).get(seat) or make_bot(bot, job.effort) for seat, bot in enumerate(job.bots)
    ]
    tally, records = Tally.empty(job), []
    for index in games:
        game = _play_readable(job, index, bots, stop or Event())
        if not game.game_over:
            break
        tally += _tally_of_game(job, game)
        if job.keeps_records:
            records.append(_as_json(game))
    return Part(tally, records)


def _play_compiled(job: Job, games: range) -> Part:
    found = batches(
        table_for(job.rules, len(job.bots)), job.bots, games, job.seed, job.single_rounds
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
    went_out = tuple(int(np.count_nonzero(facts["went_out"] == seat)) for seat in seats)
    if job.single_rounds:
        wins = [WIN * times for times in went_out]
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


def _play_readable(job: Job, index: int, bots: list[Bot], stop: Event) -> Game:
    # Cards and each bot have their own generators: what a bot rolls says nothing of the stock.
    cards, *dice = (Random(f"{job.seed} {index} {who}") for who in ("cards", *job.players))
    levels = [bot if bot in LEVELS else None for bot in job.bots]
    seats, seed = len(bots), cards.getrandbits(64)
    if job.single_rounds:
        deal = deal_round(job.rules, seats, range(seats), index % seats, cards)
        game = game_from_deal(job.rules, job.players, deal, bots=levels, seed=seed)
    else:
        game = Game(job.rules, job.players, bots=levels, seed=seed)
    while not game.game_over and not stop.is_set():
        if (seat := game.turn) is None:
            game.next_round()
        else:
            game.move(bots[seat](game.view(seat), dice[seat]))
    return game


def _tally_of_game(job: Job, game: Game) -> Tally:
    rounds, seats = rounds_of(game), range(len(job.bots))
    winners = [rounds[0].went_out] if job.single_rounds else game.winners
    return Tally(
        tuple(WIN // len(winners) * (seat in winners) for seat in seats),
        tuple(sum(played.went_out == seat for played in rounds) for seat in seats),
        game.scores,
        games=1,
        rounds=len(rounds),
        moves=sum(len(played.history) for played in rounds),
        blocked=sum(played.blocked is not None for played in rounds),
    )


def _as_json(game: Game) -> str:
    return json.dumps(to_record(game), ensure_ascii=False) + "\n"
