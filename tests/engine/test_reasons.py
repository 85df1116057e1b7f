"""The reasons for an area and an activity are those of the present."""

from dataclasses import replace

from multiresident_engine.estimates import Correction, Ground
from multiresident_engine.home import Activity, OwnActivity, Role, Sensor, Sign

from .story import ALONE, ANNA, COUPLE, Story, fitted


def why(story, minute):
    return [(r.ground, r.sensor or r.area) for r in story.at(minute).explain_activity("anna")]


def test_cooking_starts_in_passing_rests_on_the_hob_and_lasts_through_an_errand():
    story = Story(fitted(ALONE, hob=Sensor("kitchen", Role.STOVE)))
    story.busy(0, 10, "bathroom")
    story.walk(10, "hall", "kitchen")
    story.busy(10.2, 20, "kitchen")
    story.set(11, "hob", "on")
    story.walk(20.5, "hall", "lounge")

    assert why(story, 10.15) == [("passing", "kitchen")]
    assert why(story, 19) == [("in_use", "hob"), ("likeliest", "kitchen")]
    assert why(story, 21) == [("errand", "kitchen")]


def test_a_correction_is_the_reason_until_it_is_undone_and_later_what_it_taught():
    story = Story(ALONE)
    story.busy(0, 30, "lounge", every=50)
    story.at(20).correct(story.time(20), Correction("anna", activity=Activity.WORKING))
    assert why(story, 21) == [("corrected", None)]

    story.engine.undo(story.time(21), story.engine.corrections[-1].id)
    assert ("corrected", None) not in why(story, 22)

    span = story.time(10), story.time(22)
    for _ in range(3):
        story.engine.correct(story.time(22), Correction("anna", "lounge", Activity.WORKING, span))
    assert ("taught", None) in why(story, 25)


def test_an_own_activity_is_explained_by_its_sign():
    gaming = OwnActivity(Activity.RELAXING, (Sign("console", "on", "lounge"),))
    story = Story(replace(ALONE, activities={"gaming": gaming}))
    story.busy(0, 20, "lounge", every=50)
    story.set(5, "console", "on")
    assert why(story, 15) == [("sign", "console")]


def test_no_activity_is_explained_for_someone_who_may_be_in_either_room():
    story = Story(COUPLE)
    story.busy(0, 20, "kitchen")
    story.busy(0, 20, "bathroom")
    assert why(story, 15) == [("unplaced", None)]


def test_a_room_tracker_that_has_lost_them_is_no_reason():
    story = Story(replace(ALONE, residents={"anna": replace(ANNA, tracker="tag")}))
    story.busy(0, 10, "kitchen")
    story.set(1, "tag", "kitchen")
    story.set(5, "tag", "unknown")
    assert Ground.TRACKER in [reason.ground for reason in story.at(4).explain("anna")]
    assert Ground.TRACKER not in [reason.ground for reason in story.at(6).explain("anna")]
