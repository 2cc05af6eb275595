"""What one cell may be: a name, a part of one, or something else."""

import re
from unicodedata import category

from tavla.club.pasted_names import headings
from tavla.club.pasted_names.headings import words_of

_NUMBERING = re.compile(
    r"[#(]?\d{1,3}(?: ?[.):–—-]+ ?| |$)"
    r"|(?:\d\ufe0f?\u20e3)+[.)]? ?"  # digits as emoji
    r"|\d{1,2}(?=[^\W\d_]{3})|[a-z]\) |\[[ xX]?\] "
)
_BULLETS = "-–—*•·◦‣>"
_ORNAMENTS = f"{_BULLETS} _~@,;\u200c\u200d\ufe0e\ufe0f"
_DATA = re.compile(r"[\W\d_]*|\S+@\S+(?: \S+@.*)?|(?:https?://|www\.).*|.*\d[:./-]\d\d?[:./-]\d.*")
_CONTACT = re.compile(r"\S@\S|(?:\d[ .-]?){7}")
_MAILBOX = re.compile(r" <[^<> ]{1,64}@[^<> ]{1,64}>$")  # as in an e-mail's list of recipients
_STRUCK = re.compile(r"~[^~]+~\W*$|[❌❎✖🚫⛔]")  # WhatsApp draws a line through ~this~
# What is left of a letter that a program could not write, or has read in the wrong encoding.
_GARBLED = re.compile(r"[?\ufffd¡-³µ-¿×÷ƒˆ˜†‡‰‹›€™ŸÐÝÞðýþ]|\w[‚„…]\w|[ÃÄÅ][–—œŒžŽšŠ‡]")  # noqa: RUF001
_BETWEEN_NAMES = re.compile(r" ?[,;] ?| (?:[&+/–-]|and|ve|en) ")
_CODE = re.compile(r"\S*\d\S*")
_MOST_WORDS = 4  # of a name, without a tussenvoegsel

_PARTICLES = words_of("van de den der het t ten ter te in op aan uit v d vd von la le du di da el")
_MARKS = words_of(
    "dhr mevr mw mr mrs ms bay bayan x m v e k"
    " ja nee geen yes no evet hayır yok paid betaald ödedi lid gast üye misafir"
)


def is_numbered(cell: str) -> bool:
    """Whether it begins as an item of a list does."""
    return cell.startswith(tuple(f"{sign} " for sign in _BULLETS)) or bool(_NUMBERING.match(cell))


def is_text(cell: str) -> bool:
    """Whether it has letters, and is not a date or an address on the internet."""
    return not (_DATA.fullmatch(cell[:200]) or headings.is_date(cell[:200]))


def is_mark(cell: str) -> bool:
    """Whether it is a tick, an answer, a salutation or a code, such as stand beside names."""
    return words_of(cell) <= _MARKS or bool(_CODE.fullmatch(cell[:200]))


def is_struck(cell: str) -> bool:
    """Whether someone has crossed it out."""
    return bool(_STRUCK.search(cell[:200]))


def is_particle(cell: str) -> bool:
    """Whether it is a tussenvoegsel, such as "van der". Van and El are names too."""
    words = words_of(cell)
    return bool(words) and words <= _PARTICLES and (cell.islower() or len(words) > 1)


def has_particle(cell: str) -> bool:
    """Whether it begins as "de Wit" does."""
    first, _, rest = cell.partition(" ")
    return bool(rest) and words_of(first) <= _PARTICLES


def is_whole_name(cell: str) -> bool:
    """Whether it has two words, not counting a tussenvoegsel."""
    return sum(not words_of(word) <= _PARTICLES for word in cell.split()) > 1


def looks_like_name(cell: str) -> bool:
    """Whether it is a few words without digits, of which all or none have a capital."""
    text = without_ornaments(cell)
    words = [word for word in text.split() if not is_particle(word)]
    if any(map(str.isdigit, text)) or not is_text(text) or headings.may_be_title(text):
        return False
    return len(words) <= _MOST_WORDS and len({word.islower() for word in words}) == 1


def looks_like_whole_name(cell: str) -> bool:
    """Whether it looks like a name, and has a surname too."""
    return looks_like_name(cell) and is_whole_name(without_ornaments(cell))


def with_comma(cell: str) -> str:
    """A name that begins with the surname, as "de Wit Jan" does, with a comma after that."""
    words = cell.split()
    length = next((n for n, word in enumerate(words, 1) if not is_particle(word)), 0)
    return cell if "," in cell else f"{' '.join(words[:length])}, {' '.join(words[length:])}"


def split_off_particle(cell: str) -> list[str]:
    """A cell in two parts, if it ends in a tussenvoegsel as "Meer van der" does."""
    words = cell.split()
    end = max((n for n, word in enumerate(words, 1) if not is_particle(word)), default=0)
    return [" ".join(part) for part in (words[:end], words[end:]) if part]


def is_garbled(name: str) -> bool:
    """Whether a letter seems to have been damaged before it came here."""
    return bool(_GARBLED.search(name))


def has_contact(name: str) -> bool:
    """Whether it has a telephone number or an e-mail address in it."""
    return bool(_CONTACT.search(name))


def split_names(cell: str) -> list[str]:
    """The pieces between commas and words such as "and"."""
    return [piece for piece in _BETWEEN_NAMES.split(cell) if piece]


def without_ornaments(cell: str) -> str:
    """A cell without its number in a list, a label such as "Players:", bullets and emoji."""
    text = _stripped(headings.without_label(_MAILBOX.sub("", cell)))
    numbering = _NUMBERING.match(text)
    return _stripped(text[numbering.end() :]) if numbering else text


def _stripped(text: str) -> str:
    symbols = (one for one in set(text) if category(one) in ("So", "Sk", "Co", "Cn"))
    return text.strip(_ORNAMENTS + "".join(one for one in symbols if not is_garbled(one)))
