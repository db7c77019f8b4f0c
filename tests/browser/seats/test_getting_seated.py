"""The first screen, the lobby, and latecomers."""

import re

from playwright.sync_api import expect

from tests.browser.player import deal
from tests.server.process import eventually


def test_one_tap_on_the_first_screen_deals_and_the_table_can_be_found_again(new_player):
    north = new_player(size=(360, 560)).open()
    expect(north.button("Play now")).to_be_in_viewport(ratio=1)
    north.click("Play now")
    north.holds(5)
    table = north.page.url
    north.page.get_by_role("link", name="Home").click()
    north.page.get_by_role("link", name="Crazy Eights · Round 1").click()
    expect(north.page).to_have_url(table)
    north.holds(5)


def test_the_choices_on_the_first_screen_reach_the_table(new_player):
    north = new_player().open()
    north.page.get_by_role("radio", name="Vandatta").first.check()
    north.page.get_by_role("button", name="Change").click()
    north.choose("Bots", "4")
    north.choose("Length of game", "3 rounds")
    north.page.get_by_role("radio", name="Colour", exact=True).check()
    north.click("Done")
    north.page.get_by_role("radio", name="Crazy Eights").first.check()
    north.page.get_by_role("radio", name="Vandatta").first.check()
    north.page.reload()
    north.click("Play now")
    north.sees("Round 1 of 3")
    expect(north.page.locator(".seat")).to_have_count(5)
    with north.menu("How to play") as rules:
        expect(rules).to_contain_text("by colour or rank")


def test_kept_house_rules_start_a_table(server, new_player):
    server.arrange(deal("JH 2C", "3S"))
    north = new_player().open()
    rules = {"name": "Jumpy Jacks", "max_players": 2, "cards": {"J": {"skip": True}}}
    north.page.evaluate(
        "rules => import('./lib/house-rules.js').then(m => m.keepRules(rules))", rules
    )
    north.page.reload()
    north.page.get_by_role("radio", name="Jumpy Jacks").check()
    north.click("Play now")
    north.play("JH")
    north.hears("misses a turn.")


def test_the_link_is_copied_on_plain_http_and_seats_a_friend_in_one_tap(new_player):
    north = new_player()
    link = north.make_table()
    assert north.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    north.click("Copy link")
    north.sees("Link copied.")
    north.open()
    pasted = north.page.get_by_label("Have a table's code?")
    pasted.evaluate("input => input.removeAttribute('maxlength')")
    pasted.press("ControlOrMeta+v")
    expect(pasted).to_have_value(link)

    south = new_player(size=(360, 560)).open(link)
    expect(south.button("Take a seat")).to_be_in_viewport(ratio=1)
    south.click("Take a seat")
    expect(south.button("Rename Player 2")).to_be_visible()
    expect(south.page.locator(".avatar")).to_have_text(["P1", "P2"])


def test_a_code_read_aloud_finds_the_table_and_wrong_ones_say_so(new_player):
    north, south = new_player(), new_player().open()
    link = north.make_table()
    code = north.page.locator(".table-code").inner_text().lower().replace("\n", " ")
    box = south.page.get_by_label("Have a table's code?")
    box.fill("nope")
    box.press("Enter")
    expect(south.page.get_by_role("alert")).to_contain_text("code")
    box.fill(code)
    south.click("Join")
    expect(south.page).to_have_url(link)
    for route in ("#/t/0123abcd", "#/t/..%2F", "#/nowhere"):
        south.open().sees("Play now")
        south.open(route).sees("That did not open")


def test_the_host_runs_the_lobby_and_everyone_reads_the_rules_in_force(new_player):
    north, south = new_player(), new_player("South")
    south.join(north.make_table())
    north.click("Add a bot")
    north.page.get_by_label("Level of").select_option(label="Expert")
    north.choose("Game", "Vandatta")
    expect(south.page.locator("b", has_text="Vandatta")).to_be_visible()
    north.choose("Cards dealt", "5 cards")
    north.choose("Turn timer", "30 seconds")
    south.page.get_by_text("Read the rules in force").click()
    for fact in ("Bot · Expert", "players get 5 cards each", "30 seconds"):
        south.sees(fact)
    expect(north.page.get_by_role("switch", name="Hints")).to_be_checked()
    expect(south.page.get_by_role("combobox")).to_have_count(0)

    north.click("Remove South", "Remove")
    south.sees("removed")
    south.click("Take a seat")
    south.sees("This table is locked")
    north.sees("Deal to 2 players")


def test_a_change_that_is_refused_is_explained_and_undone(new_player):
    north = new_player()
    north.sit_at("vandatta-traditional", bots=["greedy"] * 8, start=False)
    north.choose("Game", "Crazy Eights")
    north.sees("7 players")
    expect(north.page.get_by_label("Game", exact=True)).to_have_value("vandatta-traditional")


def test_a_latecomer_watches_and_takes_a_bots_seat_with_consent(server, new_player):
    server.arrange(deal("6C 2H", "3C KS"))
    north, west = new_player(), new_player()
    west.open(north.sit_at(bots=["greedy"])).sees("You are watching.")
    assert west.hand() == []
    for answer in ("Decline", "Allow"):
        west.click("Ask to join")
        west.page.get_by_label("Your name").fill("West")
        west.page.get_by_role("button", name="2 cards, 0 points").click()
        west.sees("Waiting for the host")
        north.click(answer)
        if answer == "Decline":
            west.sees("declined")
    west.holds(2)
    north.play("6C")
    west.play("3C")
    west.click("React", "Well played")
    north.sees("Well played")
    north.hears("West: Well played")


def test_options_stored_by_the_first_release_still_apply(new_player):
    north = new_player().open()
    stored = '{"game": "vandatta", "changes": {"rounds": 3}, "opponents": 1, "level": "random"}'
    north.page.evaluate("setup => localStorage['eights.setup'] = setup", stored)
    north.page.reload()
    north.sees("Against 1 bot, easy, your options")
    north.click("Play now")
    north.sees("Round 1 of 3")


def test_a_name_being_typed_survives_changes_in_the_lobby(new_player):
    north, south = new_player("North"), new_player()
    south.open(north.make_table()).sees("invites you to Crazy Eights")
    expect(south.page.locator(".join h2")).to_contain_text("North")
    south.page.get_by_label("Your name").press_sequentially("Be ")
    north.click("Add a bot")
    north.choose("Game", "Vandatta")
    south.sees("invites you to Vandatta")
    south.page.keyboard.type("a")
    expect(south.page.get_by_label("Your name")).to_have_value("Be a")


def test_a_full_table_says_how_to_seat_more(new_player):
    north = new_player()
    north.sit_at(bots=["greedy"] * 6, start=False)
    north.sees("this game seats 7. To seat more, choose")
    expect(north.button("Add a bot")).to_have_count(0)


def test_pass_and_play_offers_only_the_seats_that_fit(new_player):
    family = new_player().open()
    family.click("Pass and play")
    family.choose("Bots", "5")
    family.choose("People", "5")
    expect(family.page.get_by_label("Bots").locator("option")).to_have_text(["0", "1", "2"])
    family.click("Deal")
    expect(family.page.locator(".seat")).to_have_count(7)


def test_your_tables_give_the_time_and_score_and_can_be_cleared(server, new_player):
    server.arrange(deal("6C", "KD"))
    north = new_player()
    north.sit_at({"rounds": 1, "name": "Short"}, bots=["greedy"])
    north.play("6C")
    north.sees("Rematch")
    north.sit_at("vandatta", bots=["greedy"])
    rows = north.open().page.locator(".your-tables a")
    expect(rows).to_contain_text(["Vandatta · Round 1", "Short · Finished"])
    expect(rows.last).to_contain_text(re.compile(r"(Just now|minutes? ago) · 0 points"))
    held = []  # Neither is answered until both have been asked for.
    north.page.route("**/actions?*", lambda route: held.append(route))
    north.click("Clear Short", "Clear Vandatta", "Leave")
    eventually(lambda: rows.count() == len(held) == 2)
    for route in held:
        route.continue_()
    expect(rows).to_have_count(0)
    assert north.page.evaluate("localStorage['eights.tokens']") == "[]"


def test_back_closes_a_sheet_and_then_leaves_the_table(new_player):
    north = new_player().open()
    north.click("Play now", "Menu", "How to play")
    north.page.go_back()
    expect(north.page.get_by_role("dialog")).to_have_count(0)
    north.holds(5)
    north.click("Scores", "Close")
    north.page.go_back()
    north.sees("Play now")
