from tavla.engine.engine import shared_engine
from tavla.study.decisions import Decision
from tavla.study.store.rounds import DecisionPuzzle
from tavla.study.verdicts import on_decision

from support.positions import BAN, START


def test_the_play_of_the_match_gets_the_same_reason_whether_or_not_it_is_listed(monkeypatch):
    monkeypatch.setattr("tavla.analysis.puzzles.PLIES", 0)
    puzzle = DecisionPuzzle(Decision(START, (4, 4), None, BAN), "6/2(4)")
    shown = on_decision(shared_engine(BAN), puzzle, None)
    solved = on_decision(shared_engine(BAN), puzzle, shown["plays"][0]["play"])
    assert "6/2(4)" not in [one["play"] for one in solved["plays"]]
    assert solved["original"]["reasons"][0] == shown["original"]["reasons"][0]
    assert solved["original"]["reasons"][0]["code"] == "makes_anchor"
