import threading

import pytest

from tavla.server.study import worker


@pytest.fixture
def shallow(monkeypatch):
    """Reviews and puzzles are judged without a search, for tests that no verdict matters to."""
    monkeypatch.setattr(worker, "PLIES", 0)
    monkeypatch.setattr("tavla.analysis.puzzles.PLIES", 0)


class Gate:
    """Until it is opened, holds up the games of players named "Held…". Notes their order."""

    def __init__(self):
        self.reached, self.opened, self.judged = threading.Event(), threading.Event(), []


@pytest.fixture
def gate(monkeypatch):
    def review_game(engine, game, *arguments, **options):
        if game.names[0].startswith("Held"):
            gate.reached.set()
            gate.opened.wait(60)
            gate.judged.append(game.names[0])
        return judge(engine, game, *arguments, **options)

    gate, judge = Gate(), worker.review_game
    monkeypatch.setattr(worker, "review_game", review_game)
    yield gate
    gate.opened.set()
