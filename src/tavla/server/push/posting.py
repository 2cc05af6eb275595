"""Encrypts a message and posts it. Only `courier.py` imports this, as its libraries load slowly."""

import email.utils
import functools
import json
import time

import aiohttp
import yarl
from py_vapid import Vapid
from pywebpush import WebPusher

from tavla.server.push.letters import Answer, Letter

CONNECT_SECONDS = 5
ANSWER_SECONDS = 15

_SIGNATURE_SECONDS = 6 * 3600  # Apple asks for no more than one an hour
_PADDED_BYTES = 512  # so that a message's length says nothing


async def post(letter: Letter) -> Answer:
    """Post once. No redirect is followed, and the reply's body is never read."""
    keys = {"p256dh": letter.p256dh, "auth": letter.auth}
    text = json.dumps(letter.message, ensure_ascii=False).encode().ljust(_PADDED_BYTES)
    body = WebPusher({"endpoint": letter.endpoint, "keys": keys}).encode(text)["body"]
    period = int(time.time()) // _SIGNATURE_SECONDS
    headers = {
        "Authorization": _signature(letter.private_key, letter.origin, letter.contact, period),
        "Content-Encoding": "aes128gcm",
        "TTL": str(max(letter.seconds, 1)),  # Microsoft refuses 0
        "Urgency": "high" if letter.message["kind"] in ("challenge", "pairing") else "normal",
    }
    address = yarl.URL(letter.endpoint, encoded=True)  # Microsoft's tokens must stay as they are
    timeout = aiohttp.ClientTimeout(total=ANSWER_SECONDS, connect=CONNECT_SECONDS)
    try:
        async with (
            aiohttp.ClientSession(timeout=timeout, auto_decompress=False) as session,
            session.post(address, data=body, headers=headers, allow_redirects=False) as reply,
        ):
            return Answer(reply.status, _seconds_in(reply.headers.get("Retry-After", "")))
    except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
        return Answer("unreachable")
    except (aiohttp.ClientError, OSError):
        return Answer("silent")


@functools.lru_cache(maxsize=64)
def _signature(private_key: str, origin: str, contact: str, period: int) -> str:
    claims = {"aud": origin, "sub": contact, "exp": (period + 2) * _SIGNATURE_SECONDS}
    return str(Vapid.from_raw(private_key.encode()).sign(claims)["Authorization"])


def _seconds_in(retry_after: str) -> float:
    try:
        if retry_after.isdecimal():
            return float(retry_after)
        return email.utils.parsedate_to_datetime(retry_after).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0
