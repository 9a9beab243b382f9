"""`id3lab` with no command: start the app."""

import argparse
import os
import socket
import threading
import time
import webbrowser
from contextlib import suppress
from functools import partial

from id3core.errors import UserError
from id3core.paths import APP, ROOM_ADDRESS

_PORTS = range(8501, 8601)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, metavar="N", help="default: 8501, or the next that is free")
    add("--host", default="127.0.0.1", metavar="H", help="0.0.0.0 lets other computers connect")
    add("--base-path", default="", metavar="PATH", help="serve under a sub-path, behind a proxy")
    add("--no-browser", action="store_true", help="do not open a browser")
    parser.set_defaults(run=serve)


def serve(args: argparse.Namespace) -> None:
    import click
    from streamlit.web import cli

    port, path = _free_port(args.host, args.port), args.base_path.strip("/")
    everywhere = args.host in ("0.0.0.0", "::")
    own = "127.0.0.1" if everywhere else args.host
    ending = f":{port}/{path}".rstrip("/")
    print(f"ID3 Lab is starting at http://{own}{ending}  (Ctrl+C stops it)", flush=True)
    if everywhere:
        _invite([f"http://{address}{ending}" for address in _network_addresses()])
    options = {
        "server.address": args.host,
        "server.port": port,
        "server.baseUrlPath": path,
        "server.headless": True,
        "browser.serverAddress": own,
        "browser.gatherUsageStats": False,
        "logger.hideWelcomeMessage": True,  # making it would ask an outside host for our address
    }
    if not args.no_browser:
        opener = partial(_open_when_ready, own, port, f"http://{own}{ending}")
        threading.Thread(target=opener, daemon=True).start()
    switches = [f"--{name}={value}" for name, value in options.items()]
    with suppress(click.Abort):  # which is how Ctrl+C arrives
        cli.main(["run", str(APP), *switches], standalone_mode=False)


def _open_when_ready(host: str, port: int, address: str) -> None:
    while True:
        with suppress(OSError), socket.create_connection((host, port)):
            break
        time.sleep(0.1)
    webbrowser.open(address)


def _free_port(host: str, wanted: int | None) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in _PORTS if wanted is None else [wanted]:
        with suppress(OSError, OverflowError), socket.create_server((host, port), family=family):
            return port
    raise UserError(
        f"Cannot listen on {host}, port {wanted or _PORTS[0]}. Another program may be using the "
        "port, or the address is not this computer's."
    )


def _network_addresses() -> list[str]:
    """This computer's addresses, with those of virtual machines and tunnels last."""
    import psutil

    running = {name for name, facts in psutil.net_if_stats().items() if facts.isup}
    virtual = ("docker", "br", "veth", "vEthernet", "virbr", "vmnet", "vbox", "tun", "utun")
    return [
        address.address
        for name in sorted(running, key=lambda name: (name.startswith(virtual), name))
        for address in psutil.net_if_addrs().get(name, ())
        if address.family == socket.AF_INET and not address.address.startswith(("127.", "169.254."))
    ]


def _invite(addresses: list[str]) -> None:
    import segno

    if not addresses:
        print("This computer is on no network, so nobody else can join yet.", flush=True)
        return
    os.environ[ROOM_ADDRESS] = addresses[0]
    print(f"For the room: {' or '.join(addresses)}")
    segno.make_qr(addresses[0]).terminal(compact=True)
    print("“Save or share” in the app shows a code that is easier to project.", flush=True)
