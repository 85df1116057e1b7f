"""A home in a test `hass`, and ways to live in it."""

from dataclasses import asdict
from datetime import timedelta
from pathlib import Path

from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import floor_registry as fr
from homeassistant.helpers import issue_registry as ir
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import (
    MockConfigEntry,
    async_fire_time_changed_exact,
    async_mock_service,
)

from custom_components.multiresident.const import DOMAIN, NAME, now, to_datetime
from custom_components.multiresident.engine.home import (
    DAY,
    SECOND,
    Home,
    Kind,
    Resident,
    Role,
    Sensor,
    Sign,
)
from custom_components.multiresident.engine.storage.parts import Part

AREAS = {
    "hall": Kind.HALL,
    "living_room": Kind.LIVING,
    "kitchen": Kind.KITCHEN,
    "bathroom": Kind.BATHROOM,
    "anna_bedroom": Kind.BEDROOM,
    "ben_bedroom": Kind.BEDROOM,
}
FLAT = Home(
    time_zone="Europe/Berlin",
    residents={"anna": Resident(areas=("anna_bedroom",)), "ben": Resident(areas=("ben_bedroom",))},
    areas=AREAS,
    sensors={f"binary_sensor.{area}_motion": Sensor(area, Role.MOTION) for area in AREAS}
    | {"binary_sensor.front_door": Sensor("hall", Role.EXIT)},
    neighbours=tuple(("hall", area) for area in AREAS if area != "hall"),
)

ROUNDING = timedelta(microseconds=100)
LONGEST_STEP = 3 * 3600
"""Seconds by which time is moved at once. The engine catches up with the minutes between."""


def title(key):
    return key.replace("_", " ").capitalize()


class House:
    """Areas are named after their keys, and residents too: `anna` has `sensor.anna_area`."""

    def __init__(self, hass, freezer):
        self.hass, self.freezer = hass, freezer
        self.entry = None
        self.folder = Path(hass.config.path(".storage", DOMAIN))

    def furnish(self, home):
        """Register a home's areas and sensors, and return the entry that describes it."""
        hass, registry = self.hass, er.async_get(self.hass)
        for area in home.areas:
            ar.async_get(hass).async_get_or_create(title(area))
        floors = fr.async_get(hass)
        for area, name in home.floors.items():
            floor = floors.async_get_floor(name) or floors.async_create(title(name))
            ar.async_get(hass).async_update(area, floor_id=floor.floor_id)
        keys = {}
        for entity_id, sensor in home.sensors.items():
            domain, name = entity_id.split(".")
            state = hass.states.get(entity_id)
            hass.states.async_remove(entity_id)  # Or the registry would take it for another's.
            registry.async_get_or_create(domain, "test", name, suggested_object_id=name)
            keys[entity_id] = registry.async_update_entity(entity_id, area_id=sensor.area).id
            hass.states.async_set(
                entity_id, state.state if state else "off", state and state.attributes
            )

        def given(fields):
            return {name: value for name, value in fields.items() if value is not None}

        def stored(sign):
            entity = keys.get(sign.entity, sign.entity)
            said = {"attribute": sign.attribute, "area": sign.area, "activity": sign.activity}
            return given({"entity_id": entity, "states": [sign.state], **said})

        return MockConfigEntry(
            domain=DOMAIN,
            title=NAME,
            options={
                "sensors": {
                    keys[e]: given(
                        {"entity_id": e, "role": str(s.role), "above": s.above, "rise": s.rise}
                        | {"inverted": s.inverted or None}
                    )
                    for e, s in home.sensors.items()
                },
                "kinds": {area: str(kind) for area, kind in home.areas.items()},
                "neighbours": [list(pair) for pair in home.neighbours],
                "pets": home.pets,
                "vacuums": list(home.vacuums),
            },
            subentries_data=[
                {
                    "subentry_id": f"{name}_id",
                    "subentry_type": "resident",
                    "title": title(name),
                    "unique_id": None,
                    "data": given(
                        asdict(clues)
                        | {"sensors": [keys[e] for e in clues.sensors]}
                        | {"signs": [*map(stored, clues.signs)] or None}
                    ),
                }
                for name, clues in home.residents.items()
            ],
        )

    async def install(self, home, **options):
        self.entry = self.furnish(home)
        self.entry.add_to_hass(self.hass)
        self.hass.config_entries.async_update_entry(
            self.entry, options=self.entry.options | options
        )
        await self.start()

    async def start(self):
        await self.hass.config_entries.async_setup(self.entry.entry_id)
        await self.idle()

    async def stop(self):
        assert await self.hass.config_entries.async_unload(self.entry.entry_id)

    async def settle_in(self):
        """Have Ben stir in his bedroom, and Anna go from hers to the living room."""
        await self.wait(10)
        for _ in range(3):
            await self.walk("ben_bedroom", "anna_bedroom")
        await self.walk("hall", "living_room", "ben_bedroom", "living_room", "ben_bedroom")
        await self.stay("living_room", "ben_bedroom", minutes=3)

    async def idle(self):
        await self.hass.async_block_till_done(wait_background_tasks=True)

    async def move_to(self, time):
        """Set the clock to one of the engine's times, and run what is due."""
        self.freezer.move_to(to_datetime(time))
        async_fire_time_changed_exact(self.hass, to_datetime(time) + ROUNDING)
        await self.idle()

    async def wait(self, seconds=0, **more):
        end = now() + round(timedelta(seconds=seconds, **more).total_seconds() * SECOND)
        while now() < end:
            await self.move_to(min(end, now() + LONGEST_STEP * SECOND))

    async def watch(self, hours):
        """Wait in steps of which the engine skips no minute, so that sensors are reviewed."""
        for _ in range(round(2 * hours)):
            await self.wait(minutes=30)

    async def set(self, entity_id, state, **attributes):
        before = self.hass.states.get(entity_id)
        self.hass.states.async_set(
            entity_id, state, (before.attributes if before else {}) | attributes
        )
        await self.idle()

    async def pulse(self, entity_id, seconds=3):
        await self.set(entity_id, "on")
        await self.wait(seconds)
        await self.set(entity_id, "off")

    async def walk(self, *areas):
        """Trip each area's motion sensor in turn, four seconds apart."""
        for area in areas:
            await self.pulse(f"binary_sensor.{area}_motion")
            await self.wait(1)

    async def stay(self, *areas, minutes):
        """Trip each area's motion sensor once a minute."""
        for _ in range(minutes):
            for area in areas:
                await self.pulse(f"binary_sensor.{area}_motion")
                await self.wait(60 / len(areas) - 3)

    async def call(self, action, context=None, **data):
        """Run one of the integration's actions, and return its response if it has one."""
        answers = action.startswith("get_") or action == "explain"
        return await self.hass.services.async_call(
            DOMAIN, action, data, blocking=True, context=context, return_response=answers
        )

    async def correct(self, resident, **data):
        await self.call("correct", resident=f"sensor.{resident}_activity", **data)
        await self.idle()

    async def timeline(self, resident, **period):
        return await self.call("get_timeline", resident=f"sensor.{resident}_area", **period)

    async def restart(self):
        await self.stop()
        await self.start()

    async def listen(self, *triggers):
        """Automate on some (name, options), and return a list that fills with their variables."""
        calls = async_mock_service(self.hass, "test", "fired")
        fields = ("platform", "resident", "activity", "area", "area_id")
        automation = {
            "mode": "parallel",
            "triggers": [{"trigger": f"{DOMAIN}.{n}", "options": o} for n, o in triggers],
            "actions": {
                "action": "test.fired",
                "data": {f: f"{{{{ trigger.{f} | default(None) }}}}" for f in fields},
            },
        }
        assert await async_setup_component(self.hass, "automation", {"automation": automation})
        assert self.hass.states.async_all("automation")[0].state == "on"
        return calls

    async def listen_to_everything(self):
        activities = self.hass.states.get("sensor.anna_activity").attributes["options"]
        subjects = {"activity": activities, "area": list(self.coordinator.config.home.areas)}
        names = {"activity": ("activity_started", "activity_ended")}
        names["area"] = ("entered_area", "left_area")
        return await self.listen(
            *(
                (name, {"resident": resident, subject: values})
                for subject, values in subjects.items()
                for name in names[subject]
                for resident in (None, "sensor.anna_area", "sensor.ben_area")
            )
        )

    def state(self, entity_id):
        return self.hass.states.get(entity_id).state

    def shown(self):
        """Return each resident's area and activity."""
        names = self.coordinator.config.resident_names.values()
        return {
            name: tuple(self.state(f"sensor.{name.lower()}_{s}") for s in ("area", "activity"))
            for name in names
        }

    def issues(self):
        return [i for i in ir.async_get(self.hass).issues.values() if i.domain == DOMAIN]

    async def captured(self, entity_id, attribute=None):
        """Return today's captured states of an entity, or of one of its attributes."""
        coordinator = self.coordinator
        key = Sign(coordinator.config.keys[entity_id], "", attribute=attribute).source
        await coordinator.async_save()
        today = now() // DAY * DAY
        changes = await self.hass.async_add_executor_job(coordinator.capture.read, today, now() + 1)
        return [change.state for change in changes if change.entity == key]

    def learned(self):
        """Return all that has been learned, only to compare with what was before."""
        return self.coordinator.engine.dump(Part.LEARNED)

    def key(self, entity_id):
        return er.async_get(self.hass).async_get(entity_id).id

    @property
    def coordinator(self):
        return self.entry.runtime_data
