"""The server's log, which tells the host what players are not told."""

import logging
import time

_QUIET_SECONDS = 60
_MOST_WARNINGS = 100  # in that time; visitors can cause them at will

log = logging.getLogger("tavla.server")
log.addHandler(logging.NullHandler())  # a command reports its one error itself


class _WithoutRepeats(logging.Filter):
    """Passes the same line once a minute, so that an outage or a flood does not fill the disk."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()
        self._since = time.monotonic()

    def filter(self, record: logging.LogRecord) -> bool:
        if (now := time.monotonic()) - self._since > _QUIET_SECONDS:
            self._said, self._since = set(), now
        if record.levelno == logging.WARNING and len(self._said) >= _MOST_WARNINGS:
            return False
        is_new = (line := record.getMessage()) not in self._said
        self._said.add(line)
        return is_new


def log_to_standard_error() -> None:
    """Write the log from now on."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    handler.addFilter(_WithoutRepeats())
    log.addHandler(handler)
    log.setLevel(logging.INFO)
