"""Each blueprint's scoring, on cases worked out by hand."""

from dataclasses import replace

from multiresident_engine.home import DAY, HOUR, MINUTE, SECOND, Activity
from multiresident_training.benchmarks.automations import (
    activity_actions,
    care_check_in,
    goodnight,
    night_path,
    room_lights,
)
from multiresident_training.benchmarks.automations.care_check_in import Alert, Outcome
from multiresident_training.benchmarks.automations.households import HOUSEHOLDS, LENGTH, troubled
from multiresident_training.benchmarks.automations.nights import nights
from multiresident_training.benchmarks.automations.run import Run
from multiresident_training.recording import Label


def spans(*minutes):
    return [(round(start * MINUTE), round(end * MINUTE)) for start, end in minutes]


def life(resident, *spells):
    return [
        Label(resident, start * MINUTE, end * MINUTE, area, Activity(activity))
        for start, end, area, activity in spells
    ]


def test_a_timer_goes_off_on_someone_who_sits_still_and_burns_after_they_leave():
    sensed, used, end = spans((0, 1), (3, 4), (20, 21), (58, 59)), spans((0, 21)), HOUR
    lit = room_lights.timer(sensed, 5, end)
    assert lit == spans((0, 9), (20, 26), (58, 60))
    assert room_lights.tally(lit, used, sensed, end) == (1, 7 * MINUTE, 11 * MINUTE, 0, 4, 0)


def test_a_light_can_be_late_and_go_off_while_its_sensor_is_on():
    lit = [(SECOND, 5 * MINUTE), (10 * MINUTE + SECOND // 10, HOUR)]
    tally = room_lights.tally(lit, spans((10, 70)), spans((0, 6), (10, 11)), HOUR)
    assert (tally.late, tally.rises, tally.offs_while_sensed, tally.offs_on_someone) == (1, 2, 1, 0)


def test_a_meal_is_five_minutes_of_cooking_with_no_long_gap():
    meal, snack, missed = [(0, 3), (17, 20)], [(100, 102), (110, 112)], [(200, 210)]
    said = {1: "start", 4: "end", 18: "start", 22: "end", 50: "end", 101: "start", 150: "start"}
    notes = [(minute * MINUTE, text) for minute, text in said.items()]
    tally = activity_actions.tally(spans(*meal, *snack, *missed), notes)
    assert tally._asdict() == {"meals": 2, "started": 1, "starts": 2, "false": 1, "lone_ends": 1}


def test_a_night_trip_must_be_lit_by_the_first_detection_outside():
    anna = life(
        "anna",
        (0, 10, "bedroom", "relaxing"),
        (11, 15, "bathroom", "personal_care"),
        *(
            spell
            for start in (20, 120, 220, 320)
            for spell in (
                (start, start + 80, "bedroom", "sleeping"),
                (start + 81, start + 99, "bathroom", "personal_care"),
            )
        ),
    )
    out = list(night_path.absences(anna, "bedroom"))
    assert [absence.from_sleep for absence in out] == [False, True, True, True, True]
    lit = spans((11, 12), (50, 60), (100.5, 120), (202, 220))
    outside = [round(minute * MINUTE) for minute in (100.5, 200.5, 202, 300.5)]
    tally = night_path.tally(lit, out, outside, spans((0, 350)))
    assert tally._asdict() == {"trips": 3, "in_time": 1, "lit": 2, "false": 1}


def test_the_night_path_is_given_beds_before_motion_and_the_way_only_with_a_pet():
    def advised(kind):
        home = troubled(replace(HOUSEHOLDS[kind], days=0.1)).home
        chosen = night_path.advised(home, night_path.bedrooms(home)[0])
        return [sorted(key.rpartition(".")[2] for key in keys) for keys in chosen.values()]

    assert advised("couple-phones-beds") == [["anna_bed", "ben_bed"], []]
    assert advised("carer-and-pet") == [["bedroom_motion"], ["bathroom_motion", "hall_motion"]]


def test_goodnight_is_judged_by_the_last_to_settle():
    labels = [
        *life("anna", (0, 480, "bedroom", "sleeping")),
        *life(
            "ben",
            (0, 60, "living_room", "relaxing"),
            (60, 90, "bedroom", "relaxing"),
            (90, 480, "bedroom", "sleeping"),
        ),
    ]

    def tally(*minutes):
        times = [minute * MINUTE for minute in minutes]
        return goodnight.tally(times, labels, ["bedroom"], spans((0, 480), (1440, 1920)))

    assert tally(110)._asdict() == {"nights": 1, "once": 1, "in_time": 1, "awake": 0, "up": 0}
    assert tally(125) == (1, 1, 0, 0, 0)
    assert tally(70) == (1, 1, 0, 1, 0)
    assert tally(30, 110) == (1, 0, 0, 1, 1)


def test_alerts_are_tallied_against_what_went_wrong():
    alerts = [
        Alert(1 * DAY + HOUR, "bathroom", "inactive"),
        Alert(1 * DAY + 3 * HOUR, "no_movement", "inactive"),
        Alert(3 * DAY + HOUR, "no_movement", "sensors_down"),
        Alert(5 * DAY, "not_up", "inactive"),
        Alert(6 * DAY, "not_up", "cannot_tell"),
        Alert(7 * DAY, "not_up", "cannot_tell"),
    ]
    first, second, outage = ((day * DAY, day * DAY + LENGTH) for day in (1, 2, 3))
    outcome = Outcome(alerts, [first, second], [outage], 60 * DAY)
    cells = ["1 of 2", "1", "60 min", "0.5", "1.0", "1 of 1", "0 of 1"]
    assert list(care_check_in.tally([outcome])) == cells


def test_a_troubled_fortnight_has_each_incident_and_an_outage():
    scenario = replace(HOUSEHOLDS["alone"], days=14)
    recording = troubled(scenario)
    still = [spell.area for spell in recording.labels if spell.activity is None]
    assert still[:2] == ["bedroom", "kitchen"]
    assert len(still) == 3
    run = Run(recording, {care_check_in.TOPIC: [(0, "cannot_watch cannot_tell")]})
    assert (Outcome.of(run).declined, Outcome.of(run).alerts) == (True, [])
    ((start, end),) = Outcome.of(run).outages
    assert (start, end) == (scenario.at(11, 12), scenario.at(11, 18))
    during = [change for change in recording.changes if start <= change.time < end]
    assert {change.state for change in during} == {"unavailable"}
    assert {change.entity for change in during} == set(recording.home.sensors)
    assert nights(run, 21, 5)[0] == (scenario.at(0, 21), scenario.at(1, 5))
    assert (scenario.at(1, 21), scenario.at(2, 12)) not in nights(run, 21, 12)
