"""The daily figures, from spells."""

import pytest

from multiresident_engine.days.figures import Day
from multiresident_engine.home import HOUR, MINUTE

from .diary import AWAKE_IN_BED, BED, KITCHEN, OUT, SOFA, TOILET, UNKNOWN, Diary

NOTHING = None, None, None


def test_last_night_stands_until_the_next_is_over():
    diary = Diary()
    diary.live(0, trips=2)
    assert diary.night_shown == (468, 7, 2)
    diary.night(1, rise=8, trips=0)
    diary.do(1, 8.1, TOILET)
    assert diary.night_shown == (468, 7, 2)
    diary.do(1, 8.5, KITCHEN)
    assert diary.night_shown == (540, 8, 0)


def test_going_back_to_bed_lengthens_the_night_and_a_nap_does_not():
    diary = Diary()
    diary.live(0)
    diary.night(1, rise=6, trips=0)
    diary.do(1, 6.25, KITCHEN)
    assert diary.night_shown == (420, 6, 0)
    diary.do(1, 9, BED)
    assert diary.night_shown == (420, 6, 0)
    diary.do(1, 13, SOFA)
    diary.do(1, 15, BED)
    diary.do(1, 16, SOFA)
    assert diary.night_shown == (585, 9, 1)


def test_a_wakeful_hour_is_a_trip_and_stirring_in_bed_is_sleep():
    diary = Diary()
    for hour, doing in ((1, BED), (1.5, AWAKE_IN_BED), (3, BED), (3.1, TOILET), (4.5, SOFA)):
        diary.do(0, hour, doing)
    diary.do(0, 7, BED)
    diary.do(0, 8, KITCHEN)
    assert diary.night_shown == (390, 7, 1)


@pytest.mark.parametrize(("seconds", "trips"), [(10, 0), (60, 1)])
def test_a_few_seconds_outside_the_bedroom_are_no_trip(seconds, trips):
    diary = Diary()
    diary.do(0, 3, BED)
    diary.do(0, 3 + seconds / 3600, TOILET)
    diary.live(0, trips=0)
    assert diary.today.night_trips == trips


@pytest.mark.parametrize(("first", "trips"), [(UNKNOWN, None), (TOILET, 1)])
def test_trips_are_not_counted_if_most_may_have_been_someone_elses(first, trips):
    diary = Diary()
    for hour, doing in ((2, BED), (2.1, first), (4, BED), (4.1, UNKNOWN)):
        diary.do(0, hour, doing)
    diary.live(0, trips=0)
    assert diary.night_shown[1:] == (7, trips)


def test_the_sleep_after_a_night_shift_is_the_night():
    diary = Diary()
    for hour, doing in ((6.5, OUT), (7.5, KITCHEN), (14.5, BED), (16, SOFA)):
        diary.do(0, hour, doing)
    assert diary.night_shown == (420, 14.5, 0)


@pytest.mark.parametrize(
    ("first", "slept", "hours"), [("2026-03-29", 7, 23), ("2026-10-25", 9, 25)]
)
def test_when_the_clocks_change_hours_are_real_hours(first, slept, hours):
    diary = Diary(first)
    diary.live(0, trips=0)
    assert diary.night_shown == (slept * 60, 7, 0)
    away = Diary(first)
    away.do(1, 0.5, OUT)
    assert (away.day(0).time_away, away.today.midnight) == (hours * HOUR, away.at(1, 0))


def test_time_away_grows_by_half_hours_and_is_exact_at_home_and_at_the_end_of_the_day():
    diary, shown = Diary(), []
    diary.night(0)
    for minute in range(5, 101, 5):
        diary.do(0, 7 + minute / 60, OUT)
        shown.append(diary.today.time_away // MINUTE)
    assert sorted(set(shown)) == [0, 30, 60, 90]
    diary.do(0, 23, SOFA)
    assert diary.today.time_away == 100 * MINUTE
    diary.do(0, 23.95, OUT)
    assert diary.today.time_away // MINUTE == 157
    diary.do(1, 0, OUT)
    assert diary.today.time_away == 0


@pytest.mark.parametrize("doing", [OUT, UNKNOWN, SOFA])
def test_a_night_with_no_sleep_seen_is_unknown_and_not_the_one_before(doing):
    diary = Diary()
    diary.live(0)
    diary.do(1, 10, doing)
    assert diary.night_shown == NOTHING


def test_a_night_that_ends_in_doubt_is_unknown():
    diary = Diary()
    diary.night(0, rise=4)
    diary.do(0, 8, UNKNOWN)
    diary.do(0, 10, SOFA)
    assert diary.night_shown == NOTHING


def test_a_shutdown_in_the_night_leaves_only_its_end_known():
    diary = Diary()
    diary.do(0, 0.5, BED)
    diary.restart(0, 3)
    diary.do(0, 7, BED)
    diary.do(0, 9, SOFA)
    assert (diary.night_shown, diary.today.time_away) == ((None, 7, None), None)


@pytest.mark.parametrize(
    ("sensor", "shown"),
    [("bedroom", NOTHING), ("bathroom", (480, 7, None)), ("spare", (480, 7, 0))],
)
def test_a_sensor_that_is_down_costs_the_figures_that_rest_on_it(sensor, shown):
    diary = Diary()
    diary.break_down(sensor)
    diary.live(0, trips=0)
    assert diary.night_shown == shown


@pytest.mark.parametrize(("people_home", "away"), [(1, 0), (0, None)])
def test_hours_in_an_unknown_area_matter_only_while_somebody_is_out(people_home, away):
    diary = Diary()
    diary.night(0)
    diary.set(people_home=people_home)
    diary.do(0, 12, UNKNOWN)
    assert diary.today.time_away == away


def test_figures_are_kept_for_400_observed_days_whatever_the_clock_says():
    diary = Diary()
    for day in range(402):
        diary.live(day, trips=0)
    diary.restart(2000, 12)
    assert [diary.day(day).sleep for day in (1, 2, 387, 388, 401)] == [None, *[8 * HOUR] * 4]


def test_damage_to_one_day_or_to_the_caveats_costs_no_other_day():
    def damage(saved):
        saved["residents"]["anna"]["days"][1][1] = -1
        saved["caveats"] = [None]

    diary = Diary()
    diary.live_weeks(3)
    kept = [diary.day(day) for day in range(1, 21)]
    diary.restart(20, 23, damage)
    assert [diary.day(day) for day in range(21)] == [Day(diary.first), *kept]


@pytest.mark.parametrize("wrong", [-9000, 9000])
def test_a_start_with_a_wrong_clock_costs_no_day(wrong):
    diary = Diary()
    for day in range(3):
        diary.live(day)
    kept = [diary.day(day) for day in range(2)]
    diary.restart(wrong, 23)
    diary.do(wrong, 23.1, SOFA)
    step = diary.at(2, 23.2) - diary.time
    diary.days.jump(step, diary.timeline.jump(step))
    diary.time += step
    diary.live(3, trips=0)
    assert [diary.day(day) for day in range(2)] == kept
    assert diary.night_shown == (468, 7, 0)


@pytest.mark.parametrize(("lived", "wrong"), [(3, -90), (22, 4)])
def test_a_start_with_the_clock_behind_changes_no_figure_and_no_verdict(lived, wrong):
    def days():
        return [diary.days.day("anna", diary.first + day) for day in range(lived)]

    diary = Diary()
    for day in range(lived):
        diary.live(day)
    kept = days()
    diary.restart(wrong, 23)
    diary.do(wrong, 23.1, SOFA)
    step = diary.at(lived - 1, 23.2) - diary.time
    diary.days.jump(step, diary.timeline.jump(step))
    diary.time += step
    diary.do(lived - 1, 23.3, SOFA)
    assert days() == kept


def test_back_in_bed_the_night_that_had_ended_is_shown_after_a_restart():
    diary = Diary()
    diary.live(0, rise=8, trips=2)
    diary.night(1, rise=6, trips=0)
    diary.do(1, 6.25, KITCHEN)
    diary.do(1, 9, BED)
    diary.restart(1, 9)
    assert diary.night_shown == (420, 6, 0)
