"""An Anki deck, as an .apkg file, with a card for each decision.

Anki knows a note again by its GUID, which follows from the decision alone. It then keeps the card's
schedule, and takes the new text if that is of a later second than the one that it has.
"""

import hashlib
import io
import itertools
import json
import re
import sqlite3
import weakref
import zipfile
from pathlib import Path

import genanki

from tavla.analysis.exporting import card
from tavla.analysis.exporting.entry import Entry
from tavla.text.user_text import one_line

_NAME = "Tavla"
_NOTE_TYPE_ID = 1_726_351_904
_STYLED_AT = 1_798_761_600
"""Raise it with each change of the templates or the style. Until then, Anki keeps a user's own."""


class Deck:
    """A `Writer`. With a `name` it is a deck inside Tavla's."""

    def __init__(self, language: str, now: float, name: str = "") -> None:
        self._dated = int(now) + 1
        self._language, self._guids, self._pictures = language, set[str](), dict[str, int]()
        self._ids = itertools.count(int(1000 * now))
        self._content = io.BytesIO()
        self._zip = zipfile.ZipFile(self._content, "w", zipfile.ZIP_DEFLATED)
        # Not by `write_to_file`: that takes all notes at once, and leaves them in a temporary file.
        self._database = sqlite3.connect(":memory:", check_same_thread=False)
        for opened in (self._zip, self._database):  # also if the deck is never finished
            weakref.finalize(self, opened.close)
        self._note_type, self._deck = _note_type(), _empty_deck(name)
        self._deck.add_model(self._note_type)
        genanki.Package(self._deck).write_to_db(self._database.cursor(), _STYLED_AT, self._ids)

    def __len__(self) -> int:
        return len(self._guids)

    def add(self, entry: Entry, rank: int) -> None:
        """Add a card, unless there is one for the same decision."""
        if (guid := _guid(entry)) in self._guids:
            return
        self._guids.add(guid)
        fields, pictures, tags = card.card_of(entry, self._language)
        for name in pictures:
            if name not in self._pictures:
                self._pictures[name] = number = len(self._pictures)
                self._zip.writestr(str(number), pictures[name])
        note = genanki.Note(self._note_type, fields, tags=tags, guid=guid, due=rank + 1)
        note.write_to_db(self._database.cursor(), self._dated, self._deck.deck_id, self._ids)

    def finish(self) -> bytes:
        """The file."""
        with self._zip:
            self._database.commit()
            self._zip.writestr("collection.anki2", self._database.serialize(), compresslevel=1)
            self._zip.writestr("media", json.dumps({n: name for name, n in self._pictures.items()}))
        return self._content.getvalue()

    def seconds_to_hold(self, now: float) -> float:
        """Until the second at which its notes are dated, so that the next deck's are newer."""
        return min(max(self._dated - now, 0), 1)


def _guid(entry: Entry) -> str:
    """Changing this would give every user her cards a second time."""
    turn, (away, is_live) = entry.verdict.turn, entry.stakes
    dice, rules = sorted(turn.roll), (int(entry.rules.hit_and_run), int(is_live))
    guid: str = genanki.guid_for("tavla", turn.position.id, *dice, *(away or (0, 0)), *rules)
    return guid


def _note_type() -> genanki.Model:
    return genanki.Model(
        _NOTE_TYPE_ID,
        _NAME,
        fields=[{"name": name} for name in card.FIELDS],
        templates=[{"name": "Decision", "qfmt": card.FRONT, "afmt": card.BACK}],
        css=Path(__file__).with_name("card.css").read_text("utf-8"),
    )


def _empty_deck(name: str) -> genanki.Deck:
    # Anki parts a name at two colons, and trims any at its ends. A space without width stops both.
    own = re.sub("^(?=:)|(?<=:)(?=:|$)", "\u200b", one_line(name).strip())
    whole = f"{_NAME}::{own}" if own else _NAME
    return genanki.Deck(2**30 + int.from_bytes(hashlib.sha256(whole.encode()).digest()[:5]), whole)
