"""The export, the capture, and uploading a model."""

import io
from dataclasses import replace
from http import HTTPStatus
from zipfile import ZipFile

import numpy as np
import pytest
from aiohttp import FormData
from click.testing import CliRunner
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util

from custom_components.multiresident.const import now
from custom_components.multiresident.engine.activity.model import MAX_BYTES, SHIPPED
from custom_components.multiresident.engine.home import DAY, Activity, Resident, Role, Sensor
from custom_components.multiresident.history.capture import MAX_DAY_CHANGES
from custom_components.multiresident.history.export import URL
from multiresident_engine.activity.signature import SIGNATURE
from multiresident_engine.recording.formats import describe
from multiresident_training.activity.export import to_onnx
from multiresident_training.cli import main
from multiresident_training.recording import read_recording
from multiresident_training.replay import read_model

from .dialogs import TEXTS, Dialog
from .house import FLAT

KITCHEN = "binary_sensor.kitchen_motion"


def always(activity):
    """Return the file of a model that sees one activity in everything."""
    bias = 50.0 * (np.array(list(Activity)) == activity)
    return to_onnx({**read_model().weights, "C": bias}, SIGNATURE.metadata())


@pytest.fixture
def upload(bare_house, log_in):
    async def upload(data):
        form = FormData()
        form.add_field("file", io.BytesIO(data), filename="model.onnx")
        response = await (await log_in()).post("/api/file_upload", data=form)
        dialog = await Dialog.options(bare_house, "upload")
        await dialog.submit(file=(await response.json())["file_id"])
        return dialog

    return upload


async def capture(house, days):
    await (await Dialog.options(house, "capture")).submit(capture_days=days)


async def test_only_an_administrator_gets_the_export_and_its_link_expires(
    recorder, house, log_in, hass_client, hass_client_no_auth, hass_read_only_access_token
):
    assert await async_setup_component(house.hass, "config", {})
    await house.correct("anna", activity="relaxing")
    admin, options = await log_in(), "/api/config/config_entries/options/flow"
    menu = await (await admin.post(options, json={"handler": house.entry.entry_id})).json()
    answer = await admin.post(f"{options}/{menu['flow_id']}", json={"next_step_id": "export"})
    said = (await answer.json())["description_placeholders"]
    link, stranger = said["link_start"].split('"')[1], await hass_client_no_auth()

    assert (said["start"], said["corrections"]) == ("2026-01-05", "1")
    response = await stranger.get(link)
    assert "multiresident-2026-01-05.zip" in response.headers["Content-Disposition"]
    names = ZipFile(io.BytesIO(await response.read())).namelist()
    assert sorted(names) == ["history.csv", "home.yaml", "truth.csv"]

    assert (await stranger.get(URL)).status == HTTPStatus.UNAUTHORIZED
    user = await hass_client(hass_read_only_access_token)
    assert (await user.get(URL)).status == HTTPStatus.UNAUTHORIZED
    wrong = await stranger.get(f"{URL}?authSig=mistyped")
    await house.wait(minutes=11)
    for refusal in (wrong, await stranger.get(link)):
        assert refusal.status == HTTPStatus.UNAUTHORIZED
        assert await refusal.text() == TEXTS["common"]["export_expired"]


async def test_the_export_reads_back_as_the_home_its_history_and_its_labels(
    recorder, bare_house, download
):
    house = bare_house
    anna = Resident(sensors=(KITCHEN,), person="person.anna", tracker="sensor.phone")
    home = replace(FLAT, residents={"anna": anna, "ben": Resident()}, vacuums=("vacuum.robot",))
    await house.install(home)
    await capture(house, 3)
    await (await Dialog.resident(house, "ben_id")).submit(label="input_select.ben")
    await house.wait(60)
    start = now()
    await house.set("input_select.ben", "Personal care")
    await house.set("sensor.phone", "Living room")
    await house.stay("kitchen", minutes=2)
    await house.set("input_select.ben", "Not saying")
    await house.correct("anna", area="kitchen", activity="cooking")

    recording = read_recording(await download())

    assert describe(recording.home) == describe(home)
    later = [(c.time - start, c.entity, c.state) for c in recording.changes if c.time >= start]
    assert later == [
        (0, KITCHEN, "on"),
        (0, "sensor.phone", "living_room"),
        (3000, KITCHEN, "off"),
        (60_000, KITCHEN, "on"),
        (63_000, KITCHEN, "off"),
    ]
    labels = {s.resident: (s.end - start, s.area, s.activity) for s in recording.labels}
    assert labels == {
        "anna": (120_000, "kitchen", "cooking"),
        "ben": (120_000, None, "personal_care"),
    }


async def test_nothing_is_captured_until_asked_and_then_only_for_so_long(house, download, log_in):
    assert (await Dialog.options(house, "export")).result["reason"] == "nothing_to_export"
    assert (await (await log_in()).get(URL)).status == HTTPStatus.NOT_FOUND

    await capture(house, 2)
    for _ in range(3):
        await house.walk("kitchen")
        await house.move_to(now() + DAY)
    changes = read_recording(await download()).changes
    assert [c.state for c in changes if c.entity == KITCHEN] == ["on", "off"] * 2

    await capture(house, 0)
    assert not list((house.folder / "capture").iterdir())


async def test_chatter_and_a_torn_line_spoil_no_capture(bare_house, hass, download):
    house, hob = bare_house, {"sensor.hob": Sensor("kitchen", Role.STOVE, above=30)}
    await house.install(replace(FLAT, sensors=FLAT.sensors | hob))
    await capture(house, 2)
    for watts in (1, 2, 900, 950, 3, "unavailable", 4):
        await house.wait(1)
        await house.set("sensor.hob", watts)
    for step in range(MAX_DAY_CHANGES + 100):
        hass.states.async_set(KITCHEN, ("on", "off")[step % 2])
    await house.wait(minutes=15)
    (day,) = (house.folder / "capture").glob("*.jsonl")
    day.write_bytes(day.read_bytes() + b'\n[1767632400000, "ab')
    await house.walk("hall")

    with ZipFile(await download()) as file:
        rows = [row.split(",") for row in file.read("history.csv").decode().splitlines()]

    assert [r[1] for r in rows if r[0] == "sensor.hob"][1:] == ["1", "900", "3", "unavailable", "4"]
    assert sum(r[0] == KITCHEN for r in rows) == MAX_DAY_CHANGES
    assert [r[1] for r in rows if r[0] == "binary_sensor.hall_motion"] == ["off", "on", "off"]


async def test_an_uploaded_model_is_used_until_the_user_goes_back(house, upload):
    assert "shipped" not in (await Dialog.options(house)).result["menu_options"]
    assert (await upload(always("housework"))).result["reason"] == "model_installed"
    await house.stop()
    await house.start()
    await house.stay("living_room", minutes=5)
    assert house.state("sensor.anna_activity") == "housework"

    dialog = await Dialog.options(house, "shipped")
    await dialog.send({})
    await house.stay("living_room", minutes=5)

    assert dialog.result["reason"] == "model_removed"
    assert house.state("sensor.anna_activity") != "housework"
    assert not (house.folder / "model.onnx").exists()


async def test_a_bad_file_is_refused_with_the_reason_and_the_model_stays(house, upload):
    await upload(good := always("housework"))
    digest = house.coordinator.model_choice.model.digest
    for data, reason in (
        (good[: len(good) // 2], "model_truncated"),
        (good + bytes(MAX_BYTES), "model_oversized"),
        (b"entity_id,state", "model_unreadable"),
        (good.replace(b"Softmax", b"Sigmoid"), "model_architecture"),
        (good.replace(b"input_names", b"other_names"), "model_unnamed"),
        (good.replace(b"kind.hall", b"kind.barn"), "model_unknown_input"),
        (good.replace(b"housework", b"gardening"), "model_unknown_output"),
    ):
        assert (await upload(data)).error == reason

    assert house.coordinator.model_choice.model.digest == digest
    assert (house.folder / "model.onnx").read_bytes() == good


async def test_a_model_of_a_newer_version_gives_way_to_the_shipped_one(house, upload):
    await house.stop()
    (house.folder / "model.onnx").write_bytes(always("cooking").replace(b".hall", b".barn"))
    await house.start()

    assert house.state("sensor.household_status") == "degraded"
    assert [issue.translation_key for issue in house.issues()] == ["model_refused"]
    assert house.coordinator.model_choice.model.digest == read_model(SHIPPED).digest

    await upload(always("cooking"))
    assert house.state("sensor.household_status") == "learning"
    assert not house.issues()


async def test_correct_export_train_upload(house, hass, download, upload, tmp_path):
    async def visit(origin, area):
        await house.walk(origin, "hall", area)
        start = dt_util.now().isoformat()
        for _ in range(8):
            await house.walk(area, "ben_bedroom")
            await house.wait(112)
        return start

    async def activity_in_the_living_room():
        # Without what the corrections taught on the device, only the model is left to know.
        await house.call("reset_learning", relearn=False)
        await house.settle_in()
        await visit("living_room", "kitchen")
        await visit("kitchen", "living_room")
        return house.state("sensor.anna_activity")

    await capture(house, 10)
    for _ in range(2):
        evening = now()
        for _ in range(6):
            start = await visit("living_room", "kitchen")
            await house.correct("anna", area="kitchen", activity="cooking", start=start)
            start = await visit("kitchen", "living_room")
            await house.correct("anna", area="living_room", activity="housework", start=start)
        await house.walk("living_room", "hall", "anna_bedroom")
        await house.move_to(evening + DAY)
        await house.walk("anna_bedroom", "hall", "living_room")

    model = tmp_path / "mine.onnx"
    command = ["train", str(await download()), "--output", str(model)]
    result = await hass.async_add_executor_job(CliRunner().invoke, main, command)
    assert result.exit_code == 0, result.output

    assert await activity_in_the_living_room() != "housework"
    await upload(model.read_bytes())
    assert await activity_in_the_living_room() == "housework"
