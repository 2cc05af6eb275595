"""`tavla` and `tavla serve`."""

import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

import tavla
from tavla.cli.common.options import Database

if TYPE_CHECKING:
    from tavla.server.urls import Addresses

_LOOPBACK = "127.0.0.1"
_PORT = 8565

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]


def open_board(
    context: typer.Context,
    port: Port = _PORT,
    database: Database = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Tavla, Turkish backgammon. Without a command, open the board in your browser."""
    if version:
        print(f"tavla {tavla.__version__}")
        raise typer.Exit
    if context.invoked_subcommand:
        if port != _PORT or database:
            raise tavla.TavlaError("options go after the command, as in: tavla serve --port 8000")
        return
    from tavla.server import run
    from tavla.server.urls import url_of

    if port and not database and run.tavla_answers(_LOOPBACK, port):
        address = url_of(_LOOPBACK, port)
        print(f"Tavla is already running at {address}")
        webbrowser.open(address)
        return

    def announce_and_open(addresses: "Addresses") -> None:
        _announce(addresses)
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(addresses.local,), daemon=True).start()

    run.serve(_LOOPBACK, port, database, None, announce_and_open)


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 lets others in.")
    ] = _LOOPBACK,
    port: Port = _PORT,
    database: Database = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of a proxy in front.")
    ] = None,
) -> None:
    """Serve the board, without opening a browser."""
    from tavla.server import run

    run.serve(host, port, database, public_url, _announce)


def _announce(addresses: "Addresses") -> None:
    lines = [f"Tavla is at {addresses.local}  (Ctrl-C stops it; your matches are kept)"]
    lines += [f"Share this address: {url}" for url in addresses.shared[:1]]
    lines += [f"  or, on another network: {url}" for url in addresses.shared[1:]]
    print("\n".join(lines), flush=True)
