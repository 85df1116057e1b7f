"""The websocket commands behind the dashboard card."""

from dataclasses import replace
from datetime import timedelta

import pytest
from homeassistant.auth.models import Group
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr
from homeassistant.util import dt as dt_util

from custom_components.multiresident.card.view import legible
from custom_components.multiresident.const import now, to_time
from custom_components.multiresident.engine.estimates import Spell
from custom_components.multiresident.engine.home import HOUR, MINUTE, SECOND, Activity, Resident

from .house import AREAS, FLAT

ANNA = ("sensor.anna_activity", "sensor.anna_area")


class Card:
    """A websocket connection that asks what the card asks."""

    def __init__(self, client):
        self._client = client
        self.homes = []
        self.loading = None

    async def ask(self, **message):
        await self._client.send_json_auto_id(message)
        while (answer := await self._client.receive_json())["type"] == "event":
            self.homes.append(answer["event"]["home"])
            self.loading = answer["event"].get("loading")
        return answer

    async def home(self):
        """Return the last home that has been sent."""
        await self.ask(type="ping")
        return self.homes[-1]

    async def day(self, days_ago=0):
        return (await self.ask(type="multiresident/day", days_ago=days_ago))["result"]

    async def why(self, resident):
        return await self.ask(type="multiresident/why", resident=resident)

    async def act(self, action, **data):
        return await self.ask(
            type="call_service",
            domain="multiresident",
            service=action,
            service_data=data,
            return_response=action == "explain",
        )


@pytest.fixture
def open_card(house, hass, hass_ws_client, hass_admin_user, hass_access_token):
    """Return a way to subscribe as a user who has all rights, or only some to some entities."""

    async def subscribe(rights=None):
        if rights is not None:
            group = Group(name="Lodgers", policy={"entities": {"entity_ids": rights}})
            hass_admin_user.groups = [group]
            hass_admin_user.invalidate_cache()
        card = Card(await hass_ws_client(hass, hass_access_token))
        assert (await card.ask(type="multiresident/subscribe"))["success"]
        return card

    return subscribe


def places(home):
    return {resident["name"]: resident["area"] for resident in home["residents"]}


async def test_the_home_is_sent_at_once_and_when_someone_moves(house, open_card):
    card = await open_card()
    home = await card.home()
    assert places(home) == {"Anna": "living_room", "Ben": "ben_bedroom"}
    assert {a["name"] for a in home["areas"] if a["people"]} == {"Living room", "Ben bedroom"}
    assert ["hall", "kitchen"] in home["edges"]
    assert home["notices"] == ["learning"]

    await house.correct("anna", area="kitchen")

    assert places(await card.home())["Anna"] == "kitchen"


async def test_an_area_is_occupied_on_the_card_just_when_its_entity_is_on(house, open_card):
    card = await open_card()
    for step in ("hall", "kitchen", "hall", "bathroom"):
        await house.walk(step)
        for area in (await card.home())["areas"]:
            state = house.state(f"binary_sensor.household_{area['id']}_occupancy")
            assert area["occupied"] is (state == "on")


async def test_guest_mode_is_a_notice(hass, open_card):
    card = await open_card()
    guests = {"entity_id": "switch.household_guest_mode"}
    await hass.services.async_call("switch", "turn_on", guests, blocking=True)
    assert "guest_mode" in (await card.home())["notices"]


async def test_a_subscription_outlives_a_reload(house, open_card):
    card = await open_card()

    await house.stop()
    assert await card.home() is None
    assert card.loading
    assert (await card.why("anna_id"))["error"]["code"] == "not_found"
    assert (await card.ask(type="multiresident/day", days_ago=0))["error"]["code"] == "not_found"

    await house.start()
    assert places(await card.home()).keys() == {"Anna", "Ben"}


async def test_a_disabled_entry_is_not_said_to_be_loading(house, hass, open_card):
    card = await open_card()
    entry = house.coordinator.entry.entry_id
    await hass.config_entries.async_set_disabled_by(entry, ConfigEntryDisabler.USER)
    assert (await card.home(), card.loading) == (None, False)


async def test_a_resident_whose_sensors_are_both_disabled_is_left_out(house, hass, open_card):
    await house.correct("anna", area="kitchen")
    for entity_id, shown in zip(ANNA, ({"Anna", "Ben"}, {"Ben"}), strict=True):
        disabler = er.RegistryEntryDisabler.USER
        er.async_get(hass).async_update_entity(entity_id, disabled_by=disabler)
        card = await open_card()
        assert places(await card.home()).keys() == shown
    day = await card.day()
    assert (day["spells"].keys(), day["corrections"]) == ({"ben_id"}, [])
    assert (await card.why("anna_id"))["error"]["code"] == "unauthorized"


@pytest.mark.parametrize("owner", [True, False], ids=["may read all", "may read only the two"])
async def test_the_card_and_the_actions_agree_on_a_deleted_sensor(hass, open_card, owner):
    card = await open_card(None if owner else dict.fromkeys(ANNA, True))
    device = er.async_get(hass).async_get(ANNA[0]).device_id
    for entity_id, shown in zip(ANNA, (owner, False), strict=True):
        er.async_get(hass).async_remove(entity_id)
        assert ("anna_id" in (await card.day())["spells"]) is shown
        assert (await card.why("anna_id"))["success"] is shown
        assert (await card.act("explain", resident=device))["success"] is shown


async def test_floors_go_from_the_top_down(bare_house, hass, hass_ws_client):
    floors = {area: "upstairs" if "bedroom" in area else "ground" for area in AREAS}
    del floors["bathroom"]
    await bare_house.install(replace(FLAT, floors=floors))
    for level, key in enumerate(("ground", "upstairs")):
        fr.async_get(hass).async_update(key, level=level)
    card = Card(await hass_ws_client(hass))
    await card.ask(type="multiresident/subscribe")

    home = await card.home()
    assert [floor["name"] for floor in home["floors"]] == ["Upstairs", "Ground"]
    assert {area["id"]: area["floor"] for area in home["areas"]} == floors | {"bathroom": None}


async def test_two_who_cannot_be_told_apart_are_each_drawn_once(bare_house, hass, hass_ws_client):
    await bare_house.install(replace(FLAT, residents={"anna": Resident(), "ben": Resident()}))
    await bare_house.stay("kitchen", "bathroom", minutes=15)
    card = Card(await hass_ws_client(hass))
    await card.ask(type="multiresident/subscribe")

    home = await card.home()
    assert places(home) == {"Anna": None, "Ben": None}
    assert {resident["map_area"] for resident in home["residents"]} == {"kitchen", "bathroom"}
    assert not any(area["unnamed"] for area in home["areas"])


async def test_the_card_is_told_just_where_an_activity_needs_no_move(open_card):
    card = await open_card()
    areas_for = (await card.home())["areas_for"]
    assert areas_for["cooking"] == ["kitchen"]
    for activity in ("cooking", "bathing", "working"):
        answer = await card.act("correct", resident=ANNA[0], activity=activity, move=False)
        assert answer["success"] is ("living_room" in areas_for[activity])


async def test_a_days_totals_are_those_of_the_timeline(house, open_card):
    await house.walk("hall", "kitchen")
    await house.stay("kitchen", minutes=10)
    totals = (await (await open_card()).day())["totals"]["anna_id"]
    timeline = await house.call("get_timeline", resident=ANNA[0])
    assert {key: round(time / SECOND) for key, time in totals.items()} == timeline["activities"]


async def test_a_correction_is_listed_on_the_days_that_it_is_about(house, open_card):
    card = await open_card()
    midnight, hour = dt_util.start_of_local_day(), timedelta(hours=1)
    await house.correct("anna", area="kitchen")
    await house.correct("anna", area="hall", start=midnight - hour, end=midnight + hour)
    before = await card.home()
    await house.correct("ben", area="bathroom", start=midnight - hour, end=midnight)

    assert (await card.home())["revision"] != before["revision"]
    listed = [[each["area"] for each in (await card.day(n))["corrections"]] for n in range(3)]
    assert listed == [["kitchen", "hall"], ["hall", "bathroom"], []]


async def test_the_reasons_leave_their_times_to_the_card(house, open_card):
    card = await open_card()
    await house.correct("anna", area="kitchen", activity="cooking")
    why = (await card.why("anna_id"))["result"]
    for subject, said in (("area", "Kitchen"), ("activity", "Cooking")):
        first = why[subject][0]
        assert first["text"].format(**first["names"], time="T") == f"A correction at T said {said}."
        assert first["time"] == now()


async def test_nothing_is_sent_after_unsubscribing(house, open_card):
    card = await open_card()
    assert (await card.ask(type="unsubscribe_events", subscription=1))["success"]
    await house.correct("anna", area="kitchen")
    assert places(await card.home())["Anna"] == "living_room"


async def test_a_day_runs_from_the_homes_midnight_to_the_present(open_card):
    card = await open_card()
    today, yesterday = await card.day(), await card.day(1)
    assert today["start"] == to_time(dt_util.start_of_local_day().timestamp()) == yesterday["end"]
    last = today["spells"]["anna_id"][-1]
    assert (last["area"], last["end"]) == ("living_room", now())
    assert yesterday["spells"] == {"anna_id": [], "ben_id": []}


async def test_the_day_on_which_the_clocks_go_forward_has_23_hours(house, open_card):
    card = await open_card()
    house.freezer.move_to("2026-03-29T12:00+02:00")
    day = await card.day()
    hours = [(time - day["start"]) / HOUR for time in (*day["ticks"], day["end"])]
    assert hours == [0, 5, 11, 17, 23]


@pytest.mark.parametrize("days_ago", [-1, 7, 740_000, "today"])
async def test_a_day_outside_the_week_is_refused(open_card, days_ago):
    answer = await (await open_card()).ask(type="multiresident/day", days_ago=days_ago)
    assert answer["error"]["code"] == "invalid_format"


async def test_a_user_sees_only_what_they_may_read(house, open_card):
    readable = (*ANNA, "sensor.ben_activity", "sensor.household_living_room_people")
    card = await open_card({entity: {"read": True} for entity in readable})

    home = await card.home()
    assert places(home) == {"Anna": "living_room"}
    counts = {area["id"]: area["people"] for area in home["areas"] if area["people"] is not None}
    assert counts == {"living_room": 1}
    assert {area["occupied"] for area in home["areas"]} == {None}
    assert (home["edges"], home["notices"]) == ([], [])
    await house.correct("ben", activity="relaxing")
    await house.call("swap_residents", resident=ANNA[0], other="sensor.ben_activity")
    day = await card.day()
    assert day["spells"].keys() == day["totals"].keys() == day["figures"].keys() == {"anna_id"}
    assert (day["corrections"], (await card.home())["revision"]) == ([], None)
    assert (await card.why("anna_id"))["success"]
    assert (await card.why("ben_id"))["error"]["code"] == "unauthorized"
    assert (await card.act("explain", resident=ANNA[0]))["success"]
    assert not (await card.act("explain", resident="sensor.ben_activity"))["success"]


async def test_a_user_is_not_told_when_someone_hidden_moves(house, open_card):
    card = await open_card({})
    await house.correct("ben", area="kitchen")
    await card.home()
    assert len(card.homes) == 1


@pytest.mark.parametrize("control", [True, False])
async def test_correcting_takes_the_right_to_control(house, open_card, control):
    rights = {"read": True, "control": True} if control else {"read": True}
    card = await open_card(dict.fromkeys(ANNA, rights))

    assert (await card.home())["residents"][0]["may_correct"] is control
    assert (await card.act("correct", resident=ANNA[0], area="kitchen"))["success"] is control
    assert (house.state("sensor.anna_area") == "Kitchen") is control
    swap = await card.act("swap_residents", resident=ANNA[0], other="sensor.ben_activity")
    assert not swap["success"]
    await house.correct("anna", area="hall")
    assert {each["may_undo"] for each in (await card.day())["corrections"]} == {control}


def test_a_walk_down_the_hall_is_not_drawn_unless_it_is_the_present():
    back = 10 * MINUTE + 20 * SECOND
    walking = Spell(HOUR, HOUR + SECOND, "hall", Activity.OTHER)
    spells = [
        Spell(0, 10 * MINUTE, "office", Activity.WORKING),
        Spell(10 * MINUTE, back, "hall", Activity.OTHER),
        Spell(back, HOUR, "office", Activity.WORKING),
        walking,
    ]
    assert legible(spells) == [Spell(0, HOUR, "office", Activity.WORKING), walking]


def test_a_corrected_spell_is_drawn_apart_however_short_and_like_its_neighbours():
    spells = [
        Spell(0, HOUR, "lounge", Activity.RELAXING),
        Spell(HOUR, HOUR + MINUTE, "lounge", Activity.RELAXING, correction="1"),
        Spell(HOUR + MINUTE, 4 * HOUR, "lounge", Activity.RELAXING),
    ]
    assert legible(spells) == spells
