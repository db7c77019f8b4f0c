"""A computer and a phone on a network of their own, as two network namespaces and a cable.

Run it in a new namespace, which becomes the computer:
`unshare --net --map-root-user python -m tests.browser.devices.home_network FOLDER CHROMIUM`.
"""

import shlex
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import PATIENCE_MS
from tests.browser.player import Player, deal
from tests.server.process import serve

COMPUTER, PHONE = "192.168.77.1", "192.168.77.2"
FLAGS = ["--no-proxy-server", "--disable-gpu", "--disable-features=InitialWebUI"]


def ip(command, *prefix):
    subprocess.run([*prefix, "ip", *command.split()], check=True)


@contextmanager
def phone_network():
    """Gives the words that run a command on the phone."""
    # The namespace lasts until its shell's input is closed.
    holder = ["unshare", "--net", "sh", "-c", "echo; read _"]
    with subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as phone:
        phone.stdout.readline()
        on_phone = ["nsenter", f"--net=/proc/{phone.pid}/ns/net"]
        ip(f"link add computer type veth peer name phone netns {phone.pid}")
        for device, address, prefix in (("computer", COMPUTER, []), ("phone", PHONE, on_phone)):
            ip(f"address add {address}/24 dev {device}", *prefix)
            ip(f"link set {device} up", *prefix)
            ip("link set lo up", *prefix)
        yield on_phone


def play(folder, chromium):
    expect.set_options(timeout=PATIENCE_MS)
    with (
        phone_network() as on_phone,
        serve(folder, "--host", "0.0.0.0", deals=[deal("6C 2H", "3C")]) as server,
        sync_playwright() as playwright,
    ):
        phone_browser = folder / "phone-browser"
        phone_browser.write_text(f'#!/bin/sh\nexec {shlex.join([*on_phone, chromium])} "$@"\n')
        phone_browser.chmod(0o755)

        def person(name, browser, host):
            launched = playwright.chromium.launch(executable_path=browser, args=FLAGS)
            context = launched.new_context(reduced_motion="reduce", has_touch=True)
            return Player(context, f"http://{host}:{server.port}/", name)

        north, south = (
            person("North", chromium, "localhost"),
            person("South", phone_browser, COMPUTER),
        )
        link = north.make_table()
        print(link)
        south.join(link)
        assert south.page.evaluate("isSecureContext") is False
        north.click("Deal to 2 players")
        north.play("6C")
        south.play("3C")
        north.sees("South goes out.")
        assert north.faults == south.faults == []


if __name__ == "__main__":
    play(Path(sys.argv[1]), sys.argv[2])
