"""Lends the rules a campaign without reading all of it.

The rules are pure and cannot wait for a query. So they run on what is loaded; if they ask for
more, they are stopped, it is fetched, and they run again from the start. A group's records are
fetched beforehand, and so a command of play runs once.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, TypeVar, TypeVarTuple

from daymarch_rules.core.model.entry import PastEntry, Stored
from daymarch_rules.core.model.record import Ref
from daymarch_rules.core.model.registry import RECORDS, SHARED_IN_PLAY, played_with
from daymarch_rules.core.model.table import Table
from daymarch_rules.core.model.table_outline import TableOutline, outline_of
from daymarch_rules.core.runtime.read_back import READ_BACK
from daymarch_rules.core.runtime.world import Change
from daymarch_rules.core.schema.fitting import Schema
from daymarch_rules.dice.derivation import epoch_key
from daymarch_service.base.time_slices import in_steps
from daymarch_service.storage import journal, records, tags
from daymarch_service.storage.campaigns import Head
from daymarch_service.storage.direct import DbConnection

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
# In characters. The rules may take tens of milliseconds over so much, such as 300 timers.
_MUCH_LOADED = 100_000


class _NotLoaded(BaseException):
    """It is no `Exception`, so that a ruleset which catches every error lets it through."""

    def __init__(self, load: Callable[[], Awaitable[None]]) -> None:
        self.load = load


class LongWork(Exception):
    """The work has not been done, since it would take long and only short work was allowed."""


@dataclass(slots=True)
class LiveRecords:
    """Those that were loaded, as one request leaves them for the next."""

    rows: defaultdict[str, dict[str, Stored | None]]
    parents: defaultdict[str, dict[str, Ref | None]]
    listed: set[tuple[str, Ref | None]]
    size: int

    def parse_ahead(self, campaign: str, schema: Schema) -> None:
        for resource, rows in self.rows.items():
            for stored in filter(None, rows.values()):
                READ_BACK.prepare(campaign, schema.model(RECORDS[resource]), stored.text)


class LoadedCampaign:
    def __init__(self, connection: DbConnection, head: Head) -> None:
        self.campaign_id = head.id
        self._head = head
        self.allows_long_work = True
        self._connection = connection
        # None marks an id known to be free.
        self._rows: defaultdict[str, dict[str, Stored | None]] = defaultdict(dict)
        self._rows["campaign"][head.id] = head.record
        self._live: defaultdict[str, dict[str, Ref | None]] = defaultdict(dict)
        self._listed: set[tuple[str, Ref | None]] = set()
        self._size = 0
        self._answers: dict[object, Any] = {}
        """Of every other query, by its function and arguments."""
        self._unsaved_outlines: dict[str, TableOutline | None] = {}

    async def run_with_loading(self, work: Callable[[], T], in_thread: bool = False) -> T:
        """`work` must have no effect but its result, since it may run more than once."""
        while True:
            try:
                is_long = in_thread or self._size > _MUCH_LOADED
                if is_long and not self.allows_long_work:
                    raise LongWork
                return await asyncio.to_thread(work) if is_long else work()
            except _NotLoaded as missing:
                await missing.load()

    async def lend_in_steps(self, work: Callable[[], Generator[None, None, T]]) -> T:
        """For long work, which lets other requests in wherever it yields."""
        while True:
            try:
                return await in_steps(work())
            except _NotLoaded as missing:
                await missing.load()

    def take_in(self, changes: Iterable[Change]) -> None:
        """Let the next command of the same request see what this one changed."""
        for change in changes:
            (resource, id), record = change.ref, change.record
            self._rows[resource][id] = change.after
            self._live[resource].pop(id, None)
            if resource == "table":
                self._unsaved_outlines[id] = (
                    outline_of(record) if isinstance(record, Table) else None
                )
            if record is not None and record.is_live:
                self._live[resource][id] = record.group

    def live_records(self) -> LiveRecords:
        """For another request to `start_from`, once this one is saved."""
        rows: defaultdict[str, dict[str, Stored | None]] = defaultdict(dict)
        size = 0
        for resource, ids in self._live.items():
            for id in ids:
                stored = rows[resource][id] = self._rows[resource][id]
                size += len(stored.text) if stored else 0
        return LiveRecords(rows, self._live, self._listed, size)

    def start_from(self, records: LiveRecords) -> None:
        self._rows, self._live = records.rows, records.parents
        self._listed, self._size = records.listed, records.size
        self._rows["campaign"][self._head.id] = self._head.record

    async def load_group(self, group: Ref, rows: Sequence[Sequence[Any]] | None = None) -> None:
        """`rows` are its rows, if they have been read already."""
        listings = _listings_of(group)
        if listings <= self._listed:
            return
        if rows is None:
            rows = await records.read_group(self._connection, self.campaign_id, group)
        self._keep(rows)
        self._rows[group.resource].setdefault(group.id, None)
        self._listed |= listings

    async def load_live(self, *resources: str) -> None:
        self._keep(await records.read_live(self._connection, self.campaign_id, resources))
        self._listed |= {(resource, None) for resource in resources}

    def by_id(self, resource: str, ids: Sequence[str]) -> Mapping[str, Stored]:
        rows = self._rows[resource]
        all_loaded = (resource, None) in self._listed and not RECORDS[resource].archives
        if not all_loaded and (unknown := [id for id in ids if id not in rows]):
            raise _NotLoaded(partial(self._load_ids, resource, unknown))
        return {id: stored for id in ids if (stored := rows.get(id)) is not None}

    def live(self, resource: str, group: Ref | None) -> Mapping[str, Stored]:
        if self._listed.isdisjoint({(resource, None), (resource, group)}):
            raise _NotLoaded(partial(self._load_live_in, resource, group))
        ids = [id for id, its in self._live[resource].items() if group in (None, its)]
        return self.by_id(resource, ids)

    def count(self, resource: str) -> int:
        if (resource, None) in self._listed:
            return len(self._live[resource])
        return self._answer(records.count_rows, resource)

    def past_entry(self, seq: int) -> PastEntry | None:
        return self._answer(journal.read_past_entry, seq)

    def entries_about(self, ref: Ref, after: int) -> Sequence[int]:
        return self._answer(_read_entries_about, ref, after)

    def changed_since(self, resource: str, seq: int) -> Sequence[str]:
        return self._answer(records.read_changed_ids, resource, seq)

    def table_outlines(self) -> Mapping[str, TableOutline]:
        outlines = {**self._answer(records.read_outlines), **self._unsaved_outlines}
        return {id: outline for id, outline in outlines.items() if outline is not None}

    def secret_key(self, purpose: str) -> bytes | None:
        return epoch_key(self._head.seed, purpose, self._head.epoch)

    def last_change(self, ref: Ref) -> int | None:
        return self._answer(_read_last_change, ref)

    def last_decision_in(self, group: Ref) -> int | None:
        return self._answer(records.read_last_decision, group)

    def _answer(
        self, read: Callable[[DbConnection, str, *Arguments], Awaitable[T]], *arguments: *Arguments
    ) -> T:
        key = (read, *arguments)

        async def load() -> None:
            self._answers[key] = await read(self._connection, self.campaign_id, *arguments)

        if key not in self._answers:
            raise _NotLoaded(load)
        answer: T = self._answers[key]
        return answer

    async def _load_live_in(self, resource: str, group: Ref | None) -> None:
        if group is None:
            await self.load_live(resource)
        elif resource in played_with(group.resource):
            await self.load_group(group)
        else:
            self._keep(
                await records.read_children(self._connection, self.campaign_id, resource, group)
            )
            self._listed.add((resource, group))

    async def _load_ids(self, resource: str, ids: Sequence[str]) -> None:
        self._keep(await records.read_ids(self._connection, self.campaign_id, resource, ids))
        for id in ids:
            self._rows[resource].setdefault(id, None)

    def _keep(self, rows: Iterable[Sequence[Any]]) -> None:
        for resource, id, seq, live, text, *parents in rows:
            if id in self._rows[resource]:
                continue  # What an earlier command of this request wrote is newer.
            self._rows[resource][id] = Stored(text, seq)
            self._size += len(text)
            if live:
                self._live[resource][id] = _parent_among(parents)


@lru_cache(maxsize=1024)
def _listings_of(group: Ref) -> frozenset[tuple[str, Ref | None]]:
    own = [(each, group) for each in played_with(group.resource)]
    return frozenset([*own, *((each, None) for each in SHARED_IN_PLAY)])


def _parent_among(ids: Sequence[str | None]) -> Ref | None:
    for resource, id in zip(records.PARENTS, ids, strict=True):
        if id is not None:
            return Ref(resource, id)
    return None


async def _read_entries_about(
    connection: DbConnection, campaign: str, ref: Ref, after: int
) -> Sequence[int]:
    selection = tags.Selection([tags.about(ref)], after)
    return await tags.find(connection, campaign, selection, show_hidden=True)


async def _read_last_change(connection: DbConnection, campaign: str, ref: Ref) -> int | None:
    selection = tags.Selection([tags.changing(ref)], newest_first=True)
    found = await tags.find(connection, campaign, selection, show_hidden=True, limit=1)
    return next(iter(found), None)
