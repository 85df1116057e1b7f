"""Own activities, given where everyone is and their built-in activities. No model takes part."""

import json
from dataclasses import replace
from datetime import datetime

import pytest

from multiresident_engine.evidence.sign_states import SignStates
from multiresident_engine.home import (
    AWAY,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    Activity,
    Change,
    HomeError,
    OwnActivity,
    Role,
    Sensor,
    Sign,
)
from multiresident_engine.own.refiner import Refiner
from tests.engine.story import FLAT, fitted

RELAXING, OTHER, SLEEPING = Activity.RELAXING, Activity.OTHER, Activity.SLEEPING
HOME = replace(
    fitted(FLAT, stool=Sensor("lounge", Role.SEAT)),
    activities={
        "piano": OwnActivity(RELAXING),
        "nap": OwnActivity(SLEEPING),
        "gaming": OwnActivity(RELAXING, (Sign("console", "Playing", "lounge"),)),
        "meeting": OwnActivity(Activity.WORKING, (Sign("camera", "on"),)),
    },
)
MONDAY = round(datetime(2026, 3, 2, tzinfo=HOME.zone).timestamp()) * SECOND


def at(day, hour):
    return MONDAY + day * DAY + round(hour * HOUR)


class Life:
    def __init__(self, home=HOME):
        self.signs = SignStates(home)
        self.refiner = Refiner(home, dict.fromkeys(home.sensors, False), self.signs)
        self.time = MONDAY

    def teach(self, own, hours=(17, 17.75), days=range(3), who="anna", area="lounge"):
        for day in days:
            span = at(day, hours[0]), at(day, hours[1])
            self.refiner.examples.add(span[1], who, own, span, area, None)

    def set(self, entity, state):
        self.signs.observe(Change(self.time, entity, state))

    def spend(self, minutes, area, activity=RELAXING, ben=(AWAY, Activity.AWAY), start=None):
        """Return the states that Anna has in turn, and keep Ben's last."""
        self.time, states = start or self.time, []
        places = [HOME.places.index(place) for place in (area, ben[0])]
        for _ in range(round(minutes * 4)):
            doing = [(activity, True), (ben[1], True)]
            anna, other = self.refiner.refine(self.time, places, doing, [False, False])
            self.anna, self.ben = anna, other.own or other.activity
            if (state := anna.own or anna.activity) not in states[-1:]:
                states.append(state)
            self.time += 15 * SECOND
        return states


@pytest.fixture
def life():
    return Life()


@pytest.fixture
def playing(life):
    life.teach("piano")
    assert life.spend(5, "lounge", start=at(3, 17)) == [RELAXING, "piano"]
    return life


def test_it_is_found_only_for_that_resident_in_that_area_at_about_that_hour(life):
    life.teach("piano")
    assert life.spend(5, "lounge", start=at(3, 15)) == [RELAXING]
    assert life.spend(5, "bedroom", ben=("lounge", RELAXING), start=at(3, 17.1)) == [RELAXING]
    assert life.ben is RELAXING
    assert life.spend(20, "lounge") == [RELAXING, "piano"]
    assert life.spend(60, "lounge") == ["piano", RELAXING]


def test_one_example_is_enough_and_may_run_past_midnight(life):
    life.teach("piano", hours=(23.5, 24.5), days=[0])
    assert life.spend(5, "lounge", start=at(300, 0.2)) == [RELAXING, "piano"]


def test_naming_a_spell_that_has_just_ended_does_not_start_it_again(life):
    life.teach("piano", days=[0])
    assert life.spend(5, "lounge", start=at(0, 17.75)) == [RELAXING]


def test_two_sessions_a_day_do_not_dilute_each_other(life):
    for hour in (7, 12, 17):
        life.teach("piano", hours=(hour, hour + 0.5))
    assert life.spend(5, "lounge", start=at(3, 12)) == [RELAXING, "piano"]


def test_passing_through_starts_nothing(life):
    life.teach("piano")
    assert life.spend(0.5, "lounge", OTHER, start=at(3, 17.2)) == [OTHER]
    assert life.spend(3, "hall", OTHER) == [OTHER]


def test_it_replaces_a_vague_activity_with_the_one_that_it_refines(life):
    life.teach("piano")
    assert life.spend(5, "lounge", Activity.WORKING, start=at(3, 17))[-1] == "piano"
    assert life.anna.activity is RELAXING


def test_it_lasts_through_an_errand_but_not_a_move(playing):
    assert playing.spend(2, "kitchen") + playing.spend(2, "lounge") == ["piano"] * 2
    assert playing.spend(4, "kitchen") == ["piano", RELAXING]
    assert playing.spend(2, "lounge") == [RELAXING, "piano"]


@pytest.mark.parametrize(
    ("area", "activity"), [("kitchen", "cooking"), (AWAY, "away"), ("hall", "other")]
)
def test_it_ends_when_the_built_in_activity_does_elsewhere(playing, area, activity):
    assert playing.spend(1, area, Activity(activity)) == [activity]


def test_whether_someone_is_asleep_is_left_to_the_model(life):
    life.teach("nap", hours=(14, 15))
    assert life.spend(5, "lounge", start=at(3, 14.1)) == [RELAXING]
    assert life.spend(5, "lounge", SLEEPING) == ["nap"]
    assert life.spend(1, "hall", OTHER) == [OTHER]
    life.set("console", "playing")
    assert life.spend(5, "lounge", SLEEPING, start=at(3, 23)) == [SLEEPING]


def test_denials_unteach_it_but_not_those_from_before_it_was_known(life):
    life.teach(None, days=range(5))
    life.teach("piano", days=[7])
    assert life.spend(5, "lounge", start=at(8, 17))[-1] == "piano"
    life.teach(None, days=[8])
    assert life.spend(5, "hall", OTHER)[-1] is OTHER
    assert life.spend(5, "lounge", start=at(9, 17)) == [RELAXING]


def test_correcting_the_same_spell_again_takes_the_example_back(life):
    life.teach("piano", days=[0])
    life.teach(None, days=[0])
    assert not life.refiner.examples.knows("anna", "piano")


def test_a_correction_stands_for_half_an_hour(playing):
    playing.refiner.correct(playing.time, "anna", "lounge", RELAXING, None)
    assert playing.spend(29, "lounge") == [RELAXING]
    playing.refiner.correct(playing.time, "anna", "lounge", RELAXING, "gaming")
    assert playing.spend(10, "lounge") + playing.spend(1, "hall") == ["gaming"] * 2
    assert playing.spend(18, "lounge") == ["gaming"]
    assert playing.spend(2, "lounge") == ["gaming", RELAXING]


def test_a_sign_starts_and_ends_it_for_whoever_is_in_its_area(life):
    ben = "spare", RELAXING
    life.spend(2, "lounge", ben=ben)
    life.set("console", "playing")
    assert (life.spend(90, "lounge", ben=ben), life.ben) == (["gaming"], RELAXING)
    life.set("console", "unavailable")
    assert life.spend(1, "lounge") == ["gaming"]
    assert life.spend(1, "lounge") == ["gaming", RELAXING]


def test_the_usual_hour_counts_for_nothing_while_the_sign_is_off(life):
    life.teach("gaming")
    life.set("console", "off")
    assert life.spend(5, "lounge", start=at(3, 17)) == [RELAXING]


def test_of_two_by_the_console_it_is_the_one_who_is_known_to_play(life):
    ben = "lounge", RELAXING
    life.set("console", "playing")
    assert (life.spend(2, "lounge", ben=ben)[-1], life.ben) == ("gaming", "gaming")
    life.teach("gaming", who="ben")
    assert (life.spend(4, "lounge", ben=ben)[-1], life.ben) == (RELAXING, "gaming")


def test_a_sign_with_no_area_is_of_whoever_does_the_built_in_activity(life):
    life.set("camera", "on")
    assert life.spend(2, "bedroom", Activity.WORKING, ben=("lounge", RELAXING))[-1] == "meeting"
    assert life.ben is RELAXING


def test_it_goes_on_after_a_restart_unless_it_was_removed(playing):
    saved = json.loads(json.dumps(playing.refiner.dump()))
    without = replace(HOME, activities={"nap": HOME.activities["nap"]})
    for home, state in ((HOME, "piano"), (without, RELAXING)):
        life = Life(home)
        life.refiner.load(saved)
        assert life.spend(1, "lounge", start=playing.time + MINUTE) == [state]


@pytest.mark.parametrize(
    ("activities", "message"),
    [
        ({"cooking": OwnActivity(OTHER)}, "cannot have the key 'cooking'"),
        ({"Board games": OwnActivity(OTHER)}, "cannot have the key"),
        ({"gym": OwnActivity(Activity.AWAY)}, "cannot refine away"),
        ({"gym": OwnActivity(OTHER, (Sign("bike", "on", "attic"),))}, "names the area 'attic'"),
        ({f"a{n}": OwnActivity(OTHER) for n in range(17)}, "at most 16"),
    ],
)
def test_a_home_refuses_own_activities_that_make_no_sense(activities, message):
    with pytest.raises(HomeError, match=message):
        replace(FLAT, activities=activities)


def test_a_sign_stays_with_whoever_is_known_for_it_while_they_fetch_something(life):
    life.teach("gaming")
    life.set("console", "Playing")
    for minutes, area in ((5, "lounge"), (1, "kitchen")):
        assert life.spend(minutes, area, ben=("lounge", RELAXING))[-1] == "gaming"
        assert life.ben is RELAXING
