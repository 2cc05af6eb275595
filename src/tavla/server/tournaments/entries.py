"""Who is entered, and which player is linked to which entry. In a night each entry is a member."""

from collections.abc import Sequence

from tavla.api.errors import ConflictError, NotFoundError
from tavla.club.names import name_key
from tavla.club.season import members
from tavla.club.season.model import Member
from tavla.club.tournament import changes
from tavla.club.tournament.model import MAX_ENTRANTS, Entrant
from tavla.rules.errors import TavlaError
from tavla.server.players import store as accounts
from tavla.server.players.belongings import Player
from tavla.server.tournaments.change import Change
from tavla.server.tournaments.schemas.actions import Entering, Joining, PlayerChange
from tavla.server.tournaments.schemas.log import LogEntry


def enter(change: Change, action: Entering) -> list[int]:
    """Add entrants, and give their IDs. In a night a new name becomes a member, or a guest."""
    if not (change.state.season_id or action.members or action.guests):
        return changes.enter(change.tournament, action.names, keep_round=action.keep_round)
    if len(action.members) + len(action.names) + len(action.guests) > MAX_ENTRANTS:
        raise TavlaError.of("too_many_entrants", most=MAX_ENTRANTS)
    season = change.season
    if not season.members.keys() >= set(action.members):
        raise NotFoundError.of("unknown_member")
    coming = members.bring_back(season, action.members)
    coming += members.admit(season, action.names)
    coming += members.admit(season, action.guests, as_guests=True)
    return _enter_members(change, coming, keep_round=action.keep_round)


def rename(change: Change, entrant: Entrant, name: str) -> None:
    """Rename an entrant, in a night for the whole season.

    If another member has that name, the entry becomes that member's instead.
    """
    if entrant.member_id is None:
        changes.rename(change.tournament, entrant, name)
        return
    season = change.season
    meant = season.named(name)
    if meant is None or season.main(meant.id) == season.main(entrant.member_id):
        members.rename(season, entrant.member_id, name)
    elif _entry_of_member(change, meant):
        raise TavlaError.of("entrant_doubled", name=season.main(meant.id).name)
    else:
        change.tournament.entrants[entrant.id] = entrant._replace(member_id=meant.id)


def unlink(change: Change, entrant: Entrant) -> LogEntry | None:
    """Part an entry from its player, in a season on every night. Her rated results stay."""
    if not entrant.player_id:
        return None
    if entrant.member_id:
        members.unlink(change.season, entrant.member_id)
    change.tournament.entrants[entrant.id] = entrant._replace(player_id=None)
    return {"kind": "unlink", "entrants": [entrant.id]}


def join(change: Change, player: Player, action: Joining) -> LogEntry | None:
    """Before the draw, a new entry needs no approval. An organiser never does."""
    state = change.state
    if state.entry_of(player.id):
        return None
    if action.terms_version in (None, state.terms_version):
        state.consents |= {player.id}
    entrant = (
        _entry_named_as(change, player) if action.entrant is None else state.entrant(action.entrant)
    )
    is_new = not (entrant or state.tournament.order or _member_named_as(change, player))
    if is_new or player.id in state.organisers:
        return {"kind": "join", "entrants": [_link(change, player, entrant, action.keep_round)]}
    return _ask(change, player, entrant)


def answer_request(change: Change, action: PlayerChange) -> LogEntry | None:
    """Approve or decline a player's request, if she still has one."""
    state = change.state
    if action.player_id not in state.requests:
        return None
    entry: LogEntry = {"kind": action.kind, "player": action.player_id}
    wanted = state.requests.pop(action.player_id)
    if action.kind == "approve":
        player = accounts.player(change.connection, action.player_id)
        entrant = state.entrant(wanted) if wanted else None
        entry["entrants"] = [_link(change, player, entrant, action.keep_round)]
    elif wanted and state.season_id:
        members.decline(change.season, action.player_id)
    return entry


def _ask(change: Change, player: Player, entrant: Entrant | None) -> LogEntry | None:
    state, wanted = change.state, entrant.id if entrant else None
    if entrant:
        _require_unlinked(entrant)
    elif state.tournament.phase == "over":
        raise TavlaError.of("tournament_over")
    is_repeat = player.id in state.requests and state.requests[player.id] == wanted
    if is_repeat and state.consents == change.before.consents:
        return None
    if len(state.requests) >= MAX_ENTRANTS:
        raise TavlaError.of("too_many_entrants", most=MAX_ENTRANTS)
    if entrant and entrant.member_id:
        members.ask(change.season, player.id, entrant.member_id)
    elif state.season_id and state.requests.get(player.id):
        members.decline(change.season, player.id)
    state.requests[player.id] = wanted
    return {"kind": "ask", "entrants": [wanted]} if wanted else {"kind": "ask_late"}


def _link(change: Change, player: Player, entrant: Entrant | None, keep_round: bool) -> int:
    """Link a player to an entry, or to a new one."""
    change.state.requests.pop(player.id, None)
    if entrant:
        _require_unlinked(entrant)
    if change.state.season_id:
        return _link_member(change, player, entrant, keep_round)
    if entrant is None:
        return changes.enter(change.tournament, [player.name], player.id, keep_round=keep_round)[0]
    if entrant.named_after or name_key(entrant.name) == player.name_key:
        entrant = entrant._replace(named_after=player.id)
    change.tournament.entrants[entrant.id] = entrant._replace(player_id=player.id)
    return entrant.id


def _link_member(change: Change, player: Player, entrant: Entrant | None, keep_round: bool) -> int:
    season = change.season
    if entrant:
        members.link(season, player.id, entrant.member_id or 0)
        return entrant.id
    member = members.admit_player(season, player.id, player.name)
    members.link(season, player.id, member.id)
    if entrant := _entry_of_member(change, member):  # she was ticked after she had asked
        return entrant.id
    return _enter_members(change, [member], keep_round=keep_round)[0]


def _enter_members(change: Change, coming: Sequence[Member], *, keep_round: bool) -> list[int]:
    season, tournament = change.season, change.tournament
    there = {season.main(entrant.member_id or 0).id for entrant in tournament.listed()}
    for main in (season.main(member.id) for member in coming):
        if main.id in there:
            raise TavlaError.of("entrant_doubled", name=main.name)
        there.add(main.id)
    # The model wants distinct names, which members need not have, so `person` stands in.
    ids = changes.enter(tournament, [member.person for member in coming], keep_round=keep_round)
    for one, member in zip(ids, coming, strict=True):
        tournament.entrants[one] = Entrant(one, season.main(member.id).name, member_id=member.id)
    return ids


def _entry_named_as(change: Change, player: Player) -> Entrant | None:
    """The entry that has a player's name, if she has been entered by name already."""
    if not change.state.season_id:
        entrants = change.tournament.listed()
        return next((e for e in entrants if name_key(e.name) == player.name_key), None)
    member = _member_named_as(change, player)
    return member and _entry_of_member(change, member)


def _member_named_as(change: Change, player: Player) -> Member | None:
    """The member who has a player's name, unless that player is linked to a member already."""
    if not change.state.season_id or change.season.member_of(player.id):
        return None
    return change.season.named(player.name)


def _entry_of_member(change: Change, member: Member) -> Entrant | None:
    season, entrants = change.season, change.tournament.listed()
    main = season.main(member.id)
    return next((e for e in entrants if season.main(e.member_id or 0) == main), None)


def _require_unlinked(entrant: Entrant) -> None:
    if entrant.player_id:
        raise ConflictError.of("entry_linked", name=entrant.name)
