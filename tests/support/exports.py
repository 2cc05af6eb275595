"""Reads exported files as their programs do: a deck with Anki's own library, and CSV."""

import csv
import html
import io
import re
from pathlib import Path

from anki.collection import Collection, ImportAnkiPackageRequest

HOSTILE_TEXTS = (
    "<b>bold</b> & <img src=x onerror=alert(1)>",
    "{{Front}} {{c1::x}} [[type:Note]]",
    "[sound:x.mp3] [anki:tts lang=tr_TR]a[/anki:tts]",
    "[latex]x[/latex] [$]y[/$] \\(a\\) \\[b\\]",
    '=HYPERLINK("x"); \'Çağlı\', "İ"',
)


class Anki:
    """A user's collection."""

    def __init__(self, folder):
        self._folder = Path(folder)
        self.collection = Collection(str(self._folder / "collection.anki2"))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.collection.close()

    def load(self, content):
        """Import a deck with Anki's default options. The numbers of new and of updated notes."""
        (path := self._folder / "deck.apkg").write_bytes(content)
        options = self.collection._backend.get_import_anki_package_presets()
        request = ImportAnkiPackageRequest(package_path=str(path), options=options)
        log = self.collection.import_anki_package(request).log
        assert not log.conflicting
        return len(log.new), len(log.updated)

    @property
    def cards(self):
        """In the order in which they are first asked."""
        ids = self.collection.find_cards("", order="c.due")
        return [self.collection.get_card(one) for one in ids]

    def check_pictures(self):
        """Each side of each card shows one picture, and Anki misses or spares no file."""
        media = self.collection.media
        for card in self.cards:
            for side in (card.question(), card.answer()):
                (name,) = media.files_in_str(card.note().mid, side)
                assert Path(media.dir(), name).read_bytes().startswith(b"<svg")
        found = media.check()
        assert (list(found.missing), list(found.unused)) == ([], [])


def text_of(side):
    """What a reader sees of a card's side or field."""
    lines = re.sub(r"(?s)<style>.*?</style>", "", side).replace("<br>", "\n")
    return html.unescape(re.sub(r"<[^>]*>", "", lines))


def rows_of(content, separator=","):
    text = io.StringIO(content.decode("utf-8-sig"), newline="")
    return list(csv.DictReader(text, delimiter=separator))
