from dataclasses import dataclass, replace

from tests.server.clients import HTTP, Member, ok

ONE_ROUND = {"extends": "vandatta", "rounds": 1}


@dataclass(frozen=True)
class Person:
    base: str
    player: str
    key: str
    name: str

    @classmethod
    def new(cls, server, name):
        made = ok(HTTP.post(f"{server.url}/api/players", json={"name": name}))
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

    def queue(self, preset="american-8", players=2):
        return ok(self.ask("POST", "queue", preset=preset, players=players))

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
