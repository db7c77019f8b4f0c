"""Every language says everything, with the same parameters."""

import json
import os
import re
from itertools import islice
from pathlib import Path
from random import Random

import pytest

import eights
from eights import Card, Rules, presets
from eights.catalogue import ENGLISH, Message, languages, render, speaking, tr
from eights.catalogue.locales import best_language, read_catalog, templates
from eights.catalogue.message import FIELD
from eights.catalogue.update import english_catalog
from eights.text.how_to_play import how_to_play
from eights.text.narration import narrate, needed, reckoning
from tests.pseudo import CODE, write_pseudo
from tests.support import position, random_game, random_play, record, run_eights

TRANSLATED = ("sv", "fr", "de", "nl", "cs", "pl", "pt", "es")
BUILT_IN_FORMS = {"", "text", ",", "quoted", "player", "players", "face"}
LISTS = {"and", "or", "space", "plus", "semicolon"}
each_language = pytest.mark.parametrize("language", TRANSLATED)


@pytest.fixture(scope="module")
def english():
    return {(entry.context, entry.id): entry for entry in english_catalog() if entry.id}


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def parameters(text):
    return {name for name, _ in FIELD.findall(text)}


def test_the_front_ends_use_every_code_of_theirs_and_no_other():
    files = [f for f in Path(eights.__file__).parent.rglob("*") if f.suffix in (".js", ".py")]
    source = "".join(file.read_text("utf-8") for file in files)
    used = set(re.findall(r'"((?:page|terminal|command)\.[\w.]+)"', source))
    built = tuple(re.findall(r'[`"]((?:page|terminal|command)\.[\w.]+)\$?\{', source))
    codes = {re.sub(r"\.(one|other)$", "", code) for code in templates(ENGLISH)}
    theirs = {code for code in codes if code.startswith(("page.", "terminal.", "command."))}
    assert used - theirs == set()
    assert {code for code in theirs - used if not code.startswith(built)} == set()


def test_lists_and_numbers_follow_the_language():
    said = []
    for language in (ENGLISH, "de"):
        with speaking(language):
            total = Message("score.points", count=1200)
            said.append(tr("score.shared", names=("A", "B", "C"), score=total))
    assert said[0] == "A, B and C share the win with 1,200 points."
    assert "A, B und C" in said[1] and "1.200" in said[1]


def test_these_are_the_languages():
    assert set(languages()) == {ENGLISH, *TRANSLATED}


@each_language
def test_every_message_is_translated_with_the_same_parameters(language, english):
    catalog = read_catalog(language)
    entries = {(entry.context, entry.id): entry for entry in catalog if entry.id}
    assert entries.keys() == english.keys(), "Run make translations."
    for key, entry in entries.items():
        assert all(forms(entry.string)) and not entry.fuzzy, key
        # The form for one may spell its number out.
        wanted = [parameters(text) for text in forms(entry.id)]
        for at, text in enumerate(forms(entry.string)):
            assert parameters(text) in (wanted if at == 0 else wanted[-1:]), (key, text)
        if entry.pluralizable:
            assert len(entry.string) == catalog.num_plurals, key


@each_language
def test_a_translation_uses_only_forms_that_exist_where_it_is_shown(language):
    known = {code.split(".")[1] for code in templates(ENGLISH) if code.startswith("form.")}
    for entry in islice(read_catalog(language), 1, None):
        used = {form for text in forms(entry.string) for _, form in FIELD.findall(text)}
        parts = {part for form in used for part in form.lower().split(".")}
        if entry.context.startswith("page."):
            assert used <= {"", "player", "players"}, entry.id
        assert parts <= known | BUILT_IN_FORMS | LISTS, entry.id


@each_language
def test_any_game_can_be_told(language):
    with speaking(language):
        lines = [
            line for p in presets.NAMES for _, part in how_to_play(Rules.preset(p)) for line in part
        ]
        for seed in range(6):
            for game in islice(random_play(random_game(seed), Random(seed)), 150):
                view = game.view(0)
                lines += reckoning(view) if view.round_over else [render(needed(view))]
                lines.append(narrate(view.events[-1], view.rules, view.players, 0, spoken=seed % 2))
            lines += [line for section in how_to_play(game.rules) for line in section.sentences]
        assert set(render(Message("language.games")).split()) < set(presets.NAMES)
    assert not [line for line in lines if "{" in line or "None" in line or " the " in line]


@pytest.mark.parametrize(
    ("language", "corners"),
    [("sv", "E K D Kn"), ("fr", "A R D V"), ("de", "A K D B"), ("nl", "A H V B")],
)
def test_cards_look_as_they_do_at_home_and_are_written_as_everywhere(language, corners):
    cards = tuple(map(Card, ["AS", "KS", "QS", "JS"]))
    with speaking(language):
        assert render(Message("card.list", cards=cards)).replace("♠", "") == corners
        assert position("JS 2C", "KC", pile="6S").view(0).to_dict()["legal_moves"] == ["play JS"]


def test_czech_has_three_plural_forms():
    with speaking("cs"):
        said = [render(Message("score.points", count=count)) for count in (1, 3, 5)]
        assert said == ["1 bod", "3 body", "5 bodů"]
        assert len({tr("page.common.count_cards", count=count)[2:] for count in (1, 3, 5)}) == 3


@pytest.mark.parametrize(
    ("tags", "language"), [(["sv_SE.UTF-8"], "sv"), (["fi-FI", " DE-ch"], "de"), (["C"], "en")]
)
def test_the_first_known_language_is_chosen(tags, language):
    assert best_language(tags) == language


@pytest.mark.slow
def test_people_get_their_locale_and_programs_english_unless_they_ask(tmp_path):
    (tmp_path / "bad.json").write_text(json.dumps(record("2H", "KC", moves=["pass"])))
    swedish = {"env": os.environ | {"LANGUAGE": "", "LC_ALL": "sv_SE.UTF-8"}, "cwd": tmp_path}
    refusal = Message("refusal.pass_playable")

    def in_words(language):
        with speaking(language):
            return render(refusal)

    assert in_words("sv") in run_eights("replay", "bad.json", **swedish).stderr
    for arguments, language in [
        (["replay", "bad.json", "--json"], "en"),
        (["--lang", "fr", "replay", "bad.json", "--json"], "fr"),
    ]:
        answer = json.loads(run_eights(*arguments, **swedish).stdout)
        assert (answer["error"], answer["code"]) == (in_words(language), refusal.code)
    assert "no language 'xx'" in run_eights("rules", "list", "--lang", "xx").stderr


@pytest.mark.slow
def test_the_line_mode_leaves_no_english_in_place(tmp_path):
    environment = {
        "EIGHTS_TRANSLATIONS": str(write_pseudo(tmp_path)),
        "XDG_DATA_HOME": str(tmp_path),
    }
    arguments = ["play", "--plain", "--lang", CODE, "--rules", "pesten", "--name", "Åß"]
    typed = "table\nrules\nhelp\n0\nfold\n" + "1\n" * 2000
    result = run_eights(*arguments, "--seed", "1", input=typed, env=os.environ | environment)
    # The last two lines name a file.
    words = {
        word.strip(".,:()\"'") for line in result.stdout.splitlines()[:-2] for word in line.split()
    }
    left = {word for word in words if word.isascii() and word.isalpha() and not word.isupper()}
    typed_words = [
        "fold",
        "play",
        "draw",
        "pass",
        "table",
        "rules",
        "hint",
        "hints",
        "on",
        "off",
        "back",
        "help",
        "quit",
    ]
    kept = {"Pesten", "Laatste", "kaart", "Bot", "kaj"}  # The last is Esperanto's "and".
    assert (result.returncode, left) == (0, {*kept, *typed_words})
