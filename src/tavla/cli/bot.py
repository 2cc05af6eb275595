"""`tavla bot`."""

import signal
from typing import Annotated

import typer

from tavla.cli.common.options import WeightPlies, find_functions_here
from tavla.cli.common.progress import announcing_compilation

_PLAYER_HELP = "Your own module:function, as in a duel; a level from 1 to 5; or a weight file."
_TOKEN_HELP = "A token in the place of the one that it keeps. A person's is refused."


def bot(
    player: Annotated[str, typer.Argument(help=_PLAYER_HELP)],
    url: Annotated[str, typer.Argument(help="The server, such as http://127.0.0.1:8565.")],
    name: Annotated[str, typer.Option(help="With the same name it is the same player again.")],
    matches: Annotated[int, typer.Option(min=1, max=100, help="How many it plays at once.")] = 8,
    plies: WeightPlies = 0,
    invitation: Annotated[
        str | None, typer.Option(help="The owner's link or its code, for a club by invitation.")
    ] = None,
    token: Annotated[str | None, typer.Option(envvar="TAVLA_BOT_TOKEN", help=_TOKEN_HELP)] = None,
) -> None:
    """Play as a bot at a server: take challenges until stopped."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        from tavla.bots import run_bot

        find_functions_here(player)
        with announcing_compilation():
            run_bot(
                player, url, name, matches=matches, plies=plies, token=token, invitation=invitation
            )
    except KeyboardInterrupt:
        print("Stopped. With the same name it goes on with its matches.")
    finally:
        signal.signal(signal.SIGTERM, before)
