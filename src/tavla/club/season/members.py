"""All that can be done to a season's members. After a refusal, the changed copy is dropped."""

import secrets
from collections.abc import Container, Sequence

from tavla.club.entrant_names import free_name, member_key
from tavla.club.rating import Standing
from tavla.club.season.counting import first_ratings
from tavla.club.season.model import MAX_MEMBERS, MAX_SPELLINGS, Member, Season, Status
from tavla.rules.errors import TavlaError

_BY_PRECEDENCE: tuple[Status, ...] = ("member", "retired", "guest")


def admit(season: Season, names: Sequence[str], *, as_guests: bool = False) -> list[Member]:
    """The member of each name, who may be merged into another. A new name is added.

    One who had retired is back. A guest stays a guest, and a member a member.
    """
    if len(names) > MAX_MEMBERS:
        raise TavlaError.of("too_many_members", most=MAX_MEMBERS)
    known, taken, ids = season.by_key(), set[str](), []
    for name in (free_name(typed, taken) for typed in names):
        if (key := member_key(name)) not in known:
            known[key] = _add(season, name, as_guest=as_guests)
        ids.append(known[key].id)
    return bring_back(season, ids)


def bring_back(season: Season, member_ids: Sequence[int]) -> list[Member]:
    """The members of these IDs. One who had retired is back."""
    for main in map(season.main, member_ids):
        if main.status == "retired":
            season.put(main._replace(status="member"))
    return [season.members[one] for one in member_ids]


def admit_player(season: Season, player_id: str, name: str) -> Member:
    """The member who is linked to a player, or has her name. A new one is named after her."""
    if member := season.member_of(player_id) or season.named(name):
        return bring_back(season, [member.id])[0]
    return season.put(_add(season, name, as_guest=False)._replace(named_after=player_id))


def take_over(season: Season, earlier: Season) -> None:
    """Give a new season another's members, with their spellings, links and club ratings.

    Guests stay behind, and so do those who have retired or are anonymous.
    """
    ratings = first_ratings(earlier) | {
        one: Standing(total.rating, total.experience) for one, total in earlier.totals.items()
    }
    for member in earlier.members.values():
        if (main := earlier.main(member.id)).status == "member" and main.name:
            rating, experience = ratings.get(member.id, Standing())
            season.put(member._replace(rating=rating, experience=experience))
    season.last_member = earlier.last_member


def rename(season: Season, member_id: int, typed: str) -> None:
    """Correct a member's name. If it is one of her other spellings, the two change places."""
    member, name = named_main(season, member_id), free_name(typed, set())
    if name == member.name:
        return
    if (holder := season.named(name)) and holder.id != member.id:
        if (other := season.main(holder.id)).id != member.id:
            raise TavlaError.of("member_exists", name=holder.name, member=other.id)
        season.put(holder._replace(name=member.name, named_after=member.named_after))
    named_after = holder.named_after if holder and holder.name == name else None
    season.put(member._replace(name=name, named_after=named_after))


def remove(season: Season, member_id: int) -> None:
    """Take out a member with all her spellings. The caller knows that she is in no night."""
    _drop_requests(season, member_id)
    for member in season.spellings(member_id):
        del season.members[member.id]


def merge(season: Season, member_id: int, into_id: int) -> None:
    """Make a member another spelling of a second one. The caller knows that no night has both.

    She keeps her row in the table, also if the spelling that stays was a guest's.
    """
    member, into = named_main(season, member_id), named_main(season, into_id)
    if member.id == into.id:
        return
    if member.player_id and into.player_id:
        raise TavlaError.of("merge_linked", first=member.name, second=into.name)
    if len(season.spellings(member.id) + season.spellings(into.id)) > MAX_SPELLINGS:
        raise TavlaError.of("too_many_spellings", most=MAX_SPELLINGS)
    season.put(member._replace(merged_into=into.id))  # she keeps her link, for an undoing
    status = min(member.status, into.status, key=_BY_PRECEDENCE.index)
    into = season.put(into._replace(status=status))
    season.requests = {p: into.id if m == member.id else m for p, m in season.requests.items()}
    if player_id := member.player_id or into.player_id:
        _set_link(season, into, player_id)


def unmerge(season: Season, member_id: int) -> None:
    """Undo a merge. She takes along her nights, and the link that she brought."""
    main, member = named_main(season, member_id), season.members[member_id]
    if member.merged_into:
        season.put(member._replace(merged_into=None))
        if member.player_id:
            unlink(season, main.id)


def ask(season: Season, player_id: str, member_id: int) -> None:
    """Have a player ask to be linked to a member. An organiser is linked at once."""
    if player_id in season.organisers:
        link(season, player_id, member_id)
    elif (member := _linkable(season, player_id, member_id)).player_id is None:
        if player_id not in season.requests and len(season.requests) >= MAX_MEMBERS:
            raise TavlaError.of("too_many_members", most=MAX_MEMBERS)
        season.requests[player_id] = member.id


def approve(season: Season, player_id: str) -> None:
    """Link a player as she has asked, if she still does."""
    if player_id in season.requests:
        link(season, player_id, season.requests[player_id])


def decline(season: Season, player_id: str) -> None:
    """Drop a player's request, if she has one."""
    season.requests.pop(player_id, None)


def link(season: Season, player_id: str, member_id: int) -> None:
    """Link a player to a member. Others' requests for that member are dropped."""
    member = _linkable(season, player_id, member_id)
    _set_link(season, member._replace(named_after=member.named_after and player_id), player_id)


def unlink(season: Season, member_id: int) -> None:
    """Part a member from her player."""
    for member in season.spellings(member_id):
        season.put(member._replace(player_id=None))


def anonymise(season: Season, persons: Container[str]) -> set[str]:
    """Erase the names and links of these persons. Gives them with all that are merged with them."""
    erased = set[str]()
    for member_id in [member.id for member in season.members.values() if member.person in persons]:
        _drop_requests(season, member_id)
        for member in season.spellings(member_id):
            season.put(member._replace(name="", player_id=None, named_after=None))
            erased.add(member.person)
    return erased


def drop_player(season: Season, player_id: str) -> set[str]:
    """Take out a player who is being deleted. Gives the persons who have to become anonymous."""
    season.organisers -= {player_id}
    decline(season, player_id)
    persons = set[str]()
    for member in [m for m in season.members.values() if player_id in (m.player_id, m.named_after)]:
        if (linked := season.main(member.id).player_id) in (None, player_id):
            persons.add(member.person)
        else:  # she has gone on as another player
            season.put(member._replace(named_after=linked))
    return persons


def changed(before: Season, after: Season) -> set[int]:
    """The IDs of the earlier members who are removed, or whose `main` member differs now."""
    return {
        one
        for one in before.members
        if one not in after.members or before.main(one) != after.main(one)
    }


def named_main(season: Season, member_id: int) -> Member:
    """A member's `main` one. One who is anonymous is refused, since nothing may name her again."""
    if not (member := season.main(member_id)).name:
        raise TavlaError.of("member_anonymous")
    return member


def _add(season: Season, name: str, *, as_guest: bool) -> Member:
    if len(season.members) >= MAX_MEMBERS:
        raise TavlaError.of("too_many_members", most=MAX_MEMBERS)
    season.last_member += 1
    member = Member(season.last_member, name, secrets.token_hex(8))
    return season.put(member._replace(status="guest") if as_guest else member)


def _linkable(season: Season, player_id: str, member_id: int) -> Member:
    member = named_main(season, member_id)
    if member.player_id not in (None, player_id):
        raise TavlaError.of("member_linked", name=member.name)
    if (own := season.member_of(player_id)) and own.id != member.id:
        raise TavlaError.of("player_linked", name=own.name)
    return member


def _set_link(season: Season, member: Member, player_id: str) -> None:
    season.put(member._replace(player_id=player_id))
    decline(season, player_id)
    _drop_requests(season, member.id)


def _drop_requests(season: Season, member_id: int) -> None:
    main = season.main(member_id).id
    season.requests = {player: one for player, one in season.requests.items() if one != main}
