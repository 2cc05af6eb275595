"""Dice that can be checked: how they follow from a secret, seeds and links, and the check.

docs/dice.md describes the scheme.
"""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tavla.formats.record import Head, Links, Proof, Record
from tavla.rules.dice import DiceSource, Roll, keyed_dice, parse_dice
from tavla.rules.errors import TavlaError
from tavla.rules.events import Thrown
from tavla.rules.state import PLAYERS, MatchState, Phase

Seeds = tuple[str | None, str | None]


class NoProofError(TavlaError):
    """A record has nothing to check its dice against."""


class FailedProofError(TavlaError):
    """A record's dice are not those that it proves."""


class _Throw(NamedTuple):
    event: int
    before: MatchState
    dice: Roll


def commitment_to(secret: bytes) -> str:
    """The hash that is published before the players add their seeds."""
    return hashlib.sha256(secret).hexdigest()


def hashed_link(link: str, times: int = 1) -> str:
    """The link that comes so many places earlier in the same chain."""
    value = bytes.fromhex(link)
    for _ in range(times):
        value = hashlib.sha256(value).digest()
    return value.hex()


def link_number(state: MatchState) -> int:
    """The number of the links for the next throw.

    Each game's end skips one, so that nobody can pass a throw that he knows on to the next game.
    """
    return state.throws + len(state.results)


def seeded_dice(secret: bytes, seeds: Seeds) -> DiceSource:
    """The dice of a stored match whose record has no links."""
    return keyed_dice(_key(secret, seeds))


def server_link(secret: bytes, seeds: Seeds, number: int) -> str:
    """The server's part in a throw. It gives away neither the secret nor any other throw."""
    return hmac.digest(_key(secret, seeds), f"link:{number}".encode(), "sha256").hex()


def next_dice(secret: bytes, seeds: Seeds, links: Links | None, state: MatchState) -> Roll:
    """The next throw, from the players' links, or in a seeded match from the seeds alone."""
    if links is None:
        return parse_dice(seeded_dice(secret, seeds)(state.throws))
    own = bytes.fromhex(server_link(secret, seeds, link_number(state)))
    return parse_dice(keyed_dice(_key(own, links))(0))


def verify(record: Record) -> int:
    """Replay a record on the dice that it proves, and count its throws."""
    if (proof := record.proof) is None:
        raise NoProofError("the dice were typed in, or were not thrown by a server")
    if proof.secret is None:
        raise NoProofError("the match is unfinished, and its secret is revealed at the end")
    if commitment_to(secret := bytes.fromhex(proof.secret)) != proof.commitment:
        raise FailedProofError("the secret does not have the published hash")
    if any(seat.level and seed for seat, seed in zip(record.setup.seats, proof.seeds, strict=True)):
        raise FailedProofError("the computer has a seed, which the server could have chosen")
    for seat in PLAYERS:
        _check_chain(record, proof, seat)
    state, unused = record.setup.first_state(), {head.number for head in proof.heads}
    for throw, after in _replay(record):
        state = after
        if throw:
            _check_throw(record, proof, secret, throw)
            unused.discard(link_number(throw.before))
    if unused:
        raise FailedProofError(f"a chain begins at link {min(unused)}, which no throw has")
    if state.phase is not Phase.OVER:
        raise NoProofError("the match is unfinished, although its secret is known")
    return state.throws


def had_chain_before(
    links: Sequence[Links | None], heads: Sequence[Head], seat: int, *, at_first: bool
) -> bool:
    """Whether a seat gave a link or a head for the last of these throws; `at_first` if none."""
    for number in reversed(range(len(links))):
        if pair := links[number]:
            return bool(pair[seat]) or any(head[:2] == (number, seat) for head in heads)
    return at_first


def uncovered_throws(record: Record) -> list[str]:
    """A sentence for each throw of a verified, chained match at which a chain gave no link."""
    proof = record.proof
    assert proof is not None
    assert proof.links is not None
    chained = [seat for seat in PLAYERS if any(pair and pair[seat] for pair in proof.links)]
    sentences: dict[int, str] = {}
    for throw in filter(None, (throw for throw, _ in _replay(record))):
        links = proof.links_at(number := link_number(throw.before)) or (None, None)
        if names := [
            _name(record, seat)
            for seat in chained
            if not links[seat]
            and had_chain_before(proof.links[:number], proof.heads, seat, at_first=True)
        ]:
            sentence = f"{_described(record, throw)} has no link of {' or '.join(names)}"
            sentences.setdefault(number, sentence)
    return list(sentences.values())


def link_counts(record: Record) -> list[str]:
    """A sentence for each person of a chained match: how many throws have a link of hers."""
    assert record.proof is not None
    thrown = [pair for pair in record.proof.links or () if pair]
    return [
        f"{sum(bool(pair[seat]) for pair in thrown)} of {len(thrown)} throws have a link of "
        f"{_name(record, seat)}"
        for seat in PLAYERS
        if not record.setup.seats[seat].level
    ]


def _key(secret: bytes, parts: tuple[str | None, str | None]) -> bytes:
    return hmac.digest(secret, ":".join(part or "" for part in parts).encode(), "sha256")


def _replay(record: Record) -> Iterator[tuple[_Throw | None, MatchState]]:
    """Each event's throw, if it is one, and the state after it."""
    state = record.setup.first_state()
    for number, event in enumerate(record.events, start=1):
        throw = _Throw(number, state, event.dice) if isinstance(event, Thrown) else None
        try:
            state = state.after(event)
        except TavlaError as error:
            raise FailedProofError(f"event {number} breaks the rules: {error}") from error
        yield throw, state


def _check_chain(record: Record, proof: Proof, seat: int) -> None:
    """Each of a seat's links must hash to the one before, and the first to its seed."""
    heads = {head.number: head.value for head in proof.heads if head.seat == seat}
    known, known_number = proof.seeds[seat], -1
    for number, links in enumerate(proof.links or ()):
        link = links[seat] if links else None
        if link and (number in heads or hashed_link(link, number - known_number) != known):
            raise FailedProofError(f"link {number} is not in the chain of {_name(record, seat)}")
        if value := link or heads.get(number):
            known, known_number = value, number


def _check_throw(record: Record, proof: Proof, secret: bytes, throw: _Throw) -> None:
    links = proof.links_at(link_number(throw.before))
    if throw.dice != (fair := next_dice(secret, proof.seeds, links, throw.before)):
        found, due = (f"{first}-{second}" for first, second in (throw.dice, fair))
        source = "the secret and the links give" if links else "the secret gives"
        raise FailedProofError(f"{_described(record, throw)} is {found}, but {source} {due}")


def _described(record: Record, throw: _Throw) -> str:
    state = throw.before
    whose = "the opening throw"
    if state.player is not None:
        whose = f"game {state.game}, {_name(record, state.player)}"
    return f"throw {state.throws} (event {throw.event}, {whose})"


def _name(record: Record, seat: int) -> str:
    name = record.setup.seats[seat].name
    return repr(name) if name else f"player {seat + 1}"
