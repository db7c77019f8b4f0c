"""Stands in for cloudflared or tailscale, whose services no test can reach.

It takes their arguments, writes what their source code writes, and passes the connections of a
TLS proxy on to the origin. Files in its folder make it misbehave as they do.
Usage: stand_in.py FOLDER PROGRAM ARGUMENT...
"""

import json
import os
import socket
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urlsplit

folder, program, *arguments = Path(sys.argv[1]), *sys.argv[2:]
ports = json.loads((folder / "ports.json").read_text())


def has(name):
    return (folder / name).exists()


def wait_while(name):
    while has(name):
        time.sleep(0.05)


def in_background(function, *details):
    threading.Thread(target=function, args=details, daemon=True).start()


def copy(source, target):
    with suppress(OSError):
        while data := source.recv(65536):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


def relay(listener, origin):
    url = urlsplit(origin)
    while True:
        visitor, _ = listener.accept()
        with suppress(OSError):
            server = socket.create_connection((url.hostname, url.port))
            in_background(copy, visitor, server)
            in_background(copy, server, visitor)


def connect(origin):
    """Gives the number of this run."""
    in_background(relay, socket.create_server(("127.0.0.1", ports["relay"])), origin)
    with (folder / "runs").open("a") as runs:
        print(os.getpid(), file=runs)
    return len((folder / "runs").read_text().split())


def log(text, level="INF"):
    print(f"2026-01-04T15:00:00Z {level} {text}", file=sys.stderr, flush=True)


class Metrics(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(404 if self.path != "/ready" else 503 if has("offline") else 200)
        self.end_headers()


def cloudflared():
    def option(name):
        return arguments[arguments.index(name) + 1]

    assert "--no-autoupdate" in arguments, "It would download a new version of itself."
    assert "ingress" not in Path(option("--config")).read_text() and "TUNNEL_NAME" not in os.environ
    log("Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if has("offline"):
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')
    run = connect(option("--url"))
    log(f"|  https://quick-run-{run}.trycloudflare.com:{ports['proxy']}    |")
    metrics = HTTPServer(("127.0.0.1", 0), Metrics)
    in_background(metrics.serve_forever)
    log(f"Starting metrics server on 127.0.0.1:{metrics.server_port}/metrics")
    for _ in range(3):  # More than a pipe holds, in lines longer than a reader expects.
        log("See https://developers.cloudflare.com/ " * 3000, "WRN")
    log("Registered tunnel connection connIndex=0 protocol=quic")
    while not has("deleted"):
        time.sleep(0.05)
    (folder / "deleted").unlink()
    log('Register tunnel error from server side error="Unauthorized: Tunnel not found"', "ERR")


def tailscale():
    if arguments == ["status", "--json"]:
        state = "Running" if has("signed-in") else "NeedsLogin"
        print(json.dumps({"BackendState": state, "Self": {"Online": not has("offline")}}))
        sys.exit()
    assert arguments[0] == "funnel" and "--bg" not in arguments
    if has("denied"):
        sys.exit("sending serve config: Access denied: serve config denied")
    if has("unapproved"):
        print("\nFunnel is not enabled on your tailnet.\nTo enable, visit:\n")
        print("         https://login.tailscale.com/f/funnel?node=n8\n", flush=True)
        wait_while("unapproved")
    connect(arguments[1])
    print(f"Available on the internet:\n\nhttps://den.tailnet.test:{ports['proxy']}/")
    print(f"|-- proxy {arguments[1]}\n\nPress Ctrl+C to exit.", flush=True)


{"cloudflared": cloudflared, "tailscale": tailscale}[program]()
time.sleep(600)
