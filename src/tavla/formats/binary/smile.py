"""Decodes Smile, the binary JSON in a .bgf, within a meter's limit.

A match needs no fractions or binary data, so those are passed over and given as None.
"""

from collections.abc import Container
from typing import Any

from tavla.formats.meter import KEPT_VALUE, Meter

SIGNATURE = b":)\n"

_START_ARRAY, _END_ARRAY, _START_OBJECT, _END_OBJECT, _END_STRING = range(0xF8, 0xFD)
_LITERALS = {0x20: "", 0x21: None, 0x22: False, 0x23: True}
_FLOAT_BYTES = {0x28: 5, 0x29: 10}
_MOST_SHARED = 1024
_LONGEST_NUMBER = 10


def read_smile(content: bytes, keys: Container[str], meter: Meter) -> Any:
    """The first value, whose objects have only these `keys`.

    Damage raises a ValueError, a LookupError or a RecursionError.
    """
    if not content.startswith(SIGNATURE):
        raise ValueError
    # These bytes occur nowhere else, so a flood of them is refused before anything is decoded.
    meter.count(content.count(_START_OBJECT) + content.count(_START_ARRAY))
    return _Decoder(content, keys, meter).value(keep=True)


class _Decoder:
    def __init__(self, content: bytes, keys: Container[str], meter: Meter) -> None:
        self._content, self._keys, self._count = content, keys, meter.count
        self._place = len(SIGNATURE) + 1  # after a byte of options
        self._shared_keys: list[str] = []
        self._shared_texts: list[str] = []

    def value(self, keep: bool) -> Any:
        self._count(KEPT_VALUE if keep else 1)
        token = self._byte()
        if 0x40 <= token < 0xC0:
            length = (token & 0x3F) + (1 if token < 0x80 else 2)  # ASCII, or else UTF-8
            return _share(self._shared_texts, self._text(length))
        if 0xC0 <= token < 0xE0:
            return _signed(token & 0x1F)
        if token == _START_OBJECT:
            return self._object(keep)
        if token == _START_ARRAY:
            return self._array(keep)
        return _LITERALS[token] if token in _LITERALS else self._rare_value(token)

    def _object(self, keep: bool) -> dict[str, Any]:
        found = {}
        while (token := self._byte()) != _END_OBJECT:
            key = self._key(token)
            if keep and key in self._keys:
                found[key] = self.value(keep=True)
            else:
                self.value(keep=False)
        return found

    def _array(self, keep: bool) -> list[Any]:
        found = []
        while self._content[self._place] != _END_ARRAY:
            value = self.value(keep)
            if keep:
                found.append(value)
        self._place += 1
        return found

    def _key(self, token: int) -> str:
        if 0x40 <= token < 0x80:
            return self._shared_keys[token & 0x3F]
        if 0x30 <= token < 0x34:
            return self._shared_keys[(token & 3) << 8 | self._byte()]
        if 0x80 <= token < 0xF8:
            length = (token & 0x3F) + (1 if token < 0xC0 else 2)
            return _share(self._shared_keys, self._text(length))
        if token == 0x34:
            return _share(self._shared_keys, self._long_text())
        if token == 0x20:
            return ""
        raise ValueError

    def _rare_value(self, token: int) -> Any:
        if 0 < token < 0x20:
            return self._shared_texts[token - 1]
        if 0xEC <= token < 0xF0:
            return self._shared_texts[(token & 3) << 8 | self._byte()]
        if token in (0x24, 0x25):
            return _signed(self._number())
        if token in (0xE0, 0xE4):
            return self._long_text()
        if token == 0x2A:
            self._number()  # a decimal's scale
        if token in (0x26, 0x2A, 0xE8):
            length = (8 * self._number() + 6) // 7  # seven bits to a byte
        else:
            length = self._number() if token == 0xFD else _FLOAT_BYTES[token]
        self._place += length
        return None

    def _byte(self) -> int:
        self._place += 1
        return self._content[self._place - 1]

    def _number(self) -> int:
        number = 0
        for _ in range(_LONGEST_NUMBER):
            if (byte := self._byte()) & 0x80:
                return number << 6 | byte & 0x3F
            number = number << 7 | byte
        raise ValueError

    def _text(self, length: int) -> str:
        self._place += length
        return self._content[self._place - length : self._place].decode(errors="replace")

    def _long_text(self) -> str:
        """Only its beginning, since no name is long."""
        end = self._content.index(_END_STRING, self._place)
        text = self._text(min(end - self._place, 256))
        self._place = end + 1
        return text


def _signed(number: int) -> int:
    return number >> 1 ^ -(number & 1)


def _share(shared: list[str], text: str) -> str:
    """Keep a text to which later tokens may refer."""
    if len(shared) == _MOST_SHARED:
        shared.clear()
    shared.append(text)
    return text
