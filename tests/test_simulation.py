"""A club's life in random order, with what must hold after each step. A new feature adds its rules.

A rule takes numbers and picks by them, so that its draws do not depend on the club's state. The
server may refuse any action; what it has accepted goes into the model.
"""

import contextlib
import itertools
import random
import secrets

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tavla.study.course import course_puzzles

import bot
from support import tournaments
from support.accounts import ME, Owner, assert_closes, devices_of, new_key, rename, say, use_key
from support.course import answer_body, counts_lesson, right, wrong
from support.positions import START
from support.reviews import practise
from support.server import TABLES, Client, Server
from support.simulation import checks
from support.simulation.model import Device, Match, Person

ANY = st.integers(0, 11)
CLOCK = {"delay": 0, "reserve": 60}
TERMS = st.sampled_from([{}, {"clock": CLOCK}, {"slow": True}])
LENGTH = st.sampled_from([1, 5])
FORMAT = st.sampled_from(["league", "knockout", "swiss"])
TURNS = st.sampled_from([3, 1, 0, -1])  # with -1 the second player does not sit down
MOST_PEOPLE = 7


def pick(things, number):
    """One of the things, counted from the latest, or None."""
    things = list(things)
    return things[-1 - number % len(things)] if things else None


class Club(RuleBasedStateMachine):
    def __init__(self, database, dice):
        super().__init__()
        dice.seed(0)
        self.server = Server(database).start()
        self.owner, self.watcher = Owner(self.server), Client(self.server, None)
        self.people, self.matches, self.tournaments = [], {}, {}
        self.former_devices, self.former_names, self.codes = [], [], []
        self.set_aside = set()  # the matches between a player and a device that became hers
        self.markers = (f"zq{number}qz" for number in itertools.count())

    # Helpers

    def arrive(self):
        self.people.append(person := Person([Device(self.server, self.matches)]))
        return person

    def players(self):
        return [person for person in self.people if person.id]

    def active(self):
        return [person for person in self.people if not person.barred]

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

    def named(self, person, name):
        self.former_names += filter(None, [person.name])
        person.name = name

    def replace_holder(self, person, heir):
        for match in self.matches.values():
            for seat in (0, 1):
                if match.seats[seat] is person:
                    match.seats[seat] = heir
                    if heir is None:
                        match.given_up.add(seat)

    def lose_devices(self, person, devices):
        """These devices are no longer hers, so their sockets close."""
        for socket, device, *_ in person.sockets:
            if device in devices:
                assert_closes(socket)
        person.close_pages()

    # People

    @initialize(terms=TERMS, form=FORMAT, online=st.booleans())
    def found_the_club(self, terms, form, online):
        """Something of each kind is under way, so that few rules find nothing to act on."""
        for _ in range(4):
            self.arrive()
            self.take_a_name(0)
        self.organise(0, form, online, joining=4)
        self.enter_or_correct_a_score(0, 0, (1, 0))
        self.offer_and_accept(1, terms, 5, rated=True, turns=3)
        self.arrive()
        self.send_a_link(0, terms, 5, skips_opening=True, turns=3)
        self.note_a_recovery_code(0, 1)
        for who in (0, 1, 2):
            self.do_an_exercise(who, wrong)
        self.link_a_device(1, is_new=True)
        self.send_a_link(2, {}, 5, skips_opening=True, turns=1)

    @rule()
    def visit(self):
        if len(self.people) < MOST_PEOPLE:
            self.arrive()

    @rule(who=ANY)
    def take_a_name(self, who):
        name = f"Ayşe {next(self.markers)}"
        if (person := pick(self.active(), who)) and (
            reply := rename(person.devices[0], name)
        ).is_success:
            person.id = reply.json()["id"]
            self.named(person, name)

    @rule(who=ANY)
    def be_renamed_by_the_owner(self, who):
        if person := pick(self.players(), who):
            self.owner.do("member", player=person.id, name=(name := f"Daan {next(self.markers)}"))
            self.named(person, name)

    @rule(who=ANY, is_new=st.booleans())
    def link_a_device(self, who, is_new):
        """The device may be a visitor's, whose matches then become the player's."""
        if not (player := pick((one for one in self.active() if one.id), who)):
            return
        visitor = pick((one for one in self.people if not one.id), who)
        if is_new or not visitor:
            visitor = self.arrive()
        use_key(visitor.devices[0], new_key(player.devices[0])).raise_for_status()
        self.lose_devices(visitor, visitor.devices)
        self.people.remove(visitor)
        player.devices += visitor.devices
        player.failed |= visitor.failed
        for match in list(self.matches.values()):
            if visitor in match.seats and player in match.seats:  # its seat stays as it was
                self.set_aside.add(self.matches.pop(match.id).id)
        self.replace_holder(visitor, player)

    @rule(who=ANY)
    def sign_out_the_oldest_device(self, who):
        if player := pick((one for one in self.active() if len(one.devices) > 1), who):
            oldest = devices_of(player.devices[-1])[0]["id"]
            player.devices[-1].request("DELETE", f"{ME}/devices/{oldest}").raise_for_status()
            self.former_devices.append(player.devices.pop(0))
            self.lose_devices(player, self.former_devices)

    @rule(who=ANY)
    def be_barred_or_let_back(self, who):
        if player := pick(self.players(), who):
            player.barred = not player.barred
            self.owner.do("member", player=player.id, barred=player.barred)
            self.lose_devices(player, player.devices)
            for match in self.matches.values():
                match.given_up.update(seat for seat in (0, 1) if match.seats[seat] is player)

    @rule(who=ANY)
    def export_and_delete_herself(self, who):
        if player := pick(self.players(), who):
            device = player.devices[0]
            exported = device.request("GET", f"{ME}/export").raise_for_status()
            assert player.name in exported.json()["player"]["name"]
            assert all(exercise in exported.text for exercise in player.failed)
            device.request("DELETE", ME).raise_for_status()
            self.lose_devices(player, player.devices)
            self.people.remove(player)
            self.named(player, None)
            self.replace_holder(player, None)
            self.former_devices += player.devices

    # Tables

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

    @rule(who=ANY, terms=TERMS, length=LENGTH, rated=st.booleans(), turns=TURNS)
    def offer_and_accept(self, who, terms, length, rated, turns):
        if len(players := [one for one in self.active() if one.id]) < 2:
            return
        maker, taker = pick(players, who), pick(players, who + 1)
        offers, body = "/api/v1/lobby/offers", {"length": length, "rated": rated, **terms}
        offer = maker.devices[0].request("POST", offers, json=body).raise_for_status().json()
        taken = taker.devices[0].request("POST", f"{offers}/{offer['id']}/accept", json={})
        match = self.track(taken.raise_for_status().json(), [maker, taker])
        for player in (taker, maker)[: 1 + (turns >= 0)]:
            player.devices[0].act(match.id, "sit")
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
        if person := pick((one for one in self.people if one.sockets), who):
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

    # Tournaments

    def in_tournament(self, which, who, kind, *, by_organiser=True, **body):
        if not (view := pick(self.tournaments.values(), which)):
            return
        ids = {one["id"] for one in view["organisers"]}
        able = (one for one in self.active() if one.id and (one.id in ids or not by_organiser))
        if (player := pick(able, who)) and (
            reply := tournaments.act(player.devices[0], view, kind, **body)
        ).is_success:
            self.tournaments[view["id"]] = reply.json()
        return

    @rule(
        who=ANY,
        form=FORMAT,
        online=st.booleans(),
        joining=ANY,
    )
    def organise(self, who, form, online, joining):
        if len(self.tournaments) < 3 and (player := pick((p for p in self.active() if p.id), who)):
            terms = {"format": form, "online": online, "length": 1}
            view = tournaments.create(player.devices[0], ["Ali"], **terms).raise_for_status().json()
            self.tournaments[view["id"]] = view
            for number in range(joining):
                self.in_tournament(0, number, "join", by_organiser=False)
            if joining > 3:
                self.in_tournament(0, 0, "start")

    @rule(which=ANY, who=ANY, entrant=st.sampled_from([None, 1]))
    def ask_to_join(self, which, who, entrant):
        self.in_tournament(which, who, "join", by_organiser=False, entrant=entrant)

    @rule(which=ANY, kind=st.sampled_from(["start", "finish", "resume"]))
    def start_or_end(self, which, kind):
        self.in_tournament(which, 0, kind)

    @rule(
        which=ANY, who=ANY, kind=st.sampled_from(["approve", "add_organiser", "remove_organiser"])
    )
    def decide_about_a_player(self, which, who, kind):
        if player := pick(self.players(), who):
            about = {"name": player.name} if kind == "add_organiser" else {"player_id": player.id}
            self.in_tournament(which, 0, kind, **about)

    @rule(which=ANY, who=ANY, kind=st.sampled_from(["withdraw", "reinstate", "unlink"]))
    def change_an_entry(self, which, who, kind):
        self.in_tournament(which, 0, kind, entrant=1 + who % 4)

    @rule(which=ANY, pairing=ANY, score=st.sampled_from([(1, 0), (0, 2), None]))
    def enter_or_correct_a_score(self, which, pairing, score):
        if (view := pick(self.tournaments.values(), which)) and view["pairings"]:
            body = {"pairing": pick(view["pairings"], pairing)["id"]}
            if score:
                self.in_tournament(which, 0, "score", score=score, **body)
            else:
                self.in_tournament(which, 0, "clear", **body)

    @rule(which=ANY, pairing=ANY)
    def play_a_pairing_online(self, which, pairing):
        view = pick(self.tournaments.values(), which)
        if not (view and (chosen := pick(tournaments.playable(view), pairing))):
            return
        by_id = {player.id: player for player in self.players() if not player.barred}
        player_of = {line["entrant"]: by_id.get(line["player"]) for line in view["standings"]}
        if not all(seats := [player_of.get(entrant) for entrant in chosen["entrants"]]):
            return
        reply = tournaments.act(seats[0].devices[0], view, "table", pairing=chosen["id"])
        if reply.is_success:
            table = next(one for one in reply.json()["pairings"] if one["id"] == chosen["id"])[
                "table"
            ]
            if table not in self.matches:
                self.track(self.watcher.view(table), seats)
                for player in seats:
                    player.devices[0].act(table, "sit")
                self.take_turns(self.matches[table], 0, 3)

    # The course

    @rule(who=ANY, answer=st.sampled_from([wrong, right, lambda _: None]))
    def do_an_exercise(self, who, answer):
        if not (person := pick(self.active(), who)):
            return
        device, deck = pick(person.devices, who), f"lesson-{counts_lesson().id}"
        while not (puzzle := practise(device, "next", deck)["puzzle"]):
            practise(device, "again", deck)
        exercise = course_puzzles()[puzzle["id"]].exercise
        body = answer_body(exercise, answer(exercise))
        if not practise(device, "answer", deck, **body)["is_right"]:
            person.failed.add(exercise.id)

    # Time

    @rule(seconds=st.sampled_from([11, 61, 601, 100_000]))
    def let_time_pass(self, seconds):
        self.server.clock.skip(seconds)

    @rule()
    def restart(self):
        for person in self.people:
            person.close_pages()
        self.server.restart()

    @invariant()
    def check(self):
        for check in checks.ALL:
            check(self)

    def teardown(self):
        with contextlib.ExitStack() as stack:
            stack.callback(self.server.stop)
            for person in self.people:
                person.close_pages()


def simulate(tmp_path, monkeypatch, number, **options):
    dice, files = random.Random(), (tmp_path / f"{n}.db" for n in itertools.count())
    monkeypatch.setattr(secrets, "token_bytes", lambda count=32: dice.randbytes(count or 32))
    options |= {"database": None, "deadline": None, "suppress_health_check": list(HealthCheck)}
    club = seed(number)(lambda: Club(next(files), dice))
    run_state_machine_as_test(club, settings=settings(derandomize=False, **options))


@pytest.mark.usefixtures("loaded_engine")
def test_a_few_evenings(tmp_path, monkeypatch):
    options = {"max_examples": 3, "stateful_step_count": 20, "phases": [Phase.generate]}
    simulate(tmp_path, monkeypatch, 0, **options)


# After ten examples Hypothesis mostly varies those, so many seeds find more than one long run.
@pytest.mark.thorough
@pytest.mark.parametrize("number", range(1, 13))
@pytest.mark.usefixtures("loaded_engine")
def test_a_long_season(tmp_path, monkeypatch, number):
    simulate(tmp_path, monkeypatch, number, max_examples=10, stateful_step_count=30)
