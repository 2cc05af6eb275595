"""A position as a small SVG of its own, with the mover below."""

import math
from collections.abc import Iterator, Sequence
from html import escape

from tavla.rules.dice import Roll
from tavla.rules.play import Step
from tavla.rules.side import BAR, OFF, Side, facing

_COLUMN, _RADIUS, _FRAME = 36, 16, 24
_WIDTH, _HEIGHT = 14 * _COLUMN + 2 * _FRAME + 8, 424
_STACKED = 5
_LIGHT, _DARK = "#f6ecd3", "#271b17"
_PIPS = ((4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def diagram(
    mover: Side,
    opponent: Side,
    *,
    title: str,
    roll: Roll | None = None,
    steps: Sequence[Step] = (),
    dark: bool = False,
) -> str:
    """The board in the mover's numbers, with a roll and a play's arrows if they are given.

    The mover has the light checkers, or with `dark` the dark ones.
    """
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{_WIDTH}" height="{_HEIGHT}" role="img" font-family="sans-serif" font-size="15" '
        f'text-anchor="middle"><title>{escape(title)}</title>',
        *_board(),
        *_checkers(opponent, is_mover=False, is_light=dark),
        *_checkers(mover, is_mover=True, is_light=not dark),
        *(_dice(roll) if roll else ()),
        *_arrows(mover, steps),
    ]
    return "".join(parts) + "</svg>"


def _along(point: int) -> int:
    """The middle of a point of the mover's, of the bar or of the tray."""
    column = point - 13 if point > 12 else 12 - point
    column = {BAR: 6, OFF: 13}.get(point, column + (column >= 6))
    return _FRAME + column * _COLUMN + _COLUMN // 2 + 8 * (point == OFF)


def _place(point: int, index: int, *, is_mover: bool) -> tuple[int, int]:
    """Where a side's checker lies on its own point. The sixth and later lie on the fifth."""
    seen = point if is_mover or point in (OFF, BAR) else facing(point)
    below = {OFF: is_mover, BAR: not is_mover}.get(point, seen <= 12)
    height = {OFF: 0, BAR: 3}.get(point, min(index, _STACKED - 1))
    distance = _FRAME + _RADIUS + 1 + 2 * _RADIUS * height
    return _along(seen), _HEIGHT - distance if below else distance


def _board() -> Iterator[str]:
    yield f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="8" fill="#5b331b"/>'
    for point, columns, colour in ((12, 6, "#b47c48"), (6, 6, "#b47c48"), (OFF, 1, "#7d5230")):
        yield (
            f'<rect x="{_along(point) - _COLUMN // 2}" y="{_FRAME}" width="{columns * _COLUMN}" '
            f'height="{_HEIGHT - 2 * _FRAME}" fill="{colour}"/>'
        )
    for first, colour in ((1, "#6b2a19"), (2, "#e0bf85")):
        blades = (
            f"M{_along(point) - 16} {_HEIGHT - _FRAME if point <= 12 else _FRAME}"
            f"h32l-16 {-158 if point <= 12 else 158}z"
            for point in range(first, BAR, 2)
        )
        yield f'<path d="{"".join(blades)}" fill="{colour}"/>'
    yield '<g fill="#f0dfbc" font-size="13">'
    for point in range(1, BAR):
        yield f'<text x="{_along(point)}" y="{_HEIGHT - 7 if point <= 12 else 17}">{point}</text>'
    yield "</g>"


def _checkers(side: Side, *, is_mover: bool, is_light: bool) -> Iterator[str]:
    body, ink, edge = (_LIGHT, _DARK, "#6d5532") if is_light else (_DARK, _LIGHT, "#a8896c")
    yield f'<g fill="{body}" stroke="{edge}">'
    for point, count in enumerate(side.counts):
        shown = min(count, 1 if point in (OFF, BAR) else _STACKED)
        for index in range(shown):
            x, y = _place(point, index, is_mover=is_mover)
            yield f'<circle cx="{x}" cy="{y}" r="{_RADIUS}"/>'
            if index == shown - 1 and (count > shown or point == OFF):
                yield f'<text x="{x}" y="{y + 5}" fill="{ink}" stroke="none">{count}</text>'
    yield "</g>"


def _dice(roll: Roll) -> Iterator[str]:
    y = _HEIGHT // 2
    for die, x in zip(roll, (_along(4), _along(3)), strict=True):
        yield f'<rect x="{x - 15}" y="{y - 15}" width="30" height="30" rx="6" fill="{_LIGHT}"/>'
        for cell in _PIPS[die - 1]:
            yield f'<circle cx="{x + cell % 3 * 8 - 8}" cy="{y + cell // 3 * 8 - 8}" r="3"/>'


def _arrows(mover: Side, steps: Sequence[Step]) -> Iterator[str]:
    counts = list(mover.counts)
    for step in steps:
        counts[step.source] -= 1
        x, y = _place(step.source, counts[step.source], is_mover=True)
        end = _place(step.target, counts[step.target], is_mover=True)
        counts[step.target] += 1
        neck = round(math.dist((x, y), end)) - 15
        angle = math.degrees(math.atan2(end[1] - y, end[0] - x))
        yield (
            f'<path d="M0-3H{neck}v-6l15 9-15 9v-6H0z" fill="#2fd0c8" stroke="#06302f" '
            f'transform="translate({x} {y}) rotate({angle:.1f})"/>'
        )
