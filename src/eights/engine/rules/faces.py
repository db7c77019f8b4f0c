"""What each card shows in a deck of four colours: its number, or what it does."""

from eights.catalogue.message import Face
from eights.engine.cards import JOKER, RANKS
from eights.engine.rules.settings import CardRule

_PICTURED = ("J", "Q", "K", JOKER)


def face_of(rank: str, rule: CardRule) -> Face:
    is_wild = rank == JOKER or rule.wild or rule.anywhere
    effects = (
        (rule.next_draws, Face("wild_draw" if is_wild else "draw", rule.next_draws)),
        (rule.hands != "stay", Face(rule.hands)),
        (rule.others_draw, Face("all_draw", rule.others_draw)),
        (rule.skip, Face("skip")),
        (rule.reverse, Face("reverse")),
        (rule.again, Face("again")),
        (rule.demand, Face("demand")),
        (is_wild or rule.names_suit, Face("wild")),
    )
    for has_effect, face in effects if rank in _PICTURED else ():
        if has_effect:
            return face
    return Face("number", 0 if rank == "10" else RANKS.index(rank) + 1)
