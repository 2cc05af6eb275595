"""Runs in GNU Backgammon's own Python, and answers one JSON line with another."""

import json
import os
import time


def answer() -> None:
    """Until the questions end."""
    import gnubg

    gnubg.command("set threads 1")
    # A match too long to end, with the price of a backgammon at 0: money play ignores that price.
    cube = gnubg.cubeinfo(1, -1, 0, 25, (0, 0), 0, 0)
    cube["gammonprice"] = ((1.0, 0.0), (1.0, 0.0))
    for line in os.fdopen(0):
        board, roll, plies = json.loads(line)
        context = gnubg.evalcontext(0, plies, 1, 1, 0.0)
        started = time.process_time()
        move = gnubg.findbestmove(tuple(map(tuple, board)), cube, context, tuple(roll))
        os.write(1, f"\ntavla {json.dumps([move, time.process_time() - started])}\n".encode())


if __name__ == "__main__":
    try:
        answer()
    finally:
        os._exit(0)  # or the program would read the next question as a command, and never answer
