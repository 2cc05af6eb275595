"""Events as JSON. Their kinds and fields are part of the record's format and the database's."""

from tavla.formats.fields import Check, Json, a, between, field, matching, pair_of
from tavla.rules import events

_PLAYER = between(0, 1)
_FORMS: dict[str, tuple[type[events.Event], dict[str, Check]]] = {
    "thrown": (events.Thrown, {"dice": pair_of(between(1, 6))}),
    "throw_withdrawn": (events.ThrowWithdrawn, {}),
    "played": (events.Played, {"play": a(str)}),
    "resigned": (events.Resigned, {"player": _PLAYER, "points": between(1, 2)}),
    "resignation_answered": (events.ResignationAnswered, {"accepted": a(bool)}),
    "forfeited": (events.Forfeited, {"player": _PLAYER, "reason": matching("time|absence")}),
    "game_started": (events.GameStarted, {}),
    "helped": (events.Helped, {}),
    "taken_back": (events.TakenBack, {"player": _PLAYER}),
}
_KINDS = {event_type: kind for kind, (event_type, _) in _FORMS.items()}


def kind_of(event: events.Event) -> str:
    """An event's name."""
    return _KINDS[type(event)]


def fields_of(event: events.Event) -> Json:
    """An event's fields."""
    return {name: getattr(event, name) for name in _FORMS[kind_of(event)][1]}


def read_event(data: object) -> events.Event:
    """An event from its `kind` and its fields."""
    event_type, checks = _FORMS[field(data, "kind", matching("|".join(_FORMS)))]
    return event_type(**{name: field(data, name, check) for name, check in checks.items()})
