"""Tournaments are organised, joined, played and corrected."""

import itertools

from hypothesis import strategies as st
from hypothesis.stateful import (
    rule,
)

from support import tournaments
from support.simulation.draws import ANY, FORMAT, pick


class TournamentRules:
    def organiser_of(self, view):
        """A device of somebody who can still organise a tournament or a season."""
        ids = {one["id"] for one in view["organisers"]}
        return next((one.devices[0] for one in self.members() if one.id in ids), None)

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
        single = [view for view in self.tournaments.values() if not view["season"]]
        if len(single) < 3 and (player := pick(self.members(), who)):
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

    @rule(which=ANY, luck=ANY)
    def play_to_the_end(self, which, luck):
        if (view := pick(self.tournaments.values(), which)) and (device := self.organiser_of(view)):
            for number in itertools.count(luck):
                if not (pairing := pick(tournaments.playable(view), 0)):
                    return
                score = [pairing["length"], 0][:: 1 if number % 3 else -1]
                if not (reply := tournaments.enter(device, view, pairing, score)).is_success:
                    return
                view = self.tournaments[view["id"]] = reply.json()

    @rule(which=ANY, who=ANY, length=st.sampled_from([1, 3]))
    def change_the_terms_and_agree(self, which, who, length):
        if view := pick(self.tournaments.values(), which):
            terms = view["terms"] | {"name": view["name"], "length": length}
            self.in_tournament(which, 0, "terms", terms=terms)
            version = self.tournaments[view["id"]]["terms_version"]
            self.in_tournament(which, who, "agree", by_organiser=False, terms_version=version)

    @rule(who=ANY, which=ANY, word=st.sampled_from(["accept", "dispute"]))
    def answer_a_score(self, who, which, word):
        player = pick(self.members(), who)
        if player and (score := pick(tournaments.scores_of(player.devices[0]), which)):
            tournaments.answer(player.devices[0], word, score)

    @rule(which=ANY, what=st.sampled_from(["list", "void", "restore", "delete"]))
    def list_void_or_delete(self, which, what):
        if not (view := pick(self.tournaments.values(), which)):
            return
        if what == "list":
            self.in_tournament(which, 0, "list", listed=not view["listed"])
        elif what != "delete":
            self.owner.do("tournament", id=view["id"], void=what == "void")
        elif (device := self.organiser_of(view)) and tournaments.delete(device, view).is_success:
            del self.tournaments[view["id"]]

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
