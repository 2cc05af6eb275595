"""What a phone can take. A file is read in one go, during which nothing else is answered."""

from dataclasses import dataclass

from tavla.formats.meter import Meter
from tavla.rules.errors import FileError
from tavla.study import sources
from tavla.study.schemas.reviews import Reading

MOST_FILE_BYTES = 2 * 2**20

_MOST_PARTS = 1_000_000
_MOST_TURNS = 3000  # twice those of a long match to 25


@dataclass
class DeviceQuota:
    """The rows of all reviews are in memory, and a backup holds all their bytes."""

    max_reviews: int = 2000
    max_review_megabytes: int = 250  # so that a backup is not too large to be restored


def file_source(name: str, content: bytes, reading: Reading | None, now: float) -> sources.Source:
    """The match in a file. One that would take long to read is refused early."""
    if len(content) > MOST_FILE_BYTES:
        raise FileError.of("file_too_large", megabytes=MOST_FILE_BYTES // 2**20)
    return sources.file_source(name, content, reading, now, lambda: Meter(_MOST_PARTS, _MOST_TURNS))
