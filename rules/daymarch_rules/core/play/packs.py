"""Keeping a pack in a campaign, and seeing that no change of packs strands a group."""

from collections.abc import Collection, Iterable

from daymarch_rules.base.refusal import Invalid
from daymarch_rules.core.model.core_rules import EDIT
from daymarch_rules.core.model.downtime import Downtime
from daymarch_rules.core.model.expedition import Expedition
from daymarch_rules.core.model.group import Group
from daymarch_rules.core.model.history import Day, Phase, moment_id
from daymarch_rules.core.model.limits import MAX_PACKS
from daymarch_rules.core.model.pack import Pack, PackDigest, PackListing, PackSecrets
from daymarch_rules.core.model.record import DAY
from daymarch_rules.core.play.membership import party_of
from daymarch_rules.core.play.pack_values import pack_info
from daymarch_rules.core.play.steps import CLOSING_STEPS
from daymarch_rules.core.runtime.pack_lookup import PackReading, digest_of, listing_of
from daymarch_rules.core.runtime.party import AnyExpedition, ExpeditionParty
from daymarch_rules.core.runtime.ruleset import ruleset_of
from daymarch_rules.core.runtime.turn import Turn
from daymarch_rules.core.runtime.world import World
from daymarch_rules.core.schema.ruleset_models import values_in


def keep_pack(world: World, reading: PackReading) -> None:
    listed = {each.id: each for each in world.campaign.packs or ()}
    if reading.id not in listed and len(listed) >= MAX_PACKS:
        detail = f"A campaign holds at most {MAX_PACKS} packs. Delete one first."
        raise Invalid("limit_exceeded", detail)
    hidden = None if reading.rules == reading.public_rules else reading.rules
    world.find(Pack, reading.id)
    secrets = PackSecrets(file=reading.file, rules=hidden)
    world.put(Pack(id=reading.id, name=reading.name, rules=reading.public_rules, gm=secrets))
    listed[reading.id] = PackListing(
        id=reading.id,
        name=reading.name,
        extends=reading.extends,
        digest=digest_of(reading.public_rules),
        gm=None if hidden is None else PackDigest(digest=digest_of(hidden)),
    )
    world.campaign.packs = list(listed.values())


def spell_out_defaults(world: World, id: str) -> None:
    """Those of the campaign, so that playing by the pack never has to add them."""
    campaign = world.campaign
    if (pack := pack_info(world, id)) is not None:
        for slot in (campaign.house_rules, campaign.state):
            if pack.fields[slot.part]:
                values_in(slot, pack)


def needs_a_copy(world: World, id: str) -> bool:
    """Whether this names a pack that ships, of which the campaign has no copy yet."""
    ships = world.schema.packs is not None and id in world.schema.packs.shipped_ids
    return ships and id not in world.schema.rulesets and listing_of(world, id) is None


def check_room_for_a_copy(world: World, id: str) -> None:
    if needs_a_copy(world, id):
        world.check_room(Pack)


def take_a_copy(turn: Turn, id: str) -> None:
    """So that a later Daymarch, with another version of the pack, leaves this game alone."""
    if needs_a_copy(turn.world, id):
        reading = turn.world.schema.packs.shipped(id)
        keep_pack(turn.world, reading)
        spell_out_defaults(turn.world, id)
        text = f"The campaign keeps its own copy of the pack {reading.name}."
        turn.tell(turn.world.campaign, "pack_added", text, rule=EDIT, minor=True)


def groups_playing(world: World, games: Collection[str]) -> list[Group]:
    every: list[Group] = [*world.live(Expedition), *world.live(Downtime)]
    return [group for group in every if group.ruleset in games]


def stranded(world: World, groups: Iterable[Group]) -> str | None:
    """For the first of them that could not go on under the packs as they stand: why not."""
    for group in groups:
        if (why := _obstacle(world, group)) is not None:
            return f"the {group.resource} {group.id!r} could not go on, since {why}"
    return None


def _obstacle(world: World, group: Group) -> str | None:
    try:
        rules = getattr(ruleset_of(world, group.ruleset), group.resource)
    except Invalid:
        return f"it plays {group.ruleset}"
    if needs_a_copy(world, group.ruleset):
        return f"it plays {group.ruleset}"
    if rules is None:
        return f"{group.ruleset} would have no {group.plural}"
    party = party_of(world, group)
    if isinstance(party, ExpeditionParty):
        if why := _lost_in_its_day(party):
            return why
    elif isinstance(group, Downtime) and _counts_days_otherwise(group, rules.gm_ends_days):
        return "its days so far were counted another way"
    found: str | None = world.schema.packs.obstacle(party)
    return found


def _counts_days_otherwise(downtime: Downtime, gm_ends_days: bool) -> bool:
    if gm_ends_days:
        return (downtime.time - downtime.start) // DAY != len(downtime.day_end_seqs)
    return bool(downtime.day_end_seqs) or downtime.day_started


def _lost_in_its_day(party: AnyExpedition) -> str | None:
    expedition, rules = party.group, party.rules
    names = rules.phase_names
    if not expedition.day_started:
        return None if expedition.phase == names[0] else f"its day starts with {expedition.phase}"
    day = party.world.get(Day, moment_id(party.id, party.day))
    if day.phases != names:
        return f"its day {party.day} is under way, with the phases {', '.join(day.phases)}"
    lived = sum(plan.seconds for plan in rules.phases[: party.phase_index])
    if lived != expedition.time - day.start or (expedition.running and _is_resized(party)):
        return f"its day {party.day} is under way, with other hours"
    steps = expedition.running.steps if expedition.running else ()
    if any(step not in rules.steps and step not in CLOSING_STEPS for step in steps):
        return "a decision holds it up before the pack's steps"
    return None


def _is_resized(party: AnyExpedition) -> bool:
    phase = party.world.find(Phase, moment_id(party.id, party.day, party.phase))
    return phase is not None and phase.seconds != party.rules.phases[party.phase_index].seconds
