"""`tavla` and `tavla serve`."""

import contextlib
import threading
import webbrowser
from typing import TYPE_CHECKING, Annotated

import typer

import tavla
from tavla.cli.common.options import Database
from tavla.cli.common.owner_keys import new_key
from tavla.installation import tavla_command
from tavla.server.common import defaults

if TYPE_CHECKING:
    from tavla.server.common.settings import Settings
    from tavla.server.common.urls import Addresses

_LINK_SECONDS = 3600
_ANSWER_SECONDS = 2
_STARTING_SECONDS = 60  # the first start may still be upgrading the database

Port = Annotated[
    int | None,
    typer.Option(min=0, max=65535, help=f"0 takes any free port.  [default: {defaults.PORT}]"),
]


def open_board(
    context: typer.Context,
    port: Port = None,
    database: Database = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Tavla, Turkish backgammon. Without a command, open the board in your browser."""
    if version:
        print(f"tavla {tavla.__version__}")
        raise typer.Exit
    if context.invoked_subcommand:
        if port not in (None, defaults.PORT) or database:
            example = tavla_command("serve", "--port", "8000")
            raise tavla.TavlaError(f"options go after the command, as in: {example}")
        return
    from tavla.server import run
    from tavla.server.common.settings import load_settings
    from tavla.server.db.connect import is_served

    # This is for one person at this machine, whatever the variables say for `tavla serve`.
    local = {"host": defaults.HOST, "public_url": None}
    settings = load_settings(port=port, database=database or None).model_copy(update=local)
    if not database and _open_running(settings, _ANSWER_SECONDS):
        return

    def announce_and_open(addresses: "Addresses") -> None:
        _announce(addresses)
        link = _owners_link(addresses.local, settings.database)
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    try:
        run.serve(settings, announce_and_open)
    except tavla.TavlaError:
        if not (is_served(settings.database) and _open_running(settings, _STARTING_SECONDS)):
            raise


def _open_running(settings: "Settings", seconds: float) -> bool:
    """Open the browser at the Tavla that has the port, if one answers in so many seconds."""
    from tavla.server.common.urls import url_of
    from tavla.server.run import running_version

    if not (running := settings.port and running_version(settings.host, settings.port, seconds)):
        return False
    link = url_of(settings.host, settings.port)
    print(f"Tavla is already running at {link}")
    if running != tavla.__version__:
        print(f"That is another version. Stop it, and start again to use {tavla.__version__}.")
    else:
        with contextlib.suppress(tavla.TavlaError):  # it runs on another database
            link = _owners_link(link, settings.database)
    webbrowser.open(link)
    return True


def _owners_link(address: str, database: str) -> str:
    """Print and give a link that makes the first browser which opens it the owner's."""
    link = f"{address}/#/start/{new_key(database, 'start', _LINK_SECONDS)}"
    print(f"If no browser opens, use this link, which is for you alone: {link}", flush=True)
    return link


def serve(
    host: Annotated[
        str | None,
        typer.Option(
            help=f"The address to listen on; 0.0.0.0 lets others in.  [default: {defaults.HOST}]"
        ),
    ] = None,
    port: Port = None,
    database: Database = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of a proxy in front.")
    ] = None,
) -> None:
    """Serve the board, without opening a browser. TAVLA_* variables set options and limits."""
    from tavla.server import run
    from tavla.server.common.settings import load_settings

    settings = load_settings(host=host, port=port, database=database or None, public_url=public_url)
    run.serve(settings, _announce)


def _announce(addresses: "Addresses") -> None:
    lines = [f"Tavla is at {addresses.local}  (Ctrl-C stops it; your matches are kept)"]
    lines += [f"Share this address: {url}" for url in addresses.shared[:1]]
    lines += [f"  or, on another network: {url}" for url in addresses.shared[1:]]
    print("\n".join(lines), flush=True)
