"""start.py, as far as it goes without a download. .ci/check-install does the rest."""

import ast
import os
import socket
import sys

import pytest

import start
from tests.launcher.download import launched
from tests.server.owner import Owner
from tests.server.process import ROOT, eventually


def test_a_python_that_is_too_old_can_read_it():
    ast.parse((ROOT / "start.py").read_text(encoding="utf-8"), feature_version=(3, 7))


def test_an_unsuitable_python_gives_way_to_another_or_says_which_to_get(monkeypatch, tmp_path):
    monkeypatch.setitem(start.PYTHONS, start.kind_of_computer(), range(97, 99))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match=r"Install Python 3\.98"):
        start.base_python()
    (tmp_path / "python3.97").symlink_to(sys.executable)
    assert start.base_python() == str(tmp_path / "python3.97")


@pytest.mark.slow
def test_opening_passes_over_a_taken_port_and_a_second_start_finds_the_first(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> {opened}\n')
    browser.chmod(0o755)
    env = os.environ | {"BROWSER": str(browser), "EIGHTS_DATABASE": str(tmp_path / "tables.db")}
    with socket.socket() as taken:
        taken.bind(("127.0.0.2", 0))
        port = str(taken.getsockname()[1])
        command = (sys.executable, "-m", "eights", "serve", "--open", "--host=127.0.0.2", "--port")
        with launched(*command, port, env=env) as first:
            first.until_serving()
            assert not first.url.endswith(port) and str(tmp_path / "tables.db") in first.output
            phone = Owner(first, Owner(first, first.key).do("POST", "link")["key"])
            with launched(*command, port, env=env) as second:
                assert second.until_serving().url == first.url
                assert second.process.wait() == 0 and "running already" in second.output
            assert Owner(first, second.key).get("tables") == phone.get("tables")
    links = {f"{first.url}/#/owner/{each.key}" for each in (first, second)}
    eventually(lambda: set(opened.read_text().split()) == links)
