"""Keeps the turn clocks of a campaign in step with its commands, within their transaction."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from daymarch_rules.base.refusal import Refusal
from daymarch_rules.core.engine import Outcome
from daymarch_rules.core.model.entry import Author, Caller, Entry
from daymarch_rules.core.model.group import Group
from daymarch_rules.core.model.record import Ref
from daymarch_rules.core.model.registry import RECORDS
from daymarch_rules.core.runtime.world import World
from daymarch_rules.features.turns import Stop, StopWatcher, TurnState, signalled_stops
from daymarch_service.access.auth import digest
from daymarch_service.base.real_time import now_ms
from daymarch_service.pipeline.turn_clock import GroupTurn, TurnClock
from daymarch_service.service import Service
from daymarch_service.storage import turns
from daymarch_service.storage.campaigns import Head
from daymarch_service.storage.direct import DbConnection
from daymarch_service.storage.loaded import LoadedCampaign
from daymarch_service.storage.tables import NOTICES, TURNS, NoticeRow
from daymarch_service.storage.writes import Write

T = TypeVar("T")

AUTO_RESOLVE = Caller(Author("auto-resolve", "Daymarch", "gm"))
_GROUPS = ("expedition", "downtime")
# Each of these has its own entry, and is no reason to call everyone again.
_NOT_NEWS = {"ready", "waiting_for", "text"}


class TurnKeeper:
    """It reads and writes nothing unless a group has `auto_resolve`."""

    def __init__(
        self, service: Service, connection: DbConnection, head: Head, source: LoadedCampaign
    ) -> None:
        self._service, self._connection, self._head, self._source = (
            service,
            connection,
            head,
            source,
        )
        self._clocks: dict[Ref, TurnClock | None] = {}
        self._as_read: dict[Ref, object] = {}
        self._watchers: dict[Ref, StopWatcher] = {}
        self._notices: list[NoticeRow] = []

    async def groups_in(self, outcome: Outcome) -> list[Ref]:
        """Those to `follow`. Call it before the source takes in the outcome's changes."""
        entry = outcome.entry
        refs = [group.ref for group in outcome.groups if group.auto_resolve is not None]
        for change in outcome.changes:
            if change.ref.resource in _GROUPS:
                texts = (each.text for each in (change.before, change.after) if each)
                # It may be only a key of `meta`, which costs a look and no more.
                refs += [change.ref for text in texts if '"auto_resolve":' in text]
        if not refs and entry.undoes is None:
            return []
        own = _group_of(entry)
        if own is not None and entry.undoes is not None:
            state = await self._consult(lambda world: _state_of(world, own))
            refs += [own] if state else []
        if own in refs and StopWatcher.runs_steps(entry) and own not in self._watchers:
            self._watchers[own] = await self._consult(lambda world: StopWatcher(world, own))
        return list(dict.fromkeys(refs))

    async def follow(self, entry: Entry, refs: list[Ref]) -> None:
        own, now = _group_of(entry), now_ms()
        for ref in refs:
            if (clock := await self.clock_of(ref)) is None:
                continue
            stops = await self._stops_in(entry, clock) if ref == own else []
            if entry.kind == "split_expedition" and own and (whole := self._clocks.get(own)):
                clock.take_over(whole)
            clock.follow(entry, stops, entry.author != AUTO_RESOLVE.author, now)

    async def clock_of(self, ref: Ref) -> TurnClock | None:
        """As the group now stands. None, and its row goes, if it does not resolve by itself."""
        state = await self._consult(lambda world: _state_of(world, ref))
        if state is None:
            self._clocks[ref] = None
        elif clock := self._clocks.get(ref):
            clock.state = state
        else:
            row = await turns.read_turn(self._connection, self._head.id, ref)
            self._as_read[ref] = row and row.model_dump()
            self._clocks[ref] = TurnClock.of(self._head.id, state, row)
        return self._clocks[ref]

    async def tell_deadline(self, clock: TurnClock) -> None:
        views = (clock.view(is_gm, ": the deadline has passed") for is_gm in (True, False))
        await self._add_notice("deadline", *views)

    @property
    def has_rows_to_save(self) -> bool:
        return bool(self._clocks)

    async def are_stale(self, connection: DbConnection) -> bool:
        """For work that began without the lock. A deadline can pass and make no entry."""
        for ref, as_read in self._as_read.items():
            row = await turns.read_turn(connection, self._head.id, ref)
            if (row and row.model_dump()) != as_read:
                return True
        return False

    async def save(self, connection: DbConnection) -> None:
        """`connection` holds the campaign's lock."""
        if not self.has_rows_to_save:
            return
        self._connection = connection
        service, head, rows = self._service, self._head, []
        for ref, clock in self._clocks.items():
            if clock is None:
                await turns.delete_turn(self._connection, head.id, ref)
                continue
            await self._tell_news(clock)
            rows.append(clock.row.model_dump())
            if clock.can_move_on:
                service.turn_poller.wake()
        writes = [Write("upsert", TURNS, rows)] if rows else []
        if self._notices:
            await turns.delete_delivered_notices(self._connection, head.id, head.seq)
            writes.append(Write("insert", NOTICES, [each.model_dump() for each in self._notices]))
            service.webhooks.wake()
        if writes:
            await service.database.write(self._connection, writes)

    async def _stops_in(self, entry: Entry, clock: TurnClock) -> list[Stop]:
        group = clock.state.group
        if entry.undoes is not None:
            return []
        if StopWatcher.runs_steps(entry):
            watcher = self._watchers[group.ref]
            return await self._consult(lambda world: watcher.stops(world, entry))
        return signalled_stops(group, entry)

    async def _tell_news(self, clock: TurnClock) -> None:
        row, gm, public = clock.row, clock.view(is_gm=True), clock.view(is_gm=False)
        gm_now, public_now = (digest(v.model_dump_json(exclude=_NOT_NEWS)) for v in (gm, public))
        news = (
            gm if gm_now != row.gm_told else None,
            public if public_now != row.public_told else None,
        )
        row.gm_told, row.public_told = gm_now, public_now
        if any(news):
            await self._add_notice("turn", *news)

    async def _add_notice(self, event: str, gm: GroupTurn | None, public: GroupTurn | None) -> None:
        head = self._head
        if self._notices and self._notices[-1].seq == head.seq:
            last = self._notices[-1].part
        else:
            last = await turns.last_notice_part(self._connection, head.id, head.seq)
        notice = NoticeRow(
            campaign_id=head.id,
            seq=head.seq,
            part=last + 1,
            event=event,
            created_at=now_ms(),
            gm_data=gm.to_json() if gm else None,
            public_data=public.to_json() if public else None,
        )
        self._notices.append(notice)

    async def _consult(self, work: Callable[[World], T]) -> T:
        schema, source = self._service.schema, self._source
        return await source.run_with_loading(lambda: work(World(schema, source)))


def _group_of(entry: Entry) -> Ref | None:
    return next((Ref(each, id) for each in _GROUPS if (id := getattr(entry, each))), None)


def _state_of(world: World, ref: Ref) -> TurnState | None:
    group = world.find(RECORDS[ref.resource], ref.id)
    if isinstance(group, Group) and group.is_live and group.auto_resolve is not None:
        with suppress(Refusal):  # Its ruleset has gone, or no longer ends days together.
            return TurnState.of(world, ref)
    return None
