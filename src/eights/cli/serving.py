"""Starts the server for `eights serve`, and tells whoever started it where to play."""

import sys
from dataclasses import replace
from functools import partial

import segno

from eights.catalogue import current_language, render, speaking, tr
from eights.server.api.invites import Addresses, is_local, own_address, own_host
from eights.server.config import Config
from eights.server.launch import listen_or_find, open_browser
from eights.server.owner import keys
from eights.server.run import listen, run
from eights.server.sharing.tunnel import Link
from eights.server.storage.database import description, transaction
from eights.server.supervisor import supervise
from eights.server.tables.environment import Environment

BROWSER_SECONDS = 10


def serve_tables(
    config: Config, log_level: str, *, opens_page: bool, environment: Environment | None
) -> None:
    key = None
    if opens_page:
        with transaction(config.database) as connection:
            key = keys.for_launcher(connection)
    listener = listen_or_find(config, key) if key else listen(config.host, config.port)
    if isinstance(listener, int):
        assert key
        page = _owners_page(replace(config, port=listener), key)
        print(tr("owner.already_running"), tr("owner.link", link=page), sep="\n", flush=True)
        open_browser(page).join(BROWSER_SECONDS)
        return
    with listener:
        config = replace(config, port=listener.getsockname()[1])
        announce = partial(_announce, config, key)
        if config.workers > 1:
            supervise(config, listener, announce, log_level)
        else:
            run(config, listener, announce, partial(_tell, current_language()), environment)


def _owners_page(config: Config, key: str) -> str:
    return f"{own_address(config)}#{keys.route(key)}"


def _announce(config: Config, key: str | None) -> None:
    own, host = own_address(config), own_host(config)
    shared = Addresses(config).base_for(own)
    print(tr("serve.play_at", address=own))
    if shared != own or not is_local(host):
        print(tr("serve.friends_join", address=shared))
        _print_qr(shared)
    elif host != config.host:
        print(tr("serve.no_address"))
    elif not (config.share or key):
        print(tr("share.local_only"))
    print(tr("owner.database", database=description(config.database)))
    if key:
        print(tr("owner.link", link=_owners_page(config, key)))
        open_browser(_owners_page(config, key))
    print(tr("serve.how_to_stop"), flush=True)


def _tell(language: str, link: Link) -> None:
    """The owner's page may have started the tunnel, in another language than the terminal's."""
    with speaking(language):
        if link.problem:
            print(render(link.problem))
        else:
            print(tr(f"share.{link.state}", address=link.address))
        if link.state == "up" and link.address:
            _print_qr(link.address)
            if link.has_changed:
                print(tr("share.changed"))
    sys.stdout.flush()


def _print_qr(address: str) -> None:
    segno.make_qr(address).terminal(compact="utf" in sys.stdout.encoding.lower(), border=2)
