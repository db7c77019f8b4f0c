"""How well review and hints judge. Run `python -m benchmarks.coach [PART]`."""

import argparse
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from random import Random

from benchmarks.bots import SEED, row, share
from eights import Game, Move, View
from eights.analysis.hints import hint
from eights.analysis.review import review
from eights.bots import make_bot
from eights.engine.moves import DRAW
from eights.engine.record import to_record

PRESETS = ("crazy-eights", "vandatta", "mau-mau", "makao")
NAMES = ["North", "South"]


def slips(view: View, advised: Move) -> Iterator[tuple[str, Move]]:
    """A beginner's ways to spoil the advised move."""
    turn, left = view.options, len(view.hand) - len(advised.cards)
    assert turn
    kept = list((Counter(view.hand) - Counter(advised.cards)).elements())
    if advised.suit and left == 1 and kept[0].suit == advised.suit and kept[0] not in view.wild:
        other = next(suit for suit in "CDHS" if suit != advised.suit)
        yield "naming a suit that the last card lacks", replace(advised, suit=other)
    if advised.cards and not left and view.can_draw:
        yield "drawing instead of going out", DRAW
    if len(advised.cards) > 1 and not left:
        yield "playing one card of a last stack", next(turn.plays_of(advised.cards[:1]))
    is_due = view.rules.call_when == "reaching" and left == view.rules.call_at
    if (
        advised.call
        and not view.called[0]
        and (is_due or left < view.rules.call_at <= len(view.hand))
    ):
        yield "forgetting the call", replace(advised, call=False)
    is_last_wild = left == 1 and kept[0] in view.wild and advised.cards[0] not in view.wild
    if is_last_wild and kept[0] in view.playable and view.rules.card(kept[0]).finish == "allowed":
        plays = turn.plays_of(kept)
        wasted = next((play for play in plays if play.suit != advised.cards[0].suit), None)
        if wasted:
            yield "wasting the wild card of the last two", wasted


def planted(games: int) -> None:
    """Whole games of `expert` against `hard`, with a slip planted at half of the chances."""
    expert, hard, rng = make_bot("expert"), make_bot("hard"), Random(SEED)
    made, marked, moves = Counter[str](), Counter[str](), 0
    for number in range(games):
        game = Game(PRESETS[number % len(PRESETS)], NAMES, seed=rng.getrandbits(64))
        kinds = {}
        while not game.game_over:
            if game.round_over:
                game.next_round()
            view = game.view(game.turn)
            if view.exposed == 0:
                game.move("1: catch")
                continue
            move = (hard if view.seat else expert)(view, rng)
            found = list(slips(view, move)) if view.seat == 0 and move.cards else []
            if found and rng.random() < 0.5:
                kinds[view.round, len(view.history) + 1], move = rng.choice(found)
            game.move(move)
            moves += 1
        for judged in review(to_record(game), only_seat=0).moves:
            kind = kinds.get((judged.round, judged.move), "expert's own move")
            made[kind] += 1
            marked[kind] += judged.mistake
    row("Moves in a game", f"{moves / games:.0f}")
    for kind, count in made.items():
        row(f"Marked: {kind}", share(marked[kind], count, "moves"))


def steadiness(games: int) -> None:
    """How often another seed advises a move that the first hint did not call about equal."""
    greedy, rng, counts = make_bot("greedy"), Random(SEED), Counter[str]()
    for number in range(games):
        game = Game(PRESETS[number % len(PRESETS)], NAMES, seed=rng.getrandbits(64))
        while game.turn is not None:
            view = game.view(game.turn)
            if len(view.legal_moves()) > 1:
                first, second = (hint(view, Random(seed)) for seed in (1, 2))
                best = first.options[0]
                equals = [each.move for each in first.options[:3] if each.is_about_equal_to(best)]
                counts.update(hints=1, changed=first.move != second.move)
                counts.update(unannounced=second.move not in equals)
            game.move(greedy(view, rng))
    row("Hints that change with the seed", share(counts["changed"], counts["hints"], "hints"))
    row(
        "  To a move not called about equal", share(counts["unannounced"], counts["hints"], "hints")
    )


def main() -> None:
    parts = {part.__name__: part for part in (planted, steadiness)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--games", type=int, default=40)
    options = parser.parse_args()
    for name in [options.part] if options.part else parts:
        parts[name](options.games)


if __name__ == "__main__":
    main()
