"""Plays a match in the terminal."""

from collections.abc import Callable

from rich.console import Console
from rich.text import Text

from tavla.analysis.review_text import play_text
from tavla.analysis.tutor import best_plays
from tavla.cli.hint import ranking_text
from tavla.engine import Engine
from tavla.rules import events
from tavla.rules.dice import roll_name
from tavla.rules.errors import TavlaError
from tavla.rules.match import Match, state_of
from tavla.rules.state import MARS_POINTS, MatchState, Phase
from tavla.rules.text_board import LETTERS, board_lines
from tavla.text import message

_COMMANDS = ("hint", "undo", "resign", "help", "quit", "yes")
_HINTS = 4
_COMPUTER = 1
# By pattern: the two players' checkers, the frame, and the lines of numbers.
_STYLES = {
    "O": "bold bright_yellow",
    "X": "bold bright_cyan",
    "[-+|.]+": "#b07a42",
    "(?m)^ .*": "dim",
}
# Whatever the keyboard or the Caps Lock, İPUCU, IPUCU and ipucu are one word.
_ANY_I = str.maketrans("İIı", "iii")


class TerminalMatch:
    """Player 0 is a person; player 1 is the computer at `level`, or with None a second person."""

    def __init__(
        self, match: Match, level: int | None, language: str, on_change: Callable[[], None]
    ) -> None:
        self._match = match
        self._on_change = on_change
        self._engine = Engine(match.rules)
        self._level = level
        self._language = language
        self._console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
        self._commands = {
            _folded(message(f"command.{command}", spoken)): command
            for spoken in ("en", language)
            for command in _COMMANDS
        } | {"?": "help", "q": "quit", "y": "yes"}

    @property
    def _state(self) -> MatchState:
        return state_of(self._match)

    def run(self) -> None:
        """Play to the end. Quitting raises EOFError, as the end of input does."""
        self._say("terminal.help")
        while (phase := self._state.phase) is not Phase.OVER:
            if phase in (Phase.OPENING, Phase.ROLL):
                self._throw()
            elif phase is Phase.NEXT_GAME:
                self._report_game()
                self._apply(events.GameStarted())
            elif phase is Phase.ANSWER:
                self._answer()
            elif self._level and self._state.mover == _COMPUTER:
                self._computer_plays(self._level)
            else:
                self._person_plays()
        self._report_game()
        self._say_of("result.match", self._state.results[-1].winner)

    def _throw(self) -> None:
        opening = self._state.phase is Phase.OPENING
        first, second = self._match.throw()
        self._on_change()
        if opening:
            names = {"first": self._name(0), "second": self._name(1)}
            self._say("opening.thrown", **names, first_die=first, second_die=second)

    def _computer_plays(self, level: int) -> None:
        state = self._state
        roll, away = state.current_roll(), state.away(state.mover)
        self._play(str(self._engine.best_play(state.position, roll, level=level, away=away)))

    def _person_plays(self) -> None:
        state = self._state
        plays = state.position.legal_plays(state.current_roll(), state.rules)
        self._show_board()
        if len(plays) == 1:
            self._say("terminal.forced" if plays[0].steps else "terminal.blocked", play=plays[0])
        while self._state is state:
            line = input(f"{self._roll_text()} > ").strip()
            try:
                if line or len(plays) == 1:
                    self._obey(line or str(plays[0]))
            except TavlaError as error:
                self._console.print(error.translated(self._language), style="red")

    def _obey(self, line: str) -> None:
        mover = self._state.mover
        match self._commands.get(_folded(line)):
            case "hint":
                self._hint()
            case "undo":
                self._apply(events.TakenBack(mover if self._level else 1 - mover))
            case "resign":
                self._resign(mover)
            case "help":
                self._say("terminal.help")
            case "quit":
                raise EOFError
            case _:
                self._play(line)

    def _hint(self) -> None:
        state = self._state
        ranked, away = best_plays(self._engine, state, _HINTS), state.away(state.mover)
        self._console.print(ranking_text(state.position, ranked, state.rules, away, self._language))

    def _resign(self, player: int) -> None:
        points = input(f"{self._text('terminal.resign')} ").strip()
        if points in ("1", "2"):
            self._apply(events.Resigned(player, int(points)))

    def _answer(self) -> None:
        if self._level:
            accepted = self._engine.accepts_resignation(self._state)
        else:
            self._say("offer.made", name=self._name(self._state.mover))
            answer = input(f"{self._text('terminal.accept')} ")
            accepted = self._commands.get(_folded(answer)) == "yes"
        self._apply(events.ResignationAnswered(accepted))
        if not accepted:
            self._say("offer.declined", name=self._name(1 - self._state.mover))

    def _play(self, text: str) -> None:
        roll = self._roll_text()
        self._apply(events.Played(text))
        played = play_text(self._state.turns[-1].play, self._language)
        self._console.print(f"{roll}: {played}")

    def _show_board(self) -> None:
        state = self._state
        near, far = state.mover, 1 - state.mover
        board = Text("\n".join(board_lines(state.side(near), state.side(far), near)))
        for pattern, style in _STYLES.items():
            board.highlight_regex(pattern, style)
        self._console.print("", self._status(far), board, self._status(near), sep="\n")

    def _status(self, player: int) -> Text:
        side, score = self._state.side(player), f"{self._state.score[player]}/{self._state.length}"
        figures = self._text("terminal.status", score=score, pips=side.pips, off=side.off)
        on_bar = f"  {self._text('terminal.bar', count=side.bar)}" if side.bar else ""
        mark = LETTERS[player], _STYLES[LETTERS[player]]
        return Text.assemble(mark, f" {self._name(player)}  {figures}", (on_bar, "bold red"))

    def _report_game(self) -> None:
        result = self._state.results[-1]
        self._say_of(
            "result.mars" if result.points == MARS_POINTS else "result.game", result.winner
        )
        first, second = self._state.score
        self._console.print(f"{self._name(0)} {first} - {second} {self._name(1)}\n", style="bold")

    def _roll_text(self) -> str:
        high, low = roll = self._state.current_roll()
        return f"{self._name(self._state.mover)}, {high}-{low} ({roll_name(roll)})"

    def _name(self, player: int) -> str:
        if self._level:
            return self._text("player.computer" if player == _COMPUTER else "player.you")
        return self._text("player.numbered", number=player + 1)

    def _say_of(self, key: str, player: int) -> None:
        you = self._level and player != _COMPUTER
        self._say(f"{key}.you" if you else key, name=self._name(player))

    def _say(self, key: str, **details: object) -> None:
        self._console.print(self._text(key, **details))

    def _text(self, key: str, **details: object) -> str:
        return message(key, self._language, **details)

    def _apply(self, event: events.Event) -> None:
        self._match.apply(event)
        self._on_change()


def _folded(text: str) -> str:
    return " ".join(text.translate(_ANY_I).lower().split())
