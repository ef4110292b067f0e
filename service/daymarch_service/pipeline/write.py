"""Runs a request's commands and saves them, holding the campaign's lock as briefly as it can.

They are run without the lock where that pays. If the campaign has changed by the time that they are
saved, they are thrown away and run again with the lock held.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from daymarch_rules.core.model.entry import Caller
from daymarch_rules.core.model.record import Ref
from daymarch_service.access.auth import Credentials, LockByToken, digest
from daymarch_service.base.request_info import note_campaign, note_token
from daymarch_service.pipeline.session import Transaction
from daymarch_service.service import Service
from daymarch_service.storage import campaigns
from daymarch_service.storage.campaigns import Head
from daymarch_service.storage.direct import DbConnection
from daymarch_service.storage.loaded import LongWork
from daymarch_service.storage.optimistic_lock import OptimisticLock, Overtaken, TokenAsRead
from daymarch_service.storage.outages import DatabaseAway
from daymarch_service.storage.recent_saves import RecentSave, Sender

T = TypeVar("T")
_Admitted = tuple[Caller, Head]


@dataclass(slots=True)
class _Unsaved(Generic[T]):
    as_read: _Admitted
    transaction: Transaction
    result: T


@dataclass(slots=True)
class CampaignWrite(Generic[T]):
    """Either way of running it gives what `work` gave and the items made, once they are committed."""

    service: Service
    credentials: Credentials
    campaign: str
    group: Ref | None
    work: Callable[[Transaction], Awaitable[T]]

    async def run(self) -> tuple[T, Sequence[bytes]]:
        async with self.service.queue.at(self.campaign):
            if (connection := await self.service.database.open_autocommit()) is None:
                with suppress(LongWork):
                    return await self._save_with_lock(None, allows_long_work=False)
                return await self._save_with_lock(await self._work_without_lock())
            recent, lock = self.service.recent_saves.take(self.campaign), OptimisticLock(self.group)
            with closing(connection):
                try:
                    unsaved = await self._work_under(lock, connection, recent)
                    if self._is_own and unsaved.transaction.saves_in_one_statement:
                        return await self._save_under(lock, unsaved, recent)
                    if lock.is_assumed and not await lock.holds(connection):
                        raise Overtaken
                except Overtaken:
                    self.service.recent_saves.note_guess(was_right=False)
                    unsaved = None
            return await self._save_with_lock(unsaved)

    async def run_at_length(self) -> tuple[T, Sequence[bytes]]:
        """For long work, which must not hold the lock on SQLite, where it is every campaign's."""
        async with self.service.queue.at(self.campaign):
            return await self._save_with_lock(await self._work_without_lock())

    async def _work_without_lock(self) -> _Unsaved[T]:
        async with self.service.database.reader.begin() as connection:
            return await self._work(connection, await self._admit(connection, None))

    @property
    def _is_own(self) -> bool:
        """The optimistic lock watches the sender's token, and no other that they act as."""
        return self.credentials.acting_as is None

    async def _work_under(
        self, lock: OptimisticLock, connection: DbConnection, recent: RecentSave | None
    ) -> _Unsaved[T]:
        saves, group_rows = self.service.recent_saves, None
        sender = recent and recent.senders.get(digest(self.credentials.secret))
        if recent and sender and self._is_own and saves.are_reliable:
            note_campaign(self.campaign)  # The token is vouched for only by the save.
            lock.assume(sender.token, recent.head, recent.last_entry)
            transaction = self._begin(connection, admitted := (sender.caller, recent.head))
            transaction.source.start_from(recent.records)
        else:
            admitted = await self._admit(connection, lock.take)
            transaction, group_rows = self._begin(connection, admitted), lock.group_rows
            if recent:
                saves.note_guess(was_right=recent.head == transaction.head)
        transaction.goes_in_stages = self.service.queue.serves_several
        await transaction.end_stage()
        try:
            return _Unsaved(admitted, transaction, await self._work_in(transaction, group_rows))
        except DatabaseAway:
            raise
        except Exception:
            # A refusal stands only if all that led to it was read from one state of the campaign.
            if not await lock.holds(connection):
                raise Overtaken from None
            note_token(lock.token.secret_hash, self.campaign)
            raise

    async def _save_under(
        self, lock: OptimisticLock, unsaved: _Unsaved[T], recent: RecentSave | None
    ) -> tuple[T, Sequence[bytes]]:
        transaction = unsaved.transaction
        await transaction.end_stage()
        writes = await transaction.writes()
        loop = asyncio.get_running_loop()
        ahead = loop.call_soon(self._work_ahead, transaction, lock.token, recent)
        try:
            await lock.write(transaction.connection, writes)
        except BaseException:
            ahead.cancel()
            self.service.recent_saves.take(self.campaign)
            raise
        note_token(lock.token.secret_hash, self.campaign)
        self.service.webhooks.wake()
        return unsaved.result, transaction.items()

    def _work_ahead(
        self, transaction: Transaction, token: TokenAsRead, recent: RecentSave | None
    ) -> None:
        """While Postgres saves, get the answer ready, and all that the next command starts from.

        The next command is still in the queue, and if the save fails, both are thrown away.
        """
        transaction.items()
        senders = recent.senders if recent else {}
        senders[token.secret_hash] = Sender(transaction.caller, token)
        last_entry, records = transaction.journal.last_body, transaction.source.live_records()
        if self.service.recent_saves.keep(
            RecentSave(transaction.head, last_entry, records, senders)
        ):
            records.parse_ahead(self.campaign, self.service.schema)

    async def _save_with_lock(
        self, unsaved: _Unsaved[T] | None, allows_long_work: bool = True
    ) -> tuple[T, Sequence[bytes]]:
        async with self.service.database.commanding() as connection:
            now = await self._admit(connection, campaigns.lock_by_token)
            if (
                unsaved is None
                or unsaved.as_read != now
                or await unsaved.transaction.turns.are_stale(connection)
            ):
                unsaved = await self._work(connection, now, allows_long_work=allows_long_work)
            unsaved.transaction.connection = connection
            return unsaved.result, await unsaved.transaction.save()

    async def _admit(self, connection: DbConnection, lock: LockByToken | None) -> _Admitted:
        access = self.service.access
        return await access.admit(connection, self.credentials, self.campaign, lock=lock)

    async def _work(
        self, connection: DbConnection, admitted: _Admitted, allows_long_work: bool = True
    ) -> _Unsaved[T]:
        transaction = self._begin(connection, admitted)
        transaction.source.allows_long_work = allows_long_work
        return _Unsaved(admitted, transaction, await self._work_in(transaction))

    def _begin(self, connection: DbConnection, admitted: _Admitted) -> Transaction:
        caller, head = admitted
        return Transaction(self.service, connection, caller, replace(head))

    async def _work_in(
        self, transaction: Transaction, group_rows: Sequence[Sequence[object]] | None = None
    ) -> T:
        if self.group is not None:
            await transaction.source.load_group(self.group, group_rows)
        return await self.work(transaction)
