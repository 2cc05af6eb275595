"""A club's life in random order, with what must hold after each step. A new feature adds its rules.

The server may refuse any action; what it has accepted goes into the model.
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

from support.accounts import Owner
from support.course import wrong
from support.push import PushService
from support.server import Client, Server
from support.simulation import checks
from support.simulation.draws import FORMAT, TERMS
from support.simulation.lobby_rules import LobbyRules
from support.simulation.people_rules import PeopleRules
from support.simulation.season_rules import SeasonRules
from support.simulation.study_rules import StudyRules
from support.simulation.table_rules import TableRules
from support.simulation.tournament_rules import TournamentRules


class Club(
    PeopleRules,
    TableRules,
    LobbyRules,
    TournamentRules,
    SeasonRules,
    StudyRules,
    RuleBasedStateMachine,
):
    def __init__(self, database, dice):
        super().__init__()
        dice.seed(0)
        self.push, self.calendars = PushService().__enter__(), {}
        self.server = Server(database, self.push.settings).start()
        self.owner, self.watcher = Owner(self.server), Client(self.server, None)
        self.people, self.matches, self.tournaments, self.seasons = [], {}, {}, {}
        self.successors = set()  # the seasons that have taken over another's members
        self.anonymous = []  # each a season's ID, and a name that has been erased from it
        self.former_devices, self.former_names, self.codes = [], [], []
        self.set_aside = set()  # the matches between a player and a device that became hers
        self.markers = (f"zq{number}qz" for number in itertools.count())

    @initialize(terms=TERMS, form=FORMAT, online=st.booleans())
    def found_the_club(self, terms, form, online):
        """Something of each kind is under way, so that few rules find nothing to act on."""
        for _ in range(4):
            self.arrive()
            self.take_a_name(0)
        self.found_a_season(0, None, takes_over=False)
        for who in (1, 2):
            self.link_a_phone(0, who, who, "approve")
        self.hold_a_night(0, form, 0, joining=0, luck=1)
        self.organise(0, form, online, joining=4)
        self.enter_or_correct_a_score(0, 0, (1, 0))
        self.offer_and_accept(1, terms, 5, rated=True, turns=3)
        self.arrive()
        self.send_a_link(0, terms, 5, skips_opening=True, turns=3)
        self.note_a_recovery_code(0, 1)
        for who in (0, 1, 2):
            self.do_an_exercise(who, wrong)
        self.search_a_new_file_and_keep_or_practise_the_result(1, {}, is_named=True)
        self.practise_three_decks(1, 2)
        self.link_a_device(1, is_new=True)
        self.send_a_link(2, {}, 5, skips_opening=True, turns=1)
        for who in (1, 2):
            self.turn_notifications_on(who, 201)
            self.be_somewhere_in_tavla(who, is_hidden=who == 1)
        self.make_a_calendar_link(1)
        self.find_and_challenge(0, terms)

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
            stack.push(self.push)
            stack.callback(self.server.stop)
            for person in self.people:
                person.close_pages()


def simulate(tmp_path, monkeypatch, number, **options):
    dice, files = random.Random(), (tmp_path / f"{n}.db" for n in itertools.count())
    monkeypatch.setattr(secrets, "token_bytes", lambda count=32: dice.randbytes(count or 32))
    monkeypatch.setattr("tavla.server.study.worker.PLIES", 0)
    monkeypatch.setattr("tavla.analysis.puzzles.PLIES", 0)
    options |= {"database": None, "deadline": None, "suppress_health_check": list(HealthCheck)}
    options |= {"phases": [Phase.generate]}  # shrinking takes five minutes, and gains little
    club = seed(number)(lambda: Club(next(files), dice))
    run_state_machine_as_test(club, settings=settings(derandomize=False, **options))


@pytest.mark.usefixtures("loaded_engine")
def test_a_few_evenings(tmp_path, monkeypatch):
    simulate(tmp_path, monkeypatch, 0, max_examples=2, stateful_step_count=20)


# After ten examples Hypothesis mostly varies those, so many seeds find more than one long run.
@pytest.mark.thorough
@pytest.mark.parametrize("number", range(1, 13))
@pytest.mark.usefixtures("loaded_engine")
def test_a_long_season(tmp_path, monkeypatch, number):
    simulate(tmp_path, monkeypatch, number, max_examples=10, stateful_step_count=30)
