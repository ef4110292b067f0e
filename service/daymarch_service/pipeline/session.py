"""One caller's visit to one campaign, within one transaction."""

import asyncio
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any, TypeVar

import orjson
from pydantic import ValidationError

from daymarch_rules.base.refusal import Invalid, NotFound
from daymarch_rules.core.commands.base import Command
from daymarch_rules.core.engine import Outcome
from daymarch_rules.core.model.entry import Caller
from daymarch_rules.core.model.record import Ref
from daymarch_rules.core.runtime.view import Json, public_text
from daymarch_rules.core.runtime.world import Change, World
from daymarch_rules.dice.source import SeededDice
from daymarch_service.access.retries import key_reused
from daymarch_service.base.items import Join, StoredEntry, entry_for, gm_item, public_item
from daymarch_service.pipeline.quota import check_quota
from daymarch_service.pipeline.turn_keeper import TurnKeeper
from daymarch_service.service import Service
from daymarch_service.storage import campaigns, journal, records, seeds
from daymarch_service.storage.campaigns import Head
from daymarch_service.storage.direct import DbConnection
from daymarch_service.storage.journal import EntryReader, RequestMark
from daymarch_service.storage.journal_writer import JournalWriter
from daymarch_service.storage.loaded import LoadedCampaign
from daymarch_service.storage.records import AnyRow
from daymarch_service.storage.tables import PAST_SEEDS
from daymarch_service.storage.writes import Write

T = TypeVar("T")
# In characters. A table of 20,000 rows takes a second, in which other requests should get turns.
_LARGE_COMMAND = 100_000

# Of an entry with the records that it changed. Any reader can then hold one in memory.
MAX_ITEM_BYTES = 16_000_000


class Session:
    """Everything it gives out is as its caller may see it."""

    def __init__(self, service: Service, connection: DbConnection, caller: Caller, head: Head):
        self.service = service
        self.connection = connection
        self.caller = caller
        self.head = head
        self.source = LoadedCampaign(connection, head)
        self.entries = EntryReader(connection, head.id)

    def view_record(self, resource: str, text: str) -> str | None:
        return text if self.caller.is_gm else public_text(self.service.schema, resource, text)

    def view_item(self, stored: StoredEntry, join: Join = bytes) -> bytes:
        if self.caller.is_gm:
            return gm_item(stored, join)
        return public_item(self.service.schema, stored, join)

    async def read_item(self, row: AnyRow) -> bytes:
        stored = await self.entries.open(row)
        texts = stored.texts(before_too=not self.caller.is_gm)
        return self.view_item(stored, await self.entries.joiner(texts))

    async def read_entry(self, row: AnyRow) -> Json:
        return entry_for(await self.entries.open(row), self.caller.is_gm)

    async def find(self, ref: Ref) -> str | None:
        found = await self.source.run_with_loading(
            lambda: self.source.by_id(ref.resource, [ref.id])
        )
        return self.view_record(ref.resource, found[ref.id].text) if found else None

    async def get(self, ref: Ref) -> str:
        text = await self.find(ref)
        if text is None:
            detail = f"There is no {ref.resource} {ref.id!r} in this campaign."
            raise NotFound(f"unknown_{ref.resource}", detail)
        return text

    async def entry_row(self, seq: int) -> AnyRow:
        row = await journal.read_entry(self.connection, self.head.id, seq)
        if row is None or not (self.caller.is_gm or row.visibility == "public"):
            raise NotFound("unknown_entry", f"There is no entry {seq} for you to read.")
        return row

    async def consult(self, work: Callable[[World], T]) -> T:
        """Ask the rules something that changes nothing."""
        engine = self.service.engine
        return await self.source.run_with_loading(
            lambda: work(engine.world_for(self.source, self.caller))
        )


class Transaction(Session):
    """A session that runs commands. Its `connection` must hold the campaign's lock to save them."""

    def __init__(self, service: Service, connection: DbConnection, caller: Caller, head: Head):
        super().__init__(service, connection, caller, head)
        self.journal = JournalWriter(service.database, head)
        self.turns = TurnKeeper(service, connection, head, self.source)
        self.goes_in_stages = False
        """Only without the lock, or it would be held while others' stages run."""
        self._made: list[StoredEntry] = []
        self._items: list[bytes] | None = None
        self._changes: dict[Ref, Change] = {}
        self._size_at_start = head.size
        self._past_seeds: list[dict[str, Any]] = []

    async def earlier_items(
        self, mark: RequestMark | None, command: Command | None = None
    ) -> list[bytes]:
        """What the same request made the first time, if it has been here before."""
        if mark is None:
            return []
        rows = await journal.read_request(self.connection, self.head.id, mark.key)
        is_in_doubt = rows and rows[0].request_hash != mark.hash
        if is_in_doubt and not (command and await self._was_given(command, rows[0].seq)):
            raise key_reused()
        return [await self.read_item(row) for row in rows]

    async def _was_given(self, command: Command, seq: int) -> bool:
        """A request's hash covers its defaults, so it moves when a release adds a field."""
        past = await journal.read_past_entry(self.connection, self.head.id, seq)
        if past is None or past.entry.author.token != self.caller.author.token:
            return False
        read = self.service.engine.read_command
        try:
            return read(orjson.dumps(past.command)) == read(command.to_json())
        except ValidationError:
            return False

    async def run(self, command: Command, mark: RequestMark | None) -> Outcome:
        head, engine = self.head, self.service.engine
        check_quota(self.service.settings, self._size_at_start)
        seq, now = head.seq + 1, datetime.now(UTC).isoformat(timespec="milliseconds")

        def resolve() -> Outcome:
            dice = SeededDice(head.seed, head.epoch, seq)
            return engine.run(self.source, command, self.caller, dice, seq, now)

        command_json = command.to_json()
        is_large = len(command_json) > _LARGE_COMMAND
        outcome = await self.source.run_with_loading(resolve, in_thread=is_large or command.is_slow)
        await self.end_stage()
        whole = StoredEntry.of(outcome, command_json, self.caller)
        _check_size(whole)
        followed = await self.turns.groups_in(outcome)
        head.seq, head.size = seq, head.size + whole.growth
        if outcome.closes_epoch:
            self._close_epoch()
        self.source.take_in(outcome.changes)
        for change in outcome.changes:
            if change.ref.resource == "campaign" and change.after is not None:
                head.record = change.after
            else:
                self._changes[change.ref] = change
        if is_large:
            await asyncio.to_thread(self.journal.add, outcome.entry, whole, mark)
        else:
            self.journal.add(outcome.entry, whole, mark)
        self._made.append(whole)
        if followed:
            await self.turns.follow(outcome.entry, followed)
        return outcome

    async def end_stage(self) -> None:
        """Lets commands that arrived together finish this stage too.

        A command's code is larger than the processor's caches, so one whole command after another
        finds little of it there. One stage after the same stage does, and needs far less CPU.
        """
        if self.goes_in_stages:
            await asyncio.sleep(0)

    def _close_epoch(self) -> None:
        head = self.head
        if seeds.seed_was_chosen(head):
            head.epoch += 1
        else:
            self._past_seeds.append(seeds.retire_seed(head, withheld=False).row(head.id))

    @property
    def last_entry_size(self) -> int:
        last = self._made[-1]
        return len(last.entry) + sum(map(len, last.texts()))

    @property
    def saves_in_one_statement(self) -> bool:
        deletes = any(change.after is None for change in self._changes.values())
        needs_more = deletes or self.journal.fills_a_block or self.turns.has_rows_to_save
        return bool(self._made) and not needs_more

    async def save(self) -> Sequence[bytes]:
        """Write all that was run, and give its items. They may be sent only after the commit."""
        if not self._made:
            return []
        service, connection = self.service, self.connection
        service.recent_saves.take(self.head.id)  # It would be a wrong guess.
        await service.database.write(connection, await self.writes())
        await records.delete_removed(connection, self.head.id, self._changes.values())
        await self.journal.index(connection)
        await self.turns.save(connection)
        service.webhooks.wake()
        return self.items()

    async def writes(self) -> Sequence[Write]:
        """All that is to be saved, if it `saves_in_one_statement`. Ask only once."""
        writes = records.writes_of(self.head.id, self._changes.values())
        writes += [*await self.journal.writes(self.connection), campaigns.write_of(self.head)]
        if self._past_seeds:
            writes.append(Write("insert", PAST_SEEDS, self._past_seeds))
        return writes

    def items(self) -> Sequence[bytes]:
        """Ask once the writes are made. It lets go of the changed records."""
        if self._items is None:
            self._items = [self.view_item(whole) for whole in self._made]
            self._changes.clear()
        return self._items


def _check_size(whole: StoredEntry) -> None:
    if whole.item_size > MAX_ITEM_BYTES:
        detail = (
            f"An entry and the records that it changes hold at most {MAX_ITEM_BYTES:,} bytes. "
            "Do this in smaller steps, or shorten the notes of what it changes."
        )
        raise Invalid("limit_exceeded", detail)
