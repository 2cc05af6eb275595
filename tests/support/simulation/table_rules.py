"""Matches are set up, played, left and claimed."""

from hypothesis import strategies as st
from hypothesis.stateful import (
    rule,
)

import bot
from support.accounts import say
from support.positions import START
from support.server import TABLES
from support.simulation.draws import ANY, LENGTH, TERMS, TURNS, pick
from support.simulation.model import Match


class TableRules:
    def seat(self, match_number, side):
        """A match, one of its seats, and the device of that seat's holder, if she can act."""
        match = pick(self.matches.values(), match_number)
        for seat in (1 - side % 2, side % 2) if match else ():
            if (person := match.seats[seat]) and not person.barred:
                return match, seat, person.devices[-1]
        return None, None, None

    def track(self, view, seats):
        self.matches[view["id"]] = match = Match(view["id"], seats)
        match.note(view, view["you"])
        return match

    @rule(who=ANY, terms=TERMS, length=LENGTH, skips_opening=st.booleans(), turns=TURNS)
    def send_a_link(self, who, terms, length, skips_opening, turns):
        if host := pick(self.active(), who):
            start = {"start": START.id} if skips_opening else {}
            view = host.devices[0].create(length=length, **terms, **start).raise_for_status().json()
            host.devices[0].act(self.track(view, [host, None]).id, "sit")
            if turns >= 0:
                self.follow_a_link(who, 0, turns)

    @rule(who=ANY, which=ANY, turns=TURNS)
    def follow_a_link(self, who, which, turns):
        match = pick((m for m in self.matches.values() if not (m.seats[1] or m.given_up)), which)
        if match and (guest := pick((p for p in self.active() if p not in match.seats), who)):
            guest.devices[0].act(match.id, "sit", name="Misafir")
            match.seats[1] = guest
            self.take_turns(match, 1, turns)

    def take_turns(self, match, first, turns):
        """The players look in turn, and each does what the table waits for from her."""
        for turn in range(turns):
            person = match.seats[seat := (first + turn) % 2]
            for _ in range(3) if person and not person.barred else ():
                view = (device := person.devices[-1]).view(match.id)
                action = bot.next_action(view) if view["seats"][seat]["ready"] else {"kind": "sit"}
                if not action or device.post(match.id, **action).is_error:
                    break

    @rule(which=ANY, side=ANY, turns=st.sampled_from([2, 1, 5]))
    def play(self, which, side, turns):
        if match := pick(self.matches.values(), which):
            self.take_turns(match, side, turns)

    @rule(which=ANY, side=ANY)
    def resign(self, which, side):
        match, seat, device = self.seat(which, side)
        if match:
            device.post(match.id, kind="resign", player=seat, points=2)

    @rule(which=ANY, side=ANY)
    def talk(self, which, side):
        match, seat, device = self.seat(which, side)
        if match and (reply := say(device, match.id, "Selam")).is_success:
            match.remarks.append((match.seats[seat], reply.json()["id"]))

    @rule(which=ANY, side=ANY, is_hidden=st.booleans())
    def open_a_page(self, which, side, is_hidden):
        match, seat, device = self.seat(which, side)
        if match and len((person := match.seats[seat]).sockets) < 3:
            live = device.live(match.id, f"?hidden={is_hidden}", max_queue=None)
            person.sockets.append((person.pages.enter_context(live), device, match, is_hidden))

    @rule(who=ANY)
    def close_her_pages(self, who):
        if person := pick((one for one in self.people if one.sockets or one.news), who):
            person.close_pages()

    @rule(side=ANY, minutes=st.sampled_from([1, 10, 0]))
    def wait_and_claim(self, side, minutes):
        """One player does at each of the latest tables."""
        seats = [self.seat(which, side) for which in range(min(len(self.matches), 4))]
        waiting = [(match.id, device) for match, _, device in seats if match]
        for _ in range(minutes):
            for table, device in waiting:
                device.view(table)
            self.server.clock.skip(61)
        for table, device in waiting:
            device.post(table, kind="claim")

    @rule(which=ANY, side=ANY)
    def leave(self, which, side):
        match, seat, device = self.seat(which, side)
        if match:
            device.request("DELETE", f"{TABLES}/{match.id}").raise_for_status()
            match.seats[seat] = None
            match.given_up.add(seat)

    @rule(which=ANY, side=ANY)
    def note_a_recovery_code(self, which, side):
        match, seat, device = self.seat(which, side)
        if match and (reply := device.post(match.id, "recovery", sequence=0)).is_success:
            self.codes.append((match, seat, reply.json()["code"]))

    @rule(which=ANY)
    def use_a_recovery_code(self, which):
        if not (codes := [one for one in self.codes if one[0].id in self.matches]):
            return
        match, seat, code = pick(codes, which)
        if (finder := self.arrive()).devices[0].post(match.id, kind="recover", code=code).is_error:
            self.people.remove(finder)
        else:
            assert match.seats[seat], "a code has outlived its seat"
            assert not match.seats[seat].id, "a token that is not her device has a player's seat"
            match.seats[seat] = finder
