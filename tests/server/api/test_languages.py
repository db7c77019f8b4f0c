"""Each client reads its own language, at one table too."""

import pytest
from babel.messages import Catalog

from eights.catalogue.update import write_catalog
from tests.server.clients import HTTP, ok, refusal
from tests.server.conftest import ARRANGED, north_and_south
from tests.server.process import serve

BY_CODE = {
    "event.player.played": "{name} ludas {cards}.",
    "form.suit.S": "pikoj",
    "words.card": "{value:label}",
    "seat.removed": "La gastiganto forigis vin.",
    "table.host_only": "Nur la gastiganto povas.",
    "page.common.done": "Farite",
    "record.newer": "Tro nova.",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, catalog = tmp_path_factory.mktemp("languages"), Catalog("eo", fuzzy=False)
    for code, text in BY_CODE.items():
        catalog.add(code, text, context=code)
    catalog.add(("card", "cards"), ("karto", "kartoj"), context="page.common.count_cards")
    write_catalog(catalog, folder)
    for name in ("pt-BR", "zh_TW", "copy of sv"):
        (folder / f"{name}.po").write_text(
            f'msgctxt "page.common.done"\nmsgid "Done"\nmsgstr "Done in {name}"\n'
        )
    with serve(folder, deals=[ARRANGED], env={"EIGHTS_TRANSLATIONS": str(folder)}) as running:
        yield running


def test_the_page_gets_its_own_words_in_the_best_language(server):
    words = ok(HTTP.get(f"{server.url}/api/languages/tlh,eo-XX,en"))
    assert words["code"] == "eo" and {"code": "eo", "name": "Esperanto"} in words["languages"]
    assert all(code.startswith("page.") for code in words["messages"])
    codes = ("done", "count_cards.one", "count_cards.other", "cancel")
    said = [words["messages"][f"page.common.{code}"] for code in codes]
    assert said == ["Farite", "karto", "kartoj", "Cancel"]
    assert (words["suits"]["S"], words["cards"]["AS"]) == ("pikoj", "A♠")
    english = ok(HTTP.get(f"{server.url}/api/languages/tlh"))
    assert (english["code"], english["indices"]["Q"]) == ("en", "Q")


@pytest.mark.parametrize(
    ("asked", "code", "file"),
    [
        ("pt-br", "pt-BR", "pt-BR"),
        ("zh_TW", "zh-Hant-TW", "zh_TW"),
        ("zh,sv", "zh-Hant-TW", "zh_TW"),
    ],
)
def test_a_catalogue_may_be_for_one_country(server, asked, code, file):
    words = ok(HTTP.get(f"{server.url}/api/languages/{asked}"))
    assert (words["code"], words["messages"]["page.common.done"]) == (code, f"Done in {file}")


def test_routes_and_their_jobs_speak_english_unless_asked(server):
    _, south = north_and_south(server)
    asked, unasked = south.post("/start?lang=eo"), south.post("/start")
    assert refusal(asked) == (403, "Nur la gastiganto povas.")
    assert refusal(unasked) == (403, "Only the host can do that.")
    assert asked.json()["code"] == unasked.json()["code"] == "table.host_only"
    for route in ("replay", "replay?lang=eo"):
        answer = HTTP.post(f"{server.url}/api/workshop/{route}", json={"format": 99})
        assert (refusal(answer)[1] == "Tro nova.") == ("eo" in route)


def test_one_table_is_told_in_several_languages(server):
    north, south = north_and_south(server)
    ok(north.post("/start"))
    with south.socket(lang="eo") as one, south.socket() as other:
        one.until(), other.until()
        ok(north.post("/moves?lang=eo", move="play 6S", version=1))
        for socket, sentence, name in (
            (one, "North ludas 6♠.", "6♠"),
            (other, "North plays 6♠.", "6 of spades"),
        ):
            state = socket.until(lambda state: state["version"] == 2)
            assert sentence in [entry["text"] for entry in state["log"]]
            assert state["rules"]["cards"]["6S"]["name"] == name
        assert one.ask("start")["detail"] == "Nur la gastiganto povas."
        ok(north.act("remove", seat=1))
        assert one.closing() == (4401, "La gastiganto forigis vin.")
        assert other.closing() == (4401, "The host removed you from this table.")
