"""A score from a real board as the ratings have it, which need not be as the tournament has it.

A player can take any score out of the ratings that she has not accepted. Once its loser has
accepted one, only its winner can.
"""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

from tavla.club.tournament.model import Pairing, Score
from tavla.server.tournaments.schemas.actions import Answer

Status = Literal["shown", "overruled", "removed"]
"""Whether its match still has this winner and length, and if not whether it counts all the same."""


class RatedScore(NamedTuple):
    """One for each match whose entrants were both linked. It outlasts their links and its pairing.

    Sending or confirming a score accepts it. `version` is the revision that has last changed it.
    """

    id: str
    players: tuple[str, str]
    length: int
    winner: int
    score: Score
    answers: tuple[Answer | None, Answer | None] = (None, None)
    agreed: bool = False  # both players have agreed to the terms
    status: Status = "shown"
    entered_at: float = 0
    version: int = 0

    @property
    def pairing_id(self) -> str:
        """The pairing that had its match."""
        return self.id.partition(":")[0]

    @property
    def counts(self) -> bool:
        """Whether it moves ratings, unless its tournament is void."""
        return self.agreed and self.status != "removed" and "dispute" not in self.answers

    @property
    def is_settled(self) -> bool:
        """Whether it counts whatever an organiser does."""
        return self.counts and self.answers[1 - self.winner] == "accept"

    def may_dispute(self, side: int) -> bool:
        """An accepted score is final, but a winner may give up one that is overruled."""
        return self.answers[side] != "accept" or (self.status, self.winner) == ("overruled", side)

    def answered(self, side: int, answer: Answer | None) -> "RatedScore":
        """The same with one player's answer."""
        first, second = self.answers
        return self._replace(answers=(first, answer) if side else (answer, second))


class Entry(NamedTuple):
    """How a match's result has come to be what it is now."""

    linked: Sequence[str | None]  # the player of each side
    senders: Collection[str | None]  # those who have just sent this score
    by: str | None  # who has made the change
    at: float


def score_id(pairing: Pairing) -> str:
    """A knockout's pairing keeps its ID when its entrants change, so this names them too."""
    return "{}:{}:{}".format(pairing.id, *pairing.sides)


def following(old: RatedScore | None, pairing: Pairing | None, entry: Entry) -> RatedScore | None:
    """A match's rated score after a change. `pairing` is None if the match is no longer drawn."""
    if pairing and pairing.score and pairing.table_id:  # its table is rated instead
        return old
    new = _shown_by(pairing, entry) if pairing else None
    if old is None:
        return new and _accepted(new, entry)
    if pairing and pairing.score and (pairing.winner, pairing.length) == (old.winner, old.length):
        if old.status != "removed" or (new and new.players == old.players):
            since = old.entered_at if old.status == "shown" else entry.at
            same = old._replace(status="shown", score=pairing.score, entered_at=since)
            return _accepted(same, entry)
    elif old.is_settled and not _winner_gives_up(old, entry):
        if old.status == "overruled":
            return old
        return old.answered(old.winner, None)._replace(status="overruled", entered_at=entry.at)
    if new:
        is_alike = (new.players, new.length) == (old.players, old.length)
        return _accepted(new._replace(agreed=old.agreed and is_alike), entry)
    return _removed(old)


def _shown_by(pairing: Pairing, entry: Entry) -> RatedScore | None:
    first, second = entry.linked
    if not (first and second and pairing.score) or pairing.winner is None:
        return None
    outcome = pairing.length, pairing.winner, pairing.score
    return RatedScore(score_id(pairing), (first, second), *outcome, entered_at=entry.at)


def _accepted(score: RatedScore, entry: Entry) -> RatedScore:
    for side, player_id in enumerate(score.players):
        if player_id in entry.senders:
            score = score.answered(side, "accept")
    return score


def _removed(old: RatedScore) -> RatedScore:
    """A dispute is kept, or entering the score again would get round it."""
    for side, answer in enumerate(old.answers):
        if answer == "accept" or (old.status, old.winner) == ("overruled", side):
            old = old.answered(side, None)
    return old._replace(status="removed")


def _winner_gives_up(old: RatedScore, entry: Entry) -> bool:
    winner = old.players[old.winner]
    return winner in entry.senders or (old.status == "shown" and winner == entry.by)
