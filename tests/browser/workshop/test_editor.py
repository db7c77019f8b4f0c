import json
import re
import subprocess
import sys

import pytest
import tomli_w
from playwright.sync_api import expect

from eights import Rules, load_rules
from eights.engine.cards import RANKS, STANDARD_DECK
from eights.engine.rules.settings import CardRule, Settings
from tests.browser.player import deal
from tests.browser.workshop.steps import (
    DESKTOP,
    PHONE,
    assert_fits,
    await_analysis,
    choose,
    download,
    number,
    shared_link,
    switch,
    tap_rank,
    upload,
)


@pytest.fixture
def maker(new_player):
    return new_player(size=PHONE).open("#/rules")


def import_rules(player, **keys):
    upload(player, "Import", tomli_w.dumps(keys).encode())
    player.sees(f"Opened {keys['name']}.")


def start_from(player, name):
    player.click("Start from…", name)
    # Until it closes, what is typed behind it goes nowhere.
    expect(player.page.get_by_role("dialog")).to_have_count(0)


def tick(player, group, name):
    boxes = player.page.get_by_role("group", name=group)
    boxes.get_by_role("checkbox", name=name, exact=True).check()


def kept(player):
    """The saved rules, by name."""
    stored = json.loads(player.page.evaluate("localStorage['eights.house-rules']"))
    return {entry["rules"]["name"]: Rules.from_dict(entry["rules"]) for entry in stored}


def save_sunday(maker):
    maker.page.get_by_label("Name", exact=True).fill("Sunday")
    number(maker, "Cards each").fill("6")
    maker.sees("Saved in this browser as you go.")


def shown_by_command(path):
    command = [sys.executable, "-m", "eights", "rules", "show", path, "--json"]
    return json.loads(subprocess.check_output(command))


def test_invented_rules_are_reported_on_shared_and_played(maker, new_player, server):
    tap_rank(maker, "Jacks")
    switch(maker, "Skip").check()
    maker.click("Done")
    tap_rank(maker, "Queens")
    choose(maker, "Queen of spades")
    number(maker, "Next player draws").fill("5")
    maker.click("Done")
    choose(maker, "How to play")
    maker.sees("A Jack: the next player misses a turn.")
    maker.sees("The Queen of spades: the next player draws 5 cards")

    choose(maker, "Balance")
    await_analysis(maker, "Who wins rounds")
    maker.sees("No warnings")
    figures = maker.page.get_by_role("row", name="Moves in a round").get_by_role("cell")
    expect(figures).to_have_text([re.compile(r"[\d.]+–[\d.]+$")] * 2)
    expect(maker.page.get_by_role("columnheader", name="Crazy Eights").first).to_be_visible()

    server.arrange(deal("JS QS 2H", "3C 4C", pile="6S"))
    host = new_player("North").open(shared_link(maker))
    host.click("Play", "Make a table for friends", "Continue")
    guest = new_player("South").join(host.page.get_by_label("Link to this table").input_value())
    host.page.get_by_role("button", name="Deal").click()
    expect(host.card("JS")).to_contain_text("SKIP")
    expect(host.card("QS")).to_contain_text("+5")
    host.play("JS")
    guest.sees("You miss a turn.")
    host.play("QS")
    guest.holds(2 + 5)


def test_every_setting_has_a_control(maker):
    def keys(place):
        expect(maker.page.locator(f"{place} .setting").first).to_be_visible()
        rows = maker.page.locator(f"{place} .setting")
        return set(rows.evaluate_all("rows => rows.map(row => row.dataset.key)"))

    assert keys("main") == set(Settings.model_fields) - {"name", "cards"}
    tap_rank(maker, "Aces")
    assert keys("dialog") == set(CardRule.model_fields)


def test_each_kind_of_control_reaches_the_exported_file(maker):
    start_from(maker, "Vandatta")
    maker.page.get_by_label("Name", exact=True).fill('Sunday <b>"rules"</b>')
    maker.click("Cards each: fewer", "Cards each: fewer")
    choose(maker, "Colour")
    switch(maker, "Stacks").uncheck()
    tap_rank(maker, "Kings")
    choose(maker, "King of hearts")
    maker.page.get_by_label("More: Card").click()
    choose(maker, "You must draw")
    tick(maker, "Cannot be played on", "Queen")
    maker.click("Done")
    expected = Rules.preset("vandatta").changed(
        {"name": 'Sunday <b>"rules"</b>', "hand": 5, "hand_for_two": 7}
        | {"match_by": "colour", "stacking": False}
        | {"cards": {"KH": {"finish": "draws", "not_on": ["Q"]}}}
    )
    assert load_rules(download(maker, "Export")) == expected


def test_a_file_from_the_command_line_comes_back_unchanged(maker, tmp_path):
    file = tmp_path / "bare.toml"
    file.write_text('extends = "none"\nhand = 4\n[cards]\n2.points = 7\n"10H".wild = true\n')
    upload(maker, "Import", file.read_bytes())
    expect(number(maker, "Cards each when two play")).to_have_value("4")
    assert shown_by_command(download(maker, "Export")) == shown_by_command(file)


def test_a_damaged_link_or_file_leaves_the_rules_as_they_were(maker):
    number(maker, "Cards each").fill("6")
    link = shared_link(maker)
    number(maker, "Cards each").fill("3")
    before = download(maker, "Export").read_text()

    maker.open(link[:-9])
    maker.sees("This link is damaged or cut short.")
    upload(maker, "Import", b"hand = 4\nrounds = -1")
    maker.sees("rounds: must be a whole number from 0 to 1,000.")
    expect(number(maker, "Cards each")).to_have_value("3")
    assert download(maker, "Export").read_text() == before


def test_a_conflict_is_explained_beside_its_control_until_it_is_settled(maker):
    number(maker, "Score to play to").fill("0")
    expect(number(maker, "Score to play to")).to_have_accessible_description(
        re.compile("The game would never end")
    )
    maker.page.reload()
    maker.click("Show the conflict")
    expect(number(maker, "Score to play to")).to_be_focused()
    number(maker, "Number of rounds").fill("3")
    expect(maker.button("Play")).to_be_visible()

    tap_rank(maker, "Jacks")
    switch(maker, "Go again").check()
    switch(maker, "Skip").check()
    expect(switch(maker, "Skip")).to_have_accessible_description(re.compile("One card cannot"))
    maker.click("Reset")
    expect(maker.page.get_by_role("alert")).to_have_count(0)


def test_rules_stay_in_the_browser_until_deleted(maker):
    maker.page.get_by_label("Name", exact=True).fill("Sunday")
    number(maker, "Cards each").fill("6")
    start_from(maker, "Vandatta")
    expect(number(maker, "Cards each")).to_have_value("7")
    maker.open()
    maker.sees("Sunday")
    start_from(maker.open("#/rules"), "Edit Sunday")
    expect(number(maker, "Cards each")).to_have_value("6")
    maker.click("Start from…", "Delete Sunday", "Delete")
    expect(maker.button("Sunday")).to_have_count(0)
    expect(number(maker, "Cards each")).to_have_value("5")


def test_starting_from_saved_rules_makes_a_copy_with_a_name_of_its_own(maker):
    save_sunday(maker)
    start_from(maker, "Sunday")
    maker.sees("A change will be saved as a copy.")
    number(maker, "Cards each").fill("4")
    maker.sees("Saved in this browser as you go.")
    maker.page.get_by_label("Name", exact=True).fill("sunday")
    maker.sees("Saved in this browser as sunday 2.")
    assert {name: rules.hand for name, rules in kept(maker).items()} == {"Sunday": 6, "sunday 2": 4}


def test_two_tabs_keep_each_others_edits(maker):
    save_sunday(maker)
    other = maker.context.new_page()
    other.goto(maker.page.url)
    other.get_by_role("spinbutton", name="Number of rounds", exact=True).fill("3")
    expect(number(maker, "Number of rounds")).to_have_value("3")
    number(maker, "Cards each").fill("4")
    expect(other.get_by_role("spinbutton", name="Cards each", exact=True)).to_have_value("4")
    assert [(rules.hand, rules.rounds) for rules in kept(maker).values()] == [(4, 3)]


def test_an_edit_made_offline_says_so_and_overwrites_nothing_when_it_is_saved(maker):
    save_sunday(maker)
    other = maker.context.new_page()
    other.goto(maker.page.url)
    rounds = other.get_by_role("spinbutton", name="Number of rounds", exact=True)
    expect(rounds).to_be_visible()
    maker.page.route("**/rules/describe*", lambda route: route.abort())
    number(maker, "Cards each").fill("4")
    maker.sees("Not saved yet: the server cannot be reached.")
    rounds.fill("3")
    expect(other.get_by_text("Saved in this browser as you go.")).to_be_visible()
    maker.page.unroute("**/rules/describe*")
    maker.sees("yours are saved as Sunday 2.")
    saved = {name: (rules.hand, rules.rounds) for name, rules in kept(maker).items()}
    assert saved == {"Sunday": (6, 3), "Sunday 2": (4, 0)}


def test_a_draft_and_twin_names_from_the_first_release_open(maker):
    draft = {"preset": "vandatta", "rules": Rules.preset("vandatta").to_dict() | {"hand": 4}}
    twins = [{"id": id, "rules": {"name": "Ours", "extends": "vandatta"}} for id in "ab"]
    maker.sees("Change anything")
    for key, value in {"draft": draft, "house-rules": twins}.items():
        maker.page.evaluate(f"value => localStorage['eights.{key}'] = value", json.dumps(value))
    maker.page.reload()
    expect(number(maker, "Cards each")).to_have_value("4")
    expect(number(maker, "Jokers")).to_have_value("0")
    start_from(maker, "Ours 2")


def test_a_national_game_is_changed_with_the_new_keys_and_idle_ones_are_pointed_out(maker):
    start_from(maker, "Mau-Mau")
    expect(maker.page.locator(".tile")).to_have_count(8)
    number(maker, "Jokers").fill("1")
    maker.page.get_by_label("What you call", exact=True).fill("Miau")
    tick(maker, "Leave out", "9")
    tap_rank(maker, "8s")
    switch(maker, "The draw can be passed on").check()
    expect(switch(maker, "The draw can be passed on")).to_have_accessible_description(
        re.compile("list the cards that answer it")
    )
    switch(maker, "The draw can be passed on").uncheck()
    tick(maker, "Can be answered with", "joker")
    maker.page.get_by_text("Single cards").click()
    tick(maker, "Can be answered with", "8 of hearts")
    maker.click("Done")
    assert load_rules(download(maker, "Export")) == Rules.preset("mau-mau").changed(
        {"name": "House rules", "jokers": 1, "call_word": "Miau", "without": [2, 3, 4, 5, 6, 9]}
        | {"cards": {"8": {"answered_by": ["joker", "8H"]}}}
    )


def test_the_rule_sheet_gives_the_points_of_the_decks_ranks_and_of_single_cards(maker):
    import_rules(maker, name="Ours", extends="mau-mau", cards={"QS": {"points": 13}})
    points = maker.page.locator(".rule-sheet td")
    expect(points).to_have_text(["11", "7", "8", "9", "10", "20", "3", "4", "13"])


def test_the_report_follows_an_edit_that_breaks_the_game(new_player):
    maker = new_player(size=DESKTOP).open("#/rules")
    choose(maker, "Balance")
    await_analysis(maker, "Who wins rounds")
    maker.page.get_by_label("More: Scoring").click()
    number(maker, "Longest round").fill("4")
    maker.sees("Rounds never end")


def test_the_rule_sheet_is_one_page_however_much_there_is_to_say(maker):
    every_card = {
        str(card): {"points": at, "wild": True, "reverse": True, "finish": "draws"}
        | {"next_draws": at % 10 + 1, "others_draw": at // 10 + 1, "answerable": True}
        | {"not_on": RANKS[:12], "again": False}
        for at, card in enumerate(STANDARD_DECK)
    }
    for count in (0, 6, 52):
        cards = dict(list(every_card.items())[:count])
        import_rules(maker, name=f"{count} {'Wide ' * 11}W", extends="vandatta", cards=cards)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", maker.page.pdf(format=paper))) == 1
    maker.page.emulate_media(media="print")
    expect(maker.page.locator(".rule-sheet")).to_contain_text("The King of spades: wild")
    expect(maker.page.locator(".rule-sheet")).to_be_visible()
    expect(maker.button("Print")).to_be_hidden()


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_the_editor_fits_and_is_accessible(new_player, axe, size, scheme):
    maker = new_player(size=size, color_scheme=scheme).open("#/rules")

    def check():
        assert_fits(maker)
        axe(maker.page)

    import_rules(maker, name="W" * 60, hand=13, cards={"J": {"skip": True, "wild": True}})
    maker.click("Save")
    choose(maker, "Balance")
    maker.page.get_by_label("Table").select_option("2")
    await_analysis(maker, "Who wins rounds")
    check()
    maker.page.reload()
    maker.click("Start from…")
    check()
    maker.click("Close")
    tap_rank(maker, "Jacks")
    switch(maker, "Go again").check()
    maker.page.get_by_label("More: Card").click()
    maker.sees("One card cannot")
    check()
    maker.click("Done")
    check()
