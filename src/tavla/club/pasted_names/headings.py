"""The words of headings, titles and dates, in English, Turkish and Dutch."""

import re
from enum import IntEnum

from tavla.club.names import search_key


def words_of(text: str) -> frozenset[str]:
    """A text's words and numbers, without case and accents."""
    return frozenset(re.findall(r"[^\W_]+", search_key(text).replace("soy ", "soy")))


_FIRST = words_of("first given firstname forename voornaam voornamen voorn roepnaam vorname")
_BEFORE_SURNAME = words_of("last family aile")  # as in "last name"
_LAST = _BEFORE_SURNAME | words_of(
    "lastname surname achternaam achtern familienaam nachname"
    " soyad soyadı soyadın soyadınız soyadınızı soyisim soyismi soyisminiz"
)
_INFIX = words_of("tussenvoegsel tussenvoegsels tussenv voorvoegsel voorvoegsels tv middle ikinci")
_NAME = words_of("name names naam namen ad adı adın adınız adınızı adlar isim ismi isminiz isimler")
_PEOPLE = words_of(
    "players members entrants participants oyuncular üyeler katılımcılar gelenler gelecekler"
    " yedekler spelers leden deelnemers aanwezig aanmeldingen inschrijvingen"
)
_WHOLE = _PEOPLE | words_of(
    "full fullname volledige voor adsoyad player member entrant who participant"
    " oyuncu oyuncunun üye üyenin katılımcı katılımcının sporcu speler lid deelnemer spelersnaam"
)
_OTHER = words_of(
    "no nr id number nummer numara numarası lidnummer sıra tel telefon telefonu telefoon phone"
    " telefoonnummer mobile mobiel cep gsm mail email posta eposta mailadres address adres adresi"
    " timestamp zaman tijdstempel date datum tarih tarihi geboortedatum since sinds age yaş"
    " leeftijd club kulüp kulübü vereniging team takım city town şehir ilçe semt plaats woonplaats"
    " rating puan points punten user username kullanıcı gebruikersnaam nickname takma lakap bijnaam"
    " partner baba anne paid betaald ödeme aidat notes not opmerking opmerkingen status durum"
)
_KNOWN = _FIRST | _LAST | _INFIX | _NAME | _WHOLE | _OTHER
_FILLERS = words_of("and ve en your je jouw uw what is wat nedir tam van het lütfen yazın yazınız")
_ALSO_NAMES = words_of("Ad Adi Adin Adlar Age Anne Baba Durum Given Last Town")
_TITLES = _PEOPLE | words_of(
    "backgammon tournament turnuva turnuvası toernooi liste listesi lijst ledenlijst kimler"
    " deelnemerslijst üyeleri club kulübü derneği clubavond tonight vanavond season sezonu seizoen"
    " export cup kupası league ligi competitie"
)
# Each of these may be in a name, so it takes several to make a title.
_OCCASIONS = words_of("tavla list bu akşam akşamı gecesi hafta week night avond sezon saat yer")
_CALENDAR = words_of(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june"
    " july august september october november december pazartesi salı çarşamba perşembe cuma"
    " cumartesi pazar ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık"
    " maandag dinsdag woensdag donderdag vrijdag zaterdag zondag januari februari maart mei juni"
    " juli augustus oktober om uur at am pm"
)
_SHORT_MONTHS = words_of("jan feb mar mrt apr jun jul aug sep oct okt nov dec")
_TOTALS = words_of("total toplam totaal")
_FULL_DATE = re.compile(r"\d \w+\.? \d{4}")
_DAY_OR_YEAR = re.compile(r"\d[ :./-]\w|\d{4}")


class Role(IntEnum):
    """What a heading says of its column. The parts of a name are in their spoken order."""

    FIRST = 1
    NAME = 2  # a first name, a surname or both, by what stands beside it
    WHOLE = 3
    INFIX = 4
    LAST = 5
    OTHER = 6


def role_of(heading: str) -> Role | None:
    """The role that a heading names. "Ad de Wit" and "Anne Smit" name none."""
    first, _, rest = heading.partition(" ")
    if words_of(first) <= _ALSO_NAMES and not (rest.islower() or words_of(rest) & _KNOWN):
        heading = rest or first
    words = words_of(heading)
    if words & _OTHER:
        return Role.OTHER
    if words & _LAST:
        has_first = words & (_FIRST | {"voor"}) or (words & _NAME and not words & _BEFORE_SURNAME)
        return Role.WHOLE if has_first else Role.LAST
    roles = (_INFIX, Role.INFIX), (_FIRST, Role.FIRST), (_NAME, Role.NAME), (_WHOLE, Role.WHOLE)
    return next((role for known, role in roles if words & known), None)


def is_surely_heading(cell: str) -> bool:
    """Whether it has a heading's words and no others. Ad is Turkish for name, and a Dutch name."""
    words = words_of(cell) - _FILLERS
    return words <= _KNOWN and not words <= _ALSO_NAMES


def is_question(cell: str) -> bool:
    """Whether it asks something, as a form does."""
    return cell.endswith("?") and cell.count(" ") > 1


def is_total(text: str) -> bool:
    """Whether it has a word for a sum."""
    return bool(words_of(text) & _TOTALS)


def is_date(cell: str) -> bool:
    """Whether it is a date in words, such as "14 Mart 2026". Mart and Cuma alone are names."""
    return bool(_FULL_DATE.search(cell)) and _without_numbers(cell) <= _CALENDAR | _SHORT_MONTHS


def may_be_title(text: str) -> bool:
    """Whether it has a word such as "tournament", asks something, or says only when and where."""
    words, (label, colon, _) = words_of(text), text.partition(": ")
    if words & _TITLES or is_question(text) or text.startswith("# "):
        return True
    if colon:
        return words_of(label) <= (_OTHER | _OCCASIONS) - _ALSO_NAMES
    is_occasion = len(words) > 1 and bool(words & _OCCASIONS or _DAY_OR_YEAR.search(text))
    return is_occasion and _without_numbers(text) <= _OCCASIONS | _CALENDAR


def without_label(cell: str) -> str:
    """The name in a cell such as "Players: Ali Kaya". Any other cell stays as it is."""
    label, _, rest = cell.partition(": ")
    return rest if rest[:1].isalpha() and words_of(label) & _PEOPLE else cell


def _without_numbers(text: str) -> set[str]:
    return {word for word in words_of(text) if not word.isdigit()}
