"""Tokens and recovery codes: making them, and the hash that is stored in their place."""

import hashlib
import secrets


def new_secret() -> str:
    """A token, or a recovery code."""
    return secrets.token_urlsafe(32)


def hashed(secret: str) -> bytes:
    """Tokens and codes are random, so a plain hash keeps them safe."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()
