"""The course's answers are the engine's, and its numbers follow from the board."""

import json
import re

import pytest

from tavla import Play, Position
from tavla.analysis import course
from tavla.analysis.course import CountExercise, PlayExercise, lessons
from tavla.analysis.reasons import TOO_CLOSE, reasons_for
from tavla.engine import Chances, Engine, RankedPlay
from tavla.rules.dice import ALL_ROLLS
from tavla.text import LANGUAGES, catalogue, message
from tools.course import choosing, thumbs
from tools.course.author import Author, Rule
from tools.course.games import Games
from tools.course.trial import LEAST_AGREEMENT, try_thumb
from tools.course.writing import course_text

from support.claims import Made, count_shots
from support.positions import ALLOWED, BAN

LESSONS = list(lessons().values())
EXERCISES = [exercise for lesson in LESSONS for exercise in lesson.exercises]
PLAYS = [one for one in EXERCISES if isinstance(one, PlayExercise)]
COUNTS = [one for one in EXERCISES if isinstance(one, CountExercise)]


def pips(counts):
    return sum(point * count for point, count in enumerate(counts))


def made(counts, points=range(1, 25)):
    return {point for point in points if counts[point] > 1}


def longest_row(own, enemy):
    rearmost = 25 - max(point for point in range(26) if enemy[point])
    row = "".join("x" if own[point] > 1 else " " for point in range(rearmost + 1, 25))
    return max(map(len, row.split()))


def hitting(position):
    """The opponent's rolls that hit, by the plain rules."""
    turned = Position(position.opponent, position.mover)
    return [r for r in ALL_ROLLS if any(s.hit for p in turned.legal_plays(r) for s in p.steps)]


def checks(position, play, marked=()):
    """For each placeholder, whether a value is true of a play on this board."""
    one = Made(position, RankedPlay(play or Play(), 0, Chances(0, 0, 0), 0), BAN)
    own, other, after, enemy = one.before, position.opponent.counts, one.after, one.enemy
    gained = made(after) - made(own)

    def distance():
        (behind,) = (25 - p for p in range(1, 25) if other[p] and 25 - p < marked[0])
        return marked[0] - behind

    def alone():
        return Position.from_points({marked[0]: 1}, {p: n for p, n in enumerate(other) if p and n})

    def is_sum(text):
        terms = [[*map(int, re.findall(r"\d+", term))] for term in text.split("+")]
        stacks = {term[-1]: term[0] if len(term) > 1 else 1 for term in terms}
        return stacks == {point: count for point, count in enumerate(own) if point and count}

    return {
        "own_pips": lambda n: n == pips(own),
        "other_pips": lambda n: n == pips(other),
        "sum": is_sum,
        "lead": lambda n: n == pips(enemy) - pips(after) > 0,
        "deficit": lambda n: n == pips(after) - pips(enemy) > 0,
        "setback": lambda n: n == sum(one.hits) > 0,
        "shots": lambda n: n == count_shots(enemy, after, True),
        "distance": lambda n: n == distance(),
        "direct": lambda n: n == sum(len(set(r)) for r in hitting(position) if distance() in r),
        "rolls": lambda text: (
            text.split(", ")
            == [f"{high}-{low}" for high, low in hitting(position) if distance() not in (high, low)]
        ),
        "stopped": lambda text: (
            text.split(", ")
            == [f"{r[0]}-{r[1]}" for r in hitting(alone()) if r not in hitting(position)]
        ),
        "blot": lambda n: (n,) == marked and own[n] == 1,
        "play": lambda text: text == str(play),
        "hit_point": lambda n: n in one.hits,
        "made_point": lambda n: n in gained,
        "anchor_point": lambda n: n in gained and n > 18,
        "rear_point": lambda n: own[n] and not any(own[n + 1 :]),
        "near": lambda n: n == sum(own[1:12]),
        "own_home": lambda n: n == len(made(after, range(1, 7))),
        "other_home": lambda n: n == len(made(other, range(1, 7))),
        "prime": lambda n: n == longest_row(after, enemy),
    }


ENGINES_OWN = {"rival", "loss", "reversed_play", "free_play"}


def texts():
    """Each text, with its position, the play that it is about, and the marked points."""
    for lesson in LESSONS:
        for slide in lesson.slides:
            yield slide.text, slide.position, slide.play, slide.marked
    for one in PLAYS:
        for text in (one.task, one.explanation):
            yield text, one.position, one.plays[0].play, ()
        for play, note in one.notes.items():
            yield note, one.position, play, ()
    for one in COUNTS:
        for text in (one.task, one.explanation, *one.notes.values()):
            yield text, one.position, None, one.marked


def test_there_are_fourteen_lessons_with_five_exercises_or_more():
    assert len(LESSONS) == 14
    assert all(lesson.slides and len(lesson.exercises) >= 5 for lesson in LESSONS)
    assert len({one.id for one in EXERCISES}) == len(EXERCISES)


def test_each_answer_is_legal_under_the_ban_and_leads_at_the_deep_level():
    engine, free = Engine(BAN), Engine(ALLOWED)
    for position, roll, away, _, explanation, plays, notes in PLAYS:
        best, second, *_ = engine.rank_plays(position, roll, deep=True, away=away, shown=2)
        assert best.play == plays[0].play == position.parse_play(str(best.play), roll, BAN)
        assert best.equity - second.equity >= 0.04, position
        for entry in (second, *plays[1:]):
            (reason, *_) = reasons_for(position, entry, best, BAN, away)
            assert entry.play in notes or reason.code not in TOO_CLOSE
        assert set(notes) <= set(position.legal_plays(roll, BAN)) - {best.play}

        said = explanation.details
        if "loss" in said:
            rival = position.parse_play(said["rival"], roll)
            loss = engine.compare(position, roll, rival, deep=True, away=None, shown=1).loss
            assert int(said["loss"]) == pytest.approx(1000 * loss, abs=10)
        for name, other, score in (("free_play", free, None), ("reversed_play", engine, away)):
            if name in said:
                instead = other.best_play(position, roll, deep=True, away=score and score[::-1])
                assert said[name] == str(instead) != str(best.play)


def test_each_count_has_one_right_number_among_four():
    for one in COUNTS:
        own, other = one.position.mover.counts, one.position.opponent.counts
        assert one.answer == (pips(own) if one.counted == "pips" else count_shots(other, own, True))
        assert len(set(one.choices)) == 4
    assert {one.counted for one in COUNTS} == {"pips", "shots"}


def test_each_number_in_a_text_follows_from_its_board():
    for text, *about in texts():
        check = checks(*about)
        for name, value in text.details.items():
            assert name in ENGINES_OWN or check[name](value), (text, about)
        assert all(message(text.key, language, **text.details) for language in LANGUAGES)


def test_no_text_has_a_count_of_shots_or_pips_that_was_typed():
    """Only a rule of thumb has a number of pips of its own, and all rolls are 36."""
    for key in {text.key for text, *_ in texts()} - {f"thumb.{name}" for name in thumbs.THUMBS}:
        typed = re.findall(r"\d+ (?:more )?(?:pips?|shots?|rolls?|of)\b", catalogue("en")[key])
        assert set(typed) <= {"36 rolls"}, key


def test_each_rule_of_thumb_is_taught_and_has_its_trial_in_the_manual(request):
    manual = (request.config.rootpath / "docs" / "learning.md").read_text("utf-8")
    rows = dict(re.findall(r"^\| (.+) \| (\d+)% \| \d+% \|$", manual, re.MULTILINE))
    taught = [s.text.key for one in LESSONS for s in one.slides if s.text.key.startswith("thumb.")]
    assert sorted(taught) == sorted(f"thumb.{name}" for name in thumbs.THUMBS)
    assert set(rows) == set(map(message, taught))
    assert min(map(int, rows.values())) >= 100 * LEAST_AGREEMENT


def test_a_trial_tells_a_good_rule_from_a_bad_one():
    games, rule = Games(1), thumbs.hit_outside
    opposite = rule._replace(follow=lambda plays: [p for p in plays if p not in rule.follow(plays)])
    good, bad = (try_thumb(one, games, 40) for one in (rule, opposite))
    assert good.best >= LEAST_AGREEMENT > good.random
    assert bad.best == pytest.approx(1 - good.best)


def test_a_drawn_lesson_is_read_back_as_it_was_written(tmp_path, monkeypatch):
    author = Author(Games(0))
    author.lesson = author.lesson._replace(id="hitting")
    author.teach(Rule(thumbs.hit_outside, 1, choosing.plain))
    monkeypatch.setattr(course, "COURSE", path := tmp_path / "course.json")
    path.write_text(course_text([author.lesson], "net"), "utf-8")
    (read,) = lessons.__wrapped__().values()
    assert json.loads(path.read_bytes())["network"] == "net"
    assert read.slides == author.lesson.slides
    (drawn,), (found,) = author.lesson.exercises, read.exercises
    assert found._replace(plays=None) == drawn._replace(plays=None)
    assert [e.play for e in found.plays] == [e.play for e in drawn.plays]
    assert any(step.hit for step in found.plays[0].play.steps)
