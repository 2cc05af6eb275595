"""Small files of eXtreme Gammon and BGBlitz, made by their formats' descriptions."""

import gzip
import struct
import zlib

from tavla import Position

from support.positions import START

XG_HEADER = b"RGMH" + struct.pack("<IIQI", 1, 8232, 0, 0).ljust(8228, b"\0")
BGF_HEADER = b'{"format":"BGF","version":"1.0","compress":true,"useSmile":true}\n'
OPENING = (-1, 3, 1, [8, 6, -1, -1], [5, 5, -1, -1])


def board(position):
    points = (position.mover[n] - position.opponent[25 - n] for n in range(1, 25))
    return [-position.opponent[25], *points, position.mover[25]]


def xg_record(kind, *fields):
    record = bytearray(2560)
    record[8] = kind
    for form, place, *values in fields:
        struct.pack_into(form, record, place, *values)
    return record


def xg_file(*turns, doubles=()):
    """One game of the first player's turns, each as its position, roll and play or None.

    The doubles come after them, each as its player's sign and the answer's number.
    """
    records = [xg_record(0, ("<i", 92, 7)), xg_record(1, ("<2i", 12, 2, 4))]
    for position, roll, play in turns:
        after = position.after(play) if play else None
        left = board(Position(after.opponent, after.mover)) if after else [0] * 26
        boards = ("<52b", 9, *board(position), *left)
        records.append(xg_record(3, boards, ("<i", 64, 1), ("<2i", 100, *roll)))
    records += [xg_record(2, ("<3i", 12, sign, 1, answer)) for sign, answer in doubles]
    return XG_HEADER + zlib.compress(b"".join(records))


def smile(value):
    """By the format's specification, without shared strings."""
    if isinstance(value, dict):
        pairs = (bytes([0x7F + len(key)]) + key.encode() + smile(v) for key, v in value.items())
        return b"\xfa" + b"".join(pairs) + b"\xfb"
    if isinstance(value, list):
        return b"\xf8" + b"".join(map(smile, value)) + b"\xf9"
    if isinstance(value, int):
        high, low = divmod(2 * value if value >= 0 else -2 * value - 1, 64)
        return bytes([0x24, high >> 7, high & 0x7F, 0x80 | low])
    if isinstance(value, bytes):
        return value
    if len(text := value.encode()) > 64:
        return b"\xe4" + text + b"\xfc"
    return bytes([len(text) + (0x3F if value.isascii() else 0x7E)]) + text


def bgf_file(*moves, **facts):
    """One game without analysis, of moves as (player, red, green, from, to). Green is -1."""
    points = [*reversed(board(START)[1:25]), 0, 0]
    game = {"scoreGreen": 0, "scoreRed": 0, "initial": {"cube": 1, "points": points}}
    game["moves"] = [
        dict(zip(("player", "red", "green", "from", "to"), m, strict=False)) for m in moves
    ]
    match = {"nameGreen": "A", "nameRed": "Z", "matchlen": 200, "finalGreen": 0, "finalRed": 0}
    return BGF_HEADER + gzip.compress(b":)\n\3" + smile(match | facts | {"games": [game]}))
