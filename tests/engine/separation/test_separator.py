import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from multiresident_engine.evidence.hindsight import Attribution, Mark
from multiresident_engine.home import DAY, HOUR, MINUTE, Home, Kind, Resident, Role, Sensor
from multiresident_engine.separation import Outlook, Separator
from multiresident_engine.separation.learning import RESERVOIR
from multiresident_engine.separation.separator import BACKLOG
from multiresident_engine.space.graph import AreaGraph

from .flat import (
    CLUELESS,
    FLAT,
    MONDAY,
    ROUTINE,
    Stay,
    errand,
    live,
    lived,
    share,
    shares,
    tell,
    walk,
)

PHONES = replace(FLAT, residents={key: Resident(person=key) for key in FLAT.residents})
BREAKFAST = walk(7 * 3600, ("kitchen", 600))
EVENING = walk(20 * 3600, ("lounge", 600))


def test_shares_start_even():
    assert shares(Separator(FLAT)) == pytest.approx(np.full((24, 2, 6), 0.5))


def test_habits_sharpen_where_there_is_evidence_and_only_there():
    soon, later = lived(1), lived(20)
    assert 0.5 < share(soon, "anna", "kitchen", 7.1) < 0.75
    assert share(later, "anna", "kitchen", 7.1) > 0.85
    assert share(later, "ben", "kitchen", 19.1) > 0.85
    assert share(later, "anna", "kitchen", 13) == pytest.approx(0.5, abs=0.02)
    assert share(later, "anna", "bathroom", 7.1) == pytest.approx(0.5)
    assert shares(later).sum(axis=1) == pytest.approx(1)


def test_a_hall_draws_nobody_more_than_another():
    halls = [kind is Kind.HALL for kind in FLAT.areas.values()]
    pull = lived(20).habits.pull
    assert np.ptp(pull[..., halls]) == 0 < np.ptp(pull)


def test_a_sleeper_names_the_other_by_elimination():
    lie_in = walk(3600, ("annas_bed", 8 * 3600))
    assert share(lived(20, story=lie_in + BREAKFAST), "ben", "kitchen", 7.1) > 0.85


def test_without_a_clue_habits_stay_even():
    separator = lived(20, CLUELESS, ROUTINE + EVENING)
    assert shares(separator) == pytest.approx(0.5)
    assert separator.advice().outlook is Outlook.NONE


def test_hindsight_names_the_tracks_that_pass_no_clue():
    separator, kitchen = lived(3), FLAT.places.index("kitchen")
    for day in range(3, 23):
        tell(separator, walk(13 * 3600, ("kitchen", 600)), MONDAY + day * DAY)
        rise = Mark(MONDAY + day * DAY + 13 * HOUR, kitchen)
        separator.attribute(Attribution(rise, [0.2, 0.8, 0]))
        live(separator, [day], [])
    assert 0.65 < share(separator, "ben", "kitchen", 13.1) < 0.8


def test_being_out_at_an_hour_is_no_habit_of_avoiding_a_room():
    separator = Separator(FLAT)
    for day in range(28):
        weekend = day % 7 > 4
        for sample in range(0, DAY, 10 * MINUTE):
            at_work = not weekend and 9 * HOUR <= sample < 17 * HOUR
            separator.attend(MONDAY + day * DAY + sample, np.eye(2)[[0, int(at_work)]])
        lunches = errand(13, "annas", "kitchen") + errand(13.5, "bens", "kitchen") * weekend
        live(
            separator,
            [day],
            lunches + errand(19, "annas", "lounge") + errand(19.5, "bens", "lounge"),
        )
    assert share(separator, "ben", "kitchen", 13.1) == pytest.approx(0.5, abs=0.05)


def test_the_only_one_at_home_is_an_anchor():
    separator = Separator(PHONES)
    for day in range(20):
        for resident, story in (("ben", BREAKFAST), ("anna", EVENING)):
            separator.at_home({resident})
            tell(separator, story, start=MONDAY + day * DAY)
    live(separator, [20], [])
    assert share(separator, "ben", "kitchen", 7.1) > 0.75
    assert share(separator, "anna", "lounge", 20.1) > 0.75


def test_a_phone_that_arrives_late_takes_back_the_anchor():
    separator = Separator(PHONES)
    separator.at_home({"ben"})
    tell(separator, BREAKFAST, finish=False)
    separator.at_home({"anna", "ben"})
    assert share(live(separator, [0], BREAKFAST), "ben", "kitchen", 7.1) == pytest.approx(
        0.5, abs=0.02
    )


@pytest.mark.parametrize("finished", [False, True], ids=["at once", "looking back"])
def test_a_correction_names_the_whole_track(finished):
    separator = Separator(CLUELESS)
    tell(separator, errand(7, "annas", "kitchen"), finish=finished)
    live(separator, [0], [])
    separator.anchor(MONDAY + 7 * HOUR + 3 * MINUTE, "ben", "kitchen")
    tell(separator, [Stay("hall", 7.15 * 3600, 7.15 * 3600)])
    live(separator, [0], [])
    assert share(separator, "ben", "kitchen", 7.1) > 0.55
    assert share(separator, "ben", "annas", 7.1) > 0.55


def test_a_correction_of_what_no_sensor_saw_is_learned_too():
    separator = Separator(CLUELESS)
    separator.anchor(MONDAY + 7 * HOUR, "ben", "bathroom")
    separator.anchor(MONDAY + 8 * HOUR, "ben", "away")
    assert share(live(separator, [0], []), "ben", "bathroom", 7.1) > 0.55


@pytest.mark.parametrize(("cook", "reader"), [("anna", "ben"), ("ben", "anna")])
def test_corrections_name_clusters_that_formed_without_them(cook, reader):
    separator = lived(20, CLUELESS, BREAKFAST + EVENING)
    for day in range(3):
        separator.anchor(MONDAY + day * DAY + 7 * HOUR, cook, "kitchen")
    live(separator, [20], [])
    assert share(separator, cook, "kitchen", 7.1) > 0.7
    assert share(separator, reader, "lounge", 20.1) > 0.55, "no correction was about the lounge"


def test_names_never_swap_between_jobs():
    separator, random = lived(2), Random(0)
    for day in range(2, 40):
        noise = walk(random.randrange(9, 17) * 3600, (random.choice(list(FLAT.areas)), 300))
        live(separator, [day], ROUTINE + noise)
        assert share(separator, "anna", "kitchen", 7.1) > 0.6
        assert share(separator, "ben", "kitchen", 19.1) > 0.6


def test_a_resident_away_for_a_month_keeps_their_habits():
    separator = lived(20)
    before = share(separator, "ben", "kitchen", 19.1)
    alone = [stay for hour in range(18) for stay in errand(hour, "annas", "lounge")]
    live(separator, range(20, 55), alone + errand(21, "annas", "kitchen"))
    assert len(separator.tracks) == RESERVOIR
    assert separator.tracks[0].start > MONDAY + 20 * DAY, "none of his tracks is left"
    assert share(separator, "ben", "kitchen", 19.1) >= before - 0.02


def test_a_month_of_going_everywhere_together_overwrites_no_habit():
    separator = lived(20)
    together = errand(13, "annas", "lounge") + errand(13.001, "bens", "lounge")
    live(separator, range(20, 50), together)
    assert share(separator, "anna", "kitchen", 7.1) > 0.85
    assert share(separator, "ben", "kitchen", 19.1) > 0.85


def test_a_change_of_routine_is_followed():
    swapped = errand(7, "bens", "kitchen") + errand(19, "annas", "kitchen")
    assert share(live(lived(10), range(10, 40), swapped), "ben", "kitchen", 7.1) > 0.7


def test_a_swap_renames_the_track_in_progress():
    separator = Separator(CLUELESS)
    tell(separator, BREAKFAST, finish=False)
    separator.anchor(MONDAY + 7 * HOUR + 5 * MINUTE, "ben", "kitchen")
    separator.swap("anna", "ben", "a swap")
    assert share(live(separator, [0], BREAKFAST), "anna", "kitchen", 7.1) > 0.55


@pytest.mark.parametrize("home", [FLAT, CLUELESS], ids=["with clues", "without"])
def test_a_correction_is_taken_back_even_once_its_track_is_too_old_for_the_reservoir(home):
    separator = Separator(home)
    separator.anchor(MONDAY + 3 * HOUR, "ben", "bathroom", "a mistake")
    for day in range(RESERVOIR):
        tell(separator, BREAKFAST, MONDAY + day * DAY)
    job = live(separator, [RESERVOIR], []).job()
    assert len(separator.tracks) == RESERVOIR + 1
    assert share(separator, "ben", "bathroom", 3.1) > 0.55

    separator.retract("a mistake")
    separator.learn(job())
    separator = live(Separator(home, separator.dump()), [RESERVOIR], [])
    assert share(separator, "ben", "bathroom", 3.1) == pytest.approx(0.5, abs=0.01)


def test_a_swap_leaves_habits_that_clues_have_named():
    separator = lived(20)
    separator.swap("anna", "ben", "a swap")
    assert share(separator, "anna", "kitchen", 7.1) > 0.85


def test_a_job_is_a_snapshot_and_an_overtaken_one_is_ignored():
    separator = lived(3)
    job = separator.job()
    first = job()
    live(separator, range(3, 6))
    assert np.array_equal(job().recent, first.recent)
    before = shares(separator)
    separator.learn(first)
    assert np.array_equal(shares(separator), before)


def bustle(home, seed, count):
    """Return so many stays at random for each resident."""
    random, sensors = Random(seed), list(home.sensors)

    def stops():
        return [(random.choice(sensors), random.choice([3, 3, 10, 40, 400])) for _ in range(count)]

    return [stay for _ in home.residents for stay in walk(random.random(), *stops())]


@pytest.mark.parametrize("seed", range(2))
def test_saving_and_restoring_at_any_moment_changes_nothing(seed):
    steady, restarted, time = Separator(FLAT), Separator(FLAT), MONDAY
    for index in range(30):
        part = bustle(FLAT, 100 * seed + index, 40)
        saved = json.loads(json.dumps(restarted.dump(), allow_nan=False))
        assert saved == json.loads(json.dumps(steady.dump()))
        restarted = Separator(FLAT, saved)
        start, time = time, time + round(max(stay.end for stay in part) * 1000)
        for separator in (steady, restarted):
            tell(separator, part, start, finish=False)
            separator.anchor(time, "anna", "kitchen")
            separator.at_home({"anna", "ben"} if index % 4 else {"ben"})
            if index % 3:
                separator.learn(separator.job()())
        assert np.array_equal(shares(steady), shares(restarted))
        assert [t.visits for t in steady.tracks] == [t.visits for t in restarted.tracks]
    assert steady.tracks[-1].number > RESERVOIR, "the story should outgrow the reservoir"


def test_learning_survives_reconfiguration():
    separator = lived(20)
    tell(separator, walk(0, "bathroom", "hall", "lounge"), MONDAY + 20 * DAY, finish=False)
    areas = {"study": Kind.OFFICE} | {a: k for a, k in FLAT.areas.items() if a != "hall"}
    changed = replace(
        FLAT,
        residents={"cleo": Resident(), "ben": FLAT.residents["ben"], "anna": Resident()},
        areas=areas,
        sensors={"desk": Sensor("study", Role.SEAT), "annas": Sensor("study", Role.MOTION)}
        | {key: s for key, s in FLAT.sensors.items() if key not in ("hall", "annas")},
    )
    restored = Separator(changed, separator.dump())
    assert share(restored, "ben", "kitchen", 19.1, changed) > 0.5
    assert share(restored, "cleo", "study", 7.1, changed) == pytest.approx(1 / 3, abs=0.1)
    restored.learn(restored.job()())
    assert share(restored, "ben", "kitchen", 19.1, changed) > 0.5


def test_habits_learned_from_the_wrong_bedrooms_are_learned_again():
    anna, ben = FLAT.residents.values()
    mixed_up = replace(FLAT, residents={"anna": ben, "ben": anna})
    restored = Separator(FLAT, lived(20, mixed_up).dump())
    assert share(restored, "anna", "kitchen", 7.1) == 0.5
    assert share(live(restored, [20], []), "anna", "kitchen", 7.1) > 0.85


def test_the_store_of_the_largest_home_stays_small_even_if_no_job_runs():
    areas = {f"area_{n}": Kind.OTHER for n in range(60)}
    home = Home(
        time_zone="UTC",
        residents={f"resident_{n}": Resident(areas=(f"area_{n}",)) for n in range(8)},
        areas=areas,
        sensors={f"sensor_{n}": Sensor(f"area_{n % 60}", Role.MOTION) for n in range(400)},
    )
    ways = frozenset(frozenset(("area_59", area)) for area in areas if area != "area_59")
    separator, story = Separator(home), bustle(home, 0, 500)
    tell(separator, story, MONDAY, home, AreaGraph(ways))
    separator.learn(separator.job()())
    tell(separator, story, MONDAY + 10 * DAY, home, AreaGraph(ways))
    assert len(separator.tracks) == BACKLOG
    assert len(json.dumps(separator.dump(), separators=(",", ":"))) < 600_000
    assert shares(separator).sum(axis=1) == pytest.approx(1)


def test_one_resident_has_every_visit():
    home = replace(FLAT, residents={"anna": FLAT.residents["anna"]})
    assert shares(lived(3, home)) == pytest.approx(np.ones((24, 1, 6)))


def test_a_chance_of_being_out_that_rounds_to_over_one_can_be_saved():
    separator = Separator(FLAT)
    separator.attend(MONDAY, np.array([[0, 1 + 1e-15], [1, 0]]))
    saved = json.loads(json.dumps(separator.dump()))
    assert Separator(FLAT, saved).dump() == separator.dump()
