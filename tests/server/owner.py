"""The owner of a test's server."""

import json

from typer.testing import CliRunner

from eights.cli import app
from tests.server.clients import HTTP, ok


def owner_command(*arguments):
    return CliRunner().invoke(app, ["owner", *map(str, arguments)])


class Owner:
    def __init__(self, server, key=None):
        self.server, self.key = server, key
        if key is None:
            made = json.loads(owner_command("link", "--database", server.database, "--json").stdout)
            self.key, self.link = made["key"], made["link"]

    def send(self, method, path, **details):
        headers = {"Authorization": f"Bearer {self.key}"}
        return HTTP.request(
            method, f"{self.server.url}/api/owner/{path}", headers=headers, **details
        )

    def do(self, method, path, **body):
        return ok(self.send(method, path, json=body or None))

    def get(self, path, **query):
        return ok(self.send("GET", path, params=query))

    def sharing(self, state):
        """What the owner's page is told, if the link is in this state."""
        sharing = self.get("server")["sharing"]
        return sharing if sharing["state"] == state else None
