"""The recognizer, with whereabouts given by hand and a model whose answers are known."""

import json
from dataclasses import replace
from itertools import groupby
from random import Random

import numpy as np
import pytest

from multiresident_engine.activity.features import FEATURES, GROUPS
from multiresident_engine.activity.model import SHIPPED, Model, load_model, shapes
from multiresident_engine.activity.possible import ACTIVITIES
from multiresident_engine.activity.recognizer import Recognizer
from multiresident_engine.activity.snapshots import Inputs
from multiresident_engine.activity.spots import SpotUse
from multiresident_engine.home import (
    AWAY,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    Activity,
    Home,
    Kind,
    Resident,
    Role,
    Sensor,
)
from multiresident_engine.schema import decode
from multiresident_engine.space.whereabouts import Posture, Whereabouts

START = 20_000 * DAY
HOME = Home(
    time_zone="UTC",
    residents={"anna": Resident(), "ben": Resident()},
    areas={"lounge": Kind.LIVING, "kitchen": Kind.KITCHEN, "bath": Kind.BATHROOM},
    sensors={
        "sofa": Sensor("lounge", Role.SEAT),
        "desk": Sensor("lounge", Role.SEAT),
        "hob": Sensor("kitchen", Role.STOVE),
        "pir": Sensor("bath", Role.MOTION),
    },
)
ONE_PIR = {"pir": Sensor("lounge", Role.MOTION)}
ANNA, BEN = 0, 1


def believing(**chances):
    """Return a model that always gives these probabilities."""
    weights = {name: np.zeros(shape) for name, shape in shapes(FEATURES, 1, 10).items()}
    weights["C"] = np.log([chances.get(activity, 1e-6) for activity in ACTIVITIES])
    return Model(weights)


LAZY = believing(relaxing=0.7, working=0.15, eating=0.15)


class Story:
    def __init__(self, model=LAZY, home=HOME, time=START):
        self.home, self.time, self.where = home, time, ["lounge", AWAY]
        self.recognizer = Recognizer(home, model)
        self.lessons = []
        self.recognizer.on_tick = lambda time, whereabouts, seen: setattr(self, "features", seen)

    @property
    def whereabouts(self):
        best = tuple(self.home.places.index(place) for place in self.where)
        places = np.eye(len(self.home.places))[list(best)]
        return Whereabouts(best, places, places[..., None] * np.eye(len(Posture))[Posture.STILL])

    @property
    def anna(self):
        return self.recognizer.activities[ANNA][0]

    def glance(self):
        self.recognizer.glance(self.time, self.whereabouts)

    def wait(self, duration):
        end = self.time + duration
        self.glance()
        while (wake := min((self.time // MINUTE + 1) * MINUTE, self.recognizer.due)) <= end:
            self.time = wake
            if wake % MINUTE:
                self.glance()
            else:
                self.recognizer.tick(wake, self.whereabouts)
        self.time = end

    def visit(self, place, seconds):
        """Return what Anna is shown to be doing in each second there, without the repeats."""
        self.where[ANNA] = place
        self.glance()
        shown = []
        for _ in range(seconds):
            activity, sure = self.recognizer.activities[ANNA]
            shown.append(activity if sure else None)
            self.wait(SECOND)
        return [activity for activity, _ in groupby(shown)]

    def sense(self, sensor, on):
        self.recognizer.sense(self.time, sensor, on)
        self.glance()

    def sit(self, seat, duration=20 * MINUTE):
        """Return the span for which Anna sat there, and what she was last taken to be doing."""
        start = self.time
        self.sense(seat, True)
        self.wait(duration)
        doing = self.anna
        self.sense(seat, False)
        return (start, self.time), doing

    def correct(self, activity, span=None, area=None):
        if span:
            inputs = self.recognizer.inputs("anna", activity, span, area)
        else:
            inputs = self.recognizer.correct(self.time, self.whereabouts, ANNA, activity)
        self.teach("anna", activity, span or (self.time - MINUTE, self.time), inputs)
        self.glance()

    def teach(self, *lesson):
        self.lessons.append(lesson)
        self.recognizer.lessons.add(*lesson)

    def restarted(self, model=LAZY, home=None):
        story = Story(model, home or self.home, self.time)
        old, new = self.recognizer, story.recognizer
        new.load(plain(old.dump()))
        new.spots.load_use(decode(SpotUse, plain(old.spots.dump_use())))
        new.snapshots["anna"].load(decode(Inputs, plain(old.snapshots["anna"].dump())))
        for lesson in self.lessons:
            story.teach(*lesson)
        story.where = list(self.where)
        return story


def plain(dump):
    return json.loads(json.dumps(dump, allow_nan=False))


BY_ROOM = believing(cooking=0.9, relaxing=0.09, personal_care=0.01)
"""Of what can happen there, it says cooking in the kitchen, and so on."""


def busy_in(place, model=BY_ROOM):
    story = Story(model)
    story.where[ANNA] = place
    story.wait(5 * MINUTE)
    return story


def test_only_what_can_happen_in_a_place_starts_there():
    story = busy_in("kitchen", believing(cooking=0.9, away=0.1))
    assert story.recognizer.activities == [(Activity.COOKING, True), (Activity.AWAY, True)]
    story.where[ANNA] = "bath"
    story.wait(3 * MINUTE)
    assert story.anna not in (Activity.COOKING, Activity.AWAY)
    assert story.recognizer.probabilities.sum(1) == pytest.approx(1)


def test_in_passing_it_is_other_until_they_settle():
    story = busy_in("bath")
    assert story.visit("kitchen", 10) == [Activity.OTHER]
    assert story.visit("lounge", 20) == [Activity.OTHER, Activity.RELAXING]


@pytest.mark.parametrize(
    ("site", "errand"),
    [("kitchen", "lounge"), ("kitchen", "bath"), ("lounge", "kitchen")],
)
def test_an_activity_survives_two_minutes_elsewhere_and_not_three(site, errand):
    story = busy_in(site)
    activity = story.anna
    for _ in range(2):
        assert story.visit(errand, 120) == story.visit(site, 30) == [activity]
    assert len(story.visit(errand, 180)) == 2


def test_a_visit_to_the_bathroom_shows_and_for_long_enough_to_be_worth_a_trigger():
    story = busy_in("lounge")
    assert story.visit("bath", 25) == [Activity.RELAXING, Activity.PERSONAL_CARE]
    assert story.visit("lounge", 30) == [Activity.PERSONAL_CARE]
    assert story.visit("lounge", 30)[-1] is Activity.RELAXING


def test_turning_the_hob_on_is_no_errand():
    story = busy_in("lounge")
    story.visit("kitchen", 5)
    story.sense("hob", True)
    assert story.anna is Activity.COOKING


def test_sleep_ends_at_the_door():
    story = busy_in("lounge", believing(sleeping=0.9, cooking=0.1))
    assert story.anna is Activity.SLEEPING
    assert story.visit("kitchen", 5) == [Activity.OTHER]


def test_a_moment_at_the_front_door_is_not_an_outing():
    story = busy_in("kitchen")
    assert story.visit(AWAY, 20) == [None]
    assert story.visit("kitchen", 20) == [Activity.COOKING]
    assert story.visit(AWAY, 40) == [None, Activity.AWAY]
    assert story.visit("kitchen", 5) == [Activity.OTHER]


def test_a_hob_makes_cooking_possible_in_a_studio():
    studio = replace(HOME, sensors={"hob": Sensor("lounge", Role.STOVE)})
    story = Story(believing(cooking=1), studio)
    story.wait(MINUTE)
    assert story.anna is Activity.COOKING


def test_a_close_call_does_not_flicker_but_a_lasting_lead_wins():
    story = Story(believing(relaxing=0.55, working=0.45))
    story.wait(MINUTE)
    for relaxing in (0.45, 0.55) * 10:
        story.recognizer.use_model(believing(relaxing=relaxing, working=1 - relaxing))
        story.wait(MINUTE)
        assert story.anna is Activity.RELAXING
    story.recognizer.use_model(believing(relaxing=0.4, working=0.6))
    story.wait(5 * MINUTE)
    assert story.anna is Activity.WORKING


def test_a_clear_change_shows_without_waiting_for_a_tick():
    story = Story(believing(sleeping=1))
    story.wait(MINUTE + SECOND)
    story.recognizer.use_model(believing(other=1))
    story.glance()
    assert story.anna is Activity.OTHER


def test_an_even_spread_is_not_sure():
    story = Story(believing())
    story.wait(MINUTE)
    assert not story.recognizer.activities[ANNA][1]


def test_the_model_sees_no_names_and_no_order():
    renamed = Home(
        time_zone="UTC",
        residents={"x": Resident(), "y": Resident()},
        areas=dict(reversed(HOME.areas.items())),
        sensors={key.upper(): sensor for key, sensor in reversed(HOME.sensors.items())},
    )
    one, other = Story(), Story(home=renamed)
    one.sit("desk")
    other.sit("DESK")
    assert one.features[ANNA, GROUPS["local"]].any()
    assert one.features == pytest.approx(other.features)


def test_a_sensor_that_is_down_looks_like_one_that_is_not_there():
    down = Story()
    absent = Story(home=replace(HOME, sensors={"pir": HOME.sensors["pir"]}))
    for sensor in ("sofa", "desk", "hob"):
        down.sense(sensor, None)
    for story in (down, absent):
        story.glance()
        story.wait(MINUTE)
    assert down.features == pytest.approx(absent.features)


def test_two_seats_come_to_look_different_by_their_use():
    story = Story()
    seen = {}
    for seat in ("desk", "sofa") * 2:
        story.sit(seat, HOUR)
        seen[seat] = story.features[ANNA, GROUPS["spots"].start + 1]
        story.wait(11 * HOUR)
    assert seen["desk"] > 0.8, "the cosine of the small hours"
    assert seen["sofa"] < -0.8, "the cosine of noon"


def test_a_correction_of_the_present_shows_at_once_and_lasts_until_they_move_on():
    story = Story(believing(relaxing=0.5, cooking=0.5))
    story.wait(5 * MINUTE)
    story.correct(Activity.HOUSEWORK)
    assert story.recognizer.activities[ANNA] == (Activity.HOUSEWORK, True)
    story.wait(10 * MINUTE)
    assert story.anna is Activity.HOUSEWORK
    assert story.visit("kitchen", 60) == story.visit("lounge", 60) == [Activity.HOUSEWORK]
    assert story.visit("kitchen", 180)[-1] is not Activity.HOUSEWORK


def test_someone_said_to_be_asleep_stays_so_until_they_stir():
    story = Story()
    story.correct(Activity.SLEEPING)
    story.wait(2 * HOUR)
    assert story.anna is Activity.SLEEPING
    story.sense("desk", True)
    assert story.anna is Activity.RELAXING


def test_where_one_sensor_sees_it_all_it_takes_corrections_that_agree():
    story = Story(believing(relaxing=0.9, working=0.1), replace(HOME, sensors=ONE_PIR))
    doing = []
    for _ in range(3):
        story.where[ANNA] = "lounge"
        span, before = story.sit("pir", HOUR)
        doing.append(before)
        story.correct(Activity.WORKING, span)
        story.where[ANNA] = AWAY
        story.wait(23 * HOUR)
    assert doing == [Activity.RELAXING, Activity.RELAXING, Activity.WORKING]


@pytest.mark.parametrize("past", [True, False])
def test_a_correction_changes_similar_moments_and_no_others(past):
    story = Story()
    span, before = story.sit("desk")
    if past:
        story.wait(HOUR)
    story.correct(Activity.WORKING, span if past else None)
    story.where[ANNA] = AWAY
    story.wait(DAY - (story.time - START))
    story.where[ANNA] = "lounge"
    assert before is Activity.RELAXING
    assert story.sit("desk")[1] is Activity.WORKING
    assert story.sit("sofa")[1] is Activity.RELAXING


def test_a_spell_in_which_the_tracker_had_them_elsewhere_teaches_nothing_of_that_room():
    story = Story()
    span, _ = story.sit("desk")
    story.correct(Activity.EATING, span, area="kitchen")
    assert story.sit("desk")[1] is Activity.RELAXING


def test_a_wrong_correction_cannot_overturn_what_the_model_is_sure_of():
    story = Story(believing(sleeping=0.99, working=0.01))
    span, _ = story.sit("sofa")
    story.correct(Activity.WORKING, span)
    assert story.sit("sofa")[1] is Activity.SLEEPING


def test_correcting_a_spell_again_undoes_the_first_correction():
    story = Story()
    span, _ = story.sit("desk")
    for _ in range(3):
        story.correct(Activity.EATING, span)
    story.correct(Activity.WORKING, span)
    assert story.sit("desk")[1] is Activity.WORKING


def test_a_lone_lesson_fades():
    story = Story()
    span, _ = story.sit("desk")
    story.correct(Activity.WORKING, span)
    story.time = START + 365 * DAY
    assert story.sit("desk")[1] is Activity.RELAXING


def test_the_first_lesson_outlasts_a_thousand_more():
    story = Story()
    story.correct(Activity.WORKING, story.sit("desk")[0])
    story.where[ANNA] = "kitchen"
    for _ in range(1000):
        story.time += 2 * MINUTE
        story.correct(Activity.COOKING)
    story.where[ANNA], story.time = "lounge", START + 2 * DAY
    assert story.sit("desk")[1] is Activity.WORKING


def test_a_restart_at_any_moment_gives_the_same_future():
    model, random = load_model(SHIPPED.read_bytes()), Random(0)
    steady, restarted = Story(model), Story(model)
    for _ in range(150):
        wait, place = random.randrange(3 * MINUTE), random.choice(HOME.places)
        sensor, on = random.choice(list(HOME.sensors)), random.choice((True, False, None))
        mover, event = random.randrange(2), random.randrange(12)
        restarted = restarted.restarted(model)
        for story in (steady, restarted):
            story.wait(wait)
            if event < 3:
                story.where[mover] = place
            story.sense(sensor, on)
            if event in (3, 4):
                story.correct(Activity.OTHER, (story.time - HOUR, story.time) * (event - 3) or None)
        assert steady.recognizer.activities == restarted.recognizer.activities
        assert (steady.recognizer.probabilities == restarted.recognizer.probabilities).all()


def test_lessons_survive_a_new_layout_and_another_model():
    story = Story()
    story.correct(Activity.WORKING, story.sit("desk")[0])
    rebuilt = Home(
        time_zone="UTC",
        residents={"anna": Resident(), "cleo": Resident()},
        areas={"hall": Kind.HALL, "lounge": Kind.LIVING},
        sensors={"lamp": Sensor("lounge", Role.CONTROL), "desk": HOME.sensors["desk"]},
    )
    story = story.restarted(believing(relaxing=0.8, working=0.2), rebuilt)
    assert story.sit("desk")[1] is Activity.WORKING


def test_an_adopted_past_can_be_corrected():
    past = Story()
    span, _ = past.sit("desk")
    story = Story(time=START + DAY)
    story.recognizer.snapshots["anna"].adopt(past.recognizer.snapshots["anna"])
    story.correct(Activity.WORKING, span)
    assert story.sit("desk")[1] is Activity.WORKING


def test_a_spell_can_be_corrected_after_the_clock_was_set_back():
    story = Story(time=START + 400 * DAY)
    story.sit("sofa")
    story.time = START
    story.correct(Activity.WORKING, story.sit("desk")[0])
    assert story.sit("desk")[1] is Activity.WORKING


def test_swapping_residents_swaps_what_they_are_doing():
    story = Story()
    story.wait(MINUTE)
    story.recognizer.swap(ANNA, BEN)
    assert [a for a, _ in story.recognizer.activities] == [Activity.AWAY, Activity.RELAXING]


def test_a_failing_model_leaves_the_last_answer_until_a_good_one_comes():
    story = Story()
    story.wait(MINUTE)
    story.recognizer.use_model(Model({**LAZY.weights, "C": np.full(10, np.nan)}))
    story.wait(MINUTE)
    assert story.recognizer.failed
    assert story.restarted().anna is Activity.RELAXING
    story.recognizer.use_model(LAZY)
    story.wait(MINUTE)
    assert not story.recognizer.failed
