import json
import re
from xml.etree import ElementTree

import pytest

from tavla import Position, Rules, read_match, write_match
from tavla.analysis.review import Tallies, review_game, review_match
from tavla.analysis.review_json import game_json
from tavla.analysis.verdict import mark_of
from tavla.engine import Engine
from tavla.formats.mat.writing import write_mat
from tavla.formats.record import write_record
from tavla.formats.record_games import games_of
from tavla.rules.dice import ALL_ROLLS

from support.command import tavla
from support.matches import HOSTILE_NAMES, SLOPPY_GAME, played_match
from support.positions import START


@pytest.fixture(scope="module")
def engine():
    return Engine(threads=1)


@pytest.mark.parametrize(("plies", "hit_and_run"), [(0, False), (0, True), (1, True), (2, False)])
def test_the_engines_own_plays_lose_nothing(plies, hit_and_run):
    rules = Rules(hit_and_run=hit_and_run)
    engine = Engine(rules, threads=1)

    def choose(state):
        away = state.away(state.mover)
        return engine.best_play(state.position, state.roll, plies=plies, away=away)

    games = games_of(played_match(plies, choose=choose, length=2, hit_and_run=hit_and_run)).games
    verdicts = [
        v for game in games for v in review_game(Engine(rules, threads=1), game, plies).verdicts
    ]
    assert len(verdicts) > 30
    assert all(v.comparison.ranked[0].play == v.turn.play for v in verdicts)
    assert {v.comparison.loss for v in verdicts} == {0}


def test_a_poor_play_is_searched_as_deeply_as_the_best(engine):
    play = START.parse_play("6/2", "31")
    found = engine.compare(START, (3, 1), play, plies=2, away=None, shown=3)
    theirs = engine.evaluate(START.after(play), plies=2)
    equity = 1 - 2 * theirs.win - theirs.win_mars + theirs.lose_mars
    assert (found.played.plies, found.ranked[-1], found.choices) == (2, found.played, 16)
    assert found.played.equity == pytest.approx(equity)


def test_a_play_is_judged_at_the_score(engine):
    hopeless = Position.from_points({8: 1, 7: 1, 6: 13}, {1: 4})
    careless = hopeless.parse_play("6/1 6/2", "54")
    for_points, at_one_away = (
        engine.compare(hopeless, (5, 4), careless, plies=2, away=away, shown=1).loss
        for away in (None, (1, 1))
    )
    assert (for_points > 0.5, at_one_away) == (True, 0)


def western(score, rows):
    """A 5-point match in which only a mars is left to play for. Deniz does nothing against it."""
    board = Position.from_points({8: 1, 7: 1, 6: 13}, {1: 4}).xgid[5:31]
    heading = "5 point match\nGame 1\nDeniz : {}     Ece : {}\n".format(*score)
    return f"{heading}; Set Pos={board}/0\n{rows}54: 6/1 6/2\n"


TAKEN = "1) Doubles => 2    Takes\n2) "


@pytest.mark.parametrize(
    ("score", "rows", "mark", "stakes"),
    [
        ((3, 3), TAKEN, None, ((1, 1), False)),
        ((0, 4), "1) ", None, ((5, 1), False)),  # the Crawford game
        ((4, 0), "1) ", "very_bad", ((1, 5), False)),
        ((1, 4), "1) ", None, ((4, 1), True)),
        ((0, 3), "1) ", "very_bad", (None, True)),
    ],
)
def test_a_western_play_is_marked_only_if_it_is_a_mistake_at_its_score(score, rows, mark, stakes):
    (review,) = review_match(read_match(western(score, rows).encode())).games
    (verdict,) = review.verdicts
    assert (verdict.mark, review.stakes(0), verdict.loss > 0) == (mark, stakes, bool(mark))


def test_each_report_says_where_the_cube_is_left_out(tmp_path):
    (tmp_path / "live.mat").write_text(western((0, 3), "1) "))
    (tmp_path / "dead.mat").write_text(western((4, 0), "1) "))
    done = tavla("analyze", "live.mat", "dead.mat", "--html", "r.html", cwd=tmp_path)
    for shown in (done.stdout, (tmp_path / "r.html").read_text("utf-8")):
        live, dead = shown.split("dead.mat")
        assert ("(cube left out)" in live, "Where the cube is live" in live) == (True, True)
        assert ("(1 to go against 5)" in dead, "left out" in dead) == (True, False)
    plays = [
        game_json(review_match(read_match(tmp_path / name), 0).games[0])["plays"][0]
        for name in ("live.mat", "dead.mat")
    ]
    assert [(p["away"], p["cube_left_out"]) for p in plays] == [(None, True), ((1, 5), False)]


def test_luck_is_nothing_on_average(engine):
    luck = {roll: engine.luck(START, roll, away=(2, 4)) for roll in ALL_ROLLS}
    assert sum(worth * len(set(roll)) for roll, worth in luck.items()) == pytest.approx(0, abs=1e-6)
    assert luck[3, 1] > 0 > luck[4, 1]


def test_marks_begin_at_their_limits():
    marks = [mark_of(loss) for loss in (0.0299, 0.03, 0.0599, 0.06, 0.12)]
    assert marks == [None, "doubtful", "doubtful", "bad", "very_bad"]


def test_namesakes_are_counted_apart(engine):
    games = games_of(played_match(3, ("Ali", "Ali"), length=1)).games
    first, second = Tallies(review_game(engine, game, 0) for game in games).players
    assert first.loss != second.loss


def test_a_position_draws_itself_in_jupyter():
    picture = ElementTree.fromstring(Position.from_points({25: 2, 6: 7}, {3: 1})._repr_svg_())
    texts = [text.text for text in picture.findall(".//{*}text")]
    assert texts[24:] == ["14", "6", "7", "2"]  # off, off, the tall stack and the bar
    assert len(picture.findall(".//{*}circle")) == 2 + 7


def test_analyze_reviews_every_file_that_it_can(tmp_path):
    contents = {
        "a.sgf": SLOPPY_GAME,
        "b.mat": SLOPPY_GAME.replace("13/7 6/5", "13/6 6/5"),
        "c.json": write_record(played_match(4, HOSTILE_NAMES, length=1, most=60)),
        "empty.txt": "",
    }
    for name, content in contents.items():
        (tmp_path / name).write_text(content, "utf-8")
    done = tavla("analyze", *contents, "--plies", 1, "--json", "--html", "r.html", cwd=tmp_path)
    whole, partial, own = map(json.loads, done.stdout.splitlines())
    western, fault, refusal = done.stderr.splitlines()
    assert (done.returncode, refusal) == (2, "tavla: empty.txt: the file is empty")
    assert "western backgammon" in western
    assert fault.startswith("tavla: b.mat, line 6, game 1: '61: 13/6 6/5': that move does not")
    assert [(p["file"], p["line"], p["game"]) for p in partial["problems"]] == [("b.mat", 6, 1)]
    opening = {"player": "Ayşe", "position": START.id, "roll": [3, 1], "play": "24/20"}
    first = whole["games"][0]["plays"][0]
    assert first | opening | {"best": "8/5 6/5", "mark": "very_bad", "away": None} == first
    plays = [p for p in own["games"][0]["plays"] if p["player"] == HOSTILE_NAMES[0]]
    losses = [play["loss"] for play in plays if not play["forced"]]
    assert len(losses) < len(plays)
    assert own["players"][0]["pr"] == pytest.approx(500 * sum(losses) / len(losses))
    assert own["players"][0]["luck"] == pytest.approx(sum(play["luck"] for play in plays))
    report = (tmp_path / "r.html").read_text("utf-8")
    assert "&lt;script&gt;alert(&quot;x&quot;)" in report
    assert not re.search(r'<script|src=|href="[^#]|url\(', report)


def test_analyze_as_text_exits_with_1_for_a_file_read_in_part(tmp_path):
    (tmp_path / "a.mat").write_text(SLOPPY_GAME.replace("Daan", "\x1b[2J"), "utf-8")
    done = tavla("analyze", "a.mat", "--tavla", cwd=tmp_path)
    assert (done.returncode, "\x1b" in done.stdout) == (1, False)
    assert re.search(r"Ayşe +3-1: 24/20 \?\? +0\.\d+  Best was 8/5 6/5", done.stdout)
    assert "must stay there" in done.stderr


def test_names_cannot_reorder_a_score_and_no_mars_is_cited_in_a_match_to_1(tmp_path):
    record = played_match(4, ("Ali\u202e\x1b[2J", "محمد علي"), length=1, most=30)
    (tmp_path / "a\u202e.mat").write_text(write_mat(games_of(record).games), "utf-8")
    done = tavla("analyze", "a\u202e.mat", "--plies", 0, "--html", "r.html", cwd=tmp_path)
    report = (tmp_path / "r.html").read_text("utf-8")
    for shown in (done.stdout, report):
        assert not re.search("[\u202e\x1b]|\\[2J", shown)
        assert shown.count("محمد") == shown.count("\u2067محمد علي\u2069") > 0
    assert ("· win " in report, "· mars " in report) == (True, False)


def test_a_report_never_takes_the_place_of_a_match(tmp_path):
    (tmp_path / "a.mat").write_text(SLOPPY_GAME, "utf-8")
    done = tavla("analyze", "--html", "a.mat", "b.mat", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "a.mat").read_text("utf-8")) == (2, SLOPPY_GAME)


def test_a_folder_ends_with_totals_and_a_report_of_many_files_stays_small(tmp_path):
    (folder := tmp_path / "all").mkdir()
    for seed in range(11):
        record = played_match(seed, ("Ayşe", f"Rakip {seed}"), length=1, most=30)
        write_match(record, folder / f"{seed}.mat")
    write_match(played_match(0, length=1, most=30), folder / "same.json")
    done = tavla("analyze", "all", "--plies", 0, "--html", "r.html", cwd=tmp_path)
    files, totals = done.stdout.split("Totals of 11 matches (1 file repeats a match")
    own = [re.findall(r"^Ayşe +[\d.]+ +\S+ +\S+ +(\d+) ", text, re.M) for text in (files, totals)]
    assert (done.returncode, len(own[0]), sum(map(int, own[0]))) == (0, 11, int(own[1][0]))
    assert "The best play makes your" in files
    assert "played better." in files
    with_diagrams = (tmp_path / "r.html").read_text("utf-8").count('<td colspan="5">')
    assert with_diagrams == 12 * 3 < files.count("Best was")
