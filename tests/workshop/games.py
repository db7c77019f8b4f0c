"""Records that the workshop's tests share."""

from tests.support import record


def thrown_away_win():
    """North can go out with a stack, plays one 6 instead, and East goes out."""
    moves = ["play 6S", "play 9S"]
    return record("6S 6C", "9S", moves=moves, extends="vandatta", rounds=1, call_at=0)


def passing_game(rounds):
    """Nobody can play or draw, so each round is three steps: the deal and two passes."""
    game = record("2S", "3S", stock="", moves=["pass", "pass"], target=0, rounds=rounds)
    return game | {"rounds": game["rounds"] * rounds}
