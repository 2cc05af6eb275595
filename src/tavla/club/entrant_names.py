"""The names that an organiser types for entrants and members."""

from tavla.club.names import checked_name, name_key
from tavla.rules.errors import TavlaError
from tavla.text.user_text import one_line

LONGEST_NAME = 50

_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc`\xb4", "'") | dict.fromkeys("\u2010\u2011\u2013\u2014", "-")
)


def member_key(name: str) -> str:
    """A `name_key` that is the same whichever apostrophe or hyphen a keyboard has made."""
    return name_key(name.translate(_PLAIN_SIGNS))


def free_name(typed: str, taken: set[str]) -> str:
    """A checked name that is not among the `name_key`s that are taken. Its key is added."""
    try:
        name = checked_name(typed, LONGEST_NAME)
    except TavlaError as error:
        shown = one_line(typed[:LONGEST_NAME])
        if error.code == "name_long":
            raise TavlaError.of("entrant_long", name=shown, most=LONGEST_NAME) from None
        raise TavlaError.of("entrant_name", name=shown) from None
    if name_key(name) in taken:
        raise TavlaError.of("entrant_doubled", name=name)
    taken.add(name_key(name))
    return name
