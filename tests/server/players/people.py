import time
from dataclasses import dataclass, replace

from tests.server.clients import HTTP, Member, ok, sql
from tests.server.process import eventually

ONE_ROUND = {"extends": "vandatta", "rounds": 1}


@dataclass(frozen=True)
class Person:
    base: str
    player: str
    key: str
    name: str

    @classmethod
    def new(cls, server, name, **details):
        made = ok(HTTP.post(f"{server.url}/api/players", json={"name": name, **details}))
        return cls(server.url, name=name, **made)

    def via(self, server):
        return replace(self, base=server.url)

    def ask(self, method, path="me", **body):
        headers = {"Authorization": f"Bearer {self.key}"}
        return HTTP.request(method, f"{self.base}/api/{path}", json=body or None, headers=headers)

    def get(self, path="me"):
        return ok(self.ask("GET", path))

    def host(self, **request):
        request = {"name": self.name, "rules": ONE_ROUND, "player_key": self.key} | request
        return Member.host(self.base, **request)

    def join(self, member, **details):
        return member.invite(self.name, player_key=self.key, **details)

    def queue(self, preset="american-8", players=2, **details):
        return ok(self.ask("POST", "queue", preset=preset, players=players, **details))

    def match(self, *wanted, **details):
        """Ask until there is a table."""
        return eventually(lambda: (found := self.queue(*wanted, **details))["table"] and found)

    def seat(self, match):
        return Member(self.base, match["table"], match["token"])


def north_wins(north):
    """With the arranged deal, at a table of two."""
    ok(north.move("play 6S 6C call"))


def game_between(first, second):
    north = first.host()
    south = second.join(north)
    ok(north.post("/start"))
    return north, south


def rated_game(preset, *people):
    """Their seats, in order, once all have come to the table."""
    for person in people:
        person.queue(preset, len(people))
    members = [person.seat(person.match(preset, len(people))) for person in people]
    for member in members:
        member.view()
    return members


def give_rating(server, person, preset, mu, sigma=1, days_ago=0):
    row = "(:player, :preset, :mu, :sigma, 9, false, :ordinal, :at)"
    values = {
        "mu": mu,
        "sigma": sigma,
        "ordinal": mu - 3 * sigma,
        "at": time.time() - days_ago * 86400,
    }
    sql(
        server.database,
        f"INSERT INTO ratings VALUES {row}",
        player=person.player,
        preset=preset,
        **values,
    )
