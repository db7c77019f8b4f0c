"""The first screen, the lobby, and latecomers."""

from playwright.sync_api import expect

from tests.browser.player import deal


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
    north.page.get_by_role("radio", name="Colour").check()
    north.click("Done")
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
    for fact in ("Expert bot", "players get 5 cards each", "30 seconds"):
        south.sees(fact)
    expect(north.page.get_by_role("switch", name="Hints")).not_to_be_checked()
    expect(south.page.get_by_role("combobox")).to_have_count(0)

    north.click("Remove South", "Remove")
    south.sees("Take a seat")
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
        west.click("Take a bot's seat")
        west.page.get_by_label("Your name").fill("West")
        west.page.get_by_role("button", name="2 cards, 0 points").click()
        west.sees("Waiting for the host")
        north.click(answer)
    west.holds(2)
    north.play("6C")
    west.play("3C")
    west.click("React", "Well played")
    north.sees("Well played")
    north.hears("West: Well played")
