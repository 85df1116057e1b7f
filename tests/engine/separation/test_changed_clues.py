"""Changing one clue leaves the habits that it says nothing of."""

from dataclasses import replace

import pytest

from multiresident_engine.home import Resident
from multiresident_engine.separation import Separator

from .flat import FLAT, errand, live, lived, share

ANNA, BEN = FLAT.residents.values()
CHANGES = {
    "her room is his": (Resident(), Resident(areas=("bens", "annas"))),
    "her room is nobody's": (Resident(), BEN),
    "she moves in with him": (BEN, BEN),
    "he moves in with her": (ANNA, ANNA),
    "he gets a sensor": (ANNA, replace(BEN, sensors=("bens_bed",))),
    "he gets a phone": (ANNA, replace(BEN, person="person.ben")),
}


def changed(separator, anna, ben):
    return Separator(replace(FLAT, residents={"anna": anna, "ben": ben}), separator.dump())


@pytest.mark.parametrize("change", CHANGES)
def test_who_has_breakfast_stays_known_also_after_the_next_job(change):
    separator = changed(lived(20), *CHANGES[change])

    for _ in range(2):
        assert share(separator, "anna", "kitchen", 7.1) > 0.7
        assert share(separator, "ben", "kitchen", 19.1) > 0.7
        live(separator, [20], [])


def test_a_room_that_is_given_away_is_no_longer_the_habit_of_who_had_it():
    home = replace(FLAT, residents={"anna": Resident(areas=("annas", "lounge")), "ben": BEN})
    story = errand(7, "annas", "kitchen") + errand(19, "bens", "kitchen")
    separator = lived(20, home, story + errand(12, "annas", "lounge"))
    assert share(separator, "anna", "lounge", 12.1) > 0.75

    separator = live(changed(separator, ANNA, Resident(areas=("bens", "lounge"))), [20], [])

    assert share(separator, "anna", "lounge", 12.1) < 0.55
    assert share(separator, "anna", "kitchen", 7.1) > 0.75


def test_habits_outlast_the_only_clue():
    phones = {key: Resident(person=f"person.{key}") for key in FLAT.residents}
    separator = Separator(replace(FLAT, residents=phones))
    for day in range(20):
        for resident, hour in (("anna", 7), ("ben", 19)):
            separator.at_home({resident})
            live(separator, [day], errand(hour, "lounge", "kitchen"))

    separator = live(changed(separator, Resident(), Resident()), [20], [])

    assert share(separator, "anna", "kitchen", 7.1) > 0.75
