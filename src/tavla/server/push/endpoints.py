"""Which addresses the server may post to. A subscription's address comes from a visitor."""

import re
from collections.abc import Collection

_HOSTS = {
    "Google": r"fcm\.googleapis\.com|jmt[0-9]{1,3}\.google\.com",
    "Mozilla": r"updates\.push\.services\.mozilla\.com",
    "Apple": r"[a-z0-9-]{1,63}\.push\.apple\.com",
    "Microsoft": r"[a-z0-9-]{1,63}\.notify\.windows\.com",
}
# So narrow that no URL parser can read another host into it.
_ADDRESS = re.compile(r"(?P<origin>https?://[a-z0-9.:-]+)/[\w.~%:/?=&+!-]+", re.ASCII)


def origin_and_service(endpoint: str, stand_ins: Collection[str]) -> tuple[str, str] | None:
    """An address's origin and the name of its push service, or None if it is not of a known one."""
    if not (found := _ADDRESS.fullmatch(endpoint)):
        return None
    if (origin := found["origin"]) in stand_ins:
        return origin, origin
    for service, hosts in _HOSTS.items():
        if re.fullmatch(f"https://(?:{hosts})", origin):
            return origin, service
    return None
