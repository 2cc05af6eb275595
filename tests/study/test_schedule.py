import itertools

import pytest

from tavla.study.schedule import Day, after_try

DAY = 24 * 3600


def test_a_day_ends_at_her_midnight_and_only_its_first_try_counts():
    istanbul = Day.at(10 * DAY + 22 * 3600, 180)
    assert (istanbul.start, istanbul.end) == (10 * DAY + 21 * 3600, 11 * DAY + 21 * 3600)
    failed = after_try(None, istanbul, is_right=False)
    assert after_try(failed, istanbul._replace(now=istanbul.now + 60), is_right=True) == failed
    gaps, schedule = [], failed
    for _ in range(4):
        schedule = after_try(schedule, Day.at(schedule.due, 180), is_right=True)
        gaps.append(schedule.due - schedule.scheduled_at)
    assert gaps == sorted(set(gaps))


@pytest.mark.parametrize("first_try", [30 * 60, 12 * 3600, DAY - 30 * 60])
@pytest.mark.parametrize("offsets", [(180, 180), (60, 120), (120, 60), (-300, -240), (780, 720)])
@pytest.mark.parametrize("change", [1, 2, 5])
def test_gaps_are_calendar_days_also_across_a_change_of_clocks(first_try, offsets, change):
    def day_at(date, tries):
        """Each try is a minute earlier by her clock."""
        offset = offsets[date >= change]
        return Day.at((20_000 + date) * DAY + first_try - 60 * tries - 60 * offset, offset)

    dates, schedule = [0], after_try(None, day_at(0, 0), is_right=False)
    for tries in range(1, 7):
        dates.append(next(d for d in range(999) if schedule.due < day_at(d, tries).end))
        schedule = after_try(schedule, day_at(dates[-1], tries), is_right=True)
    assert [b - a for a, b in itertools.pairwise(dates)] == [1, 2, 6, 17, 44, 102]


def test_a_card_with_the_times_of_its_try_goes_on():
    """Release 0.2.0 stored those."""
    first = Day.at(20_000 * DAY + 20.5 * 3600, 180)
    failed = after_try(None, first, is_right=False)
    stored_then = failed._replace(scheduled_at=first.now, due=first.now + DAY)
    soon_after = Day.at(first.now + 3600, 180)
    solved = after_try(stored_then, soon_after, is_right=True)
    assert solved == after_try(failed, soon_after, is_right=True)
    assert solved.due - solved.scheduled_at == 2 * DAY
