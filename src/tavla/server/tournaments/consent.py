"""A player's say in her rating: she agrees to a tournament's terms, and answers its scores."""

from collections.abc import Mapping

from tavla.api.errors import ConflictError, ForbiddenError
from tavla.server.tournaments.change import Change
from tavla.server.tournaments.schemas.actions import Answer
from tavla.server.tournaments.schemas.log import LogEntry
from tavla.server.tournaments.store.loading import consents_in_season


def ask_again(change: Change, *, has_longer_round: bool = False) -> None:
    """The terms are new, and only their author has agreed to them.

    In a night, so has whoever agreed to the same on another, unless a round is longer.
    """
    state = change.state
    agreed = set(filter(None, [change.by]))
    if state.season_id and not has_longer_round:
        agreed |= consents_in_season(change.connection, state.season_id, change.tournament.terms)
    state.terms_version, state.consents = change.tournament.revision, frozenset(agreed)


def agree(change: Change, player_id: str, terms_version: int) -> LogEntry | None:
    """Have a linked player's matches rated, also those since the terms have changed."""
    state = change.state
    if (entry := state.entry_of(player_id)) is None:
        raise ForbiddenError.of("not_your_match")
    if terms_version != state.terms_version:
        raise ConflictError.of("terms_changed")
    if player_id in state.consents:
        return None
    state.consents |= {player_id}
    return {"kind": "agree", "entrants": [entry.id]}


def answer_scores(
    player_id: str, answer: Answer, versions: Mapping[str, int], change: Change
) -> LogEntry | None:
    """Accept or dispute some scores, all or none. `versions` has the one that she saw of each."""
    entrants: dict[int, None] = {}
    for score_id, version in versions.items():
        score = change.state.scores.get(score_id)
        if score is None or player_id not in score.players:
            raise ConflictError.of("score_changed")
        side = score.players.index(player_id)
        if score.answers[side] == answer or (score.status, answer) == ("removed", "dispute"):
            continue
        if score.version != version or score.status == "removed":
            raise ConflictError.of("score_changed")
        if answer == "dispute" and not score.may_dispute(side):
            raise ForbiddenError.of("score_accepted")
        change.put_score(score.answered(side, answer))
        entrants |= dict.fromkeys(map(int, score_id.split(":")[1:]))
    is_changed = change.state.changed_scores()
    return {"kind": answer, "entrants": list(entrants)} if is_changed else None
