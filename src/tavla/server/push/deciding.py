"""Decides when a call gets its message, without I/O."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from tavla.server.push.calls import Call

# A phone that has lost its network seems to look for up to 40 seconds more.
SEEN_SECONDS = 90
RELOAD_SECONDS = 5
# In so long a device gets one challenge from each player, and so many from all.
QUIET_SECONDS = 600
MOST_CHALLENGES = 5

_CHALLENGER = "challenge:"  # begins a challenge's tag, which `told` keeps for `QUIET_SECONDS`


class Attention:
    """The calls that have arisen while a visitor was looking.

    One counts as seen if she still looks some time later, and gets its message if she has left by
    then. A deadline is never seen in that way, since the top bar does not show it.
    """

    def __init__(self, *, may_return: bool = False) -> None:
        self._may_return = may_return  # her page may be reloading, or reconnecting
        self.seen: set[str] = set()
        self._held: dict[str, float] = {}  # since when
        self._left_at: float | None = None

    def hold(self, untold: Sequence[Call], now: float, *, looking: bool) -> float | None:
        """Return when to ask again, or None if messages may go now."""
        if not looking:
            self._left_at = self._left_at or now
            if self._may_return and now < self._left_at + RELOAD_SECONDS:
                return self._left_at + RELOAD_SECONDS
            self._held, self.seen, self._may_return = {}, set(), False
            return None
        self._left_at, self._may_return = None, True
        self._held = {call.key: self._held.get(call.key, now) for call in untold}
        ends = {c.key: self._held[c.key] + SEEN_SECONDS for c in untold if c.kind != "deadline"}
        self.seen = {key for key, end in ends.items() if end <= now}
        later = [end for end in ends.values() if end > now]
        # No news tells that the process at which she looked was killed.
        return min([*later, now + SEEN_SECONDS])


class Plan(NamedTuple):
    """A device's `told` as it is to be stored, and the calls of the message to send then."""

    told: dict[str, float]
    calls: list[Call]
    again: float  # when to plan anew

    @property
    def keys(self) -> list[str]:
        """What `told` has because of that message."""
        challengers = (call.tag for call in self.calls if call.tag.startswith(_CHALLENGER))
        return [*(call.key for call in self.calls), *challengers]


def plan(
    calls: Sequence[Call],
    told: Mapping[str, float],
    kinds: Collection[str],
    seen: Collection[str],
    now: float,
    not_before: float,
) -> Plan:
    """What to do for one device now. It gets one message at a time."""
    challengers = {
        tag: at
        for tag, at in told.items()
        if tag.startswith(_CHALLENGER) and now < at + QUIET_SECONDS
    }
    kept = challengers | {call.key: told[call.key] for call in calls if call.key in told}
    due, again = [], math.inf
    for call in calls:
        if call.key in kept:
            continue
        if call.begins > now:
            again = min(again, call.begins)
        elif call.key in seen or call.kind not in kinds:
            kept[call.key] = now
        elif (allowed := max(not_before, _end_of_quiet(call, challengers))) > now:
            again = min(again, allowed)
        else:
            due.append(call)
    found = Plan(kept, [call for call in due if _goes_with(call, due[0])], again)
    return found._replace(told=kept | dict.fromkeys(found.keys, now))


def _end_of_quiet(call: Call, challengers: Mapping[str, float]) -> float:
    if call.tag in challengers:
        return challengers[call.tag] + QUIET_SECONDS
    if call.tag.startswith(_CHALLENGER) and len(challengers) >= MOST_CHALLENGES:
        return min(challengers.values()) + QUIET_SECONDS
    return -math.inf


def _goes_with(call: Call, first: Call) -> bool:
    """A pairing's message gives its deadline, which then needs none of its own."""
    if call.kind == "deadline":
        return (call.address, call.deadline) == (first.address, first.deadline)
    return call.tag == first.tag
