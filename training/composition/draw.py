"""Drawing a household's settings from the range that real homes have.

No survey gives these shares. They are reasoned values, wide enough that no one home is typical.
"""

import math
from dataclasses import replace
from datetime import timedelta
from random import Random

from multiresident_engine.home import Kind

from ..errors import InputError
from ..simulation import Kit
from ..simulation.equipment import RADAR_ROOMS
from ..simulation.fittings import Phone
from ..simulation.motion import Radar
from ..simulation.plans import Plan
from ..simulation.scenario import NAMES
from ..simulation.setting import FIRST_DAY
from .household import Household, Member, Pir
from .plans import draw_plan

RESIDENTS = {1: 0.1, 2: 0.6, 3: 0.17, 4: 0.13}
KIT = {Kit.EXIT: 0.85, Kit.BED: 0.15, Kit.SEAT: 0.1, Kit.DOORS: 0.12}
"""The share of homes that have each."""
HOLDS = {5: 4, 10: 10, 15: 6, 20: 6, 30: 18, 45: 5, 60: 22, 90: 10, 120: 9, 180: 7, 300: 3}
"""Seconds, and the percentage of PIRs that are set to about that."""
LONG_HOLD = (300, 1200)
"""Seconds: some PIRs are set for the lights that they switch."""


def draw(seed: int, residents: int | None = None, days: float = 7) -> Household:
    """Return a household. The same arguments give the same one, whatever the source."""
    if residents is not None and not 1 <= residents <= len(NAMES):
        raise InputError(f"a composed household has 1 to {len(NAMES)} residents")
    chance = Random(f"household/{seed}")
    (usual,) = chance.choices(list(RESIDENTS), list(RESIDENTS.values()))
    count = residents or usual
    couple = count > 1 and chance.random() < 0.6
    plan = draw_plan(count - couple, chance)
    members = _members(plan, count, couple, chance)
    if count > 1 and chance.random() < 0.5:
        members = _with_habits(plan, members, chance)
    pirs, radars = _watchers(plan, chance)
    quickest = chance.uniform(1.5, 3) if chance.random() < 0.4 else 1.5
    return Household(
        seed=seed,
        days=days,
        start=FIRST_DAY + timedelta(hours=chance.randrange(7 * 24)),
        plan=plan,
        residents=tuple(_with_clues(plan, members, chance)),
        pirs=pirs,
        radars=radars,
        kit=frozenset(item for item, share in KIT.items() if chance.random() < share),
        crossing=(quickest, quickest + 2),
        other_use=chance.uniform(0.05, 0.3),
        together=chance.uniform(0.3, 0.9) if chance.random() < 0.35 else 0,
        takes_turns=chance.random() < 0.4,
        guests=chance.random() < 0.12,
        pets=chance.random() < 0.1,
        fewer_errands=chance.uniform(0.4, 0.95) if chance.random() < 0.45 else 0,
        sofa_nights=0.25 * (chance.random() < 0.15),
    )


def _members(plan: Plan, count: int, couple: bool, chance: Random) -> list[Member]:
    table = (plan.of_kind(Kind.DINING) or [chance.choice(("kitchen", "living_room"))])[0]
    offices = plan.of_kind(Kind.OFFICE)
    office_shared = chance.random() < 0.3
    members = []
    for index, name in enumerate(NAMES[:count]):
        bedroom = f"bedroom_{max(index - couple, 0) + 1}"
        desk = "living_room" if couple and index < 2 else bedroom
        if plan.areas[table] is Kind.DINING and chance.random() < 0.5:
            desk = table
        if offices and (office_shared or index == 0):
            desk = offices[0]
        leaves = chance.uniform(7.5, 9.5)
        works = chance.random() < 0.35
        members.append(
            Member(
                name=name,
                bedroom=bedroom,
                desk=desk,
                table=table,
                den=desk if desk in offices else bedroom,
                shift=chance.uniform(-1, 1.5) if chance.random() < 0.5 else 0,
                out=(leaves, leaves + chance.uniform(5, 10)) if works else None,
            )
        )
    return members


def _with_habits(plan: Plan, members: list[Member], chance: Random) -> list[Member]:
    """Give one resident most of the cooking, and each their own hours and places."""
    cook = chance.choice(members)
    earliest = chance.uniform(-1.5, 0)
    spread = chance.uniform(1, 2)
    shifts = [earliest + spread * rank / (len(members) - 1) for rank in range(len(members))]
    chance.shuffle(shifts)
    tables = [members[0].table, "kitchen", "living_room"]
    own_tables = not plan.of_kind(Kind.DINING)
    return [
        replace(
            member,
            shift=shift,
            cooks=1 if member is cook else chance.uniform(0.1, 0.5),
            retreats=chance.uniform(0.3, 0.8) if chance.random() < 0.5 else 0,
            table=chance.choice(tables) if own_tables else member.table,
        )
        for member, shift in zip(members, shifts, strict=True)
    ]


def _with_clues(plan: Plan, members: list[Member], chance: Random) -> list[Member]:
    told = chance.random() < 0.85
    (carrying,) = chance.choices((1, 0.5, 0), (0.5, 0.2, 0.3))
    owners = chance.sample(members, math.ceil(carrying * len(members)))
    unreliable = chance.random() < 0.25
    # Some couples name the bedroom that they share, and some name only what tells them apart.
    shared_named = chance.random() < 0.5
    clued = []
    for member in members:
        others = {area for m in members if m is not member for area in (m.bedroom, m.desk)}
        own = [member.bedroom] if shared_named or member.bedroom not in others else []
        if plan.areas[member.desk] is Kind.OFFICE and member.desk not in others:
            own.append(member.desk)
        phone = Phone(
            leaving=(60, 300),
            returning=(-90, 120),
            forgotten=chance.uniform(0.03, 0.25) if unreliable else 0,
            drops_out=chance.uniform(0, 0.3) if unreliable else 0,
            drop_out=(60, _log_uniform(300, 7200, chance)),
        )
        areas = tuple(own) if told else ()
        clued.append(replace(member, areas=areas, phone=phone if member in owners else None))
    return clued


def _watchers(plan: Plan, chance: Random) -> tuple[dict[str, Pir], dict[str, Radar]]:
    pirs = _pirs(plan, chance)
    radars = {}
    if chance.random() < 0.25:
        hold = _log_uniform(5, 90, chance)
        everywhere, beside_pirs = chance.random() < 0.2, chance.random() < 0.35
        for area, kind in plan.areas.items():
            if everywhere or chance.random() < (0.7 if kind in RADAR_ROOMS else 0.15):
                sitter = _log_uniform(900, 36000, chance)
                sleeper = sitter * _log_uniform(0.15, 1, chance)
                radars[area] = Radar(hold=hold, loses_sitter=sitter, loses_sleeper=sleeper)
                if chance.random() < 0.3:
                    radars[area] = replace(radars[area], holds_sleeper=False)
                if not beside_pirs:
                    del pirs[area]
    if chance.random() < 0.15:
        unsensed = chance.choice([area for area in plan.areas if area != "living_room"])
        pirs.pop(unsensed, None)
        radars.pop(unsensed, None)
    return pirs, radars


def _pirs(plan: Plan, chance: Random) -> dict[str, Pir]:
    def hold() -> float:
        return float(chance.choices(list(HOLDS), list(HOLDS.values()))[0])

    usual_hold, mixed = hold(), chance.random() < 0.25
    long_holds = chance.sample(list(plan.areas), chance.randint(1, 2) * (chance.random() < 0.07))
    uneven = chance.random() < 0.6
    missed = chance.uniform(0, 0.3)
    false_per_day = _log_uniform(0.1, 3, chance)
    spill = chance.uniform(0.03, 0.3) if chance.random() < 0.3 else 0
    overlapping = chance.random() < 0.15
    lively = chance.uniform(0.1, 0.8) if chance.random() < 0.4 else 0
    pirs = {}
    for area in plan.areas:
        own_hold = hold() if mixed else usual_hold
        pirs[area] = Pir(
            hold=round(chance.uniform(*LONG_HOLD), -1) if area in long_holds else own_hold,
            sensitivity=_log_uniform(0.4, 2.5, chance) if uneven else 1,
            missed=min(missed * chance.uniform(0.6, 1.4), 0.3),
            false_per_day=false_per_day * _log_uniform(0.4, 2.5, chance),
            lively=lively,
            overlap=chance.uniform(0.1, 0.6) if overlapping and chance.random() < 0.4 else 0,
            spill=spill if chance.random() < 0.6 else 0,
        )
    return pirs


def _log_uniform(low: float, high: float, chance: Random) -> float:
    return math.exp(chance.uniform(math.log(low), math.log(high)))
