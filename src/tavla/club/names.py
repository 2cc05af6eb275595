"""Players' names."""

import unicodedata

_ALIKE = str.maketrans({"\N{LATIN SMALL LETTER DOTLESS I}": "i", "\N{COMBINING DOT ABOVE}": None})


def name_key(name: str) -> str:
    """What two names share if they differ only in case, spacing or marks that cannot be seen.

    Turkish and English disagree on which of İ, I, ı and i are one letter, so all four are.
    """
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    visible = (letter for letter in folded if unicodedata.category(letter) != "Cf")
    return " ".join("".join(visible).translate(_ALIKE).split())
