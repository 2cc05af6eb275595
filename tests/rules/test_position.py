import pytest

from tavla import IllegalPlayError, Position, Rules, TavlaError

from support.positions import HITTER_STAYS, START, situations

START_XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10"
FINISHED = Position.from_points({6: 15}, {})


def test_the_start():
    assert (START.id, START.xgid) == ("4HPwATDgc/ABMA", START_XGID)
    assert (START.mover[13], START.mover.bar, START.mover.off, START.opponent.pips) == (
        5,
        0,
        0,
        167,
    )


def test_after_a_play_the_opponent_is_on_roll():
    play = HITTER_STAYS.parse_play("8/5* 6/5", (3, 1))
    after = HITTER_STAYS.after(play)
    assert [(s.source, s.target, s.hit) for s in play.steps] == [(8, 5, True), (6, 5, False)]
    assert (after.mover.bar, after.opponent[5]) == (1, 2)


def test_ids_round_trip():
    for position, _, _ in situations(3000, seed=6):
        assert Position.from_id(position.id) == Position.from_id(position.xgid) == position


def test_an_xgid_says_who_is_on_roll():
    board = "aB" + "-" * 22 + "cA"
    lower = Position.from_points({1: 2, 25: 1}, {1: 3, 25: 1})
    assert Position.from_id(f"XGID={board}:1:-1:1:52:0:0:3:0:10") == lower
    assert Position.from_id(f"{board}:0:0:-1:00:0:0:0:0:10") == Position(
        lower.opponent, lower.mover
    )


def test_a_match_id_may_follow():
    assert Position.from_id(" 4HPwATDgc/ABMA:cAkAAAAAAAAA\n") == START


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("4HPwATDgc/ABM", "id_length"),
        ("", "id_length"),
        ("4HPwATDgc/AB!A", "id_characters"),
        (None, "id_characters"),
        ("4HPwATDgc/ABMB", "id_leftover"),
        ("//8AAAAAAAAAAA", "checker_count"),
        ("AAAAAAAAAAAAAA", "empty_board"),
        (START_XGID.replace("B-", "C-"), "checker_count"),
        (START_XGID[:20], "unreadable_xgid"),
        (START_XGID.replace("=-", "=A"), "unreadable_xgid"),
    ],
)
def test_bad_ids(text, code):
    with pytest.raises(TavlaError) as refusal:
        Position.from_id(text)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("mover", "opponent", "words"),
    [
        ({6: 16}, {6: 15}, "15 checkers, not 16"),
        ({6: 1}, {19: 1}, "both sides have checkers on the mover's 6-point"),
        ({26: 1}, {6: 1}, "no point 26"),
        ({6: -1}, {6: 1}, "cannot hold -1"),
        (*[dict.fromkeys([1, 2, 3, 4, 5, 6, 25], 2)] * 2, "closed board"),
    ],
)
def test_impossible_positions(mover, opponent, words):
    with pytest.raises(TavlaError, match=words):
        Position.from_points(mover, opponent)


def test_a_finished_game_has_an_id_but_no_plays():
    assert Position.from_id(FINISHED.id).is_over
    for ask in (lambda: FINISHED.legal_plays("31"), lambda: FINISHED.parse_play("6/2", "31")):
        with pytest.raises(TavlaError, match="the game is over"):
            ask()


def test_another_positions_play_is_refused():
    with pytest.raises(IllegalPlayError, match="not a play of this position"):
        HITTER_STAYS.after(START.parse_play("8/5 6/5", "31"))


def test_wrong_kinds_of_argument():
    for ask in (
        lambda: START.legal_plays("31", True),
        lambda: START.after("8/5 6/5"),
        lambda: Rules(hit_and_run="no"),
        lambda: START.mover[-1],
    ):
        with pytest.raises(TavlaError):
            ask()
