"""A stand-in for a push service on loopback, and the browsers that subscribe there.

It decrypts by RFC 8291 and checks signatures by RFC 8292, with none of the server's libraries
for Web Push.
"""

import base64
import hmac
import http.server
import json
import re
import secrets
import threading
import time
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

import bot
from support.players import link_due, new_player
from support.server import eventually

PUSH = "/api/push"
KINDS = ["turn", "challenge", "pairing", "deadline"]
HANG = "hang"


def encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def _point(raw):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), raw)


def _public(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def _hkdf(salt, material, info, length):
    return hmac.digest(hmac.digest(salt, material, "sha256"), info + b"\1", "sha256")[:length]


def decrypt(body, key, auth):
    """The one record of a message, by RFC 8291, section 3.4."""
    salt, size, sender, record = body[:16], int.from_bytes(body[16:20]), body[21:86], body[86:]
    assert (body[20], len(record) <= size, len(body) <= 4096) == (65, True, True)
    shared = key.exchange(ec.ECDH(), _point(sender))
    material = _hkdf(auth, shared, b"WebPush: info\0" + _public(key) + sender, 32)
    cipher = AESGCM(_hkdf(salt, material, b"Content-Encoding: aes128gcm\0", 16))
    nonce = _hkdf(salt, material, b"Content-Encoding: nonce\0", 12)
    padded = cipher.decrypt(nonce, record, None).rstrip(b"\0")
    assert padded.endswith(b"\2")
    return padded[:-1]


def verified_claims(authorization, server_key):
    """The claims of a VAPID header, which must be signed with this key."""
    token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", authorization).groups()
    header, claims, signature = token.split(".")
    assert (key, json.loads(decoded(header))["alg"]) == (server_key, "ES256")
    halves = (int.from_bytes(decoded(signature)[at : at + 32]) for at in (0, 32))
    signed = f"{header}.{claims}".encode()
    _point(decoded(key)).verify(encode_dss_signature(*halves), signed, ec.ECDSA(SHA256()))
    return json.loads(decoded(claims))


class Post(NamedTuple):
    headers: dict
    body: bytes
    status: int | str


class Inbox:
    """One browser's subscription. `answers` are for its next posts; after them the answer is 201.

    An answer is a status, a status with headers, or `HANG`.
    """

    def __init__(self, service):
        self.service, self.posts, self.answers, self._taken = service, [], [], 0
        self.path = f"/send/?token={secrets.token_hex(8)}%2b%2F"
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.endpoint, self.server_key = service.origin + self.path, None
        self.keys = {"p256dh": encoded(_public(self._key)), "auth": encoded(self._auth)}

    def subscribe(self, client, **changes):
        """Do as a browser does, and return the server's answer."""
        self.server_key = client.request("POST", PUSH).raise_for_status().json()["key"]
        body = {"endpoint": self.endpoint, **self.keys, "key": self.server_key}
        return client.request("PUT", PUSH, json=body | {"kinds": KINDS, "language": "en"} | changes)

    def read(self, post):
        """A post's message, once all is checked that a push service and a browser would check."""
        claims = verified_claims(post.headers["authorization"], self.server_key)
        assert claims["aud"] == self.service.origin
        assert time.time() < claims["exp"] <= time.time() + 24 * 3600
        assert re.fullmatch(r"(mailto:\w+@|https://)(?!localhost)[\w-]+\.[\w.-]+", claims["sub"])
        assert (post.headers["content-encoding"], int(post.headers["ttl"]) > 0) == (
            "aes128gcm",
            True,
        )
        return json.loads(decrypt(post.body, self._key, self._auth))

    @property
    def messages(self):
        """All that has been posted so far, whatever the answer was."""
        return [self.read(post) for post in list(self.posts)]

    def next(self):
        """Wait for the message after the one that this gave last."""
        eventually(lambda: len(self.posts) > self._taken)
        self._taken += 1
        return self.read(self.posts[self._taken - 1])


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        inbox = self.server.inboxes[self.path]
        answer = inbox.answers.pop(0) if inbox.answers else 201
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        inbox.posts.append(Post({k.lower(): v for k, v in self.headers.items()}, body, status))
        if status == HANG:
            self.server.stopping.wait()
            return
        self.send_response(status)
        for name, value in ({"content-length": 0} | headers).items():
            self.send_header(name, value)
        self.end_headers()

    do_GET = do_POST  # noqa: N815 - a redirect that was followed is noted too

    def log_message(self, *_):
        pass


class PushService(http.server.ThreadingHTTPServer):
    """Give a server its `settings`. A `ServerProcess` takes them only with a `ProcessClock`."""

    request_queue_size = 100

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler, bind_and_activate=False)
        self.server_bind()  # it refuses connections until it is entered
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.settings = {"push_services": self.origin}
        self.inboxes, self.stopping = {}, threading.Event()

    def __enter__(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def inbox(self):
        inbox = Inbox(self)
        self.inboxes[inbox.path] = inbox
        return inbox

    def subscribe(self, client, **changes):
        """A new inbox, to which the server now sends for this client's device."""
        (inbox := self.inbox()).subscribe(client, **changes).raise_for_status()
        return inbox

    def catch_up(self, server):
        """Return once a server has attended to all so far, as a message to another player shows."""
        inbox = self.subscribe(witness := new_player(server))
        challenge(new_player(server), witness)
        inbox.next()


def challenge(maker, opponent, **terms):
    body = {"opponent": opponent.name, **terms}
    return maker.request("POST", "/api/v1/lobby/offers", json=body).raise_for_status().json()


def play_turn(player, table):
    """Throw and play, at a table where that is due."""
    player.act(table, **bot.next_action(player.act(table, "throw")))


def slow_table(first, second):
    """A slow table by link at which it is the turn of `first`; its ID."""
    table = link_due(first, second)
    second.act(table, "link")
    play_turn(second, table)
    return table
