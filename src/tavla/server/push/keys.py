"""Makes the server's key and checks a browser's. The library is imported only when it is needed."""

import base64


def new_key() -> tuple[str, str]:
    """A VAPID key's public and private halves, in the form that browsers and libraries take."""
    from cryptography.hazmat.primitives.asymmetric import ec
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = ec.generate_private_key(ec.SECP256R1())
    public = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return _encoded(public), _encoded(key.private_numbers().private_value.to_bytes(32))


def can_encrypt_for(p256dh: str, auth: str) -> bool:
    """Whether these are a point of P-256 and a secret, as RFC 8291 has them."""
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, secret = (base64.urlsafe_b64decode(text + "==") for text in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (65, 16)


def _encoded(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")
