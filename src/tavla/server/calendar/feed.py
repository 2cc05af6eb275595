"""Writes a player's matches and deadlines as an iCalendar file."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import icalendar

from tavla.server.tournaments.schemas.own import OwnPairingView
from tavla.table.state import Summary
from tavla.table.views import summary_view
from tavla.text import message
from tavla.text.user_text import marked, one_line

_REFRESH = timedelta(hours=1)
_REMINDER = timedelta(days=-1)
# A match without a date stands on today and tomorrow, since some calendars ask only once a day.
_UNDATED = timedelta(days=2)


@dataclass
class Feed:
    """`origin` is the server's address, and `now` a date."""

    identity: bytes
    language: str
    origin: str
    now: float

    def write(self, pairings: Iterable[OwnPairingView], tables: Iterable[Summary]) -> bytes:
        """Each deadline, each other pairing that waits for her, and each slow match."""
        calendar = icalendar.Calendar.new(name="Tavla", prodid="-//Tavla//Matches//EN")
        calendar.uid = f"tavla-{self.origin}"
        calendar.add("refresh-interval", icalendar.vDuration(_REFRESH), {"VALUE": "DURATION"})
        calendar.add("x-published-ttl", icalendar.vDuration(_REFRESH))  # Outlook's name for it
        for pairing in pairings:
            if pairing["deadline"] or pairing["awaits"]:
                calendar.add_component(self._pairing(pairing))
        for table in tables:
            calendar.add_component(self._slow_match(table))
        return bytes(calendar.to_ical())

    def _pairing(self, pairing: OwnPairingView) -> icalendar.Event:
        kind = "deadline" if pairing["deadline"] else "pairing"
        name = pairing["opponent"] or self._text("players.deleted")
        name = marked(name, is_bot=pairing["opponent_is_bot"])
        title = self._text(f"calendar.{kind}", name=name, tournament=pairing["tournament_name"])
        notes = self._text("round.numbered", number=pairing["round"])
        page = f"tournament/{pairing['tournament']}"
        event = self._event(f"{page}/{pairing['id']}", title, notes, page, pairing["deadline"])
        if pairing["board"]:
            event.location = self._text("pairing.board", number=pairing["board"])
        if pairing["deadline"]:
            event.add_component(icalendar.Alarm.new_display(description=title, trigger=_REMINDER))
        return event

    def _slow_match(self, table: Summary) -> icalendar.Event:
        view = summary_view(table, self.identity)
        own, other = view["you"][0], 1 - view["you"][0]
        name = table.setup.seats[other].name or self._text("player.friend")
        name = marked(name, is_bot=table.holders[other].bot)
        title = self._text("calendar.turn" if view["your_turn"] else "calendar.match", name=name)
        score = f"{table.score[own]}–{table.score[other]}"
        notes = self._text("calendar.score", score=score, length=table.setup.length)
        return self._event(page := f"table/{table.id}", title, notes, page, None)

    def _event(
        self, key: str, title: str, notes: str, page: str, date: float | None
    ) -> icalendar.Event:
        now, url = datetime.fromtimestamp(self.now, UTC), f"{self.origin}/#/{page}"
        moment = datetime.fromtimestamp(int(date), UTC) if date else None
        return icalendar.Event.new(
            uid=f"{key}@tavla",
            stamp=now,
            start=moment or now.date(),
            end=None if moment else now.date() + _UNDATED,
            summary=title,
            description=f"{notes}\n{url}",
            url=url,
            transparency=icalendar.TRANSP.TRANSPARENT,
        )

    def _text(self, key: str, **details: object) -> str:
        return one_line(message(key, self.language, **details))
