"""Questions for the engine, in JSON. This file runs both here and in Pyodide.

In Pyodide the searches run in pieces, as they do on a device.
"""

import functools
import hashlib
import json
import time

import numpy as np

from tavla import Position, Rules
from tavla.analysis.reasons import reasons_in
from tavla.engine.compiler.target import IN_BROWSER
from tavla.engine.endings import bearoff_tables
from tavla.engine.engine import Engine, shared_engine
from tavla.engine.kernels import search
from tavla.engine.kernels.layout import new_scratch
from tavla.engine.pieces import steps_of
from tavla.engine.weights import shipped_weights


def _run(hit_and_run, job):
    rules = Rules(hit_and_run=hit_and_run)
    if not IN_BROWSER:
        return job(shared_engine(rules))
    steps = steps_of(rules, job)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def plays(decisions, hit_and_run, options):
    """For each position's ID and roll, the ID after the best play and the seconds that it took."""

    def choose(position, roll):
        started = time.perf_counter()
        play = _run(hit_and_run, lambda engine: engine.best_play(position, roll, **options))
        seconds = time.perf_counter() - started
        return position.after(play).id, seconds

    return [choose(Position.from_id(name), roll) for name, roll in decisions]


def hint_seconds(decisions):
    """The seconds that the searches of these hints take together, and those of their reasons."""
    searching = explaining = 0.0
    for name, roll in decisions:
        position, started = Position.from_id(name), time.perf_counter()
        job = functools.partial(Engine.rank_plays, position=position, roll=roll, shown=4, most=4)
        ranked = _run(True, job)
        searched = time.perf_counter()
        reasons_in(position, ranked, Rules(hit_and_run=True), None)
        searching += searched - started
        explaining += time.perf_counter() - searched
    return searching, explaining


def chances(names, plies):
    positions = [Position.from_id(name) for name in names]
    return _run(False, lambda engine: engine.evaluate_many(positions, plies)).tolist()


def roll_map(name, plies):
    """The equities of a position's rolls, and after them their mean."""
    found = _run(False, lambda engine: engine.roll_map(Position.from_id(name), plies=plies))
    return [*(one.equity for one in found.rolls), found.mean]


def luck(name, roll):
    return _run(False, lambda engine: engine.luck(Position.from_id(name), roll))


def rollout(name, roll, games):
    """The equity of a roll's first legal play, and its standard error."""
    position = Position.from_id(name)
    play = position.legal_plays(roll)[0]
    found = _run(False, lambda engine: engine.roll_out(position, play, games=games, seed=7))
    return [found.equity, found.standard_error]


def tables():
    return [hashlib.sha256(table).hexdigest() for table in bearoff_tables()]


def refusal(item, step):
    """What a kernel says to boards with these items, and this step between rows."""
    model = shipped_weights().model_without_tables
    boards = np.zeros((4, 64), item)[::step]
    try:
        search.glance(model, new_scratch(model), boards, True, np.zeros((4, 3)))
    except TypeError as error:
        return str(error)


def answer(question):
    """A function's name and its arguments, to its result."""
    name, *arguments = json.loads(question)
    return json.dumps(globals()[name](*arguments))
