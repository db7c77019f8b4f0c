"""What people do on the workshop's screens."""

from pathlib import Path

from playwright.sync_api import expect

PHONE = (360, 740)
DESKTOP = (1280, 800)
# The first report or review on a machine compiles the kernel.
COMPILING_MS = 300_000


def number(player, label):
    return player.page.get_by_role("spinbutton", name=label, exact=True)


def switch(player, label):
    return player.page.get_by_role("switch", name=label)


def choose(player, label):
    player.page.get_by_role("radio", name=label, exact=True).check()


def tap_rank(player, ranks):
    player.page.get_by_role("button", name=f"{ranks},").click()


def upload(player, button, content):
    with player.page.expect_file_chooser() as chooser:
        player.click(button)
    chooser.value.set_files({"name": "file", "mimeType": "text/plain", "buffer": content})


def download(player, button):
    with player.page.expect_download() as saving:
        player.click(button)
    return Path(saving.value.path())


def shared_link(player):
    player.click("Share")
    link = player.page.get_by_label("Link", exact=True).input_value()
    player.click("Copy link")
    player.sees("Link copied.")
    player.click("Close")
    return link


def await_analysis(player, heading):
    expect(player.page.get_by_role("heading", name=heading)).to_be_visible(timeout=COMPILING_MS)


def assert_fits(player):
    """Nothing needs sideways scrolling."""
    assert player.page.evaluate(
        """[document.documentElement, ...document.querySelectorAll(".dialog-body, .panel")]
           .every((box) => box.scrollWidth <= box.clientWidth)"""
    )
