"""The move of the seat whose turn it is, by that seat's policy."""

from typing import Final

from eights.kernel.bits import below
from eights.kernel.compiling import inlined
from eights.kernel.layout import CASUAL, DRAW, GREEDY, HARD, PASS, RANDOM, Position, RuleTables
from eights.kernel.policies.baselines import greedy_play, random_play
from eights.kernel.policies.hard import hard_move
from eights.kernel.policies.policy_network import network_move
from eights.kernel.rules.matching import can_draw, playable_cards

_PLAYS_PER_SLIP: Final = 4


@inlined
def choose(rules: RuleTables, position: Position) -> int:
    options = playable_cards(rules, position)
    if not options:
        return DRAW if can_draw(rules, position, False) else PASS
    policy = position.policy[position.seat]
    if policy == CASUAL:
        policy = HARD if below(position, _PLAYS_PER_SLIP) else RANDOM
    if policy == RANDOM:
        return random_play(position, options)
    if policy == GREEDY:
        return greedy_play(rules, position, options)
    if policy == HARD:
        return hard_move(rules, position, options)
    return network_move(rules, position, options)
