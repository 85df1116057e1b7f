"""Whether a day is as usual. Day 14 is a Monday, after two weeks with late weekends."""

import pytest

from multiresident_engine.days.routine import Deviation, Finding
from multiresident_engine.home import Activity, Role, Sensor
from tests.engine.story import ALONE, FLAT, PHONES, fitted

from .diary import BED, KITCHEN, OUT, SOFA, TOILET, Diary

USUAL, UNKNOWN = ("usual",), (None,)


def household(home):
    diary = Diary(home=home)
    diary.set(people_home=len(home.residents))
    diary.live_weeks()
    return diary


@pytest.fixture
def diary():
    return household(ALONE)


def test_it_learns_for_no_more_than_14_days():
    diary = Diary()
    for day in range(13):
        diary.live(day, rise=7 + 4 * (day == 12))
        assert diary.routine == ("learning",)
    diary.do(13, 0, BED)
    assert diary.routine == USUAL


def test_a_lie_in_is_usual_only_at_the_weekend(diary):
    for day in range(14, 21):
        diary.live(day, rise=10 if day >= 18 else 7.5)
        assert diary.routine == (("unusual", "up_late") if day == 18 else USUAL)


def test_a_late_morning_is_told_before_it_ends(diary):
    diary.night(14, rise=8)
    assert diary.routine == USUAL
    diary.do(14, 8.5, BED)
    assert diary.today.routine.findings == (Finding(Deviation.NOT_UP, diary.at(14, 7)),)
    diary.live(14, rise=9, trips=0)
    assert diary.today.routine.findings == (Finding(Deviation.UP_LATE, diary.at(14, 9), 2),)


def test_what_has_happened_twice_is_usual(diary):
    verdicts = []
    for day in (14, 15, 16):
        diary.live(day, rise=9)
        verdicts.append(diary.routine[0])
    assert verdicts == ["unusual", "unusual", "usual"]


def test_a_morning_at_home_with_no_kitchen_visit(diary):
    diary.night(14)
    diary.do(14, 12, SOFA)
    assert diary.routine == USUAL
    diary.do(14, 14, SOFA)
    assert diary.routine == ("unusual", "no_kitchen")
    diary.do(14, 14.5, KITCHEN)
    assert diary.routine == ("unusual", "kitchen_late")


def test_nobody_is_missed_in_a_kitchen_with_no_sensor():
    diary = household(fitted(ALONE, without=["kitchen"]))
    diary.night(14)
    diary.do(14, 14, SOFA)
    assert diary.routine == USUAL


def test_nobody_is_expected_in_the_kitchen_while_out(diary):
    diary.night(14)
    diary.do(14, 7.5, SOFA)
    diary.do(14, 13, OUT)
    diary.do(14, 14.5, SOFA)
    assert diary.routine == USUAL


@pytest.mark.parametrize(("trips", "routine"), [(2, USUAL), (4, ("unusual", "night_trips"))])
def test_more_trips_in_the_night(diary, trips, routine):
    diary.live(14, trips=trips)
    assert diary.routine == routine


def test_trips_may_be_a_visitors(diary):
    diary.set(unexplained_presence=True)
    diary.live(14, trips=4)
    assert diary.routine == USUAL


def test_guest_mode_days_are_neither_judged_nor_learned(diary):
    diary.guests = True
    for day in (14, 15):
        diary.live(day, rise=10, trips=4)
        assert diary.routine == UNKNOWN
    diary.guests = False
    diary.live(16)
    diary.live(17, rise=10)
    assert diary.routine == ("unusual", "up_late")


def test_only_the_first_night_of_a_trip_is_told_and_trips_make_no_night_out_usual(diary):
    for first in (14, 21, 28):
        verdicts = []
        for day in range(first, first + 3):
            diary.do(day, 10, OUT)
            verdicts.append(diary.routine)
        diary.do(first + 2, 23, SOFA)
        assert [*verdicts, diary.routine] == [("unusual", "out_all_night"), *[UNKNOWN] * 3]
        for day in range(first + 3, first + 7):
            diary.live(day)
            assert diary.routine == USUAL


def test_a_weekly_night_out_is_usual():
    diary = Diary()
    for day in range(17):
        if day % 7 == 2:
            diary.do(day, 9, OUT)
            diary.do(day, 10, KITCHEN)
            diary.do(day, 23, SOFA)
        else:
            diary.live(day)
    assert diary.routine == USUAL


@pytest.mark.parametrize("sensors", [["kitchen"], ["bedroom"], ["front_door"], ALONE.sensors])
def test_sensors_that_are_down_make_no_day_unusual(diary, sensors):
    diary.break_down(*sensors)
    diary.night(14, rise=10)
    diary.do(14, 15, SOFA)
    assert diary.routine == UNKNOWN


@pytest.mark.parametrize(("home", "routine"), [(ALONE, ("unusual", "not_up")), (FLAT, UNKNOWN)])
def test_one_who_does_not_stir_is_unusual_but_two_are_sensors_gone_silent(home, routine):
    diary = household(home)
    diary.set(last_active=diary.time)
    diary.do(14, 11, BED)
    assert diary.routine == routine


def test_two_who_do_not_stir_are_not_late_before_their_sensors_are_doubted():
    diary = household(FLAT)
    diary.night(14)
    diary.set(last_active=diary.time)
    diary.do(14, 8.5, BED)
    assert diary.routine == USUAL
    diary.set(last_active=diary.time)
    diary.do(14, 8.6, BED)
    assert diary.routine == ("unusual", "not_up")


def test_silent_sensors_stay_doubted_when_someone_is_later_guessed_to_be_out():
    diary = household(FLAT)
    diary.set(last_active=diary.time)
    diary.do(14, 16, BED)
    diary.set(people_home=1)
    diary.do(14, 18, BED)
    assert diary.routine == UNKNOWN


def test_one_who_lies_still_after_the_other_has_gone_out_is_not_up():
    diary = household(FLAT)
    diary.night(14)
    diary.do(14, 7.1, TOILET)
    diary.set(people_home=1, last_active=diary.time)
    for hour in (8.5, 11, 16):
        diary.do(14, hour, BED)
        assert diary.routine == ("unusual", "not_up")


@pytest.mark.parametrize(
    ("home", "routine", "woke_up"),
    [
        (FLAT, UNKNOWN, 7),
        (PHONES, ("unusual", "up_late"), 18),
        (fitted(FLAT, bed=Sensor("bedroom", Role.BED)), ("unusual", "up_late"), 18),
    ],
)
def test_one_who_was_up_may_have_left_with_the_other_unless_a_phone_or_a_bed_tells(
    home, routine, woke_up
):
    diary = household(home)
    diary.night(14)
    diary.do(14, 7.75, KITCHEN)
    diary.set(people_home=1, last_active=diary.time)
    diary.do(14, 18, BED)
    diary.set(people_home=2, last_active=diary.time)
    diary.do(14, 19, KITCHEN)
    assert (diary.routine, diary.night_shown[1]) == (routine, woke_up)


@pytest.mark.parametrize(
    ("area", "routine"), [(None, USUAL), ("lounge", ("unusual", "no_kitchen"))]
)
def test_a_meal_in_an_unknown_area_may_have_been_in_the_kitchen(diary, area, routine):
    diary.night(14)
    diary.do(14, 7.25, (area, Activity.EATING))
    diary.do(14, 14, SOFA)
    assert diary.routine == routine


@pytest.mark.parametrize(("restless", "routine"), [(2, ("unusual", "night_trips")), (3, USUAL)])
def test_three_trips_are_usual_only_if_they_come_more_often_than_weekly(restless, routine):
    diary = Diary()
    for day in range(14):
        diary.live(day, trips=3 if 5 <= day < 5 + restless else 1)
    diary.live(14, trips=3)
    assert diary.routine == routine
