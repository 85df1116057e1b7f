from dataclasses import replace

import pytest

from multiresident_engine.home import Home, Kind, Resident, Role, Sensor, Sign
from multiresident_engine.separation import Advice, Clue, Outlook, advise

from .flat import CLUELESS, FLAT

BOTH = ("anna", "ben")
COUPLE = Home(
    time_zone="UTC",
    residents=dict.fromkeys(BOTH, Resident(areas=("bedroom",))),
    areas={"bedroom": Kind.BEDROOM, "lounge": Kind.LIVING},
    sensors={area: Sensor(area, Role.MOTION) for area in ("bedroom", "lounge")},
)


@pytest.mark.parametrize(
    "residents",
    [
        FLAT.residents,
        {"anna": Resident()},
        {"anna": Resident(areas=("annas",)), "ben": Resident()},
        {"anna": Resident(tracker="sensor.a"), "ben": Resident(tracker="sensor.b")},
    ],
    ids=["own rooms", "alone", "by elimination", "room trackers"],
)
def test_a_home_that_needs_no_more_clues(residents):
    assert advise(replace(FLAT, residents=residents)) == Advice(Outlook.GOOD)


def test_an_unclaimed_bedroom_is_the_best_clue():
    assert advise(CLUELESS) == Advice(Outlook.NONE, Clue.AREA, "anna", "annas", BOTH)


def test_a_couple_with_one_bedroom_is_told_of_phones_and_then_of_signs():
    assert advise(COUPLE) == Advice(Outlook.NONE, Clue.PERSON, "anna", None, BOTH)
    phones = {key: replace(r, person=f"person.{key}") for key, r in COUPLE.residents.items()}
    assert advise(replace(COUPLE, residents=phones)) == Advice(
        Outlook.PARTIAL, Clue.SIGN, "anna", "lounge", BOTH
    )

    def with_sign(area):
        anna = replace(phones["anna"], signs=(Sign("tablet", "on", area),))
        return advise(replace(COUPLE, residents=phones | {"anna": anna}))

    assert with_sign("bedroom") == Advice(Outlook.PARTIAL, Clue.SIGN, "anna", "lounge", BOTH)
    assert with_sign("lounge") == Advice(Outlook.GOOD)


def test_a_couple_with_a_sensor_on_each_side_of_the_bed_is_told_to_name_them():
    sides = dict.fromkeys(("left", "right"), Sensor("bedroom", Role.BED))
    phones = {key: replace(r, person=f"person.{key}") for key, r in COUPLE.residents.items()}
    advice = advise(replace(COUPLE, residents=phones, sensors=COUPLE.sensors | sides))
    assert (advice.clue, advice.area) == (Clue.SENSOR, "bedroom")


def test_an_office_of_ones_own_helps_and_is_not_enough():
    home = replace(
        COUPLE,
        residents={"anna": Resident(areas=("office",)), "ben": Resident()},
        areas={**COUPLE.areas, "office": Kind.OFFICE},
        sensors=COUPLE.sensors | {"office": Sensor("office", Role.MOTION)},
    )
    assert advise(home) == Advice(Outlook.PARTIAL, Clue.PERSON, "anna", None, BOTH)


def test_a_room_without_a_sensor_is_no_clue():
    sensors = {key: s for key, s in FLAT.sensors.items() if s.area not in ("annas", "bens")}
    assert advise(replace(FLAT, sensors=sensors)).outlook is Outlook.NONE


def test_only_those_who_are_alike_are_confused():
    home = replace(FLAT, residents={"cleo": Resident(areas=("annas",))} | CLUELESS.residents)
    assert advise(home) == Advice(Outlook.PARTIAL, Clue.AREA, "anna", "bens", BOTH)


def test_learned_habits_help_but_do_not_replace_a_clue():
    assert advise(COUPLE, learned=True) == Advice(Outlook.PARTIAL, Clue.PERSON, "anna", None, BOTH)
