"""Pairs a damaged file with its repair, whichever of them came first."""

import re
import zlib
from collections.abc import Iterator, Mapping
from typing import Any

import sqlalchemy as sa

from tavla.formats.decoding import decode
from tavla.rules.errors import FileError
from tavla.study.sources import Source, merit
from tavla.study.store.schema import review_files, review_keys, reviews

_Version = tuple[Mapping[Any, Any], dict[str, bool]]  # a source's columns and its keys

_COMPARED_FILES = 20
_COMPARED_BYTES = 2**13
_FIGURE = re.compile(r"\d\w*")  # a roll, a point, or an SGF's whole play
_RUN = 6
_LEAST_LIKENESS = 0.75


def counterpart(connection: sa.Connection, student: bytes, source: Source) -> sa.Row[Any] | None:
    """A student's review that is a source's repair, or else one that the source repairs."""
    sharing = sa.select(review_keys.c.review_id).where(review_keys.c.key.in_(source.keys))
    found = connection.execute(reviews.select().where(reviews.c.id.in_(sharing)))
    related = [one for one in found if one.identity == student]
    original, own = None, (source.columns, source.keys)
    for review in related + _alike(connection, student, source):
        if _is_repair(kept := (review._mapping, _keys(connection, review)), of=own):
            return review
        if original is None and _is_repair(own, of=kept):
            original = review
    return original


def store_keys(connection: sa.Connection, review_id: str, student: bytes, source: Source) -> None:
    """Store a source's keys. The worse of two files that are alike gets a key of the better."""
    connection.execute(review_keys.delete().filter_by(review_id=review_id))
    keys = {(review_id, key): sound for key, sound in source.keys.items()}
    for other in _alike(connection, student, source):
        if merit(other._mapping) > merit(source.columns):
            keys.setdefault((review_id, other.beginning), False)
        elif other.id != review_id and source.columns["beginning"] not in _keys(connection, other):
            keys[other.id, source.columns["beginning"]] = False
    if rows := [{"review_id": one, "key": key, "sound": s} for (one, key), s in keys.items()]:
        connection.execute(review_keys.insert(), rows)


def _is_repair(version: _Version, of: _Version) -> bool:
    """Whether one version of a match is better than a damaged one, and has all its sound games."""
    (columns, keys), (damaged, damaged_keys) = version, of
    sound = {key for key, is_sound in damaged_keys.items() if is_sound}
    return bool(damaged["faults"]) and merit(columns) > merit(damaged) and sound <= keys.keys()


def _keys(connection: sa.Connection, review: sa.Row[Any]) -> dict[str, bool]:
    found = connection.execute(review_keys.select().filter_by(review_id=review.id))
    return {row.key: row.sound for row in found}


def _alike(connection: sa.Connection, student: bytes, source: Source) -> list[sa.Row[Any]]:
    """A student's reviews of nearly the same text, where that or the source is damaged.

    Damage early in a file's only game leaves no key to go by. A few files are compared: those of
    the same name or players that are nearest in date.
    """
    if source.content is None:
        return []
    columns = source.columns
    names = sa.cast(sa.literal(columns["names"], sa.JSON), sa.Text)
    same_name = reviews.c.file_name == columns["file_name"]
    query = reviews.select().filter_by(identity=student, table_id=None).limit(_COMPARED_FILES)
    query = query.where(same_name | (sa.cast(reviews.c.names, sa.Text) == names))
    query = query if columns["faults"] else query.where(reviews.c.faults > 0)
    distance = sa.func.abs(reviews.c.played_at - columns["played_at"])
    likeliest = connection.execute(query.order_by(same_name.desc(), distance)).all()
    own, alike = _figures(source.content) if likeliest else [], []
    for review in likeliest:
        stored = sa.select(review_files.c.content).filter_by(review_id=review.id)
        if _likeness(own, _figures(connection.execute(stored).scalar_one())) >= _LEAST_LIKENESS:
            alike.append(review)
    return alike


def _figures(compressed: bytes) -> list[str]:
    """The numbers near the start of a file, unless it is no text."""
    try:
        return _FIGURE.findall(decode(zlib.decompressobj().decompress(compressed, _COMPARED_BYTES)))
    except (FileError, zlib.error):
        return []


def _likeness(first: list[str], second: list[str]) -> float:
    """The share of the shorter list that is in runs which the longer has too."""
    shorter, longer = sorted((first, second), key=len)
    known = set(_runs(longer))
    shared = {n + k for n, run in enumerate(_runs(shorter)) if run in known for k in range(_RUN)}
    return len(shared) / max(len(shorter), 1)


def _runs(figures: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(figures[start:] for start in range(_RUN)), strict=False)
