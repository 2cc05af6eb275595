"""A table without a server, and its visitors, who send and see the protocol's JSON."""

import json

import pytest
from pydantic import TypeAdapter

from tavla import TavlaError
from tavla.formats.record import read_record, write_record
from tavla.table.actions import Action, after_action
from tavla.table.state import TableState
from tavla.table.views import Attendance, ViewCache, visitor_view

from support.chains import Chain, with_link
from support.server import setup_of
from support.tables import seated

_ACTION = TypeAdapter(Action)


class Table:
    """A new table. With `rolls`, even none, its players have sat down and those come first."""

    def __init__(self, seats, rolls=None, **setup):
        self.host, self.guest = Visitor(self, "host"), Visitor(self, "guest")
        self.state = TableState.new(setup_of(seats, **setup), self.host.identity)
        if rolls is not None:
            if self.state.setup.by_link:
                self.state = self.state.with_holder([1], identity=self.guest.identity)
            self.state = seated(self.state, rolls)

    def record(self):
        return read_record(write_record(self.state.record()))


class Visitor:
    """She adds her chain's link where one is due, as a browser does."""

    def __init__(self, table, name):
        self.table, self.identity, self.chain = table, name.encode(), Chain.named(name)

    def view(self):
        state = self.table.state
        own = visitor_view(state, Attendance([True, True]), 0, state.seats_of(self.identity))
        return json.loads(ViewCache(state).message(own))["table"]

    def sit(self):
        self.act("sit", seed=self.chain.head, chained=True)
        return self

    def act(self, kind, **body):
        state, action = self.table.state, {"kind": kind, **body}
        if kind != "sit":
            action = {"sequence": len(state.events)} | with_link(action, self.view())
        action = _ACTION.validate_python(action)
        self.table.state = after_action(state, self.identity, action, may_claim=False)
        return self.view()

    def refusal(self, kind, **body):
        """The code with which an action is refused."""
        with pytest.raises(TavlaError) as refused:
            self.act(kind, **body)
        return refused.value.code
