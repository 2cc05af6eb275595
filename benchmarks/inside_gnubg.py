"""Runs in GNU Backgammon's own Python, and answers one JSON line with another."""

import json
import os
import time

import gnubg

gnubg.command("set threads 1")
# A match too long to end, with the price of a backgammon at 0: money play ignores that price.
cube = gnubg.cubeinfo(1, -1, 0, 25, (0, 0), 0, 0)
cube["gammonprice"] = ((1.0, 0.0), (1.0, 0.0))
questions, answers = map(os.fdopen, map(int, os.environ["TAVLA_PIPES"].split()), "rw")
for line in questions:
    board, roll, plies = json.loads(line)
    context = gnubg.evalcontext(0, plies, 1, 1, 0.0)
    started = time.process_time()
    move = gnubg.findbestmove(tuple(map(tuple, board)), cube, context, tuple(roll))
    print(json.dumps([move, time.process_time() - started]), file=answers, flush=True)
