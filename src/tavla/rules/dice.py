"""Rolls: reading them, naming them and throwing them."""

import hmac
import itertools
import operator
import re
from collections.abc import Callable, Sequence

from tavla.rules.errors import NotationError, quoted

Roll = tuple[int, int]
RollLike = str | int | Sequence[int]
DiceSource = Callable[[int], RollLike]
"""Gives the throw with a number, counted from 0. The same number must give the same throw."""

FACES = range(1, 7)
ALL_ROLLS = tuple((high, low) for high in FACES for low in range(1, high + 1))

_TYPED_ROLL = re.compile(r"[(\[]?\s*([0-9])\s*[-\u2013,/x:]?\s*([0-9])\s*[)\]]?")
_FAIR_BYTES = 252  # the largest multiple of 6 that a byte can stay below
_NAMES = (
    ("hep yek",),
    ("yek-i dü", "dubara"),
    ("se yek", "seba-i dü", "düse"),
    ("cihar-ı yek", "cihar-ı dü", "cihar-ü se", "dört cihar"),
    ("penc-i yek", "penc-i dü", "penc-ü se", "cihar-ü penc", "dübeş"),
    ("şeş-i yek", "şeş-i dü", "şeş-ü se", "şeş cihar", "şeş beş", "düşeş"),
)


def parse_dice(roll: RollLike) -> Roll:
    """Two dice, in the order given, from `31`, `3-1`, `1 3` or (3, 1)."""
    try:
        if isinstance(roll, str | int):
            typed = _TYPED_ROLL.fullmatch(str(roll).strip())
            first, second = map(int, typed.groups() if typed else ())
        else:
            first, second = (operator.index(die) for die in roll if not isinstance(die, bool))
    except (TypeError, ValueError):
        raise NotationError.of("unreadable_roll", text=quoted(roll)) from None
    for die in (first, second):
        if die not in FACES:
            raise NotationError.of("no_such_die", die=die)
    return first, second


def parse_roll(roll: RollLike) -> Roll:
    """Two dice, the higher first."""
    dice = parse_dice(roll)
    return max(dice), min(dice)


def roll_name(roll: Roll) -> str:
    """What the roll is called at the table."""
    return _NAMES[max(roll) - 1][min(roll) - 1]


def keyed_dice(key: bytes) -> DiceSource:
    """Dice that follow from a secret and the throw's number, so a restart cannot change them."""

    def throw(number: int) -> Roll:
        stream = itertools.chain.from_iterable(
            hmac.digest(key, f"{number}:{block}".encode(), "sha256") for block in itertools.count()
        )
        dice = (byte % 6 + 1 for byte in stream if byte < _FAIR_BYTES)
        return next(dice), next(dice)

    return throw
