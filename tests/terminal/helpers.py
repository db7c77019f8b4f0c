"""Sessions from positions, and a player who sees only the screen."""

import asyncio
import functools
import json
from contextlib import asynccontextmanager

from rich.cells import cell_len

from eights import load
from eights.client.local import LocalTable
from eights.client.saves import data_folder
from eights.engine.record import to_record
from eights.terminal.app import EightsApp
from eights.terminal.preferences import Preferences
from tests.support import record


def written(content, name="game.json"):
    path = data_folder() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
    return path


def seated(*hands, people=1, players=None, **details):
    """A table at a position: the people first, then medium bots."""
    game = record(*hands, **details)
    game["bots"] = [None] * people + ["greedy"] * (len(hands) - people)
    game["players"] = players or game["players"]
    return LocalTable.resume(written(game), seed=0)


def saved_moves(table):
    return to_record(load(table.path))["rounds"][-1]["moves"]


def in_a_loop(test):
    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


class Player:
    def __init__(self, pilot):
        self.pilot, self.app, self.press = pilot, pilot.app, pilot.press

    def lines(self, selector="*"):
        """Each line on the screen, with its place."""
        for widget in self.app.screen.query(selector):
            if not widget.children and widget.region:
                strips = widget.render_lines(widget.region.reset_offset)
                for y, strip in enumerate(strips, widget.region.y):
                    if y < self.app.size.height:
                        yield widget.region.x, y, strip.text

    def text(self, selector="*"):
        return " ".join(" ".join(line for _, _, line in self.lines(selector)).split())

    async def until(self, condition):
        try:
            async with asyncio.timeout(30):
                while not (result := condition()):
                    await asyncio.sleep(0.01)
        except TimeoutError:
            raise AssertionError(f"Still waiting, with this on screen: {self.text()}") from None
        return result

    async def sees(self, *phrases, within="*"):
        """Wait for any of the phrases, and give the first that is shown."""

        def shown():
            text = self.text(within)
            return next((phrase for phrase in phrases if phrase in text), None)

        return await self.until(shown)

    async def click(self, phrase, within="*", times=1):
        await self.sees(phrase, within=within)
        x, y, line = next(found for found in self.lines(within) if phrase in found[2])
        await self.pilot.click(offset=(x + cell_len(line[: line.index(phrase)]), y), times=times)


@asynccontextmanager
async def playing(table=None, size=(80, 24), speed="instant", **preferences):
    app = EightsApp(table, Preferences(speed=speed, **preferences))
    async with app.run_test(size=size, notifications=True) as pilot:
        yield Player(pilot)


@asynccontextmanager
async def on_turn(table, **options):
    async with playing(table, **options) as player:
        await player.until(lambda: player.app.screen.scene.picker)
        await player.sees(" to play", within="#home")
        yield player
