"""The simulated household lives a possible life, and its sensors behave as real ones do."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import combinations, pairwise

import pytest
from click.testing import CliRunner

from multiresident_engine.evidence.kinds import BY_ROLE
from multiresident_engine.home import AWAY, DAY, HOUR, MINUTE, SECOND, Activity, Kind, Role
from multiresident_training.cli import main
from multiresident_training.recording import read_recording
from multiresident_training.simulation import (
    PLANS,
    Clues,
    Incident,
    Kit,
    Routine,
    Scenario,
    simulate,
    visitors,
)
from multiresident_training.simulation.scenario import OTHER_ROLES
from multiresident_training.simulation.world import merge, without

simulated = cache(simulate)
PERFECT = Scenario(residents=1, hold=5, missed=0, spill=0, false_per_day=0)
CROWD = Scenario(
    residents=6,
    days=3,
    kit=frozenset(Kit),
    clues=Clues.PERSON,
    toddler=True,
    guests=True,
    carer=True,
    pets=True,
)


def pulses(recording, entity):
    """Return the spans in which an entity was on."""
    changes = [change for change in recording.changes if change.entity == entity]
    return [(a.time, b.time) for a, b in pairwise(changes) if a.state == "on"]


def unexplained(scenario):
    """Count the detections that fall well within a spell of the only resident elsewhere."""
    recording = simulated(scenario)
    return sum(
        spell.start + MINUTE < start < spell.end - MINUTE
        for entity, sensor in recording.home.sensors.items()
        for start, _ in pulses(recording, entity)
        for spell in recording.labels
        if spell.area != sensor.area
    )


def test_the_seed_decides_the_recording():
    assert simulate(CROWD) == simulated(CROWD)
    assert simulate(replace(CROWD, seed=1)).labels != simulated(CROWD).labels


def test_other_sensors_watch_the_same_lives():
    other = replace(PERFECT, hold=180, kit=frozenset(Kit), clues=Clues.NONE, pets=True)
    assert simulate(other).labels == simulated(PERFECT).labels


@pytest.mark.parametrize("plan", PLANS)
def test_everyone_moves_through_doorways_and_is_always_somewhere(plan):
    scenario = replace(CROWD, plan=plan, days=14, walks=True)
    recording = simulate(scenario)
    lives = [[s for s in recording.labels if s.resident == r] for r in recording.home.residents]
    assert {(life[0].start, life[-1].end) for life in lives} == {scenario.period}
    lives += visitors.guest(scenario, [[]], None), visitors.carer(scenario, "living_room")
    for life in (*lives, visitors.pet(scenario)):
        for before, after in pairwise(life):
            assert before.end == after.start < after.end
            assert len(scenario.floor.routes[before.area][after.area]) <= 2


def test_walks_add_spells_with_no_activity_and_change_nothing_else():
    complete = simulate(replace(PERFECT, walks=True))
    assert {s.area for s in complete.labels if not s.activity} >= {"hall", "landing"}
    labels = [spell for spell in complete.labels if spell.activity]
    assert replace(complete, labels=labels) == simulated(PERFECT)


def test_each_resident_does_everything_in_a_fitting_place():
    recording = simulate(Scenario(residents=6, plan="townhouse", days=14))
    for resident in recording.home.residents:
        assert {s.activity for s in recording.labels if s.resident == resident} == set(Activity)
    kinds = {(s.activity, recording.home.areas.get(s.area)) for s in recording.labels}
    for activity, kind in {
        Activity.COOKING: Kind.KITCHEN,
        Activity.BATHING: Kind.BATHROOM,
        Activity.SLEEPING: Kind.BEDROOM,
        Activity.AWAY: None,
    }.items():
        assert {k for a, k in kinds if a is activity} == {kind}


def test_residents_dine_together_and_take_turns_in_the_bathroom():
    labels = simulated(Scenario(days=14)).labels
    shared = Counter(
        one.area if one.area == "bathroom" else one.activity
        for one, other in combinations(labels, 2)
        if one.area == other.area and other.start < one.end - MINUTE
    )
    assert shared[Activity.EATING] >= 10
    assert shared["bathroom"] == 0


def test_a_night_worker_sleeps_by_day():
    scenario = Scenario(routines=(Routine.NIGHT_SHIFT, Routine.COMMUTER))
    noon, night = scenario.at(2, 11), scenario.at(2, 1)
    doing = {
        (spell.resident, time): spell.activity
        for spell in simulate(scenario).labels
        for time in (noon, night)
        if spell.start <= time < spell.end
    }
    assert doing["anna", noon] is doing["ben", night] is Activity.SLEEPING
    assert doing["anna", night] is doing["ben", noon] is Activity.AWAY


@pytest.mark.parametrize("routine", [Routine.COMMUTER, Routine.STUDENT, Routine.RETIRED])
def test_a_toddler_is_never_left_at_home(routine):
    labels = simulate(Scenario(residents=1, toddler=True, days=28, routines=(routine,))).labels
    outings = {
        name: [(s.start, s.end) for s in labels if (s.resident, s.area) == (name, AWAY)]
        for name in ("anna", "toddler")
    }
    assert outings["anna"] == outings["toddler"] != []


@pytest.mark.parametrize("hold", [5, 60, 180])
def test_a_pir_holds_and_movement_restarts_the_hold(hold):
    recording = simulate(replace(PERFECT, hold=hold))
    lengths = [end - start for start, end in pulses(recording, "binary_sensor.hall_motion")]
    assert hold * SECOND - 1 <= min(lengths) < (hold + 5) * SECOND
    assert max(lengths) > (hold + 10) * SECOND


def test_a_sleeper_trips_the_pir_as_rarely_as_real_ones_and_a_cook_as_often():
    recording = simulated(PERFECT)

    def per_hour(activity, entity):
        spells = [spell for spell in recording.labels if spell.activity is activity]
        starts = [start for start, _ in pulses(recording, entity)]
        count = sum(spell.start < start < spell.end for spell in spells for start in starts)
        return count * HOUR / sum(spell.end - spell.start for spell in spells)

    assert 0.5 < per_hour(Activity.SLEEPING, "binary_sensor.bedroom_1_motion") < 8
    assert per_hour(Activity.COOKING, "binary_sensor.kitchen_motion") > 100


def test_perfect_sensors_fire_only_where_someone_is():
    assert unexplained(PERFECT) == 0


@pytest.mark.parametrize(
    "trouble",
    [{"false_per_day": 2}, {"spill": 0.5}, {"pets": True}, {"carer": True}, {"guests": True}],
    ids=str,
)
def test_each_trouble_adds_detections_that_are_no_residents(trouble):
    assert unexplained(replace(PERFECT, **trouble)) > 5


def test_missed_detections_thin_the_history():
    assert len(simulate(replace(PERFECT, missed=0.9)).changes) < len(simulated(PERFECT).changes) / 2


def test_the_whole_kit_covers_every_role_and_every_sensor_reports():
    recording = simulated(replace(CROWD, plan="loft", kit=CROWD.kit.union(OTHER_ROLES)))
    assert {sensor.role for sensor in recording.home.sensors.values()} == set(Role)
    counts = Counter(change.entity for change in recording.changes)
    assert set(counts) == recording.home.entities
    assert min(counts.values()) > 1


def test_mmwave_holds_a_sleeper_but_for_some_drop_outs():
    recording = simulate(replace(PERFECT, kit=frozenset({Kit.MMWAVE})))
    nights = [(s.start, s.end) for s in recording.labels if s.activity is Activity.SLEEPING]
    lost = merge(without(nights, pulses(recording, "binary_sensor.bedroom_1_presence")))
    assert 0.005 < sum(b - a for a, b in lost) / sum(b - a for a, b in nights) < 0.1


def test_phones_come_home_late():
    recording = simulate(replace(PERFECT, clues=Clues.PERSON))
    arrivals = [c.time for c in recording.changes if (c.entity, c.state) == ("person.anna", "home")]
    returns = [spell.end for spell in recording.labels if spell.area == AWAY]
    late = [any(20 * SECOND < a - time <= 5 * MINUTE for a in arrivals) for time in returns]
    assert sum(late) >= len(returns) - 1 > 2


def test_an_unsensed_room_is_still_used_and_a_couple_share_a_bedroom():
    recording = simulate(Scenario(unsensed=("bathroom",), couple=True, clues=Clues.NONE))
    assert "bathroom" not in {sensor.area for sensor in recording.home.sensors.values()}
    assert "bathroom" in {spell.area for spell in recording.labels}
    assert {s.area for s in recording.labels if s.activity is Activity.SLEEPING} == {"bedroom_1"}
    assert not any(clues.areas for clues in recording.home.residents.values())


def test_an_incident_is_hours_without_movement():
    fall = Incident("anna", PERFECT.at(2, 12), Activity.COOKING, 6 * HOUR)
    recording = simulate(replace(PERFECT, incidents=(fall,)))
    (spell,) = (spell for spell in recording.labels if spell.activity is None)
    assert (spell.area, spell.end - spell.start) == ("kitchen", 6 * HOUR)
    assert not any(spell.start + MINUTE < change.time < spell.end for change in recording.changes)


def test_it_starts_at_any_moment_in_any_zone_with_every_state():
    start = datetime.fromisoformat("2026-03-28T15:20:00+09:00")
    recording = simulate(replace(CROWD, start=start, time_zone="Europe/London", days=1.5))
    begin = start.timestamp() * SECOND
    assert {c.entity for c in recording.changes if c.time == begin} == recording.home.entities
    assert begin + 1.4 * DAY < recording.changes[-1].time <= begin + 1.5 * DAY


def test_the_command_writes_the_recording_and_overwrites_only_when_told(tmp_path):
    command = ["simulate", str(tmp_path), "--days=1", "--kit=bed", "--kit=stove", "--clues=person"]
    assert CliRunner().invoke(main, command).exit_code == 0
    scenario = Scenario(days=1, kit=frozenset({Kit.BED, Kit.STOVE}), clues=Clues.PERSON)
    assert read_recording(tmp_path) == simulate(scenario)
    assert "add --overwrite" in CliRunner().invoke(main, [*command, "--seed=1"]).stderr
    assert CliRunner().invoke(main, [*command, "--seed=1", "--overwrite"]).exit_code == 0
    assert read_recording(tmp_path) == simulate(replace(scenario, seed=1))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--unsensed attic", "the house has no 'attic'"),
        ("--time-zone Mars", "not a time zone"),
        ("--toddler --routine night_shift", "cannot work nights"),
        ("--residents 1 --routine student --routine retired", "more routines than residents"),
    ],
)
def test_an_impossible_scenario_is_refused(options, cause, tmp_path):
    result = CliRunner().invoke(main, ["simulate", str(tmp_path), *options.split()])
    assert result.exit_code == 1
    assert cause in result.stderr


@pytest.mark.parametrize("role", OTHER_ROLES)
def test_any_role_can_be_simulated_and_mostly_tells_of_someone_there(role, tmp_path):
    arguments = ["simulate", str(tmp_path), "--days", "4", "--walks", "--kit", role]
    assert CliRunner().invoke(main, [*arguments, "--routine", "home_worker"]).exit_code == 0
    recording = read_recording(tmp_path)
    home, there = recording.home, []
    for change in recording.changes:
        if change.entity in home.fitted(role) and BY_ROLE[role].read(change).on:
            near = (
                s
                for s in recording.labels
                if s.start - MINUTE / 4 < change.time < s.end + MINUTE / 4
            )
            there.append(home.sensors[change.entity].area in {spell.area for spell in near})
    assert len(there) > 5
    assert sum(there) > 0.8 * len(there)
