"""Tracks, cut from nameless counts, and what the clustering sees of them."""

from dataclasses import replace

import pytest

from multiresident_engine.home import HOUR, SECOND, Role, Sensor
from multiresident_engine.separation.cutter import MAX_VISITS, Cutter
from multiresident_engine.separation.features import anchors, cannot_links, features
from multiresident_engine.space.graph import AreaGraph

from .flat import FLAT, GRAPH, MONDAY, WAYS, tell, walk


def cut(story, home=FLAT, graph=GRAPH):
    cutter = Cutter(home)
    tell(cutter, story, MONDAY, home, graph)
    return cutter.tracks


def routes(tracks):
    return sorted([visit.area for visit in track.visits] for track in tracks)


def test_a_walk_through_adjacent_rooms_is_one_track():
    [track] = cut(walk(0, ("annas", 60), "hall", ("kitchen", 300)))
    visits = [(area, (end - start) / SECOND) for area, start, end in track.visits]
    assert visits == [("annas", 60), ("hall", 4), ("kitchen", 300)]
    assert track.sensors == ("annas", "hall", "kitchen")


@pytest.mark.parametrize(("gap", "count"), [(20, 1), (3600, 2)])
def test_a_track_outlasts_only_a_short_doubt(gap, count):
    tracks = cut(walk(0, ("kitchen", 60)) + walk(60 + gap, ("kitchen", 60)))
    assert routes(tracks) == [["kitchen"]] * count
    assert not len(cannot_links(tracks))


def test_a_track_goes_on_through_a_hall_in_which_nobody_was_counted():
    tracks = cut(walk(0, ("annas", 60)) + walk(70, ("bathroom", 60)))
    assert routes(tracks) == [["annas", "bathroom"]]


def test_a_leap_across_the_home_is_the_tracker_changing_its_mind():
    graph = AreaGraph(WAYS - {frozenset(("hall", "kitchen"))})
    tracks = cut(walk(0, ("annas", 60), ("kitchen", 60)), graph=graph)
    assert routes(tracks) == [["annas"], ["kitchen"]]
    assert not len(cannot_links(tracks))


@pytest.mark.parametrize(("seconds", "links"), [(900, 1), (10, 0)])
def test_two_people_in_rooms_apart_are_cannot_linked_unless_it_is_brief(seconds, links):
    tracks = cut(walk(0, ("annas", 3000)) + walk(1005, ("kitchen", seconds)))
    assert routes(tracks) == [["annas"], ["kitchen"]]
    assert len(cannot_links(tracks)) == links


def test_tracks_end_when_one_of_two_who_met_leaves():
    anna = walk(0, ("annas", 60), "hall", ("lounge", 900))
    ben = walk(500, ("bens", 60), "hall", ("lounge", 100), ("kitchen", 100))
    assert routes(cut(anna + ben)) == [
        ["annas", "hall", "lounge"],
        ["bens", "hall", "lounge"],
        ["lounge", "kitchen"],
    ]


def test_tracks_end_when_two_people_move_at_once():
    anna, ben = walk(0, ("annas", 60), ("kitchen", 60)), walk(0, ("bens", 60), ("lounge", 60))
    assert routes(cut(anna + ben)) == [["annas"], ["bens"], ["kitchen"], ["lounge"]]


def test_a_detection_where_two_people_are_is_neithers():
    tracks = cut(walk(0, ("lounge", 600)) + walk(100, ("kitchen", 60), ("mmwave", 440)))
    assert sorted(track.sensors for track in tracks) == [("kitchen",), ("lounge",)]


def test_someone_in_bed_is_not_whoever_is_in_the_bathroom():
    night = walk(0, ("annas_bed", 8 * 3600))
    tracks = cut(night + walk(3 * 3600, "hall", ("bathroom", 120), "hall"))
    assert routes(tracks) == [["annas"], ["hall", "bathroom", "hall"]]
    assert len(cannot_links(tracks)) == 1


def test_a_stretch_that_no_sensor_saw_is_no_track():
    cutter = Cutter(FLAT)
    for hour, counts in enumerate(({"kitchen": 1}, {}, {})):
        cutter.follow(MONDAY + hour * HOUR, counts, GRAPH)
    assert (cutter.tracks, cutter.open) == ([], [])


def test_a_track_has_a_bounded_number_of_visits():
    tracks = cut(walk(0, *[("kitchen", 20), ("lounge", 20)] * 50))
    assert max(len(track.visits) for track in tracks) == MAX_VISITS
    assert sum(len(track.visits) for track in tracks) == 100


def test_a_clock_that_steps_back_makes_no_visit_of_negative_length():
    cutter = Cutter(FLAT)
    tell(cutter, walk(0, ("kitchen", 60)), MONDAY + HOUR, finish=False)
    tell(cutter, walk(0, ("lounge", 60)))
    assert cutter.tracks
    assert all(visit.start <= visit.end for track in cutter.tracks for visit in track.visits)


def test_features_are_local_time_day_and_sensors():
    home = replace(FLAT, time_zone="Asia/Dhaka")
    [track] = cut(walk(0, "hall", "kitchen"), home)
    assert (track.hour, track.weekday) == (6, 0)
    [row] = features([track], home)
    assert row[:4] == pytest.approx([0.5, 0, 0, 0.1])
    assert dict(zip(home.sensors, row[4:], strict=True)) == pytest.approx(
        dict.fromkeys(home.sensors, 0) | dict.fromkeys(["hall", "kitchen"], 0.5**0.5)
    )


@pytest.mark.parametrize(
    ("stops", "allowed"),
    [
        (["annas", "hall", ("kitchen", 60)], [True, False]),
        ([("kitchen", 60), "hall", ("bens", 60)], [False, True]),
        ([("kitchen", 60), "hall", ("bens", 1), "hall", ("bathroom", 60)], [True, True]),
        ([("annas", 60), "hall", ("bens", 60)], [True, True]),
    ],
    ids=["comes from", "returns to", "seen through the door", "both"],
)
def test_a_bedroom_anchors_the_track_that_stays_in_it(stops, allowed):
    assert anchors(cut(walk(0, *stops)), FLAT).tolist() == [allowed]


def test_a_side_of_the_bed_anchors_in_a_shared_bedroom():
    anna, ben = FLAT.residents.values()
    home = replace(
        FLAT,
        residents={
            "anna": replace(anna, sensors=("annas_bed",)),
            "ben": replace(ben, areas=("annas",), sensors=("bens_bed",)),
        },
        sensors=FLAT.sensors | {"bens_bed": Sensor("annas", Role.BED)},
    )
    nap = walk(0, ("annas_bed", 3600), "hall", ("kitchen", 200))
    later = walk(9000, ("bens_bed", 3600), "hall", ("bathroom", 200))
    assert anchors(cut(nap + later, home), home).tolist() == [[True, False], [False, True]]
