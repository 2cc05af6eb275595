"""Players' names: which are allowed, which count as the same, and which a search finds."""

import re
from unicodedata import category, combining, normalize

from tavla.formats.setup import MAX_NAME_LENGTH
from tavla.rules.errors import TavlaError
from tavla.text import LANGUAGES, message

_ALIKE = str.maketrans({"\N{LATIN SMALL LETTER DOTLESS I}": "i", "\N{COMBINING DOT ABOVE}": None})
# Joiners and variation selectors. Persian and emoji need them, so a name may have them.
_SHAPING = re.compile("[\u200c\u200d\u180b-\u180d\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Unicode files these under letters, marks and symbols, but they are drawn as nothing.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\U0001d159]")
# Letters that Unicode does not split into a plain one and a mark, and what phones make of a quote.
_PLAIN = str.maketrans(
    dict(zip("øłđðħŧəæœþ", [*"olddhte", "ae", "oe", "th"], strict=True))
    | dict.fromkeys("\u2018\u2019\u02bc", "'")
)
_DASHES = re.compile("[-\u2010-\u2015]")
_RESERVED = ("player.computer", "players.deleted")


def name_key(name: str) -> str:
    """What two names share if they differ only in case, spacing or marks that cannot be seen.

    Turkish and English disagree on which of İ, I, ı and i are one letter, so all four are.
    """
    folded = normalize("NFKD", normalize("NFKD", name).casefold())
    visible = (letter for letter in _SHAPING.sub("", folded) if category(letter) != "Cf")
    return " ".join("".join(visible).translate(_ALIKE).split())


def search_key(name: str) -> str:
    """A name as a search sees it: its `name_key` without accents, and with a space for a hyphen.

    Each player's is stored, so a change of this rule needs a migration.
    """
    plain = "".join(one for one in name_key(name) if not combining(one)).translate(_PLAIN)
    return " ".join(_DASHES.sub(" ", plain).split() or plain.split())


def without_invisibles(text: str) -> str:
    """Text without what is drawn as nothing, except what shapes the letters beside it."""
    kept = (one for one in text if category(one) != "Cf" or _SHAPING.match(one))
    return _BLANK.sub(" ", "".join(kept))


def checked_name(typed: str, longest: int = MAX_NAME_LENGTH) -> str:
    """A name as it is stored, with single spaces. One that no player may have is refused."""
    letters = _SHAPING.sub("", typed.strip())
    if _BLANK.search(letters) or any(
        category(one).startswith(("C", "Zl", "Zp")) for one in letters
    ):
        raise TavlaError.of("name_characters")
    if all(category(letter).startswith(("M", "Z")) for letter in name_key(letters)):
        raise TavlaError.of("name_empty")
    name = normalize("NFC", " ".join(typed.split()))
    if len(name) > longest:
        raise TavlaError.of("name_long", most=longest)
    reserved = (message(key, language) for key in _RESERVED for language in LANGUAGES)
    if name_key(name) in map(name_key, reserved):
        raise TavlaError.of("name_reserved", name=name)
    return name
