"""Visitors come, take names and link devices; they are renamed, barred and deleted."""

from hypothesis import strategies as st
from hypothesis.stateful import (
    rule,
)

from support.accounts import ME, assert_closes, devices_of, new_key, rename, use_key
from support.simulation.draws import ANY, pick
from support.simulation.model import Device, Person

MOST_PEOPLE = 7


class PeopleRules:
    def arrive(self):
        self.people.append(person := Person([Device(self.server, self.matches)]))
        return person

    def players(self):
        return [person for person in self.people if person.id]

    def active(self):
        return [person for person in self.people if not person.barred]

    def members(self):
        return [person for person in self.active() if person.id]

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
        if not (player := pick(self.members(), who)):
            return
        visitor = pick((one for one in self.people if not one.id), who)
        if is_new or not visitor:
            visitor = self.arrive()
        use_key(visitor.devices[0], new_key(player.devices[0])).raise_for_status()
        self.lose_devices(visitor, visitor.devices)
        self.people.remove(visitor)
        player.devices += visitor.devices
        player.failed |= visitor.failed
        player.collections |= visitor.collections
        player.inboxes |= visitor.inboxes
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
            player.inboxes.pop(self.former_devices[-1], None)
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
            assert all(one in exported.text for one in player.failed | player.collections)
            device.request("DELETE", ME).raise_for_status()
            self.lose_devices(player, player.devices)
            self.people.remove(player)
            self.named(player, None)
            self.replace_holder(player, None)
            self.former_devices += player.devices
