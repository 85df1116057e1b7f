"""Pointing out where a home.yaml and a history do not fit each other."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby
from operator import attrgetter

from multiresident_engine.evidence.kinds import kind_of
from multiresident_engine.evidence.sign_states import comparable
from multiresident_engine.home import Change, Home, Sensor, without_cause

from .states import NO_STATE, NUMBER


def mismatches(home: Home, seen: set[tuple[str, str]]) -> Iterator[str]:
    """Yield what shows that home.yaml and the history do not fit, so that an entity is no help."""
    states = defaultdict(list)
    for entity, state in sorted(seen):
        if state not in NO_STATE:
            states[entity].append(state)
    absent = home.entities - {entity for entity, _ in seen}
    attributes = absent & {sign.source for sign in home.signs if sign.attribute}
    if entities := sorted(absent - attributes):
        yield f"has no rows for {', '.join(entities)}"
    if attributes:
        yield (
            f"lacks the attributes {', '.join(sorted(attributes))}, so their signs are not used; "
            "the integration's export has them, and a History download does not"
        )
    for key, sensor in home.sensors.items():
        if mismatch := _of_sensor(key, sensor, states[key]):
            yield mismatch
    for tracker in filter(None, (resident.tracker for resident in home.residents.values())):
        if states[tracker] and home.areas.keys().isdisjoint(states[tracker]):
            yield f"has no area of the home for {tracker}, only such as {states[tracker][0]!r}"
    yield from _unseen_signs(home, states)


def _of_sensor(key: str, sensor: Sensor, states: list[str]) -> str | None:
    kind = kind_of(sensor)
    if sensor.numeric:
        return None
    if kind.counts:
        odd = next((s for s in states if float(s) < 0 or not float(s).is_integer()), None)
        return odd and f"has {odd} for {key}, which should be a whole number of people"
    if any(map(NUMBER.fullmatch, states)):
        return f"has numbers for {key}, which count as off until it is given `above` or `rise`"
    if kind.switchable and states and not any(kind.read(Change(0, key, s)) for s in states):
        return f"does not say who switched {key}, so it is not used; only captured history does"
    readings = [kind.read(Change(0, key, state)) for state in states]
    if len(states) > 1 and not key.startswith("event.") and all(r and not r.on for r in readings):
        return f"never has {key} as on for the role {sensor.role}, only such as {states[0]!r}"
    return None


def _unseen_signs(home: Home, states: Mapping[str, list[str]]) -> Iterator[str]:
    holders = [(key, own.signs) for key, own in home.activities.items()]
    for key, resident in home.residents.items():
        by_source = groupby(sorted(resident.signs, key=attrgetter("source")), attrgetter("source"))
        holders += [(key, tuple(signs)) for _, signs in by_source]
    for key, signs in holders:
        seen = [(sign, without_cause(s)) for sign in signs for s in states.get(sign.source, ())]
        if seen and not any(comparable(sign.state) == comparable(state) for sign, state in seen):
            sign, state = seen[0]
            yield f"never has {sign.source} as {sign.state!r} for {key}, only such as {state!r}"
