"""The lines of a .mat or .txt file, sorted into games and cells.

Programs disagree about widths, so a row is split where a cell begins, never at a column.
"""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from tavla.formats.cube import HIGHEST_CUBE, Cube
from tavla.formats.mat.tags import RATING, READ_TAGS, has_exact_names
from tavla.formats.meter import MARK, Meter
from tavla.formats.transcript import require_few_games

SIGNATURE = re.compile(
    r"^[^\S\n]*+(?:game[^\S\n]*+#?\d{1,6}[^\S\n]*+$|\d{1,5}[).][^\S\n]*+[1-6]{2}:)", re.I | re.M
)

_WORDS = {
    "double": r"(?:re)?doubles?|beavers?|raccoons?",
    "take": r"takes?|accepts?",
    "drop": r"drops?|passes|rejects?|declines?",
    "win": r"wins?|won",
    "resignation": r"los[st]\w*|resign\w*|forfeit\w*",
}
_ACTS = {"roll", "double", "take", "drop"}
_CELL_START = re.compile(
    r"(?P<roll>(?<!\S)[^\s:]{1,3}:|[1-6]{2}\s?:)|"
    + "|".join(rf"(?P<{kind}>\b(?:{words})\b)" for kind, words in _WORDS.items()),
    re.I,
)
_PLAY_LIKE = re.compile(r"\d/\d|(?<![\d:])[1-6]{2}:(?!\d)")
_ROW = re.compile(r"^\s*+(\d{1,5})(?:\)|\.(?=\s))")
_GAME = re.compile(r"\s*game\s*#?(\d{1,6})\b[^/]{0,40}", re.I)
_LENGTH = re.compile(r"\s*(\d{1,4})[\s-]*(?:points?|pts?)[\s-]+match\b", re.I)
_TAG = re.compile(r'\s*+[;#]?\s*+\[([\w\s]++)"(.*)"\s*+\]')
_SET_UP = re.compile(r"set\s+pos\s*=\s*(\S*)", re.I)
_DOUBLINGS = re.compile(r"/(-|0\+|)(\d\d?)$")
_SCORE = re.compile(r":\s*(\d{1,6})(?![\d/])")
_AFTER_SCORE = re.compile(r"(?:\s*\(.*\))?")
_REMARK = re.compile(r"(?:^|\s)[;#].*|\{[^{}]*+\}")
_ROW_AGAIN = re.compile(r"(?<!\S)\d{1,5}\)(?=\s+(?:los|win|resign))", re.I)  # in mid-line
_BRACKETS = re.compile(r"\([^()]*;[^()]*\)")  # Snowie's position, which has the players' names
_NAME_CELL = r"\s*+(?:{})(?:\s*:\s*\d{{1,6}})?(?!\S|\s*:)|\s*+[^\W\d][^:/]*+:\s*+\d{{1,6}}(?!\S)"
_NO_DICE = re.compile(r"^(\s*+)(?=\?{4}(?!\S))")  # a resignation that lacks even its "00:"
_GAP = re.compile(r"\S\s\s")
_INDENT = 16  # a first cell that begins this far in is in the right column
_LONGEST_LINE = 1000


class Cell(NamedTuple):
    """One player's entry in a row.

    `column` is set only where it is certain. `indented` suggests the right column, but is wrong in
    a file whose blanks were removed.
    """

    line: int
    kind: str  # "roll", "set_up", "gap", "unreadable", "remark" or a key of _WORDS
    text: str
    column: int | None = None
    indented: bool = False
    numbered: bool = False  # whether its line is a row


@dataclass
class Sheet:
    """A game as it is written. `tags` are those of its match, by their names in lower case."""

    line: int
    number: int
    length: int
    tags: dict[str, str]
    names: tuple[str, str] | None = None
    score: tuple[int, int] | None = None
    cells: list[Cell] = field(default_factory=list)
    last_row: int = 0  # the last with a roll
    next_row: int | None = 1  # None if it may have any number
    has_heading: bool = False
    has_rolls: bool = False
    has_columns: bool = False  # not if each run of blanks has been made one
    has_margin: bool = False  # not if the blanks before each line have been removed
    says_crawford: bool = False
    _written_names: tuple[str, ...] = ()

    @property
    def is_game(self) -> bool:
        """Whether this is a real game, and not a title that looks like a game's heading."""
        return self.has_rolls or (self.has_heading and self.score is not None)

    def unrated(self, names: tuple[str, str]) -> tuple[str, str]:
        """Names without the ratings that other programs add, which change from match to match."""
        if has_exact_names(self.tags):
            return names
        return RATING.sub("", names[0]), RATING.sub("", names[1])

    def take_score_line(self, line: str, found: tuple[tuple[str, str], tuple[int, int]]) -> None:
        """Keep the names and scores that were found in the game's score line."""
        self.names, self.score = self.unrated(found[0]), found[1]
        self._written_names = found[0]
        self.has_columns, self.has_margin = bool(_GAP.search(line)), line[0].isspace()
        self.says_crawford = line.lower().endswith("(crawford)")

    def without_names(self, row: str, start: int) -> str:
        """A first row with blanks for a name, which some programs write into an empty cell."""
        names = "|".join(re.escape(n) for n in (*self._written_names, *(self.names or ())) if n)
        pattern, end = re.compile(_NAME_CELL.format(names or "(?!)")), start
        while found := pattern.match(row, end):
            end = found.end()
        return row if end == start else row[:start] + " " * _INDENT + row[end:]

    def count_row(self, line: int, row: int | None, cells: list[Cell]) -> None:
        """Add a gap if the rows' numbers show that one is lost before these cells."""
        kinds = {cell.kind for cell in cells}
        if row is None:
            if kinds & {"set_up", *_ACTS}:
                self.next_row = None
            return
        if self.next_row is not None and row > self.next_row and kinds & _ACTS:
            self.cells.append(Cell(line, "gap", str(self.next_row)))
        self.next_row = row + 1


def set_up_cube(cell: Cell) -> Cube | None:
    """The cube after a set-up board: how often it was doubled, negative if it is on the left.

    The format has no automatic doubles. Ours follow `0+`, which others read as a cube on 1.
    """
    if not (found := _DOUBLINGS.search(cell.text)):
        return None
    value = min(1 << int(found[2]), HIGHEST_CUBE)
    return Cube(value, {"-": 0, "": 1}.get(found[1]) if value > 1 else None)


def sheets_of(text: str, meter: Meter) -> list[Sheet]:
    """The games of a file, which may hold several matches."""
    headers = sum(found[0].lstrip()[0] in "Gg" for found in SIGNATURE.finditer(text))
    require_few_games(headers - 1)  # one may be a title
    layout = _Layout(meter)
    for number, line in enumerate(text.split("\n"), start=1):
        if line.strip():
            layout.add(number, line.lstrip("\ufeff").rstrip())
    layout.close_game()
    return layout.sheets


class _Layout:
    def __init__(self, meter: Meter) -> None:
        self._meter = meter
        self.sheets: list[Sheet] = []
        self._sheet: Sheet | None = None
        self._length: int | None = None
        self._tags: dict[str, str] = {}
        self._new_tags: dict[str, str] = {}

    def add(self, number: int, line: str) -> None:
        self._meter.count(MARK)
        sheet = self._sheet
        if len(line) > _LONGEST_LINE:
            if sheet and not line.lstrip().startswith((";", "#")):
                sheet.cells.append(Cell(number, "unreadable", line.strip()))
        elif sheet and not sheet.is_game and (scores := _score_line(line)):
            sheet.take_score_line(line, scores)
        elif tag := _TAG.fullmatch(line):
            if (name := " ".join(tag[1].lower().split())) in READ_TAGS:
                self._new_tags[name] = tag[2]
        elif length := _LENGTH.match(line):
            if sheet and self._length is None and not (self.sheets or sheet.has_rolls):
                self._sheet = None  # it was a title
            self.close_game()
            self._length = int(length[1])
            self._tags = {} if self.sheets else self._tags
        elif game := _GAME.fullmatch(line):
            self._open_game(number, int(game[1]))
        elif line.lstrip()[:1] not in ";#" or _SET_UP.search(line):
            self._add_row(number, line)

    def close_game(self) -> None:
        if self._sheet and self._sheet.is_game:
            self.sheets.append(self._sheet)
            require_few_games(len(self.sheets))
        self._sheet = None

    def _open_game(self, line: int, number: int | None) -> Sheet:
        self.close_game()
        if self._new_tags:
            self._tags, self._new_tags = self._tags | self._new_tags, {}
        self._sheet = Sheet(line, number or len(self.sheets) + 1, self._length or 0, self._tags)
        self._sheet.has_heading = number is not None
        return self._sheet

    def _add_row(self, number: int, line: str) -> None:
        sheet, row = self._sheet, _ROW.match(line)
        if row and sheet and not sheet.has_rolls:
            line = sheet.without_names(line, row.end())
        cells = list(_cells(number, line.expandtabs(), numbered=row is not None))
        self._meter.count_turns(len(cells))
        has_rolls = any(cell.kind == "roll" for cell in cells)
        scores = None if row else _score_line(line)
        if scores and (sheet is None or sheet.unrated(scores[0]) == sheet.names):
            self._open_game(number, None).take_score_line(line, scores)  # its heading is missing
            return
        if row and has_rolls:
            if sheet is None or int(row[1]) == 1 < sheet.last_row:
                sheet = self._open_game(number, None)
            sheet.last_row = int(row[1])
        if sheet:
            sheet.count_row(number, int(row[1]) if row else None, cells)
            sheet.cells += cells
            sheet.has_rolls |= has_rolls
            sheet.has_margin |= line[0].isspace()
            sheet.has_columns |= sheet.score is None and bool(_GAP.search(line))
            sheet.has_columns |= bool(cells) and cells[0].indented


def _score_line(line: str) -> tuple[tuple[str, str], tuple[int, int]] | None:
    """The names and scores in a line, if it is a score line.

    A name may itself hold a colon and a number, so the left score is taken to be the one that is
    followed by the most blanks.
    """
    scores = list(_SCORE.finditer(line))
    if len(scores) < 2 or not _AFTER_SCORE.fullmatch(line, scores[-1].end()):
        return None
    *earlier, last = scores
    first = min(earlier, key=lambda found: len(line[found.end() :].lstrip()) + found.end())
    left, right = line[: first.start()].strip(), line[first.end() : last.start()].strip()
    return (left, right), (int(first[1]), int(last[1]))


def _cells(number: int, line: str, *, numbered: bool) -> Iterator[Cell]:
    if set_up := _SET_UP.search(line):
        yield Cell(number, "set_up", set_up[1])
        line, numbered = line[set_up.end() :], False
    unnumbered = _ROW.sub(" " * len("12)"), line, count=1) if numbered else line
    body = _ROW_AGAIN.sub("", _REMARK.sub("", unnumbered))
    body = _NO_DICE.sub(r"\g<1>00: ", body) if numbered else body
    starts = list(_CELL_START.finditer(_BRACKETS.sub(lambda found: "." * len(found[0]), body)))
    if not numbered and not _PLAY_LIKE.search(body):
        starts = [start for start in starts if start.lastgroup != "roll"]
    lead = body[: starts[0].start()] if starts else body
    if lead.strip() and not (starts and starts[0].lastgroup == "win" and not numbered):
        kind = "unreadable" if numbered or _PLAY_LIKE.search(body) else "remark"
        yield Cell(number, kind, (lead if kind == "unreadable" else body).strip())
        return
    indented = len(lead) - len(lead.lstrip()) >= _INDENT
    acts = [start.lastgroup in _ACTS for start in starts]
    spans = itertools.pairwise([*(start.start() for start in starts), len(body)])
    for index, (start, (begin, end)) in enumerate(zip(starts, spans, strict=True)):
        text = " ".join(body[begin if index else 0 : end].split())
        column = index if acts == [True, True] else None
        yield Cell(number, str(start.lastgroup), text, column, indented or index > 0, numbered)
