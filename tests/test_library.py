"""Matches as files, reviews from Python, and the public names."""

import dataclasses
import inspect
import json
import sys
import typing

import pytest

import tavla
import tavla.analysis
import tavla.bots
import tavla.engine
from tavla import FileError, IllegalPlayError, Match, Play, Position, Rules, Step, TavlaError
from tavla.analysis import review_match
from tavla.rules.dice import keyed_dice

from support.command import python
from support.command import tavla as run
from support.matches import SLOPPY_GAME
from support.positions import START, situations

PACKAGES = (tavla, tavla.analysis, tavla.bots, tavla.engine, tavla.events)
EXPORTED = {name: getattr(package, name) for package in PACKAGES for name in package.__all__}


def play_on(match, events=10_000):
    while not match.is_over and len(match.events) < events:
        if match.phase == "next_game":
            match.next_game()
        elif match.phase == "play":
            match.play(match.legal_plays()[0])
        else:
            match.throw()
    return match


def own_types_in(hint):
    own = {hint} if getattr(hint, "__module__", "").startswith("tavla") else set()
    return own.union(*map(own_types_in, typing.get_args(hint)))


def test_every_type_that_a_public_name_gives_is_exported():
    given = set()
    for thing in EXPORTED.values():
        members = [thing]
        if inspect.isclass(thing):
            fields = typing.get_type_hints(thing, localns=EXPORTED)
            given.update(hint for name, hint in fields.items() if name[0] != "_")
            members = [getattr(m, "fget", m) for n, m in vars(thing).items() if n[0] != "_"]
        for member in filter(inspect.isfunction, members):
            given.add(typing.get_type_hints(member, localns=EXPORTED)["return"])
    own = set().union(*map(own_types_in, given))
    assert len(own) > 25
    assert own - set(EXPORTED.values()) == set()


def test_importing_loads_nothing_but_the_standard_library():
    program = "import sys; a = {*sys.modules}; import tavla.analysis; print(*{*sys.modules} - a)"
    loaded = {name.split(".")[0] for name in python("-c", program).stdout.split()}
    assert loaded - sys.stdlib_module_names <= {"tavla", f"_sysconfigdata__{sys.platform}"}
    assert "tavla" in loaded


@pytest.mark.parametrize("name", ["out.mat", "out.JSON"])
@pytest.mark.parametrize("rules", [Rules(), Rules(hit_and_run=True)])
def test_a_written_match_reads_back(tmp_path, name, rules):
    match = play_on(Match(rules, length=3, dice=keyed_dice(b"1"), names=("Işıl", "Daan")))
    tavla.write_match(match, tmp_path / name)
    games, problems = transcript = tavla.read_match(str(tmp_path / name))
    assert transcript == tavla.read_match((tmp_path / name).read_bytes())
    assert (problems, games[0].names, games[0].variant.rules) == ([], ("Işıl", "Daan"), rules)
    assert [game.result for game in games] == [(r.winner, r.points) for r in match.results]
    assert games[-1].turns == match.turns


@pytest.mark.parametrize("events", [0, 1, 7, 8, 150])
@pytest.mark.parametrize("terms", [{}, {"start": START, "score": (1, 3)}])
def test_a_saved_match_goes_on_as_if_it_had_not_stopped(tmp_path, events, terms):
    def new():
        return Match(length=4, dice=keyed_dice(b"2"), **terms)

    tavla.write_match(play_on(new(), events), tmp_path / "saved.json")
    resumed = play_on(tavla.resume_match(tmp_path / "saved.json", dice=keyed_dice(b"2")))
    assert (resumed.events, resumed.score) == ((whole := play_on(new())).events, whole.score)


def test_a_take_back_brings_the_same_dice_after_a_resume(tmp_path):
    tavla.write_match(match := play_on(Match(start=START), 12), tmp_path / "saved.json")
    resumed = tavla.resume_match(tmp_path / "saved.json")
    for _ in range(3):
        resumed.take_back(0)
    assert play_on(resumed, 15 + 11).turns == match.turns


def test_a_refused_event_is_not_kept():
    match = Match(start=START)
    match.throw((3, 1))
    sneaked = tavla.events.Played("24/2", parsed=START.parse_play("8/5 6/5", 31))
    for event in (sneaked, tavla.events.Thrown((7, 1)), tavla.events.Forfeited(0, "x"), "8/4"):
        with pytest.raises(TavlaError):
            match.apply(event)
    assert match.events == (tavla.events.Thrown((3, 1)),)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda folder: tavla.read_match(folder / "absent.mat"), "No such file"),
        (lambda folder: tavla.read_match(folder), "directory"),
        (lambda _: tavla.read_match(SLOPPY_GAME), "a file's path or its bytes"),
        (lambda _: tavla.read_match(b"merhaba"), "holds no match"),
        (lambda _: tavla.read_match(SLOPPY_GAME.encode(), "tavla"), "tavla.Rules"),
        (lambda folder: tavla.write_match(Match(), folder / "a.sgf"), "must end in"),
        (lambda folder: tavla.write_match(Match(), folder / "b" / "a.mat"), "cannot write"),
        (lambda folder: tavla.write_match(START, folder / "a.mat"), "expected a tavla.Match"),
        (lambda _: tavla.resume_match(SLOPPY_GAME.encode()), "record"),
        (lambda _: review_match("match.mat"), "read_match"),
        (lambda _: review_match(Match(), plies=4), "plies"),
        (lambda _: Match(names="ab"), "names must be a pair"),
    ],
)
def test_bad_input_is_refused_by_its_cause(tmp_path, call, says):
    with pytest.raises(TavlaError, match=says):
        call(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_record_that_breaks_the_rules_is_not_resumed(tmp_path):
    tavla.write_match(play_on(Match(start=START), 4), path := tmp_path / "saved.json")
    record = json.loads(path.read_text())
    record["events"][1]["play"] = "24/1"
    with pytest.raises(FileError, match="event 2 breaks the rules"):
        tavla.resume_match(json.dumps(record).encode())


def test_a_review_from_python_is_that_of_the_command(tmp_path):
    (path := tmp_path / "match.mat").write_text(SLOPPY_GAME, "utf-8")
    review = review_match(tavla.read_match(path), plies=1)
    printed = json.loads(run("analyze", path, "--plies", 1, "--json").stdout)["players"]
    assert [p.name for p in review.players] == [p["name"] for p in printed]
    for player, shown in zip(review.players, printed, strict=True):
        assert (player.pr, player.luck) == pytest.approx((shown["pr"], shown["luck"]), abs=0.01)
    worst = max(review.games[0].verdicts, key=lambda verdict: verdict.loss)
    assert (worst.mark, worst.best.play != worst.turn.play) == ("very_bad", True)


@pytest.mark.parametrize(
    ("position", "steps"),
    [
        (START, [(24, 2)]),
        (START, [(24, 13)]),
        (START, [(6, 0)]),
        (START, [(24, 23), (24, 22), (13, 10)]),
        (START, [(6, 5)] * 5),
        (Position.from_points({25: 1, 8: 2}, {6: 15}), [(8, 5)]),
    ],
)
def test_steps_that_no_roll_allows_are_refused(position, steps):
    with pytest.raises(IllegalPlayError):
        position.after(Play(tuple(Step(*step) for step in steps)))


def test_many_positions_are_valued_as_each_is_alone():
    engine = tavla.engine.Engine(threads=2)
    positions = [position for position, *_ in situations(60, seed=3)]
    for plies, many in ((0, positions * 100), (1, positions * 2), (2, positions[:5])):
        alone = {p: dataclasses.astuple(engine.evaluate(p, plies=plies)) for p in set(many)}
        assert engine.evaluate_many(iter(many), plies).tolist() == [[*alone[p]] for p in many]
    assert [engine.evaluate_many([], plies).shape for plies in (0, 3)] == [(0, 3)] * 2
    for bad in (START, [START, START.id], [START, Position.from_points({}, {6: 1})]):
        with pytest.raises(TavlaError):
            engine.evaluate_many(bad)


@pytest.mark.parametrize("away", [None, (1, 1), (2, 5)])
def test_equity_and_luck_are_those_of_the_score(away):
    engine, rolls = tavla.engine.Engine(), [(a, b) for a in range(1, 7) for b in range(1, 7)]
    best = engine.rank_plays(START, 31, plies=0, away=away)[0]
    reply = engine.evaluate(START.after(best.play), away=away and away[::-1])
    assert best.equity == pytest.approx(best.chances.equity) == pytest.approx(-reply.equity)
    assert (reply.equity == pytest.approx(2 * reply.win - 1)) == (away == (1, 1))
    assert sum(engine.luck(START, roll, away=away) for roll in rolls) == pytest.approx(0, abs=1e-9)
    assert engine.luck(START, "6-6", away=away) > 0.1
