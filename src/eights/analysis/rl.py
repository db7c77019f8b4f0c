"""A PettingZoo environment for any rules. It needs the `rl` extra.

A play is made of small actions, so that one fixed action space covers every stack: its cards one
by one, then a suit or END_PLAY if there is still a choice. The call is made for the agent.
"""

from collections.abc import Iterable
from random import Random
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from eights.engine.cards import ALL_CARDS, JOKERS, STANDARD_DECK, SUITS, Card
from eights.engine.errors import EightsError, IllegalMoveError
from eights.engine.game import Game
from eights.engine.moves import DRAW as DRAW_MOVE
from eights.engine.moves import PASS as PASS_MOVE
from eights.engine.moves import Move
from eights.engine.rules import Rules
from eights.engine.view import View
from eights.files import load_rules
from eights.text.narration import card_list

__all__ = ["DRAW", "END_PLAY", "FIRST_JOKER", "FIRST_SUIT", "PASS", "env"]

FIRST_SUIT: Final = len(STANDARD_DECK)
END_PLAY: Final = FIRST_SUIT + len(SUITS)
DRAW: Final = END_PLAY + 1
PASS: Final = DRAW + 1
FIRST_JOKER: Final = PASS + 1  # Only a game with jokers has actions from here on.
_LARGEST_VALUE = np.finfo(np.float32).max

Observation = dict[str, NDArray[Any]]


def env(
    rules: Rules | str = "crazy-eights", players: int = 2, render_mode: str | None = None
) -> AECEnv[str, Observation, int | None]:
    """An environment in which an episode is a whole game and its winners share a reward of 1."""
    rules = load_rules(rules) if isinstance(rules, str) else rules
    return OrderEnforcingWrapper(_Table(rules, players, render_mode))


class _Table(AECEnv[str, Observation, int | None]):
    def __init__(self, rules: Rules, players: int, render_mode: str | None) -> None:
        self.metadata = {"name": "eights_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        if render_mode not in (None, "ansi"):
            raise EightsError('The only render mode is "ansi".')
        rules.check_table(players)
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._rng = Random()
        self._game = Game(rules, self.possible_agents)
        self._chosen: tuple[Card, ...] = ()  # The cards of a play that is not yet complete.
        self._actions = FIRST_JOKER + rules.jokers
        shape = _encoded(self._game.view(0), ()).shape
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(self._actions) for agent in self.possible_agents
        }
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict(
                observation=spaces.Box(0, _LARGEST_VALUE, shape, np.float32),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        self.agents = list(self.possible_agents)
        self._game = Game(self._game.rules, self.agents, seed=self._rng.getrandbits(64))
        self._chosen = ()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._select_mover()

    def observe(self, agent: str) -> Observation:
        view = self._game.view(self.possible_agents.index(agent))
        chosen = self._chosen if view.options else ()
        mask = np.zeros(self._actions, np.int8)
        mask[list(_choices(view, chosen))] = 1
        return {"observation": _encoded(view, chosen), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        choices = _choices(self._game.view(self._game.turn), self._chosen)
        if action is None or int(action) not in choices:
            raise IllegalMoveError(f"Action {action} is not in the action mask.")
        choice = choices[int(action)]
        if not isinstance(choice, Move):
            self._chosen = choice
            return
        self._chosen = ()
        self._game.move(choice)
        if self._game.game_over:
            for seat in self._game.winners:
                self.rewards[self.possible_agents[seat]] = 1 / len(self._game.winners)
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self._game.round_over:
            self._game.next_round()
        self._select_mover()

    def render(self) -> str | None:
        """The table as the agent to move sees it."""
        if self.render_mode is None:
            return None
        view = self._game.view(self.possible_agents.index(self.agent_selection))
        return (
            f"Round {view.round}, scores {view.scores}, cards {view.counts}, stock {view.stock}\n"
            f"Top {view.top.label}, suit {view.suit}\n"
            f"{self.agent_selection}: {card_list(view.hand, view.rules)}"
        )

    def close(self) -> None:
        """There is nothing to release."""

    def _select_mover(self) -> None:
        if self._game.turn is not None:
            self.agent_selection = self.possible_agents[self._game.turn]


def _choices(view: View, chosen: tuple[Card, ...]) -> dict[int, Move | tuple[Card, ...]]:
    """Each allowed action, with the move that it completes or the cards chosen after it."""
    turn = view.options
    choices: dict[int, Move | tuple[Card, ...]] = {}
    if turn is None:
        return choices
    for card in turn.followers(chosen) if chosen else turn.playable:
        cards = (*chosen, card)
        is_open = turn.names_suit(cards) or turn.followers(cards)
        action = card.ordinal if card.suit else FIRST_JOKER + JOKERS.index(card)
        choices[action] = cards if is_open else turn.play(cards)
    if chosen and turn.names_suit(chosen):
        choices |= {FIRST_SUIT + n: turn.play(chosen, suit) for n, suit in enumerate(SUITS)}
    elif chosen:
        choices[END_PLAY] = turn.play(chosen)
    if not chosen and turn.can_draw:
        choices[DRAW] = DRAW_MOVE
    if not chosen and turn.can_pass:
        choices[PASS] = PASS_MOVE
    return choices


def _encoded(view: View, chosen: tuple[Card, ...]) -> NDArray[np.float32]:
    assert view.seat is not None
    seats = [(view.seat + step) % len(view.players) for step in range(len(view.players))]
    blocks = [*map(_card_counts, (view.hand, chosen, chosen[-1:], view.pile[-1:], view.pile))]
    cards = [view.rules.card(card) for card in view.rules.deck]
    parts: list[list[int]] = [
        *(counts[: len(STANDARD_DECK)] for counts in blocks),
        [view.named == suit for suit in SUITS],
        [view.direction == -1, view.debt, view.drawn, view.stock, view.round],
        *(
            [view.counts[s], view.scores[s], view.called[s], s in view.active, s == view.turn]
            for s in seats
        ),
        # Only the rules that need these have them, so other games keep their observations.
        *(counts[len(STANDARD_DECK) :][: view.rules.jokers] for counts in blocks),
        [view.anything] * any(card.follow == "anything" for card in cards),
        [view.halted] * any(card.skip and card.answered_by for card in cards),
        [view.levels[s] for s in seats if view.levels],
    ]
    return np.array([value for part in parts for value in part], np.float32)


def _card_counts(cards: Iterable[Card]) -> list[int]:
    counts = [0] * len(ALL_CARDS)
    for card in cards:
        counts[card.ordinal] += 1
    return counts
