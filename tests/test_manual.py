"""The manual's examples and links, held to the product."""

import json
import re
from pathlib import Path

import pytest

from eights import Rules, load_rules, presets
from eights.engine.record import from_record
from eights.engine.rules.file import parse_rules
from eights.engine.rules.settings import CardRule
from eights.engine.rules.warnings import idle_keys
from eights.text.reference import with_tables
from tests.support import position

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def anchors(path):
    headings = re.findall(r"^#+ (.*)", page(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page(path)):
        target = path.parent / file if file else path
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), anchor


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_a_page_with_commands_says_how_to_get_them(path):
    if re.search(r"(`|^|\| )eights [a-z]", page(path), re.MULTILINE):
        assert "#the-eights-command" in page(path) or "## The `eights` command" in page(path)


def test_the_example_files_are_the_ones_shown():
    assert page("examples/first_card_bot.py") in page("docs/formats.md")
    assert page("examples/join_table.py") in page("docs/formats.md")
    assert page("examples/family.toml") in page("docs/house-rules.md")
    assert load_rules(ROOT / "examples/family.toml").rounds == 3


def test_the_example_record_gives_the_position_shown():
    record, replayed = re.findall(r"```json\n(.*?)```", page("docs/formats.md"), re.DOTALL)
    shown, _ = json.JSONDecoder().raw_decode(replayed)
    view = from_record(json.loads(record)).view(1).to_dict()
    assert all(view[key] == shown[key] for key in shown.keys() - {"file", "hands"})


def test_every_setting_and_view_key_is_described():
    assert with_tables(page("docs/house-rules.md")) == page("docs/house-rules.md"), "make reference"
    for key in (*Rules.model_fields.keys() - {"cards"}, *CardRule.model_fields):
        assert f"| `{key}` |" in page("docs/house-rules.md")
    for key in position("2H", "KC").view(0).to_dict():
        assert f"`{key}`" in page("docs/formats.md")


def test_the_recipes_are_rules_in_which_every_key_does_something():
    section = page("docs/house-rules.md").split("## Recipes")[1].split("##")[0]
    recipes = list(filter(None, (re.findall("`(.*?)`", line) for line in section.splitlines())))
    assert len(recipes) > 5
    for lines in recipes:
        assert idle_keys(parse_rules("\n".join(lines).encode()), presets.DEFAULT) == {}


def test_every_game_is_described():
    assert all(f"`{preset}`" in page("docs/rules.md") for preset in presets.NAMES)
