"""A composed household lives a possible life, and each setting does what it says."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from itertools import pairwise

import pytest

from multiresident_engine.home import AWAY, HOUR, MINUTE, SECOND, Activity, Kind, Role
from multiresident_training.composition import (
    Household,
    Member,
    Phone,
    Pir,
    Radar,
    compose,
    draw,
    read_source,
)
from multiresident_training.simulation import PLANS, Kit

PLAN = PLANS["bungalow"]
ANNA = Member(name="anna", bedroom="bedroom_2", desk="office", table="dining_room", den="office")
BEN = replace(ANNA, name="ben", bedroom="bedroom_3")
EXACT = Pir(hold=5, missed=0, false_per_day=0)
PAIR = Household(plan=PLAN, residents=(ANNA, BEN), pirs=dict.fromkeys(PLAN.areas, EXACT))


def with_pirs(**settings):
    return replace(PAIR, pirs=dict.fromkeys(PLAN.areas, replace(EXACT, **settings)))


def pulses(recording, entity):
    changes = [change for change in recording.changes if change.entity == entity]
    return [(a.time, b.time) for a, b in pairwise(changes) if a.state in ("on", "not_home")]


def spans(recording, **wanted):
    return [
        (spell.start, spell.end)
        for spell in recording.labels
        if all(getattr(spell, key) == value for key, value in wanted.items())
    ]


def total(some):
    return sum(end - start for start, end in some)


def overlap(some, others):
    return sum(max(min(b, d) - max(a, c), 0) for a, b in some for c, d in others)


def unexplained(recording):
    """Count the detections in an area where no resident is."""
    there = {area: spans(recording, area=area) for area in recording.home.areas}
    return sum(
        not any(start <= time <= end + SECOND for start, end in there[sensor.area])
        for entity, sensor in recording.home.sensors.items()
        if sensor.role is Role.MOTION
        for time, _ in pulses(recording, entity)
    )


def assert_complete(recording, household):
    for name in recording.home.residents:
        life = [spell for spell in recording.labels if spell.resident == name]
        assert (life[0].start, life[-1].end) == household.period
        for before, after in pairwise(life):
            assert before.end == after.start < after.end
            assert len(household.plan.routes[before.area][after.area]) <= 2


@pytest.mark.parametrize("seed", range(20))
def test_everyone_is_always_somewhere_and_moves_through_doorways(source, seed):
    household = draw(seed, residents=6 if seed == 0 else None, days=3)
    assert_complete(compose(source, household), household)


@pytest.mark.parametrize("start", ["2026-03-27T02:10", "2026-10-23T23:50"])
def test_the_truth_is_complete_when_the_clocks_change(source, start):
    household = replace(PAIR, start=datetime.fromisoformat(start), days=3.9)
    assert_complete(compose(source, household), household)


def test_a_real_recording_composes_too(shared):
    real = read_source(shared / "homes" / "single")
    for household in map(draw, range(10)):
        assert_complete(compose(real, household), household)


def test_the_seed_decides_the_recording_and_sensors_do_not_change_the_lives(source):
    recording = compose(source, PAIR)
    assert compose(source, PAIR) == recording
    assert compose(source, replace(PAIR, seed=1)).labels != recording.labels
    other = replace(with_pirs(hold=600), kit=frozenset(Kit), pets=True, guests=True)
    assert compose(source, other).labels == recording.labels


def test_stays_keep_their_lengths_and_no_two_residents_live_one_day_at_once(source):
    recording = compose(source, PAIR)
    real = [s.length for day in source.days for s in day if s.activity is Activity.COOKING]
    anna, ben = (spans(recording, resident=n, activity=Activity.COOKING) for n in ("anna", "ben"))
    kept = [any(abs(end - start - r) < SECOND for r in real) for start, end in anna]
    assert sum(kept) > 0.7 * len(kept)
    assert not any(abs(a - c) < HOUR and b - a == d - c for a, b in anna for c, d in ben)


def test_each_does_things_in_their_own_rooms(source):
    labels = compose(source, PAIR).labels
    areas = {(s.resident, s.activity, s.area) for s in labels if s.end - s.start > 5 * MINUTE}
    assert {a for _, doing, a in areas if doing is Activity.EATING} == {"dining_room"}
    assert {(name, a) for name, doing, a in areas if doing is Activity.SLEEPING} == {
        ("anna", "bedroom_2"),
        ("ben", "bedroom_3"),
    }
    assert "en_suite" not in {spell.area for spell in labels}


def test_walks_take_their_time_and_can_be_left_out_of_the_truth(source):
    household = replace(PAIR, crossing=(4, 5))
    walks = set(compose(source, household).labels)
    walks -= set(compose(source, replace(household, walks=False)).labels)
    assert len(walks) > 100
    assert all(4 * SECOND <= s.end - s.start <= 5 * SECOND and not s.activity for s in walks)


def test_a_commuter_is_out_on_weekdays(source):
    household = replace(PAIR, residents=(replace(ANNA, out=(9, 17)), BEN))
    out = spans(compose(source, household), resident="anna", area=AWAY)
    days = [[(household.at(day, 11), household.at(day, 16))] for day in range(7)]
    assert [overlap(out, day) == 5 * HOUR for day in days] == [True] * 5 + [False] * 2


def test_habits_last(source):
    ben = replace(BEN, cooks=0.1, shift=2, retreats=1)
    recording = compose(source, replace(PAIR, residents=(ANNA, ben), days=14))

    def time(name, **wanted):
        return total(spans(recording, resident=name, **wanted))

    def sleeps_late(name):
        mornings = [(PAIR.at(day, 8), PAIR.at(day, 9)) for day in range(14)]
        return overlap(spans(recording, resident=name, activity=Activity.SLEEPING), mornings)

    assert time("anna", activity=Activity.COOKING) > 3 * time("ben", activity=Activity.COOKING)
    assert time("ben", area="office") > 3 * time("anna", area="office")
    assert sleeps_late("ben") > 3 * sleeps_late("anna")


def shared_time(recording, **wanted):
    anna, ben = (spans(recording, resident=name, **wanted) for name in ("anna", "ben"))
    return overlap(anna, ben) / total(anna)


@pytest.mark.parametrize("activity", [Activity.EATING, Activity.AWAY])
def test_some_households_eat_and_go_out_together(source, activity):
    apart, joined = (compose(source, replace(PAIR, together=chance)) for chance in (0, 1))
    assert shared_time(joined, activity=activity) > shared_time(apart, activity=activity) + 0.1


def test_some_wait_for_the_bathroom(source):
    free, polite = (compose(source, replace(PAIR, takes_turns=turns)) for turns in (False, True))
    assert shared_time(polite, area="bathroom") < shared_time(free, area="bathroom") / 2


def test_exact_sensors_fire_only_where_someone_is(source):
    assert unexplained(compose(source, PAIR)) == 0


@pytest.mark.parametrize(
    "household",
    [
        with_pirs(false_per_day=2),
        with_pirs(spill=0.3),
        replace(PAIR, pets=True),
        replace(PAIR, guests=True, days=14),
    ],
    ids=["false detections", "spill", "pet", "guest"],
)
def test_each_trouble_adds_detections_that_are_no_residents(source, household):
    assert unexplained(compose(source, household)) > 20


@pytest.mark.parametrize("hold", [5, 60, 1200])
def test_a_pir_holds_and_movement_restarts_the_hold(source, hold):
    # A false detection at night is a lone trigger, so it shows the bare hold.
    recording = compose(source, with_pirs(hold=hold, false_per_day=5))
    on = pulses(recording, "binary_sensor.kitchen_motion")
    lengths = [end - start for start, end in on]
    assert hold * SECOND - 1 <= min(lengths) < (hold + 10) * SECOND < max(lengths)


def test_sensitivity_and_misses_change_what_a_pir_sees(source):
    def seen(area, **settings):
        return total(pulses(compose(source, with_pirs(**settings)), f"binary_sensor.{area}_motion"))

    dull, usual, keen = (seen("living_room", sensitivity=level) for level in (0.4, 1, 2.5))
    assert dull < usual < keen
    assert seen("hall", missed=1) < seen("hall", missed=0.3) < seen("hall")


def test_radars_lose_sleepers_each_at_its_own_rate_and_beds_do_not(source):
    radars = {"bedroom_2": Radar(loses_sleeper=600), "bedroom_3": Radar(loses_sleeper=36000)}
    recording = compose(source, replace(PAIR, radars=radars, kit=frozenset({Kit.BED})))

    def held(name, entity):
        nights = spans(recording, resident=name, activity=Activity.SLEEPING)
        return overlap(nights, pulses(recording, f"binary_sensor.{entity}")) / total(nights)

    assert held("anna", "bedroom_2_presence") < 0.8 < 0.95 < held("ben", "bedroom_3_presence")
    assert held("anna", "anna_bed") > 0.95
    assert recording.home.residents["anna"].sensors == ("binary_sensor.anna_bed",)


def test_the_door_opens_for_each_outing_and_a_phone_follows_unless_it_is_left_behind(source):
    phone = Phone(leaving=(60, 300), returning=(-90, 120), forgotten=0, drops_out=0)
    members = replace(ANNA, phone=phone), replace(BEN, phone=replace(phone, forgotten=1))
    recording = compose(source, replace(PAIR, residents=members))
    outings = spans(recording, resident="anna", area=AWAY)
    door = pulses(recording, "binary_sensor.front_door")
    for (left, back), (gone, home) in zip(outings, pulses(recording, "person.anna"), strict=True):
        assert MINUTE <= gone - left <= 5 * MINUTE
        assert -90 * SECOND <= home - back <= 2 * MINUTE
        assert all(any(a < time < b < a + MINUTE for a, b in door) for time in (left, back))
    assert outings
    assert not pulses(recording, "person.ben")


def test_drawn_homes_differ_as_real_ones_do():
    homes = [draw(seed) for seed in range(400)]
    assert homes[:5] == [draw(seed) for seed in range(5)]
    sizes = Counter(len(home.residents) for home in homes)
    assert (set(sizes), sizes.most_common(1)[0][0]) == ({1, 2, 3, 4}, 2)
    assert {len(home.plan.areas) for home in homes} == set(range(5, 12))
    assert len({home.plan.doorways for home in homes}) > 200
    assert all(set(home.plan.routes[AWAY]) == {AWAY, *home.plan.areas} for home in homes)
    assert {kind for home in homes for kind in home.plan.areas.values()} == set(Kind)
    holds = [pir.hold for home in homes for pir in home.pirs.values()]
    assert min(holds) == 5
    assert 1000 < max(holds) <= 1200
    assert sum(10 <= hold <= 180 for hold in holds) > 0.8 * len(holds)
    for has in (
        lambda home: home.radars,
        lambda home: home.pets,
        lambda home: home.guests,
        lambda home: home.together,
        lambda home: Kit.EXIT not in home.kit,
        lambda home: set(home.plan.areas) - {*home.pirs, *home.radars},
        lambda home: not any(member.phone for member in home.residents),
        lambda home: not any(member.areas for member in home.residents),
    ):
        assert 0.05 < sum(bool(has(home)) for home in homes) / len(homes) < 0.45
