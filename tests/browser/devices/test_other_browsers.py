"""A whole game in Firefox and in WebKit, which Playwright cannot drive as Debian builds them."""

import os
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By

from tests.browser.player import deal
from tests.server.process import eventually, serve

# The page may change between finding a control and pressing it. The next look finds the new one.
PAGE_CHANGED = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.NoSuchElementException,
    exceptions.StaleElementReferenceException,
)
# Played first card first, it takes a draw and a named suit, and the person goes out.
DEAL = deal("2C 9C", "3C 4C 5C KD QD", stock="8S 4D 5D 7D")
WATCH_FOR_ERRORS = """
  window.errors = [];
  addEventListener("error", ({ message }) => errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
"""
NEXT_CONTROL = """
  const table = ".table[data-your-turn]:not([data-sending], [inert])";
  return [
    ".suit-picker [data-suit]",
    `${table}:has(.held[aria-pressed=true]) .actions .primary`,
    `${table} [data-playable]`,
    `${table} .actions [aria-keyshortcuts=D][aria-disabled=false]`,
  ].map((selector) => document.querySelector(selector)).find(Boolean) ?? null;
"""


def program(*names):
    path = next(filter(None, map(shutil.which, names)), None)
    return path or pytest.skip(f"This test needs {names[0]} on PATH.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield browser


@contextmanager
def webkit():
    driver = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with virtual_display() as display:
        service = webdriver.WebKitGTKService(driver, env=os.environ | {"DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as browser:
            yield browser


@contextmanager
def virtual_display():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def press(browser, label):
    """A press that follows another too closely is dropped, so press until the button has gone."""

    def buttons():
        found = browser.find_elements(By.XPATH, f'//button[normalize-space()="{label}"]')
        return [button for button in found if button.is_displayed()]

    def has_gone():
        with suppress(*PAGE_CHANGED):
            return not [button.click() for button in buttons()]

    eventually(buttons)
    eventually(has_gone)


def play_a_round(browser):
    def is_over():
        with suppress(*PAGE_CHANGED):
            if control := browser.execute_script(NEXT_CONTROL):
                # Near its left edge, which is the part of a card that shows.
                to_edge = 15 - control.rect["width"] // 2
                pointer = webdriver.ActionChains(browser, duration=0)
                pointer.move_to_element_with_offset(control, to_edge, 0).click().perform()
            return browser.find_element(By.CSS_SELECTOR, ".results").is_displayed()

    eventually(is_over, seconds=300)


@pytest.mark.parametrize("open_browser", [firefox, webkit])
def test_a_whole_game_from_the_first_screen_to_its_review(open_browser, tmp_path):
    with open_browser() as browser, serve(tmp_path, deals=[DEAL]) as server:
        browser.get(server.url)
        browser.execute_script(WATCH_FOR_ERRORS)
        setup = (
            '{"game": "crazy-eights", "opponents": 1, "options": {"crazy-eights": {"rounds": 1}}}'
        )
        browser.execute_script("localStorage['eights.setup'] = arguments[0]", setup)
        press(browser, "Play now")
        play_a_round(browser)
        table = browser.current_url.rpartition("/")[2]
        heading = eventually(lambda: browser.find_element(By.CSS_SELECTOR, ".results h2").text)
        assert heading == "You win with 0 points."
        assert browser.execute_script("return getComputedStyle(document.body).backgroundColor") in (
            "rgb(244, 239, 227)",
            "rgb(14, 22, 20)",
        )
        browser.execute_script("location.hash = arguments[0]", f"#/review/table/{table}")
        eventually(lambda: browser.find_elements(By.CSS_SELECTOR, ".replay [data-card]"))
        assert browser.execute_script("return errors") == []


def test_webkit_gets_its_key_back_from_the_cookie_when_its_storage_is_cleared(tmp_path):
    def account():
        return browser.execute_script("return JSON.parse(localStorage['eights.account'] ?? null)")

    with webkit() as browser, serve(tmp_path) as server:
        browser.get(server.url)
        press(browser, "Play now")
        before = eventually(account)
        eventually(lambda: browser.find_elements(By.CSS_SELECTOR, "[data-held]"))
        browser.execute_script("localStorage.clear()")
        browser.refresh()
        assert eventually(account)["key"] == before["key"]
        eventually(lambda: browser.find_elements(By.CSS_SELECTOR, "[data-held]"))
