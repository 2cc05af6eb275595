"""The players' hash chains at a table: which links are due, and which each throw had."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tavla.formats.proof import had_chain_before, hashed_link
from tavla.formats.record import Head, Links
from tavla.rules.errors import TavlaError
from tavla.rules.state import PLAYERS


class Chain(NamedTuple):
    """A seat's chain. Its first link has the number `start`, and hashes to `head`."""

    head: str
    start: int
    latest: str  # the last link that was given, or the head
    number: int  # of `latest`
    answered: int  # the last number for which a link was given, or done without
    is_new: bool  # it has begun since the last throw
    ended: bool = False  # a link was due and not given, so it takes no more
    is_late: bool = False  # its seat sat down without a chain

    @classmethod
    def beginning(cls, head: str, start: int, *, is_late: bool = False) -> "Chain":
        """A chain of which no link is known."""
        return cls(head, start, head, start - 1, start - 1, is_new=start > 0, is_late=is_late)

    def has(self, number: int, link: str) -> bool:
        """Whether this is the chain's link with that number."""
        if number >= self.number:
            return hashed_link(link, number - self.number) == self.latest
        return hashed_link(self.latest, self.number - number) == link


@dataclass(frozen=True, slots=True)
class Chains:
    """`links` and `heads` are as in a `Proof`. A seat without a chain adds no link to a throw."""

    seats: tuple[Chain | None, ...] = (None, None)
    links: tuple[Links | None, ...] = ()
    heads: tuple[Head, ...] = ()
    uncovered: int = 0  # the throws at which a chain failed to give its link

    def owing(self, number: int) -> list[int]:
        """The seats that have yet to answer for a throw. One that was taken back needs no more."""
        if number < len(self.links):
            return []
        chains = enumerate(self.seats)
        return [seat for seat, own in chains if own and not own.ended and own.answered < number]

    def with_chain(self, seats: list[int], chain: Chain) -> "Chains":
        """With this chain for these seats, which one visitor holds."""
        return replace(self, seats=tuple(chain if s in seats else self.seats[s] for s in PLAYERS))

    def answered(
        self, seats: list[int], number: int, link: str | None, head: str | None
    ) -> "Chains":
        """With a visitor's link, a new chain's head in its place, or neither.

        Only the first answer counts, so it is safe to repeat one. Whoever withholds a link picks
        one of two results, so that ends the chain, and a seat gets only one new chain in a match.
        """
        chain = self.seats[seats[0]]
        in_use = chain is not None and not chain.ended
        if link and (head or (chain and in_use and not chain.has(number, link))):
            raise TavlaError.of("wrong_link")
        if number < len(self.links) or (in_use and seats[0] not in self.owing(number)):
            return self
        if head and not (chain and chain.start):
            chain = Chain.beginning(head, number + 1, is_late=chain is None)
        elif chain is None or chain.ended:
            return self
        elif link:
            chain = chain._replace(latest=link, number=number)
        else:
            chain = chain._replace(ended=True)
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
        lacks = any(
            had_chain_before(self.links, self.heads, seat, at_first=not own.is_late)
            for seat, own in enumerate(self.seats)
            if own and not (links and links[seat])
        )
        all_links = (*self.links, *(None,) * skipped, links)
        return Chains(self.seats, all_links, (*self.heads, *heads), self.uncovered + lacks)
