"""The built-in games, as a list to choose from."""

from typing import NamedTuple

from eights.catalogue import Message, render
from eights.engine.rules import Rules


class Summary(NamedTuple):
    title: str
    country: str
    line: str  # What is special about it.


def summary(preset: str) -> Summary:
    country, line = (render(Message(f"game.{preset}.{part}")) for part in ("country", "line"))
    return Summary(title(Rules.preset(preset)), country, line)


def title(rules: Rules) -> str:
    return render(Message("game.title", name=rules.name))
