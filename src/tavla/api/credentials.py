"""Tokens and recovery codes: making them, and the hash that is stored in their place."""

import hashlib
import re
import secrets

TOKEN = re.compile(r"[\w.~+/=-]{32,200}", re.ASCII)


def new_secret() -> str:
    """A new random token or recovery code."""
    return secrets.token_urlsafe(32)


def hashed(secret: str) -> bytes:
    """The hash that is stored for a token or a code. They are random, so it needs no salt."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()
