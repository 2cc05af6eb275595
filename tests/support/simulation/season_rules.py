"""Seasons have nights, and their members are linked, merged, renamed and made anonymous."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from support import seasons, tournaments
from support.simulation.draws import ANY, FORMAT, pick

BEST = st.sampled_from([None, 1])
CHANGES = ["merge", "merge", "unmerge", "rename", "status", "anonymise", "unlink", "remove"]


def everyone_in(view):
    return view["standings"] + view["guests"]


class SeasonRules:
    def typed_name(self):
        return f"Üye {next(self.markers)}"

    def organised_season(self, which):
        """A device of one of its organisers, and its page as that sees it."""
        known = pick(self.seasons.values(), which)
        device = known and self.organiser_of(known)
        return device, device and seasons.page(device, known)

    @rule(who=ANY, best=BEST, takes_over=st.booleans())
    def found_a_season(self, who, best, takes_over):
        device, earlier = self.organised_season(who) if takes_over else (None, None)
        if len(self.seasons) < 2 and (player := pick(self.members(), who)):
            names, earlier = [self.typed_name() for _ in range(4)], earlier and earlier["id"]
            view = seasons.new_season(
                device or player.devices[0], names, best=best, earlier=earlier
            )
            self.seasons[view["id"]] = view
            self.successors |= {view["id"]} if earlier else set()

    @rule(which=ANY, form=FORMAT, absent=ANY, joining=st.sampled_from([0, 1]), luck=ANY)
    def hold_a_night(self, which, form, absent, joining, luck):
        """One member stays away, and somebody new comes, who may be her under another spelling."""
        device, view = self.organised_season(which)
        if not device or len(view["nights"]) > 2:
            return
        away = pick(rows := view["standings"][:5], absent)
        names = [row["name"] for row in rows if row["name"] and row is not away]
        terms = {"format": form, "length": 1, "season": view["id"], "guests": [self.typed_name()]}
        night = tournaments.create(device, [*names, self.typed_name()], **terms).raise_for_status()
        self.tournaments[night.json()["id"]] = night.json()
        if joining:
            self.in_tournament(0, absent, "join", by_organiser=False)
        self.in_tournament(0, 0, "start")
        if luck % 4:
            self.play_to_the_end(0, luck)

    @rule(which=ANY, who=ANY, member=ANY, answer=st.sampled_from(["approve", "decline", None]))
    def link_a_phone(self, which, who, member, answer):
        device, view = self.organised_season(which)
        if device and (row := pick(everyone_in(view), member)):
            player = pick(self.members(), who)
            seasons.act(player.devices[0], view, "ask", member=row["member"])
            about = {"member": row["member"]} if answer == "approve" else {}
            if answer:
                seasons.act(device, view, answer, player_id=player.id, **about)

    @rule(which=ANY, kind=st.sampled_from(CHANGES), member=ANY, other=ANY)
    def change_a_member(self, which, kind, member, other):
        device, view = self.organised_season(which)
        rows = device and (view["spellings"] if kind == "unmerge" else everyone_in(view))
        if not (row := pick(rows or (), member)):
            return
        more = {
            "merge": [{"into": one["member"]} for one in rows if one is not row],
            "rename": [{"name": self.typed_name()}],
            "status": [{"status": one} for one in ("member", "retired", "guest")],
        }.get(kind, [{}])
        tries = (pick(more, other + number) for number in range(len(more)))
        replies = (seasons.act(device, view, kind, member=row["member"], **one) for one in tries)
        if any(reply.is_success for reply in replies) and kind == "anonymise":
            aliases = [one for one in view["spellings"] if one["into"] == row["member"]]
            self.anonymous += [(view["id"], one["name"]) for one in (row, *aliases) if one["name"]]

    @rule(which=ANY, best=BEST, points=st.sampled_from([[], [3, 3, 2, 1]]), listed=st.booleans())
    def change_a_season(self, which, best, points, listed):
        device, view = self.organised_season(which)
        if device:
            seasons.do(device, view, "terms", best=best, points=points, listed=listed)

    @rule(which=ANY, dares=st.sampled_from([False, False, True]))
    def delete_a_season(self, which, dares):
        device, view = self.organised_season(which)
        if device and dares:
            device.request("DELETE", f"{seasons.PAGES}/{view['id']}").raise_for_status()
            del self.seasons[view["id"]]
            for night in view["nights"]:
                del self.tournaments[night["id"]]
