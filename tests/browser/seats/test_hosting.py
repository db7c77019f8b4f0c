"""A host at the owner's page, and relatives who come through a tunnel."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import deal
from tests.browser.screens import CUT_OFF
from tests.server.owner import Owner
from tests.server.process import eventually, serve
from tests.server.sharing.internet import LASTING, QUICK, internet


@pytest.fixture
def outside(tmp_path):
    with internet(tmp_path / "internet") as running:
        yield running


@pytest.fixture
def home(outside, tmp_path):
    deals = [deal("2H 3H", "4H 5H", "7H 9H")]
    with serve(tmp_path, env=outside.env, deals=deals) as server:
        yield server


def open_owners_page(new_player, server, key, **options):
    host = new_player("Mum", base=f"http://localhost:{server.port}/", **options)
    host.open(f"#/owner/{key}").sees("only this computer")
    assert key not in host.page.url
    return host


def link_in(person, label):
    return person.page.get_by_role("textbox", name=label).input_value()


def tap_row(host, text):
    host.page.locator(".owner-list button").filter(has_text=text).last.click()


def sunday(new_player, host, outside, look):
    """The family page's steps, from the owner's page on. `look` is given each new screen."""
    host.click("Share on the internet")
    assert link_in(host, "Link to your server") == f"{outside.address(QUICK)}#/"
    look(host.page)
    host.page.get_by_role("link", name="Play").click()
    link = host.make_table()
    gran, grandpa = (new_player(name, base=outside.address(QUICK)) for name in ("Gran", "Grandpa"))
    gran.join(link)
    expect(host.page.get_by_role("switch", name="Bots stand in")).not_to_be_checked()
    expect(host.page.get_by_role("switch", name="Hints")).to_be_checked()
    host.page.locator(".lobby-footer .button").click()

    grandpa.open(link).click("Ask to join")
    grandpa.page.get_by_label("Your name").fill("Grandpa")
    look(grandpa.page)
    grandpa.click("Ask the host to start again with me")
    host.sees("wants to join")
    look(host.page)
    host.click("Start again")
    expect(grandpa.page.locator("[data-held]").first).to_be_visible()
    family = (host, gran, grandpa)
    for person in family:
        expect(person.seat(2)).to_be_visible()

    def is_round_over():
        for person in family:
            if person.page.locator(".table[data-your-turn]").count():
                person.take_any_step()
        return gran.page.locator(".results").is_visible()

    eventually(is_round_over, seconds=120)
    look(gran.page)
    return gran


def test_a_family_plays_through_a_tunnel_and_comes_back_at_a_new_address(
    new_player, home, outside, axe
):
    def look(page):
        axe(page)
        assert page.evaluate(CUT_OFF) == []

    host = open_owners_page(new_player, home, Owner(home).key)
    sunday(new_player, host, outside, lambda page: None)

    outside.set(deleted=True)
    host.open().page.locator("[href='#/owner']").click()
    host.sees("The address has changed")
    look(host.page)
    tap_row(host, "Gran\u2069" + "0 games")
    look(host.page)
    host.click("Personal link", "Personal link")
    personal = link_in(host, "Personal link")
    look(host.page)
    gran = new_player(base=outside.address(QUICK.replace("1", "2"))).open(personal)
    gran.click("Use it")
    gran.page.locator(".your-tables a").click()
    gran.sees("goes out.")
    host.click("Close")
    host.sees("Here now: \u2068Gran")

    tap_row(host, "Crazy Eights")
    host.click("Close the table", "Close the table")
    gran.sees("owner closed this table"), gran.sees("You are watching.")
    assert "a bot has the seat" not in gran.page.locator("main").inner_text()


def test_the_owner_sets_up_a_server_for_members_and_restores_it(
    new_player, home, outside, tmp_path
):
    outside.set(signed_in=True)
    host = open_owners_page(new_player, home, Owner(home).key, size=(1280, 800))
    with host.page.expect_download() as download:
        host.click("Download a backup")
    download.value.save_as(backup := tmp_path / "backup.db")
    host.page.get_by_label("The server's name").fill("The Novaks")
    host.click("Save")
    host.choose("The server's own game", "Pesten")
    host.page.get_by_role("switch", name="Members only").check()
    host.click("Share on the internet")
    expect(host.button("Replace the invitation")).to_be_visible()

    tom = new_player("Tom", base=outside.address(LASTING)).open()
    expect(tom.page.locator(".games label").first).to_contain_text("PestenThe Novaks")
    tom.click("Play now")
    tom.sees("for members")
    tom.open(link_in(host, "Link to your server")).page.wait_for_url("**/#/")
    tom.click("Play now")
    expect(tom.page.locator(".table")).to_be_visible()

    host.page.locator("[type=file]").set_input_files(backup)
    host.page.get_by_role("dialog").get_by_role("button", name="Restore a backup").click()
    host.sees("The backup is restored")
    host.click("Close")
    expect(host.page.get_by_role("switch", name="Members only")).not_to_be_checked()
    tom.sees("There is no such table")


def test_the_app_says_that_the_server_is_off_and_opens_again_by_itself(new_player, home, outside):
    outside.set(signed_in=True)
    owner = Owner(home)

    def share():
        owner.do("PUT", "sharing")
        eventually(lambda: owner.sharing("up"))

    share()
    # Through the proxy, which answers 502 in the server's place, and with nothing in between.
    bases = (outside.address(LASTING), f"http://localhost:{home.port}/")
    people = [new_player(base=base, locale="sv").open("#/profile") for base in bases]
    for person in people:
        person.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    words = people[1].learn("sv").word("The game cannot be reached")
    home.stop()
    for person in people:
        person.page.reload()
        expect(person.page.locator("html[lang=sv] h1")).to_have_text(words)
    home.start()
    share()
    for person in people:
        expect(person.page.locator(".page-head")).to_be_visible()
        assert person.page.url.endswith("#/profile")
