"""Listing and undoing corrections, and what a correction must leave alone."""

import asyncio

import pytest
from homeassistant.core import Context
from homeassistant.exceptions import ServiceValidationError, Unauthorized
from homeassistant.helpers import entity_registry as er

from custom_components.multiresident.const import DOMAIN

from .dialogs import add_activity
from .test_services import ANNA, BEN, ago


async def ask(house, action, context=None, **data):
    answer = await house.hass.services.async_call(
        DOMAIN, action, data, blocking=True, context=context, return_response=True
    )
    await house.idle()
    return answer


async def listed(house, context=None, **data):
    answer = await ask(house, "get_corrections", context, **data)
    return [each["correction_id"] for each in answer["corrections"]]


async def timelines(house, **period):
    return [await house.timeline(name, **period) for name in ("anna", "ben")]


def taught(house):
    """Return the areas with lessons, and whose each finished track is said to be."""
    engine = house.coordinator.engine
    names = [track.named for track in engine.tracks() if track.named]
    return [area for area in engine.home.areas if area in engine.recognizer.lessons], names


async def end_annas_track(house):
    await house.correct("anna", area="away")
    await house.stay("ben_bedroom", minutes=3)
    await ask(house, "undo_correction")
    assert "living_room" in [v.area for t in house.coordinator.engine.tracks() for v in t.visits]


async def test_corrections_are_listed_and_undone_in_any_order_after_a_restart(house):
    span = {"start": ago(minutes=3), "end": ago(minutes=1)}
    before = await timelines(house, **span)
    made = [
        await ask(house, "correct", resident=ANNA, area="living_room", activity="working", **span),
        await ask(house, "swap_residents", resident=ANNA, other=BEN, **span),
        await ask(house, "correct", resident=BEN, activity="eating", **span),
    ]
    working, swap, eating = (each["correction_id"] for each in made)
    await house.restart()

    first, second, _ = (await ask(house, "get_corrections"))["corrections"]
    assert first == {
        "correction_id": working,
        "made": "2026-01-05T18:03:54.000+01:00",
        "resident": "Anna",
        "resident_id": "anna_id",
        "other": None,
        "other_id": None,
        "past": True,
        "start": "2026-01-05T18:00:54.000+01:00",
        "end": "2026-01-05T18:02:54.000+01:00",
        "area": "Living room",
        "area_id": "living_room",
        "activity": "working",
        "built_in": "working",
        "estimate_lost": False,
    }
    assert (second["other"], second["area"], second["activity"]) == ("Ben", None, None)
    assert await listed(house, resident=BEN) == [swap, eating]
    assert await listed(house, start=span["end"]) == await listed(house, end=span["start"]) == []
    assert taught(house)[0] == ["living_room"]

    await ask(house, "undo_correction", correction_id=swap)
    await end_annas_track(house)
    assert taught(house) == (["living_room", "ben_bedroom"], ["anna_id"])
    assert await ask(house, "undo_correction") == {"correction_id": eating}
    await ask(house, "undo_correction", correction_id=working)
    assert taught(house) == ([], [])
    await house.restart()
    assert await timelines(house, **span) == before
    assert await listed(house) == []


@pytest.mark.parametrize(
    ("action", "data"),
    [
        ("correct", {"area": "kitchen", "activity": "eating"}),
        ("correct", {"area": "ben_bedroom"}),
        ("correct", {"activity": "housework"}),
        ("swap_residents", {"other": BEN}),
    ],
    ids=["elsewhere", "in the other's place", "activity", "swap"],
)
async def test_undoing_a_correction_of_the_present_puts_everyone_back(house, action, data):
    await house.stay("living_room", "ben_bedroom", minutes=3)  # Until the activities have settled.
    shown, start = house.shown(), ago(seconds=0)
    for restart in (False, True):
        await ask(house, action, resident=ANNA, **data)
        await house.wait(20)
        assert house.shown() != shown
        if restart:
            await house.restart()
        await ask(house, "undo_correction")

        assert house.shown() == shown
        for timeline, (area, activity) in zip(
            await timelines(house, start=start), shown.values(), strict=True
        ):
            assert [(s["area"], s["activity"]) for s in timeline["spells"]] == [(area, activity)]
        assert taught(house) == ([], [])
        assert "A correction" not in str(await house.call("explain", resident=ANNA))
        await house.wait(1)
    await end_annas_track(house)
    assert taught(house) == ([], [])


async def test_undoing_brings_back_the_correction_before_and_spares_a_later_one(house):
    first = await ask(house, "correct", resident=ANNA, area="kitchen", activity="housework")
    for undone, expected in (({}, ("Kitchen", "housework")), (first, ("Bathroom", "bathing"))):
        await house.wait(5)
        await house.correct("anna", area="bathroom", activity="bathing")
        await house.wait(5)
        await ask(house, "undo_correction", **undone)
        await house.wait(minutes=2)
        assert house.shown()["Anna"] == expected


async def test_an_own_activity_is_unlearned(house):
    await add_activity(house, "Gaming", "relaxing")
    await house.correct("anna", activity="gaming")
    await house.stay("living_room", "ben_bedroom", minutes=1)
    await ask(house, "undo_correction")
    await house.stay("living_room", "ben_bedroom", minutes=2)

    assert house.state(ANNA) != "gaming"
    assert (await house.timeline("anna"))["own_activities"] == {}


async def test_correcting_annas_room_leaves_ben_asleep(house):
    await house.move_to(house.coordinator.engine.time + 5 * 3_600_000)
    await house.correct("anna", area="living_room")
    await house.correct("ben", area="ben_bedroom")
    for _ in range(30):
        await house.stay("living_room", minutes=1)
        if house.state(BEN) == "sleeping":
            break
    await house.wait(minutes=10)
    await house.walk("ben_bedroom")  # He turns over.
    assert house.shown()["Ben"] == ("Ben bedroom", "sleeping")
    assert (await house.call("explain", resident=BEN))["confidence"] >= 0.95

    for area in ("ben_bedroom", "anna_bedroom", "kitchen", "away"):
        await house.correct("anna", area=area)
        assert house.shown()["Ben"] == ("Ben bedroom", "sleeping")
        await ask(house, "undo_correction")


async def test_a_past_spell_corrected_to_or_from_away_has_both_or_neither(house):
    span = {"start": ago(minutes=2), "end": ago(minutes=1)}
    for said, expected in (
        ({"area": "away"}, ("away", "away")),
        ({"activity": "working"}, (None, "working")),
        ({"activity": "away"}, ("away", "away")),
        ({"area": "kitchen"}, ("Kitchen", None)),
    ):
        await house.correct("anna", **said, **span)
        spells = (await house.timeline("anna", **span))["spells"]
        assert [(each["area"], each["activity"]) for each in spells] == [expected]


async def test_an_activity_leaves_her_where_she_is_or_asks_where(house):
    for move in (True, False):
        await house.correct("anna", activity="sleeping", move=move)
        assert house.shown()["Anna"] == ("Living room", "sleeping")

    with pytest.raises(ServiceValidationError, match="Anna is not known to be where") as error:
        await house.correct("anna", activity="personal_care", move=False)
    assert error.value.translation_placeholders["areas"] == "bathroom, anna_bedroom, ben_bedroom"
    assert house.shown()["Anna"] == ("Living room", "sleeping")

    await house.correct("anna", activity="cooking")
    assert house.shown()["Anna"] == ("Kitchen", "cooking")
    await house.correct("anna", activity="away", move=False)
    assert house.shown()["Anna"] == ("away", "away")


async def test_what_cannot_be_undone_is_refused_with_the_reason(house):
    with pytest.raises(ServiceValidationError, match="no correction to undo"):
        await house.call("undo_correction")
    made = await ask(house, "correct", resident=ANNA, activity="eating")
    # A template that came to nothing must not undo the latest.
    with pytest.raises(ServiceValidationError, match="No correction has the ID"):
        await house.call("undo_correction", correction_id="")

    calls = [house.call("reset_learning"), *(house.call("undo_correction", **made) for _ in "ab")]
    _, first, second = await asyncio.gather(*calls, return_exceptions=True)
    assert (first, second.translation_key) == (None, "unknown_correction")
    with pytest.raises(ServiceValidationError, match="in the years"):
        await ask(house, "get_corrections", start="0001-01-01T00:00")


async def test_a_user_lists_and_undoes_only_what_they_have_the_rights_to(
    house, hass_read_only_user
):
    user = Context(user_id=hass_read_only_user.id)
    annas = await ask(house, "correct", resident=ANNA, activity="eating")
    swap = await ask(house, "swap_residents", resident=ANNA, other=BEN)
    assert len(await listed(house, user)) == 2
    with pytest.raises(Unauthorized):
        await house.call("undo_correction", user, **annas)

    hass_read_only_user.mock_policy(
        {"entities": {"entity_ids": {ANNA: True, "sensor.anna_area": True}}}
    )
    assert await listed(house, user) == [annas["correction_id"]]
    for context, action, data in (
        (user, "get_corrections", {"resident": BEN}),
        (user, "undo_correction", {}),
        (user, "undo_correction", swap),
        (Context(user_id="deleted"), "get_corrections", {}),
    ):
        with pytest.raises(Unauthorized):
            await ask(house, action, context, **data)
    assert await ask(house, "undo_correction", user, **annas) == annas


async def test_a_renamed_sensor_still_names_her_and_disabled_ones_tell_nothing(house, hass):
    registry = er.async_get(hass)
    registry.async_update_entity(ANNA, new_entity_id="sensor.mum")
    await house.idle()
    await house.call("correct", resident=ANNA, activity="eating")
    assert house.state("sensor.mum") == "eating"

    registry.async_update_entity("sensor.mum", disabled_by=er.RegistryEntryDisabler.USER)
    assert (await house.timeline("anna"))["spells"]
    registry.async_update_entity("sensor.anna_area", disabled_by=er.RegistryEntryDisabler.USER)
    for action in ("get_timeline", "get_summary", "explain", "get_corrections"):
        with pytest.raises(ServiceValidationError, match="sensors of Anna are disabled"):
            await ask(house, action, resident=ANNA)
    assert await listed(house) == []
