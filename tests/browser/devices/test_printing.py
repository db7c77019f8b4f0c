"""The rule sheet, as it comes out on paper."""

import shutil
import subprocess

import pytest

from eights import Rules
from eights.text.how_to_play import how_to_play
from tests.browser.workshop.steps import upload
from tests.server.process import eventually


def without_spaces(text):
    return "".join(text.split())


def test_a_dark_screen_prints_every_rule_on_one_white_page(new_player):
    if not shutil.which("pdftotext"):
        pytest.skip("This test needs pdftotext and pdftoppm, from Poppler.")
    maker = new_player(color_scheme="dark").open("#/rules")
    upload(maker, "Import", b'name = "Thuis"\nextends = "pesten"')
    maker.sees("Opened Thuis.")
    maker.page.evaluate("() => { window.print = () => (window.isPrinting = true) }")
    maker.click("Print")
    eventually(lambda: maker.page.evaluate("window.isPrinting"))
    pdf = maker.page.pdf(format="A4", print_background=True)

    def read(*command):
        return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout

    text = read("pdftotext", "-raw", "-", "-").decode()
    assert (text.count("\f"), "Import" in text) == (1, False)
    sentences = [line for part in how_to_play(Rules.preset("pesten")) for line in part.sentences]
    assert [line for line in sentences if without_spaces(line) not in without_spaces(text)] == []
    greys = read("pdftoppm", "-gray", "-r", "20", "-")
    assert sum(greys) / len(greys) > 220
