"""What the page costs to load, and where it can be served from."""

from tests.browser.player import HOST, deal
from tests.nginx import nginx
from tests.server.postgres import free_port

BYTES_SENT = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def test_the_first_screen_and_the_table_together_take_under_150_kb(new_player):
    north = new_player().open()
    north.sees("Play now")
    first_screen = north.page.evaluate(BYTES_SENT)
    north.click("Play now")
    north.holds(5)
    with_table = north.page.evaluate(BYTES_SENT)
    print(f"First screen: {first_screen / 1000:.0f} KB. With a table: {with_table / 1000:.0f} KB.")
    assert 0 < first_screen < with_table < 150_000


def test_the_page_plays_under_a_sub_path_behind_nginx(server, new_player, tmp_path):
    server.arrange(deal("6C 2H", "3C KS"))
    port = free_port()
    base = f"http://{HOST}:{port}/cards/"
    north, south = new_player(base=base), new_player("South")
    requested = []
    north.page.on("request", lambda request: requested.append(request.url))
    with nginx(tmp_path, port, server):
        link = north.make_table()
        assert link.startswith(f"{base}#/t/")
        south.join(link)
        north.click("Deal to 2 players")
        north.play("6C")
        south.sees_top("6C")
    assert [url for url in requested if not url.startswith((base, "data:"))] == []
