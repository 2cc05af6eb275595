"""Players challenge, search for and block each other, at open pages and at closed browsers."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from tavla.server.push.deciding import MOST_CHALLENGES

from support.accounts import ME
from support.news import page_of
from support.players import block, unblock
from support.server import code, eventually
from support.simulation.draws import ANY, CLOCK, TERMS, TURNS, pick

LOBBY = "/api/v1/lobby"
OFFERS = f"{LOBBY}/offers"


def are_apart(one, other):
    return other in one.blocked or one in other.blocked


def challenged_by(maker, inbox):
    return [message for message in inbox.messages if message["tag"] == f"challenge:{maker.id}"]


class LobbyRules:
    def two_players(self, who):
        """Two who are not barred, or two Nones."""
        players = self.members()
        return (pick(players, who), pick(players, who + 1)) if players[1:] else (None, None)

    def accept(self, offer, maker, taker, turns):
        taken = taker.devices[0].request("POST", f"{OFFERS}/{offer['id']}/accept", json={})
        assert taken.is_error or not are_apart(maker, taker)
        if taken.is_success:
            self.sit_down(taken.json(), [maker, taker], turns)
        return taken.is_success

    def sit_down(self, view, seats, turns):
        match = self.track(view, seats)
        for player in seats[::-1][: 1 + (turns >= 0)]:
            player.devices[0].act(match.id, "sit")
        self.take_turns(match, 1, turns)

    @rule(who=ANY, terms=TERMS, length=st.sampled_from([1, 5]), rated=st.booleans(), turns=TURNS)
    def offer_and_accept(self, who, terms, length, rated, turns):
        maker, taker = self.two_players(who)
        if maker:
            body = {"length": length, "rated": rated, **terms}
            offer = maker.devices[0].request("POST", OFFERS, json=body).raise_for_status().json()
            assert self.accept(offer, maker, taker, turns) or are_apart(maker, taker)

    @rule(who=ANY, terms=TERMS)
    def find_and_challenge(self, who, terms):
        """The first challenge to a browser that is not looked at gets its message."""
        maker, other = self.two_players(who)
        if not maker:
            return
        typed = {"name": other.name.replace("ş", "s").upper()}
        [found] = maker.devices[0].request("GET", "/api/players", params=typed).json()
        reply = maker.devices[0].request("POST", OFFERS, json={"opponent": found["name"], **terms})
        assert reply.is_success != are_apart(maker, other)
        is_first = maker not in other.challengers and len(other.challengers) < MOST_CHALLENGES
        other.challengers.add(maker)
        if reply.is_success and is_first and other.is_looking:
            other.seen_challengers.add(maker)
        elif reply.is_success and is_first:
            for inbox in (one for one in other.inboxes.values() if not one.has_failed):
                self.server.clock.skip(11)  # her page may only be reloading
                eventually(lambda inbox=inbox: challenged_by(maker, inbox), seconds=20)

    @rule(who=ANY, accepts=st.booleans(), turns=TURNS)
    def answer_a_challenge(self, who, accepts, turns):
        """Its maker finds a refusal, whenever he looks, until he has put it away."""
        if not (player := pick(self.members(), who)):
            return
        offers = [one for one in offers_of(player) if one["maker"]["id"] != player.id]
        if not (offer := pick((one for one in offers if one["state"] == "open"), who)):
            return
        maker = next(one for one in self.members() if one.id == offer["maker"]["id"])
        if accepts:
            self.accept(offer, maker, player, turns)
        elif player.devices[-1].request("DELETE", path := f"{OFFERS}/{offer['id']}").is_success:
            self.server.clock.skip(601)
            assert {one["id"]: one["state"] for one in offers_of(maker)}[offer["id"]] == "declined"
            maker.devices[-1].request("DELETE", path).raise_for_status()
            assert offer["id"] not in str(offers_of(maker))

    @rule(who=ANY, clock=st.sampled_from([CLOCK, None]), comes=st.booleans())
    def play_a_quick_game(self, who, clock, comes):
        first, second = self.two_players(who)
        if not first:
            return
        body, offers = {"quick": True, "length": 3, "rated": True, "clock": clock}, []
        for player in (first, second):
            reply = player.devices[0].request("POST", OFFERS, json=body)
            assert code(reply) == (403, "quick_no_bots") if player.is_bot else reply.is_success
            offers += [(player, reply.json())] if reply.is_success else []
        if not (table := offers and offers[-1][1]["table"]):
            for player, offer in offers:  # or they could be paired later, unknown to the model
                player.devices[0].request("DELETE", f"{OFFERS}/{offer['id']}")
            return
        assert not are_apart(first, second)
        assert first.is_looking or not first.news
        if comes or not second.news:
            self.sit_down(self.watcher.view(table), [first, second], 3)
        else:
            second.devices[0].act(table, "sit")
            self.server.clock.skip(21)
            eventually(lambda: table not in second.devices[0].listed(), seconds=20)

    @rule(who=ANY)
    def block_or_unblock(self, who):
        player, other = self.two_players(who)
        if player:
            (unblock if other in player.blocked else block)(player.devices[-1], other)
            player.blocked ^= {other}

    @rule(who=ANY, by_owner=st.booleans())
    def be_marked_as_a_bot_or_not(self, who, by_owner):
        if not (player := pick(self.members(), who)):
            return
        if by_owner:
            self.owner.do("member", player=player.id, bot=not player.is_bot)
        elif player.devices[0].request("PUT", ME, json={"bot": not player.is_bot}).is_error:
            assert player.is_bot
            return
        player.is_bot = not player.is_bot

    @rule(who=ANY, is_hidden=st.booleans())
    def be_somewhere_in_tavla(self, who, is_hidden):
        if (player := pick(self.members(), who)) and len(player.news) < 2:
            page = player.pages.enter_context(page_of(player.devices[-1]))
            page.offers = page.follow(1, "yours", hidden=is_hidden)["offers"]
            player.news.append((page, is_hidden))

    @rule(who=ANY, answer=st.sampled_from([201, 201, 429, 413]))
    def turn_notifications_on(self, who, answer):
        if person := pick(self.active(), who):
            person.inboxes[person.devices[0]] = inbox = self.push.subscribe(person.devices[0])
            inbox.answers.append(answer)
            inbox.has_failed = answer == 429  # and so its messages pause

    @rule(who=ANY)
    def turn_notifications_off(self, who):
        if person := pick((one for one in self.active() if one.inboxes), who):
            device, _ = person.inboxes.popitem()
            device.request("DELETE", "/api/push").raise_for_status()

    @rule(who=ANY)
    def make_a_calendar_link(self, who):
        if player := pick(self.members(), who):
            made = player.devices[0].request("POST", "/api/calendar?language=tr")
            self.calendars[made.raise_for_status().json()["url"]] = player
            player.calendar = made.json()["url"]


def offers_of(player):
    return player.devices[-1].request("GET", LOBBY).raise_for_status().json()["yours"]["offers"]
