"""The actions."""

from datetime import timedelta

import pytest
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.util import dt as dt_util

from .dialogs import add_activity

ANNA, BEN = "sensor.anna_activity", "sensor.ben_activity"


def ago(**delta):
    return (dt_util.now() - timedelta(**delta)).isoformat()


async def test_a_correction_shows_at_once(house):
    await house.correct("anna", area="kitchen", activity="eating")

    assert house.shown()["Anna"] == ("Kitchen", "eating")


async def test_a_correction_of_the_past_changes_the_timeline_and_not_the_present(house):
    await house.stay("living_room", "ben_bedroom", minutes=5)
    span = {"start": ago(minutes=4), "end": ago(minutes=2)}
    await house.correct("anna", area="kitchen", activity="cooking", **span)

    timeline = await house.call("get_timeline", resident=ANNA, **span)
    assert timeline["activities"] == {"cooking": 120}
    assert house.state("sensor.anna_area") == "Living room"


async def test_residents_are_swapped(house):
    await house.call("swap_residents", resident=ANNA, other=BEN)

    assert house.state("sensor.anna_area") == "Ben bedroom"
    assert house.state("sensor.ben_area") == "Living room"


async def test_the_timeline_has_spells_and_totals_without_a_recorder(house):
    await house.correct("anna", area="kitchen", activity="cooking")
    await house.stay("kitchen", minutes=2)
    await house.correct("anna", activity="away")
    await house.wait(60)

    timeline = await house.call("get_timeline", resident=ANNA, start=ago(minutes=3))

    first, *_, last = timeline["spells"]
    assert (first["area"], first["area_id"], first["activity"]) == ("Kitchen", "kitchen", "cooking")
    assert (last["area"], last["area_id"], last["activity"]) == ("away", None, "away")
    assert dt_util.parse_datetime(last["end"]) == dt_util.now()
    assert timeline["areas"] == {"kitchen": 120, "away": 60}
    assert timeline["activities"] == {"cooking": 120, "away": 60}
    assert (await house.call("get_timeline", resident=ANNA))["areas"]["living_room"] > 120


async def test_an_estimate_is_explained_by_name(house):
    answer = await house.call("explain", resident=BEN)

    assert (answer["area"], answer["area_id"]) == ("Ben bedroom", "ben_bedroom")
    assert answer["confidence"] >= 0.8
    assert "Ben bedroom is mostly Ben's." in answer["reasons"]
    assert any("ben bedroom motion fired at 18:03" in r for r in answer["reasons"])


async def test_an_activity_is_explained_by_its_name(house):
    await add_activity(house, "Piano", "relaxing")
    for activity, name in (("personal_care", "Personal care"), ("piano", "Piano")):
        await house.correct("anna", activity=activity)
        answer = await house.call("explain", resident=ANNA)
        assert answer["activity_reasons"] == [f"A correction at 18:03 said {name}."]


async def test_a_short_spell_corrected_to_match_its_neighbours_can_be_corrected_back(house):
    await house.stay("living_room", "ben_bedroom", minutes=12)
    await house.correct("anna", area="living_room", activity="relaxing", start=ago(minutes=12))
    short = {"start": ago(minutes=8), "end": ago(minutes=5)}
    await house.correct("anna", activity="eating", **short)
    before = await house.timeline("anna", start=ago(minutes=12))

    await house.correct("anna", activity="relaxing", **short)
    _, spell, _ = (await house.timeline("anna", start=ago(minutes=12)))["spells"]
    await house.correct("anna", activity="eating", start=spell["start"], end=spell["end"])

    assert await house.timeline("anna", start=ago(minutes=12)) == before


async def test_two_residents_exchange_a_past_spell_and_can_exchange_it_back(house):
    await house.stay("living_room", "ben_bedroom", minutes=5)
    span = {"start": ago(minutes=4), "end": ago(minutes=2)}
    anna, ben = [await house.timeline(name, **span) for name in ("anna", "ben")]

    for expected in ([ben, anna], [anna, ben]):
        await house.call("swap_residents", resident=ANNA, other=BEN, **span)
        await house.restart()
        assert [await house.timeline(name, **span) for name in ("anna", "ben")] == expected
        assert house.state("sensor.anna_area") == "Living room"


async def test_an_activity_and_then_an_area_both_stand(house):
    await house.correct("anna", activity="working")
    await house.wait(5)
    await house.correct("anna", area="kitchen")
    await house.wait(minutes=2)

    assert house.shown()["Anna"] == ("Kitchen", "working")


async def test_the_first_correction_outlasts_a_thousand_more(house):
    first = {"start": ago(minutes=3), "end": ago(minutes=2)}
    await house.correct("anna", area="kitchen", activity="cooking", **first)
    for _ in range(1000):
        await house.correct("ben", activity="working", start=ago(minutes=1))
    await house.restart()

    assert len(house.coordinator.engine.corrections) == 1001
    assert (await house.timeline("anna", **first))["activities"] == {"cooking": 60}


@pytest.mark.parametrize("relearn", [{}, {"relearn": False}], ids=["by default", "forget all"])
async def test_a_reset_keeps_corrections_and_timeline_unless_told_and_fires_nothing(house, relearn):
    await house.wait(hours=25)
    await house.correct("anna", activity="working", start=ago(minutes=3))
    before = (await house.timeline("anna"))["spells"]
    calls = await house.listen_to_everything()

    await house.call("reset_learning", **relearn)
    await house.idle()
    await house.restart()

    assert len(house.coordinator.engine.corrections) == (0 if relearn else 1)
    assert (await house.timeline("anna"))["spells"] == ([] if relearn else before)
    assert house.state("sensor.anna_area") == "unknown"
    assert house.state("sensor.household_status") == "learning"
    assert not calls


async def test_bad_input_is_refused_with_the_reason(house):
    cooking = {"resident": ANNA, "activity": "cooking"}
    for action, data, reason in (
        ("correct", {"resident": ANNA}, "Give an area, an activity or both"),
        ("correct", {"resident": ANNA, "area": "attic"}, "attic is not one of the areas"),
        ("correct", cooking | {"area": "away"}, "both away and at home"),
        ("correct", cooking | {"end": ago(hours=1)}, "needs a start"),
        ("correct", cooking | {"start": ago(hours=1), "end": ago(hours=2)}, "must be before"),
        ("correct", cooking | {"start": ago(hours=1), "end": ago(hours=-1)}, "Only the past"),
        ("correct", cooking | {"resident": "sensor.household_status"}, "is not a resident"),
        ("correct", cooking | {"start": ago(days=365)}, "Only the last 14 days"),
        ("swap_residents", {"resident": ANNA, "other": BEN, "start": ago(days=15)}, "last 14"),
        ("explain", {"resident": "Zoe"}, "Zoe is not a resident"),
        ("swap_residents", {"resident": ANNA, "other": "sensor.anna_area"}, "two different"),
    ):
        with pytest.raises(ServiceValidationError, match=reason):
            await house.call(action, **data)
    assert house.coordinator.engine.corrections == []

    await house.stop()
    with pytest.raises(ServiceValidationError, match="not running"):
        await house.call("correct", **cooking)


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
async def test_a_time_at_either_end_of_the_calendar_is_refused(house, day):
    for action, data in (
        ("get_timeline", {}),
        ("get_corrections", {}),
        ("correct", {"area": "kitchen"}),
        ("swap_residents", {"other": BEN}),
    ):
        for time in (f"{day}T00:00", f"{day}T00:00+14:00", f"{day}T23:59-12:00"):
            for times in ({"start": time}, {"start": ago(hours=1), "end": time}):
                with pytest.raises(ServiceValidationError, match="in the years 1900 to 2999"):
                    await house.call(action, resident=ANNA, **data, **times)
    for period in ("day", "week"):
        with pytest.raises(ServiceValidationError):
            await house.call("get_summary", resident=ANNA, date=day, period=period)


async def test_the_widest_period_that_is_allowed_gets_only_what_was_observed(house):
    widest = {"start": "1900-01-01T00:00", "end": "2999-12-31T23:59"}
    spells = (await house.timeline("anna", **widest))["spells"]
    assert spells[0]["start"] >= ago(minutes=4)
    assert dt_util.parse_datetime(spells[-1]["end"]) == dt_util.now()
    for end in ("1900-01-01T00:00", "2999-12-31T23:59"):
        assert (await house.timeline("anna", end=end))["spells"] == []
    week = await house.call("get_summary", resident=ANNA, date="1900-01-01", period="week")
    assert week["activities"].keys() == {"unknown"}


async def test_months_later_there_is_what_was_observed_and_nothing_for_the_time_between(house):
    observed = {"start": ago(minutes=2), "end": ago(minutes=1)}
    await house.correct("anna", activity="housework", **observed)
    await house.stop()
    house.freezer.tick(timedelta(days=100))
    await house.start()

    assert (await house.timeline("ben", **observed))["areas"] == {"ben_bedroom": 60}
    assert (await house.timeline("anna", **observed))["activities"] == {"housework": 60}
    between = await house.timeline("anna", start=ago(days=51), end=ago(days=50))
    week = await house.call("get_summary", resident=ANNA, date=ago(days=50)[:10], period="week")
    assert between["areas"].keys() == week["areas"].keys() == {"unknown"}
    assert (week["sleep"], week["time_away"], week["night_trips"]) == (None, None, None)
    assert len((await house.call("get_corrections"))["corrections"]) == 1


async def test_a_user_needs_the_rights_to_a_residents_entities(house, hass_read_only_user):
    user = Context(user_id=hass_read_only_user.id)
    assert await house.call("explain", user, resident=BEN)
    with pytest.raises(Unauthorized):
        await house.call("correct", user, resident=ANNA, activity="eating")

    hass_read_only_user.mock_policy(
        {"entities": {"entity_ids": {ANNA: True, "sensor.anna_area": True}}}
    )
    await house.call("correct", user, resident=ANNA, activity="eating")
    for context, action, data in (
        (user, "get_timeline", {"resident": BEN}),
        (user, "swap_residents", {"resident": ANNA, "other": BEN}),
        (user, "reset_learning", {}),
        (Context(user_id="deleted"), "explain", {"resident": ANNA}),
    ):
        with pytest.raises(Unauthorized):
            await house.call(action, context, **data)
