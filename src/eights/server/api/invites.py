"""Links and QR codes that work on other people's devices."""

import ipaddress
import socket
from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

import psutil
import segno

from eights.catalogue import Message
from eights.engine.errors import EightsError
from eights.server.config import Config

# Loopback, unconfigured, and Docker's own network, which no other machine can reach.
_UNREACHABLE = ("127.", "169.254.", "172.17.")


class Addresses:
    def __init__(self, config: Config, shared: Callable[[], str | None] = lambda: None) -> None:
        """`shared` gives the tunnel's address, while there is one."""
        self._config, self._shared = config, shared

    def base_for(self, seen: str) -> str:
        """The address to give to others, from the one that a visitor has in the browser."""
        if public := self._config.public_url or self._shared():
            return public
        url = urlsplit(checked_base(seen))
        if is_local(url.hostname or "") and (host := self.network_host()):
            url = url._replace(netloc=authority(host, url.port))
        return url.geturl()

    def invite(self, seen: str, route: str) -> dict[str, Any]:
        link = f"{self.base_for(seen)}#{route}"
        qr = segno.make_qr(link, error="m").svg_data_uri(light="#fff", omitsize=True)
        return {"link": link, "qr": qr, "local_only": is_local(urlsplit(link).hostname or "")}

    def network_host(self) -> str | None:
        """This machine on its network, if the server listens there."""
        host = self._config.host
        if host in ("0.0.0.0", "::"):
            return _home_address() if self._config.find_address else None
        return None if is_local(host) else host


def checked_base(text: str) -> str:
    """A page's address, without its query and fragment."""
    try:
        url = urlsplit(text)
        is_valid = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or not text.isprintable():
        raise EightsError(Message("request.bad_address", text=text))
    return url._replace(path=url.path or "/", query="", fragment="").geturl()


def own_host(config: Config) -> str:
    return "127.0.0.1" if config.host in ("0.0.0.0", "::") else config.host


def own_address(config: Config) -> str:
    """Where a browser on this machine finds the server."""
    return f"http://{authority(own_host(config), config.port)}/"


def authority(host: str, port: int | None) -> str:
    return (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")


def is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _home_address() -> str | None:
    """Of this machine's addresses, the likeliest to be on the home network."""
    stats = psutil.net_if_stats()
    addresses = [
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        for address in addresses
        if address.family == socket.AF_INET and name in stats and stats[name].isup
        if not address.address.startswith(_UNREACHABLE)
    ]
    # Routers hand out the first two ranges; containers and VPNs mostly take others.
    return min(
        addresses,
        key=lambda address: (not address.startswith("192.168."), not address.startswith("10.")),
        default=None,
    )
