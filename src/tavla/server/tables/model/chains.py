"""The players' hash chains at a table: which links are due, and which each throw had."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tavla.formats.proof import hashed_link
from tavla.formats.record import Head, Links
from tavla.formats.setup import Setup
from tavla.rules.errors import TavlaError
from tavla.rules.state import PLAYERS


class Chain(NamedTuple):
    """A seat's chain. Its first link has the number `start`, and hashes to `head`."""

    head: str
    start: int
    latest: str  # the last link that was given, or the head
    number: int  # of `latest`
    answered: int  # the last number for which a link was given, or done without
    is_new: bool  # it has replaced a lost chain since the last throw

    @classmethod
    def beginning(cls, head: str, start: int) -> "Chain":
        """A chain of which no link is known."""
        return cls(head, start, head, start - 1, start - 1, is_new=start > 0)

    def has(self, number: int, link: str) -> bool:
        """Whether this is the chain's link with that number."""
        if number >= self.number:
            return hashed_link(link, number - self.number) == self.latest
        return hashed_link(self.latest, self.number - number) == link


@dataclass(frozen=True, slots=True)
class Chains:
    """`links` and `heads` are as in a `Proof`. The computer's seat has no chain."""

    seats: tuple[Chain | None, ...] = (None, None)
    links: tuple[Links | None, ...] = ()
    heads: tuple[Head, ...] = ()
    uncovered: int = 0  # the throws that lack a person's link

    def are_complete(self, setup: Setup) -> bool:
        """Whether every person has sat down with a chain.

        If one has not, both get seeded dice, since her program can check no others.
        """
        (first, second), (one, other) = self.seats, setup.seats
        return bool((first or one.level) and (second or other.level))

    def owing(self, number: int) -> list[int]:
        """The seats that have yet to answer for a throw. One that was taken back needs no more."""
        if number < len(self.links):
            return []
        return [seat for seat, own in enumerate(self.seats) if own and own.answered < number]

    def with_chain(self, seats: list[int], chain: Chain) -> "Chains":
        """With this chain for these seats, which one visitor holds."""
        return replace(self, seats=tuple(chain if s in seats else self.seats[s] for s in PLAYERS))

    def answered(
        self, seats: list[int], number: int, link: str | None, head: str | None
    ) -> "Chains":
        """With a visitor's link, a new chain's head in its place, or neither.

        Only the first answer counts, so it is safe to repeat one, and nobody gets to choose.
        """
        chain = self.seats[seats[0]]
        assert chain is not None
        if link and (head or not chain.has(number, link)):
            raise TavlaError.of("wrong_link")
        if seats[0] not in self.owing(number):
            return self
        if link:
            chain = chain._replace(latest=link, number=number)
        elif head:
            chain = Chain.beginning(head, number + 1)
        return self.with_chain(seats, chain._replace(answered=number))

    def links_for(self, number: int) -> Links | None:
        """The links of a throw for which all have answered."""
        if number < len(self.links):
            return self.links[number]
        first, second = (
            own.latest if own and own.number == number and not own.is_new else None
            for own in self.seats
        )
        return first, second

    def thrown(self, number: int) -> "Chains":
        """After that throw. Each new chain costs one throw, so the record shows every loss."""
        if number < len(self.links):
            return self
        heads, seats = [], list(self.seats)
        for seat, own in enumerate(self.seats):
            if own and own.is_new and own.number == number:
                heads.append(Head(number, seat, own.latest))
                seats[seat] = own._replace(is_new=False)
        noted = self.with_throw(number, self.links_for(number), heads)
        return replace(noted, seats=tuple(seats)) if heads else noted

    def with_throw(self, number: int, links: Links | None, heads: list[Head]) -> "Chains":
        """With what a throw was made from, unless it is one that came again."""
        if (skipped := number - len(self.links)) < 0:
            return self
        lacks = any(own and not (links and links[seat]) for seat, own in enumerate(self.seats))
        all_links = (*self.links, *(None,) * skipped, links)
        return Chains(self.seats, all_links, (*self.heads, *heads), self.uncovered + lacks)
