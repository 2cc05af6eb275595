import re
import signal
from pathlib import Path

import pytest

from tavla.cli.terminal import TerminalMatch
from tavla.rules.dice import keyed_dice
from tavla.rules.match import Match

from support.command import start_tavla, tavla
from support.positions import HITTER_STAYS, START

RECORD = Path(__file__).parents[1] / "released" / "0.1.0" / "match.json"


def session(monkeypatch, capsys, lines, start=START, level=4, language="en", length=5):
    typed = iter([*lines, "quit"])
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    match = Match(length=length, start=start, dice=lambda _: (3, 1))
    with pytest.raises(EOFError):
        TerminalMatch(match, level, language, lambda: None).run()
    return capsys.readouterr().out


def test_a_whole_match_by_following_the_hints(monkeypatch, capsys):
    def follow_the_hint(_):
        hinted = re.search(r"plies\n(.+?)  ", capsys.readouterr().out)
        return hinted[1].replace("no play (gele)", "") if hinted else "hint"

    monkeypatch.setattr("builtins.input", follow_the_hint)
    TerminalMatch(Match(length=2, dice=keyed_dice(b"1")), 1, "en", lambda: None).run()
    assert "You win the match!" in capsys.readouterr().out


def test_a_refusal_teaches_in_the_players_language(monkeypatch, capsys):
    out = session(monkeypatch, capsys, ["8/5*/4"], HITTER_STAYS, language="nl")
    assert "op punt 5 heeft geslagen, moet daar deze beurt blijven" in out


def test_undo_brings_back_the_same_board(monkeypatch, capsys):
    boards = session(monkeypatch, capsys, ["24/20", "undo"]).split("X Computer")[1:]
    assert boards[0].startswith(boards[2])
    assert not boards[1].startswith(boards[2])


@pytest.mark.parametrize("word", ["ipucu", "İPUCU", "IPUCU", "HINT", "hınt"])
def test_commands_in_any_case_on_any_keyboard(monkeypatch, capsys, word):
    assert "derinlik\n8/5 6/5" in session(monkeypatch, capsys, [word], language="tr")


def test_two_people_settle_a_resignation(monkeypatch, capsys):
    out = session(monkeypatch, capsys, ["resign", "1", "no", "resign", "1", "yes"], level=None)
    assert out.index("Player 2 declines") < out.index("Player 1 0 - 1 Player 2")


def test_the_board_is_coloured_and_the_end_of_input_is_quiet():
    done = tavla(
        "play", "--friend", "--seed", 1, FORCE_COLOR="1", TERM="xterm", LC_ALL="tr_TR.UTF-8"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert "\x1b[1;93mO" in done.stdout
    assert done.stdout.endswith("Hoşça kal.\n")


def test_ctrl_c_is_quiet():
    with start_tavla("play", "--friend") as process:
        while process.stdout.read(1) not in (">", ""):
            pass
        process.send_signal(signal.SIGINT)
        process.stdin.write("\n")  # wakes a read that began just after the signal
        process.stdin.flush()
        process.wait(30)
        assert (process.returncode, process.stderr.read()) == (0, "")


@pytest.mark.parametrize(("length", "columns"), [(1, 0), (2, 2)])
def test_a_hint_shows_a_mars_only_where_it_counts(monkeypatch, capsys, length, columns):
    table, reasons = session(monkeypatch, capsys, ["hint"], length=length).split("plies\n")
    assert (table.count("mars"), reasons.count("the best play")) == (columns, 3)
    assert columns or "mars" not in reasons


def test_a_match_in_a_file_goes_on_on_its_own_terms(tmp_path):
    file = tmp_path / "maç.json"
    first = tavla("play", "--file", file, "--level", 4, "--length", 3, "--language", "en")
    saved = file.read_text("utf-8")
    again = tavla("play", "--file", file, "--friend", "--language", "en")
    assert again.stdout.startswith("The match to 3 in")
    assert first.stdout.endswith(again.stdout[again.stdout.index("X Computer") :])
    assert ('"level": 4' in saved, file.read_text("utf-8")) == (True, saved)


@pytest.mark.parametrize("content", [RECORD.read_text("utf-8"), "{}"], ids=["server's", "other"])
def test_another_file_is_not_played_over(tmp_path, content):
    (file := tmp_path / "match.json").write_text(content, "utf-8")
    assert (tavla("play", "--file", file).returncode, file.read_text("utf-8")) == (2, content)
