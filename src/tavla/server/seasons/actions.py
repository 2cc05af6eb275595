"""Applies a player's action to a season's draft, if she may."""

import dataclasses

import sqlalchemy as sa

from tavla.api.errors import ConflictError, NotFoundError
from tavla.club.season import members
from tavla.club.season.model import Member, Scoring, Season
from tavla.server.roster.draft import Draft
from tavla.server.seasons import schemas, store
from tavla.server.tournaments.naming import checked_title
from tavla.server.tournaments.organisers import require_organiser, with_organiser, without_organiser


def member(season: Season, member_id: int) -> Member:
    """A member, or the one into whom she is merged. One who has been removed is refused."""
    if member_id not in season.members:
        raise NotFoundError.of("unknown_member")
    return season.main(member_id)


def own_or_organised(season: Season, member_id: int, player_id: str) -> Member:
    """A member, for the player who is linked to her or for an organiser."""
    if (found := member(season, member_id)).player_id != player_id:
        require_organiser(season.organisers, player_id)
    return found


def apply(
    player_id: str, action: schemas.SeasonAction, connection: sa.Connection, draft: Draft
) -> None:
    """Change the draft. An action that has been made already changes nothing."""
    season = draft.after
    match action:
        case schemas.MemberChange(kind="ask"):
            members.ask(season, player_id, member(season, action.member).id)
        case schemas.MemberChange(kind="unlink"):
            if member(season, action.member).player_id:
                members.unlink(season, own_or_organised(season, action.member, player_id).id)
        case schemas.SeasonPlayerChange(kind="decline") if action.player_id == player_id:
            members.decline(season, player_id)
        case _:
            require_organiser(season.organisers, player_id)
            _organise(connection, draft, action)


def add_members(season: Season, names: list[str]) -> None:
    """Add these names as members. A guest who has one of them becomes a member."""
    for added in members.admit(season, names):
        season.put(season.main(added.id)._replace(status="member"))


def _organise(connection: sa.Connection, draft: Draft, action: schemas.SeasonAction) -> None:
    season = draft.after
    match action:
        case schemas.SeasonTermsChange():
            _change_terms(season, action)
        case schemas.Adding():
            add_members(season, action.names)
        case schemas.MemberRenaming():
            members.rename(season, member(season, action.member).id, action.name)
        case schemas.StatusChange():
            season.put(member(season, action.member)._replace(status=action.status))
        case schemas.MemberChange(kind="remove") if action.member in season.members:
            if store.nights_of(connection, season, action.member):
                raise ConflictError.of("member_played", name=season.main(action.member).name)
            members.remove(season, action.member)
        case schemas.Merging():
            _merge(connection, season, member(season, action.member), member(season, action.into))
        case schemas.MemberChange(kind="unmerge"):
            member(season, action.member)  # refuses one who is unknown
            members.unmerge(season, action.member)
        case schemas.Approval():
            _approve(season, action.player_id, member(season, action.member))
        case schemas.SeasonPlayerChange(kind="decline"):
            members.decline(season, action.player_id)
        case schemas.NewSeasonOrganiser():
            season.organisers = with_organiser(connection, season.organisers, action.name)
        case schemas.SeasonPlayerChange(kind="remove_organiser"):
            season.organisers = without_organiser(connection, season.organisers, action.player_id)
    if season.scoring != draft.before.scoring or action.kind in ("merge", "unmerge"):
        draft.recount(connection)


def _change_terms(season: Season, action: schemas.SeasonTermsChange) -> None:
    given = action.model_fields_set
    scoring = given & {field.name for field in dataclasses.fields(Scoring)}
    season.scoring = dataclasses.replace(season.scoring, **{n: getattr(action, n) for n in scoring})
    if "name" in given:
        season.name = checked_title(action.name)
    if "listed" in given:
        season.listed = action.listed


def _merge(connection: sa.Connection, season: Season, first: Member, second: Member) -> None:
    if first != second:
        own, others = (store.nights_of(connection, season, one.id) for one in (first, second))
        if shared := [name for night_id, name in own.items() if night_id in others]:
            details = {"first": first.name, "second": second.name, "night": shared[0]}
            raise ConflictError.of("merge_met", **details)
        if second.status != "member" and first.status != "guest":  # she stays in the table
            season.put(second._replace(status=first.status))
        members.merge(season, first.id, second.id)


def _approve(season: Season, player_id: str, wanted: Member) -> None:
    if season.requests.get(player_id) == wanted.id:
        members.approve(season, player_id)
    elif wanted.player_id != player_id:
        raise ConflictError.of("request_changed")
