"""When each resident last moved, where no detection is surely theirs."""

from multiresident_engine.home import MINUTE

from .story import COUPLE, Story


def _ages(story, minute):
    times = [each.last_active or story.start for each in story.at(minute).estimates.values()]
    return [(story.time(minute) - time) / MINUTE for time in times]


def test_two_who_cannot_be_told_apart_have_moved_once_both_have_changed_rooms():
    story = Story(COUPLE)
    story.busy(0, 30, "bedroom")
    story.busy(0, 32, "kitchen")
    story.walk(30, "bedroom", "hall", "lounge")
    story.walk(32, "kitchen", "hall", "lounge")
    story.busy(30.3, 35, "lounge")
    assert min(_ages(story, 29)) > 15
    assert max(_ages(story, 35)) < 5


def test_one_who_is_busy_in_other_rooms_does_not_move_both():
    story = Story(COUPLE)
    story.busy(0, 10, "lounge")
    story.busy(0, 20, "kitchen")
    for minute in range(20, 80, 20):
        story.walk(minute, "kitchen", "hall", "bathroom")
        story.busy(minute + 0.3, minute + 5, "bathroom")
        story.walk(minute + 5, "bathroom", "hall", "kitchen")
        story.busy(minute + 5.3, minute + 20, "kitchen")
    assert max(_ages(story, 80)) > 55
