"""Putting an entry's records back, and the clock where the entries that still stand put it.

The clock belongs to no one entry, since several parties may live the same hours. So what it does
to the campaign and to timers leaves their `seq` alone, and an undo winds it back rather than
restoring it.
"""

from collections import defaultdict
from typing import NamedTuple, cast

import orjson

from daymarch_rules.core.model.campaign import Campaign
from daymarch_rules.core.model.character import Character
from daymarch_rules.core.model.downtime import Downtime
from daymarch_rules.core.model.entry import MOVED_BY_THE_CLOCK, PastEntry, Stored
from daymarch_rules.core.model.expedition import Expedition
from daymarch_rules.core.model.record import DAY, Record, Ref, day_of, first_dawn
from daymarch_rules.core.model.registry import RECORDS
from daymarch_rules.core.model.timer import ClockMove, Timer
from daymarch_rules.core.play.timer_schedule import moves_after, reschedule, rewind, run_until
from daymarch_rules.core.runtime.world import Change, World

# Each record as the undo found it, and as it was before the entry.
Restored = dict[Ref, tuple[Record | None, Record | None]]


class RewindBlocked(Exception):
    """A later entry has built on what the clock would take back from this timer."""

    def __init__(self, timer: str) -> None:
        self.ref = Ref("timer", timer)


class _ClockEntry(NamedTuple):
    """An entry that moved the clock on from `start`."""

    seq: int
    start: int


def credit_the_clock(changes: list[Change], time: int, time_seq: int | None) -> None:
    """A command has moved the clock on from `time`. What only the clock changed keeps its `seq`."""
    for change in changes:
        record, before, after = change.record, change.before, change.after
        if change.ref.resource not in MOVED_BY_THE_CLOCK or not (record and before and after):
            continue
        if change.is_only_in_time or before.text == _rewound(record, time, time_seq):
            change.after = Stored(after.text, before.seq)


def less_the_clock(world: World, past: PastEntry) -> PastEntry:
    """Leaves out the records that the entry changed only by moving the clock."""
    if not past.entry.time_passed:
        return past
    own, seq = dict(past.before), past.entry.seq
    campaign = orjson.loads(cast(Stored, own[world.campaign.ref]).text)
    clock = campaign["time"], campaign.get("time_seq")
    for ref, after in past.after.items():
        before, now = past.before[ref], world.stored(ref)
        if now is not None and now.seq <= seq:
            is_the_clocks = now.seq < seq
        elif before is None or past.entry.rules_version == "1":  # Then every change took the `seq`.
            is_the_clocks = False
        else:
            was, left = (world.schema.read(RECORDS[ref.resource], x) for x in (before.text, after))
            is_the_clocks = was.to_json() == _rewound(left, *clock)
        if is_the_clocks:
            del own[ref]
    return past._replace(before=own)


def _rewound(record: Record, time: int, time_seq: int | None) -> str:
    """The campaign or a timer as JSON, without what the clock has done since `time`."""
    if isinstance(record, Timer):
        rewind(timer := record.model_copy(), time)
        return timer.to_json()
    clock = {"time": time, "day": day_of(time), "time_seq": time_seq}
    return record.model_copy(update=clock).to_json()


def restore(world: World, past: PastEntry) -> Restored:
    restored: Restored = {}
    clock = world.campaign.model_dump(include={"time", "day", "time_seq"})
    for ref, before in past.before.items():
        kind = RECORDS[ref.resource]
        undone, record = world.find(kind, ref.id), None
        if before is None:
            world.remove(ref)
        else:
            record = world.schema.read(kind, before.text)
            record = world.put(record.model_copy(update=clock) if kind is Campaign else record)
            world.restored_seqs[ref] = before.seq
        restored[ref] = undone, record
    return restored


def reset_clock(world: World, undoing: int, restored: Restored) -> list[Timer]:
    """After `restore`, put the clock and all that follows it in step. Gives the timers looked at."""
    campaign, kinds = world.campaign, {ref.resource for ref in restored}
    was = campaign.time
    if not kinds.isdisjoint({"campaign", "expedition", "downtime"}):
        campaign.time, campaign.time_seq = _standing_time(world, undoing)
        campaign.day = day_of(campaign.time)
        _keep_its_seq(world, campaign.ref)
    if campaign.time < was or "character" in kinds:
        for character in world.live(Character):
            # One who was made in the hours taken back took their time from them.
            if character.time > first_dawn(campaign.time):
                character.time = campaign.time
                _keep_its_seq(world, character.ref)
    return (
        _reset_timers(world, undoing, restored) if campaign.time < was or "timer" in kinds else []
    )


def stands(past: PastEntry) -> bool:
    return past.undone_by is None and past.entry.undoes is None


def time_reached(world: World, past: PastEntry) -> int:
    """Where an entry moved the clock to, or 0 if it did not move it."""
    before = past.before.get(world.campaign.ref)
    if before is None or not past.entry.time_passed:
        return 0
    return int(orjson.loads(before.text)["time"]) + past.entry.time_passed


def new_moves(undone: Timer, restored: Record | None) -> list[ClockMove]:
    """What the clock has done to a timer since it stood as `restored`."""
    known = restored.clock_moves or [] if isinstance(restored, Timer) else []
    return moves_after(undone, max((move.last_time for move in known), default=-1))


def _standing_time(world: World, undoing: int) -> tuple[int, int | None]:
    """The latest time that any standing entry reached, and the entry that moved the clock to it."""
    campaign = world.campaign
    groups = [*world.live(Expedition), *world.live(Downtime)]
    time = max((group.time for group in groups), default=0)
    if time >= campaign.time:
        return campaign.time, campaign.time_seq
    movers, seq = list[_ClockEntry](), campaign.time_seq
    while seq is not None and (past := world.source.past_entry(seq)) is not None:
        if (stored := past.before.get(campaign.ref)) is None:
            break
        before = orjson.loads(stored.text)
        movers.append(_ClockEntry(seq, before["time"]))
        if seq != undoing and stands(past):
            time = max(time, time_reached(world, past))
        if before["time"] < time or before.get("time_seq", 0) >= seq:
            break
        seq = before.get("time_seq")
    # A group that has ended can have got further than that only since the clock did.
    for kind in (Expedition, Downtime) if movers else ():
        world.fetch(kind, ids := world.source.changed_since(kind.resource, movers[-1].seq))
        time = max([time, *(group.time for id in ids if (group := world.find(kind, id)))])
    time = min(time, campaign.time)
    return time, next((mover.seq for mover in movers if mover.start < time), None)


def _reset_timers(world: World, undoing: int, restored: Restored) -> list[Timer]:
    now, timers = world.campaign.time, world.live(Timer)
    _rewind_linked(world, undoing, restored)
    for timer in timers:
        later = moves_after(timer, now)
        filled_by_hand = timer.complete and all(move.code != "complete" for move in later)
        if filled_by_hand and any(move.ticks for move in later):
            _check_unchanged(world, undoing, restored, timer.id)
        rewind(timer, now)
    run_until(world.campaign, timers)
    for timer in timers:
        if timer.due_day is not None:
            reschedule(timer, now)
        elif timer.next_tick is not None:
            timer.next_tick = min(timer.next_tick, now + (timer.every_days or 1) * DAY)
        _keep_its_seq(world, timer.ref)
    return timers


def _rewind_linked(world: World, undoing: int, restored: Restored) -> None:
    """A restored timer is about to live some days again, so those linked with it must too."""
    starts, versions = dict[str, int](), world.live(Timer)
    for ref, (undone, record) in restored.items():
        times = []
        if isinstance(undone, Timer):
            versions.append(undone)
            times += [move.time for move in new_moves(undone, record)]
        if isinstance(record, Timer) and record.next_tick is not None:
            times.append(record.next_tick)
        if times and min(times) <= world.campaign.time:
            starts[ref.id] = min(times)
    if not starts:
        return
    time, linked = min(starts.values()) - 1, _linked_with(set(starts), versions)
    for timer in versions:
        if timer.id in linked and (later := moves_after(timer, time)):
            for id in sorted({timer.id, *(move.by for move in later if move.by)}):
                _check_unchanged(world, undoing, restored, id)
    for timer in world.live(Timer):
        if timer.id in linked:
            rewind(timer, time)


def _linked_with(ids: set[str], timers: list[Timer]) -> set[str]:
    """These, and all that any chain of links joins them to, in either direction."""
    neighbours = defaultdict[str, set[str]](set)
    for timer in timers:
        causes = [move.by for move in timer.clock_moves or () if move.by]
        for other in [*causes, *(link.timer for link in timer.links)]:
            neighbours[timer.id].add(other)
            neighbours[other].add(timer.id)
    found = set[str]()
    while ids:
        found |= ids
        ids = {other for id in ids for other in neighbours[id]} - found
    return found


def _check_unchanged(world: World, undoing: int, restored: Restored, timer: str) -> None:
    stored = world.stored(ref := Ref("timer", timer))
    if ref not in restored and (stored is None or stored.seq > undoing):
        raise RewindBlocked(timer)


def _keep_its_seq(world: World, ref: Ref) -> None:
    if (stored := world.stored(ref)) is not None:
        world.restored_seqs.setdefault(ref, stored.seq)
