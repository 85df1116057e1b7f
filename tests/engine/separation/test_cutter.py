from dataclasses import replace

import pytest

from multiresident_engine.graph import SensorGraph
from multiresident_engine.home import DAY, HOUR, Role, Sensor
from multiresident_engine.separation.cutter import MAX_VISITS, Cutter
from multiresident_engine.separation.features import anchors, cannot_links, features

from .flat import FLAT, MONDAY, WAYS, edges, graph, tell, walk


def cut(story, layout=None, home=FLAT):
    cutter = Cutter(home)
    tell(cutter, story, layout)
    cutter.expire(MONDAY + 2 * DAY, layout or graph())
    return cutter.tracks


def routes(tracks):
    return sorted([visit.area for visit in track.visits] for track in tracks)


def test_a_walk_through_adjacent_rooms_is_one_track():
    tracks = cut(edges(walk(0, ("annas", 60), "hall", ("kitchen", 300))))
    assert routes(tracks) == [["annas", "hall", "kitchen"]]


def test_the_trail_goes_cold():
    tracks = cut(edges(walk(0, ("kitchen", 60)) + walk(3600, ("kitchen", 60))))
    assert routes(tracks) == [["kitchen"], ["kitchen"]]
    assert not len(cannot_links(tracks))


@pytest.mark.parametrize("hold", [2, 60, 90, 180])
def test_two_people_in_rooms_apart_are_cannot_linked(hold):
    busy = walk(0, ("annas", 3000)) + walk(1005, ("kitchen", 900))
    # With the hall's sensor quiet, the kitchen is too far for the reader to have got there.
    ways = WAYS - {frozenset(("hall", "kitchen"))}
    tracks = cut(edges(busy, hold), graph(hold, ways))
    assert routes(tracks) == [["annas"], ["kitchen"]]
    assert len(cannot_links(tracks)) == 1


@pytest.mark.parametrize("hold", [5, 60, 90, 180])
@pytest.mark.parametrize("ways", [WAYS, frozenset()], ids=["mapped", "unmapped"])
def test_a_sensor_that_stays_on_behind_someone_is_no_second_person(hold, ways):
    tour = walk(0, ("annas", 200), "hall", ("bathroom", 100), "hall", ("kitchen", 400))
    assert not len(cannot_links(cut(edges(tour, hold), graph(hold, ways))))


def test_a_track_passes_through_a_sensor_that_is_already_on():
    there_and_back = walk(0, ("annas", 10), "hall", ("bathroom", 70), "hall", ("kitchen", 100))
    tracks = cut(edges(there_and_back, 90), graph(90))
    assert routes(tracks) == [["annas", "hall", "bathroom", "kitchen"]]


@pytest.mark.parametrize("hold", [2, 60])
@pytest.mark.parametrize("ways", [WAYS, frozenset()], ids=["mapped", "unmapped"])
@pytest.mark.parametrize(("echo", "lag"), [("kitchen", 0.5), ("mmwave", 0)])
def test_spill_and_co_located_sensors_are_never_a_cannot_link(echo, lag, ways, hold):
    sitting = walk(0, ("lounge", 1800))
    story = edges(sitting + [(second + lag, echo) for second, _ in sitting], hold)
    tracks = cut(story, graph(hold, ways))
    assert tracks
    assert not len(cannot_links(tracks))


def test_tracks_end_where_two_people_meet():
    anna = walk(0, ("annas", 60), "hall", ("lounge", 100))
    ben = walk(500, ("bens", 60), "hall", ("lounge", 100))
    either = walk(670, ("kitchen", 100))
    assert routes(cut(edges(anna + ben + either))) == [
        ["annas", "hall", "lounge"],
        ["bens", "hall"],
        ["lounge", "kitchen"],
    ]


def test_someone_in_bed_is_not_whoever_is_in_the_bathroom():
    night = [(0, "annas_bed", True), (8 * 3600, "annas_bed", False)]
    tracks = cut(night + edges(walk(3 * 3600, "hall", ("bathroom", 120), "hall")))
    assert routes(tracks) == [["annas"], ["hall", "bathroom", "hall"]]
    assert len(cannot_links(tracks)) == 1


def test_nobody_leaps_from_the_far_side_of_a_room_to_the_person_next_door():
    home = replace(FLAT, sensors=FLAT.sensors | {"doorway": Sensor("lounge", Role.MOTION)})
    steps = [("lounge", "doorway"), ("doorway", "kitchen"), ("kitchen", "doorway")]
    layout = SensorGraph(
        WAYS, dict.fromkeys(steps, 2.0), {"lounge": 2, "kitchen": 2}, dict.fromkeys(steps, 50.0)
    )
    story = edges(walk(0, ("lounge", 600)) + walk(105, ("kitchen", 300)))
    assert routes(cut(story, layout, home)) == [["kitchen"], ["lounge"]]


def test_someone_who_may_have_slipped_out_unseen_is_not_linked_against_themselves():
    unseen = walk(0, ("annas", 60)) + walk(80, ("bathroom", 600)) + walk(720, ("annas", 60))
    tracks = cut(edges(unseen))
    assert routes(tracks) == [["annas"], ["annas"], ["bathroom"]]
    assert not len(cannot_links(tracks))


def test_a_track_has_a_bounded_number_of_visits():
    tracks = cut(edges(walk(0, *[("kitchen", 20), ("lounge", 20)] * 50)))
    assert max(len(track.visits) for track in tracks) == MAX_VISITS
    assert sum(len(track.visits) for track in tracks) == 100


def test_a_clock_that_steps_back_ends_the_trail():
    cutter = Cutter(FLAT)
    tell(cutter, edges(walk(0, ("kitchen", 60))), start=MONDAY + HOUR)
    tell(cutter, edges(walk(0, ("kitchen", 60))))
    assert [(t.visits[0].start, t.visits[0].end) for t in cutter.tracks] == [
        (MONDAY + HOUR, MONDAY + HOUR + 50_000)
    ]


def test_features_are_local_time_day_pace_and_sensors():
    home = replace(FLAT, time_zone="Asia/Dhaka")
    layout = replace(graph(), walks={("hall", "kitchen"): 8.0})
    [track] = cut(edges(walk(0, "hall", "kitchen")), layout, home)
    assert (track.hour, track.weekday) == (6, 0)
    assert track.pace == pytest.approx(0.69), "twice the usual speed"
    [row] = features([track], home)
    assert row[:5] == pytest.approx([0.5, 0, 0, 0.1, 0.069])
    assert dict(zip(home.sensors, row[5:], strict=True)) == pytest.approx(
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
    assert anchors(cut(edges(walk(0, *stops))), FLAT).tolist() == [allowed]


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
    night = [(0, "annas_bed", True), (60, "bens_bed", True), (9000, "bens_bed", False)]
    morning = [*edges(walk(9005, "hall", ("bathroom", 200))), (20000, "annas_bed", False)]
    tracks = cut(night + morning, home=home)
    assert [list(track.stays) for track in tracks] == [["annas"], ["annas", "hall", "bathroom"]]
    assert anchors(tracks, home).tolist() == [[True, False], [False, True]]
