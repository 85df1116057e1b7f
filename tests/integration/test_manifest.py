"""The manifest, translations, icons and descriptions agree with each other and with the code."""

import ast
import json
import re
import tomllib
from pathlib import Path

import pytest
import yaml
from homeassistant import components
from homeassistant.helpers import condition as condition_helper
from homeassistant.helpers import service as service_helper
from homeassistant.helpers import trigger as trigger_helper

from custom_components.multiresident import binary_sensor, condition, sensor, switch, trigger
from custom_components.multiresident.assist.sentences import SCHEMA, Asked
from custom_components.multiresident.const import DOMAIN
from custom_components.multiresident.engine.activity.model import Refusal
from custom_components.multiresident.engine.estimates import Ground, Status
from custom_components.multiresident.engine.home import Activity, Kind, Role
from custom_components.multiresident.engine.reporting.activity_reasons import ActivityGround
from custom_components.multiresident.engine.separation.advice import Clue, Outlook
from custom_components.multiresident.issues.running import MENDABLE

from .dialogs import FOLDER, TEXTS

MANIFEST = json.loads((FOLDER / "manifest.json").read_text())
ICONS = json.loads((FOLDER / "icons.json").read_text())


def described(kind):
    content = yaml.safe_load((FOLDER / f"{kind}.yaml").read_text())
    return {key: value for key, value in content.items() if not key.startswith(".")}


def leaves(tree):
    for key, value in tree.items():
        yield from leaves(value) if isinstance(value, dict) else [(key, value)]


def imports():
    for path in FOLDER.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.ImportFrom) and not node.level:
                yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_manifest_is_as_hassfest_and_hacs_want_it():
    project = tomllib.loads((FOLDER.parents[1] / "pyproject.toml").read_text())["project"]
    first, second, *rest = MANIFEST

    assert (first, second, rest) == ("domain", "name", sorted(rest))
    assert {"codeowners", "documentation", "iot_class", "issue_tracker"} <= MANIFEST.keys()
    assert MANIFEST["domain"] == DOMAIN == FOLDER.name
    assert MANIFEST["version"] == project["version"]
    assert MANIFEST["documentation"] == project["urls"]["Homepage"]
    assert [r.partition(">=")[0] for r in MANIFEST["requirements"]] == ["numpy"]


def test_every_integration_that_is_imported_is_declared():
    used = {name.split(".")[2] for name in imports() if name.startswith("homeassistant.components")}
    platforms = {path.stem for path in FOLDER.glob("*.py")}
    # hassfest lets every integration use these.
    used -= {"homeassistant", "persistent_notification"}

    assert used - platforms == {*MANIFEST["dependencies"], *MANIFEST["after_dependencies"]}


def test_texts_follow_hassfests_rules():
    for key, text in leaves(TEXTS):
        assert re.fullmatch(r"[a-z0-9]+(_[a-z0-9]+)*", key)
        assert text == text.strip() != ""
        assert not re.search(r"<[a-z].*>|https?://|'\{\w+\}'|\[%key", text), text
        assert all(name.isidentifier() for name in re.findall(r"\{(.*?)\}", text)), text


def test_every_value_has_a_text():
    selectors, sensors = TEXTS["selector"], TEXTS["entity"]["sensor"]
    for values, texts in (
        (Activity, selectors["activity"]["options"]),
        (Activity, sensors["activity"]["state"]),
        (Kind, selectors["kind"]["options"]),
        (Role, selectors["role"]["options"]),
        (Status, sensors["status"]["state"]),
    ):
        assert list(texts) == list(values)
    assert TEXTS["options"]["error"].keys() >= set(Refusal)
    assert TEXTS["issues"].keys() >= {f"residents_alike_{clue}" for clue in Clue}
    assert TEXTS["issues"].keys() >= {f"sensor_{fault}" for fault in MENDABLE}
    for prefix, values in (
        ("reason", Ground),
        ("activity_reason", ActivityGround),
        ("clue", Clue),
        ("outlook", Outlook),
    ):
        assert TEXTS["common"].keys() >= {f"{prefix}_{value}" for value in values}


def test_every_entity_has_a_name_and_an_icon_or_a_class():
    for platform, descriptions in {
        "sensor": (*sensor.RESIDENT_SENSORS, sensor.AREA_SENSOR, *sensor.HOUSEHOLD_SENSORS),
        "binary_sensor": (binary_sensor.AREA_SENSOR, *binary_sensor.HOUSEHOLD_SENSORS),
        "switch": (switch.GUEST_MODE,),
    }.items():
        keys = {each.translation_key for each in descriptions}
        classless = {each.translation_key for each in descriptions if not each.device_class}
        assert TEXTS["entity"][platform].keys() == keys
        assert classless <= ICONS["entity"][platform].keys() <= keys


@pytest.mark.parametrize("kind", ["services", "triggers", "conditions"])
async def test_schemas_descriptions_texts_and_icons_agree(house, hass, kind):
    if kind == "services":
        services = hass.services.async_services_for_domain(DOMAIN)
        schemas = {name: service.schema.schema for name, service in services.items()}
        served = (await service_helper.async_get_all_descriptions(hass))[DOMAIN]
    else:
        platform = trigger if kind == "triggers" else condition
        classes = getattr(platform, kind.upper())
        whole = {
            name: (SCHEMA if each is Asked else platform.SCHEMAS[each.subject]).schema
            for name, each in classes.items()
        }
        schemas = {name: each["options"] for name, each in whole.items()}
        helper = trigger_helper if kind == "triggers" else condition_helper
        everything = await helper.async_get_all_descriptions(hass)
        served = {name: everything[f"{DOMAIN}.{name}"] for name in classes}
        assert all(("target" in served[name]) == ("target" in whole[name]) for name in classes)

    assert schemas.keys() == described(kind).keys() == TEXTS[kind].keys() == ICONS[kind].keys()
    for name, schema in schemas.items():
        fields = served[name]["fields"]
        assert fields.keys() == set(map(str, schema)) == TEXTS[kind][name]["fields"].keys()
        required = {str(key) for key in schema if type(key).__name__ == "Required"}
        asked = {k for k, each in fields.items() if each.get("required") and "default" not in each}
        if "own_activity" in fields:
            asked.remove("activity")  # Either of the two will do.
            assert set(fields["own_activity"]["selector"]["state"]["hide_states"]) > set(Activity)
        assert required == asked
        if "activity" in fields:
            assert fields["activity"]["selector"]["select"]["options"] == list(Activity)


def test_the_quality_scale_answers_every_rule():
    example = Path(components.__file__).with_name("peblar") / "quality_scale.yaml"
    rules = described("quality_scale")["rules"]

    assert rules.keys() >= yaml.safe_load(example.read_text())["rules"].keys()
    assert all(rule == "done" or rule["comment"] for rule in rules.values())
