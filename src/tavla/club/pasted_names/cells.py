"""What one cell may be: a name, a part of one, a heading, a title or something else."""

import re
from enum import IntEnum
from unicodedata import category

from tavla.club.names import search_key

_NUMBERING = re.compile(
    r"[#(]?\d{1,3}(?: ?[.):–—-]+ ?| |$)"
    r"|(?:\d\ufe0f?\u20e3)+[.)]? ?"  # digits as emoji
    r"|\d{1,2}(?=[^\W\d_]{3})|[a-z]\) "
)
_BULLETS = "-–—*•·◦‣>"
_ORNAMENTS = f"{_BULLETS} _~@,;\u200c\u200d\ufe0e\ufe0f"
_DATA = re.compile(r"[\W\d_]*|\S+@\S+(?: \S+@.*)?|(?:https?://|www\.).*|.*\d[:./-]\d\d?[:./-]\d.*")
_CONTACT = re.compile(r"\S@\S|(?:\d[ .-]?){7}")
_MAILBOX = re.compile(r" <[^<> ]{1,64}@[^<> ]{1,64}>$")  # as in an e-mail's list of recipients
_DATE = re.compile(r"\d[:./-]\d|\b(?:19|20)\d\d\b")
_STRUCK = re.compile(r"~[^~]+~\W*$|[❌❎✖🚫⛔]")  # WhatsApp draws a line through ~this~
# What is left of a letter that a program could not write, or has read in the wrong encoding.
_GARBLED = re.compile(r"[?\ufffd¡-³µ-¿×÷ƒˆ˜†‡‰‹›€™ŸÐÝÞðýþ]|\w[‚„…]\w|[ÃÄÅ][–—œŒžŽšŠ‡]")  # noqa: RUF001
_BETWEEN_NAMES = re.compile(r" ?[,;] ?| (?:[&+/–-]|and|ve|en) ")


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", search_key(text)))


_PARTICLES = _words("van de den der het t ten ter te in op aan uit v d vd von la le du di da el")
_FIRST = _words("first given firstname forename voornaam voornamen roepnaam vorname")
_LAST = _words(
    "last family lastname surname achternaam familienaam nachname"
    " soyad soyadı soyadın soyadınız soyisim soyismi soyisminiz"
)
_INFIX = _words("tussenvoegsel tussenvoegsels tussenv voorvoegsel voorvoegsels tv middle ikinci")
_NAME = _words("name names naam namen ad adı adın adınız adlar isim ismi isminiz isimler")
_WHOLE = _words(
    "full fullname volledige voor adsoyad player players member members entrant entrants who"
    " participant participants oyuncu oyuncular üye üyeler katılımcı katılımcılar"
    " speler spelers lid leden deelnemer deelnemers spelersnaam"
)
_FILLERS = _words("and ve en your je jouw uw what is wat nedir tam")
_OTHER = _words(
    "no nr id number nummer numara numarası lidnummer sıra tel telefon telefonu telefoon phone"
    " telefoonnummer mobile mobiel cep gsm mail email posta eposta mailadres address adres adresi"
    " timestamp zaman tijdstempel date datum tarih tarihi geboortedatum since sinds age yaş"
    " leeftijd club kulüp kulübü vereniging team takım city town şehir ilçe semt plaats woonplaats"
    " rating puan points punten user username kullanıcı gebruikersnaam nickname takma bijnaam"
    " partner baba anne paid betaald ödeme aidat notes not opmerking opmerkingen status durum"
)
_TITLES = _words(
    "tavla backgammon tournament turnuva turnuvası toernooi list liste listesi lijst ledenlijst"
    " deelnemerslijst members üyeler üyeleri leden entrants players oyuncular spelers deelnemers"
    " katılımcılar club kulübü clubavond tonight akşam vanavond season sezon sezonu seizoen export"
    " hafta gelenler gelecekler week aanmeldingen inschrijvingen night"
)
_TOTALS = _words("total toplam totaal")
_ALSO_NAMES = _words("Ad Adi Adin Adlar Age Anne Baba Durum Given Last Town")


class Role(IntEnum):
    """What a heading says of its column. The parts of a name are in their spoken order."""

    FIRST = 1
    NAME = 2  # a first name, a surname or both, by what stands beside it
    WHOLE = 3
    INFIX = 4
    LAST = 5
    OTHER = 6


def role_of(heading: str) -> Role | None:
    """The role that a heading names, in English, Turkish or Dutch."""
    words = _words(re.sub(r"(?i)\bsoy ", "soy", heading))
    if words & _OTHER:
        return Role.OTHER
    if words & _LAST:
        is_qualifier = words & {"last", "family"}
        has_first = words & (_FIRST | {"voor"}) or (words & _NAME and not is_qualifier)
        return Role.WHOLE if has_first else Role.LAST
    roles = (_INFIX, Role.INFIX), (_FIRST, Role.FIRST), (_NAME, Role.NAME), (_WHOLE, Role.WHOLE)
    return next((role for known, role in roles if words & known), None)


def is_surely_heading(cell: str) -> bool:
    """Whether it has a heading's words and no others. Ad is Turkish for name, and a Dutch name."""
    words = _words(cell) - _FILLERS
    known = _FIRST | _LAST | _INFIX | _NAME | _WHOLE | _OTHER
    return words <= known and not words <= _ALSO_NAMES


def is_question(cell: str) -> bool:
    """Whether it asks something, as a form does."""
    return cell.endswith("?") and cell.count(" ") > 1


def is_caption(cell: str) -> bool:
    """Whether it announces or sums up the names around it."""
    text = without_ornaments(cell)
    return text.endswith(":") or text.lower().startswith("sep=") or bool(_words(text) & _TOTALS)


def may_be_title(cell: str) -> bool:
    """Whether it has a date, a label before a colon, a question or a word such as "tournament"."""
    has_label = cell.startswith("# ") or ": " in cell
    return has_label or is_question(cell) or bool(_DATE.search(cell) or _words(cell) & _TITLES)


def is_numbered(cell: str) -> bool:
    """Whether it begins as an item of a list does."""
    return cell.startswith(tuple(f"{sign} " for sign in _BULLETS)) or bool(_NUMBERING.match(cell))


def is_text(cell: str) -> bool:
    """Whether it has letters, and is not a date or an address on the internet."""
    return not _DATA.fullmatch(cell[:200])


def is_struck(cell: str) -> bool:
    """Whether someone has crossed it out."""
    return bool(_STRUCK.search(cell[:200]))


def is_particle(cell: str) -> bool:
    """Whether it is a tussenvoegsel, such as "van der". Van and El are names too."""
    words = _words(cell)
    return bool(words) and words <= _PARTICLES and (cell.islower() or len(words) > 1)


def has_particle(cell: str) -> bool:
    """Whether it begins as "de Wit" does."""
    first, _, rest = cell.partition(" ")
    return bool(rest) and _words(first) <= _PARTICLES


def is_whole_name(cell: str) -> bool:
    """Whether it has two words, not counting a tussenvoegsel."""
    return sum(not _words(word) <= _PARTICLES for word in cell.split()) > 1


def with_comma(cell: str) -> str:
    """A name that begins with the surname, as "de Wit Jan" does, with a comma after that."""
    words = cell.split()
    length = next((n for n, word in enumerate(words, 1) if not is_particle(word)), 0)
    return cell if "," in cell else f"{' '.join(words[:length])}, {' '.join(words[length:])}"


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
    """A cell without its number in a list, and without bullets and emoji around it."""
    text = _stripped(_MAILBOX.sub("", cell))
    numbering = _NUMBERING.match(text)
    return _stripped(text[numbering.end() :]) if numbering else text


def _stripped(text: str) -> str:
    symbols = (one for one in set(text) if category(one) in ("So", "Sk", "Co", "Cn"))
    return text.strip(_ORNAMENTS + "".join(one for one in symbols if not is_garbled(one)))
