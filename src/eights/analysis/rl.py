"""A PettingZoo environment for any rules. It needs the `rl` extra.

A play is made of small actions, so that one fixed action space covers every stack: its cards one
by one, then its suit, demand and swap, or END_PLAY, while there is still a choice. The call is
made for the agent, so nobody is ever caught.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, Final, NamedTuple

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from eights.engine.cards import ALL_CARDS, ALL_RANKS, JOKERS, STANDARD_DECK, SUITS, Card
from eights.engine.errors import EightsError, IllegalMoveError
from eights.engine.game import Game
from eights.engine.moves import CHALLENGE as CHALLENGE_MOVE
from eights.engine.moves import DRAW as DRAW_MOVE
from eights.engine.moves import PASS as PASS_MOVE
from eights.engine.moves import Move
from eights.engine.rules import Rules
from eights.engine.view import View
from eights.files import load_rules
from eights.text.narration import card_list

__all__ = [
    "CHALLENGE",
    "DRAW",
    "END_PLAY",
    "FIRST_DEMAND",
    "FIRST_JOKER",
    "FIRST_SUIT",
    "FIRST_SWAP",
    "PASS",
    "WAIT",
    "env",
]

FIRST_SUIT: Final = len(STANDARD_DECK)
END_PLAY: Final = FIRST_SUIT + len(SUITS)
DRAW: Final = END_PLAY + 1
PASS: Final = DRAW + 1
# A game has the actions from here on only as far as it needs them.
FIRST_JOKER: Final = PASS + 1
CHALLENGE: Final = FIRST_JOKER + len(JOKERS)
WAIT: Final = CHALLENGE + 1
FIRST_DEMAND: Final = WAIT + 1
FIRST_SWAP: Final = FIRST_DEMAND + len(ALL_RANKS)  # With the next seat clockwise.
_LARGEST_VALUE = np.finfo(np.float32).max

Observation = dict[str, NDArray[Any]]


class _Chosen(NamedTuple):
    """A play that is not yet complete."""

    cards: tuple[Card, ...] = ()
    endings: tuple[Move, ...] = ()  # Once it can take no more cards, the moves that are left.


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
        self._chosen = _Chosen()
        self._offered: list[int] = []  # The seats that have yet to cut in or wait.
        self._actions = _action_count(rules, players)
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
        self._chosen = _Chosen()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._make_offers()

    def observe(self, agent: str) -> Observation:
        view = self._game.view(self.possible_agents.index(agent))
        is_selected, mask = agent == self.agent_selection, np.zeros(self._actions, np.int8)
        if is_selected:
            mask[list(_choices(view, self._chosen))] = 1
        chosen = self._chosen.cards if is_selected else ()
        return {"observation": _encoded(view, chosen), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        seat = self.possible_agents.index(self.agent_selection)
        choices = _choices(self._game.view(seat), self._chosen)
        if action is None or int(action) not in choices:
            raise IllegalMoveError(f"Action {action} is not in the action mask.")
        choice = choices[int(action)]
        if choice is None:
            del self._offered[0]
            self._select_agent()
            return
        if isinstance(choice, _Chosen):
            self._chosen = choice
            return
        self._chosen = _Chosen()
        self._game.move(choice.by(seat))
        if self._game.game_over:
            for seat in self._game.winners:
                self.rewards[self.possible_agents[seat]] = 1 / len(self._game.winners)
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        elif self._game.round_over:
            self._game.next_round()
        self._make_offers()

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

    def _make_offers(self) -> None:
        self._offered = list(self._game.movers.may)
        self._select_agent()

    def _select_agent(self) -> None:
        seat = self._offered[0] if self._offered else self._game.turn
        if seat is not None:
            self.agent_selection = self.possible_agents[seat]


def _action_count(rules: Rules, players: int) -> int:
    cards = [rules.card(card) for card in rules.deck]
    return max(
        FIRST_JOKER + rules.jokers,
        (CHALLENGE + 1) * any(card.challenge for card in cards),
        (WAIT + 1) * rules.cut_in,
        FIRST_SWAP * any(card.demand for card in cards),
        (FIRST_SWAP + players - 1) * any(card.swaps for card in cards),
    )


def _choices(view: View, chosen: _Chosen) -> dict[int, Move | _Chosen | None]:
    """Each allowed action, with the move that it completes, the play so far, or None to wait."""
    offer, choices = view.offer, dict[int, Move | _Chosen | None]()
    turn = view.options or (offer and offer.turn)
    if not turn:
        return choices
    if chosen.cards:
        choices |= _endings(view, chosen.cards, chosen.endings or [*turn.plays_of(chosen.cards)])
        further: Sequence[Card] = () if chosen.endings else turn.followers(chosen.cards)
    elif view.options:
        further = turn.playable
        others = {DRAW: DRAW_MOVE, PASS: PASS_MOVE, CHALLENGE: CHALLENGE_MOVE}
        choices |= {action: move for action, move in others.items() if not turn.refusal(move)}
    else:
        further, choices[WAIT] = (view.top,), None
    for card in further:
        cards = (*chosen.cards, card)
        play, *others_too = turn.plays_of(cards)
        action = card.ordinal if card.suit else FIRST_JOKER + JOKERS.index(card)
        choices[action] = _Chosen(cards) if others_too or turn.followers(cards) else play
    return choices


def _endings(
    view: View, cards: tuple[Card, ...], plays: Sequence[Move]
) -> dict[int, Move | _Chosen]:
    """The actions for the first of suit, demand and swap in which these plays differ."""

    def action_for(play: Move) -> int:
        if play.suit and any(play.suit != other.suit for other in plays):
            return FIRST_SUIT + SUITS.index(play.suit)
        if any(play.demand != other.demand for other in plays):
            return FIRST_DEMAND + ALL_RANKS.index(play.demand) if play.demand else END_PLAY
        if play.swap is not None and len(plays) > 1:
            return FIRST_SWAP + (play.swap - (view.seat or 0) - 1) % len(view.players)
        return END_PLAY

    by_action: dict[int, list[Move]] = {}
    for play in plays:
        by_action.setdefault(action_for(play), []).append(play)
    return {
        action: left[0] if len(left) == 1 else _Chosen(cards, tuple(left))
        for action, left in by_action.items()
    }


def _encoded(view: View, chosen: tuple[Card, ...]) -> NDArray[np.float32]:
    assert view.seat is not None
    seats = [(view.seat + step) % len(view.players) for step in range(len(view.players))]
    blocks = [*map(_card_counts, (view.hand, chosen, chosen[-1:], view.pile[-1:], view.pile))]
    cards = [view.rules.card(card) for card in view.rules.deck]
    has_demands, is_for_places = any(card.demand for card in cards), view.rules.scoring == "places"
    shows_hands = any(card.challenge or card.hands != "stay" for card in cards)
    parts: list[Sequence[int]] = [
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
        [view.halts] * any(card.skip and card.answered_by for card in cards),
        [view.levels[s] for s in seats if view.levels],
        [view.or_rank] * any(card.follow == "suit-or-rank" for card in cards),
        [view.demand == rank for rank in ALL_RANKS] * has_demands,
        [view.demander == s for s in seats] * has_demands,
        [view.can_challenge] * any(card.challenge for card in cards),
        [view.waits[s] for s in seats if view.waits],
        [view.out.index(s) + 1 if s in view.out else 0 for s in seats] * is_for_places,
        _card_counts(_last_shown(view)) if shows_hands else [],
    ]
    return np.array([value for part in parts for value in part], np.float32)


def _last_shown(view: View) -> tuple[Card, ...]:
    """The hand that the seat last gave away, or was shown on challenging."""
    own = (event for event in reversed(view.events) if event.seat == view.seat)
    return next((event.cards for event in own if event.kind in ("gave_hand", "challenged")), ())


def _card_counts(cards: Iterable[Card]) -> list[int]:
    counts = [0] * len(ALL_CARDS)
    for card in cards:
        counts[card.ordinal] += 1
    return counts
