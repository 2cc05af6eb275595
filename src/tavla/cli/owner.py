"""`tavla owner`."""

import sys
from typing import Annotated

import typer

from tavla.cli.common.options import Database
from tavla.cli.common.owner_keys import new_key


def owner(
    database: Database = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address at which you open the server.")
    ] = None,
) -> None:
    """Print a private link to the owner's page, in the place of the last. The server may run."""
    from tavla.server.common.settings import load_settings
    from tavla.server.common.urls import url_of

    settings = load_settings(database=database or None, public_url=public_url)
    key = new_key(settings.database, "owner")
    print(f"{settings.public_url or url_of(settings.host, settings.port)}/#/owner/{key}")
    print("Keep this link to yourself. An earlier one no longer works.", file=sys.stderr)
    if not settings.public_url:
        print("If the server has another address, put that before the /#.", file=sys.stderr)
