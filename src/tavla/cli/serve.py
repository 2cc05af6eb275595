"""`tavla` and `tavla serve`."""

import threading
import webbrowser
from typing import Annotated

import typer

import tavla

_LOOPBACK = "127.0.0.1"
_PORT = 8565

Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
Database = Annotated[
    str | None,
    typer.Option(metavar="URL", help="A path or a sqlite:/// URL.  [default: in your data folder]"),
]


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
    from tavla.server import listen

    if port and not database and listen.tavla_answers(_LOOPBACK, port):
        address = listen.address_of(_LOOPBACK, port)
        print(f"Tavla is already running at {address}")
        webbrowser.open(address)
        return

    def announce_and_open(address: str) -> None:
        _announce(address)
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    listen.serve(_LOOPBACK, port, database, None, announce_and_open)


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = _LOOPBACK,
    port: Port = _PORT,
    database: Database = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of a proxy in front.")
    ] = None,
) -> None:
    """Serve the board, without opening a browser."""
    from tavla.server import listen

    listen.serve(host, port, database, public_url, _announce)


def _announce(address: str) -> None:
    print(f"Tavla is at {address}  (Ctrl-C stops it; your matches are kept)", flush=True)
