"""What sort of thing a device is, by its model, its integration and the entities that it has."""

from .entity import Device
from .words import has

_RADAR_WORDS = "mmwave mm_wave millimeter microwave radar 24ghz 24g 5_8g* 10g"
"""These outweigh a PIR's words, as in "Radar human presence motion sensor"."""
_PIR_MODELS = (
    "rtcgq0* rtcgq11lm rtcgq13lm rtcgq14lm rtcgq15lm sensor_motion* snzb_03* ms01 sml00* e1525 "
    "e1745 e2134 motion_sensor ts0202 ih012* zg_204zl pir"
)
_RADAR_MODELS = (
    "rtczcgq* motion_ac01 sensor_occupy fp1* fp2 fp300 ps_s02* snzb_06* zy_m100* ts0225 mtg* "
    "zg_204zm zg_205* ld24* msr mtr r_pro presence breath*"
)
_RANGING = "target_distance detection_distance* maximum_range max_range radar mmwave"
"""A radar's entities. Tuya sells radars and PIRs under one model, and only these differ."""
_SILENT_MOTION = "sml00* snzb_03p"

_APPLIANCE_PLATFORMS = "home_connect miele lg_thinq smartthinq_sensors whirlpool midea ge_home hon"

_UNRELATED_PLATFORMS = (
    "surepetcare petkit petlibro litterrobot tractive "
    "tesla* tessie volvo* renault subaru starline bmw* kia_uvo mbapi* audiconnect volkswagen* "
    "myskoda fordpass toyota* polestar* traccar* wallbox keba easee zaptec tankerkoenig "
    "bambu_lab dremel_3d_printer prusalink octoprint moonraker "
    "huum saunum tolo fumis"
)
_UNRELATED_MODELS = "flap feeder litter* fountain printer *doorbell"
_UNRELATED_ENTITIES = (
    "odometer mileage tire tyre trunk tailgate nozzle extruder hotend print_progress litter feeding"
)
_NOT_DOOR_MODELS = "window_handle gate sleeping_pad security_keypad"
_OUTDOOR_MODELS = "outdoor sml002 sml004 floodlight"
_CARRIED_MODELS = "arrival fob stss_pres keypad"
"""Their presence is that of a key ring, or of a hand held close."""


def is_pir(device: Device) -> bool:
    """Return whether a device is known to sense movement only."""
    return has(_PIR_MODELS, device.model) and not (
        has(_RADAR_WORDS, device.model) or has("human_presence", device.model)
    )


def is_radar(device: Device) -> bool:
    """Return whether a device is known to have a radar."""
    known = f"{_RADAR_WORDS} {_RADAR_MODELS}"
    return has(known, f"{device.model}_{device.platform}") and not is_pir(device)


def ranges(device: Device) -> bool:
    """Return whether a device deals in distances, as a radar does."""
    return has(_RANGING, device.names)


def has_silent_motion(device: Device) -> bool:
    """Return whether ZHA gives a PIR a motion entity that never fires, beside its occupancy."""
    return has(_SILENT_MOTION, device.model)


def has_no_door(device: Device) -> bool:
    """Return whether what a device shows as a door or an opening is something else.

    ZHA shows so the command that a device sends to lights, and a thermostat a sudden draught.
    """
    commands = {"motion", "occupancy", "light", "switch", "cover"}
    return (
        (device.platform == "zha" and not device.classes.isdisjoint(commands))
        or ("climate" in device.classes and not is_appliance(device))
        or has(_NOT_DOOR_MODELS, device.model)
    )


def is_appliance(device: Device) -> bool:
    """Return whether a device is a household appliance, whose door leads nowhere."""
    return has(_APPLIANCE_PLATFORMS, device.platform)


def is_unrelated(device: Device) -> bool:
    """Return whether a device is a car, a pet's, a printer or the like: its doors are no home's."""
    return (
        has(_UNRELATED_PLATFORMS, device.platform)
        or has(_UNRELATED_MODELS, device.model)
        or has(_UNRELATED_ENTITIES, device.names)
    )


def watches_a_room(device: Device) -> bool:
    """Return whether what a device sees is indoors, and around it."""
    # A Zigbee thermostat's occupancy is most often the mode that its schedule has set.
    is_mode = "climate" in device.classes and device.platform in ("mqtt", "zha")
    return not (is_mode or has(f"{_OUTDOOR_MODELS} {_CARRIED_MODELS}", device.model))
