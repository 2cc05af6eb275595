"""The JSON of players."""

from typing_extensions import TypedDict


class PlayerView(TypedDict):
    """A player. `name` is empty if she has deleted herself.

    `experience` is the sum of the lengths of her rated matches.
    """

    id: str
    name: str
    avatar: int
    rating: float
    experience: int
    bot: bool


class ListedMatchView(TypedDict):
    """A listed match from one player's side. `rating` and `change` are null if it was not rated."""

    id: str | None  # of its table, which a match on a real board lacks
    tournament: str | None
    finished_at: float
    opponent: PlayerView  # with her rating of that time
    length: int
    score: tuple[int, int]
    rating: float | None
    change: float | None


class HeadToHeadView(TypedDict):
    """The matches that a player has won and lost against one opponent."""

    opponent: PlayerView
    won: int
    lost: int


class ProfileView(TypedDict):
    """A player's listed matches in figures. `history` has her rating after each of the latest.

    `before` is the rating before the first of those, and `marses` is how many of the games that
    she won ended in a mars.
    """

    player: PlayerView
    won: int
    lost: int
    games_won: int
    marses: int
    before: float
    history: list[float]
    opponents: list[HeadToHeadView]


class PeopleView(TypedDict):
    """Who sits at a table, by seat.

    `changes` is what a finished rated match did to their ratings. `tally` is the matches that each
    has won against the other, and only they are told it.
    """

    players: list[PlayerView | None]
    changes: list[float | None]
    tally: tuple[int, int] | None
    tournament: str | None  # the ID of the one in which the match is played
