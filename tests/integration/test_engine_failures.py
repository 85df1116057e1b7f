"""An engine that raises."""

from custom_components.multiresident.const import now

STATUS = "sensor.household_status"


def break_model(house):
    """Make every step of the model in memory raise, and return a way to mend it."""
    weights = house.coordinator.model_choice.model.weights
    good, weights["C"] = weights["C"], weights["C"][:3]
    return lambda: weights.update(C=good)


async def go_to_the_kitchen(house):
    await house.walk("living_room", "hall", "kitchen")
    await house.stay("kitchen", "ben_bedroom", minutes=3)


async def test_after_one_failure_it_carries_on(house, caplog):
    mend = break_model(house)
    await house.move_to(house.coordinator.engine.wake + 60_000)
    mend()

    assert house.state(STATUS) == "degraded"
    assert house.state("sensor.anna_area") == "Living room"
    await go_to_the_kitchen(house)
    assert house.state("sensor.anna_area") == "Kitchen"
    await house.wait(minutes=15)
    assert house.state(STATUS) == "learning"
    assert caplog.text.count("The engine failed") == 1


async def test_one_that_keeps_failing_is_restarted_with_nothing_lost(house, caplog):
    await house.wait(hours=25)
    await house.correct("anna", area="living_room", activity="working")
    await house.stay("living_room", "ben_bedroom", minutes=5)
    period = {"start": "2026-01-05T18:00", "end": "2026-01-06T19:07"}
    before = await house.timeline("anna", **period)

    break_model(house)
    await house.stay("living_room", "ben_bedroom", minutes=3)
    assert house.state(STATUS) == "degraded"
    await house.settle_in()
    await go_to_the_kitchen(house)

    assert house.state("sensor.anna_area") == "Kitchen"
    assert await house.timeline("anna", **period) == before
    assert len(house.coordinator.engine.corrections) == 1
    await house.wait(minutes=15)
    assert house.state(STATUS) == "ready"
    assert now() - house.coordinator.engine.time < 60_000
    assert caplog.text.count("The engine failed") == 1
    assert not house.issues()
